"""Terms that explain themselves where they appear."""

import re
from collections.abc import Mapping
from typing import Any

from dash import html

SIMMELIAN_TIE = (
    "A mutual tie inside at least one triad whose three ties are all mutual (Krackhardt)."
)
SIMMELIAN_TRIAD = "Three accounts whose three ties are all mutual."
MUTUAL_TIE = "A tie that runs both ways. In undirected data every tie is mutual."
HOP_SKIPPER = (
    "An account with many mutual ties that reach into different communities. "
    "The idea is Inuwa-Dutse's; the formula is Hopskip's."
)
COMMUNITY = "A group of accounts with more ties inside it than chance would give."
REWIRING = "Ties swapped at random while every account keeps its number of ties in and out."
DEGREE = "The number of accounts that it is tied to, in either direction."
IN_DEGREE = "The number of accounts with a tie to it."
OUT_DEGREE = "The number of accounts that it has a tie to."
K_CORE = "The largest k for which it is among accounts that all have k partners there."
CLOSENESS = "The sum of 1 / distance from every account that can reach it along the ties."
EIGENVECTOR = "High where the accounts that tie to it score high themselves."
CAMP = "A side of the network: communities with many ties among them and few to the rest."
PAGERANK = "How often a walk along the ties would visit the account."
BETWEENNESS = "The share of shortest paths between other accounts that pass through it."
CONSTRAINT = "How far its partners are tied to each other (Burt). Brokers score low."
EFFECTIVE_SIZE = "Its number of partners, less those made redundant by ties among them (Burt)."


def term(text: str, meaning: str) -> html.Span:
    """Text that shows its meaning on hover or keyboard focus."""
    attributes: dict[str, Any] = {"data-meaning": meaning}
    return html.Span(text, className="term", tabIndex=0, **attributes)


def explained(sentence: str, meanings: Mapping[str, str]) -> list[str | html.Span]:
    """The sentence, with each of these words, or its plural, made a `term`."""
    parts = re.split(rf"(?<!\w)((?:{'|'.join(map(re.escape, meanings))})s?)(?!\w)", sentence)
    return [
        term(part, meanings.get(part) or meanings[part[:-1]]) if at % 2 else part
        for at, part in enumerate(parts)
    ]
