"""The labelled texts, regrouped into seven emotions and three sentiments, and split three ways.

A table has `text`, `language`, `source` and a column for each of `TARGETS`, which is NaN where the
source does not say. "train" fits weights, "tune" calibrates them, and "test" is only ever scored.
"""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.emotions import shipped

EMOTIONS = list(shipped.EMOTIONS)
FELT = EMOTIONS[:-1]
SENTIMENTS = ["negative", "neither", "positive"]
TARGETS = [*EMOTIONS, *SENTIMENTS]

# GoEmotions' own labels. The rest, such as gratitude, approval and curiosity, are neutral.
_GROUPS = {
    "anger": "anger annoyance",
    "disgust": "disgust",
    "fear": "fear nervousness",
    "joy": "joy amusement excitement love pride relief admiration",
    "sadness": "sadness grief disappointment remorse embarrassment",
    "surprise": "surprise",
}
# These may or may not show the emotion: caring is a condolence as often as it is advice.
_UNDECIDED = {"disapproval": "anger", "caring": "sadness", "optimism": "joy"}
_NEGATIVE = (
    "anger annoyance disapproval disgust fear nervousness sadness grief disappointment remorse "
    "embarrassment"
)
_POSITIVE = (
    "joy amusement excitement love pride relief admiration gratitude approval optimism trust"
)
_NO_SENTIMENT = "neutral curiosity confusion realization"
_SENTENCES = 4_000  # of the White House's statements
_ONE_IN = 8  # of a source without a file for tuning, is kept for that


def labelled(data: Path, split: str) -> pd.DataFrame:
    """The public sets. Those with no test file give their dev file for one."""
    file = {"train": "train", "tune": "dev", "test": "test"}[split]
    tables = [public(data, source, file) for source in ("goemotions", "xed_en")]
    for source, test in (("brighter_en", "test"), ("brighter_multilingual", "dev")):
        rows = public(data, source, test if split == "test" else "train")
        tables.append(rows if split == "test" else _part(rows, split))
    return pd.concat(tables, ignore_index=True)


def written(split: str) -> pd.DataFrame:
    """The examples that a language model wrote and labelled. They have no "test"."""
    return _part(_folder("examples").drop_duplicates("text"), split)


def checks() -> pd.DataFrame:
    """Sentences written likewise in the encoder's other languages, which are only ever scored."""
    return _folder("checks")


def unlabelled(data: Path) -> pd.Series:
    """English chat, tweets and official prose, whose licences allow it."""
    chat = pd.read_csv(data / "ubuntu_irc" / "posts.csv")["text"]
    tweets = pd.read_csv(data / "wnut17" / "train.csv")["text"]
    statements = pd.read_csv(data / "white_house_2021" / "posts.csv")["text"].dropna()
    sentences = statements.map(re.compile(r"(?<=[a-z][.!?])\s+").split).explode().drop_duplicates()
    sentences = sentences[sentences.str.len().between(15, 200)].sample(_SENTENCES, random_state=0)
    return pd.concat([chat, tweets, sentences]).dropna().drop_duplicates().astype("str")


def _folder(name: str) -> pd.DataFrame:
    files = sorted((Path(__file__).parent / name).glob("*.txt"))
    rows = pd.concat(_examples(file).assign(language=file.name[:2]) for file in files)
    return rows.assign(source="written")


def _examples(file: Path) -> pd.DataFrame:
    """A line such as "## fear|sadness negative" labels the lines below it."""

    def lines() -> Iterator[tuple[str, str, str]]:
        for block in re.split(r"(?m)^## ", file.read_text("utf-8"))[1:]:
            header, *texts = block.strip().splitlines()
            label, sentiment = header.split()
            yield from ((text, label, sentiment) for text in texts if text)

    rows = pd.DataFrame(lines(), columns=["text", "label", "sentiment"])
    sentiments = rows["sentiment"].replace("neutral", "neither").str.get_dummies()
    given = rows["label"].str.get_dummies("|").join(sentiments)
    return given.reindex(columns=TARGETS, fill_value=0).astype(float).assign(text=rows["text"])


def public(data: Path, source: str, file: str) -> pd.DataFrame:
    """One file of one set. A text with two sentiments has half of each."""
    rows = pd.read_csv(data / source / f"{file}.csv").dropna()
    given = rows["label"].str.get_dummies("|").astype(bool)

    def has(labels: str) -> pd.Series:
        return given.filter(labels.split()).any(axis=1)

    truth = pd.DataFrame({emotion: has(labels) for emotion, labels in _GROUPS.items()})
    truth = truth.assign(neutral=~truth.any(axis=1)).astype(float)
    for label, emotion in _UNDECIDED.items():
        truth.loc[has(label) & (truth["neutral"] != 0), [emotion, "neutral"]] = np.nan
    if source == "brighter_en":
        truth["disgust"] = np.nan
    if source == "xed_en":  # its trust and anticipation have no counterpart
        truth[(truth["neutral"] == 1) & ~has("neutral")] = np.nan

    leans = pd.DataFrame({"negative": has(_NEGATIVE), "positive": has(_POSITIVE)})
    leans = leans.assign(neither=has(_NO_SENTIMENT) & ~leans.any(axis=1)).astype(float)
    truth = truth.join(leans.div(leans.sum(axis=1), axis=0))[TARGETS]
    about = {"text": rows["text"], "language": rows.get("language", "en"), "source": source}
    return truth.assign(**about).dropna(subset=TARGETS, how="all")


def _part(rows: pd.DataFrame, split: str) -> pd.DataFrame:
    """By a checksum of the text, so that a text stays on its side as others come and go."""
    is_kept_back = rows["text"].map(lambda text: zlib.crc32(text.encode()) % _ONE_IN == 0)
    return rows[is_kept_back == (split == "tune")].reset_index(drop=True)
