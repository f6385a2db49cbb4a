"""The fifth tab: the groups that act together, and the evidence for each."""

import numpy as np
import pandas as pd
from dash import html

from analytics.amplification.coordination.analysis import ANALYSIS
from analytics.core.analysis import Result
from components.charts.amplification import coordination as charts
from components.charts.amplification.coordination import GROUP
from components.charts.amplification.leaders import opening_words
from components.charts.chart import Chart
from components.charts.wording import counted, lapse
from components.framework.links import change_button
from components.framework.open_items import by_id
from components.framework.page import Children
from components.framework.picks import leaving_out, pick
from components.framework.view import View, address_key
from components.shell.chips import unfocused
from components.shell.reader import read
from components.widgets import cards
from components.widgets.controls import control, dropdown
from components.widgets.posts import in_conversation
from components.widgets.table import Column, Listing, cut_note
from pages.amplification.options import Options, page

_LISTED = 300


def layout(view: View) -> list[Children]:
    settings = [control(view, ANALYSIS, name, w="9.5rem") for name in ANALYSIS.params.model_fields]
    return [
        together.slot("bare"),
        html.Div([*settings, group_choice.slot("quiet")], className="toolbar"),
        html.Div(
            [group_timeline.slot("quiet major"), group_network.slot("quiet minor")],
            className="cards",
        ),
        evidence.slot("quiet"),
        every_group.slot("quiet"),
        html.Div([beside_chance.slot("quiet"), every_pair.slot("quiet")], className="cards"),
        coordination_method.slot("quiet"),
    ]


def _whole(view: View) -> Result:
    return view.result(ANALYSIS, focused=False)


@page.opens(GROUP, called="group")
def _numbers(view: View) -> pd.Series:
    return by_id(_whole(view).tables["accounts"].query("group > 0"), "group")


def _group(view: View) -> int | None:
    count, wanted = _whole(view).summary["groups"], view.option(Options, GROUP)
    return None if not count else wanted if wanted <= count else 1


@page.panel
def together(view: View) -> Children:
    result = _whole(view)
    if shortest := result.summary["shortest_window"]:
        wider = {address_key(ANALYSIS, "window"): shortest}
        return cards.finding(result.notes[0], change_button("Widen the window.", wider))
    detail = " ".join([charts.tally(result), *result.notes]) + unfocused(view)
    return cards.finding(charts.together(result).headline, detail)


@page.panel
def group_choice(view: View) -> Children:
    if not (group := _group(view)):
        return None
    groups = _whole(view).tables["groups"].head(_LISTED)
    offered = {
        str(row.group): f"{row.group}: {counted(row.accounts, 'account')}"
        for row in groups.itertuples()
    }
    focus = pick(ANALYSIS, "accounts", "group", group, f"Group {group}, acting together")
    everyone = {"without_coordinated": "true", "coordination_settings": view.settings(ANALYSIS)}
    parts = [
        html.Div(
            dropdown(view, GROUP, offered, "1", label="Group", w="10rem"), className="control"
        ),
        change_button("Focus on it", focus, "button"),
        change_button("Leave it out", leaving_out(focus), "button"),
        len(groups) > 1 and change_button("Leave all out", everyone, "button"),
    ]
    return html.Div([each for each in parts if each is not False], className="toolbar")


@page.chart("coordination")
def group_timeline(view: View) -> Chart | None:
    group = _group(view)
    return (
        charts.timeline(_whole(view), group, view.dataset.posts, in_conversation) if group else None
    )


@page.chart("coordination")
def group_network(view: View) -> Chart | None:
    group = _group(view)
    return charts.network(_whole(view), group) if group else None


@page.table
def evidence(view: View) -> Listing | None:
    if not (group := _group(view)):
        return None
    posts = _whole(view).tables["evidence"].query(f"group == {group}")
    bursts = posts.groupby("burst").agg(
        start=("time", "min"),
        end=("time", "max"),
        accounts=("author", "nunique"),
        kind=("kind", "first"),
        text=("text", "first"),
    )
    shown = bursts.nlargest(_LISTED, "accounts").sort_index()
    shown = shown.assign(
        when=shown["start"].dt.strftime("%Y-%m-%d %H:%M:%S"),
        seconds=(shown["end"] - shown["start"]).dt.total_seconds(),
    )
    cut = f" The largest {len(shown):,} of {len(bursts):,} are listed." * (len(shown) < len(bursts))
    return Listing(
        title=f"The evidence for group {group}",
        caption="Each row is one item that members passed on, each within "
        f"{lapse(_whole(view).summary['window'])} of another.{cut} Click a row to read its posts.",
        data=posts,
        shown=shown,
        labels=opening_words(shown["text"]).fillna("(No text to show)"),
        labelled="The first of them",
        label_width=6,
        columns=[
            Column("kind", "Same"),
            Column("when", "When (UTC)", width=1.8),
            Column("accounts", "Members", ",d"),
            Column("seconds", "Seconds", ",d", "From the first of them to the last."),
        ],
        leads_to={
            burst: read(pick(ANALYSIS, "evidence", "burst", burst, f"One burst of group {group}"))
            for burst in shown.index
        },
        height=min(320, 30 * len(shown) + 80),
    )


@page.table
def every_group(view: View) -> Listing | None:
    if len(groups := _whole(view).tables["groups"]) < 2:
        return None
    shown = groups.head(_LISTED)
    return Listing(
        title="The groups",
        caption="The largest first. Click a row to show that group above.",
        data=groups,
        shown=shown,
        columns=[
            *(
                Column(name, name.capitalize(), ",d")
                for name in ("group", "accounts", "items", "posts")
            ),
            Column("mostly", "Mostly the same"),
            Column("median_burst_seconds", "Seconds", ",.0f", "How long the median burst took."),
        ],
        leads_to={row: {GROUP: int(group)} for row, group in shown["group"].items()},
        height=min(320, 30 * len(shown) + 80),
    )


@page.chart("coordination")
def beside_chance(view: View) -> Chart | None:
    return charts.beside_chance(view.result(ANALYSIS).tables["pairs"], _whole(view))


@page.table
def every_pair(view: View) -> Listing | None:
    if (pairs := view.result(ANALYSIS).tables["pairs"]).empty:
        return None
    shown = pairs.head(_LISTED)
    return Listing(
        title="The pairs",
        caption=f"{cut_note(shown, pairs, 'surest')}A pair passes where q is under 0.05.",
        data=pairs,
        shown=shown.assign(q_value=np.ceil(1000 * shown["q_value"].clip(lower=1e-9)) / 1000),
        labels=charts.pair_labels(_whole(view), shown),
        labelled="Accounts",
        label_width=3.4,
        columns=[
            Column("shared", "Items", ",d", "Different items that they passed on together."),
            Column("expected", "Chance", ".2~r", "The meetings that chance would give."),
            Column(
                "q_value",
                "q, at most",
                ".3~f",
                "Of pairs as striking, the share that is chance.",
                1.3,
            ),
        ],
        leads_to={row: charts.opening_pair(pair) for row, pair in shown.to_dict("index").items()},
        height=min(320, 30 * len(shown) + 80),
    )


@page.panel
def coordination_method(view: View) -> Children:
    return cards.methods([_whole(view)])
