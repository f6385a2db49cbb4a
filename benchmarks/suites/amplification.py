"""Coordination beside coordination-network-toolkit, on planted rings, and on data with none."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil

import hopskip
from analytics.core.dataset import Dataset
from benchmarks import planted_rings
from benchmarks.measuring import Figure, duration, race, seconds, verdict
from benchmarks.scale_timing import Cost, watching

_SEED, _REPOSTS, _VIRAL = 7300, 1_000_000, 100_000
_REAL = (
    "russian_coordination_2021",
    "user2018_rtweet/user2018.rds",
    "carrero_blanco_2017/tweets_1_april.csv",
)
# How the ring behaves: its items, each member's turnout, and the seconds that a burst takes.
_RINGS = ((10, 1.0, 60), (10, 0.7, 60), (3, 1.0, 60), (5, 0.7, 60), (10, 1.0, 120))
_NULL_RUNS, _DENSE_RUNS = 40, 20


def run(data: Path | None) -> Iterator[Figure]:
    random = np.random.default_rng(_SEED)
    yield from _a_million(planted_rings.crowd(random, _REPOSTS, viral=_VIRAL))
    yield _dense(random)
    if not data:
        return
    real = [hopskip.read(data / name) for name in _REAL]
    for items, turnout, burst in _RINGS:
        yield _rings(random, real, items, turnout, burst)
    nulls = [planted_rings.dealt_anew(random, each) for each in real for _ in range(_NULL_RUNS)]
    found = sum(bool(_grouped(each)) for each in nulls)
    what = "Real reposts, each post's times dealt out anew: runs with a group"
    yield Figure(what, f"{found} of {len(nulls)}", target=verdict("5%", found <= len(nulls) / 20))


def _dense(random: np.random.Generator) -> Figure:
    """Where posts spread within minutes, millions of pairs meet twice by chance."""
    crowds = (
        planted_rings.crowd(random, _REPOSTS, viral=_VIRAL, delay=600) for _ in range(_DENSE_RUNS)
    )
    found = [
        hopskip.run("coordination", Dataset.build(posts=each), cache=False).summary
        for each in crowds
    ]
    return Figure(
        "A million simulated reposts, six times as quick: runs with a group",
        f"{sum(each['groups'] > 0 for each in found)} of {len(found)}",
        f"a threshold alone lists {np.mean([each['pairs'] for each in found]):,.0f} pairs",
    )


def _grouped(dataset: Dataset) -> set[str]:
    accounts = hopskip.run("coordination", dataset, cache=False).tables["accounts"]
    return set(accounts["id"][accounts["group"] > 0])


def _rings(
    random: np.random.Generator, real: list[Dataset], items: int, turnout: float, burst: int
) -> Figure:
    """Beside flagging every listed pair, as a threshold alone does."""
    scores = []
    for dataset, size, own_items, own_accounts in product(real, (5, 15, 50), *[(False, True)] * 2):
        settings = {"own_items": own_items, "own_accounts": own_accounts}
        planted, ring = planted_rings.with_ring(
            random, dataset, size, items, turnout=turnout, seconds=burst, **settings
        )
        tables = hopskip.run("coordination", planted, cache=False).tables
        flagged = set(tables["accounts"].query("group > 0")["id"])
        listed = {*tables["pairs"]["source"], *tables["pairs"]["target"]}
        scores.append(
            [
                len(each & ring) / (len(of) or np.nan)
                for each in (flagged, listed)
                for of in (each, ring)
            ]
        )
    precision, recall, *threshold = np.nanmean(scores, axis=0)
    return Figure(
        f"{len(scores)} rings on {items} items, {turnout:.0%} turnout, bursts of {burst} s",
        f"precision {precision:.2f}, recall {recall:.2f}",
        "threshold alone {:.2f}, {:.2f}".format(*threshold),
        verdict("0.9", min(precision, recall) >= 0.9),
    )


def _timed(*command: object) -> Cost:
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    with watching(process) as cost:
        told = process.communicate()[1]
    if process.returncode:
        raise RuntimeError(told.decode())
    return cost


def _a_million(posts: pd.DataFrame) -> Iterator[Figure]:
    dataset, times = Dataset.build(posts=posts), {}
    for name in ("amplified", "conversations", "coordination"):
        times[name] = seconds(partial(hopskip.run, name, dataset, cache=False), 2)
        yield Figure(f"{name} from Python, {len(posts):,} simulated reposts", duration(times[name]))
    with TemporaryDirectory() as name:
        folder = Path(name)
        posts.drop(columns="text").to_csv(folder / "posts.csv", index=False)
        command = [sys.executable, "-m", "hopskip", "run", "coordination", folder / "posts.csv"]
        ours = _timed(*command, "--no-cache", "--out", folder / "out")
        memory = f"{duration(ours.seconds)}, {ours.gigabytes:.1f} GB"
        yield Figure(
            "The command, from CSV to tables", memory, target=verdict("2 GB", ours.gigabytes <= 2)
        )
        if not (program := os.environ.get("HOPSKIP_COORDINATION_TOOLKIT")):
            return
        reading, computing, their_pairs = _by_the_toolkit(program, posts, folder)
        pairs = pd.read_csv(folder / "out" / "pairs.csv")
        peer = "coordination-network-toolkit"
        yield race("From CSV to pairs", ours.seconds, peer, reading + computing, 10)
        yield race("Once the data is read", times["coordination"], peer, computing, 10)
        found = len(pairs.merge(their_pairs))
        yield Figure(
            "Our pairs that it lists too",
            f"{found:,} of {len(pairs):,}",
            f"it lists {len(their_pairs):,}",
        )


def _by_the_toolkit(
    program: str, posts: pd.DataFrame, folder: Path
) -> tuple[float, float, pd.DataFrame]:
    stamps = (posts["time"] - pd.Timestamp(0, tz="UTC")).dt.total_seconds().astype(int)
    columns = [posts["id"], posts["author"], posts["author"], posts["repost_of"]]
    blank, database = posts["text"], folder / "toolkit.db"
    pd.concat([*columns, blank, blank, stamps, blank], axis=1).to_csv(
        folder / "in.csv", index=False
    )
    reading = _timed(program, database, "preprocess", "--format", "csv", folder / "in.csv")
    settings = ["--time_window", 60, "--min_edge_weight", 2, "--n_cpus", os.cpu_count()]
    computing = _timed(program, database, "compute", "co_retweet", *settings)
    query = "select user_1 source, user_2 target from co_retweet_network where user_1 < user_2"
    with closing(sqlite3.connect(database)) as connection:
        return reading.seconds, computing.seconds, pd.read_sql(query, connection)
