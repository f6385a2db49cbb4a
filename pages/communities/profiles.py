"""The Profiles tab: the partition that colours every page, community by community."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from dash import html

from analytics.communities import activity, detection, profiles, trial
from analytics.communities.comparison import USUAL_METHODS
from analytics.communities.params import METHOD_NAMES, READ_BY
from analytics.core.analysis import Result
from analytics.core.errors import InputError
from components.charts.chart import Chart
from components.charts.communities import profiles as charts
from components.charts.wording import percent
from components.framework.links import change_button
from components.framework.notices import demo_offer
from components.framework.page import Children
from components.framework.view import PAGE, View
from components.shell.chips import unfocused
from components.widgets import cards as frames
from components.widgets import groupings, terms
from components.widgets.cards import finding, methods
from components.widgets.colouring import attribute_colours
from components.widgets.controls import control
from components.widgets.partition import community_numbers, current_partition, partition_chance
from components.widgets.table import Column, Listing
from pages.communities import card
from pages.communities.options import (
    Options,
    chosen_truth,
    communities_counted,
    described,
    meanings,
    page,
    scored,
    setting,
    ties_control,
    truth_control,
    with_measures,
)
from pages.communities.partitions import other_partition, settings_of
from workspace.jobs.scheduler import StoppedError
from workspace.user_text import account_labels, for_page

_MORE_CARDS, _MOST_CARDS = 12, 96
# Beyond this many ties, the extra runs that stability needs are left to Compare.
_MOST_TIES_CHECKED = 300_000


page.opens("community")(community_numbers)


def layout(view: View) -> Children:
    method = view.value("communities.method") or "leiden"
    names = {str(key): name for key, name in METHOD_NAMES.items()}
    toolbar = [
        control(view, detection.ANALYSIS, "method", names, w="11rem"),
        ties_control(view),
        *(setting(view, name) for name, readers in READ_BY.items() if method in readers),
        setting(view, "seed"),
        truth_control(view),
    ]
    return [
        headline.slot("bare steady"),
        html.Div(toolbar, className="toolbar"),
        cards.slot("quiet"),
        closeness.slot("quiet"),
        html.Div([make_up.slot("quiet"), closedness.slot("quiet")], className="cards"),
        every_community.slot("quiet"),
        html.Div([chosen_card.slot("quiet minor"), members.slot("quiet major")], className="cards"),
        activity_choice.slot("quiet"),
        html.Div([busy_communities.slot("quiet"), busy_accounts.slot("quiet")], className="cards"),
        profile_methods.slot("quiet"),
    ]


def _profiles(view: View) -> Result:
    return view.result(profiles.ANALYSIS, focused=False, **settings_of(view))


def _activity(view: View) -> Result:
    _profiles(view)  # the cards come first
    return view.result(activity.ANALYSIS, **settings_of(view, ties="all"))


@page.panel
def headline(view: View) -> Children:
    result, settings = _profiles(view), settings_of(view)
    summary = result.summary
    if not summary["communities"]:
        return finding(result.notes[-1], _way_out(view))
    largest = for_page(current_partition(view).name(1), 50)
    size = result.tables["profiles"]["size"].iat[0]
    partition = summary["method"], summary["ties"]
    verb = "find" if summary["method"] in ("microcosms", "camps") else "finds"
    sentence = f"{described(*partition)} {verb} {communities_counted(result)}"
    if summary["communities"] > 1:
        sentence += f"; the largest, “{largest}”, has {size:,} accounts"
    coverage = f"Coverage is {percent(summary['coverage'])}. {scored(view, settings)}"
    remarks = [" ".join(result.notes), unfocused(view)]
    if summary["modularity"] is None:  # grouped by words alone, so there is nothing to rewire
        return finding(f"{sentence}.", [*with_measures(coverage), *remarks])
    chance = partition_chance(view)
    rewired = f"{chance.summary['modularity_rewired']:z.2f}"
    detail = (
        f"Modularity Q is {summary['modularity']:z.2f}, against {rewired} when rewired"
        f"{_stability(view, settings)}. {coverage}"
    )
    found = charts.divided(f"{sentence}.", chance)
    if not found.holds:  # the cards below still need explaining
        cut = f"The groups below are only a way to cut the network. {detail}"
        return finding(with_measures(found.headline), [*with_measures(cut), *remarks])
    return frames.headline(found, [*with_measures(detail), *remarks], meanings(*partition))


def _way_out(view: View) -> Children:
    if "ties" in view.dataset.contents:
        return change_button("Use all ties", {"communities.ties": None})
    if "text" in view.dataset.contents and settings_of(view)["method"] != "embedding":
        return change_button(
            "Group the accounts by their words", {"communities.method": "embedding"}
        )
    return demo_offer()


def _stability(view: View, settings: dict[str, Any]) -> str:
    tried = None
    if view.dataset.tie_count <= _MOST_TIES_CHECKED:
        seeds = 5 if settings["method"] in USUAL_METHODS else 2
        with suppress(StoppedError):
            tried = view.if_ready(trial.ANALYSIS, seeds=seeds, tie_sets="all", **settings)
    if tried is None or tried.summary["stability"] is None:
        return ""
    return f", and stability over seeds is {tried.summary['stability']:.2f}"


def _card(view: View, numbers: range) -> list[Children]:
    result, partition, in_focus = _profiles(view), current_partition(view), view.in_focus
    return [
        card.community_card(
            result,
            partition,
            number,
            is_focus=in_focus is not None
            and np.array_equal(in_focus, partition.community == number),
        )
        for number in numbers
    ]


@page.panel
def cards(view: View) -> Children:
    count, shown = _profiles(view).summary["communities"], view.option(Options, "cards")
    shown = min(shown, count)
    more = change_button(
        f"Show more ({count - shown:,} smaller)",
        {"cards": min(shown + _MORE_CARDS, _MOST_CARDS)},
    )
    grid = html.Div(_card(view, range(1, shown + 1)), className="communities")
    return [grid, more if shown < min(count, _MOST_CARDS) else None] if count else None


@page.action
def rename_community(view: View, fields: dict[str, str]) -> None:
    if not fields["community"].isdecimal():
        raise InputError("There is no such community; reload the page.")
    groupings.rename(view, groupings.COMMUNITIES, int(fields["community"]), fields["name"])


@page.chart("community-profiles")
def closeness(view: View) -> Chart | None:
    return charts.microcosm_closeness(_profiles(view))


@page.chart("communities", "community-profiles")
def make_up(view: View) -> Chart | None:
    if not (attribute := chosen_truth(view)):
        return None
    colours = attribute_colours(view, attribute)
    return charts.make_up(_profiles(view), current_partition(view), attribute, colours)


@page.chart("communities", "community-profiles")
def closedness(view: View) -> Chart | None:
    return charts.closedness(_profiles(view), current_partition(view))


@page.table
def every_community(view: View) -> Listing | None:
    table = _profiles(view).tables["profiles"]
    if table.empty:
        return None
    names = current_partition(view).names
    table = table.assign(name=table["community"].map(names), id=table["community"].astype("str"))
    counts = [
        Column(f"{measure}_per_member", name.split()[0], ",.1f", f"{name} per member.", 0.9)
        for measure, name in charts.ACTIVITY_NAMES.items()
        if f"{measure}_per_member" in table and measure != "ties_received"
    ]
    return Listing(
        title="Every community",
        caption="Point at a heading for its meaning. Click a row to list its members below.",
        data=table,
        columns=[
            Column("name", "Name", width=3),
            Column("size", "Size", ",d", "Its number of accounts.", 0.7),
            Column("density", "Density", ".1%", card.DENSITY),
            Column("reciprocity", "Returned", ".0%", card.RECIPROCITY),
            Column("simmelian_share", "Simmelian", ".0%", card.SIMMELIAN_SHARE),
            Column("ei_index", "E-I", "+.2f", card.EI_INDEX, 0.7),
            Column("hop_skippers", "Hop-skippers", ",d", terms.HOP_SKIPPER, 1.2),
            *counts,
        ],
        sets="community",
        height=_table_height(table),
    )


def _table_height(table: pd.DataFrame) -> int:
    return 52 + 30 * min(len(table), 8)


def _chosen(view: View) -> int | None:
    """The row picked in the table, unless the partition has since lost it."""
    number = view.option(Options, "community")
    return number if number and number <= _profiles(view).summary["communities"] else None


@page.panel
def chosen_card(view: View) -> Children:
    number = _chosen(view)
    return number and _card(view, range(number, number + 1))


@page.table
def members(view: View) -> Listing | None:
    """Of the chosen community, or else of the focus."""
    accounts, number = _profiles(view).tables["accounts"], _chosen(view)
    among = accounts["community"] == number if number else view.in_focus
    if among is None:
        return None
    partition = current_partition(view)
    rows = accounts[among].sort_values("partners_inside", ascending=False)
    labels = account_labels(rows)
    return Listing(
        title=f"Members of {partition.name(number)}" if number else "Accounts in focus",
        caption="◆ marks a hop-skipper. Click a row to open the account.",
        data=rows,
        labels=labels.mask(rows["hop_skipper"], "◆ " + labels),
        columns=[
            Column("partners_inside", "Inside", ",d", "Partners in its own community."),
            Column("partners_outside", "Outside", ",d", "Partners in other communities."),
            *(
                Column(measure, name, ",.0f", width=0.3 + len(name) / 12)
                for measure, name in charts.ACTIVITY_NAMES.items()
                if measure in rows
            ),
        ],
        sets="account",
        also={PAGE: "/network"},
        height=_table_height(rows),
    )


def _activity_measure(view: View) -> str:
    available = list(_activity(view).summary)
    chosen = view.option(Options, "activity")
    return chosen if chosen in available else available[0]


@page.panel
def activity_choice(view: View) -> Children:
    choices = {each: charts.ACTIVITY_NAMES[each] for each in _activity(view).summary}
    if len(choices) < 2:
        return None
    label = "Activity and visibility"
    return control(
        view, Options, "activity", choices, default=next(iter(choices)), label=label, w="12rem"
    )


@page.chart("communities", "community-profiles", "community-activity")
def busy_communities(view: View) -> Chart | None:
    result = _activity(view)
    built_on = {ties: other_partition(view, ties=ties) for ties in ("mutual", "simmelian")}
    return charts.activity_by_community(result, _activity_measure(view), built_on)


@page.chart("community-profiles", "community-activity")
def busy_accounts(view: View) -> Chart:
    return charts.activity_by_standing(_activity(view), _activity_measure(view))


@page.panel
def profile_methods(view: View) -> Children:
    results = [_profiles(view)]
    with suppress(InputError, StoppedError):
        results.append(_activity(view))
        results.append(partition_chance(view))
    return methods(results)
