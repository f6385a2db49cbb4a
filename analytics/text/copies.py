"""Which posts are copies of one text, and so one piece of evidence."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from analytics.core.dataset import positions
from analytics.core.findings import Support
from analytics.core.patterns import LEADING_REPOSTS, PICTURE, SCHEME
from analytics.core.units import Units, alone_where_unknown

_LINK = rf"\s*(?:{SCHEME}|{PICTURE})[^\s…]*"
_CUT = r"(?:…|\.\.\.)$"
# A cut-off text that is shorter than this could be the start of many others.
_SHORTEST_STEM = 30


def text_units(posts: pd.DataFrame) -> np.ndarray:
    """A number for each post, which it shares with its original and the other copies.

    Copies name their original in `repost_of`, or have its words apart from case, links,
    "RT @name:" and a cut-off end. Numbers run from 0 in order of first appearance.
    """
    of_post, texts = pd.factorize(posts["text"])
    whole = pd.Series(texts, dtype="str").str.lower()
    whole = whole.str.replace(f"(?i){LEADING_REPOSTS}", "", regex=True)
    words = _without_links(whole)
    # Posts that are only a link are told apart by it.
    of_text, distinct = pd.factorize(words.mask(words == "", whole).replace("", None))
    unit = np.append(_uncut(pd.Series(distinct, dtype="str")), -1)[of_text][of_post]
    unit = alone_where_unknown(unit)
    if "repost_of" in posts and posts["repost_of"].notna().any():
        unit = _joined_to_originals(unit, posts)
    return np.asarray(pd.factorize(unit)[0])


def units_of(posts: pd.DataFrame) -> Units:
    return Units.given(text_units(posts), pd.factorize(posts["author"])[0], posts["time"])


def support_of(posts: pd.DataFrame, read: float = 1.0) -> Support:
    """What a sentence about these posts rests on."""
    return Support(int(text_units(posts).max(initial=-1)) + 1, "different texts", read)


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
