"""Simulated data of any size."""

import numpy as np
import pandas as pd

from analytics.core.dataset import Dataset
from benchmarks.simulated_english import English

_START = pd.Timestamp("2024-01-01", tz="UTC")
_DAYS = 730
_STORIES = 40
_KINDS = {"post": 0.5, "reply": 0.2, "mention": 0.1, "repost": 0.2}


def social_network(
    accounts: int, ties: int, seed: int, *, groups: int = 50, returned: float = 0.4
) -> Dataset:
    """Exactly `ties` distinct ties with heavy-tailed degrees, four in five inside a group."""
    random = np.random.default_rng(seed)
    group = np.sort(random.integers(groups, size=accounts))
    popularity = np.cumsum(np.minimum(random.pareto(1.6, accounts) + 1, accounts / 100))
    edges = np.concatenate([[0], popularity])[np.searchsorted(group, np.arange(groups + 1))]

    def draw(low: np.ndarray | float, high: np.ndarray | float) -> np.ndarray:
        return np.searchsorted(popularity, random.uniform(low, high, 2 * ties))

    source = draw(0, popularity[-1])
    inside = draw(edges[group[source]], edges[group[source] + 1])
    target = np.where(random.random(2 * ties) < 0.8, inside, draw(0, popularity[-1]))
    # Each tie is followed by its answer, if it has one, so that cutting the list keeps the mix.
    both_ways = np.column_stack([source, target, target, source]).reshape(-1, 2)
    made = np.column_stack([np.ones(2 * ties, bool), random.random(2 * ties) < returned]).ravel()
    table = pd.DataFrame(both_ways[made], columns=["source", "target"])
    table = table[table["source"] != table["target"]].drop_duplicates().head(ties)
    people = pd.DataFrame({"id": np.arange(accounts), "group": group})
    return Dataset.build(people, table)


def conversation(accounts: int, ties: int, posts: int, seed: int) -> Dataset:
    """Two years of a `social_network`: profiles, dated follows, and posts in English.

    Stories flare up and fade, each mostly within some groups. Replies, mentions and reposts run
    along the follows, so they add rows to the ties but no pairs.
    """
    random = np.random.default_rng([seed, 1])
    english = English(_STORIES, random)
    network = social_network(accounts, ties, seed)
    source, target = network.tie_ends
    people = _profiles(network, english, random)
    ids = people["id"].array
    follows = pd.DataFrame({"source": ids[source], "target": ids[target], "type": "follow"})
    follows["time"] = _times(random.uniform(0, _DAYS, len(follows)))

    # Posting along a random tie makes activity as heavy-tailed as degree.
    along = random.integers(len(source), size=posts)
    story = _stories(network.accounts["group"].to_numpy(int)[source[along]], random)
    written = pd.DataFrame(
        {
            "id": "p" + pd.Series(np.arange(posts)).astype("str"),
            "author": ids[source[along]],
            "target": ids[target[along]],
            "time": _times(_days(story, random)),
            "type": random.choice(list(_KINDS), posts, p=list(_KINDS.values())),
            "text": english.posts(story),
            "hashtags": english.hashtags(story),
        }
    )
    written["text"] += (" #" + written["hashtags"]).fillna("")
    written = _addressed(written, random)
    acts = written[written["type"] != "post"].rename(columns={"author": "source", "id": "post"})
    return Dataset.build(
        people,
        pd.concat([follows, acts[["source", "target", "type", "time", "post"]]]),
        written.drop(columns=["target", "type"]),
    )


def _profiles(network: Dataset, english: English, random: np.random.Generator) -> pd.DataFrame:
    size = len(network.accounts)
    source, target = network.tie_ends
    names = english.people(size)
    followers = np.bincount(target, minlength=size) * random.lognormal(2, 1, size)
    following = np.bincount(source, minlength=size) * random.lognormal(2, 0.7, size)
    return pd.DataFrame(
        {
            "id": names.str.lower().str.replace(" ", "_") + network.accounts["id"],
            "name": names,
            "followers": followers.astype(int),
            "following": following.astype(int),
            "verified": followers > np.quantile(followers, 0.98),
            "statuses": random.lognormal(6, 2, size).astype(int),
            "created": _times(-random.uniform(0, 4000, size)),
            "region": "Region " + (network.accounts["group"] % 12).astype("str"),
        }
    )


def _stories(group: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Sizes fall as 1/rank, and half the posts are on their author's group's own story."""
    weight = 1 / np.arange(1, _STORIES + 1)
    anyones = random.choice(_STORIES, len(group), p=weight / weight.sum())
    return np.where(random.random(len(group)) < 0.5, group % _STORIES, anyones)


def _days(story: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Every fifth story runs throughout. The others rise quickly and fade slowly."""
    start, pace = random.uniform(0, _DAYS, _STORIES), random.uniform(3, 30, _STORIES)
    flaring = (start[story] + random.gamma(2, pace[story])) % _DAYS
    return np.where(story % 5 == 0, random.uniform(0, _DAYS, len(story)), flaring)


def _times(days: np.ndarray) -> pd.DatetimeIndex:
    return _START + pd.to_timedelta((days * 86_400).astype(int), unit="s")


def _addressed(posts: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """Replies and reposts take up the latest post of the account that they address, if any."""
    posts = posts.sort_values("time", ignore_index=True)
    earlier = posts.loc[posts["type"] == "post", ["time", "author", "id", "text", "hashtags"]]
    earlier = earlier.rename(columns={"author": "target"}).assign(written=earlier["time"])
    taken_up = pd.merge_asof(posts[["time", "target"]], earlier, on="time", by="target")
    kind = posts["type"].mask(taken_up["id"].isna() & (posts["type"] != "post"), "mention")
    is_repost, is_reply = kind == "repost", kind == "reply"
    soon_after = taken_up["written"] + (_times(random.exponential(0.5, len(posts))) - _START)
    handle = "@" + posts["target"]
    text = posts["text"].mask(kind != "post", handle + " " + posts["text"])
    return posts.assign(
        type=kind,
        time=posts["time"].mask(is_repost, soon_after),
        text=text.mask(is_repost, "RT " + handle + ": " + taken_up["text"]),
        hashtags=posts["hashtags"].mask(is_repost, taken_up["hashtags"]),
        reply_to=taken_up["id"].where(is_reply),
        repost_of=taken_up["id"].where(is_repost),
    )


def repost_network(
    accounts: int, ties: int, seed: int, *, camps: int = 2, inside: float = 0.9
) -> Dataset:
    """Everyone reposts a few hubs, mostly of their own camp, and most repost only once."""
    random = np.random.default_rng(seed)
    activity = random.pareto(1.3, accounts)
    more = random.choice(accounts, max(ties - accounts, 0), p=activity / activity.sum())
    source = np.append(np.arange(accounts), more)
    popularity = 1 / np.arange(1, max(accounts // 20 // camps, 2) + 1) ** 0.9
    hub = random.choice(len(popularity), len(source), p=popularity / popularity.sum())
    anywhere = random.integers(camps, size=len(source))
    target = hub * camps + np.where(random.random(len(source)) < inside, source % camps, anywhere)
    people = pd.DataFrame({"id": np.arange(accounts), "group": np.arange(accounts) % camps})
    return Dataset.build(
        people, pd.DataFrame({"source": source, "target": target, "type": "repost"})
    )
