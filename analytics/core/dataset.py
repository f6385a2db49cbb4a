"""The Dataset: accounts, ties and posts in canonical form. Every reader ends here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from analytics.core.display import as_html
from analytics.core.errors import InputError
from analytics.core.fingerprint import fingerprint

TIME = "datetime64[us, UTC]"

# These columns are always present, and blank where the data lacks them.
ACCOUNT_COLUMNS = {
    "id": "str",
    "name": "str",
    "followers": "Int64",
    "following": "Int64",
    "verified": "boolean",
}
TIE_COLUMNS = {
    "source": "str",
    "target": "str",
    "type": "str",
    "weight": "float64",
    "time": TIME,
    "post": "str",
}
POST_COLUMNS = {
    "id": "str",
    "author": "str",
    "time": TIME,
    "text": "str",
    "reply_to": "str",
    "hashtags": "str",  # lower case, without "#", joined by spaces
}

UNTYPED_TIE = "tie"
_FEW = 8

Content = Literal["accounts", "ties", "direction", "text", "times"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Three tables that never change. Make one with `Dataset.build`.

    Row i of `accounts` is row and column i of `adjacency`. A row of `ties` is one event, so a
    pair may repeat, and self-ties are kept there although no measure counts them. A post's
    author may be blank, and in a network of hashtags or words (`nodes.py`) is not among the rows.
    """

    accounts: pd.DataFrame
    ties: pd.DataFrame
    posts: pd.DataFrame
    directed: bool = True

    @classmethod
    def build(
        cls,
        accounts: pd.DataFrame | None = None,
        ties: pd.DataFrame | None = None,
        posts: pd.DataFrame | None = None,
        *,
        directed: bool = True,
    ) -> "Dataset":
        """Complete the columns, add accounts that only ties or posts name, and sort the rows."""
        accounts = _with_columns(accounts, ACCOUNT_COLUMNS)
        ties = _with_columns(ties, TIE_COLUMNS).fillna({"type": UNTYPED_TIE, "weight": 1.0})
        posts = _with_columns(posts, POST_COLUMNS).fillna({"text": "", "hashtags": ""})
        if ties[["source", "target"]].isna().any(axis=None):
            raise ValueError("Every tie needs a source and a target.")
        for table, rows in (("account", accounts), ("post", posts)):
            if rows["id"].isna().any() or not rows["id"].is_unique:
                raise ValueError(f"Every {table} needs an id of its own.")

        named = pd.concat([accounts["id"], ties["source"], ties["target"], posts["author"]])
        ids = named.drop_duplicates().dropna().sort_values()
        accounts = accounts.set_index("id").reindex(pd.Index(ids, name="id")).reset_index()
        # Sorting on row numbers gives the order of sorting on ids, several times faster.
        tie_keys = ties.assign(
            source=positions(ties["source"], ids), target=positions(ties["target"], ids)
        )
        return cls(
            accounts,
            ties.take(_sorted_rows(tie_keys)).reset_index(drop=True),
            posts.take(_sorted_rows(posts[["time", "id"]])).reset_index(drop=True),
            directed,
        )

    @cached_property
    def identity(self) -> str:
        """A hash of the content and of whether it is directed."""
        return fingerprint(self.accounts, self.ties, self.posts, self.directed)

    @cached_property
    def tie_ends(self) -> tuple[np.ndarray, np.ndarray]:
        """For each row of `ties`, the rows in `accounts` of its source and its target."""
        return self.rows_of(self.ties["source"]), self.rows_of(self.ties["target"])

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """Summed weights from row to column, without self-ties; symmetric if undirected.

        A stored entry is a tie even where its weight is zero or negative.
        """
        source, target = self.tie_ends
        between_two = source != target
        source, target = source[between_two], target[between_two]
        weight = self.ties["weight"].to_numpy()[between_two]
        if not self.directed:
            source, target = np.concatenate([source, target]), np.concatenate([target, source])
            weight = np.tile(weight, 2)
        size = len(self.accounts)
        return sparse.csr_array((weight, (source, target)), shape=(size, size))

    @property
    def tie_count(self) -> int:
        """Distinct pairs, ordered if directed, without self-ties."""
        return int(self.adjacency.nnz) // (1 if self.directed else 2)

    @cached_property
    def contents(self) -> frozenset[Content]:
        """What the data has, for analyses to hold against what they need."""
        present: dict[Content, bool] = {
            "accounts": len(self.accounts) > 0,
            "ties": self.tie_count > 0,
            "direction": self.directed,
            "text": (self.posts["text"] != "").any(),
            "times": self.posts["time"].notna().any() or self.ties["time"].notna().any(),
        }
        return frozenset(content for content, found in present.items() if found)

    def rows_of(self, ids: pd.Series) -> np.ndarray:
        """The row in `accounts` of each id, or -1."""
        return positions(ids, self.accounts["id"])

    def row_of(self, account: str) -> int:
        rows = np.flatnonzero(self.accounts["id"] == account)
        if not len(rows):
            raise InputError(f"There is no account '{account}' in this selection.")
        return int(rows[0])

    def keeping(self, *, accounts: np.ndarray, ties: np.ndarray, posts: np.ndarray) -> "Dataset":
        """The rows that three masks pick. Rows stay in canonical order."""
        return Dataset(
            self.accounts[accounts].reset_index(drop=True),
            self.ties[ties].reset_index(drop=True),
            self.posts[posts].reset_index(drop=True),
            self.directed,
        )

    def _repr_html_(self) -> str:
        counts = {"accounts": len(self.accounts), "ties": self.tie_count, "posts": len(self.posts)}
        facts = {name: f"{count:,}" for name, count in counts.items()}
        times = pd.concat([self.ties["time"], self.posts["time"]]).dropna()
        if len(times):
            facts["dates"] = f"{times.min():%Y-%m-%d} to {times.max():%Y-%m-%d}"
        return as_html(
            "Dataset" if self.directed else "Dataset, undirected",
            facts,
            {name: getattr(self, name) for name in counts},
            ["A pair counts as one tie, but has a row for each event."]
            * (len(self.ties) > self.tie_count),
        )


def positions(values: pd.Series, among: pd.Series) -> np.ndarray:
    """Where each text stands in `among`, or -1. Far faster than pandas on a million strings."""
    wanted, known = (pa.array(each, pa.large_string()) for each in (values, among))
    rows = None
    if _FEW * len(wanted) < len(known):  # looking a text up is far quicker than indexing it
        rows = np.flatnonzero(pc.is_in(known, value_set=wanted))
        known = known.take(rows)
    found = np.asarray(pc.index_in(wanted, value_set=known).fill_null(-1), dtype=np.int32)
    return found if rows is None else np.append(rows, -1).astype(np.int32)[found]


def _with_columns(table: pd.DataFrame | None, columns: Mapping[str, str]) -> pd.DataFrame:
    """The standard columns in their types, then any others in the order of their names."""
    table = pd.DataFrame() if table is None else table.reset_index(drop=True)
    standard = {
        name: table[name].astype(dtype)
        if name in table
        else pd.Series(index=table.index, dtype=dtype)
        for name, dtype in columns.items()
    }
    others = {name: _as_attribute(table[name]) for name in sorted(set(table) - set(columns))}
    return pd.DataFrame(standard | others)


def _as_attribute(column: pd.Series) -> pd.Series:
    """One of five types, each able to hold blanks and to pass through Parquet unchanged."""
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind in {"datetime", "datetime64"}:
        return pd.to_datetime(column, utc=True).astype(TIME)
    dtypes = {
        "boolean": "boolean",
        "integer": "Int64",
        "floating": "float64",
        "mixed-integer-float": "float64",
    }
    return column.astype(dtypes.get(kind, "str"))


def _sorted_rows(keys: pd.DataFrame) -> np.ndarray:
    table = pa.Table.from_pandas(keys, preserve_index=False)
    return pc.sort_indices(table, [(name, "ascending") for name in table.column_names]).to_numpy()
