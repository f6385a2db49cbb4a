"""The network's measures in each window, and its communities from period to period."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from analytics.core.analysis import Result
from analytics.core.findings import Finding, Support
from analytics.network.over_time import busiest_window
from components.charts.chart import Chart, Trace, axis, figure, hover, leads_to, title_of
from components.charts.over_time import broken, moments
from components.charts.palette import ACCENT, HIGHLIGHT, translucent
from components.charts.wording import counted, in_a_sentence, listed, number, percent
from workspace.user_text import for_chart, for_page

_MOST_A_PERIOD, _BAR_WIDTH, _GAP = 8, 0.12, 0.02
_RIBBON = np.linspace(0, 1, 16)
_FATES = {"persists": "persist", "splits": "split", "merges": "merge", "dissolves": "dissolve"}


def busiest(over_time: Result, noun: str) -> Finding:
    windows = over_time.tables["windows"]
    most = windows.iloc[busiest_window(over_time) - 1]
    sizes = f"{counted(most['ties'], 'tie')} among {counted(most['accounts'], noun)}"
    sentence = f"The busiest of {len(windows)} windows is {most['label']}, with {sizes}."
    if len(windows) == 1:
        sentence = f"All the dated ties fall in one window, {most['label']}: {sizes}."
    return Finding(sentence, Support(over_time.summary["dated_ties"], "dated ties"))


def in_window(window: pd.Series, leader: str, noun: str) -> str:
    ties, most = counted(window["ties"], "tie"), ""
    if window["reciprocity"] > 0:
        ties += f" ({percent(window['reciprocity'])} returned)"
    if window["most_ties_in"] > 2:
        most = f" The most go to {in_a_sentence(for_page(leader, 40))}."
    return f"{window['label']}: {ties} among {counted(window['accounts'], noun)}.{most}"


def measures(over_time: Result, chosen: int, noun: str) -> Chart:
    """One small plot for each measure that varies, on one axis of time."""
    windows = over_time.tables["windows"]
    titles = {
        "accounts": f"{noun.capitalize()}s",
        "ties": "Ties",
        "reciprocity": "Ties returned",
        "largest_component": "In the largest component",
    }
    titles = {name: title for name, title in titles.items() if windows[name].any()}
    gaps, step = windows["after_gap"], 1 / len(titles)
    changes = leads_to({"window": each} for each in windows["window"])["customdata"]
    traces, names = [], []
    axes: dict[str, Any] = {}
    for place, (name, title) in enumerate(titles.items()):
        suffix, is_share = str(place + 1) * bool(place), windows[name].dtype.kind == "f"
        written = windows[name].map(percent if is_share else number)
        words = hover(
            f"{each}\n{title}: {value}"
            for each, value in zip(windows["label"], written, strict=True)
        )
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "yaxis": f"y{suffix}",
                "x": broken(moments(windows["middle"]), gaps),
                "y": broken(windows[name].tolist(), gaps),
                "line": {"color": ACCENT, "width": 1.5},
                "marker": {"size": 4},
                "hoverinfo": "text",
                "hovertext": broken(words["hovertext"], gaps),
                "customdata": broken(changes, gaps),
            }
        )
        top = 1 - step * place - 0.26 * step
        axes[f"yaxis{suffix}"] = {
            "domain": [round(max(top - 0.68 * step, 0), 3), round(top, 3)],
            "rangemode": "tozero",
            "nticks": 3,
            "tickformat": "~%" if is_share else "~s" if windows[name].max() >= 1000 else ",d",
            "tickfont": {"size": 11},
        }
        corner = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        names.append(corner | {"x": 0, "y": top, "text": title, "showarrow": False})
    start, end = moments(windows[["start", "end"]].iloc[chosen - 1])
    band = {"type": "rect", "yref": "paper", "x0": start, "x1": end, "y0": 0, "y1": 1}
    return Chart(
        title="Over time",
        caption=f"The band is {windows['label'].iat[chosen - 1]}. Click a point to go there.",
        figure=figure(
            traces,
            xaxis=axis(type="date", anchor=f"y{suffix}", nticks=5, tickangle=0),
            annotations=names,
            shapes=[band | {"fillcolor": translucent(HIGHLIGHT, 0.18), "line": {"width": 0}}],
            showlegend=False,
            **axes,
        ),
        data=windows,
        height=340,
    )


def lasting(history: Result, noun: str) -> Finding:
    share = history.summary["stay_together"] or 0
    sentence = (
        f"Communities mostly last: {percent(share)} of the {noun}s that return stay with theirs."
    )
    if share <= 0.5:
        few = percent(share) if share else "none"
        sentence = (
            f"Communities mostly form anew: {few} of the {noun}s that return stay with theirs."
        )
    return Finding(sentence, Support(history.summary["returning"], f"{noun}s that return"))


def history(
    found: Result,
    overall: np.ndarray,
    colour_of: Callable[[int], str],
    pick: Callable[[str, str], Mapping[str, object]],
    noun: str,
) -> Chart:
    """An alluvial diagram. `overall` has each member's community in the whole of the time."""
    periods, keys = found.tables["periods"].set_index("period"), ["period", "community"]
    homes = found.tables["members"][keys].assign(home=overall)
    homes = homes[homes["community"] <= _MOST_A_PERIOD].groupby(keys)["home"].agg(_commonest)
    bars = found.tables["communities"].merge(homes.reset_index()).sort_values(["period", "home"])
    bars["colour"] = bars["home"].map(colour_of)
    unit = 1 / bars.groupby("period")["size"].transform("sum")
    bars = bars.assign(unit=unit, height=bars["size"] * unit)
    bars["top"] = (bars["height"] + _GAP).groupby(bars["period"]).cumsum() - bars["height"] - _GAP
    names = [f"{row.name}, {periods['label'][row.period]}" for row in bars.itertuples()]
    columns = {
        "type": "bar",
        "x": bars["period"].tolist(),
        "y": bars["height"].round(4).tolist(),
        "base": bars["top"].round(4).tolist(),
        "width": _BAR_WIDTH,
        "marker": {"color": bars["colour"].tolist()},
        **hover(
            f"{name}\n{counted(row.size, noun)}" + f"; then it {row.fate}" * pd.notna(row.fate)
            for name, row in zip(names, bars.itertuples(), strict=True)
        ),
        **leads_to(
            pick(f"{row.period}.{row.community}", name)
            for name, row in zip(names, bars.itertuples(), strict=True)
        ),
    }
    fates, claim = bars["fate"].value_counts(), lasting(found, noun)
    told = [
        f"{fates[fate]} {fate if fates[fate] == 1 else many}"
        for fate, many in _FATES.items()
        if fate in fates
    ]
    shown = periods["label"].iloc[:: -(-len(periods) // 9)]
    return Chart(
        title=title_of(claim, "Communities from period to period"),
        finding=claim,
        caption=f"Each period's {_MOST_A_PERIOD} largest communities, found from its ties alone, "
        f"as shares, in the colour that is commonest among their {noun}s overall. A ribbon carries "
        f"more {noun}s on than chance would. Of these communities, {listed(told)}. Click one to "
        "focus on it.",
        figure=figure(
            [*_ribbons(found.tables["flows"], bars), columns],
            xaxis=axis(
                tickvals=shown.index.tolist(),
                ticktext=[for_chart(each, wrap=14) for each in shown],
                range=[0.6, len(periods) + 0.4],
                showgrid=False,
                tickangle=0,
            ),
            yaxis={"visible": False, "autorange": "reversed"},
            showlegend=False,
        ),
        data=found.tables["flows"],
        height=400,
    )


def _commonest(numbers: pd.Series) -> int:
    return int(np.bincount(numbers).argmax())


def _ribbons(flows: pd.DataFrame, bars: pd.DataFrame) -> Iterator[Trace]:
    flows = flows[flows["is_heir"] | flows["is_source"]]
    flows = flows.assign(next_period=flows["period"] + 1)
    flows = flows.merge(bars[["period", "community", "top", "unit", "colour"]])
    flows = flows.merge(bars[["period", "community", "top", "unit"]].add_prefix("next_"))
    for own, other in (("", "next_"), ("next_", "")):
        flows = flows.sort_values(f"{other}top", kind="stable")
        before = (
            flows.groupby(["period", f"{own}community"])["accounts"].cumsum() - flows["accounts"]
        )
        flows[f"{own}from"] = flows[f"{own}top"] + before * flows[f"{own}unit"]
    eased = (1 - np.cos(np.pi * _RIBBON)) / 2
    for row in flows.to_dict("records"):
        x = row["period"] + _BAR_WIDTH / 2 + _RIBBON * (1 - _BAR_WIDTH)
        upper = row["from"] + eased * (row["next_from"] - row["from"])
        lower = upper + row["accounts"] * (row["unit"] + eased * (row["next_unit"] - row["unit"]))
        yield {
            "type": "scatter",
            "mode": "lines",
            "x": np.append(x, x[::-1]).round(3).tolist(),
            "y": np.append(upper, lower[::-1]).round(4).tolist(),
            "fill": "toself",
            "fillcolor": translucent(row["colour"], 0.35),
            "line": {"width": 0},
            "hoverinfo": "skip",
        }
