"""Groups communities into k camps with as few ties between them as can be."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from analytics.core.compiled import compiled
from analytics.graph.leiden import leiden_labels
from analytics.stats.intervals import marks_of
from analytics.stats.significance import above_draws

MOST_BY_DEFAULT = 5
SMALLEST_CAMP = 0.2  # of an equal share of the ties
CLEARLY_SHARPER = 0.8  # a split that mixes at most this much as another does

_STARTS, _CAMP_RESOLUTIONS = 20, (1.0, 0.5, 0.2)
_MOST_SWEEPS = 30
_SHUFFLES, _NEARLY_ALL = 7, 0.85
# Finer than usual, so that a community which straddles two camps comes in pieces.
_RESOLUTION = 3.0


class Splitter:
    """For a symmetric matrix in which every account has a tie."""

    def __init__(self, network: sparse.csr_array, seed: int) -> None:
        self._network, self._seed = network, seed
        self._community, self._between = _communities(network, seed, _RESOLUTION)

    def camps(self, k: int) -> np.ndarray | None:
        """Each account's camp, from 0. None if every split has a camp too small to be one.

        Modularity likes camps of one size, and would rather cut a majority in two than part it
        from a minority. Lower resolutions allow that, where it gives a clearly sharper split.
        """
        random = np.random.default_rng([self._seed, k])  # the same, whichever others are tried
        least, best = np.inf, None
        for resolution in _CAMP_RESOLUTIONS:
            start = _grouped(self._between, k, resolution, random)[1][self._community]
            mixing, camp = _improved(self._network, start, k, resolution)
            if mixing < CLEARLY_SHARPER * least:
                least, best = mixing, camp
        return best


def bundling_p(network: sparse.csr_array, counts: Iterable[int], seed: int) -> dict[int, float]:
    """For each k, how often communities would group as well if the ties between them fell by lot.

    Any bundles of tight communities beat a rewired network, whether or not they belong together.
    Where a few communities hold nearly everything, there is no bundling to doubt.
    """
    between, random = _communities(network, seed, 1.0)[1], np.random.default_rng(seed)
    if np.sort(between.sum(axis=1))[-MOST_BY_DEFAULT:].sum() >= _NEARLY_ALL * between.sum():
        return dict.fromkeys(counts, 0.0)
    networks = [between, *(_shuffled(between, random) for _ in range(_SHUFFLES))]

    def p(k: int) -> float:
        mixing = [
            min(1, *(_grouped(each, k, resolution, random)[0] for resolution in _CAMP_RESOLUTIONS))
            for each in networks
        ]
        return above_draws(-mixing[0], -np.array(mixing[1:]), 1e-6 + 0.01 * mixing[0])

    return {k: p(k) for k in counts}


def _communities(
    network: sparse.csr_array, seed: int, resolution: float
) -> tuple[np.ndarray, sparse.csr_array]:
    """Each account's community, and the ties within and between them."""
    community = np.unique(leiden_labels(network, seed, resolution), return_inverse=True)[1]
    members = marks_of(community, community.max() + 1)
    return community, sparse.csr_array(members.T @ network @ members)


def _shuffled(between: sparse.csr_array, random: np.random.Generator) -> sparse.csr_array:
    """Each community keeps its ties within, and its number of ties to others."""
    upper = sparse.triu(between, 1, "coo")
    ends = random.permutation(np.repeat(upper.coords, upper.data.astype(int), axis=1).ravel())
    one, other = ends.reshape(2, -1)
    for _ in range(_MOST_SWEEPS):  # a tie that fell within a community trades an end with another
        within = np.flatnonzero(one == other)
        traded = np.union1d(within, random.integers(len(one) or 1, size=len(within)))
        other[traded] = random.permutation(other[traded])
    ties = sparse.csr_array((np.ones(len(one)), (one, other)), between.shape)
    return sparse.csr_array(ties + ties.T + sparse.diags_array(between.diagonal()))


def _grouped(
    between: sparse.csr_array, k: int, resolution: float, random: np.random.Generator
) -> tuple[float, np.ndarray]:
    starts = (random.permutation(between.shape[0]) % k for _ in range(_STARTS))
    return min((_improved(between, each, k, resolution) for each in starts), key=_first)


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
