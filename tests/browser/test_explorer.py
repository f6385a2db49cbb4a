import io
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from analytics.core.dataset import Dataset
from tests.builders import network

pytestmark = pytest.mark.shared_tab

# Two triangles of mutual ties, h tied mutually into both, and e's one-way tie to a.
TWO_CAMPS = "a-b b-c a-c d-e e-f d-f h-a h-d e>a"
CYTOSCAPE = "document.querySelector('.network').firstElementChild._cyreg.cy"


def open_explorer(dashboard, data="demo:town", **query):
    dashboard.open("/network", data, **query)
    dashboard.page.wait_for_selector(".network[data-drawn] .labels", state="attached")
    dashboard.settle()


def positions(dashboard):
    return dashboard.page.evaluate(f"{CYTOSCAPE}.nodes().map((node) => ({{...node.position()}}))")


def on_screen(dashboard, row):
    """Where the account in this row of the dataset is drawn."""
    at = dashboard.page.evaluate(f"{CYTOSCAPE}.nodes()[{row}].renderedPosition()")
    canvas = dashboard.page.locator(".network").bounding_box()
    return canvas["x"] + at["x"], canvas["y"] + at["y"]


def labels(dashboard):
    return dashboard.page.locator(".network .labels text")


def test_the_switch_changes_the_ties_and_leaves_accounts_in_place(dashboard, stored):
    open_explorer(dashboard, stored(network(TWO_CAMPS)))
    expect(dashboard.page.locator("h1")).to_contain_text("6 of 8 mutual ties are Simmelian")
    before, canvas = positions(dashboard), dashboard.page.locator(".network")
    expect(canvas).to_have_attribute("data-ties", "9")
    for tie_set, count in (("Mutual", "8"), ("Simmelian", "6")):
        dashboard.page.locator(".toolbar").get_by_text(tie_set, exact=True).click()
        expect(canvas).to_have_attribute("data-ties", count)
    assert positions(dashboard) == before

    dashboard.page.go_back()
    expect(canvas).to_have_attribute("data-ties", "8")
    expect(dashboard.page.get_by_role("radio", name="Mutual")).to_be_checked()
    dashboard.page.reload()
    expect(canvas).to_have_attribute("data-ties", "8")


def test_the_picture_and_the_table_are_linked_both_ways(dashboard, stored):
    open_explorer(dashboard, stored(network(TWO_CAMPS)))
    dashboard.page.mouse.click(*on_screen(dashboard, 1))
    expect(dashboard.page.locator(".details h2")).to_have_text("b")
    expect(dashboard.page.locator(".ag-row.chosen")).to_have_attribute("row-id", "#b")
    expect(dashboard.page.locator(".details")).to_contain_text("1 Simmelian triad")

    dashboard.page.click(".ag-row[row-id='#h']")
    expect(dashboard.page.locator(".details h2")).to_have_text("h")
    expect(labels(dashboard).filter(has_text=re.compile("^[adh]$"))).to_have_count(3)
    expect(labels(dashboard)).to_have_count(3)

    dashboard.page.get_by_role("button", name="Ego network").click()
    expect(dashboard.panel("showing")).to_contain_text("Showing 3 accounts and 2 tied pairs")


def test_a_tie_opens_its_triads_and_posts(dashboard, stored):
    ties = network("a-b b-c a-c").ties
    ties.loc[0, ["post", "type"]] = ["p1", "reply"]
    posts = pd.DataFrame({"id": ["p1", "p2"], "author": "a", "text": ["To b", "To nobody"]})
    open_explorer(dashboard, stored(Dataset.build(ties=ties, posts=posts)))
    (ax, ay), (bx, by) = on_screen(dashboard, 0), on_screen(dashboard, 1)
    dashboard.page.mouse.click((ax + bx) / 2, (ay + by) / 2)
    card = dashboard.page.locator(".details")
    expect(card.locator("h2")).to_have_text("a and b")
    expect(card).to_contain_text("with c")
    expect(card.locator(".posts p")).to_have_text(["To b"])


def test_search_finds_an_account_by_part_of_its_name(dashboard):
    open_explorer(dashboard, "demo:lesmis")
    dashboard.page.get_by_placeholder("Find an account").press_sequentially("gavr")
    dashboard.page.get_by_role("option", name="Gavroche").click()
    expect(dashboard.page.locator(".details h2")).to_have_text("Gavroche")


def test_labels_do_not_collide(dashboard):
    open_explorer(dashboard)
    boxes = labels(dashboard).evaluate_all(
        "(all) => all.map((l) => l.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) >= 12
    for at, one in enumerate(boxes):
        for other in boxes[:at]:
            apart_x = one["right"] <= other["left"] or other["right"] <= one["left"]
            assert apart_x or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]


def test_both_labels_change_at_once(dashboard, stored):
    named = network("a>b", accounts={"id": ["a", "b"], "name": ["Ada", "Ben"]})
    open_explorer(dashboard, stored(named), labels="ids")
    expect(labels(dashboard)).to_have_text(["b", "a"])
    dashboard.page.get_by_text("More", exact=True).click()
    dashboard.page.get_by_text("Names", exact=True).click()
    expect(labels(dashboard)).to_have_text(["Ben", "Ada"])


def test_reset_restores_dragged_accounts_even_without_ties(dashboard, stored):
    open_explorer(dashboard, stored(Dataset.build(pd.DataFrame({"id": ["a", "b", "c"]}))))
    expect(dashboard.page.locator("h1")).to_have_text("There are no ties in this data.")
    before, (x, y) = positions(dashboard), on_screen(dashboard, 0)
    dashboard.page.mouse.move(x, y)
    dashboard.page.mouse.down()
    dashboard.page.mouse.move(x - 120, y - 60, steps=5)
    dashboard.page.mouse.up()
    assert positions(dashboard) != before
    dashboard.page.get_by_role("button", name="Reset").click()
    assert positions(dashboard) == before
    expect(labels(dashboard)).to_have_count(3)


def test_without_mutual_ties_it_says_so_and_offers_what_works(dashboard, stored):
    open_explorer(dashboard, stored(network("a>b b>c c>d")))
    expect(dashboard.page.locator("h1")).to_contain_text("No tie is returned")
    dashboard.page.get_by_role("button", name="PageRank, betweenness and constraint").click()
    expect(dashboard.page.locator("h1")).to_contain_text("a finding needs 20 ties, and this has 3")


def test_a_large_network_shows_a_part_and_a_community_opens_on_click(dashboard):
    open_explorer(dashboard, **{"layout.most_accounts": 150})
    expect(dashboard.panel("showing")).to_contain_text("150 of 400 accounts")
    dashboard.page.locator(".legend button").first.click()
    expect(dashboard.page.locator(".chip.focus")).to_be_visible()
    expect(dashboard.panel("showing")).not_to_contain_text("of 400")
    assert dashboard.query["focus"].startswith("group:")


def test_the_exports_hold_the_picture_its_legend_and_its_data(dashboard, stored):
    accounts = {"id": list("abcdef"), "group": ["Left"] * 3 + ["Right"] * 3}
    data = stored(network(TWO_CAMPS, accounts=accounts))
    open_explorer(dashboard, data, colour="column:group", ties="mutual")
    drawing = ElementTree.fromstring(dashboard.download("picture", "svg"))
    texts = {text.text for text in drawing.findall(".//{*}text")}
    assert {"Left", "Right", "Hop-skipper", "Simmelian", "Mutual", "h"} <= texts
    assert "One-way" not in texts
    strokes = drawing.findall(".//{*}g[@class='cartesianlayer']//{*}path[@class='js-line']")
    assert sum(stroke.get("d").count("M") for stroke in strokes) == 8
    assert dashboard.download("picture", "png").startswith(b"\x89PNG")
    table = pd.read_csv(io.BytesIO(dashboard.download("picture", "csv")))
    assert table["kind"].value_counts().to_dict() == {"simmelian": 6, "mutual": 2}
