"""The picture of the whole network, with its controls."""

from functools import partial

import numpy as np
import pandas as pd
from dash import html

from analytics.core.analysis import Result
from analytics.graph.layout.saved import has_saved_positions
from analytics.network import cohesion, over_time
from analytics.network import layout as picture
from components.charts.network.picture import LegendEntry, is_painted
from components.charts.palette import STRONG
from components.charts.wording import in_a_sentence, number
from components.export.menu import export_buttons
from components.framework.left_out import chosen_account
from components.framework.links import change_button
from components.framework.page import Children, Panel
from components.framework.view import View, address_key
from components.widgets import colouring, network_view
from components.widgets.cards import folded
from components.widgets.controls import control
from components.widgets.network_view import Appearance, Behaviour
from components.widgets.partition import start_partition
from pages.network.details import opened
from pages.network.options import (
    Options,
    chosen_window,
    measures,
    noun,
    page,
    placed,
    shows_hop_skippers,
    windows,
)
from workspace.jobs.scheduler import UnfinishedError
from workspace.user_text import account_label

_CANVAS = "explorer"
_NODE_LABELS = 70  # a network of words says nothing without them


def _row(*controls: Children) -> html.Div:
    return html.Div(controls, className="row even")


@page.late
@page.panel
def filters(view: View) -> Children:
    setting = partial(control, view, picture.ANALYSIS)
    return [
        setting("largest_component"),
        _row(setting("least_degree"), setting("least_weight"), setting("k_core")),
        _row(setting("most_accounts"), setting("most_ties")),
        html.P("These change the picture only. Measures use the whole network."),
    ]


@page.late
@page.panel
def more_settings(view: View) -> Children:
    setting, option = partial(control, view, picture.ANALYSIS), partial(control, view, Options)
    return [
        _row(option("labels"), option("most_labels")),
        _row(option("smallest"), option("largest")),
        setting("linlog"),
        _row(setting("gravity", step=0.5), setting("seed", label="Seed of the layout")),
        _row(
            control(view, cohesion.ANALYSIS, "top_percent", label="Hop-skippers (top %)"),
            control(view, cohesion.ANALYSIS, "seed", label="Seed of their score"),
        ),
    ]


def stage(view: View, *above: Children) -> html.Section:
    colours = colouring.colour_choices(view.whole) | {colouring.UNIFORM: "All the same"}
    sizes = colouring.size_choices(view.whole)
    toolbar = [
        control(view, Options, "ties") if noun(view) == "account" else None,
        control(view, Options, "colour", colours, w="7.8rem"),
        control(view, Options, "size", sizes, default=_usual_size(view), w="7.2rem"),
        folded("Filter", filters.slot("stack"), "popover leftward"),
        folded("More", more_settings.slot("stack"), "popover leftward"),
        export_buttons(network_picture.name),
    ]
    parts = [
        html.Div(toolbar, className="toolbar"),
        *above,
        network_view.network_canvas(_CANVAS),
        network_picture.slot(),
        showing.slot("quiet"),
        spotlight.slot("quiet"),
    ]
    return html.Section(parts, className="card network-card")


def _usual_size(view: View) -> str:
    return "ties_in" if view.whole.directed else "degree"


def _behaviour(view: View, layout: Result) -> Behaviour:
    tie_set = view.option(Options, "ties")
    if view.option(Options, "tab") != "time":
        return Behaviour(tie_set)
    found, window = windows(view), chosen_window(view)
    label = found.tables["windows"]["label"].iat[window - 1]
    return Behaviour(tie_set, window=(over_time.tied_in(found, window, layout.model), label))


def _draw_picture(view: View) -> Children:
    is_large = network_view.is_slow_to_lay_out(view)
    if not is_large:
        view.start(cohesion.ANALYSIS, focused=False)
    if view.option(Options, "colour") == colouring.COMMUNITY and not is_large:
        start_partition(view)
    layout, dataset = placed(view, rough_first=True), view.dataset
    try:
        look = _appearance(view, layout)
    except UnfinishedError as job:
        if not is_large:
            raise
        view.expected.append(job.key)
        look = network_view.plain_appearance(dataset)
    behaviour = _behaviour(view, layout)
    title = f"The network of {noun(view)}s" if noun(view) != "node" else "The network"
    if look.hop_skippers is not None and look.hop_skippers.any():
        is_crowd = is_painted(layout.model) and behaviour.tie_set == "all"
        title = (
            "The network and its hop-skippers" if is_crowd else "Simmelian ties and hop-skippers"
        )
    if ego := chosen_account(view, "ego"):
        title = f"The ego network of {in_a_sentence(account_label(dataset, ego))}"
    title += f", {behaviour.window[1]}" if behaviour.window else ""
    return network_view.scene(_CANVAS, title, dataset, layout, look, behaviour)


def _appearance(view: View, layout: Result) -> Appearance:
    colour, size = view.option(Options, "colour"), view.option(Options, "size") or _usual_size(view)
    drawn, legend = layout.model.rows, list[LegendEntry]()
    colours, sizes = np.full(len(view.dataset.accounts), STRONG[0]), None
    if colour != colouring.UNIFORM:
        colours, legend = colouring.colouring(view, colour, drawn)
    if size != colouring.UNIFORM:
        sizes = colouring.values_of(view, size)
        legend.append(LegendEntry(f"Size: {colouring.title_of(size)}{_span(sizes[drawn])}", "note"))
    network = measures(view)
    accounts, flagged = network.tables["accounts"], None
    prominence = accounts["degree"].to_numpy() if sizes is None else np.nan_to_num(sizes)
    if shows_hop_skippers(view, network):
        flagged = accounts["hop_skipper"].to_numpy()
        # Hubs and hop-skippers take turns. Among mutual ties alone, the hop-skippers all go first.
        turn = accounts["hop_skipper_score"].where(flagged).rank(ascending=False, method="first")
        lead = 0 if view.option(Options, "ties") == "all" else len(accounts)
        as_hub = pd.Series(prominence).rank(ascending=False, method="first")
        prominence = -np.fmin(as_hub, turn + 0.5 - lead).to_numpy()
    most = view.option(Options, "most_labels")
    return Appearance(
        colours,
        legend,
        sizes,
        hop_skippers=flagged,
        in_focus=view.in_focus,
        labels=view.option(Options, "labels"),
        prominence=prominence,
        tinted=colouring.is_of_groups(view, colour),
        size_range=(view.option(Options, "smallest"), view.option(Options, "largest")),
        most_labels=_NODE_LABELS if most is None and noun(view) in ("hashtag", "word") else most,
        noun=noun(view),
    )


def _span(values: np.ndarray) -> str:
    known = values[~np.isnan(values)]
    return f", {number(known.min())} to {number(known.max())}" if len(known) else ""


def _drawn_ties(view: View) -> pd.DataFrame:
    layout = placed(view)
    return picture.drawn_ties(layout, _behaviour(view, layout).shown(layout.model))


network_picture = page.add(
    Panel("picture", _draw_picture, _drawn_ties, analyses=("network", "layout"))
)


@page.panel
def showing(view: View) -> Children:
    layout, ego = placed(view, rough_first=True), chosen_account(view, "ego")
    parts: list[Children] = [
        network_view.showing(layout, _behaviour(view, layout), noun(view)),
        " ",
    ]
    if view.expected:
        parts.append("This is a rough picture, and a finer one is on its way. ")
    if ego:
        parts.append(change_button("Back to the whole network", {"ego": None}))
    elif 0 < view.params(picture.ANALYSIS).most_accounts < layout.summary["accounts"]["of"]:
        parts.append("" if view.selection.focus else "Click a legend entry to open it. ")
    positions = address_key(picture.ANALYSIS, "positions")
    if layout.summary["saved_positions"]:
        anew = change_button("Lay out anew", {positions: "computed"})
        parts += ["The positions came with the data. ", anew]
    elif not ego and has_saved_positions(view.dataset.accounts):
        parts.append(change_button("Use the saved positions", {positions: None}))
    return html.P(parts, className="caption")


@page.panel
def spotlight(view: View) -> Children:
    chosen = [each for each in opened(view) if each]
    # An ego network is all about its account already.
    if not chosen or chosen == [view.value("ego")]:
        return network_view.spotlight(_CANVAS)
    layout = placed(view)
    return network_view.spotlight(_CANVAS, chosen, layout, _behaviour(view, layout))
