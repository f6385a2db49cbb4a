"""Small datasets for tests, and a way to analyse them without a cache."""

import networkx as nx
import numpy as np
import pandas as pd

import hopskip
from analytics.core.dataset import Dataset
from analytics.io.readers import Imported, Receipt
from analytics.io.readers.post_ties import with_post_ties
from analytics.io.readers.receipt import SKIPPED_COLUMNS


def analyse(name, dataset=None, /, **settings):
    return hopskip.run(name, dataset, cache=False, **settings)


def network(ties, *, directed=True, accounts=None):
    """`a>b` is a one-way tie, and `a-b` a tie both ways."""
    rows = []
    for tie in ties.split():
        source, target = tie.replace(">", "-").split("-")
        rows.append((source, target))
        if "-" in tie and directed:
            rows.append((target, source))
    return Dataset.build(
        accounts=None if accounts is None else pd.DataFrame(accounts),
        ties=pd.DataFrame(rows, columns=["source", "target"]),
        directed=directed,
    )


def random_network(seed, *, directed=True, most_accounts=28):
    """A weighted dataset with isolates, repeats and self-ties, and the same graph in networkx."""
    random = np.random.default_rng(seed)
    size = int(random.integers(3, most_accounts))
    ids = [f"n{index:03}" for index in range(size)]
    popularity = random.pareto(1.5, size) + 0.2
    count = int(random.integers(1, size * size // 2 + 2))
    ends = random.choice(ids, (count, 2), p=popularity / popularity.sum())
    ties = pd.DataFrame(ends, columns=["source", "target"])
    ties["weight"] = random.integers(1, 5, count)

    graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_nodes_from(ids)
    for source, target, weight in ties.itertuples(index=False):
        if source != target:
            earlier = graph.get_edge_data(source, target, {"weight": 0})["weight"]
            graph.add_edge(source, target, weight=earlier + weight)
    return Dataset.build(pd.DataFrame({"id": ids}), ties, directed=directed), graph


def conversation_tables(seed=0, size=40):
    """Accounts, ties and posts of two simulated camps that talk about different things."""
    random = np.random.default_rng(seed)
    ids = np.array([f"user{index}" for index in range(size)])
    camp = np.arange(size) % 2
    accounts = pd.DataFrame(
        {
            "id": ids,
            "followers": random.integers(0, 2000, size),
            "following": random.integers(0, 800, size),
            "verified": random.random(size) < 0.3,
            "group": np.take(["river", "hill"], camp),
        }
    )
    follows = np.argwhere(random.random((size, size)) < np.where(camp[:, None] == camp, 0.4, 0.04))
    vocabulary = [
        ["flood", "bank", "water", "bridge", "rain", "#river", "sandbags", "boat"],
        ["bus", "route", "fare", "timetable", "driver", "#buses", "stop", "depot"],
    ]
    authors, answered = random.integers(size, size=(2, size * 6))
    times = pd.Timestamp("2024-01-01", tz="UTC") + pd.to_timedelta(
        random.integers(120 * 24, size=len(authors)), unit="h"
    )
    texts = [" ".join(random.choice(vocabulary[camp[author]], 6)) for author in authors]
    posts = pd.DataFrame({"author": ids[authors], "time": times, "text": texts})
    posts["id"] = "p" + posts.index.astype(str)
    posts["hashtags"] = posts["text"].str.findall(r"#(\w+)").map(lambda tags: " ".join({*tags}))
    mentions = {"source": ids[authors], "target": ids[answered], "time": times, "post": posts["id"]}
    ties = pd.concat(
        [
            pd.DataFrame(ids[follows], columns=["source", "target"]).assign(type="follow"),
            pd.DataFrame(mentions).assign(type="mention").head(size * 2),
        ]
    )
    return accounts, ties, posts


def conversation(seed=0, size=40, *, directed=True):
    return Dataset.build(*conversation_tables(seed, size), directed=directed)


def as_imported(dataset):
    """With the empty receipt of a dataset that came from no file."""
    return Imported(dataset, Receipt([], [], pd.DataFrame(columns=SKIPPED_COLUMNS, dtype="str")))


START = pd.Timestamp("2024-01-01", tz="UTC")


def posted(*rows, **columns):
    """Posts as a file would give them: each row is id, author, seconds from START and text."""
    posts = pd.DataFrame(rows, columns=["id", "author", "time", "text"]).assign(**columns)
    posts["time"] = START + pd.to_timedelta(posts["time"].astype(float), "s")
    return with_post_ties(None, None, posts)
