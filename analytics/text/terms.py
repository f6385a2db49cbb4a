"""The sparse matrix of how often each post uses each term."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from analytics.text.stop_words import AUTOMATIC, detect_languages, stop_words
from analytics.text.tokens import GAP, Tokens, tokenise

DESCRIBING_COLUMNS = ("title", "label", "summary")


@dataclass(frozen=True, eq=False)
class TermMatrix:
    """Row i of `counts` is text i, and column j is `vocabulary[j]`. A bigram holds a space."""

    counts: sparse.csr_array
    vocabulary: pd.Index
    # Whose stop words were dropped.
    languages: tuple[str, ...]

    @property
    def is_word(self) -> np.ndarray:
        return ~np.asarray(self.vocabulary.str.contains(" ", regex=False), dtype=bool)

    def posts_using(self) -> np.ndarray:
        """For each term, the number of rows that have it."""
        return np.bincount(self.counts.indices, minlength=len(self.vocabulary))

    def pruned(self, min_posts: int, max_share: float, max_terms: int) -> "TermMatrix":
        """The commonest terms among those in `min_posts` rows and under `max_share` of all."""
        using = self.posts_using()
        allowed = np.flatnonzero((using >= min_posts) & (using < max_share * self.counts.shape[0]))
        kept = np.sort(allowed[np.argsort(-using[allowed], kind="stable")[:max_terms]])
        return replace(self, counts=self.counts[:, kept], vocabulary=self.vocabulary[kept])


def post_texts(posts: pd.DataFrame) -> pd.Series:
    """Each post's text, after its title, label and summary where it has them."""
    texts = posts["text"]
    for name, column in posts.items():
        if str(name).lower() in DESCRIBING_COLUMNS:
            # An import has already made a post's own title its first line.
            is_there = column.astype("str") == posts["text"].str.replace(
                r"(?s)\n.*", "", regex=True
            )
            texts = column.astype("str").mask(is_there).fillna("") + " . " + texts
    return texts


def term_matrix(
    texts: pd.Series,
    *,
    language: str = AUTOMATIC,
    extra_stop_words: Iterable[str] = (),
    bigrams: bool = False,
    min_posts: int = 2,
    max_share: float = 0.9,
    max_terms: int = 50_000,
) -> TermMatrix:
    """Count the terms of `dataset.posts["text"]`, or of `post_texts(dataset.posts)`."""
    tokens = tokenise(texts)
    languages = detect_languages(tokens) if language == AUTOMATIC else (language,)
    extra = tokenise(pd.Series(list(extra_stop_words), dtype="str")).words
    tokens = tokens.without(set(extra).union(*map(stop_words, languages)))

    is_word = tokens.ids != GAP
    counts = _counted(tokens.rows[is_word], tokens.ids[is_word], len(tokens), len(tokens.words))
    vocabulary = tokens.words
    if bigrams:
        pair_counts, pairs = _bigrams(tokens, min_posts)
        counts = sparse.hstack([counts, pair_counts], format="csr")
        vocabulary = vocabulary.append(pairs)
    return TermMatrix(counts, vocabulary, languages).pruned(min_posts, max_share, max_terms)


def tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    """Rows of unit length, with counts damped, so that long and short texts can be mixed."""
    using = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = 1 + np.log((1 + counts.shape[0]) / (1 + using))
    weights = counts.astype(np.float32)
    weights.data = ((1 + np.log(weights.data)) * rarity[counts.indices]).astype(np.float32)
    return unit_rows(weights)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    scaled = matrix.copy()
    scaled.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return scaled


def _bigrams(tokens: Tokens, min_uses: int) -> tuple[sparse.csr_array, pd.Index]:
    first, second = tokens.ids[:-1], tokens.ids[1:]
    joined = (first != GAP) & (second != GAP) & (tokens.rows[:-1] == tokens.rows[1:])
    size = max(len(tokens.words), 1)
    codes, keys = pd.factorize(first[joined].astype(np.int64) * size + second[joined], sort=True)
    common = np.bincount(codes, minlength=len(keys)) >= min_uses
    kept = common[codes]
    columns = (np.cumsum(common) - 1)[codes[kept]]
    pairs = tokens.words[keys[common] // size] + " " + tokens.words[keys[common] % size]
    return _counted(tokens.rows[:-1][joined][kept], columns, len(tokens), len(pairs)), pairs


def _counted(rows: np.ndarray, columns: np.ndarray, height: int, width: int) -> sparse.csr_array:
    ones = np.ones(len(rows), np.int32)
    return sparse.csr_array((ones, (rows, columns.astype(np.int32))), shape=(height, width))
