"""How sharply a network divides. Each takes camps numbered from 0, for accounts with ties."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg

from analytics.graph.components import components
from analytics.graph.pairs import Pairs

HUBS_A_SIDE = 10


def crossing(pairs: Pairs, camp: np.ndarray) -> int:
    return int(np.count_nonzero(camp[pairs.first] != camp[pairs.second]))


def e_i_index(pairs: Pairs, camp: np.ndarray) -> float:
    """Pairs between camps less those within, as a share of all: from -1 for none between, to 1."""
    return 2 * crossing(pairs, camp) / len(pairs) - 1


def mixing(pairs: Pairs, camp: np.ndarray) -> float:
    """Pairs between camps, over the number that camps of these sizes would have by mixing freely.

    Unlike the E-I index it does not favour a lopsided split. One is added so that it is never 0.
    """
    shares = np.bincount(camp, pairs.degree) / (2 * len(pairs))
    return float((crossing(pairs, camp) + 1) / (len(pairs) * (1 - np.sum(shares**2)) + 1))


def most_mixing(pairs: Pairs, camp: np.ndarray) -> float:
    """The same for the two camps that mix most, and at most 1."""
    between = np.zeros((camp.max() + 1,) * 2)
    np.add.at(between, (camp[pairs.first], camp[pairs.second]), 1)
    ends = np.bincount(camp, pairs.degree)
    ratios = (between + between.T + 1) / (np.outer(ends, ends) / ends.sum() + 1)
    return float(min(np.triu(ratios, 1).max(), 1))


def random_walk_controversy(pairs: Pairs, side: np.ndarray) -> float:
    """Garimella's score of two sides: 1 if walks end on the side where they began, 0 if anywhere.

    A walk starts on either side with equal chance, and ends at the first hub of either that it
    meets. The chances are solved for, not sampled.
    """
    by_degree = np.argsort(-pairs.degree, kind="stable")
    is_hub = np.zeros(pairs.size, bool)
    for members in (by_degree[side[by_degree] == each] for each in (0, 1)):
        is_hub[members[: np.clip(len(members) // 10, 1, HUBS_A_SIDE)]] = True
    component = components(pairs)[by_degree]
    leaders = by_degree[np.unique(component, return_index=True)[1]]
    is_hub[leaders[np.bincount(component, is_hub[by_degree]) == 0]] = True  # so every walk ends
    from_others, degree = pairs.matrix()[~is_hub], pairs.degree[~is_hub].astype(float)
    laplacian = sparse.diags_array(degree) - from_others[:, ~is_hub]
    ends_on_second = side.astype(float)
    if len(degree):
        to_second = from_others @ (is_hub & (side == 1)).astype(float)
        scaling = sparse.diags_array(1 / degree)
        ends_on_second[~is_hub] = cg(laplacian, to_second, rtol=1e-7, maxiter=2000, M=scaling)[0]
    strays, stays = (ends_on_second[side == each].mean() for each in (0, 1))
    # P(began on the first | ended on it) and the same for the second: the paper's formula, reduced.
    return float((1 - strays) / (2 - strays - stays) + stays / (strays + stays) - 1)
