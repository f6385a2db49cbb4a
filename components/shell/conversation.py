"""For the reader: a post among its replies, and what each post drew."""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached
from dash import html

from analytics.amplification.cascades import Cascades
from analytics.core.dataset import Dataset, positions
from analytics.text.reposts import Reposts
from components.charts.wording import counted, lapse
from components.framework.links import change_button
from components.framework.view import View
from components.widgets.paging import paged
from components.widgets.posts import CONVERSATION, post_list

_A_PAGE, _DEEPEST_INDENT, _MOST_ABOVE = 25, 8, 12


@dataclass(frozen=True, eq=False)
class Responses:
    """The reposts and replies of a dataset's posts. Arrays follow its rows."""

    reposts: Reposts

    @cached_property
    def replies(self) -> Cascades:
        return Cascades.of(self.reposts, "reply")

    @cached_property
    def item(self) -> np.ndarray:
        """A number that a post shares with its reposts. A reply stands alone."""
        reposts, rows = self.reposts, np.arange(len(self.reposts.original))
        is_copy = (reposts.original >= 0) & reposts.dataset.posts["reply_to"].isna().to_numpy()
        originals = np.where(reposts.rows >= 0, reposts.rows, len(rows) + np.arange(len(reposts)))
        return np.where(is_copy, np.append(originals, -1)[reposts.original], rows)

    @cached_property
    def answers(self) -> np.ndarray:
        """Direct replies."""
        parents = self.replies.forest.parent
        return np.bincount(parents[parents >= 0], minlength=len(parents))[: len(self.item)]

    @cached_property
    def reach(self) -> np.ndarray:
        """Its copies, and all the replies beneath it."""
        return np.asarray(
            np.bincount(self.item)[self.item] + self.replies.forest.size[: len(self.item)]
        )


def responses(view: View) -> Responses:
    """Of `view.whole`, but with the words that it may withhold, by which reposts are known."""
    return _responses(view.library.selected(view.data_id, view.unnarrowed).dataset)


# Too slow on half a million posts to repeat for each page of them.
@cached(LRUCache(2), key=lambda dataset: dataset.identity, lock=Lock())
def _responses(dataset: Dataset) -> Responses:
    return Responses(Reposts.of(dataset))


def conversation(view: View, post_id: str) -> html.Div:
    """What led to the post, the post, and all beneath it. It looks beyond the selection."""
    back = change_button("Back to all the selected posts", {CONVERSATION: None})
    whole = view.whole
    node = int(positions(pd.Series([post_id], dtype="str"), whole.posts["id"])[0])
    if node < 0:
        return html.Div(
            [back, html.P("This post is not in the data.", className="soft")], className="thread"
        )
    replies = responses(view).replies
    forest, tree = replies.forest, replies.forest.in_order(replies.forest.root[node])
    place, ends = forest.place[tree], forest.place[tree] + forest.size[tree]
    above = tree[(place < forest.place[node]) & (ends > forest.place[node])]
    beneath = tree[forest.place[node] : forest.place[node] + forest.size[node]]
    is_cut = len(above) > _MOST_ABOVE
    above = np.append(above[:1], above[1 - _MOST_ABOVE :]) if is_cut else above
    nodes = np.concatenate([above[above < len(whole.posts)], beneath])
    part, pager = paged(view, "read_from", len(nodes), _A_PAGE, "post")
    shown = nodes[part]
    after = (replies.nodes["time"].iloc[shown] - replies.starts.iloc[shown]).dt.total_seconds()
    remarks = [f"after {lapse(each)}" if each > 0 else "" for each in after]
    listed = post_list(whole, whole.posts.take(shown), (), remarks, leads_on=False)
    for item, each in zip(listed.children, shown, strict=True):
        steps = int(np.clip(forest.depth[each] - forest.depth[node], 0, _DEEPEST_INDENT))
        item.style = {"marginLeft": f"{0.8 * steps}rem"}
        item.className = "asked" if each == node else "reply" if steps else "earlier"
    root = int(forest.root[node])
    sentences = [
        f"Its conversation has {counted(len(tree), 'post')}."
        if len(tree) > 1
        else "It has no replies in the data.",
        "The first is not in the data." * (root >= len(whole.posts)),
        f"Only the first and the last {_MOST_ABOVE - 1} that led to it are shown." * is_cut,
    ]
    others = len(tree) > len(nodes) and root < len(whole.posts)
    whole_tree = (
        change_button("Show all of it", {CONVERSATION: whole.posts["id"].iat[root]})
        if others
        else None
    )
    about = html.P([" ".join(filter(None, sentences)), " ", whole_tree], className="soft")
    return html.Div([back, about, listed, pager], className="thread", key=f"{post_id} {part.start}")
