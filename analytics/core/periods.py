"""Cuts time into periods: sets stray dates aside, merges thin periods and finds the gaps."""

import re
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from analytics.core.activity_periods import activity_cuts, bounds_between
from analytics.core.errors import InputError

AUTOMATIC = "auto"
WHOLE = "all"
UNDATED = -1
FEWEST_TEXTS = 20
MOST_PERIODS = 400

_DAY = np.timedelta64(1, "D")
_STRAY_SHARE = 0.02  # of the dates, at most, at either end
_FEWEST_TO_JUDGE = 10
# Equal periods will not do where the busiest has this many times its share of the texts.
_UNEVEN = 2.5
_MOSTLY_SILENT = 0.2
_MORE_IN_BURSTS = 1.5
_LEAST_SILENCE = np.timedelta64(14, "D")

_LENGTH = re.compile(r"([1-9]\d{0,2})([HDWMY])")
_UNITS = {"H": "hour", "D": "day", "W": "week", "M": "month", "Y": "year"}
_LADDER = "1H 3H 6H 12H 1D 2D 3D 1W 2W 1M 2M 3M 6M 1Y 2Y 5Y 10Y 20Y 25Y 50Y 100Y"


@dataclass(frozen=True)
class Periods:
    """Period i runs from `starts[i]` up to `ends[i]`. Data without times has one, with neither.

    A chart draws it at `middles[i]`, the time of its middle post, and joins it to the period
    before unless `after_gap[i]`. Posts with stray dates are UNDATED, and `strays` counts them.
    """

    of_post: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    middles: np.ndarray
    after_gap: np.ndarray
    rule: str
    merged: int = 0
    strays: int = 0

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def dated(self) -> bool:
        return not np.isnat(self.starts[0])

    @property
    def first_dates(self) -> list[str | None]:
        if not self.dated:
            return [None]
        at_midnight = (self.starts == self.starts.astype("datetime64[D]")).all()
        unit = "D" if at_midnight and not self.rule.endswith("H") else "m"
        return np.datetime_as_string(self.starts, unit).tolist()  # type: ignore[call-overload]

    @property
    def labels(self) -> list[str]:
        if not self.dated:
            return ["All posts"]
        return list(map(span_label, self.starts, self.ends))


def checked_rule(rule: str) -> str:
    """The rule in its one spelling: auto, all, a length such as 2M, or dates joined by commas."""
    rule = rule.strip()
    if rule.lower() in (AUTOMATIC, WHOLE):
        return rule.lower()
    length = rule.upper() if rule[:1].isdigit() else f"1{rule.upper()}"
    if _LENGTH.fullmatch(length):
        return length
    try:
        days = {date.fromisoformat(day.strip()) for day in rule.split(",")}
    except ValueError:
        raise ValueError(
            "write auto, all, a length such as 3D, 1W, 2M or 1Y, or dates such as "
            "2024-03-01,2024-06-15"
        ) from None
    return ",".join(map(str, sorted(days)))


def describe(rule: str) -> str:
    if length := _LENGTH.fullmatch(rule):
        return f"{length[1]}-{_UNITS[length[2]]} periods"
    if rule == AUTOMATIC:
        return "periods that follow the activity"
    return "one period" if rule == WHOLE else f"periods cut at {rule.replace(',', ', ')}"


def stray_dates(times: pd.Series) -> np.ndarray:
    """Which times lie so far from the rest that they would flatten a chart of them.

    They are among the first or last 2%, beyond a silence of twice the span of the others and of
    two weeks at least. A burst is never stray, however far away, and nor is what lies before it.
    """
    moments = _moments(times)
    dated = ~np.isnat(moments)
    # Programs write a missing time as zero, for any share of the rows.
    zero = moments.astype("datetime64[D]") == np.datetime64(0, "D")
    if not (dated & ~zero).any() or (moments[~zero] < np.datetime64("1975")).any():
        zero[:] = False
    ordered = np.sort(moments[dated & ~zero])
    if len(ordered) < _FEWEST_TO_JUDGE:
        return zero
    tail = max(1, int(_STRAY_SHARE * len(ordered)))
    silence = max(2 * (ordered[-1 - tail] - ordered[tail]), _LEAST_SILENCE)
    first, last = _reach(ordered[tail::-1], silence), _reach(ordered[-1 - tail :], silence)
    return zero | (moments < first) | (moments > last)


def strays_note(strays: int) -> tuple[str, ...]:
    """For a Result's notes."""
    return (f"Dates far from all the others are set aside: {strays:,}.",) if strays else ()


def cut_periods(
    times: pd.Series, rule: str, texts: np.ndarray, wanted: int, *, equal: bool = True
) -> Periods:
    """`texts` numbers each post's text, alike for copies and -1 where there are no words.

    The automatic rule takes the shortest length that makes no more than `wanted` periods. Unless
    they must be `equal`, texts that come in bursts get periods that follow them, and a few more.
    """
    moments, stray = _moments(times), stray_dates(times)
    dated = ~np.isnat(moments) & ~stray
    if not dated[texts >= 0].any():
        never = np.array(["NaT"], "datetime64[s]")
        return Periods(np.zeros(len(times), int), never, never, never, np.zeros(1, bool), WHOLE)
    cuts = np.array([])
    if rule == AUTOMATIC:
        rule = _fitting_rule(moments[dated], wanted)
        if not equal and wanted > 1:
            cuts = _cuts_for_bursts(moments[dated], texts[dated], rule, wanted)
    if len(cuts):
        rule, (all_starts, all_ends) = AUTOMATIC, bounds_between(moments[dated], cuts)
    else:
        all_starts, all_ends = _bounds(moments[dated], rule)
    starts, first, slot = np.unique(all_starts, return_index=True, return_inverse=True)
    ordered, slot_ends = np.sort(moments[dated]), all_ends[first]
    gaps = np.diff(starts, prepend=starts[0]).astype(int) * _after_gap(ordered, starts, slot_ends)
    period_of_slot = _merged(slot, texts[dated], gaps)
    opens = np.flatnonzero(np.diff(period_of_slot, prepend=-1))
    if len(opens) > MOST_PERIODS:
        raise InputError(
            f"That makes {len(opens):,} periods, and the most is {MOST_PERIODS}; "
            "choose longer periods or fewer dates."
        )
    of_post = np.full(len(times), UNDATED)
    of_post[dated] = period_of_slot[slot]
    merged = len(starts) - len(opens)
    starts, ends = starts[opens], np.maximum.reduceat(slot_ends, opens)
    middles = ordered[(np.searchsorted(ordered, starts) + np.searchsorted(ordered, ends) - 1) // 2]
    after_gap = _after_gap(ordered, starts, ends)
    return Periods(of_post, starts, ends, middles, after_gap, rule, merged, int(stray.sum()))


def _moments(times: pd.Series) -> np.ndarray:
    return np.asarray(times.dt.tz_localize(None).to_numpy().astype("datetime64[s]"))


def _reach(outward: np.ndarray, silence: np.timedelta64) -> np.datetime64:
    """The furthest time that is not stray, of those that run outward from the bulk."""
    outward = pd.unique(outward)
    burst = FEWEST_TEXTS - 1
    bursts = np.flatnonzero(np.abs(outward[burst:] - outward[:-burst]) <= _DAY)
    outward = outward[bursts[-1] + burst if len(bursts) else 0 :]
    breaks = np.flatnonzero(np.abs(np.diff(outward)) > silence)
    return np.datetime64(outward[breaks[0] if len(breaks) else -1])


def _after_gap(ordered: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Whether each period follows a silence as long as a period, or half that if over a day."""
    if len(starts) < 2:
        return np.zeros(len(starts), bool)
    opening = np.searchsorted(ordered, starts[1:])
    # Posts that are dated only to the day or the month are that far apart with no silence.
    steps = np.diff(ordered)
    silence = steps[opening - 1] - steps[steps.astype(bool)].min()
    length = np.minimum((ends - starts)[1:], (ends - starts)[:-1])
    return np.append(False, silence >= np.minimum(length, np.maximum(length // 2, _DAY)))


def _fitting_rule(moments: np.ndarray, wanted: int) -> str:
    hours = np.unique(moments.astype("datetime64[h]"))
    has_clock = (hours != hours.astype("datetime64[D]")).any()
    for rule in _LADDER.split() if wanted > 1 else ():
        if (has_clock or "H" not in rule) and len(np.unique(_bounds(hours, rule)[0])) <= wanted:
            return rule
    return WHOLE


def _cuts_for_bursts(moments: np.ndarray, texts: np.ndarray, rule: str, wanted: int) -> np.ndarray:
    """None where periods of equal length will do. A text counts when it is first posted."""
    firsts = np.sort(pd.Series(moments).groupby(texts).min().drop(-1, errors="ignore").to_numpy())
    starts, ends = _bounds(firsts, rule)
    _, opening, counts = np.unique(starts, return_index=True, return_counts=True)
    # The share of each period that the middle four fifths of its texts take up.
    early, late = (firsts[opening + counts * tenths // 10] for tenths in (1, 9))
    filled = np.average((late - early) / (ends - starts)[opening], weights=counts)
    is_crowded = counts.max() > _UNEVEN * len(firsts) / wanted
    if not (is_crowded or 0 < filled < _MOSTLY_SILENT):
        return np.array([])
    return activity_cuts(firsts, int(_MORE_IN_BURSTS * wanted), FEWEST_TEXTS + 1)


def _bounds(moments: np.ndarray, rule: str) -> tuple[np.ndarray, np.ndarray]:
    """The start and the end of the period that each moment falls in."""
    first_day = moments.min().astype("datetime64[D]")
    if length := _LENGTH.fullmatch(rule):
        count, unit = int(length[1]), length[2].replace("H", "h")
        if unit == "W":
            count, unit = 7 * count, "D"
            first_day = np.busday_offset(first_day, 0, roll="backward", weekmask="Mon")
        origin = first_day.astype(f"datetime64[{unit}]")
        starts = origin + (moments.astype(origin.dtype) - origin).astype(int) // count * count
        ends = starts + count
        if unit == "Y":  # or the last of some 50-year periods would be named for years to come
            ends = np.minimum(ends, moments.max().astype(origin.dtype) + 1)
    else:
        after_last = moments.max().astype("datetime64[D]") + 1
        cuts = np.array([] if rule == WHOLE else rule.split(","), "datetime64[D]")
        edges = np.unique(np.append(cuts, [first_day, after_last]))
        place = np.searchsorted(edges, moments.astype("datetime64[D]"), side="right")
        starts, ends = edges[place - 1], edges[place]
    return starts.astype("datetime64[s]"), ends.astype("datetime64[s]")


def _merged(slot: np.ndarray, texts: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """A thin stretch takes in the next until it has enough; a thin tail joins the one before.

    So does the thin tail of a burst, which has nothing to do with the burst after a gap.
    `gaps` has the length of the gap before each slot, or 0.
    """
    in_order = texts[np.argsort(slot, kind="stable")]
    period_of_slot = np.zeros(len(gaps), int)
    period, opened, seen = 0, 0, {-1}
    for place, slot_texts in enumerate(np.split(in_order, np.cumsum(np.bincount(slot))[:-1])):
        if period and gaps[place] and gaps[place] > gaps[opened:place].max(initial=0):
            period_of_slot[opened:place] = period - 1
            opened, seen = place, {-1}
        period_of_slot[place] = period
        seen.update(slot_texts.tolist())
        if len(seen) > FEWEST_TEXTS:
            period, opened, seen = period + 1, place + 1, {-1}
    return np.minimum(period_of_slot, max(period - 1, 0))


def span_label(since: np.datetime64, until: np.datetime64) -> str:
    start, end = pd.Timestamp(since), pd.Timestamp(until)
    if (start.hour or end.hour) and end - start <= _DAY:
        return f"{start.day} {start:%b %Y %H:%M}"
    last = end - np.timedelta64(1, "s")
    parts = [[str(day.day), f"{day:%b}", str(day.year)] for day in (start, last)]
    if start.day == end.day == 1 and not (start.hour or end.hour):
        skipped = 2 if start.month == end.month == 1 else 1
        parts = [part[skipped:] for part in parts]
    opening, closing = parts
    for word in reversed(closing):
        if opening[-1] != word:
            return f"{' '.join(opening)}–{' '.join(closing)}"
        opening = opening[:-1]
    return " ".join(closing)


def in_words(days: float) -> str:
    """A length of time, in the largest unit of which it has at least two."""
    units = {"days": 1, "hours": 24, "minutes": 24 * 60, "seconds": 24 * 60 * 60}
    unit = next((unit for unit, per_day in units.items() if days * per_day >= 2), "seconds")
    return f"{round(days * units[unit], 1):g} {unit}"
