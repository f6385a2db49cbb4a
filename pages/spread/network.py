"""The third tab: cascades over the ties, one of them played, and strategies compared."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from dash import html

from analytics.core.analysis import Result, check_needs
from analytics.core.errors import InputError, UnsuitableDataError
from analytics.network import layout as picture
from analytics.spread import contest
from analytics.spread.cascade import ANALYSIS
from analytics.spread.contest import NOBODY, PICKS
from analytics.spread.transmission import TransmissionParams
from components.charts.chart import Chart
from components.charts.network.picture import LegendEntry
from components.charts.palette import STRONG
from components.charts.spread import cascade as charts
from components.charts.spread.marks import STAGE_COLOURS
from components.charts.wording import counted, number, percent, without_gestures
from components.export.menu import export_buttons
from components.framework import notices
from components.framework.left_out import Named, in_scope
from components.framework.links import change_button
from components.framework.page import Children, Panel
from components.framework.scenes import ALONE
from components.framework.view import Change, View
from components.shell.chips import unfocused
from components.widgets import network_view, slider
from components.widgets.cards import finding, folded, methods
from components.widgets.controls import control, dropdown
from components.widgets.network_view import Appearance, Behaviour
from components.widgets.search import account_search
from components.widgets.table import Column, Listing
from components.widgets.terms import explained
from pages.spread.options import MEANINGS, Options, page
from workspace.user_text import account_label, account_labels, for_page

_CANVAS = "cascade"
_FEWEST_TIES = 900
_STATES = {
    "Not reached": "#c4cbd3",
    "Telling it": STAGE_COLOURS["infected"],
    "Recovered": STAGE_COLOURS["recovered"],
    "Fact-checker": STRONG[6],
}
_FLOWS = {"to-followers": "To followers", "reversed": "Reversed", "both": "Both"}


def layout(view: View) -> list[Children]:
    try:
        check_needs("A cascade", ("ties",), view.whole)
    except UnsuitableDataError as lack:
        return [notices.page_unsuitable(str(lack), ("ties",))]
    except InputError as problem:
        return [notices.page_problem(str(problem))]
    names = {name: title.capitalize() for name, title in charts.NAMES.items()}
    starters = {name: title for name, title in names.items() if name != NOBODY}
    more = [control(view, ANALYSIS, name) for name in ("ties", "weights", "runs", "seed")]
    cast = [
        html.Div(
            dropdown(view, "start", starters, "degree", label="Start from", w="12.5rem"),
            className="control",
        ),
        control(view, Options, "stop", names, w="12.5rem"),
    ]
    toolbar = [
        *([] if _is_contest_alone(view) else cast),
        control(view, ANALYSIS, "budget", w="4.5rem"),
        control(view, ANALYSIS, "beta", w="6.5rem", step=0.01),
        control(view, ANALYSIS, "gamma", w="5.5rem", step=0.05),
        control(view, ANALYSIS, "flow", _FLOWS) if view.whole.directed else None,
        folded("More", more, "popover leftward"),
    ]
    stage = [
        html.Div([player.slot("quiet"), export_buttons(one_run.name)], className="player"),
        network_view.network_canvas(_CANVAS),
        one_run.slot(),
    ]
    side = html.Div([own_picks.slot("quiet"), over_time.slot("quiet")], className="stack minor")
    return [
        reach.slot("bare spread-headline"),
        html.Div(toolbar, className="toolbar"),
        html.Div(
            [html.Section(stage, className="card network-card major"), side],
            className="cards spread-run",
        ),
        starting.slot(),
        stopping.slot("quiet"),
        strong_ties.slot("quiet"),
        html.Div([chosen.slot("quiet"), most_exposed.slot("quiet")], className="cards"),
        cascade_methods.slot("quiet"),
    ]


def _is_contest_alone(view: View) -> bool:
    """Strategies that are presented alone have no run above them, and choose their own accounts."""
    return view.value(ALONE) in (starting.name, stopping.name, strong_ties.name)


def _picks(view: View) -> list[str]:
    """A click or a search sets `account`, and moves the pick before it into `picks`."""
    ids = [*view.option(Options, "picks").split(","), view.value("account")]
    return list(dict.fromkeys(filter(None, ids)))


def _keeping(picks: Iterable[str]) -> Change:
    return {"picks": ",".join(picks), "account": None}


@page.accounts
def named(view: View) -> list[Named]:
    if view.option(Options, "tab") != "network":
        return []
    picks = _picks(view)
    instead = "the other picks are used" if in_scope(view, picks) else "no picks are used"
    return [Named(picks, instead, lambda gone: _keeping(p for p in picks if p not in gone))]


def _strategy(view: View, option: str) -> str:
    """The usual one stands in for picks that are all left out."""
    strategy, picks = view.option(Options, option), _picks(view)
    is_left_out = strategy == PICKS and picks and not in_scope(view, picks)
    return str(Options.model_fields[option].default if is_left_out else strategy)


def _cascade(view: View, *, focused: bool = False) -> Result:
    def who(option: str) -> str:
        if (strategy := _strategy(view, option)) != PICKS:
            return "" if strategy == NOBODY else strategy
        if not (picks := in_scope(view, _picks(view))):
            raise InputError(
                "You have no picks yet; find an account in the box beside the network."
            )
        return ",".join(picks) + ","

    return view.result(ANALYSIS, focused=focused, seeds=who("start"), checkers=who("stop"))


def _contest(view: View) -> Result:
    _cascade(view)  # the picture comes first
    settings = view.params(ANALYSIS).model_dump(include=set(TransmissionParams.model_fields))
    return view.result(contest.ANALYSIS, **settings, picks=",".join(in_scope(view, _picks(view))))


@page.panel
def reach(view: View) -> Children:
    result = _cascade(view)
    found, start = result.summary, charts.NAMES[_strategy(view, "start")]
    mean = found["mean_reach"]
    checked = "that meets fact-checkers " * (_strategy(view, "stop") != NOBODY)
    sentence = (
        f"Started by {start} ({counted(found['seeds'], 'account')}), a story {checked}reaches "
        f"{number(mean)} of {counted(found['accounts'], 'account')} on average (95% interval "
        f"{number(max(found['mean_reach_low'], 0))} to {number(found['mean_reach_high'])})."
    )
    detail = " ".join([found["rule"], *result.notes]) + unfocused(view)
    return finding(explained(sentence, MEANINGS), detail)


def _last_step(accounts: pd.DataFrame) -> int:
    return int(accounts[["infected_at", "recovered_at"]].max(axis=None))


def _busiest_step(accounts: pd.DataFrame) -> int:
    caught, recovered = (
        np.bincount(accounts[name].dropna().astype(int), minlength=_last_step(accounts) + 1)
        for name in ("infected_at", "recovered_at")
    )
    return int(np.argmax(np.cumsum(caught - recovered)))


@page.panel
def player(view: View) -> Children:
    accounts = _cascade(view).tables["accounts"]
    return slider.player("step", "Step", _busiest_step(accounts), (0, _last_step(accounts)))


def _states(view: View) -> tuple[int, pd.DataFrame]:
    accounts, step = _cascade(view).tables["accounts"], view.option(Options, "step")
    step = _busiest_step(accounts) if step is None else min(step, _last_step(accounts))
    caught, recovered = (
        accounts[name].le(step).fillna(False) for name in ("infected_at", "recovered_at")
    )
    state = np.where(accounts["checker"], 3, caught.astype(int) + recovered.astype(int))
    return step, accounts.assign(state=np.take(list(_STATES), state))


def _draw_run(view: View) -> Children:
    # The explorer's places, but few enough lines for the colours to show.
    most_ties = min(max(_FEWEST_TIES, len(view.dataset.accounts)), picture.MOST_TIES)
    view.start(picture.ANALYSIS, focused=False, around=None, most_ties=most_ties)
    step, accounts = _states(view)
    placed = view.result(picture.ANALYSIS, focused=False, around=None, most_ties=most_ties)
    counts, drawn = accounts["state"].value_counts(), placed.summary["accounts"]
    legend = [
        LegendEntry(f"Step {step} of a typical run; the largest dots were chosen", "note"),
        *(
            LegendEntry(f"{state}: {counts.get(state, 0):,}", colour=colour)
            for state, colour in _STATES.items()
            if state in counts or state != "Fact-checker"
        ),
    ]
    if drawn["drawn"] < drawn["of"]:
        legend.append(LegendEntry(f"{percent(drawn['drawn'] / drawn['of'])} are drawn", "note"))
    marked = (accounts["seed"] | accounts["checker"]).to_numpy(float)
    look = Appearance(
        accounts["state"].map(_STATES).to_numpy(),
        legend,
        np.maximum(marked, 0.4 * (accounts["state"] != "Not reached").to_numpy()),
        in_focus=view.in_focus,
        size_range=network_view.marker_sizes(placed),
        prominence=marked + accounts["chance_reached"].to_numpy(),
    )
    behaviour = Behaviour(view.params(ANALYSIS).ties, on_click={"picks": ",".join(_picks(view))})
    title = f"Step {step} of a typical cascade"
    return network_view.scene(_CANVAS, title, view.dataset, placed, look, behaviour)


one_run = page.add(
    Panel("one_run", _draw_run, lambda view: _states(view)[1], analyses=("cascade",))
)


@page.panel
def own_picks(view: View) -> Children:
    picks = _picks(view)
    search = account_search(
        "account",
        {"picks": ",".join(picks)},
        label="Your own picks, to try as a strategy",
        placeholder="Find an account, or click one in the network",
    )
    chips = [
        change_button(
            f"{for_page(account_label(view.whole, each), 24)} ×",
            _keeping(other for other in picks if other != each),
            "button",
            title="Remove this pick",
        )
        for each in picks
    ]
    return html.Div([search, html.Div(chips, className="row")], className="control spread-picks")


@page.chart("cascade")
def over_time(view: View) -> Chart:
    return charts.over_time(_cascade(view))


def _strategies(view: View, question: str) -> Chart | None:
    chart = charts.strategies(_contest(view), question)
    if chart and _is_contest_alone(view):
        return replace(chart, caption=without_gestures(chart.caption))
    return chart


@page.chart("cascade", "cascade-strategies")
def starting(view: View) -> Chart | None:
    chart = _strategies(view, "start")
    return chart and replace(chart, caption=" ".join([chart.caption, *_contest(view).notes]))


@page.chart("cascade", "cascade-strategies")
def stopping(view: View) -> Chart | None:
    return _strategies(view, "stop")


@page.chart("cascade", "cascade-strategies")
def strong_ties(view: View) -> Chart | None:
    return _strategies(view, "simmelian")


@page.table
def chosen(view: View) -> Listing:
    rows = _contest(view).tables["chosen"]
    rows = rows.assign(strategy=rows["strategy"].map(charts.NAMES).str.capitalize())
    columns = [Column("strategy", "Strategy", width=2)]
    return Listing(
        "Whom each strategy chose", rows, columns, labels=account_labels(rows), height=300
    )


@page.table
def most_exposed(view: View) -> Listing:
    rows = _cascade(view, focused=True).tables["accounts"]
    rows = rows.sort_values("chance_reached", ascending=False, kind="stable")
    columns = [Column("chance_reached", "Share of runs", ".0%")]
    return Listing(
        "Who hears it most often", rows, columns, labels=account_labels(rows), height=300
    )


@page.panel
def cascade_methods(view: View) -> Children:
    return methods([_cascade(view), _contest(view)])
