"""Posts that take another's topic: a repost its original's, and a short reply its parent's."""

from dataclasses import replace

import numpy as np
import pandas as pd

from analytics.core.dataset import positions
from analytics.core.patterns import LEADING_REPOSTS
from analytics.core.periods import UNDATED
from analytics.topics.corpus import Corpus
from analytics.topics.found import Found
from analytics.topics.groups import NO_TOPIC, relabelled
from analytics.topics.threads import chain
from analytics.topics.wording import Wording

MOST_WORDS = 12  # of a short reply, without its stop words
# A reply's own words say otherwise where this many of them fit another topic this well.
_OWN_WORDS, _OWN_FIT = 2, 0.2
# A text of fewer words, such as "praying", recurs in a later period without being told again.
_FEWEST_RETOLD = 3


def with_inherited(found: Found, corpus: Corpus, posts: pd.DataFrame) -> Found:
    """`found` has the topics of texts in the period in which each was first told."""
    text = corpus.text_of_post
    first_told = np.append(corpus.post_of_text[corpus.first_told], -1)[text]
    words = np.append(corpus.terms.counts @ corpus.terms.is_word, 0)[text]
    first_told[(words < _FEWEST_RETOLD) & ~np.append(corpus.is_new, True)[text]] = -1
    own = relabelled(first_told, found.topic_of_post)
    fit = found.fit_of_post[first_told] * (first_told >= 0)

    speaks = (own != NO_TOPIC) & (words >= _OWN_WORDS) & (fit >= _OWN_FIT)
    parent = positions(posts["reply_to"], posts["id"])
    source = np.where((words <= MOST_WORDS) & ~speaks, parent, -1)
    original = _originals(posts, first_told)
    topic = passed_down(own, np.where(original >= 0, original, source))
    topic[corpus.periods.of_post == UNDATED] = NO_TOPIC
    inherited = topic != own
    found = replace(
        found,
        topic_of_post=topic,
        fit_of_post=fit * ~inherited,
        has_own=own != NO_TOPIC,
        inherited=inherited,
    )
    return _in_own_periods(found, corpus.periods.of_post, corpus.wording)


def passed_down(own: np.ndarray, source: np.ndarray) -> np.ndarray:
    """Each post's topic, where it takes that of its source (or -1) if that has one."""
    topic, above = own, source
    # The topic is that of the furthest forebear with one. Each round looks twice as far up.
    for _ in range(len(own).bit_length()):
        if (above < 0).all():
            break
        higher = relabelled(above, topic)
        topic, above = np.where(higher != NO_TOPIC, higher, topic), relabelled(above, above)
    return topic.copy()


def _originals(posts: pd.DataFrame, first_told: np.ndarray) -> np.ndarray:
    """The row of each repost's original, or else of the first post with its text; otherwise -1."""
    named = np.full(len(posts), -1)
    if "repost_of" in posts:
        named = positions(posts["repost_of"].astype("str"), posts["id"])
    marked = posts["text"].str.contains(LEADING_REPOSTS).to_numpy(bool, na_value=False)
    return np.where(named >= 0, named, np.where(marked, first_told, -1))


def _in_own_periods(found: Found, period_of_post: np.ndarray, wording: Wording) -> Found:
    """A post that takes up an earlier period's topic joins what became of that topic. Where nothing
    did, the topic is carried into the post's period."""
    topic = found.topic_of_post
    late = np.flatnonzero((topic != NO_TOPIC) & (relabelled(topic, found.period) != period_of_post))
    if not len(late):
        return found
    matches = found.matches(wording)
    links = matches.links(matches.threshold())
    thread = chain(links, found.period, found.posts)[0].tolist()
    closest = links.sort_values("hellinger", kind="stable").drop_duplicates("source")
    heir = dict(zip(closest["source"], closest["target"], strict=True))

    period, copied = found.period.tolist(), list(range(len(found.topics)))
    place = {key: row for row, key in enumerate(zip(thread, period, strict=True))}
    asked, ask_of_post = np.unique(
        np.column_stack([period_of_post[late], topic[late]]), axis=0, return_inverse=True
    )
    answers = []
    for wanted, row in asked.tolist():
        while row in heir and period[heir[row]] <= wanted:
            row = heir[row]
        if (thread[row], wanted) not in place:
            place[thread[row], wanted] = len(copied)
            copied.append(row)
            period.append(wanted)
        answers.append(place[thread[row], wanted])

    grown = found.taking(np.array(copied))
    grown.topic_of_post[late] = np.array(answers)[ask_of_post]
    carried = np.arange(len(copied)) >= len(found.topics)
    burst = grown.topics["burst"] & ~carried
    return replace(grown, topics=grown.topics.assign(period=period, carried=carried, burst=burst))
