"""One community at a glance, with the means to focus on it and to rename it."""

from typing import Any

import pandas as pd
from dash import html

from analytics.core.analysis import Result
from components.charts.wording import counted, number, percent
from components.framework.links import action_form, change_button, name_field
from components.framework.page import Children
from components.framework.view import PAGE
from components.widgets import terms
from components.widgets.cards import facts, figures, folded, with_commas
from components.widgets.partition import Partition
from components.widgets.terms import term
from workspace.user_text import account_labels, for_page

DENSITY = "The share of possible ties between members that exist."
RECIPROCITY = "The share of ties between members that are returned."
SIMMELIAN_SHARE = "The share of tied pairs of members whose tie is Simmelian."
EI_INDEX = "From −1, if members are tied only to each other, to +1, if only to outsiders."

_WORDS, _LEADERS = 8, 3


def community_card(
    profiles: Result, partition: Partition, community: int, *, is_focus: bool
) -> html.Section:
    profile = profiles.tables["profiles"].iloc[community - 1]
    accounts = profiles.tables["accounts"]
    members = accounts[accounts["community"] == community]
    name = for_page(partition.name(community), 80)
    rename = action_form("rename_community", name_field(name, "Rename"), community=str(community))
    focus = change_button(
        "✓ In focus" if is_focus else "Focus",
        {"focus": None} if is_focus else partition.pick(community),
        "button",
        title="Show only this community on every page",
    )
    size = f"{counted(len(members), 'account')}, {percent(len(members) / len(accounts))} of all"
    if profile["hop_skippers"]:
        skippers = term(counted(profile["hop_skippers"], "hop-skipper"), terms.HOP_SKIPPER)
        size_line: Children = [f"{size} · ", skippers]
    else:
        size_line = size
    style: Any = {"--colour": partition.colour(community)}
    return html.Section(
        [
            html.H2(name, title=name),
            html.P(size_line, className="soft"),
            figures(_figures(profile)),
            facts(_words(profiles, community) | _leaders(members) | _activity(profile)),
            html.Div([focus, folded("Rename", rename, "popover")], className="row"),
        ],
        className="card community" + " in-focus" * is_focus,
        style=style,
    )


def _figures(profile: pd.Series) -> list[tuple[Any, str]]:
    shares = (
        ("density", "Density", DENSITY),
        ("reciprocity", "Returned", RECIPROCITY),
        ("simmelian_share", "Simmelian", SIMMELIAN_SHARE),
    )
    shown = [
        (term(label, meaning), percent(profile[column]).replace("under ", "<"))
        for column, label, meaning in shares
        if pd.notna(profile[column])
    ]
    if pd.notna(profile["ei_index"]):
        shown.append((term("E-I index", EI_INDEX), f"{profile['ei_index']:+.2f}".replace("-", "−")))
    return shown


def _words(profiles: Result, community: int) -> dict[str, list[Any]]:
    table = profiles.tables.get("words")
    words = [] if table is None else table["word"][table["community"] == community].tolist()
    return {"Says": [for_page(", ".join(words[:_WORDS]))] if words else []}


def _leaders(members: pd.DataFrame) -> dict[str, list[Any]]:
    leading = members.nlargest(_LEADERS, "partners_inside")
    links = [
        change_button(for_page(label, 28), {PAGE: "/network", "account": account})
        for account, label in zip(leading["id"], account_labels(leading), strict=True)
    ]
    label = "Led by" if leading["partners_inside"].any() else "Includes"
    return {label: with_commas(links)}


def _activity(profile: pd.Series) -> dict[str, list[Any]]:
    def means(*measures: str) -> list[str]:
        written = [
            f"{number(round(profile[column], 1))} {measure.removesuffix('_received')}"
            for measure in measures
            if (column := f"{measure}_per_member") in profile
        ]
        return [f"{' and '.join(written)} per member"] if written else []

    return {"Writes": means("posts"), "Gets": means("replies_received", "reposts_received")}
