"""Spread: how a story grows, where it is heading, who carries it, and what moves with it."""

from components.framework.page import Children, Tab
from components.framework.view import View
from components.widgets.controls import tabs
from pages.spread import economy, forecast, model, network, story
from pages.spread.options import page

__all__ = ["page"]

_TABS = {
    "model": Tab("The model", model.layout),
    "forecast": Tab("Fit and forecast", forecast.layout),
    "network": Tab("On the network", network.layout),
    "economy": Tab("Economic effect", economy.layout),
}


@page.layout
def layout(view: View) -> Children:
    shown = _TABS[story.current_tab(view)].layout(view)
    own = [*story.own_settings(), economy.own_settings()]
    return [tabs(view, _TABS, story.usual_tab(view)), *shown, *own]


def _spelt_out(view: View) -> dict[str, str]:
    tab = story.current_tab(view)
    follows = tab in ("forecast", "economy") and story.is_from_data(view)
    return {"tab": tab} | (
        {story.TERM: story.chosen_story(view).settings["term"]} if follows else {}
    )


page.spelt_out = _spelt_out
