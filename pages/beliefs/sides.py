"""Who is on which side: labels inferred from a few known accounts."""

from contextlib import suppress
from functools import partial
from typing import Any

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import html

from analytics.beliefs.known_labels import (
    NO_COLUMN,
    chosen_column,
    other_sides,
    parse_marks,
    written_marks,
)
from analytics.beliefs.labels import ANALYSIS
from analytics.core.analysis import Result
from analytics.core.attributes import (
    NOT_GIVEN,
    categories_by_size,
    category_columns,
    category_labels,
)
from analytics.core.errors import UnsuitableDataError
from components.charts.beliefs import sides as charts
from components.charts.chart import Chart
from components.charts.network.picture import LegendEntry
from components.charts.palette import NEUTRAL, STRONG, category_colours
from components.charts.wording import counted, percent
from components.export.menu import export_buttons
from components.framework import picks
from components.framework.left_out import Named, chosen_account
from components.framework.links import action_form, change_button
from components.framework.page import Children, Panel
from components.framework.picks import pick
from components.framework.view import Change, RedirectError, View, address_key, once_a_draw
from components.shell.chips import unfocused
from components.widgets import network_view
from components.widgets.cards import finding, folded, methods
from components.widgets.controls import belongings, control
from components.widgets.network_view import Appearance, Behaviour
from components.widgets.search import account_search
from components.widgets.table import Column, Listing
from pages.beliefs.options import page
from workspace.user_text import account_label, account_labels, for_page

_CANVAS = "sides"
_COLUMN, _MARKS = (address_key(ANALYSIS, name) for name in ("column", "marks"))
_TRIAL_PERCENT = 10
_USUAL_SIDES = ("Side A", "Side B")
_WORTH = "Its probability of being wrong, times how much doubt among its partners it would settle."


def layout(view: View) -> Children:
    more = [
        control(view, ANALYSIS, name) for name in ("coupling", "absent_ties", "use_words", "seed")
    ]
    toolbar = [
        known_from.slot("quiet"),
        folded("More", more, "popover"),
        export_buttons(sides_picture.name),
    ]
    stage = [
        html.Div(toolbar, className="toolbar"),
        network_view.network_canvas(_CANVAS),
        sides_picture.slot(),
        sides_spotlight.slot("quiet"),
    ]
    side = [
        account_search("account", None, **{"aria-label": "Find an account"}),
        html.Div(marker.slot("quiet"), className="card details"),
        check_next.slot("ranking quiet"),
    ]
    explorer = [html.Section(stage, className="card network-card"), html.Aside(side)]
    first_screen = [sides_headline.slot("bare"), html.Div(explorer, className="explorer")]
    return [
        html.Div(first_screen, className="first-screen beliefs-sides"),
        html.Div([calibration.slot("quiet"), couplings.slot("quiet")], className="cards"),
        inferred_labels.slot("quiet"),
        sides_method.slot("quiet"),
        belongings([_COLUMN], [address_key(ANALYSIS, "known_percent")]),
    ]


@page.panel
def known_from(view: View) -> Children:
    """A panel, since the usual column depends on the marks."""
    columns = {name: name for name in category_columns(view.whole)} | {NO_COLUMN: "My marks only"}
    usual = chosen_column(view.whole, None, _marks(view).values()) or NO_COLUMN
    controls = [
        control(view, ANALYSIS, "column", columns, default=usual, w="10rem"),
        _column(view)
        and control(view, ANALYSIS, "known_percent", default=_usual_percent(view), w="7rem"),
    ]
    return html.Div(controls, className="toolbar")


@once_a_draw
def _column(view: View) -> str | None:
    return chosen_column(view.whole, view.value(_COLUMN), _marks(view).values())


def _stated(view: View) -> pd.Series:
    column = _column(view)
    return category_labels(view.whole, column) if column else pd.Series(dtype="str")


@once_a_draw
def _usual_percent(view: View) -> int:
    """A column with few blanks leaves little to infer, so the page hides most of it."""
    return _TRIAL_PERCENT if (_stated(view) == NOT_GIVEN).mean() < 0.1 else 100


def _settings(view: View) -> dict[str, Any]:
    known_percent = view.value(address_key(ANALYSIS, "known_percent")) or _usual_percent(view)
    return {"known_percent": known_percent}


def _inferred(view: View, *, focused: bool = False) -> Result:
    return view.result(ANALYSIS, focused=focused, **_settings(view))


@once_a_draw
def _marks(view: View) -> dict[str, str]:
    return parse_marks(view.value(_MARKS) or "")


def marked(view: View) -> Named:
    def without(gone: list[str]) -> Change:
        return _marking(view, dict.fromkeys(gone, ""))

    return Named(_marks(view), "not every mark is used", without)


def _marking(view: View, sides: dict[str, str]) -> Change:
    """An empty side takes an account's mark away."""
    marks = {each: side for each, side in (_marks(view) | sides).items() if side}
    return {_MARKS: written_marks(marks), "account": None}


def _colours(view: View) -> dict[str, str]:
    """A column's labels keep the colours that they have on other pages."""
    stated = [label for label in categories_by_size(_stated(view)) if label != NOT_GIVEN]
    own = _marks(view).values()
    offered = stated or (_USUAL_SIDES if set(own) <= set(_USUAL_SIDES) else ())
    sides = dict.fromkeys([*offered, *own])
    return {side: colour for side, colour in category_colours(list(sides)).items() if side in sides}


@page.panel
def sides_headline(view: View) -> Children:
    try:
        result = _inferred(view)
    except UnsuitableDataError:
        return finding(
            "Mark accounts on at least two sides, and the rest will be inferred.",
            [*_beside_the_column(view), "Click an account, or search for it, and choose its side."],
        )
    summary = result.summary
    trial = summary["scored_on"] == "hidden labels"
    hidden = f"As a trial, the other labels of “{for_page(summary['column'])}” are hidden. " * trial
    marks = len(_marks(view))
    clear = change_button(f"Clear {counted(marks, 'mark')}", {_MARKS: None})
    marking = clear if marks else "Click an account to mark it."
    detail = [
        hidden,
        " ".join(result.notes),
        unfocused(view),
        " ",
        *_beside_the_column(view),
        marking,
    ]
    if summary["accuracy"] is None:
        known = counted(summary["known"], "known account")
        inferred = counted(summary["inferred"], "more is", "more are")
        return finding(
            f"From {known}, {inferred} inferred: too few known to score.",
            detail,
        )
    return finding(charts.accuracy_finding(result).headline, detail)


def _beside_the_column(view: View) -> list[Children]:
    """Where the marks name sides of their own: that the column is set aside, or how to do so."""
    column, sides = _column(view), _marks(view).values()
    if column and other_sides(view.whole, column, sides):
        return [change_button("Use my marks only", {_COLUMN: NO_COLUMN}), " "]
    if not column and not view.value(_COLUMN) and (usual := chosen_column(view.whole, None)):
        return [f"Your marks name sides that “{for_page(usual)}” lacks, so it is set aside. "]
    return []


def _faded(colours: pd.Series, strength: np.ndarray) -> np.ndarray:
    """Each colour, mixed with light grey as its strength falls from 1 to 0."""
    full = np.frombuffer(
        bytes.fromhex("".join(colours.tolist()).replace("#", "")), np.uint8
    ).reshape(-1, 3)
    mixed = (215 + (full - 215.0) * strength[:, None]).astype(int)
    shades, shade_of = np.unique(mixed @ [1 << 16, 1 << 8, 1], return_inverse=True)
    return np.array([f"#{shade:06x}" for shade in shades])[shade_of]


def _draw_picture(view: View) -> Children:
    view.start(ANALYSIS, focused=False, **_settings(view))
    placed, dataset = network_view.layout(view), view.dataset
    colours, marks = _colours(view), _marks(view)
    label = dataset.accounts["id"].map(marks)
    is_known, strength = label.notna().to_numpy(), label.notna().to_numpy(float)
    legend = [LegendEntry(side, colour=colours[side]) for side in dict.fromkeys(marks.values())]
    with suppress(UnsuitableDataError):
        result = _inferred(view)
        accounts, chance = result.tables["accounts"], 1 / result.summary["labels"]
        label, is_known = accounts["label"], accounts["known"].to_numpy()
        strength = ((accounts["probability"].to_numpy() - chance) / (1 - chance)).clip(0.1, 1)
        legend = [
            LegendEntry(
                f"{side} ({count:,})",
                colour=colours.get(side, NEUTRAL),
                change=picks.pick(
                    ANALYSIS, "accounts", "label", side, f"Inferred {side}", **_settings(view)
                ),
            )
            for side, count in label.value_counts().head(len(STRONG)).items()
        ]
    look = Appearance(
        _faded(label.map(colours).fillna(NEUTRAL), strength),
        [*legend, LegendEntry("Large: known. Pale: unsure.", "note")],
        is_known.astype(float),
        in_focus=view.in_focus,
        size_range=network_view.marker_sizes(placed),
        prominence=np.diff(dataset.adjacency.indptr),
    )
    return network_view.scene(_CANVAS, "Who is on which side", dataset, placed, look, Behaviour())


sides_picture = page.add(
    Panel(
        "sides_picture",
        _draw_picture,
        lambda view: _inferred(view, focused=True).tables["accounts"],
        analyses=("infer-labels", "layout"),
    )
)


@page.panel
def sides_spotlight(view: View) -> Children:
    if not (account := chosen_account(view)):
        return network_view.spotlight(_CANVAS)
    return network_view.spotlight(_CANVAS, [account], network_view.layout(view))


@page.panel
def marker(view: View) -> Children:
    if not (account := chosen_account(view)):
        return None
    verdict = "Its side is not known."
    with suppress(UnsuitableDataError):
        row = _inferred(view).tables["accounts"].iloc[view.dataset.row_of(account)]
        sure = "known" if row["known"] else f"with probability {percent(row['probability'])}"
        verdict = f"{for_page(row['label'], 40)}, {sure}."

    def button(text: str, side: str, **more: Any) -> html.Button:
        change = _marking(view, {account: side})
        return change_button(for_page(text, 24), change, "beliefs-mark", **more)

    sides = [
        button(side, side, style={"borderColor": colour})
        for side, colour in list(_colours(view).items())[: len(STRONG)]
    ]
    label: dict[str, Any] = {"aria-label": "Another side", "placeholder": "Another side"}
    other = [
        dmc.TextInput(name="side", size="xs", flex=1, **label),
        html.Button("Mark", className="button"),
    ]
    return html.Div(
        [
            html.H2(for_page(account_label(view.dataset, account), 60)),
            html.P(verdict),
            html.Div(
                ["Mark as", *sides, button("No mark", "") if account in _marks(view) else None],
                className="row control",
            ),
            action_form("mark_account", other, account=account),
        ],
        className="stack",
    )


@page.action
def mark_account(view: View, fields: dict[str, str]) -> None:
    """A side that is there already is that side, however it is capitalised."""
    typed = fields["side"].strip()
    side = next((each for each in _colours(view) if each.casefold() == typed.casefold()), typed)
    raise RedirectError(_marking(view, {fields["account"]: side}))


@page.table
def check_next(view: View) -> Listing:
    accounts = _inferred(view, focused=True).tables["accounts"]
    ranked = accounts[~accounts["known"]].nlargest(50, "worth_checking")
    return Listing(
        "Check next",
        ranked,
        [Column("label", "Guess", width=1.7), Column("probability", "Sure", ".0%", width=1.1)],
        "Unsure accounts with many unsure partners.",
        labels=account_labels(ranked),
        sets="account",
        height="auto",
    )


@page.chart("infer-labels")
def calibration(view: View) -> Chart | None:
    to_accounts = partial(pick, ANALYSIS, "held_out", "band", **_settings(view))
    return charts.calibration(_inferred(view), to_accounts)


@page.chart("infer-labels")
def couplings(view: View) -> Chart | None:
    return charts.couplings(_inferred(view))


@page.table
def inferred_labels(view: View) -> Listing:
    accounts = _inferred(view, focused=True).tables["accounts"]
    inferred = accounts[~accounts["known"]].sort_values("probability", ascending=False)
    columns = [
        Column("label", "Label", width=1.5),
        Column("probability", "Probability", ".1%"),
        Column("runner_up", "Runner-up", width=1.5),
        Column("degree", "Partners", ",d"),
        Column("worth_checking", "Worth checking", ".2f", _WORTH),
    ]
    return Listing(
        "Inferred labels", inferred, columns, labels=account_labels(inferred), sets="account"
    )


@page.panel
def sides_method(view: View) -> Children:
    return methods([_inferred(view)])
