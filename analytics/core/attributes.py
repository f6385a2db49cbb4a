"""Which of the accounts' columns can group them, and which can size them."""

import pandas as pd

from analytics.core.dataset import Dataset
from analytics.core.errors import InputError

MAX_CATEGORIES = 60
NOT_GIVEN = "(not given)"

_NEVER_CATEGORIES = ("id", "name", "followers", "following")


def category_columns(dataset: Dataset) -> list[str]:
    """Columns with a few values that repeat, the plainest to read first."""
    found = {}
    for name, column in dataset.accounts.items():
        if name in _NEVER_CATEGORIES or column.dtype.kind in "fM":
            continue
        values = column.nunique()
        repeats = values < column.count() or values == 2
        if 2 <= values <= MAX_CATEGORIES and repeats:
            is_standard = name in ("group", "verified")
            found[str(name)] = (not is_standard, column.dtype.kind == "i", values > 8)
    return sorted(found, key=found.__getitem__)


def number_columns(dataset: Dataset) -> list[str]:
    return [
        str(name)
        for name, column in dataset.accounts.items()
        if column.dtype.kind in "if" and column.nunique() > 1
    ]


def category_labels(dataset: Dataset, column: str) -> pd.Series:
    """Each account's value as text, with blanks as a category of their own."""
    if column not in dataset.accounts:
        choices = ", ".join(category_columns(dataset)) or "none"
        raise InputError(f"The accounts have no column '{column}'; their categories: {choices}.")
    return as_text(dataset.accounts[column]).fillna(NOT_GIVEN)


def as_text(values: pd.Series) -> pd.Series:
    if values.dtype.kind == "b":
        values = values.map({True: "yes", False: "no"})
    return values.astype("str")


def categories_by_size(labels: pd.Series) -> list[str]:
    """Largest first and blanks last: the order that gives each category its colour."""
    sizes = labels.value_counts()
    return sorted(sizes.index, key=lambda label: (label == NOT_GIVEN, -sizes[label], label))
