"""Splits texts into lower-case words, without links, @handles or bare numbers."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker
from scipy import sparse

from analytics.core.patterns import LINK

# Stands for punctuation or a dropped word, so that no phrase is formed across it.
GAP = -1
SHORTEST_WORD, LONGEST_WORD = 2, 40

_BYTES_AT_ONCE = 16_000_000
# Thai, Lao, Burmese, Khmer, Japanese and Chinese.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff]+")
_REWRITES = (
    (rf"{LINK}|[a-z0-9.-]+\.[a-z]{{2,}}/.*", " . "),
    (r"[\w.+-]*@[\w.@-]+|&[a-z]+;", " . "),  # handles, addresses and HTML entities
    (r"\pL+n['’]t\b|['’](?:s|re|ve|ll|d|m)\b", " "),  # English contractions
    (r"[#'’-]", " "),
    (r"[^\pL\pN\pM_ ]+|\x{fe0f}", " . "),
)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Text i is `ids[starts[i]:starts[i + 1]]`. An id is a place in the sorted `words`, or GAP."""

    words: pd.Index
    ids: np.ndarray
    starts: np.ndarray

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def rows(self) -> np.ndarray:
        """The text that each token is in."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    def uses(self) -> np.ndarray:
        """How often each word occurs."""
        return np.bincount(self.ids[self.ids != GAP], minlength=len(self.words))

    def counts(self) -> sparse.csr_array:
        """How often each text uses each word."""
        is_word = self.ids != GAP
        return counted(self.rows[is_word], self.ids[is_word], len(self), len(self.words))


def counted(rows: np.ndarray, columns: np.ndarray, height: int, width: int) -> sparse.csr_array:
    ones = np.ones(len(rows), np.int32)
    return sparse.csr_array((ones, (rows, columns.astype(np.int32))), shape=(height, width))


def tokenise(texts: pd.Series, shortest: int = SHORTEST_WORD) -> Tokens:
    """A word has `shortest` characters or more, one of them a letter. A hashtag loses its `#`."""
    chunks, chunk_ids, chunk_starts = _chunks(texts)
    # Most chunks repeat, so the slow work is done once for each distinct one.
    pieces = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(_cleaned(chunks)))
    words, piece_ids = _numbered(pieces.flatten(), shortest)

    offsets = pieces.offsets.to_numpy()
    by_chunk = pa.LargeListArray.from_arrays(offsets.astype(np.int64), piece_ids).take(chunk_ids)
    return Tokens(words, by_chunk.flatten().to_numpy(), by_chunk.offsets.to_numpy()[chunk_starts])


def compounds(texts: pd.Series) -> Tokens:
    """A row for each use of a written word that may be cut into several, as "co-pilot" is."""
    chunks, chunk_ids, _ = _chunks(texts)
    written = pd.Series(chunks, dtype="str")
    is_joined = written.str.contains(r"\pL[^\pL\pM]+\pL") & ~written.str.contains(_UNSPACED.pattern)
    return tokenise(written.take(chunk_ids[is_joined.to_numpy()[chunk_ids]]))


def _chunks(texts: pd.Series) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The distinct runs between spaces, each run's number, and where each text's runs start."""
    whole = one_array(texts.fillna(""))
    step = max(1, len(whole) * _BYTES_AT_ONCE // max(whole.nbytes, 1))
    batches, counts = [], [np.zeros(1, np.int64)]
    for start in range(0, max(len(whole), 1), step):
        split = pc.utf8_split_whitespace(whole.slice(start, step))
        batches.append(split.flatten().dictionary_encode())
        counts.append(np.diff(split.offsets.to_numpy()))
    encoded = pa.chunked_array(batches).unify_dictionaries().combine_chunks()
    return encoded.dictionary, encoded.indices.to_numpy(), np.cumsum(np.concatenate(counts))


def _cleaned(chunks: pa.Array) -> pa.Array:
    plain = pc.string_is_ascii(chunks)
    foreign = pd.Series(chunks.filter(pc.invert(plain)), dtype="str").str.normalize("NFKC")
    # NFKC takes a Thai vowel apart, which dictionaries write whole.
    foreign = foreign.str.replace("\u0e4d\u0e32", "\u0e33", regex=False)
    spaced = [_UNSPACED.sub(_spaced, chunk) for chunk in foreign.tolist()]
    chunks = pc.replace_with_mask(chunks, pc.invert(plain), pa.array(spaced, chunks.type))
    chunks = pc.utf8_lower(chunks)
    for pattern, replacement in _REWRITES:
        chunks = pc.replace_substring_regex(chunks, pattern, replacement)
    return chunks


def _spaced(run: re.Match[str]) -> str:
    """ICU has a dictionary for each script that is written without spaces."""
    return f" {' '.join(WordBreaker(run.group(), 'und'))} "


def _numbered(pieces: pa.Array, shortest: int) -> tuple[pd.Index, np.ndarray]:
    distinct = pc.unique(pieces)
    length = pc.utf8_length(distinct).to_numpy()
    has_letter = np.asarray(pc.match_substring_regex(distinct, r"\pL"), dtype=bool)
    words = distinct.filter(has_letter & (length >= shortest) & (length <= LONGEST_WORD)).sort()
    ids = pc.index_in(pieces, value_set=words).fill_null(GAP).to_numpy()
    return pd.Index(words, dtype="str"), ids


def one_array(text: pd.Series | pd.Index) -> pa.Array:
    """The texts as one Arrow array."""
    return pa.chunked_array(pa.array(text, pa.large_string())).combine_chunks()
