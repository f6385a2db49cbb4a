"""Positions that came with the data, in the accounts' columns `x` and `y`."""

import numpy as np
import pandas as pd

from analytics.graph.layout.sizes import HEIGHT, WIDTH

_PLACED_AT_LEAST = 0.8


def has_saved_positions(accounts: pd.DataFrame) -> bool:
    """Files that were never laid out give every node the same place, or none."""
    if not all(axis in accounts and accounts[axis].dtype.kind in "if" for axis in "xy"):
        return False
    places = len(accounts[["x", "y"]].dropna().drop_duplicates())
    return places >= max(2, _PLACED_AT_LEAST * len(accounts))


def saved_positions(accounts: pd.DataFrame) -> np.ndarray:
    """In canvas units and in proportion. Accounts without a position stand in a row below."""
    points = accounts[["x", "y"]].to_numpy(float, na_value=np.nan) * [1, -1]  # up, as in Gephi
    is_placed = np.isfinite(points).all(axis=1)
    points -= points[is_placed].min(axis=0)
    points /= (points[is_placed].max(axis=0) / [WIDTH, HEIGHT]).max()
    right, bottom = points[is_placed].max(axis=0)
    points[~is_placed, 0] = np.linspace(0, right, np.count_nonzero(~is_placed))
    points[~is_placed, 1] = bottom + 0.06 * HEIGHT
    return points
