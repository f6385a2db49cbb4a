"""The language of each text: py3langid's model, weighed by the mix of languages around it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, special

from analytics.text.stop_words import LANGUAGES
from analytics.text.tokens import Tokens

# The model's other three-letter labels are rare languages that mostly catch slang and typos.
_VARIETIES = {"ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh", "nn": "no"}
# The model counts overlapping runs of letters as separate evidence, so it is far too sure.
_TEMPER = 0.25
# Any word may be borrowed or a name, so none counts for more than this, in log odds.
_MOST_EVIDENCE = 16
# The share that a language is given before any text is found in it.
_UNSEEN_SHARE = 1e-6
# The model finds Uzbek as likely as Russian. Languages without a list of stop words are the less
# written ones, so they start this far behind.
_RARE = 0.01
_UNEXPECTED = 1e-4
_ROUNDS = 12
_TEXTS_FOR_MIX = 10_000
_COMMON_WORDS = 50_000
_ENOUGH_WORDS = 3
_TEXTS_AT_ONCE = 50_000


def identify(tokens: Tokens, expected: Mapping[str, float] | None = None) -> pd.Categorical:
    """Each text's language. Words of one letter are good evidence, so `tokens` should have them.

    `expected` gives some languages' odds, in place of the mix that the texts themselves show.
    """
    present = tokens.counts().sign().astype(np.float32)
    distinct, text_of = _distinct(present)
    present = present[distinct]
    scored = _worth_scoring(present)
    present, evidence = present[:, scored], _evidence(tokens.words[scored])
    worded = np.flatnonzero(np.diff(present.indptr))

    found = np.full(len(distinct), -1)
    if len(worded):
        if expected:
            prior = np.log([expected.get(code, _UNEXPECTED) for code in _model()[1]])
        else:
            prior = np.log(_mix(present[worded[:_TEXTS_FOR_MIX]] @ evidence))
        for start in range(0, len(worded), _TEXTS_AT_ONCE):
            rows = worded[start : start + _TEXTS_AT_ONCE]
            found[rows] = (present[rows] @ evidence + prior).argmax(axis=1)
    return pd.Categorical.from_codes(found[text_of], _model()[1]).remove_unused_categories()


def main_languages(languages: pd.Categorical, share: float = 0.01) -> tuple[str, ...]:
    """Those of this share of the texts or more, commonest first."""
    texts = languages.value_counts().sort_values(ascending=False, kind="stable")
    return tuple(texts.index[texts >= share * texts.sum()])


def _distinct(present: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """One row for each set of words, in a shuffled order that the rows' own does not affect."""
    keys = np.random.default_rng(0).integers(2**64, size=present.shape[1], dtype=np.uint64)
    hashes = present.astype(np.uint64) @ keys
    return np.unique(hashes, return_index=True, return_inverse=True)[1:]


def _worth_scoring(present: sparse.csr_array) -> np.ndarray:
    """The commonest words, and the others only in texts that have too few of those."""
    using = np.bincount(present.indices, minlength=present.shape[1])
    wanted = np.zeros(len(using), bool)
    wanted[np.argsort(-using, kind="stable")[:_COMMON_WORDS]] = True
    wanted[present[present @ wanted < _ENOUGH_WORDS].indices] = True
    return np.flatnonzero(wanted)


def _evidence(words: pd.Index) -> np.ndarray:
    """How much less likely each word is in each language than in its likeliest, as a log."""
    identifier, _, columns, starts = _model()
    counts = _runs_in(words)
    used, places = np.unique(counts.indices, return_inverse=True)
    weights = sparse.csr_array(
        (np.log1p(counts.data), places, counts.indptr), (len(words), len(used))
    )
    scores = weights @ identifier.nb_ptc[used][:, columns].astype(np.float32)
    scores = np.maximum.reduceat(scores, starts, axis=1)
    return np.maximum(_TEMPER * (scores - scores.max(axis=1, keepdims=True)), -_MOST_EVIDENCE)


def _runs_in(words: pd.Index) -> sparse.csr_array:
    """How often each word has each of the model's runs of bytes.

    Its automaton reads all the words side by side, where py3langid would take them one by one.
    """
    moves, first_move, run_at = _automaton()
    spelt = [f" {word} ".encode() for word in words.tolist()]
    letters, ends = np.frombuffer(b"".join(spelt), np.uint8), np.cumsum([0, *map(len, spelt)])
    runs, place, end = np.empty(len(letters), int), ends[:-1], ends[1:]
    state = np.zeros(len(spelt), int)
    while len(place):
        state = moves[first_move[state] + letters[place]]
        runs[place] = run_at[state]
        goes_on = place + 1 < end
        state, place, end = state[goes_on], place[goes_on] + 1, end[goes_on]
    found = runs >= 0
    word = np.repeat(np.arange(len(spelt)), np.diff(ends))[found]
    shape = (len(spelt), len(_model()[0].nb_ptc))
    return sparse.csr_array((np.ones(len(word), np.float32), (word, runs[found])), shape)


def _mix(evidence: np.ndarray) -> np.ndarray:
    """Each language's share of the texts, by expectation-maximisation."""
    shares = expected = np.where(_model()[1].isin(LANGUAGES), 1, _RARE).astype(np.float32)
    for _ in range(_ROUNDS):
        shares = special.softmax(evidence + np.log(shares), axis=1).mean(axis=0)
        shares += _UNSEEN_SHARE * expected
    return shares


@cache
def _model() -> tuple[Any, pd.Index, np.ndarray, np.ndarray]:
    """The identifier, the codes, its columns sorted by code, and where each code's start."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    labels = pd.Series([_VARIETIES.get(label, label) for label in identifier.nb_classes])
    labels = labels[labels.str.len() == 2].sort_values()
    codes, starts = np.unique(labels, return_index=True)
    return identifier, pd.Index(codes, dtype="str"), labels.index.to_numpy(), starts


@cache
def _automaton() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The next state for each byte, where each state's 256 start, and the run that it ends."""
    identifier = _model()[0]
    first_move = np.asarray(identifier.tk_row).astype(int) * 256
    return np.asarray(identifier.tk_nextmove), first_move, np.asarray(identifier.tk_output)
