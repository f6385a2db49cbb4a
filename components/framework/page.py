"""A Page: a layout with named panels, each drawn from the View and redrawn when it must be."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

import pandas as pd
from dash import html

from analytics.core.analysis import check_needs
from analytics.core.dataset import Content
from components.charts.chart import Chart
from components.export.network import scene_chart
from components.framework import left_out
from components.framework.open_items import Numbers, OpenItem
from components.framework.view import View
from components.widgets.cards import chart_card
from components.widgets.table import Listing, table_card

# Components, text, a list of them, or None for nothing.
Children = Any
Draw = Callable[[View], Children]
Naming = Callable[[View], Iterable[left_out.Named]]
Action = Callable[[View, dict[str, str]], None]


@dataclass(frozen=True)
class Panel:
    name: str
    draw: Draw
    # The table behind the panel, which /download/PAGE/PANEL.csv serves.
    data: Callable[[View], pd.DataFrame] | None = None
    # The Chart or Listing behind the panel. A network's is a Chart.
    content: Callable[[View], Chart | Listing | None] | None = None

    # The analyses that it is a chart of, by name: `--charts` draws it for these.
    analyses: tuple[str, ...] = ()

    # Drawn only once the rest of a new page's first screen is painted.
    is_late: bool = False

    def slot(self, class_name: str = "") -> html.Div:
        """The panel's place in a layout."""
        return html.Div(id={"panel": self.name}, className=f"panel {class_name}")


class Question(StrEnum):
    """The menu's headings: what the pages beneath each answer."""

    START = "What is in the data?"
    STRUCTURE = "Who holds it together?"
    ANSWERS = "Who answers back?"
    CONTENT = "What is said and felt?"
    SPREAD = "How does it spread?"
    CHANGE = "What changed?"
    WORK = "Your work"


class Tab(NamedTuple):
    """One of a page's tabs, for `controls.tabs`."""

    title: str
    layout: Draw


@dataclass
class Page:
    """Each module in `pages` makes one, called `page`, and decorates its functions with it."""

    path: str
    title: str
    question: Question
    order: int  # in the menu
    needs: tuple[Content, ...] = ()
    opens_without_data: bool = False
    panels: dict[str, Panel] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    open_items: list[OpenItem] = field(default_factory=list)
    arrange: Draw = lambda view: None
    # For a file of the whole page: which of its panels it has, and in what order.
    in_order: Callable[[View, list[Panel]], list[Panel]] = lambda view, panels: panels

    named: Naming = lambda view: ()
    # The keys whose defaults depend on the data, as a scene stores them, and what a scene means
    # that was stored without them.
    spelt_out: Callable[[View], Mapping[str, str]] = lambda view: {}
    in_scenes: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        def draw(view: View) -> Children:
            return left_out.notice(view, self.named(view), needs_focus=not self.opens_without_data)

        self.add(Panel("left_out", draw))

    def accounts(self, named: Naming) -> Naming:
        """The accounts that the page's keys name, so that it can say when one is left out."""
        self.named = named
        return named

    def layout(self, arrange: Draw) -> Draw:
        """Slots and controls. It must not ask for a result, and all is redrawn when it is."""
        self.arrange = arrange
        return arrange

    def checked_layout(self, view: View) -> Children:
        """Raises UnsuitableDataError where the data lacks what the page needs."""
        if not self.opens_without_data:
            check_needs("This page", self.needs, view.whole)
        body = self.arrange(view)
        return [
            self.panels["left_out"].slot("quiet"),
            *(body if isinstance(body, list) else [body]),
        ]

    def panel(self, draw: Draw) -> Panel:
        return self.add(Panel(draw.__name__, draw))

    def late(self, panel: Panel) -> Panel:
        """Above another decorator, for what a slow picture beside it should not wait for."""
        self.panels[panel.name] = replace(panel, is_late=True)
        return self.panels[panel.name]

    def chart(self, *analyses: str) -> Callable[[Callable[[View], Chart | None]], Panel]:
        """A card with a title, a caption and exports; no card where the function gives None."""
        return lambda make: self.add(replace(self._card(make, chart_card), analyses=analyses))

    def table(self, make: Callable[[View], Listing | None]) -> Panel:
        return self._card(make, table_card)

    def action(self, act: Action) -> Action:
        """Something that a form does to the workspace. Afterwards the page is redrawn."""
        self.actions[act.__name__] = act
        return act

    def opens(self, *keys: str, prefix: str = "", called: str = "") -> Callable[[Numbers], Numbers]:
        """These keys open an item by its number, and the function says what each item holds.

        A notice calls the item by the prefix or the first key, unless `called` is given.
        """
        called = called or prefix.removesuffix(":") or keys[0]

        def declare(numbers: Numbers) -> Numbers:
            self.open_items += [OpenItem(key, numbers, prefix, called, keys) for key in keys]
            return numbers

        return declare

    def add(self, panel: Panel) -> Panel:
        """A panel with `data` that draws a network can export it, lit by a `spotlight` panel."""
        if (data := panel.data) and not panel.content:
            draw = panel.draw

            def network(view: View) -> Chart | None:
                spotlight = self.panels.get("spotlight")
                return scene_chart(view, draw, data, spotlight.draw if spotlight else None)

            panel = replace(panel, content=network)
        self.panels[panel.name] = panel
        return panel

    def _card(self, make: Callable[[View], Any], card: Callable[[str, Any], Children]) -> Panel:
        def content(view: View) -> Any:
            made = make(view)
            if made and view.ignored_focus:
                return replace(made, caption=f"Of all accounts, not the focus. {made.caption}")
            return made

        def draw(view: View) -> Children:
            made = content(view)
            return made and card(make.__name__, made)

        def data(view: View) -> pd.DataFrame:
            made = make(view)
            return made.data if made else pd.DataFrame()

        return self.add(Panel(make.__name__, draw, data, content))


def open_items_at(path: str, pages: Mapping[str, Page]) -> list[OpenItem]:
    """An analysis's parameters go along to other pages, and must be followed there too."""
    every = ((page, item) for page in pages.values() for item in page.open_items)
    return [item for page, item in every if page.path == path or "." in item.key]
