"""Blends and calibrates the judges, on texts that none of them learnt from (Platt scaling)."""

import numpy as np
import pandas as pd
import torch

from scripts.emotion_model.loss import losses
from scripts.emotion_model.sources import EMOTIONS, TARGETS

_PULL = 8.0  # of a language's own weights and biases towards those of all languages


def blends(rows: pd.DataFrame, judged: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Each language's blend, and that of all together: the judges' three weights, then a bias.

    `judged` is by text, judge and label. The judge of a way that lacks it must score 0.
    """
    language, names = pd.factorize(rows["language"])
    truth, scores = (torch.tensor(np.asarray(a, np.float32)) for a in (rows[TARGETS], judged))
    # A judge has one weight for emotions and one for sentiment, since some labels have few texts.
    task = torch.tensor([int(name not in EMOTIONS) for name in TARGETS])
    shared = [torch.full((3, 2), 0.4), torch.zeros(len(TARGETS))]
    own = [torch.zeros(len(names), *each.shape) for each in shared]
    free = [each.requires_grad_() for each in (*shared, *own)]
    optimiser = torch.optim.LBFGS(free, max_iter=300, line_search_fn="strong_wolfe")

    def blend(weights: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        weights = weights[..., task] * scores.any(dim=2).any(dim=0)[:, None]
        return torch.cat([weights, bias[..., None, :]], dim=-2)

    def of_languages() -> torch.Tensor:
        return blend(shared[0] + own[0] / 5, shared[1] + own[1])

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        each = of_languages()[language]
        total = losses((each[:, :3] * scores).sum(dim=1) + each[:, 3], truth).sum()
        total = total + _PULL / 2 * sum(part.square().sum() for part in own)
        total.backward()
        return total

    optimiser.step(loss)
    with torch.no_grad():
        return dict(zip(names, of_languages().numpy(), strict=True)), blend(*shared).numpy()
