"""Texts as the models read them: words, emoji and marks, each known to be negated or not.

`analytics.text.tokens` drops what carries feeling: negations, short words, emoji and punctuation.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from analytics.core.patterns import LINK
from analytics.emotions import emoji, english
from analytics.text.tokens import one_array

MOST_WORDS = 400  # of one text; the rest is not read

_NEGATION_REACH = 4
_NEGATIONS = ("not", "no", "never", "nothing", "nobody", "without", "hardly", "neither", "nor")
_CLAUSE_ENDS = (".", ",", "!", "?", "…", "but", "and", "because", "though", "only", "just")
_SHORT_FORMS = {"ca": "can", "wo": "will", "ai": "is", "sha": "shall"}
_NOT = re.compile(
    r"\b(do|does|did|is|are|was|were|has|have|had|ca|wo|ai|sha|could|would|should|must|need)"
    r"n(?:'?t|not)\b"
)
_NO_WORDS = re.compile(rf"{LINK}|[\w.+-]*@\w+(?:\.\w+)*|^RT$")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
# Python's \w leaves out the vowel signs of Indic scripts.
_LETTER = r"(?:[^\W\d_]|[\u0900-\u0dff])"
_PIECE = re.compile(rf"#?{_LETTER}+|'(?:s|m|re|ve|ll|d)\b|\d+|\.\.+|[!?.,;:]|{emoji.PATTERN}")
_MARKS = {";": ",", ":": ","}
_STRETCHED = re.compile(r"(.)\1\1")
_NEEDS_WORK = re.compile(r"(.)\1\1|no?t$|^(?:rt|xd)$")
_LONGEST_CHUNK = 200
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+\b")
_SHORT_TEXT = 80  # characters
_TEXTS_AT_ONCE = 100_000
_ENOUGH_TO_TELL = 280  # characters


@dataclass(frozen=True, eq=False)
class Reading:
    """Text i is `words[ids[starts[i]:starts[i + 1]]]`."""

    texts: Sequence[str]
    words: list[str]
    ids: np.ndarray
    starts: np.ndarray

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def rows(self) -> np.ndarray:
        """The text that each token is in."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def negated(self) -> np.ndarray:
        """Whether each token closely follows a negation in its clause."""
        places = np.arange(len(self.ids))

        def latest(words: Sequence[str]) -> np.ndarray:
            found = np.array([word in words for word in self.words], bool)[self.ids]
            return np.maximum.accumulate(np.where(found, places, -1))

        negation = latest(_NEGATIONS)
        in_clause = (negation > latest(_CLAUSE_ENDS)) & (negation >= self.starts[self.rows])
        return in_clause & (places > negation) & (places <= negation + _NEGATION_REACH)

    def total(self, of_word: Sequence[float]) -> np.ndarray:
        """For each text, the sum over its tokens of a value given for each of `words`."""
        return np.bincount(self.rows, np.asarray(of_word, float)[self.ids], minlength=len(self))

    def has_content(self) -> np.ndarray:
        return self.total([word[0].isalpha() or emoji.is_emoji(word) for word in self.words]) > 0

    def is_english(self) -> np.ndarray:
        """Emoji alone pass, being the same in every language."""
        passes = self.total([english.evidence_of_english(word) for word in self.words]) >= 0
        for row in np.flatnonzero(~passes).tolist():
            passes[row] = _is_english_but_for_names(self.texts[row])
        return passes


def _is_english_but_for_names(text: str) -> bool:
    """Names look foreign, and can outweigh the rest of "Thank you, Mayor De Blasio"."""
    if len(text) > _SHORT_TEXT or not _NAME.search(text):
        return False
    words = chain.from_iterable(map(words_of, _NAME.sub("", text).split()))
    evidence = list(map(english.evidence_of_english, words))
    return sum(evidence) >= 0 and max(evidence, default=0) >= 1


def read(texts: Sequence[str]) -> Reading:
    tokens = [
        list(islice(chain.from_iterable(map(words_of, text.split())), MOST_WORDS)) for text in texts
    ]
    ids, words = pd.factorize(np.fromiter(chain.from_iterable(tokens), object))
    return Reading(texts, words.tolist(), ids, np.cumsum([0, *map(len, tokens)]))


@lru_cache(maxsize=200_000)
def words_of(chunk: str) -> tuple[str, ...]:
    """The tokens in a run of characters between spaces."""
    if chunk.lower() in english.ranks() and not _NEEDS_WORK.search(chunk.lower()):
        return (chunk.lower(),)  # most chunks are plain words
    chunk = unicodedata.normalize("NFKC", html.unescape(chunk[:_LONGEST_CHUNK])).replace("’", "'")
    if face := emoji.EMOTICONS.get(chunk.lower()):
        return (face,)
    chunk = _NO_WORDS.sub(" ", chunk)
    if "#" in chunk:
        chunk = _CAMEL_CASE.sub(" #", chunk)
    chunk = _NOT.sub(lambda verb: f"{_SHORT_FORMS.get(verb[1], verb[1])} not", chunk.lower())
    words = [word for piece in _PIECE.findall(chunk) for word in _mended(piece)]
    # "!!!!!" says no more than "!!".
    return tuple(word for at, word in enumerate(words) if words[max(at - 2, 0) : at] != [word] * 2)


def _mended(piece: str) -> list[str]:
    if piece[0].isdigit():
        return ["0"]
    if piece.startswith(".."):
        return ["…"]
    if _STRETCHED.search(piece):
        piece = english.unstretched(piece)
    return english.words_in_hashtag(piece[1:]) if piece[0] == "#" else [_MARKS.get(piece, piece)]


def are_english(texts: pd.Series) -> np.ndarray:
    """`Reading.is_english`, for more texts than it is worth reading one by one."""
    codes, distinct = pd.factorize(texts.str.slice(0, _ENOUGH_TO_TELL))
    batches = (distinct[at : at + _TEXTS_AT_ONCE] for at in range(0, len(distinct), _TEXTS_AT_ONCE))
    return np.asarray(np.concatenate([*map(_passing, batches), np.zeros(0, bool)])[codes])


def _passing(texts: pd.Index) -> np.ndarray:
    """Most pass on the sum of their words' evidence, which is taken once for each distinct word."""
    split = pc.utf8_split_whitespace(one_array(texts))
    chunks = split.flatten().dictionary_encode()
    distinct = chunks.dictionary.to_pylist()
    evidence = np.array([sum(map(english.evidence_of_english, words_of(c))) for c in distinct])
    text = pc.list_parent_indices(split).to_numpy()
    passes = np.bincount(text, evidence[chunks.indices.to_numpy()], len(texts)) > 0
    passes[~passes] = read(texts[~passes].tolist()).is_english()
    return passes
