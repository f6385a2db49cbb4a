"""A story's curve with its fit and forecasts, their errors, and threads by contagiousness."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from analytics.core.analysis import Result
from analytics.core.findings import Finding, Support
from analytics.spread.date_settings import written
from analytics.spread.ranking import wave_finding
from analytics.spread.story import main_wave
from components.charts.chart import (
    Chart,
    Trace,
    axis,
    error_bars,
    figure,
    height_for,
    hover,
    label_axis,
    leads_to,
    rule,
)
from components.charts.emotions.colours import emotion_colour
from components.charts.palette import ACCENT, GRID, HIGHLIGHT, INK, NEUTRAL, STRONG, translucent
from components.charts.spread.marks import band, label, label_at_top, line, places
from components.charts.wording import counted, number, percent
from workspace.user_text import for_chart

METHODS = {
    "value": ("Default forecast", ACCENT, "solid"),
    "sir": ("Plain SIR", HIGHLIGHT, "solid"),
    "exponential_decay": ("Exponential decay", STRONG[2], "dash"),
    "last_value": ("Last value", STRONG[3], "dot"),
}
_STEPS_BEFORE_WAVE = 14
# A curve more than this many times as long as its forecast gets a close-up of the forecast.
_CLOSE_UP_BEYOND = 8


def interval(found: Mapping[str, Any], name: str) -> str:
    low, high = found[f"{name}_low"], found[f"{name}_high"]
    if pd.isna(low):
        return "any value" if pd.isna(high) else f"at most {number(high)}"
    return f"at least {number(low)}" if pd.isna(high) else f"{number(low)} to {number(high)}"


def course(result: Result, story: str, unit: str) -> Chart:
    curve, made = result.tables["curve"], result.tables["forecast"]
    known = curve[curve["known"]]
    if "posts" in result.tables:  # a word's story may fill a small part of the data's span
        first = max(int(known["sir"].notna().argmax()) - _STEPS_BEFORE_WAVE, 0)
        curve = curve.iloc[first : len(known) + 3 * len(made)]
        known = known.iloc[first:]

    cut_off = written(known["date"].iloc[-1])
    has_posts = "posts" in result.tables
    traces = _course_traces(curve, made, has_posts=has_posts)
    layout: dict[str, Any] = {
        "xaxis": axis(type="date"),
        "yaxis": axis(unit, range=_heights(curve, made)),
        "shapes": [rule(x=cut_off)],
        "annotations": [label_at_top("Cut-off", cut_off)],
    }
    if has_close_up := len(curve) > _CLOSE_UP_BEYOND * len(made):
        near = curve.iloc[max(len(known) - 2 * len(made), 0) : len(known) + len(made)]
        on_right = {"xaxis": "x2", "yaxis": "y2", "showlegend": False}
        traces += [each | on_right for each in _course_traces(near, made, has_posts=has_posts)]
        shade = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "line": {"width": 0}}
        shade |= {"x0": written(near["date"].iloc[0]), "x1": written(made["date"].iloc[-1])}
        layout = {
            "xaxis": axis(type="date", domain=[0, 0.46], nticks=4, tickangle=0),
            "xaxis2": axis(type="date", domain=[0.56, 1], nticks=4, tickangle=0, anchor="y2"),
            "yaxis": layout["yaxis"],
            "yaxis2": axis(range=_heights(near, made), anchor="x2"),
            "shapes": [
                shade | {"fillcolor": GRID, "layer": "below"},
                rule(x=cut_off) | {"xref": "x2"},
            ],
            "annotations": [label_at_top("Cut-off", cut_off) | {"xref": "x2"}],
        }
    return Chart(
        f"The course of {story}",
        "The shaded stretch is enlarged on the right. " * has_close_up
        + "Every line uses only the values up to the cut-off; drag that back to check them."
        + " Click a dot for its posts." * has_posts,
        figure(traces, **layout),
        pd.concat([result.tables["curve"], made.rename(columns={"value": "forecast"})]),
        height=330,
    )


def _course_traces(curve: pd.DataFrame, made: pd.DataFrame, *, has_posts: bool) -> list[Trace]:
    def dots(rows: pd.DataFrame, name: str, symbol: str) -> Trace:
        marker = {"color": "#7f8b98", "size": 7 if len(curve) < 150 else 4, "symbol": symbol}
        trace = line(rows["date"], rows["value"], name, NEUTRAL)
        opens = leads_to({"day": written(date)} for date in rows["date"])
        return trace | {"mode": "markers", "marker": marker} | (opens if has_posts else {})

    known = curve[curve["known"]]
    last = known.iloc[-1]
    ahead = pd.concat(
        [pd.DataFrame([dict.fromkeys(made, last["value"]) | {"date": last["date"]}]), made]
    )
    traces = [
        band(ahead["date"], ahead["low"], ahead["high"], ACCENT, "80% band"),
        dots(known, "Known", "circle"),
        dots(curve[~curve["known"]], "What followed", "circle-open"),
    ]
    for method, (name, colour, dash) in METHODS.items():
        rows = {"sir": pd.concat([known, made]), "exponential_decay": made}.get(method, ahead)
        width = 3.5 if method == "value" else 2
        traces.append(line(rows["date"], rows[method], name, colour, dash=dash, width=width))
    return [trace | {"legendgroup": trace["name"]} for trace in traces]


def _heights(curve: pd.DataFrame, made: pd.DataFrame) -> list[float]:
    """A runaway SIR curve must not flatten the data."""
    top = curve["value"].max() or 1
    return [-0.02 * top, 1.15 * max(top, min(made["high"].max(), 2 * top))]


def errors(result: Result) -> Chart | None:
    """From this cut-off where something followed it, and otherwise from earlier ones."""
    cut_offs = counted(len(result.tables["backtest"]), "earlier cut-off")
    sets = {
        "After this cut-off": result.summary["check"],
        f"Over {cut_offs}": result.summary["backtest"],
    }
    sets = {name: scores for name, scores in sets.items() if scores}
    if not sets:
        return None
    # Before the peak, SIR can err so far that the other bars would vanish.
    longest = 2 * max(
        each[method] for each in sets.values() for method in METHODS if method != "sir"
    )
    names = [name for name, *_ in METHODS.values()]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": when,
            "y": list(range(len(METHODS))),
            "x": [min(scores[method], longest) for method in METHODS],
            "text": [
                number(scores[method]) + " →" * (scores[method] > longest) for method in METHODS
            ],
            "textposition": "outside",
            "cliponaxis": False,
            "constraintext": "none",
            "textfont": {"size": 11},
            "hoverinfo": "skip",
            "marker": {"color": colour},
        }
        for (when, scores), colour in zip(sets.items(), (ACCENT, NEUTRAL), strict=False)
    ]
    when, scores = next(iter(sets.items()))
    best = METHODS[min(METHODS, key=scores.__getitem__)][0]
    held = [f"{percent(each['in_band'])} {name.lower()}" for name, each in sets.items()]
    return Chart(
        f"{when}, {best[0].lower()}{best[1:]} erred least",
        f"Shorter is better. The 80% band held {', and '.join(held)}.",
        figure(
            traces,
            xaxis=axis("Mean absolute error"),
            yaxis=label_axis(names),
            showlegend=True,
            margin={"r": 44},
        ),
        pd.DataFrame(sets).T.reset_index(names="cut_offs"),
        height=250,
    )


def outlook_finding(sentence: str, result: Result) -> Finding:
    """A story that is counted from posts needs enough of them in the wave that was fitted."""
    curve, posts = result.tables["curve"], result.tables["posts"]
    known = curve[curve["known"]]
    wave = known["date"].iloc[main_wave(known["value"].to_numpy())]
    told = posts["wording"][posts["date"].isin(wave)]
    if posts["wording"].nunique() == 1:  # the story is one post, and its reposts are the evidence
        return Finding(sentence, Support(len(told), "reposts in the story's main wave"))
    return Finding(sentence, Support(told.nunique(), "different texts in the story's main wave"))


def contagion_finding(threads: pd.DataFrame) -> Finding | None:
    """A thread is called the most contagious only if its interval lies above the others'."""
    sure = threads[threads["r0_identified"]]
    if sure.empty:
        return None
    top, others = sure.iloc[0], sure.iloc[1:]
    if others.empty:
        does = "is the only thread that grew like an epidemic"
    elif top["r0_low"] > others["r0_high"].max():
        does = "is the most contagious thread that grew like an epidemic"
    else:
        does = f"and {counted(len(others), 'other thread')} grew like an epidemic"
    return wave_finding(f"“{top['name']}” {does}", top["texts"], top["p"])


def contagiousness(result: Result, names: Mapping[int, str]) -> Chart:
    threads, emotions = result.tables["threads"], result.summary["emotions"]
    threads = threads.assign(name=threads["thread"].map(names).fillna(threads["name"]))
    sure = threads[threads["r0_identified"]]
    opens = [{"sir-fit.term": f"thread:{each}", "source": None} for each in threads["thread"]]
    doubted = threads[~threads["r0_identified"]].dropna(subset="r0")
    widest = 1.05 * max([3.0, *sure["r0_high"], *doubted["r0"].clip(upper=10)])
    traces: list[dict[str, Any]] = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": places(rows["r0"]),
            "y": list(rows.index),
            "error_x": error_bars(
                rows["r0"], rows["r0_low"].fillna(0), rows["r0_high"].fillna(1000), colour
            ),
            "marker": {"color": colour, "size": 10},
            "showlegend": False,
            **hover(f"R0 {row['r0']:.2f} ({interval(row, 'r0')})" for _, row in rows.iterrows()),
            **leads_to(opens[at] for at in rows.index),
        }
        for rows, colour in ((sure, ACCENT), (doubted, NEUTRAL))
    ]
    traces += [
        {
            "type": "bar",
            "orientation": "h",
            "xaxis": "x2",
            "name": for_chart(emotion.capitalize()),
            "x": places(threads[emotion]),
            "y": list(threads.index),
            "marker": {
                "color": translucent(emotion_colour(emotion), 0.4 if emotion == "neutral" else 1)
            },
            **hover(f"{emotion.capitalize()}: {percent(share)}" for share in threads[emotion]),
            **leads_to(opens),
        }
        for emotion in emotions
    ]
    doubts = [
        # Above the whisker, since a narrow figure has no room for a column of these.
        label(doubt, x=0.52, xref="paper", y=row, xanchor="right", yshift=7, opacity=0.75)
        | {"font": {"size": 11, "color": INK}}
        for row, doubt in threads["doubt"].items()
        if doubt
    ]
    found = contagion_finding(threads)
    return Chart(
        found.headline if found else "No thread clearly grew as an epidemic does",
        "R0 of each thread's main wave with its 95% interval, if all tellers go on equally long. "
        "Grey ones say why they are in doubt. Click a row to fit it above.",
        figure(
            traces,
            xaxis=axis("R0", domain=[0, 0.52], range=[0.5, widest]),
            xaxis2=axis("Share of its posts", domain=[0.58, 1], tickformat=".0%", anchor="y"),
            yaxis=label_axis(threads["name"].tolist(), 36),
            barmode="stack",
            shapes=[rule(x=1)],
            annotations=doubts,
            legend={"x": 1, "xanchor": "right"},
        ),
        threads,
        height=height_for(len(threads), 200),
        finding=found,
    )
