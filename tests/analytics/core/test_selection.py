import pandas as pd
import pytest

from analytics.core.errors import InputError
from analytics.core.selection import Members, Selection
from analytics.io.readers.post_ties import with_post_ties
from tests.builders import analyse, network


class Known:
    def members(self, group_id):
        return Members("posts", ("2",)) if group_id == "b0" else Members("accounts", ("ada", "cy"))

    def flagged(self, dataset, by, settings):
        return pd.Series(["ben"])


@pytest.fixture
def talk():
    times = ["2024-01-01T00:00", "2024-01-31T23:59", "2024-02-01T00:00", None, "2024-03-01T00:00"]
    posts = pd.DataFrame(
        {
            "id": list("12345"),
            "author": ["ada", "ben", "cy", "dee", None],
            "time": pd.to_datetime(times, utc=True),
            "text": ["The Bus, again", "Busy day #bus", "Café (c++) 公交车站", "busy", "#busstop"],
            "reply_to": [None, "1", "2", None, None],
        }
    )
    follows = pd.DataFrame({"source": ["ada", "ada"], "target": ["ben", "cy"], "type": "follow"})
    accounts = pd.DataFrame({"id": ["ada", "ben", "cy"], "camp": ["a=1", "a=1", "b"]})
    return with_post_ties(accounts, follows, posts)


def kept(dataset, **selection):
    scoped = Selection.parse(selection).scoped(dataset, Known())
    ties = scoped.ties["source"] + ">" + scoped.ties["target"]
    return " ".join(scoped.accounts["id"]), " ".join(ties), "".join(scoped.posts["id"])


def test_until_keeps_its_whole_day_and_follows_stay_among_the_active(talk):
    assert kept(talk, until="2024-01-31") == ("ada ben", "ada>ben ben>ada", "12")
    assert kept(talk, since="2024-02-01") == ("ben cy", "cy>ben", "35")


@pytest.mark.parametrize(
    ("words", "posts"),
    [
        ("bus", "12"),
        ("#BUS", "2"),
        ("CAFÉ", "3"),
        ("c++", "3"),
        ("busy + #bus", "2"),
        ("公交", "3"),
        ("again, busy", "124"),
        ("busy day", "2"),
    ],
)
def test_words_match_whole_and_in_any_case(talk, words, posts):
    assert kept(talk, words=words)[2] == posts


def test_chosen_posts_bring_their_authors_and_the_ties_they_made(talk):
    assert kept(talk, within="group:b0") == ("ada ben", "ben>ada", "2")


def test_chosen_accounts_bring_their_posts_and_the_ties_among_them(talk):
    assert kept(talk, within="group:a0") == ("ada cy", "ada>cy", "13")
    assert kept(talk, within="attribute:camp=a=1") == ("ada ben", "ada>ben ben>ada", "12")


def test_tie_types_keep_the_posts(talk):
    assert kept(talk, tie_types="Follow")[1:] == ("ada>ben ada>cy", "12354")


def test_leaving_out_bots_keeps_the_posts_that_have_no_author(talk):
    assert kept(talk, without_bots="true") == ("ada cy dee", "ada>cy", "1354")


def test_a_focus_filters_without_refitting_and_within_refits():
    dataset = network("a-b b-c a-c", accounts={"id": list("abc"), "side": ["x", "x", "y"]})
    focused = analyse("network", dataset, select={"focus": "attribute:side=x"})
    refitted = analyse("network", dataset, select={"within": "attribute:side=x"})
    assert focused.tables["accounts"]["simmelian_ties"].tolist() == [2, 2]
    assert len(focused.tables["mutual_ties"]) == 1
    assert refitted.tables["accounts"]["simmelian_ties"].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        ({"since": "01/02/2024"}, "YYYY-MM-DD"),
        ({"since": "1704067200"}, "YYYY-MM-DD"),
        ({"since": "2024-02-01", "until": "2024-01-01"}, "is after until"),
        ({"tie_types": "quote"}, "its types: follow, reply"),
        ({"words": "zebra"}, "Nothing in the data matches"),
        ({"within": "attribute:party=x"}, "no column 'party'"),
        ({"focus": "ada"}, "account:ID"),
        ({"colour": "red"}, "no setting 'colour'"),
    ],
)
def test_a_selection_that_cannot_hold_names_the_cause(talk, selection, cause):
    with pytest.raises(InputError, match=cause):
        kept(talk, **selection)


def test_dates_cannot_narrow_undated_data():
    with pytest.raises(InputError, match="has no dates"):
        kept(network("a>b"), since="2024-01-01")
