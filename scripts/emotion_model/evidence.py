"""Calibrates the model for each language and way of reading, and scores each on test texts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import binom

from analytics.core.findings import LEVEL
from analytics.emotions import scoring
from analytics.emotions.labelled import LabelledTexts
from analytics.emotions.pieces import plain
from analytics.emotions.shipped import (
    ENCODED,
    LEFT_OUT,
    PROJECTED,
    SENTIMENTS,
    WORDS,
    ShippedModel,
    Texts,
    probabilities_of,
)
from analytics.emotions.training import card_of
from analytics.emotions.ways import ENCODED_TO_PROJECT, ENGLISH
from analytics.text.vectors import as_read, projected_from
from scripts.emotion_model.calibration import blends
from scripts.emotion_model.sources import EMOTIONS, TARGETS

Vectors = Callable[[pd.Series], np.ndarray]

_NAMES = {"goemotions": "GoEmotions", "brighter_multilingual": "BRIGHTER"}
_FIGURES = ["accuracy", "macro_f1", "baseline_accuracy", "baseline_f1"]


def calibrated_and_scored(
    model: ShippedModel,
    train: pd.DataFrame,
    tune: pd.DataFrame,
    test: pd.DataFrame,
    checks: pd.DataFrame,
    vectors_of: Vectors,
    without: Callable[[str], ShippedModel],
) -> ShippedModel:
    """`without` gives the model whose judge of meaning never saw a language."""
    test = test[test["source"].isin(list(_NAMES))].dropna(subset=EMOTIONS)
    held = pd.concat([tune.assign(tunes=True), test.assign(tunes=False)], ignore_index=True)
    tunes = held["tunes"].to_numpy()
    judged = _judged(model, train, held, vectors_of, without)

    by_way = {
        way: blends(held[tunes], judged[way][tunes])[0] for way in (WORDS, ENCODED, PROJECTED)
    }
    by_words = _blended(judged[WORDS], [by_way[WORDS][each] for each in held["language"]])
    asked = held[tunes & (held["source"] != "written")].dropna(subset=EMOTIONS)

    def mean_f1(candidate: ShippedModel) -> float:
        parts = (rows for _, rows in asked.groupby("language"))
        return np.mean(
            [_score(candidate, by_words[rows.index], rows)["macro_f1"] for rows in parts]
        )

    # One threshold for all labels, since the rare ones have too few texts to choose their own.
    cuts = (np.full(len(EMOTIONS), cut) for cut in np.arange(0.15, 0.51, 0.025))
    model = max(
        (replace(model, arrays={**model.arrays, "thresholds": c}) for c in cuts), key=mean_f1
    )

    def score(rows: pd.DataFrame, scores: np.ndarray, blend: np.ndarray) -> dict:
        return _score(model, _blended(scores[rows.index], [blend]), rows)

    entries = []
    for language, rows in held[~tunes].groupby("language"):
        for way, blend in ((way, by_way[way][language]) for way in by_way):
            about = {"language": language, "way": way, "test": _NAMES[rows["source"].iloc[0]]}
            entries.append(about | score(rows, judged[way], blend) | {"blend": blend})

    foreign = (held["language"] != ENGLISH).to_numpy()
    checked = _as_third(model.by_meaning(vectors_of(checks["text"])))
    for way in (ENCODED, PROJECTED):
        scores, left_out = judged[f"only {way}"], []
        for language, rows in held[~tunes & foreign].groupby("language"):
            others = tunes & foreign & (held["language"] != language).to_numpy()
            left_out.append(score(rows, scores, blends(held[others], scores[others])[1]))
            print(f"{language} left out, {way}: macro-F1 {left_out[-1]['macro_f1']:.3f}")
        table = pd.DataFrame(left_out)
        estimate = {"test": LEFT_OUT, "tested_on": table["tested_on"].sum()}
        estimate |= {**table[_FIGURES].mean(), "is_clear": table["is_clear"].mean() > 0.5}
        blend = blends(held[tunes & foreign], scores[tunes & foreign])[1]
        if way == ENCODED:
            by_check = checks.groupby("language")
            passed = [name for name, rows in by_check if score(rows, checked, blend)["is_clear"]]
        entries += [{"language": name, "way": way, **estimate, "blend": blend} for name in passed]

    every = pd.DataFrame(entries)
    print(every.drop(columns="blend").round(3).to_string())
    read = every[every.pop("is_clear").astype(bool)].reset_index(drop=True)
    arrays = {**model.arrays, "blends": np.stack(read.pop("blend").tolist())}
    comments = held[~tunes & ~foreign]
    english = train[train["source"] == "goemotions"].dropna(subset=EMOTIONS)
    origin = "in the test file of GoEmotions"
    found = (
        pd.DataFrame(by_words[comments.index], comments["text"].str.strip())
        .groupby(level=0)
        .first()
    )
    card = card_of(
        model,
        lambda texts: found.loc[texts].to_numpy(),
        _labelled(english),
        _labelled(comments),
        origin,
    )
    return ShippedModel(
        arrays, model.pieces, read, card.model_copy(update={"trained_on": len(train)})
    )


def _judged(
    model: ShippedModel,
    train: pd.DataFrame,
    held: pd.DataFrame,
    vectors_of: Vectors,
    without: Callable[[str], ShippedModel],
) -> dict[str, np.ndarray]:
    """For each way, and for the encoder alone in a language left out, scores by text and judge."""
    vectors = vectors_of(held["text"])
    left_out, projected = np.zeros((2, len(held), len(TARGETS)), np.float32)
    for language, rows in held.groupby("language"):
        public = train[(train["language"] == language) & train["source"].isin(list(_NAMES))]
        # The judge that learnt the sample's labels would pass them on through the projection.
        judge = without(str(language))
        left_out[rows.index] = judge.by_meaning(vectors[rows.index])
        projected[rows.index] = judge.by_meaning(_projected(public, rows, vectors_of))
    by_words = np.pad(model.by_words(held["plain"]), ((0, 0), (0, 1), (0, 0)))
    return {
        WORDS: by_words,
        ENCODED: by_words + _as_third(model.by_meaning(vectors)),
        PROJECTED: by_words + _as_third(projected),
        f"only {ENCODED}": _as_third(left_out),
        f"only {PROJECTED}": _as_third(projected),
    }


def _as_third(scores: np.ndarray) -> np.ndarray:
    return np.pad(scores[:, None], ((0, 0), (2, 0), (0, 0)))


def _blended(judged: np.ndarray, each: list[np.ndarray]) -> np.ndarray:
    """The emotions' probabilities, by one blend for all texts or one for each."""
    blend = np.stack(each)
    return probabilities_of((blend[:, :3] * judged).sum(axis=1) + blend[:, 3])[:, : len(EMOTIONS)]


def _score(model: ShippedModel, probabilities: np.ndarray, rows: pd.DataFrame) -> dict:
    truth = rows[EMOTIONS].to_numpy(bool)
    likeliest = model.likeliest(probabilities)[:, None] == np.array(EMOTIONS, object)
    own = scoring.score("", likeliest, model.present(probabilities), truth)
    commonest = np.broadcast_to(np.arange(len(EMOTIONS)) == truth.sum(axis=0).argmax(), truth.shape)
    baseline = scoring.score("", commonest, commonest, truth)
    # A sign test on the texts that only one of the two gets right.
    gain = (likeliest & truth).any(axis=1).astype(int) - (commonest & truth).any(axis=1)
    p_value = binom.sf((gain > 0).sum() - 1, (gain != 0).sum(), 0.5)
    figures = (own.accuracy, own.macro_f1, baseline.accuracy, baseline.macro_f1)
    named = dict(zip(_FIGURES, figures, strict=True))
    return {"tested_on": len(rows), **named, "is_clear": p_value < LEVEL}


def _labelled(rows: pd.DataFrame) -> LabelledTexts:
    labels = ["|".join(np.compress(row, EMOTIONS)) for row in rows[EMOTIONS].to_numpy()]
    return LabelledTexts.from_frame(rows[["text"]].assign(label=labels))


def with_sentiment_scores(
    model: ShippedModel, train: pd.DataFrame, test: pd.DataFrame, vectors_of: Vectors
) -> ShippedModel:
    """On tweets with a `label` of sentiment. `train` only stands in for the encoder's sample."""
    found = {}
    for blend, (language, way) in enumerate(model.scores[["language", "way"]].to_numpy()):
        if (rows := test[test["language"] == language]).empty:
            continue
        vectors = vectors_of(rows["text"])
        if way == PROJECTED:
            vectors = _projected(train[train["language"] == language], rows, vectors_of)
        each = (np.full(len(rows), value) for value in (language, blend))
        leaning = model.probabilities(Texts(plain(rows["text"]), *each, vectors.__getitem__))
        called = leaning[:, len(EMOTIONS) :].argmax(axis=1)[:, None] == np.arange(len(SENTIMENTS))
        truth = rows["label"].to_numpy(object)[:, None] == np.array(SENTIMENTS, object)
        own = scoring.score("", called, called, truth)
        found[blend] = {"sentiment_accuracy": own.accuracy, "sentiment_f1": own.macro_f1}
    return replace(model, scores=model.scores.join(pd.DataFrame(found).T))


def _projected(others: pd.DataFrame, rows: pd.DataFrame, vectors_of: Vectors) -> np.ndarray:
    sample = others["text"].sample(ENCODED_TO_PROJECT, random_state=0)
    return projected_from(as_read(sample), vectors_of(sample), as_read(rows["text"]))
