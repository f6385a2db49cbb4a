"""The second tab: a story's fit and forecast, checked against what followed."""

from contextlib import suppress

import numpy as np
import pandas as pd
from dash import html

from analytics.core.analysis import Result
from analytics.core.dataset import positions
from analytics.core.errors import InputError
from analytics.core.fingerprint import fingerprint
from analytics.spread import ranking
from analytics.spread.curve import FEWEST_VALUES
from analytics.spread.date_settings import written
from analytics.spread.fit import ANALYSIS
from analytics.spread.story import main_wave
from components.charts.chart import Chart
from components.charts.spread import forecast as charts
from components.charts.wording import day, moment, number, percent
from components.framework.links import change_button
from components.framework.page import Children
from components.framework.view import View
from components.widgets.cards import card, figures, finding, folded, headline, methods
from components.widgets.controls import control
from components.widgets.posts import paged_posts
from components.widgets.slider import slider
from components.widgets.terms import explained
from components.widgets.threads import current_threads
from pages.spread import story
from pages.spread.options import MEANINGS, Options, page
from workspace.user_text import for_page

# A story that is over opens cut off where this share of its main wave had been told.
_OPENING_SHARE = 0.8
_PARAMETERS = {"r0": "R0", "beta": "β a day", "gamma": "γ a day", "population": "Population"}


def layout(view: View) -> list[Children]:
    from_data = story.is_from_data(view)
    more = [
        control(view, ANALYSIS, "gamma", placeholder="unknown"),
        control(view, ANALYSIS, "since"),
        story.emotion_choice(view),
        *(control(view, ANALYSIS, name) for name in ("count", "step") if from_data),
        from_data
        and control(view, ranking.ANALYSIS, "telling", label="Steps of telling, in the ranking"),
    ]
    toolbar = [
        *story.story_controls(view),
        control(view, ANALYSIS, "values", {"talking": "Now talking", "adopters": "New adopters"}),
        control(view, ANALYSIS, "population", placeholder="unknown", w="6.5rem"),
        control(view, ANALYSIS, "horizon", w="5.5rem"),
        folded("More", [each for each in more if each], "popover leftward"),
    ]
    cards = [
        html.Div(posts_of_day.slot("quiet"), className="details"),
        parameters.slot("quiet"),
        errors.slot("quiet"),
    ]
    beside = html.Div(cards, className="stack minor")
    main = html.Div(
        [cut_off.slot("quiet inline-slider"), course.slot("quiet")], className="stack major"
    )
    return [
        outlook.slot("bare spread-headline"),
        html.Div(toolbar, className="toolbar"),
        html.Div([main, beside], className="cards spread-forecast"),
        contagiousness.slot() if from_data and story.has_text(view) else None,
        forecast_methods.slot("quiet"),
    ]


def _whole(view: View) -> Result:
    return view.result(ANALYSIS, **story.chosen_story(view).settings, until="")


def _cut(view: View) -> tuple[str, int, pd.Series]:
    """The slider's key, its usual place and its dates. Each curve has a key of its own."""
    curve = _whole(view).tables["curve"]
    values, usual = curve["value"].to_numpy(), len(curve)
    if (wave := main_wave(values)).stop < len(values) and "posts" in _whole(view).tables:
        told = np.cumsum(values[wave]) / values[wave].sum()
        usual = wave.start + max(int(np.argmax(told >= _OPENING_SHARE)) + 1, FEWEST_VALUES + 1)
    key = f"known_{fingerprint(curve[['date', 'value']])[:4]}"
    return key, min(usual, len(curve)), curve["date"]


def _fitted(view: View) -> Result:
    key, usual, dates = _cut(view)
    known = int(given) if (given := view.value(key) or "").isdecimal() else usual
    until = dates[max(known - 1, 0)].isoformat() if known < len(dates) else ""
    return view.result(ANALYSIS, **story.chosen_story(view).settings, until=until)


def _when(date: pd.Timestamp, result: Result) -> str:
    return moment(date) if result.summary["step_days"] < 1 else day(date)


@page.panel
def outlook(view: View) -> Children:
    result, name = _fitted(view), for_page(story.chosen_story(view).name)
    curve, end = result.tables["curve"], result.tables["forecast"].iloc[-1]
    last = curve[curve["known"]].iloc[-1]
    happened = "" if pd.isna(end["actual"]) else f" It came to {number(end['actual'])}."
    sentence = (
        f"On {_when(last['date'], result)}, {name} stood at {number(last['value'])}, and the "
        f"forecast for {_when(end['date'], result)} is {number(end['value'])}.{happened}"
    )
    detail = explained(
        f"The 80% band runs from {number(end['low'])} to {number(end['high'])}. "
        + for_page(" ".join(result.notes)),
        {"R0": MEANINGS["R0"]},
    )
    if "posts" in result.tables:
        return headline(charts.outlook_finding(sentence, result), detail)
    return finding(sentence, detail)


@page.panel
def cut_off(view: View) -> Children:
    (key, usual, dates), whole = _cut(view), _whole(view)
    return slider(
        key,
        "Cut-off",
        usual,
        (FEWEST_VALUES, len(dates), 1),
        shown_as=[_when(each, whole) for each in dates[FEWEST_VALUES - 1 :]],
        meaning="Drag it back to check the forecast against what followed.",
    )


@page.chart("sir-fit")
def course(view: View) -> Chart:
    params, unit = view.params(ANALYSIS, term=""), "Value"
    if story.is_from_data(view):
        unit = "New accounts" if params.values == "adopters" else params.count.capitalize()
    return charts.course(_fitted(view), story.chosen_story(view).name, unit)


@page.panel
def parameters(view: View) -> Children:
    found = _fitted(view).summary

    def figure(name: str) -> tuple[Children, str]:
        is_given = found[f"{name}_low"] == found[f"{name}_high"] == found[name]
        spread = "given" if is_given else charts.interval(found, name)
        return [_PARAMETERS[name], html.Br(), spread], number(found[name])

    explains = percent(max(found["explained"] or 0, 0))
    return card(
        "Plain SIR" if found["r0_identified"] else "Plain SIR: R0 is not identified",
        figures(list(map(figure, _PARAMETERS))),
        f"With 95% intervals. It explains {explains} of the variance.",
    )


@page.chart("sir-fit")
def errors(view: View) -> Chart | None:
    return charts.errors(_fitted(view))


@page.panel
def posts_of_day(view: View) -> Children:
    if not (date := view.option(Options, "day")) or not story.is_from_data(view):
        return None
    result, posts = _whole(view), view.dataset.posts
    told = result.tables["posts"]
    steps = [each for each in result.tables["curve"]["date"] if written(each) == date]
    if not steps:
        return None
    chosen = posts[positions(posts["id"], told["id"][told["date"] == steps[0]]) >= 0]
    title = f"Posts of {story.chosen_story(view).name} from {_when(steps[0], result)}"
    listed = paged_posts(view, view.dataset, chosen) if len(chosen) else html.P("There are none.")
    return card(title, listed, tools=change_button("Close", {"day": None}))


@page.chart("sir-fit", "contagiousness")
def contagiousness(view: View) -> Chart:
    _fitted(view)  # the forecast comes first
    ranked = view.result(ranking.ANALYSIS, topics=story.topic_settings(view))
    return charts.contagiousness(ranked, current_threads(view).names)


@page.panel
def forecast_methods(view: View) -> Children:
    results: list[Result | None] = [_fitted(view)]
    if story.is_from_data(view) and story.has_text(view):
        with suppress(InputError):
            results.append(view.if_ready(ranking.ANALYSIS, topics=story.topic_settings(view)))
    return methods([result for result in results if result])
