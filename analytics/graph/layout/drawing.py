"""A network that has been laid out, in rows and arrays, so that a picture looks up no id."""

from dataclasses import dataclass

import numpy as np

from analytics.graph.simmelian import SimmelianTies, TieSet


@dataclass(frozen=True)
class Drawing:
    rows: np.ndarray  # of the drawn accounts in the dataset
    points: np.ndarray
    ties: SimmelianTies  # among the drawn accounts, of the kinds that they have in the whole
    in_set: dict[TieSet, np.ndarray]  # for each set of ties, a mask of the pairs that it draws
    room: float
    identity: str  # a hash of the positions, which names nobody
