from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import hopskip
from analytics.amplification.coordination import pairs as finding
from analytics.core.dataset import Dataset
from benchmarks import planted_rings
from tests.builders import START, analyse, posted


def reposts(authors, items, seconds):
    times = START + pd.to_timedelta(np.asarray(seconds, float), "s")
    table = pd.DataFrame({"author": list(authors), "repost_of": list(items), "time": times})
    return Dataset.build(posts=table.assign(id="r" + table.index.astype("str")))


def shared(result):
    return {(row.source, row.target): row.shared for row in result.tables["pairs"].itertuples()}


def grouped(result):
    return set(result.tables["accounts"].query("group > 0")["id"])


@pytest.mark.parametrize("seed", range(6))
def test_pairs_agree_with_brute_force(seed):
    random = np.random.default_rng(seed)
    authors, items = (random.choice(list(each), 250) for each in ("abcdefghijklmno", "UVWXYZ"))
    seconds, window, fewest = random.integers(3000, size=250), random.integers(20, 90), 1 + seed % 3
    met = {}
    for one, other in combinations(zip(authors, items, seconds, strict=True), 2):
        if one[0] != other[0] and one[1] == other[1] and abs(one[2] - other[2]) <= window:
            met.setdefault(tuple(sorted((one[0], other[0]))), set()).add(one[1])
    expected = {pair: len(on) for pair, on in met.items() if len(on) >= fewest}
    dataset = reposts(authors, items, seconds)
    assert expected == shared(
        analyse("coordination", dataset, window=int(window), min_shared=fewest)
    )
    assert expected


def test_the_expected_meetings_are_those_of_shares_dealt_out_anew():
    """With no item in common but those that they met on, a pair's taste adds nothing."""
    authors, items = np.array(list("abab" + "cdefghcdefgh")), list("XXYY" + "PPPQQQRRRSSS")
    seconds = np.array([0, 10, 900, 910, 1, 2, 500, 3, 4, 5, 100, 300, 600, 7, 50, 100])
    pair = (
        analyse("coordination", reposts(authors, items, seconds))
        .tables["pairs"]
        .query("source == 'a'")
    )
    near = np.equal.outer(items, items) & (abs(seconds[:, None] - seconds) <= 60)
    random = np.random.default_rng(0)
    dealt = [
        near[np.ix_(each == "a", each == "b")].sum()
        for each in (random.permutation(authors) for _ in range(20_000))
    ]
    assert pair["expected"].iat[0] == pytest.approx(np.mean(dealt), rel=0.05)


def test_links_and_near_copies_count_and_one_post_counts_once():
    words = "the council has ignored every one of us again"
    dataset = posted(
        ("1", "ada", 0, f"{words} https://news.example/a?utm_source=ada https://b.example"),
        ("2", "ben", 60, f"{words} https://news.example/a https://b.example"),
        ("3", "ada", 1000, "Look https://news.example/b"),
        ("4", "ben", 1030, "Wow http://www.news.example/b/"),
        ("5", "ada", 2000, "Nobody asked the families who live beside the old harbour road"),
        ("6", "ben", 2001, "nobody asked the families who live beside the old harbour road, ever!"),
        ("7", "ada", 3000, "thanks very much"),
        ("8", "ben", 3001, "thanks very much"),
        ("9", "ada", 4000, "Late https://news.example/c"),
        ("10", "ben", 4061, "Late https://news.example/c"),
    )
    assert shared(analyse("coordination", dataset)) == {("ada", "ben"): 3}


@pytest.mark.parametrize(("size", "own_items"), [(5, False), (5, True), (50, False), (50, True)])
def test_a_ring_is_found_and_the_fans_beside_it_are_not(size, own_items):
    random = np.random.default_rng(size)
    crowd = [planted_rings.crowd(random), planted_rings.fan_club(random, 100, 5, 200)]
    dataset, ring = planted_rings.with_ring(
        random,
        Dataset.build(posts=pd.concat(crowd)),
        size,
        8,
        own_items=own_items,
        own_accounts=True,
    )
    result = analyse("coordination", dataset)
    assert grouped(result) == ring
    assert result.tables["pairs"]["source"].str.startswith("fan").sum() > 100
    assert result.tables["groups"].iloc[0][["accounts", "items", "bursts"]].tolist() == [size, 8, 8]
    assert result.tables["evidence"]["id"].str.startswith("planted").sum() == 8 * size


def test_one_sitting_is_one_occasion():
    result = analyse("coordination", reposts("ab" * 5, "VVWWXXYYZZ", np.arange(10) * 11))
    assert result.tables["pairs"].iloc[0][["shared", "occasions", "q_value"]].tolist() == [5, 1, 1]


def test_times_that_are_only_days_test_nobody():
    result = analyse(
        "coordination",
        reposts("abc" * 9, np.repeat(list("RSTUVWXYZ"), 3), np.repeat(np.arange(9) * 86_400, 3)),
    )
    assert result.summary["groups"] == 0 < result.summary["pairs"]
    assert "whole days" in result.notes[0]


def test_rows_with_only_a_date_among_timed_ones_are_not_together():
    random = np.random.default_rng(0)
    fans = planted_rings.fan_club(random, 30, 20, 3600)
    fans["time"] = fans["time"].dt.floor("D")
    crowd = planted_rings.crowd(random, 2000, viral=100)
    result = analyse("coordination", Dataset.build(posts=pd.concat([crowd, fans])))
    assert len(crowd) - 5 < result.summary["shares"] <= len(crowd)
    assert not result.tables["pairs"]["source"].str.startswith("fan").any()


def test_chance_is_not_underrated_where_thousands_of_shares_come_within_a_window():
    """Both are in one rush on one post, in which most pairs meet, though 3,000 shares apart."""
    authors = ["a", *map(str, range(3000)), "b", *map(str, range(3000, 6000))]
    dataset = reposts([*authors, "a", "b"], "X" * 6002 + "YY", [*np.arange(6002) / 100, 9000, 9001])
    assert analyse("coordination", dataset).tables["pairs"]["expected"].iat[0] > 0.9


def test_too_many_pairs_are_all_counted_and_the_strongest_listed(monkeypatch):
    dataset = reposts("abcdef" + "abc" + "ab", "X" * 6 + "YYYZZ", np.arange(11))
    monkeypatch.setattr(finding, "MOST_PAIRS", 10)
    result = analyse("coordination", dataset, min_shared=1)
    assert (result.summary["pairs"], result.summary["accounts_in_pairs"]) == (15, 6)
    assert shared(result) == {("a", "b"): 3, ("a", "c"): 2, ("b", "c"): 2}
    assert "only those with 2 items or more" in result.notes[-1]


def test_the_demos_ring_is_the_only_group_and_can_be_left_out():
    demo = hopskip.read("demo:hashtag")
    ring = set(demo.accounts.query("role == 'ring'")["id"])
    assert grouped(hopskip.run("coordination", demo)) == ring

    def left(**more):
        select = {"without_coordinated": True, **more}
        return set(hopskip.run("coordination", demo, select=select).tables["accounts"]["id"])

    assert set(demo.accounts["id"]) - left() == ring
    assert left(coordination_settings="min_size=13") == set(demo.accounts["id"])
