"""The model that comes with Hopskip. `scripts/emotion_model` makes it.

Three judges score a text's emotions and its sentiment: a Bi-LSTM on pieces of words, weights for
runs of letters, and a small network on the encoder's vector, if there is one. Each language, in
each way of reading it, has its own calibrated blend of the three and its own held-out scores.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from analytics.core.parallel import in_threads
from analytics.emotions.bilstm import pooled_states
from analytics.emotions.model import Labelling
from analytics.emotions.pieces import Pieces, letter_runs
from analytics.emotions.scoring import Card

SHIPPED = Path(__file__).parent / "data" / "shipped.npz"
EMOTIONS = ("anger", "disgust", "fear", "joy", "sadness", "surprise", "neutral")
SENTIMENTS = ("negative", "neutral", "positive")
# The ways of reading a text: without the encoder, with its vector, or with an estimate of that.
WORDS, ENCODED, PROJECTED = "words", "encoded", "projected"
LEFT_OUT = "languages left out"  # the `test` of a language that has none of its own

_LETTERS_AT_ONCE = 400_000


@dataclass(frozen=True, eq=False)
class Texts:
    """Texts that are ready for the model. `ways.py` makes them."""

    plain: pd.Series
    language: np.ndarray  # an ISO 639-1 code, or "" where there is no word to tell by
    blend: np.ndarray  # a row of the model's `scores`, or -1 for a text that cannot be read
    vectors: Callable[[np.ndarray], np.ndarray] | None = None  # of the texts at some rows

    def __len__(self) -> int:
        return len(self.plain)


@dataclass(frozen=True, eq=False)
class ShippedModel(Labelling):
    arrays: Mapping[str, np.ndarray]
    pieces: Pieces
    # A row for each `language` and `way` that beats the commonest label, as `blends` has one.
    scores: pd.DataFrame
    card: Card | None  # on English comments, by words

    kind = "shipped"
    labels = EMOTIONS

    @property
    def thresholds(self) -> np.ndarray:  # type: ignore[override]
        return self.arrays["thresholds"]

    def probabilities(
        self, texts: Texts, progress: Callable[[float], None] = lambda _done: None
    ) -> np.ndarray:
        """A column for each of EMOTIONS, then of SENTIMENTS. An unread text's row is NaN."""
        found = np.full((len(texts), len(EMOTIONS) + len(SENTIMENTS)), np.nan)
        batches = _batches(np.flatnonzero(texts.blend >= 0), texts.plain.str.len().to_numpy())

        def blended(rows: np.ndarray) -> np.ndarray:
            blends = self.arrays["blends"][texts.blend[rows]]
            weights, scores = blends[:, :3], blends[:, 3]
            by_words, by_meaning = weights[:, 0].any(axis=1), weights[:, 2].any(axis=1)
            if by_words.any():
                judged = self.by_words(texts.plain.iloc[rows[by_words]])
                scores[by_words] += (weights[by_words, :2] * judged).sum(axis=1)
            if texts.vectors and by_meaning.any():
                judged = self.by_meaning(texts.vectors(rows[by_meaning]))
                scores[by_meaning] += weights[by_meaning, 2] * judged
            return probabilities_of(scores)

        self.pieces.cut(texts.plain[:0])  # or each thread would build the tokeniser
        for done, each in enumerate(in_threads(blended, batches)):
            progress(done / len(batches))
            found[batches[done]] = each
        return found

    def by_words(self, plain_texts: pd.Series) -> np.ndarray:
        """The scores of the Bi-LSTM and of the runs of letters, by text, judge and label."""
        arrays, (ids, starts) = self.arrays, self.pieces.cut(plain_texts)
        layers = [(arrays["W"], arrays["R"], arrays["B"])]

        def steps(places: np.ndarray) -> np.ndarray:
            return arrays["vectors"][ids[places]] * arrays["vector_step"]

        # Batches run side by side, which is quicker than sharing out each product.
        network = pooled_states(layers, starts, steps, threads=1) @ arrays["network_weights"]
        letters = letter_runs(plain_texts, arrays["rarity"]) @ self._run_weights
        return np.stack([network, letters], axis=1)

    def by_meaning(self, vectors: np.ndarray) -> np.ndarray:
        hidden = np.maximum(vectors @ self.arrays["hidden_weights"] + self.arrays["hidden_bias"], 0)
        return hidden @ self.arrays["meaning_weights"]

    @cached_property
    def _run_weights(self) -> np.ndarray:
        return self.arrays["run_weights"] * self.arrays["run_step"]

    def save(self, path: Path) -> None:
        about = {
            "pieces": self.pieces.names,
            "scores": self.scores.round(3).to_dict("list"),
            "card": self.card and self.card.model_dump(),
        }
        header = np.frombuffer(json.dumps(about, ensure_ascii=False).encode(), np.uint8)
        arrays = {**self.arrays, "piece_scores": self.pieces.scores, "header": header}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "ShippedModel":
        with np.load(path) as archive:
            arrays = dict(archive)
        about = json.loads(arrays.pop("header").tobytes())
        pieces = Pieces(about["pieces"], arrays.pop("piece_scores"))
        card = about["card"] and Card.model_validate(about["card"])
        return cls(arrays, pieces, pd.DataFrame(about["scores"]), card)


def _batches(rows: np.ndarray, letters: np.ndarray) -> list[np.ndarray]:
    """Of equal work, and of texts of like length, which share the network's steps."""
    rows = rows[np.argsort(letters[rows], kind="stable")]
    ends = letters[rows].cumsum()
    count = letters[rows].sum() // _LETTERS_AT_ONCE + 1
    cuts = np.searchsorted(ends, np.arange(1, count) * letters[rows].sum() / count)
    return np.split(rows, cuts)


def probabilities_of(scores: np.ndarray) -> np.ndarray:
    """A text may have any number of emotions, but has one sentiment."""
    emotions, sentiments = np.split(scores, [len(EMOTIONS)], axis=1)
    return np.hstack([expit(emotions), softmax(sentiments, axis=1)])


@cache
def shipped_model() -> ShippedModel:
    return ShippedModel.load(SHIPPED)
