"""Each emotion's or sentiment's share of different texts: in all, over time, and in groups."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from analytics.core.analysis import Result
from analytics.core.findings import Finding, Support, Test
from analytics.core.periods import strays_note
from analytics.emotions.model import NEUTRAL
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
    title_of,
)
from components.charts.emotions.colours import emotion_colour
from components.charts.over_time import band, broken, moments
from components.charts.palette import INK, translucent
from components.charts.wording import listed, percent
from workspace.user_text import for_chart, for_page

MOST_COLUMNS = 8
# A rare emotion's column is narrower than its name.
_SLANTED_ABOVE = {
    "x": 0,
    "y": 1,
    "yref": "paper",
    "xanchor": "left",
    "yanchor": "bottom",
    "textangle": -30,
    "showarrow": False,
}
_CLOSE = 0.8  # the model's mistakes could put an emotion this near the commonest ahead of it
_TITLES = {"emotion": "Emotions", "sentiment": "Sentiment"}
_TICKS = (0, 0.1, 0.25, 0.5)  # a narrow column has room for one


def opening(emotion: str, among: str | None = None) -> dict[str, object]:
    """The change that lists an emotion's strongest posts, in all or in one group."""
    return {"emotion": emotion, "among": among}


def ranked(result: Result) -> pd.DataFrame:
    """Commonest first, but neutral last, since it is no feeling. The column is `label`."""
    overall = result.tables["overall"].rename(columns={result.model.measure: "label"})
    keys = [-overall["text_share"], overall["label"] == NEUTRAL, overall["posts"] == 0]
    return overall.iloc[np.lexsort(keys)]


def leading(result: Result) -> pd.DataFrame:
    """The rows of `ranked` that the headline names."""
    rows = ranked(result)
    felt = rows[rows["label"] != NEUTRAL]
    if result.model.measure == "sentiment":
        return felt
    first = rows.iloc[0]
    is_close = felt["text_share"] >= min(first["text_low"], _CLOSE * first["text_share"])
    return rows.head(np.clip((is_close & (felt["posts"] > 0)).sum(), 1, 3))


def main_finding(result: Result, *, in_focus: bool = False) -> Finding:
    """The commonest emotion, or the balance of sentiment, from a result of `emotion-shares`."""
    where = " in this focus" if in_focus else ""
    if result.model.measure == "sentiment":
        return _balance(result, where)
    rows, support = ranked(result).query("posts > 0"), result.model.support
    first = rows.iloc[0]
    name = for_page(first["label"], 40)
    if len(rows) == 1:
        sentence = f"Every tagged post{where} is {'' if name == NEUTRAL else 'one of '}{name}."
        return Finding(sentence, support)
    posts = "tagged posts" if support.read < 0.95 else "posts"
    share = f"{percent(first['share'])} of {posts}"
    if percent(first["share"]) != percent(first["text_share"]):
        share = f"{percent(first['text_share'])} of different texts and "
        share += f"{percent(first['share'])} of all {posts}"
    sentence = f"{name.capitalize()} is the commonest emotion{where}, in {share}."
    others = rows.iloc[1:].query("label != @NEUTRAL")["text_share"]
    felt = others.iloc[0] if len(others) else 0
    if len(tied := leading(result)) > 1:
        shares = listed([percent(each) for each in tied["text_share"]])
        texts = "different texts" if first["of_texts"] < first["of"] else posts
        sentence = (
            f"{listed([for_page(each, 40) for each in tied['label']]).capitalize()} are the "
            f"commonest emotions{where}, in {shares} of {texts}."
        )
    return Finding(sentence, support, tells=float(first["text_share"] - felt))


def _balance(result: Result, where: str) -> Finding:
    more, less = leading(result).itertuples()
    support = result.model.support
    texts = "different texts" if more.of_texts < more.of else "posts"
    texts = f"tagged {texts}" if support.read < 0.95 else texts
    shares = (
        f"{percent(more.text_share)} of {texts} are {more.label}, and "
        f"{percent(less.text_share)} {less.label}."
    )
    lead = f"leans {more.label}" if more.text_low > less.text_high else "has no clear lean"
    return Finding(
        f"Sentiment{where} {lead}: {shares}", support, tells=more.text_share - less.text_share
    )


def named(label: str, measure: str) -> str:
    """As a sentence has it: "anger", or "negative sentiment"."""
    return f"{label} sentiment" if measure == "sentiment" else label


def peak_finding(result: Result, emotion: str) -> Finding:
    """The period that has most clearly more of an emotion than the others."""
    measure = result.model.measure
    own = result.tables["periods"].loc[lambda rows: rows[measure] == emotion]
    peak = own.sort_values(["p_value", "text_low"], ascending=[True, False]).iloc[0]
    others = own.drop(peak.name)
    usual = others["text_share"] @ others["of_texts"] / max(others["of_texts"].sum(), 1)
    return Finding(
        f"{named(emotion, measure).capitalize()} stood out most in {peak['label']}: "
        f"{percent(peak['text_share'])} of different texts, against {percent(usual)} otherwise",
        Support(int(peak["of_texts"]), "different texts in a period", result.model.support.read),
        Test(peak["p_value"], f"the usual share of {named(emotion, measure)}"),
        float(max(peak["text_share"] - usual, 0)),
    )


def over_time(result: Result, chosen: str) -> Chart:
    periods, labels = result.tables["periods"], result.model.labels
    measure = result.model.measure
    traces: list[Trace] = []
    for emotion in labels:
        rows, colour = periods[periods[measure] == emotion], emotion_colour(emotion, labels)
        when, gaps = moments(rows["middle"]), rows["after_gap"].to_numpy()
        if emotion == chosen:
            shaded = band(when, rows["text_low"], rows["text_high"], gaps)
            traces.insert(0, shaded | {"fillcolor": translucent(colour, 0.2)})
        marks = _marks(rows, measure, rows["label"], lambda row: f"period:{row['period']}")
        line: Trace = {
            "type": "scatter",
            "x": broken(when, gaps),
            "y": broken(rows["text_share"].tolist(), gaps),
            "name": for_chart(emotion, 18),
            "mode": "lines+markers",
            # It would squeeze the emotions into the foot of the chart.
            "visible": "legendonly" if emotion == NEUTRAL != chosen else True,
            "line": {"color": colour, "width": 3 if emotion == chosen else 1.2},
            "marker": {"size": 7 if emotion == chosen else 4},
            **marks,
            **{name: broken(marks[name], gaps) for name in ("hovertext", "customdata")},
        }
        if emotion == chosen and gaps.any():
            # A period between two gaps has no band.
            alone = np.append(True, gaps[1:]) & np.append(gaps[1:], True)
            whiskers = error_bars(rows["text_share"], rows["text_low"], rows["text_high"], colour)
            line["error_y"] = whiskers | {
                name: broken(np.where(alone, whiskers[name], None), gaps)
                for name in ("array", "arrayminus")
            }
        traces.append(line)
    found = peak_finding(result, chosen)
    caption = [
        found.missing,
        f"{chosen.capitalize()} has its 95% interval. Click a point to read its strongest posts.",
        "Lines break where nothing was posted." if periods["after_gap"].any() else None,
        *strays_note(result.summary["stray_dates"]),
    ]
    return Chart(
        title_of(found, f"{_TITLES[measure]} over time"),
        " ".join(filter(None, caption)),
        figure(
            traces, yaxis=axis("Share of different texts", tickformat=".0%", rangemode="tozero")
        ),
        periods,
        290,
        finding=found,
    )


def by_group(
    shares: pd.DataFrame, names: Mapping[int, str], overall: pd.DataFrame, kind: str, caption: str
) -> Chart:
    """A column of bars for each emotion. The first row, and the dotted line, are all posts."""
    measure = overall.columns[0]
    labels = overall[measure].tolist()
    shown = [
        name
        for name in labels
        if name in set(overall.nlargest(MOST_COLUMNS, "text_share")[measure])
    ]
    table = pd.concat(
        [overall.assign(name="All posts"), shares.assign(name=shares["group"].map(names))]
    )
    table = table[["group", "name", *overall.columns]].reset_index(drop=True)
    tops = table.groupby(measure)["text_high"].max()[shown]
    tops = tops.clip(lower=tops.sum() / 10)
    # A column is as wide as its bars need, so that one scale serves them all.
    edges = (tops + 0.04).cumsum() / (tops + 0.04).sum()

    def among(row: pd.Series) -> str | None:
        return None if pd.isna(row["group"]) else f"{kind}:{int(row['group'])}"

    traces, layout, lines, headings = [], {}, [], []
    for place, emotion in enumerate(shown):
        rows, suffix = table[table[measure] == emotion], str(place + 1) if place else ""
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "xaxis": f"x{suffix}",
                "x": rows["text_share"].tolist(),
                "y": list(range(len(rows))),
                "marker": {"color": emotion_colour(emotion, labels)},
                "error_x": error_bars(rows["text_share"], rows["text_low"], rows["text_high"], INK)
                | {"thickness": 1, "width": 0},
                **_marks(rows, measure, rows["name"], among),
            }
        )
        start = float(edges.iloc[place - 1]) if place else 0.0
        layout[f"xaxis{suffix}"] = axis(
            domain=[start, start + tops[emotion] / (tops + 0.04).sum()],
            range=[0, tops[emotion]],
            tickformat=".0%",
            tickvals=[max(tick for tick in _TICKS if tick <= tops[emotion])],
            tickfont={"size": 10},
            tickangle=0,
        )
        heading = {"text": for_chart(emotion.capitalize(), 12), "xref": f"x{suffix}"}
        headings.append(_SLANTED_ABOVE | heading)
        usual = float(rows["text_share"].iloc[0])
        lines.append(
            rule(x=usual, line={"color": emotion_colour(NEUTRAL), "width": 1, "dash": "dot"})
            | {"xref": f"x{suffix}"}
        )
    row_names = table.loc[table[measure] == shown[0], "name"].tolist()
    return Chart(
        f"{_TITLES[measure]} {f'by {kind}' if len(shares) else 'of all posts'}",
        f"{caption} Shares of different texts, with 95% intervals. Click a bar to read its "
        "strongest posts.".strip(),
        figure(
            traces,
            yaxis=label_axis(row_names, 24),
            shapes=lines,
            annotations=headings,
            margin={"t": 52},
            showlegend=False,
            **layout,
        ),
        table,
        height_for(len(row_names), 140) + 10,
    )


def _marks(
    rows: pd.DataFrame, measure: str, names: pd.Series, among: Callable[[pd.Series], str | None]
) -> Trace:
    each = [row for _, row in rows.iterrows()]
    return hover(
        f"{name}\n{row[measure]}: {percent(row['text_share'])} of {row['of_texts']:,} different "
        f"texts (95% interval {percent(row['text_low'])} to {percent(row['text_high'])})\n"
        f"{row['posts']:,} of all {row['of']:,} posts ({percent(row['share'])})"
        for name, row in zip(names, each, strict=True)
    ) | leads_to(opening(row[measure], among(row)) for row in each)
