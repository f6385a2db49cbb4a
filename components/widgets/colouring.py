"""Colours and sizes accounts by their community, any attribute or any measure."""

from typing import Any

import numpy as np
import pandas as pd

from analytics.core.analysis import Analysis
from analytics.core.attributes import (
    categories_by_size,
    category_columns,
    category_labels,
    number_columns,
)
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.graph.partitions import NO_COMMUNITY
from analytics.network import cohesion, structure
from components.charts.network.picture import LegendEntry
from components.charts.palette import NEUTRAL, PALE, SEQUENTIAL, category_colours
from components.charts.wording import counted, number
from components.framework.view import View
from components.widgets.partition import Partition, camp_partition, current_partition

COMMUNITY, CAMP, UNIFORM = "community", "camp", "same"

_COLUMN = "column:"
_MEASURES: dict[str, tuple[str, Analysis[Any, Any]]] = {
    "degree": ("Degree", cohesion.ANALYSIS),
    "ties_in": ("In-degree", cohesion.ANALYSIS),
    "ties_out": ("Out-degree", cohesion.ANALYSIS),
    "mutual_ties": ("Mutual ties", cohesion.ANALYSIS),
    "simmelian_ties": ("Simmelian ties", cohesion.ANALYSIS),
    "simmelian_triads": ("Simmelian triads", cohesion.ANALYSIS),
    "hop_skipper_score": ("Hop-skipper score", cohesion.ANALYSIS),
    "pagerank": ("PageRank", structure.ANALYSIS),
    "betweenness": ("Betweenness", structure.ANALYSIS),
    "k_core": ("k-core", structure.ANALYSIS),
    "harmonic_closeness": ("Closeness", structure.ANALYSIS),
    "eigenvector": ("Eigenvector", structure.ANALYSIS),
    "constraint": ("Constraint", structure.ANALYSIS),
    "effective_size": ("Effective size", structure.ANALYSIS),
}

Colouring = tuple[np.ndarray, list[LegendEntry]]


def colour_choices(dataset: Dataset) -> dict[str, str]:
    categories = {_COLUMN + name: name for name in category_columns(dataset)}
    groups = {COMMUNITY: "Community"} | ({CAMP: "Camp"} if "ties" in dataset.contents else {})
    return groups | categories | _number_choices(dataset)


def size_choices(dataset: Dataset) -> dict[str, str]:
    return _number_choices(dataset) | {UNIFORM: "All the same"}


def title_of(choice: str) -> str:
    return _MEASURES[choice][0] if choice in _MEASURES else choice.removeprefix(_COLUMN)


def values_of(view: View, choice: str) -> np.ndarray:
    """A measure or a numeric attribute for each account of the scope."""
    if choice in _MEASURES:
        column = view.result(_MEASURES[choice][1], focused=False).tables["accounts"][choice]
        if choice == "eigenvector" and column.isna().all():
            raise InputError(structure.NO_EIGENVECTOR)
    elif choice in _number_choices(view.whole):
        column = view.dataset.accounts[title_of(choice)]
    else:
        raise InputError(f"There is no measure or column '{title_of(choice)}'; choose another.")
    return column.to_numpy(float, na_value=np.nan)


def is_of_groups(view: View, choice: str) -> bool:
    """Whether a colouring tells groups apart, and is not a scale."""
    is_column = choice.startswith(_COLUMN) and title_of(choice) in category_columns(view.whole)
    return is_column or choice in (COMMUNITY, CAMP)


def colouring(view: View, choice: str, drawn: np.ndarray) -> Colouring:
    """A colour for each account of the scope, and a legend for those at the rows `drawn`."""
    if choice == COMMUNITY:
        return by_community(current_partition(view), drawn)
    if choice == CAMP:
        return by_community(camp_partition(view), drawn)
    if is_of_groups(view, choice):
        return _by_category(view, title_of(choice), drawn)
    return _by_number(values_of(view, choice), title_of(choice))


def attribute_colours(view: View, column: str) -> dict[str, str]:
    """Taken from the whole dataset, so that a category keeps its colour under any selection."""
    return category_colours(categories_by_size(category_labels(view.whole, column)))


def by_community(partition: Partition, drawn: np.ndarray) -> Colouring:
    numbers = range(partition.community.max() + 1)
    colours = np.array([partition.colour(each) for each in numbers])[partition.community]
    present = np.unique(partition.community[drawn]).tolist()

    def entry(number: int) -> LegendEntry:
        label = partition.name(number) + " (not drawn)" * (number not in present)
        return LegendEntry(label, colour=partition.colour(number), change=partition.pick(number))

    listed = sorted({*present, *partition.named_by_user} - {NO_COMMUNITY})
    kept = {each for each in listed if partition.colour(each) not in PALE} | partition.named_by_user
    legend = [entry(each) for each in listed if each in kept] + _shortened(
        [entry(each) for each in listed if each not in kept],
        "smaller community",
        "smaller communities",
    )
    unplaced = [LegendEntry(partition.name(NO_COMMUNITY), colour=NEUTRAL)]
    return colours, legend + unplaced * (NO_COMMUNITY in present)


def _by_category(view: View, column: str, drawn: np.ndarray) -> Colouring:
    labels, colours = category_labels(view.dataset, column), attribute_colours(view, column)
    present = set(labels.iloc[drawn])
    legend = [
        LegendEntry(label, colour=colour, change={"focus": f"attribute:{column}={label}"})
        for label, colour in colours.items()
        if label in present
    ]
    return labels.map(colours).to_numpy(), _shortened(legend, "rarer value", "rarer values")


def _by_number(values: np.ndarray, title: str) -> Colouring:
    """Bands with about as many accounts in each, since most measures have a long tail."""
    known = pd.Series(values).dropna()
    steps = len(SEQUENTIAL)
    cuts = np.unique(known.quantile(np.arange(1, steps) / steps, interpolation="lower"))
    spans = known.groupby(np.searchsorted(cuts, known)).agg(["min", "max"])
    shades = np.linspace(0, steps - 1, len(spans)).round().astype(int)
    colours, legend = np.full(len(values), NEUTRAL), [LegendEntry(f"{title}:", "note")]
    for (low, high), shade in zip(spans.itertuples(index=False), shades, strict=True):
        colours[(values >= low) & (values <= high)] = SEQUENTIAL[shade]
        label = number(low) if low == high else f"{number(low)} to {number(high)}"
        legend.append(LegendEntry(label, colour=SEQUENTIAL[shade]))
    return colours, legend + [LegendEntry("Undefined", colour=NEUTRAL)] * (len(known) < len(values))


def _shortened(legend: list[LegendEntry], one: str, many: str) -> list[LegendEntry]:
    """Pale colours repeat, so their entries are named together."""
    pale = [entry for entry in legend if entry.colour in PALE]
    if len(pale) <= 1:
        return legend
    together = LegendEntry(f"{counted(len(pale), one, many)} (pale)", colour=PALE[0])
    return [entry for entry in legend if entry.colour not in PALE] + [together]


def _number_choices(dataset: Dataset) -> dict[str, str]:
    measures = {choice: title for choice, (title, _) in _MEASURES.items()}
    return measures | {_COLUMN + name: name for name in number_columns(dataset)}
