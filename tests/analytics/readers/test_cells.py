import pandas as pd
import pytest

from analytics.readers import AmbiguousInputError
from analytics.readers.attributes import as_attribute
from analytics.readers.dates import read_times
from analytics.readers.numbers import to_numbers
from analytics.readers.options import DateOptions


def column(*cells, name="cells"):
    return pd.Series(cells, dtype="str", name=name)


def times(*cells, day_first=None):
    found = read_times(column(*cells), DateOptions(day_first=day_first), "a.csv").instants
    return [None if pd.isna(time) else time.isoformat()[:19] for time in found]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-14T21:15:00Z",
        "2024-03-14 21:15",
        "2024-03-15T02:45:00+05:30",
        "2024-03-14 17:15:00 -0400",
        "2024-03-14T21:15:00.000000123Z",
        "2024-03-14 21:15:00 UTC",
        "20240314T211500Z",
        "2024/3/14 21:15",
        "1710450900",
        "1710450900000",
        "45365.885416667",
        "Thu Mar 14 21:15:00 +0000 2024",
        "Thu, 14 Mar 2024 22:15:00 +0100 (CET)",
        "March 14th, 2024 at 9:15 p.m.",
        "9:15 PM · Mar 14, 2024",
        "14-Mar-24 21:15",
        "14.03.2024 21:15",
        "3/14/24 9:15 PM",
    ],
)
def test_ways_to_write_one_instant(cell):
    assert times(cell, None) == ["2024-03-14T21:15:00", None]
    assert times(cell, "soon") == ["2024-03-14T21:15:00", None]


@pytest.mark.parametrize(
    ("cell", "day"),
    [
        ("1666-06-18", "1666-06-18"),
        ("18 June 1666", "1666-06-18"),
        ("1666", "1666-01-01"),
        ("20240314", "2024-03-14"),
        ("2024-03", "2024-03-01"),
        ("March 2024", "2024-03-01"),
        ("05/05/2024 12:00 am", "2024-05-05"),
    ],
)
def test_days(cell, day):
    assert times(cell) == [f"{day}T00:00:00"]


@pytest.mark.parametrize("cell", ["2024-02-30", "2024-03-14 25:00", "3", "1e300", "9:15", "May"])
def test_what_is_no_date(cell):
    assert times(cell) == [None]


def test_one_date_settles_its_column():
    assert times("01/02/2024", "13/02/2024")[0] == "2024-02-01T00:00:00"
    assert times("01/02/2024", "02/13/2024")[0] == "2024-01-02T00:00:00"


@pytest.mark.parametrize("others", [[], ["13/02/2024", "02/13/2024"]])
def test_an_unsettled_column_is_asked_about(others):
    with pytest.raises(AmbiguousInputError, match=r"a\.csv.*'cells'.*--month-first") as caught:
        times("03/03/2024", "01/02/2024", *others)
    assert caught.value.question == "Is 01/02/2024 day first or month first?"
    assert times("01/02/2024", *others, day_first=True)[0] == "2024-02-01T00:00:00"
    assert times("01/02/2024", *others, day_first=False)[0] == "2024-01-02T00:00:00"


def test_a_date_and_a_clock_in_two_columns(load):
    posts = load("date,time,text\n2024-03-14,21:15:00,hi\n").dataset.posts
    assert posts["time"][0] == pd.Timestamp("2024-03-14 21:15", tz="UTC")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.5", "-2e3", ".5"], [1.5, -2000, 0.5]),
        (["1,200", "0.5"], [1200, 0.5]),
        (["1,200", "0,5"], [1.2, 0.5]),
        (["1.200", "1.234,5"], [1200, 1234.5]),
        (["1 234 567,5", "１２"], [1234567.5, 12]),
    ],
)
def test_the_column_shows_its_decimal_mark(cells, numbers):
    assert to_numbers(column(*cells)).tolist() == numbers


def test_counts_have_no_decimals():
    assert to_numbers(column("1,200", "1.200", "12.0"), whole=True).tolist() == [1200, 1200, 12]


@pytest.mark.parametrize(
    ("name", "cells", "dtype", "noted"),
    [
        ("age", ["3", "NA", None, "4.0"], "Int64", False),
        ("score", ["3", "0,5"], "float64", False),
        ("pinned", ["TRUE", "false", None], "boolean", False),
        ("region", ["NA", "EU"], "str", False),
        ("code", ["007", "12"], "str", False),
        ("thread", ["1764580289541046273"], "str", False),
        ("thread_id", ["12"], "str", False),
        ("age", ["3", "4", "about 5"], "str", True),
        ("size", ["1,200"], "str", True),
        ("size", ["1.200"], "float64", True),
        ("like_count", ["1.200"], "Int64", False),
    ],
)
def test_attributes(name, cells, dtype, noted):
    notes = []
    assert as_attribute(column(*cells, name=name), notes).dtype == dtype
    assert bool(notes) == noted


@pytest.mark.parametrize(
    "written",
    ["2024-03-04 07:00 EST", "Mon Mar 04 04:00:00 PST 2024", "4 March 2024, 2:00 pm CEST"],
)
def test_named_zones(load, written):
    posts = load(f'time,text\n"{written}",a\n2024-03-04 17:30 IST,b\n').dataset.posts
    assert posts["time"].dropna().tolist() == [pd.Timestamp("2024-03-04 12:00", tz="UTC")]


def test_the_apostrophe_that_guards_a_formula_is_not_part_of_the_text(load):
    from workspace.export import csv_text

    posts = pd.DataFrame({"id": ["-1", "2"], "text": ["=1+1", "@ada hi"], "+note": ["'tis", "x"]})
    assert load(csv_text(posts)).dataset.posts[list(posts)].equals(posts)
    assert load("id,text\n1,'@ada' said\n2,@ben\n").dataset.posts["text"][0] == "'@ada' said"
