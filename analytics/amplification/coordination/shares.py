"""What each post passes on, as one item: an original, a link or a text."""

import numpy as np
import pandas as pd

from analytics.core.dataset import Dataset
from analytics.core.links import post_links
from analytics.core.patterns import LINK
from analytics.text.near_duplicates import UNGROUPED, near_duplicate_groups
from analytics.text.own_words import own_words
from analytics.text.reposts import Reposts

KINDS = ("repost", "link", "text")


def _is_timed(times: pd.Series) -> np.ndarray:
    """Where some rows have only a date, they all stand at midnight, and would seem together."""
    at_midnight = times == times.dt.normalize()
    has_dates_alone = max(times.count() / 10, 50) < at_midnight.sum() < times.count()
    return (times.notna() & ~(at_midnight & has_dates_alone)).to_numpy()


def shares_of(dataset: Dataset) -> pd.DataFrame:
    """In order of time: `post` and `account` as rows, `item`, `kind`, and `time` in µs.

    A post is one share however many links it has, or one press of a "share" button would count as
    again and again. Its item is the rarest thing that it has in common with another account.
    """
    posts = dataset.posts
    account = dataset.rows_of(posts["author"])
    is_usable = (account >= 0) & _is_timed(posts["time"])
    original = Reposts.of(dataset).original
    reposts = np.flatnonzero(is_usable & (original >= 0))
    written = posts[is_usable & (original < 0) & (posts["text"] != "").to_numpy()]
    links = post_links(posts[is_usable & (original < 0)], hidden_too=True)["link"]
    words = own_words(written["text"], dataset.accounts["id"]).str.replace(LINK, "", regex=True)
    texts = near_duplicate_groups(words) if len(words) else np.zeros(0, int)

    def of(kind: str, rows: np.ndarray, keys: np.ndarray) -> pd.DataFrame:
        number = KINDS.index(kind)
        item = keys.astype(np.int64) * len(KINDS) + number
        return pd.DataFrame({"post": rows, "account": account[rows], "item": item, "kind": number})

    own = pd.concat(
        [
            of("link", links.index.to_numpy(int), pd.factorize(links)[0]),
            of("text", written.index.to_numpy(int)[texts != UNGROUPED], texts[texts != UNGROUPED]),
        ],
        ignore_index=True,
    )
    sharers = own.groupby("item")["account"].transform("nunique")
    own = own.iloc[np.lexsort((sharers, sharers == 1))].drop_duplicates("post")
    shares = pd.concat([of("repost", reposts, original[reposts]), own])
    shares = shares.sort_values("post", ignore_index=True)
    times = posts["time"].dt.tz_localize(None).to_numpy().view(np.int64)
    return shares.assign(item=pd.factorize(shares["item"])[0], time=times[shares["post"]])
