"""The characters over time, and on a map."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pandas as pd

from analytics.narratives.names import KINDS
from components.charts.chart import Chart, Trace, figure, heatmap, height_for, hover, leads_to
from components.charts.palette import ACCENT, INK, NEUTRAL, nth_colour, translucent
from components.charts.wording import counted
from workspace.user_text import for_chart

Change = Mapping[str, object]

KIND_NAMES = dict(
    zip(KINDS, ("People", "Organisations", "Places", "Accounts", "Roles"), strict=True)
)

_MOST_TICKS = 6
_GAP = " "
# In pixels: a label's height, its width for each letter, and what the map's edges and legend take.
_LABEL_HEIGHT, _LETTER_WIDTH, _EDGES = 17, 6.2, (110, 110)
_LONGEST_LABEL = 20


def open_character(name: str | None) -> Change:
    opened_before = ("relation", "emotion", "side", "ascribed", "posts_from")
    return {"character": name, **dict.fromkeys(opened_before)}


def over_time(counts: pd.DataFrame, to_posts: Callable[[str], Change]) -> Chart:
    """`counts` is from `posts_by_period`."""
    peak = counts.groupby("name")["posts"].transform("max").clip(lower=1)
    last = counts["end"] - np.timedelta64(1, "s")
    cells = counts.assign(
        value=(counts["posts"] / peak).where(counts["posts"] > 0),
        text="",
        hover=[
            f"{row.name}\n{row.label}: {counted(row.posts, 'post')}" for row in counts.itertuples()
        ],
        change=[
            {**to_posts(name), "since": f"{start:%Y-%m-%d}", "until": f"{end:%Y-%m-%d}"}
            for name, start, end in zip(counts["name"], counts["start"], last, strict=True)
        ],
    )
    names, labels = counts["name"].unique().tolist(), counts["label"].unique().tolist()
    # An empty column stands for each gap.
    after_gap, columns = set(counts["label"][counts["after_gap"]]), []
    for label in labels:
        columns += [_GAP, label] if label in after_gap else [label]
    drawn = heatmap(cells[cells["posts"] > 0].set_index(["name", "label"]), names, columns)
    gaps = [at for at, label in enumerate(columns) if label == _GAP]
    line = {"color": NEUTRAL, "width": 1, "dash": "dot"}
    drawn["layout"]["shapes"] = [
        {"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1, "line": line}
        for at in gaps
    ]
    drawn["data"][0]["colorscale"] = [[0, translucent(ACCENT, 0.1)], [1, translucent(ACCENT, 1)]]
    drawn["layout"]["yaxis"]["ticktext"] = [for_chart(name, 26) for name in names]
    across, step = drawn["layout"]["xaxis"], -(-len(labels) // _MOST_TICKS)
    ticks = [at for at, label in enumerate(columns) if label != _GAP][step // 2 :: step]
    across |= {key: [across[key][at] for at in ticks] for key in ("tickvals", "ticktext")}
    return Chart(
        "Characters over time",
        "Posts that mention each character, shaded against its own peak. Click to read them."
        + (" A dotted line is a time without posts." if gaps else ""),
        drawn,
        counts[["name", "label", "start", "posts"]],
        height_for(len(names), 160) - 30,
    )


def entity_map(
    points: pd.DataFrame, chosen: str, neighbours: list[str], width: int = 760, height: int = 500
) -> Chart:
    points = points.assign(size=6 + 22 * np.sqrt(points["mentions"] / points["mentions"].max()))
    is_chosen, is_near = points["name"] == chosen, points["name"].isin(neighbours)
    lit = is_chosen | is_near | (not is_chosen.any())

    def kind_trace(kind: str, rows: pd.DataFrame) -> Trace:
        return {
            "type": "scatter",
            "mode": "markers",
            "name": KIND_NAMES[kind],
            "x": rows["x"].tolist(),
            "y": rows["y"].tolist(),
            "marker": {
                "color": nth_colour(KINDS.index(kind)),
                "size": rows["size"].round(1).tolist(),
                "opacity": np.where(lit[rows.index], 0.9, 0.4).tolist(),
                "line": {"width": 0},
            },
            **hover(f"{row.name}\n{counted(row.mentions, 'mention')}" for row in rows.itertuples()),
            **leads_to(map(open_character, rows["name"])),
        }

    ends = points[is_chosen].merge(points[is_near], "cross", suffixes=("", "_to"))
    spokes = {
        "type": "scatter",
        "mode": "lines",
        "line": {"color": NEUTRAL, "width": 1},
        "hoverinfo": "skip",
        "showlegend": False,
        **{
            axis: [
                value for pair in ends[[axis, f"{axis}_to"]].to_numpy() for value in (*pair, None)
            ]
            for axis in "xy"
        },
    }
    by_kind = [kind_trace(kind, points[points["kind"] == kind]) for kind in KINDS]
    first = pd.concat([points[is_chosen], points[is_near], points[~is_chosen & ~is_near]])
    return Chart(
        "The entity map",
        f"The {len(points)} most mentioned characters of the whole scope. Those spoken of in like "
        "words lie close; long distances mean nothing. Click one for its nearest neighbours.",
        figure(
            [spokes, *(trace for trace in by_kind if trace["x"])],
            xaxis={"visible": False},
            yaxis={"visible": False},
            legend={"itemsizing": "constant"},
            annotations=_labels(first, width, height),
        ),
        points.drop(columns="size"),
        height,
        partial(entity_map, points, chosen, neighbours),
    )


def _labels(points: pd.DataFrame, width: int, height: int) -> list[dict[str, object]]:
    """Names for as many points, in order, as have room above them."""
    places = points[["x", "y"]].to_numpy()
    places = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)
    places *= np.subtract((width, height), _EDGES)
    places[:, 1] += points["size"].to_numpy() / 2
    widths = points["name"].str.len().clip(upper=_LONGEST_LABEL).to_numpy() * _LETTER_WIDTH + 10
    named: list[int] = []
    for row, place in enumerate(places):
        across, up = np.abs(places[named] - place).T
        if not ((across < (widths[named] + widths[row]) / 2) & (up < _LABEL_HEIGHT)).any():
            named.append(row)
    return [
        {
            "x": row.x,
            "y": row.y,
            "text": for_chart(row.name, _LONGEST_LABEL),
            "showarrow": False,
            "yshift": 5 + row.size / 2,
            "font": {"size": 11, "color": INK},
        }
        for row in points.iloc[named].itertuples()
    ]
