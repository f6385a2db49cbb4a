"""The null suite: how often each test claims something on noise, and finds a planted effect.

Each module here has a list of `CHECKS`. The tests run a few seeds of each, and
`python -m benchmarks nulls` many.
"""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

import numpy as np

Trial = Callable[[np.random.Generator], bool]  # makes simulated data, and says if a claim is made


@dataclass(frozen=True)
class Check:
    name: str
    noise: str  # the shape of the data, in words
    on_noise: Trial
    effect: str  # what is planted in it
    on_effect: Trial
    quick_runs: int = 20  # of each, in the tests


def all_checks() -> list[Check]:
    modules = (import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return [check for module in modules for check in getattr(module, "CHECKS", ())]


def claims(trial: Trial, seeds: range) -> int:
    return sum(bool(trial(np.random.default_rng(seed))) for seed in seeds)
