"""Dates and times in the forms that exports use, as instants in UTC."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analytics.dataset import TIME
from analytics.readers.numbers import plain_numbers
from analytics.readers.options import DateOptions
from analytics.readers.questions import AmbiguousInputError, Answer

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {"sept": 9} | {
    name: number for number, month in enumerate(_MONTHS.split(), 1) for name in (month, month[:3])
}
_FILLER = r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of)\b|(?<=\d)(?:st|nd|rd|th)\b"
_CLOCK = (
    r"t?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?\s*"
    r"(?:(?P<half>[ap])\.?m\.?)?\s*(?:z|utc|gmt)?\s*"
    r"(?:(?P<sign>[+-])(?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?\b)?(?:\s*\(.*\))?"
)
# Hours from UTC. The American ones are as in mail (RFC 5322). IST could be three zones.
_ZONES = {"ut": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_ZONES |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_ZONES |= {"akst": -9, "akdt": -8, "hst": -10, "brt": -3, "wat": 1, "sast": 2, "eat": 3, "msk": 3}
_ZONES |= {"hkt": 8, "sgt": 8, "awst": 8, "jst": 9, "kst": 9, "aest": 10, "aedt": 11}
_ZONES |= {"nzst": 12, "nzdt": 13}
_SPREADSHEET_DAYS_TO_1970 = 25_569
_FIRST_SECOND, _LAST_SECOND = -62_135_596_800, 253_402_300_799  # of the years 1 and 9999


class Times(NamedTuple):
    instants: pd.Series  # in UTC, and blank where a cell cannot be read or is damaged
    is_local: pd.Series  # the cell has a time of day but no zone, so `options.zone` was applied
    is_damaged: pd.Series  # a spreadsheet has rounded the cell, or kept only its minutes


def read_times(cells: pd.Series, options: DateOptions, table: str) -> Times:
    instants = _to_times(cells, options.day_first, table)
    has_zone = cells.str.contains(r"(?i):\d\d.*(?:z|[+-]\d\d:?\d\d|[a-z]{2}t|utc)\b")
    is_local = cells.str.contains(":") & ~has_zone & instants.notna()
    return Times(instants, is_local, pd.Series(False, cells.index))


def _to_times(cells: pd.Series, day_first: bool | None, table: str) -> pd.Series:
    values = cells.dropna()
    for zone in ("UTC", None):
        with suppress(pa.ArrowInvalid):  # most columns are ISO 8601 throughout
            pa.array(values.head(1)).cast(pa.timestamp("us", zone))
            times = pa.array(cells).cast(pa.timestamp("us", zone)).cast(pa.timestamp("us", "UTC"))
            return times.to_pandas().set_axis(cells.index)
    numbers = plain_numbers(values)
    micros = pd.concat(
        [_from_numbers(numbers.dropna()), _from_text(values[numbers.isna()], day_first, table)]
    )
    micros = micros[micros.between(_FIRST_SECOND * 1e6, _LAST_SECOND * 1e6)].round().astype("int64")
    return micros.astype("datetime64[us]").dt.tz_localize("UTC").astype(TIME).reindex(cells.index)


def _from_numbers(numbers: pd.Series) -> pd.Series:
    """Microseconds since 1970. The size of the numbers shows their unit."""
    is_whole = (numbers % 1 == 0).all()
    if is_whole and numbers.between(1000, 2200).all():
        return _midnights(numbers.astype(int).astype("str") + "-1-1", False)
    if is_whole and numbers.between(1000_01_01, 2200_12_31).all():
        days = numbers.astype(int).astype("str").str.replace(r"(..)(..)$", r"-\1-\2", regex=True)
        return _midnights(days, False)
    if numbers.between(20_000, 70_000).all():  # a spreadsheet's days, from 1954 to 2091
        return ((numbers - _SPREADSHEET_DAYS_TO_1970) * 86_400).round() * 1e6
    size = numbers.abs()
    if size.max() < 1e8:  # steps, or seconds from a start that the file does not give
        return numbers * np.nan
    unit = np.select(
        [size == 0, size < 1e11, size < 1e14, size < 1e17], [np.nan, 1e6, 1e3, 1], 1e-3
    )
    return numbers * unit


def _from_text(values: pd.Series, day_first: bool | None, table: str) -> pd.Series:
    """Clocks are read in bulk. What remains names a day, and distinct days are few."""
    text = values.str.lower().str.replace(
        r"^(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)", r"\1-\2-\3t\4:\5:", regex=True
    )
    text = _with_zones_as_offsets(text)
    days = text.str.replace(_CLOCK, " ", n=1, regex=True) if len(text) else text
    day_first = _settle_order(values, days, day_first, table)
    return _midnights(days, day_first) + _seconds_into_day(text) * 1e6


def _with_zones_as_offsets(text: pd.Series) -> pd.Series:
    clock = r"(:\d\d(?:[.,]\d+)?(?:\s*[ap]\.?m\.?)?)\s*"
    found = pc.extract_regex(pa.array(text), rf":[\d.,\sapm]*?(?P<zone>{'|'.join(_ZONES)})\b")
    for zone in pc.struct_field(found, "zone").drop_null().unique().to_pylist():
        text = text.str.replace(rf"{clock}{zone}\b", rf"\1 {_ZONES[zone]:+03}00", regex=True)
    return text


def _settle_order(values: pd.Series, days: pd.Series, chosen: bool | None, table: str) -> bool:
    """A date that reads only one way, such as 13/02/2024, settles the column."""
    readings = {day: (_day(day, True), _day(day, False)) for day in days.unique()}
    shown = {
        first is not None
        for first, second in readings.values()
        if (first is None) != (second is None)
    }
    if len(shown) == 1:
        return shown.pop()
    unclear = [day for day, (one, other) in readings.items() if one and other and one != other]
    if unclear and chosen is None:
        example = values[days == unclear[0]].iloc[0]
        raise AmbiguousInputError(
            f"{table} has dates in '{values.name}', such as {example}, that could begin with the "
            "day or the month; say which with --day-first or --month-first.",
            f"Is {example} day first or month first?",
            [
                Answer("Day first (31/12/2024)", {"day_first": True}),
                Answer("Month first (12/31/2024)", {"day_first": False}),
            ],
        )
    return bool(chosen)


def _midnights(days: pd.Series, day_first: bool) -> pd.Series:
    codes, distinct = pd.factorize(days)
    found = [_day(day, day_first) or _day(day, not day_first) for day in distinct]
    midnights = np.array(found, dtype="datetime64[D]") - np.datetime64("1970-01-01")
    return pd.Series((midnights / np.timedelta64(1, "us"))[codes], index=days.index)


def _day(text: str, day_first: bool) -> date | None:
    if len(text) > 60:
        return None
    parts = re.findall(r"[0-9]+|[^\W\d]+", re.sub(_FILLER, " ", text))
    named = [part for part in parts if part in _MONTH_NUMBERS]
    if named:
        parts.remove(named[0])
        parts.insert(1, str(_MONTH_NUMBERS[named[0]]))
    if len(parts) == 2 and len(parts[0]) == 4:  # a month stands for its first day
        parts.append("1")
    if len(parts) != 3:
        return None
    if len(parts[0]) == 4:
        year, month, day = parts
    elif named or day_first:
        day, month, year = parts
    else:
        month, day, year = parts
    with suppress(ValueError, OverflowError):
        century = {2: 1900 if int(year) > 68 else 2000, 4: 0}.get(len(year))
        return None if century is None else date(century + int(year), int(month), int(day))
    return None


def _seconds_into_day(text: pd.Series) -> pd.Series:
    """Counted from midnight UTC, so a zone can make them negative."""
    found = pc.extract_regex(pa.array(text), _CLOCK)

    def part(name: str) -> pd.Series:
        return pc.struct_field(found, name).to_pandas().set_axis(text.index).fillna("")

    def number(name: str) -> pd.Series:
        return plain_numbers(part(name).str.replace(",", ".")).fillna(0)

    hour, minute, second, half = number("hour"), number("minute"), number("second"), part("half")
    is_valid = (hour <= 24) & (minute < 60) & (second < 61)
    hour = hour.where(half == "", hour % 12 + 12 * (half == "p"))
    zone = (number("zone_hour") * 60 + number("zone_minute")) * np.where(part("sign") == "-", -1, 1)
    return ((hour * 60 + minute - zone) * 60 + second).where(is_valid)
