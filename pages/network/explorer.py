"""The first tab: the whole network, and who holds it together."""

from contextlib import suppress
from dataclasses import replace

from dash import html

from analytics.communities.camps import analysis as camps
from analytics.core.analysis import Result
from analytics.core.errors import InputError, UnsuitableDataError
from analytics.core.findings import Finding
from analytics.network import chance, cohesion
from components.charts.chart import Chart
from components.charts.network import cohesion as charts
from components.charts.network import hubs
from components.framework.links import change_button
from components.framework.notices import demo_offer
from components.framework.page import Children
from components.framework.view import PAGE, View
from components.shell.chips import unfocused
from components.widgets import cards, terms
from components.widgets.cards import finding, methods
from components.widgets.table import Column, Listing
from components.widgets.terms import explained
from pages.network.details import search_and_card
from pages.network.options import (
    is_about_mutual_ties,
    measures,
    noun,
    page,
    placed,
    shows_hop_skippers,
)
from pages.network.stage import stage
from workspace.jobs.scheduler import StoppedError, UnfinishedError
from workspace.user_text import account_labels, for_page

_TERMS = {
    "mutual tie": terms.MUTUAL_TIE,
    "Simmelian triad": terms.SIMMELIAN_TRIAD,
    "Simmelian": terms.SIMMELIAN_TIE,
    "hop-skipper": terms.HOP_SKIPPER,
    "rewired": terms.REWIRING,
    "by chance": terms.REWIRING,
    "camp": terms.CAMP,
}


def layout(view: View) -> Children:
    side = html.Aside([*search_and_card(view), ranking.slot("ranking")])
    first_screen = [
        html.Div([headline.slot("bare"), beside_chance.slot("bare")], className="headline"),
        html.Div([stage(view), side], className="explorer"),
    ]
    return [
        html.Div(first_screen, className="first-screen under-tabs"),
        html.Div([score_against_degree.slot(), against_chance.slot()], className="cards"),
        method.slot("quiet"),
    ]


def _chance(view: View) -> Result | None:
    if not measures(view).summary["mutual_pairs"] or noun(view) != "account":
        return None
    placed(view)  # the picture comes first, since rewiring would take a core from it
    return view.result(chance.ANALYSIS)


def _chance_if_affordable(view: View) -> Result | None:
    """The chart says why not, and once is enough."""
    with suppress(UnsuitableDataError):
        return _chance(view)
    return None


def _camps_if_ready(view: View) -> Result | None:
    """The headline does not wait for them, nor they take a core from the picture."""
    try:
        with suppress(StoppedError, InputError):
            placed(view)
        return view.result(camps.ANALYSIS, focused=False)
    except UnfinishedError as job:
        view.expected.append(job.key)
    except StoppedError:
        pass
    return None


def _about_hubs(view: View, network: Result, found: Finding) -> Children:
    sides = _camps_if_ready(view)
    detail: list[Children] = [for_page(hubs.in_more_detail(network, sides))]
    if sides and sides.summary["camps"]:
        detail += [" ", change_button("See the camps.", {PAGE: "/camps"})]
    if network.summary["mutual_pairs"]:
        detail += [" ", change_button("Show mutual ties.", {"ties": "mutual"})]
    return cards.headline(hubs.with_bridge(found, sides) if sides else found, detail, _TERMS)


@page.panel
def headline(view: View) -> Children:
    network = measures(view)
    if not network.summary["ties"]:
        return html.Div([finding("There are no ties in this data."), demo_offer()], className="row")
    if noun(view) != "account":
        return cards.headline(hubs.leading_nodes(network, view.unnarrowed.network))
    is_mutual, mutual = is_about_mutual_ties(view, network), network.summary["mutual_pairs"]
    found = charts.cohesion(network) if is_mutual else hubs.most_tied_to(network, view.dataset)
    if found.holds:
        return (
            cards.headline(found, None, _TERMS) if is_mutual else _about_hubs(view, network, found)
        )
    # A handful of ties can still be counted.
    counts = charts.cohesion(network).sentence if mutual else "No tie is returned."
    elsewhere = change_button("PageRank, betweenness and constraint", {PAGE: "/structure"})
    return finding(explained(counts, _TERMS), [found.missing, " See also ", elsewhere, "."])


@page.panel
def beside_chance(view: View) -> Children:
    rewired = _chance_if_affordable(view) if is_about_mutual_ties(view, measures(view)) else None
    sentences = rewired and charts.chance_in_words(rewired)
    return html.P(explained(sentences + unfocused(view), _TERMS)) if sentences else None


@page.late
@page.table
def ranking(view: View) -> Listing:
    network = view.result(cohesion.ANALYSIS)
    by_hubs = not shows_hop_skippers(view, network)
    order = ["ties_in", "degree"] if by_hubs else ["hop_skipper_score", "degree"]
    ranked = network.tables["accounts"].sort_values(order, ascending=False)
    labels = account_labels(ranked)
    listing = Listing(
        title="Hop-skipper scores",
        caption="The idea is Inuwa-Dutse's and the formula ours: mutual ties, times their spread "
        "over communities.",
        data=ranked,
        labels=labels if by_hubs else labels.mask(ranked["hop_skipper"], "◆ " + labels),
        labelled=noun(view).capitalize(),
        columns=[
            Column("hop_skipper_score", "Score", ".1f", terms.HOP_SKIPPER, 0.85),
            Column("mutual_ties", "Mutual", ",d", terms.MUTUAL_TIE, 0.85),
            Column("simmelian_ties", "Simm.", ",d", terms.SIMMELIAN_TIE, 0.8),
        ],
        sets="account",
        also={"partner": None},
        height="auto",
    )
    if not by_hubs:
        return listing
    columns = [
        Column("ties_in", "Ties in", ",d", terms.IN_DEGREE, 1.1),
        Column("ties_out", "Ties out", ",d", terms.OUT_DEGREE, 1.1),
    ]
    if not view.dataset.directed:
        columns = [Column("degree", "Degree", ",d", terms.DEGREE)]
    return replace(listing, title="Most tied to", caption="", columns=columns)


@page.chart("network", "layout")
def score_against_degree(view: View) -> Chart | None:
    placed(view)  # the picture comes first, since loading plotly holds up the browser
    network = view.result(cohesion.ANALYSIS)
    return charts.score_against_degree(network) if noun(view) == "account" else None


@page.chart("network", "chance")
def against_chance(view: View) -> Chart | None:
    rewired = _chance(view)
    return charts.against_chance(rewired) if rewired else None


@page.panel
def method(view: View) -> Children:
    results = measures(view), placed(view), _chance_if_affordable(view)
    return methods([result for result in results if result])
