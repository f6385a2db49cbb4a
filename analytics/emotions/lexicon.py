"""Word-emotion lexicons: the user's own copy of one such as NRC's, or one learnt from labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from analytics.core.analysis import FileInput
from analytics.core.errors import InputError
from analytics.core.fingerprint import fingerprint
from analytics.emotions.model import NEUTRAL
from analytics.emotions.shipped import EMOTIONS
from analytics.emotions.tagger import tag_english
from analytics.emotions.tokeniser import Reading
from analytics.io.readers import read_rows

_MOST_EMOTIONS = 50
_WORDS_A_LABEL = 200


@dataclass(frozen=True, eq=False)
class Lexicon(FileInput):
    """`strengths` has a row for each word and a column for each emotion."""

    strengths: pd.DataFrame

    @classmethod
    def read(cls, path: Path) -> Self:
        """Rows of word, emotion and perhaps a number; or a word and a column for each emotion."""
        rows = read_rows(path)
        numbers = rows.apply(_numbers)
        is_number = (numbers.notna() | (rows == "")).all().to_numpy() & numbers.notna().any()
        words = rows.loc[:, ~is_number].apply(lambda column: column.str.lower())
        if words.shape[1] == 2 and rows.shape[1] <= 3:
            # Some releases put the emotion first. It is the column with fewer values.
            emotion, word = words.nunique().sort_values().index
            strength = numbers.loc[:, is_number].sum(axis=1) if is_number.any() else 1.0
            by_pair = words.assign(_strength=strength).groupby([word, emotion])["_strength"].max()
            if words[emotion].nunique() <= _MOST_EMOTIONS:
                return cls(by_pair.unstack(fill_value=0).rename_axis(None).astype(float))
        elif words.shape[1] and 2 <= is_number.sum() <= _MOST_EMOTIONS:
            wide = numbers.loc[:, is_number].fillna(0).rename(columns=str.lower)
            return cls(wide.groupby(words.iloc[:, 0].to_numpy()).max().astype(float))
        raise InputError(
            f"{path.name} is not a word-emotion lexicon; it needs rows of a word, an emotion and "
            "0 or 1, as in NRC's word-level file."
        )

    @classmethod
    def of_shipped_model(cls, words: list[str]) -> Self:
        """What the shipped model makes of each word alone."""
        found = tag_english(pd.Series(words, dtype="str"))[list(EMOTIONS)]
        return cls(found.set_axis(words).fillna(0).drop(columns=NEUTRAL))

    @classmethod
    def learnt(cls, reading: Reading, truth: np.ndarray, labels: Sequence[str]) -> Self:
        """For each label, the words that its texts use furthest beyond expectation."""
        uses = pd.DataFrame(truth[reading.rows], columns=labels).groupby(reading.ids).sum()
        expected = np.outer(uses.sum(axis=1), uses.sum() / max(uses.sum(axis=None), 1))
        excess = (uses - expected) / np.sqrt(expected + 1)
        telling = (excess > 1.5) & (excess.rank(ascending=False) <= _WORDS_A_LABEL)
        return cls(telling.set_axis(reading.words).astype(float))

    @cached_property
    def identity(self) -> str:
        return fingerprint(self.strengths.sort_index(axis=1).rename_axis("_word").reset_index())

    def features(self, words: Sequence[str]) -> np.ndarray:
        return self.strengths.reindex(words, fill_value=0).to_numpy(np.float32)

    def counts(self, reading: Reading, labels: Sequence[str]) -> np.ndarray:
        """For each text and label, the summed strength of its words."""
        table = self.strengths.reindex(index=reading.words, columns=labels, fill_value=0)
        return np.column_stack([reading.total(table[label]) for label in labels])


def _numbers(column: pd.Series) -> pd.Series:
    values = pd.to_numeric(column.str.replace(",", "."), errors="coerce").astype(float)
    return values.where(np.isfinite(values))
