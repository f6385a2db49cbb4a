"""Sentence encoders, from Hugging Face or a folder, run by onnxruntime."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from analytics.core.errors import DownloadError, InputError
from analytics.emotions.tokeniser import Reading
from analytics.stats.ratios import unit
from analytics.text.encoder import compiled_tokenizer, onnx_session

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"  # the ONNX copy of sentence-transformers' model
DEFAULT_WIDTH = 384

_GRAPHS = ("model.onnx", "onnx/model.onnx")
_TOKENIZER = "tokenizer.json"
_BATCH = 16


@dataclass(frozen=True)
class Encoder:
    """Features that are the mean of a text's token vectors, at unit length."""

    source: str = DEFAULT_ENCODER

    def features(self, reading: Reading) -> np.ndarray:
        return self.vectors(reading.texts)

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        tokenizer, session = _loaded(self.source)
        tokens = [tokenizer.encode(text).ids for text in texts]
        # Texts of like length waste little on padding.
        order = np.argsort([len(each) for each in tokens], kind="stable")
        batches = [
            _pooled(session, [tokens[row] for row in order[start : start + _BATCH]])
            for start in range(0, len(order), _BATCH)
        ]
        return unit(np.concatenate(batches))[np.argsort(order)]

    def copy_to(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for file, name in zip(_files(self.source), (_TOKENIZER, _GRAPHS[0]), strict=True):
            if file.resolve() != (folder / name).resolve():
                shutil.copyfile(file, folder / name)


def _pooled(session: Any, tokens: list[list[int]]) -> np.ndarray:
    lengths = np.array([len(each) for each in tokens])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.zeros(mask.shape, np.int64)
    ids[mask] = np.concatenate(tokens)
    given = {"input_ids": ids, "attention_mask": mask.astype(np.int64), "token_type_ids": 0 * ids}
    vectors = session.run(None, {each.name: given[each.name] for each in session.get_inputs()})[0]
    return vectors if vectors.ndim == 2 else (vectors * mask[..., None]).sum(axis=1)


@cache
def _loaded(source: str) -> tuple[Any, Any]:
    tokenizer_file, graph = _files(source)
    try:
        compiled, session = compiled_tokenizer(tokenizer_file), onnx_session(graph)
        _pooled(session, [compiled.encode("a trial").ids])
    except Exception:  # onnxruntime's errors share no narrower class
        raise InputError(
            f"{source} does not hold a text encoder that runs; it needs a {_TOKENIZER}, and a "
            "model.onnx that takes input_ids and gives a vector for each token."
        ) from None
    return compiled, session


def _files(source: str) -> tuple[Path, Path]:
    folder = Path(source) if Path(source).is_dir() else _downloaded(source)
    graphs = [folder / name for name in _GRAPHS if (folder / name).is_file()]
    if not graphs or not (folder / _TOKENIZER).is_file():
        raise InputError(
            f"{source} lacks model.onnx or {_TOKENIZER}; name an ONNX copy of the encoder, or "
            "convert it with scripts/tune_encoder.py."
        )
    return folder / _TOKENIZER, graphs[0]


def _downloaded(name: str) -> Path:
    """The network is used only for an encoder that is not in Hugging Face's cache yet."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        for graph in _GRAPHS:
            kept = [try_to_load_from_cache(name, file) for file in (_TOKENIZER, graph)]
            if all(isinstance(file, str) for file in kept):
                return Path(str(kept[0])).parent
        return Path(str(snapshot_download(name, allow_patterns=[_TOKENIZER, *_GRAPHS])))
    except (OSError, ValueError):
        raise DownloadError(
            f"The encoder {name} is not a folder and could not be downloaded from Hugging Face; "
            "check the name and the connection."
        ) from None
