"""Which posts are in English, by the test that the emotion model uses."""

import numpy as np
import pandas as pd

from analytics.emotions.reading import read

_TEXTS_AT_ONCE = 20_000
_ENOUGH_TO_TELL = 280  # characters


def are_english(texts: pd.Series) -> np.ndarray:
    codes, distinct = pd.factorize(texts.str.slice(0, _ENOUGH_TO_TELL))
    batches = (distinct[at : at + _TEXTS_AT_ONCE] for at in range(0, len(distinct), _TEXTS_AT_ONCE))
    passes = [read(batch.tolist()).is_english() for batch in batches]
    return np.asarray(np.concatenate([*passes, np.zeros(0, bool)])[codes])
