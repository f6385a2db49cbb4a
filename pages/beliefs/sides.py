"""Who is on which side: labels inferred from a few known accounts."""

from contextlib import suppress
from typing import Any

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import html

from analytics.analysis import Result
from analytics.attributes import NOT_GIVEN, categories_by_size, category_columns, category_labels
from analytics.beliefs.known_labels import NO_COLUMN, chosen_column, parse_marks, written_marks
from analytics.beliefs.labels import ANALYSIS
from analytics.errors import UnsuitableDataError
from analytics.layout import picture
from components import network_view, picks
from components.cards import finding, folded, methods
from components.charts import beliefs_sides as charts
from components.charts.chart import Chart
from components.charts.palette import NEUTRAL, STRONG, category_colours
from components.charts.wording import counted, percent
from components.chips import unfocused
from components.controls import control
from components.export_menu import export_buttons
from components.links import action_form, change_button
from components.network_view import Appearance, Behaviour, LegendEntry
from components.page import Children, Panel
from components.search import account_search
from components.table import Column, Listing
from components.view import Change, RedirectError, View, address_key, once_a_draw
from pages.beliefs.options import page
from workspace.user_text import account_label, account_labels, for_page

_CANVAS = "sides"
_TRIAL_PERCENT = 10
_USUAL_SIDES = ("Side A", "Side B")
_WORTH = "Its chance of being wrong, times how much doubt among its partners it would settle."


def layout(view: View) -> Children:
    columns = {name: name for name in category_columns(view.whole)} | {NO_COLUMN: "My marks only"}
    more = [
        control(view, ANALYSIS, name) for name in ("coupling", "absent_ties", "use_words", "seed")
    ]
    toolbar = [
        control(view, ANALYSIS, "column", columns, default=_column(view) or NO_COLUMN, w="10rem"),
        _column(view)
        and control(view, ANALYSIS, "known_percent", default=_usual_percent(view), w="7rem"),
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
    ]


@once_a_draw
def _column(view: View) -> str | None:
    return chosen_column(view.whole, view.value(address_key(ANALYSIS, "column")))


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


def _marks(view: View) -> dict[str, str]:
    return parse_marks(view.value(address_key(ANALYSIS, "marks")) or "")


def _marking(view: View, account: str, label: str) -> Change:
    marks = {each: side for each, side in (_marks(view) | {account: label}).items() if side}
    return {address_key(ANALYSIS, "marks"): written_marks(marks)}


def _colours(view: View) -> dict[str, str]:
    """A column's labels keep the colours that they have on other pages."""
    stated = [label for label in categories_by_size(_stated(view)) if label != NOT_GIVEN]
    sides = dict.fromkeys([*(stated or _USUAL_SIDES), *_marks(view).values()])
    return {side: colour for side, colour in category_colours(list(sides)).items() if side in sides}


@page.panel
def sides_headline(view: View) -> Children:
    try:
        result = _inferred(view)
    except UnsuitableDataError:
        return finding(
            "Mark accounts on at least two sides, and the rest will be inferred.",
            "Click an account, or search for it, and choose its side.",
        )
    summary = result.summary
    trial = summary["scored_on"] == "hidden labels"
    hidden = f"As a trial, the other labels of “{for_page(summary['column'])}” are hidden. " * trial
    marks = len(_marks(view))
    clear = change_button(f"Clear {counted(marks, 'mark')}", {address_key(ANALYSIS, "marks"): None})
    marking = clear if marks else "Click an account to mark it."
    detail = [hidden, " ".join(result.notes), unfocused(view), " ", marking]
    if summary["accuracy"] is None:
        known, inferred = counted(summary["known"], "known account"), summary["inferred"]
        return finding(
            f"From {known}, {inferred:,} more are inferred: too few known to score.", detail
        )
    return finding(charts.accuracy_finding(result).headline, detail)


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
    placed, dataset = view.result(picture.ANALYSIS, focused=False, around=None), view.dataset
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
        prominence=np.diff(dataset.adjacency.indptr),
    )
    return network_view.scene(_CANVAS, "Who is on which side", dataset, placed, look, Behaviour())


sides_picture = page.add(
    Panel(
        "sides_picture",
        _draw_picture,
        lambda view: _inferred(view, focused=True).tables["accounts"],
    )
)


@page.panel
def sides_spotlight(view: View) -> Children:
    account, ids = view.value("account"), view.dataset.accounts["id"]
    if not account or account not in ids.array:
        return network_view.spotlight(_CANVAS, [], [])
    ties = view.result(picture.ANALYSIS, focused=False, around=None).tables["ties"]
    own = ties[(ties["source"] == account) | (ties["target"] == account)]
    lit = list(zip(own["source"], own["target"], own["kind"].tolist(), strict=True))
    return network_view.spotlight(_CANVAS, [account], lit)


@page.panel
def marker(view: View) -> Children:
    account = view.value("account")
    if not account or account not in view.dataset.accounts["id"].array:
        return None
    verdict = "Its side is not known."
    with suppress(UnsuitableDataError):
        row = _inferred(view).tables["accounts"].iloc[view.dataset.row_of(account)]
        sure = "known" if row["known"] else f"with probability {percent(row['probability'])}"
        verdict = f"{for_page(row['label'], 40)}, {sure}."

    def button(text: str, side: str, **more: Any) -> html.Button:
        change = {**_marking(view, account, side), "account": None}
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
                className="row",
            ),
            action_form("mark_account", other, account=account),
        ],
        className="stack",
    )


@page.action
def mark_account(view: View, fields: dict[str, str]) -> None:
    raise RedirectError(
        {**_marking(view, fields["account"], fields["side"].strip()), "account": None}
    )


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


@page.chart
def calibration(view: View) -> Chart | None:
    return charts.calibration(_inferred(view))


@page.chart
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
