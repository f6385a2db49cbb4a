"""Spread: published fits, the forecast on unseen curves, cascades beside peers, and a slider."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import hopskip
from analytics.spread.curve import Curve
from analytics.spread.fit import describe_fit
from benchmarks import spread_curves
from benchmarks.measuring import Figure, duration, peak_gigabytes, seconds, verdict, within
from benchmarks.simulated import social_network
from tests.browser.dashboard import Dashboard, chromium, serving

PEER_PYTHON = "HOPSKIP_CASCADE_PYTHON"

_RATES = ((0.2, 1.0), (0.05, 0.2))
_PEERS = {"EoN": 50, "NDlib": 150}

# From a move of the mouse to the frame after plotly has drawn the curves for it.
_WATCH_REDRAWS = """() => {
  window.redraws = [];
  addEventListener("mousemove", (event) => (window.movedAt = event.timeStamp), true);
  document.querySelector(".js-plotly-plot").on("plotly_react", () =>
    requestAnimationFrame(() => setTimeout(() => redraws.push(performance.now() - movedAt))));
}"""


def run(data: Path | None) -> Iterator[Figure]:
    yield _slider()
    if data:
        yield from _published(data)
        yield from _forecasts(data)
    if python := os.environ.get(PEER_PYTHON):
        yield from _peers(python)
    else:
        yield Figure("NDlib and EoN", f"not run: set {PEER_PYTHON} to a Python with them")
    yield from _intervals()
    yield from _scale()


def _slider() -> Figure:
    with serving(os.environ["HOPSKIP_HOME"]) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        Dashboard(page, address).open("/spread", tab="model")
        page.wait_for_selector(".js-plotly-plot .lines")
        page.wait_for_timeout(3000)  # the server's workers are still starting
        track = page.get_by_role("slider", name="Contagion β").bounding_box()
        page.mouse.move(track["x"] + 69, track["y"] + 11)
        page.mouse.down()
        page.wait_for_timeout(500)
        page.evaluate(_WATCH_REDRAWS)
        for move in range(1, 31):
            page.evaluate("redraws.before = redraws.length")
            page.mouse.move(track["x"] + 69 + 5 * move, track["y"] + 11)
            page.wait_for_function("redraws.length > redraws.before", polling=100)
        usual, slow = np.quantile(page.evaluate("redraws"), [0.5, 0.9]) / 1000
    figure = within("A dragged slider, from the mouse to the painted curves", usual, 0.1)
    return figure._replace(beside=f"nine in ten within {duration(slow)}")


def _published(data: Path) -> Iterator[Figure]:
    for name, population, expected in (
        ("boarding_school_flu_1978", 763, (1.70, 0.45, 3.8)),
        ("eyam_1666", 261, None),
    ):
        found = hopskip.run("sir-fit", data / name, population=population).summary
        rates = [found[key] for key in ("beta", "gamma", "r0")]
        yield Figure(
            f"β, γ and R0, {name}",
            ", ".join(f"{rate:.3g}" for rate in rates),
            f"R0 from {found['r0_low']:.2f} to {found['r0_high']:.2f}",
            verdict(str(expected), np.allclose(rates, expected, rtol=0.02)) if expected else "",
        )
    folder = data / "tsla_2018"
    found = hopskip.run(
        "event-study", folder, market=folder / "market.csv", event="2018-08-17"
    ).summary
    returns = found["return"], found["abnormal_return"]
    yield Figure(
        "Return and abnormal return, tsla_2018 on 2018-08-17",
        f"{returns[0]:.1%}, {returns[1]:.1%}",
        f"placebo p = {found['abnormal_return_p']:.3f}",
        verdict("-8.9%, -9.4%", np.allclose(returns, (-0.089, -0.094), atol=0.001)),
    )


def _forecasts(data: Path) -> Iterator[Figure]:
    published, counted = spread_curves.published(data), spread_curves.counted(data)
    scores = {name: spread_curves.scores(each) for name, each in (published | counted).items()}
    rows = pd.concat([scores[name] for name in published])
    sizes = rows.groupby("phase")["cut_offs"].sum()
    pooled = rows.mul(rows["cut_offs"], axis=0).groupby("phase").sum().div(sizes, axis=0)
    for name, table in ({"the published curves": pooled.assign(cut_offs=sizes)} | scores).items():
        for phase, row in table.iterrows():
            rival = "last_value" if phase == "before" else "decay"
            yield Figure(
                f"Forecast error {phase} the peak, {name}, {row['cut_offs']:.0f} cut-offs",
                f"{row['default']:.2%}",
                f"exponential decay {row['decay']:.2%}, last value {row['last_value']:.2%}",
                verdict(rival.replace("_", " "), row["default"] <= row[rival]),
            )
            held = verdict("70 to 90%", 0.7 <= row["held"] <= 0.9)
            yield Figure("Held by its 80% band", f"{row['held']:.0%}", "", held)


def _peers(python: str) -> Iterator[Figure]:
    """In processor time, so that our second thread is no advantage."""
    dataset, seeds = social_network(10_000, 100_000, seed=2707), list(range(0, 10_000, 1000))
    ids = ",".join(dataset.accounts["id"][seeds])
    trials = [[peer, *rates, 25] for rates in _RATES for peer in _PEERS]
    flow = np.column_stack(dataset.adjacency.T.tocoo().coords).tolist()
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder, "task.json")
        given.write_text(
            json.dumps({"accounts": 10_000, "flow": flow, "seeds": seeds, "trials": trials})
        )
        subprocess.run([python, Path(__file__).parents[1] / "spread_peers.py", given], check=True)
        answers = json.loads(given.read_text())

    for (peer, beta, gamma, _), theirs in zip(trials, answers, strict=True):
        spread = partial(
            hopskip.run, "cascade", dataset, cache=False, seeds=ids, beta=beta, gamma=gamma
        )
        spread(runs=1)
        start = time.process_time()
        reaches = spread(runs=1000).tables["runs"]["reach"]
        ours = (time.process_time() - start) / len(reaches)
        what, times = f"10,000 accounts, β {beta:g}, γ {gamma:g}", theirs["seconds"] / ours
        yield Figure(
            f"A run, {what}",
            f"{ours * 1000:.2f} ms",
            f"{peer} {duration(theirs['seconds'])} ({times:.0f}x)",
            verdict(f"{_PEERS[peer]}x", times >= _PEERS[peer]),
        )
        if peer == "NDlib":
            other = np.array(theirs["reaches"])
            errors = reaches.sem(), other.std(ddof=1) / np.sqrt(len(other))
            yield Figure(
                f"Mean reach and its standard error, {what}",
                f"{reaches.mean():,.0f} ± {errors[0]:.0f}",
                f"NDlib {other.mean():,.0f} ± {errors[1]:.0f}",
                verdict(
                    "within 2 errors", abs(reaches.mean() - other.mean()) <= 2 * np.hypot(*errors)
                ),
            )


def _intervals() -> Iterator[Figure]:
    random = np.random.default_rng(2709)
    for is_given in (True, False):
        held = []
        for _ in range(100):
            gamma, r0, size = random.uniform((0.1, 1.5, 500), (0.5, 5, 5000))
            model = hopskip.run("sir", beta=r0 * gamma, gamma=gamma, population=size, days=40)
            counts = 1.0 * random.poisson(model.tables["curve"]["infected"])
            known = pd.Series(counts, pd.date_range("2024", periods=len(counts), unit="us"))
            found = describe_fit(Curve(known, population=size if is_given else None))
            held.append((found["r0_low"] or 0) <= r0 <= (found["r0_high"] or np.inf))
        population = "given" if is_given else "fitted"
        what = f"R0 inside its 95% interval, 100 simulated epidemics, population {population}"
        yield Figure(what, f"{np.mean(held):.0%}")


def _scale() -> Iterator[Figure]:
    times = []
    for accounts in (10_000, 100_000):
        dataset = social_network(accounts, 10 * accounts, seed=2708)
        compare = partial(hopskip.run, "cascade-strategies", dataset, cache=False)
        times.append(seconds(compare, 1, warm_up=not times))
    figure = within("Every strategy, 100,000 simulated accounts and a million ties", times[1], 60)
    beside = f"{times[1] / times[0]:.0f}x a tenth of the size; {peak_gigabytes():.1f} GB"
    yield figure._replace(beside=beside)
