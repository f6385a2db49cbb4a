import networkx as nx
import numpy as np
import pandas as pd
import pytest

from analytics.communities.camps import scores
from analytics.communities.camps.audiences import second_audience
from analytics.core.dataset import Dataset
from analytics.graph.pairs import Pairs
from benchmarks.simulated import repost_network
from components.charts.camps import split as charts
from tests.builders import analyse, conversation, conversation_tables, network


def of_graph(graph):
    return Dataset.build(
        ties=pd.DataFrame(graph.edges, columns=["source", "target"]), directed=False
    )


def nested(camp_of_community, seed):
    """Communities of 30, tied more to those of their own camp than to the others."""
    camp = np.array(camp_of_community)
    chances = np.where(camp[:, None] == camp, 0.03, 0.002)
    np.fill_diagonal(chances, 0.3)
    dataset = of_graph(nx.stochastic_block_model([30] * len(camp), chances.tolist(), seed=seed))
    return dataset, camp[dataset.accounts["id"].astype(int) // 30]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("camps", ["0000011111", "0000000011", "000111222"])
def test_communities_are_grouped_into_their_camps_however_unequal(camps, seed):
    dataset, truth = nested(list(map(int, camps)), seed)
    result = analyse("camps", dataset)
    assert result.summary["camps"] == len(set(camps))
    table = pd.crosstab(result.tables["accounts"]["camp"], truth)
    assert table.max(axis=1).sum() / len(truth) > 0.98


@pytest.mark.parametrize("k", [None, 2, 3])
def test_a_rewired_copy_has_no_camps_and_says_so(k):
    graph = nx.stochastic_block_model([100, 100], [[0.1, 0.005], [0.005, 0.1]], seed=1)
    nx.double_edge_swap(graph, 10_000, 100_000, seed=1)
    result = analyse("camps", of_graph(graph), k=k)
    assert result.summary["camps"] == 0
    assert not result.tables["accounts"]["camp"].any()
    assert "no camps" in result.notes[0]
    assert charts.split(result) is None


def test_many_equal_communities_are_not_bundled_into_camps_unless_asked():
    chances = np.where(np.eye(24), 0.7, 0.004).tolist()
    dataset = of_graph(nx.stochastic_block_model([12] * 24, chances, seed=3))
    assert "in many ways" in analyse("camps", dataset).notes[0]
    asked = analyse("camps", dataset, k=2)
    assert asked.summary["camps"] == 2
    assert "one of many" in asked.notes[0]


def test_camps_that_never_touch_are_camps_and_small_parts_are_in_none():
    graph = nx.disjoint_union_all([nx.gnm_random_graph(40, 200, seed=s) for s in (1, 2)])
    graph.add_edge(100, 101)
    result = analyse("camps", of_graph(graph))
    assert result.tables["accounts"]["camp"].value_counts().to_dict() == {1: 40, 2: 40, 0: 2}
    assert (result.summary["e_i_index"], result.summary["controversy"]) == (-1, pytest.approx(1))


def test_the_scores_of_a_path_are_those_worked_out_by_hand():
    """Hubs are b and d. A walk from c ends on either, so 1/6 of the first side's walks stray."""
    pairs, side = Pairs.of(network("a-b b-c c-d d-e").adjacency), np.array([0, 0, 0, 1, 1])
    assert scores.e_i_index(pairs, side) == (1 - 3) / 4
    began_first, began_second = 1, 1 / (1 + 1 / 6)
    expected = began_first * began_second - (1 - began_first) * (1 - began_second)
    assert scores.random_walk_controversy(pairs, side) == pytest.approx(expected)


def test_controversy_agrees_with_walks_that_are_really_taken():
    graph = nx.karate_club_graph()
    side = np.array([graph.nodes[each]["club"] == "Officer" for each in graph], int)
    random, ends = np.random.default_rng(0), np.zeros((2, 2))
    for start in np.tile(np.arange(34), 300):
        at = start
        while at not in (0, 33):  # a tenth of 17 makes one hub a side
            at = list(graph[at])[random.integers(len(graph[at]))]
        ends[side[start], side[at]] += 1
    began = ends / ends.sum(axis=0)
    pairs = Pairs.of(nx.to_scipy_sparse_array(graph, weight=None))
    expected = began[0, 0] * began[1, 1] - began[0, 1] * began[1, 0]
    assert scores.random_walk_controversy(pairs, side) == pytest.approx(expected, abs=0.02)


def test_the_matrix_counts_distinct_ties_of_each_type():
    dataset = conversation()
    result = analyse("camps", dataset, k=2)
    camp = result.tables["accounts"].set_index("id")["camp"]
    matrix = result.tables["matrix"].set_index(["type", "camp", "other_camp"])["ties"]
    for name, ties in [("all", dataset.ties), *dataset.ties.groupby("type")]:
        distinct = ties.query("source != target").drop_duplicates(["source", "target"])
        expected = pd.crosstab(distinct["source"].map(camp), distinct["target"].map(camp))
        assert matrix[name].to_dict() == expected.stack().to_dict()


def test_each_camp_has_its_own_words_and_links():
    accounts, ties, posts = conversation_tables()
    by_river = posts["author"].isin(accounts.query("group == 'river'")["id"])
    posts.loc[by_river, "text"] += " https://www.Example.org/levels."
    result = analyse("camps", Dataset.build(accounts, ties, posts), k=2)
    river = result.tables["accounts"].set_index("id")["camp"]["user0"]
    words = result.tables["words"]
    assert set(words["camp"][words["word"] == "flood"]) == {river}
    assert result.tables["links"].to_dict("records") == [
        {
            "camp": river,
            "link": "https://example.org/levels",
            "domain": "example.org",
            "accounts": posts["author"][by_river].nunique(),
            "other_accounts": 0,
        }
    ]


def test_the_account_that_both_camps_repost_is_heard_on_both_sides():
    dataset = repost_network(1000, 2500, seed=4, inside=1)
    both = pd.DataFrame({"source": np.arange(100, 160).astype(str), "target": "agency"})
    result = analyse("camps", Dataset.build(ties=pd.concat([dataset.ties, both])))
    assert result.tables["bridges"]["id"].tolist() == ["agency"]
    assert result.tables["bridges"][["from_camp_1", "from_camp_2"]].sum(axis=None) == 60


def test_a_hubs_strays_do_not_make_it_a_bridge():
    assert second_audience(np.array([[900, 20], [30, 25], [2, 2], [70, 950]])).tolist() == [
        0,
        25,
        0,
        0,
    ]


def test_camps_are_also_a_method_of_communities():
    dataset = conversation()
    as_method = analyse("communities", dataset, method="camps").tables["membership"]["community"]
    assert as_method.tolist() == analyse("camps", dataset).tables["accounts"]["camp"].tolist()
