"""A Chart, and the parts that every figure shares.

Figures are plain dicts in plotly's schema: `plotly.graph_objects` would spend longer checking
one than a whole page is allowed. They are always drawn for paper; the dark theme is CSS.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
import pandas as pd

from analytics.core.findings import Finding
from components.charts.palette import GRID, INK, NEUTRAL, SEQUENTIAL, translucent
from workspace.user_text import for_chart

Figure = dict[str, Any]
Trace = dict[str, Any]

FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', Helvetica, Arial, sans-serif"

_DOTTED = {"color": NEUTRAL, "width": 1.5, "dash": "dot"}
_AXIS = {
    "automargin": True,
    "gridcolor": GRID,
    "zerolinecolor": GRID,
    "linecolor": NEUTRAL,
    "fixedrange": True,
    "title": {"standoff": 8, "font": {"size": 13}},
    "ticks": "",
    "ticklabelstandoff": 4,
}
_TEMPLATE = {
    "layout": {
        "font": {"family": FONT, "size": 13, "color": INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 8, "r": 16, "t": 8, "b": 8},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.02,
            "yanchor": "bottom",
            "traceorder": "normal",
        },
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": INK, "font": {"color": "white"}, "align": "left"},
        "barcornerradius": 2,
        "bargap": 0.3,
    }
}


@dataclass(frozen=True)
class Chart:
    title: str  # plain text; the finding, where there is one
    caption: str  # plain text; how to read it
    figure: Figure
    data: pd.DataFrame  # what the CSV holds
    height: int = 300
    # Where marks and labels were placed for one size: the same chart for a width and a height.
    at_size: "Callable[[int, int], Chart] | None" = None
    finding: Finding | None = None  # what the title states, where it states one
    left_out: str = ""  # a sentence on what `at_size` had no room for


def title_of(found: Finding | None, neutral: str) -> str:
    """The finding where it holds, and otherwise a title that claims nothing."""
    return found.sentence.removesuffix(".") if found and found.holds else neutral


class Shortened(str):
    """A name for a legend or an axis, cut to fit the screen. An export restores it from `whole`."""

    whole: str

    def __new__(cls, text: object, longest: int | None = None) -> Self:
        shown = super().__new__(cls, for_chart(text, longest))
        shown.whole = str(text)
        return shown

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A copy is plain text, since making it anew would escape it twice."""
        return str, (str(self),)


def figure(traces: Sequence[Trace], **layout: Any) -> Figure:
    """A series that draws nothing is kept out of the legend, unless it sets `showlegend`."""
    data = [each if is_drawn(each) else {"showlegend": False} | each for each in traces]
    return {"data": data, "layout": {"template": _TEMPLATE, **layout}}


def is_drawn(trace: Trace) -> bool:
    """False for bars of no length, and for points or a line with no place."""
    if trace["type"] == "bar":
        lengths = trace.get("x" if trace.get("orientation") == "h" else "y", ())
        return any(each and pd.notna(each) for each in lengths) or any(trace.get("text", ()))
    if "x" not in trace or "y" not in trace:
        return True
    placed = (pd.notna(x) and pd.notna(y) for x, y in zip(trace["x"], trace["y"], strict=False))
    return any(map(all, pairwise(placed)) if trace.get("mode") == "lines" else placed)


def legend_key(name: str, **look: Any) -> Trace:
    """A line of the legend alone, for marks that another trace draws in many colours."""
    nowhere = {"type": "scatter", "mode": "markers", "x": [None], "y": [None]}
    return nowhere | {"name": name, "showlegend": True, **look}


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **settings}


def label_axis(labels: Sequence[object], longest: int = 28, **settings: Any) -> dict[str, Any]:
    """Names users' categories at positions 0, 1, ..., so that "007" or a date stays a label."""
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [Shortened(label, longest) for label in labels],
        "range": [len(labels) - 0.5, -0.5],
        "showgrid": False,
        "zeroline": False,
        **settings,
    }


def hover(texts: Iterable[str]) -> Trace:
    """Hover labels for a trace's marks, from plain text in which a newline breaks the line."""
    labels = ["<br>".join(map(for_chart, text.split("\n"))) for text in texts]
    return {"hovertext": labels, "hoverinfo": "text"}


def leads_to(changes: Iterable[Mapping[str, object]]) -> Trace:
    """For each of a trace's marks, how a click on it changes the address."""
    return {"customdata": [json.dumps(change) for change in changes]}


def error_bars(value: pd.Series, low: pd.Series, high: pd.Series, colour: str = NEUTRAL) -> Trace:
    return {
        "array": (high - value).tolist(),
        "arrayminus": (value - low).tolist(),
        "color": colour,
        "thickness": 1.5,
        "width": 3,
    }


def rule(*, x: Any = None, y: Any = None, line: Trace = _DOTTED) -> dict[str, Any]:
    """A line right across the plot, at one place on an axis."""
    along, across, place = ("x", "y", x) if y is None else ("y", "x", y)
    ends = {f"{along}0": place, f"{along}1": place, f"{across}0": 0, f"{across}1": 1}
    return {"type": "line", f"{across}ref": "paper", "line": line, **ends}


def log_spaced(count: int) -> np.ndarray:
    """Enough of so many rows, by place, to draw their curve on a log scale."""
    return np.unique(np.geomspace(1, count, 60).round().astype(int)) - 1 if count else np.arange(0)


def height_for(rows: int, least: int = 300) -> int:
    return max(least, 26 * rows + 80)


def heatmap(cells: pd.DataFrame, rows: Sequence[object], columns: Sequence[object]) -> Figure:
    """`cells` is indexed by row and column, and has `value`, `text`, `hover` and `change`."""
    cells = cells.assign(
        hover=hover(cells["hover"])["hovertext"], change=leads_to(cells["change"])["customdata"]
    )

    def grid(name: str, blank: object) -> list[list[Any]]:
        known = cells[name].to_dict()
        return [[known.get((row, column), blank) for column in columns] for row in rows]

    trace = {
        "type": "heatmap",
        "z": grid("value", None),
        "zmin": 0,
        "text": grid("text", ""),
        "texttemplate": "%{text}",
        "textfont": {"size": 12, "color": INK},
        "hovertext": grid("hover", ""),
        "hoverinfo": "text",
        "hoverongaps": False,
        "customdata": grid("change", None),
        # A wash, so that it suits either theme's paper, and either theme's ink reads on it.
        "colorscale": [[0, translucent(SEQUENTIAL[2], 0.08)], [1, translucent(SEQUENTIAL[2], 0.7)]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    across = label_axis(columns, 18, range=[-0.5, len(columns) - 0.5])
    return figure([trace], xaxis=across, yaxis=label_axis(rows, 18))
