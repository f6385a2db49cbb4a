"""Posts to read."""

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd
from dash import html

from analytics.core.dataset import Dataset
from components.charts.wording import day
from components.framework.links import change_button
from components.framework.view import PAGE, Change, View
from components.widgets.paging import paged
from workspace.user_text import account_labels, for_page

# The reader's keys of the address: whether it is open, its search, the post to find more like, and
# the post to show among its replies.
READ, FIND, LIKE, CONVERSATION = "read", "find", "like", "conversation"

_OPENING = 420  # characters shown before a long post is unfolded
_LONGEST_TEXT = 20_000


def more_like(post_id: str) -> Change:
    """The change that opens a post in the reader, above those most like it."""
    return {READ: "1", LIKE: post_id, FIND: None, CONVERSATION: None}


def in_conversation(post_id: str) -> Change:
    return {READ: "1", CONVERSATION: post_id, FIND: None, LIKE: None}


def post_list(
    dataset: Dataset,
    posts: pd.DataFrame,
    marked: Sequence[str] = (),
    remarks: Sequence[str] | None = None,
    *,
    leads_on: bool = True,
) -> html.Ul:
    """`remarks` stand beside the posts' dates. `leads_on` offers each one's conversation."""
    replies = dataset.posts[["id", "reply_to"]].dropna()
    in_one = {each for _, ids in replies.items() for each in ids[ids.isin(posts["id"])]}
    authors = dataset.accounts[dataset.accounts["id"].isin(posts["author"])]
    labels = dict(zip(authors["id"], account_labels(authors), strict=True))

    def item(post_id: str, author: str, time: pd.Timestamp, text: str, remark: str) -> html.Li:
        who = (
            change_button(labels[author], {PAGE: "/network", "account": author})
            if author in labels
            else html.Span("No known author" if pd.isna(author) else for_page(author))
        )
        when = None if pd.isna(time) else html.Time(day(time))
        beside = html.Span(remark, className="remark") if remark else None
        more = change_button("More like this", more_like(post_id), "link more-like")
        body = _body(for_page(text, _LONGEST_TEXT), marked)
        among = change_button("Conversation", in_conversation(post_id), "link more-like")
        links = [among if leads_on and post_id in in_one else None, more if text.strip() else None]
        return html.Li([who, when, beside, *links, *body])

    rows = posts[["id", "author", "time", "text"]].assign(remark=remarks or "")
    return html.Ul([item(*row) for row in rows.itertuples(index=False)], className="posts")


def paged_posts(
    view: View,
    dataset: Dataset,
    posts: pd.DataFrame,
    *,
    key: str = "posts_from",
    size: int = 6,
    marked: Sequence[str] = (),
) -> html.Div:
    """A few at a time, in the order given. `key` holds the place in the address."""
    part, pager = paged(view, key, len(posts), size, "post")
    return html.Div([post_list(dataset, posts.iloc[part], marked), pager], key=str(part.start))


def word_opening(typed: str) -> str:
    """A pattern by which "river" finds "rivers" and not "driver"."""
    return r"\b" * (typed[0].isascii() and typed[0].isalnum()) + re.escape(typed)


def _body(text: str, marked: Sequence[str]) -> list[Any]:
    """A long post shows the part around the first marked word, and unfolds to the whole."""
    words = re.compile(f"({'|'.join(map(word_opening, marked))})", re.IGNORECASE)

    def paragraph(part: str) -> html.P:
        pieces = words.split(part) if marked else [part]
        return html.P(
            [html.Mark(each) if at % 2 else each for at, each in enumerate(pieces)], dir="auto"
        )

    if len(text) <= _OPENING:
        return [paragraph(text)]
    found = words.search(text)
    start = found.start() - _OPENING // 3 if found and found.end() > _OPENING else 0
    part = paragraph("…" * bool(start) + for_page(text[start:], _OPENING))
    return [part, html.Details([html.Summary("The whole post"), paragraph(text)])]
