import igraph
import networkx as nx
import numpy as np
import pytest

from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from tests.builders import analyse, network, random_network


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_measures_agree_with_networkx(seed, directed, weighted):
    dataset, graph = random_network(seed, directed=directed, most_accounts=16)
    found = analyse("structure", dataset, weighted=weighted).tables["accounts"].set_index("id")
    weight = "weight" if weighted else None
    assert found["pagerank"].to_dict() == pytest.approx(
        nx.pagerank(graph, weight=weight, tol=1e-13, max_iter=1000)
    )
    assert found["betweenness"].to_dict() == pytest.approx(nx.betweenness_centrality(graph))

    # Given a list, networkx follows Burt's sums, but only for accounts with an outgoing tie.
    senders = [account for account in graph if graph[account]]
    for column, peer in (("constraint", nx.constraint), ("effective_size", nx.effective_size)):
        assert found[column][senders].to_dict() == pytest.approx(peer(graph, senders, weight))


@pytest.mark.parametrize("seed", range(8))
def test_constraint_agrees_with_igraph_for_every_account(seed):
    dataset, graph = random_network(seed)
    found = analyse("structure", dataset).tables["accounts"]["constraint"]
    np.testing.assert_allclose(found, igraph.Graph.from_networkx(graph).constraint())


def test_an_account_tied_only_to_itself_has_undefined_brokerage():
    ada = analyse("structure", network("ada>ada")).tables["accounts"].iloc[0]
    assert np.isnan(ada["effective_size"])
    assert np.isnan(ada["constraint"])
    assert ada["pagerank"] == 1


def test_sampled_betweenness_says_so_and_is_unbiased():
    exact = analyse("structure", "demo:karate")
    samples = [analyse("structure", "demo:karate", sources=10, seed=seed) for seed in range(60)]
    assert not exact.summary["betweenness_sampled"]
    assert samples[0].summary["betweenness_sampled"]
    assert "10 of 34" in samples[0].notes[0]
    mean = np.mean([sample.tables["accounts"]["betweenness"] for sample in samples], axis=0)
    np.testing.assert_allclose(mean, exact.tables["accounts"]["betweenness"], atol=0.03)


def test_negative_weights_are_not_taken_for_strengths():
    dataset = Dataset.build(ties=network("a>b b>c").ties.assign(weight=[1, -1]))
    with pytest.raises(InputError, match="negative"):
        analyse("structure", dataset, weighted=True)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_degrees_cores_and_closeness_agree_with_networkx(seed, directed):
    dataset, graph = random_network(seed, directed=directed)
    found = analyse("structure", dataset).tables["accounts"].set_index("id")
    assert found["ties_in"].to_dict() == dict(graph.in_degree if directed else graph.degree)
    assert found["k_core"].to_dict() == nx.core_number(nx.Graph(graph))
    assert found["harmonic_closeness"].to_dict() == pytest.approx(nx.harmonic_centrality(graph))


def test_a_pair_on_its_own_is_not_the_closest():
    found = analyse("structure", network("a-b c-d d-e e-f")).tables["accounts"].set_index("id")
    assert found["harmonic_closeness"][["a", "d"]].tolist() == [1, 2.5]
    assert found["eigenvector"].isna().tolist() == [True] * 2 + [False] * 4


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_eigenvector_centrality_agrees_with_networkx(seed, directed, weighted):
    graph = nx.gnm_random_graph(30, 100, seed=seed, directed=directed)
    nx.set_edge_attributes(graph, {pair: sum(pair) % 4 + 1 for pair in graph.edges}, "weight")
    dataset = Dataset.build(ties=nx.to_pandas_edgelist(graph), directed=directed)
    found = analyse("structure", dataset, weighted=weighted).tables["accounts"]
    peer = nx.eigenvector_centrality(graph, 5000, 1e-12, weight="weight" if weighted else None)
    expected = [peer[int(each)] for each in found["id"]]
    np.testing.assert_allclose(found["eigenvector"], expected, atol=1e-7)


@pytest.mark.parametrize("ties", ["a>b b>c", "a-b c>a d>a e>a f>b g>b h>b"])
def test_eigenvector_centrality_does_not_apply_to_one_way_ties(ties):
    result = analyse("structure", network(ties))
    assert result.tables["accounts"]["eigenvector"].isna().all()
    assert "use PageRank" in result.notes[0]
