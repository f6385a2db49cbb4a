"""The `compare-cascades` analysis: whether one group's cascades are larger, deeper or quicker."""

from typing import Literal, get_args

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.special import stdtr, stdtrit

from analytics.amplification.cascades import KindChoice
from analytics.amplification.conversations import commoner_kind, trees_of
from analytics.amplification.post_groups import GroupInputs, GroupParams, groups_of
from analytics.core.analysis import Analysis, Context, FocusedInputs, Result
from analytics.core.dataset import positions
from analytics.core.findings import FEWEST_UNITS
from analytics.core.units import alone_where_unknown
from analytics.stats.ratios import ratios
from analytics.stats.significance import bonferroni

Measure = Literal[
    "size",
    "depth",
    "breadth",
    "structural_virality",
    "seconds_to_first_reply",
    "seconds_to_half_size",
]
MEASURES: tuple[Measure, ...] = get_args(Measure)
MOST_GROUPS = 12


class ComparisonParams(GroupParams):
    kind: KindChoice = Field(
        "auto",
        title="Trees of",
        description="Replies or reposts. auto takes the kind that more posts are in.",
    )


def _means(values: pd.Series, trees: pd.DataFrame) -> pd.DataFrame:
    """Each group's `mean`, with its `variance` from leaving out one cluster at a time."""
    parts = values.groupby([trees["group"], trees["cluster"]]).agg(["sum", "count"])
    parts = parts[parts["count"] > 0]
    whole = parts.groupby("group").transform("sum")
    without = (whole["sum"] - parts["sum"]) / (whole["count"] - parts["count"])
    groups = parts.assign(square=parts["count"] ** 2).groupby("group").sum()
    clusters = parts.groupby("group").size()
    means = {
        "cascades": groups["count"],
        "mean": groups["sum"] / groups["count"],
        "variance": without.groupby("group").var() * (clusters - 1) ** 2 / clusters,
        "dof": (groups["count"] ** 2 / groups["square"] - 1).clip(lower=1),
    }
    return pd.DataFrame(means)


def _logged(trees: pd.DataFrame, measure: Measure) -> tuple[pd.DataFrame, int]:
    """The means of the logarithms, and what was added first to a measure that can be 0."""
    added = int(measure == "depth" or measure.startswith("seconds"))
    return _means(np.log(trees[measure].astype(float) + added), trees), added


def _described(trees: pd.DataFrame, measure: Measure) -> pd.DataFrame:
    """One huge cascade can make a group's mean, but not its `typical` value, the geometric mean."""
    plain, (logs, added) = _means(trees[measure].astype(float), trees), _logged(trees, measure)
    quantile = stdtrit(plain["dof"], 0.975)
    relative = ratios(np.sqrt(plain["variance"].to_numpy()), plain["mean"].to_numpy())
    factor, reach = (
        np.exp(np.minimum(quantile * relative, 20)),
        quantile * np.sqrt(logs["variance"]),
    )
    return plain[["cascades", "mean"]].assign(
        low=plain["mean"] / factor,
        high=plain["mean"] * factor,
        median=trees.groupby("group")[measure].median(),
        typical=np.exp(logs["mean"]) - added,
        typical_low=(np.exp(logs["mean"] - reach) - added).clip(lower=0),
        typical_high=np.exp(logs["mean"] + reach) - added,
        measure=measure,
    )


def _tested(trees: pd.DataFrame, measure: Measure) -> pd.DataFrame:
    """Each two groups by their typical values, the surest first."""
    logs = _logged(trees, measure)[0].dropna()
    logs = logs[logs["cascades"] >= FEWEST_UNITS].sort_values("mean", ascending=False)
    high, low = np.triu_indices(len(logs), 1)
    mean, variance, dof = (logs[name].to_numpy(float) for name in ("mean", "variance", "dof"))
    both = variance[high] + variance[low] + 1e-12
    welch = both**2 / (variance[high] ** 2 / dof[high] + variance[low] ** 2 / dof[low] + 1e-24)
    p = 2 * stdtr(welch, (mean[low] - mean[high]) / np.sqrt(both))
    pairs = {"measure": measure, "higher": logs.index[high], "lower": logs.index[low]}
    corrected = np.array([bonferroni(each, len(p)) for each in p])
    return pd.DataFrame(pairs | {"p_value": corrected}).iloc[np.argsort(p, kind="stable")]


def _compare(inputs: GroupInputs, params: ComparisonParams, context: Context) -> Result:
    dataset = inputs.dataset
    conversations = trees_of(FocusedInputs(dataset, inputs.focus), context)
    kind = commoner_kind(conversations) if params.kind == "auto" else params.kind
    trees, nodes = (
        conversations.tables[name].query(f"kind == '{kind}'") for name in ("trees", "posts")
    )
    trees, nodes = trees.reset_index(drop=True), nodes.reset_index(drop=True)
    roots = positions(trees["root"], nodes["id"])
    row = positions(nodes["id"], dataset.posts["id"])
    authors = pd.Series(dataset.posts["author"].array.take(row, allow_fill=True))
    authors.iloc[roots] = trees["author"].array
    group, of_authors, found = groups_of(inputs, authors, params, context)
    if not of_authors:
        group = pd.Series(group.array.take(row, allow_fill=True))
    trees["group"] = group.array[roots]
    if kind == "repost" and not of_authors:  # what all its copies have, an absent original had
        copies = group.groupby(nodes["root"]).agg(["first", "nunique"]).query("nunique == 1")
        is_absent = ~trees["root_in_data"]
        trees.loc[is_absent, "group"] = copies["first"].reindex(trees["root"][is_absent]).array
    trees["structural_virality"] = trees["structural_virality"].where(trees["size"] > 1)
    sizes = trees["group"].value_counts()
    compared = trees[trees["group"].isin(sizes.index[:MOST_GROUPS])]
    # One author's cascades are alike, unless authors are so few that they are the subject.
    author = alone_where_unknown(pd.factorize(compared["author"])[0])
    by_author = compared["author"].nunique() >= FEWEST_UNITS
    compared = compared.assign(cluster=author if by_author else compared.index)
    groups = pd.concat([_described(compared, measure) for measure in MEASURES]).reset_index()
    differences = pd.concat([_tested(compared, each) for each in MEASURES], ignore_index=True)
    result = Result(
        summary={
            "kind": kind,
            "cascades": len(compared),
            "left_out": len(trees) - len(compared),
            "groups": min(len(sizes), MOST_GROUPS),
            "surest": differences.drop_duplicates("measure").set_index("measure").to_dict("index"),
        },
        tables={
            "groups": groups[["measure", *groups.columns.drop("measure")]],
            "differences": differences,
            "trees": trees[["root", "group", *MEASURES, "first_reply"]],
            "posts": nodes[["id", "root"]].assign(
                group=group,
                root_group=trees["group"].array[positions(nodes["root"], trees["root"])],
            ),
        },
        methods=(
            f"Each {kind} tree took the group of its root, and the {MOST_GROUPS} commonest groups "
            "at most were compared by their geometric means, after adding 1 to depths and seconds. "
            "The 95% intervals are jackknife intervals on the log scale, leaving out one "
            f"{'root author' if by_author else 'tree'} at a time. Groups of {FEWEST_UNITS} trees "
            "or more were tested in the same way, with Bonferroni's correction for their pairs."
        ),
        rows_are={"posts": "posts"},
    ).built_on(conversations)
    return result.built_on(found) if found else result


ANALYSIS = Analysis(
    name="compare-cascades",
    description="Cascades' size, depth and speed by any column, topic, emotion or camp.",
    inputs=GroupInputs,
    params=ComparisonParams,
    compute=_compare,
)
