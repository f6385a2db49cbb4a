"""Structure: centrality, brokerage, triads, homophily, multiplexity and weak ties."""

from contextlib import suppress

import pandas as pd
from dash import html
from pydantic import Field

from analytics.core.errors import UnsuitableDataError
from analytics.core.params import Params
from analytics.network import homophily, multiplexity, structure, triad_census, weak_ties
from components.charts.chart import Chart
from components.charts.structure import measures as charts
from components.framework.page import Children, Page, Question
from components.framework.view import PAGE, View
from components.widgets import cards, terms
from components.widgets.cards import finding, folded, methods
from components.widgets.controls import control
from components.widgets.table import Column, Listing
from components.widgets.terms import explained
from workspace.user_text import account_labels

page = Page("/structure", "Structure", Question.STRUCTURE, order=30, needs=("ties",))

_TERMS = {
    "shortest paths": terms.BETWEENNESS,
    "PageRank": terms.PAGERANK,
    "effective size": terms.EFFECTIVE_SIZE,
}


class Options(Params):
    triad: str = Field("", description="The pattern of the census to list examples of.")
    bridges: str = Field("", description="The strength and the band whose bridges to list.")


@page.layout
def layout(view: View) -> Children:
    settings = [control(view, structure.ANALYSIS, name) for name in ("weighted", "sources", "seed")]
    panels = [brokers, alike, bridging, bridges, census, triads, overlap]
    return [
        html.Div(
            [headline.slot("bare"), folded("Settings", settings, "popover leftward")],
            className="page-head",
        ),
        centrality.slot(),
        html.Div([card.slot() for card in panels], className="cards"),
        method.slot("quiet"),
    ]


@page.panel
def headline(view: View) -> Children:
    result = view.result(structure.ANALYSIS)
    if result.tables["accounts"].empty:
        return finding("No account is in this focus.")
    in_focus = view.focus is not None
    others = explained(charts.other_leaders(result, in_focus=in_focus), _TERMS)
    return cards.headline(charts.chief_broker(result, in_focus=in_focus), others, _TERMS)


@page.table
def centrality(view: View) -> Listing:
    result = view.result(structure.ANALYSIS)
    accounts = result.tables["accounts"].sort_values("betweenness", ascending=False, kind="stable")
    by_direction = [
        Column("ties_in", "In-degree", ",d", terms.IN_DEGREE, 1.15),
        Column("ties_out", "Out-degree", ",d", terms.OUT_DEGREE, 1.3),
    ]
    eigenvector = Column("eigenvector", "Eigenvector", ".3f", terms.EIGENVECTOR, 1.35)
    how = (
        "Point at a heading for its meaning, and click it to sort. Click a row to open the account."
    )
    return Listing(
        title="Centrality and brokerage",
        caption=" ".join([how, *view.result(structure.ANALYSIS, focused=False).notes]),
        data=accounts,
        labels=account_labels(accounts),
        columns=[
            Column("degree", "Degree", ",d", terms.DEGREE, 0.9),
            *by_direction * view.dataset.directed,
            Column("k_core", "k-core", ",d", terms.K_CORE, 0.9),
            Column("pagerank", "PageRank", ".2r", terms.PAGERANK, 1.2),
            *[eigenvector] * result.summary["eigenvector_applies"],
            Column("harmonic_closeness", "Closeness", ",.1f", terms.CLOSENESS, 1.2),
            Column("betweenness", "Betweenness", ".2%", terms.BETWEENNESS, 1.5),
            Column("constraint", "Constraint", ".3f", terms.CONSTRAINT, 1.25),
            Column("effective_size", "Eff. size", ",.1f", terms.EFFECTIVE_SIZE),
        ],
        sets="account",
        also={PAGE: "/network"},
        height=360,
    )


@page.chart("structure")
def brokers(view: View) -> Chart:
    return charts.brokers(view.result(structure.ANALYSIS))


@page.chart("homophily")
def alike(view: View) -> Chart | None:
    return charts.homophily(view.result(homophily.ANALYSIS))


@page.chart("weak-ties")
def bridging(view: View) -> Chart:
    return charts.weak_ties(view.result(weak_ties.ANALYSIS))


@page.table
def bridges(view: View) -> Listing | None:
    strength, _, band = view.option(Options, "bridges").partition(":")
    if not band:
        return None
    rows = view.result(weak_ties.ANALYSIS).tables["bridges"]
    rows = rows[(rows["strength"] == strength) & (rows["band"] == band)]
    kind = f"Ties of weight {band}" if strength == "weight" else f"{band.capitalize()} ties"
    return Listing(
        title=f"{kind} that bridge",
        caption=f"Up to {weak_ties.MOST_LISTED}, those between the best connected first. Click a "
        "row to open the pair."
        if len(rows)
        else "There are none.",
        data=_named(view, rows, "source", "target"),
        columns=[Column("source_name", "From"), Column("target_name", "To")],
        leads_to={
            row.Index: {PAGE: "/network", "account": row.source, "partner": row.target}
            for row in rows.itertuples()
        },
        height=300,
    )


@page.table
def triads(view: View) -> Listing | None:
    if (triad := view.option(Options, "triad")) not in triad_census.PATTERNS:
        return None
    rows = view.result(triad_census.ANALYSIS).tables["examples"]
    rows = rows[rows["triad"] == triad]
    return Listing(
        title=f"Examples of {triad_census.PATTERNS[triad]}",
        caption="Click a row to open A and B." if len(rows) else "None was found.",
        data=_named(view, rows, *"abc"),
        columns=[Column(f"{each}_name", each.upper()) for each in "abc"],
        leads_to={
            row.Index: {PAGE: "/network", "account": row.b, "partner": row.a}
            for row in rows.itertuples()
        },
    )


def _named(view: View, rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
    accounts, rows_of = view.dataset.accounts, view.dataset.rows_of
    return rows.assign(
        **{
            f"{column}_name": account_labels(accounts.take(rows_of(rows[column]))).array
            for column in columns
        }
    )


@page.chart("triads")
def census(view: View) -> Chart:
    return charts.triad_census(view.result(triad_census.ANALYSIS))


@page.chart("multiplexity")
def overlap(view: View) -> Chart:
    return charts.multiplexity(view.result(multiplexity.ANALYSIS))


@page.panel
def method(view: View) -> Children:
    results = []
    for module in (structure, homophily, weak_ties, triad_census, multiplexity):
        with suppress(UnsuitableDataError):
            results.append(view.result(module.ANALYSIS))
    return methods(results)
