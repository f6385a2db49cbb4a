"""Which posts are one piece of evidence: the copies of a text, and the posts of an author."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from analytics.dataset import positions
from analytics.findings import FEWEST_UNITS, Support

_REPOST = r"^(?:(?:rt|mt):? @[\w.@-]+:?\s*)+"
_LINK = r"\s*(?:https?://|pic\.twitter\.com/)[^\s…]*"
_CUT = r"(?:…|\.\.\.)$"
# A cut-off text that is shorter than this could be the start of many others.
_SHORTEST_STEM = 30
_FEWEST_VOICES = 3


def text_units(posts: pd.DataFrame) -> np.ndarray:
    """A number for each post, which it shares with its original and the other copies.

    Copies name their original in `repost_of`, or have its words apart from case, links,
    "RT @name:" and a cut-off end. Numbers run from 0 in order of first appearance.
    """
    of_post, texts = pd.factorize(posts["text"])
    whole = pd.Series(texts, dtype="str").str.lower().str.replace(_REPOST, "", regex=True)
    words = _without_links(whole)
    # Posts that are only a link are told apart by it.
    of_text, distinct = pd.factorize(words.mask(words == "", whole).replace("", None))
    unit = np.append(_uncut(pd.Series(distinct, dtype="str")), -1)[of_text][of_post]
    unit = _alone_where_unknown(unit)
    if "repost_of" in posts and posts["repost_of"].notna().any():
        unit = _joined_to_originals(unit, posts)
    return np.asarray(pd.factorize(unit)[0])


def support_of(posts: pd.DataFrame, read: float = 1.0) -> Support:
    """What a sentence about these posts rests on."""
    return Support(int(text_units(posts).max(initial=-1)) + 1, "different texts", read)


@dataclass(frozen=True, eq=False)
class Units:
    """What each row has in common with others, as numbers from 0. Index it to take some rows."""

    text: np.ndarray
    author: np.ndarray  # who sent it; a row of no known author has one of its own
    voice: np.ndarray  # who first sent its text; -1 where the data is about that one account
    day: np.ndarray  # when its text was first sent

    @classmethod
    def of(cls, posts: pd.DataFrame) -> Self:
        return cls.given(text_units(posts), pd.factorize(posts["author"])[0], posts["time"])

    @classmethod
    def given(cls, text: np.ndarray, author: np.ndarray, times: pd.Series) -> Self:
        """For any rows in order of time, such as ties or sentences. An unknown author is -1."""
        _, first, text = np.unique(text, return_index=True, return_inverse=True)
        sent = np.bincount(author[author >= 0], minlength=1)
        written = np.bincount(author[first][author[first] >= 0], minlength=len(sent))
        # Authors are a sample of some public only if there are many. A few, or one who wrote
        # most of the texts, are the subject itself, and their evidence is what they wrote.
        is_subject = (written > len(first) / 2) | (np.count_nonzero(sent) < FEWEST_UNITS)
        is_subject = np.append(is_subject, False)[author]
        author = _alone_where_unknown(author)
        voice = np.where(is_subject, -1, author)[first]
        day = pd.factorize(times.iloc[first].dt.floor("D"))[0]
        sender = _alone_where_unknown(np.where(is_subject, -1, author))
        return cls(text, sender, voice[text], _alone_where_unknown(day)[text])

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(self.text[rows], self.author[rows], self.voice[rows], self.day[rows])

    def by_day(self) -> Self:
        """With days for authors: one day's posts tend to be on one subject, whoever wrote them."""
        return replace(self, author=self.text, voice=self.day)

    def support(self, read: float = 1.0) -> Support:
        return Support(int(np.count_nonzero(np.bincount(self.text))), "different texts", read)

    def once(self, group: np.ndarray | int = 0) -> np.ndarray:
        """Weights under which the copies of a text in a group add up to 1."""
        copies = crossed(self.text, group)
        return 1 / np.bincount(copies)[copies]

    def sources(self, group: np.ndarray) -> np.ndarray:
        """Clusters that never part a text's copies: its first author, where a group has several.
        Otherwise its day, where there are many, and failing that the text itself."""
        voices, days = (_distinct_in_group(each, group) for each in (self.voice, self.day))
        by_voice = (self.voice >= 0) & (voices >= _FEWEST_VOICES)
        occasion = np.where(days >= FEWEST_UNITS, 3 * self.day + 1, 3 * self.text + 2)
        return crossed(np.where(by_voice, 3 * self.voice, occasion), group)

    def senders(self, group: np.ndarray) -> np.ndarray:
        """Clusters that cut across those: what one account sent or passed on."""
        several = _distinct_in_group(self.author, group) >= _FEWEST_VOICES
        return crossed(_alone_where_unknown(np.where(several, self.author, -1)), group)


def crossed(first: np.ndarray, second: np.ndarray | int) -> np.ndarray:
    """A number for each pair of two numbers from 0, in order of first appearance."""
    return np.asarray(pd.factorize(first.astype(np.int64) << 32 | second)[0])


def _distinct_in_group(codes: np.ndarray, group: np.ndarray) -> np.ndarray:
    pairs = pd.unique(group.astype(np.int64) << 32 | (codes + 1))
    return np.bincount(pairs >> 32)[group]


def _alone_where_unknown(codes: np.ndarray) -> np.ndarray:
    return np.where(codes < 0, codes.max(initial=-1) + np.cumsum(codes < 0), codes)


def _without_links(texts: pd.Series) -> pd.Series:
    linked = texts.str.contains("/", regex=False)
    return texts.mask(linked, texts[linked].str.replace(_LINK, "", regex=True)).str.strip()


def _uncut(texts: pd.Series) -> np.ndarray:
    """For each distinct text, the place of a longer one that it was cut from, or its own."""
    place = np.arange(len(texts))
    cut = texts[texts.str.endswith(("…", "..."))]
    # The last word may be a stump, even of a link.
    stems = cut.str.replace(rf"\s*\S*\s?{_CUT}", "", regex=True)
    stems = stems[stems.str.len() >= _SHORTEST_STEM]
    if stems.empty:
        return place
    alike = positions(texts.str.slice(0, _SHORTEST_STEM), stems.str.slice(0, _SHORTEST_STEM)) >= 0
    ranked = texts[alike].sort_values()
    among, opening = ranked.to_numpy(object), stems.to_numpy(object)
    starts, ends = np.searchsorted(among, opening), np.searchsorted(among, opening + "\U0010ffff")
    fullness = (ranked.str.len() + 1e6 * ~ranked.index.isin(cut.index)).to_numpy()
    rows = ranked.index.to_numpy()
    for row, start, end in zip(stems.index, starts, ends, strict=True):
        place[row] = rows[start + fullness[start:end].argmax()]
    return _components(np.arange(len(place)), place, len(place))


def _joined_to_originals(unit: np.ndarray, posts: pd.DataFrame) -> np.ndarray:
    reposts = np.flatnonzero(posts["repost_of"].notna())
    named, originals = pd.factorize(posts["repost_of"].iloc[reposts].astype("str"))
    row = positions(pd.Series(originals), posts["id"])
    size = unit.max() + 1
    # An original that is not in the data still joins its reposts.
    original = np.where(row >= 0, unit[row], size + np.arange(len(row)))
    return _components(unit[reposts], original[named], size + len(row))[unit]


def _components(first: np.ndarray, second: np.ndarray, size: int) -> np.ndarray:
    links = sparse.coo_array((np.ones(len(first), bool), (first, second)), (size, size))
    return np.asarray(connected_components(links, directed=False)[1])
