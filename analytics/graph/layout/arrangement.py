"""Arranges a network on the canvas: the main parts fill it, and the small ones stand in a strip."""

import numpy as np
import pandas as pd

from analytics.graph.layout.sizes import HEIGHT, WIDTH, diameters, room_per_account
from analytics.graph.layout.spacing import separated, thinned

_MOST_STRETCH = 1.3
_WIDEST_STRIP = 0.1  # of the canvas, unless nearly every account is in a small part
_SEPARATED_UP_TO = 2500
_CLEARANCE = 0.2  # around each account, in units of the room that it has


def arrange(points: np.ndarray, component: np.ndarray, degree: np.ndarray) -> np.ndarray:
    """From positions with each component around the origin, to canvas units."""
    room, sizes = room_per_account(degree), np.bincount(component)
    is_main = sizes >= max(sizes.max() / 5, len(points) / 20, 4)
    small = 1 - sizes[is_main].sum() / len(points)
    strip = max(min(small / 2, _WIDEST_STRIP), small**6)
    spacing = min(1.1 * room, 0.8 * np.sqrt(strip * WIDTH * HEIGHT / max(small * len(points), 1)))

    widths = np.where(is_main, 1, spacing * np.sqrt(sizes - 1))
    points = _of_unit_width(points, component) * widths[component, None]
    for label in np.flatnonzero(is_main):
        scale = np.sqrt((1 - strip) * sizes[label] / sizes[is_main].sum())
        own = _fitted(_tidied(points[component == label]), scale)
        if len(points) > _SEPARATED_UP_TO:
            own = _fitted(thinned(own, 0.7 * room), scale, stretch=1)
        points[component == label] = own
    if len(points) <= _SEPARATED_UP_TO:
        radius = diameters(degree, room) / 2 + _CLEARANCE * room * min(1, 600 / len(points))
        points = separated(points, radius, component)

    bounds = pd.DataFrame(points).groupby(component)
    low, high = bounds.min().to_numpy(), bounds.max().to_numpy()
    largest_first = np.argsort(-sizes, kind="stable")
    gaps = np.where(is_main, max(spacing, 24), spacing)[:, None]
    corners = np.empty_like(low)
    corners[largest_first] = _in_columns((high - low + gaps)[largest_first])
    return np.asarray(points + (corners - low)[component])


def _of_unit_width(points: np.ndarray, component: np.ndarray) -> np.ndarray:
    bounds = pd.DataFrame(points).groupby(component)
    width = (bounds.max() - bounds.min()).to_numpy().max(axis=1)
    return np.asarray(points / (width[component, None] + 1e-9))


def _tidied(points: np.ndarray) -> np.ndarray:
    """Lay the long axis level, and draw in stragglers that would shrink everything else."""
    points = points - points.mean(axis=0)
    _, axes = np.linalg.eigh(points.T @ points)
    points = points @ axes[:, ::-1]
    points *= np.where((points**3).sum(axis=0) < 0, -1, 1)
    reach = np.linalg.norm(points / (points.std(axis=0) + 1e-9), axis=1, keepdims=True) + 1e-9
    edge = np.quantile(reach, 0.92)
    beyond = np.maximum(reach / edge - 1, 0)
    return np.asarray(points * (np.minimum(reach, edge) + edge * beyond / (1 + 4 * beyond)) / reach)


def _fitted(points: np.ndarray, scale: float, stretch: float = _MOST_STRETCH) -> np.ndarray:
    zoom = np.array([WIDTH, HEIGHT]) * scale / (np.ptp(points, axis=0) + 1e-9)
    return np.asarray(points * np.minimum(zoom, zoom.min() * stretch))


def _in_columns(spans: np.ndarray) -> list[tuple[float, float]]:
    """Corners for boxes in columns, since screens are wider than tall; narrow ones share a row."""
    height = max(spans[:, 1].max(), np.sqrt(spans.prod(axis=1).sum() * HEIGHT / WIDTH))
    corners = []
    left = right = x = top = bottom = 0.0
    for across, down in spans.tolist():
        if x + across > right + 1e-6 or top + down > height + 1e-6:
            x, top = left, bottom
        if top + down > height + 1e-6:
            left = x = right
            top = bottom = 0.0
        corners.append((x, top))
        x += across
        right, bottom = max(right, x), max(bottom, top + down)
    return corners
