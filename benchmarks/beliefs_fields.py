"""Simulated surveys whose ranges err in other ways than the model's plainest."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analytics.beliefs.survey import Survey

Law = Callable[[np.random.Generator, np.ndarray, np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def _signal(random: np.random.Generator, distance: np.ndarray, *_: np.ndarray) -> np.ndarray:
    return distance * random.lognormal(0, 0.3, len(distance))


def _indoors(
    random: np.random.Generator, distance: np.ndarray, a: np.ndarray, b: np.ndarray, at: np.ndarray
) -> np.ndarray:
    """Radios of uneven strength, walls that lengthen what crosses them, and a wrong exponent."""
    strength = random.normal(0, 0.1, len(at))
    rooms = at @ random.normal(size=(2, 6))
    sides = rooms > random.permuted(rooms, axis=0)[0]
    walls = (sides[a] != sides[b]).sum(axis=1)
    bent = distance.mean() * (distance / distance.mean()) ** random.uniform(0.8, 1.1)
    return _signal(random, bent) * np.exp(strength[a] + strength[b] + 0.12 * (walls - walls.mean()))


LAWS: dict[str, Law] = {
    "errors of one size": lambda random, d, *_: d + random.normal(0, 0.03, len(d)),
    "errors that grow as the root": lambda random, d, *_: d + random.normal(0, 0.06 * d**0.5),
    "errors of 10%": lambda random, d, *_: d * random.normal(1, 0.1, len(d)),
    "log-normal errors": _signal,
    "one range in ten an echo": lambda random, d, *_: (
        d
        + random.normal(0, 0.02, len(d))
        + (random.random(len(d)) < 0.1) * random.random(len(d)) / 3
    ),
    "walls and uneven radios": _indoors,
}


def surveyed(
    law: str, seed: int, *, sensors: int = 40, anchors: int = 4, radius: float = 50
) -> Survey:
    """With the usual radius, every pair has a range."""
    exact = Survey.simulated(sensors, anchors, radius, 1e-12, seed)
    assert exact.truth is not None
    a, b = (pd.Index(exact.truth["id"]).get_indexer(exact.ranges[end]) for end in "ab")
    distance, at = exact.ranges["range"].to_numpy(), exact.truth[["x", "y"]].to_numpy()
    ranges = LAWS[law](np.random.default_rng([seed, 1]), distance, a, b, at)
    return Survey(exact.ranges.assign(range=ranges), exact.anchors, exact.truth)
