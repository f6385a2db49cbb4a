"""Finds texts with the same terms, or nearly, which `analytics.units` does not take for copies."""

import numpy as np
import pandas as pd
from scipy import sparse

# Texts that merely resemble each other count as copies only when they come in a mass.
LEAST_OVERLAP = 0.7
MASS = 10
_ROUNDS = 4


def first_copies(counts: sparse.csr_array) -> np.ndarray:
    """For each row, the row that stands for it and its copies; -1 for a row without terms."""
    worded = np.flatnonzero(np.diff(counts.indptr))
    first = np.full(counts.shape[0], -1)
    if len(worded):
        random = np.random.default_rng(0)
        hashes = counts[worded] @ random.integers(2**63, size=counts.shape[1], dtype=np.uint64)
        text, _ = pd.factorize(hashes)
        distinct = worded[np.unique(text, return_index=True)[1]]
        first[worded] = distinct[_near_copies(counts[distinct].sign(), random)][text]
    return first


def _near_copies(present: sparse.csr_array, random: np.random.Generator) -> np.ndarray:
    """MinHash proposes a leader for each row, and their Jaccard overlap decides."""
    lengths = np.diff(present.indptr)
    leader = np.arange(len(lengths))
    for _ in range(_ROUNDS):
        signature = np.zeros(len(lengths), np.int64)
        for _ in range(3):
            rank = random.permutation(present.shape[1]).astype(np.int32)
            lowest = np.minimum.reduceat(rank[present.indices], present.indptr[:-1])
            signature = signature * present.shape[1] + lowest
        bucket, _ = pd.factorize(signature)
        rows = np.flatnonzero(np.bincount(bucket)[bucket] >= MASS)
        # The shortest text is the likeliest to be the one that the others added to.
        rows = rows[np.argsort(lengths[rows], kind="stable")]
        proposed = pd.Series(rows).groupby(bucket[rows]).transform("first").to_numpy()
        shared = present[rows].multiply(present[proposed]).sum(axis=1)
        alike = shared >= LEAST_OVERLAP * (lengths[rows] + lengths[proposed] - shared)
        rows, proposed = rows[alike], proposed[alike]
        in_mass = np.bincount(proposed)[proposed] >= MASS
        leader[rows[in_mass]] = leader[proposed[in_mass]]
    while (leader != leader[leader]).any():
        leader = leader[leader]
    return leader
