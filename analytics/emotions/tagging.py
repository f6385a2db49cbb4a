"""The emotions and the sentiment of every post."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.citations import EMOTION_MODEL_SOURCES, REIMERS_GUREVYCH_2020
from analytics.core.dataset import Dataset
from analytics.core.findings import Finding, Support
from analytics.core.params import Params
from analytics.core.units import Units
from analytics.emotions import ways
from analytics.emotions.coverage import coverage, why_unread
from analytics.emotions.model import DESCRIPTIONS, UNTAGGED, EmotionModel
from analytics.emotions.shipped import ENCODED, PROJECTED, SENTIMENTS, shipped_model
from analytics.emotions.tagger import SHIPPED_COLUMNS, tags
from analytics.stats.ratios import ratio
from analytics.text import encoder
from analytics.text.copies import units_of
from analytics.text.meaning import Meaning
from analytics.text.own_words import own_words


@dataclass(frozen=True)
class EmotionInputs(DatasetInputs):
    model: EmotionModel | None = None  # the shipped one unless given


class EmotionParams(Params):
    meaning: Meaning = "auto"


def _tag(inputs: EmotionInputs, params: EmotionParams, context: Context) -> Result:
    dataset, model = inputs.dataset, inputs.model or shipped_model()
    own = own_words(dataset.posts["text"], dataset.accounts["id"])
    # Reposts repeat their text, which is read once.
    copies, _ = pd.factorize(own)
    first = np.unique(copies, return_index=True)[1]
    ready = ways.of_posts(own.iloc[first], first, dataset, params.meaning, context)
    distinct = tags(
        own.iloc[first], ready, inputs.model, lambda at: context.progress(at, "Reading the posts")
    )
    table = distinct.take(copies).set_axis(own.index)
    table.insert(0, "id", dataset.posts["id"])

    units, is_tagged = units_of(dataset.posts), (table["emotion"] != UNTAGGED).to_numpy()
    shares, text_shares = _shares(table["emotion"], model.labels, units)
    summary: dict[str, Any] = {
        "model": model.kind,
        "meaning": params.meaning,
        "labels": list(model.labels),
        "posts": len(table),
        "tagged": int(is_tagged.sum()),
        "untagged": int((~is_tagged).sum()),
        "shares": shares,
        "text_shares": text_shares,
    }
    if model.thresholds is not None:
        cuts = model.thresholds.astype(float).round(4).tolist()
        summary["thresholds"] = dict(zip(model.labels, cuts, strict=True))
    tables = {"posts": table}
    if SHIPPED_COLUMNS.isdisjoint(model.labels):
        tables["languages"] = coverage(table)
        shares, text_shares = _shares(table["sentiment"], SENTIMENTS, units)
        valence = ratio(table["valence"].sum(), table["valence"].count())
        summary |= {"sentiment_shares": shares, "sentiment_text_shares": text_shares}
        summary["valence"] = valence

    notes = [_untagged_note(inputs.model, tables, params) if summary["untagged"] else ""]
    notes.append(Finding("", support_of_tags(units, is_tagged)).missing or "")
    by_meaning = pd.Series(ways.ways_of(ready)).value_counts()
    return Result(
        summary,
        tables,
        _methods(inputs.model, summary, by_meaning),
        (*EMOTION_MODEL_SOURCES, *[REIMERS_GUREVYCH_2020] * (ENCODED in by_meaning)),
        tuple(filter(None, notes)),
        rows_are={"posts": "posts"},
        model=units,
    )


def _shares(tags: pd.Series, labels: tuple[str, ...], units: Units) -> list[dict[str, Any]]:
    """Each label's share of the tagged posts, and of their different texts."""
    is_tagged = (tags != UNTAGGED).to_numpy()
    posts = tags[is_tagged].value_counts()
    texts = pd.Series(units[is_tagged].once()).groupby(tags.array[is_tagged]).sum()
    return [
        {label: ratio(counts.get(label, 0), counts.sum()) for label in labels}
        for counts in (posts, texts)
    ]


def _untagged_note(
    own: EmotionModel | None, tables: dict[str, pd.DataFrame], params: EmotionParams
) -> str:
    if own is None:
        why = why_unread(tables["languages"], params.meaning)
        return f"{why} They are untagged, and no share counts them."
    why = "have no words or are not in English" if own.english_only else "have no words"
    return f"Posts that {why} are untagged, and no share counts them."


def _methods(own: EmotionModel | None, summary: dict[str, Any], read: pd.Series) -> str:
    shipped = DESCRIPTIONS["shipped"]
    sentences = [
        f"Each post was tagged by {DESCRIPTIONS[own.kind]}. Its sentiment is from {shipped}."
        if own
        else f"Each post's emotions and sentiment were read, in its own language, by {shipped}.",
        f"For {read.get(ENCODED, 0):,} different texts that model also used their vectors from "
        f"{encoder.NAME} (Reimers & Gurevych, 2020)." * (ENCODED in read),
        f"For {read.get(PROJECTED, 0):,} more it used vectors projected from their words."
        * (PROJECTED in read),
        "A post counts under its likeliest label. Its valence is its probability of being positive "
        "less that of being negative. Posts without words, or in a language that the model does "
        f"not read, were left untagged ({summary['untagged']:,} of {summary['posts']:,}).",
    ]
    return " ".join(filter(None, sentences))


def tagged_posts(
    dataset: Dataset, meaning: str, context: Context, model: EmotionModel | None = None
) -> Result:
    """This analysis's result, for another that builds on it."""
    params = EmotionParams.parse({"meaning": meaning})
    return context.result(ANALYSIS, EmotionInputs(dataset, model), params)


def has_sentiment(result: Result) -> bool:
    """It has, unless a label of the user's own model took the name of one of its columns."""
    return "sentiment_shares" in result.summary


def support_of_tags(units: Units, is_tagged: np.ndarray) -> Support:
    """One much reposted text can neither make a selection readable, nor hide that it is not."""
    tagged = units[is_tagged]
    shares = (ratio(len(tagged), len(units)), ratio(tagged.support().units, units.support().units))
    return tagged.support(min(share or 0.0 for share in shares))


ANALYSIS = Analysis(
    name="emotions",
    description="The emotions of every post, with a probability for each, and its sentiment.",
    inputs=EmotionInputs,
    params=EmotionParams,
    compute=_tag,
    needs=("text",),
)
