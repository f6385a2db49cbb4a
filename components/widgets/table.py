"""A sortable table, whose rows can lead somewhere or follow a key of the address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import dash_ag_grid as dag
import numpy as np
import pandas as pd
from dash import html

from components.export.menu import TABLE_KINDS, export_buttons
from components.framework.view import Change
from components.widgets.cards import card
from workspace.user_text import for_page

_ALL_ROWS_UP_TO = 2500
_ROWS_FROM_EACH_END = 200


@dataclass(frozen=True)
class Column:
    name: str
    header: str
    number_format: str | None = None  # d3's notation, such as ",d" or ".1%"; None for text
    meaning: str = ""
    width: float = 1  # relative to the other columns


@dataclass(frozen=True)
class Listing:
    """`data` is in the order to show. All of it is downloaded; `columns` of it are shown."""

    title: str
    data: pd.DataFrame
    columns: Sequence[Column]
    caption: str = ""
    # The part to show, where each row is costly to label or to lead from.
    shown: pd.DataFrame | None = None
    # What to call each row's account, in a first column.
    labels: pd.Series | None = None
    labelled: str = "Account"  # that column's heading
    label_width: float = 2.4
    # A click sets this key of the address to the row's `id`, and the row follows the key.
    sets: str | None = None
    also: Change = field(default_factory=dict)
    # Or each row's own Change, by the index of `data`. A row that has none leads nowhere.
    leads_to: Mapping[Any, Change] = field(default_factory=dict)
    # Ids to keep even where a long table is cut.
    must_show: Sequence[str] = ()
    height: int | str = 380

    @property
    def rows(self) -> pd.DataFrame:
        return self.data if self.shown is None else self.shown


def table_card(name: str, listing: Listing) -> html.Section:
    rows, columns = _rows_to_send(listing), list(listing.columns)
    if listing.labels is not None:
        rows = rows.assign(_label=listing.labels)
        columns.insert(0, Column("_label", listing.labelled, width=listing.label_width))
    cut = f"Showing {len(rows):,} of {len(listing.data):,}, with the extremes of each column."
    is_cut = listing.shown is None and len(rows) < len(listing.data)
    caption = " ".join(filter(None, [listing.caption, cut * is_cut]))
    shown = pd.DataFrame({f"c{at}": _cells(rows, column) for at, column in enumerate(columns)})
    # The prefix keeps an id such as "constructor" from meaning anything to JavaScript.
    shown["row"] = "#" + (rows["id"] if listing.sets else rows.index.astype("str"))
    if listing.leads_to:
        shown["change"] = [listing.leads_to.get(row) for row in rows.index]
    grid = dag.AgGrid(
        id={"table": name},
        rowData=shown.to_dict("records"),
        columnDefs=[_definition(at, column) for at, column in enumerate(columns)],
        getRowId="params.data.row",
        dashGridOptions=_options(listing),
        style={"height": listing.height},
        className="table",
    )
    return card(listing.title, grid, for_page(caption), export_buttons(name, TABLE_KINDS))


def cut_note(shown: pd.DataFrame, every: pd.DataFrame, which: str = "leading") -> str:
    """To open the caption of a Listing that has `shown`."""
    note = f"The {which} {len(shown):,} of {len(every):,}; the download has all. "
    return note * (len(shown) < len(every))


def _rows_to_send(listing: Listing) -> pd.DataFrame:
    """Of a long table, enough that sorting by any column shows the true top and bottom."""
    rows = listing.rows
    if len(rows) <= _ALL_ROWS_UP_TO:
        return rows
    keep = np.arange(len(rows)) < _ROWS_FROM_EACH_END
    if len(listing.must_show):
        keep |= rows["id"].isin(listing.must_show).to_numpy()
    for column in listing.columns:
        if column.number_format:
            values = rows[column.name].to_numpy(float, na_value=np.nan)
            order = np.argsort(values, kind="stable")[: np.count_nonzero(~np.isnan(values))]
            keep[order[:_ROWS_FROM_EACH_END]] = keep[order[-_ROWS_FROM_EACH_END:]] = True
    return rows[keep]


def _cells(rows: pd.DataFrame, column: Column) -> pd.Series:
    values = rows[column.name]
    if column.number_format:
        return values.astype(float).round(8)
    return values.astype("str").map(for_page, na_action="ignore")


def _definition(at: int, column: Column) -> dict[str, Any]:
    definition = {
        "field": f"c{at}",
        "headerName": column.header,
        "headerTooltip": column.meaning,
        "flex": column.width,
        "minWidth": 44,
        "cellDataType": False,
    }
    if not column.number_format:
        return definition | {"tooltipField": f"c{at}"}
    written = f"params.value == null ? '–' : d3.format('{column.number_format}')(params.value)"
    return definition | {
        "type": "rightAligned",
        "sortingOrder": ["desc", "asc", None],
        "valueFormatter": {"function": written},
    }


def _options(listing: Listing) -> Mapping[str, Any]:
    options = {"rowHeight": 30, "headerHeight": 34, "animateRows": False, "tooltipShowDelay": 400}
    if listing.leads_to:
        return options | {"rowClassRules": {"leads-on": "params.data.change"}, "context": {}}
    if not listing.sets:
        return options
    return options | {
        "rowClassRules": {"chosen": "params.data.row === params.context.chosen"},
        "rowClass": "leads-on",
        "context": {"sets": listing.sets, "also": dict(listing.also)},
    }
