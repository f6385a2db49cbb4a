"""Betweenness and closeness by Brandes's algorithm, from every source or from a sample."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from analytics.core.compiled import compiled
from analytics.core.parallel import in_threads

# Fixed, so that sums are added in the same order whatever the number of cores.
_CHUNKS = 32


def betweenness_and_closeness(
    adjacency: sparse.csr_array, sources: np.ndarray, progress: Callable[[float], None]
) -> tuple[np.ndarray, np.ndarray]:
    """The share of shortest paths between other accounts that pass through each account, and its
    harmonic closeness: the sum of 1 / distance from every account that can reach it.

    Paths follow the ties' direction and ignore weights. With fewer sources than accounts, both
    are unbiased estimates.
    """
    size = adjacency.shape[0]
    # Unsigned positions spare the compiled loop a test for negative indices at every step.
    starts, targets = adjacency.indptr.astype(np.uint32), adjacency.indices.astype(np.uint32)

    def from_sources(chunk: np.ndarray) -> np.ndarray:
        sums = np.zeros((2, size))
        ties = starts[:-1], starts[1:], targets
        _add_to_accounts(chunk, ties, new_search(size, len(targets)), *sums)
        return sums

    total, chunks = np.zeros((2, size)), np.array_split(sources.astype(np.uint32), _CHUNKS)
    for done, sums in enumerate(in_threads(from_sources, chunks), start=1):
        total += sums
        progress(done / _CHUNKS)
    through, nearness = total * (size / len(sources))
    return through / max((size - 1) * (size - 2), 1), nearness


def new_search(accounts: int, slots: int) -> tuple:
    """Room for the search from one source, to be used again for the next."""
    distance = np.full(accounts, -1, np.int32)
    order, step_starts = np.empty((2, accounts + 1), np.uint32)
    return distance, order, step_starts, np.empty(slots + 1, np.uint32), *np.zeros((2, accounts))


@compiled
def _search_from(source: int, ties: tuple, search: tuple) -> int:
    """Count shortest paths, note the slots that lie on them, and say how many were reached.

    An account's ties are the slots of `targets` from its start up to its stop.
    """
    starts, stops, targets = ties
    distance, order, step_starts, steps, paths, _ = search
    order[0], distance[source], paths[source] = source, 0, 1.0
    reached, visited, step_count = 1, 0, 0
    while visited < reached:
        account = order[visited]
        step_starts[visited] = step_count
        onward = distance[account] + 1
        for slot in range(starts[account], stops[account]):
            target = targets[slot]
            if distance[target] < 0:
                distance[target], order[reached] = onward, target
                reached += 1
            # Written always and kept sometimes: a branch here cannot be predicted.
            steps[step_count] = slot
            step_count += distance[target] == onward
        for step in range(step_starts[visited], step_count):
            paths[targets[steps[step]]] += paths[account]
        visited += 1
    step_starts[reached] = step_count
    return reached


@compiled
def _add_to_accounts(
    sources: np.ndarray, ties: tuple, search: tuple, through: np.ndarray, nearness: np.ndarray
) -> None:
    targets = ties[2]
    distance, order, step_starts, steps, paths, credit = search
    for source in sources:
        # Inward: each account's credit is its own path plus those that go on through it.
        for position in range(_search_from(source, ties, search) - 1, -1, -1):
            account = order[position]
            beyond = 0.0
            for step in range(step_starts[position], step_starts[position + 1]):
                beyond += credit[targets[steps[step]]]
            through[account] += paths[account] * beyond * (position > 0)
            nearness[account] += (position > 0) / max(distance[account], 1)
            credit[account] = 1.0 / paths[account] + beyond
            distance[account], paths[account] = -1, 0.0


@compiled
def add_to_ties(
    sources: np.ndarray,
    scale: float,
    ties: tuple,
    tie_at: np.ndarray,
    search: tuple,
    between: np.ndarray,
) -> None:
    """The betweenness of undirected ties, where `tie_at` gives each slot's tie.

    A path's credit to a tie grows with the tie's distance from the source. The credits from a
    path's two ends add up to 1, so the exact count is unchanged, while a sample no longer favours
    the ties that happen to lie beside its sources.
    """
    targets = ties[2]
    distance, order, step_starts, steps, paths, credit = search
    for source in sources:
        for position in range(_search_from(source, ties, search) - 1, -1, -1):
            account = order[position]
            weight = scale * paths[account] * (distance[account] + 0.5)
            beyond = 0.0
            for step in range(step_starts[position], step_starts[position + 1]):
                through = credit[targets[steps[step]]]
                between[tie_at[steps[step]]] += weight * through
                beyond += through
            credit[account] = beyond + 1.0 / (paths[account] * max(distance[account], 1))
            distance[account], paths[account] = -1, 0.0
