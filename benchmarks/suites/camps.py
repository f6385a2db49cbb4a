"""Camps against known parties and on rewired copies, and whether any score tells a controversy."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import igraph
import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import hopskip
from analytics.core.dataset import Dataset
from analytics.graph.components import components, in_largest
from analytics.graph.pairs import Pairs
from benchmarks.measuring import Figure, duration, seconds, verdict
from benchmarks.simulated import repost_network

_WITH_PARTIES = ("congress_twitter_2022", "polblogs", "timme_politicians")
# As Garimella et al. (2018) class them.
_CONTROVERSIES = ("beefban", "nemtsov", "netanyahu", "indiasdaughter", "baltimore")
_SEEDS = range(5)


def run(data: Path | None) -> Iterator[Figure]:
    simulated = repost_network(50_000, 150_000, seed=2103)
    taken = seconds(partial(hopskip.run, "camps", simulated, cache=False), 1)
    yield Figure("The whole analysis, 50,000 simulated accounts", duration(taken))
    if not data:
        return
    for name in _WITH_PARTIES:
        yield _parties(name, hopskip.read(data / name))
    hashtags = {
        path.stem: hopskip.read(path) for path in sorted(data.glob("retweet_controversies/*.csv"))
    }
    real = [*(hopskip.read(data / name) for name in _WITH_PARTIES), *hashtags.values()]
    copies = [_rewired(each, directed=way) for each in real for way in (True, False)]
    for k in (2, None):
        found = sum(bool(hopskip.run("camps", each, k=k).summary["camps"]) for each in copies)
        what = f"Copies of these and the ten hashtags, rewired by igraph, with camps at k={k}"
        yield Figure(what, f"{found} of {len(copies)}", target=verdict("none", not found))
    yield from _controversies(hashtags)


def _parties(name: str, dataset: Dataset) -> Figure:
    """Each camp stands for its commonest party. Independents count as wrong."""
    is_main = in_largest(components(Pairs.of(dataset.adjacency)))
    shares = []
    for seed in _SEEDS:
        camp = hopskip.run("camps", dataset, k=2, seed=seed).tables["accounts"]["camp"]
        table = pd.crosstab(camp[is_main], dataset.accounts["group"][is_main])
        shares.append(table.drop(0, errors="ignore").max(axis=1).sum() / is_main.sum())
    commonest = dataset.accounts["group"][is_main].value_counts(normalize=True).max()
    return Figure(
        f"{name}: the largest component in its party's camp",
        f"{shares[0]:.1%}; {min(shares):.1%} to {max(shares):.1%} over {len(shares)} seeds",
        f"all in one camp {commonest:.0%}",
        verdict("92%", min(shares) >= 0.92),
    )


def _rewired(dataset: Dataset, *, directed: bool) -> Dataset:
    pairs = Pairs.of(dataset.adjacency)
    ends = dataset.adjacency.tocoo().coords if directed else (pairs.first, pairs.second)
    graph = igraph.Graph(pairs.size, np.column_stack(ends).tolist(), directed=directed)
    graph.rewire(20 * graph.ecount())
    ties = pd.DataFrame(graph.get_edgelist(), columns=["source", "target"])
    return Dataset.build(ties=ties, directed=directed)


def _controversies(hashtags: dict[str, Dataset]) -> Iterator[Figure]:
    is_one = [name in _CONTROVERSIES for name in hashtags]
    runs = [
        pd.DataFrame(
            hopskip.run("camps", each, k=2, seed=seed).summary for each in hashtags.values()
        )
        for seed in _SEEDS
    ]

    def auc(score: str) -> str:
        found = [roc_auc_score(is_one, each.eval(score)) for each in runs]
        return f"{np.mean(found):.2f} ({min(found):.2f} to {max(found):.2f})"

    for name, raw in (("Random-walk controversy", "controversy"), ("E-I index", "-e_i_index")):
        what = f"{name}: AUC for {sum(is_one)} controversies among {len(is_one)} hashtags"
        yield Figure(what, f"less the rewired {auc(f'{raw} - ({raw}_rewired)')}", f"raw {auc(raw)}")
    harmless = [each for name, each in hashtags.items() if name not in _CONTROVERSIES]
    found = sum(bool(hopskip.run("camps", each).summary["camps"]) for each in harmless)
    yield Figure("Harmless hashtags that have camps", f"{found} of {len(harmless)}")
