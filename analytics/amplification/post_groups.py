"""The ways to sort posts into groups: by a column, or by what another analysis found."""

from dataclasses import dataclass
from urllib.parse import parse_qsl

import pandas as pd
from pydantic import Field

from analytics.amplification.by_camp import CampParams, camp_of_each
from analytics.communities.api import communities_of
from analytics.core.analysis import Context, DatasetInputs, FocusedInputs, Result, check_needs
from analytics.core.attributes import MAX_CATEGORIES, as_text, category_columns, category_labels
from analytics.core.dataset import POST_COLUMNS, Dataset
from analytics.core.errors import InputError
from analytics.core.patterns import LINK
from analytics.emotions.api import UNTAGGED, EmotionModel, tagged_posts
from analytics.text.settled import TopicSettings

EMOTION, TOPIC, CAMP = "emotion", "topic", "camp"
OF_POSTS, OF_ACCOUNTS = "post:", "author:"

_NEVER_GROUPS = (
    *POST_COLUMNS,
    "repost_of",
    "quote_of",
    "links",
    "reposts",
    "is_repost",
    "is_retweet",
)


@dataclass(frozen=True)
class GroupInputs(FocusedInputs):
    model: EmotionModel | None = None  # the shipped one unless given


class GroupParams(CampParams):
    by: str = Field(
        "",
        max_length=200,
        title="Compare by",
        description="emotion, topic, camp, or a column as post:NAME or author:NAME; the name "
        "alone will do where it is clear. Blank puts all in one group.",
    )
    topics: TopicSettings = Field(
        "",
        description="Settings of the topics analysis, as 'period=1M&k=5'. Its meaning holds for "
        "emotions too.",
    )


def post_columns(dataset: Dataset) -> list[str]:
    """Columns of the posts with a few values that repeat, the fullest and plainest first."""
    found = {}
    for name, column in dataset.posts.items():
        if name in _NEVER_GROUPS or column.dtype.kind not in "bO":
            continue
        values = pd.Series(column.dropna().unique()).astype("str")
        if (
            2 <= len(values) < min(MAX_CATEGORIES, column.count())
            and not values.str.match(LINK).any()
        ):
            found[str(name)] = (column.hasnans, column.dtype.kind == "b", len(values))
    return sorted(found, key=found.__getitem__)


def groups_of(
    inputs: GroupInputs, authors: pd.Series, params: GroupParams, context: Context
) -> tuple[pd.Series, bool, Result | None]:
    """A group for each of `authors`, or else for each post; which of those; and what found them."""
    dataset = inputs.dataset
    by, topics = spelt_out(params.by, dataset), dict(parse_qsl(params.topics))
    if by in (EMOTION, TOPIC):
        check_needs(f"Comparing by {by}", ("text",), dataset)
    if by == EMOTION:
        found = tagged_posts(dataset, topics["meaning"], context, inputs.model)
        emotions = found.tables["posts"]["emotion"].astype("str")
        return emotions.mask(emotions == UNTAGGED), False, found
    if by == TOPIC:
        from analytics.topics.api import TOPICS

        found = context.result(TOPICS, DatasetInputs(dataset), TOPICS.params.parse(topics))
        return _numbered(found.tables["posts"]["thread"]), False, found
    if by == CAMP:
        found = communities_of(dataset, params.communities, context)
        return _numbered(pd.Series(camp_of_each(authors, dataset, found))), True, found
    if by.startswith(OF_ACCOUNTS):
        column = by.removeprefix(OF_ACCOUNTS)
        labels = category_labels(dataset, column).where(dataset.accounts[column].notna())
        return pd.Series(labels.array.take(dataset.rows_of(authors), allow_fill=True)), True, None
    if not by:
        return pd.Series("all", authors.index, dtype="str"), True, None
    return as_groups(dataset.posts[by.removeprefix(OF_POSTS)]), False, None


def as_groups(values: pd.Series) -> pd.Series:
    return as_text(values).replace("", None)


def _numbered(numbers: pd.Series) -> pd.Series:
    return numbers.astype("Int64").replace(0, pd.NA).astype("str")


def spelt_out(by: str, dataset: Dataset) -> str:
    columns = [OF_POSTS + name for name in dataset.posts]
    columns += [OF_ACCOUNTS + name for name in dataset.accounts]
    for each in (by, OF_POSTS + by, OF_ACCOUNTS + by):
        if each in ("", EMOTION, TOPIC, CAMP, *columns):
            return each
    usual = [*post_columns(dataset), *category_columns(dataset), EMOTION, TOPIC, CAMP]
    raise InputError(f"There is no column '{by}'; compare by one of: {', '.join(usual)}.")
