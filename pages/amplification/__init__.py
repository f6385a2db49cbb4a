"""Amplification: what really spread, along which paths, and who pushed it together."""

from components.framework.page import Children, Tab
from components.framework.view import View
from components.shell.conversation import responses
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


def _usual_tab(view: View) -> str:
    """What the data has more of: replies, or reposts."""
    posts = view.whole.posts
    replies = posts["reply_to"].count()
    reposts = replies and (responses(view).reposts.original >= 0).sum()
    return "conversations" if replies > reposts else "amplified"


def _tab(view: View) -> str:
    return view.option(Options, "tab") or _usual_tab(view)


page.spelt_out = lambda view: {"tab": _tab(view)}


@page.layout
def layout(view: View) -> Children:
    return [tabs(view, _TABS, _usual_tab(view)), *_TABS[_tab(view)].layout(view)]
