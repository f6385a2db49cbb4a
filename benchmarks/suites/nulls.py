"""False claims on noise, and true ones on a planted effect, for every test that the pages make."""

import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.measuring import Heading
from benchmarks.nulls import Trial, all_checks, claims

_FIRST_SEED = 10_000  # far from those of the tests


def run(data: Path | None) -> Iterator[Heading | Sequence[str]]:
    """NULLS picks checks by part of their name, and NULL_SECONDS bounds each one's noise runs."""
    seconds = float(os.environ.get("NULL_SECONDS", 600))
    yield Heading("Simulated data", ["test", "noise", "claims", "planted effect", "found"])
    for check in all_checks():
        if os.environ.get("NULLS", "") in check.name:
            false = _rate(check.on_noise, 1_000, seconds)
            yield (
                check.name,
                check.noise,
                false,
                check.effect,
                _rate(check.on_effect, 200, seconds / 3),
            )


def _rate(trial: Trial, most: int, seconds: float) -> str:
    end, runs, count = time.monotonic() + seconds, 0, 0
    while runs < most and time.monotonic() < end:
        count += claims(trial, range(_FIRST_SEED + runs, _FIRST_SEED + runs + 1))
        runs += 1
    return f"{count / runs:.1%} of {runs:,}"
