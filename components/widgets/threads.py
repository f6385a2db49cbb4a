"""The threads of topics that every page shares."""

import pandas as pd

from analytics.topics import timeline
from components.charts.topics.threads import Threads
from components.framework.open_items import by_id
from components.framework.view import Change, View
from components.widgets.groupings import THREADS, looks

THREAD = "Topics from different periods that are close enough to be one story."


def current_threads(view: View) -> Threads:
    """The threads that the address describes, under the names that the user gave."""
    given = looks(view, THREADS)
    return Threads.of(view.result(timeline.ANALYSIS), given.names, given.strong_colours)


def thread_numbers(view: View) -> pd.Series:
    """For `Page.opens`."""
    return by_id(THREADS.result(view).tables["posts"], "thread")


def pick_thread(threads: Threads, thread: int) -> Change:
    return THREADS.pick(thread, threads.names[thread])
