import networkx as nx
import numpy as np
import pandas as pd
import pytest

from analytics.core.dataset import Dataset
from analytics.core.errors import UnsuitableDataError
from analytics.network.layout import drawn_ties
from analytics.network.over_time import tied_in
from tests.builders import analyse, conversation


def dated(seed):
    random = np.random.default_rng(seed)
    ties = pd.DataFrame(random.integers(45, size=(500, 2)), columns=["source", "target"])
    days = pd.to_timedelta(random.integers(120, size=500), unit="D")
    return Dataset.build(ties=ties.assign(time=pd.Timestamp("2024-01-01", tz="UTC") + days))


def graph_in(dataset, window):
    ties = dataset.ties.query("source != target")
    ties = ties[(ties["time"] >= window.start) & (ties["time"] < window.end)]
    return nx.from_pandas_edgelist(ties, create_using=nx.DiGraph)


@pytest.mark.parametrize(
    ("span", "first_months"), [(1, [1, 2, 3, 4]), (2, [1, 1, 2, 3]), (0, [1] * 4)]
)
@pytest.mark.parametrize("seed", range(3))
def test_each_window_agrees_with_networkx(seed, span, first_months):
    dataset = dated(seed)
    windows = analyse("network-over-time", dataset, period="1M", span=span).tables["windows"]
    assert windows["start"].dt.month.tolist() == first_months
    for window in windows.itertuples():
        graph = graph_in(dataset, window)
        assert (window.accounts, window.ties) == (len(graph), graph.number_of_edges())
        assert window.reciprocity == pytest.approx(nx.reciprocity(graph))
        largest = max(map(len, nx.weakly_connected_components(graph)))
        assert window.largest_component == pytest.approx(largest / len(graph))
    assert windows["new_accounts"].sum() == 45


def test_a_window_picks_its_own_pairs_from_a_filtered_picture():
    dataset = dated(0)
    found, layout = (
        analyse("network-over-time", dataset, period="1M"),
        analyse("layout", dataset, least_degree=18),
    )
    drawn = drawn_ties(layout, tied_in(found, 2, layout.model))
    graph = graph_in(dataset, found.tables["windows"].iloc[1])
    expected = graph.subgraph(layout.tables["accounts"]["id"]).edges
    assert 0 < len(expected) < graph.number_of_edges()
    assert set(map(frozenset, drawn[["source", "target"]].to_numpy())) == set(
        map(frozenset, expected)
    )


def test_undated_ties_are_left_out_and_counted():
    dataset = conversation()
    follows = (dataset.ties["type"] == "follow").sum()
    assert analyse("network-over-time", dataset).notes[0].endswith(f"left out: {follows}.")
    with pytest.raises(UnsuitableDataError, match="ties with dates"):
        analyse("network-over-time", dataset, select={"tie_types": "follow"})
