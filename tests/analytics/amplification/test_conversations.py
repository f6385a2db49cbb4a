import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.graph.forest import Forest
from tests.builders import analyse, posted


def replies(parents, times=None):
    times = range(len(parents)) if times is None else times
    rows = [(str(at), f"u{at}", time, "") for at, time in enumerate(times)]
    return posted(*rows, reply_to=[None if each is None else str(each) for each in parents])


@pytest.mark.parametrize("seed", range(8))
def test_shapes_agree_with_networkx(seed):
    random = np.random.default_rng(seed)
    # Most answer a recent post, some one that is absent, and some none. Times are in any order.
    parents = [
        random.choice(
            [None, f"gone{at % 3}", max(at - random.geometric(0.3), 0)], p=[0.1, 0.05, 0.85]
        )
        if at
        else None
        for at in range(150)
    ]
    trees = analyse("conversations", replies(parents, random.permutation(150))).tables["trees"]
    graph = nx.DiGraph(
        (str(parent), str(at)) for at, parent in enumerate(parents) if parent is not None
    )
    graph.add_nodes_from(map(str, range(150)))
    assert len(trees) == nx.number_weakly_connected_components(graph)
    for row in trees.itertuples():
        depths = nx.shortest_path_length(graph, row.root)
        own = graph.subgraph(depths).to_undirected()
        assert (row.size, row.depth) == (len(own), max(depths.values()))
        assert row.breadth == np.bincount(list(depths.values())).max()
        assert row.structural_virality == pytest.approx(nx.average_shortest_path_length(own))
        assert row.root_in_data == row.root.isdecimal()


def test_times_run_from_the_root_and_are_blank_without_it():
    dataset = replies([None, 0, 1, 0, 0, "gone", "gone"], [100, 130, 400, 900, 5000, 7, 9])
    trees = analyse("conversations", dataset).tables["trees"].set_index("root")
    assert trees.loc["0", ["seconds_to_first_reply", "seconds_to_half_size"]].tolist() == [30, 300]
    assert trees.loc["gone", "size"] == 3
    assert trees.loc["gone"].filter(like="seconds").isna().all()


def test_replies_in_a_circle_make_one_tree():
    trees = analyse("conversations", replies([2, 0, 1, 3])).tables["trees"]
    assert trees[["root", "size", "depth"]].to_numpy().tolist() == [["0", 3, 2]]


def test_a_long_chain_and_the_order_for_reading():
    assert Forest.of(np.arange(50_000) - 1).shapes().iloc[0, :3].tolist() == [50_000, 49_999, 1]
    assert Forest.of(np.array([-1, 0, 0, 1, 2, 1])).in_order(0).tolist() == [0, 1, 3, 5, 2, 4]


def test_a_post_has_a_cascade_beside_its_conversation():
    dataset = posted(
        ("1", "ada", 0, "Rain"),
        ("2", "ben", 5, "RT @ada: Rain"),
        ("3", "cy", 9, "RT @ada: Rain"),
        ("4", "dee", 12, "Really? RT @ada: Rain"),
        reply_to=[None, None, None, "1"],
    )
    result = analyse("conversations", dataset)
    shapes = result.tables["trees"][["root", "kind", "size", "depth"]].to_numpy().tolist()
    assert shapes == [["1", "reply", 2, 1], ["1", "repost", 3, 1]]
    assert "cannot show the path" in result.notes[0]


def chains(depths, sides, authors=None):
    rows = [
        (
            f"{tree}-{at}",
            f"a{tree if authors is None else authors[tree]}",
            f"{tree}-{at - 1}" if at else None,
            side,
        )
        for tree, (depth, side) in enumerate(zip(depths, sides, strict=True))
        for at in range(depth + 1)
    ]
    return Dataset.build(posts=pd.DataFrame(rows, columns=["id", "author", "reply_to", "side"]))


def test_groups_are_compared_as_scipy_would_on_independent_trees():
    random = np.random.default_rng(0)
    low, high = random.poisson(2, 40), random.poisson(4, 30)
    result = analyse("compare-cascades", chains([*low, *high], "l" * 40 + "h" * 30), by="side")
    row = result.tables["groups"].query("measure == 'depth' and group == 'h'").iloc[0]
    reach = np.exp(stats.t.ppf(0.975, 29) * stats.sem(high) / high.mean())
    assert row[["mean", "low", "high"]].tolist() == pytest.approx(
        high.mean() * np.array([1, 1 / reach, reach])
    )
    logs = stats.ttest_1samp(np.log1p(high), 0).confidence_interval()
    typical = [stats.gmean(high + 1) - 1, *np.expm1(logs)]
    assert row.filter(like="typical").tolist() == pytest.approx(typical)
    welch = stats.ttest_ind(np.log1p(low), np.log1p(high), equal_var=False).pvalue
    assert result.summary["surest"]["depth"] == {
        "higher": "h",
        "lower": "l",
        "p_value": pytest.approx(welch, rel=1e-4),
    }


def test_one_prolific_author_is_not_many_cascades_worth_of_evidence():
    depths, sides = [*[1, 2] * 30, *[5] * 60], ["l", "l", "h"] * 20 + ["h"] * 60
    apart, as_one = (
        analyse("compare-cascades", chains(depths, sides, authors), by="post:side").summary[
            "surest"
        ]["depth"]["p_value"]
        for authors in (None, [*range(60), *[99] * 60])
    )
    assert apart < 1e-6 < 0.05 < as_one


def test_an_unknown_column_gets_the_choices():
    with pytest.raises(InputError, match="no column 'sides'; compare by one of: side, "):
        analyse("compare-cascades", chains([1, 2], "ab"), by="sides")
