"""A dataset's reply trees or repost cascades, with the roots that it lacks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd

from analytics.core.dataset import positions
from analytics.graph.forest import NO_PARENT, Forest
from analytics.text.reposts import BY_TEXT, Reposts

TreeKind = Literal["reply", "repost"]
KindChoice = Literal["auto", "reply", "repost"]
KINDS: tuple[TreeKind, ...] = ("reply", "repost")


@dataclass(frozen=True, eq=False)
class Cascades:
    """Nodes are the posts, by row, and after them the absent posts that those name."""

    forest: Forest
    # id, author, time, in_data, is_repost, and whether it `opens`: is neither reply nor repost.
    nodes: pd.DataFrame

    @classmethod
    def of(cls, reposts: Reposts, kind: TreeKind) -> Self:
        """A reply that also copies a post is a reply."""
        posts, is_repost = reposts.dataset.posts, reposts.original >= 0
        named = posts["reply_to"]
        if kind == "repost":
            original = np.where(named.isna(), reposts.original, -1)
            named = pd.Series(reposts.ids.array.take(original, allow_fill=True))
            # A few "RT @name" of unknown posts, no two alike, show no spreading.
            if (copies := named.dropna()).str.startswith(BY_TEXT).all() and copies.is_unique:
                named[:] = None
        parent = positions(named, posts["id"])
        lacking = np.flatnonzero((parent == NO_PARENT) & named.notna())
        number, absent_ids = pd.factorize(named.iloc[lacking])
        parent = np.append(parent, np.full(len(absent_ids), NO_PARENT))
        parent[lacking] = len(posts) + number
        absent = pd.DataFrame({"id": absent_ids, "in_data": False, "is_repost": False})
        if kind == "repost":
            absent["author"] = reposts.authors.set_axis(reposts.ids).reindex(absent_ids).array
        present = posts[["id", "author", "time"]].assign(in_data=True, is_repost=is_repost)
        present["opens"] = posts["reply_to"].isna() & ~is_repost
        nodes = pd.concat([present, absent.assign(opens=True)], ignore_index=True)
        return cls(Forest.of(parent), nodes)

    @cached_property
    def children(self) -> np.ndarray:
        """The nodes that have a parent, tree by tree, and within a tree in order of time."""
        below = np.flatnonzero(self.forest.parent != NO_PARENT)
        return below[np.argsort(self.forest.root[below], kind="stable")]

    @cached_property
    def starts(self) -> pd.Series:
        """For each node, when its tree began: at its root, or else at its first known post."""
        times, root = self.nodes["time"], self.forest.root
        return times.iloc[root].reset_index(drop=True).fillna(times.groupby(root).transform("min"))
