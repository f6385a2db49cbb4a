"""A dataset as the nodes and edges of a graph file, with what analyses have found about them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.core.analysis import Result
from analytics.core.dataset import ACCOUNT_COLUMNS, UNTYPED_TIE, Dataset

# The analyses whose columns a graph file gets, unless the user names others.
MEASURES = ("network", "structure", "communities", "bots")

# Gephi and networkx use these names themselves.
_RESERVED = {"nodes": {"label"}, "edges": {"id", "key", "relation", "events"}}
_SLICE = 20_000


@dataclass(frozen=True)
class Graph:
    nodes: pd.DataFrame  # id, label, x, y and attributes
    edges: pd.DataFrame  # source, target, weight, relation and attributes
    directed: bool
    # The time of each dated tie, in order, under the row of its edge.
    times: pd.Series


def graph_of(
    dataset: Dataset, results: Mapping[str, Result] | None = None, layout: Result | None = None
) -> Graph:
    """An edge sums the ties of one pair and type, since Gephi would merge them on its own terms."""
    nodes = _unreserved(dataset.accounts, "nodes").rename(columns={"name": "label"})
    edges, times = _edges(dataset)
    found = {"accounts": nodes[["id"]], "pairs": edges[["source", "target"]]}
    for analysis, result in (results or {}).items():
        for table, kind in result.rows_are.items():
            if kind in found:
                rows = _named(result, table)
                is_mutual = not dataset.directed or table == "mutual_ties"
                found[kind] = _joined(found[kind], rows, kind, analysis, both_ways=is_mutual)
    measures = found["accounts"].drop(columns=list(ACCOUNT_COLUMNS), errors="ignore")
    if layout and not layout.summary["saved_positions"]:
        x, y = layout.tables["accounts"].set_index("id").loc[nodes["id"]].to_numpy().T
        measures = measures.assign(x=x, y=-y)  # up is positive in Gephi, and negative on a screen
    nodes = _beside(nodes, measures)
    edges = _beside(edges, found["pairs"].drop(columns=["source", "target"]))
    return Graph(
        _filled(nodes, "id"), _filled(edges, "source", "target", "weight"), dataset.directed, times
    )


def slices(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """A few thousand rows at a time, so that the text of a large graph is never whole in memory."""
    for start in range(0, len(rows), _SLICE):
        yield rows.iloc[start : start + _SLICE]


def _edges(dataset: Dataset) -> tuple[pd.DataFrame, pd.Series]:
    ties = _unreserved(dataset.ties.drop(columns="post"), "edges")
    source, target = dataset.tie_ends
    if not dataset.directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    groups = ties.groupby([source, target, pd.factorize(ties["type"], sort=True)[0]])
    edges = ties.loc[groups.head(1).index].set_axis(groups.ngroup()[groups.head(1).index])
    edges = edges.sort_index().assign(
        weight=groups["weight"].sum().to_numpy(), time=groups["time"].min().array
    )
    if len(edges) < len(ties):
        edges["events"] = groups.size().to_numpy()
    is_typed = edges["type"] != UNTYPED_TIE
    times = ties["time"].set_axis(groups.ngroup()).dropna().sort_values().sort_index(kind="stable")
    return edges.assign(relation=edges["type"].where(is_typed)).drop(columns="type"), times


def _named(result: Result, table: str) -> pd.DataFrame:
    rows = result.tables[table]
    if "likely_bot" in rows:  # each signal's share means little away from its page
        return rows.filter(["id", "score", "likely_bot"]).rename(columns={"score": "bot_score"})
    names = result.tables.get("communities")
    if table != "membership" or names is None or "name" not in names:
        return rows
    return rows.assign(community_name=rows["community"].map(names.set_index("community")["name"]))


def _joined(
    found: pd.DataFrame, rows: pd.DataFrame, kind: str, analysis: str, *, both_ways: bool
) -> pd.DataFrame:
    """Columns that an earlier table had are kept under the analysis's name, if they differ."""
    keys = ["id"] if kind == "accounts" else ["source", "target"]
    if kind == "pairs" and both_ways:
        rows = pd.concat([rows, rows.rename(columns={"source": "target", "target": "source"})])
    with_blanks = {"i": "Int64", "u": "Int64", "b": "boolean"}
    rows = rows.drop_duplicates(keys).astype(
        {name: with_blanks.get(dtype.kind, dtype) for name, dtype in rows.dtypes.items()}
    )
    new = found[keys].merge(rows, how="left", on=keys).drop(columns=keys).set_axis(found.index)
    for name in new.columns.intersection(found.columns):
        column = new.pop(name)
        if not _are_same(column, found[name]):
            new[f"{analysis}_{name}"] = column
    return pd.concat([found, new], axis="columns")


def _beside(own: pd.DataFrame, computed: pd.DataFrame) -> pd.DataFrame:
    """The data's own column gives way to a computed one of the same name."""
    for name in computed.columns.intersection(own.columns):
        if _are_same(own[name], computed[name]) or name in ("weight", "time", "relation", "label"):
            computed = computed.drop(columns=name)
        else:
            own = own.rename(columns={name: _free(name, own)})
    return pd.concat([own, computed], axis="columns")


def _are_same(one: pd.Series, other: pd.Series) -> bool:
    return bool(one.astype("str").equals(other.astype("str")))


def _unreserved(rows: pd.DataFrame, part: str) -> pd.DataFrame:
    return rows.rename(columns={name: _free(name, rows) for name in _RESERVED[part]})


def _free(name: str, rows: pd.DataFrame) -> str:
    while name in rows:
        name = f"original_{name}"
    return name


def _filled(rows: pd.DataFrame, *needed: str) -> pd.DataFrame:
    return rows[[name for name in rows if name in needed or rows[name].notna().any()]]
