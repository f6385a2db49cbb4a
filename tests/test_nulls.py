"""A few seeds of each check. The bounds are those that a test which keeps its word, with 5% false
claims and 80% true ones, passes 99 times in 100."""

import pytest
from scipy.stats import binom

from benchmarks.nulls import all_checks, claims

each_check = pytest.mark.parametrize("check", all_checks(), ids=lambda check: check.name)


@each_check
def test_noise_gives_few_claims(check):
    assert claims(check.on_noise, range(check.quick_runs)) <= binom.isf(
        0.01, check.quick_runs, 0.05
    )


@each_check
def test_a_planted_effect_is_found(check):
    runs = max(check.quick_runs // 2, 4)
    assert claims(check.on_effect, range(runs)) >= binom.ppf(0.01, runs, 0.8)
