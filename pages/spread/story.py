"""Choosing the story to follow, for the forecast and the economy: a term or a series."""

from dataclasses import dataclass
from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import html

from analytics.amplification import amplified
from analytics.core.errors import InputError
from analytics.overview import hashtags
from analytics.spread import fit
from analytics.spread.curve import FEWEST_VALUES
from analytics.spread.series import Series
from analytics.spread.story import EMOTION, EVERY_POST, REPOSTS, THREAD
from analytics.topics import timeline
from components.charts.amplification import leaders
from components.framework.links import action_form
from components.framework.page import Children
from components.framework.view import RedirectError, View, address_key, once_a_draw
from components.widgets.controls import belongings, control, dropdown
from components.widgets.files import file_picker
from components.widgets.threads import current_threads, thread_numbers
from pages.spread.options import Options, page
from workspace.library import FIRST_DEMO

TERM, SERIES = (address_key(fit.ANALYSIS, name) for name in ("term", "series"))
EMOTIONS = ("anger", "disgust", "fear", "joy", "sadness", "surprise")

_DEMO_SERIES = "demo:searches"
_MOST_HASHTAGS, _MOST_THREADS, _MOST_POSTS = 30, 50, 10
_FEWEST_POSTS, _POSTS_FOR_THREADS = 50, 500

page.opens(TERM, prefix=THREAD)(thread_numbers)


@dataclass(frozen=True)
class Story:
    name: str
    settings: dict[str, Any]  # for any analysis of a story


def has_dated_posts(view: View) -> bool:
    try:
        dataset = view.whole
    except InputError:
        return False
    has_stories = "text" in dataset.contents or "repost_of" in dataset.posts
    return has_stories and bool(dataset.posts["time"].notna().any())


def usual_tab(view: View) -> str:
    """The data's own story, where there are posts enough, over time enough, to make a curve."""
    if not has_dated_posts(view):
        return "model"
    times = view.whole.posts["time"].dropna()
    hours = times.iloc[:: 1 + len(times) // 1000].dt.floor("h").nunique()
    return "forecast" if len(times) >= _FEWEST_POSTS and hours >= 2 * FEWEST_VALUES else "model"


def current_tab(view: View) -> str:
    return view.option(Options, "tab") or usual_tab(view)


def has_text(view: View) -> bool:
    return "text" in view.whole.contents


def _usual_source(view: View) -> str:
    """The simulated prices have nothing to do with any posts but the town's."""
    if view.option(Options, "tab") != "economy" or view.data_id == FIRST_DEMO:
        return "data"
    return "data" if view.value("event-study.prices") else "file"


def is_from_data(view: View) -> bool:
    return has_dated_posts(view) and (view.value("source") or _usual_source(view)) == "data"


def chosen_story(view: View) -> Story:
    if not is_from_data(view):
        file_id = view.value(SERIES) or _DEMO_SERIES
        stored = view.library.files.names(Series)
        name = f"“{stored[file_id]}”" if file_id in stored else "the simulated searches"
        return Story(name, {"term": "", "emotion": "", "series": file_id})
    term = view.value(TERM) or _usual_term(view)
    emotion = view.value(address_key(fit.ANALYSIS, "emotion")) or ""
    settings: dict[str, Any] = {"term": term, "emotion": emotion, "series": None}
    name = {EVERY_POST: "all posts"}.get(term, f"“{term.removeprefix(EMOTION)}”")
    if term.startswith(REPOSTS):
        name = _reposted(view)["name"].get(term, "reposts of one post")
    if term.startswith(THREAD):
        settings["topics"] = topic_settings(view)
        names = {f"{THREAD}{number}": each for number, each in current_threads(view).names.items()}
        name = f"“{names.get(term, term)}”"
    return Story(f"{emotion} in {name}" if emotion else name, settings)


def topic_settings(view: View) -> str:
    """Those of the Topics page, so that a thread has one number everywhere."""
    return view.settings(timeline.ANALYSIS)


def _hashtags(view: View) -> pd.Series:
    """The posts of each leading one, by its term."""
    if not has_text(view):
        return pd.Series(dtype=int)
    leading = view.result(hashtags.ANALYSIS, leading=_MOST_HASHTAGS).tables["hashtags"]
    return leading["posts"].set_axis("#" + leading["hashtag"])


@once_a_draw
def _reposted(view: View) -> pd.DataFrame:
    """The most reposted posts, by their terms."""
    result = view.result(amplified.ANALYSIS)
    top = leaders.ranked(result, "posts").head(_MOST_POSTS)
    authors = leaders.called(result, top["author"])
    rows = top.assign(
        label=leaders.labels(result, "posts", top["key"]),
        name=("reposts of a post by " + authors).fillna("reposts of one post"),
    )
    return rows.set_axis(REPOSTS + top["first_repost"])


@once_a_draw
def _usual_term(view: View) -> str:
    """A hashtag that most posts have is what they were gathered by, and no story within them."""
    tags = _hashtags(view)
    if view.option(Options, "usual_story") == "largest":
        posts, reposts = len((view.focus or view.dataset).posts), _reposted(view)["count"]
        stories = tags[tags.between(_FEWEST_POSTS, posts / 2)]
        if reposts.max() >= max([_FEWEST_POSTS, *stories.head(1)]):
            return str(reposts.index[0])
        tags = stories if len(stories) or posts >= _POSTS_FOR_THREADS else tags
    return next(iter(tags.index), f"{THREAD}1" if has_text(view) else EVERY_POST)


def own_settings() -> list[Children]:
    """What is known of one curve says nothing of the next."""

    def keys(*names: str) -> list[str]:
        return [address_key(fit.ANALYSIS, name) for name in names]

    curve = ["source", *keys("series", "term", "emotion")]
    return [
        belongings(curve, [*keys("population", "gamma", "since"), "day"]),
        belongings(["source", SERIES], keys("values")),
    ]


def story_controls(view: View) -> list[Children]:
    sources = {"data": "This data", "file": "A file"}
    source = control(view, Options, "source", sources, default=_usual_source(view))
    if not is_from_data(view):
        picker = file_picker(
            view, fit.ANALYSIS, "series", "Story, as a series", default=_DEMO_SERIES, w="17rem"
        )
        return [source if has_dated_posts(view) else None, picker]
    words = dmc.TextInput(name="words", label="Or any words", placeholder="Then Enter", w="8rem")
    typed = action_form("follow_words", words, "control") if has_text(view) else None
    return [source, term_choice.slot("quiet"), typed]


@page.panel
def term_choice(view: View) -> Children:
    usual, term = _usual_term(view), view.value(TERM)
    choices = {tag: tag for tag in _hashtags(view).index}
    choices |= {key: f"Reposts: {label}" for key, label in _reposted(view)["label"].items()}
    try:
        if view.if_ready(timeline.ANALYSIS, focused=False):
            threads = current_threads(view)
            largest = threads.present[:_MOST_THREADS]
            choices |= {f"{THREAD}{each}": f"Thread: {threads.names[each]}" for each in largest}
    except InputError:
        pass  # words and emotions can be followed where no topics can be found
    choices |= {f"{EMOTION}{name}": f"Emotion: {name}" for name in EMOTIONS if has_text(view)}
    choices |= {EVERY_POST: "All posts"}
    choices = {each: each for each in (term, usual) if each and each not in choices} | choices
    return html.Div(
        dropdown(view, TERM, choices, usual, label="Story", w="15rem"), className="control"
    )


def emotion_choice(view: View) -> Children:
    choices = {name: name.capitalize() for name in EMOTIONS}
    props = {"label": "Only posts with", "placeholder": "Any emotion", "clearable": True}
    return (
        control(view, fit.ANALYSIS, "emotion", choices, **props)
        if is_from_data(view) and has_text(view)
        else None
    )


@page.action
def follow_words(view: View, fields: dict[str, str]) -> None:
    raise RedirectError({TERM: fields["words"].strip()})
