"""The five jobs that Hopskip is for, each from its start to the exported file."""

import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from analytics.core.dataset import Dataset
from tests.analytics.reciprocity.networks import with_habits
from tests.browser.dashboard import CHECKOUT, chromium
from tests.browser.firefox import firefox
from tests.builders import analyse, conversation, conversation_tables
from tests.planted import HANDLES, NAMES, TELLTALE, planted


@pytest.fixture(autouse=True)
def in_the_browser_asked_for(browser, request):
    assert browser.browser_type.name == request.node.callspec.params["browser"].__name__


pytestmark = pytest.mark.parametrize("browser", [chromium, firefox], indirect=True)


def go(dashboard, title):
    dashboard.page.locator("nav").get_by_role("link", name=title, exact=True).click()
    dashboard.settle()


def table(content):
    return pd.read_csv(io.BytesIO(content))


def test_from_an_export_to_a_figure_of_one_camp(dashboard):
    page, (accounts, ties, posts) = dashboard.page, conversation_tables(seed=4)
    dashboard.open("/data")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(
        [
            {
                "name": f"{name}.csv",
                "mimeType": "text/csv",
                "buffer": rows.to_csv(index=False).encode(),
            }
            for name, rows in (("ties", ties), ("posts", posts))
        ]
    )
    page.wait_for_url("**upload=**")
    dashboard.press("Import")
    dashboard.press("Explore it")
    expect(dashboard.panel("camps")).to_contain_text("2 communities")
    expect(page.locator("main")).to_contain_text("No finding on")

    dashboard.press("See Network →")
    page.locator(".legend button").first.click()
    expect(page.locator(".chip.focus")).to_be_visible()
    page.get_by_role("button", name="Read ").click()
    expect(page.locator(".reader li").first).to_be_visible()
    said = page.locator(".reader .posts").inner_text()
    assert ("flood" in said) != ("depot" in said)
    word, other = ("flood", "depot") if "flood" in said else ("depot", "flood")
    page.get_by_label("Search", exact=True).fill(other)
    expect(page.locator(".reader")).to_contain_text("None of the selected posts")
    page.get_by_label("Search", exact=True).fill(word)
    expect(page.locator(".reader mark").first).to_have_text(word)

    for title in ("Emotions", "Topics", "Overview"):
        go(dashboard, title)
        expect(page.locator(".chip.focus")).to_be_visible()
    files = dashboard.bundle("over_time")
    members = accounts["id"][accounts["group"] == ("river" if word == "flood" else "hill")]
    camp = posts[posts["author"].isin(members)]
    assert table(files["data.csv"])["count"].sum() == len(camp)
    assert files["figure.pdf"].startswith(b"%PDF")
    assert b"# Methods" in files["methods.md"]


def test_a_lecture_is_pinned_presented_and_exported_with_no_name_in_it(dashboard, stored):
    page, data_id = dashboard.page, stored(planted(), "filexq")
    title = f"A lecture in {page.context.browser.browser_type.name}"
    dashboard.open("/reports", data_id)
    page.get_by_text("New", exact=True).click()
    page.get_by_role("textbox", name="Name").fill(title)
    dashboard.press("Create")
    dashboard.open("/network", data_id, account=HANDLES[0])
    page.locator("header summary", has_text="Pin").click()
    page.get_by_label("Caption").fill(f"Watch {NAMES[0]}")
    page.get_by_role("button", name="Pin as a scene").click()
    expect(page.locator("#toast")).to_contain_text(f"scene 1 of “{title}”")
    go(dashboard, "Briefing")
    dashboard.panel("cast").get_by_role("button", name="Pin").click()
    expect(page.locator("#toast")).to_contain_text("scene 2")
    go(dashboard, "Reports")
    page.locator(".scenes textarea[name=caption]").nth(1).fill("Who is talked about")
    page.locator("h1").click()
    dashboard.settle()
    dashboard.press("Move down")
    page.reload()
    expect(page.locator(".scenes textarea[name=caption]").first).to_have_value(
        "Who is talked about"
    )

    dashboard.press("Hide names", page)
    answers, addresses = [], []
    page.on("response", lambda answer: answer.request.method == "POST" and answers.append(answer))
    page.on("framenavigated", lambda frame: addresses.append(frame.url))
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".scene-caption")).to_have_text("Who is talked about", timeout=120_000)
    dashboard.settle()
    expect(page.locator("main .card:visible")).to_have_count(1)
    presenting_from = len(answers)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".scene-caption")).to_contain_text("Watch ")
    dashboard.settle()
    assert not any("waiting_for" in answer.text() for answer in answers[presenting_from:])
    page.locator("main").get_by_text("Mutual", exact=True).first.click()
    assert dashboard.query["ties"] == "mutual"
    dashboard.press("End", page)
    with page.expect_download() as arriving:
        page.get_by_role("button", name="Export HTML").click()
    written = Path(arriving.value.path()).read_text("utf-8")
    assert (
        TELLTALE.findall(" ".join([written, *addresses, *(each.text() for each in answers)])) == []
    )

    page.context.set_offline(True)
    page.goto("about:blank")
    page.set_content(written)
    expect(page.locator(".scene .said").first).to_have_text("Who is talked about")
    expect(page.locator(".plot .main-svg").first).to_be_visible()


def test_a_bundle_recomputes_its_figure_under_another_seed(
    dashboard, stored, server_home, tmp_path
):
    dashboard.open("/network", stored(conversation(seed=5)), **{"chance.seed": "7"})
    expect(dashboard.panel("against_chance")).to_contain_text("Rewired")
    files = dashboard.bundle("against_chance")
    (command,) = [
        line for line in files["recompute.sh"].decode().splitlines() if "run chance" in line
    ]
    environment = os.environ | {"HOPSKIP_HOME": str(server_home), "PYTHONPATH": str(CHECKOUT)}
    again = [sys.executable, "-m", *shlex.split(command), "--no-cache"]
    subprocess.run(again, cwd=tmp_path, env=environment, check=True, capture_output=True)
    (recomputed,) = tmp_path.rglob("comparison.csv")
    pd.testing.assert_frame_equal(table(files["data.csv"]), pd.read_csv(recomputed))
    usual = analyse("chance", conversation(seed=5)).tables["comparison"]
    assert table(files["data.csv"])["mean"].tolist() != usual["mean"].tolist()


def test_before_and_after_a_date_and_between_two_groups(dashboard, stored):
    page = dashboard.page
    accounts, ties, posts = conversation_tables(seed=6)
    late = posts["time"] >= "2024-03-15"
    posts["text"] = posts["text"].mask(late, posts["text"] + " election")
    dashboard.open("/briefing", stored(Dataset.build(accounts, ties, posts)))
    go(dashboard, "Compare")
    page.get_by_label("First day of B").fill("2024-03-15")
    expect(page.locator("h1")).to_contain_text(
        "“election”: 0% for the days to 14 Mar 2024, and 100%"
    )
    dashboard.settle()
    rows = table(dashboard.download("every_difference", "csv"))
    assert rows.loc[0, ["measure", "a", "b"]].tolist() == ["Posts with “election”", 0, 1]
    assert b"<svg" in dashboard.download("largest", "svg")

    dashboard.press("Two groups or datasets")
    dashboard.choose("A", "group = river")
    dashboard.choose("B", "group = hill")
    expect(page.locator("h1")).to_contain_text("for group = river")
    dashboard.click_mark("words", ".scatterlayer .point")
    expect(page.locator(".reader li").first).to_contain_text(dashboard.query["words"])


def test_two_groups_sets_a_focus_against_the_rest(dashboard):
    dashboard.open("/compare", focus="attribute:camp=Bus riders")
    dashboard.press("Two groups or datasets")
    assert "focus" not in dashboard.query
    expect(dashboard.panel("headline")).to_contain_text("A is camp = Bus riders")


def test_who_answers_back_is_ranked_and_scored(dashboard, stored):
    data = with_habits(accounts=60, pairs=600)
    dashboard.open("/briefing", stored(data))
    go(dashboard, "Reciprocity")
    dashboard.page.get_by_role("tab", name="Who answers back").click()
    dashboard.settle()
    dashboard.page.get_by_role("combobox", name="Whose tie").fill("n005")
    dashboard.page.get_by_role("option", name="n005", exact=True).click()
    dashboard.settle()
    expected = analyse("likely-answers", data, account="n005").tables["candidates"]
    assert table(dashboard.download("ranked", "csv"))["id"].tolist() == expected["id"].tolist()
    dashboard.page.get_by_role("tab", name="How good is it").click()
    expect(dashboard.panel("best_score")).to_contain_text("AUC")
