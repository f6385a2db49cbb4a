"""Reply trees and repost cascades: one drawn over time, and the shapes of all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.amplification.cascades import TreeKind
from analytics.core.analysis import Result
from analytics.core.dataset import positions
from analytics.core.findings import Finding, Support
from components.charts.chart import (
    Chart,
    Shortened,
    Trace,
    axis,
    figure,
    hover,
    leads_to,
    legend_key,
)
from components.charts.palette import ACCENT, HIGHLIGHT, INK, NEUTRAL, translucent
from components.charts.wording import counted, lapse, percent
from workspace.user_text import for_page

TREE = "tree"  # the address's key: any reply or repost of the tree on show
NOUNS: dict[TreeKind, tuple[str, str]] = {
    "reply": ("reply", "replies"),
    "repost": ("repost", "reposts"),
}
TREE_NOUNS: dict[TreeKind, str] = {"reply": "conversation", "repost": "cascade"}

_MOST_DRAWN, _MOST_IN_LEGEND, _MOST_SHAPES = 800, 7, 600
_MOST_FROM_THE_ROOT = 50
_CLOCK = {0: "0", 60: "1 min", 600: "10 min", 3600: "1 h", 21_600: "6 h", 86_400: "1 day"}
_CLOCK |= {604_800: "1 week", 2_592_000: "30 days", 31_536_000: "1 year"}


@dataclass(frozen=True)
class Groups:
    """How the groups that posts were sorted into are shown."""

    called: str  # what sorts them, such as "emotion"
    name: Callable[[str], str]
    colour: Callable[[str], str]


def extent(conversations: Result, kind: TreeKind) -> Finding | None:
    if not (found := conversations.summary[kind])["grew"]:
        return None
    beneath, noun = counted(found["posts_beneath"], *NOUNS[kind]), TREE_NOUNS[kind]
    deep = f", and the deepest runs {found['deepest']:,} {NOUNS[kind][1]} deep" * (
        found["deepest"] > 1
    )
    return Finding(
        f"Of {counted(found['trees'], noun)} with {beneath}, the largest has "
        f"{counted(found['largest'], 'post')}{deep}.",
        Support(found["posts_beneath"], NOUNS[kind][1]),
        tells=0.75 * found["posts_beneath"] / (found["posts_beneath"] + found["trees"]),
    )


def usual_shape(conversations: Result, kind: TreeKind) -> str:
    found, one = conversations.summary[kind], NOUNS[kind][0]
    alone, wait = found["trees"] - found["grew"], found["median_seconds_to_first_reply"]
    sentences = [
        f"{found['grew']:,} drew a {one}." * (alone > 0),
        f"The median one{' of those' * (alone > 0)} has {found['median_size']:g} posts"
        + ("." if wait is None else f", and its first {one} within {lapse(wait)}."),
        f"The first post is missing from {found['absent_roots']:,}." * (found["absent_roots"] > 0),
    ]
    return " ".join(filter(None, sentences))


def _on_the_clock(seconds: pd.Series | np.ndarray) -> np.ndarray:
    """Logarithmic, but with a place for no time at all."""
    return np.asarray(np.log10(1 + seconds / 30)).round(3)


def thinned(nodes: pd.DataFrame) -> pd.DataFrame:
    """The posts with most beneath them, and leaves evenly spaced. Each keeps its ancestors."""
    if len(nodes) <= _MOST_DRAWN:
        return nodes
    evenly = (nodes["place"] * 0.6180339887) % 1
    return nodes.iloc[np.lexsort((evenly, -nodes["beneath"]))[:_MOST_DRAWN]].sort_values("place")


def tree(
    nodes: pd.DataFrame,
    shape: pd.Series,
    groups: Groups | None,
    reading: Callable[[str], Mapping[str, object]],
) -> Chart:
    """`nodes` are from `thinned`, with their `group`, `who` and `words`."""
    kind, is_timed = shape["kind"], bool(nodes["seconds"].max() > 0)
    seconds = nodes["seconds"].fillna(0)
    nodes = nodes.assign(x=_on_the_clock(seconds) if is_timed else nodes["depth"], y=nodes["place"])
    above = positions(nodes["parent"], nodes["id"])
    # So many lines from the root would be one grey block, and hide the rest.
    is_broadcast = bool((nodes["depth"] == 1).sum() > _MOST_FROM_THE_ROOT)
    is_linked = (nodes["depth"] > is_broadcast).to_numpy()
    child, parent = nodes[is_linked], nodes.iloc[above[is_linked]]
    gap = np.full(len(child), None)
    links = {
        "type": "scatter",
        "mode": "lines",
        "x": np.column_stack([parent["x"], parent["x"], child["x"], gap]).ravel().tolist(),
        "y": np.column_stack([parent["y"], child["y"], child["y"], gap]).ravel().tolist(),
        "line": {"color": translucent(NEUTRAL, 0.8), "width": 1},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    size = float(np.clip(90 / np.sqrt(len(nodes)), 5, 12))

    counts = nodes["group"].value_counts().head(_MOST_IN_LEGEND)
    looks = {each: (groups.name(each), groups.colour(each)) for each in counts.index if groups}
    plain, is_root = NEUTRAL if looks else ACCENT, nodes["depth"] == 0
    after = [f", after {lapse(each)}" if each > 0 else "" for each in nodes["seconds"]]
    # One trace, since a group drawn over the others would look larger than it is.
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": nodes["x"].tolist(),
        "y": nodes["y"].tolist(),
        "marker": {
            "color": [looks[each][1] if each in looks else plain for each in nodes["group"]],
            "size": np.where(is_root, 15, size).tolist(),
            "opacity": 0.9,
            "line": {"color": INK, "width": (1.5 * is_root).tolist()},
        },
        "cliponaxis": False,
        "showlegend": False,
        **hover(
            f"{for_page(who, 40)}{when}\n{for_page(words, 90)}".strip()
            for who, when, words in zip(nodes["who"], after, nodes["words"], strict=True)
        ),
        **leads_to(map(reading, nodes["id"])),
    }
    keys = [(*looks[each], count) for each, count in counts.items()]
    keys += [("Other or unknown", plain, len(nodes) - counts.sum())] * bool(looks)
    legend = [
        legend_key(
            Shortened(f"{percent(count / len(nodes))} {name}", 26),
            marker={"color": colour, "size": 9},
        )
        for name, colour, count in keys
        if count
    ]
    ticks = [each for each in _CLOCK if each <= 1.5 * seconds.max()]
    since = "the first post" if shape["root_in_data"] else "the first known post"
    clock = axis(
        f"Time since {since} (log scale)",
        tickvals=_on_the_clock(np.array(ticks)).tolist(),
        ticktext=[_CLOCK[each] for each in ticks],
    )
    upward = axis(
        f"{NOUNS[kind][1].capitalize()} so far", zeroline=False
    )  # where it has no branches
    deep = f", {shape['depth']:,} deep" * bool(shape["depth"] > 1)
    cut = f" {len(nodes):,} of the posts are drawn." * bool(len(nodes) < shape["size"])
    coloured = f", coloured by {groups.called}" if groups and looks else ""
    verb = "answers" if kind == "reply" else "reposts"
    lines = f" A line leads back to the post that it {verb}." * bool(len(child))
    direct = f" One without a line {verb} the first." * is_broadcast
    return Chart(
        f"A {TREE_NOUNS[kind]} of {counted(shape['size'], 'post')}{deep}",
        f"Each dot is a post{coloured}.{lines}{direct}{cut} Click one to read it.",
        figure(
            [links, dots, *legend],
            xaxis=(clock if is_timed else axis("Depth")) | {"zeroline": False},
            yaxis=upward if shape["depth"] == 1 else {"visible": False, "autorange": "reversed"},
            showlegend=bool(legend),
        ),
        nodes[["id", "parent", "depth", "seconds", "group"]],
        height=400,
    )


def shapes(trees: pd.DataFrame, chosen: pd.Series) -> Chart:
    """Size against depth, or where all are flat, against speed."""
    kind, is_flat = chosen["kind"], trees["depth"].max() <= 1
    is_timed = is_flat and trees["seconds_to_half_size"].max() > 0
    measure = "seconds_to_half_size" if is_timed else "depth"
    trees = trees[trees[measure].notna() & (trees["size"] > 1 + is_timed)]
    rows = trees.assign(y=_on_the_clock(trees[measure]).round(1) if is_timed else trees["depth"])
    rows["alike"] = rows.groupby(["size", "y"])["size"].transform("size")
    is_chosen = rows["root"] == chosen["root"]
    others = rows[~is_chosen].drop_duplicates(["size", "y"])
    # Of many, the largest and then every so many.
    others = pd.concat([others[:100], others[100 :: 1 + len(others) // _MOST_SHAPES]])

    def dots(rows: pd.DataFrame, colour: str, sizes: object) -> Trace:
        told = [f"half within {lapse(it)}" if is_timed else f"depth {it}" for it in rows[measure]]
        return {
            "type": "scatter",
            "mode": "markers",
            "x": rows["size"].tolist(),
            "y": rows["y"].tolist(),
            "marker": {"color": colour, "size": sizes},
            **hover(
                f"{counted(size, 'post')}, {what}" + f"\n{alike:,} like it" * bool(alike > 1)
                for size, what, alike in zip(rows["size"], told, rows["alike"], strict=True)
            ),
            **leads_to({TREE: each} for each in rows["first_reply"]),
        }

    sizes = (6 + 2 * np.log2(others["alike"])).round(1).tolist()
    clock = {
        "tickvals": _on_the_clock(np.array([*_CLOCK])).tolist(),
        "ticktext": [*_CLOCK.values()],
    }
    return Chart(
        f"Size and {'speed' if is_timed else 'depth'}",
        f"Each dot is a {TREE_NOUNS[kind]}, and a larger one several. "
        + "Those without a dated original are left out. " * bool(is_timed)
        + "Click one to draw it.",
        figure(
            [dots(others, translucent(ACCENT, 0.55), sizes), dots(rows[is_chosen], HIGHLIGHT, 13)],
            xaxis=axis(
                "Posts (log scale)", type="log", tickvals=[2, 5, *(10**n for n in range(1, 7))]
            ),
            yaxis=axis("Time to half the size", **clock)
            if is_timed
            else axis("Depth", rangemode="tozero"),
            showlegend=False,
        ),
        trees,
        height=400,
    )
