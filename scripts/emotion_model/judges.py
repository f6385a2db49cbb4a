"""Fits the shipped model's three judges. Each function gives that judge's arrays."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
import torch
from torch import nn

from analytics.emotions.bilstm import equal_lengths
from analytics.emotions.bilstm_fitting import exported_layers
from analytics.emotions.pieces import RUN_BITS, Pieces, letter_runs
from scripts.emotion_model.loss import losses
from scripts.emotion_model.sources import TARGETS

Arrays = dict[str, np.ndarray]

WIDTH, CELLS, HIDDEN = 64, 64, 512
_FEWEST_USES = 4  # of a piece with a vector of its own making, or of a run of letters


class _Lesson(nn.Module):
    """Labelled rows, with an offset that absorbs the habits of each source in each language."""

    def __init__(self, rows: pd.DataFrame) -> None:
        super().__init__()
        self.truth = torch.tensor(rows[TARGETS].to_numpy(np.float32))
        self.weight = torch.tensor(rows["weight"].to_numpy(np.float32))
        # The teacher labels with the habits of the written examples.
        habits = rows["source"].replace(["taught", "word"], "written")
        self.group = torch.tensor(pd.factorize(habits + rows["language"])[0])
        self.offsets = nn.Parameter(torch.zeros(int(self.group.max()) + 1, len(TARGETS)))

    def loss(self, scores: torch.Tensor, rows: np.ndarray) -> torch.Tensor:
        shifted = scores + 3 * self.offsets[self.group[rows]]
        return losses(shifted, self.truth[rows]) @ self.weight[rows]


def _descend(
    model: nn.Module,
    lesson: _Lesson,
    batches: Callable[[np.ndarray], list[tuple[np.ndarray, torch.Tensor]]],
    epochs: int,
    rate: float,
) -> None:
    """`batches` cuts an order of the rows into batches, each with what the model is given."""
    random = np.random.default_rng(0)
    learning = [each for each in model.parameters() if each.requires_grad]
    groups: Iterable[dict] = [{"params": learning}, {"params": lesson.offsets, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        cut = batches(random.permutation(len(lesson.truth)))
        for step, place in enumerate(random.permutation(len(cut))):
            done = (epoch + step / len(cut)) / epochs
            for group in optimiser.param_groups:
                group["lr"] = rate * min(25 * done + 0.01, 1 - done)
            rows, given = cut[place]
            optimiser.zero_grad()
            (lesson.loss(model(given), rows) * len(cut) / len(lesson.truth)).backward()
            nn.utils.clip_grad_norm_(learning, 5.0)
            optimiser.step()
    model.eval()


class _Network(nn.Module):
    """A piece's vector is the teacher's, made narrower, plus a correction if it is common."""

    def __init__(self, vectors: np.ndarray, is_common: np.ndarray) -> None:
        super().__init__()
        whitened = vectors / np.sqrt(vectors.std(axis=0))  # only half, as the first axes say most
        self.taught = nn.Embedding.from_pretrained(torch.tensor(whitened / whitened.std()))
        self.narrowing = nn.Linear(vectors.shape[1], WIDTH)
        self.slot = torch.tensor(np.cumsum(is_common) * is_common)
        self.correction = nn.Embedding(int(is_common.sum()) + 1, WIDTH, padding_idx=0)
        nn.init.zeros_(self.correction.weight)
        self.lstm = nn.LSTM(WIDTH, CELLS, bidirectional=True)
        self.head = nn.Linear(2 * CELLS, len(TARGETS), bias=False)
        self.dropout = nn.Dropout(0.25)

    def vectors(self, ids: torch.Tensor) -> torch.Tensor:
        corrections = self.correction(self.slot[ids])
        if self.training:  # rare pieces have none, so the teacher's vector must do alone
            corrections = corrections * (torch.rand(*ids.shape, 1) > 0.3)
        return self.narrowing(self.taught(ids)) + corrections

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        steps = self.dropout(self.vectors(ids.masked_fill(torch.rand(ids.shape) < 0.04, 0)))
        return self.head(self.dropout(self.lstm(steps)[0].amax(dim=0)))


def network(rows: pd.DataFrame, pieces: Pieces, vectors: np.ndarray, epochs: int = 8) -> Arrays:
    torch.manual_seed(0)
    ids, starts = pieces.cut(rows["plain"])
    model = _Network(vectors, np.bincount(ids, minlength=len(vectors)) >= 3 * _FEWEST_USES)

    def batches(order: np.ndarray) -> list[tuple[np.ndarray, torch.Tensor]]:
        alike = equal_lengths(starts, order, 2048)
        return [(texts, torch.tensor(ids[places], dtype=torch.long)) for texts, places in alike]

    _descend(model, _Lesson(rows), batches, epochs, rate=5e-3)
    with torch.no_grad():
        table, step = _rounded(model.vectors(torch.arange(len(vectors))).numpy(), 31)
    arrays = dict(zip("WRB", exported_layers(model.lstm)[0], strict=True))
    weights = model.head.weight.detach().numpy().T
    return arrays | {"vectors": table, "vector_step": step, "network_weights": weights}


def letters(rows: pd.DataFrame, inverse_penalty: float = 12.0) -> Arrays:
    """A logistic regression. A run in few texts is dropped, so that no text can be read back."""
    runs = letter_runs(rows["plain"], np.ones(2**RUN_BITS, np.float32))
    runs.sum_duplicates()
    runs.eliminate_zeros()
    using = np.bincount(runs.indices, minlength=2**RUN_BITS)
    rarity = np.where(using >= _FEWEST_USES, 1 + np.log(len(rows) / np.maximum(using, 1)), 0)
    rarity = (rarity * 4).round().astype(np.float32) / 4
    runs = letter_runs(rows["plain"], rarity)
    runs.sum_duplicates()

    lesson, every = _Lesson(rows), np.arange(len(rows))
    weights = torch.zeros(len(rarity), len(TARGETS))
    optimiser = torch.optim.LBFGS(
        [weights, lesson.offsets], max_iter=60, history_size=6, line_search_fn="strong_wolfe"
    )
    # The offsets are shared by thousands of rows, so their steps must be smaller than the runs'.
    scale = 30.0

    def loss() -> float:
        lesson.offsets.grad = None
        scores = torch.tensor(scale * (runs @ weights.numpy()), requires_grad=True)
        total = lesson.loss(scores, every)
        total.backward()
        assert scores.grad is not None
        pull = scale**2 / inverse_penalty * weights
        weights.grad = scale * torch.tensor(runs.T @ scores.grad.numpy()) + pull
        return total.item() + float((pull * weights).sum()) / 2

    optimiser.step(loss)
    table, step = _rounded(scale * weights.numpy(), 63)
    return {"rarity": rarity, "run_weights": table, "run_step": step}


def meaning(rows: pd.DataFrame, vectors: np.ndarray, epochs: int = 10) -> Arrays:
    """One hidden layer on the encoder's vectors, a row of which belongs to each of `rows`."""
    torch.manual_seed(0)
    centre, spread = vectors.mean(axis=0), vectors.std()
    given = torch.tensor((vectors - centre) / spread)
    hidden, head = nn.Linear(given.shape[1], HIDDEN), nn.Linear(HIDDEN, len(TARGETS), bias=False)
    model = nn.Sequential(nn.Dropout(0.1), hidden, nn.ReLU(), nn.Dropout(0.3), head)

    def batches(order: np.ndarray) -> list[tuple[np.ndarray, torch.Tensor]]:
        return [(each, given[each]) for each in np.array_split(order, len(order) // 512 + 1)]

    _descend(model, _Lesson(rows), batches, epochs, rate=3e-3)
    weights = hidden.weight.detach().numpy().T / spread
    return {
        "hidden_weights": weights,
        "hidden_bias": hidden.bias.detach().numpy() - centre @ weights,
        "meaning_weights": head.weight.detach().numpy().T,
    }


def _rounded(table: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """As small whole numbers, which compress well, and each column's step."""
    step = (np.quantile(np.abs(table), 0.99999, axis=0) / most).astype(np.float32)
    return np.round(table / step).clip(-127, 127).astype(np.int8), step
