"""A typed text's emotions, sentence by sentence, with the words that drove them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import logit

from analytics.emotions import emoji
from analytics.emotions.model import NEUTRAL, EmotionModel
from analytics.emotions.shipped import EMOTIONS, shipped_model
from analytics.emotions.tagger import tag_texts
from analytics.emotions.tokeniser import read
from analytics.emotions.ways import in_languages

LONGEST_TEXT = 5_000

# Each word costs one more reading of its sentence, so only this many are weighed.
_USUALLY_WEIGHED, _WEIGHED_BY_AN_ENCODER = 400, 80
_FELT_IN_NOTHING = 0.1
_LEAST_PUSH = 0.5  # in log odds
_SENTENCE_END = re.compile(
    rf"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b[MD]r\.)(?<!\bM[rs]s\.)(?<!\b(?:Ms|St)\.)\s+"
    rf"(?!\s|#|{emoji.PATTERN}|[:;=][-']?[()DP])|\s*\n\s*|(?<=[。！？।])(?![。！？])\s*"
)
# Chinese and Japanese have no spaces, so each character is weighed.
_PIECES = re.compile(
    rf"(\s+|[\u3040-\u30ff\u4e00-\u9fff]|{emoji.PATTERN}[\ufe0f\U0001f3fb-\U0001f3ff]?)"
)


@dataclass(frozen=True)
class Piece:
    text: str
    emotion: str | None = None
    push: float = 0.0  # how far that emotion's log odds fall without this piece


@dataclass(frozen=True, eq=False)
class Sentence:
    pieces: list[Piece]  # joined, they are the sentence
    tags: pd.Series  # its row of `tagger.tags`
    emotions: dict[str, float]  # those present, likeliest first; none if it is untagged


def emotions_in(tags: pd.Series) -> dict[str, float]:
    """The labels that one text has, likeliest first."""
    present = filter(None, tags["emotions"].split("|"))
    return dict(sorted(((label, tags[label]) for label in present), key=lambda each: -each[1]))


def sentences_of(text: str) -> list[str]:
    """Emoji and hashtags after a full stop stay with the sentence before."""
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]


def explain(model: EmotionModel | None, text: str, meaning: str = "off") -> list[Sentence]:
    """Without a model, by the shipped one."""
    sentences = pd.Series(sentences_of(text[:LONGEST_TEXT]), dtype="str")
    is_slow = model.kind == "encoder" if model else meaning == "on"
    budget = _WEIGHED_BY_AN_ENCODER if is_slow else _USUALLY_WEIGHED
    explained = []
    rows = tag_texts(sentences, model, meaning).iterrows()
    for sentence, (_, tags) in zip(sentences, rows, strict=True):
        emotions = emotions_in(tags)
        pieces = [Piece(piece) for piece in _PIECES.split(sentence) if piece]
        felt = [label for label in emotions if label != NEUTRAL]
        words = [at for at, piece in enumerate(pieces) if not piece.text.isspace()]
        if felt and (words := words[:budget]):
            budget -= len(words)
            pieces = _weighed(pieces, words, felt, partial(_probabilities, model, tags, meaning))
        explained.append(Sentence(pieces, tags, emotions))
    return explained


def _probabilities(
    model: EmotionModel | None, tags: pd.Series, meaning: str, variants: list[str]
) -> pd.DataFrame:
    """Of a sentence's variants, which are read as it was, whatever they lack."""
    if model:
        found = model.probabilities_of(model.scores(read(variants)))
        return pd.DataFrame(found, columns=model.labels)
    language = "" if pd.isna(tags["language"]) else tags["language"]
    ready = in_languages(pd.Series(variants, dtype="str"), language, meaning)
    found = shipped_model().probabilities(ready)[:, : len(EMOTIONS)]
    return pd.DataFrame(found, columns=EMOTIONS).fillna(_FELT_IN_NOTHING)


def _weighed(
    pieces: list[Piece],
    words: list[int],
    felt: list[str],
    probabilities: Callable[[list[str]], pd.DataFrame],
) -> list[Piece]:
    """Reads the sentence without each word in turn, which works for every kind of model."""
    texts = [piece.text for piece in pieces]
    variants = ["".join(texts), *("".join(texts[:at] + texts[at + 1 :]) for at in words)]
    odds = logit(probabilities(variants)[felt].to_numpy().clip(1e-9, 1 - 1e-9))
    pushes = odds[0] - odds[1:]
    # A word stands out by comparison too: in a long rant no single one matters much.
    strongest = pushes.max(axis=0)
    least = np.maximum(strongest / 4, np.clip(strongest, 0.05, _LEAST_PUSH))
    pushes = np.where(pushes >= least, pushes, 0)
    weighed = list(pieces)
    for at, push in zip(words, pushes, strict=True):
        if push.any():
            weighed[at] = Piece(texts[at], felt[push.argmax()], float(push.max()))
    return weighed
