"""Texts as the shipped model reads them in any script: pieces of words, and runs of letters."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from analytics.core.patterns import HANDLE, LINK, PICTURE
from analytics.emotions.emoji import EMOTICONS
from analytics.text.tokens import one_array

MOST_LETTERS = 2_000  # of one text; the rest is not read
WORD_START = "▁"
RUN_BITS = 19

_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&amp;": "&", "’": "'"}
_EMOTICONS = "|".join(re.escape(face) for face in EMOTICONS if not face.isalpha())
_EMOTICON = re.compile(rf"(?<![^\s\w])(?:{_EMOTICONS})(?![\w/])")
_RUN_LENGTHS = (2, 3, 4, 5)
_MIXER = np.uint32(2_654_435_761)  # Knuth's multiplier spreads similar runs over the buckets


def plain(texts: pd.Series) -> pd.Series:
    """In lower case, without links or handles, and with spaces around every mark and emoji."""
    array = pc.utf8_slice_codeunits(one_array(texts), 0, MOST_LETTERS)
    for entity, letter in _ENTITIES.items():
        array = pc.replace_substring(array, entity, letter)
    array = pc.replace_substring_regex(array, rf"{LINK}|{PICTURE}\S*|{HANDLE}|^RT\b", " ")
    has_tag = pc.match_substring(array, "#")
    parted = pc.replace_substring_regex(array.filter(has_tag), r"(\p{Ll})(\p{Lu})", r"\1 \2")
    array = pc.utf8_lower(pc.utf8_normalize(pc.replace_with_mask(array, has_tag, parted), "NFKC"))
    has_face = pc.match_substring_regex(array, _EMOTICONS)
    faces = [_EMOTICON.sub(_as_emoji, text) for text in array.filter(has_face).to_pylist()]
    array = pc.replace_with_mask(array, has_face, pa.array(faces, array.type))
    for pattern, instead in (
        (r"[\p{Cf}\p{Sk}\x{fe0f}]", ""),  # joiners and skin tones
        (r"[^\pL\pM\pN'\s]", r" \0 "),
        (r"\pN+", "0"),
    ):
        array = pc.replace_substring_regex(array, pattern, instead)
    words = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(array))
    return pd.Series(pc.binary_join(words, pa.scalar(" ", array.type)), dtype="str")


def says_something(plain_texts: pd.Series) -> np.ndarray:
    return plain_texts.str.contains(r"\pL|\p{So}").to_numpy(bool)


def _as_emoji(found: re.Match[str]) -> str:
    return EMOTICONS[found[0]]


@dataclass(frozen=True, eq=False)
class Pieces:
    """Kudo's (2018) unigram model: a text is cut into the pieces with the best total score.

    The first piece stands for any letter that no other has.
    """

    names: list[str]
    scores: np.ndarray

    def cut(self, plain_texts: pd.Series) -> tuple[np.ndarray, np.ndarray]:
        """`ids` and `starts`: text i is `names[ids[starts[i]:starts[i + 1]]]`."""
        cut = [each.ids for each in self._tokenizer.encode_batch(plain_texts.tolist())]
        return np.fromiter(chain.from_iterable(cut), np.int32), np.cumsum([0, *map(len, cut)])

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer, models, piece_normalizers, pre_tokenizers

        vocabulary = list(zip(self.names, self.scores.tolist(), strict=True))
        tokenizer = Tokenizer(models.Unigram(vocabulary, unk_id=0))
        tokenizer.piece_normalizer = piece_normalizers.Metaspace(WORD_START)
        tokenizer.pre_tokenizer = pre_tokenizers.Split(WORD_START, "merged_with_next")
        return tokenizer.compile()


def letter_runs(plain_texts: pd.Series, rarity: np.ndarray) -> sparse.csr_array:
    """A row for each text, of about unit length, and a column for each bucket that runs hash to."""
    padded = " " + plain_texts + " "
    starts = np.append(0, padded.str.len().cumsum()).astype(np.int64)
    reach = max(_RUN_LENGTHS)
    letters = np.frombuffer(("".join(padded) + " " * reach).encode("utf-32-le"), np.uint32)
    left = np.repeat(starts[1:], np.diff(starts)) - np.arange(starts[-1])

    buckets = np.empty((len(left), len(_RUN_LENGTHS)), np.int32)
    hashed = np.ones(len(left), np.uint32)
    for length in range(1, reach + 1):
        hashed = (hashed + letters[length - 1 :][: len(left)]) * _MIXER
        hashed ^= hashed >> 15
        if length in _RUN_LENGTHS:
            buckets[:, _RUN_LENGTHS.index(length)] = hashed * _MIXER >> 32 - RUN_BITS
    weights = np.where(left[:, None] >= _RUN_LENGTHS, rarity[buckets], np.float32(0)).ravel()
    starts *= len(_RUN_LENGTHS)
    norms = np.sqrt(np.add.reduceat(weights**2, starts[:-1]))
    weights /= np.repeat(np.maximum(norms, 1), np.diff(starts))
    return sparse.csr_array((weights, buckets.ravel(), starts), (len(padded), len(rarity)))
