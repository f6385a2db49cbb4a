"""Camps: the few sides that the communities fall into, and who is heard on both."""

import pandas as pd
from dash import html
from pydantic import Field

from analytics.communities import detection
from analytics.communities.camps import analysis as camps
from analytics.core.analysis import Result
from analytics.core.params import Params
from components.charts.camps import split as charts
from components.charts.chart import Chart
from components.charts.network.picture import LegendEntry
from components.export.menu import export_buttons
from components.framework.links import change_button
from components.framework.page import Children, Page, Panel, Question
from components.framework.view import PAGE, Change, View, address_key
from components.shell.chips import unfocused
from components.widgets import cards, network_view, terms
from components.widgets.colouring import by_community
from components.widgets.controls import control
from components.widgets.groupings import COMMUNITIES, rename
from components.widgets.network_view import Appearance, Behaviour
from components.widgets.partition import camp_partition
from components.widgets.table import Column, Listing
from pages.camps.card import camp_card
from workspace.user_text import account_labels, for_page

page = Page("/camps", "Camps", Question.STRUCTURE, order=42, needs=("ties",))

_CANVAS, _K = "camps", address_key(camps.ANALYSIS, "k")
_TERMS = {"camp": terms.CAMP, "rewired": terms.REWIRING}


class Options(Params):
    tie_type: str = Field(camps.ALL_TYPES, title="Ties", description="The type of tie to count.")


@page.layout
def layout(view: View) -> Children:
    toolbar = [
        control(view, camps.ANALYSIS, "k", w="7rem"),
        control(view, camps.ANALYSIS, "seed", w="5rem"),
        colouring.slot("quiet"),
        export_buttons(picture.name),
    ]
    stage = [
        html.Div(toolbar, className="toolbar"),
        network_view.network_canvas(_CANVAS),
        picture.slot(),
        showing.slot("quiet"),
    ]
    explorer = [
        html.Section(stage, className="card network-card"),
        html.Aside(sides.slot("quiet sides")),
    ]
    first_screen = [
        html.Div(headline.slot("bare"), className="headline"),
        html.Div(explorer, className="explorer"),
    ]
    types = view.whole.ties["type"].value_counts().index.tolist()
    choices = {camps.ALL_TYPES: "All types"} | {each: each for each in types}
    by_type = control(view, Options, "tie_type", choices, label="Ties in the matrix")
    return [
        html.Div(first_screen, className="first-screen"),
        html.Div(by_type, className="toolbar") if len(types) > 1 else None,
        html.Div([matrix.slot("quiet"), scores.slot("quiet")], className="cards"),
        heard.slot("quiet"),
        method.slot("quiet"),
    ]


def _camps(view: View) -> Result:
    return view.result(camps.ANALYSIS, focused=False)


def _as_colouring(view: View) -> Change:
    """The change that makes these camps the communities of every page."""
    wanted = camps.as_communities(view.params(camps.ANALYSIS))
    unusual = wanted.model_dump(exclude_defaults=True)
    return {address_key(detection.ANALYSIS, name): unusual.get(name) for name in dict(wanted)}


@page.panel
def headline(view: View) -> Children:
    result = _camps(view)
    if (found := charts.split(result)) is None:
        onward: list[Children] = [change_button("See its communities.", {PAGE: "/communities"})]
        if view.params(camps.ANALYSIS).k:
            onward += [" ", change_button("Let the data choose the number.", {_K: None})]
        return cards.finding(terms.explained(result.notes[0], _TERMS), onward)
    detail = " ".join([charts.beside_chance(result) + charts.NOT_POLARISATION, *result.notes])
    return cards.headline(found, terms.explained(detail + unfocused(view), _TERMS), _TERMS)


@page.panel
def colouring(view: View) -> Children:
    change = _as_colouring(view)
    if view.params(detection.ANALYSIS, truth=None) == camps.as_communities(
        view.params(camps.ANALYSIS)
    ):
        return change_button(
            "Colour every page by community again", dict.fromkeys(change), "button"
        )
    if not _camps(view).summary["camps"]:
        return None
    return change_button("Colour every page by camp", change, "button")


def _draw_picture(view: View) -> Children:
    view.start(camps.ANALYSIS, focused=False)
    placed, result = network_view.layout(view), _camps(view)
    colours, legend = by_community(camp_partition(view), placed.model.rows)
    look = Appearance(
        colours,
        [
            *legend,
            LegendEntry("Size: In-degree" if view.dataset.directed else "Size: Degree", "note"),
        ],
        result.tables["accounts"]["ties_in"].to_numpy(),
        in_focus=view.in_focus,
        tinted=True,
    )
    behaviour = Behaviour(on_click={PAGE: "/network", "colour": "camp"})
    return network_view.scene(_CANVAS, "The camps", view.dataset, placed, look, behaviour)


def _members(view: View) -> pd.DataFrame:
    return view.result(camps.ANALYSIS).tables["accounts"]


picture = page.add(Panel("picture", _draw_picture, _members, analyses=("camps",)))


@page.panel
def showing(view: View) -> Children:
    """The Network page's filters hold here too."""
    return html.P(network_view.showing(network_view.layout(view), Behaviour()), className="caption")


@page.panel
def sides(view: View) -> Children:
    result, partition = _camps(view), camp_partition(view)
    return [camp_card(result, partition, camp) for camp in result.tables["camps"]["camp"]]


@page.action
def rename_camp(view: View, fields: dict[str, str]) -> None:
    query = {
        key: str(value)
        for key, value in {**view.query, **_as_colouring(view)}.items()
        if value is not None
    }
    rename(View(view.workspace, view.path, query), COMMUNITIES, int(fields["camp"]), fields["name"])


@page.late
@page.chart("camps")
def matrix(view: View) -> Chart | None:
    result, tie_type = _camps(view), view.option(Options, "tie_type")
    if not result.summary["camps"]:
        return None
    is_counted = (result.tables["matrix"]["type"] == tie_type).any()
    return charts.matrix(result, camp_partition(view), tie_type if is_counted else camps.ALL_TYPES)


@page.chart("camps")
def scores(view: View) -> Chart | None:
    return charts.scores(_camps(view))


@page.table
def heard(view: View) -> Listing | None:
    result, partition = view.result(camps.ANALYSIS), camp_partition(view)
    if not result.summary["camps"]:
        return None
    rows = result.tables["bridges"]
    audiences = [
        Column(f"from_camp_{camp}", f"From camp {camp}", ",d", for_page(name))
        for camp, name in partition.names.items()
    ]
    return Listing(
        title="Heard on both sides" if result.summary["camps"] == 2 else "Heard across camps",
        caption="The accounts of each camp that tie to it. Being heard is not being agreed with. "
        "Click a row to open the account."
        if len(rows)
        else "No account has a real audience in two camps.",
        data=rows,
        labels=account_labels(rows),
        columns=[Column("camp", "Its camp", "d"), *audiences],
        sets="account",
        also={PAGE: "/network", "colour": "camp"},
        height=min(340, 30 * len(rows) + 80),
    )


@page.panel
def method(view: View) -> Children:
    return cards.methods([_camps(view)])
