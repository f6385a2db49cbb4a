"""The tab that trains a model on the user's own labels."""

from pathlib import Path
from tempfile import TemporaryDirectory

from dash import html

from analytics.emotions import model_file
from analytics.emotions.model import EmotionModel
from analytics.emotions.training import ANALYSIS, FEWEST_TEXTS
from components.framework.links import action_form, name_field
from components.framework.page import Children
from components.framework.view import RedirectError, View, address_key
from components.widgets.cards import finding, folded, methods
from components.widgets.controls import control
from components.widgets.emotions import MODEL_KEY
from components.widgets.files import file_picker
from pages.emotions import model
from pages.emotions.options import page

_KINDS = {"linear": "Words", "encoder": "Encoder", "bilstm": "Bi-LSTM"}
_SHAPES = {"1x128": "1 layer of 128", "4x32": "4 layers of 32"}
_ABOUT_KINDS = (
    "Words trains in seconds. Encoder is usually a few points better and much slower, and "
    "downloads all-MiniLM-L6-v2 (90 MB) from Hugging Face once. Bi-LSTM needs torch."
)


def layout(view: View) -> list[Children]:
    is_bilstm = view.value(address_key(ANALYSIS, "kind")) == "bilstm"
    more = [
        file_picker(view, ANALYSIS, "test", "Test texts", placeholder="A held-out fifth"),
        file_picker(view, ANALYSIS, "lexicon", "Lexicon, such as NRC's"),
        control(view, ANALYSIS, "seed"),
    ]
    if is_bilstm:
        more += [
            control(view, ANALYSIS, "epochs"),
            file_picker(
                view, ANALYSIS, "vectors", "fastText vectors", placeholder="From the texts"
            ),
        ]
    toolbar = [
        file_picker(view, ANALYSIS, "labelled", "Labelled texts", placeholder="Choose or add"),
        control(view, ANALYSIS, "kind", _KINDS),
        control(view, ANALYSIS, "shape", _SHAPES) if is_bilstm else None,
        folded("More", more, "popover"),
    ]
    controls = [html.Div(toolbar, className="toolbar"), html.P(_ABOUT_KINDS, className="soft")]
    if not view.value(address_key(ANALYSIS, "labelled")):
        how = (
            "Add a table with the columns text and label. Any labels will do, with at least "
            f"{FEWEST_TEXTS} texts each, though a hundred is better; join several with |."
        )
        return [finding("Teach a model your own labels.", how), *controls]
    return [
        outcome.slot("bare"),
        *controls,
        keeping.slot("quiet"),
        model.scores(),
        training_method.slot("quiet"),
    ]


@page.panel
def outcome(view: View) -> Children:
    result = view.result(ANALYSIS)
    simulated = view.value(address_key(ANALYSIS, "labelled")) == "demo:town"
    caveat = [
        "The town's posts are simulated and model-labelled, and repeat their phrases."
    ] * simulated
    return model.scored(result.model.card, " " + " ".join([*result.notes, *caveat]))


@page.panel
def keeping(view: View) -> Children:
    kind = view.result(ANALYSIS).model.kind
    name = name_field(f"My model ({_KINDS[kind]})", "Save and use this model")
    return html.Div(action_form("keep_model", name), style={"maxWidth": "32rem"})


@page.panel
def training_method(view: View) -> Children:
    return methods([view.result(ANALYSIS)])


@page.action
def keep_model(view: View, fields: dict[str, str]) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "model.npz")
        model_file.save(view.result(ANALYSIS).model, path)
        model_id = view.workspace.library.files.keep(EmotionModel, fields["name"], path)
    raise RedirectError({MODEL_KEY: model_id, "tab": None, "emotion": None, "among": None})
