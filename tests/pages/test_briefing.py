"""The briefing shows only findings that hold, best first, and says why the others are absent."""

import html
import re

import numpy as np
import pandas as pd

import hopskip
from analytics.core.findings import Finding, Support, Test
from analytics.io.readers.post_ties import with_post_ties
from components.framework.scenes import ALONE
from components.framework.view import View
from pages.briefing import closure
from workspace.home import Home
from workspace.workspace import Workspace

FRENCH = ["Nous sommes très tristes", "Le maire ne répond jamais", "La route est encore fermée"]


def briefing(data, tmp_path):
    """The cards' titles in order, and the lines on what is missing."""
    hopskip.report(data, out := tmp_path / "report.html")
    page = html.unescape(re.sub(r"(?s)<(script|style).*?</\1>", "", out.read_text("utf-8")))
    titles = re.findall(r'class="card-head"><h2>(.*?)</h2>', page)
    return titles, dict(re.findall(r"<li><b>(.*?)\. </b>(.*?)</li>", page))


def test_the_rule():
    enough = Support(20, "different texts")
    assert Finding("So.", enough).headline == "So."
    assert Finding("So.", enough, Test(0.049, "luck")).holds
    for lacking, reason in [
        (Finding("So.", Support(19, "ties")), "needs 20 ties, and this has 19"),
        (Finding("So.", Support(500, "ties", read=0.003)), "Under 1% of the selection"),
        (Finding("So.", enough, Test(0.05, "luck")), "stands out from luck"),
        (Finding("So.", enough, Test(np.nan, "luck")), "stands out from luck"),
    ]:
        assert not lacking.holds and reason in lacking.headline


def test_french_reposts_of_one_hub_get_no_emotions_characters_or_triads(tmp_path):
    size = 400
    texts = [f"RT @hub: {FRENCH[at % 3]} et cela ne va pas bien {at % 40}" for at in range(size)]
    texts[:6] = ["I am so sad and I miss you all", "This is such a sad day for us"] * 3
    posts = pd.DataFrame({"id": map(str, range(size)), "text": texts})
    posts["author"] = [f"fan{at}" for at in range(size)]
    titles, missing = briefing(with_post_ties(None, None, posts), tmp_path)
    assert not re.search("emotion|named|triad|hop-skipper", " ".join(titles))
    assert "receive 100% of the ties" in titles[0]
    assert "could be read" in missing["Emotions"]


def test_a_pinned_card_that_does_not_hold_says_what_is_missing(tmp_path):
    titles, missing = briefing("demo:karate", tmp_path)
    assert "rewired" in missing["Triads"] and not any("triad" in title for title in titles)
    workspace = Workspace.inline(Home.default())
    view = View(workspace, "/briefing", {"data": "demo:karate"})
    assert closure.draw(view) is None
    assert missing["Triads"] in str(
        closure.draw(View(workspace, view.path, view.query | {ALONE: "closure"}))
    )
