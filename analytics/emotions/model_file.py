"""Models on disk: a NumPy archive of numbers with a JSON header, and nothing that can be executed.

A model with an encoder other than the default is a folder, with that archive and the encoder.
"""

import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from analytics.core.errors import InputError
from analytics.emotions.bilstm import LAYER_GRAPHS, BiLstm, WordVectors
from analytics.emotions.encoder import DEFAULT_WIDTH, Encoder
from analytics.emotions.model import RESERVED, EmotionModel, Features, Part
from analytics.emotions.scoring import Card
from analytics.emotions.terms import Terms
from analytics.emotions.tokeniser import read

FORMAT = 1
MOST_LABELS = 50
_ARCHIVE, _ENCODER = "model.npz", "encoder"
_MOST_BYTES = 300_000_000
_MOST_LAYERS = 8
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError)


class _PartHeader(BaseModel):
    type: Literal["words", "letters", "bilstm", "default encoder", "own encoder"]
    names: list[str] = []
    layers: Annotated[int, Field(le=_MOST_LAYERS)] = 0


class _Header(BaseModel):
    kind: Literal["linear", "encoder", "bilstm"]
    labels: Annotated[tuple[str, ...], Field(min_length=2, max_length=MOST_LABELS)]
    english_only: bool
    card: Card | None
    parts: Annotated[list[_PartHeader], Field(min_length=1, max_length=4)]


def check_destination(path: Path, *, as_folder: bool) -> None:
    """Refuse, before any training, a place where saving would fail or destroy something else."""
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{path} cannot be written; choose another place for the model.")
    if path.is_file() and as_folder:
        raise InputError(
            f"{path} is a file, but a model with its own encoder is a folder; rename it."
        )
    if path.is_file() and path.stat().st_size and not _is_archive(path):
        raise InputError(f"{path} exists and is not a model; choose another name.")


def _is_archive(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "header.npy").exists()


def save(model: EmotionModel, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    arrays = {"bias": model.bias}
    if model.thresholds is not None:
        arrays["thresholds"] = model.thresholds
    parts = []
    for place, part in enumerate(model.parts):
        described, own = _stored(part.features)
        parts.append(described)
        arrays |= {f"{place}.{name}": own[name] for name in own}
        arrays[f"{place}.weights"] = part.weights.astype(np.float16)
        if isinstance(part.features, Encoder) and part.features != Encoder():
            path.mkdir(exist_ok=True)
            part.features.copy_to(path / _ENCODER)
    about = {name: getattr(model, name) for name in ("kind", "labels", "english_only")}
    about["card"] = model.card and model.card.model_dump()
    header = json.dumps({"format": FORMAT, **about, "parts": parts}, ensure_ascii=False)
    arrays["header"] = np.frombuffer(header.encode(), np.uint8)
    with (path / _ARCHIVE if path.is_dir() else path).open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def _stored(features: Features) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    if isinstance(features, Terms):
        rarity = features.rarity.astype(np.float16)
        return {"type": features.grain, "names": features.names}, {"rarity": rarity}
    if isinstance(features, Encoder):
        return {"type": "default encoder" if features == Encoder() else "own encoder"}, {}
    # Six bits a number are enough for word vectors, which are most of the file.
    table = features.vectors.table
    step = np.maximum(np.abs(table).max(axis=0), 1e-6) / 31
    arrays = {"vectors": np.round(table / step).astype(np.int8), "step": step}
    for depth, layer in enumerate(features.layers):
        arrays |= {f"{name}{depth}": array for name, array in zip("WRB", layer, strict=True)}
    about = {"type": "bilstm", "names": features.vectors.words, "layers": len(features.layers)}
    return about, arrays


def load(path: Path) -> EmotionModel:
    try:
        return _load(path)
    except InputError:
        raise
    except (FileNotFoundError, PermissionError) as error:
        raise InputError(
            f"{error.filename} cannot be opened ({error.strerror}); check the model's path."
        ) from None
    except (ValueError, LookupError, TypeError, OSError, EOFError, MemoryError, *_ZIP_ERRORS):
        raise InputError(
            f"{path.name} is not an emotion model, or is damaged; make one with "
            "hopskip train-emotions."
        ) from None


def _load(path: Path) -> EmotionModel:
    with zipfile.ZipFile(path / _ARCHIVE if path.is_dir() else path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
            raise InputError(f"{path.name} unpacks to over 300 MB; train a smaller model.")
        arrays = {
            name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
            for name in archive.namelist()
        }
    written = json.loads(arrays.pop("header").tobytes())
    if written["format"] > FORMAT:
        raise InputError(f"{path.name} was saved by a newer Hopskip; upgrade to read it.")
    header = _Header.model_validate(written)
    arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
    parts = []
    for place, described in enumerate(header.parts):
        own = {name[2:]: array for name, array in arrays.items() if name.startswith(f"{place}.")}
        parts.append(Part(_features(described, own, path), own["weights"]))
    model = EmotionModel(
        header.kind,
        header.labels,
        tuple(parts),
        arrays["bias"],
        arrays.get("thresholds"),
        header.english_only,
        header.card,
    )
    if not (all(np.isfinite(array).all() for array in arrays.values()) and _fits_together(model)):
        raise ValueError("The arrays do not make a model.")
    return model


def _features(part: _PartHeader, arrays: Mapping[str, np.ndarray], path: Path) -> Features:
    match part.type:
        case "words" | "letters":
            return Terms(part.type, part.names, arrays["rarity"].reshape(len(part.names)))
        case "default encoder":
            return Encoder()
        case "own encoder" if (path / _ENCODER).is_dir():
            return Encoder(str(path / _ENCODER))
        case "own encoder":
            raise InputError(f"{path.name} needs its encoder; give the folder that holds both.")
    table = arrays["vectors"].reshape(len(part.names) + 1, -1) * arrays["step"].ravel()
    width, layers = table.shape[1] + 1, []
    for depth in range(part.layers):
        cells = arrays[f"R{depth}"].shape[2]
        if cells not in LAYER_GRAPHS:
            raise ValueError("No graph has this many cells.")
        layers.append(
            (
                arrays[f"W{depth}"].reshape(2, 4 * cells, width),
                arrays[f"R{depth}"].reshape(2, 4 * cells, cells),
                arrays[f"B{depth}"].reshape(2, 8 * cells),
            )
        )
        width = 2 * cells
    return BiLstm(WordVectors(part.names, table), layers)


def _fits_together(model: EmotionModel) -> bool:
    size = len(model.labels)
    trial = read(["a"])
    for part in model.parts:
        # Reading a model must not start an encoder's download.
        is_default = part.features == Encoder()
        width = DEFAULT_WIDTH if is_default else part.features.features(trial).shape[1]
        if part.weights.shape != (width, size):
            return False
    per_label = [model.bias] if model.thresholds is None else [model.bias, model.thresholds]
    return len(set(model.labels) - RESERVED) == size and all(
        array.shape == (size,) for array in per_label
    )
