"""The third tab: cascades compared by a column, a topic, an emotion or a camp."""

from dash import html

from analytics.amplification import comparison, conversations
from analytics.amplification.comparison import Measure
from analytics.amplification.post_groups import OF_POSTS, spelt_out
from analytics.core.analysis import Result
from analytics.core.errors import InputError
from components.charts.amplification import differences as charts
from components.charts.amplification.trees import Groups
from components.charts.chart import Chart
from components.framework.page import Children
from components.framework.picks import pick
from components.framework.view import Change, View, address_key, once_a_draw
from components.shell.reader import read
from components.widgets import cards, terms
from components.widgets.controls import control, dropdown
from pages.amplification import post_groups
from pages.amplification.options import MEANINGS, Options, lacking, page

_BY = address_key(comparison.ANALYSIS, "by")


def layout(view: View) -> list[Children]:
    offered = post_groups.choices(view.whole)
    by = dropdown(view, _BY, offered, _usual(view), label="Compare by", w="14rem")
    measures = {str(name): title for name, (title, _) in charts.MEASURES.items()}
    toolbar = [
        compared_kind.slot("quiet"),
        html.Div(by, className="control") if offered else None,
        control(view, Options, "measure", measures, w="14rem"),
    ]
    return [
        difference.slot("bare"),
        html.Div(toolbar, className="toolbar"),
        html.Div([means.slot("quiet"), tails.slot("quiet")], className="cards"),
        comparison_method.slot("quiet"),
    ]


def _usual(view: View) -> str:
    """A column that every post has is likely what the data was gathered to compare."""
    offered, posts = post_groups.choices(view.whole), view.whole.posts
    column = next((each for each in offered if each.startswith(OF_POSTS)), None)
    if column:
        values = posts[column.removeprefix(OF_POSTS)]
        if not values.hasnans and values.dtype.kind == "O" and values.nunique() <= 4:
            return column
    return next(iter(offered), "")


@once_a_draw
def _compared(view: View) -> tuple[Result, Measure, Groups] | None:
    """None where there are no trees, or nothing to sort them by."""
    kind, by = post_groups.chosen_kind(view), view.value(_BY) or _usual(view)
    try:
        spelt_out(by, view.whole)
    except InputError:  # such as a column that is withheld while names are hidden
        by = _usual(view)
    if not by or not view.result(conversations.ANALYSIS).summary[kind]["grew"]:
        return None
    result, groups = post_groups.grouped(view, by, kind)
    return result, view.option(Options, "measure"), groups


@page.panel
def compared_kind(view: View) -> Children:
    return post_groups.kind_control(view)


@page.panel
def difference(view: View) -> Children:
    if not (found := _compared(view)):
        return lacking("conversations or cascades with something to compare them by")
    detail = charts.other_differences(*found)
    if found[0].summary["kind"] == "repost" and found[1] in ("depth", "structural_virality"):
        return cards.finding("This cannot be told from reposts.", conversations.FLAT_REPOSTS)
    return cards.finding(terms.explained(charts.difference(*found).headline, MEANINGS), detail)


@page.chart("compare-cascades")
def means(view: View) -> Chart | None:
    if not (found := _compared(view)):
        return None
    asked = next(each for each, _ in view.asked if each.analysis == comparison.ANALYSIS.name)
    settings = {**dict(asked.params), "model": asked.files.get("model")}

    def reading(group: str) -> Change:
        name = f"Trees by {found[2].called}: {found[2].name(group)}"
        return read(pick(comparison.ANALYSIS, "posts", "root_group", group, name, **settings))

    return charts.means(*found, reading)


@page.chart("compare-cascades")
def tails(view: View) -> Chart | None:
    return (found := _compared(view)) and charts.tails(*found)


@page.panel
def comparison_method(view: View) -> Children:
    return (found := _compared(view)) and cards.methods([found[0]])
