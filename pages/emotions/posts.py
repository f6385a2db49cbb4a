"""The tab about the dataset: feelings over time and in groups, and the posts behind each mark."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from dash import html

from analytics.core.analysis import Result
from analytics.emotions import shares, tagging
from analytics.emotions.shares import NO_GROUP, Tagged
from analytics.graph.partitions import NO_COMMUNITY
from components.charts.chart import Chart
from components.charts.emotions import shares as charts
from components.charts.wording import counted, listed, percent
from components.framework.left_out import Named
from components.framework.links import change_button
from components.framework.page import Children
from components.framework.picks import pick
from components.framework.view import View
from components.shell import reader
from components.widgets import cards
from components.widgets.cards import card, methods
from components.widgets.controls import control, dropdown
from components.widgets.emotions import current_shares
from components.widgets.partition import community_numbers, current_partition
from components.widgets.posts import paged_posts
from components.widgets.table import Column, Listing
from components.widgets.threads import current_threads, thread_numbers
from pages.emotions.languages import encoder_offer, how_often_right, languages
from pages.emotions.options import Options, model_picker, page
from workspace.user_text import account_labels, for_page, label_of_row

_MOST_GROUPS = 12
_MOST_POSTS = 300
_PERIODS = {
    "auto": "Automatic",
    "1H": "Hour",
    "1D": "Day",
    "1W": "Week",
    "1M": "Month",
    "1Y": "Year",
}
_GROUPS = {"community": "Communities", "thread": "Topic threads", "author": "Authors"}


@dataclass(frozen=True)
class _Grouping:
    of_post: np.ndarray  # follows the tagged posts
    name: Callable[[int], str]


def layout(view: View) -> list[Children]:
    kinds = _kinds(view)
    toolbar = [
        control(
            view, shares.ANALYSIS, "measure", {"emotion": "Emotions", "sentiment": "Sentiment"}
        ),
        emotion_choice.slot("quiet"),
        control(view, Options, "by", kinds, default=next(iter(kinds))),
        control(view, shares.ANALYSIS, "period", _PERIODS, w="8rem")
        if "times" in view.whole.contents
        else None,
        model_picker(view),
    ]
    left = [
        over_time.slot("quiet"),
        by_group.slot(),
        authors.slot("quiet"),
        languages.slot("quiet"),
    ]
    columns = [html.Div(left, className="major"), strongest.slot("minor quiet")]
    return [
        headline.slot("bare"),
        encoder_offer.slot("quiet"),
        html.Div(toolbar, className="toolbar"),
        html.Div(columns, className="cards emotion-columns"),
        method.slot("quiet"),
    ]


def _kinds(view: View) -> dict[str, str]:
    whole = view.whole
    has = {"community": "ties" in whole.contents, "thread": True, "author": len(whole.accounts) > 0}
    return {kind: title for kind, title in _GROUPS.items() if has[kind]}


def _chosen(view: View, result: Result) -> str:
    asked = view.option(Options, "emotion")
    return asked if asked in result.model.labels else charts.ranked(result)["label"].iloc[0]


def _grouping(view: View, result: Result, kind: str) -> _Grouping:
    tagged: Tagged = result.model
    if kind == "period":
        labels = result.tables["periods"].groupby("period")["label"].first()
        return _Grouping(tagged.period, labels.__getitem__)
    if kind == "community":
        partition = current_partition(view)
        community = np.append(partition.community, NO_COMMUNITY)[tagged.author]
        return _Grouping(np.where(community == NO_COMMUNITY, NO_GROUP, community), partition.name)
    if kind == "thread":
        threads = current_threads(view)
        thread = threads.result.tables["posts"]["thread"].reindex(tagged.rows)
        return _Grouping(thread.fillna(NO_GROUP).to_numpy(int), threads.names.__getitem__)
    return _Grouping(tagged.author, lambda row: label_of_row(view.dataset, row))


@page.opens("among", prefix="period:")
def period_numbers(view: View) -> pd.Series:
    tagged: Tagged = current_shares(view).model
    periods = pd.Series(tagged.period, index=view.dataset.posts["id"].iloc[tagged.rows])
    return periods.where(periods != NO_GROUP)


@page.opens("among", prefix="author:")
def author_numbers(view: View) -> pd.Series:
    return pd.Series(np.arange(len(view.dataset.accounts)), index=view.dataset.accounts["id"])


@page.accounts
def named(view: View) -> list[Named]:
    return [Named.by(view, "author", "everyone's posts are shown")]


page.opens("among", prefix="community:")(community_numbers)
page.opens("among", prefix="thread:")(thread_numbers)


@page.panel
def headline(view: View) -> Children:
    result = current_shares(view)
    others = charts.ranked(result).iloc[len(charts.leading(result)) : 8].query("posts > 0")
    tagged, untagged = result.summary["tagged"], result.summary["untagged"]
    rest = [f"{for_page(row.label, 40)} {percent(row.text_share)}" for row in others.itertuples()]
    texts, unread = result.summary["texts"], percent(untagged / (tagged + untagged))
    detail = [
        f"The rest{', by texts' if texts < tagged else ''}: {listed(rest)}. " if rest else "",
        f"A model tagged {counted(tagged, 'post')}",
        f" ({counted(texts, 'different text')})" if texts < tagged else "",
        f" and left {untagged:,} ({unread}) untagged" if untagged else "",
        "; it ",
        change_button("makes mistakes", {"tab": "model"}),
        f"{how_often_right(result)}, so read some.",
    ]
    return cards.headline(charts.main_finding(result, in_focus=bool(view.selection.focus)), detail)


@page.panel
def emotion_choice(view: View) -> Children:
    result = current_shares(view)
    choices = {label: label.capitalize() for label in result.model.labels}
    commonest = charts.ranked(result)["label"].iloc[0]
    title = result.model.measure.capitalize()
    chooser = dropdown(view, "emotion", choices, commonest, label=title, w="8rem")
    return html.Div(chooser, className="control")


@page.chart("emotion-shares")
def over_time(view: View) -> Chart | None:
    result = current_shares(view)
    if result.summary["periods"] < 2:
        return None
    return charts.over_time(result, _chosen(view, result))


@page.chart("emotion-shares")
def by_group(view: View) -> Chart:
    result = current_shares(view)
    kind = view.option(Options, "by") or next(iter(_kinds(view)))
    grouping = _grouping(view, result, kind)
    rows = result.model.shares(grouping.of_post, _MOST_GROUPS)
    names = {group: grouping.name(group) for group in rows["group"].unique().tolist()}
    groups = np.count_nonzero(np.bincount(grouping.of_post + 1)[1:])
    caption = f"The {len(names)} of {groups:,} with most posts." if groups > len(names) else ""
    return charts.by_group(rows, names, result.tables["overall"], kind, caption)


@page.table
def authors(view: View) -> Listing | None:
    if view.option(Options, "by") != "author":
        return None
    result = current_shares(view)
    emotion, rows = _chosen(view, result), result.tables["authors"]
    rows = rows[rows[result.model.measure] == emotion].sort_values(
        "text_low", ascending=False, kind="stable"
    )
    accounts = view.dataset.rows_of(rows["id"])
    labels = account_labels(view.dataset.accounts.iloc[accounts]).set_axis(rows.index)
    return Listing(
        f"Authors by their share of {charts.named(emotion, result.model.measure)}",
        rows,
        [
            Column("of", "Posts", ",d"),
            Column("of_texts", "Texts", ",d", "Its different texts."),
            Column("text_share", "Share", ".0%", "Of those, the ones with this label."),
            Column("text_low", "At least", ".0%", "The lower end of the 95% interval."),
            Column("text_high", "At most", ".0%", "The upper end of the 95% interval."),
        ],
        "Ranked by the interval's lower end, so that one post makes nobody first. Among many "
        "authors, some lead by luck. Click a row to read.",
        labels=labels,
        sets="author",
        also={"among": "author"},
    )


@page.panel
def strongest(view: View) -> Children:
    result = current_shares(view)
    emotion, dataset = _chosen(view, result), view.dataset
    among, where = _among(view, result)
    rows = result.model.strongest(emotion, among)
    posts = dataset.posts.iloc[result.model.without_copies(rows)[:_MOST_POSTS]]
    name = charts.named(emotion, result.model.measure)
    focus = pick(tagging.ANALYSIS, "posts", result.model.measure, emotion, name.capitalize())
    buttons = [
        change_button(f"Focus on {for_page(emotion, 20)}", {**focus, "among": None}, "button"),
        change_button("Read them all", reader.read({**focus, "among": None}), "button"),
    ]
    if where:
        buttons[1] = change_button("From all posts", {"among": None}, "button")
    body = [
        html.Div(buttons, className="row"),
        paged_posts(view, dataset, posts) if len(rows) else None,
    ]
    caption = f"The surest of {counted(len(rows), 'post')}{where}, without copies."
    return card(f"The strongest posts of {name}", body if len(rows) or where else [], caption)


def _among(view: View, result: Result) -> tuple[Any, str]:
    """A mask of the tagged posts in the open group, and its name. A stale one is passed over."""
    kind, _, key = view.option(Options, "among").partition(":")
    if kind == "author" and not key:
        key = str(view.dataset.rows_of(pd.Series([view.value("author") or ""]))[0])
    if kind in ("period", *_kinds(view)) and key.isdecimal():
        grouping = _grouping(view, result, kind)
        if (members := grouping.of_post == int(key)).any():
            name = for_page(grouping.name(int(key)), 60)
            return members, f" {'by' if kind == 'author' else 'in'} {name}"
    return True, ""


@page.panel
def method(view: View) -> Children:
    return methods([current_shares(view)])
