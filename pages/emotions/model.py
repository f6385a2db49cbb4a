"""The tab that says how well the chosen model does, in panels that training shares."""

from dash import html

from analytics.core.errors import InputError
from analytics.emotions import tagging, training
from analytics.emotions.model import DESCRIPTIONS, EmotionModel
from analytics.emotions.scoring import Card
from analytics.emotions.shipped import ShippedModel, shipped_model
from components.charts.chart import Chart
from components.charts.emotions import scores as emotion_scores
from components.charts.wording import counted, percent
from components.framework.page import Children
from components.framework.view import View
from components.widgets.cards import finding
from components.widgets.emotions import MODEL_KEY
from components.widgets.table import Column, Listing
from components.widgets.terms import explained
from pages.emotions.languages import every_language
from pages.emotions.options import Options, model_picker, page
from pages.emotions.tagger import MODEL_ADDRESS
from workspace.user_text import for_page

_MEANINGS = {
    "macro-F1": "The mean, over the labels, of a score from 0 to 1 that is high only when the "
    "model both finds a label's texts and gives it to few others.",
    "word counting": "Picks the label with most of its typical words in the text.",
}
_ELSEWHERE = (
    " Those are English comments on Reddit, read without the encoder. To know "
    "how it does on your data, label a few hundred posts."
)


def layout(view: View) -> list[Children]:
    return [
        verdict.slot("bare"),
        html.Div([model_picker(view), download.slot("quiet")], className="toolbar"),
        every_language.slot("quiet"),
        scores(),
    ]


def scores() -> Children:
    slots = [baselines.slot("quiet"), confusion.slot("quiet"), by_label.slot("wide quiet")]
    return html.Div(slots, className="cards")


def current_model(view: View) -> EmotionModel | ShippedModel:
    return view.file(tagging.ANALYSIS, "model") or shipped_model()


def _card(view: View) -> Card:
    in_training = view.option(Options, "tab") == "train"
    model = view.result(training.ANALYSIS).model if in_training else current_model(view)
    if model.card is None:
        raise InputError("This model's file records no scores; train it again to have them.")
    return model.card


def scored(card: Card, detail: str) -> Children:
    own, counting = card.scores[:2]
    sentence = (
        f"The model gets {percent(own.accuracy)} of unseen texts right, against "
        f"{percent(counting.accuracy)} for word counting and "
        f"{percent(card.scores[-1].accuracy)} by chance."
    )
    tested = f"Its macro-F1 is {own.macro_f1:.2f} on {counted(card.tested_on, 'text')} "
    after = for_page(f"{card.test}.{detail}", 900)
    return finding(explained(sentence, _MEANINGS), [*explained(tested, _MEANINGS), after])


@page.panel
def verdict(view: View) -> Children:
    model = current_model(view)
    made = f" It is {DESCRIPTIONS[model.kind]}."
    return scored(_card(view), _ELSEWHERE * (model.kind == "shipped") + made)


@page.panel
def download(view: View) -> Children:
    model_id = view.value(MODEL_KEY)
    if not model_id or view.workspace.library.files.path(EmotionModel, model_id).is_dir():
        return None
    return html.A("Download", href=MODEL_ADDRESS.format(model_id), className="button")


@page.chart()
def baselines(view: View) -> Chart:
    return emotion_scores.against_baselines(_card(view))


@page.chart()
def confusion(view: View) -> Chart:
    return emotion_scores.confusion(_card(view))


@page.table
def by_label(view: View) -> Listing:
    rows = _card(view).tables()["labels"]
    columns = [
        Column("label", "Label"),
        Column("texts", "Test texts", ",d"),
        Column(
            "precision", "Precision", ".2f", "Of the texts given this label, those that have it."
        ),
        Column("recall", "Recall", ".2f", "Of the texts that have this label, those given it."),
        Column("f1", "F1", ".2f", "The harmonic mean of precision and recall."),
    ]
    return Listing("Scores for each label", rows, columns, height=min(30 * len(rows) + 38, 380))
