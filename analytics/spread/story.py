"""The posts of one story in a dataset, and their number over time."""

from typing import Literal
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
from pydantic import Field

from analytics.core.analysis import Context, DatasetInputs, Result, check_needs
from analytics.core.dataset import Dataset, positions
from analytics.core.errors import InputError, UnsuitableDataError
from analytics.core.params import Params
from analytics.core.periods import stray_dates
from analytics.core.selection import Selection, mentioning
from analytics.text.reposts import Reposts
from analytics.text.settled import TopicSettings

THREAD, EMOTION, REPOSTS, EVERY_POST = "thread:", "emotion:", "reposts:", "*"

Step = Literal["auto", "hour", "day", "week", "month", "year"]

# Each step's pandas period, and the longest span in days for which it is the automatic one.
_STEPS = {
    "hour": ("h", 6),
    "day": ("D", 1100),
    "week": ("W-SUN", 4000),
    "month": ("M", 15_000),
    "year": ("Y", np.inf),
}
_MOST_STEPS = 10_000
_QUIET_SHARE = 0.04
# Steps taken to precede a story's first post, lest a short curve's own rise pass for its quiet.
_SILENCE_BEFORE = 20


class ThreadParams(Params):
    topics: TopicSettings = Field(
        "",
        title="Topic settings",
        description="The settings of the topics analysis that numbers the threads, such as "
        "period=1M&k=5.",
    )


class StoryParams(ThreadParams):
    term: str = Field(
        "",
        max_length=200,
        title="Story",
        description="Words or #hashtags joined by commas, thread:NUMBER, emotion:NAME, "
        "reposts:ID for a post with its reposts, by its id or one of theirs, or * for every "
        "post. With a term, INPUT is a dataset.",
    )
    emotion: str = Field(
        "", max_length=50, title="Emotion", description="Count only its posts with this emotion."
    )


def threads_of(dataset: Dataset, params: ThreadParams, context: Context) -> Result:
    from analytics.topics.api import TOPICS

    settings = TOPICS.params.parse(dict(parse_qsl(params.topics)))
    return context.result(TOPICS, DatasetInputs(dataset), settings)


def with_thread_methods(
    result: Result, dataset: Dataset | None, params: StoryParams, context: Context
) -> Result:
    """Where the story is a thread, the methods must say how that was found."""
    is_thread = params.term.strip().startswith(THREAD)
    return (
        result.built_on(threads_of(dataset, params, context)) if dataset and is_thread else result
    )


def emotions_of(dataset: Dataset, params: ThreadParams, context: Context) -> Result:
    from analytics.emotions.api import tagged_posts

    return tagged_posts(dataset, dict(parse_qsl(params.topics))["meaning"], context)


def check_dated(dataset: Dataset, *, by_text: bool = True) -> None:
    check_needs("Following a story", ("text",) if by_text else (), dataset)
    if dataset.posts["time"].isna().all():
        raise UnsuitableDataError("Following a story needs posts with dates; this data has none.")


def story_posts(
    dataset: Dataset, focus: Dataset | None, params: StoryParams, context: Context
) -> pd.DataFrame:
    """The dated posts that tell the story, within the focus, in order of time."""
    posts, term = dataset.posts, params.term.strip()
    check_dated(dataset, by_text=term != EVERY_POST and not term.startswith(REPOSTS))
    chosen = posts["time"].notna().to_numpy() & ~stray_dates(posts["time"])
    if term.startswith(THREAD):
        threads = threads_of(dataset, params, context).tables["posts"]["thread"]
        chosen &= (threads.astype("str") == term.removeprefix(THREAD)).to_numpy()
    elif term.startswith(EMOTION):
        chosen &= _feeling(dataset, term.removeprefix(EMOTION), params, context)
    elif term.startswith(REPOSTS):
        chosen &= Reposts.of(dataset).story_of(term.removeprefix(REPOSTS))
    elif term != EVERY_POST:
        chosen &= _using(posts, Selection.parse({"words": term}).words)
    if params.emotion:
        chosen &= _feeling(dataset, params.emotion, params, context)
    if focus is not None:
        chosen &= positions(posts["id"], focus.posts["id"]) >= 0
    if not chosen.any():
        feeling = f" with the emotion '{params.emotion}'" * bool(params.emotion)
        raise InputError(f"No dated post in this selection matches '{term}'{feeling}; try another.")
    return posts[chosen]


def _using(posts: pd.DataFrame, words: tuple[str, ...]) -> np.ndarray:
    """An export may list a post's hashtags without keeping them in its text."""
    chosen = mentioning(posts["text"], words) if words else np.zeros(len(posts), bool)
    if tags := tuple(word[1:] for word in words if word.startswith("#") and word[1:]):
        chosen = chosen | mentioning(posts["hashtags"], tags)
    return chosen


def _feeling(dataset: Dataset, emotion: str, params: ThreadParams, context: Context) -> np.ndarray:
    tagged = emotions_of(dataset, params, context)
    if emotion.lower() not in (labels := tagged.summary["labels"]):
        raise InputError(f"There is no emotion '{emotion}'; there are: {', '.join(labels)}.")
    return (tagged.tables["posts"]["emotion"] == emotion.lower()).to_numpy()


def counted(times: pd.Series, dataset: Dataset, step: Step) -> pd.Series:
    """How many of these times fall in each step, from the first to the end of the data."""
    every = dataset.posts["time"][~stray_dates(dataset.posts["time"])].dropna().dt.tz_localize(None)
    span = (every.max() - every.min()) / pd.Timedelta(days=1)
    has_hours = (every != every.dt.normalize()).any()
    fitting = [name for name, (_, longest) in _STEPS.items() if span <= longest]
    automatic = fitting[fitting[0] == "hour" and not has_hours]
    name = automatic if step == "auto" else step
    times = times.dt.tz_localize(None)
    periods = times[times.between(every.min(), every.max())].dt.to_period(_STEPS[name][0])
    if periods.empty:
        return pd.Series([], pd.DatetimeIndex([]), float)
    first, last = periods.min(), every.max().to_period(_STEPS[name][0])
    if last.ordinal - first.ordinal > _MOST_STEPS:
        raise InputError(
            f"One value per {name} would make over {_MOST_STEPS:,}; use a longer step."
        )
    # A week or a month that the data stops within would look like a fall in interest.
    is_cut_short = name in ("week", "month") and every.max().date() < last.end_time.date()
    whole = pd.period_range(first, max(first, last - int(is_cut_short)))
    counts = periods.value_counts().reindex(whole, fill_value=0).astype(float)
    return counts.set_axis(whole.to_timestamp().as_unit("us"))


def main_wave(values: np.ndarray) -> slice:
    """The steps around the highest stretch, out to where the story falls quiet on either side."""
    around = np.convolve(values, np.ones(5) / 5, "full")[2:-2]
    peak, usual = int(np.argmax(around)), np.quantile(np.pad(around, (_SILENCE_BEFORE, 0)), 0.25)
    quiet = np.flatnonzero(around <= usual + _QUIET_SHARE * (around[peak] - usual))
    start = int(quiet[quiet < peak].max(initial=0))
    stop = int(quiet[quiet > peak].min(initial=len(values))) + 3
    return slice(start + int(np.argmax(values[start:] > 0)), min(stop, len(values)))
