"""The simulated hashtag has what its description and its lecture say."""

import pandas as pd
import pytest

import hopskip


@pytest.fixture(scope="module")
def demo():
    return hopskip.read("demo:hashtag")


def test_it_stays_the_same_since_stored_scenes_refer_to_it(demo):
    assert (len(demo.accounts), len(demo.posts)) == (3059, 13_323)
    assert demo.posts.iloc[5000][["id", "author"]].tolist() == ["h05001", "tide_gato2391"]


def test_it_is_shaped_like_a_real_export(demo):
    posts = demo.posts
    assert posts["time"].dt.date.nunique() == 3
    assert posts["repost_of"].notna().mean() > 0.7
    assert hopskip.run("conversations", demo).summary["reply"]["deepest"] > 10
    assert set(hopskip.run("languages", demo).tables["languages"]["language"]) == {"en", "es"}


def test_its_camps_and_its_false_claims_are_found(demo):
    camp = hopskip.run("camps", demo).tables["accounts"]["camp"]
    table = pd.crosstab(camp, demo.accounts["camp"]).drop(0, errors="ignore")
    assert len(table) == 2 and table.max(axis=1).sum() > 0.9 * table.sum(axis=None)
    depth = hopskip.run("compare-cascades", demo, by="claim", kind="reply").summary["surest"][
        "depth"
    ]
    assert depth["higher"] == "false" and depth["p_value"] < 0.001
