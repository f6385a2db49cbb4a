"""Camps as a method of finding communities: the split that beats rewired networks, if one does."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analytics.communities.camps import scores
from analytics.communities.camps.splitting import (
    CLEARLY_SHARPER,
    MOST_BY_DEFAULT,
    Splitter,
    bundling_p,
)
from analytics.communities.method import Evidence, Found, Progress
from analytics.communities.params import MethodParams
from analytics.communities.scores import agreement
from analytics.core import citations
from analytics.core.findings import LEVEL
from analytics.core.parallel import in_threads
from analytics.graph.components import components, in_largest
from analytics.graph.pairs import Pairs
from analytics.graph.partitions import NO_COMMUNITY, numbered_by_size
from analytics.graph.rewiring import rewired_pairs
from analytics.stats.significance import above_draws, bonferroni

STABLE = 0.5  # the adjusted Rand index with the camps of a part of the ties

_RETRIALS, _KEPT_IN_A_RETRIAL = 2, 0.8
_USUAL_SAMPLES, _FEWEST_SAMPLES, _PAIRS_TO_SHUFFLE = 9, 4, 500_000
_LEAST_PART = 0.1  # of the accounts with ties, for a component besides the largest to count
_PLAIN_GAP = 2
_LEAST_SPREAD = 0.02  # of the logarithm of the mixing
_SCORE_COLUMNS = {
    "k": int,
    "e_i_index": float,
    "e_i_index_rewired": float,
    "mixing": float,
    "mixing_rewired": float,
    "p_value": float,
    "stability": float,
    "gap": float,
}


class _Search(NamedTuple):
    """One search of one network. Each dictionary has the numbers of camps that could be had."""

    camps: dict[int, np.ndarray]  # of every account, numbered as communities are
    mixing: dict[int, float]
    most_mixing: dict[int, float]
    e_i_index: dict[int, float]
    controversy: float | None


def _in_main_parts(pairs: Pairs) -> np.ndarray:
    component = components(pairs)
    least = max(_LEAST_PART * np.count_nonzero(pairs.degree), 2)
    return np.asarray(in_largest(component) | (np.bincount(component)[component] >= least))


def _search(pairs: Pairs, counts: Iterable[int], seed: int) -> _Search:
    is_main = _in_main_parts(pairs)
    main, _ = pairs.among(is_main)
    splitter = Splitter(main.matrix(), seed)
    found = {k: camp for k in counts if (camp := splitter.camps(k)) is not None}
    of_main = np.cumsum(is_main) - 1
    return _Search(
        {k: numbered_by_size(camp[of_main], is_main) for k, camp in found.items()},
        {k: scores.mixing(main, camp) for k, camp in found.items()},
        {k: scores.most_mixing(main, camp) for k, camp in found.items()},
        {k: scores.e_i_index(main, camp) for k, camp in found.items()},
        scores.random_walk_controversy(main, found[2]) if 2 in found else None,
    )


def _scored(
    k: int, own: _Search, retrials: list[_Search], rewired: list[_Search], pair_count: int
) -> list[Any]:
    """A row of the table `splits`."""
    mixing = np.array([each.mixing[k] for each in rewired if k in each.camps])
    e_i = np.mean([each.e_i_index[k] for each in rewired if k in each.camps])
    # Where few ties cross, one more or less matters, however well the rewirings agree.
    spread = max(_LEAST_SPREAD, 0.5 / np.sqrt(1 + pair_count * (1 + e_i) / 2))
    p = above_draws(-np.log(own.mixing[k]), -np.log(mixing), spread)
    alike = (agreement(own.camps[k], each.camps[k]).ari for each in retrials if k in each.camps)
    stability = sum(filter(None, alike)) / len(retrials)
    # One camp too many cuts a real one in two, and its halves mix far more than any two camps.
    gap = own.most_mixing.get(k + 1, 1) / own.most_mixing[k]
    return [k, own.e_i_index[k], e_i, own.mixing[k], mixing.mean(), p, stability, gap]


def _is_no_mere_bundle(splits: pd.DataFrame) -> pd.Series:
    """A camp of one community gains nothing from a shuffle's test, but shows by its gap."""
    belong_together = (splits["p_bundling"] < LEVEL) | (splits["gap"] >= _PLAIN_GAP)
    return belong_together & (splits["stability"] >= STABLE)


def _chosen(splits: pd.DataFrame, wanted: int | None) -> tuple[int | None, str]:
    """The number of camps, or None and why there are none."""
    splits = splits[splits["k"] == wanted] if wanted else splits
    if splits.empty:
        into = f"into {wanted} camps" if wanted else "into camps"
        return None, f"The network cannot be split {into} of any real size."
    is_sharp = splits["mixing"] <= CLEARLY_SHARPER * splits["mixing_rewired"]
    splits = splits[is_sharp & (splits["p_value"] < LEVEL)]
    if splits.empty:
        return None, "The network splits little better than rewired ones do, so it has no camps."
    if wanted:
        return wanted, ""
    splits = splits[_is_no_mere_bundle(splits)]
    if splits.empty:
        return None, (
            "The network has separate communities, but they can be grouped about as well in many "
            "ways, so it has no camps."
        )
    gap = splits["gap"].clip(lower=1)
    return int(splits["k"][gap >= np.sqrt(gap.max())].min()), ""


def camps(evidence: Evidence, params: MethodParams, seed: int, progress: Progress) -> Found:
    pairs = evidence.pairs
    counts = sorted({2, params.k}) if params.k else list(range(2, MOST_BY_DEFAULT + 1))
    samples = int(np.clip(_PAIRS_TO_SHUFFLE // len(pairs), _FEWEST_SAMPLES, _USUAL_SAMPLES))

    def search(turn: int) -> _Search:
        own_seed = seed * (1 + _RETRIALS + _USUAL_SAMPLES) + turn
        if not turn:
            return _search(pairs, sorted({*counts, *(k + 1 for k in counts)}), own_seed)
        if turn > _RETRIALS:
            return _search(rewired_pairs(pairs, own_seed), counts, own_seed)
        order = np.random.default_rng(own_seed).permutation(len(pairs))
        return _search(pairs.where(order < _KEPT_IN_A_RETRIAL * len(pairs)), counts, own_seed)

    searches: list[_Search] = []
    for each in in_threads(search, range(1 + _RETRIALS + samples)):
        searches.append(each)
        progress(len(searches) / (1 + _RETRIALS + samples))
    own, retrials, rewired = searches[0], searches[1:-samples], searches[-samples:]
    testable = [k for k in own.camps if sum(k in each.camps for each in rewired) > 1]
    rows = [_scored(k, own, retrials, rewired, len(pairs)) for k in testable]
    splits = pd.DataFrame(rows, columns=list(_SCORE_COLUMNS)).astype(_SCORE_COLUMNS)
    bundling = bundling_p(pairs.among(_in_main_parts(pairs))[0].matrix(), testable, seed)
    for name, values in (("p_value", splits["p_value"]), ("p_bundling", bundling.values())):
        splits[name] = np.array([bonferroni(p, 1 if params.k else len(splits)) for p in values])
    k, why_none = _chosen(splits, params.k)

    of_split = splits[splits["k"] == (k or params.k or 2)].drop(columns="k").to_dict("records")
    walks = [each.controversy for each in rewired if each.controversy is not None]
    summary = {
        **(of_split[0] if of_split else dict.fromkeys(splits.columns[1:])),
        "controversy": own.controversy,
        "controversy_rewired": float(np.mean(walks)) if walks else None,
        "samples": samples,
    }
    notes = [why_none] if why_none else []
    if k and not _is_no_mere_bundle(splits[splits["k"] == k]).all():
        notes.append("These are one of many ways to group the communities about as well.")
    return Found(
        own.camps[k] if k else np.full(pairs.size, NO_COMMUNITY, np.int32),
        _how(params.k, samples),
        (citations.TRAAG_2019, citations.MASLOV_SNEPPEN_2002),
        summary=summary,
        tables={"splits": splits},
        notes=tuple(notes),
    )


def _how(wanted: int | None, samples: int) -> str:
    chosen = (
        f", and if it largely recurred on {_KEPT_IN_A_RETRIAL:.0%} of the ties, and was no "
        "arbitrary bundling of communities. The number of camps was the smallest after which one "
        "more would mix markedly more"
    )
    return (
        f"by the Leiden algorithm (Traag et al., 2019) and grouped into {wanted or 'two to five'} "
        "camps with as few ties between them as possible, first moving whole communities and then "
        "single accounts. Small components were left out. A split counted only if, for its camps' "
        f"sizes, at most {CLEARLY_SHARPER:.0%} as many ties crossed as in the best splits of "
        f"{samples} rewirings that keep every degree (Maslov & Sneppen, 2002), with p < {LEVEL} by "
        "Student's prediction interval" + chosen * (not wanted)
    )
