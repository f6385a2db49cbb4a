"""The live tagger, and the download of a stored model.

Typed text may be long or private, so it is no key of the address: it stays in the browser's tab,
and one callback answers it without storing it.
"""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import Dash, Input, Output, State, html

from analytics.core.errors import InputError
from analytics.core.languages import language_name
from analytics.emotions import explanation, tagging
from analytics.emotions.coverage import WAY_NAMES, scores_of, why_not
from analytics.emotions.model import NEUTRAL, UNTAGGED, EmotionModel, Labelling
from analytics.emotions.shipped import LEFT_OUT, shipped_model
from analytics.emotions.tagger import SHIPPED_COLUMNS, tag_texts
from components.charts.emotions.colours import emotion_colour
from components.charts.palette import translucent
from components.charts.wording import listed, percent
from components.framework import notices
from components.framework.view import View
from components.widgets.cards import card
from workspace.user_text import for_page
from workspace.workspace import Workspace

MODEL_ADDRESS = "/emotion-model/{}.npz"

_EXAMPLE = (
    "The council closed the bridge again and I am furious. The buses now leave from Mill Street. "
    "I'm scared that the river will flood tonight 😰 \nI am not happy about the wait. "
    "Wow, the neighbours brought us soup! #grateful\nQué pena lo de la biblioteca."
)
_TYPING_PAUSE_MS = 120


def tagger() -> html.Div:
    named: dict[str, Any] = {"aria-label": "Text to tag"}
    live: dict[str, Any] = {"aria-live": "polite"}
    box = dmc.Textarea(
        id="typed",
        value=_EXAMPLE,
        autosize=True,
        minRows=7,
        maxRows=16,
        size="md",
        debounce=_TYPING_PAUSE_MS,
        persistence=True,
        persistence_type="session",
        **named,
    )
    caption = "Type or paste. The server reads it and keeps nothing."
    typing = html.Div(card("Your text", box, caption), className="major")
    waiting = card("Reading…", [], "The model takes a few seconds to load.")
    whole = html.Div(waiting, id="typed-whole", className="minor", **live)
    sentences = html.Div(id="typed-sentences", className="wide")
    return html.Div([typing, whole, sentences], className="cards tagger")


def register(app: Dash, workspace: Workspace) -> None:
    @app.callback(
        Output("typed-whole", "children"),
        Output("typed-sentences", "children"),
        Input("typed", "value"),
        State("address", "data"),
    )
    def answer(text: str | None, address: dict[str, str]) -> tuple[Any, Any]:
        try:
            view = View.at(workspace, address["path"], address["search"])
            own, meaning = (
                view.file(tagging.ANALYSIS, "model"),
                view.params(tagging.ANALYSIS).meaning,
            )
            return _whole(own, text or "", meaning), _sentences(own, text or "", meaning)
        except InputError as problem:
            return notices.problem(str(problem)), None


def _whole(own: EmotionModel | None, text: str, meaning: str) -> html.Section:
    typed = pd.Series([text[: explanation.LONGEST_TEXT]], dtype="str")
    tags, model = tag_texts(typed, own, meaning).iloc[0], own or shipped_model()
    emotions = explanation.emotions_in(tags)
    if not emotions:
        why = _how_read(tags, own, meaning)
        return card("Untagged", [], f"{why}. That is not the same as neutral.")

    def bar(label: str) -> html.Div:
        style = {"width": f"{tags[label]:.1%}", "background": emotion_colour(label, model.labels)}
        parts = [
            html.Span(for_page(label, 20)),
            html.Div(html.Div(style=style)),
            html.Span(f"{tags[label]:.0%}"),
        ]
        return html.Div(parts, className="emotion-bar" + " present" * (label in emotions))

    bars = [bar(label) for label in sorted(model.labels, key=lambda label: -tags[label])]
    caption = "Probabilities for the whole text."
    caption += " Several can hold." * (model.thresholds is not None)
    if _has_sentiment(tags, own):
        caption += f" Its sentiment is {tags['sentiment']}, with valence {tags['valence']:+.2f}."
    return card(listed(list(emotions)).capitalize(), html.Div(bars), caption)


def _has_sentiment(tags: pd.Series, own: EmotionModel | None) -> bool:
    is_hidden = own is not None and not SHIPPED_COLUMNS.isdisjoint(own.labels)
    return not is_hidden and tags["sentiment"] != UNTAGGED


def _how_read(tags: pd.Series, own: EmotionModel | None, meaning: str) -> str:
    """The language and the score of what ran, or why nothing did."""
    if own:
        english = ", or not in English" * own.english_only
        return f"No words{english}" if tags["emotion"] == UNTAGGED else ""
    language, way = tags["language"], tags["read_by"]
    if pd.isna(language):
        return "No words" if pd.isna(way) else "Emoji alone"
    name = language_name(language)
    if (scores := scores_of(language, way)) is None:
        return f"In {name}, {cause}" if (cause := why_not(language, meaning)) else "No words"
    tests = "tests of untrained languages" if scores["test"] == LEFT_OUT else "tests"
    return f"{name}, by {WAY_NAMES[way]}: {percent(scores['accuracy'])} right in {tests}"


def _sentences(own: EmotionModel | None, text: str, meaning: str) -> html.Section | None:
    model = own or shipped_model()

    def piece(each: explanation.Piece) -> Any:
        if not each.emotion:
            return for_page(each.text)
        colour = emotion_colour(each.emotion, model.labels)
        style = {
            "background": translucent(colour, min(0.15 + each.push / 10, 0.45)),
            "borderColor": colour,
        }
        title = f"Raises the odds of {for_page(each.emotion)} {np.exp(each.push):,.1f} times"
        return html.Mark(for_page(each.text), style=style, title=title)

    def line(sentence: explanation.Sentence) -> html.Li:
        tags = [_tag(name, model, percent(p)) for name, p in sentence.emotions.items()]
        words = [piece(each) for each in sentence.pieces]
        if _has_sentiment(sentence.tags, own) and sentence.tags["sentiment"] != NEUTRAL:
            tags.append(_tag(sentence.tags["sentiment"], model, f"{sentence.tags['valence']:+.2f}"))
        how = html.Small(_how_read(sentence.tags, own, meaning))
        return html.Li([html.P(words, dir="auto"), html.Div(tags or _tag(UNTAGGED, model)), how])

    sentences = explanation.explain(own, text, meaning)
    lines = list(map(line, sentences))
    caption = "A word is marked where the sentence would show less of that emotion without it."
    if len(text) > explanation.LONGEST_TEXT:
        caption += f" Only the first {explanation.LONGEST_TEXT:,} characters are read."
    if unread := sum(not sentence.emotions for sentence in sentences):
        caption += f" {unread} of {len(sentences)} could not be read."
    return (
        card("Sentence by sentence", html.Ol(lines, className="sentences"), caption)
        if lines
        else None
    )


def _tag(name: str, model: Labelling, detail: str = "") -> html.Span:
    style = {"borderColor": emotion_colour(name, model.labels)}
    return html.Span(f"{for_page(name, 20)} {detail}".strip(), className="emotion-tag", style=style)
