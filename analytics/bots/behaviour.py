"""Signals from what accounts post, when they post it, and whether anyone answers."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analytics.bots.signals import Signal, log_ramp, ramp
from analytics.core.dataset import Dataset, positions
from analytics.core.patterns import LINK
from analytics.core.periods import in_words
from analytics.io.account_columns import observed_accounts
from analytics.io.profile_columns import in_days
from analytics.stats.ratios import ratios
from analytics.text.near_duplicates import UNGROUPED, near_duplicate_groups

FEWEST_POSTS = 3
FEWEST_GAPS = 6
_DAY = 86_400


def timing_signals(dataset: Dataset) -> Iterator[Signal]:
    """From the times of posts or, in data without posts, of ties."""
    if dataset.posts["time"].notna().any():
        rows, times, acts = dataset.rows_of(dataset.posts["author"]), dataset.posts["time"], "posts"
    else:
        rows, times, acts = dataset.tie_ends[0], dataset.ties["time"], "ties"
    events = pd.DataFrame({"row": rows, "second": (in_days(times) * _DAY).round()})
    events = events[rows >= 0].dropna().sort_values(["row", "second"])
    everyone = pd.RangeIndex(len(dataset.accounts))

    by_account = (events["second"] // _DAY).groupby(events["row"])
    rate = (by_account.size() / by_account.nunique()).reindex(everyone).to_numpy(float)
    yield Signal(
        "rate",
        "Posts at a high rate",
        1.2,
        log_ramp(rate, 40, 150),
        rate,
        lambda row: f"makes {rate[row]:,.0f} {acts} on a day when it is active",
    )

    gaps = events["second"].groupby(events["row"]).diff()
    gaps, owner = gaps[gaps > 0], events["row"][gaps > 0]
    deviations = (gaps - gaps.groupby(owner).transform("median")).abs()
    usual, count, wobble = (
        values.reindex(everyone).to_numpy(float)
        for values in (
            gaps.groupby(owner).median(),
            gaps.groupby(owner).size(),
            deviations.groupby(owner).median(),
        )
    )
    # Times kept to the minute or the day make short gaps look equal.
    tick = np.gcd.reduce(np.append(events["second"].to_numpy(np.int64), _DAY))
    judged = (count >= FEWEST_GAPS) & (usual > 4 * tick)
    unevenness = np.where(judged, wobble / usual, np.nan)
    yield Signal(
        "regularity",
        "Posts by the clock",
        1.8,
        # Random posting gives about 0.7, and bursts more. Few gaps can be even by luck.
        ramp(unevenness, 0.35, 0.05) * ramp(count, 0, 12),
        unevenness,
        lambda row: f"acts by the clock, about every {in_words(usual[row] / _DAY)}",
    )


def text_signals(dataset: Dataset) -> Iterator[Signal]:
    """Reposts are copies by nature, so only an account's own words count."""
    posts, size = dataset.posts, len(dataset.accounts)
    reposts = dataset.ties["post"][dataset.ties["type"] == "repost"].dropna()
    is_repost = (positions(posts["id"], reposts) >= 0) | posts["text"].str.startswith("RT @")
    posts = posts[~is_repost & (posts["text"] != "") & (dataset.rows_of(posts["author"]) >= 0)]
    if posts.empty:
        return
    author, group = dataset.rows_of(posts["author"]), near_duplicate_groups(posts["text"])
    written = np.bincount(author, minlength=size)
    again = pd.DataFrame({"author": author, "group": group}).duplicated().to_numpy()
    authors_of_group = np.bincount(group + 1, ~again)[group + 1]

    def share(marked: np.ndarray) -> np.ndarray:
        shares = ratios(np.bincount(author, marked, size), written)
        return np.where(written >= FEWEST_POSTS, shares, np.nan)

    repeated = share(again & (group != UNGROUPED))
    copied = share((authors_of_group > 2) & (group != UNGROUPED))
    linked = share(posts["text"].str.contains(LINK).to_numpy(bool))
    enough = ramp(written, 0, 8)
    yield Signal(
        "repeats",
        "Repeats itself",
        1.8,
        ramp(repeated, 0.2, 0.7) * enough,
        repeated,
        lambda row: f"repeats itself in {repeated[row]:.0%} of its posts",
    )
    yield Signal(
        "copies",
        "Posts the same words as others",
        1.6,
        ramp(copied, 0.4, 0.9) * enough,
        copied,
        lambda row: f"uses nearly the same words as other accounts in {copied[row]:.0%} of posts",
    )
    yield Signal(
        "links",
        "Mostly posts links",
        1.2,
        ramp(linked, 0.5, 0.95) * enough,
        linked,
        lambda row: f"has a link in {linked[row]:.0%} of its posts",
    )
    varied = 1 - np.max([repeated, copied, linked], axis=0)
    yield Signal(
        "own_words",
        "Writes varied posts",
        -1,
        ramp(varied, 0.3, 0.8) * enough,
        varied,
        lambda row: "writes varied posts of its own",
    )


def answer_signals(dataset: Dataset) -> Iterator[Signal]:
    """Silence counts only as far as this network's accounts usually answer."""
    if not dataset.directed or not dataset.tie_count:
        return
    tied, observed = dataset.adjacency.astype(float), observed_accounts(dataset)
    tied.data[:] = 1
    sent, returned = tied @ observed, tied.multiply(tied.T) @ observed
    expected = sent * returned.sum() / max(sent.sum(), 1)
    of_expected = ratios(returned, expected)
    yield Signal(
        "unanswered",
        "Hardly ever answered",
        1.2,
        ramp(of_expected, 0.25, 0) * ramp(expected, 1, 5),
        of_expected,
        lambda row: (
            f"is answered by {f'only {returned[row]:,.0f}' if returned[row] else 'none'} of the "
            f"{sent[row]:,.0f} accounts that it approached"
        ),
    )
    yield Signal(
        "answered",
        "Is answered",
        -1.5,
        ramp(of_expected, 0.25, 0.75) * ramp(returned, 0, 3),
        np.where(sent > 0, returned, np.nan),
        lambda row: f"is answered by {returned[row]:,.0f} of those it approached",
    )
