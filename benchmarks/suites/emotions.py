"""The shipped emotion model: its size and its speed, without the encoder."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import hopskip
from analytics.core.dataset import Dataset
from analytics.emotions.explanation import explain
from analytics.emotions.shipped import SHIPPED
from benchmarks.measuring import Figure, peak_gigabytes, seconds, verdict, within

PEER_PYTHON = "HOPSKIP_TRANSFORMERS_PYTHON"
_PEER_TEXTS = 128
_TEXTS = {
    "tweets": "crisislex_2012_2013/posts.csv",
    "texts in ten languages": "brighter_multilingual/train.csv",
}


def run(data: Path | None) -> Iterator[Figure]:
    megabytes = SHIPPED.stat().st_size / 1e6
    yield Figure("Size", f"{megabytes:.1f} MB", target=verdict("25 MB", megabytes <= 25))
    town = hopskip.read("demo:town").posts["text"].drop_duplicates().tolist()
    if data:
        for kind, file in _TEXTS.items():
            yield from _speed(kind, pd.read_csv(data / file)["text"].drop_duplicates().tolist())
    else:
        yield from _speed("simulated posts", town)
    typed = " ".join(town[:10])
    taken = seconds(partial(explain, None, typed))
    yield within(f"Explaining {len(typed.split())} typed words", taken, 0.3)
    yield from _at_scale(town)


def _speed(kind: str, texts: list[str]) -> Iterator[Figure]:
    rate = len(texts) / seconds(partial(hopskip.tag_emotions, texts, meaning="off"))
    what = f"Tagging {len(texts):,} {kind}, and finding their languages"
    yield Figure(what, f"{rate:,.0f} a second", target=verdict("10,000", rate >= 10_000))
    if not (python := os.environ.get(PEER_PYTHON)):
        yield Figure("RoBERTa-base", f"not run: set {PEER_PYTHON} to a Python with transformers")
        return
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "texts.json")).write_text(json.dumps(texts[:_PEER_TEXTS]))
        script = Path(__file__).parents[1] / "emotions_roberta.py"
        peer = subprocess.run([python, "-P", script, file], capture_output=True, check=True)
    theirs = _PEER_TEXTS / float(peer.stdout)
    beside = f"RoBERTa-base {theirs:,.0f} a second"
    yield Figure(
        "The same", f"{rate / theirs:,.0f}x", beside, verdict("100x", rate >= 100 * theirs)
    )


def _at_scale(lines: list[str]) -> Iterator[Figure]:
    random, taken = np.random.default_rng(0), {}
    for size in (50_000, 500_000):
        first, second = (
            pd.Series(lines).sample(size, replace=True, random_state=random).array for _ in range(2)
        )
        posts = pd.DataFrame(
            {
                "id": np.arange(size),
                "author": random.integers(size // 5, size=size),
                "time": pd.to_datetime(random.integers(3 * 10**7, size=size), unit="s", utc=True),
                # The second line is cut short, which keeps posts as long as tweets and distinct.
                "text": first + " " + pd.Series(second).str[:25],
            }
        )
        work = partial(
            hopskip.run, "emotion-shares", Dataset.build(posts=posts), meaning="off", cache=False
        )
        taken[size] = seconds(work, 1, warm_up=False)
    yield within("The page's result on 500,000 simulated posts", taken[500_000], 60)
    growth, peak = taken[500_000] / taken[50_000], peak_gigabytes()
    yield Figure(
        "Ten times the posts", f"{growth:.1f}x the time", target=verdict("15x", growth <= 15)
    )
    yield Figure("Peak memory", f"{peak:.1f} GB", target=verdict("4 GB", peak <= 4))
