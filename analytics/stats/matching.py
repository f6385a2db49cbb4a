"""The difference between cases and controls that are alike, where rows share two kinds of thing."""

from typing import Any

import numpy as np
from scipy.special import stdtr, stdtrit

from analytics.stats.intervals import dyadic_variance


def matched_difference(
    outcome: np.ndarray,
    is_case: np.ndarray,
    stratum: np.ndarray,
    ends: tuple[np.ndarray, np.ndarray],
) -> tuple[dict[str, Any], np.ndarray]:
    """The mean of the cases beside that of their strata's controls, and each row's weight in it.

    Rows that have either of their `ends` in common may be correlated. A row whose stratum lacks
    cases or controls weighs nothing.
    """
    cases, controls = (np.bincount(stratum, side, 1)[stratum] for side in (is_case, ~is_case))
    is_matched = (cases > 0) & (controls > 0)
    count = int((is_case & is_matched).sum())
    weight = is_matched * np.where(is_case, 1, cases / np.maximum(controls, 1)) / max(count, 1)
    found: dict[str, Any] = {"cases": count, "controls": int((~is_case & is_matched).sum())}
    found |= dict.fromkeys(["of_cases", "of_controls", "difference", "low", "high", "p_value"])
    if not count:
        return found, weight
    of_cases, of_controls = (float(weight[side] @ outcome[side]) for side in (is_case, ~is_case))
    difference = of_cases - of_controls
    found |= {"of_cases": of_cases, "of_controls": of_controls, "difference": difference}
    # Around the stratum's common mean, since a lone control shows no spread around its own.
    size = cases + controls
    around = outcome - np.bincount(stratum, outcome)[stratum] / size
    influence = (
        np.where(is_case, weight, -weight) * around * np.sqrt(size / np.maximum(size - 1, 1))
    )
    influence[is_case & is_matched] -= influence.sum() / count
    error = np.sqrt(dyadic_variance(influence, *ends))
    sides = (is_case & is_matched, ~is_case & is_matched)
    dof = min(_as_if_equal(end[side], weight[side]) for end in ends for side in sides) - 1
    if dof >= 1 and error > 0:
        reach = float(stdtrit(dof, 0.975) * error)
        found |= {"low": difference - reach, "high": difference + reach}
        found["p_value"] = float(2 * stdtr(dof, -abs(difference) / error))
    return found, weight


def _as_if_equal(cluster: np.ndarray, weight: np.ndarray) -> float:
    """The clusters of equal weight that would tell as much (Kish)."""
    sizes = np.bincount(cluster, weight)
    return float(sizes.sum() ** 2 / (sizes @ sizes))
