"""The `conversations` analysis: the size, shape and speed of reply trees and repost cascades."""

from typing import Any

import numpy as np
import pandas as pd

from analytics.amplification.cascades import KINDS, Cascades, TreeKind
from analytics.core import citations
from analytics.core.analysis import Analysis, Context, FocusedInputs, Result
from analytics.core.dataset import Dataset, positions
from analytics.core.params import Params
from analytics.text.reposts import Reposts

FLAT_REPOSTS = (
    "A repost names the original, not the repost that brought it, so the data cannot show the "
    "path: a cascade is deeper than 1 only where the file says that a repost was reposted."
)


class ConversationsParams(Params):
    pass


def _trees(cascades: Cascades, focus: Dataset | None) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The trees with a post in the focus, and all their nodes. Both have the `root`'s id."""
    forest, nodes, children = cascades.forest, cascades.nodes, cascades.children
    seconds = (nodes["time"] - cascades.starts).dt.total_seconds().clip(lower=0).to_numpy()
    # A post that drew nothing is a tree of one, unless the data has no such trees at all.
    is_member = (forest.size[forest.root] > 1) | (nodes["opens"].to_numpy() & (len(children) > 0))
    members, trees = np.flatnonzero(is_member), forest.shapes()
    trees = trees[is_member[trees.index]]
    roots, sizes = trees.index.to_numpy(int), trees["size"].to_numpy()
    starts = np.searchsorted(forest.root[children], roots)

    def nth_child(place: np.ndarray | int) -> np.ndarray:
        return np.where(sizes > 1, children.take(starts + place, mode="clip"), -1)

    is_timed = nodes["time"].notna().to_numpy()[roots] & (sizes > 1)
    # The root is the first post, so half of two is there at once.
    half = np.where(sizes > 2, nth_child((sizes + 1) // 2 - 2), roots)
    trees = trees.assign(
        root=nodes["id"].array[roots],
        accounts=nodes["author"].iloc[members].groupby(forest.root[members]).nunique(),
        seconds_to_first_reply=np.where(is_timed, seconds[nth_child(0)], np.nan),
        seconds_to_half_size=np.where(is_timed, seconds[half], np.nan),
        root_in_data=nodes["in_data"].array[roots],
        author=nodes["author"].array[roots],
        start=cascades.starts.array[roots],
        first_reply=nodes["id"].array.take(nth_child(0), allow_fill=True),
    )
    if focus is not None:
        touched = forest.root[positions(nodes["id"], focus.posts["id"]) >= 0]
        trees = trees[trees.index.isin(touched)]
        members = members[np.isin(forest.root[members], touched)]
    posts = {
        "id": nodes["id"].array[members],
        "root": nodes["id"].array[forest.root[members]],
        "parent": nodes["id"].array.take(forest.parent[members], allow_fill=True),
        "depth": forest.depth[members],
        "beneath": forest.size[members] - 1,
        "place": forest.place[members],
        "seconds": seconds[members],
    }
    return trees, pd.DataFrame(posts)


def _described(trees: pd.DataFrame, kind: TreeKind) -> dict[str, Any]:
    """Medians are of the trees that `grew`: those with a reply or a repost."""

    def middle(column: str) -> float | None:
        return float(grown[column].median()) if grown[column].count() else None

    own = trees[trees["kind"] == kind]
    grown = own[own["size"] > 1]
    return {
        "trees": len(own),
        "grew": len(grown),
        "absent_roots": int((~own["root_in_data"]).sum()),
        "posts_beneath": int((own["size"] - 1).sum()),
        "largest": int(own["size"].to_numpy().max(initial=0)),
        "deepest": int(own["depth"].to_numpy().max(initial=0)),
        "median_size": middle("size"),
        "median_depth": middle("depth"),
        "median_seconds_to_first_reply": middle("seconds_to_first_reply"),
    }


def _conversations(inputs: FocusedInputs, params: ConversationsParams, context: Context) -> Result:
    found, reposts = [], Reposts.of(inputs.dataset)
    for done, kind in enumerate(KINDS):
        context.progress(done / len(KINDS), f"Building {kind} trees")
        tables = _trees(Cascades.of(reposts, kind), inputs.focus)
        found.append([table.assign(kind=kind) for table in tables])
    trees, posts = (pd.concat(parts, ignore_index=True) for parts in zip(*found, strict=True))
    trees = trees.sort_values(["kind", "size"], ascending=[True, False], ignore_index=True)
    trees = trees[["root", "kind", *trees.columns.drop(["root", "kind"])]]
    by_kind: dict[str, Any] = {kind: _described(trees, kind) for kind in KINDS}
    return Result(
        summary={"trees": len(trees), **by_kind},
        tables={"trees": trees, "posts": posts},
        methods=(
            "A reply tree is a post with all the replies beneath it, and a repost cascade a post "
            "with its reposts; a post with none is a tree of one. A root that was named but "
            "absent was counted as a post without a time. The root's depth is 0, breadth is the "
            "most posts at one depth (Vosoughi et al., 2018), and structural virality is the mean "
            "distance between two posts of a tree (Goel et al., 2016). Posts that the collection "
            "missed make trees look smaller, and a missing reply cuts its tree in two."
        ),
        citations=(citations.VOSOUGHI_2018, citations.GOEL_2016),
        notes=(FLAT_REPOSTS,) * (by_kind["repost"]["trees"] > 0),
        rows_are={"posts": "posts"},
    )


def trees_of(inputs: FocusedInputs, context: Context) -> Result:
    return context.result(ANALYSIS, inputs, ConversationsParams())


def commoner_kind(conversations: Result) -> TreeKind:
    """The kind of tree that more posts are in."""
    return max(KINDS, key=lambda kind: conversations.summary[kind]["posts_beneath"])


ANALYSIS = Analysis(
    name="conversations",
    description="The size, depth, breadth and speed of every reply tree and repost cascade.",
    inputs=FocusedInputs,
    params=ConversationsParams,
    compute=_conversations,
)
