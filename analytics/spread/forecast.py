"""The default forecast: what followed on simulated curves that had run as this one has.

A small neural network reads a curve's shape, and gives the median and the 80% band of its next
values. `scripts/train_forecast.py` trains it.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

WEIGHTS = Path(__file__).with_name("forecast.npz")
QUANTILES = np.array([0.1, 0.5, 0.9])
# The steps ahead that the network answers for. Others lie between, or stay at the last.
AHEAD = np.array([1, 2, 3, 4, 5, 7, 10, 14, 21, 28, 56, 112])

_HISTORY = 240  # steps; older ones change nothing
_RECENT = 12  # steps that are read one by one
_SPANS = np.array([2, 4, 7, 14, 21, 28, 42, 60, 120, _HISTORY])
_CALMEST = 0.003  # the least that a curve is taken to move in a step, as a logarithm
_FURTHEST = 7  # the most that a forecast can move, likewise


@dataclass(frozen=True)
class Forecast:
    value: np.ndarray
    low: np.ndarray
    high: np.ndarray


def forecast(values: np.ndarray, horizon: int, cycle: int | None = None) -> Forecast:
    """The next values of an evenly spaced curve, with an 80% band.

    `cycle` is the length of a rhythm to look for, such as 7 in daily values.
    """
    shape = Shape.of(values, horizon, cycle)
    answers = np.sort(layers(_weights(), shape.features())[-1].reshape(len(QUANTILES), -1), axis=0)
    steps = np.log(np.arange(1, horizon + 1))
    low, value, high = (shape.restored(np.interp(steps, np.log(AHEAD), each)) for each in answers)
    if shape.is_whole:  # a band from 0.2 to 0.9 could hold no count at all
        low, high = np.minimum(low, value.round()), np.maximum(high, value.round())
    return Forecast(value, low, high)


def layers(weights: list[np.ndarray], features: np.ndarray) -> list[np.ndarray]:
    """Each layer's values, from the features to the answers. A matrix's last row is its bias."""
    values = [features]
    for matrix in weights:
        summed = values[-1] @ matrix[:-1] + matrix[-1]
        values.append(summed if matrix is weights[-1] else np.maximum(summed, 0))
    return values


@cache
def _weights() -> list[np.ndarray]:
    with np.load(WEIGHTS) as stored:
        return list(stored.values())


@dataclass(frozen=True)
class Shape:
    """A curve without its size or its rhythm, so that one network serves every curve."""

    seen: np.ndarray  # logarithms
    pace: float  # how far they have lately moved in a step
    floor: float
    is_whole: bool
    rhythm: np.ndarray  # of the steps to come

    @classmethod
    def of(cls, values: np.ndarray, horizon: int, cycle: int | None) -> "Shape":
        values = np.asarray(values[-_HISTORY:], float)
        floor = _floor(values)
        rhythm = _rhythm(values, cycle, floor, horizon)
        seen = np.log(values / rhythm[: len(values)] + floor)
        pace = _lately(np.abs(np.diff(seen)), 0.9) + _CALMEST
        return cls(seen, pace, floor, not (values % 1).any(), rhythm[len(values) :])

    def features(self) -> np.ndarray:
        """Heights are taken from the latest value, both as they are and in units of the pace."""
        past = (self.seen - self.seen[-1])[::-1]
        count, since_peak, moves = len(past), int(past.argmax()), np.diff(self.seen)
        ends = np.minimum(np.append(0, _SPANS), count)
        starts = np.minimum(ends[:-1], count - 1)
        sums, ordered = np.append(0, past.cumsum()), np.sort(past[:60])
        heights = np.concatenate([
            past[np.minimum(np.arange(1, _RECENT + 1), count - 1)],
            (sums[ends[1:]] - sums[starts]) / (ends[1:] - starts),
            ordered[(np.array([0, 0.25, 0.5, 0.75]) * len(ordered)).astype(int)],
            [past.max(), past[:14].max(), past[-1], np.log(self.floor) - self.seen[-1]],
        ])  # fmt: skip
        rise = np.append(past[since_peak:] < past.max() - np.log(2), True).argmax()
        bends = np.abs(np.diff(moves))
        roughness = [_lately(bends, 0.6), _lately(bends, 0.95), _lately(np.abs(moves), 0.98)]
        records = self.seen == np.maximum.accumulate(self.seen)
        others = [
            np.log(self.pace) + 2,
            *np.log(np.array(roughness) / self.pace + 0.05),
            *np.log1p([count, since_peak, int(rise)]) - 2,
            4 / max(count, 4),
            _lately(records, 0.6),
            _lately(records, 0.9),
            self.is_whole * np.exp(-self.seen[-1] / 2),  # the noise of a small count
        ]
        return np.concatenate([np.arcsinh(heights / self.pace) / 2, np.arcsinh(heights), others])

    def as_answers(self, followed: np.ndarray) -> np.ndarray:
        """The steps to come, on the network's scale."""
        moved = np.log(followed / self.rhythm + self.floor) - self.seen[-1]
        return np.arcsinh(moved / self.pace)

    def restored(self, answers: np.ndarray) -> np.ndarray:
        moved = np.clip(self.pace * np.sinh(answers), -_FURTHEST, _FURTHEST)
        return np.maximum(np.exp(self.seen[-1] + moved) - self.floor, 0) * self.rhythm


def _lately(values: np.ndarray, memory: float) -> float:
    """A mean in which each step back counts `memory` times as much."""
    weights = memory ** np.arange(len(values))[::-1]
    return float(values @ weights / weights.sum()) if len(values) else 0.0


def _floor(values: np.ndarray) -> float:
    """Added before taking logarithms: about the smallest amount that the curve can show."""
    peak = values.max() or 1.0
    finest = np.diff(np.unique([0, peak, *values])).min()
    coarsest = 0.02 * peak if (values % 1).any() else max(1, 0.02 * peak)
    return float(np.clip(finest, 0.002 * peak, coarsest))


def _rhythm(values: np.ndarray, cycle: int | None, floor: float, horizon: int) -> np.ndarray:
    """A factor for each past and coming step, shrunk to 1 as far as noise could explain it."""
    length = len(values) + horizon
    if not cycle or len(values) < 4 * cycle:
        return np.ones(length)
    logarithms = np.log(values + floor)
    trend = np.convolve(logarithms, np.ones(cycle) / cycle, "valid")
    swing = logarithms[cycle // 2 :][: len(trend)] - trend
    rounds = min(len(swing) // cycle, 12)
    recent = swing[-rounds * cycle :].reshape(rounds, cycle)
    usual, noise = recent.mean(axis=0), recent.var(axis=0, ddof=1).mean() / rounds
    kept = max(0.0, 1 - 1.5 * noise / usual.var()) if usual.var() else 0.0
    first = cycle // 2 + len(swing) - rounds * cycle
    return np.exp(kept * (usual - usual.mean()))[(np.arange(length) - first) % cycle]
