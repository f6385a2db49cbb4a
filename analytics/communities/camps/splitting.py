"""Groups communities into k camps with as few ties between them as can be."""

import numpy as np
from scipy import sparse

from analytics.core.compiled import compiled
from analytics.graph.leiden import leiden_labels
from analytics.stats.intervals import marks_of

SMALLEST_CAMP = 0.2  # of an equal share of the ties
CLEARLY_SHARPER = 0.8  # a split that mixes at most this much as another does

_STARTS, _CAMP_RESOLUTIONS = 20, (1.0, 0.5, 0.2)
_MOST_SWEEPS = 30
# Finer than usual, so that a community which straddles two camps comes in pieces.
_RESOLUTION = 3.0


class Splitter:
    """For a symmetric matrix in which every account has a tie."""

    def __init__(self, network: sparse.csr_array, seed: int) -> None:
        self._network, self._seed = network, seed
        labels = leiden_labels(network, seed, _RESOLUTION)
        self._community = np.unique(labels, return_inverse=True)[1]
        members = marks_of(self._community, self._community.max() + 1)
        self._between = sparse.csr_array(members.T @ network @ members)

    def camps(self, k: int) -> np.ndarray | None:
        """Each account's camp, from 0. None if every split has a camp too small to be one.

        Modularity likes camps of one size, and would rather cut a majority in two than part it
        from a minority. Lower resolutions allow that, where it gives a clearly sharper split.
        """
        random = np.random.default_rng([self._seed, k])  # the same, whichever others are tried
        count, least, best = self._between.shape[0], np.inf, None
        for resolution in _CAMP_RESOLUTIONS:
            starts = (random.permutation(count) % k for _ in range(_STARTS))
            grouped = (_improved(self._between, each, k, resolution) for each in starts)
            start = min(grouped, key=_first)[1][self._community]
            mixing, camp = _improved(self._network, start, k, resolution)
            if mixing < CLEARLY_SHARPER * least:
                least, best = mixing, camp
        return best


def _first(split: tuple[float, np.ndarray]) -> float:
    return split[0]


def _improved(
    network: sparse.csr_array, camp: np.ndarray, k: int, resolution: float
) -> tuple[float, np.ndarray]:
    """The mixing once no single move raises the modularity, and the camps."""
    camp, strength = camp.astype(np.int64), network.sum(axis=1).astype(float)
    ties = network.indptr.astype(np.uint32), network.indices.astype(np.uint32), network.data
    totals, whole = np.bincount(camp, strength, k), strength.sum()
    inside = _move(*ties, strength, resolution / whole, camp, totals, np.zeros(k))
    if totals.min() < SMALLEST_CAMP * whole / k:
        return np.inf, camp
    return (1 - inside / whole) / (1 - np.sum((totals / whole) ** 2)), camp


@compiled
def _move(
    starts: np.ndarray,
    partners: np.ndarray,
    weights: np.ndarray,
    strength: np.ndarray,
    cost: float,
    camp: np.ndarray,
    totals: np.ndarray,
    weight_to: np.ndarray,
) -> float:
    """Give each node its best camp, but leave none empty. Returns the weight inside camps."""
    inside = 0.0
    for _ in range(_MOST_SWEEPS):
        moves = 0
        for node in range(len(camp)):
            for slot in range(starts[node], starts[node + 1]):
                weight_to[camp[partners[slot]]] += weights[slot] * (partners[slot] != node)
            best, price = camp[node], cost * strength[node]
            totals[best] -= strength[node]
            best_gain = weight_to[best] - price * totals[best] + 1e-9 if totals[best] else np.inf
            for other in range(len(totals)):
                gain, weight_to[other] = weight_to[other] - price * totals[other], 0
                if gain > best_gain:
                    best, best_gain = other, gain
            totals[best] += strength[node]
            moves += best != camp[node]
            camp[node] = best
        if not moves:
            break
    for node in range(len(camp)):
        for slot in range(starts[node], starts[node + 1]):
            inside += weights[slot] * (camp[partners[slot]] == camp[node])
    return inside
