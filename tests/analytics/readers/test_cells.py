import pandas as pd
import pytest

from analytics.readers.attributes import as_attribute
from analytics.readers.numbers import to_numbers


def column(*cells, name="cells"):
    return pd.Series(cells, dtype="str", name=name)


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


def test_the_apostrophe_that_guards_a_formula_is_not_part_of_the_text(load):
    from workspace.export import csv_text

    posts = pd.DataFrame({"id": ["-1", "2"], "text": ["=1+1", "@ada hi"], "+note": ["'tis", "x"]})
    assert load(csv_text(posts)).dataset.posts[list(posts)].equals(posts)
    assert load("id,text\n1,'@ada' said\n2,@ben\n").dataset.posts["text"][0] == "'@ada' said"
