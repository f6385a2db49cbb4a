"""Networks of other things than accounts, which stand in a dataset's table of accounts."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from analytics.core.dataset import Dataset, positions

NetworkOf = Literal["accounts", "hashtags", "account-hashtag", "account-domain", "words"]

NETWORK_NAMES: dict[NetworkOf, str] = {
    "accounts": "accounts",
    "hashtags": "hashtags used together",
    "account-hashtag": "accounts and hashtags",
    "account-domain": "accounts and domains",
    "words": "words used together",
}
# For a methods paragraph, after "The nodes were".
_MADE: dict[NetworkOf, str] = {
    "hashtags": "hashtags, tied once for each different text that has both",
    "account-hashtag": "accounts and hashtags, with a tie for each use in a post or repost",
    "account-domain": "accounts and domains, with a tie for each link that is not shortened",
    "words": "the commonest content words, each tied to the few that share most texts with it "
    "beyond chance",
}
# The posts' column with the ids of the nodes that each uses, joined by spaces.
USES = "uses_nodes"
# An id starts with its kind, since an account may well be called "nytimes.com" or "rain".
_NODE_ID = "(?:hashtag|domain|word):"


def are_nodes(ids: pd.Series) -> np.ndarray:
    return ids.str.match(_NODE_ID).to_numpy(bool)


def how_made(network: NetworkOf) -> str:
    return f"The nodes, called accounts below, were {_MADE[network]}."


def node_noun(network: NetworkOf) -> str:
    return {"accounts": "account", "hashtags": "hashtag", "words": "word"}.get(network, "node")


def posts_behind(dataset: Dataset, ids: pd.Series) -> np.ndarray:
    """A mask of the posts that these accounts wrote, or that use these nodes."""
    behind = positions(dataset.posts["author"], ids) >= 0
    if USES in dataset.posts:
        used = dataset.posts[USES].str.split(" ").explode().astype("str")
        behind[used.index[positions(used, ids) >= 0]] = True
    return behind


def self_contained(dataset: Dataset) -> Dataset:
    """For a file, which when read makes an account of every author: here most are no node."""
    authors = dataset.posts["author"]
    is_no_node = authors.notna() & (dataset.rows_of(authors) < 0)
    if not is_no_node.any():
        return dataset
    posts = dataset.posts.assign(author=authors.mask(is_no_node), posted_by=authors)
    return replace(dataset, posts=posts)
