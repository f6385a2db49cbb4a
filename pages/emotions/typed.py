"""The tab that tags text as it is typed."""

from components.framework.page import Children
from components.framework.view import View
from components.widgets.cards import finding
from pages.emotions.options import model_picker
from pages.emotions.tagger import tagger


def layout(view: View) -> list[Children]:
    detail = "Each sentence is read in its own language. Emoji count; irony mostly escapes it."
    return [finding("See a text's emotions as you type.", detail), model_picker(view), tagger()]
