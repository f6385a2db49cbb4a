"""Numbers as they read in a sentence."""

import math
import re
from collections.abc import Mapping
from datetime import date, datetime

import numpy as np

from analytics.core.wording import counted, listed


def percent(share: float) -> str:
    """Never 0% or 100% for a share that is not quite either."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


def number(value: float) -> str:
    """Whole where it is whole or large, and otherwise to two or three figures."""
    if math.isnan(value):
        return "–"
    if value == round(value) or abs(value) >= 100:
        return f"{value:,.0f}"
    return np.format_float_positional(
        value, 3 if abs(value) >= 1 else 2, fractional=False, trim="-"
    )


def day(when: date) -> str:
    return f"{when.day} {when:%b} {when.year}"


def sizes(counts: Mapping[str, int]) -> str:
    """How many accounts, ties and posts there are, leaving out those with none."""
    nouns = [noun for noun in ("account", "tie", "post") if counts[f"{noun}s"]]
    return listed([counted(counts[f"{noun}s"], noun) for noun in nouns])


def without_gestures(caption: str) -> str:
    """Without the sentences about what to do with a mouse."""
    gesture = r"(?:[Cc]lick|[Dd]rag|[Hh]over|[Pp]oint at) [^.]*"
    caption = re.sub(rf"(?:^|(?<=\.) ){gesture}\.", "", caption)
    return re.sub(rf"; {gesture}\.", ".", caption)


def in_a_sentence(label: str) -> str:
    """An account that is known by a number would read as a count."""
    return f"account {label}" if label.isdecimal() else label


def lapse(seconds: float) -> str:
    """In the largest unit of which there are two or more, or exactly one."""
    units = {"day": 86_400, "hour": 3600, "minute": 60}
    name = next(
        (name for name, size in units.items() if seconds >= 2 * size or seconds == size), "second"
    )
    return counted(round(seconds / units.get(name, 1)), name)


def moment(when: datetime) -> str:
    return f"{day(when)}, {when:%H:%M}"
