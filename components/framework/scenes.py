"""A stored scene as a View again, and the panels that it shows."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from analytics.core.errors import InputError
from analytics.text import encoder
from components.framework.hiding import pseudonymiser_of, translated, with_names
from components.framework.open_items import OpenItem
from components.framework.page import Page, Panel, open_items_at
from components.framework.tree import slots
from components.framework.view import HIDDEN, MEANING, Change, View
from components.shell.pins import check_can_be_scene
from components.shell.scene_notice import CLOSED, ON_WORDS
from workspace.jobs.scheduler import UnfinishedError
from workspace.store.reports import Report, Scene

# Keys of the address while presenting: the report, the scene's number, and its panel.
PRESENT, SCENE, ALONE = "present", "scene", "alone"

# What has been numbered anew since the releases whose scenes kept no members: all that this page
# opens, and these items on any other.
_TOPICS_PAGE, _OF_TOPICS = "/topics", ("thread", "part")


def scene_view(view: View, scene: Scene, pages: Mapping[str, Page]) -> View:
    """Names are hidden in it if they are now, or were when it was pinned.

    Each open item has the number that its members have now, or is closed with a notice. Raises
    UnfinishedError or StoppedError until the results that give those numbers are there.
    """
    instead = {MEANING: "off", ON_WORDS: "1"} if lacks_encoder(scene) else {}
    implied = pages[scene.path].in_scenes if scene.path in pages else {}
    pinned = View(view.workspace, scene.path, {**implied, **scene.query, **instead})
    if pinned.hidden and HIDDEN not in scene.query:  # a lecture, for a guest who may see no names
        return translated(pinned, hidden=True)

    def find_again(item: OpenItem) -> Change:
        if item.key in scene.members:
            return item.find(pinned.fresh(), scene.members[item.key])
        is_renumbered = item.called in _OF_TOPICS or item in _own_items(_TOPICS_PAGE, pages)
        return {item.key: None} if is_renumbered else {}

    found = _reopened(pinned, pages, find_again)
    if found.hidden or not view.hidden:
        return found
    # Without the names, topics and communities are numbered anew.
    shown = with_names(found, hidden=True)
    return _reopened(shown, pages, lambda item: item.follow(found, shown.fresh()))


def lacks_encoder(scene: Scene) -> bool:
    return scene.query.get(MEANING) == "on" and not encoder.is_installed()


def _reopened(view: View, pages: Mapping[str, Page], find: Callable[[OpenItem], Change]) -> View:
    change, closed = dict[str, object](), list[OpenItem]()
    for item in open_items_at(view.path, pages):
        if item.number_in(view) is None:
            continue
        try:
            found = find(item)
        except InputError:
            found = {item.key: None}
        change |= found
        closed += [item] * (None in found.values())
    change |= {key: None for item in closed for key in item.together}
    # A key that merely came along from another page goes without a word.
    own = [item.called for item in closed if item in _own_items(view.path, pages)]
    change[CLOSED] = ",".join(dict.fromkeys(filter(None, [view.query.get(CLOSED), *own])))
    query = {key: str(value) for key, value in {**view.query, **change}.items() if value}
    return View(view.workspace, view.path, query)


def _own_items(path: str, pages: Mapping[str, Page]) -> list[OpenItem]:
    return pages[path].open_items if path in pages else []


def wording(view: View, scenes: list[Scene], text: str) -> str:
    """A title or a caption, without the names of anyone in these scenes where names are hidden."""
    seen = (View(view.workspace, scene.path, scene.query) for scene in scenes)
    for each in {each.data_id: each for each in seen if view.hidden or each.hidden}.values():
        try:
            text = pseudonymiser_of(each).text(text)
        except InputError:
            return "(Withheld, since its data was deleted)"
    return text


def presented_at(view: View, report: Report, number: int, pages: Mapping[str, Page]) -> str:
    """The address that presents a scene. The first is number 1."""
    scene = report.scenes[number - 1]
    shown = scene_view(view, scene, pages)
    keys = {PRESENT: report.id, SCENE: str(number), **({ALONE: scene.panel} if scene.panel else {})}
    return View(view.workspace, shown.path, {**shown.query, **keys}).address


def is_left_out(panel: Panel, page: Page, alone: str | None) -> bool:
    """Beside a pinned card, the other cards are. If its page has since lost it, none is."""
    return alone in page.panels and panel.name != alone and panel.data is not None


def panels_of(view: View, pages: Mapping[str, Page], alone: str | None = None) -> list[Panel]:
    if (page := pages.get(view.path)) is None:
        raise InputError("This version of Hopskip has no such page.")
    check_can_be_scene(view.path)
    panels = [page.panels[slot.id["panel"]] for slot in slots(page.checked_layout(view))]
    return [panel for panel in panels if not is_left_out(panel, page, alone)]


def compute_ahead(view: View, pages: Mapping[str, Page], report: Report) -> None:
    """Returns once no scene would wait. A scene that cannot be drawn will say so itself."""
    for done, scene in enumerate(report.scenes):
        if waiting := _awaited(view, pages, scene):
            step = f"Computing scene {done + 1} of {len(report.scenes)}"
            raise UnfinishedError(waiting[0], done / len(report.scenes), step)


def _awaited(view: View, pages: Mapping[str, Page], scene: Scene) -> list[str]:
    try:
        shown, waiting = scene_view(view, scene, pages), []
    except UnfinishedError as job:
        return [job.key]
    with suppress(InputError):
        for panel in panels_of(shown, pages, scene.panel):
            try:
                panel.draw(shown)
            except UnfinishedError as job:
                waiting.append(job.key)
            except InputError:
                continue
    return waiting + shown.expected
