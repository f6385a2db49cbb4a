"""Groups the posts that use nearly the same words."""

import numpy as np
import pandas as pd

from analytics.core.patterns import LINK
from analytics.text.minhash import first_copies
from analytics.text.tokens import GAP, counted, tokenise

FEWEST_WORDS = 5
UNGROUPED = -1


def near_duplicate_groups(texts: pd.Series) -> np.ndarray:
    """A number for each text, the same for texts linked by sharing most of their words.

    Links, mentions and digits are ignored, since scripts vary them. A short text without a link is
    UNGROUPED: many people say "thanks very much".
    """
    text_of_post, distinct = pd.factorize(texts)
    tokens = tokenise(pd.Series(distinct))
    stem_of_word, stems = pd.factorize(tokens.words.str.replace(r"[\d_]+", "", regex=True))
    is_word = tokens.ids != GAP
    columns = stem_of_word[tokens.ids[is_word]]
    counts = counted(tokens.rows[is_word], columns, len(distinct), len(stems))
    is_telling = (counts.sum(axis=1) >= FEWEST_WORDS) | np.asarray(distinct.str.contains(LINK))
    return np.where(is_telling, first_copies(counts, bands=8, fewest=2), UNGROUPED)[text_of_post]
