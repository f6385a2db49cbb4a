"""A user's emotion model: features of a text, and a calibrated weight for each and each label."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.special import expit, softmax

from analytics.core.analysis import FileInput
from analytics.emotions.bilstm import BiLstm
from analytics.emotions.encoder import Encoder
from analytics.emotions.scoring import Card
from analytics.emotions.terms import Terms
from analytics.emotions.tokeniser import Reading, read

UNTAGGED = "untagged"
NEUTRAL = "neutral"
# Labels become columns, beside these.
RESERVED = frozenset({"id", "emotion", "emotions", "text", "sentence", UNTAGGED})

DESCRIPTIONS = {
    "shipped": "Hopskip's shipped model, a Bi-LSTM on pieces of words beside weights for runs of "
    "letters, trained on GoEmotions, XED, BRIGHTER and model-labelled texts",
    "linear": "a logistic regression on words, pairs of words and runs of letters",
    "encoder": "a logistic regression on a sentence encoder's vectors and word features",
    "bilstm": "a Bi-LSTM on fastText vectors and word-emotion lexicon features",
}

Features = Terms | Encoder | BiLstm


class Labelling:
    """From a row of probabilities to labels. An untagged text's row is NaN."""

    labels: tuple[str, ...]
    # Where a text may have several labels, the probability from which each counts.
    thresholds: np.ndarray | None

    def likeliest(self, probabilities: np.ndarray) -> np.ndarray:
        return likeliest(probabilities, self.labels)

    def present(self, probabilities: np.ndarray) -> np.ndarray:
        """Which labels each row has: the likeliest, and any other that passes its threshold."""
        found = self.likeliest(probabilities)[:, None] == np.array(self.labels, object)
        return found if self.thresholds is None else found | (probabilities >= self.thresholds)


def likeliest(probabilities: np.ndarray, labels: Sequence[str]) -> np.ndarray:
    """Each row's likeliest label, or UNTAGGED."""
    place = np.where(np.isnan(probabilities[:, 0]), -1, probabilities.argmax(axis=1))
    return np.array([*labels, UNTAGGED], object)[place]


@dataclass(frozen=True, eq=False)
class Part:
    features: Features
    weights: np.ndarray  # a row for each feature and a column for each label


@dataclass(frozen=True, eq=False)
class EmotionModel(Labelling, FileInput):
    """A label's score is `bias` plus the sum over the parts, with the calibration folded in."""

    kind: str
    labels: tuple[str, ...]
    parts: tuple[Part, ...]
    bias: np.ndarray
    thresholds: np.ndarray | None = None
    english_only: bool = True
    card: Card | None = None

    @classmethod
    def read(cls, path: Path) -> "EmotionModel":
        from analytics.emotions.model_file import load

        return load(path)

    @cached_property
    def identity(self) -> str:
        digest = hashlib.sha256(repr((self.labels, self.english_only, self.card)).encode())
        for array in (self.bias, *(part.weights for part in self.parts)):
            digest.update(array.tobytes())
        return digest.hexdigest()[:20]

    def probabilities(
        self, texts: Sequence[str], progress: Callable[[float], None] = lambda _done: None
    ) -> np.ndarray:
        """A row for each text and a column for each label. An untagged text's row is NaN."""
        texts = list(texts)
        found = np.empty((len(texts), len(self.labels)))
        step = 250 if self.kind == "encoder" else 25_000
        for start in range(0, len(texts), step):
            progress(start / len(texts))
            reading = read(texts[start : start + step])
            probs = self.probabilities_of(self.scores(reading))
            found[start : start + step] = np.where(self.can_tag(reading)[:, None], probs, np.nan)
        return found

    def can_tag(self, reading: Reading) -> np.ndarray:
        return reading.has_content() & (reading.is_english() if self.english_only else True)

    def scores(self, reading: Reading) -> np.ndarray:
        parts = (part.features.features(reading) @ part.weights for part in self.parts)
        return sum(parts, self.bias.astype(float))

    def probabilities_of(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores, axis=1) if self.thresholds is None else expit(scores)
