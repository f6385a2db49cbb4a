"""The communities that colour every page."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from analytics.communities import chance
from analytics.communities.camps import analysis as camps
from analytics.core.analysis import Result
from analytics.graph.partitions import NO_COMMUNITY
from components.charts.palette import NEUTRAL, colour_among
from components.framework.view import Change, View
from components.widgets.groupings import COMMUNITIES, looks


@dataclass(frozen=True)
class Partition:
    """`community` follows the rows of the scope's accounts, numbered from 1 by size."""

    community: np.ndarray
    names: dict[int, str]
    named_by_user: frozenset[int]
    strong_colours: Mapping[int, str]
    settings: Mapping[str, object]  # those that differ from the address's
    unplaced: str = "No community"

    def name(self, number: int) -> str:
        return self.names.get(number, self.unplaced)

    def colour(self, number: int) -> str:
        return NEUTRAL if number == NO_COMMUNITY else colour_among(number, self.strong_colours)

    def pick(self, number: int) -> Change:
        """The change that focuses on a community."""
        return COMMUNITIES.pick(number, self.name(number), **self.settings)


def start_partition(view: View) -> None:
    """For a panel that needs the partition later, and something else first."""
    view.start(COMMUNITIES.analysis, focused=False, **COMMUNITIES.fixed)


def partition_chance(view: View, ties: str | None = None) -> Result:
    """Whether the ties that the partition rests on divide better than chance."""
    params = view.params(COMMUNITIES.analysis)
    return view.result(chance.ANALYSIS, focused=False, ties=ties or params.ties, seed=params.seed)


def current_partition(view: View, **overrides: object) -> Partition:
    """The partition that the address describes, under the names that the user gave."""
    result, given = COMMUNITIES.result(view, **overrides), looks(view, COMMUNITIES, **overrides)
    community = result.tables[COMMUNITIES.table]["community"].to_numpy()
    names = result.tables["communities"].set_index("community")["name"].to_dict() | given.names
    unplaced = "In no camp" if result.summary["method"] == "camps" else "No community"
    named = frozenset(given.names)
    return Partition(community, names, named, given.strong_colours, overrides, unplaced)


def camp_partition(view: View) -> Partition:
    """The Camps page's camps, whether or not they colour every page."""
    settings = camps.as_communities(view.params(camps.ANALYSIS))
    return current_partition(view, **dict(settings))


def sides(view: View) -> tuple[Partition, str, str]:
    """The camps, or failing those the communities. Also their settings, and the word for one."""
    settings = camps.as_communities(view.params(camps.ANALYSIS))
    if (partition := camp_partition(view)).names:
        return partition, urlencode(settings.model_dump(exclude_defaults=True)), "camp"
    return (
        current_partition(view),
        view.settings(COMMUNITIES.analysis, without="truth"),
        "community",
    )


def community_numbers(view: View) -> pd.Series:
    """For `Page.opens`."""
    numbers = COMMUNITIES.numbers(COMMUNITIES.result(view))
    return numbers.where(numbers != NO_COMMUNITY)
