import json

import numpy as np
import pandas as pd
import pytest
from plotly.io.json import to_json_plotly

from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from components.charts.topics import map as charts
from components.framework.hiding import with_names
from components.framework.picks import keep
from components.framework.tree import components_in
from components.framework.view import View
from components.shell.reader import reader_posts
from pages import find_pages
from tests.builders import as_imported, conversation
from tests.encoders import install_tiny
from tests.planted import TELLTALE, planted
from tests.server.test_guests import classroom, join, stored_bytes
from workspace.home import Home
from workspace.workspace import Workspace

MAP = find_pages()["/topics"].panels["posts_map"]
LEFT_HALF = [[-1, -1], [50, -1], [50, 101], [-1, 101]]


@pytest.fixture
def view_of(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPSKIP_HOME", str(tmp_path))
    workspace = Workspace.inline(Home.under(tmp_path))

    def view(dataset, **query):
        data = workspace.library.datasets.save(as_imported(dataset), "Test").id
        return View(workspace, "/topics", {"data": data, **query})

    return view


def area(chart, outline):
    return json.loads(chart.figure["layout"]["meta"]["pick"]) | {"outline": outline, "name": "Area"}


def focus_on_these(drawn):
    buttons = [each for each in components_in(drawn) if each.children == "Focus on these"]
    return json.loads(getattr(buttons[0], "data-change"))["pick"]


def test_an_area_holds_the_posts_that_are_not_drawn_too(view_of, monkeypatch):
    view = view_of(conversation())
    every = MAP.content(view).data
    monkeypatch.setattr(charts, "_MOST_DRAWN", 20)
    chart = MAP.content(view)
    assert f"A sample of 20 of the {len(every)} texts" in chart.caption
    members = view.groups.find(keep(view, area(chart, LEFT_HALF))).members
    assert len(members.ids) == every["copies"][every["x"] < 50].sum() > 20


@pytest.mark.parametrize(
    ("outline", "sentence"),
    [([[200, 0], [300, 0], [300, 9]], "No post lies"), ([[0, "a"]], "could not be read")],
)
def test_an_area_without_posts_is_refused(view_of, outline, sentence):
    view = view_of(conversation())
    with pytest.raises(InputError, match=sentence):
        keep(view, area(MAP.content(view), outline))


def test_the_most_copied_texts_and_a_small_focus_are_always_drawn():
    copies, lit = np.ones(50_000, int), np.zeros(50_000, bool)
    copies[[7, 49_000]], lit[100:130] = 9, True
    rows = charts.drawn_rows(copies, lit)
    assert len(set(rows)) == 3_000
    assert {7, 49_000, *range(100, 130)} <= set(rows)


def test_the_colours_of_communities_follow_the_camps(view_of):
    dataset = conversation()
    marks = MAP.content(view_of(dataset, colour_by="community")).data.merge(dataset.posts)
    camps = marks["author"].map(dataset.accounts.set_index("id")["group"])
    assert (camps.groupby(marks["community"]).nunique() == 1).all()
    assert marks["community"].nunique() == 2


def test_a_colour_that_the_data_cannot_give_says_why(view_of):
    posts = Dataset.build(posts=conversation().posts[["id", "text"]])
    with pytest.raises(InputError, match="no authors, so they have no communities"):
        MAP.content(view_of(posts, colour_by="community"))
    verbs = ["manger", "dormir", "chanter", "travailler", "pleurer", "voyager"]
    texts = [f"Demain nous allons {one} et ensuite {other}" for one in verbs for other in verbs]
    french = Dataset.build(posts=pd.DataFrame({"id": texts, "text": texts}))
    with pytest.raises(InputError, match="can read 0% of these posts"):
        MAP.content(view_of(french, colour_by="emotion"))


def test_a_guest_can_select_an_area_and_changes_nothing(tmp_path):
    room = classroom(tmp_path, conversation())
    chart = MAP.content(View(room.host, "/topics", {"data": room.shared}))
    before, (_, guest) = stored_bytes(room), join(room)
    guest.open("/topics", data=room.shared, tab="map")
    guest.command(pick=area(chart, LEFT_HALF), also={})
    assert "Focus: Area" in guest.open("/topics", data=room.shared, tab="map", **guest.screen["go"])
    assert stored_bytes(room) == before


def test_a_search_by_meaning_offers_the_encoder_and_then_can_be_the_focus(view_of, tmp_path):
    texts = ["flood rain", "rain flood flood", "bus fare", "fare bus bus", "RT @ann: flood rain"]
    dataset = Dataset.build(posts=pd.DataFrame({"id": list("abcde"), "text": texts}))
    view = view_of(dataset, read="1", find="Hochwasser Regen", find_by="meaning")
    assert "Download the encoder" in to_json_plotly(reader_posts(view))
    install_tiny(tmp_path, ["bus", "fare"], [("flood", "hochwasser"), ("rain", "regen")])
    drawn = reader_posts(view)
    assert "2 copies" in to_json_plotly(drawn)
    group = view.groups.find(keep(view, focus_on_these(drawn)))
    assert (group.name, sorted(group.members.ids)) == ("About “Hochwasser Regen”", ["a", "b", "e"])


def test_more_like_a_post_survives_hiding_names_and_gives_nothing_away(view_of):
    dataset = planted()
    post = dataset.posts.iloc[5]
    view = view_of(dataset, read="1", like=post["id"])
    hidden = with_names(view, hidden=True)
    assert hidden.query["like"] != post["id"]
    assert with_names(hidden, hidden=False).query == view.query
    drawn = reader_posts(hidden)
    assert (
        post["id"] in view.groups.find(keep(view, focus_on_these(reader_posts(view)))).members.ids
    )
    assert (
        hidden.query["like"] in hidden.groups.find(keep(hidden, focus_on_these(drawn))).members.ids
    )
    sent = to_json_plotly([drawn, MAP.draw(hidden)])
    assert not TELLTALE.search(sent)
    assert post["text"][:20] not in sent


def test_hiding_names_drops_a_query(view_of):
    view = view_of(conversation(), read="1", find="flood bank water", find_by="meaning")
    assert "find" not in with_names(view, hidden=True).query
