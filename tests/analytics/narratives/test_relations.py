import pandas as pd
import pytest
from typer.testing import CliRunner

from hopskip.cli import command
from tests.analytics.narratives.telling import rows, told

STATED = {
    "The dog bit the postman.": [("dog", "bite", "postman", False)],
    "The postman was bitten by the dog.": [("dog", "bite", "postman", False)],
    "The mayor did not thank the nurses.": [("mayor", "thank", "nurses", True)],
    "The bill wasn't signed by President Obama.": [("Obama", "sign", "bill", True)],
    "Maria has been criticised by the union.": [("union", "criticise", "Maria", False)],
    "Alice and Bob never trusted Carol.": [
        ("Alice", "trust", "Carol", True),
        ("Bob", "trust", "Carol", True),
    ],
    "Nobody helped the farmers.": [("nobody", "help", "farmers", True)],
    "Russia is not a threat.": [("Russia", "be", "threat", True)],
    "Biden no longer supports the bill.": [("Biden", "support", "bill", True)],
    "The council refused to repair the bridge.": [("council", "repair", "bridge", True)],
    "The council never failed to repair the bridge.": [("council", "repair", "bridge", False)],
    "The company not only fired Jane but also sued her.": [
        ("company", "fire", "Jane", False),
        ("company", "sue", "her", False),
    ],
    "Smith was arrested.": [(None, "arrest", "Smith", False)],
    "The council shut the library down.": [("council", "shut down", "library", False)],
    "The senator, who attacked the press, resigned on Monday.": [
        ("senator", "attack", "press", False),
        ("senator", "resign on", "Monday", False),
    ],
    "The company that fired the workers sued the union.": [
        ("company", "fire", "workers", False),
        ("company", "sue", "union", False),
    ],
    "Hundreds of homes were destroyed by the flood.": [("flood", "destroy", "homes", False)],
    "@AmberFox12 attacked @BlueOwl7 yesterday": [("@AmberFox12", "attack", "@BlueOwl7", False)],
}


@pytest.fixture(scope="module")
def relations():
    return told(*STATED)["relations"]


@pytest.mark.parametrize("sentence", STATED)
def test_who_does_what_to_whom(relations, sentence):
    found = relations[relations["sentence"] == sentence]
    assert rows(found, "subject", "verb", "object", "negated") == STATED[sentence]


STANCES = {
    "The mayor closed the bridge.": "asserted",
    "I think the mayor closed the bridge.": "asserted",
    "I can't swim, but the mayor closed the bridge.": "asserted",
    "The mayor managed to close the bridge.": "asserted",
    "The mayor did not close the bridge.": "denied",
    "The mayor cannot close the bridge.": "denied",
    "The mayor refused to close the bridge.": "denied",
    "Has the mayor closed the bridge?": "neither",
    "I hope the mayor closes the bridge.": "neither",
    "The mayor wants to close the bridge.": "neither",
    "If the mayor closes the bridge, we walk.": "neither",
    "The mayor should close the bridge.": "neither",
    "The mayor should not close the bridge.": "neither",
    "I don't think the mayor closed the bridge.": "neither",
    "The idea that the mayor closed the bridge is absurd.": "neither",
    "Bob claims that the mayor closed the bridge.": "neither",
    "The mayor closed the bridge, police say.": "neither",
    "The mayor reportedly closed the bridge.": "neither",
    "A sign read “the mayor closed the bridge”.": "neither",
}


@pytest.fixture(scope="module")
def closings():
    return told(*STANCES)["relations"].query("verb == 'close'")


@pytest.mark.parametrize("sentence", STANCES)
def test_whether_the_author_asserts_it(closings, sentence):
    assert closings["asserted"][closings["sentence"] == sentence].tolist() == [STANCES[sentence]]


def test_a_passive_is_the_same_relation_and_a_denial_is_another():
    found = told("Bob chased Alice.", "Alice was chased by Bob.", "Bob didn't chase Alice.")
    assert rows(found["relations"], "post", "relation", "passive") == [
        ("0000", 1, False),
        ("0001", 1, True),
        ("0002", 2, False),
    ]


def test_no_relation_reaches_across_posts():
    assert told("Alice did not", "attacked", "Bob")["relations"]["object"].isna().all()


def test_the_command_writes_both_tables(tmp_path):
    source = tmp_path / "posts.csv"
    source.write_text("id,text\n7,Google was not sued by Alice.\n")
    done = CliRunner().invoke(
        command, ["run", "narratives", str(source), "--out", str(tmp_path / "out")]
    )
    assert done.exit_code == 0, done.output
    relations, characters = (
        pd.read_csv(tmp_path / "out" / f"{name}.csv") for name in ("relations", "characters")
    )
    assert rows(relations, "post", "subject", "verb", "object", "negated") == [
        (7, "Alice", "sue", "Google", True)
    ]
    assert rows(characters, "name", "mentions") == [("Alice", 1), ("Google", 1)]
