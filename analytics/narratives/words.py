"""Splits texts into words and sentences, keeping the case and punctuation that grammar needs."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analytics.core.patterns import LINK, PICTURE
from analytics.narratives.runs import following, preceding, spread
from analytics.text.tokens import one_array

LINE_BREAK = "¶"
ANY_LINK = rf"(?:{LINK}|{PICTURE}\S*)"
LONGEST_SENTENCE = 120

_ABBREVIATED = (
    "Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|Pres|Sec|Cllr|Amb|Jr|Sr|Inc"
    "|Corp|Co|Ltd|Dept|vs|Jan|Feb|Aug|Sept|Oct|Nov|Dec"
)
_WORD = re.compile(
    rf"""{ANY_LINK}
    | [@\#]\w+ | &\#?\w+; | [\w.+-]{{1,64}}@\w[\w.-]*\w
    | (?:[A-Za-z]\.){{2,}} | U\.[SKN]\b | (?:{_ABBREVIATED}|[A-HJ-Z])\.(?!\.)
    | \d+(?:[.,:/]\d+)+ | \w+\.(?:com|org|net|gov|io)\b
    | \w+?(?=[nN]['’][tT]\b) | [nN]['’][tT]\b | ['’](?i:s|re|ve|ll|d|m)\b
    | (?:[OD]['’](?=[A-Z]))?\w+(?:[-&]\w+)*
    | [.!?…]+ | -+ | `` | '' | \S""",
    re.VERBOSE,
)
_LONGEST_CHUNK = 300
_QUOTED_AT_ONCE = 100_000
_CLOSERS = ("”", "’", ")", "]", '"', "''", "'")


@dataclass(frozen=True, eq=False)
class Words:
    """The words of all texts in one row. Text i runs from `starts[i]` up to `starts[i + 1]`."""

    spellings: pd.Series  # each distinct word, as written
    ids: np.ndarray  # places in `spellings`
    spaced: np.ndarray  # whether white space comes before the word
    starts: np.ndarray

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def lower(self) -> pd.Series:
        """`spellings` in lower case, with straight apostrophes."""
        return self.spellings.str.lower().str.replace("’", "'")

    @cached_property
    def text(self) -> np.ndarray:
        """The text that each word is in."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    def among(self, wanted: Collection[str]) -> np.ndarray:
        """A mask of the words that are in a lower-case list."""
        listed = pa.array(list(wanted), pa.large_string())
        return np.asarray(pc.is_in(one_array(self.lower), listed), dtype=bool)[self.ids]

    def like(self, pattern: str) -> np.ndarray:
        """A mask of the words that match a pattern whole, as written."""
        return self.spellings.str.fullmatch(pattern).to_numpy()[self.ids]

    def lower_at(self, places: np.ndarray) -> pd.Series:
        return self.lower.take(self.ids[places]).reset_index(drop=True)

    @cached_property
    def opens_text(self) -> np.ndarray:
        return np.diff(self.text, prepend=-1) > 0

    @cached_property
    def opens_sentence(self) -> np.ndarray:
        """A run-on sentence is cut, so that no text costs more than its length."""
        stops = self.like(rf"[.!?…]*[.!?]|{LINE_BREAK}") & ~self.like(r"\.\.+")
        stops |= self.like(r"\.\.+|…") & following(self.like("[A-Z].*"))
        # The dot in "xorg.conf" ends nothing.
        stops &= following(self.spaced | ~self.like(r"[\p{Ll}\pN].*"))
        stops |= self.among([":"]) & preceding(self.among(["rt"]), 2)
        closing = self.among(_CLOSERS) & ~self.spaced & preceding(stops)
        opens = preceding(stops | closing) & ~closing & ~stops | self.opens_text
        first = np.flatnonzero(opens)
        return (np.arange(len(self)) - first[np.cumsum(opens) - 1]) % LONGEST_SENTENCE == 0

    @cached_property
    def sentence(self) -> np.ndarray:
        """The sentence that each word is in."""
        return np.cumsum(self.opens_sentence, dtype=np.int32) - 1

    @cached_property
    def sentence_starts(self) -> np.ndarray:
        """As `starts`, for sentences."""
        return np.append(np.flatnonzero(self.opens_sentence), len(self))

    def quoted(self, starts: np.ndarray, ends: np.ndarray) -> pd.Series:
        """Each stretch of words as it was written, but for white space."""
        batches = range(0, len(starts), _QUOTED_AT_ONCE)
        parts = [
            self._joined(*(each[at:][:_QUOTED_AT_ONCE] for each in (starts, ends)))
            for at in batches
        ]
        return pd.Series(pa.chunked_array(parts, pa.large_string()).combine_chunks(), dtype="str")

    def _joined(self, starts: np.ndarray, ends: np.ndarray) -> pa.Array:
        places, offsets = spread(starts, ends)
        forms = self._forms.take(self.ids[places] + self.spaced[places] * len(self.spellings))
        lists = pa.LargeListArray.from_arrays(offsets, forms)
        return pc.utf8_trim_whitespace(pc.binary_join(lists, pa.scalar("", pa.large_string())))

    def sentences(self, numbers: np.ndarray) -> pd.Series:
        distinct, which = np.unique(numbers, return_inverse=True)
        bounds = self.sentence_starts
        return (
            self.quoted(bounds[distinct], bounds[distinct + 1]).take(which).reset_index(drop=True)
        )

    @cached_property
    def _forms(self) -> pa.Array:
        """Each spelling bare, and then each after a space."""
        shown = self.spellings.replace(LINE_BREAK, "")
        return one_array(pd.concat([shown, " " + shown]))


def split_words(texts: pd.Series) -> Words:
    # A line that goes on in lower case was only wrapped.
    marked = pc.replace_substring_regex(
        one_array(texts), r"\n\s*([^\s\p{Ll}])", rf" {LINE_BREAK} \1"
    )
    split = pc.utf8_split_whitespace(marked)
    chunks = split.flatten().dictionary_encode()
    # Most runs between spaces repeat, so each distinct one is split once.
    pieces = pa.array(
        [_WORD.findall(chunk, 0, _LONGEST_CHUNK) for chunk in chunks.dictionary.to_pylist()],
        pa.large_list(pa.large_string()),
    )
    encoded = pieces.flatten().dictionary_encode()
    bounds, chunk = pieces.offsets.to_numpy(), chunks.indices.to_numpy()
    places, offsets = spread(bounds[chunk], bounds[chunk + 1])
    spaced = np.zeros(len(places) + 1, bool)
    spaced[offsets] = True
    return Words(
        pd.Series(encoded.dictionary, dtype="str"),
        encoded.indices.to_numpy()[places],
        spaced[:-1],
        offsets[split.offsets.to_numpy()],
    )
