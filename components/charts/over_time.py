"""Lines over time that claim nothing about the times without posts."""

from collections.abc import Iterable
from typing import Any

import pandas as pd


def moments(times: Iterable[Any]) -> list[str]:
    """For a date axis. Draw a period at its `Periods.middles`, which is where its posts are."""
    return [f"{pd.Timestamp(time):%Y-%m-%d %H:%M}" for time in times]


def broken(values: Iterable[Any], after_gap: Iterable[Any]) -> list[Any]:
    """The values with None at each of `Periods.after_gap`, where plotly then lifts the pen.

    Pass every list of a trace through it (x, y, hovertext, customdata), and draw the trace with
    "lines+markers", since a period between two gaps has no line.
    """
    pairs = zip(values, after_gap, strict=True)
    return [each for value, gap in pairs for each in ((None, value) if gap else (value,))]


def band(
    x: Iterable[Any], low: Iterable[float], high: Iterable[float], after_gap: Iterable[Any]
) -> dict[str, Any]:
    """The start of a trace that shades an interval, in one piece for each unbroken stretch."""
    rows = pd.DataFrame({"x": list(x), "low": list(low), "high": list(high)})
    xs, ys = [], []
    for _, piece in rows.groupby(pd.Series(list(after_gap), dtype=int).cumsum()):
        xs += [*piece["x"], *piece["x"][::-1], None]
        ys += [*piece["high"], *piece["low"][::-1], None]
    outline = {"mode": "lines", "fill": "toself", "line": {"width": 0}}
    return {"type": "scatter", "x": xs, "y": ys, "hoverinfo": "skip", "showlegend": False} | outline
