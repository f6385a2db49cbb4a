"""The card of the account or the tie that is open, and the search that opens one."""

from dash import html

from analytics.network import structure
from components.framework.left_out import Named, chosen_account
from components.framework.page import Children
from components.framework.view import View
from components.widgets.partition import current_partition
from components.widgets.search import account_search
from pages.network import account_card
from pages.network.options import measures, noun, page, placed


def search_and_card(view: View) -> list[Children]:
    find = {"account": "Find an account"}.get(noun(view), f"Find a {noun(view)}")
    slots = [card_head.slot("bare"), card_centrality.slot("quiet"), card_details.slot("quiet")]
    return [
        account_search("account", {"partner": None}, placeholder=find, **{"aria-label": find}),
        html.Div(slots, className="card details"),
    ]


@page.accounts
def named(view: View) -> list[Named]:
    return [
        Named.by(view, "ego", "the whole network is shown"),
        Named.by(view, "account", "its card is closed"),
        Named.by(view, "partner", "its tie is not shown"),
    ]


def opened(view: View) -> tuple[str | None, str | None]:
    """The account whose card is open, and its partner if the card is of their tie."""
    account = chosen_account(view)
    return account, account and chosen_account(view, "partner")


@page.panel
def card_head(view: View) -> Children:
    account, partner = opened(view)
    if not account:
        return None
    if partner:
        return account_card.tie_card(view, account, partner, measures(view).model)
    head = account_card.account_head(view, account, measures(view), current_partition(view))
    is_drawn = view.dataset.row_of(account) in placed(view).model.rows
    absent = html.P("Not in this picture; its ego network shows it.", className="soft")
    return [head, None if is_drawn else absent]


@page.panel
def card_centrality(view: View) -> Children:
    """A panel of its own, so that the card never waits for a measure of the whole network."""
    account, partner = opened(view)
    if not account or partner:
        return None
    found = view.result(structure.ANALYSIS, focused=False)
    return account_card.account_centrality(view.dataset, account, found)


@page.panel
def card_details(view: View) -> Children:
    account, partner = opened(view)
    if not account or partner:
        return None
    return account_card.account_details(view, account, measures(view), current_partition(view))
