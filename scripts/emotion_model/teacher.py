"""The teacher: a large multilingual encoder, fine-tuned on every source. It is never shipped."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from scripts.emotion_model.loss import losses
from scripts.emotion_model.sources import FELT, TARGETS, labelled, written

ENCODER = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
SOURCES = ["goemotions", "xed_en", "brighter_en", "brighter_multilingual", "written"]

_MOST_TOKENS = 64
_TOKENS_AT_ONCE = 1024
_FROZEN_LAYERS = 5
_RATE = 7e-5
# How many texts of a source each of the two passes reads, where that is not all.
_SAMPLED = {
    "goemotions": (18_000, 5_000),
    "xed_en": (2_000, 0),
    "brighter_multilingual": (20_000, 10_000),
}


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(
            ENCODER, add_pooling_layer=False, attn_implementation="eager"
        ).eval()
        self.encoder.requires_grad_(False)
        self.encoder.encoder.layer[_FROZEN_LAYERS:].requires_grad_(True)
        for layer in self.encoder.encoder.layer[:_FROZEN_LAYERS].modules():
            if isinstance(layer, nn.Linear):
                layer.to(torch.bfloat16)  # once, and not at every step
        self.head = nn.Linear(self.encoder.config.hidden_size, len(TARGETS))
        # Each source's labellers have habits, which an offset absorbs.
        self.offsets = nn.Parameter(torch.zeros(len(SOURCES), len(TARGETS)))

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        return self.tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS)["input_ids"]

    def pooled(self, ids: list[list[int]]) -> torch.Tensor:
        padded = self.tokenizer.pad({"input_ids": ids}, return_tensors="pt")
        mask = padded["attention_mask"][..., None]
        with torch.autocast("cpu", torch.bfloat16):
            vectors = self.encoder(**padded).last_hidden_state
        return (vectors.float() * mask).sum(1) / mask.sum(1)

    @torch.no_grad()
    def vectors(self, ids: list[list[int]]) -> torch.Tensor:
        found = torch.zeros(len(ids), self.head.in_features)
        for batch in _batches(ids, np.random.default_rng(0), 4 * _TOKENS_AT_ONCE):
            found[batch] = self.pooled([ids[row] for row in batch])
        return found

    def learnt(self) -> dict[str, torch.Tensor]:
        return {name: each for name, each in self.named_parameters() if each.requires_grad}


def fine_tuned(data: Path, file: Path) -> Teacher:
    """Two passes: the public sets, then BRIGHTER again with the written examples."""
    torch.manual_seed(0)
    teacher, random = Teacher(), np.random.default_rng(0)
    if file.exists():
        teacher.load_state_dict(torch.load(file), strict=False)
        return teacher
    upper = [each for each in teacher.encoder.parameters() if each.requires_grad]
    heads = [*teacher.head.parameters(), teacher.offsets]
    optimiser = torch.optim.AdamW([{"params": upper}, {"params": heads}], fused=True)
    public = labelled(data, "train")
    for turn in range(2):
        rows = pd.concat([_sample(public, turn, random), *([written("train")] if turn else [])])
        ids = teacher.ids(rows["text"])
        truth = torch.tensor(rows[TARGETS].to_numpy(np.float32))
        source = torch.tensor(pd.Index(SOURCES).get_indexer(rows["source"]))
        batches = list(_batches(ids, random, _TOKENS_AT_ONCE))
        for step, batch in enumerate(batches):
            done = (turn + step / len(batches)) / 2
            for group, rate in zip(optimiser.param_groups, (_RATE, 20 * _RATE), strict=True):
                group["lr"] = rate * min(25 * done + 0.01, 1 - done)
            scores = teacher.head(teacher.pooled([ids[row] for row in batch]))
            loss = losses(scores + 3 * teacher.offsets[source[batch]], truth[batch]).sum()
            (loss * len(batches) / len(ids)).backward()
            nn.utils.clip_grad_norm_(upper, 2.0)
            optimiser.step()
            optimiser.zero_grad()
            if step % 20 == 0:
                print(f"teacher {done:.1%}: loss {loss / len(batch):.2f}", file=sys.stderr)
    torch.save(teacher.learnt(), file)
    return teacher


def _sample(rows: pd.DataFrame, turn: int, random: np.random.Generator) -> pd.DataFrame:
    """The large sets are thinned, least in their rare emotions."""
    parts = []
    for source, part in rows.groupby("source"):
        if source in _SAMPLED:
            weight = (part[FELT] / np.sqrt(part[FELT].mean())).max(axis=1).clip(lower=1.5)
            keys = random.random(len(part)) ** (1 / weight)
            part = part.loc[keys.nlargest(_SAMPLED[source][turn]).index]
        parts.append(part)
    return pd.concat(parts)


def _batches(ids: list[list[int]], random: np.random.Generator, tokens: int) -> Iterator[list[int]]:
    """In a random order, each of texts of like length, so that little is padding."""
    lengths = np.array([len(each) for each in ids])
    order = np.argsort(lengths + random.random(len(ids)))
    batches = np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // tokens)) + 1)
    return (batches[place].tolist() for place in random.permutation(len(batches)))
