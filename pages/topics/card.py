"""What the topics page says about one topic, or about the step from one topic to another."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from dash import html

from analytics.topics import queries, timeline
from analytics.topics.linking import ACROSS_SILENCE
from components.charts.topics.threads import Threads, open_pair, open_topic
from components.charts.wording import percent
from components.framework.links import action_form, change_button, close_button, name_field
from components.framework.picks import pick
from components.framework.view import Change, View
from components.widgets.cards import figures
from components.widgets.partition import Partition
from components.widgets.posts import paged_posts
from components.widgets.terms import term
from components.widgets.threads import pick_thread
from pages.topics.editing import thread_edits
from workspace.user_text import account_label, for_page

HELLINGER = (
    "How differently two topics use words: 0 for the same words in the same proportions, "
    "1 for no word in common."
)
COHERENCE = "NPMI: how often the ten words share a post, from -1 (never) to 1 (always)."

_MOST_LISTED = 5
# How a link reads from the topic that it reaches, and from the one that it leaves.
_STEPS = {
    "continuation": ("Continues", "Goes on as"),
    "return": ("Resumes", "Returns as"),
    "split": ("Splits from", "Splits off"),
    "merge": ("Takes in", "Merges into"),
    "crossing": ("Draws on", "Feeds"),
}


def topic_head(view: View, threads: Threads, number: int) -> html.Div:
    topic = threads.topics.loc[number]
    thread = int(topic["thread"])
    own = pick(timeline.ANALYSIS, "posts", "topic", number, _called(threads, number))
    naming = [_dot(threads.colour(thread)), *name_field(for_page(threads.names[thread]), "Rename")]
    coherence = "–" if pd.isna(topic["coherence"]) else f"{topic['coherence']:+.2f}"
    kind = (
        " · a burst"
        if topic["burst"]
        else " · carried on by replies or reposts" * bool(topic["carried"])
    )
    parts = [
        _title(
            topic["name"],
            f"Topic {number} · {topic['label']}{kind}",
        ),
        _typical(topic["text"]) if not view.hidden else None,
        _words(topic["words"].split("|")),
        figures(
            [
                ("Posts", f"{topic['posts']:,}"),
                (
                    "Of the focus then" if threads.is_focused else "Of the period",
                    percent(topic["share"]),
                ),
                (term("Coherence", COHERENCE), coherence),
            ]
        ),
        html.Div(
            [
                change_button("Focus on topic", own, "button"),
                change_button("Focus on thread", pick_thread(threads, thread), "button"),
            ],
            className="row",
        ),
        _section(
            "Thread",
            action_form("rename_thread", naming, thread=str(thread)),
            thread_edits(view, threads, number),
        ),
    ]
    return html.Div(parts, className="stack")


def topic_posts(view: View, threads: Threads, number: int) -> html.Div:
    posts = _posts_of(view, threads, number)
    distinct = posts.sort_values(["copy", "fit"], ascending=[True, False], kind="stable")
    if "title" in distinct:
        titles = (distinct["title"].astype("str") + ". ").fillna("")
        distinct = distinct.assign(text=titles + distinct["text"])
    none = html.P("None of its posts is in the focus.", className="soft")
    typical = paged_posts(view, view.dataset, distinct) if len(posts) else none
    authors = posts["author"].value_counts().head(_MOST_LISTED)
    labels = [account_label(view.dataset, author) for author in authors.index]
    rows = [
        (
            label,
            {"focus": f"account:{author}"},
            count,
            threads.topics["colour"][number],
        )
        for label, (author, count) in zip(labels, authors.items(), strict=True)
    ]
    parts = [
        _section("Typical posts", typical),
        _steps(threads, number),
        _ranking("Leading authors", rows, len(posts)),
    ]
    return html.Div(parts, className="stack")


def topic_communities(view: View, threads: Threads, number: int, partition: Partition) -> Any:
    posts = _posts_of(view, threads, number)
    authors = view.dataset.rows_of(posts["author"].dropna())
    counts = pd.Series(partition.community[authors[authors >= 0]]).value_counts()
    rows = [
        (partition.name(each), partition.pick(each), count, partition.colour(each))
        for each, count in counts[counts.index.isin(partition.names)].head(_MOST_LISTED).items()
    ]
    return _ranking("Leading communities", rows, len(posts))


def pair_card(threads: Threads, source: int, target: int) -> html.Div:
    model, links = threads.result.model, threads.result.tables["links"]
    kinds = links["kind"][(links["source"] == source) & (links["target"] == target)]
    distance = queries.distances(model, np.array([source]), np.array([target])).item()
    threshold = threads.result.summary["threshold"]
    ends = [
        html.Li([_dot(thread), change_button(_called(threads, topic), open_topic(topic))])
        for topic, thread in threads.topics["thread"][[source, target]].items()
    ]
    numbers = [
        (term("Hellinger distance", HELLINGER), f"{distance:.3f}"),
        ("Link threshold", "–" if threshold is None else f"{threshold:.3f}"),
    ]
    changes = queries.word_changes(model, source, target)
    parts = [
        _title(f"A {kinds.iloc[0]}" if len(kinds) else "Two topics, not linked"),
        html.Ul(ends, className="topic-ends"),
        figures(numbers),
        None if len(kinds) else html.P(_why_unlinked(threads, source, target), className="soft"),
        *(_section(f"Words {kind}", _words(words)) for kind, words in changes.items()),
    ]
    return html.Div(parts, className="stack")


def _why_unlinked(threads: Threads, source: int, target: int) -> str:
    pair = threads.topics.loc[[source, target]]
    if abs(pair["place"].diff().iloc[1]) != 1:
        return "Links join neighbouring periods, unless a thread that had ended returns."
    rule = "A link needs a distance within the threshold, and one topic to be the other's closest."
    burst = " A burst also needs the other topic to stress one of its two leading words."
    silence = f" Across a silence, it must be {ACROSS_SILENCE} or less, and not rest on one word."
    is_parted = threads.result.model.found.after_gap[pair["place"].max()]
    return rule + (burst if pair["burst"].any() else "") + (silence if is_parted else "")


def _posts_of(view: View, threads: Threads, number: int) -> pd.DataFrame:
    assigned = threads.result.tables["posts"]
    assigned = assigned[assigned["topic"].isin([number])]
    return view.dataset.posts.loc[assigned.index].assign(fit=assigned["fit"], copy=assigned["copy"])


def _steps(threads: Threads, number: int) -> Any:
    links, items = threads.result.tables["links"], []
    for leaving, (own, other) in enumerate([("target", "source"), ("source", "target")]):
        for link in links[links[own] == number].itertuples():
            called = _called(threads, getattr(link, other))
            button = change_button(called, open_pair(link.source, link.target))
            items.append(html.Li([f"{_STEPS[link.kind][leaving]} ", button]))
    return _section("Links", html.Ul(items)) if items else None


def _ranking(title: str, rows: Sequence[tuple[str, Change, int, str]], total: int) -> Any:
    items = [
        html.Li(
            [
                change_button(for_page(label), change),
                html.Span(
                    className="bar", style={"width": f"{count / total:.0%}", "background": colour}
                ),
                html.Span(percent(count / total)),
            ]
        )
        for label, change, count, colour in rows
    ]
    return _section(title, html.Ul(items, className="reach")) if items else None


def _called(threads: Threads, topic: int) -> str:
    return for_page("{name} ({label})".format_map(threads.topics.loc[topic]))


def _title(text: str, beneath: str = "") -> html.Div:
    close = close_button({"topic": None, "source": None})
    heading = html.Div([html.H2(for_page(text)), html.P(beneath, className="soft")])
    return html.Div([heading, close], className="card-head")


def _typical(text: str) -> html.Blockquote | None:
    meaning = "The most typical post"
    return html.Blockquote(for_page(text, 280), title=meaning, dir="auto") if text else None


def _section(title: str, *body: Any) -> html.Div:
    return html.Div([html.H3(title), *body], className="topic-section")


def _words(words: list[str]) -> html.Div:
    buttons = [change_button(for_page(word), {"word": word}, "topic-word") for word in words]
    return html.Div(buttons or html.Span("None", className="soft"), className="topic-words")


def _dot(colour: str) -> html.Span:
    return html.Span(className="topic-dot", style={"background": colour})
