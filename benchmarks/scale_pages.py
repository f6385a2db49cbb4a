"""Times one page and its tabs in Chromium, on a server that has just started."""

import shutil
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.painting import Change, median_painted, new_tab
from benchmarks.scale_timing import Cost, watching
from tests.browser.dashboard import serving
from workspace.home import Home

# A page that reads no results, from which to come to the others.
_ELSEWHERE = "/reports"
_TABS = """() => [...document.querySelectorAll("main [role=tab]")].map(
  (tab) => [tab.id.split("-tab-").pop(), tab.textContent, tab.ariaSelected === "true"])"""
_ANSWERS = """() => {
  const answers = performance.getEntriesByType("resource").filter(
    (each) => each.initiatorType === "fetch");
  performance.clearResourceTimings();
  return answers.map((each) => [each.decodedBodySize, each.duration / 1000]);
}"""


class Visit(NamedTuple):
    cold: Cost
    cached_first_screen: float
    cached_whole: float
    largest_response: int  # in bytes, uncompressed
    longest_answer: float  # for which the page showed no progress
    fault: str  # what the page said in place of a result, if anything


def in_browser(
    browser: Browser, path: str, data_id: str, query: Mapping[str, str], runs: int
) -> Iterator[tuple[str, Visit]]:
    """Each tab's title and figures. Only the first finds the cache empty, as a user's would."""
    shutil.rmtree(Home.default().cache, ignore_errors=True)
    with serving(Home.default().store.parent) as address, new_tab(browser) as tab:
        server = next(each for each in psutil.Process().children() if "--port=0" in each.cmdline())
        # Opened on no data, so that reading the data counts towards the page.
        tab.goto(f"{address}{_ELSEWHERE}?data=none")
        _settle(tab)
        tab.evaluate("performance.setResourceTimingBufferSize(100000)")

        def visit(**keys: str) -> Visit:
            search = urlencode({"data": data_id, **query, **keys})
            away = "/data" if path == _ELSEWHERE else _ELSEWHERE
            there, back = ({"address": f"{each}?{search}"} for each in (path, away))
            return _timed(tab, server, there, back, runs)

        first = visit()
        tabs = tab.evaluate(_TABS)
        yield next((title for _, title, is_open in tabs if is_open), ""), first
        for name, title, is_open in tabs:
            if not is_open:
                yield title, visit(tab=name)


def _timed(tab: Page, server: psutil.Process, there: Change, back: Change, runs: int) -> Visit:
    tab.evaluate(_ANSWERS)
    with watching(server) as cold:
        tab.evaluate("(change) => hopskip.change(change)", there)
        _settle(tab)
    faults = tab.locator("main .notice.problem, main .notice:has([data-command*=retry])")
    fault = "".join(faults.all_text_contents()[:1])
    sizes, waits = zip(*tab.evaluate(_ANSWERS), strict=True)
    first_screen, whole = median_painted(tab, there, back, runs)
    largest = max(*sizes, *(size for size, _ in tab.evaluate(_ANSWERS)))
    return Visit(cold, first_screen, whole, largest, max(waits), fault)


def _settle(tab: Page) -> None:
    tab.wait_for_function("document.body.dataset.state === 'settled'", polling=25)
