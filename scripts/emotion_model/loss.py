"""What the teacher, the student and the encoder's head all minimise."""

import torch
from torch.nn import functional

from scripts.emotion_model.sources import EMOTIONS

_SENTIMENT_WEIGHT = 0.7


def losses(scores: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    """For each text. Emotions are yes or no each, sentiments one of three, and NaN is not asked."""
    count = len(EMOTIONS)
    known, truth = ~truth.isnan(), truth.nan_to_num()
    emotions = functional.binary_cross_entropy_with_logits(
        scores[:, :count], truth[:, :count], known[:, :count].float(), reduction="none"
    )
    sentiment = -(scores[:, count:].log_softmax(dim=1) * truth[:, count:])
    return emotions.sum(dim=1) + _SENTIMENT_WEIGHT * sentiment.sum(dim=1)


def probabilities(scores: torch.Tensor) -> torch.Tensor:
    count = len(EMOTIONS)
    return torch.cat([scores[:, :count].sigmoid(), scores[:, count:].softmax(dim=1)], dim=1)
