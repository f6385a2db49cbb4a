"""Trains the default forecast, on simulated curves alone: `python -m scripts.train_forecast`."""

from itertools import pairwise

import numpy as np

from analytics.spread.curve import FEWEST_VALUES
from analytics.spread.forecast import AHEAD, QUANTILES, WEIGHTS, Shape, layers
from scripts.simulated_attention import curve

_CURVES = 90_000
# Cut-offs on each curve. A rise is short, but it is when a forecast is most wanted.
_ANYWHERE, _IN_THE_RISE = 3, 3
_HIDDEN = (96, 64)
_EPOCHS, _BATCH, _RATE, _DECAY = 24, 256, 0.003, 0.05


def examples(random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    features, answers = [], []
    for _ in range(_CURVES):
        values, peak, lasts = curve(random)
        if lasts <= FEWEST_VALUES:
            continue
        cuts = list(random.integers(FEWEST_VALUES, lasts, _ANYWHERE))
        if peak >= FEWEST_VALUES:
            # Errors are largest, and so count most, where the curve is high.
            height = values[FEWEST_VALUES - 1 : peak] / values[:lasts].max() + 0.1
            cuts += list(
                FEWEST_VALUES + random.choice(len(height), _IN_THE_RISE, p=height / height.sum())
            )
        elif not peak:  # or every short curve would be taken for the start of a story
            cuts += list(
                np.geomspace(FEWEST_VALUES, 30, 20, dtype=int)[
                    random.integers(20, size=_IN_THE_RISE)
                ]
            )
        cycle = random.choice([7, 7, 0])
        for cut in set(cuts):
            shape = Shape.of(values[:cut], AHEAD[-1], cycle)
            features.append(shape.features())
            answers.append(shape.as_answers(values[cut : cut + AHEAD[-1]])[AHEAD - 1])
    return np.array(features, np.float32), np.array(answers, np.float32)


def train(
    features: np.ndarray, answers: np.ndarray, random: np.random.Generator
) -> list[np.ndarray]:
    """AdamW on the pinball loss, whose minimum is at the quantiles."""
    levels = np.repeat(QUANTILES, len(AHEAD)).astype(np.float32)
    answers = np.tile(answers, len(QUANTILES))
    weights = [
        random.normal(0, into**-0.5, (into + 1, out)).astype(np.float32)
        for into, out in pairwise((features.shape[1], *_HIDDEN, len(levels)))
    ]
    momentum, energy = ([np.zeros_like(each) for each in weights] for _ in range(2))
    steps = _EPOCHS * len(features) // _BATCH
    for step in range(1, steps + 1):
        rows = random.integers(len(features), size=_BATCH)
        values = layers(weights, features[rows])
        slope, rate = (values[-1] > answers[rows]) - levels, _RATE * (1 - step / steps)
        for at in reversed(range(len(weights))):
            gradient = np.vstack([values[at].T @ slope, slope.sum(axis=0)])
            slope = slope @ weights[at][:-1].T * (values[at] > 0)
            momentum[at] += 0.1 * (gradient - momentum[at])
            energy[at] += 0.01 * (gradient**2 - energy[at])
            change = momentum[at] / np.sqrt(energy[at] / (1 - 0.99**step) + 1e-8)
            weights[at] -= rate * (change + _DECAY * weights[at])
    return weights


if __name__ == "__main__":
    seeded = np.random.default_rng(0)
    np.savez_compressed(WEIGHTS, *train(*examples(seeded), seeded))
