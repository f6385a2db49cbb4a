"""Every mark leads to the accounts or posts behind it, and a legend lists only what is drawn."""

import inspect
import json
from itertools import permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from analytics.network.triad_census import PATTERNS
from components.charts.chart import figure, legend_key
from components.charts.spread import forecast
from components.framework.picks import keep
from components.framework.view import View
from tests.builders import analyse, random_network
from tests.charts import PAGES, every_chart

NOTHING_BEHIND = {
    # Textbook models and made-up cases.
    *("beliefs-against_exact", "beliefs-cost", "beliefs-paths", "beliefs-model_against_exact"),
    *("beliefs-settling", "spread-curves", "reciprocity-what_if"),
    # Scores of a whole network.
    "camps-scores",
    # Prices.
    *("spread-window", "spread-placebos", "spread-lead_or_lag"),
    # Scores of methods, of which the cases are not kept.
    *("emotions-baselines", "emotions-confusion", "beliefs-link_scores", "spread-errors"),
}
# Series beside the data that no account or post is behind: chance, forecasts and fixed points.
NOT_DATA = {
    *("Rewired", "Rewired, same mutual degrees", "Random groups of posts", "Anchor"),
    *(name for name, *_ in forecast.METHODS.values()),
}


def charts():
    """But for networks, whose canvas takes the clicks."""
    return [
        (name, chart)
        for name, drawn in every_chart().items()
        for _, chart in drawn
        if "scaleanchor" not in chart.figure["layout"].get("yaxis", {}) or not chart.at_size
    ]


def leads(trace):
    """The change of each mark, or None for a mark that has none."""
    if trace["type"] == "sankey":
        return [json.loads(each) for part in ("node", "link") for each in trace[part]["customdata"]]
    places = np.ravel(trace.get("z", trace.get("y")))
    changes = np.ravel(trace.get("customdata", [None] * len(places)))
    pairs = zip(places, changes, strict=True)
    return [change and json.loads(change) for place, change in pairs if pd.notna(place)]


def followed(name, trace_name, panel, mark=0, case=0):
    """What a panel holds after a click on a mark, and the change that the click made."""
    view, chart = every_chart()[name][case]
    trace = next(
        each for each in chart.figure["data"] if each.get("name", "").startswith(trace_name)
    )
    change = leads(trace)[mark]
    query = {key: value for key, value in {**view.query, **change}.items() if value is not None}
    after = View(view.workspace, view.path, query)
    return PAGES[view.path].panels[panel].data(after), change, after


def picked(view, change):
    focus = f"group:{keep(view, change['pick'])}"
    return set(View(view.workspace, view.path, {**view.query, "focus": focus}).focus.accounts["id"])


def test_these_tests_see_every_chart():
    makers = {
        f"{path[1:]}-{name}": inspect.getclosurevars(panel.content).nonlocals.get("make")
        for path, page in PAGES.items()
        for name, panel in page.panels.items()
        if panel.content
    }
    declared = {
        name
        for name, make in makers.items()
        if not make or "Listing" not in str(make.__annotations__["return"])
    }
    tables = {"reciprocity-held_out_ties", "data-skipped_rows"}
    assert declared - tables == set(every_chart()) >= NOTHING_BEHIND


def test_every_mark_of_accounts_or_posts_leads_somewhere():
    dead_ends = set()
    for name, chart in charts():
        marked = [
            trace
            for trace in chart.figure["data"]
            if trace.get("hoverinfo") != "skip" and trace.get("name") not in NOT_DATA
        ]
        changes = [change for trace in marked for change in leads(trace)]
        if not (changes and all(changes)):
            dead_ends.add(name)
    assert dead_ends == NOTHING_BEHIND


def test_no_legend_lists_a_series_that_draws_nothing():
    def listed(*traces):
        named = [trace | {"name": str(at)} for at, trace in enumerate(traces)]
        return [each.get("showlegend", True) for each in figure(named)["data"]]

    line, bar = {"type": "scatter", "mode": "lines", "x": [0, 1, 2]}, {"type": "bar", "x": [0, 1]}
    assert listed(line | {"y": [None, 1, 2]}, bar | {"y": [0, 3]}, legend_key("")) == [True] * 3
    assert not any(
        listed(
            line | {"y": [None, np.nan, None]},
            line | {"y": [1, None, 2]},
            line | {"mode": "markers", "x": [], "y": []},
            bar | {"y": [0, None]},
        )
    )


def test_a_cropped_networks_legend_has_only_the_colours_in_view():
    view, whole = every_chart()["network-picture"][0]
    framing = json.dumps({"box": [9000, 9000, 9100, 9100], "moved": {"0": [9050, 9050]}})
    cropped = (
        PAGES["/network"]
        .panels["picture"]
        .content(View(view.workspace, view.path, {**view.query, "framing": framing}))
    )

    def dots(chart):
        keys = [
            each["marker"] for each in chart.figure["data"] if "marker" in each and "name" in each
        ]
        return [key for key in keys if key["color"].startswith("#") and "symbol" not in key]

    assert (len(dots(whole)), len(dots(cropped))) == (2, 1)


@pytest.mark.parametrize("seed", range(4))
def test_the_census_has_examples_of_each_pattern_that_it_counts(seed):
    dataset, graph = random_network(seed)
    result = analyse("triads", dataset)
    examples = result.tables["examples"]
    for row in examples.itertuples():
        assert nx.triad_type(graph.subgraph([row.a, row.b, row.c])) == row.triad
        for (one, source), (other, target) in permutations(zip("ABC", row[2:], strict=True), 2):
            if f"{one}→{other}" in PATTERNS[row.triad]:
                assert graph.has_edge(source, target)
    counted = {name for name, count in nx.triadic_census(graph).items() if count}
    assert set(examples["triad"]) == counted - {"003"}


def test_a_mark_of_the_census_lists_its_triads():
    rows, change, _ = followed("structure-census", "Observed", "triads", -1)
    assert set(rows["triad"]) == {change["triad"]} == {"300"}


def test_a_bar_of_bridging_lists_as_many_ties_as_it_counts():
    rows, _, _ = followed("structure-bridging", "Strength as reciprocity", "bridges")
    band = every_chart()["structure-bridging"][0][1].data.iloc[0]
    assert len(rows) == round(band["ties"] * band["bridging_share"]) > 0


@pytest.mark.parametrize("name", ["calibration", "calibration_over_time"])
def test_a_mark_of_calibration_lists_as_many_ties_as_it_counts(name):
    rows, _, _ = followed(f"reciprocity-{name}", "Logistic", "held_out_ties")
    bands = every_chart()[f"reciprocity-{name}"][0][1].data
    assert len(rows) == bands[bands["model"] == "logistic"]["ties"].iloc[0]


def test_a_subsets_score_lists_the_ties_that_it_is_of():
    rows, change, _ = followed("reciprocity-subsets", "Logistic", "held_out_ties", -1)
    scores = every_chart()["reciprocity-subsets"][0][1].data.drop_duplicates("subset")
    counts = scores.set_index("subset")["ties"]
    assert len(rows) == counts[change["subset"]] < counts.max()


@pytest.mark.parametrize("case", [0, 1])
def test_a_band_of_inferred_labels_leads_to_as_many_accounts_as_it_counts(case):
    view, chart = every_chart()["beliefs-calibration"][case]
    sizes = [len(picked(view, each)) for each in leads(chart.figure["data"][1])]
    assert sizes == [*chart.data["accounts"]]


def test_the_end_of_the_curve_of_degrees_leads_to_the_best_connected():
    view, chart = every_chart()["overview-degree_ecdf"][-1]
    accounts = picked(view, leads(chart.figure["data"][0])[-1])
    ties = view.dataset.ties.query("source != target")
    degrees = pd.Series(dict(nx.from_pandas_edgelist(ties).degree))
    assert accounts == set(degrees.index[degrees == degrees.max()])


@pytest.mark.parametrize("days", [30, 365])
def test_a_weeks_forecast_takes_a_tenth_of_the_plot_however_long_the_series(days, tmp_path):
    values = 5 + 100 * np.exp(-(((np.arange(days) - 0.6 * days) / (0.2 * days)) ** 2))
    series = pd.DataFrame({"date": pd.date_range("2023-01-01", periods=days), "value": values})
    series.to_csv(tmp_path / "series.csv", index=False)
    result = analyse("sir-fit", series=tmp_path / "series.csv", horizon=7)
    drawn = forecast.course(result, "it", "Value").figure

    def share(axis):
        own = [each for each in drawn["data"] if each.get("xaxis", "x") == axis]
        dates = pd.to_datetime([date for each in own for date in each["x"]])
        left, right = drawn["layout"][axis.replace("x", "xaxis")].get("domain", (0, 1))
        return (right - left) * 7 / (dates.max() - dates.min()).days

    assert max(map(share, {each.get("xaxis", "x") for each in drawn["data"]})) > 0.1
