"""The network: every account drawn, its communities, and how it changes."""

from dash import html

from analytics.core.dataset import Dataset
from analytics.core.nodes import NETWORK_NAMES
from analytics.core.selection import Selection
from components.framework.page import Children, Tab
from components.framework.view import NETWORK, View
from components.widgets.controls import belongings, dropdown, tabs
from pages.network import communities, explorer, timeline
from pages.network.options import Options, page

__all__ = ["page"]

_TABS = {
    "whole": Tab("Whole network", explorer.layout),
    "communities": Tab("By community", communities.layout),
    "time": Tab("Over time", timeline.layout),
}
# They name the nodes or the columns of one network.
_OF_ONE_NETWORK = ("account", "partner", "ego", "ties", "colour", "size", "window", "framing")


@page.layout
def layout(view: View) -> Children:
    head = [tabs(view, _TABS), _network_choice(view, view.library.whole(view.data_id))]
    return [
        html.Div(head, className="network-head"),
        *_TABS[view.option(Options, "tab")].layout(view),
        belongings([NETWORK], _OF_ONE_NETWORK),
    ]


def _network_choice(view: View, dataset: Dataset) -> Children:
    if "text" not in dataset.contents:
        return None
    has_authors, has_hashtags = len(dataset.accounts) > 0, (dataset.posts["hashtags"] != "").any()
    lacks = {
        "hashtags": not has_hashtags,
        "account-hashtag": not (has_hashtags and has_authors),
        "account-domain": not has_authors,
    }
    choices = {
        str(key): name.capitalize() for key, name in NETWORK_NAMES.items() if not lacks.get(key)
    }
    field = Selection.model_fields[NETWORK]
    choice = dropdown(view, NETWORK, choices, field.default, label=field.title)
    return html.Div(choice, className="control", title=field.description)
