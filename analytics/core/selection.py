"""The Selection: a scope that analyses run on, and a focus that filters what they found."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal, Protocol, Self
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from analytics.core.attributes import category_labels
from analytics.core.dataset import Dataset, positions
from analytics.core.errors import InputError
from analytics.core.languages import language_code, language_name
from analytics.core.links import sharing
from analytics.core.nodes import USES, NetworkOf, are_nodes, posts_behind
from analytics.core.params import Params

MAX_TERMS = 50
_LONGEST_WORD = 200
ALL_OF = " + "  # joins words that must be in the same post
LINK_PREFIXES = ("link:", "domain:")
PICK_PREFIXES = ("account:", "attribute:", "group:", *LINK_PREFIXES)

# The analyses whose accounts a scope can leave out.
Flagging = Literal["bots", "coordination"]
_PICKS = "account:ID, attribute:COLUMN=VALUE, link:URL, domain:NAME or group:ID"


@dataclass(frozen=True)
class Members:
    """The accounts or posts of a group that an analysis found."""

    kind: Literal["accounts", "posts"]
    ids: tuple[str, ...]


class Findings(Protocol):
    """What a selection can refer to besides the data itself."""

    def members(self, group_id: str) -> Members: ...

    def flagged(self, dataset: Dataset, by: Flagging, settings: Mapping[str, str]) -> pd.Series:
        """The ids of the accounts that an analysis flags."""

    def post_languages(self, dataset: Dataset) -> pd.Series:
        """Each post's language code, by its id."""

    def network_of(self, dataset: Dataset, network: NetworkOf) -> Dataset: ...


def _checked_pick(pick: str) -> str:
    pattern = r"(?:account|link|domain):.+|group:[0-9a-f]+|attribute:.+?=.*"
    if not re.fullmatch(pattern, pick, re.DOTALL):
        raise ValueError(f"write {_PICKS}")
    return pick


def _as_terms(value: Any) -> Any:
    """Order and repeats mean nothing, so equal selections are written alike."""
    if not isinstance(value, str | list | tuple):
        return value
    parts = value.split(",") if isinstance(value, str) else value
    terms = tuple(sorted({str(part).strip() for part in parts} - {""}))
    # Each word costs a pass over every post.
    words = [word for term in terms for word in term.split(ALL_OF)]
    if len(words) > MAX_TERMS or any(len(word) > _LONGEST_WORD for word in words):
        raise ValueError(f"give at most {MAX_TERMS} words, of up to {_LONGEST_WORD} letters each")
    return terms


def _as_codes(languages: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(set(map(language_code, languages))))


def _as_lines(value: Any) -> Any:
    return tuple(value.splitlines()) if isinstance(value, str) else value


def _as_day(value: Any) -> Any:
    """Left to itself, pydantic would read any number as seconds since 1970."""
    try:
        return date.fromisoformat(value.strip()) if isinstance(value, str) else value
    except ValueError:
        raise ValueError("write a day as YYYY-MM-DD") from None


Day = Annotated[date | None, BeforeValidator(_as_day)]
Pick = Annotated[str, AfterValidator(_checked_pick)]
Picks = Annotated[tuple[Pick, ...], BeforeValidator(_as_lines), Field(max_length=MAX_TERMS)]
Terms = Annotated[tuple[str, ...], BeforeValidator(_as_terms), Field(max_length=MAX_TERMS)]


class Selection(Params):
    """Everything but `focus` is the scope."""

    since: Day = Field(
        None, title="From", description="The first day to keep, as YYYY-MM-DD in UTC."
    )
    until: Day = Field(None, title="To", description="The last day to keep, whole.")
    tie_types: Terms = Field(
        (), title="Tie types", description="The types of tie to keep, joined by commas."
    )
    words: Terms = Field(
        (),
        title="Words",
        description="Keep posts with any of these words or #hashtags, joined by commas. 'a + b' "
        "needs both.",
    )
    languages: Annotated[Terms, AfterValidator(_as_codes)] = Field(
        (),
        title="Languages",
        description="Keep posts in any of these languages, joined by commas: two-letter codes "
        "such as es, or English names.",
    )
    without_bots: bool = Field(
        False,
        title="Without likely bots",
        description="Leave out the accounts that the bots analysis flags in the whole dataset.",
    )
    bot_settings: str = Field(
        "",
        max_length=1000,
        description="With without_bots, the settings of the bots analysis that flag them, such "
        "as threshold=0.3&use_labels=false.",
    )
    without_coordinated: bool = Field(
        False,
        title="Without groups that act together",
        description="Leave out the groups that the coordination analysis finds in the whole "
        "dataset.",
    )
    coordination_settings: str = Field(
        "",
        max_length=1000,
        description="With without_coordinated, the settings of that analysis, such as window=10.",
    )
    without: Picks = Field((), description="Leave out this part of the data. Written like focus.")
    network: NetworkOf = Field(
        "accounts",
        title="Network of",
        description="What the nodes are: accounts, hashtags or words used together, or accounts "
        "with the hashtags or domains that they use.",
    )
    within: Picks = Field(
        (),
        description="Keep only this part of the data and refit on it. Written like focus.",
    )
    focus: Pick | None = Field(
        None,
        description=f"Filter results without refitting: {_PICKS}.",
    )

    @model_validator(mode="after")
    def _dates_in_order(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError(f"since ({self.since}) is after until ({self.until}); swap them")
        return self

    @model_validator(mode="after")
    def _settings_have_a_use(self) -> Self:
        if self.bot_settings and not self.without_bots:
            raise ValueError("bot_settings does nothing alone; add without_bots=true")
        if self.coordination_settings and not self.without_coordinated:
            raise ValueError(
                "coordination_settings does nothing alone; add without_coordinated=true"
            )
        return self

    @property
    def flagging(self) -> dict[Flagging, dict[str, str]]:
        """The analyses whose accounts are left out, with their settings."""
        asked: list[tuple[Flagging, bool, str]] = [
            ("bots", self.without_bots, self.bot_settings),
            ("coordination", self.without_coordinated, self.coordination_settings),
        ]
        return {by: dict(parse_qsl(query, keep_blank_values=True)) for by, on, query in asked if on}

    @property
    def picks(self) -> tuple[str, ...]:
        return (*self.without, *self.within, *filter(None, [self.focus]))

    @property
    def scope(self) -> "Selection":
        return self.model_copy(update={"focus": None})

    def scoped(self, dataset: Dataset, findings: Findings) -> Dataset:
        """The smaller dataset that analyses run on."""
        narrowed = dataset
        for by, settings in self.flagging.items():
            narrowed = _without(narrowed, findings.flagged(dataset, by, settings))
        if self.tie_types:
            narrowed = _of_types(narrowed, self.tie_types)
        if self.since or self.until:
            narrowed = _between(narrowed, self.since, self.until, whole=dataset)
        if self.words:
            narrowed = of_posts(narrowed, mentioning(narrowed.posts["text"], self.words))
        if self.languages:
            narrowed = _in_languages(narrowed, self.languages, findings, whole=dataset)
        # A camp's hashtags come from its own posts, but hashtags can be picked only once made.
        steps = [(_left_out, pick) for pick in self.without]
        steps += [(_picked, pick) for pick in self.within]
        of_nodes = [step for step in steps if self._picks_nodes(step[1], dataset, findings)]
        for narrow, pick in (step for step in steps if step not in of_nodes):
            narrowed = narrow(narrowed, pick, findings)
        if self.network != "accounts":
            narrowed = findings.network_of(narrowed, self.network)
        for narrow, pick in of_nodes:
            narrowed = narrow(narrowed, pick, findings)
        if narrowed.accounts.empty and narrowed.posts.empty and narrowed is not dataset:
            raise InputError("Nothing in the data matches this selection; widen it.")
        return narrowed

    def focused(self, scoped: Dataset, findings: Findings) -> Dataset | None:
        """The part of the scope that is in focus, if there is a focus."""
        return _picked(scoped, self.focus, findings) if self.focus else None

    def _picks_nodes(self, pick: str, dataset: Dataset, findings: Findings) -> bool:
        if self.network == "accounts" or pick.startswith(LINK_PREFIXES):
            return False
        if pick.startswith("attribute:"):
            return pick.removeprefix("attribute:").partition("=")[0] not in dataset.accounts
        return bool(are_nodes(pd.Series(_members(pick, findings).ids, dtype="str")).any())


def of_accounts(dataset: Dataset, chosen: np.ndarray) -> Dataset:
    """Chosen accounts bring their posts and the ties among them."""
    source, target = dataset.tie_ends
    posts = posts_behind(dataset, dataset.accounts["id"][chosen])
    return dataset.keeping(accounts=chosen, ties=chosen[source] & chosen[target], posts=posts)


def of_posts(dataset: Dataset, chosen: np.ndarray) -> Dataset:
    """Chosen posts bring their authors and the ties they made.

    Where no tie comes from a post, the authors bring the ties among them instead.
    """
    if dataset.ties["post"].notna().any():
        ties = positions(dataset.ties["post"], dataset.posts["id"][chosen]) >= 0
    else:
        ties = _ties_among(dataset, _involved(dataset, np.zeros(len(dataset.ties), bool), chosen))
    return with_their_accounts(dataset, ties, chosen)


def _without(dataset: Dataset, ids: pd.Series) -> Dataset:
    """Unlike choosing the other accounts, this keeps the posts that have no author."""
    others = positions(dataset.accounts["id"], ids) < 0
    posts = positions(dataset.posts["author"], ids) < 0
    return dataset.keeping(accounts=others, ties=_ties_among(dataset, others), posts=posts)


def _of_types(dataset: Dataset, types: tuple[str, ...]) -> Dataset:
    present = dataset.ties["type"].str.lower()
    known = sorted(present.unique())
    for wanted in types:
        if wanted.lower() not in known:
            choices = ", ".join(known) or "none"
            raise InputError(f"This data has no ties of type '{wanted}'; its types: {choices}.")
    ties = present.isin([wanted.lower() for wanted in types]).to_numpy()
    return with_their_accounts(dataset, ties, np.ones(len(dataset.posts), bool))


def standing_types(dataset: Dataset) -> list[str]:
    """The types of tie that never carry a date, such as follows."""
    dated = dataset.ties["time"].notna().groupby(dataset.ties["type"]).any()
    return list(dated.index[~dated])


def _between(dataset: Dataset, since: date | None, until: date | None, whole: Dataset) -> Dataset:
    """Ties of the standing types stay, among the accounts that were active."""
    if "times" not in whole.contents:
        raise InputError("This data has no dates, so since and until cannot be used; remove them.")

    def inside(times: pd.Series) -> np.ndarray:
        days = times.dt.tz_localize(None).to_numpy().astype("datetime64[D]")
        return (days >= np.datetime64(since or date.min)) & (
            days <= np.datetime64(until or date.max)
        )

    ties, posts = inside(dataset.ties["time"]), inside(dataset.posts["time"])
    standing = dataset.ties["type"].isin(standing_types(whole)).to_numpy()
    ties |= standing & _ties_among(dataset, _involved(dataset, ties, posts))
    return with_their_accounts(dataset, ties, posts)


def _in_languages(
    dataset: Dataset, languages: tuple[str, ...], findings: Findings, whole: Dataset
) -> Dataset:
    if "text" not in whole.contents:
        raise InputError("This data has no text, so languages cannot be used; remove it.")
    found = findings.post_languages(whole)
    ids = pd.Series(found.index[found.isin(languages)], dtype="str")
    if ids.empty:
        names = " or ".join(map(language_name, languages))
        raise InputError(f"This data has no posts in {names}; choose another language.")
    return of_posts(dataset, positions(dataset.posts["id"], ids) >= 0)


def mentioning(texts: pd.Series, words: tuple[str, ...]) -> np.ndarray:
    def edge(character: str, anchor: str) -> str:
        # Scripts written without spaces, from Thai upward in Unicode, have no word edges.
        spaced = character.isalnum() and (
            character < "\u0e00" or character.lower() != character.upper()
        )
        return rf"(?:{anchor}|[^\pL\pN\pM_])" if spaced or character == "_" else ""

    def literal(word: str) -> str:
        return "".join(rf"\x{{{ord(character):x}}}" for character in word)

    def has(word: str) -> np.ndarray:
        pattern = edge(word[0], "^") + literal(word) + edge(word[-1], "$")
        return np.asarray(pc.match_substring_regex(searched, pattern, ignore_case=True), dtype=bool)

    searched = pa.array(texts, pa.large_string())
    each = [[has(word) for word in term.split(ALL_OF) if word] for term in words]
    return np.any([np.all(together, axis=0) for together in each], axis=0)


def _picked(dataset: Dataset, pick: str, findings: Findings) -> Dataset:
    kind, chosen = _chosen(dataset, pick, findings)
    return of_posts(dataset, chosen) if kind == "posts" else of_accounts(dataset, chosen)


def _left_out(dataset: Dataset, pick: str, findings: Findings) -> Dataset:
    """Posts take with them the ties that they made, and the accounts that did nothing else."""
    kind, chosen = _chosen(dataset, pick, findings)
    if kind == "accounts":
        return _without(dataset, dataset.accounts["id"][chosen])
    made = positions(dataset.ties["post"], dataset.posts["id"][chosen]) >= 0
    staying = _involved(dataset, ~made, ~chosen) | ~_involved(dataset, made, chosen)
    return dataset.keeping(accounts=staying, ties=~made, posts=~chosen)


def _chosen(dataset: Dataset, pick: str, findings: Findings) -> tuple[str, np.ndarray]:
    """Whether a pick is of accounts or of posts, and a mask of them."""
    kind, _, what = pick.partition(":")
    if pick.startswith(LINK_PREFIXES):
        return "posts", sharing(dataset.posts, kind, what)
    if kind == "attribute":
        column, _, value = what.partition("=")
        labels = category_labels(dataset, column)
        if dataset.accounts[column].dtype.kind == "b":
            value = {"true": "yes", "false": "no"}.get(value.lower(), value.lower())
        return "accounts", (labels == value).to_numpy()
    members = _members(pick, findings)
    ids = pd.Series(members.ids, dtype="str")
    if members.kind == "posts":
        return "posts", positions(dataset.posts["id"], ids) >= 0
    chosen = positions(dataset.accounts["id"], ids) >= 0
    if USES in dataset.posts and not chosen.any():  # accounts bring the nodes that they used
        return "posts", posts_behind(dataset, ids)
    return "accounts", chosen


def _members(pick: str, findings: Findings) -> Members:
    kind, _, what = pick.partition(":")
    return findings.members(what) if kind == "group" else Members("accounts", (what,))


def _involved(dataset: Dataset, ties: np.ndarray, posts: np.ndarray) -> np.ndarray:
    """A mask of the accounts at either end of these ties, or behind these posts."""
    authors = dataset.rows_of(dataset.posts["author"][posts])
    involved = np.zeros(len(dataset.accounts), bool)
    for rows in (*(ends[ties] for ends in dataset.tie_ends), authors[authors >= 0]):
        involved[rows] = True
    return involved


def _ties_among(dataset: Dataset, accounts: np.ndarray) -> np.ndarray:
    source, target = dataset.tie_ends
    return accounts[source] & accounts[target]


def with_their_accounts(dataset: Dataset, ties: np.ndarray, posts: np.ndarray) -> Dataset:
    return dataset.keeping(accounts=_involved(dataset, ties, posts), ties=ties, posts=posts)
