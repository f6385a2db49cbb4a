"""One node for each community, with the flows between them."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from analytics.core.analysis import Result
from analytics.graph.layout.drawing import Drawing
from analytics.graph.layout.spacing import separated
from analytics.graph.partitions import NO_COMMUNITY
from components.charts.chart import Chart, Trace, figure, hover, leads_to
from components.charts.communities.profiles import Communities
from components.charts.labels import around, names_beside
from components.charts.wording import counted, percent
from workspace.user_text import for_page

_MOST_NODES, _FLOWS_A_NODE = 14, 2.5
_BEND, _CURVE = 0.14, np.linspace(0, 1, 40)[:, None]


def kept_inside(flows: Result) -> str:
    summary = flows.summary
    share = summary["ties_inside"] / max(summary["ties_inside"] + summary["ties_between"], 1)
    among = counted(summary["communities"], "community", "communities")
    return f"Among {among}, {percent(share)} of ties stay inside their own."


def largest_flow(flows: Result, communities: Communities) -> str:
    if flows.tables["flows"].empty:
        return ""
    first = flows.tables["flows"].iloc[0]
    one, other = (for_page(communities.name(int(each)), 50) for each in first.iloc[:2])
    ends = (
        f"from “{one}” to “{other}”" if flows.summary["directed"] else f"of “{one}” and “{other}”"
    )
    return f"The largest flow is {ends}: {counted(int(first['ties']), 'tie')}."


def middles(drawing: Drawing, community: np.ndarray) -> pd.DataFrame:
    """Where the largest communities lie in the picture of the whole, by number."""
    places = pd.DataFrame(drawing.points).groupby(community[drawing.rows]).median()
    return places.drop(NO_COMMUNITY, errors="ignore").head(_MOST_NODES)


def community_network(
    flows: Result,
    communities: Communities,
    places: pd.DataFrame,
    noun: str,
    width: int = 700,
    height: int = 480,
) -> Chart:
    nodes = flows.tables["communities"].set_index("community").loc[places.index]
    radius = np.maximum(0.085 * height * np.sqrt(nodes["size"] / nodes["size"].max()), 4).to_numpy()
    points = _spread_out(places.to_numpy(), radius, np.array([width, height]))
    every = flows.tables["flows"]
    among = every[every["community"].isin(nodes.index) & every["other_community"].isin(nodes.index)]
    drawn = among.head(round(_FLOWS_A_NODE * len(nodes)))[::-1]

    def flow(row: Any) -> Trace:
        one, other = nodes.index.get_indexer([row.community, row.other_community])
        thickness = max(0.026 * height * row.ties / drawn["ties"].max(), 0.8)
        head = (2 * thickness + 5) * flows.summary["directed"]
        x, y = _curve(points[one], points[other], radius[other] + head * 0.8).round(1).T
        colour = communities.colour(row.community)
        names = map(communities.name, (row.community, row.other_community))
        words = f"{(' → ' if head else ' – ').join(names)}\n{counted(row.ties, 'tie')}"
        angle = round(float(np.degrees(np.arctan2(x[-1] - x[-2], y[-2] - y[-1]))))
        tip = {"symbol": "triangle-up", "angle": angle, "color": colour, "line": {"width": 0}}
        return {
            "type": "scatter",
            "mode": "lines+markers",
            "x": x.tolist(),
            "y": y.tolist(),
            "opacity": 0.6,
            "line": {"color": colour, "width": round(thickness, 1)},
            "marker": tip | {"size": [0] * (len(x) - 1) + [round(head, 1)], "opacity": 1},
            **hover([words] * len(x)),
        }

    names = [communities.name(each) for each in nodes.index]
    discs = {
        "type": "scatter",
        "mode": "markers",
        "x": points[:, 0].round(1).tolist(),
        "y": points[:, 1].round(1).tolist(),
        "marker": {
            "size": (2 * radius).round(1).tolist(),
            "color": [communities.colour(each) for each in nodes.index],
            "opacity": 1,
            "line": {"color": "white", "width": 1.5},
        },
        **hover(
            f"{name}\n{counted(row.size, noun)}, {counted(row.ties_inside, 'tie')} inside"
            for name, row in zip(names, nodes.itertuples(), strict=True)
        ),
        **leads_to(communities.pick(each) for each in nodes.index),
    }
    labels = [for_page(name, 20 if width < 500 else 28) for name in names]
    named = pd.DataFrame({"x": discs["x"], "y": discs["y"], "size": 2 * radius, "label": labels})
    marks = [around(x, y, 1.6 * own) for (x, y), own in zip(points, radius, strict=True)]
    unseen = {"visible": False, "constrain": "domain"}
    total = flows.summary["communities"]
    which = (
        f"the {len(nodes)} largest of {total:,} communities"
        if total > len(nodes)
        else "a community"
    )
    way = ", in the colour of where they come from" * flows.summary["directed"]
    return Chart(
        title="Communities, and the ties between them",
        caption=f"{'Discs are' if total > len(nodes) else 'Each disc is'} {which}, with area by "
        f"{noun}s. Lines are the {len(drawn)} largest flows, with width by ties{way}. Click a "
        "community to focus on it.",
        figure=figure(
            [*map(flow, drawn.itertuples()), discs],
            xaxis=unseen | {"range": [0, width]},
            yaxis=unseen | {"range": [height, 0], "scaleanchor": "x"},
            annotations=list(
                names_beside(
                    named.assign(bold=False), width, height, marks=marks, insistent=len(nodes)
                )
            ),
            margin=dict.fromkeys("lrtb", 0),
            showlegend=False,
        ),
        data=every,
        height=height,
        at_size=partial(community_network, flows, communities, places, noun),
    )


def _spread_out(points: np.ndarray, radius: np.ndarray, room: np.ndarray) -> np.ndarray:
    """In pixels, in the same order across and down, with room for a flow between any two."""
    margin = np.array([0.14 * room[0], radius.max() + 20])
    # Half way to even spacing, since in a hairball all the middles crowd together.
    ranks = points.argsort(axis=0, kind="stable").argsort(axis=0) / max(len(points) - 1, 1)
    points = ranks + (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-9)
    for _ in range(3):
        shares = (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-9)
        fitted = margin + (shares if len(points) > 1 else 0.5 + shares) * (room - 2 * margin)
        points = separated(fitted, radius + 0.055 * room.min(), np.zeros(len(points)))
    return np.asarray(np.clip(points, radius[:, None] + 2, room - radius[:, None] - 2))


def _curve(start: np.ndarray, end: np.ndarray, short_by: float) -> np.ndarray:
    """Bent to one side, so that the flow back lies clear of it."""
    bent = (start + end) / 2 + _BEND * (end - start)[::-1] * [1, -1]
    points = (1 - _CURVE) ** 2 * start + 2 * _CURVE * (1 - _CURVE) * bent + _CURVE**2 * end
    return np.asarray(points[: max(np.sum(np.linalg.norm(points - end, axis=1) > short_by), 2)])
