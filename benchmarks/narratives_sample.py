"""Draws asserted relations at random, to be labelled against their posts.

    python -m benchmarks.narratives_sample SEED OUT.csv INPUT...

Each input gives an equal share of the 100. A relation is right only if the author states it as
so: the right subject, verb and object, and not asked, wished, supposed, denied or reported.
"""

import sys
from pathlib import Path

import pandas as pd

import hopskip
from analytics.narratives.assertion import ASSERTED

_SIZE = 100


def sample(sources: list[str], seed: int) -> pd.DataFrame:
    parts = []
    for source in sources:
        dataset = hopskip.read(source)
        relations = hopskip.run("narratives", dataset, cache=False).tables["relations"]
        asserted = relations[relations["asserted"] == ASSERTED]
        print(f"{source}: {len(asserted):,} of {len(relations):,} relations are asserted")
        drawn = asserted.sample(_SIZE // len(sources), random_state=seed)
        drawn = drawn[["id", "subject", "verb", "object", "sentence"]]
        parts.append(drawn.merge(dataset.posts[["id", "text"]]).assign(source=source))
    return pd.concat(parts, ignore_index=True)


if __name__ == "__main__":
    sample(sys.argv[3:], int(sys.argv[1])).to_csv(Path(sys.argv[2]), index_label="number")
