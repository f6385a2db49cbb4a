"""Sentences for a network that mutual ties do not carry: who is amplified, and who bridges."""

from dataclasses import replace

import pandas as pd

from analytics.core.analysis import Result
from analytics.core.dataset import Dataset
from analytics.core.findings import Finding, Support
from analytics.core.nodes import NetworkOf
from components.charts.network.cohesion import audience
from components.charts.wording import counted, in_a_sentence, listed
from workspace.user_text import account_labels, for_page

_REPOSTS = ("repost", "retweet")
_AN_AUDIENCE = 10
_OTHERS = {
    "hashtags": "occurs with the most other hashtags",
    "account-hashtag": "is used by the most accounts",
    "account-domain": "is linked to by the most accounts",
    "words": "is close to the most other words",
}


def most_tied_to(network: Result, dataset: Dataset) -> Finding:
    """By all ties. It is amplification only where most of the leader's ties are reposts."""
    top = network.tables["accounts"].nlargest(3, "ties_in")
    first, most = _names(top)[0], int(top["ties_in"].iat[0])
    types = dataset.ties["type"][dataset.tie_ends[1] == top.index[0]]
    sentence = f"{first} draws the most ties, from {counted(most, 'account')}"
    if types.str.lower().isin(_REPOSTS).mean() > 0.5:
        sentence = f"{first} is amplified most, with ties from {counted(most, 'account')}"
    if (top["ties_in"] == most).sum() > 1:
        sentence = f"No account stands out: several have the most ties, from {most:,} each"
    sentence = sentence.replace("account ", "Account ", sentence.startswith("account "))
    return Finding(f"{sentence}.", Support(network.summary["ties"], "ties"))


def with_bridge(found: Finding, camps: Result) -> Finding:
    if not (bridge := _chief_bridge(camps)):
        return found
    across = "on both sides" if camps.summary["camps"] == 2 else "across camps"
    who = "" if found.sentence.casefold().startswith(f"{bridge} ".casefold()) else f"{bridge} "
    return replace(found, sentence=f"{found.sentence[:-1]}, and {who}is heard most {across}.")


def in_more_detail(network: Result, camps: Result | None) -> str:
    found = audience(network)
    sentences = [found.sentence] if found else []
    if camps and not camps.summary["camps"]:
        sentences.append("It does not split into camps.")
    elif camps and camps.tables["bridges"].empty:
        sentences.append("Hardly anyone is heard in two camps.")
    return " ".join(sentences)


def leading_nodes(network: Result, of: NetworkOf) -> Finding:
    top = network.tables["accounts"].nlargest(3, "ties_in")
    first, *others = (
        f"{for_page(name, 40)} ({ties:,})"
        for name, ties in zip(account_labels(top), top["ties_in"], strict=True)
        if ties
    )
    if (top["ties_in"] == top["ties_in"].max()).sum() > 1:
        sentence = f"The best connected are {listed([first, *others])}."
    else:
        sentence = f"{first} {_OTHERS[of]}" + f", ahead of {listed(others)}" * bool(others) + "."
    return Finding(sentence, Support(network.summary["ties"], "ties"))


def _chief_bridge(camps: Result) -> str | None:
    first = camps.tables["bridges"].head(1)
    return next(iter(_names(first[first["second_audience"] >= _AN_AUDIENCE])), None)


def _names(accounts: pd.DataFrame) -> list[str]:
    return [in_a_sentence(for_page(label, 40)) for label in account_labels(accounts)]
