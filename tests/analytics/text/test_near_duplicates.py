import numpy as np
import pandas as pd
import pytest

from analytics.text.near_duplicates import UNGROUPED, near_duplicate_groups


def groups(*texts):
    return near_duplicate_groups(pd.Series(texts, dtype="str")).tolist()


def test_links_mentions_digits_and_case_are_ignored():
    first, second, other = groups(
        "@ann Win a free phone today, only 3 left https://a.example/1",
        "@bob WIN a free phone today! Only 77 left https://b.example/2",
        "The river is high at the weir this morning",
    )
    assert first == second != other


def test_short_texts_are_grouped_only_with_a_link():
    found = groups("thanks a lot", "thanks a lot", "", "buy http://a.example", "buy www.b.example")
    assert found[:3] == [UNGROUPED] * 3
    assert found[3] == found[4] != UNGROUPED


def test_text_without_spaces_is_compared_by_character():
    first, second, other = groups(
        "今天免费领取最新款手机快来参加活动",
        "今天免费领取最新款手机快来参加活动吧",
        "明天河水会上涨请注意安全",
    )
    assert first == second != other


@pytest.mark.parametrize(("changed", "least", "most"), [(1, 0.97, 1), (7, 0, 0.03)])
def test_grouping_follows_the_true_overlap(changed, least, most):
    """Of 20 words, one changed is an overlap of 19/21, and seven of 13/27."""
    random = np.random.default_rng(0)
    words = np.array(["".join(random.choice([*"abcdefghij"], 8)) for _ in range(200 * 27)])
    texts = [
        " ".join(text)
        for pool in words.reshape(200, 27)
        for text in (pool[:20], pool[changed : 20 + changed])
    ]
    first, second = np.reshape(groups(*texts), (200, 2)).T
    assert least <= (first == second).mean() <= most
    assert len(set(first)) == 200
