"""What the explorer says about one account, or about the tie between two."""

from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from dash import html

from analytics.core.analysis import Result
from analytics.core.dataset import Dataset
from analytics.core.nodes import USES, posts_behind
from analytics.graph.simmelian import SimmelianTies, TieKind
from components.charts.wording import counted, number, percent
from components.framework.links import change_button, close_button
from components.framework.view import View
from components.widgets import terms
from components.widgets.cards import figures, folded
from components.widgets.network_view import KIND_NAMES
from components.widgets.paging import paged
from components.widgets.partition import Partition
from components.widgets.posts import paged_posts
from pages.network.options import noun
from workspace.user_text import for_page, label_of_row

_MOST_LISTED = 8
_NEIGHBOURS_AT_ONCE = 5


def account_head(view: View, account: str, network: Result, partition: Partition) -> html.Div:
    dataset = view.dataset
    row = dataset.row_of(account)
    measures, scores = (
        network.tables["accounts"].iloc[row],
        network.tables["accounts"]["hop_skipper_score"],
    )
    rank = int((scores > measures["hop_skipper_score"]).sum()) + 1
    label, community = label_of_row(dataset, row), partition.name(partition.community[row])
    is_account = noun(view) == "account"
    is_ego = view.value("ego") == account
    facts = [
        html.Span(f"Hop-skipper, rank {rank}", className="badge")
        if measures["hop_skipper"] and is_account
        else None,
        html.Span(
            for_page(
                community if label == account or not is_account else f"{account} · {community}"
            ),
            className="soft",
        ),
    ]
    actions = [
        change_button(
            "Whole network" if is_ego else "Ego network",
            {"ego": None if is_ego else account},
            "button",
        ),
        change_button(f"Focus on this {noun(view)}", {"focus": f"account:{account}"}, "button"),
    ]
    shown = {
        "degree": "Degree",
        "mutual_ties": "Mutual ties",
        "simmelian_ties": "Simmelian",
        "hop_skipper_score": "Score",
    }
    shown = shown if is_account else {"degree": "Degree"}
    numbers = figures([(title, number(measures[name])) for name, title in shown.items()])
    parts = [
        _closable_title(label),
        html.Div(facts, className="row"),
        html.Div(actions, className="row"),
        numbers,
    ]
    return html.Div(parts, className="stack")


def account_centrality(dataset: Dataset, account: str, structure: Result) -> html.Dl:
    measures = structure.tables["accounts"].iloc[dataset.row_of(account)]
    estimated = " (estimate)" * structure.summary["betweenness_sampled"]
    shown = {
        "pagerank": ("PageRank", terms.PAGERANK),
        "betweenness": (f"Betweenness{estimated}", terms.BETWEENNESS),
        "constraint": ("Constraint", terms.CONSTRAINT),
        "effective_size": ("Effective size", terms.EFFECTIVE_SIZE),
    }
    return figures(
        [
            (
                html.Span(title, title=meaning),
                (percent if name == "betweenness" else number)(measures[name]),
            )
            for name, (title, meaning) in shown.items()
        ]
    )


def account_details(view: View, account: str, network: Result, partition: Partition) -> html.Div:
    dataset, ties = view.dataset, network.model
    row = dataset.row_of(account)
    triad_count = int(network.tables["accounts"]["simmelian_triads"].iloc[row])
    triads = [
        html.Li([_account_link(dataset, one), " and ", _account_link(dataset, other)])
        for one, other in islice(ties.triads_of(row), _MOST_LISTED)
    ]
    known = dataset.accounts.iloc[row].drop(["id", "name"]).dropna()
    attributes = [html.Li(for_page(f"{name}: {value}", 200)) for name, value in known.items()]
    ids = pd.Series([account], dtype="str")
    posts = _posts(view, dataset.posts[posts_behind(dataset, ids)])
    if noun(view) != "account":  # with names hidden, a word's posts are not known
        is_withheld = USES not in dataset.posts
        return html.Div(
            [*([] if is_withheld else posts), *_neighbours(view, row, ties, partition)],
            className="stack",
        )
    return html.Div(
        [
            *_neighbours(view, row, ties, partition),
            _partners_by_community(ties, row, partition),
            _first_few(counted(triad_count, "Simmelian triad"), triads, triad_count),
            folded("Attributes", html.Ul(attributes)) if attributes else None,
            *posts,
        ],
        className="stack",
    )


def tie_card(view: View, account: str, partner: str, ties: SimmelianTies) -> html.Div:
    dataset = view.dataset
    one, other = dataset.row_of(account), dataset.row_of(partner)
    kind = ties.kind_between(one, other)
    heading = _closable_title(f"{label_of_row(dataset, one)} and {label_of_row(dataset, other)}")
    if kind is None:
        return html.Div([heading, html.P("These two are not tied here.")], className="stack")

    source, target = dataset.tie_ends
    events = dataset.ties[
        ((source == one) & (target == other)) | ((source == other) & (target == one))
    ]
    directions = []
    for sender, sent in events.groupby("source"):
        ends = (one, other) if sender == account else (other, one)
        types = ", ".join(
            f"{name} × {count}" for name, count in sent["type"].value_counts().items()
        )
        arrow = " → " if dataset.directed else " – "
        links: list[Any] = [_account_link(dataset, ends[0]), arrow, _account_link(dataset, ends[1])]
        directions.append(html.Li([*links, html.Span(f" {for_page(types)}", className="soft")]))
    thirds = ties.third_parties(one, other)
    closers = [html.Li(["with ", _account_link(dataset, third)]) for third in thirds[:_MOST_LISTED]]
    return html.Div(
        [
            heading,
            html.Div(html.Span(f"{KIND_NAMES[kind]} tie", className="badge")),
            html.Ul(directions),
            _first_few(counted(len(thirds), "Simmelian triad"), closers, len(thirds)),
            *_posts(view, dataset.posts[dataset.posts["id"].isin(events["post"])]),
        ],
        className="stack",
    )


def _neighbours(view: View, row: int, ties: SimmelianTies, partition: Partition) -> list[html.Div]:
    """Each partner in one list: those with most ties to the account first, then the best known."""
    dataset, (partners, _) = view.dataset, ties.partners_of(row)
    ids, (source, target) = dataset.accounts["id"], dataset.tie_ends
    sent, received = (
        np.bincount(far[near == row], minlength=len(ids))
        for near, far in ((source, target), (target, source))
    )
    events = sent + received
    partners = partners[np.lexsort((partners, -ties.pairs.degree[partners], -events[partners]))]
    outward, inward = sent[partners] > 0, received[partners] > 0
    kinds = {"neighbours": ("Neighbours", partners)}
    if dataset.directed:
        kinds = {
            "mutual": ("Mutual", partners[outward & inward]),
            "outward": ("It ties to, one way", partners[outward & ~inward]),
            "inward": ("They tie to it, one way", partners[inward & ~outward]),
        }

    def line(partner: int) -> html.Li:
        community = partition.community[partner]
        dot = html.Span(
            className="dot",
            style={"background": partition.colour(community)},
            title=for_page(partition.name(community)),
        )
        tie = {"account": ids.iloc[row], "partner": ids.iloc[partner]}
        between = change_button(counted(events[partner], "tie"), tie, title="Open this tie")
        return html.Li([dot, _account_link(dataset, partner), between])

    def listing(name: str, title: str, rows: np.ndarray) -> html.Div:
        part, pager = paged(view, f"{name}_from", len(rows), _NEIGHBOURS_AT_ONCE, "account")
        lines = html.Ul(list(map(line, rows[part].tolist())))
        return html.Div([html.H3(f"{title} ({len(rows):,})"), lines, pager], className="neighbours")

    return [listing(name, title, rows) for name, (title, rows) in kinds.items() if len(rows)]


def _partners_by_community(ties: SimmelianTies, row: int, partition: Partition) -> html.Div | None:
    partners, own = ties.partners_of(row)
    if not len(partners):
        return None
    mutual = pd.Series(ties.kind[own] >= TieKind.MUTUAL).groupby(partition.community[partners])
    reach = mutual.agg(["sum", "size"]).sort_values(["sum", "size"], ascending=False)

    def line(community: int, returned: int, tied: int) -> html.Li:
        colour, turn = partition.colour(community), f"{returned / tied:.0%}"
        style = {
            "width": f"{tied / reach['size'].max():.0%}",
            "background": f"linear-gradient(90deg, {colour} {turn}, {colour}44 {turn})",
        }
        name, bar = for_page(partition.name(community)), html.Span(className="bar", style=style)
        return html.Li([html.Span(name, title=name), bar, html.Span(f"{returned:,} of {tied:,}")])

    lines = [line(*each) for each in reach.head(_MOST_LISTED).itertuples()]
    return _first_few("Partners by community: mutual of all", lines, len(reach), "reach")


def _first_few(heading: str, items: list[Any], total: int, class_name: str = "") -> html.Div:
    more = (
        html.P(f"and {total - len(items):,} more", className="soft") if total > len(items) else None
    )
    return html.Div([html.H3(heading), html.Ul(items, className=class_name), more])


def _posts(view: View, posts: pd.DataFrame) -> list[Any]:
    if view.dataset.posts.empty:
        return []
    return [html.H3(counted(len(posts), "post")), paged_posts(view, view.dataset, posts[::-1])]


def _closable_title(text: str) -> html.Div:
    close = close_button({"account": None, "partner": None}, "Close the card")
    return html.Div([html.H2(text), close], className="card-head")


def _account_link(dataset: Dataset, row: int) -> html.Button:
    account = dataset.accounts["id"].iloc[row]
    return change_button(label_of_row(dataset, row), {"account": account, "partner": None})
