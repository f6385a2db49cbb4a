"""What the text of a post marks up: @mentions, #hashtags and "RT @name"."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analytics.core.patterns import LINK
from analytics.text.tokens import one_array

# The patterns run in Arrow's RE2, whose \w is ASCII only.
_LETTER = r"\pL\pM\pN_"
_WORD = f"[{_LETTER}]+"
_HANDLE = rf"{_WORD}(?:[.\-]{_WORD})*"
# Stored datasets' identities rest on links that may start inside a word, and on "RT @" alone.
_URL, _REPOST_SIGN = LINK.replace(r"\b", ""), r"\bRT:? @"
# What stands before the sign in an e-mail address, a path or an HTML entity. Scripts that are
# written without spaces may run straight into a mention, so they are not listed.
_JOINED = r"[\p{Latin}\p{Cyrillic}\p{Greek}\pN_&/]"
_SLICE = 100_000

MOST_WORDS_IN_A_NAME = 4


def mentions(text: pd.Series) -> pd.DataFrame:
    """Each mention's `handle` and whether it `opens` the text, under the label of its text."""
    return _marked(text, "@", _HANDLE).rename(columns={"word": "handle"})


def mentions_of_names(text: pd.Series) -> pd.DataFrame:
    """As `mentions`, with the next few words too, for where people are called as "@Ada Quill"."""
    phrase = rf"{_HANDLE}(?:\.? {_HANDLE}){{0,{MOST_WORDS_IN_A_NAME - 1}}}"
    return _marked(text, "@", rf"{phrase}(?:#\d{{4}})?").rename(columns={"word": "handle"})


def hashtags(text: pd.Series, listed: pd.Series) -> pd.Series:
    """Each post's distinct hashtags in lower case, joined by spaces. "#1" is not one.

    Beside those in its text, a post may have some `listed` in any notation, as "frost, buses".
    """
    if len(text) > _SLICE:  # each step makes a copy
        parts = (slice(start, start + _SLICE) for start in range(0, len(text), _SLICE))
        return pd.concat([hashtags(text.iloc[part], listed.iloc[part]) for part in parts])
    if listed.notna().any():
        spaced = one_array(" " + listed.fillna(""))
        text = text + _series(
            pc.replace_substring_regex(spaced, f"[^{_LETTER}]+", " #"), text.index
        )
    tags = _marked(text.reset_index(drop=True), "#", _WORD)["word"].str.lower()
    found = tags[~tags.str.isdigit()].reset_index().drop_duplicates()
    starts = np.searchsorted(found["index"], np.arange(len(text) + 1))
    lists = pa.LargeListArray.from_arrays(starts, one_array(found["word"]))
    return _series(pc.binary_join(lists, pa.scalar(" ", pa.large_string())), text.index)


def reposts(text: pd.Series) -> pd.DataFrame:
    """The texts that hold "RT @name", split into `comment`, `handle` and the `copied` text."""
    text = text[np.asarray(pc.match_substring_regex(one_array(text), _REPOST_SIGN))]
    halves = pc.split_pattern_regex(one_array(text), _REPOST_SIGN, max_splits=1)
    comment, rest = pc.list_element(halves, 0), pc.list_element(halves, 1)
    parts = {
        "comment": comment,
        "handle": _opening(rest, _HANDLE),
        "copied": pc.replace_substring_regex(rest, rf"^{_HANDLE}:?\s*", "", max_replacements=1),
    }
    return pd.DataFrame({name: _series(part, text.index) for name, part in parts.items()}).dropna()


def _marked(text: pd.Series, sign: str, word: str) -> pd.DataFrame:
    """The words that follow a sign. Arrow has no "find all", so the texts are cut at the sign."""
    text = text[text.str.contains(sign, regex=False)]
    cut = pc.split_pattern(pc.replace_substring_regex(one_array(text), _URL, "~"), sign)
    pieces, owner = cut.flatten(), pc.list_parent_indices(cut).to_numpy()
    is_first = np.diff(owner, prepend=-1) != 0
    follows_sign = np.flatnonzero(~is_first)
    before = pc.utf8_slice_codeunits(pieces.take(follows_sign - 1), -1)
    stands_free = ~np.asarray(pc.match_substring_regex(before, _JOINED))
    labels = text.index[owner[follows_sign]]
    found = pd.DataFrame(
        {
            "word": _series(_opening(pieces.take(follows_sign), word), labels),
            "opens": is_first[follows_sign - 1] & np.asarray(pc.equal(before, "")),
        }
    )
    return found[stands_free].dropna()


def _opening(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.struct_field(pc.extract_regex(texts, f"^(?P<found>{pattern})"), 0)


def _series(texts: pa.Array, labels: pd.Index) -> pd.Series:
    return pd.Series(pd.array(texts, dtype="str"), index=labels)
