"""Languages of real posts against their known ones, and the time from text to terms."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import py3langid

from analytics.core.patterns import LINK
from analytics.text.language import identify
from analytics.text.terms import term_matrix
from analytics.text.tokens import tokenise
from benchmarks.measuring import Figure, Heading, duration, peak_gigabytes
from benchmarks.simulated_english import English

_KNOWN = {
    "BRIGHTER, ten languages": "brighter_multilingual",
    "UMSAB tweets, eight languages": "tweet_sentiment_multilingual",
    "GoEmotions, English": "goemotions",
}
_VARIETIES = {"ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh"}
_SIZES = (100, 20_000, 500_000)


def run(data: Path | None) -> Iterator[Figure | Heading | tuple[str, ...]]:
    for size in _SIZES:
        yield _speed(f"{size:,} simulated English posts", _simulated(size))
    if data is None:
        return
    sets = {name: _labelled(data / folder) for name, folder in _KNOWN.items()}
    texts = pd.concat([posts["text"] for posts in sets.values()])
    yield _speed(f"{len(texts):,} real posts in 13 languages", texts)

    columns = ("texts", "count", "Hopskip", "py3langid alone", "commonest label", "languages found")
    yield Heading("Share of texts given their known language", columns)
    for name, posts in sets.items():
        yield _accuracy(name, posts["text"], posts["language"])
        opening = posts["text"].str.split().str[:3].str.join(" ").str[:25]
        yield _accuracy("their first three words", opening, posts["language"])


def _labelled(folder: Path) -> pd.DataFrame:
    """The training files: the settings were chosen on the development ones."""
    posts = pd.read_csv(folder / "train.csv").dropna(subset="text")
    text = posts["text"].str.replace(rf"{LINK}|@\w+|\bRT\b|\bhttp\b|#", " ", regex=True)
    return pd.DataFrame({"text": text, "language": posts.get("language", "en")})


def _accuracy(name: str, texts: pd.Series, known: pd.Series) -> tuple[str, ...]:
    ours = pd.Series(identify(tokenise(texts, shortest=1)), texts.index).dropna().astype("str")
    alone = texts[ours.index].map(lambda text: py3langid.classify(text)[0]).replace(_VARIETIES)
    known = known[ours.index]
    shares = [(found == known).mean() for found in (ours, alone, known.mode()[0])]
    found = f"{ours.nunique()}, against {alone.nunique()}"
    return name, f"{len(known):,}", *(f"{share:.1%}" for share in shares), found


def _simulated(size: int) -> pd.Series:
    random = np.random.default_rng(0)
    return English(50, random).posts(random.integers(50, size=size))


def _speed(what: str, texts: pd.Series) -> Figure:
    """In a new process, so that loading the model and the dictionaries counts."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        taken, gigabytes = pool.submit(_timed, texts).result()
    return Figure(f"terms of {what}", f"{duration(taken)} of CPU, {gigabytes:.1f} GB")


def _timed(texts: pd.Series) -> tuple[float, float]:
    start = time.process_time()
    term_matrix(texts, bigrams=True)
    return time.process_time() - start, peak_gigabytes()
