"""Headlines about networks that the null suite does not reach."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import hopskip
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError, UnsuitableDataError
from analytics.graph.pagerank import pagerank
from analytics.network import chance
from analytics.text.near_duplicates import near_duplicate_groups
from benchmarks import extremes
from benchmarks.nulls import shapes
from benchmarks.simulated import repost_network
from components.charts.bots import scores
from components.charts.communities import profiles
from components.charts.network import cohesion as charts
from components.charts.network import hubs
from components.charts.overview import contents
from components.charts.structure import measures
from tests.builders import analyse, network


def test_pagerank_ends_on_a_large_star():
    star = nx.star_graph(10_000)
    ranks = pagerank(nx.to_scipy_sparse_array(star, dtype=float))
    # The hub has its own share of the jumps, and 0.85 of all that it does not hold.
    assert ranks[0] == pytest.approx((0.15 / 10_001 + 0.85) / 1.85)


def test_too_many_rewirings_are_refused_with_a_number_that_works(monkeypatch):
    monkeypatch.setattr(chance, "_MOST_STEPS", 2_000_000)
    dense = extremes.clique(30)
    with pytest.raises(InputError, match=r"lower samples to \d+\.") as refusal:
        analyse("chance", dense, samples=999)
    most = int(str(refusal.value).split()[-1].rstrip("."))
    assert analyse("chance", dense, samples=most).summary["samples"] == most
    with pytest.raises(UnsuitableDataError, match="narrow the selection"):
        analyse("chance", extremes.clique(60))


def test_no_triads_are_no_finding():
    ring = network(" ".join(f"n{each}-n{(each + 1) % 60}" for each in range(60)))
    assert not charts.closure(analyse("chance", ring)).holds


def test_a_bridge_with_three_mutual_ties_is_not_named():
    pairs = " ".join(f"a{each}-b{each}" for each in range(30))
    cliques = " ".join(f"{c}1>{c}2 {c}2>{c}3 {c}3>{c}4 {c}4>{c}1 {c}1>{c}3 m-{c}1" for c in "xyz")
    result = analyse("network", network(f"{pairs} {cliques}"))
    assert not charts.chief_bridge(result).holds
    assert charts.cohesion(result).headline == "Of 33 mutual ties, none is Simmelian."


def test_a_network_of_reposts_is_described_by_its_hubs():
    dataset = network(" ".join(f"n{n}>hub{n % 3}" for n in range(297)))
    result = analyse("network", dataset)
    assert not charts.mutual_ties_carry(result)
    assert hubs.most_tied_to(result, dataset).headline.startswith("No account stands out")
    assert hubs.in_more_detail(result, None) == (
        "Ties run one way here: none is returned, and 3 of 300 accounts receive 100% of them."
    )


def test_the_headline_names_who_is_amplified_and_who_bridges_the_camps():
    reposts = repost_network(1000, 2500, seed=4, inside=1).ties
    ends = [(str(fan), "agency") for fan in range(100, 160)] + [(f"fan{n}", "0") for n in range(99)]
    ties = pd.concat([reposts, pd.DataFrame(ends, columns=["source", "target"])])
    most = ties.query("target == '0' and source != '0'")["source"].nunique()
    for kind, verb in (
        ("repost", "is amplified most, with ties"),
        ("reply", "draws the most ties,"),
    ):
        dataset = Dataset.build(ties=ties.assign(type=kind))
        found = hubs.most_tied_to(analyse("network", dataset), dataset)
        found = hubs.with_bridge(found, analyse("camps", dataset))
        assert (
            found.headline
            == f"Account 0 {verb} from {most} accounts, and agency is heard most on both sides."
        )


def test_separate_stars_are_no_finding_of_communities():
    stars = network(" ".join(f"n{n}>hub{n % 10}" for n in range(300)))
    result = analyse("community-chance", stars)
    assert result.summary["modularity"] == pytest.approx(0.9)
    assert not profiles.divided("", result).holds


def test_the_karate_club_keeps_its_findings():
    club = hopskip.read("demo:karate")
    assert "account 33" in charts.cohesion(analyse("network", club)).headline
    assert "account 0" in measures.chief_broker(analyse("structure", club)).headline
    assert "alike in club" in measures.likeness(analyse("homophily", club)).headline
    assert profiles.divided("", analyse("community-chance", club)).holds


def test_a_stray_date_changes_neither_the_step_nor_the_span():
    posts = shapes.originals(np.random.default_rng(0), days=30)
    posts.loc[0, "time"] = pd.Timestamp("1970-01-01", tz="UTC")
    result = analyse("activity", Dataset.build(posts=posts))
    assert (result.summary["step"], result.summary["stray_dates"]) == ("day", 1)
    assert result.summary["first_time"].startswith("2024-01-01")
    assert "set aside: 1." in contents.activity_over_time(result).caption


def test_two_equal_bursts_are_both_named():
    random, levels = np.random.default_rng(0), np.ones(30)
    levels[[4, 20]] = 10
    posts = shapes.originals(random, 960).assign(time=shapes.times(random, 960, levels=levels))
    found = contents.peak(analyse("activity", Dataset.build(posts=posts)))
    assert found.headline.endswith("with peaks on 5 Jan 2024 and on 21 Jan 2024.")


def test_accounts_with_one_post_are_no_evidence_against_bots():
    posts = shapes.originals(np.random.default_rng(0)).assign(author=lambda rows: rows["id"])
    assert not scores.likely_bots(analyse("bots", Dataset.build(posts=posts))).holds


def test_sharing_the_first_word_of_the_data_makes_no_duplicates():
    texts = ["the " + " ".join(shapes.WORDS[start : start + 8]) for start in range(0, 80, 8)]
    assert len(set(near_duplicate_groups(pd.Series(texts, dtype="str")))) == 10
