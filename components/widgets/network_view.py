"""The network picture. The server makes a scene of plain lists; assets/js/network.js draws it."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import dash_cytoscape
import numpy as np
import pandas as pd
from dash import dcc, html

from analytics.core.analysis import Result
from analytics.core.dataset import Dataset
from analytics.graph.layout.drawing import Drawing
from analytics.graph.layout.sizes import diameters
from analytics.graph.pairs import ties_out_and_in
from analytics.graph.simmelian import TieKind, TieSet
from analytics.network.layout import ANALYSIS as LAYOUT
from components.charts.network.picture import Labels, LegendEntry, Picture, is_painted, lit_by
from components.charts.palette import NEUTRAL
from components.charts.wording import counted
from components.framework.links import change_button
from components.framework.view import Change, View
from workspace.user_text import for_page

KIND_NAMES = {TieKind.ONE_WAY: "One-way", TieKind.MUTUAL: "Mutual", TieKind.SIMMELIAN: "Simmelian"}

_PAIR_NAMES: dict[TieSet, str] = {
    "all": "tied pair",
    "mutual": "mutual tie",
    "simmelian": "Simmelian tie",
}
_ROUGH_FIRST_FROM = 20_000
_SMALLEST_HOP_SKIPPER = 1.45  # in units of the room that the layout gives each account


@dataclass(frozen=True)
class Appearance:
    """How each account of the dataset looks, in the order of its rows."""

    colours: np.ndarray
    legend: Sequence[LegendEntry]
    sizes: np.ndarray | None = None  # any measure; area grows with it
    hop_skippers: np.ndarray | None = None
    in_focus: np.ndarray | None = None
    labels: Labels = "names"
    # Which accounts are labelled first; by default the largest.
    prominence: np.ndarray | None = None
    tinted: bool = False  # whether ties take the colours too, as suits groups
    size_range: tuple[float | None, float | None] = (None, None)
    most_labels: int | None = None
    noun: str = "account"


@dataclass(frozen=True)
class Behaviour:
    tie_set: TieSet = "all"
    # Added to the change that a click makes, which sets `account` and, for a tie, `partner`.
    on_click: Change = field(default_factory=dict)
    # A mask of the layout's pairs that are tied in a stretch of time, and its name.
    window: tuple[np.ndarray, str] | None = None

    def shown(self, drawing: Drawing) -> np.ndarray:
        in_set = drawing.in_set[self.tie_set]
        return in_set & self.window[0] if self.window else in_set


class SceneMessage(dict[str, Any]):
    """What the browser is sent. The server keeps the whole, to paint and to export."""

    picture: Picture


def is_slow_to_lay_out(view: View) -> bool:
    return len(view.dataset.accounts) > _ROUGH_FIRST_FROM


def layout(
    view: View, *, focused: bool = False, around: str | None = None, rough_first: bool = False
) -> Result:
    """With `rough_first`, a slow layout gives a rough one until it is ready."""
    settings: dict[str, Any] = {"focused": focused, "around": around}
    if not (rough_first and is_slow_to_lay_out(view)):
        return view.result(LAYOUT, **settings)
    view.fresh().start(LAYOUT, **settings, rough=True)  # first, to get the first free worker
    return view.if_ready(LAYOUT, **settings) or view.result(LAYOUT, **settings, rough=True)


def marker_sizes(layout: Result) -> tuple[None, float]:
    """A `size_range` for sizes that mark a state, which must not swell when few have it."""
    return None, max(1.45 * layout.summary["room"], 12)


def plain_appearance(dataset: Dataset) -> Appearance:
    """It needs no analysis, for a picture whose colours and sizes are on their way."""
    sizes = ties_out_and_in(dataset.adjacency)[1]
    legend = [LegendEntry("The colours are being worked out…", "note")]
    return Appearance(np.full(len(sizes), NEUTRAL), legend, sizes)


def network_canvas(name: str) -> html.Div:
    """Goes in a layout, inside a `.card.network-card`, before the slot of its `scene`."""

    def button(text: str, zoom: str, meaning: str) -> html.Button:
        attributes: dict[str, Any] = {"data-zoom": zoom, "aria-label": meaning}
        return html.Button(text, className="button", title=meaning, **attributes)

    canvas = dash_cytoscape.Cytoscape(
        id=f"{name}-canvas",
        elements=[],
        layout={"name": "preset"},
        autoRefreshLayout=False,
        autounselectify=True,
        minZoom=0.1,
        maxZoom=40,
        wheelSensitivity=0.4,  # or one notch of a mouse zooms 2.5 times
        style={"width": "100%", "height": "100%"},
    )
    attributes: dict[str, Any] = {"data-canvas": name, "aria-label": "The network"}
    zoom = [
        button("+", "1.5", "Zoom in"),
        button("−", "0.667", "Zoom out"),
        button("Reset", "reset", "Reset the view and the positions"),
    ]
    picture = html.Div(canvas, className="network", role="img", **attributes)
    return html.Div([picture, html.Div(zoom, className="zoom")], className="stage")


def scene(
    name: str, title: str, dataset: Dataset, layout: Result, look: Appearance, behaviour: Behaviour
) -> list[Any]:
    """What a panel returns to draw the `layout` analysis's result on a canvas, with its legend."""
    picture = _picture(title, dataset, layout, look, behaviour)
    message = SceneMessage(
        canvas=name,
        version=picture.version,
        layout=picture.drawing.identity,
        bounds=picture.bounds,
        painted=picture.is_painted,
        most_labels=picture.most_labels,
        on_click=behaviour.on_click,
        palette=picture.palette,
        strokes=picture.strokes,
        nodes=picture.nodes(picture.front).to_dict("list"),
        ties="" if picture.is_painted else _packed(picture.ties),
    )
    message.picture = picture
    return [
        dcc.Store({"scene": name}, data=message),
        html.Div(list(map(_entry, picture.legend)), className="legend"),
    ]


def spotlight(
    name: str,
    chosen: Sequence[str] = (),
    layout: Result | None = None,
    behaviour: Behaviour | None = None,
) -> dcc.Store:
    """Lifts an account and its ties out of the picture, or two with their triads, or none."""
    lines = []
    if layout and not is_painted(drawing := layout.model):
        shown = (behaviour or Behaviour()).shown(drawing)
        _, lit = lit_by(chosen, layout.tables["accounts"]["id"], drawing.ties, shown)
        ties = drawing.ties.where(lit)
        lines = np.column_stack([*ties.pairs.ends, ties.kind]).tolist()
    message = {"canvas": name, "spotlight": {"chosen": chosen, "ties": lines}}
    return dcc.Store({"scene": f"{name}-spotlight"}, data=message)


def showing(layout: Result, behaviour: Behaviour, noun: str = "account") -> str:
    """How much of the network the picture holds."""

    def part(counts: dict[str, int], noun: str) -> str:
        whole = counted(counts["of"], noun)
        return whole if counts["drawn"] == counts["of"] else f"{counts['drawn']:,} of {whole}"

    summary, pair = layout.summary, _PAIR_NAMES[behaviour.tie_set]
    accounts, pairs = summary["accounts"], summary["pairs"][behaviour.tie_set]
    if behaviour.window:
        pairs = pairs | {"drawn": int(behaviour.shown(layout.model).sum())}
    reasons = [
        summary["filters"],
        summary["cut"] and "the best connected, and their strongest ties",
        behaviour.window and f"those with a tie dated {behaviour.window[1]}",
    ]
    why = "; ".join(each for each in reasons if each)
    sentence = f"Showing {part(accounts, noun)} and {part(pairs, pair)}" + f": {why}" * bool(why)
    return f"{sentence}." + " Measures use all." * bool(summary["filters"] or summary["cut"])


def _picture(
    title: str, dataset: Dataset, layout: Result, look: Appearance, behaviour: Behaviour
) -> Picture:
    drawing: Drawing = layout.model
    rows, shown = drawing.rows, behaviour.shown(drawing)
    skipper = np.zeros(len(rows), bool) if look.hop_skippers is None else look.hop_skippers[rows]
    measure = np.zeros(len(rows)) if look.sizes is None else look.sizes[rows]
    sizes = diameters(measure, drawing.room, *look.size_range)
    # A diamond covers less than a circle of the same width.
    sizes = np.where(skipper, np.maximum(sizes * 1.25, _SMALLEST_HOP_SKIPPER * drawing.room), sizes)
    prominence = sizes if look.prominence is None else look.prominence[rows]
    order = np.lexsort((-drawing.ties.pairs.degree, -prominence))
    colour, palette = pd.factorize(look.colours[rows])

    is_dim = np.zeros(len(rows), bool) if look.in_focus is None else ~look.in_focus[rows]
    # In a crowd, or in a stretch of time, the few ties would be lost among those who have none.
    fades_untied = behaviour.window or (behaviour.tie_set != "all" and is_painted(drawing))
    if fades_untied:
        is_dim |= drawing.ties.pairs.per_account(shown) == 0
    accounts = dataset.accounts[["id", "name"]].take(rows).reset_index(drop=True)
    has_kinds = look.noun == "account" and not is_painted(drawing)
    kinds = [] if not has_kinds else np.unique(drawing.ties.kind[shown])[::-1].tolist()
    return Picture(
        title=for_page(title),
        caption=showing(layout, behaviour, look.noun),
        legend=[
            *look.legend,
            *([LegendEntry("Hop-skipper", "diamond")] * bool(skipper.any())),
            *(LegendEntry(KIND_NAMES[kind], "line", kind=kind) for kind in map(TieKind, kinds)),
        ],
        drawing=drawing,
        accounts=accounts.assign(
            x=drawing.points[:, 0],
            y=drawing.points[:, 1],
            size=sizes,
            colour=colour,
            skipper=skipper,
            dim=is_dim,
            chosen=False,
            rank=np.argsort(order),
        ),
        palette=palette.tolist(),
        shown=shown,
        tinted=look.tinted,
        labels=look.labels,
        most_labels=look.most_labels,
        faded="Without such a tie" if fades_untied else "Outside the focus",
    )


def _packed(rows: pd.DataFrame) -> str:
    """Small whole numbers, row by row. As lists, Dash would go through them one at a time."""
    return base64.b64encode(rows.to_numpy("<i2").tobytes()).decode()


def _entry(entry: LegendEntry) -> Any:
    label = entry.shown
    classes = entry.shape + ("" if entry.kind is None else f" kind{entry.kind:d}")
    style = {"--colour": entry.colour}
    if entry.change:
        return change_button(
            label, entry.change, f"link {classes}", style=style, title="Focus on these"
        )
    return html.Span(label, className=classes, style=style)
