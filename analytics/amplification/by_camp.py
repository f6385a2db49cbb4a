"""The `amplified-by-camp` analysis: what each camp or community passed on most."""

import numpy as np
import pandas as pd
from pydantic import Field

from analytics.amplification import amplified
from analytics.communities.api import communities_of
from analytics.core.analysis import Analysis, Context, FocusedInputs, Result
from analytics.core.dataset import Dataset
from analytics.core.params import Params
from analytics.graph.partitions import NO_COMMUNITY

_LEADERS = 10


class CampParams(Params):
    communities: str = Field(
        "method=camps",
        max_length=2000,
        description="The settings of the communities analysis that gives the camps. Blank gives "
        "the usual communities.",
    )


def camp_of_each(ids: pd.Series, dataset: Dataset, camps: Result) -> np.ndarray:
    community = camps.tables["membership"]["community"].to_numpy()
    return np.append(community, NO_COMMUNITY)[dataset.rows_of(ids)]


def _by_camp(inputs: FocusedInputs, params: CampParams, context: Context) -> Result:
    dataset = inputs.dataset
    overall = context.result(amplified.ANALYSIS, inputs, amplified.AmplifiedParams())
    camps = communities_of(dataset, params.communities, context)
    parts = []
    for kind, passings in overall.model.items():
        camp = camp_of_each(passings["by"], dataset, camps)
        counts = amplified.tally(passings.assign(camp=camp)[camp != NO_COMMUNITY], "camp")
        counts["share"] = counts["count"] / counts.groupby("camp")["count"].transform("sum")
        counts["by_other_camps"] = counts.groupby("key")["count"].transform("sum") - counts["count"]
        counts["rank"] = counts.groupby("camp").cumcount() + 1
        leaders = counts[counts["rank"] <= _LEADERS].sort_values(["camp", "rank"])
        parts.append(leaders.assign(kind=kind)[["kind", *counts.columns]])
    is_empty = not camps.summary["communities"]
    found = Result(
        summary={"camps": camps.summary["communities"]},
        tables={"leaders": pd.concat(parts, ignore_index=True)},
        methods="A repost or a link counts for the camp of the account that passed it on. Reposts "
        "are among the ties that make the camps, so each camp favours its own by construction.",
        notes=camps.notes if is_empty else (),
    )
    return found.built_on(camps)


ANALYSIS = Analysis(
    name="amplified-by-camp",
    description="The posts, accounts, links and domains that each camp passed on most.",
    inputs=FocusedInputs,
    params=CampParams,
    compute=_by_camp,
    needs=("ties",),
)
