"""The page, its own keys of the address, and the controls that several tabs share."""

from typing import Any, Literal

from pydantic import Field

from analytics.communities import detection
from analytics.communities.params import METHOD_NAMES, TIE_NAMES, Method, Ties
from analytics.core.analysis import Result
from analytics.core.attributes import category_columns
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.core.params import Params
from components.charts.communities.comparison import MEASURES, TIE_LABELS
from components.charts.wording import counted
from components.framework.page import Children, Page, Question
from components.framework.view import View
from components.widgets import terms
from components.widgets.controls import control
from workspace.user_text import for_page

page = Page("/communities", "Communities", Question.STRUCTURE, order=40, needs=("accounts",))

METHOD_MEANINGS: dict[Method, str] = {
    "leiden": "Raises modularity, and keeps every community connected.",
    "louvain": "Raises modularity by moving and merging; the forerunner of Leiden.",
    "infomap": "Finds the groups in which a random walk along the ties lingers.",
    "label-propagation": "Each account takes its partners’ commonest label until none changes.",
    "girvan-newman": "Removes the ties that lie on the most shortest paths until groups part.",
    "microcosms": "Groups accounts by likely reciprocal ties, then splits and merges the groups by "
    "what they write about (Inuwa-Dutse’s multilevel clustering).",
    "embedding": "Places accounts in a space made of ties and words, and clusters them there.",
    "camps": "Groups the communities into two to five sides, where they divide so.",
}

_NO_TRUTH = "(nothing)"
_TIE_MEANINGS: dict[Ties, str] = {
    "all": "Every pair with a tie in either direction.",
    "mutual": terms.MUTUAL_TIE,
    "simmelian": terms.SIMMELIAN_TIE,
    "predicted": "Ties that the reciprocity model expects to be mutual.",
}


class Options(Params):
    tab: Literal["profiles", "compare", "pair", "map", "dendrogram", "datasets"] = "profiles"
    truth: str | None = Field(
        None,
        title="Score against",
        description="An attribute that holds known groups. No method sees it.",
    )
    scored_on: Literal["same", "own"] = Field(
        "same",
        title="Accounts scored",
        description="Stricter tie sets drop the accounts that are hardest to place, so it is "
        "fairer to score every partition on the accounts that all the tie sets share.",
    )
    cards: int = Field(6, ge=1, le=96)
    community: int | None = Field(None, ge=1, le=10**7)
    activity: str | None = Field(None, title="Activity", description="What to count.")
    left: str | None = Field(None, title="Left", description="A method and a tie set.")
    right: str | None = Field(None, title="Right", description="A method and a tie set.")
    datasets: str | None = None
    measure: Literal[
        "modularity", "nmi", "ari", "communities", "coverage", "stability", "seconds"
    ] = Field("modularity", title="Measure", description="What the cells show.")


def usual_truth(dataset: Dataset) -> str | None:
    """Being verified is seldom what communities are about, so any other attribute goes first."""
    return min(category_columns(dataset), key=lambda name: name == "verified", default=None)


def chosen_truth(view: View) -> str | None:
    """None where the user wants none, or where the scope leaves it without groups."""
    truth = view.option(Options, "truth") or usual_truth(view.whole)
    if truth == _NO_TRUTH or truth is None:
        return None
    if truth not in category_columns(view.whole):
        raise InputError(f"The accounts have no groups in a column '{truth}'; choose another.")
    return truth if view.dataset.accounts[truth].nunique() > 1 else None


def truth_control(view: View, label: str = "Score against") -> Children:
    if not (columns := category_columns(view.whole)):
        return None
    choices, usual = [*columns, _NO_TRUTH], usual_truth(view.whole)
    return control(view, Options, "truth", choices, default=usual, label=label, w="9rem")


def ties_control(view: View) -> Children:
    return control(view, detection.ANALYSIS, "ties", {str(k): v for k, v in TIE_LABELS.items()})


def setting(view: View, name: str) -> Children:
    """The control for one number among the CommunitiesParams."""
    extra: dict[str, Any] = {
        "k": {"label": "Communities", "w": "7.5rem"},
        "resolution": {"label": "Resolution (higher is finer)", "w": "11.5rem", "step": 0.1},
        "balance": {"w": "8rem", "step": 0.1},
        "seed": {"w": "5rem"},
    }
    return control(view, detection.ANALYSIS, name, **extra[name])


def described(method: Method, ties: Ties) -> str:
    return f"{METHOD_NAMES[method]} on {TIE_NAMES[ties]}"


def meanings(method: Method, ties: Ties) -> dict[str, str]:
    """Of the terms in `described`, and of the measures."""
    own = {METHOD_NAMES[method]: METHOD_MEANINGS[method], TIE_NAMES[ties]: _TIE_MEANINGS[ties]}
    return own | _measure_meanings()


def _measure_meanings() -> dict[str, str]:
    known = {measure.name: measure.meaning for measure in MEASURES.values()}
    del known["Communities"]
    lower_case = {"stability": known["Stability"], "modularity": MEASURES["modularity"].meaning}
    return known | lower_case | {"rewired": terms.REWIRING}


def with_measures(sentence: str) -> list[Children]:
    """The sentence, with each measure in it explained."""
    return list(terms.explained(sentence, _measure_meanings()))


def communities_counted(result: Result) -> str:
    return counted(result.summary["communities"], "community", "communities")


def scored(view: View, settings: dict[str, Any]) -> str:
    """A sentence on how far a partition matches the truth, once that is known."""
    if not (truth := chosen_truth(view)):
        return ""
    result = view.if_ready(detection.ANALYSIS, focused=False, **settings | {"truth": truth})
    if not result or result.summary["nmi"] is None:
        return ""
    nmi, ari = result.summary["nmi"], result.summary["ari"]
    return f"Against {for_page(truth)}, NMI is {nmi:.2f} and ARI {ari:z.2f}. "
