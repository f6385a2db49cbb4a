"""The whole network in Chromium: from a file to its picture, cached, in motion, and exported."""

import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from analytics.core.dataset import Dataset
from benchmarks.measuring import Figure, duration, verdict, within
from benchmarks.painting import median_painted, new_tab
from benchmarks.scale_timing import watching
from benchmarks.simulated import repost_network
from tests.browser.dashboard import Dashboard, chromium, serving
from workspace.home import Home
from workspace.jobs.warm_up import compile_loops

_PAINTED = "document.querySelector('.network[data-drawn]:not([aria-busy])')"
_FINISHED = f"""{_PAINTED} && document.querySelector(".legend button")
  && !document.querySelector(".network-card").innerText.includes("rough picture")"""
# A step of a pan or a zoom for each frame, as a steady hand would make.
_FRAMES_A_SECOND = """async (zooms) => {
  const cy = document.querySelector(".network").firstElementChild._cyreg.cy;
  const [start, frames] = [performance.now(), 150];
  for (let frame = 0; frame < frames; frame++) {
    const way = frame % 50 < 25 ? 1 : -1;
    if (zooms) cy.zoom({ level: cy.zoom() * 1.06 ** way, renderedPosition: { x: 400, y: 220 } });
    else cy.panBy({ x: 8 * way, y: 3 * way });
    cy.emit(zooms ? "scrollzoom" : "dragpan");
    await new Promise(requestAnimationFrame);
  }
  return (1000 * frames) / (performance.now() - start);
}"""


def run(data: Path | None) -> Iterator[Figure]:
    compile_loops()
    with chromium() as browser:
        yield from _town(browser)
        if data:
            spanish = data / "carrero_blanco_2017" / "network_29_march.csv"
            yield from _from_file(browser, "The Spanish network", spanish, 20)
        for accounts, ties, limit in ((50_000, 150_000, 20), (200_000, 1_350_000, 90)):
            dataset = repost_network(accounts, ties, seed=2102)
            name = f"{accounts:,} simulated accounts, {dataset.tie_count:,} ties"
            yield from _from_file(browser, name, _as_file(dataset), limit)


def _as_file(dataset: Dataset) -> Path:
    path = Home.default().store.parent / f"ties-{len(dataset.accounts)}.csv"
    ("user" + dataset.ties[["source", "target"]]).to_csv(path, index=False)
    return path


def _cached(tab: Page) -> float:
    return median_painted(tab, {"page": "/network"}, {"page": "/reports"}, 7)[0]


def _town(browser: Browser) -> Iterator[Figure]:
    with serving(Home.default().store.parent) as address, new_tab(browser) as tab:
        Dashboard(tab, address).open("/network")
        yield within("The simulated town: cached", _cached(tab), 0.3)


def _from_file(browser: Browser, name: str, path: Path, limit: float) -> Iterator[Figure]:
    """From the command `hopskip FILE`, with an empty cache."""
    start = time.perf_counter()
    with serving(Home.default().store.parent, path) as address, new_tab(browser) as tab:
        server = next(each for each in psutil.Process().children() if "--port=0" in each.cmdline())
        with watching(server) as cost:
            tab.goto(f"{address}/network")
            tab.wait_for_function(_PAINTED, polling=100)
            rough = time.perf_counter() - start
            tab.wait_for_function(_FINISHED, polling=100)
            finished = time.perf_counter() - start
        memory = f"first picture {duration(rough)}; {cost.gigabytes:.1f} GB"
        yield within(f"{name}: file to picture", finished, limit)._replace(beside=memory)
        dashboard = Dashboard(tab, address)
        dashboard.settle()
        yield Figure("and to the camps in the headline", duration(time.perf_counter() - start))
        yield within("cached", _cached(tab), 0.5)
        slowest = min(tab.evaluate(_FRAMES_A_SECOND, zooms) for zooms in (False, True))
        yield Figure(
            "pan and zoom", f"{slowest:.0f} frames a second", "", verdict("20", slowest >= 20)
        )
        dashboard.press("Reset the view and the positions")
        sizes = {
            kind: len(dashboard.download("picture", kind)) / 1e6 for kind in ("pdf", "svg", "png")
        }
        written = ", ".join(f"{kind.upper()} {size:.1f} MB" for kind, size in sizes.items())
        yield Figure("exported", written, "", verdict("10 MB", max(sizes.values()) < 10))
