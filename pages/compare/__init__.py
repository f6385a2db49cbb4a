"""Compare: two selections side by side, largest difference first."""

from typing import Any
from urllib.parse import urlencode

from dash import html

from analytics.compare.params import REST
from analytics.compare.sides import COMMUNITY, OTHER_DATA
from analytics.core.attributes import categories_by_size, category_columns, category_labels
from analytics.core.errors import InputError
from analytics.core.selection import Selection
from analytics.demos import DEMOS
from components.charts.chart import Chart
from components.charts.compare import differences as charts
from components.charts.wording import counted, sizes
from components.framework.links import change_button
from components.framework.page import Children, Page, Question
from components.framework.view import View, address_key
from components.widgets import cards
from components.widgets.comparing import ANALYSIS, compared, comparison, side_name
from components.widgets.controls import control, dropdown
from components.widgets.partition import community_numbers, current_partition
from components.widgets.table import Column, Listing
from workspace.jobs.scheduler import StoppedError, UnfinishedError
from workspace.library import DEMO_PREFIX, STORED_PREFIX

page = Page("/compare", "Compare", Question.CHANGE, order=95)

_SPLIT, _A, _B = (address_key(ANALYSIS, name) for name in ("split", "a", "b"))
_MOST_OFFERED = 12


page.opens(_A, _B, prefix=COMMUNITY)(community_numbers)


@page.layout
def layout(view: View) -> Children:
    kinds = [structure, accounts, words, topics, emotions, sentiment]
    return [
        headline.slot("bare"),
        choice.slot("quiet"),
        largest.slot("quiet"),
        html.Div([card.slot("quiet") for card in kinds], className="cards"),
        every_difference.slot("quiet"),
        method.slot("quiet"),
    ]


@page.panel
def headline(view: View) -> Children:
    result, found = comparison(view), compared(view)
    details = [
        f"{letter} is {name}: {sizes(result.summary[letter.lower()])}."
        for letter, name in zip("AB", found.names, strict=True)
    ]
    details.append(f"{counted(result.summary['tested'], 'measure was', 'measures were')} compared.")
    main, detail = charts.main_finding(found), " ".join([*details, *result.notes])
    # What the sides are matters as much where they do not differ.
    return cards.finding(main.headline, detail)


@page.panel
def choice(view: View) -> Children:
    contents, a = view.whole.contents, view.value(_A)
    choices = _sides_on_offer(view)
    result = None if a or view.value(_SPLIT) else _if_ready(view)
    # Data of a single day has dates, but is parted into groups.
    in_groups = result and not result.summary["b"]["side"].startswith("since=")
    by_date = "times" in contents and not a and not in_groups
    modes = [
        _mode("Before and after", by_date, {_A: None, _B: None}, disabled="times" not in contents),
        _mode("Two groups or datasets", not by_date, _first_sides(view, choices)),
    ]
    parts: list[Children] = [html.Div(modes, className="row modes")]
    if by_date:
        halfway = result.summary["b"]["side"].removeprefix("since=") if result else None
        parts.append(control(view, ANALYSIS, "split", default=halfway, label="First day of B"))
    else:
        for key, letter in ((_A, "A"), (_B, "B")):
            written = view.value(key)
            offered = ({REST: "The rest"} if key == _B else {}) | choices
            offered |= (
                {written: side_name(view, written)} if written and written not in offered else {}
            )
            settings: dict[str, Any] = {
                "label": letter,
                "w": "17rem",
                "disabled": key == _B and not a,
            }
            box = dropdown(
                view,
                key,
                offered,
                REST if key == _B and a else None,
                placeholder="Automatic",
                **settings,
            )
            parts.append(html.Div(box, className="control"))
    return html.Div([*parts, *_from_the_selection(view)], className="toolbar")


def _if_ready(view: View) -> Any:
    try:
        return comparison(view)
    except UnfinishedError as job:
        view.expected.append(job.key)
    except (InputError, StoppedError):
        pass
    return None


def _mode(label: str, is_on: bool, change: dict[str, Any], **more: Any) -> html.Button:
    state = {"aria-pressed": str(is_on).lower()}
    return change_button(label, {} if is_on else change, "button", **state, **more)


def _first_sides(view: View, choices: dict[str, str]) -> dict[str, Any]:
    """A focus faces the rest, since inside it any other group may be empty."""
    if focus := view.value("focus"):
        return {_SPLIT: None, "focus": None, _A: focus, _B: None}
    first, second, *_ = choices
    return {_SPLIT: None, _A: first, _B: second}


def _sides_on_offer(view: View) -> dict[str, str]:
    choices = {}
    for column in category_columns(view.whole):
        for value in categories_by_size(category_labels(view.dataset, column))[:_MOST_OFFERED]:
            choices[f"attribute:{column}={value}"] = f"{column} = {value}"
    if "ties" in view.dataset.contents:
        names = list(current_partition(view).names.items())[:_MOST_OFFERED]
        choices = {f"{COMMUNITY}{number}": f"Community: {name}" for number, name in names} | choices
    for group_id, group in view.groups.named().items():
        choices[f"group:{group_id}"] = f"Your group: {group.name}"
    choices["all"] = f"All of {view.library.title(view.data_id)}"
    stored = {STORED_PREFIX + each.id: each.id for each in view.library.datasets.listing()[0]}
    demos = {
        DEMO_PREFIX + name: DEMO_PREFIX + name for name, demo in DEMOS.items() if demo.installed
    }
    others = {
        name: data_id for name, data_id in (stored | demos).items() if data_id != view.data_id
    }
    return choices | {
        OTHER_DATA + name: f"Dataset: {view.library.title(data_id)}"
        for name, data_id in others.items()
    }


def _from_the_selection(view: View) -> list[Children]:
    """Any selection can be a side: it moves from the header into the comparison."""
    of_both = (
        "without_bots",
        "bot_settings",
        "without_coordinated",
        "coordination_settings",
        "network",
    )
    keys = [key for key in Selection.model_fields if key not in of_both]
    chosen = {key: value for key in keys if (value := view.value(key))}
    if not chosen:
        hint = "Or pick anything on another page, and make it a side here."
        return [html.Span(hint, className="soft")]
    written = chosen["focus"] if chosen.keys() == {"focus"} else urlencode(chosen, safe=":=")
    cleared = dict.fromkeys([*keys, _SPLIT])
    return [
        change_button("Make the selection A", cleared | {_A: written}, "button"),
        change_button("Make it B", cleared | {_B: written}, "button", disabled=not view.value(_A)),
    ]


@page.chart("compare")
def largest(view: View) -> Chart:
    return charts.largest(compared(view))


def _of_kind(view: View, title: str, *kinds: str) -> Chart | None:
    return charts.of_kind(compared(view), kinds, title)


@page.chart("compare")
def structure(view: View) -> Chart | None:
    return _of_kind(view, "Structure", "structure")


@page.chart("compare")
def accounts(view: View) -> Chart | None:
    return _of_kind(view, "Leading accounts, by share of ties and posts", "attention", "writing")


@page.chart("compare")
def words(view: View) -> Chart | None:
    return _of_kind(view, "Words, by share of posts", "word")


@page.chart("compare")
def topics(view: View) -> Chart | None:
    pooled = comparison(view).summary["topics_pooled"]
    what = "Topics fitted on both sides together" if pooled else "Topic threads"
    return _of_kind(view, f"{what}, by share of posts", "topic")


@page.chart("compare")
def emotions(view: View) -> Chart | None:
    return _of_kind(view, "Emotions, by share of tagged posts", "emotion")


@page.chart("compare")
def sentiment(view: View) -> Chart | None:
    return _of_kind(view, "Sentiment, by share of tagged posts", "sentiment")


@page.table
def every_difference(view: View) -> Listing:
    rows = compared(view).rows
    return Listing(
        title="Every difference, largest first",
        caption="Those clear of chance come first. Shares are fractions of 1, with copies of a "
        "text counted once. Those without a q follow from how the sides were chosen.",
        data=rows,
        columns=[
            Column("measure", "Measure", width=3.5),
            Column("a_once", "A", ",.3f"),
            Column("b_once", "B", ",.3f"),
            Column("difference_once", "B less A", "+,.3f"),
            Column("low_once", "From", "+,.3f", "The low end of the 95% interval."),
            Column("high_once", "To", "+,.3f", "The high end of the 95% interval."),
            Column("effect", "Size", "+.2f", "In standard deviations: Cohen's h or d."),
            Column("q_value", "q", ".3f", "The false discovery rate at which this is clear."),
        ],
    )


@page.panel
def method(view: View) -> Children:
    return cards.methods([comparison(view)])
