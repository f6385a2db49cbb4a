"""The header's controls for the scope."""

from contextlib import suppress

from dash import html

from analytics.core.errors import InputError
from analytics.core.languages import language_code, language_name
from analytics.core.selection import Selection
from analytics.overview import languages
from components.charts.wording import percent
from components.framework.page import Children, Panel
from components.framework.view import View
from components.widgets.cards import folded
from components.widgets.controls import belongings, control


def selection_form(view: View) -> Children:
    try:
        dataset = view.library.whole(
            view.data_id
        )  # what is narrowed, before any other network is made
    except InputError:
        return None
    controls: list[Children] = []
    if "times" in dataset.contents:
        dates = [control(view, Selection, "since"), control(view, Selection, "until")]
        controls.append(html.Div(dates, className="row even"))
    if len(types := sorted(dataset.ties["type"].unique())) > 1:
        controls.append(control(view, Selection, "tie_types", types, placeholder="All"))
    if "text" in dataset.contents:
        controls.append(control(view, Selection, "words", placeholder="Type one, then Enter"))
        controls.append(LANGUAGE_CHOICE.slot())
    controls.append(control(view, Selection, "without_bots"))
    if dataset.posts["time"].notna().any() and "accounts" in dataset.contents:
        controls.append(control(view, Selection, "without_coordinated"))
        controls.append(belongings(["without_coordinated"], ["coordination_settings"]))
    note = html.P("This holds on every page, and every analysis runs on what is left.")
    return folded("Narrow", [*controls, note], "popover")


def _language_choice(view: View) -> Children:
    """A panel, so that the rest of the header does not wait for the languages."""
    whole = view.by_default()
    whole.expected = view.expected
    result = whole.if_ready(languages.ANALYSIS)
    if result is None:
        return html.P("Finding the posts' languages…", className="soft")
    choices = {
        row.language: f"{row.name} ({percent(row.share)})"
        for row in result.tables["languages"].itertuples()
    }
    # An address may spell a language otherwise, or name one that is not here.
    for written in view.query.get("languages", "").split(","):
        with suppress(ValueError):
            choices.setdefault(written, language_name(language_code(written)))
    return control(view, Selection, "languages", choices, placeholder="All")


LANGUAGE_CHOICE = Panel("language_choice", _language_choice)
