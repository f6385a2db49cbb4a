"""The page, its own keys of the address, and the results that its tabs share."""

from typing import Literal

from pydantic import Field

from analytics.core.analysis import Result
from analytics.core.nodes import node_noun
from analytics.core.params import Params
from analytics.core.periods import MOST_PERIODS
from analytics.graph.simmelian import TieSet
from analytics.network import cohesion, over_time
from analytics.network import layout as picture
from components.charts.network.cohesion import mutual_ties_carry
from components.charts.network.picture import Labels
from components.framework.left_out import chosen_account, in_scope
from components.framework.page import Page, Question
from components.framework.view import View
from components.widgets import colouring, network_view

page = Page("/network", "Network", Question.STRUCTURE, order=20, needs=("accounts",))


class Options(Params):
    tab: Literal["whole", "communities", "time"] = "whole"
    ties: TieSet = Field("all", title="Ties", description="Accounts stay in place as you switch.")
    colour: str = Field(colouring.COMMUNITY, title="Colour", description="What colours an account.")
    size: str | None = Field(None, title="Size", description="What the area of an account shows.")
    smallest: float | None = Field(
        None, ge=0.2, le=100, title="Smallest dot", description="The picture is 1,000 across."
    )
    largest: float | None = Field(
        None, ge=0.2, le=200, title="Largest dot", description="The picture is 1,000 across."
    )
    labels: Labels = Field("names", title="Labels", description="More appear as you zoom in.")
    most_labels: int | None = Field(
        None,
        ge=0,
        le=300,
        title="Number of labels",
        description="Those that would cover another are left out.",
    )
    window: int | None = Field(None, ge=1, le=MOST_PERIODS)


def noun(view: View) -> str:
    return node_noun(view.unnarrowed.network)


def measures(view: View) -> Result:
    return view.result(cohesion.ANALYSIS, focused=False)


def is_about_mutual_ties(view: View, network: Result) -> bool:
    """Among hashtags or words every tie is mutual, and that says nothing."""
    return noun(view) == "account" and mutual_ties_carry(network)


def shows_hop_skippers(view: View, network: Result) -> bool:
    return view.option(Options, "ties") != "all" or is_about_mutual_ties(view, network)


def placed(view: View, *, rough_first: bool = False) -> Result:
    """The whole network where it is all drawn. Where it is not, a focus is a picture of its own."""
    ego, most = chosen_account(view, "ego"), view.params(picture.ANALYSIS).most_accounts
    too_large = 0 < most < len(view.dataset.accounts)
    if too_large and not ego and view.selection.focus:
        kind, _, account = view.selection.focus.partition(":")
        ego = account if kind == "account" and in_scope(view, [account]) else None
    return network_view.layout(
        view, focused=too_large and not ego, around=ego, rough_first=rough_first and not ego
    )


def windows(view: View) -> Result:
    return view.result(over_time.ANALYSIS, focused=False)


def chosen_window(view: View) -> int:
    """By its number. At first it is the one with most ties."""
    found = windows(view)
    chosen = view.option(Options, "window") or over_time.busiest_window(found)
    return int(min(chosen, found.summary["windows"]))
