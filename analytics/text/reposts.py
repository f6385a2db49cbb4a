"""Which post each repost passes on, whether or not that post is in the data."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from analytics.core.dataset import Dataset, positions
from analytics.core.patterns import HANDLE, LEADING_REPOSTS, REPOST_SIGN

# Goes before the first repost's id, to name an original that is known only by its text.
BY_TEXT = "original-of:"

_UP_TO_THE_HANDLE = rf"(?s)^.*?{REPOST_SIGN}@"
_UP_TO_THE_WORDS = rf"(?s)^.*?{REPOST_SIGN}{HANDLE}:?\s*"


@dataclass(frozen=True, eq=False)
class Reposts:
    """Originals are numbered in the order of their first reposts."""

    dataset: Dataset
    original: np.ndarray  # for each post, the one that it passes on, or -1
    ids: pd.Series  # of the originals
    rows: np.ndarray  # the originals' among the posts, or -1
    first: np.ndarray  # the row of each one's first repost

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        """By the id that a repost names, or else by the account and the exact words it copies.

        Links count as words: one account's two posts may differ in nothing else.
        """
        posts = dataset.posts
        named = posts.get("repost_of", pd.Series(index=posts.index)).astype("str")
        named = named.mask((named == posts["id"]) | (named == ""))
        is_copy = posts["text"].str.contains(LEADING_REPOSTS)
        is_copy |= positions(posts["id"], repost_ties(dataset)["post"]) >= 0
        if (is_copy & named.isna()).any():
            named = named.fillna(_named_by_text(posts, named, is_copy))
        original, ids = pd.factorize(named)
        numbers, first = np.unique(original, return_index=True)
        known = pd.Series(ids, dtype="str")
        return cls(dataset, original, known, positions(known, posts["id"]), first[numbers >= 0])

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def authors(self) -> pd.Series:
        """Of the originals. An absent one's is the account that its first repost names."""
        posts, ties = self.dataset.posts, repost_ties(self.dataset)
        authors = _at(posts["author"], self.rows)
        first = posts.iloc[self.first].reset_index(drop=True)[authors.isna()]
        tied = _at(ties["target"], positions(first["id"], ties["post"])).set_axis(first.index)
        signed = first["text"][tied.isna() & first["text"].str.contains(_UP_TO_THE_HANDLE)]
        handles = signed.str.replace(_UP_TO_THE_HANDLE, "", regex=True)
        handles = handles.str.replace(r"(?s)[^\pL\pN_].*", "", regex=True)
        spelt = handles.groupby(handles.str.lower()).transform("first")
        return authors.fillna(tied).fillna(spelt[spelt != ""])

    @cached_property
    def texts(self) -> pd.Series:
        """Of the originals. An absent one's is what its first repost copied."""
        texts = self.dataset.posts["text"]
        copied = _at(texts, self.first)[self.rows < 0].str.replace(_UP_TO_THE_WORDS, "", regex=True)
        return _at(texts, self.rows).fillna(copied)

    def story_of(self, post_id: str) -> np.ndarray:
        """A mask of the posts: an original and its reposts, by its id or by any of theirs."""
        passed_on = self.original[(self.dataset.posts["id"] == post_id).to_numpy()]
        named = np.append(passed_on[passed_on >= 0], np.flatnonzero(self.ids == post_id))[:1]
        rows = np.arange(len(self.original))
        return np.isin(self.original, named) | np.isin(rows, self.rows[named])


def repost_ties(dataset: Dataset) -> pd.DataFrame:
    ties = dataset.ties
    return ties[ties["type"].str.lower().isin(["repost", "retweet"])]


def _named_by_text(posts: pd.DataFrame, named: pd.Series, is_copy: pd.Series) -> pd.Series:
    """The id that others with the same words name, or a made-up one."""
    signed = posts["text"][is_copy]
    words = signed.str.replace(_UP_TO_THE_WORDS, "", regex=True).str.strip()
    is_worded = (words != "") & signed.str.contains(_UP_TO_THE_WORDS)
    signed, words = signed[is_worded], words[is_worded]
    handles = signed.str.replace(_UP_TO_THE_HANDLE, "", regex=True)
    handles = handles.str.replace(r"(?s)[\s:].*", "", regex=True).str.lower()
    same = pd.factorize(handles + " " + words)[0]
    # An import links a copy to its original by the author, so here only those without one are.
    unsigned = posts[posts["author"].isna() & ~is_copy]
    present = _at(unsigned["id"], positions(words, unsigned["text"].str.strip()))
    known = named[signed.index].groupby(same).transform("first")
    made_up = BY_TEXT + posts["id"][signed.index].groupby(same).transform("first")
    return known.fillna(present.set_axis(signed.index)).fillna(made_up)


def _at(values: pd.Series, rows: np.ndarray) -> pd.Series:
    return pd.Series(values.array.take(rows, allow_fill=True))
