"""Simmelian ties: mutual ties inside a triad whose three ties are all mutual (Krackhardt)."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from analytics.graph.pairs import Pairs
from analytics.graph.triangles import triangles_per_pair


class TieKind(IntEnum):
    """In order of strength: each kind of tie set holds its own kind and those above."""

    ONE_WAY = 0
    MUTUAL = 1
    SIMMELIAN = 2


TieSet = Literal["all", "mutual", "simmelian"]
WEAKEST_IN: dict[TieSet, TieKind] = {
    "all": TieKind.ONE_WAY,
    "mutual": TieKind.MUTUAL,
    "simmelian": TieKind.SIMMELIAN,
}


@dataclass(frozen=True)
class SimmelianTies:
    """All tied pairs, and for each the number of all-mutual triads that it is part of."""

    pairs: Pairs
    triads: np.ndarray

    @classmethod
    def of(cls, adjacency: sparse.csr_array) -> "SimmelianTies":
        pairs = Pairs.of(adjacency)
        triads = np.zeros(len(pairs), np.int64)
        mutual = pairs.is_mutual
        triads[mutual] = triangles_per_pair(pairs.where(mutual))
        return cls(pairs, triads)

    @cached_property
    def kind(self) -> np.ndarray:
        """Each pair's TieKind."""
        return self.pairs.is_mutual.astype(np.int8) + (self.triads > 0)

    @property
    def mutual_count(self) -> int:
        return int(np.count_nonzero(self.pairs.is_mutual))

    @property
    def tie_count(self) -> int:
        return int(np.count_nonzero(self.triads))

    @property
    def triad_count(self) -> int:
        return int(self.triads.sum()) // 3

    @property
    def reciprocity(self) -> float | None:
        """The share of directed ties that are returned."""
        ties = len(self.pairs) + self.mutual_count
        return 2 * self.mutual_count / ties if ties else None

    def where(self, keep: np.ndarray) -> "SimmelianTies":
        """As `Pairs.where`. Here and in `among`, a tie stays of the kind that it was."""
        return SimmelianTies(self.pairs.where(keep), self.triads[keep])

    def among(self, accounts: np.ndarray) -> "SimmelianTies":
        pairs, inside = self.pairs.among(accounts)
        return SimmelianTies(pairs, self.triads[inside])

    def in_set(self, tie_set: TieSet) -> np.ndarray:
        """A mask of the pairs in a tie set."""
        return self.kind >= WEAKEST_IN[tie_set]

    def per_account(self) -> dict[str, np.ndarray]:
        return {
            "degree": self.pairs.degree,
            "mutual_ties": self.pairs.per_account(self.pairs.is_mutual),
            "simmelian_ties": self.pairs.per_account(self.triads > 0),
            # An account meets each of its triads along two ties.
            "simmelian_triads": self.pairs.per_account(self.triads) // 2,
        }

    def partners_of(self, account: int) -> tuple[np.ndarray, np.ndarray]:
        """One account's partners, and the position of its pair with each."""
        pairs = self.pairs
        own = np.flatnonzero((pairs.first == account) | (pairs.second == account))
        return pairs.first[own] + pairs.second[own] - account, own

    def kind_between(self, one: int, other: int) -> TieKind | None:
        partners, own = self.partners_of(one)
        kinds = self.kind[own[partners == other]]
        return TieKind(kinds[0]) if len(kinds) else None

    def triads_of(self, account: int) -> Iterator[tuple[int, int]]:
        """The other two accounts of each of its Simmelian triads, strongest ties first."""
        partners, own = self.partners_of(account)
        order = np.argsort(-self.triads[own], kind="stable")[: np.count_nonzero(self.triads[own])]
        done = set()
        for partner in partners[order].tolist():
            thirds = self.third_parties(account, partner).tolist()
            yield from ((partner, third) for third in thirds if third not in done)
            done.add(partner)

    def around(self, chosen: list[int]) -> np.ndarray:
        """A mask of one account's pairs, or of the pair of two accounts with its triads."""
        ends = (self.pairs.first, self.pairs.second)
        touching = np.isin(ends[0], chosen) | np.isin(ends[1], chosen)
        if len(chosen) == 1:
            return touching
        members = [*chosen, *self.third_parties(*chosen)]
        return touching & np.isin(ends[0], members) & np.isin(ends[1], members)

    def third_parties(self, one: int, other: int) -> np.ndarray:
        """The accounts that close a Simmelian triad with these two."""

        def mutual_partners(account: int) -> np.ndarray:
            partners, own = self.partners_of(account)
            return partners[self.kind[own] >= TieKind.MUTUAL]

        partners = mutual_partners(one)
        if other not in partners:
            return partners[:0]
        return np.intersect1d(partners, mutual_partners(other))
