import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from analytics.core.dataset import Dataset
from analytics.emotions.encoder import DEFAULT_ENCODER, DEFAULT_WIDTH
from analytics.emotions.model import EmotionModel
from tests.browser.dashboard import SCREEN, Dashboard, serving
from tests.builders import conversation_tables
from tests.emotion_builders import labelled_texts, write_encoder

pytestmark = pytest.mark.shared_tab


@pytest.fixture
def camps(stored):
    """Even accounts are furious, and odd ones delighted."""
    accounts, ties, posts = conversation_tables()
    is_odd = posts["author"].str.removeprefix("user").astype(int) % 2 == 1
    feeling = is_odd.map({False: "I am furious about the ", True: "I love the wonderful "})
    return stored(Dataset.build(accounts, ties, posts.assign(text=feeling + posts["text"])))


def test_typed_text_is_tagged_and_stays_out_of_the_address(dashboard):
    dashboard.open("/emotions", "demo:karate")
    page = dashboard.page
    typed = "I am <b>furious</b> today. Estoy muy feliz de verte. Nous sommes très heureux ici."
    page.get_by_label("Text to tag").fill(typed)
    expect(page.locator(".sentences li")).to_have_count(3)
    expect(page.locator(".sentences mark", has_text="<b>furious</b>")).to_be_visible()
    expect(page.locator(".sentences li").first).to_contain_text("anger")
    expect(page.locator(".sentences li").nth(1)).to_contain_text(
        re.compile("joy.*Spanish.*% right")
    )
    expect(page.locator(".sentences li").last).to_contain_text(re.compile("untagged.*French"))
    assert dashboard.query == {"data": "demo:karate"}
    page.reload()
    expect(page.locator(".sentences")).to_contain_text("furious")


def test_a_mark_leads_to_posts_and_an_emotion_becomes_the_focus(dashboard, camps):
    dashboard.open("/emotions", camps, emotion="joy")
    rows = pd.read_csv(io.BytesIO(dashboard.download("by_group", "csv"))).dropna(subset="group")
    anger = rows[rows["emotion"] == "anger"]["share"].tolist()
    assert sorted(anger) == [0, 1]
    dashboard.click_mark("by_group", nth=1 + anger.index(1))
    assert dashboard.query["among"].startswith("community:")
    expect(dashboard.panel("strongest").locator("li").first).to_contain_text("furious")
    dashboard.page.get_by_role("button", name="Focus on anger").click()
    expect(dashboard.panel("headline")).to_contain_text("Every tagged post in this focus")


def test_sentiment_by_community_becomes_the_focus(dashboard, camps):
    dashboard.open(
        "/emotions", camps, emotion="negative", **{"emotion-shares.measure": "sentiment"}
    )
    rows = pd.read_csv(io.BytesIO(dashboard.download("by_group", "csv"))).dropna(subset="group")
    assert sorted(rows[rows["sentiment"] == "negative"]["share"]) == [0, 1]
    expect(dashboard.panel("languages")).to_contain_text("English")
    dashboard.page.get_by_role("button", name="Focus on negative").click()
    expect(dashboard.panel("headline")).to_contain_text("in this focus leans negative: 100%")


@pytest.mark.parametrize("by", ["thread", "author"])
def test_other_groupings(dashboard, camps, by):
    dashboard.open("/emotions", camps, by=by, emotion="anger")
    expect(dashboard.panel("by_group")).to_contain_text(f"Emotions by {by}")
    if by == "author":
        dashboard.panel("authors").locator(".ag-row").first.click()
        expect(dashboard.panel("strongest")).to_contain_text("posts by user")


def test_a_model_is_trained_used_and_downloaded(dashboard, camps, tmp_path):
    labelled_texts().to_csv(file := tmp_path / "labels.csv", index=False)
    dashboard.open("/emotions", camps, tab="train")
    page = dashboard.page
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add a file…").first.click()
    chooser.value.set_files(file)
    expect(dashboard.panel("outcome")).to_contain_text("33% by chance", timeout=90_000)
    expect(dashboard.panel("confusion")).to_contain_text("boredom")
    page.get_by_role("button", name="Save and use this model").click()
    expect(dashboard.panel("by_group")).to_contain_text("Pride", timeout=90_000)
    page.get_by_role("tab", name="How good is it?").click()
    with page.expect_download() as arriving:
        page.get_by_role("link", name="Download").click()
    assert EmotionModel.read(arriving.value.path()).labels == ("boredom", "hope", "pride")


def test_training_with_the_encoder_survives_a_failed_download(browser, tmp_path, monkeypatch):
    """The tests are offline, so the download fails until the files are in Hugging Face's cache."""
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    labelled_texts().to_csv(file := tmp_path / "labels.csv", index=False)
    with serving(tmp_path / "home") as address, browser.new_page(viewport=SCREEN) as page:
        dashboard = Dashboard(page, address)
        dashboard.open(
            "/emotions", "demo:karate", tab="train", **{"emotion-training.kind": "encoder"}
        )
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Add a file…").first.click()
        chooser.value.set_files(file)
        outcome = dashboard.panel("outcome")
        expect(outcome).to_contain_text("could not be downloaded", timeout=90_000)

        kept = tmp_path / "hub" / f"models--{DEFAULT_ENCODER.replace('/', '--')}"
        for folder in ("refs", "snapshots"):
            (kept / folder).mkdir(parents=True)
        (kept / "refs" / "main").write_text("0" * 40)
        write_encoder(kept / "snapshots" / ("0" * 40), DEFAULT_WIDTH)
        outcome.get_by_role("button", name="Run again").click()
        expect(outcome).to_contain_text("The model gets 100% of unseen texts right", timeout=90_000)
        page.get_by_role("button", name="Save and use this model").click()
        page.get_by_role("tab", name="Tag a text").click()
        page.get_by_label("Text to tag").fill("the bus was tedious")
        expect(page.locator(".sentences li")).to_contain_text("boredom")
        assert not dashboard.faults
