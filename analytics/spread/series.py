"""Values over time, from a file: a curve of attention, or prices."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Self

import pandas as pd

from analytics.analysis import FileInput
from analytics.errors import InputError
from analytics.fingerprint import fingerprint
from analytics.spread import simulated

MOST_ROWS = 50_000
_MOST_MEGABYTES = 20

_DATE_NAMES = ("date", "day", "week", "month", "time", "datetime", "timestamp", "year")
# Google Trends writes "<1" for anything between 0 and 1.
_UNDER_ONE = 0.5
_UNITS = r"[A-Z]{0,2}\$|[€£¥₹%]"


@dataclass(frozen=True, eq=False)
class DatedValues(FileInput):
    """`values` is indexed by date, in order. Times are as the file wrote them, without a zone."""

    values: pd.Series
    notes: tuple[str, ...] = ()

    # The columns to prefer, best first, and the file to prefer in a folder.
    value_names: ClassVar[tuple[str, ...]]
    usual_file: ClassVar[str]
    # Failing those names, patterns to look for within a name, best first.
    value_hints: ClassVar[tuple[str, ...]] = ()

    @cached_property
    def identity(self) -> str:
        return fingerprint(
            self.values.rename("value").rename_axis("date").reset_index(), self.notes
        )

    @classmethod
    def read(cls, path: Path) -> Self:
        from analytics.readers import limits, read_rows

        if path.is_dir():
            if not (path / cls.usual_file).is_file():
                raise InputError(f"{path.name} has no {cls.usual_file}; choose a single file.")
            path /= cls.usual_file
        limits.check_size(path.name, path.stat().st_size, _MOST_MEGABYTES)
        rows = read_rows(path)
        if len(rows) > MOST_ROWS:
            raise InputError(
                f"{path.name} has {len(rows):,} rows and the limit is {MOST_ROWS:,}; "
                "export a shorter period or a longer step."
            )
        return cls(*_dated_values(rows.mask(rows == ""), cls, path.name))


class Series(DatedValues):
    """Attention over time, such as a Google Trends download."""

    value_names = ("value", "count", "posts", "views", "interest", "infected", "cases")
    usual_file = "series.csv"
    demos: ClassVar[Mapping[str, str]] = {"searches": "Simulated: searches for “tap water”"}

    @classmethod
    def demo(cls, name: str) -> Self:
        return cls(simulated.searches(), (simulated.NOTE,))


class Prices(DatedValues):
    """Closing prices, or any other indicator."""

    value_names = ("adjclose", "adjustedclose", "close", "closelast", "price", "last", "value")
    usual_file = "prices.csv"
    value_hints = (
        "^adj",
        "adj",
        r"^(?!.*prev).*(clos|schluss|cl[oô]ture|cierre|chiusura|fechamento)",
    )
    demos: ClassVar[Mapping[str, str]] = {
        "water": "Simulated: Wendle Water shares",
        "market": "Simulated: market index",
    }

    @classmethod
    def demo(cls, name: str) -> Self:
        return cls(simulated.prices()[name], (simulated.NOTE,))


def _dated_values(
    rows: pd.DataFrame, wanted: type[DatedValues], file: str
) -> tuple[pd.Series, tuple[str, ...]]:
    from analytics.readers.numbers import stated

    if rows.shape[1] < 2 or len(rows) < 2:
        raise InputError(f"{file} needs a column of dates, a column of numbers and several rows.")
    date_column, dates = _dates(rows, file)
    rows = rows[dates.notna().cummax()]  # a header may run over several rows
    column, *others = _value_columns(rows.drop(columns=date_column), wanted, file)
    values = _numbers(stated(rows[column]), file)

    for name, read, kind in ((column, values, "a number"), (date_column, dates, "a date")):
        if len(unread := values.index[read[values.index].isna()]):
            cell = rows[name].fillna("")[unread[0]][:40]
            raise InputError(f"{file} has '{cell}' under '{name}', which is not {kind}; mend it.")
    found = pd.DataFrame({"date": dates[values.index], "value": values}).drop_duplicates()
    if len(repeated := found["date"][found["date"].duplicated()]):
        raise InputError(
            f"{file} has several values for {repeated.iloc[0].date()}; keep one row for each date."
        )
    notes = [f"Of the columns of numbers, '{column}' was read."] * bool(others)
    if blank := dates.count() - len(values):
        notes.append(f"Dates without a value were left out: {blank:,}.")
    return found.set_index("date")["value"].sort_index(), tuple(notes)


def _value_columns(rows: pd.DataFrame, wanted: type[DatedValues], file: str) -> list[str]:
    """The column with a usual name, or else all those of numbers, the likeliest first."""
    from analytics.readers.numbers import stated

    named = _named(list(rows), wanted.value_names)
    if not named and _named(list(rows), ("text",)):
        raise InputError(f"{file} holds posts, not values; set term to the story to count in them.")
    # What a comma means matters only in the column that is read.
    numbers = {
        name: _numbers(stated(rows[name]).str.replace(r",\d+", "", regex=True), file)
        for name in named[:1] or rows
    }
    numeric = [name for name, each in numbers.items() if each.count() > len(each) / 2]
    if not numeric:
        raise InputError(f"{file} has no column of numbers; add one called value.")

    def doubts(name: str) -> list[bool]:
        steps = numbers[name].diff().dropna()
        counts_rows = len(steps) > 1 and bool((steps == 1).all())
        return [*(not re.search(hint, name.lower()) for hint in wanted.value_hints), counts_rows]

    return sorted(numeric, key=doubts)


def _named(columns: list[str], wanted: tuple[str, ...]) -> list[str]:
    keys = {name: "".join(filter(str.isalpha, name.lower())) for name in columns}
    return [name for key in wanted for name in columns if keys[name] == key]


def _dates(rows: pd.DataFrame, file: str) -> tuple[str, pd.Series]:
    from analytics.readers.dates import read_times
    from analytics.readers.options import DateOptions
    from analytics.readers.questions import AmbiguousInputError

    named = _named(list(rows), _DATE_NAMES)
    for name in named or [*(name for name in rows if "date" in name.lower()), *list(rows)[:2]]:
        # A close in Tokyo belongs to its own day, not to the day that it then was in UTC.
        local = rows[name].str.replace(r"(:\d\d(?:\.\d+)?) ?[+-]\d\d:?\d\d$", r"\1", regex=True)
        try:
            times = read_times(local, DateOptions(), file).instants
        except AmbiguousInputError:
            raise InputError(
                f"{file} has dates such as {local.iloc[0]}, which could begin with the day or the "
                "month; write them as YYYY-MM-DD."
            ) from None
        if times.count() > rows[name].count() / 2:
            return name, _with_clock(times.dt.tz_localize(None), rows)
    raise InputError(f"{file} has no column of dates; add one called date, as YYYY-MM-DD.")


def _with_clock(dates: pd.Series, rows: pd.DataFrame) -> pd.Series:
    """The time of day may have a column of its own."""
    for name in _named(list(rows), ("time",)):
        clock = rows[name].str.extract(r"^(\d\d?):(\d\d)(?::(\d\d))?$").astype(float).fillna(0)
        if (dates == dates.dt.normalize())[dates.notna()].all():
            return dates + pd.to_timedelta(clock @ [3600, 60, 1], unit="s").dt.as_unit("us")
    return dates


def _numbers(cells: pd.Series, file: str) -> pd.Series:
    from analytics.readers.numbers import AmbiguousNumberError, to_numbers

    # A lone point is how FRED marks a holiday.
    cells = cells[cells != "."].str.replace(_UNITS, "", regex=True).str.strip()
    under_one = cells.str.fullmatch("< ?1")
    # Whatever padded a decimal to 1,200 would not have left 500 bare, so that comma is thousands.
    is_bare, is_grouped = map(cells.str.fullmatch, (r"\d{1,3}", r"[1-9]\d{0,2}(,\d{3})+"))
    if is_bare.any() and (is_bare | is_grouped).all() and cells[is_grouped].str.endswith("0").any():
        cells = cells.str.replace(",", "")
    try:
        return to_numbers(cells.mask(under_one)).mask(under_one, _UNDER_ONE)
    except AmbiguousNumberError as doubt:
        raise InputError(
            f"{file} has numbers such as {cells[doubt.row]}, whose comma could mark decimals or "
            "thousands; save them without a thousands separator, and with a decimal point."
        ) from None
