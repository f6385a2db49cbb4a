"""Camps as a method of finding communities: the split that beats rewired networks, if one does."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analytics.communities.camps import scores
from analytics.communities.camps.splitting import CLEARLY_SHARPER, Splitter
from analytics.communities.method import Evidence, Found, Progress
from analytics.communities.params import MethodParams
from analytics.communities.scores import agreement
from analytics.core import citations
from analytics.core.findings import LEVEL
from analytics.core.parallel import in_threads
from analytics.graph.components import components
from analytics.graph.pairs import Pairs
from analytics.graph.partitions import NO_COMMUNITY, numbered_by_size
from analytics.graph.rewiring import rewired_pairs
from analytics.stats.significance import above_draws, bonferroni

USUAL_COUNTS = (2, 3, 4, 5)
STABLE = 0.5  # the adjusted Rand index between searches

_SEARCHES = 3
_USUAL_SAMPLES, _FEWEST_SAMPLES, _PAIRS_TO_SHUFFLE = 9, 4, 500_000
_LEAST_PART = 0.1  # of the accounts with ties, for a component besides the largest to count
_NEARLY_AS_SHARP = 1.08
_LEAST_SPREAD = 0.02  # of the logarithm of the mixing
_SCORE_COLUMNS = {
    "k": int,
    "e_i_index": float,
    "e_i_index_rewired": float,
    "mixing": float,
    "mixing_rewired": float,
    "p_value": float,
    "stability": float,
}


class _Search(NamedTuple):
    """One search of one network. Each dictionary has the numbers of camps that could be had."""

    accounts: np.ndarray  # a mask of those that were split
    camps: dict[int, np.ndarray]
    mixing: dict[int, float]
    e_i_index: dict[int, float]
    controversy: float | None


def _search(pairs: Pairs, counts: tuple[int, ...], seed: int) -> _Search:
    component = components(pairs)
    sizes = np.bincount(component)
    least = min(sizes.max(), max(_LEAST_PART * np.count_nonzero(pairs.degree), 2))
    is_main = sizes[component] >= least
    main, _ = pairs.among(is_main)
    splitter = Splitter(main.matrix(), seed)
    camps = {k: camp for k in counts if (camp := splitter.camps(k)) is not None}
    return _Search(
        is_main,
        camps,
        {k: scores.mixing(main, camp) for k, camp in camps.items()},
        {k: scores.e_i_index(main, camp) for k, camp in camps.items()},
        scores.random_walk_controversy(main, camps[2]) if 2 in camps else None,
    )


def _scored(k: int, own: list[_Search], rewired: list[_Search], pair_count: int) -> list[Any]:
    """A row of the table `splits`. Only the first search is tested, as each rewiring has one."""
    mixing = np.array([each.mixing[k] for each in rewired if k in each.camps])
    e_i = np.array([each.e_i_index[k] for each in rewired if k in each.camps])
    # Where few ties cross, one more or less matters, however well the rewirings agree.
    spread = max(_LEAST_SPREAD, 0.5 / np.sqrt(1 + pair_count * (1 + e_i.mean()) / 2))
    found = [each.camps[k] + 1 if k in each.camps else None for each in own]
    alike = [
        0.0 if one is None or other is None else agreement(one, other).ari or 0.0
        for one, other in combinations(found, 2)
    ]
    p = above_draws(-np.log(own[0].mixing[k]), -np.log(mixing), spread)
    return [k, own[0].e_i_index[k], e_i.mean(), own[0].mixing[k], mixing.mean(), p, np.mean(alike)]


def _chosen(splits: pd.DataFrame, wanted: int | None) -> tuple[int | None, str]:
    """The number of camps, or None and why there are none."""
    splits = splits[splits["k"] == wanted] if wanted else splits
    if splits.empty:
        into = f"into {wanted} camps" if wanted else "into camps"
        return None, f"The network cannot be split {into} of any real size."
    ratio = splits["mixing"] / splits["mixing_rewired"]
    is_sharp = (ratio <= CLEARLY_SHARPER) & (splits["p_value"] < LEVEL)
    if not is_sharp.any():
        return None, "The network splits little better than rewired ones do, so it has no camps."
    if not wanted and not (is_sharp := is_sharp & (splits["stability"] >= STABLE)).any():
        return None, (
            "The network has separate communities, but they can be grouped about as well in many "
            "ways, so it has no camps."
        )
    # Five camps also split well into two, so the most that are nearly as sharp are taken.
    return int(
        splits["k"][is_sharp & (ratio <= _NEARLY_AS_SHARP * ratio[is_sharp].min())].max()
    ), ""


def camps(evidence: Evidence, params: MethodParams, seed: int, progress: Progress) -> Found:
    pairs = evidence.pairs
    counts = tuple(sorted({2, params.k})) if params.k else USUAL_COUNTS
    samples = int(np.clip(_PAIRS_TO_SHUFFLE // len(pairs), _FEWEST_SAMPLES, _USUAL_SAMPLES))

    def search(turn: int) -> _Search:
        own_seed = seed * (_SEARCHES + _USUAL_SAMPLES) + turn
        return _search(
            pairs if turn < _SEARCHES else rewired_pairs(pairs, own_seed), counts, own_seed
        )

    searches: list[_Search] = []
    for each in in_threads(search, range(_SEARCHES + samples)):
        searches.append(each)
        progress(len(searches) / (_SEARCHES + samples))
    own, rewired = searches[:_SEARCHES], searches[_SEARCHES:]
    testable = [k for k in own[0].camps if sum(k in each.camps for each in rewired) > 1]
    rows = [_scored(k, own, rewired, len(pairs)) for k in testable]
    splits = pd.DataFrame(rows, columns=list(_SCORE_COLUMNS)).astype(_SCORE_COLUMNS)
    splits["p_value"] = [bonferroni(p, 1 if params.k else len(splits)) for p in splits["p_value"]]
    k, why_none = _chosen(splits, params.k)

    membership = np.full(pairs.size, NO_COMMUNITY, np.int32)
    if k:
        membership[own[0].accounts] = own[0].camps[k]
        membership = numbered_by_size(membership, own[0].accounts)
    of_split = splits[splits["k"] == (k or params.k or 2)].drop(columns="k").to_dict("records")
    walks = [each.controversy for each in rewired if each.controversy is not None]
    summary = {
        **(of_split[0] if of_split else dict.fromkeys(list(_SCORE_COLUMNS)[1:])),
        "controversy": own[0].controversy,
        "controversy_rewired": float(np.mean(walks)) if walks else None,
        "samples": samples,
    }
    notes = [why_none] if why_none else []
    if k and summary["stability"] < STABLE:
        notes.append("Another search groups the communities otherwise, so these are one of many.")
    return Found(
        membership,
        f"by the Leiden algorithm (Traag et al., 2019) and grouped into {params.k or 'two to five'} "
        "camps so that as few ties as possible cross between them, first moving whole communities "
        "and then single accounts. Small components were left out. A split counted only if, for "
        f"its camps' sizes, at most {CLEARLY_SHARPER:.0%} as many ties crossed as in the best "
        f"splits of {samples} rewirings that keep every degree (Maslov & Sneppen, 2002), with "
        "p < 0.05 by Student's prediction interval"
        + (f", and if {_SEARCHES} searches largely agreed on it" if not params.k else ""),
        (citations.TRAAG_2019, citations.MASLOV_SNEPPEN_2002),
        summary=summary,
        tables={"splits": splits},
        notes=tuple(notes),
    )
