"""Training emotion models and tagging texts, from the command line and from Python."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

import pandas as pd
import typer

from analytics.core.analysis import Result
from analytics.core.errors import InputError
from analytics.emotions import model_file
from analytics.emotions.encoder import Encoder
from analytics.emotions.fasttext import VectorFile
from analytics.emotions.fitting import Kind, Shape, TrainingParams
from analytics.emotions.labelled import LabelledTexts
from analytics.emotions.lexicon import Lexicon
from analytics.emotions.model import EmotionModel
from analytics.emotions.tagger import tag_texts
from analytics.emotions.tagging import EmotionParams
from analytics.emotions.training import TrainingInputs, train
from hopskip import terminal
from hopskip.api import Source
from hopskip.arguments import expanded
from workspace.export import summary_json
from workspace.store.durable import changing

Labelled: TypeAlias = pd.DataFrame | Source | Sequence[Source]

_USUAL = TrainingParams()


def tag_emotions(
    texts: Sequence[str], model: EmotionModel | Source | None = None, *, meaning: str = "auto"
) -> pd.DataFrame:
    """A row for each text: its likeliest `emotion`, each probability, all its `emotions`, and its
    `sentiment`, `valence` and `language`."""
    if model is not None and not isinstance(model, EmotionModel):
        model = EmotionModel.read(_path(model))
    settled = EmotionParams.parse({"meaning": meaning}).meaning
    return tag_texts(pd.Series(texts, dtype="str").fillna(""), model, settled)


def train_emotion_model(
    labelled: Labelled,
    *,
    out: Source | None = None,
    test: Labelled | None = None,
    encoder: Source | None = None,
    lexicon: Source | None = None,
    vectors: Source | None = None,
    progress: Callable[[float, str], None] = lambda _done, _step: None,
    **settings: object,
) -> Result:
    """Train on `text` and `label`. `settings` are kind, shape, epochs and seed.

    The result holds the scores, and its `model` can be given to `run("emotions", ...)`.
    """
    params = TrainingParams.parse(settings)
    for name, given, kind in (("encoder", encoder, "encoder"), ("vectors", vectors, "bilstm")):
        if given and params.kind != kind:
            raise InputError(f"--{name} goes with --kind {kind}; add that, or leave it out.")
    chosen = Encoder(str(encoder)) if encoder else Encoder()
    if out:
        model_file.check_destination(_path(out), as_folder=chosen != Encoder())
    inputs = TrainingInputs(
        _labelled(labelled),
        None if test is None else _labelled(test),
        Lexicon.read(_path(lexicon)) if lexicon else None,
        VectorFile.read(_path(vectors)) if vectors else None,
    )
    result = train(inputs, params, progress, chosen)
    if out:
        with changing(_path(out)):
            model_file.save(result.model, _path(out))
    return result


def train_emotions(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Tables with text and label.", callback=expanded),
    ],
    out: Annotated[Path, typer.Option(help="Where to save the model.")],
    kind: Annotated[Kind, typer.Option(help="The kind of model.")] = _USUAL.kind,
    test: Annotated[
        Path | None, typer.Option(help="Score on this file, and not on a held-out fifth.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="An ONNX encoder: a Hugging Face name or a folder.")
    ] = None,
    shape: Annotated[Shape, typer.Option(help="A Bi-LSTM's layers and cells.")] = _USUAL.shape,
    epochs: Annotated[int, typer.Option(help="A Bi-LSTM's passes.")] = _USUAL.epochs,
    vectors: Annotated[Path | None, typer.Option(help="A fastText .vec or .bin file.")] = None,
    lexicon: Annotated[
        Path | None, typer.Option(help="Your copy of a word-emotion lexicon, such as NRC's.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Starts the random numbers.")] = _USUAL.seed,
) -> None:
    """Train an emotion model on your own labels, and print its held-out scores as JSON."""
    result = train_emotion_model(
        files,
        out=out,
        test=test,
        encoder=encoder,
        lexicon=lexicon,
        vectors=vectors,
        progress=terminal.ProgressLines(),
        kind=kind,
        shape=shape,
        epochs=epochs,
        seed=seed,
    )
    terminal.tell(
        *result.notes, f"Saved. Use it with: hopskip run emotions INPUT --set model={out}"
    )
    print(summary_json(result))


def _labelled(given: Labelled) -> LabelledTexts:
    if isinstance(given, pd.DataFrame):
        return LabelledTexts.from_frame(given)
    sources = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    return LabelledTexts.from_files([_path(source) for source in sources])


def _path(source: Source) -> Path:
    return Path(source).expanduser()
