"""The Picture and the Chart behind a panel that draws on a network canvas."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd
from dash import dcc
from pydantic import TypeAdapter, ValidationError

from analytics.core.errors import InputError
from components.charts.chart import Chart
from components.charts.network.figure import network_chart
from components.charts.network.picture import Framing, Picture
from components.framework.tree import components_in
from components.framework.view import View
from components.widgets.network_view import SceneMessage
from workspace.jobs.scheduler import UnfinishedError


def picture_in(drawn: Any) -> Picture | None:
    return next((each.picture for each in _messages(drawn) if isinstance(each, SceneMessage)), None)


def scene_chart(
    view: View,
    draw: Callable[[View], Any],
    data: Callable[[View], pd.DataFrame],
    draw_spotlight: Callable[[View], Any] | None = None,
) -> Chart | None:
    """The scene that `draw` gives, as a figure. None where it gives no scene."""
    awaited = len(view.expected)
    if (picture := picture_in(draw(view))) is None:
        return None
    if len(view.expected) > awaited:  # a rough picture is for the screen only
        raise UnfinishedError(view.expected[-1], None, "Laying out the network")
    for message in _messages(draw_spotlight(view) if draw_spotlight else None):
        picture = picture.spotlit(message["spotlight"]["chosen"])
    return network_chart(picture.framed(_framing(view)), data(view))


def _messages(drawn: Any) -> Iterator[dict[str, Any]]:
    stores: list[Any] = [part for part in components_in(drawn) if isinstance(part, dcc.Store)]
    return (store.data for store in stores if "scene" in store.id)


def _framing(view: View) -> Framing:
    try:
        return TypeAdapter(Framing).validate_json(view.value("framing") or "{}")
    except ValidationError:
        raise InputError("The framing in this address cannot be read; remove it.") from None
