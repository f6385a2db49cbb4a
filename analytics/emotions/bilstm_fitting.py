"""Fits a Bi-LSTM with torch. Only this module imports it, and only training imports this module."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn

from analytics.emotions.bilstm import UNKNOWN, BiLstm, Layer, WordVectors, equal_lengths
from analytics.emotions.model import Part
from analytics.emotions.tokeniser import Reading

# From a batch's scores and the numbers of its texts to their summed loss.
Loss = Callable[[torch.Tensor, np.ndarray], torch.Tensor]

_WORD_DROPOUT = 0.08
_DROPOUT = 0.3
_TOKENS_AT_ONCE = 768
_RATE = 4e-3


class Network(nn.Module):
    """`embedding` turns the rows of `words` into vectors, and may itself learn."""

    def __init__(
        self, words: list[str], embedding: nn.Module, cells: int, layers: int, labels: int
    ) -> None:
        super().__init__()
        self.words = words
        self.embedding = embedding
        width = embedding(torch.tensor([UNKNOWN])).shape[1] + 1
        self.lstm = nn.LSTM(width, cells, layers, bidirectional=True)
        self.dropout = nn.Dropout(_DROPOUT)
        self.head = nn.Linear(2 * cells, labels)

    def forward(self, rows: torch.Tensor, negated: torch.Tensor) -> torch.Tensor:
        steps = torch.cat([self.dropout(self.embedding(rows)), negated[..., None]], dim=2)
        return self.head(self.dropout(self.lstm(steps)[0].amax(dim=0)))

    def fit(
        self, reading: Reading, loss: Loss, epochs: int, progress: Callable[[float], None]
    ) -> None:
        rows = torch.from_numpy(WordVectors(self.words, np.empty(0)).rows_of(reading))
        negated = torch.from_numpy(reading.negated).float()
        random = np.random.default_rng(torch.initial_seed())
        learning = [each for each in self.parameters() if each.requires_grad]
        optimiser = torch.optim.AdamW(learning, weight_decay=0.05, fused=True)
        self.train()
        for epoch in range(epochs):
            order = random.permutation(len(reading))
            batches = list(equal_lengths(reading.starts, order, _TOKENS_AT_ONCE))
            for step, place in enumerate(random.permutation(len(batches))):
                done = (epoch + step / len(batches)) / epochs
                progress(done)
                optimiser.param_groups[0]["lr"] = _RATE * min(20 * done + 0.01, 1 - done)
                texts, places = batches[place]
                hidden = torch.rand(places.shape) < _WORD_DROPOUT
                scores = self(rows[places].masked_fill(hidden, UNKNOWN), negated[places])
                optimiser.zero_grad()
                (loss(scores, texts) * len(batches) / len(reading)).backward()
                nn.utils.clip_grad_norm_(learning, 5.0)
                optimiser.step()
        self.eval()

    @torch.no_grad()
    def exported(self) -> tuple[Part, np.ndarray]:
        """The part of a model that runs without torch, and its bias."""
        table = self.embedding(torch.arange(len(self.words) + 1)).numpy()
        features = BiLstm(WordVectors(self.words, table), exported_layers(self.lstm))
        return Part(features, self.head.weight.T.numpy().copy()), self.head.bias.numpy().copy()


def exported_layers(lstm: nn.LSTM) -> list[Layer]:
    def both_ways(name: str, depth: int) -> np.ndarray:
        ways = [getattr(lstm, f"{name}_l{depth}{way}").detach() for way in ("", "_reverse")]
        # torch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
        gates = torch.stack(ways).chunk(4, dim=1)
        return torch.cat([gates[place] for place in (0, 3, 1, 2)], dim=1).numpy()

    return [
        (
            both_ways("weight_ih", depth),
            both_ways("weight_hh", depth),
            np.concatenate([both_ways("bias_ih", depth), both_ways("bias_hh", depth)], axis=1),
        )
        for depth in range(lstm.num_layers)
    ]


class _VectorsAndLexicon(nn.Module):
    """Word vectors, which go on learning, beside lexicon features, which do not."""

    def __init__(self, vectors: np.ndarray, feelings: np.ndarray) -> None:
        super().__init__()
        self.vectors = nn.Embedding.from_pretrained(_standard(vectors) / 2, freeze=False)
        self.feelings = nn.Embedding.from_pretrained(_standard(feelings))

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return torch.cat([self.vectors(rows), self.feelings(rows)], dim=-1)


def _standard(table: np.ndarray) -> torch.Tensor:
    """Centred, with deviation 1, under a row of zeros for unknown words."""
    centred = table - table.mean(axis=0)
    scaled = np.pad(centred / (centred.std() or 1), ((1, 0), (0, 0)))
    return torch.tensor(scaled, dtype=torch.float32)


def fit_published_shape(
    reading: Reading,
    truth: np.ndarray,
    several: bool,
    inputs: tuple[list[str], np.ndarray, np.ndarray],
    shape: tuple[int, int],
    epochs: int,
    seed: int,
    progress: Callable[[float], None],
) -> tuple[Part, np.ndarray]:
    """`inputs` are words, their vectors and their lexicon features; `shape` is layers and cells."""
    (words, vectors, feelings), (layers, cells) = inputs, shape
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # batches this small gain nothing from more
    network = Network(words, _VectorsAndLexicon(vectors, feelings), cells, layers, truth.shape[1])
    targets = torch.tensor(truth, dtype=torch.float32)
    loss = (nn.BCEWithLogitsLoss if several else nn.CrossEntropyLoss)(reduction="sum")
    network.fit(reading, lambda scores, texts: loss(scores, targets[texts]), epochs, progress)
    return network.exported()
