"""Which languages some posts are in, how each was read, and how well that does on unseen texts."""

import numpy as np
import pandas as pd

from analytics.core.languages import language_name
from analytics.core.wording import counted, listed
from analytics.emotions.shipped import ENCODED, PROJECTED, WORDS, shipped_model

WAY_NAMES = {WORDS: "words", ENCODED: "encoded vectors", PROJECTED: "projected vectors"}
_MOST_NAMED = 3


def coverage(posts: pd.DataFrame) -> pd.DataFrame:
    """A row for each `language` and `read_by`, with its scores. Unread posts have none."""
    keys = ["language", "read_by"]
    counts = posts.groupby(keys, dropna=False).size().rename("posts").reset_index()
    scores = shipped_model().scores.rename(columns={"way": "read_by"})
    table = counts.merge(scores.astype(dict.fromkeys(keys, "str")), how="left", on=keys)
    table.insert(3, "share", table["posts"] / max(len(posts), 1))
    in_language = table.groupby("language", dropna=False)["posts"].transform("sum")
    order = np.lexsort([-table["posts"], table["language"].fillna(""), -in_language])
    return table.iloc[order].astype({"tested_on": "Int64"}).reset_index(drop=True)


def scores_of(language: str, way: str) -> pd.Series | None:
    """None if the language is not read in that way."""
    scores = shipped_model().scores
    rows = scores[(scores["language"] == language) & (scores["way"] == way)]
    return rows.iloc[0] if len(rows) else None


def is_readable(language: str, way: str) -> bool:
    return scores_of(language, way) is not None


def why_unread(table: pd.DataFrame, meaning: str) -> str:
    """A sentence on the posts in `coverage` that were not read, or none."""
    unread = table[table["read_by"].isna()].sort_values("posts", ascending=False, kind="stable")
    causes: dict[str, list[tuple[str, int]]] = {}
    for language, posts in zip(unread["language"], unread["posts"], strict=True):
        causes.setdefault(why_not(language, meaning), []).append((language, posts))
    told = [
        f"{counted(sum(posts for _, posts in rows), 'has', 'have')} no words"
        if not cause
        else f"{counted(sum(posts for _, posts in rows), 'is', 'are')} in {_named(rows)}, {cause}"
        for cause, rows in causes.items()
    ]
    return f"Of the posts that could not be read, {'; '.join(told)}." if told else ""


def why_not(language: object, meaning: str) -> str:
    """Why a text in this language was not read; nothing, if it can only have lacked words."""
    if not isinstance(language, str) or is_readable(language, WORDS):
        return ""
    if not is_readable(language, ENCODED):
        return "which the model cannot read"
    return "which only the encoder reads" if meaning == "off" else "beyond the encoder's sample"


def _named(rows: list[tuple[str, int]]) -> str:
    names = [language_name(language) for language, _ in rows]
    return listed(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "others"])
