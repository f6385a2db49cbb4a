"""Network measures beside igraph and networkx. Each side starts from its own ready-made graph."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import igraph
import networkx as nx
import numpy as np

import hopskip
from analytics.core.dataset import Dataset
from analytics.graph.betweenness import betweenness_and_closeness
from analytics.graph.pairs import Pairs
from analytics.graph.simmelian import SimmelianTies
from analytics.graph.structural_holes import constraint_and_effective_size
from analytics.graph.triangles import triangles_per_pair
from analytics.network.triad_census import triad_census
from benchmarks.measuring import Figure, duration, race, seconds
from benchmarks.simulated import social_network


def run(data: Path | None) -> Iterator[Figure]:
    large = social_network(100_000, 1_200_000, seed=2701)
    yield from _simmelian(large)
    yield from _structure("200,000 simulated ties", social_network(8000, 200_000, seed=2702))
    if data:
        yield from _structure("wiki_vote", hopskip.read(data / "wiki_vote"))
    for name in ("network", "layout", "structure", "chance"):
        taken = seconds(partial(hopskip.run, name, large, cache=False), runs=1, warm_up=False)
        yield Figure(f"Whole `{name}` analysis, 1.2 million simulated ties", duration(taken))


def _arcs(dataset: Dataset) -> list[list[int]]:
    return np.column_stack(dataset.adjacency.tocoo().coords).tolist()


def _simmelian(dataset: Dataset) -> Iterator[Figure]:
    directed = igraph.Graph(len(dataset.accounts), _arcs(dataset), directed=True)
    mutual = directed.as_undirected(mode="mutual")
    digraph = nx.DiGraph(_arcs(dataset))

    def with_hopskip() -> tuple[int, int]:
        ties = SimmelianTies.of(dataset.adjacency)
        return ties.tie_count, ties.triad_count

    def with_networkx() -> tuple[int, int]:
        partners = {node: digraph.succ[node].keys() & digraph.pred[node].keys() for node in digraph}
        shared = [len(partners[a] & partners[b]) for a in partners for b in partners[a] if a < b]
        return sum(map(bool, shared)), sum(shared) // 3

    if with_hopskip() != with_networkx() or with_hopskip()[1] != len(mutual.list_triangles()):
        raise RuntimeError("The peers disagree on the counts.")
    what, ours = "Simmelian ties and triads, 1.2 million simulated ties", seconds(with_hopskip, 9)
    listing = seconds(lambda: directed.as_undirected(mode="mutual").list_triangles())
    yield race(what, ours, "igraph, finding mutual ties and listing triangles", listing)
    yield race(what, ours, "networkx", seconds(with_networkx, 3), at_least=20)

    pairs = Pairs.of(dataset.adjacency)
    pairs = pairs.where(pairs.is_mutual)
    counting = seconds(lambda: triangles_per_pair(pairs), 9)
    what = "The same, given the mutual ties"
    yield race(what, counting, "igraph, listing triangles", seconds(mutual.list_triangles))


def _structure(name: str, dataset: Dataset) -> Iterator[Figure]:
    adjacency, everyone = dataset.adjacency, np.arange(len(dataset.accounts))
    graph = igraph.Graph(len(everyone), _arcs(dataset), directed=True)

    def brokerage() -> object:
        pairs = Pairs.of(adjacency)
        return constraint_and_effective_size(pairs, pairs.weights(adjacency))

    for what, ours, theirs in (
        (
            "Exact betweenness",
            partial(betweenness_and_closeness, adjacency, everyone, float),
            graph.betweenness,
        ),
        ("Constraint", brokerage, graph.constraint),
        ("Triad census", lambda: triad_census(Pairs.of(adjacency)), graph.triad_census),
    ):
        yield race(f"{what}, {name}", seconds(ours, 3), "igraph", seconds(theirs, 1, warm_up=False))
