"""The `carriers` analysis: whether hop-skippers and Simmelian ties carried what really spread.

Time is cut into periods. A cascade is judged by the network as it stood before its period, since
its own reposts would otherwise make the ties that explain it.
"""

from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from analytics.amplification.cascades import KINDS, Cascades, KindChoice, TreeKind
from analytics.core import citations
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.dataset import Dataset
from analytics.core.errors import UnsuitableDataError
from analytics.core.selection import standing_types, with_their_accounts
from analytics.graph.forest import NO_PARENT
from analytics.graph.partitions import NO_COMMUNITY
from analytics.network.api import COHESION, NetworkParams
from analytics.stats.matching import matched_difference
from analytics.text.reposts import Reposts

_COLUMNS = {
    "passings": ["period", "id", "account", "hop_skipper", "degree", "rank", "new_communities"],
    "ties": ["period", "source", "target", "simmelian", "posts", "carried"],
}


class CarriersParams(NetworkParams):
    kind: KindChoice = Field(
        "auto",
        title="Passing on is",
        description="Reposting or replying. auto takes the one that more posts do.",
    )
    periods: int = Field(
        6,
        ge=2,
        le=30,
        title="Periods",
        description="How many times the network is taken anew. Each period has as many posts.",
    )


def _passings(nodes: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """Each account's first part in each cascade, up to the first hop-skipper's.

    Later ones are no controls, since a hop-skipper has by then had its effect.
    """
    rows = nodes[nodes["account"] >= 0].sort_values(["root", "is_child"], kind="stable")
    rows = rows.drop_duplicates(["root", "account"]).join(known, on="account")
    is_new = (rows["community"] > NO_COMMUNITY) & ~rows.duplicated(["root", "community"])
    reached = is_new.groupby(rows["root"])
    rows["new_communities"] = reached.transform("sum") - reached.cumsum()
    rows = rows[rows["is_child"]]
    rows["rank"] = rows.groupby("root").cumcount() + 1
    rows["hop_skipper"] = rows["hop_skipper"].eq(True)
    earlier = rows.groupby("root")["hop_skipper"].cumsum() - rows["hop_skipper"]
    return rows[(earlier == 0) & (rows["degree"] > 0)].astype({"degree": int})


def _chances(nodes: pd.DataFrame, mutual: pd.DataFrame, degree: pd.Series) -> pd.DataFrame:
    """Each way along each mutual tie: the `source`'s posts, and those that the `target` took up."""
    back = mutual.rename(columns={"source": "target", "target": "source"})
    posts = nodes["account"][nodes["can_be_passed_on"]].value_counts().rename("posts")
    taken = nodes[nodes["is_child"]].drop_duplicates(["parent", "account"])
    carried = taken.groupby(["from", "account"]).size().rename("carried")
    ties = pd.concat([mutual, back]).join(posts, on="source", how="inner")
    ties = ties.join(carried, on=["source", "target"]).fillna({"carried": 0})
    degrees = {f"{end}_degree": ties[end].map(degree) for end in ("source", "target")}
    return ties.astype({"carried": int}).assign(**degrees)


def _strata(period: pd.Series, *counts: pd.Series) -> np.ndarray:
    """Alike in period, and in each count to within about two fifths."""
    steps = [np.floor(2 * np.log2(each.to_numpy(float))) for each in counts]
    return period.groupby([period, *steps]).ngroup().to_numpy(int)


def _hop_skippers(rows: pd.DataFrame, accounts: int) -> tuple[dict[str, Any], np.ndarray]:
    is_case, account = rows["hop_skipper"].to_numpy(bool), rows["account"].to_numpy(int)
    found, weight = matched_difference(
        rows["new_communities"].to_numpy(float),
        is_case,
        _strata(rows["period"], rows["degree"], rows["rank"]),
        (account, accounts + rows["root"].to_numpy(int)),
    )
    return found | {"accounts": len(np.unique(account[is_case & (weight > 0)]))}, weight


def _simmelian(rows: pd.DataFrame) -> tuple[dict[str, Any], np.ndarray]:
    is_case = rows["simmelian"].to_numpy(bool)
    source, target = (rows[end].to_numpy(int) for end in ("source", "target"))
    found, weight = matched_difference(
        (rows["carried"] / rows["posts"]).to_numpy(float),
        is_case,
        _strata(rows["period"], rows["source_degree"], rows["target_degree"]),
        (source, target),
    )
    pairs = np.sort(np.column_stack([source, target]), axis=1)
    fewest = min(len(np.unique(pairs[side & (weight > 0)], axis=0)) for side in (is_case, ~is_case))
    return found | {"ties": fewest, "carried": int(rows["carried"][weight > 0].sum())}, weight


def _nodes(dataset: Dataset, cascades: Cascades) -> pd.DataFrame:
    forest, account = cascades.forest, dataset.rows_of(cascades.nodes["author"])
    is_child = forest.parent != NO_PARENT
    nodes = {
        "id": cascades.nodes["id"],
        "account": account,
        "root": forest.root,
        "parent": forest.parent,
        "from": np.where(is_child, account[forest.parent], -1),
        "is_child": is_child,
        "can_be_passed_on": ~cascades.nodes["is_repost"] | (forest.size > 1),
        "start": cascades.starts,
    }
    return pd.DataFrame(nodes).dropna(subset="start")


def _carriers(inputs: DatasetInputs, params: CarriersParams, context: Context) -> Result:
    dataset, reposts = inputs.dataset, Reposts.of(inputs.dataset)
    made = {kind: Cascades.of(reposts, kind) for kind in KINDS if params.kind in ("auto", kind)}
    kind = max(made, key=lambda each: len(made[each].children))
    nodes = _nodes(dataset, made[kind])
    if nodes.empty:
        raise UnsuitableDataError("This test needs posts with dates, and this data has none.")
    starts = nodes["start"][nodes["is_child"]].sort_values()
    cuts = (
        starts.iloc[np.arange(params.periods) * len(starts) // params.periods].unique()
        if len(starts)
        else []
    )
    period = pd.Index(cuts, dtype=starts.dtype).searchsorted(nodes["start"], "right")
    settings = NetworkParams(top_percent=params.top_percent, seed=params.seed)
    parts: dict[str, list[pd.DataFrame]] = {name: [] for name in _COLUMNS}
    # Ties that never carry a date, such as follows, stand from the start.
    stands = dataset.ties["type"].isin(standing_types(dataset)) & dataset.ties["post"].isna()
    times, no_posts = dataset.ties["time"], np.zeros(len(dataset.posts), bool)
    for number, cut in enumerate(cuts, 1):
        context.progress(number / (len(cuts) + 1), "Taking the network as it stood before")
        earlier = with_their_accounts(dataset, ((times < cut) | stands).to_numpy(), no_posts)
        if not earlier.tie_count:
            continue
        network = context.result(COHESION, DatasetInputs(earlier), settings).tables
        known = network["accounts"][["community", "degree", "hop_skipper"]]
        known = known.set_axis(dataset.rows_of(network["accounts"]["id"]))
        mutual = network["mutual_ties"]
        ends = {end: dataset.rows_of(mutual[end]) for end in ("source", "target")}
        mutual = pd.DataFrame(ends | {"simmelian": mutual["simmelian_triads"].to_numpy() > 0})
        own = nodes[period == number]
        parts["passings"].append(_passings(own, known).assign(period=number))
        parts["ties"].append(_chances(own, mutual, known["degree"]).assign(period=number))

    summary: dict[str, Any] = {"kind": kind, "periods": len(parts["ties"])}
    summary |= {"hop_skippers": None, "simmelian_ties": None}
    tables = {
        name: pd.DataFrame(columns=[*columns, "weight"]) for name, columns in _COLUMNS.items()
    }
    if summary["periods"]:
        passings, ties = (pd.concat(each, ignore_index=True) for each in parts.values())
        summary["hop_skippers"], passings["weight"] = _hop_skippers(passings, len(dataset.accounts))
        summary["simmelian_ties"], ties["weight"] = _simmelian(ties)
        ids = dataset.accounts["id"].array
        for name, rows in (("passings", passings), ("ties", ties)):
            rows = rows.loc[rows["weight"] > 0, tables[name].columns].reset_index(drop=True)
            named = rows.columns.intersection(["account", "source", "target"])
            tables[name] = rows.assign(**{column: ids.take(rows[column]) for column in named})
    return Result(
        summary,
        tables,
        _methods(params, kind),
        (citations.INUWA_DUTSE_2019, citations.KRACKHARDT_1999),
        ("Matching shows what goes together, and not what causes what.",),
        rows_are={"passings": "posts", "ties": "pairs"},
    )


def _methods(params: CarriersParams, kind: TreeKind) -> str:
    return (
        f"To pass a post on was to {'repost' if kind == 'repost' else 'reply to'} it. Cascades "
        f"were dealt by their starts into {params.periods} periods of about as many posts. Each "
        "period's degrees, Leiden communities, Simmelian ties (Krackhardt, 1999) and hop-skippers "
        f"(the top {params.top_percent:g}%; Inuwa-Dutse et al., 2019) came from the ties made "
        "before it, and from undated ones such as follows. The first hop-skipper in a cascade was "
        "compared with other accounts of like degree that came at a like place in cascades of that "
        "period which no hop-skipper had yet joined; the outcome was the number of communities "
        "that the cascade reached only afterwards. Each way along a Simmelian tie was compared "
        "with other mutual ties between accounts of like degrees; the outcome was the share of one "
        "account's posts that the other passed on. Like meant within a factor of 1.4. The 95% "
        "intervals allow for rows that share an account or a cascade."
    )


ANALYSIS = Analysis(
    name="carriers",
    description="Whether hop-skippers and Simmelian ties carried the observed cascades further.",
    inputs=DatasetInputs,
    params=CarriersParams,
    compute=_carriers,
    needs=("ties", "times"),
)
