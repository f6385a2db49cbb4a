"""The `community-history` analysis: how communities persist, split and merge between periods."""

import numpy as np
import pandas as pd

from analytics.communities.naming import named_communities
from analytics.communities.scores import agreement
from analytics.communities.standard import leiden_membership
from analytics.core import citations
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.errors import UnsuitableDataError
from analytics.core.findings import LEVEL
from analytics.core.parallel import in_threads
from analytics.core.params import Params, Seed
from analytics.core.periods import describe, strays_note
from analytics.graph.pairs import Pairs
from analytics.graph.windows import DatedTies, Period
from analytics.stats.significance import q_values

_WANTED_PERIODS, _MOST_PERIODS = 6, 60
_FEWEST_SHARED = 3
_LEAST_SHARE = 0.25  # of a community's accounts that are there in both periods


class HistoryParams(Params):
    period: Period = "auto"
    seed: Seed = 0


def _flows(before: np.ndarray, after: np.ndarray) -> pd.DataFrame:
    """The accounts that each community hands to each of the next period, and whether that counts.

    Any partition hands some accounts to any other, so a flow must beat dealing them out by lot.
    """
    from scipy.stats import hypergeom

    both = (before > 0) & (after > 0)
    moves = pd.DataFrame({"community": before[both], "next_community": after[both]})
    flows = moves.groupby(list(moves)).size().rename("accounts").reset_index()
    left, arrived = (flows.groupby(end)["accounts"].transform("sum") for end in moves)
    is_large = flows["accounts"] >= _FEWEST_SHARED
    tried = int(np.prod([flows[end][is_large].nunique() for end in moves]))
    p = hypergeom.sf(flows["accounts"][is_large] - 1, both.sum(), left[is_large], arrived[is_large])
    beats_chance = np.zeros(len(flows), bool)
    beats_chance[is_large] = q_values(p, tried) < LEVEL
    return flows.assign(
        expected=left * arrived / both.sum(),
        is_heir=beats_chance & (flows["accounts"] >= _LEAST_SHARE * left),
        is_source=beats_chance & (flows["accounts"] >= _LEAST_SHARE * arrived),
    )


def _fates(count: int, flows: pd.DataFrame) -> np.ndarray:
    """What becomes of each of a period's communities."""
    heirs = flows[flows["is_heir"]]
    heir_count = np.bincount(heirs["community"], minlength=count + 1)[1:]
    # One that is too small a part of its heir to be a source of it is taken in by others.
    sources = flows[flows["is_source"] & flows["is_heir"]]["next_community"].value_counts()
    has_company = ~heirs["is_source"] | (heirs["next_community"].map(sources) > 1)
    joins = np.isin(np.arange(1, count + 1), heirs["community"][has_company])
    return np.select(
        [heir_count > 1, joins, heir_count == 1], ["splits", "merges", "persists"], "dissolves"
    )


def _history(inputs: DatasetInputs, params: HistoryParams, context: Context) -> Result:
    dataset = inputs.dataset
    dated = DatedTies.of(dataset, params.period, _WANTED_PERIODS, equal=False)
    count, labels = len(dated.periods), dated.periods.labels
    if not 2 <= count <= _MOST_PERIODS:
        raise UnsuitableDataError(
            f"Following communities needs 2 to {_MOST_PERIODS} periods with enough ties, and this "
            f"has {count}."
        )

    def partition(period: int) -> tuple[np.ndarray, pd.DataFrame]:
        pairs = Pairs.of(dated.during(period, period))
        found = leiden_membership(pairs.matrix(), params.seed)
        tied, _ = pairs.among(found > 0)
        return found, named_communities(dataset.accounts[found > 0], tied, found[found > 0], None)

    context.progress(0, "Finding each period's communities")
    found, named = zip(*in_threads(partition, range(count)), strict=True)
    flows = [_flows(found[at], found[at + 1]) for at in range(count - 1)]
    fates = [*(_fates(len(named[at]), each) for at, each in enumerate(flows)), None]
    alike = [agreement(found[at], found[at + 1]) for at in range(count - 1)]

    def by_period(tables: list[pd.DataFrame]) -> pd.DataFrame:
        rows = pd.concat(tables, keys=range(1, len(tables) + 1), names=["period"])
        return rows.reset_index(level="period").reset_index(drop=True)

    members = by_period(
        [
            pd.DataFrame({"id": dataset.accounts["id"], "community": each})[each > 0]
            for each in found
        ]
    )
    communities = by_period(
        [
            each.drop(columns="named_after").assign(fate=fate)
            for each, fate in zip(named, fates, strict=True)
        ]
    )
    every_flow, returning = by_period(flows), sum(each.accounts for each in alike)
    together = every_flow["accounts"][every_flow["is_heir"]].sum()
    return Result(
        summary={
            "periods": count,
            "period": dated.periods.rule,
            "returning": returning,
            "stay_together": float(together / returning) if returning else None,
            "ari": float(sum((each.ari or 0) * each.accounts for each in alike) / returning)
            if returning
            else None,
        },
        tables={
            "periods": pd.DataFrame(
                {
                    "period": range(1, count + 1),
                    "label": labels,
                    "accounts": [np.count_nonzero(each) for each in found],
                    "returning": [0, *(each.accounts for each in alike)],
                    "ari": np.array([None, *(each.ari for each in alike)], float),
                }
            ),
            "communities": communities.astype({"fate": "str"}),
            "flows": every_flow,
            "members": members.assign(
                group=members["period"].astype("str") + "." + members["community"].astype("str")
            ),
        },
        methods=(
            f"Dated ties were cut into {describe(dated.periods.rule)}, and each period's "
            "communities were found from its ties alone by the Leiden algorithm (seed "
            f"{params.seed}). A later community was an heir of an earlier one if it took at least "
            f"{_LEAST_SHARE:.0%} of the accounts that came back, and {_FEWEST_SHARED} or more, and "
            "more than by lot (Fisher's one-sided test, at a false discovery rate of 5%). A "
            "community with several heirs splits, one that shares its heir merges, and one with "
            "none dissolves. Successive partitions were compared by the adjusted Rand index "
            "(Hubert & Arabie, 1985)."
        ),
        citations=(citations.TRAAG_2019, citations.HUBERT_ARABIE_1985),
        notes=strays_note(dated.periods.strays),
        rows_are={"members": "accounts"},
    )


ANALYSIS = Analysis(
    name="community-history",
    description="Each period's communities, and how they persist, split and merge.",
    inputs=DatasetInputs,
    params=HistoryParams,
    compute=_history,
    needs=("ties", "times"),
)
