"""The `communities` analysis: one partition, named and scored."""

from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd

from analytics.communities.method import Found
from analytics.communities.naming import distinctive_words, named_communities
from analytics.communities.params import (
    METHOD_NAMES,
    READ_BY,
    TIE_NAMES,
    CommunitiesParams,
    MethodParams,
)
from analytics.communities.runs import several_runs
from analytics.communities.scores import Agreement, agreement, coverage, known_groups
from analytics.communities.tie_sets import blinded, tie_set
from analytics.communities.words import account_words
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.citations import HUBERT_ARABIE_1985
from analytics.core.dataset import Dataset
from analytics.graph import partitions
from analytics.graph.pairs import Pairs
from analytics.graph.partitions import modularity

__all__ = ["ANALYSIS", "CommunitiesParams", "reported_partition"]

_USUAL_RUNS = 5
_MOST_PAIRS_FOR_REPEATS = 300_000


def reported_partition(inputs: DatasetInputs, params: MethodParams, context: Context) -> Found:
    """The best of several runs, or the middle one where a method has no aim of its own."""
    if params.as_read() == MethodParams(seed=params.seed):
        shared = context.result(
            partitions.ANALYSIS, inputs, partitions.PartitionsParams(seed=params.seed)
        )
        return Found(
            shared.tables["accounts"]["community"].to_numpy(),
            "by the Leiden algorithm (Traag et al., 2019) at resolution 1, keeping the best of "
            f"{partitions.RUNS} runs",
            shared.citations,
        )
    runs = several_runs(inputs, params, context, _run_count(inputs, params))
    if len(runs) == 1:
        return runs[0].found
    if runs[0].found.merit is None:
        found = sorted(runs, key=lambda run: run.modularity or 0)[len(runs) // 2].found
        return replace(
            found, how=f"{found.how}, keeping the median by modularity of {len(runs)} runs"
        )
    found = max((run.found for run in runs), key=lambda found: found.merit or 0)
    return replace(found, how=f"{found.how}, keeping the best of {len(runs)} runs")


def _run_count(inputs: DatasetInputs, params: MethodParams) -> int:
    if params.method == "leiden":
        return partitions.RUNS
    is_quick = params.method in ("louvain", "infomap", "label-propagation")
    return _USUAL_RUNS if is_quick and inputs.dataset.tie_count <= _MOST_PAIRS_FOR_REPEATS else 1


def _communities(inputs: DatasetInputs, params: CommunitiesParams, context: Context) -> Result:
    dataset = inputs.dataset
    truth = known_groups(dataset, params.truth) if params.truth else None
    seen = blinded(inputs, params.truth)
    ties = tie_set(seen, params.ties, context)
    found = reported_partition(seen, params, context)
    membership, all_pairs = found.membership, Pairs.of(dataset.adjacency)

    words = account_words(inputs, context)
    tables = {"membership": pd.DataFrame({"id": dataset.accounts["id"], "community": membership})}
    if words is not None:
        tables["words"] = distinctive_words(membership, words)
    tables["communities"] = named_communities(
        dataset.accounts, all_pairs, membership, tables.get("words")
    )
    scores = Agreement(None, None, 0) if truth is None else agreement(membership, truth)
    methods = f"Communities were found {found.how} (seed {params.seed}). {ties.methods}"
    if params.truth:
        methods += (
            f" They were scored against '{params.truth}' on the {scores.accounts:,} accounts that "
            "have both, by normalised mutual information (arithmetic mean) and the adjusted Rand "
            "index (Hubert & Arabie, 1985)."
        )
    return Result(
        summary={
            "method": params.method,
            "ties": params.ties,
            "communities": int(membership.max(initial=0)),
            "modularity": modularity(ties.model, membership),
            "modularity_all_ties": modularity(all_pairs, membership),
            "coverage": coverage(membership),
            "nmi": scores.nmi,
            "ari": scores.ari,
            "accounts_scored": scores.accounts,
            **found.summary,
        },
        tables=tables | found.tables,
        methods=methods,
        citations=(*found.citations, *ties.citations, *[HUBERT_ARABIE_1985] * bool(params.truth)),
        notes=(*ties.notes, *found.notes, *_notes(params, membership)),
        rows_are={"membership": "accounts"},
    )


def _notes(params: CommunitiesParams, membership: np.ndarray) -> list[str]:
    notes = [
        f"{METHOD_NAMES[params.method]} does not use {name}; it is for "
        f"{', '.join(METHOD_NAMES[method] for method in methods)}."
        for name, methods in READ_BY.items()
        if getattr(params, name) != getattr(params.as_read(), name)
    ]
    ties = "ties" if params.ties == "all" else TIE_NAMES[params.ties]
    left_out = int(np.sum(membership == partitions.NO_COMMUNITY))
    if params.method == "camps":  # it says itself whom it leaves out
        return notes
    if left_out == len(membership):
        notes.append(f"This data has no {ties}, so there are no communities.")
    elif left_out and params.ties != "all":
        notes.append(
            f"{left_out:,} of {len(membership):,} accounts {'is' if left_out == 1 else 'are'} "
            f"left out (community 0), having no {ties}. Dropping ties tends to raise modularity, "
            "so compare scores with care."
        )
    return notes


ANALYSIS = Analysis(
    name="communities",
    description="Communities by any method on any tie set, named, and scored against a truth.",
    inputs=DatasetInputs,
    params=CommunitiesParams,
    compute=_communities,
    needs=("accounts",),
)


def communities_of(dataset: Dataset, settings: str, context: Context) -> Result:
    """This analysis's result, for another whose parameter holds its settings as a query."""
    params = CommunitiesParams.parse(dict(parse_qsl(settings)))
    return context.result(ANALYSIS, DatasetInputs(dataset), params)
