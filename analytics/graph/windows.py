"""Cuts the dated ties of a network into periods."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field
from scipy import sparse

from analytics.core.dataset import Dataset
from analytics.core.errors import UnsuitableDataError
from analytics.core.periods import Periods, checked_rule, cut_periods

Period = Annotated[
    str,
    AfterValidator(checked_rule),
    Field(
        max_length=2000,
        title="Period",
        description="auto, a length such as 6H, 1D, 2W or 1M, or the dates to cut at.",
    ),
]


@dataclass(frozen=True)
class DatedTies:
    """The events between two accounts that have a date, by the accounts' rows."""

    size: int
    directed: bool
    source: np.ndarray
    target: np.ndarray
    periods: Periods

    @classmethod
    def of(cls, dataset: Dataset, rule: str, wanted: int, *, equal: bool = True) -> "DatedTies":
        """The last three are as for `cut_periods`."""
        source, target = dataset.tie_ends
        kept = (source != target) & dataset.ties["time"].notna().to_numpy()
        if not kept.any():
            raise UnsuitableDataError("This needs ties with dates, and this data has none.")
        source, target = source[kept], target[kept]
        # A period is too thin by its different ties, as it is elsewhere by its different texts.
        tie = source.astype(np.int64) * len(dataset.accounts) + target
        periods = cut_periods(dataset.ties["time"][kept], rule, tie, wanted, equal=equal)
        return cls(len(dataset.accounts), dataset.directed, source, target, periods)

    def during(self, first: int, last: int) -> sparse.csr_array:
        """As `Dataset.adjacency`, of the periods from one to another."""
        period = self.periods.of_post
        kept = (period >= first) & (period <= last)
        ends = self.source[kept], self.target[kept]
        ties = sparse.csr_array((np.ones(kept.sum()), ends), (self.size, self.size))
        return ties if self.directed else sparse.csr_array(ties + ties.T)
