"""Rings of accounts planted in any data, and simulated crowds that only look like them."""

import numpy as np
import pandas as pd

from analytics.core.dataset import Dataset
from analytics.text.reposts import Reposts
from benchmarks.nulls import shapes

_COLUMNS = ["id", "author", "time", "text", "repost_of"]


def _reposts(prefix: str, authors: object, originals: object, times: object) -> pd.DataFrame:
    table = pd.DataFrame({"author": authors, "repost_of": originals, "time": times, "text": ""})
    return table.assign(id=shapes.names(np.arange(len(table)), prefix))[_COLUMNS]


def _seconds(values: np.ndarray) -> pd.TimedeltaIndex:
    return pd.to_timedelta(values // 1, "s")


def with_ring(
    random: np.random.Generator,
    dataset: Dataset,
    size: int,
    items: int,
    *,
    turnout: float = 1.0,
    own_items: bool = False,
    own_accounts: bool = False,
    seconds: float = 60,
) -> tuple[Dataset, set[str]]:
    """The data with a ring, and its members. Each joins a burst of so many `seconds` with the
    chance `turnout`. Items and accounts are the data's, unless they are the ring's own."""
    posts, reposts = dataset.posts, Reposts.of(dataset)
    named = reposts.ids.array.take(reposts.original, allow_fill=True)
    posts = posts.assign(repost_of=named)
    candidates = posts.dropna(subset="repost_of").sample(frac=1, random_state=random)
    bursts = candidates.drop_duplicates("repost_of").head(items)
    originals = shapes.names(np.arange(items), "pushed") if own_items else bursts["repost_of"]
    members = random.choice(posts["author"].dropna().unique(), size, replace=False)
    members = shapes.names(np.arange(size), "ring").to_numpy() if own_accounts else members
    item, member = np.nonzero(random.random((items, size)) < turnout)
    times = bursts["time"].array[item] + _seconds(random.uniform(0, seconds, len(item)))
    ring = _reposts("planted", members[member], originals.array[item], times)
    return Dataset.build(posts=pd.concat([posts, ring])), set(members)


def dealt_anew(random: np.random.Generator, dataset: Dataset) -> Dataset:
    """The reposts alone, with each post's times dealt out anew among those who reposted it."""
    reposts = Reposts.of(dataset)
    rows = np.flatnonzero(reposts.original >= 0)
    original, posts = reposts.original[rows], dataset.posts.iloc[rows]
    by_time, by_lot = (np.lexsort((each, original)) for each in (rows, random.random(len(rows))))
    authors, times = posts["author"].array[by_lot], posts["time"].array[by_time]
    return Dataset.build(posts=_reposts("r", authors, shapes.names(original[by_time], "p"), times))


def crowd(
    random: np.random.Generator, reposts: int = 10_000, *, viral: int = 2000, delay: float = 3600
) -> pd.DataFrame:
    """Reposts by unequally active accounts, none twice. One post has `viral` of them, and the
    others a heavy tail. Each post has its own speed, around a `delay` in seconds."""
    originals, accounts = reposts // 10, max(reposts // 3, viral)
    activity = np.arange(1, accounts + 1) ** -0.5
    everyone = random.choice(accounts, viral, replace=False, p=activity / activity.sum())
    drawn = {
        "item": np.append(np.zeros(viral, int), 1 + shapes.zipf(random, originals, reposts, 0.9)),
        "author": np.append(everyone, shapes.zipf(random, accounts, reposts, 0.5)),
    }
    item, author = pd.DataFrame(drawn).drop_duplicates().head(reposts).to_numpy().T
    born = shapes.times(random, originals + 1, 3).array[item]
    waits = random.exponential(random.lognormal(np.log(delay), 0.8, originals + 1)[item])
    return _reposts("r", shapes.names(author), shapes.names(item, "p"), born + _seconds(waits))


def fan_club(
    random: np.random.Generator, fans: int, items: int, mean_delay: float, days: int = 3
) -> pd.DataFrame:
    """Accounts that repost most of what one source posts, each in their own time."""
    item, fan = np.nonzero(random.random((items, fans)) < 0.8)
    times = shapes.times(random, items, days).array[item]
    times = times + _seconds(random.exponential(mean_delay, len(item)))
    return _reposts("f", shapes.names(fan, "fan"), shapes.names(item, "idol"), times)


def sittings(random: np.random.Generator, accounts: int = 600, days: int = 3) -> pd.DataFrame:
    """Accounts that now and then scroll back through one timeline, and repost much of it."""
    born = shapes.times(random, 150 * days, days).sort_values(ignore_index=True)
    starts = shapes.times(random, 3 * accounts, days)
    sitting, back = np.nonzero(random.random((len(starts), 10)) < 0.4)
    item = born.searchsorted(starts)[sitting] - 1 - back
    times = starts.array[sitting] + _seconds(15.0 * back)
    authors = shapes.names(sitting % accounts, "reader")
    return _reposts("s", authors, shapes.names(item, "seen"), times)[item >= 0]
