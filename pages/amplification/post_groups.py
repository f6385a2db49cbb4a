"""Choosing what sorts the posts, to colour a tree or to compare cascades."""

from functools import partial
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from dash import html

from analytics.amplification import comparison, conversations
from analytics.amplification.cascades import KINDS, TreeKind
from analytics.amplification.post_groups import (
    CAMP,
    EMOTION,
    OF_ACCOUNTS,
    OF_POSTS,
    TOPIC,
    as_groups,
    post_columns,
    spelt_out,
)
from analytics.core.analysis import Result
from analytics.core.attributes import categories_by_size, category_columns, category_labels
from analytics.core.dataset import Dataset
from analytics.emotions import tagging
from analytics.topics import timeline
from components.charts.amplification.trees import Groups
from components.charts.emotions.colours import emotion_colour
from components.charts.palette import category_colours
from components.framework.page import Children
from components.framework.view import View, address_key
from components.widgets.controls import segments
from components.widgets.emotions import MODEL_KEY
from components.widgets.partition import sides
from components.widgets.threads import current_threads
from workspace.user_text import for_page

KIND = address_key(comparison.ANALYSIS, "kind")


@cached(LRUCache(8), key=lambda dataset: (dataset.identity, *dataset.accounts), lock=Lock())
def choices(dataset: Dataset) -> dict[str, str]:
    """What can sort this data's posts, by the value of `by`."""
    found = {EMOTION: "Emotion", TOPIC: "Topic"} if "text" in dataset.contents else {}
    found |= {CAMP: "Camp or community"} if "ties" in dataset.contents else {}
    found |= {OF_POSTS + name: name for name in post_columns(dataset)}
    return found | {OF_ACCOUNTS + name: f"Author's {name}" for name in category_columns(dataset)}


def chosen_kind(view: View) -> TreeKind:
    found, wanted = view.result(conversations.ANALYSIS), view.value(KIND)
    present = [kind for kind in KINDS if found.summary[kind]["grew"]]
    return next((kind for kind in present if kind == wanted), conversations.commoner_kind(found))


def kind_control(view: View) -> Children:
    """For a panel. There is no choice unless the data has both kinds."""
    found = view.result(conversations.ANALYSIS)
    if not all(found.summary[kind]["grew"] for kind in KINDS):
        return None
    kinds = {"reply": "Replies", "repost": "Reposts"}
    return html.Div(
        segments(view, KIND, kinds, conversations.commoner_kind(found), label="Trees of"),
        className="control",
    )


def grouped(view: View, by: str, kind: TreeKind) -> tuple[Result, Groups]:
    """The comparison by it, and its groups under the names and colours that they have elsewhere."""
    settings: dict[str, Any] = {"by": by, "kind": kind, "communities": "", "topics": ""}
    by = spelt_out(by, view.whole)
    settings["model"] = view.value(MODEL_KEY) if by == EMOTION else None
    if by == CAMP:
        partition, settings["communities"], noun = sides(view)
        groups = Groups(
            noun, lambda it: partition.name(int(it)), lambda it: partition.colour(int(it))
        )
        return view.result(comparison.ANALYSIS, **settings), groups
    if by in (EMOTION, TOPIC):
        settings["topics"] = view.settings(timeline.ANALYSIS)
    result = view.result(comparison.ANALYSIS, **settings)
    if by == EMOTION:
        own = view.file(tagging.ANALYSIS, "model")
        return result, Groups(by, str, partial(emotion_colour, labels=own.labels if own else ()))
    if by == TOPIC:
        threads = current_threads(view)
        return result, Groups(
            by, lambda it: threads.names[int(it)], lambda it: threads.colour(int(it))
        )
    name = by.partition(":")[2]
    if by.startswith(OF_ACCOUNTS):
        values = category_labels(view.whole, name)
    else:
        values = as_groups(view.whole.posts[name]).dropna()
    colours = category_colours(categories_by_size(values))
    return result, Groups(for_page(name, 30), str, colours.__getitem__)
