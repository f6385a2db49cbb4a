"""The Veil: one dataset's pseudonyms, and the dataset as it reads with them."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from analytics.analysis import Result
from analytics.attributes import MAX_CATEGORIES
from analytics.dataset import ACCOUNT_COLUMNS, POST_COLUMNS, TIE_COLUMNS, Dataset, positions
from analytics.hiding.pseudonyms import Pseudonyms
from analytics.hiding.scrubbing import Scrubber
from analytics.selection import Members

WITHHELD = "(Withheld while names are hidden)"
# A result's tables keep whatever they quote from posts in these columns.
QUOTING_COLUMNS = ("text", "sentence")

_NAMING_COLUMN = re.compile(r"name|handle|label|nick|e-?mail|acct|^user$", re.IGNORECASE)
_ID_COLUMN = re.compile(
    r"(?i:(^|[_ .])(u|uu|gu|user|account|author|tweet|post)?ids?([_ .]|$)|_of$|subject|chat|phone)"
    r"|[a-z]I[dD]$|^conversation$"
)
# These give people away even where their values repeat, or are numbers.
_PRIVATE_COLUMN = re.compile(
    r"(user|screen|author|sender|display|first|last|full|real|sur|given|family)[_ .]?name"
    r"|handle|nick|e-?mail|acct|(^|[_ .])"
    r"(user|author|sender|recipient|text|body|content|description|bio|url|lat|latitude|lon|lng"
    r"|longitude)$|^(from|to|cc|links)$|(^|link_|post_|thread_)title$",
    re.IGNORECASE,
)
_SMALLEST_ID = 10**11  # no count is as large, and most platforms' ids are


@dataclass(frozen=True, eq=False)
class Veil:
    real: Dataset
    pseudonyms: Pseudonyms
    # Gives what the function makes, perhaps from a cache: on large data it takes many seconds.
    remembered: Callable[[Callable[[], Dataset]], Dataset] = operator.call

    @cached_property
    def dataset(self) -> Dataset:
        return self.remembered(self._pseudonymous)

    def _pseudonymous(self) -> Dataset:
        """Rows keep their places, so that seeded methods find what they find with names shown."""
        accounts, ties, posts = self.real.accounts, self.real.ties, self.real.posts
        return Dataset(
            self._with_attributes(accounts, ACCOUNT_COLUMNS, keeps_text=True).assign(
                id=self._account_ids, name=pd.Series(index=accounts.index, dtype="str")
            ),
            self._with_attributes(ties, TIE_COLUMNS).assign(
                source=self._accounts(ties["source"]),
                target=self._accounts(ties["target"]),
                post=self._posts(ties["post"]),
            ),
            self._with_attributes(posts, POST_COLUMNS).assign(
                id=self._post_ids,
                author=self._accounts(posts["author"]),
                text=self._scrubber.texts(posts["text"]),
                reply_to=self._posts(posts["reply_to"]),
                hashtags=self._scrubber.texts(posts["hashtags"]).str.lower(),
            ),
            self.real.directed,
        )

    def without_posts(self, part: Dataset) -> Dataset:
        """Part of the pseudonymous dataset, as a page may show it."""
        accounts = part.accounts.drop(columns=self._token_columns)
        return replace(part, accounts=accounts, posts=_withheld(part.posts))

    def text(self, text: str) -> str:
        """For what the user typed, such as a caption or a group's name."""
        return self._scrubber.text(text)

    def hide(self, members: Members) -> Members:
        return self._translated(members, self.real, self.dataset)

    def reveal(self, members: Members) -> Members:
        return self._translated(members, self.dataset, self.real)

    @staticmethod
    def _translated(members: Members, one: Dataset, other: Dataset) -> Members:
        before, after = (getattr(each, members.kind)["id"] for each in (one, other))
        rows = positions(pd.Series(members.ids, dtype="str"), before)
        return Members(members.kind, tuple(after.iloc[rows[rows >= 0]]))

    @cached_property
    def _account_ids(self) -> pd.Series:
        ids = self.real.accounts["id"]
        return ids.map(self.pseudonyms.distinct(ids)).astype("str")

    @cached_property
    def _token_columns(self) -> list[str]:
        return [
            name
            for name, column in self.dataset.accounts.items()
            if name not in ACCOUNT_COLUMNS
            and column.dtype.kind == "O"
            and (_is_private(self.real.accounts[name]) or not _repeats(self.real.accounts[name]))
        ]

    @cached_property
    def _post_ids(self) -> pd.Series:
        return self._tokens(self.real.posts["id"])

    @cached_property
    def _scrubber(self) -> Scrubber:
        accounts = self.real.accounts
        naming = [
            name
            for name, column in accounts.items()
            if column.dtype.kind == "O"
            and (_NAMING_COLUMN.search(name) or _ID_COLUMN.search(name))
            and (_PRIVATE_COLUMN.search(name) or not _repeats(column))
        ]
        spellings = [
            (spelling, pseudonym)
            for name in dict.fromkeys(["id", "name", *naming])
            for spelling, pseudonym in zip(
                accounts[name].fillna(""), self._account_ids, strict=True
            )
            if spelling
        ]
        return Scrubber.learn(spellings, self.real.posts["text"], self.pseudonyms)

    def _accounts(self, ids: pd.Series) -> pd.Series:
        return pd.Series(self._account_ids.array.take(self.real.rows_of(ids), allow_fill=True))

    def _posts(self, ids: pd.Series) -> pd.Series:
        """A reply may name a post that is not in the data."""
        rows = positions(ids, self.real.posts["id"])
        known = pd.Series(self._post_ids.array.take(rows, allow_fill=True))
        return known.fillna(self._tokens(ids[(rows < 0) & ids.notna()]))

    def _tokens(self, texts: pd.Series) -> pd.Series:
        return texts.map(self.pseudonyms.token, na_action="ignore").astype("str")

    def _with_attributes(
        self, table: pd.DataFrame, standard: Mapping[str, str], *, keeps_text: bool = False
    ) -> pd.DataFrame:
        """Categories and numbers stay. Other text goes, or becomes tokens that bots can share."""
        kept = {}
        for name, column in table.items():
            is_text = column.dtype.kind == "O"
            if name in standard or not (is_text or _is_private(column)):
                kept[name] = column
            elif is_text and _repeats(column) and not _is_private(column):
                kept[name] = self._categories(column)
            elif is_text and keeps_text and not _NAMING_COLUMN.search(name):
                kept[name] = self._tokens(column).mask(column == "", "")
        return pd.DataFrame(kept)

    def _categories(self, column: pd.Series) -> pd.Series:
        """A column such as `manager` holds accounts' ids, which may be too short to scrub."""
        accounts, scrubbed = (
            self._accounts(column).set_axis(column.index),
            self._scrubber.texts(column),
        )
        return accounts.fillna(scrubbed) if 2 * accounts.count() > column.count() else scrubbed


def _is_private(column: pd.Series) -> bool:
    if column.dtype.kind == "b":
        return False
    is_vast = column.dtype.kind in "iuf" and (column.abs() >= _SMALLEST_ID).any()
    return bool(
        is_vast or _ID_COLUMN.search(str(column.name)) or _PRIVATE_COLUMN.search(str(column.name))
    )


def _repeats(column: pd.Series) -> bool:
    """Whether it holds categories, which describe many rows and so identify none."""
    given = column[column != ""]  # blanks would make a few people's own words look like them
    few = given.nunique() <= min(MAX_CATEGORIES, given.count() / 2)
    return bool(few and column.str.len().max() <= 60)


def without_quotes(result: Result) -> Result:
    """Posts can be searched for, so their words would give their authors away."""
    changed = {
        name: _withheld(table)
        for name, table in result.tables.items()
        if table.columns.isin(QUOTING_COLUMNS).any()
    }
    return replace(result, tables=result.tables | changed) if changed else result


def reordered(table: pd.DataFrame) -> pd.DataFrame:
    """For files. Rows stand in the order of the real ids, which a list of names would undo."""
    keys = [
        name for name in ("id", "source", "target") if name in table and table[name].dtype == "str"
    ]
    return table.sort_values(keys, kind="stable", ignore_index=True) if keys else table


def _withheld(table: pd.DataFrame) -> pd.DataFrame:
    quoting = table.columns.intersection(QUOTING_COLUMNS)
    return table.assign(**{name: table[name].mask(table[name] != "", WITHHELD) for name in quoting})
