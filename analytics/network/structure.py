"""The `structure` analysis: each account's centrality and brokerage."""

import numpy as np
from pydantic import Field
from scipy import sparse

from analytics.core import citations
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.core.params import Params, Seed
from analytics.graph.betweenness import betweenness_and_closeness
from analytics.graph.components import core_numbers
from analytics.graph.eigenvector import eigenvector_centrality
from analytics.graph.pagerank import DAMPING, pagerank
from analytics.graph.pairs import Pairs, ties_out_and_in
from analytics.graph.structural_holes import constraint_and_effective_size

# Sources times ties: a few seconds on two cores.
_EXACT_UP_TO, _SAMPLED_STEPS = 2_000_000_000, 600_000_000
_FEWEST_SOURCES = 256

NO_EIGENVECTOR = (
    "Eigenvector centrality does not apply, since few accounts can reach each other along the "
    "ties; use PageRank."
)


class StructureParams(Params):
    weighted: bool = Field(
        False,
        title="Use weights",
        description="Treat weights as strength in PageRank, eigenvector centrality, constraint "
        "and effective size.",
    )
    sources: int | None = Field(
        None,
        ge=1,
        le=100_000,
        title="Betweenness sources",
        description="How many accounts shortest paths start from. By default all of them, or a "
        "sample on large networks.",
    )
    seed: Seed = 0


def _structure(inputs: DatasetInputs, params: StructureParams, context: Context) -> Result:
    dataset = inputs.dataset
    size = len(dataset.accounts)
    weights = _weights(dataset, weighted=params.weighted)
    pairs = Pairs.of(dataset.adjacency)
    sent, received = ties_out_and_in(dataset.adjacency)

    context.progress(0.0, "Measuring brokerage")
    constraint, effective_size = constraint_and_effective_size(pairs, pairs.weights(weights))
    is_small = size * weights.nnz <= _EXACT_UP_TO
    affordable = size if is_small else max(_FEWEST_SOURCES, _SAMPLED_STEPS // weights.nnz)
    source_count = min(size, params.sources or affordable)
    sources = np.sort(np.random.default_rng(params.seed).choice(size, source_count, replace=False))
    betweenness, closeness = betweenness_and_closeness(
        weights, sources, lambda done: context.progress(done, "Counting shortest paths")
    )
    eigenvector = eigenvector_centrality(weights)
    accounts = dataset.accounts[["id", "name"]].assign(
        degree=pairs.degree,
        ties_out=sent,
        ties_in=received,
        pagerank=pagerank(weights),
        betweenness=betweenness,
        constraint=constraint,
        effective_size=effective_size,
        k_core=core_numbers(pairs),
        harmonic_closeness=closeness,
        eigenvector=np.nan if eigenvector is None else eigenvector,
    )

    sampled = source_count < size
    notes = [
        f"Betweenness is an estimate from {source_count:,} of {size:,} starting accounts, and so "
        "is closeness."
    ] * sampled + [NO_EIGENVECTOR] * (eigenvector is None)
    return Result(
        summary={
            "accounts": size,
            "ties": dataset.tie_count,
            "betweenness_sampled": sampled,
            "betweenness_sources": source_count,
            "eigenvector_applies": eigenvector is not None,
        },
        tables={"accounts": accounts},
        methods=(
            f"PageRank (Page et al., 1999) used a damping factor of {DAMPING}. Betweenness "
            "(Brandes, 2001) is the share of shortest paths between other accounts that pass "
            "through an account, following the direction of ties and ignoring weights"
            + (f", estimated from {source_count:,} sources (seed {params.seed})" if sampled else "")
            + ". Harmonic closeness (Marchiori & Latora, 2000) sums 1 / distance over the same "
            "paths to an account, so that one which cannot reach it adds nothing. The k-core "
            "(Seidman, 1983) ignores direction. "
            + (
                "Eigenvector centrality (Bonacich, 1972) is by incoming ties, within the main "
                "component and of unit length. "
            )
            * (eigenvector is not None)
            + "Constraint and effective size follow Burt (1992), with the two directions of a "
            "pair added, and are undefined for an account without partners. "
            + ("Weights were read as strength." if params.weighted else "Weights were ignored.")
        ),
        citations=(
            *(citations.PAGE_1999, citations.BRANDES_2001, citations.BURT_1992),
            *(citations.MARCHIORI_LATORA_2000, citations.SEIDMAN_1983),
            *[citations.BONACICH_1972] * (eigenvector is not None),
        ),
        notes=tuple(notes),
        rows_are={"accounts": "accounts"},
    )


def _weights(dataset: Dataset, *, weighted: bool) -> sparse.csr_array:
    weights = dataset.adjacency.copy()
    if not weighted:
        weights.data[:] = 1.0
    elif (weights.data < 0).any():
        raise InputError("Some weights are negative and cannot be strengths; turn weighted off.")
    return weights


ANALYSIS = Analysis(
    name="structure",
    description="Degrees, k-core, PageRank, eigenvector, closeness, betweenness and brokerage.",
    inputs=DatasetInputs,
    params=StructureParams,
    compute=_structure,
    needs=("accounts",),
)
