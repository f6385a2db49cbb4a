"""The pairs of accounts that shared items within a window, and how often chance would have it.

Two kinds of chance bring accounts together. Anyone may meet on a post that everyone is passing on:
that is measured by dealing out a period's shares anew among the accounts, each keeping its number
of them. And fans of one source pass on the same posts, and so sometimes at the same time: that is
measured by the items that a pair both shared, but not together. In a large and quick audience a
few pairs never miss each other, so it also matters how many could be as lucky.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from analytics.core.analysis import Context
from analytics.core.compiled import compiled
from analytics.core.errors import UnsuitableDataError
from analytics.core.parallel import in_threads

MOST_PAIRS = 5_000_000
MOST_MEETINGS = 20_000_000_000
SHARES_A_PERIOD, WINDOWS_A_PERIOD = 2000, 60
# Two accounts that scroll one timeline at once meet on several items, by one stroke of luck.
WINDOWS_AN_OCCASION = 5
_NEAR_MISS = 3  # windows
_BATCHES = 32


class _Index(NamedTuple):
    """The shares by item and time, with each account's places among them."""

    account: np.ndarray
    item: np.ndarray
    time: np.ndarray
    period: np.ndarray
    near_from: np.ndarray  # the span of the same item's shares within the window of each
    near_to: np.ndarray
    starts: np.ndarray  # of each account in the next two
    by_item: np.ndarray
    by_time: np.ndarray
    in_period: np.ndarray  # the chance that two shares of a period meet
    on_item: np.ndarray  # the odds that two shares of an item do
    unhurried: np.ndarray  # the chance that they would, going by those that just miss each other
    audience: np.ndarray  # an item's pairs of shares


class Meetings(NamedTuple):
    """`pairs` has `source` and `target` as rows of accounts, and the items that they `shared`.

    `occasions` counts meetings that lie apart, and `p_value` is the chance of so many where
    `expected` are. `as_lucky` is how many pairs among the audience of its items would meet as often
    by those items' timing alone.
    """

    pairs: pd.DataFrame
    listed_from: int  # shared items; more than was asked for where the pairs are too many
    total: int  # of pairs, listed or not
    accounts: int  # in them


def meeting_pairs(shares: pd.DataFrame, window: int, fewest: int, context: Context) -> Meetings:
    """The pairs that met on `fewest` items or more, within a window of so many microseconds."""
    # A pair is found from its busier account, so that only the other's shares need reading.
    activity = np.bincount(shares["account"])
    rows = np.argsort(-activity, kind="stable")
    index = _indexed(shares, np.argsort(rows)[shares["account"]], len(rows), window)
    able = int(np.count_nonzero(activity >= fewest))
    is_paired, most = np.zeros(able, bool), max(activity.max(initial=0), fewest)

    def find(batch: int, least: int, room: int) -> tuple[np.ndarray, np.ndarray]:
        reaching, found = np.zeros(most + 2, np.int64), np.empty((room, 2), np.int32)
        scratch, accounts = np.zeros((3, able), np.int32), np.arange(batch, able, _BATCHES)
        _find(index, accounts, least, scratch, reaching, is_paired, found)
        return reaching, found

    def scored(batch: int) -> pd.DataFrame:
        pairs = find(batch, listed_from, reaching[batch, listed_from])[1]
        scores, marks = np.zeros((len(pairs), 6)), np.zeros((5, len(index.on_item)), np.int32)
        _score(index, pairs, window, marks, np.zeros(len(index.in_period)), scores)
        return _tested(np.sort(rows[pairs], axis=1), scores, activity)

    context.progress(0.3, "Counting pairs")
    reaching = np.array(list(in_threads(lambda at: find(at, fewest, 0)[0], range(_BATCHES))))
    counts = reaching.sum(axis=0)
    listed_from = fewest + int(np.argmax(counts[fewest:] <= MOST_PAIRS))
    batches = []
    for batch in in_threads(scored, range(_BATCHES)):
        batches.append(batch)
        context.progress(0.4 + 0.4 * len(batches) / _BATCHES, "Testing the pairs")
    pairs = pd.concat(batches, ignore_index=True)
    return Meetings(pairs, listed_from, int(counts[fewest]), int(is_paired.sum()))


def _tested(ends: np.ndarray, scores: np.ndarray, activity: np.ndarray) -> pd.DataFrame:
    shared, occasions, expected, in_common, unhurried, audience = scores.T
    # No sum of independent chances has a heavier tail than the binomial with its mean.
    tries = activity[ends].min(axis=1)
    by_timing = bdtrc(occasions - 1, in_common.astype(int), unhurried / in_common)
    return pd.DataFrame(
        {
            "source": ends[:, 0].astype(np.int32),
            "target": ends[:, 1].astype(np.int32),
            "shared": shared.astype(np.int32),
            "occasions": occasions.astype(np.int32),
            "expected": expected,
            "p_value": bdtrc(occasions - 1, tries, np.minimum(expected / tries, 1)),
            "as_lucky": audience * by_timing,
        }
    )


def _periods(times: np.ndarray, window: int) -> np.ndarray:
    """For times in order. Periods are far longer than the window, so few meetings span two."""
    count, step = max(len(times) // SHARES_A_PERIOD, 1), WINDOWS_A_PERIOD * window
    cuts = times[np.arange(1, count) * len(times) // count] // step * step
    return np.searchsorted(np.unique(cuts), times, "right")


def _indexed(shares: pd.DataFrame, account: np.ndarray, accounts: int, window: int) -> _Index:
    order = np.argsort(shares["item"].to_numpy(), kind="stable")
    item, time = (shares[name].to_numpy(np.int64)[order] for name in ("item", "time"))
    account, period = (
        account[order].astype(np.int32),
        _periods(shares["time"].to_numpy(), window)[order],
    )
    near_from, near_to, wider_from, wider_to = np.empty((4, len(order)), np.int64)
    _spans(item, time, window, near_from, near_to)
    _spans(item, time, _NEAR_MISS * window, wider_from, wider_to)
    near = near_to - near_from - 1
    if near.sum() > 2 * MOST_MEETINGS:
        raise UnsuitableDataError(
            f"Over {MOST_MEETINGS:,} pairs of posts lie within the window; "
            "shorten it, or narrow the dates."
        )

    def chance(of: np.ndarray, near: np.ndarray = near) -> np.ndarray:
        size = np.bincount(of).astype(float)
        return np.asarray(np.bincount(of, near) / np.maximum(size * (size - 1), 1))

    # A burst of a few accounts is most of a small item, and would otherwise explain itself.
    on_item = np.minimum(chance(item), 0.5)
    sizes = np.bincount(item).astype(float)
    starts = np.append(0, np.bincount(account, minlength=accounts).cumsum())
    return _Index(
        *(account, item, time, period, near_from, near_to, starts),
        by_item=np.argsort(account, kind="stable"),
        by_time=np.argsort(account.astype(np.int64) * len(order) + order),
        in_period=chance(period),
        on_item=on_item / (1 - on_item),
        unhurried=np.minimum(on_item, chance(item, wider_to - wider_from - 1 - near)),
        audience=sizes * (sizes - 1) / 2,
    )


@compiled
def _spans(
    item: np.ndarray, time: np.ndarray, window: int, near_from: np.ndarray, near_to: np.ndarray
) -> None:
    low = high = 0
    for at in range(len(item)):
        while item[low] != item[at] or time[low] < time[at] - window:
            low += 1
        while high < len(item) and (
            high <= at or (item[high] == item[at] and time[high] <= time[at] + window)
        ):
            high += 1
        near_from[at], near_to[at] = low, high


@compiled
def _find(
    index: _Index,
    accounts: np.ndarray,
    fewest: int,
    scratch: np.ndarray,
    reaching: np.ndarray,
    is_paired: np.ndarray,
    found: np.ndarray,
) -> None:
    """Counts the pairs `reaching` each number of items, and fills `found` as far as it has room."""
    met_by, met_on, times_met = scratch[0], scratch[1], scratch[2]
    able, turn = len(is_paired), 0
    for one in accounts:
        item, done = -1, 0
        for own in index.by_item[index.starts[one] : index.starts[one + 1]]:
            if index.item[own] != item:
                item, turn = index.item[own], turn + 1
            for at in range(max(index.near_from[own], done), index.near_to[own]):
                other = index.account[at]
                if other <= one or other >= able or met_on[other] == turn:
                    continue
                times_met[other] = times_met[other] + 1 if met_by[other] == one + 1 else 1
                met_by[other], met_on[other] = one + 1, turn
                if times_met[other] == fewest:
                    is_paired[one] = is_paired[other] = True
                    if reaching[fewest] < len(found):
                        found[reaching[fewest], 0], found[reaching[fewest], 1] = one, other
                reaching[times_met[other]] += 1
            done = index.near_to[own]


@compiled
def _score(
    index: _Index,
    pairs: np.ndarray,
    window: int,
    marks: np.ndarray,
    in_period: np.ndarray,
    scores: np.ndarray,
) -> None:
    """For each pair: the items that it met on, its occasions, the meetings to expect, the items
    that it has in common, their `unhurried` chances, and the smallest audience that it met in."""
    held_by, held_from, held_to, seen_by, met_by = marks[0], marks[1], marks[2], marks[3], marks[4]
    last = -1
    for pair in range(len(pairs)):
        one, other = pairs[pair, 0], pairs[pair, 1]
        if one != last:
            last, in_period[:] = one, 0
            for at in range(index.starts[one], index.starts[one + 1]):
                own = index.by_item[at]
                item = index.item[own]
                if held_by[item] != one + 1:
                    held_by[item], held_from[item] = one + 1, at
                held_to[item] = at + 1
                last_near = index.period[index.near_to[own] - 1]
                for period in range(index.period[index.near_from[own]], last_near + 1):
                    in_period[period] += index.in_period[period]
        shared = occasions = began = in_common = 0
        expected, unhurried, audience = 0.0, 0.0, np.inf
        for share in index.by_time[index.starts[other] : index.starts[other + 1]]:
            item, time = index.item[share], index.time[share]
            expected += in_period[index.period[share]]
            if held_by[item] != one + 1 or met_by[item] == pair + 1:
                continue
            if seen_by[item] != pair + 1:
                seen_by[item], in_common = pair + 1, in_common + 1
                unhurried += index.unhurried[item]
                expected += index.on_item[item]
            low, high = held_from[item], held_to[item]
            while low < high:  # to the first of its shares that is not too early
                middle = (low + high) // 2
                if index.time[index.by_item[middle]] < time - window:
                    low = middle + 1
                else:
                    high = middle
            if low < held_to[item] and index.time[index.by_item[low]] <= time + window:
                met_by[item], shared = pair + 1, shared + 1
                expected -= index.on_item[item]
                audience = min(audience, index.audience[item])
                if not occasions or time - began > WINDOWS_AN_OCCASION * window:
                    occasions, began = occasions + 1, time
        scores[pair, 0], scores[pair, 1], scores[pair, 2] = shared, occasions, expected
        scores[pair, 3], scores[pair, 4], scores[pair, 5] = in_common, unhurried, audience
