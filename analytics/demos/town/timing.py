"""When people post: a scene's shape, bent by the rhythm of the day and the week."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from random import Random

from analytics.demos.town.script import Scene

END_OF_THE_YEAR = datetime(2026, 1, 1, tzinfo=UTC)

_MOST_DRAWS = 10_000

# Tenths of the busiest hour, from midnight, and of the busiest day, from Monday.
_BY_HOUR = (1.5, 0.6, 0.3, 0.2, 0.2, 0.6, 2, 5, 8, 6, 5, 5, 8, 7, 5, 5, 6, 8, 9, 10, 10, 9, 6, 3)
_BY_WEEKDAY = (7, 7, 7, 7.5, 8.5, 10, 9)

# Each draws how far through its scene a post falls, from 0 to 1.
_SHAPES: dict[str, Callable[[Random], float]] = {
    "steady": lambda random: random.random(),
    "burst": lambda random: random.betavariate(1, 4),
    "fade": lambda random: random.betavariate(1, 2),
    "rise": lambda random: random.betavariate(2, 1),
}


def moment_in(scene: Scene, random: Random) -> datetime:
    shape = _SHAPES[scene.shape]
    return _when_awake(lambda: scene.start + timedelta(days=scene.days * shape(random)), random)


def moment_on(day: datetime, random: Random) -> datetime:
    return _when_awake(lambda: day + timedelta(days=random.random()), random)


def moment_after(time: datetime, random: Random) -> datetime:
    """Most answers come within the hour, and a few the next day."""
    return _when_awake(lambda: time + timedelta(minutes=1 + random.lognormvariate(3, 1.3)), random)


def _when_awake(draw: Callable[[], datetime], random: Random) -> datetime:
    for _ in range(_MOST_DRAWS):
        time = draw()
        if 100 * random.random() < _BY_HOUR[time.hour] * _BY_WEEKDAY[time.weekday()]:
            return time
    raise RuntimeError("No waking hour was drawn.")
