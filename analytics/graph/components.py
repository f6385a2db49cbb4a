"""The connected parts of a network, and its cores."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from analytics.graph.pairs import Pairs


def components(pairs: Pairs) -> np.ndarray:
    """Each account's component, by number, whichever way the ties run."""
    return np.asarray(connected_components(pairs.matrix(), directed=False)[1])


def in_largest(component: np.ndarray) -> np.ndarray:
    return np.asarray(component == np.bincount(component).argmax())


def core_numbers(pairs: Pairs) -> np.ndarray:
    """The largest k for which each account is among accounts that all have k partners there."""
    return np.array(pairs.graph().coreness(), np.int64)
