"""Expected values are counts by hand."""

import pandas as pd
import pytest

import hopskip
from analytics.core.dataset import Dataset
from analytics.text.reposts import Reposts
from tests.builders import analyse, posted

ROWS = [
    ("1", "ada", 0, "Rain https://www.news.example/rain?utm_source=a"),
    ("2", "ben", 10, "RT @ada: Rain https://www.news.example/rain?utm_source=a"),
    ("3", "cy", 20, "RT @ada: Rain https://www.news.example/rain?utm_source=a"),
    ("4", "ben", 30, "RT @gone: Known by its id"),
    ("5", "cy", 40, "RT @gone: Known by its i…"),
    ("6", "dee", 50, "RT @gone: Known by its id"),
    ("7", "dee", 55, "RT @gone: Known by its id"),
    ("8", "ben", 60, "RT @lost: Same words https://t.co/a"),
    ("9", "cy", 70, "RT @LOST: Same words https://t.co/a"),
    ("10", "dee", 80, "RT @lost: Same words https://t.co/b"),
    ("11", "dee", 90, "RT @other: Same words https://t.co/a"),
    ("12", "eve", 99, "@ada See http://news.example/rain/ and https://m.news.example/sun"),
]


@pytest.fixture
def dataset():
    return posted(
        *ROWS,
        repost_of=[None, "1", "1", "99", "99", "99", *[None] * 6],
        reply_to=[*[None] * 11, "1"],
        reposts=[500, 510, 520, *[None] * 8, 7],
    )


def test_reposts_go_to_their_original_by_its_id_or_else_its_text(dataset):
    result = analyse("amplified", dataset)
    posts = result.tables["posts"].set_index("id")
    counts = {
        "99": 4,
        "1": 2,
        "original-of:8": 2,
        "original-of:10": 1,
        "original-of:11": 1,
        "12": 0,
    }
    assert posts["reposts"].to_dict() == counts
    assert posts.loc["99", ["author", "accounts", "text", "in_data"]].tolist() == [
        "gone",
        3,
        "Known by its id",
        False,
    ]
    assert posts.loc["1", "replies"] == 1
    assert result.summary["top_post"] == "99"
    assert result.summary["top_post_share"] == pytest.approx(4 / 12)
    assert result.summary["originals_absent"] == 4


def test_the_platforms_counts_stand_apart(dataset):
    posts = analyse("amplified", dataset).tables["posts"].set_index("id")
    assert posts["platform_reposts"].dropna().to_dict() == {"1": 520, "12": 7}


def test_accounts_links_and_domains(dataset):
    tables = analyse("amplified", dataset).tables
    accounts = tables["accounts"].query("reposts > 0")
    assert dict(zip(accounts["id"].str.lower(), accounts["reposts"], strict=True)) == {
        "gone": 4,
        "lost": 3,
        "ada": 2,
        "other": 1,
    }
    assert tables["links"].iloc[0][["link", "posts", "reposts"]].tolist() == [
        "https://news.example/rain",
        4,
        2,
    ]
    assert tables["domains"][["domain", "posts"]].to_numpy().tolist() == [["news.example", 4]]


def test_a_focus_counts_what_it_passed_on(dataset):
    result = analyse("amplified", dataset, select={"focus": "account:dee"})
    assert result.tables["posts"]["reposts"].tolist() == [2, 1, 1]
    assert result.tables["posts"]["id"].iat[0] == "99"


def test_posts_without_authors_still_name_whom_they_repost():
    texts = ["Get out now", "RT @Fire: Get out now", "RT @fire: Get out now", "RT @Met: Wind"]
    dataset = Dataset.build(posts=pd.DataFrame({"id": list("abcd"), "text": texts}))
    tables = analyse("amplified", dataset).tables
    assert tables["posts"][["id", "reposts"]].to_numpy().tolist() == [
        ["a", 2],
        ["original-of:d", 1],
    ]
    assert tables["accounts"][["id", "reposts"]].to_numpy().tolist() == [["Fire", 2], ["Met", 1]]


def test_reposts_without_words_or_an_id_count_for_the_account_and_for_no_post():
    dataset = posted(*((str(at), f"u{at}", at, "RT @ada: ") for at in range(3)))
    summary = analyse("amplified", dataset).summary
    assert (summary["top_post"], summary["top_account"], summary["reposts_of_accounts"]) == (
        None,
        "ada",
        3,
    )


@pytest.mark.parametrize(
    ("named", "story"), [("1", "123"), ("3", "123"), ("99", "4567"), ("12", "")]
)
def test_a_story_is_named_by_its_original_or_by_any_repost(dataset, named, story):
    assert "".join(dataset.posts["id"][Reposts.of(dataset).story_of(named)]) == story


def test_a_table_of_reposts_between_accounts_ranks_the_accounts():
    ties = {"source": list("abc"), "target": list("ccb"), "weight": [3, 2, 9]}
    dataset = Dataset.build(ties=pd.DataFrame(ties).assign(type=["repost", "repost", "mention"]))
    result = analyse("amplified", dataset)
    assert result.tables["accounts"].iloc[0][["id", "reposts", "accounts"]].tolist() == ["c", 5, 2]
    assert result.summary["reposts_of_accounts"] == 5


def test_the_demos_counts_over_time_and_by_camp_add_up():
    demo = hopskip.read("demo:hashtag")
    by_hand = demo.posts["repost_of"].value_counts()
    result = hopskip.run("amplified", demo)
    periods = result.tables["over_time"].query("kind == 'posts'")
    assert periods.query("rank == 1")["total"].sum() == by_hand.sum()
    assert periods["count"][periods["key"] == by_hand.index[0]].sum() == by_hand.iat[0]
    half = result.summary["concentration"]["posts"]["half"]
    assert by_hand.head(half - 1).sum() < by_hand.sum() / 2 <= by_hand.head(half).sum()

    camp = hopskip.run("camps", demo).tables["accounts"].set_index("id")["camp"]
    leaders = (
        hopskip.run("amplified-by-camp", demo)
        .tables["leaders"]
        .query("kind == 'posts' and rank == 1")
    )
    for row in leaders.itertuples():
        own = demo.posts["repost_of"][demo.posts["author"].map(camp) == row.camp].value_counts()
        assert (row.key, row.count) == (own.index[0], own.iat[0])
    assert len(leaders) == 2
