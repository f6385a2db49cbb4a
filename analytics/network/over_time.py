"""The `network-over-time` analysis: the network's measures in a window that moves through time."""

import numpy as np
import pandas as pd
from pydantic import Field

from analytics.core import citations
from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.params import Params
from analytics.core.periods import MOST_PERIODS, describe, span_label, strays_note
from analytics.graph.components import components
from analytics.graph.layout.drawing import Drawing
from analytics.graph.pairs import ties_out_and_in
from analytics.graph.simmelian import SimmelianTies
from analytics.graph.windows import DatedTies, Period

_WANTED_PERIODS = 36


class OverTimeParams(Params):
    period: Period = "auto"
    span: int = Field(
        1,
        ge=0,
        le=MOST_PERIODS,
        title="Window",
        description="How many periods the window holds. 0 holds all so far.",
    )


def _label(start: np.datetime64, end: np.datetime64) -> str:
    """With its last hour too, since windows of hours overlap and differ in length."""
    label = span_label(start, end)
    return f"{label}–{pd.Timestamp(end):%H:%M}" if ":" in label else label


def _over_time(inputs: DatasetInputs, params: OverTimeParams, context: Context) -> Result:
    dataset = inputs.dataset
    dated = DatedTies.of(dataset, params.period, _WANTED_PERIODS)
    periods, seen, rows = dated.periods, np.zeros(dated.size, bool), []
    for last in range(len(periods)):
        context.progress(last / len(periods), "Measuring each window")
        first = max(last - params.span + 1, 0) if params.span else 0
        adjacency = dated.during(first, last)
        ties, received = SimmelianTies.of(adjacency), ties_out_and_in(adjacency)[1]
        is_active = ties.pairs.degree > 0
        rows.append(
            {
                "window": last + 1,
                "first_period": first + 1,
                "label": _label(periods.starts[first], periods.ends[last]),
                "accounts": is_active.sum(),
                "new_accounts": (is_active & ~seen).sum(),
                "ties": adjacency.nnz // (1 if dataset.directed else 2),
                "reciprocity": ties.reciprocity if dataset.directed else np.nan,
                "simmelian_ties": ties.tie_count,
                "largest_component": np.bincount(components(ties.pairs)).max() / is_active.sum(),
                "most_tied_to": dataset.accounts["id"].iat[received.argmax()],
                "most_ties_in": received.max(),
            }
        )
        seen |= is_active
    windows = pd.DataFrame(rows)
    times = {
        "start": periods.starts[windows["first_period"] - 1],
        "end": periods.ends,
        "middle": periods.middles,
    }
    undated = int(dataset.ties["time"].isna().sum())
    holds = f"the last {params.span} of them" if params.span else "all of them so far"
    return Result(
        summary={
            "windows": len(windows),
            "period": periods.rule,
            "dated_ties": len(dated.source) - periods.strays,
            "undated_ties": undated,
        },
        tables={
            "windows": windows.assign(
                **{name: pd.to_datetime(each, utc=True) for name, each in times.items()},
                after_gap=periods.after_gap,
            )
        },
        methods=(
            f"Dated ties were cut into {describe(periods.rule)}, of which thin ones were merged"
            + (f", and a window held {holds}" if params.span != 1 else "")
            + ". Each measure was computed from the ties in the window alone, so a tie is mutual "
            "or Simmelian (Krackhardt, 1999) only if it is returned within the window."
        ),
        citations=(citations.KRACKHARDT_1999,),
        notes=(
            *[f"Ties without a date are left out: {undated:,}."] * bool(undated),
            *strays_note(periods.strays),
        ),
        model=dated,
    )


def busiest_window(over_time: Result) -> int:
    """The number of the one with most ties."""
    return int(over_time.tables["windows"]["ties"].argmax()) + 1


def tied_in(over_time: Result, window: int, drawing: Drawing) -> np.ndarray:
    """A mask of a drawing's pairs that have a tie in a window, which is numbered from 1."""
    first = over_time.tables["windows"]["first_period"].iat[window - 1]
    adjacency = over_time.model.during(first - 1, window - 1)[drawing.rows][:, drawing.rows]
    return np.asarray(drawing.ties.pairs.weights(adjacency) > 0)


ANALYSIS = Analysis(
    name="network-over-time",
    description="Accounts, ties, reciprocity and cohesion in a window that moves through time.",
    inputs=DatasetInputs,
    params=OverTimeParams,
    compute=_over_time,
    needs=("ties", "times"),
)
