"""Trains, calibrates and scores the shipped model, after `lessons` has filled WORK.

    python -m scripts.emotion_model DATA WORK

It needs torch and the encoder. Finished steps are kept in WORK; delete one to have it redone.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.emotions.pieces import WORD_START, Pieces, plain
from analytics.emotions.shipped import SHIPPED, ShippedModel
from analytics.text import encoder
from analytics.text.vectors import as_read
from scripts.emotion_model import judges
from scripts.emotion_model.evidence import calibrated_and_scored, with_sentiment_scores
from scripts.emotion_model.sources import TARGETS, checks, labelled, unlabelled, written
from scripts.emotion_model.variations import variations

# How much a text counts. XED's lines were labelled in their film, and often say little alone.
_WEIGHTS = {
    "goemotions": 0.35,
    "xed_en": 0.25,
    "brighter_en": 0.6,
    "brighter_multilingual": 1.8,
    "written": 1.3,
    "taught": 0.9,
    "word": 0.2,
}


def weighed(*tables: pd.DataFrame) -> pd.DataFrame:
    rows = pd.concat(tables, ignore_index=True)
    rows = rows.assign(plain=plain(rows["text"]), weight=rows["source"].map(_WEIGHTS))
    return rows[rows["plain"] != ""].reset_index(drop=True)


def kept(file: Path, make: Callable[[], judges.Arrays]) -> judges.Arrays:
    if not file.exists():
        np.savez(file, allow_pickle=False, **make())
    return dict(np.load(file))


def encoded(texts: pd.Series, file: Path) -> np.ndarray:
    known = pd.read_parquet(file) if file.exists() else pd.DataFrame()
    if len(new := pd.Index(texts).difference(known.index)):
        vectors = encoder.encode(as_read(new.to_series()).tolist())
        known = pd.concat([known, pd.DataFrame(vectors, new).rename(columns=str)])
        known.to_parquet(file)
    return known.loc[texts].to_numpy(np.float32)


def trained(data: Path, work: Path) -> ShippedModel:
    taught_pieces = pd.read_parquet(work / "pieces.parquet")
    pieces = Pieces(taught_pieces["name"].tolist(), taught_pieces["score"].to_numpy(np.float16))
    whole = taught_pieces[taught_pieces["name"].str.match(rf"{WORD_START}\pL{{4}}")]
    words = whole[TARGETS].assign(text=whole["name"].str[1:], source="word", language="en")
    examples = written("train")
    real = weighed(labelled(data, "train"), examples)
    taught = pd.read_parquet(work / "taught.parquet")
    varied = variations(examples)
    every = weighed(real, varied, taught, words)
    # Most real talk is plain, in ways that the labelled texts are not.
    talk = taught[taught["text"].isin(unlabelled(data))]
    vectors = np.load(work / "pieces.npy").astype(np.float32)

    def vectors_of(texts: pd.Series) -> np.ndarray:
        return encoded(texts, work / "encoded.parquet")

    def meaning_without(language: str) -> judges.Arrays:
        rows = real[(real["language"] != language) & (real["source"] != "xed_en")]
        file = work / f"meaning{language and '-without-' + language}.npz"
        return kept(file, lambda: judges.meaning(rows, vectors_of(rows["text"])))

    arrays = {
        **kept(work / "network.npz", lambda: judges.network(every, pieces, vectors)),
        **kept(
            work / "letters.npz",
            lambda: judges.letters(weighed(real, talk, varied.query("is_denial"))),
        ),
        **meaning_without(""),
    }
    # XED's and BRIGHTER's English texts are not posts, and GoEmotions' raters call much neutral
    # that others call angry or sad. So English is calibrated on the written examples alone.
    tuning = labelled(data, "tune").query("language != 'en'")
    model = ShippedModel(arrays, pieces, pd.DataFrame(), None)
    model = calibrated_and_scored(
        model,
        real,
        tune=weighed(tuning, written("tune")),
        test=weighed(labelled(data, "test")),
        checks=weighed(checks()),
        vectors_of=vectors_of,
        without=lambda language: replace(model, arrays=arrays | meaning_without(language)),
    )
    # Its Hindi is in Latin letters, which the model does not read.
    tweets, test = (
        pd.read_csv(data / "tweet_sentiment_multilingual" / file).query("language != 'hi'")
        for file in ("train.csv", "dev.csv")
    )
    return with_sentiment_scores(model, tweets, test, vectors_of)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("work", type=Path, metavar="WORK")
    options = parser.parse_args()
    trained(options.data, options.work).save(SHIPPED)


if __name__ == "__main__":
    main()
