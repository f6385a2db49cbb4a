"""The page, its own keys of the address, and the choice of model that every tab shares."""

from typing import Literal

from pydantic import Field

from analytics.core.params import Params
from analytics.emotions import tagging
from components.framework.page import Children, Page, Question
from components.framework.view import View
from components.widgets.files import file_picker

page = Page("/emotions", "Emotions", Question.CONTENT, order=70)


class Options(Params):
    tab: Literal["posts", "tagger", "model", "train"] | None = None
    emotion: str = Field("", max_length=200, description="The emotion or sentiment that is open.")
    by: Literal["community", "thread", "author"] | None = Field(
        None, title="Compare", description="The groups whose emotions are compared."
    )
    among: str = Field("", description="The period or group whose posts are listed, as KIND:ID.")


def model_picker(view: View) -> Children:
    return file_picker(view, tagging.ANALYSIS, "model", "Model", placeholder="Shipped model")
