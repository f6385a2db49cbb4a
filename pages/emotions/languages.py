"""How well the shipped model reads each language: those of the posts, and all that it knows."""

import pandas as pd

from analytics.core.analysis import Result
from analytics.core.languages import language_name
from analytics.emotions import tagging
from analytics.emotions.coverage import WAY_NAMES, is_readable, why_unread
from analytics.emotions.shipped import ENCODED, LEFT_OUT, WORDS, shipped_model
from components.charts.wording import listed, percent
from components.framework.page import Children
from components.framework.view import View
from components.widgets import encoder
from components.widgets.emotions import MODEL_KEY, current_shares
from components.widgets.table import Column, Listing
from pages.emotions.options import page

_MACRO_F1 = "The mean over the labels of a score from 0 to 1."
_OF_EMOTIONS = (
    Column("accuracy", "Right", ".0%", "Unseen texts whose likeliest emotion was a true one."),
    Column("baseline_accuracy", "Baseline", ".0%", "What always giving the commonest label gets."),
    Column("macro_f1", "Macro-F1", ".2f", _MACRO_F1),
    Column("test", "Tested on", width=2),
)
_OF_SENTIMENT = (
    Column("sentiment_accuracy", "Right", ".0%", "Of unseen tweets. One label for all gets 33%."),
    Column("sentiment_f1", "Macro-F1", ".2f", _MACRO_F1),
)
_NAMES = (Column("name", "Language", width=1.4), Column("way_name", "Read by", width=1.9))
_LEFT_OUT = (
    "A language without a test of its own has the mean score of ten others, each left out of "
    "training in turn."
)
_ROW_HEIGHT, _MOST_HEIGHT = 30, 310
_WORTH_NAMING = 0.02  # of the posts
_MOSTLY = 0.9


def _named(rows: pd.DataFrame, way: str) -> pd.DataFrame:
    wordless = rows[way].notna().map({True: "Emoji alone", False: "No words"})
    return rows.assign(
        name=rows["language"]
        .astype(object)
        .map(language_name, na_action="ignore")
        .fillna(wordless),
        way_name=rows[way].map(WAY_NAMES).fillna("not read"),
    )


def _height(rows: pd.DataFrame) -> int:
    return min(_ROW_HEIGHT * len(rows) + 38, _MOST_HEIGHT)


@page.table
def languages(view: View) -> Listing | None:
    result = current_shares(view)
    if (rows := result.tables.get("languages")) is None:
        return None
    is_sentiment = result.model.measure == "sentiment"
    caption = [
        "Scores are on texts that the model never saw, and not on these posts.",
        "Sentiment has been tested in seven languages, where one label for all gets 33%."
        if is_sentiment
        else _LEFT_OUT * bool((rows["test"] == LEFT_OUT).any()),
        why_unread(rows, result.summary["meaning"]),
    ]
    columns = [*_NAMES, Column("posts", "Posts", ",d"), Column("share", "Share", ".1%")]
    return Listing(
        "How well each language here is read",
        _named(rows, "read_by"),
        [*columns, *(_OF_SENTIMENT if is_sentiment else _OF_EMOTIONS)],
        " ".join(filter(None, caption)),
        height=_height(rows),
    )


@page.table
def every_language(view: View) -> Listing | None:
    if view.value(MODEL_KEY):
        return None
    rows = _named(shipped_model().scores, "way")
    rows = rows.assign(is_estimate=rows["test"] == LEFT_OUT)
    rows = rows.sort_values(["is_estimate", "name"], kind="stable").drop(columns="is_estimate")
    sentiment = Column("sentiment_f1", "Sentiment", ".2f", "Its macro-F1 on unseen tweets.")
    return Listing(
        "Scores in each language",
        rows,
        [*_NAMES, *_OF_EMOTIONS, Column("tested_on", "Test texts", ",d"), sentiment],
        f"The encoder reads a sample of a large dataset, and the rest get vectors projected from "
        f"their words. {_LEFT_OUT} Any language that is not listed is left untagged.",
        height=_height(rows),
    )


def how_often_right(result: Result) -> str:
    """The held-out accuracy for this mix of languages and ways, to follow "makes mistakes"."""
    if (rows := result.tables.get("languages")) is None:
        return ""
    column = "sentiment_accuracy" if result.model.measure == "sentiment" else "accuracy"
    scored = rows.dropna(subset=column)
    if (posts := scored["posts"].sum()) < _MOSTLY * result.summary["tagged"]:
        return ""
    right = percent(scored[column] @ scored["posts"] / posts)
    by_language = scored.groupby("language")["posts"].sum()
    is_one = by_language.max() >= _MOSTLY * posts
    where = language_name(str(by_language.idxmax())) if is_one else "these languages"
    if scored["posts"][scored["test"] == LEFT_OUT].sum() > posts / 2 and column == "accuracy":
        where = "other languages that it was not trained on"
    return f" ({right} right in tests on {where})"


@page.panel
def encoder_offer(view: View) -> Children:
    if view.value(MODEL_KEY) or view.params(tagging.ANALYSIS).meaning == "on":
        return None
    rows = view.result(tagging.ANALYSIS, focused=False).tables["languages"]
    gained = [
        language_name(language)
        for language in rows["language"][rows["share"] >= _WORTH_NAMING].dropna()
        if is_readable(language, ENCODED) and not is_readable(language, WORDS)
    ]
    if not gained:
        return None
    why = f"Only the encoder can read the posts in {listed(gained)}."
    return encoder.offer(view, why, asked=True)
