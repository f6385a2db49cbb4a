"""The shipped emotion model on texts that it never saw, by words and with the encoder."""

import csv
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

import hopskip
from analytics.core.dataset import Dataset
from analytics.emotions.shipped import EMOTIONS, SENTIMENTS
from analytics.stats.calibration import calibration_error
from benchmarks.measuring import Figure, Heading, meanings, verdict
from scripts.emotion_model.sources import labelled

PEER_PYTHON = "HOPSKIP_FASTTEXT_PYTHON"
_BEHAVIOUR = Path(__file__).parents[1] / "data" / "emotion_behaviour.tsv"
_FIVE = ["de", "es", "pt", "ru", "zh"]
_ATTACKS = ("charliehebdo", "ottawashooting", "sydneysiege")


def run(data: Path | None) -> Iterator[Figure | Heading]:
    for meaning in meanings():
        yield Heading(f"meaning={meaning}", Figure._fields)
        yield from _behaviour(meaning)
        if data:
            test = labelled(data, "test")
            yield from _brighter(test, meaning)
            yield from _english(data, test, meaning)
            yield from _sentiment(data, meaning)
            yield from _attacks(data, meaning)
    if data:
        yield from _fasttext(data)


def _tags(texts: pd.Series, meaning: str) -> pd.DataFrame:
    """As a dataset is tagged, with the languages found and not given."""
    ids = [f"{place:07}" for place in range(len(texts))]
    posts = Dataset.build(posts=pd.DataFrame({"id": ids, "text": texts.to_numpy()}))
    tags = hopskip.run("emotions", posts, meaning=meaning, cache=False).tables["posts"]
    return tags.set_index("id").loc[ids].set_axis(texts.index)


def _macro_f1(rows: pd.DataFrame, tags: pd.DataFrame, labels: tuple[str, ...]) -> float:
    """Of the column `emotions`, over the labels that the rows have."""
    had = [label for label in labels if rows[label].any()]
    called = tags["emotions"][rows.index].str.get_dummies("|").reindex(columns=had, fill_value=0)
    return float(f1_score(rows[had].astype(int), called, average="macro", zero_division=0))


def _calibration(name: str, rows: pd.DataFrame, tags: pd.DataFrame) -> Figure:
    tagged = tags["emotion"] != "untagged"
    found, truth = (each.loc[tagged, list(EMOTIONS)].to_numpy() for each in (tags, rows))
    errors = list(map(calibration_error, found.T, truth.T))
    top = calibration_error(found.max(axis=1), truth[np.arange(len(found)), found.argmax(axis=1)])
    beside = f"worst {EMOTIONS[np.argmax(errors)]} {max(errors):.3f}; likeliest label {top:.3f}"
    mean = float(np.mean(errors))
    what = f"{name}, calibration error, mean of labels"
    return Figure(what, f"{mean:.3f}", beside, verdict("0.05", mean <= 0.05))


def _brighter(test: pd.DataFrame, meaning: str) -> Iterator[Figure]:
    rows = test[test["source"] == "brighter_multilingual"]
    tags = _tags(rows["text"], meaning)
    six, seven = (
        rows.groupby("language").apply(_macro_f1, tags, labels)
        for labels in (EMOTIONS[:-1], EMOTIONS)
    )
    target = 0.62 if meaning == "on" else 0.58
    for name, scores in (("six emotions", six), ("with neutral", seven)):
        each, mean = ", ".join(f"{k} {v:.2f}" for k, v in scores.items()), scores[_FIVE].mean()
        what = f"BRIGHTER dev, macro-F1 of {name}, over {', '.join(_FIVE)}"
        yield Figure(what, f"{mean:.3f}", each, verdict(str(target), mean >= target))
    yield Figure("Left untagged there", f"{(tags['emotion'] == 'untagged').mean():.1%}")
    yield _calibration("BRIGHTER dev", rows, tags)


def _english(data: Path, test: pd.DataFrame, meaning: str) -> Iterator[Figure]:
    rows = test[test["source"] == "goemotions"].dropna(subset=list(EMOTIONS))
    tags = _tags(rows["text"], meaning)
    untagged = f"{(tags['emotion'] == 'untagged').mean():.1%} untagged"
    f1 = _macro_f1(rows, tags, EMOTIONS)
    yield Figure("GoEmotions test, regrouped, macro-F1", f"{f1:.3f}", untagged)
    yield _calibration("GoEmotions test", rows, tags)
    for name, file, target in (
        ("TweetEval dev", "tweeteval_emotion/dev.csv", 0.7),
        ("ISEAR test", "isear/test.csv", 0.5),
    ):
        rows = pd.read_csv(data / file).query("label in @EMOTIONS")
        called = _tags(rows["text"], meaning)["emotion"]
        accuracy, commonest = (called == rows["label"]).mean(), rows["label"].value_counts().max()
        yield Figure(
            f"{name}, {len(rows):,} texts of {rows['label'].nunique()} emotions, all 7 allowed",
            f"{accuracy:.1%}",
            f"commonest {commonest / len(rows):.0%}; {(called == 'neutral').mean():.0%} neutral",
            verdict(f"{target:.0%}", accuracy >= target),
        )


def _behaviour(meaning: str) -> Iterator[Figure]:
    rows = pd.read_csv(_BEHAVIOUR, sep="\t", quoting=csv.QUOTE_NONE)
    called = _tags(rows["text"], meaning)["emotion"]
    right = pd.Series(map(list.__contains__, rows["label"].str.split("|"), called))
    kinds = ", ".join(f"{k} {v:.0%}" for k, v in right.groupby(rows["kind"]).mean().items())
    what = f"{len(rows)} model-labelled everyday sentences"
    yield Figure(what, f"{right.mean():.1%}", kinds, verdict("85%", right.mean() >= 0.85))


def _by_language(rows: pd.DataFrame) -> tuple[float, str]:
    def f1(part: pd.DataFrame) -> float:
        return float(
            f1_score(
                part["label"], part["called"], labels=SENTIMENTS, average="macro", zero_division=0
            )
        )

    scores = rows.groupby("language").apply(f1)
    each = ", ".join(f"{language} {score:.2f}" for language, score in scores.items())
    return f1(rows), f"{each}; their mean {scores.mean():.3f}"


def _sentiment(data: Path, meaning: str) -> Iterator[Figure]:
    rows = pd.read_csv(data / "tweet_sentiment_multilingual" / "dev.csv")
    f1, each = _by_language(rows.assign(called=_tags(rows["text"], meaning)["sentiment"]))
    target = verdict("0.52", f1 >= 0.52) if meaning == "on" else ""
    yield Figure("Sentiment of tweets in eight languages, macro-F1", f"{f1:.3f}", each, target)


def _fasttext(data: Path) -> Iterator[Figure]:
    what = "fastText, trained on those tweets' training file"
    if not (python := os.environ.get(PEER_PYTHON)):
        yield Figure(what, f"not run: set {PEER_PYTHON} to a Python with fasttext")
        return
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("train", "dev")]
        for file in files:
            rows = pd.read_csv(data / "tweet_sentiment_multilingual" / f"{file.name}.csv")
            file.write_text(json.dumps(rows[["text", "label"]].to_numpy().tolist()))
        script = Path(__file__).parents[1] / "emotions_fasttext.py"
        peer = subprocess.run([python, "-P", script, *files], capture_output=True, check=True)
    f1, each = _by_language(rows.assign(called=json.loads(peer.stdout)))
    yield Figure(what, f"{f1:.3f}", each)


def _attacks(data: Path, meaning: str) -> Iterator[Figure]:
    posts = pd.read_csv(data / "rumoureval_2017" / "posts.csv")
    posts = posts[posts["event"].isin(_ATTACKS)]
    called = _tags(posts["text"], meaning)["emotion"]
    is_tagged = called != "untagged"
    shares = pd.crosstab(posts["event"][is_tagged], called[is_tagged], normalize="index")
    for event, share in shares.iterrows():
        pained = share[["fear", "sadness", "anger"]]
        beside = f"{', '.join(f'{k} {v:.0%}' for k, v in pained.items())}; all {pained.sum():.1%}"
        yield Figure(
            f"Joy in {event}", f"{share['joy']:.1%}", beside, verdict("6%", share["joy"] < 0.06)
        )
