"""The second tab: one tree over time, beside the shapes of all."""

from contextlib import suppress

import pandas as pd
from dash import html

from analytics.amplification import conversations
from analytics.amplification.cascades import TreeKind
from analytics.amplification.post_groups import CAMP, EMOTION
from analytics.core.dataset import positions
from analytics.core.errors import UnsuitableDataError
from components.charts.amplification import trees as charts
from components.charts.amplification.leaders import opening_words
from components.charts.amplification.trees import TREE
from components.charts.chart import Chart
from components.framework.page import Children
from components.framework.view import View, once_a_draw
from components.widgets import cards, terms
from components.widgets.controls import dropdown
from components.widgets.posts import in_conversation
from components.widgets.table import Column, Listing, cut_note
from pages.amplification import post_groups
from pages.amplification.options import BREADTH, MEANINGS, VIRALITY, lacking, page
from workspace.user_text import account_labels

_COLOUR, _PLAIN = "colour_by", "none"
_LISTED = 100


def layout(view: View) -> list[Children]:
    return [
        extent.slot("bare"),
        html.Div([tree_kind.slot("quiet"), tree_colour.slot("quiet")], className="toolbar"),
        html.Div([tree.slot("major"), shapes.slot("quiet minor")], className="cards"),
        every_tree.slot("quiet"),
        trees_method.slot("quiet"),
    ]


@once_a_draw
def _trees(view: View) -> pd.DataFrame:
    """Those of the chosen kind that grew, the largest first."""
    trees = view.result(conversations.ANALYSIS).tables["trees"]
    return trees[(trees["kind"] == post_groups.chosen_kind(view)) & (trees["size"] > 1)]


@once_a_draw
def _chosen(view: View) -> pd.Series:
    trees, nodes = _trees(view), view.result(conversations.ANALYSIS).tables["posts"]
    named = nodes[(nodes["id"] == view.value(TREE)) & (nodes["kind"] == trees["kind"].iat[0])]
    return trees.iloc[int(trees["root"].isin(named["root"]).argmax())]


def _usual_colour(view: View, kind: TreeKind) -> str:
    """Reposts all have their original's emotion."""
    wanted = EMOTION if kind == "reply" else CAMP
    return wanted if wanted in post_groups.choices(view.whole) else _PLAIN


def _posts_named(view: View, ids: pd.Series) -> pd.DataFrame:
    """`who` and `words`, for posts that may be absent."""
    dataset = view.dataset
    posts = dataset.posts[["author", "text"]].reindex(positions(ids, dataset.posts["id"]))
    who = account_labels(dataset.accounts[["id", "name"]].reindex(dataset.rows_of(posts["author"])))
    found = {
        "who": who.fillna("Not known").array,
        "words": opening_words(posts["text"]).fillna("").array,
    }
    return pd.DataFrame(found, ids.index)


@page.panel
def extent(view: View) -> Children:
    result, kind = view.result(conversations.ANALYSIS), post_groups.chosen_kind(view)
    if not (found := charts.extent(result, kind)):
        return lacking("replies or reposts that name their post")
    detail = [charts.usual_shape(result, kind), *(result.notes if kind == "repost" else ())]
    return cards.finding(terms.explained(found.headline, MEANINGS), " ".join(detail))


@page.panel
def tree_kind(view: View) -> Children:
    return post_groups.kind_control(view)


@page.panel
def tree_colour(view: View) -> Children:
    if _trees(view).empty:
        return None
    offered = {_PLAIN: "Nothing"} | post_groups.choices(view.whole)
    usual = _usual_colour(view, post_groups.chosen_kind(view))
    return html.Div(
        dropdown(view, _COLOUR, offered, usual, label="Colour by", w="14rem"), className="control"
    )


@page.chart("conversations")
def tree(view: View) -> Chart | None:
    if _trees(view).empty:
        return None
    shape, by = _chosen(view), view.value(_COLOUR)
    kind = shape["kind"]
    by = by if by in (_PLAIN, *post_groups.choices(view.whole)) else _usual_colour(view, kind)
    nodes = view.result(conversations.ANALYSIS).tables["posts"]
    nodes = nodes[nodes["kind"] == kind].reset_index(drop=True)
    nodes, groups = charts.thinned(nodes[nodes["root"] == shape["root"]]).assign(group=None), None
    if by != _PLAIN:
        with suppress(UnsuitableDataError):  # such as too few texts for topics
            compared, groups = post_groups.grouped(view, by, kind)
            nodes["group"] = compared.tables["posts"]["group"]
    nodes = nodes.join(_posts_named(view, nodes["id"]))
    absent = None if shape["root_in_data"] else shape["root"]
    return charts.tree(
        nodes,
        shape,
        groups,
        lambda it: in_conversation(shape["first_reply"] if it == absent else it),
    )


@page.chart("conversations")
def shapes(view: View) -> Chart | None:
    return charts.shapes(_trees(view), _chosen(view)) if len(_trees(view)) > 1 else None


@page.table
def every_tree(view: View) -> Listing | None:
    if (trees := _trees(view)).empty:
        return None
    kind = trees["kind"].iat[0]
    shapely = ["depth", "breadth", "structural_virality"] if trees["depth"].max() > 1 else []
    leading = [trees[name].nlargest(_LISTED).index for name in ("size", *shapely)]
    shown = trees.loc[sorted({row for each in leading for row in each})]
    # An absent original is known by a copy of it.
    is_known = shown["root_in_data"] | (kind == "reply")
    roots = _posts_named(view, shown["root"].where(is_known, shown["first_reply"]))
    labels = (roots["who"] + ": " + roots["words"]).str.removesuffix(": ")
    labels = labels.where(shown["root_in_data"], roots["words"].replace("", "(Not in the data)"))
    columns = [
        Column("size", "Posts", ",d"),
        Column("accounts", "Accounts", ",d"),
        Column("depth", "Depth", ",d", "The longest chain beneath the first post."),
        Column("breadth", "Breadth", ",d", BREADTH),
        Column("structural_virality", "Virality", ".2f", VIRALITY),
        Column("to_first", "First (min)", ",.1f", "Minutes to the first reply or repost."),
        Column("to_half", "Half (min)", ",.1f", "Minutes until it had half its posts."),
    ]
    minutes = {"to_first": "seconds_to_first_reply", "to_half": "seconds_to_half_size"}
    return Listing(
        title=f"The {charts.TREE_NOUNS[kind]}s",
        caption=f"{cut_note(shown, trees)}Click a row to draw it.",
        data=trees,
        shown=shown.assign(**{name: shown[column] / 60 for name, column in minutes.items()}),
        labels=labels,
        labelled="First post",
        label_width=4.5,
        columns=columns,
        leads_to={row: {TREE: each} for row, each in shown["first_reply"].items()},
        height=min(340, 30 * len(shown) + 80),
    )


@page.panel
def trees_method(view: View) -> Children:
    return cards.methods([view.result(conversations.ANALYSIS)])
