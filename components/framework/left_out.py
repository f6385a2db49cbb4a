"""Accounts that the address names and the scope leaves out.

A page carries on as if they were not named, and one sentence above it says so. The address keeps
them, so they are back as soon as the scope is wider.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

import pandas as pd
from dash import html

from components.charts.wording import in_a_sentence, listed
from components.framework.links import change_button
from components.framework.view import Change, View
from workspace.user_text import account_label, for_page

_MOST_NAMED = 3
# The keys of each part of the scope, and how it leaves an account out.
_CAUSES = {
    ("without_bots",): "with the likely bots",
    ("without_coordinated", "coordination_settings"): "with the groups that act together",
    ("without",): "by your choice",
    ("since", "until"): "by the chosen dates",
    ("tie_types",): "by the chosen tie types",
    ("words",): "by the chosen words",
    ("languages",): "by the chosen languages",
    ("within",): "by the refit",
}


@dataclass(frozen=True)
class Named:
    """Accounts that a page's keys name."""

    accounts: Iterable[str | None]
    # What the page does without them. It follows "so".
    instead: str
    # The change of address that drops some of them.
    without: Callable[[list[str]], Change]

    @classmethod
    def by(cls, view: View, key: str, instead: str) -> "Named":
        return cls([view.value(key)], instead, lambda _: {key: None})


def in_scope(view: View, accounts: Iterable[str | None]) -> list[str]:
    given = list(dict.fromkeys(filter(None, accounts)))
    if not given:  # a page may be open without data
        return []
    rows = view.dataset.rows_of(pd.Series(given, dtype="str"))
    return [account for account, row in zip(given, rows, strict=True) if row >= 0]


def chosen_account(view: View, key: str = "account") -> str | None:
    """The account that a key names, unless the scope leaves it out."""
    return next(iter(in_scope(view, [view.value(key)])), None)


def notice(view: View, named: Iterable[Named], *, needs_focus: bool) -> html.Div | None:
    """With nothing in focus there is nothing to show, so it covers a page that needs one."""
    kind, _, account = (view.value("focus") or "").partition(":")
    focus = Named([account] * (kind == "account"), "nothing is in focus", lambda _: {"focus": None})
    lacking = [(each, gone) for each in (focus, *named) if (gone := _gone(view, each.accounts))]
    if not lacking:
        return None
    first, accounts = lacking[0]
    forget = {key: value for each, gone in lacking for key, value in each.without(gone).items()}
    them = "it" if len(accounts) == 1 else "them"
    buttons = [change_button(f"Go on without {them}", forget, "button")]
    if causes := next(_ways_back(view, accounts), None):
        why = f"{_who(view, accounts)} left out {listed([_CAUSES[keys] for keys in causes])}"
        widen = {key: None for keys in causes for key in keys}
        buttons.insert(0, change_button(f"Bring {them} back", widen, "button primary"))
    else:
        why = "The address names an account that is not in this data"
    parts = [html.Span(f"{why}, so {first.instead}."), html.Div(buttons, className="row")]
    covering = " covering" * (first is focus and needs_focus)
    return html.Div(html.Div(parts, className=f"notice left-out{covering}", role="status"))


def _gone(view: View, accounts: Iterable[str | None]) -> list[str]:
    given = dict.fromkeys(filter(None, accounts))
    present = set(in_scope(view, given))
    return [account for account in given if account not in present]


def _ways_back(view: View, accounts: list[str]) -> Iterator[tuple[tuple[str, ...], ...]]:
    """Parts of the scope without which these accounts are back, the fewest first."""
    if (view.whole.rows_of(pd.Series(accounts, dtype="str")) < 0).any():
        return
    in_use = [keys for keys in _CAUSES if any(map(view.value, keys))]
    for count in range(1, len(in_use) + 1):
        for causes in combinations(in_use, count):
            dropped = {key for keys in causes for key in keys}
            query = {key: value for key, value in view.query.items() if key not in dropped}
            if not _gone(View(view.workspace, view.path, query), accounts):
                yield causes


def _who(view: View, accounts: list[str]) -> str:
    if len(accounts) > _MOST_NAMED:
        return f"{len(accounts):,} chosen accounts are"
    names = listed([in_a_sentence(for_page(account_label(view.whole, a), 40)) for a in accounts])
    names = names.replace("account ", "Account ", 1) if names.startswith("account ") else names
    return f"{names} {'is' if len(accounts) == 1 else 'are'}"
