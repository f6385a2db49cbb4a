"""Accounts that act together: every pair beside chance, and one group's timeline and network."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from analytics.amplification.coordination.analysis import FEWEST_OCCASIONS
from analytics.core.analysis import Result
from analytics.core.dataset import positions
from analytics.core.findings import LEVEL, Finding, Support, Test
from components.charts.amplification.leaders import Opening, called
from components.charts.chart import Chart, Trace, axis, figure, hover, label_axis, leads_to
from components.charts.labels import around, names_beside
from components.charts.palette import ACCENT, HIGHLIGHT, NEUTRAL, translucent
from components.charts.wording import counted, lapse, moment, number
from workspace.user_text import account_labels

GROUP = "ring"  # the address's key for the group on show

_MOST_ROWS, _MOST_MARKS, _MOST_NODES, _MOST_PAIRS = 24, 2000, 60, 600


def together(result: Result) -> Finding:
    summary, groups = result.summary, result.tables["groups"]
    support = Support(summary["shares"], "dated posts that pass something on")
    if groups.empty:
        return Finding("", support, Test(1, "chance as a group that acts together again and again"))
    first = groups.iloc[0]
    count, size = len(groups), f"{first['accounts']:,} accounts"
    who = f"A group of {size} acts" if count == 1 else f"{count:,} groups act"
    members = "Members" if count == 1 else f"In the largest, of {size}, members"
    sentence = (
        f"{who} together more than chance explains. {members} passed on the same thing within "
        f"{lapse(summary['window'])} of each other {counted(first['bursts'], 'time')}."
    )
    return Finding(sentence, support, Test(first["q_value"], "chance"), tells=0.95)


def tally(result: Result) -> str:
    summary = result.summary
    if not summary["pairs"]:
        return "No pair of accounts meets these settings."
    return (
        f"{counted(summary['pairs'], 'pair')} among {summary['accounts_in_pairs']:,} accounts "
        f"met the settings, and {summary['pairs_passing'] or 'none'} of them passed the test, "
        f"which takes {FEWEST_OCCASIONS} occasions or more."
    )


def _opening(account: str) -> dict[str, object]:
    return {"page": "/network", "account": account}


def pair_labels(result: Result, pairs: pd.DataFrame) -> pd.Series:
    return called(result, pairs["source"]) + " and " + called(result, pairs["target"])


def opening_pair(pair: Mapping[str, Any]) -> dict[str, object]:
    return {GROUP: int(pair["group"])} if pair["group"] else _opening(pair["source"])


def beside_chance(pairs: pd.DataFrame, whole: Result) -> Chart | None:
    if pairs.empty:
        return None
    passes = pairs["q_value"] < LEVEL

    def dots(rows: pd.DataFrame, name: str, colour: str) -> Trace:
        rows = rows.iloc[:: 1 + len(rows) // _MOST_PAIRS]
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": rows["expected"].clip(lower=1e-6).tolist(),
            "y": rows["occasions"].tolist(),
            "marker": {"color": translucent(colour, 0.6), "size": 7},
            **hover(
                f"{label}\n{counted(row.occasions, 'occasion')}, {number(row.expected)} by chance"
                for label, row in zip(pair_labels(whole, rows), rows.itertuples(), strict=True)
            ),
            **leads_to(map(opening_pair, rows.to_dict("records"))),
        }

    is_thinned = max(passes.sum(), (~passes).sum()) >= _MOST_PAIRS
    return Chart(
        "Each pair's meetings, beside chance",
        "Chance allows for how active both are, when each item was passed on, and their common "
        f"taste. Meetings close in time are one occasion, and a pair needs {FEWEST_OCCASIONS}."
        + " Only a part is drawn."
        * bool(is_thinned),
        figure(
            [
                dots(pairs[~passes], "Does not pass", NEUTRAL),
                dots(pairs[passes], "Passes", HIGHLIGHT),
            ],
            xaxis=axis("Meetings that chance would give (log scale)", type="log", dtick=1),
            yaxis=axis("Occasions", range=[0, 1.1 * max(pairs["occasions"].max(), 5)]),
            showlegend=True,
        ),
        pairs,
        height=320,
    )


def _members(result: Result, group: int, most: int) -> pd.DataFrame:
    members = result.tables["accounts"].query(f"group == {group}")
    return members.nlargest(most, "shares_together").reset_index(drop=True)


def timeline(result: Result, group: int, posts: pd.DataFrame, reading: Opening) -> Chart:
    """`posts` are the dataset's."""
    members = _members(result, group, _MOST_ROWS)
    names, evidence = account_labels(members), result.tables["evidence"].query(f"group == {group}")
    row = positions(posts["author"], members["id"])
    own = posts[["id", "time"]].assign(row=row)[row >= 0].dropna()
    is_evidence = positions(own["id"], evidence["id"]) >= 0

    def marks(rows: pd.DataFrame, name: str, marker: Trace) -> Trace:
        rows = rows.iloc[:: 1 + len(rows) // _MOST_MARKS]
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": rows["time"].dt.strftime("%Y-%m-%d %H:%M:%S").tolist(),
            "y": rows["row"].tolist(),
            "marker": marker,
            **hover(
                f"{names[at]}\n{moment(time)}:{time:%S}"
                for at, time in zip(rows["row"], rows["time"], strict=True)
            ),
            **leads_to(map(reading, rows["id"])),
        }

    size = result.tables["groups"].set_index("group")["accounts"][group]
    some = f" The {len(members)} most involved of {size:,} are shown." * bool(size > len(members))
    return Chart(
        f"When group {group} posted",
        f"Dots in a column were passed on together. Times are UTC.{some} Click one to read it.",
        figure(
            [
                marks(own[~is_evidence], "Their other posts", {"color": NEUTRAL, "size": 5}),
                marks(own[is_evidence], "With another member", {"color": HIGHLIGHT, "size": 7}),
            ],
            xaxis={"type": "date"},
            yaxis=label_axis(names.tolist(), 20, showgrid=True),
            showlegend=True,
        ),
        evidence,
        height=max(340, 17 * len(members) + 70),
    )


def network(result: Result, group: int, width: int = 380, height: int = 340) -> Chart:
    import igraph

    members = _members(result, group, _MOST_NODES)
    pairs = result.tables["pairs"].query(f"group == {group}")
    ends = np.column_stack([positions(pairs[end], members["id"]) for end in ("source", "target")])
    ends = ends[(ends >= 0).all(axis=1)]
    graph = igraph.Graph(len(members), ends.tolist())
    points = np.array(graph.layout_kamada_kawai(seed=graph.layout_circle().coords).coords)
    points = (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-9)
    x, y = ((0.2, 0.08) + points * (0.6, 0.84)).T * np.array([[width], [height]])
    gap = np.full((len(ends), 1), None)
    lines = {
        "type": "scatter",
        "mode": "lines",
        "x": np.hstack([x[ends].round(1), gap]).ravel().tolist(),
        "y": np.hstack([y[ends].round(1), gap]).ravel().tolist(),
        "line": {"color": translucent(NEUTRAL, 0.5 if len(ends) < 200 else 0.2), "width": 1},
        "hoverinfo": "skip",
    }
    names = account_labels(members)
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": x.round(1).tolist(),
        "y": y.round(1).tolist(),
        "marker": {"color": ACCENT, "size": 11},
        **hover(
            f"{name}\n{row.shares_together:,} of {counted(row.shares, 'post')} with another member"
            for name, row in zip(names, members.itertuples(), strict=True)
        ),
        **leads_to(map(_opening, members["id"])),
    }
    placed = pd.DataFrame(
        {"x": x, "y": y, "size": 11, "label": names.str.slice(0, 18), "bold": False}
    )
    marks = [around(*point, 11) for point in zip(x, y, strict=True)]
    return Chart(
        f"Group {group}'s pairs",
        "A line is a pair that passed the test. Click an account to open it.",
        figure(
            [lines, dots],
            xaxis={"visible": False, "range": [0, width]},
            yaxis={"visible": False, "range": [height, 0]},
            annotations=list(names_beside(placed, width, height, marks=marks, insistent=0)),
            margin=dict.fromkeys("lrtb", 0),
            showlegend=False,
        ),
        pairs,
        height,
        at_size=partial(network, result, group),
    )
