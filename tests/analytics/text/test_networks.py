"""Networks of hashtags, domains and words, which the selection makes from the posts."""

from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import hopskip
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.core.links import post_links
from analytics.core.nodes import NETWORK_NAMES
from analytics.core.selection import Members, Selection
from components.framework.view import View
from tests.builders import analyse, as_imported, conversation
from workspace.home import Home
from workspace.store.groups import Group
from workspace.workspace import Workspace

POSTS = [
    ("ada", "Wet again #rain #flood https://www.news.example/a", "rain flood"),
    ("ben", "RT @ada: Wet again #rain #flood https://www.news.example/a", "rain flood"),
    ("ben", "No buses #flood #buses https://t.co/x1 (https://Buses.example/late).", "flood buses"),
    ("news.example", "Only #rain", "rain"),
]


def posted(rows=POSTS):
    posts = pd.DataFrame(rows, columns=["author", "text", "hashtags"])
    times = pd.date_range("2024-01-01", periods=len(posts), tz="UTC")
    return Dataset.build(posts=posts.assign(id=[f"p{at}" for at in posts.index], time=times))


@pytest.fixture
def view():
    workspace = Workspace.inline(Home.default())

    def at(dataset, **query):
        data = workspace.library.datasets.save(as_imported(dataset), "Test").id
        return View(workspace, "/network", {"data": data, **query})

    return at


def ties(dataset):
    return sorted(
        zip(dataset.ties["source"], dataset.ties["target"], dataset.ties["post"], strict=True)
    )


def test_hashtags_are_tied_once_for_each_different_text(view):
    made = view(posted(), network="hashtags").dataset
    assert ties(made) == [
        ("hashtag:buses", "hashtag:flood", "p2"),
        ("hashtag:flood", "hashtag:rain", "p0"),
    ]
    assert dict(zip(made.accounts["name"], made.accounts["posts_using"], strict=True)) == {
        "#buses": 1,
        "#flood": 3,
        "#rain": 3,
    }
    assert not made.directed


@pytest.mark.parametrize("seed", range(5))
def test_hashtag_pairs_agree_with_a_plain_count(view, seed):
    random = np.random.default_rng(seed)
    tags = [random.choice(list("abcdefghij"), random.integers(7), replace=False) for _ in range(60)]
    dataset = posted([("ada", f"text {at}", " ".join(each)) for at, each in enumerate(tags)])
    expected = Counter(pair for each in tags for pair in combinations(sorted(each), 2))
    made = ties(view(dataset, network="hashtags").dataset)
    assert Counter((one[-1], other[-1]) for one, other, _ in made) == expected


def test_a_domain_is_not_the_account_of_the_same_name_and_a_shortener_is_no_domain(view):
    assert ties(view(posted(), network="account-domain").dataset) == [
        ("ada", "domain:news.example", "p0"),
        ("ben", "domain:buses.example", "p2"),
        ("ben", "domain:news.example", "p1"),
    ]


def test_an_exports_own_links_come_before_those_of_the_text():
    posts = pd.DataFrame(
        {
            "text": ["see https://t.co/a", "see www.b.example/x, https://cut.exa…", "none"],
            "links": ['["https://user@m.a.example:80/p?q=1"]', None, None],
        }
    )
    assert post_links(posts)["domain"].to_dict() == {0: "a.example", 1: "b.example"}


def test_words_are_tied_within_their_own_subject(view):
    river = {"flood", "bank", "water", "bridge", "rain", "river", "sandbags", "boat"}
    made = view(conversation(), network="words").dataset
    sides = [made.ties[end].str.removeprefix("word:").isin(river) for end in ("source", "target")]
    assert sides[0].equals(sides[1])
    assert 0 < sides[0].mean() < 1


def test_a_node_leads_to_all_its_posts_and_an_account_to_its_nodes(view):
    rain = view(posted(), network="hashtags", focus="account:hashtag:rain").focus
    assert rain.posts["id"].tolist() == ["p0", "p1", "p3"]
    ada = view(posted(), network="hashtags", focus="account:ada").focus
    assert ada.accounts["name"].tolist() == ["#flood", "#rain"]


def test_the_scope_narrows_the_posts_before_the_network_is_made(view):
    for scope in ({"since": "2024-01-02"}, {"within": "account:ben"}):
        made = view(posted(), network="hashtags", **scope).dataset
        assert {post for *_, post in ties(made)} == {"p1", "p2"}


def test_a_group_of_nodes_can_be_refitted_with_names_shown_or_hidden(view):
    for hidden in ({}, {"hidden": "1"}):
        members = Members("accounts", ("hashtag:flood", "hashtag:rain"))
        group = view(posted(), **hidden).groups.keep(Group(members=members, name="Wet", origin={}))
        made = view(posted(), network="hashtags", within=f"group:{group}", **hidden).dataset
        assert made.accounts["name"].tolist() == ["#flood", "#rain"]


def test_with_names_hidden_no_hashtag_names_anyone_and_no_post_shows_its_words(view):
    named = posted([("zorblatt", f"{at} #zorblatt #rain", "zorblatt rain") for at in range(3)])
    assert "zorblatt" not in view(named, network="hashtags", hidden="1").dataset.accounts.to_csv()
    words = view(conversation(), network="words", hidden="1").dataset
    assert "word:" not in words.posts.to_csv()
    assert words.ties["post"].isna().all()


def test_what_is_lacking_is_named():
    with pytest.raises(InputError, match="no post has two hashtags"):
        analyse("network", posted(POSTS[3:]), select={"network": "hashtags"})


@pytest.mark.parametrize("network", list(NETWORK_NAMES)[1:])
def test_each_saves_and_opens_as_the_same_network_and_its_methods_say_what_it_is(
    view, tmp_path, network
):
    dataset = conversation() if network == "words" else posted()
    made = view(dataset, network=network).dataset
    hopskip.save(made, tmp_path / "made.hopskip")
    back = hopskip.read(tmp_path / "made.hopskip")
    assert back.accounts.equals(made.accounts)
    hopskip.save(back, tmp_path / "again.hopskip")
    assert hopskip.read(tmp_path / "again.hopskip").identity == back.identity
    result = analyse("communities", dataset, select=Selection(network=network))
    assert result.tables["membership"]["id"].equals(made.accounts["id"])
    assert result.methods.startswith("The nodes")
