"""The page, the reader and Spread's opening, on posts that have replies, reposts and a ring."""

import json

import numpy as np
import plotly.graph_objects as go
import pytest
from dash import dcc, html
from plotly.io.json import to_json_plotly

import hopskip
from analytics.emotions.model import EmotionModel
from components.export.analysis_charts import tabs_of
from components.framework.hiding import with_names
from components.framework.picks import keep
from components.framework.scenes import scene_view
from components.framework.tree import components_in
from components.framework.view import View
from components.shell.reader import reader_posts
from pages import find_pages
from pages.spread import story
from tests.builders import as_imported, posted
from tests.emotion_builders import CUES, labelled_texts
from tests.pages.test_briefing import briefing
from tests.planted import HANDLES, MARKUP, TELLTALE, lively, planted
from workspace.home import Home
from workspace.store.reports import Scene
from workspace.workspace import Workspace

PAGES = find_pages()


@pytest.fixture(scope="module")
def at(tmp_path_factory):
    workspace = Workspace.inline(Home.under(tmp_path_factory.mktemp("amplification")))

    def view(dataset, path="/amplification", **query):
        data = workspace.library.datasets.save(as_imported(dataset), "Talk").id
        return View(workspace, path, {"data": data, **query})

    return view


SETTINGS = [
    {},
    {
        "of": "accounts",
        "compare-cascades.kind": "reply",
        "measure": "seconds_to_first_reply",
        "ring": "2",
    },
    {
        "of": "links",
        "compare-cascades.by": "topic",
        "colour_by": "post:side",
        "measure": "seconds_to_half_size",
    },
    {"of": "domains", "compare-cascades.by": "camp", "colour_by": "author:group"},
]


def drawn(view):
    return {
        panel.name: panel.draw(at)
        for at, panels in tabs_of(view, PAGES[view.path])
        for panel in panels
    }


@pytest.mark.parametrize("settings", SETTINGS)
def test_every_panel_draws_valid_charts_that_keep_text_as_text(at, settings):
    panels = drawn(at(lively(), **settings))
    silent = {name for name, each in panels.items() if each is None}
    assert silent <= {"left_out", *(["concentration"] if settings.get("of") == "domains" else [])}
    for part in components_in(list(panels.values())):
        if isinstance(part, dcc.Graph):
            go.Figure(part.figure)
            traces = [{**each, "customdata": None} for each in part.figure["data"]]
            assert MARKUP not in json.dumps([traces, part.figure["layout"]], default=str)
            assert any("customdata" in each for each in part.figure["data"])


@pytest.mark.parametrize("settings", SETTINGS)
def test_hidden_names_stay_hidden(at, settings):
    assert TELLTALE.search(to_json_plotly(drawn(at(lively(), **settings))))
    view = at(lively(), hidden="1", **settings)
    assert not TELLTALE.findall(to_json_plotly(drawn(view)))
    for tab, panels in tabs_of(view, PAGES[view.path]):
        for panel in (each for each in panels if each.data):
            assert not TELLTALE.findall(panel.data(tab).to_csv()), panel.name


def test_cascades_are_compared_by_the_emotion_model_that_was_chosen(at, tmp_path):
    hopskip.train_emotion_model(labelled_texts(), out=tmp_path / "own.npz")
    rows = [(str(n), f"u{n}", n, text) for n, text in enumerate(labelled_texts(6)["text"])]
    dataset = posted(*rows, reply_to=[None, None, None, "0", "1", "2"])
    model = at(dataset).workspace.library.files.keep(EmotionModel, "Own", tmp_path / "own.npz")
    view = at(dataset, **{"compare-cascades.by": "emotion", "emotions.model": model})
    chart = PAGES["/amplification"].panels["means"].content(view)
    assert set(chart.data["group"]) == set(CUES)
    picked = json.loads(chart.figure["data"][0]["customdata"][0])["pick"]
    assert len(view.groups.find(keep(view, picked)).members.ids) == 2


def test_the_address_loses_its_links_and_post_ids_with_the_names(at):
    posts = lively().posts
    reply, repost = (posts["id"][posts[name].notna()].iat[0] for name in ("reply_to", "repost_of"))
    link = f"https://example.org/{HANDLES[0]}/1"
    query = {"tree": reply, "conversation": reply, "sir-fit.term": f"reposts:{repost}"}
    shown = at(lively(), focus=f"link:{link}", without=f"account:{HANDLES[9]}", **query)
    hidden = with_names(shown, hidden=True)
    assert not TELLTALE.findall(hidden.address)
    assert len(hidden.focus.posts) == len(shown.focus.posts) > 0
    assert with_names(hidden, hidden=False).query.items() >= query.items()


THREAD = posted(
    ("1", "ada", 0, "Quiet"),
    ("2", "ben", 10, "Loud"),
    ("3", "cy", 20, "RT @ben: Loud"),
    ("4", "dee", 30, "RT @ben: Loud"),
    ("5", "eve", 40, "First answer"),
    ("6", "fay", 50, "Second answer"),
    ("7", "gus", 60, "Answer to the first"),
    ("8", "hal", 70, "RT @gone: Lost"),
    ("9", "ivy", 80, "RT @gone: Lost"),
    reply_to=[None, None, None, None, "2", "2", "5", None, None],
)


def read(at, **query):
    """Each listed post's author, with its remark."""
    items = [
        each
        for each in components_in(reader_posts(at(THREAD, read="1", **query)))
        if isinstance(each, html.Li)
    ]
    return [
        " ".join(part.children for part in (item.children[0], item.children[2]) if part is not None)
        for item in items
    ]


def test_the_reader_folds_reposts_and_sorts(at):
    assert read(at) == ["ada", "ben and 2 reposts", "eve", "fay", "gus", "hal and 1 more repost"]
    assert len(read(at, fold="false")) == 9
    assert read(at, read_order="reach")[:3] == ["ben and 2 reposts", "eve", "hal and 1 more repost"]
    shuffled = read(at, read_order="random")
    assert shuffled != read(at) and sorted(shuffled) == read(at)
    assert read(at, focus="account:cy") == ["cy"]
    assert read(at, hidden="1")[-1].endswith("and 1 more repost")


def test_the_reader_shows_a_post_among_its_replies_whatever_is_selected(at):
    whole = ["ben", "eve after 30 seconds", "gus after 50 seconds", "fay after 40 seconds"]
    assert read(at, conversation="2", focus="account:ada") == whole
    assert read(at, conversation="5") == whole[:3]


def test_the_briefing_leads_with_the_most_reposted_post_and_account(tmp_path):
    texts = ["RT @ada: Rain"] * 30 + [f"RT @ben: Sun {at % 4}" for at in range(40)]
    dataset = posted(*((str(at), f"fan{at}", 700 * at, text) for at, text in enumerate(texts)))
    titles, _ = briefing(dataset, tmp_path)
    assert titles[0] == "“Rain” by ada was reposted most: 30 times, making 43% of all posts."
    assert "The most reposted account is ben, with 40 of the 70 reposts (57%)." in titles[1:3]


def test_the_briefing_says_nothing_of_reposts_where_there_are_none(tmp_path):
    titles, missing = briefing(planted(), tmp_path)
    assert "eposted" not in " ".join([*titles, *missing])


def test_spread_opens_on_the_largest_story_and_an_earlier_scene_stays_as_it_was(at):
    seconds = np.random.default_rng(0).gamma(4, 10_000, 200)
    texts = ["RT @ada: Rain #all"] * 120 + [f"Sun {at} #all #sun" for at in range(80)]
    dataset = posted(*((str(at), f"u{at}", seconds[at], texts[at]) for at in range(200)))
    view = at(dataset, "/spread")
    assert story.current_tab(view) == "forecast"
    term = story.chosen_story(view).settings["term"]
    assert hopskip.run("sir-fit", dataset, term=term).tables["curve"]["value"].sum() == 120
    assert "a post by ada" in to_json_plotly(PAGES["/spread"].panels["outlook"].draw(view))
    assert PAGES["/spread"].spelt_out(view) == {"tab": "forecast", "sir-fit.term": term}

    earlier = scene_view(view, Scene(path="/spread", query=dict(view.query), title=""), PAGES)
    assert story.current_tab(earlier) == "model"
    assert story.chosen_story(earlier).settings["term"] == "#all"
    assert story.current_tab(at(THREAD, "/spread")) == "model"
