import pytest

from analytics.narratives import tallies
from tests.analytics.narratives.telling import posts, rows
from tests.builders import analyse

TEXTS = [
    *["Alice hates Bob."] * 3,
    *("Bob sued Google.", "Yesterday Bob sued Google again.", "Bob sold the house."),
    *("I love Alice.", "I hate Bob.", "I fear Bob."),
]


@pytest.fixture(scope="module")
def result():
    return analyse("narratives", posts(TEXTS))


def test_different_sentences_outrank_repeats(result):
    found = tallies.distinct_relations(result, "characters")
    assert rows(found, "verb", "sentences", "times") == [("sue", 2, 2), ("hate", 1, 3)]
    assert [len(tallies.distinct_relations(result, among)) for among in ("named", "all")] == [3, 6]
    assert set(tallies.distinct_relations(result, "all", "Alice")["verb"]) == {"hate", "love"}


def test_authors_feelings_are_counted_apart_from_those_they_ascribe(result):
    named = tallies.authors_feelings(result).query("probability.isna()")
    counts = tallies.emotions_by_target(named).stack().loc[lambda count: count > 0]
    assert counts.to_dict() == {("Bob", "anger"): 1, ("Bob", "fear"): 1, ("Alice", "joy"): 1}
    ascribed = tallies.others_feelings(result)
    assert rows(ascribed, "holder", "emotion", "target", "clauses") == [
        ("Alice", "anger", "Bob", 1)
    ]


def test_characters_are_counted_again_within_a_focus(result):
    counted = tallies.characters_in(result.within(posts(TEXTS[:4])))
    assert rows(counted, "name", "posts") == [("Bob", 4), ("Alice", 3), ("Google", 1)]
