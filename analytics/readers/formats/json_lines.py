"""JSON Lines, or one JSON array of the same records. Nested fields get dotted names."""

import json
from collections.abc import Iterator
from itertools import islice

import pandas as pd

from analytics.errors import InputError
from analytics.readers import limits
from analytics.readers.files import File
from analytics.readers.formats.format import Format, Request
from analytics.readers.header import TOP_ROWS
from analytics.readers.json_records import WRAPPED_LISTS, Record, is_json, records
from analytics.readers.roles import USUAL_NAMES, name_key
from analytics.readers.rows import Rows, mended
from analytics.readers.table import Table

_WRAPPERS = sorted(WRAPPED_LISTS | {"data", "items", "records", "results", "rows"})


def read(file: File, request: Request) -> list[Table]:
    rows = Rows(file.name)
    numbers: list[int] = []
    broken: dict[int, str] = {}
    for number, item in islice(_items(file), TOP_ROWS if request.top_only else None):
        if isinstance(item, str):
            broken[number] = mended(item[:1_000])
            if len(broken) > len(rows) + TOP_ROWS:
                break
        else:
            numbers.append(number)
            rows.add(_flat(item, "", file.name))
    if len(broken) > len(rows):
        raise InputError(
            f"{file.name} is not JSON Lines, as record {min(broken)} is not a whole JSON object; "
            "export it with one object on each line."
        )
    cells = rows.cells()
    table = Table.of(file.name, list(cells), cells.set_axis(pd.Index(numbers, dtype=int)))
    table.record_skipped(pd.Series(broken, dtype="str"), "not a valid JSON object")
    return [table]


def _items(file: File) -> Iterator[tuple[int, Record | str]]:
    """The records, without a wrapper such as {"posts": [...]}. No id passes through a float."""
    last = 0
    for number, record in records(file, numbers_as_text=True):
        for item in _unwrapped(record) if isinstance(record, dict) else [record]:
            last = max(number, last + 1)
            yield last, item


def _unwrapped(record: Record) -> list[Record]:
    if record.keys().isdisjoint(_WRAPPERS):
        return [record]
    if "text" in record or len(USUAL_NAMES & set(map(name_key, record))) > 2:
        return [record]  # a row in its own right
    for key in _WRAPPERS:
        items = record.get(key)
        is_list = isinstance(items, list) and items and all(isinstance(i, dict) for i in items)
        if is_list:
            return list(record[key])
    return [record]


def _flat(fields: Record, prefix: str, name: str, depth: int = 0) -> Record:
    limits.check_nesting(name, depth, limits.NESTING)
    record: Record = {}
    for key, value in fields.items():
        if value is None or isinstance(value, str):
            record[prefix + key] = value
        elif isinstance(value, dict):
            record |= _flat(value, f"{prefix}{key}.", name, depth + 1)
        else:
            record[prefix + key] = None if value == [] else json.dumps(value, ensure_ascii=False)
    return record


FORMAT = Format(
    "JSON Lines",
    (".jsonl", ".ndjson", ".json"),
    "One object a line, or one array of objects. Nested fields get dotted names.",
    read,
    is_json,
)
