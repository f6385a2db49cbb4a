"""Finds each text's language, and the best way in which the shipped model can read it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from analytics.core.analysis import Context, DatasetInputs
from analytics.core.dataset import Dataset
from analytics.emotions.pieces import plain, says_something
from analytics.emotions.shipped import ENCODED, PROJECTED, WORDS, Texts, shipped_model
from analytics.text import encoder, vectors
from analytics.text.language import identify
from analytics.text.post_languages import post_languages
from analytics.text.tokens import tokenise

ENGLISH = "en"
# Projected vectors were scored with this many texts of a language encoded, and need as many.
ENCODED_TO_PROJECT = 1_000

_ENOUGH_TO_LEAN_ON = 20  # texts in one language
# How likely a lone text is to be in each language, before it is read.
_ODDS = {ENGLISH: 1.0, WORDS: 0.1, ENCODED: 0.03}


def of_strings(texts: pd.Series, meaning: str) -> Texts:
    """With `meaning` on, the encoder reads them all."""
    languages = pd.Series(identify(tokenise(texts, shortest=1)), dtype="str")
    return in_languages(texts, _checked(texts, languages), meaning)


def in_languages(texts: pd.Series, language: np.ndarray | str, meaning: str = "off") -> Texts:
    language = np.broadcast_to(np.asarray(language, object), len(texts))
    if meaning == "off":
        return _ready(texts, language, np.full(len(texts), WORDS, object))
    ready = _ready(texts, language, np.full(len(texts), ENCODED, object))
    read = np.flatnonzero(ready.blend >= 0)
    encoded = encoder.encode(vectors.as_read(texts.iloc[read]).tolist())
    return replace(ready, vectors=lambda rows: encoded[np.searchsorted(read, rows)])


def of_posts(
    texts: pd.Series, rows: np.ndarray, dataset: Dataset, meaning: str, context: Context
) -> Texts:
    """`texts` are the own words of the posts at `rows`. Their vectors are those of the topics."""
    language = _checked(texts, post_languages(dataset, context).iloc[rows])
    way = np.full(len(texts), WORDS, object)
    if meaning == "off":
        return _ready(texts, language, way)
    params = vectors.VectorsParams.parse({"meaning": meaning})
    layer = context.result(vectors.ANALYSIS, DatasetInputs(dataset), params).model
    text = layer.text_of_post[rows]
    is_encoded = np.append(layer.is_encoded, False)[text]
    has_terms = np.append(np.diff(layer.words.indptr) > 0, False)[text]
    encoded = pd.Series(text[is_encoded]).groupby(language[is_encoded]).nunique()
    way[has_terms & np.isin(language, encoded.index[encoded >= ENCODED_TO_PROJECT])] = PROJECTED
    way[is_encoded] = ENCODED
    return _ready(texts, language, way, lambda some: layer.as_encoded(text[some]))


def ways_of(texts: Texts) -> np.ndarray:
    """How each text is read, or None."""
    return np.append(shipped_model().scores["way"].to_numpy(object), [None])[texts.blend]


def _ready(
    texts: pd.Series,
    language: np.ndarray,
    way: np.ndarray,
    vectors_of: Callable[[np.ndarray], np.ndarray] | None = None,
) -> Texts:
    """Where a language has no score for the way on offer, its words are read, if those have one."""
    known = pd.MultiIndex.from_frame(shipped_model().scores[["language", "way"]])
    spoken = np.where(language == "", ENGLISH, language)  # emoji mean the same in every language
    way = np.where(language == "", WORDS, way)
    offered, by_words = (
        known.get_indexer(pd.MultiIndex.from_arrays([spoken, each]))
        for each in (way, np.full(len(way), WORDS, object))
    )
    read = plain(texts)
    blend = np.where(says_something(read), np.where(offered >= 0, offered, by_words), -1)
    return Texts(read, language, blend, vectors_of)


def _checked(texts: pd.Series, found: pd.Series) -> np.ndarray:
    """A short text with few like it looks like any language, so the usual ones get a head start."""
    language = found.fillna("").to_numpy(object, copy=True)
    alone = (found.map(found.value_counts()) < _ENOUGH_TO_LEAN_ON).to_numpy()
    if alone.any():
        scores = shipped_model().scores
        odds = scores["way"].map(_ODDS).groupby(scores["language"]).max()
        expected = {**odds, ENGLISH: _ODDS[ENGLISH]}
        again = identify(tokenise(texts[alone], shortest=1), expected)
        language[alone] = pd.Series(again, dtype="str").fillna("")
    return language
