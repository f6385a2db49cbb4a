"""The `coordination` analysis: pairs that act together more often than chance, and their groups."""

import numpy as np
import pandas as pd
from pydantic import Field
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from analytics.amplification.coordination.pairs import (
    SHARES_A_PERIOD,
    WINDOWS_A_PERIOD,
    WINDOWS_AN_OCCASION,
    meeting_pairs,
)
from analytics.amplification.coordination.shares import KINDS, shares_of
from analytics.core import citations
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.dataset import Dataset
from analytics.core.findings import LEVEL
from analytics.core.params import Params
from analytics.graph.partitions import NO_COMMUNITY, numbered_by_size
from analytics.stats.significance import q_values

NOT_INTENT = (
    "This shows timing, not intent: a campaign, a shared tool and one newsroom's accounts look "
    "alike."
)
# Twice is too thin to name anyone on, however unlikely the model finds it.
FEWEST_OCCASIONS = 3
_SECOND = 1_000_000
_CLOCKS = {"day": 86_400, "hour": 3600, "minute": 60}


class CoordinationParams(Params):
    window: int = Field(
        60,
        ge=1,
        le=86_400,
        title="Window (seconds)",
        description="How far apart two accounts may pass on an item and still count as together.",
    )
    min_shared: int = Field(
        2,
        ge=1,
        le=1000,
        title="Shared items",
        description="The fewest different items that a pair must pass on together to be listed.",
    )
    min_size: int = Field(
        3, ge=2, le=1000, title="Smallest group", description="The fewest accounts in a group."
    )


def _too_coarse(times: np.ndarray, window: int) -> str | None:
    """The unit that all times are rounded to, if the window is shorter than it."""
    for name, seconds in _CLOCKS.items():
        if (
            len(times) > 1
            and seconds > window
            and not ((times - times[0]) % (seconds * _SECOND)).any()
        ):
            return name
    return None


def _q_values(pairs: pd.DataFrame, tried: int, size: int) -> pd.Series:
    """The larger of two false discovery rates: among all `tried`, and in the pair's own audience.

    The second is taken within each cluster, lest a real ring lend its credit to a club of fans.
    """
    overall = pd.Series(q_values(pairs["p_value"].to_numpy(), tried), pairs.index)
    passing = pairs[overall < LEVEL]
    cluster = _grouped(passing, size, 2)[passing["source"]]
    local = (
        passing["as_lucky"].groupby(cluster).transform(lambda each: q_values(each.to_numpy(), 1))
    )
    return overall.clip(lower=local.reindex(pairs.index, fill_value=0))


def _grouped(passing: pd.DataFrame, size: int, fewest: int) -> np.ndarray:
    ends = (passing["source"], passing["target"])
    links = sparse.coo_array((np.ones(len(passing), bool), ends), (size, size))
    component = connected_components(links, directed=False)[1]
    return numbered_by_size(component, np.bincount(component)[component] >= fewest)


def _evidence(
    dataset: Dataset, shares: pd.DataFrame, group: np.ndarray, window: int
) -> pd.DataFrame:
    """The members' posts that lie within the window of another member's, numbered by `burst`."""
    rows = shares.assign(group=group[shares["account"]]).query("group > 0")
    rows = rows.sort_values(["group", "item"], kind="stable")
    steps = rows[["group", "item", "time"]].diff()
    rows["burst"] = (steps["group"].ne(0) | steps["item"].ne(0) | (steps["time"] > window)).cumsum()
    rows = rows[rows.groupby("burst")["account"].transform("nunique") > 1].sort_values("post")
    posts = dataset.posts.iloc[rows["post"]].reset_index(drop=True)
    return posts[["id", "author", "time"]].assign(
        group=rows["group"].to_numpy(),
        burst=pd.factorize(rows["burst"])[0] + 1,
        item=pd.factorize(rows["item"])[0] + 1,
        kind=pd.array(np.take(KINDS, rows["kind"]), "str"),
        text=posts["text"],
    )


def _groups(group: np.ndarray, pairs: pd.DataFrame, evidence: pd.DataFrame) -> pd.DataFrame:
    within, acts = pairs.query("group > 0").groupby("group"), evidence.groupby("group")
    times = evidence.groupby(["group", "burst"])["time"]
    table = {
        "accounts": pd.Series(group[group > 0]).value_counts(),
        "pairs": within.size(),
        "items": acts["item"].nunique(),
        "bursts": acts["burst"].nunique(),
        "posts": acts.size(),
        "mostly": acts["kind"].agg(lambda kinds: kinds.mode().iat[0]),
        "median_burst_seconds": (times.max() - times.min())
        .dt.total_seconds()
        .groupby("group")
        .median(),
        "first": acts["time"].min(),
        "last": acts["time"].max(),
        "q_value": within["q_value"].min(),
    }
    return pd.DataFrame(table).sort_index().rename_axis("group").reset_index()


def _coordination(inputs: DatasetInputs, params: CoordinationParams, context: Context) -> Result:
    dataset, window = inputs.dataset, params.window * _SECOND
    context.progress(0, "Finding what each post passes on")
    shares = shares_of(dataset)
    pairs, listed_from, count, paired = meeting_pairs(shares, window, params.min_shared, context)
    clock = _too_coarse(shares["time"].to_numpy(), params.window)
    able = int(np.count_nonzero(np.bincount(shares["account"]) >= FEWEST_OCCASIONS))
    tested = pairs[(pairs["occasions"] >= FEWEST_OCCASIONS) & (clock is None)]
    q_value = _q_values(tested, able * (able - 1) // 2, len(dataset.accounts))
    pairs = pairs.drop(columns="as_lucky").assign(
        q_value=q_value.reindex(pairs.index, fill_value=1.0)
    )
    passes = pairs["q_value"] < LEVEL
    group = _grouped(pairs[passes], len(dataset.accounts), params.min_size)
    pairs["group"] = np.where(passes, group[pairs["source"]], NO_COMMUNITY)
    pairs = pairs.sort_values(["q_value", "p_value", "source", "target"], ignore_index=True)
    evidence, ids = _evidence(dataset, shares, group, window), dataset.accounts["id"].array
    ends = pairs[["source", "target"]].to_numpy()
    accounts = dataset.accounts[["id", "name"]].assign(
        group=group,
        partners=np.bincount(ends[pairs["q_value"] < LEVEL].ravel(), minlength=len(ids)),
        shares=np.bincount(shares["account"], minlength=len(ids)),
        shares_together=np.bincount(dataset.rows_of(evidence["author"]), minlength=len(ids)),
    )
    coarse = f"The times are whole {clock}s, so no pair can be tested in a shorter window."
    cut = f"Of so many pairs, only those with {listed_from} items or more are listed and tested."
    notes = [coarse] if clock else [NOT_INTENT] * bool(count)
    return Result(
        summary={
            "shares": len(shares),
            "pairs": count,
            "accounts_in_pairs": paired,
            "listed_from": listed_from,
            "pairs_passing": int(passes.sum()),
            "groups": int(group.max(initial=0)),
            "accounts_in_groups": int(np.count_nonzero(group)),
            "window": params.window,
            "shortest_window": _CLOCKS[clock] if clock else None,
        },
        tables={
            "pairs": pairs.assign(source=ids.take(ends[:, 0]), target=ids.take(ends[:, 1])),
            "groups": _groups(group, pairs, evidence),
            "accounts": accounts,
            "evidence": evidence,
        },
        methods=_methods(params, listed_from),
        citations=(citations.GIGLIETTO_2020, citations.PACHECO_2021),
        notes=(*notes, *[cut] * (listed_from > params.min_shared)),
        rows_are={"accounts": "accounts", "pairs": "pairs", "evidence": "posts"},
    )


def _methods(params: CoordinationParams, listed_from: int) -> str:
    return (
        "Two accounts met on an item if they reposted the same post, shared the same link or "
        f"posted near-identical text within {params.window:,} seconds (Giglietto et al., 2020; "
        "Pacheco et al., 2021); a post counted for one item. Pairs that met on at least "
        f"{listed_from} different items were listed. Meetings within "
        f"{WINDOWS_AN_OCCASION} windows of each other counted as one occasion, and a pair's "
        "occasions were tested against a binomial null. Its mean was the number of meetings "
        f"expected if the shares of each period (about {SHARES_A_PERIOD:,} of them, over at least "
        f"{WINDOWS_A_PERIOD} windows) were dealt out anew, keeping every account's activity and "
        "every item's timing, plus the number expected of the pair's common taste, as shown by "
        "the items that both shared without meeting. The "
        "false discovery rate was held at 5% over all pairs of accounts that could have had "
        f"{FEWEST_OCCASIONS} occasions, and no pair passed with fewer. It was also held at 5% "
        "within the audience of each pair's items, given those items' timing. "
        f"A group is {params.min_size} or more accounts connected by pairs that passed. "
        f"{NOT_INTENT}"
    )


ANALYSIS = Analysis(
    name="coordination",
    description="Accounts that pass on the same things within moments, more often than chance.",
    inputs=DatasetInputs,
    params=CoordinationParams,
    compute=_coordination,
    needs=("accounts", "times"),
)
