"""The fourth tab: whether hop-skippers and Simmelian ties carried what spread."""

from dash import html

from analytics.amplification import carriers
from analytics.core.analysis import Result
from components.charts.amplification import differences as charts
from components.charts.chart import Chart
from components.framework.page import Children
from components.framework.picks import pick
from components.framework.view import PAGE, View
from components.shell.chips import unfocused
from components.shell.reader import read
from components.widgets import cards, terms
from components.widgets.controls import control
from pages.amplification.options import MEANINGS, page


def layout(view: View) -> list[Children]:
    kinds = {"auto": "The commoner", "repost": "Reposting", "reply": "Replying"}
    toolbar = [
        control(view, carriers.ANALYSIS, "kind", kinds),
        *(control(view, carriers.ANALYSIS, name, w="8rem") for name in ("periods", "top_percent")),
    ]
    return [
        carried.slot("bare"),
        html.Div(toolbar, className="toolbar"),
        html.Div([hop_skippers.slot("quiet"), simmelian_ties.slot("quiet")], className="cards"),
        carriers_method.slot("quiet"),
    ]


def _result(view: View) -> Result:
    return view.result(carriers.ANALYSIS, focused=False)


@page.panel
def carried(view: View) -> Children:
    result = _result(view)
    questions = {
        "Do hop-skippers carry posts further?": charts.hop_skippers(result),
        "Do Simmelian ties carry more?": charts.simmelian_ties(result),
    }
    first, second = (f"{question} {found.headline}" for question, found in questions.items())
    how = "Each cascade is judged by the ties made before it, so that it does not explain itself."
    both = [
        cards.finding(terms.explained(first, MEANINGS)),
        cards.finding(
            terms.explained(second, MEANINGS), " ".join([how, *result.notes]) + unfocused(view)
        ),
    ]
    return html.Div(both, className="stack")


@page.chart("carriers")
def hop_skippers(view: View) -> Chart | None:
    own, others = (
        read(pick(carriers.ANALYSIS, "passings", "hop_skipper", flag, f"Passed on by {whom}"))
        for flag, whom in ((True, "hop-skippers"), (False, "accounts like hop-skippers"))
    )
    return charts.reach_of_hop_skippers(_result(view), (own, others))


@page.chart("carriers")
def simmelian_ties(view: View) -> Chart | None:
    own, others = ({PAGE: "/network", "ties": each} for each in ("simmelian", "mutual"))
    return charts.load_of_simmelian_ties(_result(view), (own, others))


@page.panel
def carriers_method(view: View) -> Children:
    return cards.methods([_result(view)])
