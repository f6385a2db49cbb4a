"""The tab with a map of the posts, on which a lasso makes a selection."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from dash import html
from pydantic import Field

from analytics.core.analysis import Result
from analytics.core.dataset import positions
from analytics.core.errors import InputError
from analytics.core.findings import LEAST_READ
from analytics.core.params import Params
from analytics.emotions import tagging
from analytics.emotions.model import UNTAGGED
from analytics.graph.partitions import NO_COMMUNITY
from analytics.similarity import post_map
from analytics.topics import timeline
from components.charts.chart import Chart
from components.charts.emotions.colours import emotion_colour
from components.charts.topics import map as charts
from components.charts.topics.map import NO_GROUP, Key
from components.charts.wording import percent
from components.framework.page import Children
from components.framework.picks import pick_area
from components.framework.view import View, address_key
from components.widgets.controls import control
from components.widgets.groupings import THREADS
from components.widgets.partition import current_partition
from components.widgets.posts import more_like
from components.widgets.threads import current_threads
from pages.topics.options import page

# Each post's group, in the order of the scope's posts, and what the groups are.
Coloured = tuple[np.ndarray, Key]


class Options(Params):
    colour_by: Literal["topic", "community", "emotion"] = Field(
        "topic", title="Colour by", description="A text has the colour of most of its copies."
    )
    tool: Literal["lasso", "box"] = Field(
        "lasso", title="Select with", description="The shape that dragging on the map draws."
    )


def toolbar(view: View) -> list[Children]:
    has_replies = view.whole.posts["reply_to"].notna().any()
    by_keys: dict[str, Any] = {"data-map-keys": ""}
    return [
        control(view, Options, "colour_by"),
        control(view, Options, "tool"),
        control(view, post_map.ANALYSIS, "replies") if has_replies else None,
        html.Button("Select with the keyboard", className="button", type="button", **by_keys),
    ]


def layout(view: View) -> Children:
    return html.Div(posts_map.slot(), className="post-map")


def laid_out(view: View) -> Result:
    return view.result(post_map.ANALYSIS, focused=False, **_settings(view))


def _settings(view: View) -> dict[str, Any]:
    """The map follows the seed of the topics, unless it has its own."""
    keys = (address_key(analysis, "seed") for analysis in (post_map.ANALYSIS, timeline.ANALYSIS))
    seed = next(filter(None, map(view.value, keys)), None)
    return {"seed": seed} if seed else {}


@page.chart("post-map")
def posts_map(view: View) -> Chart:
    result, posts, focus = laid_out(view), view.dataset.posts, view.focus
    texts, text_of_post = result.tables["texts"], result.model
    colouring = {"topic": _by_topic, "community": _by_community, "emotion": _by_emotion}
    group_of_post, key = colouring[view.option(Options, "colour_by")](view)

    lit = np.full(len(texts), focus is None)
    if focus is not None:
        in_focus = text_of_post[positions(focus.posts["id"], posts["id"])]
        lit[in_focus[in_focus >= 0]] = True
    rows = charts.drawn_rows(texts["copies"].to_numpy(), lit)
    marks = texts.iloc[rows].assign(
        in_focus=lit[rows],
        group=_commonest(group_of_post, text_of_post, rows),
        change=lambda drawn: drawn["id"].map(more_like),
    )
    if not view.hidden:
        marks["text"] = posts["text"].array.take(positions(marks["id"], posts["id"]))
    tool = "lasso" if view.option(Options, "tool") == "lasso" else "select"
    area = pick_area(post_map.ANALYSIS, "posts", **_settings(view))
    return charts.post_map(marks, key, result.summary, {"tool": tool, **area})


def _commonest(group_of_post: np.ndarray, text_of_post: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each of these texts, the group of most of its posts that have one."""
    counts = np.isin(text_of_post, rows) & (group_of_post != NO_GROUP)
    votes = pd.DataFrame({"text": text_of_post[counts], "group": group_of_post[counts]})
    ranked = votes.groupby(["text", "group"]).size().sort_values(ascending=False, kind="stable")
    winners = ranked.index.to_frame(index=False).drop_duplicates("text").set_index("text")
    return winners["group"].reindex(rows, fill_value=NO_GROUP).to_numpy()


def _by_topic(view: View) -> Coloured:
    threads = current_threads(view)
    colours = dict(zip(threads.topics["thread"], threads.topics["colour"], strict=True))
    key = Key("topic", {NO_GROUP: "No topic", **threads.names}, colours, is_on_map=True)
    return THREADS.numbers(THREADS.result(view)).to_numpy(), key


def _by_community(view: View) -> Coloured:
    dataset = view.dataset
    authors = dataset.rows_of(dataset.posts["author"])
    if "ties" not in dataset.contents or (authors < 0).all():
        lack = "ties between accounts" if (authors >= 0).any() else "authors"
        raise InputError(
            f"These posts have no {lack}, so they have no communities; colour by topic instead."
        )
    partition = current_partition(view)
    numbers = [NO_COMMUNITY, *partition.names]
    names = {number: partition.name(number) for number in numbers}
    key = Key("community", names, {number: partition.colour(number) for number in numbers})
    return np.append(partition.community, NO_COMMUNITY)[authors], key


def _by_emotion(view: View) -> Coloured:
    result = view.result(tagging.ANALYSIS, focused=False)
    labels = result.summary["labels"]
    emotion = positions(result.tables["posts"]["emotion"], pd.Series(labels, dtype="str")) + 1
    if (read := tagging.support_of_tags(result.model, emotion != NO_GROUP).read) < LEAST_READ:
        raise InputError(
            f"The model of emotions can read {percent(read)} of these posts, which is too few; "
            "colour by topic, or train a model for their language on the Emotions page."
        )
    names = dict(enumerate(label.capitalize() for label in [UNTAGGED, *labels]))
    colours = {at: emotion_colour(label, labels) for at, label in enumerate(labels, 1)}
    return emotion, Key("emotion", names, colours)
