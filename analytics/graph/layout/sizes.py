"""The canvas, and how large accounts are drawn on it."""

import numpy as np

WIDTH, HEIGHT = 1000.0, 620.0

# Diameters, in units of the room that each account has.
_SMALLEST, _LARGEST = 0.58, 1.45
_LARGEST_HUB = 34.0
_INK_FOR_SIZE = 0.09  # the share of the canvas that accounts may cover by being above the smallest
_CROWD = 500


def room_per_account(degree: np.ndarray) -> float:
    """The distance between neighbouring centres that fills the canvas without crowding it."""
    accounts = max((len(degree) + 2 * np.count_nonzero(degree)) / 3, 1)  # isolates pack tighter
    # A crowd gets less than its share, or it would fill the canvas evenly and show no shape.
    share = 0.46 * min(1, _CROWD / accounts) ** 0.15
    return float(np.clip(share * np.sqrt(WIDTH * HEIGHT / accounts), 2.2, 56))


def diameters(
    measure: np.ndarray, room: float, smallest: float | None = None, largest: float | None = None
) -> np.ndarray:
    """Area grows with the measure. Unless it is given, the fewer the hubs, the larger they are."""
    measure = measure.astype(float)
    above = np.nan_to_num(measure - np.min(measure, initial=np.inf, where=~np.isnan(measure)))
    share = above / above.max() if above.any() else np.full(len(measure), 0.1)
    affordable = np.sqrt(_INK_FOR_SIZE * WIDTH * HEIGHT / share.sum()) if above.any() else 0
    smallest = smallest or min(_SMALLEST * room, largest or np.inf)
    largest = max(largest or max(_LARGEST * room, min(affordable, _LARGEST_HUB)), smallest)
    return np.asarray(np.sqrt(smallest**2 + (largest**2 - smallest**2) * share))
