"""Girvan-Newman: its limits, its dendrogram, and where to cut it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.communities.edge_removal import removal_order
from analytics.communities.method import Evidence, Found, Progress
from analytics.communities.params import MethodParams
from analytics.core import citations
from analytics.core.errors import UnsuitableDataError
from analytics.core.wording import counted
from analytics.graph.components import components
from analytics.graph.pairs import Pairs
from analytics.graph.partitions import numbered_by_size

# Work is counted as sources x ties x ties: each removal walks the ties once from each source.
MOST_WORK = 10**10
QUICK_WORK = 10**9
MOST_TIES = 20_000

_SPLIT_COLUMNS = ("communities", "modularity", "branch", "left", "right", "left_size", "right_size")


@dataclass(frozen=True)
class Dendrogram:
    """The slow part of the work, which can then be cut anywhere at once."""

    pairs: Pairs
    splits: pd.DataFrame
    curve: pd.DataFrame
    sampled_sources: int | None

    def cut(self, k: int | None) -> Found:
        """At k communities, or else where modularity is highest."""
        counts, sources, notes = self.curve["communities"], self.sampled_sources, []
        count = int(counts[self.curve["modularity"].round(12).idxmax()])
        if k and (count := int(np.clip(k, counts.min(), counts.max()))) != k:
            notes.append(
                f"These ties cannot be cut into {k} connected parts; {count:,} is nearest."
            )
        if sources:
            notes.append(
                "This network is too large for exact Girvan-Newman, so betweenness was estimated "
                f"from {sources:,} accounts at each step. Another seed may cut it differently."
            )
        membership = _cut_at(self.pairs, self.splits, count)
        # The ends of the tie whose removal made a split tell which communities its sides are in.
        splits = self.splits.drop(columns=["one", "other"]).assign(
            community=membership[self.splits["one"]],
            other_community=membership[self.splits["other"]],
        )
        counting = (
            f"betweenness from {sources:,} sampled sources" if sources else "exact betweenness"
        )
        where = (
            f"at {counted(count, 'community', 'communities')}"
            if k
            else "where modularity was highest"
        )
        return Found(
            membership,
            f"by the Girvan-Newman algorithm (Girvan & Newman, 2002) with {counting}, cut {where}",
            (citations.GIRVAN_NEWMAN_2002,),
            depends_on_seed=bool(sources),
            summary={"exact": not sources},
            tables={"curve": self.curve, "dendrogram": splits},
            notes=tuple(notes),
            model=self,
        )


def girvan_newman(evidence: Evidence, params: MethodParams, seed: int, progress: Progress) -> Found:
    pairs = evidence.pairs
    if len(pairs) > MOST_TIES:
        raise UnsuitableDataError(
            "Girvan-Newman counts shortest paths again after every tie that it removes, so it "
            f"takes at most {MOST_TIES:,} tied pairs, and here are {len(pairs):,}; use Leiden, a "
            "stricter tie set or a smaller selection."
        )
    sources = MOST_WORK // len(pairs) ** 2
    splits, whole = _splits(pairs, removal_order(pairs, sources, seed, progress))
    curve = pd.concat([whole, splits[["communities", "modularity"]]], ignore_index=True)
    sampled = sources if sources < _largest_part(pairs) else None
    return Dendrogram(pairs, splits, curve, sampled).cut(params.k)


def _largest_part(pairs: Pairs) -> int:
    return int(np.bincount(components(pairs)).max())


def _splits(pairs: Pairs, removed: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every split from first to last, and the count and Q before any, found by undoing them.

    A `branch` splits into `left` and `right`; branches below the number of accounts are accounts.
    """
    adjacency, ends = pairs.matrix(), 2 * len(pairs)
    label, branch = np.arange(pairs.size), list(range(pairs.size))
    members = [[account] for account in range(pairs.size)]
    partners = np.split(adjacency.indices, adjacency.indptr[1:-1])
    share = pairs.degree / ends
    count, q = int(np.count_nonzero(share)), -float(share @ share)
    rows: list[tuple] = []
    for tie in removed[::-1]:
        one, other = sorted(
            (pairs.first[tie], pairs.second[tie]), key=lambda end: -len(members[label[end]])
        )
        large, small = label[one], label[other]
        if large == small:
            continue
        joined, sizes = pairs.size + len(rows), (len(members[large]), len(members[small]))
        rows.append((count, q, joined, branch[large], branch[small], *sizes, one, other))
        reached = label[np.concatenate([partners[account] for account in members[small]])]
        q += 2 * (np.count_nonzero(reached == large) / ends - share[large] * share[small])
        count -= 1
        label[members[small]], branch[large] = large, joined
        members[large] += members[small]
        share[large] += share[small]
    whole = pd.DataFrame({"communities": [count], "modularity": [q]})
    return pd.DataFrame(rows[::-1], columns=[*_SPLIT_COLUMNS, "one", "other"]), whole


def _cut_at(pairs: Pairs, splits: pd.DataFrame, count: int) -> np.ndarray:
    top = np.arange(pairs.size + len(splits))
    undone = splits.loc[splits["communities"] > count, ["branch", "left", "right"]]
    for branch, left, right in undone.to_numpy():
        top[left] = top[right] = top[branch]
    return numbered_by_size(top[: pairs.size], pairs.degree > 0)
