"""Paints more lines and dots than a browser or a PDF could hold as shapes."""

from itertools import pairwise

import numpy as np

from analytics.core.compiled import compiled, vectorised
from analytics.core.parallel import in_threads

_THREADED_FROM = 20_000
_DARKEST = 0.92
_RIM_FROM = 2.5  # the radius, in pixels


def line_ink(
    points: np.ndarray, ends: np.ndarray, colour: np.ndarray, inks: np.ndarray, shape: tuple
) -> np.ndarray:
    """For each pixel, the sum of the inks of the lines that cross it, so their order is nothing.

    A line joins the two `points` in its column of `ends`, and has the row `colour` of `inks`.
    """
    ink = np.zeros((*shape, 4), np.float32)
    # Of one type and order, so that the loop is compiled once.
    points, inks = np.ascontiguousarray(points, float), np.ascontiguousarray(inks, np.float32)
    lines = (*(np.array(each, np.int32) for each in (*ends, colour)), inks)
    # Each thread has a band of the picture to itself.
    cuts = np.linspace(0, shape[0], 5 if len(colour) > _THREADED_FROM else 2).astype(int)
    list(in_threads(lambda band: _add_lines(points, lines, *band, ink), pairwise(cuts)))
    return ink


def developed(ink: np.ndarray, faintest: float, darkest_at: float) -> np.ndarray:
    """Ink as RGBA. One line has the opacity `faintest`, and more grow darker ever more slowly."""
    picture = np.zeros(ink.shape, np.uint8)
    _develop(ink, float(faintest), max(float(darkest_at), 2.0), picture)
    return picture


def add_dots(
    picture: np.ndarray, points: np.ndarray, radii: np.ndarray, colours: np.ndarray
) -> None:
    """Each dot covers the earlier ones. `colours` are rows of RGBA, from 0 to 255."""
    _add_dots(np.ascontiguousarray(points, float), radii.astype(float), colours, picture)


def compile_loops() -> None:
    """No analysis paints, so this paints one tie."""
    points, colours = np.eye(2), np.ones((2, 4), np.uint8)
    picture = developed(
        line_ink(points, np.array([[0], [1]]), np.zeros(1), colours, (2, 2)), 0.5, 2
    )
    add_dots(picture, points, np.ones(2), colours)


@vectorised
def _add_lines(points: np.ndarray, lines: tuple, top: int, bottom: int, ink: np.ndarray) -> None:
    """Wu's method: each step along the longer axis is shared between the two nearest pixels."""
    sources, targets, colour, inks = lines
    height, width = ink.shape[:2]
    flat = ink.reshape(height * width, 4)
    for line in range(len(colour)):
        x, y = points[sources[line], 0] - 0.5, points[sources[line], 1] - 0.5
        dx, dy = points[targets[line], 0] - 0.5 - x, points[targets[line], 1] - 0.5 - y
        # Below, x is the longer axis, whichever that is in the picture.
        x_low, x_high, x_stride, y_low, y_high, y_stride = 0, width, 1, top, bottom, width
        if abs(dy) > abs(dx):
            x, y, dx, dy = y, x, dy, dx
            x_low, x_high, x_stride, y_low, y_high, y_stride = top, bottom, width, 0, width, 1
        if dx == 0:
            continue
        slope = dy / dx + 1e-12
        enters, leaves = x + (y_low - 1 - y) / slope, x + (y_high - y) / slope
        first = max(min(x, x + dx), min(enters, leaves), x_low)
        last = min(max(x, x + dx), max(enters, leaves), x_high - 1)
        if first > last:
            continue
        red, green, blue, weight = inks[colour[line]]
        weight *= np.float32(np.sqrt(1 + slope * slope))
        for along in range(int(np.ceil(first)), int(last) + 1):
            beside = y + slope * (along - x) + 1
            row = int(beside)
            nearness = np.float32(beside - row)
            for side in range(2):
                if y_low <= row - side < y_high:
                    share = weight * (np.float32(1) - nearness if side else nearness)
                    pixel = np.uint32(along * x_stride + (row - side) * y_stride)
                    flat[pixel, 0] += share * red
                    flat[pixel, 1] += share * green
                    flat[pixel, 2] += share * blue
                    flat[pixel, 3] += share


@vectorised
def _develop(ink: np.ndarray, faintest: float, darkest_at: float, picture: np.ndarray) -> None:
    power = np.float32(min(1.0, np.log(_DARKEST / faintest) / np.log(darkest_at)))
    for y in range(ink.shape[0]):
        for x in range(ink.shape[1]):
            lines = ink[y, x, 3]
            if lines > 0:
                for channel in range(3):
                    picture[y, x, channel] = min(ink[y, x, channel] / lines + 0.5, 255)
                opacity = faintest * (lines if lines < 1 else lines**power)
                picture[y, x, 3] = 255 * min(opacity, _DARKEST)


@compiled
def _add_dots(
    points: np.ndarray, radii: np.ndarray, colours: np.ndarray, picture: np.ndarray
) -> None:
    height, width = picture.shape[:2]
    for dot in range(len(radii)):
        x, y, radius = points[dot, 0], points[dot, 1], radii[dot]
        # A dot that is smaller than a pixel is paler instead.
        opacity = colours[dot, 3] / 255 * min(1.0, 2 * radius) ** 2
        reach = max(radius, 0.5) + 0.5
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, height)):
            for column in range(max(int(x - reach), 0), min(int(x + reach) + 1, width)):
                inside = reach - np.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2)
                if inside <= 0 or not opacity:
                    continue
                own = min(inside, 1.0) * opacity
                beneath = picture[row, column, 3] / 255 * (1 - own)
                # A darker rim parts it from its neighbours, on light paper or dark.
                shade = 1 - 0.3 * (radius > _RIM_FROM) * min(max(2 - inside, 0.0), 1.0)
                for channel in range(3):
                    mixed = own * shade * colours[dot, channel]
                    mixed += beneath * picture[row, column, channel]
                    picture[row, column, channel] = mixed / (own + beneath) + 0.5
                picture[row, column, 3] = 255 * (own + beneath) + 0.5
