import pandas as pd
import pytest

import hopskip
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from components.charts.emotions import shares as charts
from tests.builders import analyse
from tests.emotion_builders import labelled_texts

BAD, PLAIN, GOOD = (
    "I hate this awful bus",
    "The meeting is on Tuesday in room",
    "I love this lovely bus",
)


def talk(january, february):
    texts = [f"{text} {number}" for number, text in enumerate([*january, *february])]
    days = ["2024-01-05"] * len(january) + ["2024-02-05"] * len(february)
    ids = [f"p{place:03}" for place in range(len(texts))]
    times = pd.to_datetime(days, utc=True)
    return Dataset.build(
        posts=pd.DataFrame({"id": ids, "text": texts, "time": times, "author": ids})
    )


def test_valence_follows_sentiment_and_a_polite_thanks_is_positive_but_no_joy():
    tags = hopskip.tag_emotions([BAD, PLAIN, GOOD, "Thank you, Senator."])
    assert tags["sentiment"].tolist() == ["negative", "neutral", "positive", "positive"]
    assert -1 <= tags["valence"][0] < -0.5 < tags["valence"][1] < 0.5 < tags["valence"][2] <= 1
    assert tags["emotion"][3] == "neutral"


def test_shares_of_sentiment_over_time():
    data = talk([GOOD] * 30 + [PLAIN] * 10, [BAD] * 60)
    result = analyse("emotion-shares", data, measure="sentiment", period="1M")
    assert result.summary["shares"] == {"negative": 0.6, "neutral": 0.1, "positive": 0.3}
    assert result.tables["periods"]["posts"].tolist() == [0, 10, 30, 60, 0, 0]
    assert result.tables["periods"]["sentiment"].tolist()[:3] == ["negative", "neutral", "positive"]
    assert charts.main_finding(result).headline == (
        "Sentiment leans negative: 60% of posts are negative, and 30% positive."
    )
    assert analyse("emotions", data).summary["sentiment_shares"] == result.summary["shares"]


def test_a_near_tie_is_no_lean():
    result = analyse("emotion-shares", talk([GOOD] * 24, [BAD] * 26), measure="sentiment")
    assert charts.main_finding(result).headline.startswith("Sentiment has no clear lean")


def test_sentiment_is_compared():
    data = talk([GOOD] * 30 + [PLAIN] * 10, [BAD] * 60)
    rows = analyse("compare", data, split="2024-02-01").tables["differences"]
    positive = rows.query("kind == 'sentiment' and key == 'positive'").iloc[0]
    assert (positive["a"], positive["b"]) == (0.75, 0)


def test_an_own_model_has_sentiment_beside_it_unless_its_label_has_the_name():
    labelled, data = labelled_texts(), talk([GOOD], [BAD])
    model = hopskip.train_emotion_model(labelled).model
    posts = hopskip.run("emotions", data, model=model).tables["posts"]
    assert posts["sentiment"].tolist() == ["positive", "negative"]

    model = hopskip.train_emotion_model(labelled.replace({"hope": "valence"})).model
    posts = hopskip.run("emotions", data, model=model).tables["posts"]
    assert posts[["boredom", "valence", "pride"]].sum(axis=1).tolist() == pytest.approx(
        [1, 1], abs=1e-4
    )
    with pytest.raises(InputError, match="label called"):
        hopskip.run("emotion-shares", data, model=model, measure="sentiment")
