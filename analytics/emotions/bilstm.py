"""The Bi-LSTM at work: word vectors in, one vector a text out, through ONNX's LSTM operator.

A model file holds weights alone. The graph is our own, so no user's file is ever executed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from analytics.emotions.tokeniser import Reading
from analytics.text.encoder import onnx_session

# By the number of cells, which ONNX wants fixed.
LAYER_GRAPHS = {n: Path(__file__).parent / "data" / f"bilstm_{n}.onnx" for n in (32, 64, 128)}
UNKNOWN = 0

_SHORTEST_STEM = 4
_TOKENS_AT_ONCE = 4096

# ONNX's W, R and B for both directions.
Layer = tuple[np.ndarray, np.ndarray, np.ndarray]


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Row 0 of `table` is for unknown words, and row i + 1 for `words[i]`."""

    words: list[str]
    table: np.ndarray

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words, start=1)}

    def rows_of(self, reading: Reading) -> np.ndarray:
        """Each token's row. An unknown word borrows that of its stem: "fumingly", "fuming"."""
        rows = [self._rows.get(word) or self._stem_row(word) for word in reading.words]
        return np.array(rows, int)[reading.ids]

    def _stem_row(self, word: str) -> int:
        lengths = range(len(word) - 1, max(_SHORTEST_STEM, len(word) - 4) - 1, -1)
        return next(filter(None, (self._rows.get(word[:length]) for length in lengths)), UNKNOWN)


@dataclass(frozen=True, eq=False)
class BiLstm:
    """Features that are the largest value of each cell of the last layer, over a text."""

    vectors: WordVectors
    layers: list[Layer]

    def features(self, reading: Reading) -> np.ndarray:
        rows = self.vectors.rows_of(reading)

        def steps(places: np.ndarray) -> np.ndarray:
            negated = reading.negated[places][..., None]
            return np.concatenate([self.vectors.table[rows[places]], negated], axis=2)

        return pooled_states(self.layers, reading.starts, steps)


def pooled_states(
    layers: list[Layer],
    starts: np.ndarray,
    steps: Callable[[np.ndarray], np.ndarray],
    threads: int = 0,
) -> np.ndarray:
    """A row for each text. `steps` gives the vectors of the tokens at some places."""
    texts = np.arange(len(starts) - 1)
    pooled = np.zeros((len(texts), 2 * layers[-1][1].shape[2]), np.float32)
    for batch, places in equal_lengths(starts, texts, _TOKENS_AT_ONCE):
        states = steps(places)
        for weights, recurrence, bias in layers:
            given = {"X": states, "W": weights, "R": recurrence, "B": bias}
            states = _layer(recurrence.shape[2], threads).run(None, given)[0]
        pooled[batch] = states.max(axis=0)
    return pooled


def equal_lengths(
    starts: np.ndarray, order: np.ndarray, tokens: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches that need no padding: their texts, and their tokens' places by step and text."""
    lengths = np.diff(starts)[order]
    for length in np.unique(lengths[lengths > 0]):
        alike = order[lengths == length]
        for texts in np.array_split(alike, min(len(alike), 1 + len(alike) * length // tokens)):
            yield texts, starts[texts] + np.arange(length)[:, None]


@cache
def _layer(cells: int, threads: int) -> Any:
    return onnx_session(LAYER_GRAPHS[cells], threads)
