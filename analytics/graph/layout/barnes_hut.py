"""How hard all accounts push each other away, with distant ones taken together (Barnes and Hut)."""

from typing import NamedTuple

import numpy as np

from analytics.core.compiled import compiled, vectorised
from analytics.core.parallel import in_threads

# A cell of up to this many accounts is not divided. They share one list of what pushes them,
# and going through it for each is a loop that the processor does eight at a time.
_BUCKET = 48
_OPENING = 0.75  # a cell is taken whole if its radius is under this share of its distance
_BITS = 16  # of each coordinate
_SOFTENING = 0.01
_THREADED_FROM, _CHUNKS = 8_000, 4


class _Tree(NamedTuple):
    """Cells in depth-first order, each a run of the sorted accounts. A component has its own."""

    start: np.ndarray
    stop: np.ndarray
    after: np.ndarray  # the next cell that is not inside this one
    root: np.ndarray


def repulsion(
    points: np.ndarray, mass: np.ndarray, component: np.ndarray, shift: float = 0
) -> np.ndarray:
    """For each account i, the sum of mass[j] / distance away from each j of its own component.

    `shift`, from 0 to 1, moves the cells. Left in one place, their edges would show as cracks.
    """
    size = len(points)
    keys = np.empty(size, np.int64)
    low = points.min() - shift * np.ptp(points)
    _z_order(points, low, (2**_BITS - 1) / (points.max() - low + 1e-9), component, keys)
    order = np.argsort(keys, kind="stable")
    bodies = np.empty((3, size), np.float32)
    bodies[:2], bodies[2] = points.take(order, axis=0).T, mass[order]

    tree = _Tree(*np.empty((4, 2 * size), np.int32))
    count = _divide(keys[order], tree, np.empty((4 * _BITS, 2), np.int32))
    cells = np.empty((count, 7), np.float32)
    _weigh(bodies, tree, cells)
    pushes = np.empty((size, 2))

    def push(chunk: np.ndarray) -> None:
        _push(chunk, bodies, tree, cells, np.empty((3, size), np.float32), order, pushes)

    buckets = np.flatnonzero(tree.after[:count] == np.arange(1, count + 1))
    if size < _THREADED_FROM:
        push(buckets)
    else:
        list(in_threads(push, np.array_split(buckets, _CHUNKS)))
    return pushes


@compiled
def _z_order(
    points: np.ndarray, low: float, scale: float, component: np.ndarray, keys: np.ndarray
) -> None:
    """Interleaving the bits of x and y makes every cell of a quadtree a run of the sorted keys."""
    for at in range(len(keys)):
        key = np.int64(component[at]) << 2 * _BITS
        for axis in range(2):
            bits = np.int64((points[at, axis] - low) * scale)
            bits = (bits | bits << 8) & 0x00FF00FF
            bits = (bits | bits << 4) & 0x0F0F0F0F
            bits = (bits | bits << 2) & 0x33333333
            key |= ((bits | bits << 1) & 0x55555555) << axis
        keys[at] = key


@compiled
def _divide(keys: np.ndarray, tree: _Tree, waiting: np.ndarray) -> int:
    """Halve each cell at the first bit in which its keys differ, and count the cells."""
    count = first = 0
    while first < len(keys):
        last, root = first, count
        while last < len(keys) and keys[last] >> 2 * _BITS == keys[first] >> 2 * _BITS:
            last += 1
        waiting[0, 0], waiting[0, 1], depth = first, last, 1
        while depth:
            depth -= 1
            start, stop = waiting[depth, 0], waiting[depth, 1]
            tree.start[count], tree.stop[count], tree.root[count] = start, stop, root
            count += 1
            differing, bit = keys[start] ^ keys[stop - 1], 1
            if stop - start <= _BUCKET or not differing:
                continue
            while bit <= differing >> 1:
                bit <<= 1
            middle = start
            while not keys[middle] & bit:
                middle += 1
            waiting[depth, 0], waiting[depth + 1, 0], waiting[depth + 1, 1] = middle, start, middle
            depth += 2
        first = last
    for cell in range(count - 1, -1, -1):
        is_halved = cell + 1 < count and tree.start[cell + 1] == tree.start[cell]
        tree.after[cell] = tree.after[tree.after[cell + 1]] if is_halved else cell + 1
    return count


@compiled
def _weigh(bodies: np.ndarray, tree: _Tree, cells: np.ndarray) -> None:
    """Each cell's centre of mass (x, y), its mass, and its least and greatest x and y."""
    for cell in range(len(cells) - 1, -1, -1):
        if tree.after[cell] > cell + 1:
            one, other = cell + 1, tree.after[cell + 1]
            mass = cells[cell, 2] = cells[one, 2] + cells[other, 2]
            for axis in range(2):
                moment = cells[one, axis] * cells[one, 2] + cells[other, axis] * cells[other, 2]
                cells[cell, axis] = moment / mass
                cells[cell, 3 + axis] = min(cells[one, 3 + axis], cells[other, 3 + axis])
                cells[cell, 5 + axis] = max(cells[one, 5 + axis], cells[other, 5 + axis])
            continue
        for axis in range(2):
            mass, moment, least, most = 0.0, 0.0, np.inf, -np.inf
            for at in range(tree.start[cell], tree.stop[cell]):
                mass += bodies[2, at]
                moment += bodies[axis, at] * bodies[2, at]
                least, most = min(least, bodies[axis, at]), max(most, bodies[axis, at])
            cells[cell, axis], cells[cell, 2] = moment / mass, mass
            cells[cell, 3 + axis], cells[cell, 5 + axis] = least, most


@vectorised
def _push(
    buckets: np.ndarray,
    bodies: np.ndarray,
    tree: _Tree,
    cells: np.ndarray,
    pushers: np.ndarray,
    order: np.ndarray,
    pushes: np.ndarray,
) -> None:
    xs, ys, masses = pushers[0], pushers[1], pushers[2]
    for bucket in buckets:
        cell, end, listed = tree.root[bucket], tree.after[tree.root[bucket]], 0
        left, top, right, bottom = cells[bucket, 3:]
        while cell < end:
            x, y = cells[cell, 0], cells[cell, 1]
            gap = max(left - x, x - right, 0) ** 2 + max(top - y, y - bottom, 0) ** 2
            radius = max(x - cells[cell, 3], cells[cell, 5] - x) ** 2
            radius += max(y - cells[cell, 4], cells[cell, 6] - y) ** 2
            if radius < _OPENING**2 * gap:
                xs[listed], ys[listed], masses[listed] = x, y, cells[cell, 2]
                cell, listed = tree.after[cell], listed + 1
                continue
            if tree.after[cell] == cell + 1:
                for at in range(tree.start[cell], tree.stop[cell]):
                    xs[listed], ys[listed] = bodies[0, at], bodies[1, at]
                    masses[listed] = bodies[2, at]
                    listed += 1
            cell += 1
        for at in range(tree.start[bucket], tree.stop[bucket]):
            x, y = bodies[0, at], bodies[1, at]
            sum_x = sum_y = np.float32(0)
            for other in range(listed):
                dx, dy = x - xs[other], y - ys[other]
                push = masses[other] / (dx * dx + dy * dy + np.float32(_SOFTENING))
                sum_x += dx * push
                sum_y += dy * push
            pushes[order[at], 0], pushes[order[at], 1] = sum_x, sum_y
