"""The page, its own keys of the address, and the terms that it explains."""

from typing import Literal

from pydantic import Field

from analytics.core.params import Params
from components.framework.page import Page, Question
from components.widgets import terms

page = Page(
    "/spread",
    "Spread",
    Question.SPREAD,
    order=80,
    opens_without_data=True,
    in_scenes={"tab": "model", "usual_story": "hashtag"},
)

MEANINGS = {
    "R0": "How many people one teller convinces while everyone is susceptible: β divided by γ.",
    "hop-skipper": terms.HOP_SKIPPER,
    "Hop-skipper": terms.HOP_SKIPPER,
    "Simmelian tie": terms.SIMMELIAN_TIE,
    "busiest brokers": terms.BETWEENNESS,
    "best connected": "The accounts with the most contacts to pass a story to.",
    "abnormal": "The part of a change that the usual link with the market does not explain.",
    "placebo date": "Any other date, studied in the same way, to show what chance gives.",
}

Who = Literal["hop-skippers", "degree", "betweenness", "random", "picks", "nobody"]


class Options(Params):
    tab: Literal["model", "forecast", "network", "economy"] | None = None
    usual_story: Literal["largest", "hashtag"] = Field(
        "largest", description="The story to follow where none is chosen."
    )
    scenarios: str = Field("", max_length=2000, description="Kept settings of the model.")
    source: Literal["data", "file"] = Field(
        "data",
        title="Curve from",
        description="The dataset's posts, or a file of dates and values.",
    )
    day: str = Field("", max_length=30, description="The step whose posts are listed.")
    start: Who = Field("degree", title="Start from", description="Who tells the story first.")
    stop: Who = Field(
        "nobody", title="Fact-checkers", description="Who hears the story but passes nothing on."
    )
    picks: str = Field("", max_length=10_000, description="The accounts picked before the latest.")
    step: int | None = Field(None, ge=0, le=10_000, description="The step of the run on show.")
