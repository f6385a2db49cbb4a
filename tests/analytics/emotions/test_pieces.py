import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.emotions.pieces import RUN_BITS, Pieces, letter_runs, plain

EVEN = np.ones(2**RUN_BITS, np.float32)


def series(*texts):
    return pd.Series(texts, dtype="str")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t LIKE it,\ntruly!", "i don't like it , truly !"),
        ("@ann_lee #NotHappy https://x.example/a", "# not happy"),
        ("ok:( 👍🏽 ❤️ &lt;3", "ok 🙁 👍 ❤ ❤"),
        ("Note:done at 12:30", "note : done at 0 : 0"),
        ("我很高兴！", "我很高兴 !"),
        ("मुझे डर है।", "मुझे डर है ।"),
    ],
)
def test_a_text_is_made_plain(text, expected):
    assert plain(series(text)).tolist() == [expected]


def test_pieces_are_those_with_the_best_total_score():
    pieces = Pieces(
        ["<unk>", "▁un", "happy", "▁unhappy", "▁a", "▁"], np.array([0, -2, -2, -5, -1, -9.0])
    )
    ids, starts = pieces.cut(series("a unhappy", "", "ж"))
    assert [pieces.names[each] for each in ids] == ["▁a", "▁un", "happy", "▁", "<unk>"]
    assert starts.tolist() == [0, 3, 3, 5]


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.text("ab я😡", max_size=9), min_size=1, max_size=4))
def test_runs_of_letters_are_counted_as_by_hand(texts):
    found = letter_runs(series(*texts), EVEN)
    for row, text in enumerate(f" {text} " for text in texts):
        runs = [text[at : at + n] for n in (2, 3, 4, 5) for at in range(len(text) - n + 1)]
        expected = pd.Series(runs).value_counts() / np.sqrt(len(runs))
        counted = found[[row]].toarray().ravel()
        assert sorted(counted[counted > 0]) == pytest.approx(sorted(expected))
