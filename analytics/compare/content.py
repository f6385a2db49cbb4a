"""How two sides differ in who writes, and in their words, topics, emotions and sentiment."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
from scipy import sparse

from analytics.compare.estimates import resting_on, share_contrast
from analytics.compare.params import CompareParams
from analytics.compare.sides import CompareInputs, Side, differ_in_dates
from analytics.core.analysis import Context, DatasetInputs, Result
from analytics.core.dataset import Dataset, positions
from analytics.core.errors import UnsuitableDataError
from analytics.core.units import Units
from analytics.emotions.api import UNTAGGED, has_sentiment, tagged_posts
from analytics.stats.intervals import marks_of
from analytics.text.copies import units_of
from analytics.text.own_words import own_words
from analytics.text.terms import post_texts, term_matrix
from analytics.topics.api import TOPICS, in_one_period

_FEWEST_USES = 5


@dataclass
class Content:
    """The posts of both sides, as rows of the one dataset on which the models are fitted."""

    pool: Dataset
    rows: tuple[np.ndarray, np.ndarray]
    units: Units
    by_date: bool
    context: Context
    # Threads are fitted period by period, so a side of other dates would lack most by construction.
    pools_topics: bool
    # The results that were drawn on.
    used: list[Result] = field(default_factory=list)
    thread_names: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, a: Side, b: Side, scope: Dataset, context: Context) -> "Content":
        ids = [side.dataset.posts["id"] for side in (a, b)]
        if a.is_other_data or b.is_other_data:
            ids = ["a" + ids[0], "b" + ids[1]]
            columns = ["author", "time", "text"]
            posts = [
                side.dataset.posts[columns].assign(id=own)
                for side, own in zip((a, b), ids, strict=True)
            ]
            scope = Dataset.build(posts=pd.concat(posts))
        first, second = (positions(own, scope.posts["id"]) for own in ids)
        units, pools_topics = units_of(scope.posts), a.has_own_dates or b.has_own_dates
        return cls(scope, (first, second), units, differ_in_dates(a, b), context, pools_topics)

    @property
    def texts(self) -> tuple[np.ndarray, np.ndarray]:
        """The text unit of each side's posts."""
        return self.units.text[self.rows[0]], self.units.text[self.rows[1]]

    def differences(self, inputs: CompareInputs, params: CompareParams) -> Iterator[pd.DataFrame]:
        if not all(map(len, self.rows)):
            return
        posts = self.pool.posts
        if min(posts["author"].iloc[rows].nunique() for rows in self.rows) > 1:
            yield self._of_categories("writing", posts["author"])
        if "text" not in self.pool.contents:
            return
        self.context.progress(0.2, "Counting words")
        own = posts.assign(text=own_words(posts["text"], self.pool.accounts["id"]))
        terms = term_matrix(post_texts(own), min_posts=_FEWEST_USES)
        yield self._of_columns(
            "word", terms.vocabulary, terms.counts > 0, np.ones(len(posts), bool)
        )

        settings = TOPICS.params.parse(dict(parse_qsl(params.topics)))
        tagged = tagged_posts(self.pool, settings.meaning, self.context, inputs.model)
        self.used.append(tagged)
        for kind in ("emotion", "sentiment") if has_sentiment(tagged) else ("emotion",):
            tags = tagged.tables["posts"][kind]
            yield self._of_categories(kind, tags, counted=(tags != UNTAGGED).to_numpy())

        with suppress(UnsuitableDataError):  # too little text for topics
            if self.pools_topics:
                topics = in_one_period(self.pool, settings, self.context)
            else:
                topics = self.context.result(TOPICS, DatasetInputs(self.pool), settings)
            self.used.append(topics)
            threads = topics.tables["threads"]
            self.thread_names = dict(
                zip(threads["thread"].astype("str"), threads["name"], strict=True)
            )
            yield self._of_categories("topic", topics.tables["posts"]["thread"])

    def _of_categories(
        self, kind: str, labels: pd.Series, counted: np.ndarray | None = None
    ) -> pd.DataFrame:
        counted = np.ones(len(labels), bool) if counted is None else counted
        codes, keys = pd.factorize(labels.where(counted))
        return self._of_columns(kind, keys, marks_of(codes, len(keys)), counted)

    def _of_columns(
        self, kind: str, keys: Sequence[object], marks: sparse.csr_array, counted: np.ndarray
    ) -> pd.DataFrame:
        """Each column's share of the counted posts."""
        a, b = (rows[counted[rows]] for rows in self.rows)
        if not len(a) or not len(b) or not len(keys):
            return pd.DataFrame()
        rows, side = np.concatenate([a, b]), np.repeat([0, 1], [len(a), len(b)])
        # An author's share cannot be clustered by author.
        is_writing = kind == "writing"
        units = self.units[rows].by_day() if is_writing else self.units[rows]
        found = share_contrast(
            kind, keys, marks[rows], units, side, by_date=self.by_date and not is_writing
        )
        read = min(len(a) / len(self.rows[0]), len(b) / len(self.rows[1]))
        return resting_on(found, units.support(read))
