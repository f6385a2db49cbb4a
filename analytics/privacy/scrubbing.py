"""Replaces the names, mentions, addresses and links in texts, and leaves the other words."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analytics.core.patterns import LINK
from analytics.privacy.name_index import MARKS, NameIndex, folded
from analytics.privacy.pseudonyms import Pseudonyms
from analytics.text.language import identify, main_languages
from analytics.text.lexicon import usual_tags
from analytics.text.stop_words import stop_words
from analytics.text.tokens import tokenise

_POSTS_TO_LEARN_FROM = 20_000
# A rarer language's stop words would spare names: Ben is Turkish for I.
_SHARE_FOR_GRAMMAR = 0.25

_MENTION = r"@\w(?:[\w.-]*\w)?(?:@[\w.-]*\w)?"
_WORD = re.compile(rf"\w[\w{MARKS}]*")
_AROUND_A_WORD = "\"'“”‘’().,:;!?\n"
_PIECE = re.compile(
    rf"(?P<link>{LINK}|(?<![\w.-])[\w-]+(?:\.[\w-]+)+/\S*)"
    rf"|(?P<address>(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]*\w)|(?P<mention>{_MENTION})"
    rf"|(?P<redditor>(?<![\w/])/?u/\w[\w\\-]+)|{_WORD.pattern}"
)


@dataclass(frozen=True, eq=False)
class Scrubber:
    """An everyday word stays although it is in a name: "flood", beside the account Flood Watch."""

    name_index: NameIndex
    pseudonyms: Pseudonyms
    everyday: frozenset[str]
    grammar: frozenset[str]
    dictionary: frozenset[str]

    @classmethod
    def learn(cls, spellings: list[tuple[str, str]], texts: pd.Series, names: Pseudonyms) -> Self:
        """Handles that only the texts mention are hidden as well as the accounts' `spellings`."""
        mentioned = texts[texts.str.contains("@", regex=False)].str.findall(rf"(?<!\w){_MENTION}")
        handles = sorted({folded(each) for found in mentioned for each in found})
        known = {folded(spelling) for spelling, _ in spellings}
        local = _without_servers(spellings)
        strangers = [
            (handle, local.get(handle) or names.of(handle))
            for handle in handles
            if handle not in known
        ]
        name_index = NameIndex.of([*spellings, *strangers], names)

        sample = texts.iloc[:: 1 + len(texts) // _POSTS_TO_LEARN_FROM]
        languages = main_languages(identify(tokenise(sample, shortest=1)), _SHARE_FOR_GRAMMAR)
        grammar = stop_words("en").union(*map(stop_words, languages))
        uses = Counter(_WORD.findall(" ".join(sample)))
        dictionary = frozenset(usual_tags().index)
        everyday = {
            word
            for word in name_index.words
            if word in grammar or (word in dictionary and uses[word] >= uses[word.capitalize()])
        }
        return cls(name_index, names, frozenset(everyday) | names.spared, grammar, dictionary)

    def text(self, text: str) -> str:
        return str(self.texts(pd.Series([text], dtype="str")).iloc[0])

    def texts(self, texts: pd.Series) -> pd.Series:
        """Most runs between spaces repeat, so each distinct one is read once."""
        split = pc.split_pattern(
            pa.chunked_array([pa.array(texts.fillna(""), pa.large_string())]), " "
        )
        split = split.combine_chunks()
        runs = split.flatten().dictionary_encode()
        distinct, places = runs.dictionary.to_pylist(), runs.indices.to_numpy().copy()
        scrubbed = [self._run(run) for run in distinct]
        in_full_names = self._in_full_names(distinct, places)
        named, places[in_full_names] = np.unique(places[in_full_names], return_inverse=True)
        places[in_full_names] += len(scrubbed)
        scrubbed += [self._run(distinct[place], is_name=True) for place in named]

        words = pa.array(scrubbed, pa.large_string()).take(places)
        space = pa.scalar(" ", pa.large_string())
        joined = pc.binary_join(pa.ListArray.from_arrays(split.offsets, words), space)
        return pd.Series(joined, texts.index, dtype="str").where(texts.notna())

    def _in_full_names(self, distinct: list[str], places: np.ndarray) -> np.ndarray:
        """Which runs are capitalised neighbours from one name, such as Rose and Baker."""
        numbers = self._part_numbers
        parts = [numbers.get(_capitalised_word(run), -1) for run in distinct]
        part = np.array(parts, np.int64)[places]
        starts = np.flatnonzero((part[:-1] >= 0) & (part[1:] >= 0))
        starts = starts[np.isin(part[starts] * len(numbers) + part[starts + 1], self._pair_numbers)]
        return np.union1d(starts, starts + 1)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        """Not the "Of The" in a longer name, but Bill Young, though both are stop words."""
        return (
            set(filter(self.grammar.isdisjoint, self.name_index.pairs)) | self.name_index.full_names
        )

    @cached_property
    def _part_numbers(self) -> dict[str, int]:
        parts = {part for pair in self._pairs for part in pair}
        return {part: number for number, part in enumerate(parts)}

    @cached_property
    def _pair_numbers(self) -> np.ndarray:
        numbers = self._part_numbers
        return np.array([numbers[a] * len(numbers) + numbers[b] for a, b in self._pairs], np.int64)

    def _run(self, run: str, *, is_name: bool = False) -> str:
        handle = folded(run.rstrip(":,"))
        # In chat, "nick:" addresses someone, whatever the nick is.
        if handle in self.name_index.handles and run.endswith(":") and not handle.isdecimal():
            return "@" * run.startswith("@") + self.name_index.handles[handle] + ":"
        # A handle such as jo.li or x-ray would otherwise be read as two harmless words.
        core = run.strip(_AROUND_A_WORD)
        if folded(core) in self.name_index.words and "@" not in core and not _WORD.fullmatch(core):
            return run.replace(core, self.name_index.words[folded(core)])
        return _PIECE.sub(lambda piece: self._piece(piece, is_name), run)

    def _piece(self, piece: re.Match[str], is_name: bool) -> str:
        word = folded(piece.group())
        if piece.lastgroup == "link":
            return f"https://link.invalid/{self.pseudonyms.token(piece.group())}"
        if piece.lastgroup == "redditor":
            word = word.partition("u/")[2].replace("\\", "")
        if piece.lastgroup:
            return "@" + (self.name_index.handles.get(word) or self.pseudonyms.of(word))
        if is_name and word in self._part_numbers:
            return self.name_index.words.get(word) or self.pseudonyms.of(word)
        if word in self.name_index.words and word not in self.everyday:
            return self.name_index.words[word]
        held = self._first_name([*word.split("_"), *self.name_index.inside(word)])
        return piece.group() if held is None or word in self.dictionary else held

    def _first_name(self, words: Iterable[str]) -> str | None:
        names = (
            word for word in words if word in self.name_index.words and word not in self.everyday
        )
        return next((self.name_index.words[name] for name in names), None)


def _without_servers(spellings: list[tuple[str, str]]) -> dict[str, str]:
    """A post says @ada for ada@social.example. This gives her pseudonym if there is one ada."""
    addresses = {(folded(each).partition("@")[0], name) for each, name in spellings if "@" in each}
    uses = Counter(local for local, _ in addresses)
    return {local: name for local, name in addresses if uses[local] == 1}


def _capitalised_word(run: str) -> str:
    word = _WORD.search(run)
    return folded(word.group()) if word and word.group()[0].isupper() else ""
