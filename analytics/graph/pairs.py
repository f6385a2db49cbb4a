"""Each tied pair of accounts once, with the directions in which its tie runs."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import sparse

from analytics.core.dataset import Dataset

if TYPE_CHECKING:
    import igraph

FORWARD, BACKWARD, MUTUAL = 1, 2, 3


@dataclass(frozen=True)
class Pairs:
    """Rows of `Dataset.accounts`, with first < second, sorted by first and then second."""

    size: int
    first: np.ndarray
    second: np.ndarray
    direction: np.ndarray  # FORWARD (first to second), BACKWARD or MUTUAL

    @classmethod
    def of(cls, adjacency: sparse.csr_array) -> "Pairs":
        size = adjacency.shape[0]
        ones = np.ones(adjacency.nnz, np.int8)
        tied = sparse.csr_array((ones, adjacency.indices, adjacency.indptr), adjacency.shape)
        either_way = tied * FORWARD + tied.T.tocsr() * BACKWARD
        rows = np.repeat(np.arange(size, dtype=np.int32), np.diff(either_way.indptr))
        upper = np.flatnonzero(rows < either_way.indices)
        return cls(
            size, rows[upper], either_way.indices[upper].astype(np.int32), either_way.data[upper]
        )

    def __len__(self) -> int:
        return len(self.first)

    @property
    def is_mutual(self) -> np.ndarray:
        return self.direction == MUTUAL

    @cached_property
    def degree(self) -> np.ndarray:
        """Each account's number of partners, whichever way the ties run."""
        return self.per_account()

    @property
    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        """Each pair's source and target: the way a one-way tie runs, and else first to second."""
        backward = self.direction == BACKWARD
        return np.where(backward, self.second, self.first), np.where(
            backward, self.first, self.second
        )

    def where(self, keep: np.ndarray) -> "Pairs":
        """The pairs that a mask picks, among the same accounts."""
        kept = np.flatnonzero(keep)
        return Pairs(self.size, self.first[kept], self.second[kept], self.direction[kept])

    def among(self, accounts: np.ndarray) -> tuple["Pairs", np.ndarray]:
        """The pairs inside a mask of accounts, renumbered from 0, and the mask of those pairs."""
        inside = accounts[self.first] & accounts[self.second]
        renumbered = (np.cumsum(accounts) - 1).astype(np.int32)
        kept = self.where(inside)
        return Pairs(
            int(accounts.sum()), renumbered[kept.first], renumbered[kept.second], kept.direction
        ), inside

    def per_account(self, values: np.ndarray | None = None) -> np.ndarray:
        """For each account, the sum of a value over its pairs, or their number."""
        total = np.bincount(self.first, values, self.size)
        total += np.bincount(self.second, values, self.size)
        return total if values is not None and values.dtype.kind == "f" else total.astype(np.int64)

    def weights(self, adjacency: sparse.csr_array) -> np.ndarray:
        """Each pair's entries in a matrix, both directions added."""
        if not len(self):
            return np.zeros(0)
        first, second = self.first.copy(), self.second.copy()  # SciPy balks at unpickled indices
        return adjacency[first, second] + adjacency[second, first]

    def matrix(self, values: np.ndarray | None = None) -> sparse.csr_array:
        """The symmetric matrix of a value for each pair, by default 1."""
        values = np.ones(len(self)) if values is None else values
        upper = sparse.csr_array((values, (self.first, self.second)), (self.size, self.size))
        return (upper + upper.T).tocsr()

    def graph(self) -> "igraph.Graph":
        """The undirected igraph graph whose edge i is pair i."""
        import igraph

        return igraph.Graph(self.size, zip(self.first.tolist(), self.second.tolist(), strict=True))


def ties_out_and_in(adjacency: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """How many accounts each has a tie to, and how many have a tie to it."""
    sent = np.diff(adjacency.indptr).astype(np.int64)
    return sent, np.bincount(adjacency.indices, minlength=adjacency.shape[0])


def types_by_pair(dataset: Dataset) -> tuple[sparse.csr_array, list[str]]:
    """A row for each distinct tie and a column for each type, commonest first, holding 1 or 0."""
    source, target = dataset.tie_ends
    between_two = source != target
    if not dataset.directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    keys = source[between_two].astype(np.int64) * len(dataset.accounts) + target[between_two]
    rows, pairs = pd.factorize(keys)
    columns, types = pd.factorize(dataset.ties["type"][between_two], sort=True)
    has_type = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(pairs), len(types)))
    has_type.data[:] = 1
    commonest = np.argsort(-has_type.sum(axis=0), kind="stable")
    return has_type[:, commonest].astype(np.int64), list(types[commonest])
