"""Writes what a panel drew as plain HTML, without its controls and links."""

import re
from itertools import zip_longest
from typing import Any

import pandas as pd
from dash import dcc, html
from dash.development.base_component import Component
from markupsafe import Markup, escape

from components.charts.chart import Figure
from components.charts.wording import without_gestures
from components.widgets.cards import card
from components.widgets.table import Column, Listing
from workspace.user_text import for_page

_ROWS_SHOWN = 15
# These act on a server, or only make sense beside something that does.
_LEFT_OUT_CLASSES = {
    *("button", "control", "encoder-offer", "exports"),
    *("legend", "methods", "paging", "popover"),
}
_LEFT_OUT_TAGS = {"form", "progress", "script"}
# Nothing in a file can be followed, or lie over the rest.
_SCREEN_CLASSES = {"covering", "link"}
# A button is a control, unless it stands for a name or a value: then it is kept as text.
_CONTENT_CLASSES = {"card", "name", "topic-word"}
_LISTING_TAGS = {"dd", "li"}
_FRAMING_TAGS, _FRAMING_CLASSES = {"details", "div", "section"}, {"caption", "card-head"}
# The text in these is ours, and may tell the reader to click.
_INSTRUCTING_CLASSES = {"caption", "finding"}


class StaticHtml:
    """Collects in `figures` the chart for each `.plot` that it writes, in order."""

    def __init__(self) -> None:
        self.figures: list[Figure] = []

    def of(self, drawn: Any, inside: frozenset[str] = frozenset()) -> Markup:
        """`inside` has the tags and classes of the elements around it."""
        parts = _flat(drawn)
        return Markup().join(
            self._part(part, inside)
            for part, following in zip_longest(parts, parts[1:])
            if not _is_control(part, following, inside)
        )

    def _part(self, drawn: Any, inside: frozenset[str]) -> Markup:
        if isinstance(drawn, dcc.Graph):
            return self._plot(drawn)
        if isinstance(drawn, Component):
            return self._element(drawn, inside)
        instructs = inside & _INSTRUCTING_CLASSES and "h1" not in inside
        return escape(without_gestures(str(drawn)) if instructs else drawn)

    def table(self, listing: Listing) -> Markup:
        rows, columns = listing.rows.head(_ROWS_SHOWN), list(listing.columns)
        if listing.labels is not None:
            rows = rows.assign(_label=listing.labels)
            columns.insert(0, Column("_label", listing.labelled))
        sides = ["number" if column.number_format else "" for column in columns]
        head = html.Tr(
            [html.Th(c.header, className=s) for c, s in zip(columns, sides, strict=True)]
        )
        body = [
            html.Tr(
                [
                    html.Td(_cell(row[c.name], c), className=s)
                    for c, s in zip(columns, sides, strict=True)
                ]
            )
            for row in rows.to_dict("records")
        ]
        cut = f" The first {len(rows)} of {len(listing.data):,} rows." * (
            len(rows) < len(listing.data)
        )
        table = html.Table([html.Thead(head), html.Tbody(body)], className="listing")
        return self.of(card(listing.title, table, for_page(listing.caption + cut)))

    def _plot(self, graph: Any) -> Markup:
        # What a mark leads to is an address on the server.
        traces = [{**trace, "customdata": None} for trace in graph.figure["data"]]
        self.figures.append({**graph.figure, "data": traces})
        height = getattr(graph, "style", {}).get("height")
        style = f"height:{height if isinstance(height, int) else 300}px"
        return Markup('<div class="plot" data-figure="{}" style="{}"></div>').format(
            len(self.figures) - 1, style
        )

    def _element(self, element: Any, inside: frozenset[str]) -> Markup:
        tag, classes = element._type.lower(), _classes(element)
        attributes = {
            "class": " ".join(name for name in classes if name not in _SCREEN_CLASSES),
            "style": _css(getattr(element, "style", None) or {}),
            **{name: getattr(element, name, None) for name in ("dir", "data-meaning", "colSpan")},
        }
        written = Markup().join(
            Markup(' {}="{}"').format(*pair) for pair in attributes.items() if pair[1]
        )
        content = self.of(getattr(element, "children", None), inside | {tag, *classes})
        tag = "span" if tag in ("a", "button") else tag
        return Markup("<{0}{1}>{2}</{0}>").format(tag, written, content)


def _flat(drawn: Any) -> list[Any]:
    if isinstance(drawn, list | tuple):
        return [part for each in drawn for part in _flat(each)]
    return [] if drawn is None or isinstance(drawn, bool) else [drawn]


def _classes(part: Any) -> list[str]:
    return (getattr(part, "className", None) or "").split()


def _is_control(part: Any, following: Any = None, inside: frozenset[str] = frozenset()) -> bool:
    """Whether it acts on a server, or is a frame around nothing but what does."""
    if not isinstance(part, Component) or isinstance(part, dcc.Graph):
        return False
    tag, classes = part._type.lower(), set(_classes(part))
    is_html = part._namespace == "dash_html_components"
    if not is_html or tag in _LEFT_OUT_TAGS or _LEFT_OUT_CLASSES & classes:
        return True
    if tag == "button":
        sentence_goes_on = isinstance(following, str) and following.strip()
        return not (_CONTENT_CLASSES & classes or _LISTING_TAGS & inside or sentence_goes_on)
    framed = [
        each
        for each in _flat(getattr(part, "children", None))
        if not (isinstance(each, html.Summary) or _FRAMING_CLASSES & set(_classes(each)))
    ]
    is_frame = tag in _FRAMING_TAGS and framed
    return bool(is_frame) and all(_is_control(each, None, inside | {tag}) for each in framed)


def _css(style: dict[str, Any]) -> str:
    def dashed(name: str) -> str:
        return re.sub("[A-Z]", lambda capital: "-" + capital.group().lower(), name)

    return ";".join(f"{dashed(name)}:{value}" for name, value in style.items() if value is not None)


def _cell(value: Any, column: Column) -> str:
    if pd.isna(value):
        return "–"
    if not column.number_format:
        return for_page(value, 200)
    # Python's notation is d3's, but for the trimming sign and for whole numbers held as floats.
    return format(
        float(value), column.number_format.replace("~", "").replace("d", ".0f").replace("r", "g")
    )
