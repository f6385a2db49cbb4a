"""The `camps` analysis: the sides of a conversation, what marks each, and who is heard on both."""

import numpy as np
import pandas as pd
from pydantic import Field

from analytics.communities import detection
from analytics.communities.camps.audiences import audiences, second_audience
from analytics.communities.camps.scores import HUBS_A_SIDE
from analytics.core import citations
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.dataset import Dataset
from analytics.core.links import post_links
from analytics.core.params import Params, Seed
from analytics.graph.pairs import ties_out_and_in
from analytics.graph.partitions import NO_COMMUNITY

ALL_TYPES = "all"
LISTED = 10

_SCORES = (
    *("e_i_index", "e_i_index_rewired", "controversy", "controversy_rewired"),
    *("mixing", "mixing_rewired", "p_value", "stability", "samples"),
)


class CampsParams(Params):
    k: int | None = Field(
        None,
        ge=2,
        le=10,
        title="Camps",
        description="How many camps to look for. Blank chooses two to five from the data.",
    )
    seed: Seed = 0


def as_communities(params: CampsParams) -> detection.CommunitiesParams:
    """The settings under which `communities` finds these camps."""
    return detection.CommunitiesParams(method="camps", k=params.k, seed=params.seed)


def _matrix(dataset: Dataset, camp: np.ndarray) -> pd.DataFrame:
    """Distinct ties from each camp to each, of all types together and of each."""
    source, target = dataset.tie_ends
    ties = pd.DataFrame({"type": dataset.ties["type"], "from": source, "to": target})
    ties = ties[
        (source != target) & (camp[source] != NO_COMMUNITY) & (camp[target] != NO_COMMUNITY)
    ]
    if not dataset.directed:
        ties = pd.concat([ties, ties.rename(columns={"from": "to", "to": "from"})])
    types = ties["type"].value_counts().index
    of_each = [(name, ties[ties["type"] == name]) for name in types if len(types) > 1]
    count, rows = camp.max(), []
    for name, own in [(ALL_TYPES, ties), *of_each]:
        own = own.drop_duplicates(["from", "to"])
        cells = np.zeros((count, count), int)
        np.add.at(cells, (camp[own["from"]] - 1, camp[own["to"]] - 1), 1)
        shares = cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)
        rows += [
            (name, i + 1, j + 1, cells[i, j], shares[i, j]) for i, j in np.ndindex(cells.shape)
        ]
    return pd.DataFrame(rows, columns=["type", "camp", "other_camp", "ties", "share"])


def _links(dataset: Dataset, camp: np.ndarray) -> pd.DataFrame:
    """What the most accounts of each camp shared, and how many of the others did."""
    links = post_links(dataset.posts)
    authors = dataset.rows_of(dataset.posts["author"][links.index])
    links = links.assign(author=authors, camp=camp[authors])[authors >= 0]
    links = links[links["camp"] != NO_COMMUNITY].drop_duplicates(["link", "author"])
    counts = links.groupby(["camp", "link", "domain"]).size().rename("accounts").reset_index()
    counts["other_accounts"] = (
        counts.groupby("link")["accounts"].transform("sum") - counts["accounts"]
    )
    counts = counts[counts["accounts"] > 1].sort_values(
        ["camp", "accounts"], ascending=[True, False]
    )
    return counts.groupby("camp").head(LISTED).reset_index(drop=True)


def _heard_on_both_sides(dataset: Dataset, accounts: pd.DataFrame) -> pd.DataFrame:
    camp = accounts["camp"].to_numpy()
    if not camp.any():
        return accounts.head(0).assign(second_audience=0)
    heard = audiences(dataset.adjacency, camp)
    by_camp = {f"from_camp_{at + 1}": column for at, column in enumerate(heard.T)}
    bridges = accounts.assign(second_audience=second_audience(heard), **by_camp)
    bridges = bridges[bridges["second_audience"] > 0]
    return bridges.sort_values(["second_audience", "ties_in"], ascending=False, ignore_index=True)


def _camps(inputs: DatasetInputs, params: CampsParams, context: Context) -> Result:
    dataset = inputs.dataset
    found = context.result(detection.ANALYSIS, inputs, as_communities(params))
    camp = found.tables["membership"]["community"].to_numpy()
    accounts = dataset.accounts[["id", "name"]].assign(
        camp=camp, ties_in=ties_out_and_in(dataset.adjacency)[1]
    )
    placed = accounts[camp != NO_COMMUNITY].sort_values(
        ["camp", "ties_in"], ascending=[True, False]
    )
    renamed = {"community": "camp"}
    tables = {
        "accounts": accounts,
        "camps": found.tables["communities"].rename(columns=renamed),
        "matrix": _matrix(dataset, camp),
        "leaders": placed.groupby("camp").head(LISTED).reset_index(drop=True),
        "bridges": _heard_on_both_sides(dataset, accounts),
        "links": _links(dataset, camp),
        "splits": found.tables["splits"],
    }
    if "words" in found.tables:
        tables["words"] = found.tables["words"].rename(columns=renamed)
    return Result(
        summary={
            "camps": found.summary["communities"],
            "accounts": len(accounts),
            "accounts_in_camps": len(placed),
            **{name: found.summary[name] for name in _SCORES},
        },
        tables=tables,
        methods=(
            f"{found.methods} The E-I index (Krackhardt & Stern, 1988) is of these camps, and the "
            "random-walk controversy score (Garimella et al., 2018) of the best split in two, with "
            f"walks that end at either side's {HUBS_A_SIDE} best connected accounts. Sparse "
            "networks split well by chance, so each stands beside its mean over the rewirings, "
            "split in the same way (Salloum et al., 2022)."
        ),
        citations=(
            *found.citations,
            *(citations.KRACKHARDT_STERN_1988, citations.GARIMELLA_2018, citations.SALLOUM_2022),
        ),
        notes=found.notes,
        rows_are={"accounts": "accounts", "bridges": "accounts"},
    )


ANALYSIS = Analysis(
    name="camps",
    description="The two to five sides that the communities fall into, if any, beside chance.",
    inputs=DatasetInputs,
    params=CampsParams,
    compute=_camps,
    needs=("ties",),
)
