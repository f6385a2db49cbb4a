"""The Side by side tab: any two partitions on one layout, and the flows between them."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from analytics.communities import detection, overlap
from analytics.communities.params import METHOD_NAMES, TIE_NAMES, Method, Ties
from analytics.core.analysis import Result
from analytics.core.errors import InputError
from analytics.graph.pairs import ties_out_and_in
from components.charts.chart import Chart
from components.charts.communities import comparison as charts
from components.charts.network.picture import LegendEntry
from components.charts.wording import percent
from components.export.menu import export_buttons
from components.framework import picks
from components.framework.page import Children, Panel
from components.framework.view import PAGE, Change, View
from components.widgets import network_view
from components.widgets.cards import finding, methods
from components.widgets.colouring import by_community
from components.widgets.controls import control
from components.widgets.network_view import Appearance, Behaviour
from components.widgets.partition import Partition
from pages.communities.options import Options, page, with_measures
from pages.communities.partitions import colour_everywhere, matched_to, other_partition

_SIDES = ("left", "right")


def partition_key(method: Method, ties: Ties) -> str:
    return f"{method}_{ties}"


_PARTITIONS = {
    partition_key(*each): each for each in ((m, t) for m in METHOD_NAMES for t in TIE_NAMES)
}


def _usual(view: View, side: str) -> str:
    """On the left the colouring of every page, and on the right a method unlike it."""
    current = view.params(detection.ANALYSIS)
    if side == "left":
        return partition_key(current.method, current.ties)
    return partition_key("infomap" if current.method == "leiden" else "leiden", "all")


def _chosen(view: View, side: str) -> tuple[Method, Ties]:
    key = view.option(Options, side) or _usual(view, side)
    if key not in _PARTITIONS:
        raise InputError(f"There is no partition '{key}'; choose one from the list.")
    return _PARTITIONS[key]


def layout(view: View) -> Children:
    choices = {key: charts.partition_label(*each) for key, each in _PARTITIONS.items()}

    def half(side: str) -> html.Section:
        named: dict[str, Any] = {"aria-label": f"{side.capitalize()} partition", "label": None}
        toolbar = [
            control(view, Options, side, choices, default=_usual(view, side), **named),
            _BUTTONS[side].slot("quiet"),
            export_buttons(_PICTURES[side].name),
        ]
        stage = [network_view.network_canvas(side), _PICTURES[side].slot()]
        return html.Section(
            [html.Div(toolbar, className="toolbar"), *stage], className="card network-card"
        )

    return [
        likeness.slot("bare steady"),
        html.Div([half(side) for side in _SIDES], className="side-by-side"),
        drawn.slot("quiet"),
        flows.slot("quiet"),
        pair_methods.slot("quiet"),
    ]


def _overlap_settings(view: View) -> dict[str, Any]:
    (method, ties), (other_method, other_ties) = (_chosen(view, side) for side in _SIDES)
    shared = view.params(detection.ANALYSIS, method=method, ties=ties).model_dump(exclude={"truth"})
    return shared | {"other_method": other_method, "other_ties": other_ties}


def _overlap(view: View) -> Result:
    return view.result(overlap.ANALYSIS, focused=False, **_overlap_settings(view))


def _partition(view: View, side: str) -> Partition:
    method, ties = _chosen(view, side)
    partition = other_partition(view, method=method, ties=ties)
    if side == "left":
        return partition
    return matched_to(partition, _partition(view, "left"), _overlap(view).tables["flows"])


@page.panel
def likeness(view: View) -> Children:
    summary = _overlap(view).summary
    if summary["ari"] is None:
        return finding("These two partitions place no accounts in common; choose other tie sets.")
    left, right = (len(_partition(view, side).names) for side in _SIDES)
    share = percent(summary["in_counterparts"] / summary["accounts"])
    return finding(
        f"Of the {summary['accounts']:,} accounts that both place, {share} stay with their group.",
        with_measures(
            f"Communities: {left:,} on the left and {right:,} on the right; ARI "
            f"{summary['ari']:.2f}, NMI {summary['nmi']:.2f}. A community on the right takes the "
            "colour of its counterpart."
        ),
    )


def _button(side: str) -> Panel:
    def draw(view: View) -> Children:
        # The usual sides follow the colouring, so they are fixed before it changes.
        sides = {each: partition_key(*_chosen(view, each)) for each in _SIDES}
        return colour_everywhere(view, *_chosen(view, side), also=sides)

    return page.add(Panel(f"use_{side}", draw))


def _picture(side: str) -> Panel:
    def draw(view: View) -> Children:
        placed, dataset = network_view.layout(view), view.dataset
        method, ties = _chosen(view, side)
        colours, legend = by_community(_partition(view, side), placed.model.rows)
        sizes = np.add(*ties_out_and_in(dataset.adjacency))
        legend.append(LegendEntry("Size: degree", "note"))
        look = Appearance(
            colours, legend, sizes, in_focus=view.in_focus, labels="none", tinted=True
        )
        behaviour = Behaviour("all" if ties == "predicted" else ties, on_click={PAGE: "/network"})
        title = f"{METHOD_NAMES[method]} on {TIE_NAMES[ties]}"
        return network_view.scene(side, title, dataset, placed, look, behaviour)

    def data(view: View) -> pd.DataFrame:
        return view.dataset.accounts[["id", "name"]].assign(
            community=_partition(view, side).community
        )

    return page.add(Panel(side, draw, data, analyses=("layout", "communities")))


_BUTTONS = {side: _button(side) for side in _SIDES}
_PICTURES = {side: _picture(side) for side in _SIDES}


@page.panel
def drawn(view: View) -> Children:
    sentence = network_view.showing(network_view.layout(view), Behaviour())
    return html.P(f"One layout of all ties serves both sides. {sentence}", className="caption")


@page.chart("community-overlap")
def flows(view: View) -> Chart | None:
    result, settings = _overlap(view), _overlap_settings(view)
    if not result.summary["accounts"]:
        return None

    def pick_flow(flow: int, name: str) -> Change:
        return picks.pick(overlap.ANALYSIS, "accounts", "flow", flow, name, **settings)

    sides = [
        (charts.partition_label(*_chosen(view, side)), _partition(view, side)) for side in _SIDES
    ]
    return charts.flows(result, sides, pick_flow)


@page.panel
def pair_methods(view: View) -> Children:
    return methods([_overlap(view), network_view.layout(view)])
