"""Null checks in benchmarks/nulls cover the tests' error rates."""

import numpy as np
import pandas as pd
import pytest

from analytics.core.dataset import Dataset
from analytics.stats.matching import matched_difference
from tests.builders import START, analyse, network, posted


def test_cases_are_set_against_their_own_strata():
    outcome = np.array([5, 7, 2, 10, 9, 7, 100, 0.0])
    is_case = np.array([1, 1, 0, 1, 0, 0, 1, 0], bool)
    stratum, rows = np.array([0, 0, 0, 1, 1, 1, 2, 3]), np.arange(8)
    found, weight = matched_difference(outcome, is_case, stratum, (rows, rows + 8))
    assert found["of_cases"] == pytest.approx(22 / 3)
    assert found["of_controls"] == pytest.approx((2 + 2 + 8) / 3)
    assert (weight > 0).tolist() == [True] * 6 + [False] * 2


def test_a_cascade_does_not_make_the_ties_that_judge_it():
    """Three accounts repost each other all round, but only within one last cascade of replies."""
    rows = [("0", "ada", 0, "Hello"), ("1", "ben", 1, "@ada hi"), ("r", "ada", 100, "Root")]
    talk = ["ben", "ada", "cy", "ada", "cy", "ben", "cy"]
    rows += [(f"r{at}", who, 101 + at, "Yes") for at, who in enumerate(talk)]
    dataset = posted(*rows, reply_to=[None, "0", None, "r", *(f"r{at}" for at in range(6))])
    assert analyse("network", dataset).summary["simmelian_triads"] == 1
    result = analyse("carriers", dataset, periods=30)
    assert result.summary["periods"] == 1
    assert result.summary["simmelian_ties"]["cases"] == 0


def test_what_each_tie_carried_is_counted_by_hand():
    """In a triangle and in a square, every account has two partners."""
    follows = network("a-b b-c a-c w-x x-y y-z w-z").ties.assign(type="follow")
    rows = [("a1", "a", None), ("a2", "a", None), ("w1", "w", None), ("w2", "w", None)]
    rows += [
        ("1", "b", "a1"),
        ("2", "b", "a2"),
        ("3", "c", "a1"),
        ("4", "x", "w1"),
        ("5", "y", "w1"),
    ]
    posts = pd.DataFrame(rows, columns=["id", "author", "repost_of"])
    posts["time"] = START + pd.to_timedelta([0, 0, 0, 0, 1, 2, 3, 4, 5], "s")
    result = analyse("carriers", Dataset.build(ties=follows, posts=posts))
    ties = result.tables["ties"].set_index(["source", "target"])
    assert ties["carried"].to_dict() == {("a", "b"): 2, ("a", "c"): 1, ("w", "x"): 1, ("w", "z"): 0}
    found = result.summary["simmelian_ties"]
    assert (found["of_cases"], found["of_controls"]) == (0.75, 0.25)
