"""One camp at a glance: its leaders, its words and its links."""

from typing import Any

import pandas as pd
from dash import html

from analytics.core.analysis import Result
from components.charts.wording import counted, percent
from components.framework.links import action_form, change_button, name_field
from components.framework.view import PAGE
from components.shell.reader import read
from components.widgets.cards import facts, folded, with_commas
from components.widgets.partition import Partition
from workspace.user_text import account_labels, for_page

_LEADERS, _WORDS, _LINKS = 5, 8, 2


def camp_card(camps: Result, partition: Partition, camp: int) -> html.Section:
    def own(table: str, most: int) -> pd.DataFrame:
        rows = camps.tables[table]
        return rows[rows["camp"] == camp].head(most)

    size, leaders = int(own("camps", 1)["size"].iat[0]), own("leaders", _LEADERS)
    buttons = [
        change_button(for_page(label, 28), {PAGE: "/network", "account": account, "colour": "camp"})
        for account, label in zip(leaders["id"], account_labels(leaders), strict=True)
    ]
    has_words = "words" in camps.tables
    words = own("words", _WORDS)["word"].tolist() if has_words else []
    # As text, since the dashboard leads nowhere outside itself.
    links = [
        html.Div(
            f"{for_page(row.link.partition('://')[2] or row.link, 38)} ({row.accounts:,})",
            title=for_page(row.link, 500),
        )
        for row in own("links", _LINKS).itertuples()
    ]
    name, focus = for_page(partition.name(camp), 80), partition.pick(camp)
    actions = [
        change_button("Focus", focus, "button", title="Show only this camp on every page"),
        change_button("Read its posts", read(focus), "button") if has_words else None,
        folded("Rename", action_form("rename_camp", name_field(name, "Rename"), camp=str(camp))),
    ]
    style: Any = {"--colour": partition.colour(camp)}
    share = percent(size / camps.summary["accounts_in_camps"])
    return html.Section(
        [
            html.H2(f"{camp}. {name}", title=name),
            html.P(f"{counted(size, 'account')}, {share} of those in camps", className="soft"),
            facts(
                {
                    "Led by": with_commas(buttons),
                    "Says": [for_page(", ".join(words))] if words else [],
                    "Shares": links,
                }
            ),
            html.Div(actions, className="row"),
        ],
        className="card community",
        style=style,
    )
