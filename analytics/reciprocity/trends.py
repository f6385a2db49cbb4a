"""How the features of one subject move together, so that they can be changed together.

A habit of returning ties shows in eight features. Changing one alone would describe an account
that cannot exist, and would understate the habit's effect.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

_STEPS = 14


@dataclass(frozen=True)
class Subject:
    title: str
    # The feature that measures it, in the terms of `axis`; None if no one number does.
    lead: str | None = None
    axis: str = ""
    is_log_count: bool = False


SUBJECTS = {
    "target_habit": Subject(
        "B's habit of returning ties", "share_returned", "Share of ties that B returns"
    ),
    "source_habit": Subject(
        "How often A is answered", "share_answered", "Share of A's ties that are returned"
    ),
    "target_ties": Subject("B's ties", "received", "Ties that B receives", is_log_count=True),
    "source_ties": Subject("A's ties", "received", "Ties that A receives", is_log_count=True),
    "partners": Subject("Common partners", "common", "Partners in common", is_log_count=True),
    "community": Subject("Community and position"),
    "categories": Subject("Shared categories"),
    "target_profile": Subject("B's profile"),
    "source_profile": Subject("A's profile"),
    "target_timing": Subject("When B was active"),
    "source_timing": Subject("When A was active"),
    "target_recent": Subject("How busy B has just been"),
    "source_recent": Subject("How busy A has just been"),
}


@dataclass(frozen=True)
class Trend:
    """A subject's columns, and their means in the training ties at rising values of its lead."""

    columns: np.ndarray
    lead_column: int | None = None
    means: np.ndarray | None = None  # [step, every column]

    def moved(self, features: np.ndarray, shifts: np.ndarray) -> np.ndarray:
        """Copies of one pair's features, slid along the trend by each shift of the lead."""
        assert self.means is not None
        steps, own = self.means[:, self.lead_column], features[self.lead_column]
        leads, rows = own + shifts, np.tile(features, (len(shifts), 1))
        for column in self.columns:
            usual = np.interp([own, *leads], steps, self.means[:, column])
            rows[:, column] += usual[1:] - usual[0]
        rows[:, self.lead_column] = leads
        return rows


def subject_trends(features: pd.DataFrame) -> dict[str, Trend]:
    """A trend for each subject that these features have."""
    trends = {}
    for name, subject in SUBJECTS.items():
        columns = np.flatnonzero(features.columns.str.startswith(f"{name}/"))
        if subject.lead:
            lead = features[f"{name}/{subject.lead}"]
            low, high = lead.quantile([0.01, 0.99])
            steps = np.digitize(lead, np.linspace(low, high, _STEPS))
            means = features.groupby(steps).mean().to_numpy()
            trends[name] = Trend(columns, features.columns.get_loc(lead.name), means)
        elif len(columns):
            trends[name] = Trend(columns)
    return trends
