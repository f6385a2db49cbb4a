"""One seeded run of one method on one tie set: the unit that is timed and cached."""

import time
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analytics.communities import standard
from analytics.communities.camps.method import camps
from analytics.communities.embedding import embedding
from analytics.communities.girvan_newman import girvan_newman
from analytics.communities.method import Evidence, Find, Found, Progress
from analytics.communities.microcosms import microcosms
from analytics.communities.params import METHOD_NAMES, TIE_NAMES, Method, MethodParams
from analytics.communities.tie_sets import reciprocity_model, tie_set
from analytics.communities.words import account_words
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.parallel import one_thread
from analytics.graph import partitions
from analytics.graph.pairs import Pairs
from analytics.graph.partitions import modularity
from analytics.graph.rewiring import rewired_pairs

_METHODS: dict[Method, Find] = {
    "leiden": standard.leiden,
    "louvain": standard.louvain,
    "infomap": standard.infomap,
    "label-propagation": standard.label_propagation,
    "girvan-newman": girvan_newman,
    "microcosms": microcosms,
    "embedding": embedding,
    "camps": camps,
}
USING_WORDS: tuple[Method, ...] = ("microcosms", "embedding")


class Run(NamedTuple):
    found: Found
    modularity: float | None
    seconds: float


class _RunParams(MethodParams):
    run: int
    rewired: bool


def _evidence(inputs: DatasetInputs, params: _RunParams, context: Context) -> Evidence:
    pairs: Pairs = tie_set(inputs, params.ties, context).model
    if params.rewired:
        pairs = rewired_pairs(pairs, params.seed)
    evidence = Evidence(pairs)
    if params.method in USING_WORDS and (words := account_words(inputs, context)):
        evidence = replace(evidence, words=words.counts)
    if params.method == "microcosms" and (predicted := reciprocity_model(inputs, context)):
        evidence = replace(evidence, mutual_probability=predicted.model.mutual_probability)
    return evidence


def _find(evidence: Evidence, params: _RunParams, progress: Progress) -> Found:
    if len(evidence.pairs) or (params.method == "embedding" and evidence.words is not None):
        seed = params.seed * partitions.RUNS + params.run  # as in the `partitions` analysis
        return _METHODS[params.method](evidence, params, seed, progress)
    nobody = np.full(evidence.pairs.size, partitions.NO_COMMUNITY, np.int32)
    return Found(nobody, "nowhere, for want of ties", (), depends_on_seed=False)


def _run(inputs: DatasetInputs, params: _RunParams, context: Context) -> Result:
    evidence = _evidence(inputs, params, context)
    step = (
        f"{METHOD_NAMES[params.method]} on {TIE_NAMES[params.ties]}" + params.rewired * ", rewired"
    )
    with one_thread() if params.method in USING_WORDS else nullcontext():
        # Processor time, so that other jobs running beside this one do not count against it.
        start = time.process_time()
        found = _find(evidence, params, lambda done: context.progress(done, step))
        seconds = time.process_time() - start
    run = Run(found, modularity(evidence.pairs, found.membership), seconds)
    return Result({}, {}, methods=f"Communities were found {found.how}.", model=run)


_RUN = Analysis(
    name="community-run",
    description="One seeded run of one method.",
    inputs=DatasetInputs,
    params=_RunParams,
    compute=_run,
)


def one_run(
    inputs: DatasetInputs,
    params: MethodParams,
    context: Context,
    run: int = 0,
    *,
    rewired: bool = False,
) -> Run:
    """With `rewired`, on a network shuffled so that only its degrees remain."""
    if params.method == "girvan-newman" and params.k:
        uncut = one_run(
            inputs, params.model_copy(update={"k": None}), context, run, rewired=rewired
        )
        if (dendrogram := uncut.found.model) is None:
            return uncut
        found = dendrogram.cut(params.k)
        return Run(found, modularity(dendrogram.pairs, found.membership), uncut.seconds)
    settings = _RunParams(**params.as_read().model_dump(), run=run, rewired=rewired)
    return context.result(_RUN, inputs, settings).model


def several_runs(
    inputs: DatasetInputs, params: MethodParams, context: Context, count: int
) -> list[Run]:
    """As many runs as asked, or one if the seed makes no difference."""
    runs: list[Run] = []
    while len(runs) < count and (not runs or runs[0].found.depends_on_seed):
        name, ties = METHOD_NAMES[params.method], TIE_NAMES[params.ties]
        context.progress(len(runs) / count, f"{name} on {ties}, run {len(runs) + 1} of {count}")
        runs.append(one_run(inputs, params, context, len(runs)))
    return runs
