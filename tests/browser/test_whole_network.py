"""A network too large to be all shapes, its camps, its other networks and its time."""

import io
import json
from xml.etree import ElementTree

import pypdfium2
import pytest
from playwright.sync_api import expect

from benchmarks.simulated import repost_network
from tests.browser.test_explorer import CYTOSCAPE, labels, on_screen, open_explorer, positions
from tests.builders import analyse, conversation

pytestmark = pytest.mark.shared_tab

LARGE = repost_network(1800, 3000, seed=1)


def test_a_painted_account_is_named_under_the_pointer_and_opens(dashboard, stored):
    open_explorer(dashboard, stored(LARGE))
    expect(dashboard.panel("showing")).to_contain_text("Showing 1,800 accounts")
    expect(dashboard.page.locator("h1")).to_contain_text("is amplified most")
    shapes = dashboard.page.evaluate(f"{CYTOSCAPE}.nodes().map((node) => node.data('row'))")
    account = analyse("layout", LARGE).tables["accounts"].drop(shapes).nsmallest(1, "x").iloc[0]
    zoom, pan = dashboard.page.evaluate(f"[{CYTOSCAPE}.zoom(), {CYTOSCAPE}.pan()]")
    canvas = dashboard.page.locator(".network").bounding_box()
    x, y = (canvas[axis] + pan[axis] + zoom * account[axis] for axis in "xy")
    dashboard.page.mouse.move(x, y)
    expect(labels(dashboard).first).to_have_text(account["id"])
    dashboard.page.mouse.click(x, y)
    expect(dashboard.page.locator(".details h2")).to_have_text(account["id"])


def test_zooming_brings_other_labels_and_the_export_is_text_over_one_image(dashboard, stored):
    open_explorer(dashboard, stored(LARGE))
    before = set(labels(dashboard).all_text_contents())
    for _ in range(3):
        dashboard.press("Zoom in")
    assert set(labels(dashboard).all_text_contents()) - before
    dashboard.press("Reset the view and the positions")
    drawing = ElementTree.fromstring(dashboard.download("picture", "svg"))
    assert len(drawing.findall(".//{*}image")) == 1
    assert {"0", "1"} <= {text.text for text in drawing.findall(".//{*}text")}
    page = pypdfium2.PdfDocument(io.BytesIO(dashboard.download("picture", "pdf")))[0]
    assert "Showing 1,800 accounts" in page.get_textpage().get_text_range()


def test_dragging_and_zooming_survive_a_reload_and_leave_no_step_to_undo(dashboard, stored):
    open_explorer(dashboard, stored(conversation()))
    steps, (x, y) = dashboard.page.evaluate("history.length"), on_screen(dashboard, 3)
    dashboard.page.mouse.move(x, y)
    dashboard.page.mouse.down()
    dashboard.page.mouse.move(x + 30, y + 20, steps=4)
    dashboard.page.mouse.up()
    dashboard.press("Zoom in")
    dashboard.page.wait_for_function("JSON.parse(hopskip.value('framing'))?.box")
    assert list(json.loads(dashboard.query["framing"])["moved"]) == ["3"]
    assert dashboard.page.evaluate("history.length") == steps
    seen = on_screen(dashboard, 3)
    dashboard.page.reload()
    dashboard.page.wait_for_selector(".network[data-drawn] .labels", state="attached")
    dashboard.settle()
    assert on_screen(dashboard, 3) == pytest.approx(seen, abs=1)


def test_a_pin_has_the_zoom_of_the_moment(dashboard, stored, server_home):
    open_explorer(dashboard, stored(conversation()))
    dashboard.page.evaluate(
        """() => ["[data-zoom='1.5']", ".network-card .pin"].forEach(
          (button) => document.querySelector(button).click())"""
    )
    expect(dashboard.page.locator("#toast")).to_contain_text("Pinned")
    scenes = [
        scene
        for path in (server_home / "store" / "reports").glob("*.json")
        for scene in json.loads(path.read_text())["scenes"]
    ]
    assert any(json.loads(scene["query"].get("framing", "{}")).get("box") for scene in scenes)


def test_play_moves_the_window_and_leaves_accounts_in_place(dashboard):
    open_explorer(dashboard, tab="time", window=1, **{"network-over-time.period": "1M"})
    before, first = positions(dashboard), dashboard.panel("showing").inner_text()
    dashboard.page.get_by_role("button", name="Play").click()
    dashboard.page.wait_for_function("hopskip.value('window') >= 3")
    dashboard.page.get_by_role("button", name="Pause").click()
    dashboard.settle()
    assert dashboard.panel("showing").inner_text() != first
    assert positions(dashboard) == before
    dashboard.click_mark("community_history")
    assert dashboard.query["focus"].startswith("group:")


def test_a_word_leads_to_its_posts_and_its_network_goes_along_to_other_pages(dashboard, stored):
    open_explorer(dashboard, stored(conversation()), account="user1")
    dashboard.choose("Network of", "Words used together")
    assert "account" not in dashboard.query
    dashboard.page.click(".ag-row[row-id='#word:flood']")
    expect(dashboard.page.locator(".details h2")).to_have_text("flood")
    expect(dashboard.page.locator(".details .posts p").first).to_contain_text("flood")
    dashboard.page.get_by_role("link", name="Structure").click()
    expect(dashboard.panel("centrality")).to_contain_text("sandbags")


def test_camps_can_be_named_and_then_colour_every_page(dashboard, stored):
    dashboard.open("/camps", stored(conversation(seed=5)))
    expect(dashboard.page.locator("h1")).to_contain_text("split into two camps")
    card = dashboard.page.locator(".card.community").first
    card.get_by_text("Rename").first.click()
    card.get_by_role("textbox").fill("Ours")
    card.get_by_role("textbox").press("Enter")
    expect(card.locator("h2")).to_have_text("1. Ours")
    dashboard.press("Colour every page by camp")
    dashboard.page.get_by_role("link", name="Communities").click()
    expect(dashboard.page.locator("h1")).to_contain_text("Camps on all ties")
    expect(dashboard.page.locator(".card.community h2").first).to_have_text("Ours")
