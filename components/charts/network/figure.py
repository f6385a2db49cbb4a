"""A Picture as a plain figure, for exports and reports. The live canvas is not involved."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from analytics.graph.simmelian import TieKind
from components.charts.chart import Chart, Trace, figure, hover, legend_key
from components.charts.labels import around, names_beside
from components.charts.network.painting import painted
from components.charts.network.picture import Box, LegendEntry, Picture
from components.charts.palette import INK, mixed
from workspace.user_text import for_chart

# By kind of tie, as in assets/js/network_drawing.js.
_TIE_COLOURS = ("#a6b0bc", "#768ca3", "#222d3a")
_TINT = 0.62
_FAINT = "#dfe3e8"
_PADDING, _LEGEND_ROW, _LEGEND_WIDTH = 10, 36, 260
_MOST_LABELS, _ALL_LABELLED_UP_TO, _MOST_TIES_WITH_ARROWS = 22, 80, 400
_SMALLEST_HOP_SKIPPER, _LEAST_HEIGHT = 11, 200
# A trace is one stroke, which does not darken where it crosses itself.
_MOST_STROKES_ALIKE, _TIES_A_STROKE = 4, 100
_PRINT_DENSITY = 3  # a full page then has 360 dots to the inch


def network_chart(
    picture: Picture, data: pd.DataFrame, width: int = 860, height: int = 560, density: float = 1.5
) -> Chart:
    """With labels placed for a figure of this many pixels. `density` is the painting's."""
    beside = width > 2 * height  # on a slide, there is room for the legend at the side
    width -= _LEGEND_WIDTH * beside
    box, height = _frame(picture, width, height)
    zoom = width / (box[2] - box[0])
    in_view = picture.within(box)
    nodes = picture.nodes(picture.front)
    least = nodes["skipper"] * _SMALLEST_HOP_SKIPPER * min(1, width / 700)
    nodes = nodes.assign(
        x=((nodes["x"] - box[0]) * zoom).round(1),
        y=((nodes["y"] - box[1]) * zoom).round(1),
        size=np.maximum(nodes["size"] * zoom, least).round(1),
        in_view=in_view[picture.front],
    )
    layers = [
        trace
        for dim in (True, False)
        for trace in (*_lines(picture, nodes, width, dim=dim), *_marks(nodes, dim=dim))
    ]
    unseen = {"visible": False, "fixedrange": False, "constrain": "domain"}
    place: dict[str, Any] = {"y": 0, "yanchor": "top"}
    if beside:
        place = {"orientation": "v", "x": 1, "y": 0.5, "yanchor": "middle"}
    drawn = figure(
        [*layers, *(_legend_key(entry, picture) for entry in _legend(picture, in_view))],
        xaxis=unseen | {"range": [0, width]},
        yaxis=unseen | {"range": [height, 0], "scaleanchor": "x"},
        images=[_mass(picture, box, width, height, density)] if picture.is_painted else [],
        annotations=list(_labels(nodes, width, height, picture.most_labels)),
        margin={"l": 0, "r": _LEGEND_WIDTH * beside, "t": 0, "b": 0},
        showlegend=True,
        legend=place | {"font": {"size": 11}, "itemclick": False, "itemdoubleclick": False},
    )
    caption = picture.caption + " The picture is cropped." * (not in_view.all())
    at_size = partial(network_chart, picture, data, density=_PRINT_DENSITY)
    return Chart(picture.title, caption, drawn, data, height + _LEGEND_ROW * (not beside), at_size)


def _frame(picture: Picture, width: int, height: int) -> tuple[Box, int]:
    """What the figure shows, in the layout's units, and as much of its height as that needs."""
    room, padding = np.array([width, height]), 0 if picture.box else 2 * _PADDING
    low, high = np.reshape(picture.box or picture.bounds, (2, 2))
    if not picture.box:  # dragged accounts stay in
        low, high = np.minimum(low, picture.points.min(0)), np.maximum(high, picture.points.max(0))
    zoom = ((room - padding) / np.maximum(high - low, 0.01)).min()
    zoom = zoom if picture.box else min(zoom, width / 700)  # a few must not swell to fill it
    room[1] = np.clip(np.ceil((high - low)[1] * zoom + padding), min(height, _LEAST_HEIGHT), height)
    (left, top), (right, bottom) = ((low + high + side * room / zoom) / 2 for side in (-1, 1))
    return (left, top, right, bottom), int(room[1])


def _mass(picture: Picture, box: Box, width: int, height: int, density: float) -> dict[str, Any]:
    source = painted(picture, box, (width, height), density, on_paper=True)
    place = {"xref": "x", "yref": "y", "x": 0, "y": 0, "sizex": width, "sizey": height}
    return place | {"source": source, "sizing": "stretch", "layer": "below"}


def _lines(picture: Picture, nodes: pd.DataFrame, width: int, *, dim: bool) -> Iterator[Trace]:
    if picture.is_painted:
        return
    plain = {"type": "scatter", "showlegend": False, "hoverinfo": "skip"}
    ties = picture.ties[picture.ties["dim"] == dim]
    tints = np.full(len(ties), -1) if dim else ties["colour"]
    for (kind, tint), alike in ties.groupby([ties["kind"], tints]):
        colour = _FAINT if dim else _TIE_COLOURS[kind]
        line = {
            "color": colour if tint < 0 else mixed(colour, picture.palette[tint], _TINT),
            "width": round(picture.strokes["widths"][kind] * min(1, width / 800), 2),
            "simplify": False,
        }
        look = {"mode": "lines", "line": line, "opacity": picture.strokes["opacities"][kind]}
        strokes = min(1 + len(alike) // _TIES_A_STROKE, _MOST_STROKES_ALIKE)
        for start in range(strokes):
            yield plain | _ends(nodes, alike.iloc[start::strokes]) | look
    one_way = ties[ties["kind"] == TieKind.ONE_WAY]
    if len(one_way) and len(ties) <= _MOST_TIES_WITH_ARROWS and not dim:
        source, target = (nodes.iloc[one_way[end]] for end in ("from", "to"))
        across, down = (target[axis].to_numpy() - source[axis].to_numpy() for axis in "xy")
        marker = {
            "symbol": "arrow",
            "size": 7,
            "color": _TIE_COLOURS[TieKind.MUTUAL],
            "angle": np.degrees(np.arctan2(across, -down)).round().tolist(),
            "standoff": (target["size"] / 2).tolist(),
        }
        yield plain | target[["x", "y"]].to_dict("list") | {"mode": "markers", "marker": marker}


def _ends(nodes: pd.DataFrame, ties: pd.DataFrame) -> Trace:
    pairs = ties[["from", "to"]].to_numpy()
    return {
        axis: [value for pair in nodes[axis].to_numpy()[pairs].tolist() for value in (*pair, None)]
        for axis in "xy"
    }


def _marks(nodes: pd.DataFrame, *, dim: bool) -> Iterator[Trace]:
    def trace(rows: pd.DataFrame, marker: Trace) -> Trace:
        places = rows[["x", "y"]].to_dict("list")
        plain = {"type": "scatter", "mode": "markers", "showlegend": False}
        return plain | places | hover(rows["label"]) | {"marker": marker | {"opacity": 1}}

    nodes = nodes[nodes["in_view"] & (nodes["dim"] == dim)].sort_values("size", kind="stable")
    for is_skipper, rows in nodes.groupby("skipper"):
        outlined = is_skipper and not dim
        rim = round(min(1.0, float(nodes["size"].median()) / 9) * (1.5 if outlined else 0.6), 2)
        marker = {
            "symbol": "diamond" if is_skipper else "circle",
            # Plotly's diamond is 1.3 times as wide as its size.
            "size": (rows["size"] / (1.3 if is_skipper else 1)).round(1).tolist(),
            "color": _FAINT if dim else rows["colour"].tolist(),
            "line": {"color": INK if outlined else "white", "width": rim},
        }
        yield trace(rows, marker)
    if len(chosen := nodes[nodes["chosen"]]):
        sizes = (chosen["size"] + 7).tolist()
        yield trace(chosen, {"symbol": "circle-open", "color": INK, "size": sizes})


def _legend(picture: Picture, in_view: np.ndarray) -> Iterator[LegendEntry]:
    """The entries for which something is in view, and not faded."""
    accounts, seen = picture.accounts, picture.accounts[in_view]
    gone = set(picture.palette) - {
        picture.palette[at] for at in seen["colour"][~seen["dim"]].unique()
    }
    for entry in picture.legend:
        match entry.shape:
            case "line" if entry.kind not in picture.ties["kind"].array:
                continue
            case "diamond" if not seen["skipper"].any():
                continue
            case "dot" if entry.colour in gone:  # a step of a scale is no account's own, and stays
                continue
        yield entry
    if accounts["chosen"].any():
        yield LegendEntry("Chosen", "ring")
    if seen["dim"].any():
        yield LegendEntry(
            "Other accounts" if accounts["chosen"].any() else picture.faded, "dot", _FAINT
        )


def _legend_key(entry: LegendEntry, picture: Picture) -> Trace:
    trace = legend_key(for_chart(entry.label, 90, wrap=36))
    if entry.kind is not None:
        width = round(1.5 * picture.strokes["widths"][entry.kind], 2)
        return trace | {
            "mode": "lines",
            "line": {"color": _TIE_COLOURS[entry.kind], "width": width},
        }
    markers: dict[str, Trace] = {
        "dot": {"color": entry.colour},
        "diamond": {"symbol": "diamond", "color": "white", "line": {"color": INK, "width": 1.4}},
        "ring": {"symbol": "circle-open", "color": INK},
        "note": {"color": "rgba(0, 0, 0, 0)"},
    }
    return trace | {"marker": markers[entry.shape] | {"size": 11}}


def _labels(
    nodes: pd.DataFrame, width: int, height: int, most: int | None
) -> Iterator[dict[str, Any]]:
    """For the leading accounts. A crowd has no clear ground, so each stands on a plate."""
    lit = nodes[~nodes["dim"] & nodes["in_view"] & (nodes["label"] != "")]
    if most is None:
        most = len(lit) if len(lit) <= _ALL_LABELLED_UP_TO else round(_MOST_LABELS * width / 800)
    leading = lit.sort_values(["chosen", "rank"], ascending=[False, True]).head(3 * most)
    marks = [around(each.x, each.y, 0.7 * each.size) for each in leading.itertuples()]
    points = leading.assign(
        size=leading["size"] + 8 * leading["chosen"], bold=leading["skipper"] | leading["chosen"]
    )
    return islice(names_beside(points, width, height, marks=marks, insistent=len(points)), most)
