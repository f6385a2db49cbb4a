"""The communities that colour every page."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analytics.analysis import Result
from analytics.communities import chance, detection
from analytics.network.leiden import NO_COMMUNITY
from components.charts.palette import NEUTRAL, STRONG, nth_colour
from components.picks import given_names, pick
from components.view import Change, View

_ANALYSIS, _TABLE = detection.ANALYSIS, "membership"
_SMALLEST_SHARE_OF_LARGEST = 0.05


@dataclass(frozen=True)
class Partition:
    """`community` follows the rows of the scope's accounts, numbered from 1 by size."""

    community: np.ndarray
    names: dict[int, str]
    settings: Mapping[str, object]  # those that differ from the address's

    def name(self, number: int) -> str:
        return self.names.get(number, "No community")

    def colour(self, number: int) -> str:
        """Specks are pale, so that they take no room in a legend from the real camps."""
        if number == NO_COMMUNITY:
            return NEUTRAL
        return nth_colour(number - 1 + len(STRONG) * (self._substantial < number <= len(STRONG)))

    @cached_property
    def _substantial(self) -> int:
        sizes = np.bincount(self.community, minlength=2)[1:]
        return int(np.count_nonzero(sizes >= sizes.max() * _SMALLEST_SHARE_OF_LARGEST))

    def pick(self, number: int) -> Change:
        """The change that focuses on a community. Give it to `picks.rename` to rename it."""
        return pick(_ANALYSIS, _TABLE, "community", number, self.name(number), **self.settings)


def start_partition(view: View) -> None:
    """For a panel that needs the partition later, and something else first."""
    view.start(_ANALYSIS, focused=False, truth=None)


def partition_chance(view: View, ties: str | None = None) -> Result:
    """Whether the ties that the partition rests on divide better than chance."""
    params = view.params(_ANALYSIS)
    return view.result(chance.ANALYSIS, focused=False, ties=ties or params.ties, seed=params.seed)


def current_partition(view: View, **overrides: object) -> Partition:
    """The partition that the address describes, under the names that the user gave."""
    # The truth changes only a partition's scores, so all pages can share one result without it.
    result = view.result(_ANALYSIS, focused=False, **{**overrides, "truth": None})
    community = result.tables[_TABLE]["community"].to_numpy()
    names = result.tables["communities"].set_index("community")["name"].to_dict()
    names |= given_names(view, result, _TABLE, "community")
    return Partition(community, names, overrides)
