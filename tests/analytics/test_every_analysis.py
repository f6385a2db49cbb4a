"""The rules that every analysis in the catalog keeps."""

import json
from functools import cache, partial

import pandas as pd
import pytest

import hopskip
from analytics.core.analysis import DatasetInputs
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from benchmarks.extremes import EXTREMES
from tests.builders import conversation, conversation_tables, network

ANALYSES = hopskip.analyses()
ON_DATASETS = [name for name, each in ANALYSES.items() if issubclass(each.inputs, DatasetInputs)]

AWKWARD = {
    "empty": Dataset.build,
    "no ties": lambda: Dataset.build(pd.DataFrame({"id": ["a", "b", "c"]})),
    "one self-tie": lambda: network("a>a"),
    "tiny": lambda: network("a>b"),
    "disconnected": lambda: network("a-b b-c a-c d>e f-g", accounts={"id": ["z"]}),
    "undirected": lambda: conversation(directed=False),
    "text only": lambda: Dataset.build(posts=conversation_tables()[2][["id", "text"]]),
    # `python -m benchmarks extremes` has these at full size.
    **{shape: partial(make, size) for shape, (make, size, _) in EXTREMES.items()},
}


def shuffled():
    return Dataset.build(*(table.sample(frac=1, random_state=1) for table in conversation_tables()))


CASES = {**AWKWARD, "conversation": conversation, "shuffled": shuffled}


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    return cache(lambda case: (CASES[case](), tmp_path_factory.mktemp("case")))


@pytest.fixture
def analyse(prepared, monkeypatch):
    """Analyses that build on one another share a cache, and no two cases do."""

    def run(name, case, **settings):
        dataset, home = prepared(case)
        monkeypatch.setenv("HOPSKIP_HOME", str(home))
        return hopskip.run(name, dataset, **settings)

    return run


def assert_well_formed(result):
    assert json.loads(json.dumps(result.summary, allow_nan=False)) == result.summary
    assert result.methods.endswith(".")
    assert result.rows_are.keys() <= result.tables.keys()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("name", ON_DATASETS)
def test_awkward_data_gets_a_result_or_a_sentence(analyse, name, case):
    try:
        result = analyse(name, case)
    except InputError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert_well_formed(result)


@pytest.mark.parametrize("name", ON_DATASETS)
def test_shuffling_the_rows_changes_nothing(analyse, name):
    first, second = analyse(name, "conversation"), analyse(name, "shuffled")
    assert_well_formed(first)
    assert first.summary == second.summary
    for table, rows in first.tables.items():
        # How long something took is the one thing that may differ.
        pd.testing.assert_frame_equal(
            rows.drop(columns="seconds", errors="ignore"),
            second.tables[table].drop(columns="seconds", errors="ignore"),
        )


@pytest.mark.parametrize("name", ON_DATASETS)
def test_a_focus_leaves_only_its_accounts_in_the_tables(analyse, name):
    result = analyse(name, "conversation", select={"focus": "attribute:group=river"})
    assert_well_formed(result)
    river = set(conversation_tables()[0].query("group == 'river'")["id"])
    if "accounts" in result.tables:
        assert set(result.tables["accounts"]["id"]) == river


@pytest.mark.parametrize("name", ON_DATASETS)
def test_a_network_of_words_gets_a_result_or_a_sentence(analyse, name):
    try:
        assert_well_formed(analyse(name, "conversation", select={"network": "words"}))
    except InputError as refusal:
        assert name not in ("network", "structure", "communities", "camps", "layout"), refusal


@pytest.mark.parametrize("name", ANALYSES)
def test_every_parameter_is_described_and_every_number_bounded(name):
    assert ANALYSES[name].name == name
    for setting, schema in ANALYSES[name].params.model_json_schema()["properties"].items():
        assert schema["description"], setting
        for form in schema.get("anyOf", [schema]):
            if form.get("type") in ("integer", "number"):
                assert form.keys() & {"minimum", "exclusiveMinimum"}, setting
                assert form.keys() & {"maximum", "exclusiveMaximum"}, setting
