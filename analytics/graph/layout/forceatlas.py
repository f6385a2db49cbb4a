"""ForceAtlas2 (Jacomy et al., 2014), for every component of a network at once, each by itself.

The forces are the paper's. Its way of moving, which takes thousands of steps on a large network,
is not: here an account moves by its force over its stiffness, and keeps its momentum.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from analytics.core.compiled import compiled
from analytics.graph.layout.barnes_hut import repulsion

STEPS = 250

_SMOOTHING_ROUNDS, _SMOOTHINGS_A_ROUND = 6, 10
_MOMENTUM, _LAST_MOMENTUM = 0.92, 0.5
_PACE = 0.5
# At the start and at the end, the longest step, in widths of the component.
_LONGEST_STEP, _LAST_LONGEST_STEP = 0.1, 0.002
_GRAVITY = 0.035


@dataclass(frozen=True)
class Forces:
    """Ties pull by their weight, and accounts push apart by their mass."""

    ties: sparse.csr_array  # symmetric
    component: np.ndarray
    linlog: bool = False  # ties pull by the logarithm of their length, which tightens groups
    gravity: float = 1.0

    @property
    def mass(self) -> np.ndarray:
        return np.asarray(self.ties.sum(axis=1) + 1)

    @property
    def width(self) -> np.ndarray:
        """For each account, about how far its component reaches once it has settled."""
        mass = np.bincount(self.component, self.mass)[self.component]
        return np.asarray(np.sqrt(mass))


def _smoothed_start(forces: Forces, random: np.random.Generator) -> np.ndarray:
    """Averaging random positions over partners starts groups apart, so they need not untangle."""
    component, mass = forces.component, forces.mass
    total = np.bincount(component, mass)

    def mean(values: np.ndarray) -> np.ndarray:
        return np.asarray((np.bincount(component, mass * values) / total)[component])

    points = random.normal(size=(len(mass), 2))
    for _ in range(_SMOOTHING_ROUNDS):
        for _ in range(_SMOOTHINGS_A_ROUND):
            points = 0.2 * points + 0.8 * (forces.ties @ points + points) / mass[:, None]
        x, y = (each - mean(each) for each in points.T)
        x /= np.sqrt(mean(x * x)) + 1e-12
        y -= x * mean(x * y)
        points = np.tanh(np.column_stack([x, y / (np.sqrt(mean(y * y)) + 1e-12)]))
    return (points + random.normal(scale=0.05, size=points.shape)) * forces.width[:, None]


def forceatlas2(
    forces: Forces,
    random: np.random.Generator,
    steps: int = STEPS,
    progress: Callable[[float], None] = lambda done: None,
) -> np.ndarray:
    """Positions as rows of x and y, with every component around the origin."""
    points = _smoothed_start(forces, random)
    velocity = np.zeros_like(points)
    ties = forces.ties.indptr.astype(np.uint32), forces.ties.indices.astype(np.uint32)
    weights, mass, width = forces.ties.data.astype(np.float32), forces.mass, forces.width
    # A LinLog tie pulls as a plain one does up to this length, and hardly harder beyond it.
    reach = 0.02 * width * forces.linlog
    for step in range(steps):
        progress(step / steps)
        late = (step / steps) ** 3
        momentum = _MOMENTUM + late * (_LAST_MOMENTUM - _MOMENTUM)
        longest = _LONGEST_STEP * (_LAST_LONGEST_STEP / _LONGEST_STEP) ** late
        # Weak gravity lets branches untangle, and stronger then draws them in.
        gravity = _GRAVITY * forces.gravity * min(1, 2 * step / steps)
        pushes = repulsion(points, mass, forces.component, random.random())
        settings = (momentum, longest, gravity)
        _accelerate((*ties, weights), (mass, width, reach), settings, points, pushes, velocity)
        points += velocity
    return points


@compiled
def _accelerate(
    ties: tuple,
    accounts: tuple,
    settings: tuple,
    points: np.ndarray,
    pushes: np.ndarray,
    velocity: np.ndarray,
) -> None:
    starts, partners, weights = ties
    mass, width, reach = accounts
    momentum, longest, gravity = settings
    for at in range(len(mass)):
        x, y = points[at, 0], points[at, 1]
        # LinLog's weaker pull would let the picture swell, so the other forces are weakened too.
        share = 0.1 if reach[at] else 1.0
        force_x = share * mass[at] * (pushes[at, 0] - gravity * x)
        force_y = share * mass[at] * (pushes[at, 1] - gravity * y)
        stiffness = share * (1 + gravity * mass[at])
        for slot in range(starts[at], starts[at + 1]):
            dx, dy = points[partners[slot], 0] - x, points[partners[slot], 1] - y
            pull = weights[slot]
            if reach[at]:
                length = np.sqrt(dx * dx + dy * dy) / reach[at] + 1e-9
                pull *= np.log1p(length) / length
            force_x, force_y, stiffness = force_x + pull * dx, force_y + pull * dy, stiffness + pull
        across = momentum * velocity[at, 0] + _PACE * force_x / stiffness
        down = momentum * velocity[at, 1] + _PACE * force_y / stiffness
        brake = min(1.0, longest * width[at] / (np.sqrt(across * across + down * down) + 1e-12))
        velocity[at, 0], velocity[at, 1] = brake * across, brake * down
