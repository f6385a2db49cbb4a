from itertools import combinations

import pandas as pd
import pytest

from analytics.core.dataset import Dataset
from analytics.core.errors import UnsuitableDataError
from tests.builders import analyse, network

TRIANGLES = "a-b b-c a-c c-x a-x b-x d-e e-f d-f a>d b>d e>a"


def test_flows_count_the_ties_each_way():
    result = analyse("community-flows", network(TRIANGLES))
    flows = result.tables["flows"][["community", "other_community", "ties"]]
    assert flows.to_numpy().tolist() == [[1, 2, 2], [2, 1, 1]]
    assert result.tables["communities"]["ties_inside"].tolist() == [12, 6]


def test_an_undirected_flow_is_counted_once():
    result = analyse("community-flows", network(TRIANGLES, directed=False))
    assert result.tables["flows"]["ties"].tolist() == [3]
    communities = result.tables["communities"]
    assert communities[["ties_inside", "ties_out"]].to_numpy().tolist() == [[6, 3], [3, 3]]


def months(*groupings):
    """In each month, every group is a clique."""
    rows = [
        (f"n{one:03}", f"n{other:03}", pd.Timestamp(2024, month, 10, tz="UTC"))
        for month, groups in enumerate(groupings, start=1)
        for group in groups
        for one, other in combinations(group, 2)
    ]
    return Dataset.build(ties=pd.DataFrame(rows, columns=["source", "target", "time"]))


def test_communities_persist_split_merge_and_dissolve():
    before = [range(24), range(30, 44), range(50, 62), range(70, 80), range(90, 98)]
    after = [range(12), range(12, 24), range(30, 44), [*range(50, 62), *range(70, 80)]]
    result = analyse("community-history", months(before, after), period="1M")
    first = result.tables["communities"].query("period == 1")
    assert dict(zip(first["size"], first["fate"], strict=True)) == {
        24: "splits",
        14: "persists",
        12: "merges",
        10: "merges",
        8: "dissolves",
    }
    assert (result.summary["returning"], result.summary["stay_together"]) == (60, 1)


def test_communities_that_are_dealt_out_anew_have_no_heirs():
    blocks = [range(start, start + 16) for start in range(0, 64, 16)]
    strides = [range(start, 64, 4) for start in range(4)]
    result = analyse("community-history", months(blocks, strides), period="1M")
    assert result.summary["stay_together"] == 0
    assert set(result.tables["communities"].query("period == 1")["fate"]) == {"dissolves"}


def test_one_period_has_no_history():
    with pytest.raises(UnsuitableDataError, match="this has 1"):
        analyse("community-history", months([range(12)]))
