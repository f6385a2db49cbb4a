"""Ranks ties so that the first few keep the shape of the network (Satuluri et al., 2011)."""

import numpy as np

from analytics.graph.pairs import Pairs


def _local_rank(pairs: Pairs, strength: np.ndarray) -> np.ndarray:
    """From 0 for some account's strongest tie to nearly 1 for a tie weakest at both its ends.

    Keeping ranks up to e leaves an account with d ties at least d^e of them, so thinning takes
    most from hubs and never cuts anyone off.
    """
    ends = np.concatenate([pairs.first, pairs.second])
    order = np.lexsort((-np.tile(strength, 2), ends))
    run_starts = np.cumsum(pairs.degree) - pairs.degree
    place = np.empty(len(ends))
    place[order] = np.arange(len(ends)) - run_starts[ends[order]] + 1
    return (np.log(place) / np.log(pairs.degree[ends] + 1)).reshape(2, -1).min(axis=0)


def backbone(pairs: Pairs, strength: np.ndarray, most: int) -> np.ndarray:
    """A mask of at most `most` pairs."""
    kept = np.zeros(len(pairs), bool)
    kept[np.lexsort((-strength, _local_rank(pairs, strength)))[:most]] = True
    return kept
