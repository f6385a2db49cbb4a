"""The one reader of posts, which slides over any page and shows what is selected."""

from threading import Lock
from typing import Any, Literal

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached
from dash import html
from pydantic import Field

from analytics.core.analysis import Result
from analytics.core.dataset import Dataset, positions
from analytics.core.params import Params
from analytics.similarity import search
from analytics.text import encoder
from components.charts.wording import counted
from components.framework.links import change_button, close_button
from components.framework.picks import pick_all
from components.framework.view import Change, View, address_key
from components.shell.conversation import Responses, conversation, responses
from components.widgets.controls import control, dropdown
from components.widgets.encoder import offer
from components.widgets.paging import paged
from components.widgets.posts import CONVERSATION, FIND, LIKE, READ, post_list, word_opening
from workspace.user_text import for_page

_A_PAGE = 25
_ORDERS = {
    "earliest": "Earliest",
    "latest": "Latest",
    "reach": "Widest reach",
    "most-answered": "Most answered",
    "random": "At random",
}


class Options(Params):
    find: str = Field(
        "",
        max_length=200,
        title="Search",
        description="What to look for in the selected posts.",
    )
    find_by: Literal["words", "meaning"] = Field(
        "words",
        title="By",
        description="Posts with words that start like all these, or posts that mean much the "
        "same in any language.",
    )
    read_order: Literal["earliest", "latest", "reach", "most-answered", "random"] = Field(
        "earliest",
        title="Order",
        description="Which posts come first. A post's reach is its reposts and all the replies "
        "beneath it. Random is a fair sample, and the same each time.",
    )
    fold: bool = Field(True, title="Fold reposts", description="Show a post once, with a count.")


def read(change: Change) -> Change:
    """A change of the selection that also opens the reader."""
    return {**change, READ: "1", FIND: None, LIKE: None, CONVERSATION: None}


def reader_button(view: View) -> html.Button | None:
    posts = (view.focus or view.dataset).posts
    if "text" not in view.whole.contents:
        return None
    return change_button(f"Read {counted(len(posts), 'post')}", {READ: "1"}, "button")


def reader(view: View, example_slot: html.Div, posts_slot: html.Div) -> html.Aside:
    """Out of sight while the posts' slot is empty. The search box stays, to keep the cursor."""
    close = close_button(dict.fromkeys([READ, FIND, LIKE, CONVERSATION]), "Close the reader")
    box = [control(view, Options, FIND, placeholder="Any words"), control(view, Options, "find_by")]
    toolbar = [
        *([] if view.hidden else box),
        html.Div(
            dropdown(view, "read_order", _ORDERS, "earliest", label="Order", w="12.5rem"),
            className="control order",
        ),
        html.Div(control(view, Options, "fold"), className="order"),
        control(view, search.ANALYSIS, "cut_off", className="cut-off", step=0.05, w="12rem"),
    ]
    head = [
        html.Div([html.H2("The selected posts"), close], className="card-head"),
        html.Div(toolbar, className="toolbar"),
    ]
    named: dict[str, Any] = {"aria-label": "The selected posts"}
    return html.Aside([*head, example_slot, posts_slot], className="reader", **named)


def reader_example(view: View) -> list[Any] | None:
    """The post to find more like. It shows at once, while the others are being found."""
    if not (post_id := _example_id(view)):
        return None
    dataset = view.dataset
    back = change_button("Back to all the selected posts", {LIKE: None})
    return [back, post_list(dataset, dataset.posts[dataset.posts["id"] == post_id])]


def reader_posts(view: View) -> Any:
    if not view.value(READ):
        return None
    if post_id := _example_id(view):
        return _ranked(view, query="", like=post_id)
    words = _typed(view)
    if not words and (post_id := view.value(CONVERSATION)):
        return conversation(view, post_id)
    if not view.hidden and view.option(Options, "find_by") == "meaning":
        if not encoder.is_installed():
            absent = html.P("Searching by meaning needs the encoder, which this computer lacks.")
            why = "It finds posts in any language and wording."
            return html.Div([absent, offer(view, why, asked=True)], className="stack")
        if words:
            return _ranked(view, query=" ".join(words), like="", meaning="on")
    selected = view.focus or view.dataset
    posts = selected.posts.take(_rows_with(selected, words)) if words else selected.posts
    if posts.empty:
        lack = "None of the selected posts has these words." if words else "No post is selected."
        return html.P(lack, className="soft")
    return _listed(view, posts, words)


def _listed(view: View, posts: pd.DataFrame, words: list[str]) -> html.Div:
    whole = view.whole
    drawn = responses(view)
    rows = (
        np.arange(len(posts))
        if len(posts) == len(whole.posts)
        else positions(posts["id"], whole.posts["id"])
    )
    copies = np.ones(len(rows), int)
    if view.option(Options, "fold"):
        item = drawn.item[rows]
        # The original stands for its reposts where it is selected, and otherwise the first of them.
        order = np.argsort(item != rows, kind="stable")
        kept = np.sort(order[~pd.Series(item[order]).duplicated().to_numpy()])
        rows, copies = rows[kept], np.bincount(item)[item[kept]]
    order = _in_order(rows, drawn, view.option(Options, "read_order"))
    noun = "post" if len(rows) == len(posts) else "different post"
    part, pager = paged(view, "read_from", len(rows), _A_PAGE, noun)
    shown, more = rows[order[part]], copies[order[part]] - 1
    remarks = [
        f"and {counted(count, 'repost' if drawn.item[row] == row else 'more repost')}"
        if count
        else ""
        for row, count in zip(shown, more, strict=True)
    ]
    listed = post_list(whole, whole.posts.take(shown), words, remarks)
    return html.Div([listed, pager], key=str(part.start))


def _example_id(view: View) -> str | None:
    """What is typed in the search box comes first."""
    is_wanted = view.value(READ) and not _typed(view)
    return view.value(LIKE) if is_wanted else None


def _typed(view: View) -> list[str]:
    return [] if view.hidden else view.option(Options, FIND).split()


def _ranked(view: View, **asked: Any) -> html.Div:
    result = view.result(search.ANALYSIS, **asked)
    # A group's name is shown with names hidden too, so it must not quote a post.
    words = ", ".join(result.summary["shared_words"])
    like = f"Like a post on “{words}”" if words else "Like one post"
    name = f"About “{for_page(asked['query'], 60)}”" if asked["query"] else like
    found = _found(view, result, pick_all(search.ANALYSIS, "posts", name, **asked))
    return html.Div(found, className="ranked", key=f"{asked} {view.value('read_from')}")


def _found(view: View, result: Result, focus: Change) -> list[Any]:
    """Each text that was found, once, best first."""
    texts, summary, posts = result.tables["texts"], result.summary, view.dataset.posts
    others = texts[~texts["is_example"]]
    way = "in meaning" if summary["meaning"] == "on" else "in wording"
    cut_off = f"(similarity {summary['cut_off']:.2f} or more)"
    if others.empty:
        closest = summary["closest"]
        lack = f"No selected post is close {way} {cut_off}. The closest has {closest:.2f}."
        lower = {address_key(search.ANALYSIS, "cut_off"): round(0.8 * closest, 2)}
        anyway = change_button("Show the closest", lower, "button") if closest >= 0.1 else None
        return [html.Div([html.Span(lack, className="soft"), anyway], className="row")]
    are = "is" if len(others) == 1 else "are"
    count = f"{counted(len(others), 'text')} {are} close {way} {cut_off}."
    button = change_button(
        "Focus on these", read(focus), "button", title=counted(summary["posts"], "post")
    )
    part, pager = paged(view, "read_from", len(others), _A_PAGE, "text")
    shown = others.iloc[part]
    remarks = [
        f"similarity {similarity:.2f}" + f", {copies:,} copies" * (copies > 1)
        for similarity, copies in zip(shown["similarity"], shown["copies"], strict=True)
    ]
    listed = post_list(view.dataset, posts.take(positions(shown["id"], posts["id"])), (), remarks)
    return [html.Div([html.Span(count, className="soft"), button], className="row"), listed, pager]


# Searching half a million posts is too slow to repeat for each page of them.
@cached(LRUCache(30), key=lambda dataset, words: (dataset.identity, *words), lock=Lock())
def _rows_with(dataset: Dataset, words: list[str]) -> np.ndarray:
    texts = dataset.posts["text"]
    for word in words:
        texts = texts[texts.str.contains(word_opening(word), case=False)]
    return texts.index.to_numpy()


def _in_order(rows: np.ndarray, drawn: Responses, order: str) -> np.ndarray:
    """Places among `rows`, which are in order of time."""
    if order == "random":
        return np.random.default_rng(0).permutation(len(rows))
    if order in ("earliest", "latest"):
        return np.arange(len(rows))[:: 1 if order == "earliest" else -1]
    return np.argsort(-(drawn.reach if order == "reach" else drawn.answers)[rows], kind="stable")
