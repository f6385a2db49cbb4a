import numpy as np
import pandas as pd
import pytest

import hopskip
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.emotions import ways
from analytics.emotions.shipped import EMOTIONS, shipped_model
from analytics.text import encoder, vectors
from tests.builders import analyse
from tests.encoders import install_tiny

FRENCH = "Je suis très en colère contre le maire de notre ville"
SWAHILI = "Watoto wanacheza mpira uwanjani kila siku baada ya shule"


def posts(*texts):
    ids = [f"p{place:03}" for place in range(len(texts))]
    return Dataset.build(posts=pd.DataFrame({"id": ids, "text": texts}))


@pytest.mark.parametrize(
    ("language", "text", "emotion"),
    [
        ("ar", "أنا خائف جدا من هذه العاصفة", "fear"),
        ("de", "Ich bin heute wirklich sehr traurig", "sadness"),
        ("es", "Estoy muy feliz de verte otra vez", "joy"),
        ("hi", "मुझे इस तूफ़ान से बहुत डर लग रहा है", "fear"),
        ("pt", "Estou com muita raiva desse prefeito", "anger"),
        ("ro", "Sunt foarte fericită că ai venit astăzi", "joy"),
        ("ru", "Мне сегодня очень грустно и одиноко", "sadness"),
        ("sv", "Jag är så glad att du kom hit idag", "joy"),
        ("uk", "Мені дуже страшно за моїх дітей", "fear"),
        ("zh", "我今天真的非常生气", "anger"),
    ],
)
def test_ten_other_languages_are_read_offline(language, text, emotion):
    row = hopskip.tag_emotions([text]).iloc[0]
    assert row[["language", "read_by", "emotion"]].tolist() == [language, "words", emotion]


def test_short_english_texts_and_names_are_not_taken_for_foreign():
    texts = ["Thank you, Mayor De Blasio.", "Dammit Jim", "Buttigieg slams Klobuchar", "RIP", "ugh"]
    for text in texts:
        assert hopskip.tag_emotions([text])["language"][0] == "en"


@pytest.mark.parametrize("text", ["", "  ", "12 34 !!", "@ann https://x.example", FRENCH, SWAHILI])
def test_what_cannot_be_read_is_untagged_and_not_neutral(text):
    row = hopskip.tag_emotions([text]).iloc[0]
    assert (row["emotion"], row["sentiment"]) == ("untagged", "untagged")
    assert row[[*EMOTIONS, "valence", "read_by"]].isna().all()


def test_every_language_that_is_read_beats_the_commonest_label():
    scores = shipped_model().scores
    assert (scores["accuracy"] > scores["baseline_accuracy"]).all()
    assert len(scores.query("way == 'words'")) == 11


def test_the_result_gives_each_languages_score_and_says_what_was_not_read():
    data = posts(*["Estoy muy feliz de verte otra vez"] * 3, FRENCH, FRENCH, SWAHILI, "")
    result = analyse("emotions", data)
    table = result.tables["languages"]
    assert table["posts"].tolist() == [3, 2, 1, 1]
    assert table["language"].fillna("").tolist() == ["es", "fr", "", "sw"]
    known = shipped_model().scores.query("language == 'es' and way == 'words'")
    assert table["macro_f1"].dropna().tolist() == known["macro_f1"].tolist()
    assert "2 are in French, which only the encoder reads" in result.notes[0]
    assert "1 is in Swahili, which the model cannot read" in result.notes[0]
    assert "1 has no words" in result.notes[0]


def test_nothing_to_tag_is_said_with_its_cause():
    with pytest.raises(InputError, match="French, which only the encoder reads"):
        analyse("emotion-shares", posts(FRENCH))


def test_the_encoder_adds_its_languages_and_no_others(tmp_path):
    install_tiny(tmp_path, FRENCH.lower().split())
    texts = [FRENCH, SWAHILI, "I am furious", "😭"]
    for tags in (hopskip.tag_emotions(texts), analyse("emotions", posts(*texts)).tables["posts"]):
        assert tags["read_by"].fillna("").tolist() == ["encoded", "", "encoded", "words"]
    assert hopskip.tag_emotions(texts, meaning="off")["emotion"][0] == "untagged"


def test_a_dataset_is_tagged_by_the_vectors_that_the_encoder_gives(tmp_path):
    texts = [FRENCH, "Le maire est dans la ville ce matin", FRENCH, "I am furious"]
    install_tiny(tmp_path, sorted(set(" ".join(texts).lower().split())))
    table = analyse("emotions", posts(*texts)).tables["posts"]
    assert table["anger"][0] != table["anger"][1]
    alone = hopskip.tag_emotions(texts)
    np.testing.assert_allclose(table[list(EMOTIONS)], alone[list(EMOTIONS)], atol=0.01)


@pytest.mark.parametrize(("needed", "rest"), [(10, "projected"), (21, "")])
def test_projected_vectors_are_told_apart_and_need_enough_of_their_language(
    tmp_path, monkeypatch, needed, rest
):
    words = ["maire", "ville", "colère", "route", "école"]
    words += ["pluie", "voiture", "hôpital", "jardin", "marché"]
    install_tiny(tmp_path, words)
    monkeypatch.setattr(vectors, "FEWEST_ENCODED", 20)
    monkeypatch.setattr(ways, "ENCODED_TO_PROJECT", needed)
    texts = [f"Nous sommes dans le {a} avec une {b}" for a in words for b in words[:5]]
    result = analyse("emotions", posts(*texts))
    assert result.tables["posts"]["read_by"].fillna("").value_counts().to_dict() == {
        "encoded": 20,
        rest: 30,
    }
    assert result.tables["languages"]["macro_f1"].nunique() == (2 if rest else 1)


def test_meaning_without_the_encoder_is_refused():
    with pytest.raises(encoder.EncoderMissingError):
        hopskip.tag_emotions(["I am furious"], meaning="on")
