"""The `layout` analysis: which accounts and ties to draw, and where."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field

from analytics.core import citations
from analytics.core.analysis import Analysis, Context, FocusedInputs, Result
from analytics.core.errors import InputError
from analytics.core.fingerprint import fingerprint
from analytics.core.params import Params, Seed
from analytics.graph.components import components, core_numbers, in_largest
from analytics.graph.layout.arrangement import arrange
from analytics.graph.layout.backbone import backbone
from analytics.graph.layout.drawing import Drawing
from analytics.graph.layout.forceatlas import STEPS, Forces, forceatlas2
from analytics.graph.layout.saved import has_saved_positions, saved_positions
from analytics.graph.layout.sizes import room_per_account
from analytics.graph.pairs import Pairs
from analytics.graph.simmelian import WEAKEST_IN, SimmelianTies, TieKind, TieSet
from analytics.graph.triangles import overlap

MOST_ACCOUNTS, MOST_TIES = 200_000, 1_000_000
_ROUGH_STEPS = 30


class LayoutParams(Params):
    around: str | None = Field(
        None, title="Ego", description="Draw only this account and its partners."
    )
    least_weight: float = Field(
        0,
        ge=0,
        le=1e12,
        title="Least weight",
        description="Draw only pairs whose ties, both ways together, weigh this much.",
    )
    least_degree: int = Field(
        0,
        ge=0,
        le=1_000_000,
        title="Least degree",
        description="Draw only accounts with this many partners.",
    )
    k_core: int = Field(
        0,
        ge=0,
        le=10_000,
        title="k-core",
        description="Draw only accounts that have this many partners among those drawn.",
    )
    largest_component: bool = Field(
        False,
        title="Largest component only",
        description="Draw only the largest part that ties connect.",
    )
    most_accounts: int = Field(
        MOST_ACCOUNTS,
        ge=0,
        le=MOST_ACCOUNTS,
        title="Most accounts drawn",
        description="Beyond this many, the best connected are drawn. 0 draws every account.",
    )
    most_ties: int = Field(
        MOST_TIES,
        ge=0,
        le=MOST_TIES,
        title="Most ties drawn",
        description="Beyond this many, each account's strongest ties are drawn. 0 draws all.",
    )
    positions: Literal["saved", "computed"] = Field(
        "saved",
        title="Positions",
        description="Whether to use the accounts' x and y, where the data has them.",
    )
    linlog: bool = Field(
        False,
        title="LinLog",
        description="Long ties pull hardly harder than short ones, so groups draw tighter.",
    )
    gravity: float = Field(
        1,
        ge=0,
        le=20,
        title="Gravity",
        description="How hard accounts are drawn to the middle. More gives a rounder picture.",
    )
    rough: bool = Field(False, title="Rough", description="Stop early, for a first look.")
    seed: Seed = 0


# With these, every account has a place, whatever the address or the command has filtered.
EVERYONE: dict[str, Any] = {
    "around": None,
    "least_weight": 0,
    "least_degree": 0,
    "k_core": 0,
    "largest_component": False,
    "most_accounts": 0,
    "most_ties": 0,
}


def _candidates(inputs: FocusedInputs, params: LayoutParams, ties: SimmelianTies) -> np.ndarray:
    """A mask of the accounts that the picture is of."""
    dataset = inputs.dataset
    wanted = np.zeros(len(dataset.accounts), bool)
    if params.around is not None:
        ego = dataset.row_of(params.around)
        wanted[[ego, *ties.partners_of(ego)[0]]] = True
    elif inputs.focus is not None:
        wanted[dataset.rows_of(inputs.focus.accounts["id"])] = True
    else:
        wanted[:] = True
    if not wanted.any():
        raise InputError("No account in the scope is in this focus; remove the focus.")
    return wanted


def _filtered(pairs: Pairs, wanted: np.ndarray, params: LayoutParams) -> np.ndarray:
    """The wanted accounts that pass each filter in turn. `pairs` are those heavy enough."""

    def among_wanted() -> Pairs:
        return pairs.where(wanted[pairs.first] & wanted[pairs.second])

    # An account whose ties are all too light would pass for an isolate.
    if least := max(params.least_degree, params.least_weight > 0):
        wanted = wanted & (among_wanted().degree >= least)
    if params.k_core:
        wanted = wanted & (core_numbers(among_wanted()) >= params.k_core)
    if not wanted.any():
        raise InputError("No account passes the picture's filters; lower them under Filter.")
    if params.largest_component:
        wanted = wanted.copy()
        wanted[wanted] = in_largest(components(pairs.among(wanted)[0]))
    return wanted


def _most_central(pairs: Pairs, wanted: np.ndarray, most: int) -> np.ndarray:
    """The wanted accounts with the most mutual ties among them, and then the most partners."""
    if not most or wanted.sum() <= most:
        return wanted
    inside = wanted[pairs.first] & wanted[pairs.second]
    degree, mutual = pairs.per_account(inside), pairs.per_account(inside & pairs.is_mutual)
    # Mutual ties count tenfold, so hop-skippers are drawn without leaving out one-way hubs.
    standing = 10 * mutual + degree + wanted
    # A small component is drawn whole or not at all, by the standing of its best account.
    component = components(pairs.where(inside))
    best = pd.Series(standing).groupby(component).transform("max")
    standing = np.where(np.bincount(component)[component] <= most // 10, best, standing)
    chosen = np.zeros_like(wanted)
    chosen[np.lexsort((component, -standing))[:most]] = True
    # An account whose partners were all left out would pass for an isolate.
    cut_off = (pairs.per_account(chosen[pairs.first] & chosen[pairs.second]) == 0) & (degree > 0)
    return chosen & ~cut_off if (chosen & ~cut_off).any() else chosen


def _strongest(ties: SimmelianTies, tie_set: TieSet, most: int) -> np.ndarray:
    kept = ties.in_set(tie_set)
    if most and kept.sum() > most:
        strength = ties.kind + np.nan_to_num(overlap(ties.pairs))
        kept[kept] = backbone(ties.pairs.where(kept), strength[kept], most)
    return kept


def _computed(pairs: Pairs, params: LayoutParams, context: Context) -> np.ndarray:
    forces = Forces(pairs.matrix(), components(pairs), params.linlog, params.gravity)
    points = forceatlas2(
        forces,
        np.random.default_rng(params.seed),
        _ROUGH_STEPS if params.rough else STEPS,
        lambda done: context.progress(done, "Laying out the network"),
    )
    return arrange(points, forces.component, pairs.degree)


def _layout(inputs: FocusedInputs, params: LayoutParams, context: Context) -> Result:
    dataset = inputs.dataset
    whole = SimmelianTies.of(dataset.adjacency)
    wanted, heavy = _candidates(inputs, params, whole), whole
    if params.least_weight:
        weights = whole.pairs.weights(dataset.adjacency) / (1 if dataset.directed else 2)
        heavy = whole.where(weights >= params.least_weight)
    passed = _filtered(heavy.pairs, wanted, params)
    drawn = _most_central(heavy.pairs, passed, params.most_accounts)
    ties, accounts = heavy.among(drawn), dataset.accounts[drawn]

    is_saved = params.positions == "saved" and not params.around and has_saved_positions(accounts)
    points = saved_positions(accounts) if is_saved else _computed(ties.pairs, params, context)
    points = points.round(2)
    places = pd.DataFrame(points, columns=["x", "y"])
    in_set = {tie_set: _strongest(ties, tie_set, params.most_ties) for tie_set in WEAKEST_IN}
    room = room_per_account(ties.pairs.degree)

    ids, (source, target) = accounts["id"].array, ties.pairs.ends
    lines = pd.DataFrame(
        {"source": ids.take(source), "target": ids.take(target), "kind": ties.kind}
    )
    of_wanted = whole.among(wanted)
    counts = {
        tie_set: {"drawn": int(kept.sum()), "of": int(of_wanted.in_set(tie_set).sum())}
        for tie_set, kept in in_set.items()
    }
    is_cut = drawn.sum() < passed.sum() or not in_set["all"].all()
    return Result(
        summary={
            "accounts": {"drawn": len(accounts), "of": int(wanted.sum())},
            "pairs": counts,
            "room": room,
            "saved_positions": is_saved,
            "filters": _filters(params),
            "cut": bool(is_cut),
        },
        tables={
            "accounts": pd.DataFrame({"id": ids, **places}),
            "ties": lines.assign(**in_set)[np.any([*in_set.values()], axis=0)].reset_index(
                drop=True
            ),
        },
        methods=_methods(params, is_saved=is_saved, is_cut=is_cut),
        citations=(
            *([] if is_saved else [citations.JACOMY_2014, citations.BARNES_HUT_1986]),
            *[citations.SATULURI_2011] * bool(is_cut),
        ),
        model=Drawing(np.flatnonzero(drawn), points, ties, in_set, room, fingerprint(places)[:8]),
    )


def _filters(params: LayoutParams) -> str:
    used = {
        f"weight {params.least_weight:g} or more": params.least_weight,
        f"degree {params.least_degree} or more": params.least_degree,
        f"the {params.k_core}-core": params.k_core,
        "the largest component": params.largest_component,
    }
    return ", ".join(words for words, is_used in used.items() if is_used)


def _methods(params: LayoutParams, *, is_saved: bool, is_cut: bool) -> str:
    placed = (
        "The network was laid out by the forces of ForceAtlas2 (Jacomy et al., 2014; "
        f"{'LinLog mode, ' * params.linlog}gravity {params.gravity:g}, seed {params.seed}), with "
        "every tied pair pulling alike and distant accounts taken together (Barnes & Hut, 1986). "
        "Outlying accounts were drawn in, and small components set beside the main one."
    )
    sentences = [
        "The network was drawn at the positions saved with the data." if is_saved else placed,
        _filters(params) and f"The picture was filtered to {_filters(params)}.",
        is_cut
        and "Only the accounts with the most mutual ties and partners were drawn, and their "
        "strongest ties by local sparsification (Satuluri et al., 2011).",
        "Measures were computed on the whole network.",
    ]
    return " ".join(each for each in sentences if each)


def drawn_ties(layout: Result, shown: np.ndarray) -> pd.DataFrame:
    """Some of the layout's pairs, each in its tie's direction, with the positions of their ends."""
    drawing: Drawing = layout.model
    ids, ties = layout.tables["accounts"]["id"].array, drawing.ties.where(shown)
    ends = dict(zip(("source", "target"), ties.pairs.ends, strict=True))
    return pd.DataFrame(
        {end: ids.take(rows) for end, rows in ends.items()}
        | {"kind": np.take([kind.name.lower() for kind in TieKind], ties.kind)}
        | {
            f"{end}_{axis}": drawing.points[rows, at]
            for end, rows in ends.items()
            for at, axis in enumerate("xy")
        }
    )


ANALYSIS = Analysis(
    name="layout",
    description="Positions for drawing the network, whole or filtered.",
    inputs=FocusedInputs,
    params=LayoutParams,
    compute=_layout,
    needs=("accounts",),
)
