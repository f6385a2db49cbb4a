"""Who has an audience in more than one group."""

import numpy as np
from scipy import sparse

from analytics.communities.naming import members_matrix

_FEWEST_LISTENERS = 3
_LEAST_BALANCE = 0.2


def audiences(adjacency: sparse.csr_array, group: np.ndarray) -> np.ndarray:
    """For each account, how many accounts of each group tie to it. Column 0 is group 1."""
    return np.asarray((members_matrix(group) @ adjacency.astype(bool)).toarray().T, int)


def second_audience(heard: np.ndarray) -> np.ndarray:
    """Each account's second largest audience, or 0 where it is heard on one side only.

    Audiences are weighed against all that their groups listen to, or any hub would pass for a
    bridge by the strays of a large camp.
    """
    shares = np.sort(heard / np.maximum(heard.sum(axis=0), 1), axis=1)
    second = np.sort(heard, axis=1)[:, -2]
    is_balanced = shares[:, -2] >= _LEAST_BALANCE * shares[:, -1]
    return np.where(is_balanced & (second >= _FEWEST_LISTENERS), second, 0)
