"""The comparison that the address describes, in the names and colours of the other pages."""

from functools import partial
from typing import Any
from urllib.parse import parse_qsl

import pandas as pd

from analytics.communities import detection
from analytics.compare import differences
from analytics.compare.network import PER_AUTHOR, POSTS_A_DAY, TIES_A_DAY
from analytics.compare.params import REST
from analytics.compare.sides import COMMUNITY, OTHER_DATA, selection_in
from analytics.core.analysis import Result
from analytics.core.periods import WHOLE
from analytics.emotions import shares, tagging
from analytics.topics import timeline
from components.charts.compare.differences import Compared
from components.charts.palette import STRONG
from components.framework.picks import pick
from components.framework.view import PAGE, Change, View, address_key
from components.shell.chips import selection_in_words
from components.shell.reader import read
from components.widgets.colouring import attribute_colours
from components.widgets.emotions import MODEL_KEY
from components.widgets.groupings import THREADS, looks
from components.widgets.partition import current_partition
from workspace.library import STORED_PREFIX

ANALYSIS = differences.ANALYSIS

_OF_ACTIVITY = (POSTS_A_DAY, TIES_A_DAY, PER_AUTHOR)


def comparison(view: View, **overrides: Any) -> Result:
    """Its topics, communities and emotions are those that the other pages show."""
    shared: dict[str, Any] = {
        "topics": view.settings(timeline.ANALYSIS),
        # The truth changes only a partition's scores.
        "communities": view.settings(detection.ANALYSIS, without="truth"),
        "model": view.value(MODEL_KEY),
    }
    return view.result(ANALYSIS, **shared, **overrides)


def compared(view: View, **overrides: object) -> Compared:
    result, params = comparison(view, **overrides), view.params(ANALYSIS, **overrides)
    rows = result.tables["differences"]
    is_topic = rows["kind"] == "topic"
    pooled = result.summary["topics_pooled"]
    if is_topic.any() and not pooled:
        given = looks(view, THREADS).names
        own = rows["key"].map({str(key): name for key, name in given.items()}).where(is_topic)
        labels = own.astype("str").fillna(rows["label"])
        rows = rows.assign(
            label=labels, measure=list(map(differences.measure_name, rows["kind"], labels))
        )
    a, b = params.a or result.summary["a"]["side"], params.b or result.summary["b"]["side"]
    first, second = _own_colour(view, a), _own_colour(view, b)
    colours = (first, second) if first and second and first != second else (STRONG[6], STRONG[2])
    ways_in = _way_into(view, a), _way_into(view, b)
    lead = partial(_lead, topics_pooled=pooled, ways_in=ways_in)
    return Compared(rows, (side_name(view, a), side_name(view, b)), colours, lead)


def side_name(view: View, written: str) -> str:
    if written == REST:
        return "the rest"
    if written.startswith(COMMUNITY) and written.removeprefix(COMMUNITY).isdecimal():
        return f"“{current_partition(view).name(int(written.removeprefix(COMMUNITY)))}”"
    if written.startswith(OTHER_DATA):
        return view.library.title(view.library.id_of(written.removeprefix(OTHER_DATA)))
    selection = selection_in(written)
    words = selection_in_words(view, selection, briefly=True) if selection else []
    return ", ".join(words) or view.library.title(view.data_id)


def _way_into(view: View, written: str) -> Change:
    """The change of the selection to one side. The rest is seen within the whole."""
    if written.startswith(OTHER_DATA):
        return {"data": written.removeprefix(OTHER_DATA).removeprefix(STORED_PREFIX)}
    if written.startswith(COMMUNITY):
        return current_partition(view).pick(int(written.removeprefix(COMMUNITY)))
    if selection := selection_in(written):
        return (
            {"focus": selection.focus} if written == selection.focus else dict(parse_qsl(written))
        )
    return {}


def _lead(
    row: pd.Series, *, topics_pooled: bool, ways_in: tuple[Change, Change]
) -> dict[str, object]:
    """Where a difference's mark leads: to what is behind it, or to the side that has more."""
    kind, key, more = row["kind"], row["key"], ways_in[bool(row["b_once"] > row["a_once"])]
    has_other_data = any("data" in each for each in ways_in)
    if kind == "structure":
        return {**more, PAGE: "/overview" if key in _OF_ACTIVITY else "/network"}
    within = more if has_other_data else {}
    if kind == "word":
        return {**within, **read({"words": key})}
    if has_other_data and kind in ("topic", "emotion"):
        return {**more, PAGE: f"/{kind}s"}
    if has_other_data and kind == "sentiment":
        return {**more, PAGE: "/emotions", address_key(shares.ANALYSIS, "measure"): kind}
    if kind == "topic":
        period = {"period": WHOLE} if topics_pooled else {}
        return dict(read(pick(timeline.ANALYSIS, "posts", "thread", key, row["label"], **period)))
    if kind in ("emotion", "sentiment"):
        return dict(read(pick(tagging.ANALYSIS, "posts", kind, key, key.capitalize())))
    return {**within, PAGE: "/network", "account": key}


def _own_colour(view: View, written: str) -> str | None:
    if written.startswith(COMMUNITY):
        return current_partition(view).colour(int(written.removeprefix(COMMUNITY)))
    if written.startswith("attribute:"):
        column, _, value = written.removeprefix("attribute:").partition("=")
        return attribute_colours(view, column).get(value)
    return None
