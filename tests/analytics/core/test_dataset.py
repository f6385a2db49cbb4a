import numpy as np
import pandas as pd
import pytest

from analytics.core.dataset import Dataset, positions
from tests.builders import conversation, conversation_tables, network


def test_repeated_ties_add_weight_and_self_ties_count_for_nothing():
    dataset = network("a>b a>b a>b b>c c>c")
    assert dataset.tie_count == 2
    assert dataset.adjacency.toarray().tolist() == [[0, 3, 0], [0, 0, 1], [0, 0, 0]]
    assert len(dataset.ties) == 5


def test_an_undirected_pair_is_one_tie_whichever_way_it_is_written():
    dataset = network("a>b b>a", directed=False)
    assert dataset.tie_count == 1
    assert dataset.adjacency.toarray().tolist() == [[0, 2], [2, 0]]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_rows_and_columns_does_not_change_the_identity(seed):
    shuffled = [
        table.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
        for table in conversation_tables()
    ]
    assert Dataset.build(*shuffled).identity == conversation().identity


def test_any_change_of_content_or_direction_changes_the_identity():
    one = network("a>b")
    variants = [
        one,
        network("a>b", directed=False),
        network("b>a"),
        network("a>b a>b"),
        network("ab>c"),
        network("a>bc"),
        Dataset.build(ties=one.ties.assign(weight=2)),
        Dataset.build(ties=one.ties.assign(time=pd.Timestamp("2024-01-01", tz="UTC"))),
        *(
            Dataset.build(one.accounts.assign(name=names), one.ties)
            for names in (["", None], [None, ""])
        ),
    ]
    assert len({each.identity for each in variants}) == len(variants)


def test_a_part_has_the_identity_of_the_same_rows_built_afresh():
    whole = network("a>b b>c")
    part = whole.keeping(
        accounts=(whole.accounts["id"] != "a").to_numpy(),
        ties=(whole.ties["source"] != "a").to_numpy(),
        posts=whole.posts["id"].notna().to_numpy(),
    )
    assert part.identity == network("b>c").identity


@pytest.mark.parametrize("size", [0, 3, 400])
def test_positions_give_the_first_place_of_few_texts_or_many(size):
    random = np.random.default_rng(size)
    among, values = (list(map(str, random.integers(150, size=each))) for each in (200, size))
    found = positions(pd.Series([*values, None], dtype="str"), pd.Series(among, dtype="str"))
    assert found.tolist() == [among.index(it) if it in among else -1 for it in [*values, None]]
