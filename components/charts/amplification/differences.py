"""Whether some cascades spread further: by their group, and by who and what carried them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from analytics.amplification.comparison import Measure
from analytics.core.analysis import Result
from analytics.core.findings import FEWEST_UNITS, LEVEL, Finding, Support, Test
from components.charts.amplification.trees import TREE, TREE_NOUNS, Groups
from components.charts.chart import (
    Chart,
    Shortened,
    Trace,
    axis,
    error_bars,
    figure,
    height_for,
    hover,
    label_axis,
    leads_to,
    log_spaced,
    rule,
    title_of,
)
from components.charts.palette import ACCENT, INK, NEUTRAL
from components.charts.wording import counted, lapse, listed, number, percent
from workspace.user_text import for_page

Change = Mapping[str, object]

# Each measure's name, and what is said of cascades that rank higher on it.
MEASURES: dict[Measure, tuple[str, str]] = {
    "size": ("Size", "grow larger"),
    "depth": ("Depth", "run deeper"),
    "breadth": ("Breadth", "spread wider"),
    "structural_virality": ("Structural virality", "branch further"),
    "seconds_to_first_reply": ("Time to the first response", "wait longer for a response"),
    "seconds_to_half_size": ("Time to half the size", "take longer to reach half their size"),
}
_MOST_CURVES = 6


def _written(value: float, measure: Measure) -> str:
    return lapse(value) if measure.startswith("seconds") else number(value)


def _scale(measure: Measure) -> tuple[str, int]:
    """An axis's title, and what to divide by."""
    title = MEASURES[measure][0]
    return (f"{title}, in minutes", 60) if measure.startswith("seconds") else (title, 1)


def _of(compared: Result, table: str, measure: Measure) -> pd.DataFrame:
    return compared.tables[table].query(f"measure == '{measure}'")


def difference(compared: Result, measure: Measure, groups: Groups) -> Finding:
    noun, rows = f"{TREE_NOUNS[compared.summary['kind']]}s", _of(compared, "groups", measure)
    second = int(rows["cascades"].nlargest(2).iat[1]) if len(rows) > 1 else 0
    support = Support(second, f"{noun} in each of two groups")
    if not (found := compared.summary["surest"].get(measure)):
        return Finding("", support, Test(1, "the habits of a few authors"))
    verb = MEASURES[measure][1]
    higher, lower = (for_page(groups.name(found[side]), 40) for side in ("higher", "lower"))
    return Finding(
        f"By {groups.called}, “{higher}” {noun} tend to {verb} than “{lower}” ones.",
        support,
        Test(found["p_value"], f"chance: by {groups.called}, no {noun} surely {verb}"),
    )


def other_differences(compared: Result, measure: Measure, groups: Groups) -> str:
    """What the headline leaves unsaid."""
    pairs = _of(compared, "differences", measure)

    def named(rows: pd.DataFrame, joint: str) -> str:
        sides = (rows[side].head(3).map(groups.name) for side in ("higher", "lower"))
        each = [
            f"“{for_page(a, 24)}” {joint} “{for_page(b, 24)}”" for a, b in zip(*sides, strict=True)
        ]
        return listed(each + [f"{len(rows) - 3} more pairs"] * (len(rows) > 3))

    sure, unsure = pairs[pairs["p_value"] < LEVEL], pairs[pairs["p_value"] >= LEVEL]
    sentences = [
        f"Also beyond chance: {named(sure[1:], 'over')}." * (len(sure) > 1),
        f"The data cannot tell {named(unsure, 'from')}." * (len(unsure) > 0),
        f"Groups of under {FEWEST_UNITS} are not tested."
        * bool((_of(compared, "groups", measure)["cascades"] < FEWEST_UNITS).any()),
        f"{compared.summary['left_out']:,} without a group, or in a rare one, are left out."
        * (compared.summary["left_out"] > 0),
    ]
    return " ".join(filter(None, sentences))


def means(
    compared: Result, measure: Measure, groups: Groups, reading: Callable[[str], Change]
) -> Chart | None:
    rows = _of(compared, "groups", measure).sort_values("cascades", ascending=False)
    if rows.empty:
        return None
    (title, unit), noun = _scale(measure), TREE_NOUNS[compared.summary["kind"]]
    mean, low, high = (rows[name] / unit for name in ("typical", "typical_low", "typical_high"))
    # A handful of cascades has an interval so wide that it would flatten all the others.
    reach = max(mean.max(), high[rows["cascades"] >= FEWEST_UNITS].max(), key=np.nan_to_num)
    names = [
        f"{for_page(groups.name(row.group), 22)} ({row.cascades:,})" for row in rows.itertuples()
    ]
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": mean.tolist(),
        "y": list(range(len(rows))),
        "marker": {"color": rows["group"].map(groups.colour).tolist(), "size": 12},
        "error_x": error_bars(mean, low.fillna(mean), high.fillna(mean)),
        **hover(
            f"{name}: {_written(row.typical, measure)}\n"
            f"mean {_written(row.mean, measure)}, median {_written(row.median, measure)}"
            for name, row in zip(names, rows.itertuples(), strict=True)
        ),
        **leads_to(map(reading, rows["group"])),
    }
    return Chart(
        f"Typical {MEASURES[measure][0].lower()}, by {groups.called}",
        f"Geometric means, which one huge {noun} cannot sway, with 95% intervals and the number "
        "in each group. Click a dot to read them.",
        figure(
            [dots], xaxis=axis(title, range=[0, 1.08 * reach or 1]), yaxis=label_axis(names, 34)
        ),
        compared.tables["groups"],
        height_for(len(rows), 340),
    )


def tails(compared: Result, measure: Measure, groups: Groups) -> Chart | None:
    """The share of each group's cascades that reach each value."""
    trees, (title, unit) = compared.tables["trees"].dropna(subset=measure), _scale(measure)
    shown = _of(compared, "groups", measure).nlargest(_MOST_CURVES, "cascades")["group"]
    traces, parts = [], []
    for group in shown:
        own = trees[trees["group"] == group].sort_values(measure, ascending=False)
        own = own.assign(share=np.arange(1, len(own) + 1) / len(own))[own[measure] > 0]
        own = own.drop_duplicates(measure, keep="last")
        own = own.iloc[log_spaced(len(own))]
        parts.append(own[["group", measure, "share"]])
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "name": Shortened(groups.name(group), 22),
                "x": (own[measure] / unit).tolist(),
                "y": own["share"].tolist(),
                "line": {"color": groups.colour(group), "shape": "hv"},
                "marker": {"size": 4},
                **hover(
                    f"{groups.name(group)}\n{percent(share)} reach {_written(value, measure)}"
                    for value, share in zip(own[measure], own["share"], strict=True)
                ),
                **leads_to(
                    {"tab": "conversations", TREE: each} for each in own["first_reply"].fillna("")
                ),
            }
        )
    if not any(len(each) > 1 for each in parts):
        return None
    shares = [0.00001, 0.0001, 0.001, 0.01, 0.1, 1]
    return Chart(
        "How many get how far",
        "The share of each group that reaches at least each value, on log scales. Click a point "
        "to draw one that does.",
        figure(
            traces,
            xaxis=axis(title, type="log", tickvals=[0.1, 1, 3, *(10**n for n in range(1, 7))]),
            yaxis={
                "type": "log",
                "tickvals": shares,
                "ticktext": [f"{100 * it:g}%" for it in shares],
            },
        ),
        pd.concat(parts),
        340,
    )


def hop_skippers(carriers: Result) -> Finding:
    found = carriers.summary["hop_skippers"] or {}
    noun, verb = TREE_NOUNS[carriers.summary["kind"]], _verb(carriers)
    support = Support(
        min(found.get("cases", 0), found.get("controls", 0)),
        f"{noun}s that a hop-skipper joined, with a like account to compare",
    )
    more = "more" if (found.get("difference") or 0) > 0 else "fewer"
    return Finding(
        f"Posts that a hop-skipper {verb} go on to reach {more} communities than those that a "
        "like account does.",
        support,
        Test(_p_value(found), "accounts of like degree that joined as early"),
    )


def simmelian_ties(carriers: Result) -> Finding:
    found = carriers.summary["simmelian_ties"] or {}
    support = Support(
        found.get("ties", 0), "Simmelian ties, and as many other mutual ties to compare"
    )
    more = "more" if (found.get("difference") or 0) > 0 else "less"
    return Finding(
        f"Simmelian ties carry {more} than other mutual ties between like accounts.",
        support,
        Test(_p_value(found), "other mutual ties between like accounts"),
    )


def _p_value(found: Mapping[str, Any]) -> float:
    return 1.0 if found.get("p_value") is None else float(found["p_value"])


def _has_bars(found: Mapping[str, Any]) -> bool:
    return bool(found["of_cases"] or found["of_controls"])


def _verb(carriers: Result) -> str:
    return "reposts" if carriers.summary["kind"] == "repost" else "replies to"


def reach_of_hop_skippers(carriers: Result, changes: tuple[Change, Change]) -> Chart | None:
    if not (found := carriers.summary["hop_skippers"]) or not _has_bars(found):
        return None
    caption = (
        f"New communities that a {TREE_NOUNS[carriers.summary['kind']]} reached afterwards, on "
        f"average. {counted(found['accounts'], 'hop-skipper')} joined {found['cases']:,}."
    )
    names = ("After a hop-skipper", "After a like account")
    chart = _matched(found, names, lambda value: f"{value:z.2f}", changes)
    return _stating(hop_skippers(carriers), "Reach after a hop-skipper", caption, chart)


def load_of_simmelian_ties(carriers: Result, changes: tuple[Change, Change]) -> Chart | None:
    if not (found := carriers.summary["simmelian_ties"]) or not _has_bars(found):
        return None
    caption = (
        f"The share of an account's posts that its partner {_verb(carriers)}, which happened "
        f"{counted(found['carried'], 'time')} in all."
    )
    names = ("Simmelian ties", "Other mutual ties")
    chart = _matched(found, names, lambda value: f"{value:z.1%}", changes)
    return _stating(simmelian_ties(carriers), "What mutual ties carry", caption, chart)


def _stating(found: Finding, neutral: str, caption: str, chart: Chart) -> Chart:
    return replace(
        chart, title=title_of(found, neutral), caption=f"{caption} {chart.caption}", finding=found
    )


def _matched(
    found: Mapping[str, Any],
    names: tuple[str, str],
    written: Callable[[float], str],
    changes: tuple[Change, Change],
) -> Chart:
    values = [found["of_cases"], found["of_controls"]]
    labels = [f"{name}: {written(value)}" for name, value in zip(names, values, strict=True)]
    bars: Trace = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": [0, 1],
        "marker": {"color": [ACCENT, NEUTRAL]},
        **hover(labels),
        **leads_to(changes),
    }
    reach, gap = 0.0, f"The difference is {written(found['difference'])}"
    if found["low"] is None:
        gap += ", from too little for an interval."
    else:
        gap += (
            f", with a 95% interval from {written(found['low'])} to {written(found['high'])}. It "
            "could be chance if the whisker reaches the dotted line."
        )
        reach = found["high"] - found["difference"]
        ends = pd.Series([reach, 0.0])
        bars["error_x"] = error_bars(0 * ends, -ends.clip(upper=values[0]), ends, INK)
    layout = {
        "xaxis": {"visible": False, "range": [0, 1.05 * max(values[0] + reach, values[1]) or 1]},
        "yaxis": label_axis(labels, 40),
        "shapes": [rule(x=values[1])],
    }
    return Chart("", gap.replace(" -", " −"), figure([bars], **layout), pd.DataFrame([found]), 240)
