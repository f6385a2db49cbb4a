import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.shared_tab

DEMO = "demo:hashtag"


def test_the_leading_post_opens_in_the_reader_and_can_be_left_out(dashboard):
    dashboard.open("/amplification", DEMO)
    page = dashboard.page
    expect(page.locator("h1")).to_contain_text("BREAKING: ambulance")
    dashboard.click_mark("leaders")
    expect(page.locator(".reader li")).to_have_count(1)
    expect(page.locator(".reader li")).to_contain_text("and 1,150 reposts")
    dashboard.press("Conversation", page.locator(".reader"))
    expect(page.locator(".reader")).to_contain_text("Its conversation has 151 posts.")
    page.keyboard.press("Escape")
    dashboard.press("Leave out", page.locator("header"))
    expect(page.locator(".chip")).to_contain_text(
        "Without: A post by almadra_alerts and its reposts"
    )
    expect(page.locator("h1")).not_to_contain_text("BREAKING")


def test_a_domain_becomes_the_focus(dashboard):
    dashboard.open("/amplification", DEMO, of="domains")
    dashboard.click_mark("leaders")
    assert dashboard.query["focus"] == "domain:harbourpost.example"
    expect(dashboard.page.locator(".reader li").first).to_contain_text("harbourpost.example")


def test_a_dot_draws_its_tree_and_a_post_opens_among_its_replies(dashboard):
    dashboard.open("/amplification", DEMO, tab="conversations")
    dashboard.page.get_by_text("Replies", exact=True).click()
    title = dashboard.panel("tree").locator("h2")
    expect(title).to_contain_text("A conversation of 151 posts")
    dashboard.choose("Colour by", "Camp or community")
    expect(dashboard.panel("tree")).to_contain_text("coloured by camp")
    dashboard.click_mark("shapes", ".point")
    expect(title).not_to_contain_text("151")
    dashboard.click_mark("tree", ".scatterlayer .point")
    expect(dashboard.page.locator(".reader .asked")).to_be_visible()


def test_a_ring_can_be_read_focused_on_and_left_out(dashboard):
    dashboard.open("/amplification", DEMO, tab="coordination")
    page = dashboard.page
    expect(page.locator("h1")).to_contain_text("A group of 12 accounts acts together")
    dashboard.panel("evidence").locator(".ag-row").first.click()
    expect(page.locator(".reader li").first).to_be_visible()
    page.keyboard.press("Escape")
    dashboard.press("Focus on it")
    expect(page.locator(".chip")).to_contain_text("Focus: Group 1")
    page.locator(".chip button").click()
    dashboard.press("Leave it out")
    expect(page.locator("h1")).to_contain_text("Nothing here stands out")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("A group of 12")


def test_spread_opens_on_the_rumour_with_the_model_a_tab_away(dashboard):
    dashboard.open("/spread", DEMO)
    expect(dashboard.page.locator("h1")).to_contain_text("a post by Almadra Alerts")
    dashboard.page.get_by_role("tab", name="The model").click()
    expect(dashboard.page.locator("h1")).to_contain_text("like an epidemic")
