"""Times a browser tab from a change of address to the paint."""

from collections.abc import Mapping

import numpy as np
from playwright.sync_api import Browser, Page

_TIMED = """async (action) => {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  hopskip.change(action);
  const blank = () => [...document.querySelectorAll(
    `.network:not([data-drawn]), .network[aria-busy], .dash-graph:not(:has(.main-svg)),
     .table:not(:has(.ag-row, .ag-overlay-no-rows-center))`
  )].some((each) => each.checkVisibility());
  const painted = async (...states) => {
    do {
      await frame();
      if (performance.now() - start > 60000) throw new Error("The page never painted.");
    } while (!states.includes(document.body.dataset.state) || blank());
    await frame();
    await new Promise(setTimeout);
    return performance.now() - start;
  };
  return [await painted("filling", "settled"), await painted("settled")];
}"""

Change = Mapping[str, object]


def new_tab(browser: Browser) -> Page:
    tab = browser.new_page(viewport={"width": 1366, "height": 768})
    tab.set_default_timeout(600_000)
    return tab


def painted(tab: Page, action: Change) -> list[float]:
    """Seconds until the first screen has painted, and until all has."""
    return [taken / 1000 for taken in tab.evaluate(_TIMED, action)]


def median_painted(tab: Page, action: Change, undo: Change, runs: int) -> list[float]:
    times = []
    for _ in range(runs):
        painted(tab, undo)
        tab.wait_for_timeout(150)
        times.append(painted(tab, action))
    return np.median(times, axis=0).tolist()
