"""The network with one node for each community."""

from dash import html

from analytics.communities import detection, flows
from analytics.core.analysis import Result
from components.charts.chart import Chart
from components.charts.communities.profiles import divided
from components.charts.network import communities as charts
from components.framework.page import Children
from components.framework.view import View
from components.shell.chips import unfocused
from components.widgets import cards
from components.widgets.partition import current_partition, partition_chance
from components.widgets.table import Column, Listing
from pages.network.options import noun, page, placed


def layout(view: View) -> Children:
    return [
        flows_headline.slot("bare"),
        html.Div([community_picture.slot("major"), flow_list.slot("minor")], className="cards"),
        flows_method.slot("quiet"),
    ]


def _flows(view: View) -> Result:
    settings = view.params(detection.ANALYSIS, truth=None).as_read()
    return view.result(flows.ANALYSIS, focused=False, **dict(settings))


@page.panel
def flows_headline(view: View) -> Children:
    found, partition = _flows(view), current_partition(view)
    if not found.summary["communities"]:
        return cards.finding(found.notes[-1])
    claim = divided(charts.kept_inside(found), partition_chance(view))
    return cards.headline(claim, charts.largest_flow(found, partition) + unfocused(view))


@page.chart("community-flows")
def community_picture(view: View) -> Chart | None:
    found, partition = _flows(view), current_partition(view)
    places = charts.middles(placed(view).model, partition.community)
    return charts.community_network(found, partition, places, noun(view)) if len(places) else None


@page.table
def flow_list(view: View) -> Listing | None:
    rows, partition = _flows(view).tables["flows"], current_partition(view)
    if rows.empty:
        return None
    ends = ("From", "To") if view.dataset.directed else ("Between", "And")
    return Listing(
        title="Flows",
        data=rows.assign(
            name=rows["community"].map(partition.names),
            other_name=rows["other_community"].map(partition.names),
        ),
        columns=[
            Column("name", ends[0], width=2),
            Column("other_name", ends[1], width=2),
            Column("ties", "Ties", ",d"),
        ],
        height=500,
    )


@page.panel
def flows_method(view: View) -> Children:
    return cards.methods([_flows(view)])
