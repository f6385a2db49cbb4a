"""Whether there are communities, which attribute they follow, and their distinctive words."""

from functools import partial

import numpy as np
import pandas as pd

import hopskip
from analytics.core.dataset import Dataset
from benchmarks.nulls import Check, shapes
from benchmarks.nulls.network import camps, holds, ties_of
from benchmarks.simulated import repost_network
from components.charts.communities import profiles as charts


def _divided(ties: pd.DataFrame, *, directed: bool = True) -> bool:
    dataset = Dataset.build(ties=ties, directed=directed)
    return holds("community-chance", dataset, partial(charts.divided, ""))


def _reposts(random: np.random.Generator, inside: float = 0, *, directed: bool = True) -> bool:
    source, target = random.integers(800, size=1200), shapes.zipf(random, 40, 1200, 0.8)
    source = np.where(random.random(1200) < inside, source // 4 * 4 + target % 4, source)
    return _divided(ties_of(source + 40, target), directed=directed)


def _sparse(random: np.random.Generator, inside: float = 0) -> bool:
    return _divided(ties_of(*camps(random, inside, 300, 600, power=0)), directed=False)


def _make_up(random: np.random.Generator, following: float = 0) -> bool:
    accounts = shapes.many_columns(random, shapes.names(np.arange(200)), 12)
    camp = np.array(list("abcd"))[np.arange(200) % 4]
    accounts["c0"] = accounts["c0"].mask(random.random(200) < following, camp)
    dataset = Dataset.build(accounts, ties_of(*camps(random, 0.8)))
    result = hopskip.run("community-profiles", dataset, cache=False)
    names = result.tables["purity"]["attribute"]
    return any(charts.explained_by(result, name).holds for name in names)


def _words(random: np.random.Generator, saying: float = 0) -> bool:
    posts = shapes.originals(random, 600, authors=200)
    in_camp = posts["author"].str[1:].astype(int) % 4 == 0
    posts.loc[in_camp & (random.random(600) < saying), "text"] += " floodgate"
    posts = shapes.with_reposts(random, posts, accounts=200, most=50 * (not saying))
    dataset = Dataset.build(ties=ties_of(*camps(random, 0.8)), posts=posts)
    words = hopskip.run("communities", dataset, cache=False).tables["words"]["word"]
    return bool((words == "floodgate").any() if saying else len(words))


def _standing(random: np.random.Generator, more: float = 1) -> bool:
    """Accounts below 90 are in triads, and the next 110 in pairs."""
    trios, pairs = np.arange(90).reshape(-1, 3), np.arange(90, 200, 2)
    ties = pd.concat(
        [ties_of(trios.ravel(), np.roll(trios, 1, 1).ravel()), ties_of(pairs, pairs + 1)]
    )
    rate = random.lognormal(0.5, 1, 200) * np.where(np.arange(200) < 90, more, 1)
    authors = np.repeat(np.arange(200), random.poisson(rate))
    posts = pd.DataFrame(
        {"id": shapes.names(np.arange(len(authors))), "author": shapes.names(authors)}
    )
    return holds(
        "community-activity",
        Dataset.build(ties=ties, posts=posts, directed=False),
        lambda result: charts.activity_by_standing(result, "posts").finding,
    )


def _has_camps(ties: pd.DataFrame) -> bool:
    return bool(hopskip.run("camps", Dataset.build(ties=ties), cache=False).summary["camps"])


def _sides(random: np.random.Generator, inside: float = 0) -> bool:
    return _has_camps(repost_network(600, 1500, random.integers(2**31), inside=inside).ties)


def _small_sides(random: np.random.Generator, inside: float = 0) -> bool:
    return _has_camps(ties_of(*camps(random, inside, 60, 240, power=0)))


def _bundles(random: np.random.Generator, leaning: float = 0) -> bool:
    source = random.integers(320, size=1800)
    anyone, is_inside = random.integers(320, size=1800), random.random(1800) < 0.88
    other = np.where(random.random(1800) < leaning, anyone // 2 * 2 + source % 2, anyone)
    return _has_camps(ties_of(source, np.where(is_inside, anyone // 16 * 16 + source % 16, other)))


def _lasting(random: np.random.Generator, *, same: bool = False) -> bool:
    """Four camps in each of two months."""
    months = []
    for month in ("2024-01-15", "2024-02-15"):
        who = np.arange(200) if same else random.permutation(200)
        source, target = camps(random, 0.8, 200, 800, power=0)
        months.append(ties_of(who[source], who[target]).assign(time=pd.Timestamp(month, tz="UTC")))
    dataset = Dataset.build(ties=pd.concat(months))
    return (
        hopskip.run("community-history", dataset, period="1M", cache=False).summary["stay_together"]
        > 0
    )


CHECKS = [
    Check(
        "camps: among reposts",
        "600 accounts repost 30 hubs at random",
        _sides,
        "80% of reposts keep to one of two camps",
        lambda random: _sides(random, 0.8),
        quick_runs=8,
    ),
    Check(
        "camps: in a small network",
        "240 random ties among 60 accounts",
        _small_sides,
        "80% of ties keep to one of four camps",
        lambda random: _small_sides(random, 0.8),
        quick_runs=8,
    ),
    Check(
        "camps: among many communities",
        "16 tight communities, tied to each other at random",
        _bundles,
        "70% of the ties between them keep to one of two camps",
        lambda random: _bundles(random, 0.7),
        quick_runs=6,
    ),
    Check(
        "communities: from period to period",
        "four communities, whose members are dealt out anew each month",
        _lasting,
        "they keep their members",
        partial(_lasting, same=True),
        quick_runs=8,
    ),
    Check(
        "communities: activity by kind of tie",
        "200 accounts in triads or pairs, posting at heavy-tailed rates",
        _standing,
        "those in triads post twice as much",
        lambda random: _standing(random, 2),
        quick_runs=8,
    ),
    Check(
        "communities: among stars",
        "800 accounts repost 40 hubs at random",
        _reposts,
        "70% of reposts keep to one of four camps",
        lambda random: _reposts(random, 0.7),
        quick_runs=12,
    ),
    Check(
        "communities: among undirected stars",
        "the same, without direction",
        partial(_reposts, directed=False),
        "the same",
        lambda random: _reposts(random, 0.7, directed=False),
        quick_runs=12,
    ),
    Check(
        "communities: in a sparse network",
        "600 random ties among 300 accounts",
        _sparse,
        "75% of ties keep to one of four camps",
        lambda random: _sparse(random, 0.75),
        quick_runs=12,
    ),
    Check(
        "communities: make-up",
        "four camps, and twelve random columns",
        _make_up,
        "one column gives the camp of half the accounts",
        lambda random: _make_up(random, 0.5),
        quick_runs=8,
    ),
    Check(
        "communities: distinctive words",
        "four camps that write and repost alike",
        _words,
        "one camp has a word in a third of its posts",
        lambda random: _words(random, 1 / 3),
        quick_runs=8,
    ),
]
