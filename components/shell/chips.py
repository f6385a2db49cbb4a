"""The selection, as chips in the header."""

from collections.abc import Iterator

from dash import html

from analytics.core.errors import InputError
from analytics.core.languages import language_name
from analytics.core.nodes import NETWORK_NAMES
from analytics.core.selection import LINK_PREFIXES, Selection, standing_types
from components.charts.wording import day, listed
from components.framework.links import change_button
from components.framework.page import Children
from components.framework.view import Change, View
from workspace.user_text import account_label, for_page


def selection_chips(view: View) -> Children:
    try:
        selection = view.selection
    except InputError as problem:
        return _chip(str(problem), dict.fromkeys(Selection.model_fields), "problem")
    chips: list[Children] = [_chip(text, removal) for text, removal in _scope(view, selection)]
    if selection.focus:
        refit = {"focus": None, "within": "\n".join((*selection.within, selection.focus))}
        leave = {"focus": None, "without": "\n".join((*selection.without, selection.focus))}
        chips += [
            _chip(f"Focus: {described(view, selection.focus)}", {"focus": None}, "focus"),
            change_button(
                "Refit on these",
                refit,
                title="A focus only filters the results. This runs the analyses on it alone.",
            ),
            change_button("Leave out", leave, title="Runs the analyses on all but these."),
        ]
    return chips


def selection_in_words(
    view: View, selection: Selection | None = None, *, briefly: bool = False
) -> list[str]:
    """By default, the view's own. `briefly` is for the middle of a sentence."""
    selection = selection or view.selection
    focus = [described(view, selection.focus)] if selection.focus else []
    if not briefly:
        return [text for text, _ in _scope(view, selection)] + [f"Focus: {each}" for each in focus]
    dates = []
    if selection.since or selection.until:
        dates = ["the days " + _dates(selection).replace("From", "from").replace("Until", "to")]
    others = _scope(view, selection.model_copy(update={"since": None, "until": None}))
    return focus + [text[0].lower() + text[1:] for text in dates + [text for text, _ in others]]


def unfocused(view: View) -> str:
    """To end a finding that describes the whole scope."""
    return " These figures ignore the focus; refit on it to get its own." * (view.focus is not None)


def _scope(view: View, selection: Selection) -> Iterator[tuple[str, Change]]:
    """Each part of the scope in words, and the change that removes it."""
    if selection.since or selection.until:
        yield _dates(selection) + _undated(view, selection), {"since": None, "until": None}
    if selection.tie_types:
        yield f"Ties: {', '.join(selection.tie_types)}", {"tie_types": None}
    if selection.words:
        yield f"Words: {', '.join(selection.words)}", {"words": None}
    if selection.languages:
        names = " or ".join(sorted(map(language_name, selection.languages)))
        yield f"Posts in {names}", {"languages": None}
    if selection.without_bots:
        yield "Without likely bots", {"without_bots": None}
    if selection.without_coordinated:
        removal = dict.fromkeys(["without_coordinated", "coordination_settings"])
        yield "Without groups that act together", removal
    if selection.network != "accounts":
        yield f"Network of {NETWORK_NAMES[selection.network]}", {"network": None}
    for key, word in (("without", "Without:"), ("within", "Only")):
        for pick in (picks := getattr(selection, key)):
            others = "\n".join(other for other in picks if other != pick)
            yield f"{word} {described(view, pick)}", {key: others}


def _chip(text: str, removal: Change, class_name: str = "") -> html.Span:
    label = for_page(text)
    remove = change_button("×", removal, "", **{"aria-label": f"Remove {label}"})
    return html.Span([html.Span(label, title=label), remove], className=f"chip {class_name}")


def _dates(selection: Selection) -> str:
    since, until = (end and day(end) for end in (selection.since, selection.until))
    if since and until:
        return since if since == until else f"{since} to {until}"
    return f"From {since}" if since else f"Until {until}"


def _undated(view: View, selection: Selection) -> str:
    try:
        kept = [
            name for name in standing_types(view.whole) if name in (selection.tie_types or [name])
        ]
    except InputError:
        return ""
    return f", with undated {listed(kept)} ties" if kept else ""


def described(view: View, pick: str) -> str:
    kind, _, what = pick.partition(":")
    try:
        if kind == "group":
            return view.groups.find(what).name
        if pick.startswith(LINK_PREFIXES):
            return f"links to {what.removeprefix('https://')}"
        return account_label(view.whole, what) if kind == "account" else what.replace("=", " = ", 1)
    except InputError:
        return "an unknown group"
