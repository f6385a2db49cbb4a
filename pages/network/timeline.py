"""A window that moves through the dated ties, and how communities fare from period to period."""

from contextlib import suppress

from dash import html

from analytics.communities import history
from analytics.core.analysis import Result
from analytics.core.errors import UnsuitableDataError
from analytics.network import over_time
from components.charts.chart import Chart
from components.charts.network import over_time as charts
from components.framework.page import Children
from components.framework.picks import pick
from components.framework.view import View, address_key
from components.shell.chips import unfocused
from components.widgets import cards
from components.widgets.controls import belongings, control
from components.widgets.partition import current_partition
from components.widgets.slider import player
from pages.network.details import search_and_card
from pages.network.options import chosen_window, noun, page, windows
from pages.network.stage import stage
from workspace.user_text import account_label

_PERIODS = {
    "auto": "Automatic",
    "1H": "Hours",
    "6H": "6 hours",
    "1D": "Days",
    "1W": "Weeks",
    "1M": "Months",
    "1Y": "Years",
}


def layout(view: View) -> Children:
    if not view.whole.ties["time"].notna().any():
        return [time_headline.slot()]  # which says what is missing
    settings = [
        control(view, over_time.ANALYSIS, "period", _PERIODS),
        control(view, over_time.ANALYSIS, "span", label="Periods in the window (0 for all so far)"),
    ]
    playing = [window_player.slot("quiet"), cards.folded("Window", settings, "popover leftward")]
    side = html.Aside([*search_and_card(view), measures_over_time.slot("ranking")])
    first_screen = [
        html.Div(time_headline.slot("bare"), className="headline"),
        html.Div([stage(view, html.Div(playing, className="player")), side], className="explorer"),
    ]
    return [
        html.Div(first_screen, className="first-screen under-tabs"),
        html.Div(
            control(view, history.ANALYSIS, "period", _PERIODS, label="Follow communities by"),
            className="toolbar",
        ),
        community_history.slot(),
        time_method.slot("quiet"),
        belongings([address_key(over_time.ANALYSIS, "period"), "since", "until"], ["window"]),
    ]


@page.panel
def time_headline(view: View) -> Children:
    found = windows(view)
    window = found.tables["windows"].iloc[chosen_window(view) - 1]
    leader = account_label(view.dataset, window["most_tied_to"])
    detail = [charts.in_window(window, leader, noun(view)), *found.notes]
    return cards.headline(charts.busiest(found, noun(view)), " ".join(detail) + unfocused(view))


@page.panel
def window_player(view: View) -> Children:
    found = windows(view)
    labels = found.tables["windows"]["label"].tolist()
    return player("window", "Window", over_time.busiest_window(found), (1, len(labels)), labels)


@page.late
@page.chart("network-over-time")
def measures_over_time(view: View) -> Chart:
    return charts.measures(windows(view), chosen_window(view), noun(view))


def _history(view: View) -> Result:
    return view.result(history.ANALYSIS, focused=False)


@page.chart("community-history")
def community_history(view: View) -> Chart:
    found, partition = _history(view), current_partition(view)
    members = found.tables["members"]
    overall = partition.community[view.dataset.rows_of(members["id"])]
    return charts.history(
        found,
        overall,
        partition.colour,
        lambda group, name: pick(history.ANALYSIS, "members", "group", group, name),
        noun(view),
    )


@page.panel
def time_method(view: View) -> Children:
    results = [windows(view)]
    with suppress(UnsuitableDataError):
        results.append(_history(view))
    return cards.methods(results)
