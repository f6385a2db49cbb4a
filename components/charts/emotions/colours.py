"""An emotion's colour, which is the same on every page."""

import zlib
from collections.abc import Sequence

from components.charts.palette import NEUTRAL, STRONG, nth_colour

_COLOURS = {
    "anger": STRONG[5],
    "disgust": STRONG[2],
    "fear": STRONG[6],
    "joy": STRONG[1],
    "sadness": STRONG[0],
    "surprise": STRONG[4],
    "guilt": STRONG[8],
    "shame": STRONG[3],
    "negative": STRONG[9],
    "positive": STRONG[7],
    "neutral": NEUTRAL,
    "untagged": "#d0d5db",
}


def emotion_colour(name: str, labels: Sequence[str] = ()) -> str:
    """Give a model's `labels` too, and those of the user's own making get colours that differ."""
    if name in _COLOURS:
        return _COLOURS[name]
    if name not in labels:
        return STRONG[zlib.crc32(name.encode()) % len(STRONG)]
    taken = {_COLOURS.get(label) for label in labels}
    free = [colour for colour in map(nth_colour, range(2 * len(labels))) if colour not in taken]
    return free[[label for label in labels if label not in _COLOURS].index(name)]
