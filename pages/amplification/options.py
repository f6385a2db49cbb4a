"""The page, its own keys of the address, and the terms that it explains."""

from typing import Literal

from pydantic import Field

from analytics.amplification.amplified import Kind
from analytics.amplification.comparison import Measure
from analytics.core.params import Params
from components.framework.links import change_button
from components.framework.page import Children, Page, Question
from components.widgets import cards, terms

page = Page("/amplification", "Amplification", Question.SPREAD, order=78)

BREADTH = "The most posts at any one depth."
VIRALITY = "The mean distance between two of its posts: near 2 for a broadcast, more for a chain."
MEANINGS = {
    "cascade": "A post with its reposts.",
    "conversation": "A post with all the replies beneath it.",
    "hop-skipper": terms.HOP_SKIPPER,
    "Simmelian tie": terms.SIMMELIAN_TIE,
    "mutual tie": terms.MUTUAL_TIE,
    "degree": terms.DEGREE,
}


class Options(Params):
    tab: Literal["amplified", "conversations", "compare", "carriers", "coordination"] | None = None
    of: Kind = Field("posts", title="Show", description="What to rank.")
    measure: Measure = Field("size", title="Measure", description="What to compare.")
    ring: int = Field(1, ge=1, le=1_000_000, description="The group on show.")


def lacking(what: str) -> Children:
    """In place of a headline."""
    demo = change_button("Open the simulated hashtag, which has them.", {"data": "demo:hashtag"})
    return cards.finding(f"There are no {what} in this selection.", demo)
