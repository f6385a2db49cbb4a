import pandas as pd
import pytest

from analytics.text.own_words import own_words


def own(text: str, **options: bool) -> str:
    found = own_words(pd.Series([text], dtype="str"), pd.Series(["Ada", "bo_2"]), **options)
    return " ".join(found.iloc[0].split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@wire @ada You are wrong", "You are wrong"),
        ("@ada@town.example, so it is", "so it is"),
        (".@ada @bo - That is spin", "That is spin"),
        (".@ada says the bridge is shut", ".@ada says the bridge is shut"),
        ("@ada's bridge is shut", "@ada's bridge is shut"),
        ("@ada closed the bridge", "@ada closed the bridge"),
        ("@ada is the bridge shut?", "is the bridge shut?"),
        ("The bridge is shut! @ada @bo", "The bridge is shut!"),
        ("I blame @ada for it", "I blame @ada for it"),
        ("Shameful. RT @wire: The bridge is shut", "Shameful."),
        ("Shameful MT @wire The bridge is shut", "Shameful"),
        ("“@wire: The bridge is shut” how sad", "how sad"),
        ('Oh no "@wire: The "new" bridge is shut" again', "Oh no again"),
        ("Oh no «@wire: The bridge is shut»", "Oh no"),
        ("Oh no '@wire: The bridge isn't open' again", "Oh no again"),
        ("Oh no “@wire: The bridge is sh", "Oh no"),
        ("The bridge is shut (via @wire)", "The bridge is shut"),
        ("They came via Leeds", "They came via Leeds"),
        ("> The bridge is shut\n&gt; and flooded\nIt is not.", "It is not."),
        ("On Monday, Ada wrote:\n> It is shut\nIt is not.", "It is not."),
        (">_< so sore", ">_< so sore"),
        ("ada: try the other cable", "try the other cable"),
        ("bo_2, try the other cable", "try the other cable"),
        ("Update: the bridge is shut", "Update: the bridge is shut"),
        ('She said "never" to ART @ada', 'She said "never" to ART @ada'),
    ],
)
def test_only_the_authors_words_are_kept(text: str, expected: str) -> None:
    assert own(text) == own(text, copies=False) == expected


@pytest.mark.parametrize(
    "text",
    [
        "RT @wire: The bridge is shut",
        "RT @bo: RT @wire: @ada The bridge is shut via @post",
        "“@wire: The bridge is shut”",
        "@ada “@wire: The bridge is shut” #news",
        'RT @bo: "@wire: The bridge is shut"',
        "RT @bo: The bridge is shut RT @wire: Is it open?",
    ],
)
def test_a_plain_repost_is_a_copy_of_its_originals_own_words(text: str) -> None:
    assert own(text) == "The bridge is shut"
    assert own(text, copies=False) == ""


def test_labels_are_kept_and_missing_texts_are_empty() -> None:
    found = own_words(pd.Series(["@ada hello", None], [7, 3], dtype="str"))
    assert found.to_dict() == {7: "hello", 3: ""}
    assert own_words(pd.Series([], dtype="str"), pd.Series([], dtype="str")).empty
