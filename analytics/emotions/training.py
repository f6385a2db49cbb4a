"""Trains a model on the user's own labels, and scores it on texts that it has not seen."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from analytics.core.analysis import Analysis, Context, Inputs, Result
from analytics.core.errors import InputError
from analytics.core.wording import counted
from analytics.emotions import scoring
from analytics.emotions.encoder import Encoder
from analytics.emotions.fasttext import VectorFile
from analytics.emotions.fitting import Examples, Fit, TrainingParams, bilstm_fit, linear_fit
from analytics.emotions.labelled import LabelledTexts
from analytics.emotions.lexicon import Lexicon
from analytics.emotions.model import DESCRIPTIONS, RESERVED, EmotionModel, Labelling, Part
from analytics.emotions.model_file import MOST_LABELS
from analytics.emotions.tokeniser import read, words_of

FEWEST_TEXTS = 5  # for a label
_HELD_OUT_ONE_IN = 5


@dataclass(frozen=True)
class TrainingInputs(Inputs):
    labelled: LabelledTexts | None = None
    test: LabelledTexts | None = None
    lexicon: Lexicon | None = None
    vectors: VectorFile | None = None


def train(
    inputs: TrainingInputs,
    params: TrainingParams,
    report: Callable[[float, str], None],
    encoder: Encoder | None = None,
) -> Result:
    """The result's `model` has learnt from all the texts; a fifth first serve to calibrate it."""
    if inputs.labelled is None:
        raise InputError("Training needs labelled texts; give a file with text and label.")
    notes: list[str] = []
    labelled, labels = _usable(inputs.labelled, notes)
    test = inputs.test and _unseen(inputs.test, labelled, labels, notes)
    examples = Examples(labelled.texts, labelled.truth(labels))
    held_out = _held_out(examples, params.seed)

    def step(start: float, end: float, name: str) -> Callable[[float], None]:
        return lambda done: report(start + done * (end - start), name)

    ready = 0.7 if params.kind == "encoder" else 0.0
    if params.kind == "bilstm":
        preparing = step(0, ready, "Preparing the Bi-LSTM")
        fit = bilstm_fit(examples, params, inputs.lexicon, inputs.vectors, preparing)
    else:
        encoder = (encoder or Encoder()) if params.kind == "encoder" else None
        fit = linear_fit(examples, encoder, step(0, ready, "Encoding (the first use downloads)"))
    halfway = (ready + 1) / 2
    trial = _model(
        fit, ~held_out, examples, labels, params, step(ready, halfway, "Training on four fifths")
    )
    final = _model(
        fit, np.ones_like(held_out), examples, labels, params, step(halfway, 1, "Training on all")
    )
    trial, final = _calibrated(trial, final, examples, held_out)

    if test:
        card = card_of(
            final, final.probabilities, labelled, test, "in the test file", inputs.lexicon
        )
    else:
        parts = labelled.keeping(~held_out), labelled.keeping(held_out)
        card = card_of(trial, trial.probabilities, *parts, "held out from training", inputs.lexicon)
    card = card.model_copy(update={"trained_on": len(held_out)})
    return _result(replace(final, card=card), card, params, notes)


def _usable(labelled: LabelledTexts, notes: list[str]) -> tuple[LabelledTexts, tuple[str, ...]]:
    has_words = read(labelled.texts).has_content()
    if lost := labelled.incomplete + int((~has_words).sum()):
        notes.append(f"Rows without words or without a label were left out: {lost:,}.")
    labelled = labelled.keeping(has_words)
    counts = labelled.counts()
    labels = tuple(counts.index[counts >= FEWEST_TEXTS])
    if not 2 <= len(labels) <= MOST_LABELS:
        raise InputError(
            f"Training needs 2 to {MOST_LABELS} labels with {FEWEST_TEXTS} different texts each, "
            f"and there are {len(labels)}; check the label column, or label more texts."
        )
    if clash := RESERVED.intersection(labels):
        raise InputError(f"The label '{min(clash)}' has a meaning of its own here; rename it.")
    if rare := [f"'{label[:30]}'" for label in counts.index if label not in labels]:
        notes.append(
            f"Labels with under {FEWEST_TEXTS} texts were left out: {len(rare):,}, "
            f"such as {', '.join(rare[:3])}."
        )
    return labelled.keeping(labelled.truth(labels).sum(axis=1) > 0), labels


def _unseen(
    test: LabelledTexts, labelled: LabelledTexts, labels: tuple[str, ...], notes: list[str]
) -> LabelledTexts:
    known = test.truth(labels).any(axis=1)
    fresh = ~_wording(test.texts).isin(_wording(labelled.texts)).to_numpy()
    for kept, fault in ((known, "have another label"), (fresh, "are in the training texts too")):
        if not kept.all():
            notes.append(f"Test texts that {fault} were left out: {int((~kept).sum()):,}.")
    if not (known & fresh).any():
        raise InputError("No test text is both new and of a known label; give another test file.")
    return test.keeping(known & fresh)


def _wording(texts: list[str]) -> pd.Series:
    """Alike for texts that differ only in case, punctuation, links or handles."""
    words = ((word for chunk in text.split() for word in words_of(chunk)) for text in texts)
    return pd.Series([" ".join(w for w in each if w not in ".,!?…") for each in words], dtype="str")


def _held_out(examples: Examples, seed: int) -> np.ndarray:
    """Every fifth text of each label, with copies of a text all on one side."""
    wording = pd.factorize(_wording(examples.texts))[0]
    label = pd.Series(examples.truth.argmax(axis=1)).groupby(wording).first()
    turn = label.sample(frac=1, random_state=seed).pipe(
        lambda mixed: mixed.groupby(mixed).cumcount()
    )
    held_out = (turn.sort_index() % _HELD_OUT_ONE_IN == 1).to_numpy()[wording]
    if not held_out.any():
        raise InputError("The texts are nearly all copies, so none can be held out; label others.")
    return held_out


def _model(
    fit: Fit,
    mask: np.ndarray,
    examples: Examples,
    labels: tuple[str, ...],
    params: TrainingParams,
    progress: Callable[[float], None],
) -> EmotionModel:
    parts, bias = fit(mask, progress)
    thresholds = np.full(len(labels), 0.5) if examples.several else None
    english_only = bool(examples.reading(mask).is_english().mean() > 0.95)
    return EmotionModel(params.kind, labels, tuple(parts), bias, thresholds, english_only)


def _calibrated(
    trial: EmotionModel, final: EmotionModel, examples: Examples, held_out: np.ndarray
) -> tuple[EmotionModel, EmotionModel]:
    """Both, at the temperature that suits the trial model on texts that it has not seen."""
    from analytics.emotions.regression import best_thresholds, inverse_temperature

    scores, truth = trial.scores(examples.reading(held_out)), examples.truth[held_out]
    factor = inverse_temperature(scores, truth.astype(float), examples.several)
    thresholds = (
        best_thresholds(trial.probabilities_of(factor * scores), truth)
        if examples.several
        else None
    )

    def scaled(model: EmotionModel) -> EmotionModel:
        parts = tuple(Part(part.features, factor * part.weights) for part in model.parts)
        return replace(model, parts=parts, bias=factor * model.bias, thresholds=thresholds)

    return scaled(trial), scaled(final)


def card_of(
    model: Labelling,
    probabilities_of: Callable[[list[str]], np.ndarray],
    learnt_from: LabelledTexts,
    test: LabelledTexts,
    origin: str,
    lexicon: Lexicon | None = None,
) -> scoring.Card:
    """The model's scores on the test texts. An untagged text counts as a mistake."""
    labels = model.labels
    truth, known, reading = test.truth(labels), learnt_from.truth(labels), read(test.texts)
    probabilities = probabilities_of(test.texts)
    likeliest = model.likeliest(probabilities)[:, None] == np.array(labels, object)
    present = model.present(probabilities)

    def voted(name: str, votes: np.ndarray) -> scoring.Score:
        # A tie goes to the commoner label.
        winner = (votes + 1e-6 * known.mean(axis=0)).argmax(axis=1)
        chosen = winner[:, None] == np.arange(len(labels))
        return scoring.score(name, chosen, chosen, truth)

    lexicons = {"Word counting": Lexicon.learnt(read(learnt_from.texts), known, labels)}
    if lexicon and set(labels) & set(lexicon.strengths):
        lexicons["Counting your lexicon"] = lexicon
    return scoring.Card(
        trained_on=len(known),
        tested_on=len(truth),
        test=origin,
        scores=[
            scoring.score("This model", likeliest, present, truth),
            *(voted(name, each.counts(reading, labels)) for name, each in lexicons.items()),
            voted("Commonest label", np.zeros(truth.shape)),
            scoring.chance(truth),
        ],
        labels=scoring.by_label(labels, present, truth),
        confusion=scoring.confusion(likeliest, truth),
    )


def _result(
    model: EmotionModel, card: scoring.Card, params: TrainingParams, notes: list[str]
) -> Result:
    own, *baselines = card.scores
    summary = {
        "kind": model.kind,
        "labels": list(model.labels),
        "texts": card.trained_on,
        "tested_on": card.tested_on,
        "accuracy": own.accuracy,
        "macro_f1": own.macro_f1,
        "baselines": {each.name: each.model_dump(exclude={"name"}) for each in baselines},
        "f1": {each.label: each.f1 for each in card.labels},
        "confusion": card.confusion,
    }
    epochs = counted(params.epochs, "epoch")
    shape = f" (layers x cells: {params.shape}; {epochs})" * (model.kind == "bilstm")
    methods = (
        f"The model is {DESCRIPTIONS[model.kind]}{shape}, trained on {card.trained_on:,} texts. "
        f"Its probabilities were scaled by a temperature fitted on a fifth of them (seed "
        f"{params.seed}), using a model trained on the rest. Scores are for {card.tested_on:,} "
        f"texts {card.test}. Word counting gives each label the words most typical of it in "
        "training, and picks the label with most words in a text."
    )
    return Result(summary, card.tables(), methods, notes=tuple(notes), model=model)


def _train(inputs: TrainingInputs, params: TrainingParams, context: Context) -> Result:
    return train(inputs, params, context.progress)


ANALYSIS = Analysis(
    name="emotion-training",
    description="How well a model learns your labels. `hopskip train-emotions` also saves it.",
    inputs=TrainingInputs,
    params=TrainingParams,
    compute=_train,
    first_input=lambda _params: "labelled",
)
