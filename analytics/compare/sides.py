"""The two datasets that a comparison's parameters describe."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property, partial
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd

from analytics.communities.api import communities_of
from analytics.compare.days import Days, Observed, all_times
from analytics.compare.params import REST, CompareParams
from analytics.core.analysis import Context, FocusedInputs, Sources
from analytics.core.attributes import categories_by_size, category_columns, category_labels
from analytics.core.dataset import Dataset, positions
from analytics.core.errors import InputError, UnsuitableDataError
from analytics.core.fingerprint import fingerprint
from analytics.core.nodes import NetworkOf
from analytics.core.selection import (
    LINK_PREFIXES,
    PICK_PREFIXES,
    Flagging,
    Members,
    Selection,
    of_accounts,
    of_posts,
    standing_types,
)
from analytics.emotions.api import EmotionModel

OTHER_DATA = "data:"
COMMUNITY = "community:"


@dataclass(frozen=True)
class StoredGroups:
    """The groups that the sides name. It stands in for the workspace's findings."""

    found: dict[str, Members] = field(default_factory=dict)
    # Slow, so it waits for the worker.
    find_languages: Callable[[], pd.Series] = pd.Series

    @cached_property
    def identity(self) -> str:
        return fingerprint(sorted(self.found))

    def members(self, group_id: str) -> Members:
        return self.found[group_id]

    def flagged(self, dataset: Dataset, by: Flagging, settings: Mapping[str, str]) -> pd.Series:
        whom = "bots" if by == "bots" else "groups that act together"
        raise InputError(f"Leave {whom} out of the whole comparison, not out of one side.")

    def post_languages(self, dataset: Dataset) -> pd.Series:
        return self.find_languages()

    def network_of(self, dataset: Dataset, network: NetworkOf) -> Dataset:
        raise InputError("Choose the network for the whole comparison, not for one side.")


@dataclass(frozen=True)
class CompareInputs(FocusedInputs):
    groups: StoredGroups = field(default_factory=StoredGroups)
    other_a: Dataset | None = None
    other_b: Dataset | None = None
    model: EmotionModel | None = None
    observed: Observed | None = None


@dataclass(frozen=True)
class Side:
    written: str  # as the parameter a or b would say it
    dataset: Dataset
    is_other_data: bool = False
    period: Days | None = None
    is_accounts: bool = False  # some accounts, with all their posts and all the ties among them

    @property
    def has_ties_among_accounts(self) -> bool:
        """Chosen posts bring these too, where no tie comes from a post."""
        of_types = (selection_in(self.written) or Selection()).tie_types
        from_posts = self.dataset.ties["post"].notna().any()
        return self.is_accounts or not (self.has_own_dates or of_types or from_posts)

    @property
    def has_own_dates(self) -> bool:
        selection = selection_in(self.written) or Selection()
        return self.is_other_data or bool(selection.since or selection.until)


def differ_in_dates(a: Side, b: Side) -> bool:
    return a.is_other_data or b.is_other_data or a.period != b.period


def like_spans(a: Side, b: Side) -> tuple[Side, Side]:
    """The longer side cut to the length of the shorter, since more days gather more ties."""

    def cut(side: Side, other: Side) -> Side:
        if not side.period or not other.period or len(side.period) <= len(other.period):
            return side
        days, part = side.period.nearest(other.period), Dataset.build()
        with suppress(InputError):  # nothing on those days
            part = Selection(since=days.first, until=days.last).scoped(side.dataset, StoredGroups())
        return replace(side, dataset=part, period=days)

    return cut(a, b), cut(b, a)


def named_inputs(_: Dataset, params: CompareParams, sources: Sources) -> dict[str, Any]:
    inputs: dict[str, Any] = {}
    groups: dict[str, Members] = {}
    for name, written in (("other_a", params.a or ""), ("other_b", params.b or "")):
        if written.startswith(OTHER_DATA):
            inputs[name] = sources.dataset(written.removeprefix(OTHER_DATA))
        elif selection := selection_in(written):
            for pick in selection.picks:
                if (group_id := pick.removeprefix("group:")) != pick:
                    groups[group_id] = sources.findings.members(group_id)
    return inputs | {
        "groups": StoredGroups(groups, partial(sources.findings.post_languages, sources.whole)),
        "observed": Observed(sources.whole, sources.selection),
    }


def is_query(written: str) -> bool:
    """Whether a side is a selection written as in an address."""
    return "=" in written and not written.startswith((OTHER_DATA, COMMUNITY, *PICK_PREFIXES))


def selection_in(written: str) -> Selection | None:
    """None for the sides that are no selection: a community, other data, and the rest."""
    if written in ("", REST) or written.startswith((OTHER_DATA, COMMUNITY)):
        return None
    if written == "all" or written.startswith(PICK_PREFIXES):
        return Selection.parse({} if written == "all" else {"focus": written})
    if not is_query(written):
        raise InputError(
            f"'{written}' names no side; write it as attribute:COLUMN=VALUE or words=WORD."
        )
    return Selection.parse(dict(parse_qsl(written)))


def sides(inputs: CompareInputs, params: CompareParams, context: Context) -> tuple[Side, Side]:
    observed = inputs.observed or Observed(inputs.dataset, Selection())

    def dated(side: Side) -> Side:
        days = (Observed(side.dataset, Selection()) if side.is_other_data else observed).days
        selection = selection_in(side.written) or Selection()
        return replace(side, period=days.within(selection) if days else None)

    first, second = _chosen(inputs, params, observed.days, context)
    return dated(first), dated(second)


def _chosen(
    inputs: CompareInputs, params: CompareParams, days: Days | None, context: Context
) -> tuple[Side, Side]:
    data = inputs.focus or inputs.dataset
    if not params.a:
        dates = all_times(data).dt.floor("D")
        if days:
            dates = dates[dates.between(*pd.to_datetime([days.first, days.last], utc=True))]
        if params.split or dates.min() < dates.max():
            return _before_and_after(data, dates, params.split, inputs.groups)
    a, b = (params.a, params.b or REST) if params.a else _usual_groups(data)
    first = _side(a, inputs.other_a, inputs, params, context)
    if b != REST:
        return first, _side(b, inputs.other_b, inputs, params, context)
    if first.is_other_data:
        return first, Side("all", data)
    rest = _rest(data, first, inputs.groups)
    return first, _checked(Side(REST, rest, is_accounts=first.is_accounts))


def _before_and_after(
    data: Dataset, dates: pd.Series, split: date | None, groups: StoredGroups
) -> tuple[Side, Side]:
    if dates.empty:
        raise UnsuitableDataError("This data has no dates to split at; compare two groups instead.")
    first, last = dates.min().date(), dates.max().date()
    if first == last:
        raise UnsuitableDataError("This data covers one day; compare two groups instead.")
    split = split or max(dates.median().date(), first + timedelta(1))
    if not first < split <= last:
        raise InputError(
            f"Nothing is on one side of {split}; the data runs from {first} to {last}."
        )
    if "ties" in data.contents:
        # Ties that carry no date would be on both sides, and hide what changed.
        dated = ~data.ties["type"].isin(standing_types(data)).to_numpy()
        everything = [np.ones(len(table), bool) for table in (data.accounts, data.posts)]
        data = data.keeping(accounts=everything[0], ties=dated, posts=everything[1])
    eve = split - timedelta(1)
    return (
        Side(f"until={eve}", Selection(since=first, until=eve).scoped(data, groups)),
        Side(f"since={split}", Selection(since=split, until=last).scoped(data, groups)),
    )


def _usual_groups(data: Dataset) -> tuple[str, str]:
    if columns := category_columns(data):
        largest = categories_by_size(category_labels(data, columns[0]))
        return f"attribute:{columns[0]}={largest[0]}", f"attribute:{columns[0]}={largest[1]}"
    if "ties" in data.contents:
        return f"{COMMUNITY}1", f"{COMMUNITY}2"
    raise UnsuitableDataError(
        "This data has no span of days, groups or ties to part it by; choose the two sides."
    )


def _side(
    written: str,
    other: Dataset | None,
    inputs: CompareInputs,
    params: CompareParams,
    context: Context,
) -> Side:
    data = inputs.focus or inputs.dataset
    if other is not None:
        return Side(written, other, is_other_data=True)
    if selection := selection_in(written):
        scoped = selection.scoped(data, inputs.groups)
        chosen = selection.focused(scoped, inputs.groups) or scoped
        narrowed = selection.since or selection.until or selection.tie_types
        is_accounts = not (narrowed or _picks_posts(selection, inputs.groups))
        return _checked(Side(written, chosen, is_accounts=is_accounts))
    found = communities_of(inputs.dataset, params.communities, context)
    rows = found.tables["membership"]
    members = rows["id"][rows["community"].astype("str") == written.removeprefix(COMMUNITY)]
    chosen = of_accounts(data, positions(data.accounts["id"], members) >= 0)
    return _checked(Side(written, chosen, is_accounts=True))


def _picks_posts(selection: Selection, groups: StoredGroups) -> bool:
    picked = [pick.removeprefix("group:") for pick in selection.picks]
    of_groups = any(groups.found[each].kind == "posts" for each in picked if each in groups.found)
    of_links = any(pick.startswith(LINK_PREFIXES) for pick in picked)
    return of_groups or of_links or bool(selection.words or selection.languages)


def _rest(data: Dataset, side: Side, groups: StoredGroups) -> Dataset:
    """The other posts where posts were chosen, and otherwise the other accounts."""
    selection = selection_in(side.written) or Selection()
    if selection.since or selection.until or selection.tie_types:
        raise InputError("Say what b is, since dates and types of tie leave no clear rest.")
    if _picks_posts(selection, groups):
        return of_posts(data, positions(data.posts["id"], side.dataset.posts["id"]) < 0)
    return of_accounts(data, side.dataset.rows_of(data.accounts["id"]) < 0)


def _checked(side: Side) -> Side:
    if side.dataset.accounts.empty and side.dataset.posts.empty:
        raise InputError(
            f"Nothing in the selection is on the side '{side.written}'; choose another."
        )
    return side
