from components.framework.view import View
from components.widgets.controls import bound
from workspace.home import Home
from workspace.workspace import Workspace


def test_a_default_of_a_million_is_shown_as_a_number():
    view = View(Workspace.inline(Home.default()), "/network", {})
    shown = bound(view, "layout.most_ties", 1_000_000, "number")
    assert (shown["value"], shown["id"]["default"]) == (1_000_000, "1000000")
