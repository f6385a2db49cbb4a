"""The texts that the shipped model learns from, and is checked on."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

from scripts.emotion_model import sources

BEHAVIOUR = Path(__file__).parents[3] / "benchmarks" / "data" / "emotion_behaviour.tsv"


def test_goemotions_is_regrouped(tmp_path):
    labels = ["gratitude", "curiosity", "grief", "caring", "caring|love", "annoyance|approval"]
    (tmp_path / "goemotions").mkdir()
    pd.DataFrame({"text": labels, "label": labels}).to_csv(tmp_path / "goemotions" / "dev.csv")
    truth = sources.public(tmp_path, "goemotions", "dev").set_index("text")[sources.TARGETS]
    given = {text: row[row != 0].fillna(-1).to_dict() for text, row in truth.iterrows()}
    unasked = dict.fromkeys(sources.SENTIMENTS, -1)
    assert given == {
        "gratitude": {"neutral": 1, "positive": 1},
        "curiosity": {"neutral": 1, "neither": 1},
        "grief": {"sadness": 1, "negative": 1},
        "caring": {"sadness": -1, "neutral": -1, **unasked},
        "caring|love": {"joy": 1, "positive": 1},
        "annoyance|approval": {"anger": 1, "negative": 0.5, "positive": 0.5},
    }


def test_no_training_example_is_close_to_a_behavioural_sentence():
    kept_apart = pd.read_csv(BEHAVIOUR, sep="\t", quoting=csv.QUOTE_NONE)["text"]
    examples = pd.concat(map(sources.written, ("train", "tune"))).query("language == 'en'")["text"]
    words = CountVectorizer(token_pattern=r"[\w']+|[^\w\s.,!?']", binary=True)
    both = words.fit_transform([*kept_apart, *examples])
    first, second = both[: len(kept_apart)], both[len(kept_apart) :]
    shared = (first @ second.T).toarray()
    assert np.max(shared / (first.sum(axis=1) + second.sum(axis=1).T - shared)) < 0.5
