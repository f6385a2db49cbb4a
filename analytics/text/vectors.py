"""A vector for each of a dataset's different texts, made once for every analysis that wants it.

The encoder reads a bounded sample. A regression from words, learnt on that sample, gives the rest
their vectors, so the time does not grow with the encoder's cost. Without the encoder, the vectors
come from a latent semantic analysis.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from analytics.core import citations
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.params import Params
from analytics.core.patterns import LINK, PICTURE
from analytics.stats.ratios import ratios, unit
from analytics.text import encoder
from analytics.text.distinct import distinct_texts
from analytics.text.lsa import lsa_axes
from analytics.text.meaning import Meaning
from analytics.text.terms import term_matrix, tf_idf, typed_columns

# The encoder reads a tenth of the texts, but no fewer and no more than these.
FEWEST_ENCODED, MOST_ENCODED = 6_000, 20_000
_USUAL_LETTERS, _MOST_LETTERS = 140, 560  # fewer are read of texts that are longer than usual
_MOST_COPIED_PART = 10  # up to one part in these of the sample
_MOST_WORDS = 30_000
_RIDGE = 1.0
_RIDGE_STEPS = 12
_EVERY_HELD_OUT = 20
_LSA_DIMENSIONS, _MOST_IN_LSA = 100, 40_000
_ROWS_AT_ONCE = 20_000


class VectorsParams(Params):
    meaning: Meaning = "auto"


@dataclass(frozen=True, eq=False)
class TextVectors:
    """Texts are numbered in order of their first posts. Vectors are centred, and of length 1."""

    text_of_post: np.ndarray  # -1 for a post without words
    words: sparse.csr_array  # each text's TF-IDF
    forms: pd.Series  # the column of each written word
    projection: np.ndarray  # from words to vectors
    # The texts that the encoder read, rising; their vectors as it gave them; and the mean of those.
    encoded_texts: np.ndarray
    encoded: np.ndarray
    centre: np.ndarray
    # The mean cosine of projected vectors with the encoder's own, on held-out texts.
    fidelity: float | None

    def __len__(self) -> int:
        return self.words.shape[0]

    @property
    def by_meaning(self) -> bool:
        return len(self.encoded_texts) > 0

    @property
    def is_encoded(self) -> np.ndarray:
        return np.bincount(self.encoded_texts, minlength=len(self)) > 0

    def of(self, texts: np.ndarray) -> np.ndarray:
        """A text that was not encoded, and has no known word, gets zeros."""
        vectors = self._projected(self.words[texts])
        read = self.is_encoded[texts]
        vectors[read] = self.encoded[np.searchsorted(self.encoded_texts, texts[read])] - self.centre
        return unit(vectors)

    def as_encoded(self, texts: np.ndarray) -> np.ndarray:
        """The encoder's own vectors, which are not centred, or else estimates of them."""
        read = self.is_encoded[texts]
        # Encoded vectors have length 1, which fixes their mean squared distance from the centre.
        spread = np.sqrt(max(1 - float(self.centre @ self.centre), 0))
        vectors = self.centre + np.float32(spread) * self.of(texts)
        vectors[read] = self.encoded[np.searchsorted(self.encoded_texts, texts[read])]
        return vectors

    def of_query(self, text: str) -> np.ndarray:
        """The vector of a text that is not in the data."""
        if self.by_meaning:
            return unit(encoder.encode([text]) - self.centre)[0]
        columns = typed_columns(self.forms, text)
        return unit(self.projection[columns].sum(axis=0, keepdims=True))[0]

    def similarity(self, vector: np.ndarray) -> np.ndarray:
        """Each text's cosine with a vector of length 1."""
        parts = np.array_split(np.arange(len(self)), len(self) // _ROWS_AT_ONCE + 1)
        return np.concatenate([self.of(part) @ vector for part in parts])

    def _projected(self, words: sparse.csr_array) -> np.ndarray:
        vectors = words @ self.projection
        if not self.by_meaning:
            vectors[np.diff(words.indptr) > 0] -= self.centre
        return vectors


def as_read(texts: pd.Series) -> pd.Series:
    """What the encoder is given of a post's own words."""
    return texts.str.replace(rf"{LINK}|{PICTURE}\S*", "", regex=True).str.strip()


def ridge(features: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """The weights of a ridge regression, by conjugate gradients on all the targets at once."""
    by_feature = features.T.tocsr()
    scale = 1 / (by_feature.power(2).sum(axis=1)[:, None] + np.float32(_RIDGE))
    residual = by_feature @ targets
    weights, direction = np.zeros_like(residual), scale * residual
    size = float(np.vdot(residual, direction))
    for _ in range(_RIDGE_STEPS):
        if size < 1e-12:
            break
        image = by_feature @ (features @ direction) + _RIDGE * direction
        step = size / float(np.vdot(direction, image))
        weights += step * direction
        residual -= step * image
        scaled = scale * residual
        size, before = float(np.vdot(residual, scaled)), size
        direction = scaled + size / before * direction
    return weights


def _vectors(inputs: DatasetInputs, params: VectorsParams, context: Context) -> Result:
    context.progress(0, "Preparing the text")
    units, texts = distinct_texts(inputs.dataset.posts)
    texts = as_read(texts)
    has_words = texts.str.contains(r"\pL").to_numpy()
    text_of_post = np.where(has_words, np.cumsum(has_words) - 1, -1)[units]
    texts = texts[has_words]
    terms = term_matrix(texts, max_terms=_MOST_WORDS)
    words = tf_idf(terms.counts)
    if params.meaning == "on" and len(texts):
        copies = np.bincount(text_of_post[text_of_post >= 0])
        sample = stratified(copies, how_many_encoded(texts))
        step = f"Reading {len(sample):,} texts by meaning"
        encoded = encoder.encode(texts.iloc[sample].tolist(), lambda at: context.progress(at, step))
        parts = _from_the_encoder(words, sample, encoded)
    else:
        parts = _from_words(words)
    vectors = TextVectors(text_of_post, words, terms.forms, *parts)
    return Result(
        summary={
            "meaning": params.meaning,
            "texts": len(vectors),
            "encoded": len(vectors.encoded_texts),
            "fidelity": vectors.fidelity,
        },
        tables={},
        methods=_methods(vectors),
        citations=(citations.REIMERS_GUREVYCH_2020,) * vectors.by_meaning,
        model=vectors,
    )


def how_many_encoded(texts: pd.Series) -> int:
    letters = max(texts.str.len().clip(upper=_MOST_LETTERS).mean(), _USUAL_LETTERS)
    allowed = np.clip(len(texts) / 10, FEWEST_ENCODED, MOST_ENCODED) * _USUAL_LETTERS / letters
    return min(len(texts), int(allowed))


def stratified(copies: np.ndarray, count: int) -> np.ndarray:
    """The most copied texts, which stand for many posts, and an even sample of the rest."""
    leading = np.argsort(-copies, kind="stable")[: count // _MOST_COPIED_PART]
    leading = leading[copies[leading] > 1]
    rest = np.delete(np.arange(len(copies)), leading)
    return np.union1d(leading, rest[_spread(len(rest), count - len(leading))])


def _spread(size: int, count: int) -> np.ndarray:
    """A systematic sample. Texts are in order of time, so every stretch has its share."""
    return np.arange(count) * size // max(count, 1)


def projected_from(sample: pd.Series, encoded: np.ndarray, others: pd.Series) -> np.ndarray:
    """What `as_encoded` would give the other texts, in a dataset where the sample was encoded."""
    terms = term_matrix(pd.concat([sample, others], ignore_index=True), max_terms=_MOST_WORDS)
    words, every = tf_idf(terms.counts), np.arange(len(sample) + len(others))
    parts = _from_the_encoder(words, every[: len(sample)], encoded)
    return TextVectors(every, words, terms.forms, *parts).as_encoded(every[len(sample) :])


def _from_the_encoder(words: sparse.csr_array, sample: np.ndarray, encoded: np.ndarray) -> tuple:
    centre = encoded.mean(axis=0)
    centred, fidelity = unit(encoded - centre), None
    if len(sample) < words.shape[0]:
        held_out = np.arange(len(sample)) % _EVERY_HELD_OUT == 1
        projection = ridge(words[sample[~held_out]], centred[~held_out])
        agreement = unit(words[sample[held_out]] @ projection) * centred[held_out]
        fidelity = float(ratios(agreement.sum(), held_out.sum(), undefined=0.0))
    else:
        projection = np.zeros((words.shape[1], len(centre)), np.float32)
    return projection, sample, encoded.astype(np.float16), centre, fidelity


def _from_words(words: sparse.csr_array) -> tuple:
    fitted = words[_spread(words.shape[0], min(words.shape[0], _MOST_IN_LSA))]
    projection, centre = np.zeros((words.shape[1], 1), np.float32), np.zeros(1, np.float32)
    if fitted.nnz:
        projection = np.ascontiguousarray(lsa_axes(fitted, _LSA_DIMENSIONS, seed=0).T)
        centre = (fitted @ projection).mean(axis=0)
    return projection, np.zeros(0, int), np.zeros((0, len(centre)), np.float16), centre, None


def _methods(vectors: TextVectors) -> str:
    if not vectors.by_meaning:
        return "Texts were compared by a latent semantic analysis of their words, with no encoder."
    read = (
        f"{encoder.NAME} (Reimers & Gurevych, 2020; revision {encoder.REVISION[:8]}, quantised), "
        f"up to their first {encoder.MOST_TOKENS} tokens"
    )
    if vectors.fidelity is None:
        return f"All {len(vectors):,} different texts were encoded by {read}."
    return (
        f"Of {len(vectors):,} different texts, a sample of {len(vectors.encoded_texts):,}, "
        f"stratified by time and holding the most copied, were encoded by {read}. A ridge "
        "regression from words gave the others' vectors, whose mean cosine with the encoder's on "
        f"held-out texts was {vectors.fidelity:.2f}."
    )


ANALYSIS = Analysis(
    name="text-vectors",
    description="A vector for each different text.",
    inputs=DatasetInputs,
    params=VectorsParams,
    compute=_vectors,
    needs=("text",),
)
