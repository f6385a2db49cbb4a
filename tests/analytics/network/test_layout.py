import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from analytics.core.errors import InputError
from analytics.graph.layout.backbone import backbone
from analytics.graph.pairs import Pairs
from analytics.network.layout import drawn_ties
from benchmarks.simulated import repost_network
from benchmarks.suites.layout import nearness_auc
from tests.builders import analyse, conversation, network, random_network


def lines_of(result):
    return drawn_ties(result, result.model.in_set["all"])


def places(result):
    return result.tables["accounts"].set_index("id")


@pytest.mark.parametrize("seed", range(10))
def test_every_account_has_a_place_of_its_own(seed):
    dataset, _ = random_network(seed, most_accounts=80)
    result = analyse("layout", dataset)
    assert places(result).index.tolist() == dataset.accounts["id"].tolist()
    assert pdist(places(result)).min() > 0.5 * result.summary["room"]


def test_camps_are_drawn_apart():
    dataset = conversation(size=120)
    points = places(analyse("layout", dataset)).to_numpy()
    river = (dataset.accounts["group"] == "river").to_numpy()
    centres = [points[river].mean(axis=0), points[~river].mean(axis=0)]
    assert np.mean((cdist(points, centres).argmin(axis=1) == 0) == river) > 0.95


def test_small_parts_stand_clear_of_the_main_one():
    ring = " ".join(f"r{n}-r{(n + 1) % 30}" for n in range(30))
    points = places(analyse("layout", network(f"{ring} a-b", accounts={"id": ["x", "y"]})))
    assert points.loc[["a", "b", "x", "y"], "x"].min() > points.filter(like="r", axis=0)["x"].max()


def test_a_large_network_is_cut_to_its_limits_and_says_so():
    dataset = conversation(size=120)
    result = analyse("layout", dataset, most_accounts=50, most_ties=100)
    assert result.summary["accounts"] == {"drawn": 50, "of": 120}
    assert result.summary["pairs"]["all"] == {"drawn": 100, "of": len(Pairs.of(dataset.adjacency))}
    assert len(lines_of(result)) == 100


@pytest.mark.parametrize("seed", range(5))
def test_the_backbone_keeps_a_tie_for_every_account(seed):
    pairs = Pairs.of(conversation(seed, size=80).adjacency)
    kept = backbone(pairs, np.random.default_rng(seed).random(len(pairs)), most=pairs.size)
    assert kept.sum() == pairs.size
    assert pairs.where(kept).degree.min() >= 1


def test_an_ego_network_is_the_account_its_partners_and_their_ties():
    result = analyse("layout", network("a>b c>a b-c c-d"), around="a")
    lines = lines_of(result)[["source", "target", "kind"]].to_numpy().tolist()
    assert lines == [["a", "b", "one_way"], ["c", "a", "one_way"], ["b", "c", "mutual"]]


def test_small_components_are_drawn_whole():
    stars = network(" ".join(f"hub{n}>leaf{n}x{at}" for n in range(40) for at in range(4)))
    result = analyse("layout", stars, most_accounts=50)
    assert lines_of(result)["source"].value_counts().tolist() == [4] * 10


@pytest.mark.parametrize("linlog", [False, True])
def test_a_large_network_is_placed_whole_with_ties_near_and_the_same_each_time(linlog):
    dataset = repost_network(9000, 14_000, seed=0)
    result = analyse("layout", dataset, most_accounts=0, linlog=linlog)
    assert places(result).index.tolist() == dataset.accounts["id"].tolist()
    assert nearness_auc(Pairs.of(dataset.adjacency), places(result).to_numpy()) > 0.88
    assert places(result).equals(places(analyse("layout", dataset, linlog=linlog)))


def test_the_largest_component_fills_the_canvas_though_half_the_accounts_are_outside_it():
    hub = " ".join(f"m{n}>hub{n % 7} m{n}>hub{n % 3}" for n in range(600))
    small = " ".join(f"s{n}>t{n}" for n in range(300))
    points = places(analyse("layout", network(f"{hub} {small}")))
    main = points.filter(regex="^[mh]", axis=0)
    assert np.prod(np.ptp(main.to_numpy(), axis=0) / np.ptp(points.to_numpy(), axis=0)) > 0.7


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_the_filters_agree_with_networkx(seed, directed):
    dataset, directed_graph = random_network(seed, directed=directed, most_accounts=40)
    graph = nx.Graph(directed_graph)
    for one, other in graph.edges if directed else ():
        both = (
            directed_graph.get_edge_data(*ends, {"weight": 0})
            for ends in ((one, other), (other, one))
        )
        graph[one][other]["weight"] = sum(each["weight"] for each in both)
    heavy = nx.Graph(pair for pair in graph.edges if graph.edges[pair]["weight"] >= 3)
    for settings, expected in (
        ({"k_core": 2}, nx.k_core(graph, 2)),
        ({"least_degree": 3}, graph.subgraph(each for each, degree in graph.degree if degree >= 3)),
        ({"least_weight": 3}, heavy),
        ({"largest_component": True}, graph.subgraph(max(nx.connected_components(graph), key=len))),
    ):
        if not expected:
            with pytest.raises(InputError, match="filters"):
                analyse("layout", dataset, **settings)
            continue
        result = analyse("layout", dataset, **settings)
        assert set(places(result).index) == set(expected)
        assert len(lines_of(result)) == expected.number_of_edges()
