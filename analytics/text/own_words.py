"""Which words of a post are its author's. Topics, emotions and narratives read only those."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analytics.core.dataset import positions
from analytics.core.patterns import HANDLE, LEADING_REPOSTS, REPOST_SIGN, SCHEME

# The patterns run in Arrow's RE2.
_OPEN, _CLOSE = '[“"«„「]', '[”"»“」]'
# The groups hold the borrowed words. A quotation that was cut short runs to the end.
_BORROWINGS = (
    rf"(?s)(?:{REPOST_SIGN})?{_OPEN} ?(?:{REPOST_SIGN})?{HANDLE} ?:(?:(.*){_CLOSE}|(.*))",
    rf"(?s)(?:{REPOST_SIGN}|^|\s){_OPEN}(?:{REPOST_SIGN})?{HANDLE} (?:(.*){_CLOSE}|(.*))",
    rf"(?s)(?:{REPOST_SIGN})?['‘] ?(?:{REPOST_SIGN})?{HANDLE}:(?:(.*)['’](?:\s|$)|(.*))",
    rf"(?s){REPOST_SIGN}{HANDLE}:?(.*)",
)
_MAY_BORROW = r"""(?:[RM]T:?|[“"«„「'‘]) ?@"""
_DEEPEST = 4  # reposts of quotations of reposts
_QUOTED_LINE = (
    r"(?m)^(?:On .{6,200} wrote:\s*\n)?[ \t]*(?:>|&gt;)+(?:[ \t\pL\pN\"“@].*)?\r?(?:\n|$)"
)
_CREDIT = rf"(?i)(?:[(\[|\-–—] ?)?\b(?:via|vía|h/t|ht|cc):? ?(?:{HANDLE}[:,]? ?)+[)\]]?"
# ".@ada says" has Ada as its subject: the dot is there to stop it from being a reply.
_ADDRESSEES = rf"^\s*(?:{HANDLE}[,:]?(?:\s+|$))+(?:[-–—:] )?"
_DOTTED_ADDRESSEES = rf"^\. ?{HANDLE}[,:]?(?:\s+{HANDLE}[,:]?)*\s+(?:[-–—:] )?([^\p{{Ll}}@\s&])"
# In "@ada shut the bridge", too, the sentence is about her.
_SUBJECT = rf"^{HANDLE} (?:\pL{{3,}}ed|is|was|has|says|said) (?:@|the |an? )[^?]*$"
_TAGGED_ON = rf"([.!?…]|{SCHEME}\S+|\s[-–—|])(?:\s+{HANDLE},?)+\s*$"
_NICK = r"^(?P<nick>[^\s:,]{2,40}) ?[:,](?:\s+|$)"
_NOT_WORDS = rf"{SCHEME}\S*|{HANDLE}|#[\pL\pN_]+|&\w+;|\b[RM]T\b"


def own_words(
    texts: pd.Series, names: pd.Series | None = None, *, copies: bool = True
) -> pd.Series:
    """Each text without its addressees, its credits, and the posts and lines that it quotes.

    A plain repost, which adds no word, is a copy of its original's own words; without `copies`
    it is empty. `names` are the accounts' ids, by which a chat's "nick:" is told from "Update:".
    """
    whole = pa.chunked_array([pa.array(texts.fillna(""), pa.large_string())]).combine_chunks()
    kept = _without(whole, _QUOTED_LINE, _has(whole, r"(?m)^[ \t]*(?:>|&gt;)"))
    if pc.any(_has(kept, "@")).as_py():  # compiling those patterns takes longer than a small corpus
        kept = _apart_from_handles(kept, copies)
    if names is not None:
        kept = _without(kept, _NICK, _opens_with(kept, names))
    return pd.Series(pd.array(pc.utf8_trim_whitespace(kept), dtype="str"), index=texts.index)


def _apart_from_handles(kept: pa.Array, copies: bool) -> pa.Array:
    """Without the reposts, quotations, credits and addressees that a handle marks."""
    reposted = LEADING_REPOSTS if copies else f"(?s){LEADING_REPOSTS}.*"
    kept = pc.replace_substring_regex(kept, reposted, "")
    borrows = _has(kept, _MAY_BORROW)
    kept = pc.replace_with_mask(kept, borrows, _unborrowed(kept.filter(borrows), copies))
    kept = _without(kept, _CREDIT, _has(kept, r"(?i)(?:via|vía|h/t|ht|cc):? ?@"))
    kept = pc.replace_substring_regex(kept, _DOTTED_ADDRESSEES, r"\1", max_replacements=1)
    kept = _without(kept, _ADDRESSEES, pc.and_not(_has(kept, r"^\s*@"), _has(kept, _SUBJECT)))
    return _without(kept, _TAGGED_ON, _has(kept, _TAGGED_ON), r"\1")


def _unborrowed(texts: pa.Array, copies: bool, depth: int = 1) -> pa.Array:
    """What each text adds to the post that it passes on, or else that post's own words."""
    added, inner = texts, pa.nulls(len(texts), texts.type)
    for pattern in _BORROWINGS:
        found = _has(added, pattern)
        # Only one of a pattern's groups takes part in a match.
        groups = r"\1\2" if "|(.*))" in pattern else r"\1"
        first = pc.and_(found, inner.is_null())
        borrowed = pc.replace_substring_regex(
            added.filter(first), rf"(?s)^.*?(?:{pattern}).*", groups, max_replacements=1
        )
        inner = pc.replace_with_mask(inner, first, pc.utf8_trim_whitespace(borrowed))
        added = _without(added, pattern, found)
    has_words = _has(pc.replace_substring_regex(added, _NOT_WORDS, ""), r"\pL|\p{So}")
    is_plain = pc.and_(inner.is_valid(), pc.invert(has_words))
    originals = inner.filter(is_plain)
    if not copies or depth == _DEEPEST:
        originals = pc.utf8_slice_codeunits(originals, 0, 0)
    elif pc.any(borrows := _has(originals, _MAY_BORROW)).as_py():
        nested = _unborrowed(originals.filter(borrows), copies, depth + 1)
        originals = pc.replace_with_mask(originals, borrows, nested)
    return pc.replace_with_mask(added, is_plain, originals)


def _opens_with(texts: pa.Array, names: pd.Series) -> pa.Array:
    nicks = pd.Series(pc.struct_field(pc.extract_regex(texts, _NICK), 0), dtype="str").dropna()
    known = names.dropna().astype("str").str.lower().drop_duplicates()
    opens = np.zeros(len(texts), bool)
    opens[nicks.index] = positions(nicks.str.lower(), known) >= 0
    return pa.array(opens)


def _has(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(texts, pattern)


def _without(texts: pa.Array, pattern: str, where: pa.Array, left: str = " ") -> pa.Array:
    """Replacing is far slower than matching, so it is kept to the texts that need it."""
    return pc.replace_with_mask(
        texts, where, pc.replace_substring_regex(texts.filter(where), pattern, left)
    )
