"""Amplification: what really spread, along which paths, and who pushed it together."""

from components.framework.page import Children, Tab
from components.framework.view import View
from components.widgets.controls import tabs
from pages.amplification import carriers, comparison, conversations, coordination, leaders
from pages.amplification.options import Options, page

__all__ = ["page"]

_TABS = {
    "amplified": Tab("What was amplified", leaders.layout),
    "conversations": Tab("Conversations and cascades", conversations.layout),
    "compare": Tab("Compare them", comparison.layout),
    "carriers": Tab("Who carries them", carriers.layout),
    "coordination": Tab("Coordination", coordination.layout),
}


@page.layout
def layout(view: View) -> Children:
    return [tabs(view, _TABS), *_TABS[view.option(Options, "tab")].layout(view)]
