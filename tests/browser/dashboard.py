"""A real `hopskip` server, and a browser tab that knows how to wait for it."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import sync_playwright

CHECKOUT = Path(__file__).parents[2]
SCREEN = {"width": 1366, "height": 768}

# The first has no window of its own to draw, and so takes a third less work.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Tabs in one process compile the dashboard's 10 MB of scripts once between them.
_LEAN = ["--process-per-site", "--disable-gpu"]

# As Back and Forward do. A page is drawn afresh only on coming from another.
_OPEN_IN_PLACE = """async (address) => {
  const visit = (to) => {
    history.pushState(null, "", to);
    dispatchEvent(new PopStateEvent("popstate"));
  };
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  document.body.click();
  hopskip.toast("");
  if (new URL(address).pathname === location.pathname) {
    visit("/nowhere?data=demo:karate");
    while (document.body.dataset.state !== "settled") await new Promise(requestAnimationFrame);
  }
  scrollTo(0, 0);
  visit(address);
}"""


@contextmanager
def running(home, *arguments, folder=CHECKOUT, **variables):
    """The `hopskip` command in a process of its own. Yields the lines that it prints."""
    command = [sys.executable, "-m", "hopskip", *map(str, arguments)]
    environment = os.environ | {"HOPSKIP_HOME": str(home), "PYTHONPATH": str(CHECKOUT)} | variables
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, errors="replace"
    ) as process:
        try:
            yield process.stdout
        finally:
            process.terminate()


@contextmanager
def serving(home, *arguments):
    """Yields the server's address."""
    with running(home, *arguments, "--port=0", "--no-browser") as lines:
        yield next(lines).split()[3].rstrip("/")


@contextmanager
def chromium():
    """A Chromium on PATH, or else the one that `playwright install chromium` fetched."""
    path = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_LEAN)


class Dashboard:
    """Collects every console error, and every request to another host, in `faults`."""

    def __init__(self, page, address):
        self.page, self.address, self.faults = page, address, []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._heard)
        page.on("request", self._requested)

    def _heard(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith((f"{self.address}/", "data:", "blob:")):
            self.faults.append(f"A request left the server: {request.url}")

    def open(self, path, data="demo:town", **query):
        self._go(f"{self.address}{path}?{urlencode({'data': data, **query})}")
        self.settle()

    def _go(self, address):
        self.page.goto(address)

    def settle(self):
        """Wait until no panel is being drawn or waiting for a job."""
        self.page.evaluate("new Promise((done) => setTimeout(done, 100))")
        self.page.wait_for_selector(
            "body[data-state=settled] main", state="attached", timeout=180_000
        )
        # Pictures and their labels follow their panels by a few frames.
        self.page.evaluate(
            "async () => { for (let n = 0; n < 5; n++) await new Promise(requestAnimationFrame); }"
        )
        self.page.wait_for_selector(".network[aria-busy]", state="detached")
        assert "could not be drawn" not in self.page.inner_text("main")

    @property
    def query(self):
        """The address's keys, once the last action has had its effect."""
        self.settle()
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def panel(self, name):
        return self.page.locator(f"""[id='{{"panel":"{name}"}}']""")

    def choose(self, label, option):
        """Pick from the dropdown with this label."""
        self.page.get_by_role("combobox", name=label, exact=True).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def press(self, name, within=None, *, exact=True):
        """Click the first button of this name, in the main area or `within` another part."""
        within = within or self.page.locator("main")
        within.get_by_role("button", name=name, exact=exact).first.click()
        self.settle()

    def click_mark(self, panel, selector=".bars .point", nth=0):
        """Click a chart's mark. Plotly listens on a layer above the marks, so aim the mouse."""
        mark = self.panel(panel).locator(selector).nth(nth)
        mark.scroll_into_view_if_needed()
        box = mark.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.panel(panel).locator(".hovertext").first.wait_for()
        self.page.mouse.down()
        self.page.mouse.up()
        self.settle()

    def download(self, panel, kind):
        self.page.wait_for_timeout(150)  # Chromium drops downloads beyond ten a second
        button = self.page.locator(f"[data-panel={panel}][data-export={kind}]")
        self.page.locator(f"[data-panel={panel}]").first.wait_for()
        in_dialog = not button.count()
        if in_dialog:
            self.page.click(f"[data-panel={panel}][data-export=figure]")
            button = self.page.locator(f"dialog.export [data-save={kind}]")
        with self.page.expect_download() as arriving:
            button.click()
        if in_dialog:
            self.page.keyboard.press("Escape")
        return Path(arriving.value.path()).read_bytes()

    def bundle(self, panel):
        """The files of a panel's bundle, by name."""
        archive = zipfile.ZipFile(io.BytesIO(self.download(panel, "zip")))
        return {name: archive.read(name) for name in archive.namelist()}


class SharedTab(Dashboard):
    """Loads the dashboard once, and opens later addresses in place, for much less work."""

    def _go(self, address):
        if self.page.url.startswith(self.address):
            self.page.mouse.move(0, 0)
            self.page.evaluate(_OPEN_IN_PLACE, address)
        else:
            self.page.goto(address)
