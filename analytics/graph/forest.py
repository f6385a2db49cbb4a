"""Trees given by each node's parent, such as replies, and the shape of each."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from analytics.core.compiled import compiled
from analytics.stats.ratios import ratios

NO_PARENT = -1


@dataclass(frozen=True, eq=False)
class Forest:
    """Each array has a value for each node."""

    parent: np.ndarray
    root: np.ndarray
    depth: np.ndarray  # 0 for a root
    size: np.ndarray  # of the part that hangs from it, itself included
    place: np.ndarray  # in its tree, depth first, with siblings in the order of their numbers

    @classmethod
    def of(cls, parent: np.ndarray) -> Self:
        """Where nodes are each other's ancestors, the first of them becomes a root."""
        parent = _without_cycles(parent.astype(np.int64))
        root = np.where(parent == NO_PARENT, np.arange(len(parent)), parent)
        depth = (parent != NO_PARENT).astype(np.int64)
        while (further := depth[root]).any():  # each round doubles the reach
            depth, root = depth + further, root[root]
        size, place = np.ones_like(parent), np.zeros_like(parent)
        _measure(parent, np.argsort(depth, kind="stable"), size, place, np.ones_like(parent))
        return cls(parent, root, depth, size, place)

    def shapes(self) -> pd.DataFrame:
        """For each tree, by its root.

        Breadth is the most nodes at one depth. Structural virality is the mean distance between
        two nodes (Goel et al., 2016): each link lies on the paths between its two sides.
        """
        levels = pd.DataFrame({"root": self.root, "depth": self.depth}).value_counts(sort=False)
        trees = levels.rename("breadth").reset_index().groupby("root").max().rename_axis(None)
        size = self.size[trees.index].astype(float)
        paths = self.size * (self.size[self.root] - self.size)
        distances = np.bincount(self.root, paths)[trees.index]
        trees.insert(0, "size", self.size[trees.index])
        return trees.assign(structural_virality=ratios(2 * distances, size * (size - 1), 0.0))

    def in_order(self, root: int) -> np.ndarray:
        """A tree's nodes, each before its children."""
        nodes = np.flatnonzero(self.root == root)
        return nodes[np.argsort(self.place[nodes])]


def _without_cycles(parent: np.ndarray) -> np.ndarray:
    parent = np.where(parent == np.arange(len(parent)), NO_PARENT, parent)
    below = np.flatnonzero(parent != NO_PARENT)
    if len(below):
        links = sparse.csr_array((np.ones(len(below)), (below, parent[below])), [len(parent)] * 2)
        cycle = connected_components(links, connection="strong")[1]
        _, first, sizes = np.unique(cycle, return_index=True, return_counts=True)
        parent[first[sizes > 1]] = NO_PARENT
    return parent


@compiled
def _measure(
    parent: np.ndarray, downward: np.ndarray, size: np.ndarray, place: np.ndarray, used: np.ndarray
) -> None:
    for node in downward[::-1]:
        if parent[node] >= 0:
            size[parent[node]] += size[node]
    for node in downward:
        above = parent[node]
        if above >= 0:
            place[node] = place[above] + used[above]
            used[above] += size[node]
