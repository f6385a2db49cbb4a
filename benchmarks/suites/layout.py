"""The layout beside graphology's ForceAtlas2, which is Gephi Lite's. It needs Node and npm."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import hopskip
from analytics.core.dataset import Dataset
from analytics.core.selection import of_accounts
from analytics.graph.components import components, in_largest
from analytics.graph.pairs import Pairs
from benchmarks.measuring import Figure, duration, seconds, verdict
from benchmarks.simulated import repost_network

_SCRIPT = Path(__file__).parents[1] / "layout_graphology.cjs"
_REAL = (
    "collegemsg",
    "user2018_rtweet/user2018.rds",
    "retweet_controversies/nemtsov.csv",
    "wiki_vote",
    "carrero_blanco_2017/network_29_march.csv",
)
_ROUNDS = [10] * 10 + [25] * 12 + [100] * 20
_PATIENCE = 30  # times our own time


def run(data: Path | None) -> Iterator[Figure]:
    datasets = {"5,000 simulated accounts": repost_network(5000, 12_000, seed=2101)}
    datasets |= {name: hopskip.read(data / name) for name in _REAL if data}
    with tempfile.TemporaryDirectory() as folder:
        if npm := shutil.which("npm"):
            packages = ["graphology@0.26", "graphology-layout-forceatlas2@0.10"]
            subprocess.run([npm, "install", "--silent", "--prefix", folder, *packages], check=True)
        for name, dataset in datasets.items():
            yield _race(name, dataset, Path(folder) if npm else None)


def nearness_auc(pairs: Pairs, points: np.ndarray) -> float:
    """How often a tied pair lies nearer than a pair drawn at random."""
    one, other = np.random.default_rng(0).integers(pairs.size, size=(2, 200_000))
    at_random = np.sort(np.linalg.norm(points[one] - points[other], axis=1))
    tied = np.linalg.norm(points[pairs.first] - points[pairs.second], axis=1)
    return float(1 - np.searchsorted(at_random, tied).mean() / len(at_random))


def _race(name: str, dataset: Dataset, folder: Path | None) -> Figure:
    """Both get the largest component. Our time is the whole analysis, and theirs its steps."""
    main = of_accounts(dataset, in_largest(components(Pairs.of(dataset.adjacency))))
    pairs, lay_out = Pairs.of(main.adjacency), partial(hopskip.run, "layout", main, cache=False)
    quality, ours = nearness_auc(pairs, lay_out().model.points), seconds(lay_out, 3)
    measured = f"{duration(ours)}, AUC {quality:.3f}"
    if folder is None:
        return Figure(name, measured, "graphology: skipped, for want of npm")
    given = {
        "size": pairs.size,
        "pairs": np.c_[pairs.first, pairs.second].tolist(),
        "rounds": _ROUNDS,
    }
    (folder / "network.json").write_text(json.dumps(given))
    command = ["node", str(_SCRIPT), str(folder / "network.json")]
    modules = os.environ | {"NODE_PATH": str(folder / "node_modules")}
    with subprocess.Popen(command, env=modules, stdout=subprocess.PIPE) as peer:
        for step in map(json.loads, peer.stdout or ()):
            reached, theirs = nearness_auc(pairs, np.array(step["points"])), step["seconds"]
            if reached >= quality or theirs > _PATIENCE * ours:
                break
        peer.kill()
    how = "as good" if reached >= quality else f"still only {reached:.3f}"
    beside = f"graphology {how} after {duration(theirs)} ({theirs / ours:.1f}x)"
    return Figure(name, measured, beside, verdict("3x", theirs >= 3 * ours))
