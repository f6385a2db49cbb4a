"""Every analysis by name. A module is imported only when its analysis is asked for."""

from importlib import import_module
from typing import Any

from analytics.core.analysis import Analysis
from analytics.core.errors import InputError

# Each package's ANALYSES gives, for each name, the module that holds it as ANALYSIS.
_PACKAGES = (
    "overview",
    "network",
    "graph",
    "reciprocity",
    "bots",
    "communities",
    "topics",
    "similarity",
    "emotions",
    "narratives",
    "amplification",
    "spread",
    "beliefs",
    "compare",
)
_MODULES = {
    name: f"{__package__}.{package}.{module}"
    for package in _PACKAGES
    for name, module in import_module(f"{__package__}.{package}").ANALYSES.items()
}

NAMES = tuple(_MODULES)


def find_analysis(name: str) -> Analysis[Any, Any]:
    if name not in _MODULES:
        raise InputError(f"There is no analysis '{name}'; there are: {', '.join(NAMES)}.")
    return import_module(_MODULES[name]).ANALYSIS
