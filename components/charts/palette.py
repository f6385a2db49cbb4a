"""One set of colours for every page, legible on light and dark and to the colour-blind."""

from collections.abc import Mapping, Sequence

from analytics.core.attributes import NOT_GIVEN

# Okabe and Ito's six strongest, then four that differ from them in lightness as well as hue.
STRONG = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#7656c4", "#a3b018", "#8c5a3c", "#b3264f"),
)
# For the many small groups beyond those, which are told apart by their place, not their colour.
PALE = ("#9cc3de", "#ecce8f", "#9bd3bf", "#e3bcd2", "#c3b5e6", "#eab596", "#cfd69a", "#c7ad9d")

ACCENT, HIGHLIGHT = STRONG[0], STRONG[5]
NEUTRAL = "#9aa3ad"  # chance, baselines, and whatever has no value
INK = "#28323c"
GRID = "rgba(128, 138, 150, 0.2)"

SEQUENTIAL = ("#dcecf7", "#8fc1e3", "#3f92c9", "#0a5f9c", "#083a63")

_TIE_TYPES = {
    "follow": 6,
    "post": 0,
    "reply": 1,
    "repost": 2,
    "retweet": 2,
    "mention": 3,
    "quote": 4,
}


def nth_colour(place: int) -> str:
    """The colour of the largest group (0), the next (1), and so on."""
    return STRONG[place] if place < len(STRONG) else PALE[(place - len(STRONG)) % len(PALE)]


def colour_among(number: int, strong_colours: Mapping[int, str]) -> str:
    """Of a group numbered from 1: the strong colour that it was given, or else a pale one."""
    return strong_colours.get(number) or PALE[(number - 1) % len(PALE)]


def category_colours(largest_first: Sequence[str]) -> dict[str, str]:
    colours = {label: nth_colour(place) for place, label in enumerate(largest_first)}
    return colours | {NOT_GIVEN: NEUTRAL}


def tie_type_colours(types: Sequence[str]) -> dict[str, str]:
    """The usual types have the same colour in every dataset, and others take what is left."""
    taken = {_TIE_TYPES[name] for name in types if name in _TIE_TYPES}
    free = (place for place in range(len(types) + len(STRONG)) if place not in taken)
    return {
        name: nth_colour(_TIE_TYPES[name] if name in _TIE_TYPES else next(free))
        for name in sorted(types)
    }


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red}, {green}, {blue}, {opacity})"


def mixed(colour: str, other: str, share: float) -> str:
    """With this share of the other."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (new - own)) for own, new in channels).hex()
