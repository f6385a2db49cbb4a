"""Turns part of a result, such as one community, into a stored group when the user picks it."""

from contextlib import suppress
from typing import Any, cast

import pandas as pd

from analytics.catalog import find_analysis
from analytics.core.analysis import Analysis, Result
from analytics.core.errors import InputError
from analytics.core.params import Params
from analytics.core.selection import Members, Selection
from analytics.similarity.outline import Outline
from components.framework.hiding import pseudonymiser_of, with_names
from components.framework.view import HIDDEN, Change, View, address_key
from workspace.commands import as_written
from workspace.hiding import real_id
from workspace.store.groups import Group

_LONGEST_NAME = 200


def pick(
    analysis: Analysis[Any, Any],
    table: str,
    column: str,
    value: object,
    name: str,
    **overrides: object,
) -> Change:
    """The change that focuses on the accounts or posts of a table whose column has this value."""
    found = {"analysis": analysis.name, "table": table, "column": column, "value": str(value)}
    return {"pick": found | {"name": name, "overrides": overrides}}


def pick_area(analysis: Analysis[Any, Any], table: str, **overrides: object) -> Change:
    """For a table with `x` and `y`. The browser adds a `name`, and the `outline` that was drawn."""
    return {"pick": {"analysis": analysis.name, "table": table, "overrides": overrides}}


def pick_all(analysis: Analysis[Any, Any], table: str, name: str, **overrides: object) -> Change:
    """The change that focuses on all that a table lists under the present focus."""
    found = {"analysis": analysis.name, "table": table, "name": name, "overrides": overrides}
    return {"pick": found | {"focused": True}}


def leaving_out(picking: Change) -> Change:
    """The change that leaves out what a pick would have focused on."""
    return {"pick": {**cast(Change, picking["pick"]), "leaves_out": True}}


def selecting(view: View, found: dict[str, Any]) -> dict[str, object]:
    """Store what a pick described, and give the change of the selection."""
    group = f"group:{keep(view, found)}"
    if found.get("leaves_out"):
        return {"without": "\n".join(dict.fromkeys((*view.scope.without, group)))}
    return {"focus": group}


def _picked(rows: pd.DataFrame, found: dict[str, Any]) -> tuple[pd.Series, dict[str, Any]]:
    """The ids that a pick means, and what its origin should say of it."""
    if "column" in found:
        is_picked = rows[found["column"]].astype("str") == str(found["value"])
        return rows["id"][is_picked], {found["column"]: found["value"]}
    if "outline" not in found:
        return rows["id"], {}
    try:
        outline = Outline.parse({"corners": found["outline"]})
    except InputError:
        raise InputError("That area could not be read; draw it again.") from None
    is_inside = outline.holds(rows["x"].to_numpy(), rows["y"].to_numpy())
    if not is_inside.any():
        raise InputError("No post lies in that area; draw around some dots.")
    return rows["id"][is_inside], {"outline": outline.corners}


def _members(result: Result, table: str, ids: pd.Series) -> Members:
    return Members("posts" if result.rows_are[table] == "posts" else "accounts", tuple(ids))


def keep(view: View, found: dict[str, Any]) -> str:
    """Store what a pick described, and give the group's id."""
    analysis = find_analysis(found["analysis"])
    result = view.result(analysis, focused=bool(found.get("focused")), **found["overrides"])
    ids, which = _picked(result.tables[found["table"]], found)
    members = _members(result, found["table"], ids)
    if not members.ids:
        raise InputError("This group has no members under the present settings; pick it again.")
    origin = {
        "analysis": analysis.name,
        "params": view.params(analysis, **found["overrides"]).model_dump(mode="json"),
        "scope": view.scope.model_dump(mode="json", exclude_defaults=True),
        "hidden": view.hidden,
        **which,
    }
    return view.groups.keep(
        Group(members=members, name=str(found["name"])[:_LONGEST_NAME], origin=origin)
    )


def origin_view(view: View, group_id: str) -> View:
    """The address at which a stored group was found, with names hidden if they are now."""
    stored_as = real_id(group_id, pseudonymiser_of(view).pseudonyms) if view.hidden else group_id
    origin = view.workspace.library.groups_of(view.data_id).find(stored_as).origin
    query = {"data": view.data_id, **({HIDDEN: "1"} if origin.get("hidden") else {})}
    with suppress(InputError, KeyError):  # an upgrade may have changed the analysis
        scope, analysis = Selection.parse(origin["scope"]), find_analysis(origin["analysis"])
        query |= _unusual(scope.model_copy(update={"bot_settings": ""}))
        query |= {f"bots.{name}": value for name, value in scope.flagging.get("bots", {}).items()}
        params = _unusual(analysis.params.parse(origin["params"]))
        query |= {address_key(analysis, name): value for name, value in params.items()}
    return with_names(View(view.workspace, view.path, query), hidden=view.hidden)


def _unusual(params: Params) -> dict[str, str]:
    usual = dict(as_written(type(params)()))
    return {name: value for name, value in as_written(params) if value != usual.get(name)}
