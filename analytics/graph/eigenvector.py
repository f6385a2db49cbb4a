"""Eigenvector centrality (Bonacich, 1972), where it means something."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, connected_components

from analytics.graph.components import in_largest

# Of the accounts with ties, the share that must be able to reach each other.
LEAST_CORE = 1 / 3
_TOLERANCE, _MOST_STEPS = 1e-10, 5000


def eigenvector_centrality(weights: sparse.csr_array) -> np.ndarray | None:
    """By the ties that come in, with unit length, and NaN outside the main component.

    It comes from the cycles of a network, so among one-way ties a few accounts that happen to
    answer each other would take it all. That gives None.
    """
    weights = sparse.csr_array(weights * (weights > 0))
    in_core = in_largest(connected_components(weights, connection="strong")[1])
    tied = np.count_nonzero(weights.sum(axis=0) + weights.sum(axis=1))
    if in_core.sum() < max(2, LEAST_CORE * tied):
        return None
    reached = breadth_first_order(weights, in_core.argmax(), return_predecessors=False)
    incoming = sparse.csr_array(weights[reached][:, reached].T)
    values = np.ones(len(reached))
    for _ in range(_MOST_STEPS):
        passed = incoming @ values
        # Keeping a part ends the swinging of a network whose ties all join two kinds of node.
        passed = passed / np.linalg.norm(passed) + values / 2
        passed /= np.linalg.norm(passed)
        values, change = passed, np.abs(passed - values).max()
        if change < _TOLERANCE:
            break
    component = connected_components(weights, directed=False)[1]
    centrality = np.where(component == component[reached[0]], 0.0, np.nan)
    centrality[reached] = values
    return centrality
