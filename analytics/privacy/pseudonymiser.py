"""The Pseudonymiser: one dataset's pseudonyms, and the dataset as it reads with them."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from analytics.core.analysis import Result
from analytics.core.attributes import MAX_CATEGORIES
from analytics.core.dataset import ACCOUNT_COLUMNS, POST_COLUMNS, TIE_COLUMNS, Dataset, positions
from analytics.core.nodes import USES, are_nodes
from analytics.core.selection import Members
from analytics.io.profile_columns import fact_named
from analytics.privacy.columns import is_everyday, is_full_name, safe_part
from analytics.privacy.pseudonyms import Pseudonyms
from analytics.privacy.scrubbing import Scrubber

WITHHELD = "(Withheld while names are hidden)"
# A result's tables keep whatever they quote from posts in these columns.
QUOTING_COLUMNS = ("text", "sentence")

# Each table's standard columns, and the one that gives the account behind a row.
_TABLES = {
    "accounts": (ACCOUNT_COLUMNS, "id"),
    "ties": (TIE_COLUMNS, "source"),
    "posts": (POST_COLUMNS, "author"),
}
_POST_REFERENCES = ("repost_of", "quote_of")
# The accounts' columns whose values are taken out of posts, as their ids and names are.
_NAMING_COLUMN = re.compile(r"name|handle|nick|e-?mail|acct|^user$", re.IGNORECASE)
# So are these, unless their values repeat.
_ID_COLUMN = re.compile(
    r"(?i:label|phone|(^|[_ .])(u|uu|gu|user|account)?ids?([_ .]|$))|[a-z]I[dD]$"
)


@dataclass(frozen=True)
class UnsafeColumn:
    """A column that is not known to be safe, and what became of it."""

    key: str  # such as accounts.tutor
    label: str  # the same, without any name that it holds
    fate: Literal["withheld", "partly withheld", "added back"]


@dataclass(frozen=True)
class Twin:
    dataset: Dataset
    # The new id of each account and each post, in the real dataset's order.
    ids: dict[str, pd.Series]
    unsafe: tuple[UnsafeColumn, ...]


@dataclass(frozen=True, eq=False)
class Pseudonymiser:
    real: Dataset
    pseudonyms: Pseudonyms
    # Gives what the function makes, perhaps from a cache: on large data it takes many seconds.
    remembered: Callable[[Callable[[], Twin]], Twin] = operator.call
    # The keys of the columns that the owner has added back.
    added_back: frozenset[str] = frozenset()

    @property
    def dataset(self) -> Dataset:
        return self._twin.dataset

    @property
    def unsafe_columns(self) -> tuple[UnsafeColumn, ...]:
        return self._twin.unsafe

    @property
    def note(self) -> str:
        """For a methods section: what was done to the data."""
        sentences = ["Names are pseudonyms, and the text of posts is withheld."]
        openings = {
            "withheld": "Columns withheld",
            "partly withheld": "Columns whose rare or name-like values were blanked",
            "added back": "Columns that the owner added back",
        }
        for fate, opening in openings.items():
            if labels := [each.label for each in self.unsafe_columns if each.fate == fate]:
                sentences.append(f"{opening}: {', '.join(labels)}.")
        return " ".join(sentences)

    def without_posts(self, part: Dataset) -> Dataset:
        """Part of the pseudonymous dataset, as a page may show it."""
        withheld = {each.key for each in self.unsafe_columns if each.fate == "withheld"}
        tokens = [name for name in part.accounts if f"accounts.{name}" in withheld]
        accounts = part.accounts.drop(columns=tokens)
        ties, posts = part.ties, _withheld(part.posts)
        if USES in posts and posts[USES].str.startswith("word:").any():
            # The words of one post, or of one moment, could be searched for.
            no_posts = pd.Series(index=ties.index, dtype="str")
            ties = ties.assign(post=no_posts, time=ties["time"].dt.floor("D"))
            posts = posts.drop(columns=USES)
        return replace(part, accounts=accounts, ties=ties, posts=posts)

    def text(self, text: str) -> str:
        """For what the user typed, such as a caption or a group's name."""
        return self._scrubber.text(text)

    def hide(self, members: Members) -> Members:
        real = getattr(self.real, members.kind)["id"]
        nodes = self._nodes(members)
        if len(nodes):
            names = nodes.str.replace("^[a-z]+:", "", regex=True)
            nodes = nodes[self._scrubber.texts(names) == names]
        return _translated(members, real, self._twin.ids[members.kind], nodes)

    def by_hidden_post(self, values: pd.Series) -> pd.Series:
        """A value for each real post, under the posts' new ids and in their order."""
        return values.set_axis(self._twin.ids["posts"]).sort_index()

    def reveal(self, members: Members) -> Members:
        real = getattr(self.real, members.kind)["id"]
        return _translated(members, self._twin.ids[members.kind], real, self._nodes(members))

    def _nodes(self, members: Members) -> pd.Series:
        """The hashtags, domains and words among them, which have no pseudonyms."""
        ids = pd.Series(members.ids if members.kind == "accounts" else (), dtype="str")
        ids = ids[are_nodes(ids)]
        return ids[self.real.rows_of(ids) < 0].reset_index(drop=True) if len(ids) else ids

    @cached_property
    def _twin(self) -> Twin:
        return self.remembered(self._pseudonymous)

    def _pseudonymous(self) -> Twin:
        """Rows are sorted anew: in the real order, a sorted list of names would undo it all."""
        tables, unsafe = {}, []
        for name in _TABLES:
            tables[name], found = self._allowed(name)
            unsafe += found
        accounts, ties, posts = tables.values()
        references = posts.columns.intersection(_POST_REFERENCES)
        dataset = Dataset.build(
            accounts.assign(id=self._account_ids, name=None),
            ties.assign(
                source=self._accounts(ties["source"]),
                target=self._accounts(ties["target"]),
                post=self._posts(ties["post"]),
            ),
            posts.assign(
                id=self._post_ids,
                author=self._accounts(posts["author"]),
                text=self._scrubber.texts(posts["text"]),
                hashtags=self._scrubber.texts(posts["hashtags"]).str.lower(),
                **{name: self._posts(posts[name]) for name in ["reply_to", *references]},
            ),
            directed=self.real.directed,
        )
        ids = {"accounts": self._account_ids, "posts": self._post_ids}
        return Twin(dataset, ids, tuple(sorted(unsafe, key=lambda each: each.label)))

    def _allowed(self, table_name: str) -> tuple[pd.DataFrame, list[UnsafeColumn]]:
        """A table's standard columns, still real, and what may stay of its others."""
        table, (standard, owner) = getattr(self.real, table_name), _TABLES[table_name]
        rows = self.real.rows_of(table[owner])
        owners = np.where(rows < 0, -1 - np.arange(len(rows)), rows)
        kept, unsafe = {}, []
        for name, column in table.items():
            if name in standard or (table_name == "posts" and name in _POST_REFERENCES):
                kept[name] = column
                continue
            shown_as = self._heading(name)
            key, label = f"{table_name}.{name}", f"{table_name}.{shown_as}"
            safe = safe_part(column, owners, self._names) if shown_as == name else None
            if safe is not None and safe.count() == column.count():
                kept[name] = safe
            elif key in self.added_back:
                kept[shown_as] = self._added_back(column)
                unsafe.append(UnsafeColumn(key, label, "added back"))
            elif safe is not None:
                kept[name] = safe
                unsafe.append(UnsafeColumn(key, label, "partly withheld"))
            elif column.count():
                unsafe.append(UnsafeColumn(key, label, "withheld"))
                if table_name == "accounts" and fact_named(name) == "description":
                    # Bots share descriptions, which equal tokens still show.
                    kept[name] = self._tokens(column).mask(column.astype("str") == "", "")
        return pd.DataFrame(kept), unsafe

    def _heading(self, name: str) -> str:
        """A survey may have a column for each person."""
        if is_full_name(name):
            return self.pseudonyms.of(name)
        return name if is_everyday(name) and name.casefold() not in self._names else self.text(name)

    def _added_back(self, column: pd.Series) -> pd.Series:
        """A column such as `manager` holds accounts' ids, which may be too short to scrub."""
        if column.dtype.kind != "O":
            return column
        accounts, scrubbed = self._accounts(column), self._scrubber.texts(column)
        return accounts.fillna(scrubbed) if 2 * accounts.count() > column.count() else scrubbed

    @cached_property
    def _account_ids(self) -> pd.Series:
        ids = self.real.accounts["id"]
        return ids.map(self.pseudonyms.distinct(ids)).astype("str")

    @cached_property
    def _post_ids(self) -> pd.Series:
        return self._tokens(self.real.posts["id"])

    @cached_property
    def _names(self) -> set[str]:
        return {spelling.casefold() for spelling, _ in self._spellings}

    @cached_property
    def _spellings(self) -> list[tuple[str, str]]:
        """In the order of the pseudonyms, since the first of two namesakes gets the name."""
        order = self._account_ids.argsort()
        accounts, pseudonyms = self.real.accounts.iloc[order], self._account_ids.iloc[order]
        naming = [
            name
            for name, column in accounts.items()
            if column.dtype.kind == "O"
            and (_NAMING_COLUMN.search(name) or (_ID_COLUMN.search(name) and not _repeats(column)))
        ]
        return [
            (spelling, pseudonym)
            for name in dict.fromkeys(["id", "name", *naming])
            for spelling, pseudonym in zip(accounts[name].fillna(""), pseudonyms, strict=True)
            if spelling
        ]

    @cached_property
    def _scrubber(self) -> Scrubber:
        texts = self.real.posts["text"].iloc[self._post_ids.argsort()]
        return Scrubber.learn(self._spellings, texts, self.pseudonyms)

    def _accounts(self, ids: pd.Series) -> pd.Series:
        return pd.Series(self._account_ids.array.take(self.real.rows_of(ids), allow_fill=True))

    def _posts(self, ids: pd.Series) -> pd.Series:
        """A reply may name a post that is not in the data."""
        rows = positions(ids.astype("str"), self.real.posts["id"])
        known = pd.Series(self._post_ids.array.take(rows, allow_fill=True))
        return known.fillna(self._tokens(ids[(rows < 0) & ids.notna()]))

    def _tokens(self, texts: pd.Series) -> pd.Series:
        return texts.astype("str").map(self.pseudonyms.token, na_action="ignore").astype("str")


def _repeats(column: pd.Series) -> bool:
    return bool(column.nunique() <= min(MAX_CATEGORIES, column.count() / 2))


def _translated(members: Members, before: pd.Series, after: pd.Series, kept: pd.Series) -> Members:
    """Sorted, so that the order of the ids that came in is lost."""
    rows = positions(pd.Series(members.ids, dtype="str"), before)
    return Members(
        members.kind, tuple(pd.concat([after.iloc[rows[rows >= 0]], kept]).sort_values())
    )


def without_quotes(result: Result) -> Result:
    """Posts can be searched for, so their words would give their authors away."""
    changed = {
        name: _withheld(table)
        for name, table in result.tables.items()
        if table.columns.isin(QUOTING_COLUMNS).any()
    }
    return replace(result, tables=result.tables | changed) if changed else result


def _withheld(table: pd.DataFrame) -> pd.DataFrame:
    quoting = table.columns.intersection(QUOTING_COLUMNS)
    return table.assign(**{name: table[name].mask(table[name] != "", WITHHELD) for name in quoting})
