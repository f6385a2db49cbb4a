"""The browser's own slider, bound to a key of the address. assets/js/slider.js fills it in.

Mantine's moves its thumb only by way of Dash's store, which is too slow under a moving chart.
"""

import json
from collections.abc import Sequence
from typing import Any

from dash import html

from analytics.core.analysis import Analysis
from components.framework.view import address_key


def slider(
    key: str,
    label: str,
    default: float | None,
    scale: tuple[float, float, float],
    *,
    shown_as: Sequence[str] = (),
    redraws: str | None = None,
    meaning: str = "",
    remark: Any = None,
    width: str | None = None,
) -> html.Div:
    """`scale` is the least, the most and the step. The address changes when it is let go.

    `shown_as` words each whole value from the least on. The chart panel that `redraws` names
    follows the slider while it is dragged, so that panel must need no job. `remark` follows
    the label, and may be a button.
    """
    settings = {
        "key": key,
        "label": label,
        "usual": default,
        "scale": scale,
        "shownAs": list(shown_as),
        "redraws": redraws,
    }
    attributes: dict[str, Any] = {"data-slider": json.dumps(settings)}
    heading = [label, " · ", remark] if remark else label
    return html.Div(
        [html.Span(heading, className="control-label"), html.Div(**attributes)],
        className="control slider",
        style={"width": width},
        title=meaning,
    )


def player(
    key: str, label: str, default: int, steps: tuple[int, int], shown_as: Sequence[str] = ()
) -> html.Div:
    """A slider from the first step to the last, and a button that assets/js/player.js works."""
    playing: dict[str, Any] = {"data-play": key, "data-first": steps[0], "data-last": steps[1]}
    button = html.Button("Play", className="button primary", **playing)
    along = slider(key, label, default, (*steps, 1), shown_as=shown_as)
    return html.Div([button, along], className="row inline-slider")


def parameter_slider(
    analysis: Analysis[Any, Any],
    name: str,
    default: float | None,
    scale: tuple[float, float, float],
    **settings: Any,
) -> html.Div:
    """A slider with the key, the title and the description of an analysis's parameter."""
    field, key = analysis.params.model_fields[name], address_key(analysis, name)
    return slider(key, str(field.title), default, scale, meaning=str(field.description), **settings)
