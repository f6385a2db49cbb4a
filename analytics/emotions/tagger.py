"""From texts to tags: emotions by the chosen model, and sentiment by the shipped one."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analytics.emotions import ways
from analytics.emotions.model import EmotionModel, Labelling, likeliest
from analytics.emotions.shipped import EMOTIONS, SENTIMENTS, Texts, shipped_model

# They follow the emotions, unless a label of the user's own model has taken their name.
SHIPPED_COLUMNS = frozenset({"sentiment", "valence", "language", "read_by"})

Progress = Callable[[float], None]


def tag_texts(texts: pd.Series, model: EmotionModel | None, meaning: str) -> pd.DataFrame:
    """As `tags`, for texts that are not a dataset's."""
    copies, wordings = pd.factorize(texts)
    distinct = pd.Series(wordings, dtype="str")
    table = tags(distinct, ways.of_strings(distinct, meaning), model)
    return table.take(copies).set_axis(texts.index)


def tag_english(texts: pd.Series, progress: Progress = lambda _done: None) -> pd.DataFrame:
    """As `tags`, by the shipped model and without the encoder."""
    return tags(texts, ways.in_languages(texts, ways.ENGLISH), None, progress)


def tags(
    texts: pd.Series,
    ready: Texts,
    model: EmotionModel | None,
    progress: Progress = lambda _done: None,
) -> pd.DataFrame:
    """A row for each text: its likeliest `emotion`, each probability, all its `emotions`, its
    `sentiment` and `valence`, its `language`, and the way that it was `read_by`."""
    shipped = shipped_model()
    found = shipped.probabilities(ready, (lambda _done: None) if model else progress)
    felt, leaning = np.split(found, [len(EMOTIONS)], axis=1)
    chosen: Labelling = model or shipped
    if model:
        felt = model.probabilities(texts.tolist(), progress)
    columns = {
        "emotion": pd.array(chosen.likeliest(felt), "str"),
        **dict(zip(chosen.labels, felt.round(6).T, strict=True)),
        "emotions": _joined(chosen.present(felt), chosen.labels),
    }
    more = {
        "sentiment": pd.array(likeliest(leaning, SENTIMENTS), "str"),
        "valence": (leaning[:, -1] - leaning[:, 0]).round(6),
        "language": pd.Series(ready.language, dtype="str").replace("", None).array,
        "read_by": pd.array(ways.ways_of(ready), "str"),
    }
    return pd.DataFrame(columns | {name: more[name] for name in more if name not in columns})


def _joined(present: np.ndarray, labels: tuple[str, ...]) -> pd.api.extensions.ExtensionArray:
    """Each row's labels as "anger|fear"."""
    codes, sets = pd.factorize(present @ (1 << np.arange(len(labels))))
    names = ["|".join(name for at, name in enumerate(labels) if bits >> at & 1) for bits in sets]
    return pd.array(names, "str").take(codes)
