"""Groups that act together, differences between cascades, and who carries them."""

import numpy as np
import pandas as pd

import hopskip
from analytics.core.dataset import Dataset
from benchmarks import planted_rings
from benchmarks.nulls import Check, shapes
from components.charts.amplification import coordination, differences
from components.charts.amplification.trees import Groups


def _ring(random: np.random.Generator, size: int = 0) -> bool:
    fans = planted_rings.fan_club(random, 60, random.integers(4, 30), random.uniform(120, 900))
    parts = [planted_rings.crowd(random, 6000), fans, planted_rings.sittings(random, 200)]
    dataset = Dataset.build(posts=pd.concat(parts))
    if size:
        dataset, _ = planted_rings.with_ring(random, dataset, size, items=6)
    return coordination.together(hopskip.run("coordination", dataset, cache=False)).holds


def _cascades(random: np.random.Generator, gain: float = 1) -> bool:
    """An author's posts are alike in their reach, and all in one group."""
    posts = shapes.originals(random, 600, authors=200)
    author = pd.factorize(posts["author"])[0]
    group = random.choice(3, author.max() + 1)[author]
    appeal = random.lognormal(0, 0.7, author.max() + 1)[author] * np.where(group == 0, gain, 1)
    copies = np.minimum(appeal * random.pareto(1.3, len(posts)), 500).astype(int)
    source = posts.iloc[np.repeat(np.arange(len(posts)), copies)].reset_index(drop=True)
    names = shapes.names(source.index.to_numpy(), "r")
    reposts = source.assign(id=names, author=names, repost_of=source["id"])
    dataset = Dataset.build(posts=pd.concat([posts.assign(side=shapes.names(group, "g")), reposts]))
    result = hopskip.run("compare-cascades", dataset, by="side", cache=False)
    return differences.difference(result, "size", Groups("side", str, str)).holds


def _follows(random: np.random.Generator, size: int = 400) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Mutual follows in eight communities, among unequally sociable accounts; and the accounts."""
    sociable = random.lognormal(0, 0.5, size)
    community = np.arange(size) % 8
    chance = np.outer(sociable, sociable) * np.where(community[:, None] == community, 0.1, 0.004)
    tied = np.triu(random.random((size, size)) < chance, 1)
    source, target = np.nonzero(tied | tied.T)
    ends = {"source": shapes.names(source), "target": shapes.names(target), "type": "follow"}
    accounts = pd.DataFrame({"id": shapes.names(np.arange(size)), "sociable": sociable})
    return pd.DataFrame(ends), accounts


def _carried(
    random: np.random.Generator, follows: pd.DataFrame, cascades: list[list[str]]
) -> Dataset:
    """Each list has a post's author, and then those who repost it, a minute apart."""
    members = pd.Series(cascades).explode()
    turn, cascade = members.groupby(level=0).cumcount().to_numpy(), members.index.to_numpy()
    starts = shapes.times(random, len(cascades)).array[cascade]
    posts = pd.DataFrame({"author": members.array, "time": starts + pd.to_timedelta(turn, "min")})
    posts["id"] = shapes.names(cascade, "p") + shapes.names(turn, "-")
    posts["repost_of"] = (shapes.names(cascade, "p") + "-0").where(turn > 0)
    return Dataset.build(ties=follows, posts=posts)


def _hop_skippers(random: np.random.Generator, drawn_in: int = 0) -> bool:
    follows, accounts = _follows(random)
    network = hopskip.run("network", Dataset.build(ties=follows), top_percent=5, cache=False)
    flagged = set(network.tables["accounts"].query("hop_skipper")["id"])
    ids, weights = (
        accounts["id"].to_numpy(),
        (accounts["sociable"] / accounts["sociable"].sum()).to_numpy(),
    )
    cascades = []
    for size in np.minimum(2 + 2 * random.pareto(1.2, 500), 60).astype(int):
        members = list(random.choice(ids, size, replace=False, p=weights))
        cascades.append(
            members + list(random.choice(ids, drawn_in * bool(flagged & set(members[1:]))))
        )
    dataset = _carried(random, follows, cascades)
    result = hopskip.run("carriers", dataset, periods=2, top_percent=5, cache=False)
    return differences.hop_skippers(result).holds


def _simmelian(random: np.random.Generator, gain: float = 1) -> bool:
    """Sociable accounts repost more, and are also in more triads."""
    follows, accounts = _follows(random)
    mutual = hopskip.run("network", Dataset.build(ties=follows), cache=False).tables["mutual_ties"]
    back = mutual.rename(columns={"source": "target", "target": "source"})
    ties = pd.concat([mutual, back], ignore_index=True)
    keen = ties["target"].map(accounts.set_index("id")["sociable"])
    ties["chance"] = 0.08 * keen * np.where(ties["simmelian_triads"] > 0, gain, 1)
    heard = {
        source: (own["target"].to_numpy(), own["chance"].to_numpy())
        for source, own in ties.groupby("source")
    }
    cascades = []
    for author in random.choice(list(heard), 2000):
        partners, chances = heard[author]
        cascades.append([author, *partners[random.random(len(partners)) < chances]])
    result = hopskip.run("carriers", _carried(random, follows, cascades), periods=2, cache=False)
    return differences.simmelian_ties(result).holds


CHECKS = [
    Check(
        "amplification: a group acts together",
        "6,000 reposts with a viral post, 60 quick fans of one source, and readers of one timeline",
        _ring,
        "five accounts repost six posts together",
        lambda random: _ring(random, 5),
        quick_runs=8,
    ),
    Check(
        "amplification: cascades differ",
        "600 heavy-tailed cascades, whose 200 unequal authors are in three groups by lot",
        _cascades,
        "one group's are three times as large",
        lambda random: _cascades(random, 3),
        quick_runs=10,
    ),
    Check(
        "amplification: hop-skippers carry further",
        "500 cascades that sociable accounts join more often",
        _hop_skippers,
        "a hop-skipper draws in three more accounts",
        lambda random: _hop_skippers(random, 3),
        quick_runs=6,
    ),
    Check(
        "amplification: Simmelian ties carry more",
        "2,000 posts, which sociable partners repost more often",
        _simmelian,
        "Simmelian partners do so 1.6 times as often",
        lambda random: _simmelian(random, 1.6),
        quick_runs=6,
    ),
]
