"""Controls made from the fields of a Params model. Each is bound to one key of the address."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from analytics.core.analysis import Analysis
from analytics.core.params import Params
from components.framework.page import Tab
from components.framework.view import View, address_key
from workspace.user_text import for_page

# Values alone, or a label for each value.
Choices = Sequence[str] | Mapping[str, str]

_MOST_SEGMENTS = 5
_TYPING_PAUSE_MS = 450


def control(
    view: View,
    owner: Analysis[Any, Any] | type[Params],
    name: str,
    choices: Choices | None = None,
    *,
    default: object = None,
    **props: Any,
) -> Component:
    """The control that suits a parameter's type, with its title, bounds and description.

    Give `choices` and `default` where they depend on the data. `props` go to the component.
    """
    model: type[Params] = owner.params if isinstance(owner, Analysis) else owner
    field = model.model_fields[name]
    schema = _schema(model, name)
    key = address_key(owner, name)
    default = field.default if default is None else default
    props = {"label": field.title or name, **props}

    if schema.get("type") == "boolean":
        made = switch(view, key, default=bool(default), **props)
    elif schema.get("type") == "array":
        made = _several(view, key, choices, **props)
    elif "enum" in schema and len(choices or schema["enum"]) <= _MOST_SEGMENTS:
        made = segments(view, key, choices or _titled(schema["enum"]), str(default), **props)
    elif "enum" in schema or choices is not None:
        made = dropdown(view, key, choices or _titled(schema.get("enum", [])), default, **props)
    elif schema.get("type") in ("integer", "number"):
        made = _number(view, key, schema, default, **props)
    else:
        is_date = schema.get("format") == "date"
        made = text_box(
            view, key, default, **({"inputProps": {"type": "date"}} if is_date else {}), **props
        )
    return html.Div(made, className="control", title=field.description)


def bound(view: View, key: str, default: object, kind: str = "text") -> dict[str, Any]:
    """The `id` and `value` that tie any component to a key. `kind` is text, number or list."""
    written = "" if default is None else f"{default:.12g}" if kind == "number" else str(default)
    text = view.query.get(key, written)
    value: Any = text
    if kind == "list":
        value = text.split(",") if text else []
    elif kind == "number":
        value = float(text) if text.lstrip("-").replace(".", "", 1).isdecimal() else text
    return {"id": {"control": key, "default": written, "kind": kind}, "value": value}


def belongings(owners: Sequence[str], keys: Sequence[str]) -> Component:
    """For a layout: `keys` describe what `owners` choose, so they go when one of those changes."""
    attributes: dict[str, Any] = {"data-belongings": json.dumps({"owners": owners, "keys": keys})}
    return html.Span(hidden=True, **attributes)


def switch(view: View, key: str, *, default: bool = False, **props: Any) -> Component:
    written = str(default).lower()
    checked = view.query.get(key, written) == "true"
    # With its label in the id, a page can repeat one of the header's switches in other words.
    identifier = {"switch": key, "default": written, "label": props["label"]}
    return dmc.Switch(id=identifier, checked=checked, **props)


def segments(
    view: View, key: str, choices: Choices, default: str, *, label: str, **props: Any
) -> Component:
    made = dmc.SegmentedControl(
        data=_items(choices), **bound(view, key, default), **_named(label), **props
    )
    return html.Div([html.Span(label, className="control-label"), made])


def tabs(view: View, offered: Mapping[str, Tab], default: str | None = None) -> Component:
    """A page's tabs, under the key "tab". The first is the default, unless another is given."""
    row = dmc.TabsList([dmc.TabsTab(tab.title, value=name) for name, tab in offered.items()])
    return dmc.Tabs(row, mt=-6, w="100%", **bound(view, "tab", default or next(iter(offered))))


def dropdown(
    view: View, key: str, choices: Choices, default: object = None, **props: Any
) -> Component:
    props = {"allowDeselect": False, "searchable": len(choices) > 12, "limit": 100, **props}
    return dmc.Select(data=_items(choices), **bound(view, key, default), **props)


def text_box(view: View, key: str, default: object = None, **props: Any) -> Component:
    props = {"debounce": _TYPING_PAUSE_MS, **props}
    return dmc.TextInput(**bound(view, key, default), **props)


@cache
def _schema(model: type[Params], name: str) -> dict[str, Any]:
    """A parameter's JSON schema. For one that may be None, that of its other form."""
    schema = model.model_json_schema()["properties"][name]
    return dict(schema | next(iter(schema.get("anyOf", [])), {}))


def _number(
    view: View, key: str, schema: dict[str, Any], default: object, **props: Any
) -> Component:
    props = {
        "min": schema.get("minimum", schema.get("exclusiveMinimum")),
        "max": schema.get("maximum", schema.get("exclusiveMaximum")),
        "allowDecimal": schema["type"] == "number",
        "placeholder": "automatic" if default is None else None,
        "debounce": _TYPING_PAUSE_MS,
        **props,
    }
    return dmc.NumberInput(**bound(view, key, default, "number"), **props)


def _several(view: View, key: str, choices: Choices | None, **props: Any) -> Component:
    if choices is None:
        return dmc.TagsInput(**bound(view, key, None, "list"), **props)
    return dmc.MultiSelect(data=_items(choices), **bound(view, key, None, "list"), **props)


def _titled(values: Sequence[str]) -> dict[str, str]:
    return {value: value.replace("-", " ").capitalize() for value in values}


def _items(choices: Choices) -> Any:
    labels = choices if isinstance(choices, Mapping) else {value: value for value in choices}
    return [{"value": value, "label": for_page(label, 60)} for value, label in labels.items()]


def _named(label: str) -> dict[str, Any]:
    return {"aria-label": label}
