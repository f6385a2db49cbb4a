"""The `community-map` analysis: the embedding flattened to a page."""

import numpy as np

from analytics.communities import detection
from analytics.communities.params import CommunitiesParams
from analytics.communities.tie_sets import blinded
from analytics.communities.vectors import nearest_neighbours
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.citations import JACOMY_2014
from analytics.core.errors import UnsuitableDataError
from analytics.graph.layout.forceatlas import Forces, forceatlas2
from analytics.graph.pairs import Pairs
from analytics.graph.partitions import NO_COMMUNITY

MOST_DRAWN = 3500

_NEIGHBOURS = 15
_FEWEST_DRAWN = 3


def _map(inputs: DatasetInputs, params: CommunitiesParams, context: Context) -> Result:
    params = params.model_copy(update={"method": "embedding"})
    result = context.result(detection.ANALYSIS, inputs, params)
    found = detection.reported_partition(blinded(inputs, params.truth), params, context)
    placed = np.flatnonzero(found.membership != NO_COMMUNITY)
    if len(placed) < _FEWEST_DRAWN:
        raise UnsuitableDataError(
            f"A map needs at least {_FEWEST_DRAWN} accounts with ties or words; widen the "
            "selection or use all ties."
        )
    context.progress(0.8, "Drawing the map")
    random = np.random.default_rng(params.seed)
    drawn = np.sort(random.permutation(placed)[:MOST_DRAWN])
    neighbours = nearest_neighbours(found.model[drawn], _NEIGHBOURS, params.seed)
    pairs = Pairs.of(neighbours)
    forces = Forces(pairs.matrix(pairs.weights(neighbours)), np.zeros(pairs.size, np.int32))
    x, y = forceatlas2(forces, random).round(2).T
    points = result.tables["membership"].iloc[drawn].assign(x=x, y=y).reset_index(drop=True)
    return Result(
        summary=result.summary | {"drawn": len(drawn), "placed": len(placed)},
        tables={"points": points} | result.tables,
        methods=(
            f"{result.methods} The map joins each of {len(drawn):,} accounts to its {_NEIGHBOURS} "
            "nearest in the embedding and lays them out by ForceAtlas2 (Jacomy et al., 2014), so "
            "nearness is meaningful and long distances are not."
        ),
        citations=(*result.citations, JACOMY_2014),
        notes=result.notes,
        rows_are={"points": "accounts", "membership": "accounts"},
    )


ANALYSIS = Analysis(
    name="community-map",
    description="The embedding of ties and words, as a map.",
    inputs=DatasetInputs,
    params=CommunitiesParams,
    compute=_map,
    needs=("accounts",),
)
