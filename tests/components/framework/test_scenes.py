"""A stored scene opens the same posts as when it was pinned, or closes them with a notice."""

import json
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import pytest

import hopskip
from app import create_app
from components.export.report_file import report_html
from components.framework import choices
from components.framework.open_items import OpenItem
from components.framework.picks import keep
from components.framework.scenes import scene_view
from components.framework.view import View
from components.widgets.groupings import THREADS
from pages import find_pages
from tests.builders import as_imported, conversation
from tests.planted import TELLTALE, planted
from tests.visitor import Visitor
from workspace.home import Home
from workspace.workspace import Workspace

# Pinned on `conversation()` by release 304dcc7, which kept no members. Never edit or remake it.
EARLIER = Path(__file__).parents[2] / "stores" / "format-1-scenes"
NOTICE = "cannot be found again"
TWO_A_MONTH = {"topics.k": "2", "topics.period": "1M"}


class Host:
    """The dashboard on one stored dataset."""

    def __init__(self, dataset):
        self.workspace = Workspace.inline(Home.default())
        self.data = self.workspace.library.datasets.save(as_imported(dataset), "Talk").id
        client = create_app(self.workspace).server.test_client()
        self.tab = Visitor(lambda path, body: client.post(path, json=body).text)

    @property
    def report(self):
        return self.workspace.reports.listing()[0][0]

    def view(self, path="/reports", **query):
        return View(self.workspace, path, {"data": self.data, **query})

    def pin(self, path, panel="", **query):
        self.tab.open(path, data=self.data, **query)
        self.tab.command(pin={"panel": panel})
        return self.report.scenes[-1]

    def alter(self, **query):
        """Change the last scene's address and leave its members, as an upgrade does in effect."""
        with self.workspace.reports.editing(self.report.id) as report:
            report.scenes[-1].query |= query

    def go(self, purpose, number=1, **query):
        """From the Reports page to a scene. Gives its keys, and all that was sent for it."""
        self.tab.open("/reports", data=self.data, prepare=purpose, scene=number, **query)
        address = urlsplit(self.tab.screen["go"]["address"])
        keys = dict(parse_qsl(address.query))
        return keys, self.tab.open(address.path, **keys)

    def exported(self):
        return report_html(self.view(), find_pages(), self.report)


@pytest.fixture
def host():
    return Host(conversation())


@pytest.mark.parametrize("seed", range(20))
def test_an_item_is_found_under_any_number_but_not_with_one_member_changed(seed):
    random = np.random.default_rng(seed)
    ids, numbers = np.arange(60).astype(str), np.repeat([1, 2, 3, 4, 5, 6], 10)
    new_number, order = np.append(0, random.permutation(6) + 1), random.permutation(60)
    view = View(Workspace.inline(Home.default()), "/", {"open": "topic:3"})

    def item(numbers, ids):
        return OpenItem("open", lambda _: pd.Series(numbers, ids), "topic:", "topic", ("open",))

    kept, later = item(numbers, ids).membership(view), new_number[numbers]
    change = item(later[order], ids[order]).find(view, kept)
    assert (view.query | change) == {"open": f"topic:{new_number[3]}"}
    swapped = [random.integers(20, 30), random.integers(20)]
    later[swapped] = later[swapped[::-1]]
    assert item(later, ids).find(view, kept) == {"open": None}


@pytest.mark.parametrize(
    ("path", "key", "prefix", "more"),
    [
        ("/topics", "topic", "", {}),
        ("/topics", "first", "", {"tab": "distances"}),
        ("/narratives", "thread", "", {"tab": "stories"}),
        ("/emotions", "among", "thread:", {}),
        ("/emotions", "among", "period:", {"emotion-shares.period": "1M"}),
        ("/spread", "sir-fit.term", "thread:", {"tab": "forecast"}),
        ("/compare", "compare.a", "community:", {}),
    ],
)
def test_an_open_item_is_found_under_its_new_number(host, path, key, prefix, more):
    host.pin(path, **{key: f"{prefix}2"}, **more, **TWO_A_MONTH)
    host.alter(**{key: f"{prefix}1"})
    keys, sent = host.go("open")
    assert keys[key] == f"{prefix}2"
    assert NOTICE not in sent


def test_a_topic_whose_posts_have_changed_closes_with_a_notice_wherever_it_is_shown(host):
    host.pin("/topics", topic="2", source="1", word="flood", **TWO_A_MONTH)
    assert NOTICE not in host.exported()
    host.alter(**{"topics.period": "all"})
    for purpose in ("open", "present"):
        keys, sent = host.go(purpose)
        assert not {"topic", "source"} & keys.keys() and keys["word"] == "flood"
        assert f"The topic that was open when this scene was pinned {NOTICE}" in sent
    assert NOTICE in host.exported()

    opened = host.view("/topics", closed="topic")
    assert choices.follow(opened, host.view("/topics", closed="topic", topic="1"), {}) == {
        "closed": None
    }
    assert "closed" not in host.pin("/topics", closed="topic").query


def test_numbers_that_are_not_on_show_are_not_pinned(host):
    scene = host.pin("/communities", community="2", **{"sir-fit.term": "thread:1"})
    assert (scene.query, list(scene.members)) == (
        {"data": host.data, "community": "2"},
        ["community"],
    )
    assert "topic" not in host.pin("/topics", topic="999").query


def test_scenes_of_an_earlier_release_close_what_rests_on_topics_and_keep_the_rest(host):
    shutil.copytree(EARLIER, host.workspace.library.home.store, dirs_exist_ok=True)
    opened = [scene_view(host.view(), each, find_pages()).query for each in host.report.scenes]
    assert {each.pop("data") for each in opened} == {host.data}
    assert opened == [
        {"word": "flood", "topics.seed": "3", "closed": "topic"},
        {"tab": "distances", "closed": "period"},
        {"tab": "stories", "closed": "thread,part"},
        {"tab": "forecast", "closed": "thread", "usual_story": "hashtag"},
        {"by": "thread", "closed": "thread"},
        {"among": "period:1"},
        {"among": "community:2"},
        {"community": "2"},
        {"compare.a": "community:1", "compare.b": "community:2"},
        {"tab": "forecast", "sir-fit.term": "#river", "usual_story": "hashtag"},
    ]
    assert "The thread and part that were open" in host.go("open", 3)[1]


def test_a_scene_without_names_keeps_none_and_opens_on_the_same_data_read_again(tmp_path):
    host = Host(planted())
    scene = host.pin("/topics", topic="2", hidden="1", **TWO_A_MONTH)
    assert scene.members != host.pin("/topics", topic="2", **TWO_A_MONTH).members
    assert not TELLTALE.search(stored := host.report.model_dump_json())
    assert len(json.dumps(json.loads(stored)["scenes"][0]["members"])) < 100

    hopskip.save(planted(), tmp_path / "copy.hopskip")
    host.workspace.delete_dataset(host.data)
    again = as_imported(hopskip.read(tmp_path / "copy.hopskip"))
    host.workspace.library.datasets.save(again, "Copy")
    for number in (1, 2):
        keys, sent = host.go("open", number)
        assert keys["topic"] == "2" and NOTICE not in sent
        assert scene.members["topic"].digest not in sent


def test_a_thread_in_focus_keeps_its_posts_when_the_topics_change(host):
    group = keep(host.view(**TWO_A_MONTH), THREADS.pick(2, "Buses")["pick"])
    posts = hopskip.run("topics", conversation(), period="1M", k=2).tables["posts"]
    host.pin("/topics", focus=f"group:{group}", **TWO_A_MONTH)
    host.alter(**{"topics.period": "all", "topics.seed": "5"})
    shown = scene_view(host.view(), host.report.scenes[0], find_pages())
    assert len(shown.focus.posts) > 0
    assert set(shown.focus.posts["id"]) == set(posts["id"][posts["thread"] == 2])
