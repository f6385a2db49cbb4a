"""The `community-flows` analysis: the network with one node for each community."""

import numpy as np
import pandas as pd

from analytics.communities import detection
from analytics.communities.naming import members_matrix
from analytics.communities.params import MethodParams
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result


def _flows(inputs: DatasetInputs, params: MethodParams, context: Context) -> Result:
    dataset = inputs.dataset
    found = context.result(detection.ANALYSIS, inputs, detection.CommunitiesParams(**dict(params)))
    community, named = found.tables["membership"]["community"], found.tables["communities"]
    members = members_matrix(community.to_numpy())
    ties = (members @ dataset.adjacency.astype(bool) @ members.T).astype(np.int64).tocoo()
    sent, received, inside = ties.sum(axis=1), ties.sum(axis=0), ties.diagonal()
    source, target = ties.coords
    flows = pd.DataFrame(
        {
            "community": source + 1,
            "other_community": target + 1,
            "ties": ties.data,
            "share": ties.data / sent[source],
        }
    )[source != target if dataset.directed else source < target]
    if not dataset.directed:
        sent, received, inside = sent - inside // 2, received - inside // 2, inside // 2
    return Result(
        summary={
            "communities": len(named),
            "directed": dataset.directed,
            "ties_inside": int(inside.sum()),
            "ties_between": int(flows["ties"].sum()),
        },
        tables={
            "communities": named[["community", "size", "name"]].assign(
                ties_inside=inside, ties_out=sent - inside, ties_in=received - inside
            ),
            "flows": flows.sort_values(
                ["ties", "community", "other_community"],
                ascending=[False, True, True],
                ignore_index=True,
            ),
        },
        methods="A flow is the number of distinct ties from the accounts of one community to those "
        "of another, whatever their type or weight.",
        notes=found.notes,
    ).built_on(found)


ANALYSIS = Analysis(
    name="community-flows",
    description="The ties between each two communities.",
    inputs=DatasetInputs,
    params=MethodParams,
    compute=_flows,
    needs=("ties",),
)
