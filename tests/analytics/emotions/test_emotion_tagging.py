import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from analytics.core.dataset import Dataset
from analytics.emotions.explanation import explain, sentences_of
from analytics.emotions.shipped import EMOTIONS, SHIPPED, shipped_model
from analytics.emotions.tokeniser import read
from components.charts.emotions import shares as charts
from components.charts.emotions.colours import emotion_colour
from hopskip.training import tag_emotions
from tests.builders import analyse


def tokens(text):
    reading = read([text])
    pairs = zip(reading.ids, reading.negated, strict=True)
    return " ".join("¬" * int(negated) + reading.words[word] for word, negated in pairs)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t like it, truly", "i do not ¬like ¬it , truly"),
        ("cant sleep but fine", "can not ¬sleep but fine"),
        ("RT @ann_lee: sooooo goooood!!!!! https://x.example/a", ", so good ! !"),
        ("#NotHappy #feelingsad", "not ¬happy ¬feeling ¬sad"),
        ("ok :( 👍🏽 ❤️ &lt;3", "ok 🙁 👍 ❤ ❤"),
    ],
)
def test_a_text_is_read_as_words_marks_and_emoji(text, expected):
    assert tokens(text) == expected


def test_a_negation_does_not_reach_the_next_text():
    assert not read(["why not", "happy days"]).negated.any()


@pytest.mark.parametrize(
    ("text", "emotion"),
    [
        ("I am furious at the mayor", "anger"),
        ("The smell was revolting, I nearly threw up", "disgust"),
        ("I'm terrified that the river will rise", "fear"),
        ("the nurses were wonderful", "joy"),
        ("I miss her so much and cannot stop crying", "sadness"),
        ("Wow, I never expected that!", "surprise"),
        ("The meeting is on Tuesday in room 4.", "neutral"),
        ("Monday again 😡", "anger"),
        ("😭😭", "sadness"),
        ("The results came today #SoHappy", "joy"),
        ("My prayers to the families 🙏", "sadness"),
        ("RIP to a legend 🙏", "sadness"),
        ("can't wait for the weekend!!", "joy"),
        ("What time does the library open?", "neutral"),
        ("Thank you", "neutral"),
        ("I'm not annoyed, I am furious", "anger"),
    ],
)
def test_plain_cases(text, emotion):
    assert tag_emotions([text])["emotion"][0] == emotion


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("Not happy", "joy"),
        ("I don't feel happy", "joy"),
        ("We aren't cheerful", "joy"),
        ("I do not love this", "joy"),
        ("#NotHappy", "joy"),
        ("No longer happy", "joy"),
        ("I'm not angry", "anger"),
        ("We are not really that annoyed about it", "anger"),
        ("I can't complain", "anger"),
        ("I don't hate it", "anger"),
        ("I am not at all surprised", "surprise"),
        ("not sad, not scared", "sadness"),
    ],
)
def test_a_denied_emotion_is_not_found(text, absent):
    assert absent not in tag_emotions([text])["emotions"][0]


def test_a_text_can_have_several_emotions():
    found = tag_emotions(["I am so angry and scared"])["emotions"][0]
    assert {"anger", "fear"} <= set(found.split("|"))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.text("not hapy#😡.。\n"), min_size=1, max_size=4))
def test_a_text_is_tagged_alike_in_any_small_company(texts):
    alone = pd.concat([tag_emotions([text]) for text in texts], ignore_index=True)
    pd.testing.assert_frame_equal(tag_emotions(texts), alone, atol=1e-4)
    for text in texts:
        kept = "".join(piece.text for each in explain(None, text) for piece in each.pieces)
        assert "".join(kept.split()) == "".join(text.split())


def test_no_texts_give_no_rows():
    assert tag_emotions([]).empty


def test_sentences_keep_their_emoji_and_titles():
    text = "Dr. Lee came. We won! 🎉 #proud\nNow what? Sleep"
    assert sentences_of(text) == ["Dr. Lee came.", "We won! 🎉 #proud", "Now what?", "Sleep"]
    assert sentences_of("下雨了。我很难过！！") == ["下雨了。", "我很难过！！"]


def test_the_driving_word_is_the_strongest():
    (sentence,) = explain(None, "The bus was late and I am furious about it")
    strongest = max(sentence.pieces, key=lambda piece: piece.push)
    assert (strongest.text, strongest.emotion) == ("furious", "anger")


def test_the_shipped_model_is_small_and_holds_no_sentence():
    assert SHIPPED.stat().st_size < 25_000_000
    assert not any(" " in name or "▁" in name[1:] for name in shipped_model().pieces.names)


def posts(*texts, **columns):
    ids = [f"p{place:03}" for place in range(len(texts))]
    return Dataset.build(posts=pd.DataFrame({"id": ids, "text": texts, **columns}))


def test_the_table_has_every_post_and_shares_leave_out_the_untagged():
    result = analyse("emotions", posts("I love it", "I love it", "", "I am furious"))
    table = result.tables["posts"]
    more = ["sentiment", "valence", "language", "read_by"]
    assert list(table) == ["id", "emotion", *EMOTIONS, "emotions", *more]
    assert table["emotion"].tolist() == ["joy", "joy", "untagged", "anger"]
    assert result.summary["shares"]["joy"] == pytest.approx(2 / 3)


def test_shares_by_period_and_author():
    times = pd.to_datetime(["2024-01-05"] * 30 + ["2024-02-05"] * 30, utc=True)
    data = posts(*["I love it"] * 40, *["I am furious"] * 20, time=times, author=["a", "b"] * 30)
    tables = analyse("emotion-shares", data, period="1M").tables
    assert tables["periods"].query("emotion == 'anger'")["posts"].tolist() == [0, 20]
    assert tables["authors"].query("emotion == 'joy'")["share"].tolist() == [2 / 3, 2 / 3]


ANGRY, GLAD = "I am furious and I hate this", "I am so happy, this is wonderful"


def shares_of(texts, **columns):
    ids = [f"{number:05}" for number in range(len(texts))]
    posts = pd.DataFrame({"id": ids, "text": texts, **columns})
    return analyse("emotion-shares", Dataset.build(posts=posts))


def numbered(text, count):
    return [f"{text} {number}" for number in range(count)]


def test_one_authors_posts_get_about_wilsons_interval():
    result = shares_of(numbered(ANGRY, 7) + numbered(GLAD, 13), author="ada")
    anger = result.tables["overall"].set_index("emotion").loc["anger", ["low", "high"]]
    assert anger.tolist() == pytest.approx(
        binomtest(7, 20).proportion_ci(method="wilson"), abs=0.01
    )


def test_a_post_and_its_reposts_are_one_text():
    texts = [ANGRY, *[f"RT @u0: {ANGRY}"] * 3000, *numbered(GLAD, 39)]
    result = shares_of(texts, author=[f"u{number}" for number in range(len(texts))])
    anger = result.tables["overall"].set_index("emotion").loc["anger"]
    assert (anger["share"], anger["text_share"]) == pytest.approx((3001 / 3040, 1 / 40))
    assert anger["low"] < 0.3
    assert charts.main_finding(result).headline.startswith("Joy is the commonest emotion, in 9")


def test_a_lead_that_the_models_mistakes_could_undo_is_not_called():
    result = shares_of(numbered(GLAD, 1100) + numbered(ANGRY, 900))
    assert charts.main_finding(result).headline == (
        "Joy and anger are the commonest emotions, in 55% and 45% of posts."
    )


def test_a_few_english_posts_among_french_ones_give_no_headline():
    result = shares_of(
        numbered("Ce n'est pas du tout agréable pour nous", 200) + numbered(ANGRY, 30)
    )
    assert charts.main_finding(result).headline.startswith("Only 13% of the selection")


def test_the_words_that_a_post_quotes_are_not_its_emotion():
    data = posts(f"{GLAD} RT @ada: {ANGRY}, I hate it, hate it", f"RT @ada: {ANGRY}")
    assert analyse("emotions", data).tables["posts"]["emotion"].tolist() == ["joy", "anger"]


def test_lines_are_drawn_where_the_posts_are_and_break_between():
    times = pd.to_datetime(["2015-01-07"] * 80 + ["2015-03-24"] * 80 + ["1970-01-01"], utc=True)
    times += pd.to_timedelta(np.arange(161) % 2, "s")
    result = shares_of(numbered(GLAD, 80) + numbered(ANGRY, 81), time=times)
    chart = charts.over_time(result, "anger")
    line = next(trace for trace in chart.figure["data"] if trace.get("name") == "anger")
    assert line["x"] == ["2015-01-07 00:00", None, "2015-03-24 00:00"]
    assert chart.finding.holds
    assert "set aside: 1" in chart.caption


def test_own_labels_get_colours_of_their_own():
    labels = ["joy", "anger", "sadness", "positive", *"abcdefgh"]
    assert len({emotion_colour(label, labels) for label in labels}) == len(labels)
    assert emotion_colour("joy", labels) == emotion_colour("joy")
