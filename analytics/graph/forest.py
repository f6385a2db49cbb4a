"""Trees given by each node's parent, such as replies, and the shape of each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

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
        below = np.flatnonzero(parent != NO_PARENT)
        size = _summed_upward(parent, np.ones(len(parent))).astype(np.int64)
        # A node comes after its parent, and after all that hangs from its elder siblings.
        step = np.zeros_like(parent)
        step[below] = pd.Series(size[below]).groupby(parent[below]).cumsum() - size[below] + 1
        own = np.column_stack([np.arange(len(parent)) * (parent == NO_PARENT), step > 0, step])
        root, depth, place = _summed_downward(parent, own).T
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


def _jumps(parent: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The nodes with an ancestor 1, 2, 4, ... steps up, and those ancestors.

    Doubling the step makes a chain of a million replies twenty rounds.
    """
    above = parent.copy()
    while len(nodes := np.flatnonzero(above != NO_PARENT)):
        yield nodes, above[nodes]
        above[nodes] = above[above[nodes]]


def _summed_upward(parent: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Over each node and its descendants."""
    for nodes, ancestors in _jumps(parent):
        values += np.bincount(ancestors, values[nodes], len(values))
    return values


def _summed_downward(parent: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Over each node and its ancestors."""
    for nodes, ancestors in _jumps(parent):
        values[nodes] += values[ancestors]
    return values
