"""Makes room where accounts would be drawn on top of each other."""

import numpy as np

_SEPARATING_STEPS = 80
_THINNING_STEPS, _CELLS = 16, 384


def separated(points: np.ndarray, radius: np.ndarray, component: np.ndarray) -> np.ndarray:
    """Nudge apart the discs of each component that overlap."""
    from scipy.spatial import KDTree

    # A third axis keeps the components from seeing each other.
    depth, points = component * 4 * radius.max(), points.copy()
    for step in range(_SEPARATING_STEPS):
        if step % 8 == 0:
            near = KDTree(np.column_stack([points, depth]))
            one, other = near.query_pairs(2.5 * radius.max(), output_type="ndarray").T
            distance = np.linalg.norm(points[one] - points[other], axis=1)
            are_near = distance < 2 * (radius[one] + radius[other])
            one, other = one[are_near], other[are_near]
        apart = points[one] - points[other]
        distance = np.linalg.norm(apart, axis=1) + 1e-9
        overlap = np.maximum(radius[one] + radius[other] - distance, 0)
        if overlap.max(initial=0) < 0.05 * radius.min() and step % 8 == 0:
            break
        nudge = apart * (0.5 * overlap / distance)[:, None]
        for axis in range(2):
            points[:, axis] += np.bincount(one, nudge[:, axis], len(points))
            points[:, axis] -= np.bincount(other, nudge[:, axis], len(points))
    return points


def thinned(points: np.ndarray, spacing: float) -> np.ndarray:
    """Swell the places where accounts lie closer than this, so that a fan's area shows its size.

    For networks too large to separate dot by dot. What is too dense on a grid flows outward as
    a liquid would, and so neighbours stay neighbours.
    """
    from scipy import fft, ndimage

    points, cell = points.copy(), 1.3 * np.ptp(points, axis=0).max() / _CELLS
    corner = (points.min(axis=0) + points.max(axis=0) - cell * _CELLS) / 2
    waves = (
        np.stack(np.meshgrid(fft.fftfreq(_CELLS), fft.rfftfreq(_CELLS), indexing="ij")) * 2 * np.pi
    )
    squared = (waves**2).sum(axis=0)
    outflow = -1j * waves * np.exp(-squared / 2) / np.maximum(squared, 1e-9)
    for _ in range(_THINNING_STEPS):
        places = np.clip((points - corner) / cell, 0, _CELLS - 1).T
        across, down = places.round().astype(int)
        counts = np.bincount(across * _CELLS + down, minlength=_CELLS**2).reshape(_CELLS, _CELLS)
        # Blurring hides how dense a rim is, so each cell counts as its densest neighbour does.
        crowding = ndimage.gaussian_filter(counts * (spacing / cell) ** 2, 1.0)
        crowding = ndimage.maximum_filter(crowding, 3)
        flow = fft.irfft2(outflow * fft.rfft2(0.3 * np.log(np.maximum(crowding, 1))))
        points += cell * np.column_stack(
            [ndimage.map_coordinates(each, places, order=1) for each in flow]
        )
    return points
