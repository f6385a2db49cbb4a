"""Simulated curves of attention: stories that rise and fade, epidemics, and talk with no story."""

import numpy as np
from scipy.signal import lfilter

LENGTH = 420


def curve(random: np.random.Generator) -> tuple[np.ndarray, int, int]:
    """Values from the first above zero, the step at which their main rise ends if they have one,
    and for how many steps they are worth forecasting.
    """
    kind = random.choice(3, p=[0.55, 0.17, 0.28])
    level, lasts = (_story, _epidemic, _chatter)[kind](random)
    peak = int(level[:lasts].argmax()) * (kind != 2)
    roughness = _between(random, *((0.02, 0.55), (0.01, 0.2), (0.04, 0.9))[kind])
    roughness *= random.choice([1, 0.1, 0], p=[0.88, 0.08, 0.04])
    memory = random.uniform(0.5, 0.97)
    drift = lfilter([np.sqrt(1 - memory**2)], [1, -memory], random.normal(size=LENGTH))
    jitter = random.standard_t(5, LENGTH).clip(-5, 5)
    level = level * np.exp(roughness * (random.uniform(0, 1.3) * drift + 0.7 * jitter))
    # Talk settles on new levels, and now and then breaks off for some steps.
    shifts = random.normal(0, 2 * roughness, LENGTH) * (random.random(LENGTH) < 0.03)
    level *= np.exp(lfilter([1], [1, -0.97], shifts))
    for start in random.integers(LENGTH, size=random.choice([0, 0, 3, 10])):
        level[start : start + random.geometric(0.4)] *= np.exp(-5 * roughness * random.random())
    weekend = (np.arange(LENGTH) + random.integers(7)) % 7 < 2
    level *= 1 - weekend * random.choice([0, 0, 0, 0, 0.1, 0.3, 0.8 if kind == 2 else 0])
    level /= level[:lasts].max()
    match random.choice(3, p=[0.15, 0.15, 0.7] if kind == 2 else [0.3, 0.35, 0.35]):
        case 0:  # as Google Trends gives it
            values = (100 * level).round()
        case 1:
            values = (20_000 * level).round(random.choice([0, 2]))
        case _:
            values = 1.0 * random.poisson(level * _between(random, 6 if kind == 2 else 20, 600))
    first = int((values > 0).argmax())
    return values[first:], peak - first, lasts - first


def _between(random: np.random.Generator, low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def _wave(random: np.random.Generator, days: np.ndarray, rise: float) -> np.ndarray:
    """Its top, at day 0, is anything from a spike to a dome, and it fades as a power of time."""
    power, scale = _between(random, 0.7, 20), rise * _between(random, 0.5, 5)
    blunt = rise * random.uniform(0, 1)
    fall = (1 + (np.hypot(days, blunt) - blunt) / (scale * power)) ** -power
    if random.random() < 0.5:  # steady growth that levels off, as by word of mouth
        bend = rise * random.uniform(0.05, 1)
        climb = np.exp(-1.5 * (np.hypot(days, bend) - bend) / rise)
    else:
        climb = np.exp(-((np.abs(days) / rise) ** random.uniform(1, 2.2)))
    return np.where(days < 0, climb, fall)


def _story(random: np.random.Generator) -> tuple[np.ndarray, int]:
    rise = _between(random, 0.7, 35)
    # A record may begin long before the story, or when it is already under way.
    peak = min(int(rise * _between(random, 0.9, 6) + random.choice([1, 2, 4, 15])), 120)
    peak *= random.random() > 0.08
    days = np.arange(LENGTH) - peak + random.uniform(-0.5, 0.5)
    lasts = min(peak + int(10 + rise * _between(random, 3, 20)), LENGTH - 120)
    level = _wave(random, days, rise) + _between(random, 0.0005, 0.12)
    for _ in range(random.poisson(1.2)):
        when = random.uniform(-peak, 2 * lasts - peak)
        height = _between(random, 0.05, 1) * np.sqrt(np.interp(when, days, level))
        level += height * _wave(random, days - when, _between(random, 0.5, 3))
    return level, lasts


def _epidemic(random: np.random.Generator) -> tuple[np.ndarray, int]:
    """SIR, counted as those infected or as those newly so."""
    gamma, r0 = _between(random, 0.06, 0.9), _between(random, 1.3, 6)
    susceptible, infected, course = 1.0, _between(random, 0.0003, 0.03), []
    for _ in range(3 * LENGTH):
        caught = susceptible * (1 - np.exp(-r0 * gamma * infected / 3))
        susceptible, infected = susceptible - caught, infected * np.exp(-gamma / 3) + caught
        course.append((infected, caught))
    level = np.array(course)[::3, random.integers(2)]
    level /= level.max()
    lasts = min(int(np.flatnonzero(level > 0.02)[-1]) + 4, LENGTH - 120)
    return level + _between(random, 0.0005, 0.03), lasts


def _chatter(random: np.random.Generator) -> tuple[np.ndarray, int]:
    """A level that may wander, with short bursts at any time."""
    level = np.exp(random.normal(0, _between(random, 0.0003, 0.15), LENGTH).cumsum())
    sizes = random.lognormal(random.uniform(0, 2.5), 1, LENGTH)
    bursts = sizes * (random.random(LENGTH) < _between(random, 0.002, 0.15))
    level *= 1 + lfilter([1], [1, -random.uniform(0, 0.7)], bursts)
    return level, int(_between(random, 15, LENGTH - 120))
