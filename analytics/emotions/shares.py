"""Each emotion's or sentiment's share of texts and posts: in all, over time, and in groups."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field, field_validator

from analytics.core.analysis import Analysis, Context, FocusedInputs, Result
from analytics.core.dataset import positions
from analytics.core.errors import UnsuitableDataError
from analytics.core.findings import LEVEL, Finding, Support
from analytics.core.periods import AUTOMATIC, checked_rule, cut_periods, strays_note
from analytics.core.units import Units
from analytics.emotions import tagging
from analytics.emotions.coverage import coverage, why_unread
from analytics.emotions.model import NEUTRAL, EmotionModel
from analytics.emotions.shipped import SENTIMENTS
from analytics.stats.intervals import Shares, marks_of

NO_GROUP = -1
_PERIODS_WANTED = 36
_TEXTS_A_PERIOD = 60
_FEWEST_POSTS = 10


@dataclass(frozen=True)
class ShareInputs(FocusedInputs):
    model: EmotionModel | None = None


class ShareParams(tagging.EmotionParams):
    measure: Literal["emotion", "sentiment"] = Field(
        "emotion",
        title="Measure",
        description="Whose shares are given. The tables' column of labels has this name.",
    )
    period: str = Field(
        AUTOMATIC,
        max_length=400,
        title="Period",
        description="auto, a length such as 1D, 2W or 1M, or dates at which to cut.",
    )

    _checked = field_validator("period")(checked_rule)


@dataclass(frozen=True, eq=False)
class Tagged:
    """The tagged posts in the focus, as numbers."""

    measure: str
    labels: tuple[str, ...]
    rows: np.ndarray  # in the scope's posts
    label: np.ndarray  # a place in `labels`
    strength: np.ndarray  # how sure the model is of it
    author: np.ndarray  # a row in the scope's accounts, or NO_GROUP
    period: np.ndarray
    units: Units
    support: Support

    def shares(
        self, group: np.ndarray, most: int | None = None, *, tested: bool = False
    ) -> pd.DataFrame:
        """A row for each label in each group, or in the `most` largest, largest first.

        With `tested`, `p_value` is the probability that any group shows so much of any label.
        """
        sizes = np.bincount(group[group != NO_GROUP])
        groups = np.flatnonzero(sizes)
        if most:
            groups = groups[np.argsort(-sizes[groups], kind="stable")[:most]]
            # Beside real groups, the wide intervals of specks would only set the scale.
            groups = groups[sizes[groups] >= min(_FEWEST_POSTS, sizes.max(initial=0) // 10)]
        place = pd.Index(groups).get_indexer(group)
        kept = place >= 0
        units, place = self.units[kept], place[kept]
        marks = marks_of(self.label[kept], len(self.labels))
        once = Shares.of(marks, units, place)
        totals, texts = sizes[groups, None], np.bincount(place, units.once(place))[:, None].round()
        has_copies = texts.sum() < len(place)
        every = Shares.of(marks, units, place, copies_once=False) if has_copies else once
        columns = {
            "posts": (every.share[: len(groups)] * totals).round().astype(int),
            "of": totals,
            **dict(zip(("share", "low", "high"), (every.share, *every.interval()), strict=True)),
            "of_texts": texts.astype(int),
            "text_share": once.share,
            **dict(zip(("text_low", "text_high"), once.interval(), strict=True)),
        }
        if tested and len(groups):
            usual, tries = (once.share * texts).sum(axis=0) / texts.sum(), once.share.size
            columns["p_value"] = np.minimum(once.above(usual, LEVEL / tries) * tries, 1)
        index = pd.MultiIndex.from_product([groups, self.labels], names=["group", self.measure])
        shape = (len(groups), len(self.labels))
        cells = {name: np.broadcast_to(each, shape).ravel() for name, each in columns.items()}
        return pd.DataFrame(cells, index).reset_index()

    def strongest(self, label: str, among: np.ndarray | bool = True) -> np.ndarray:
        """The rows of a label's posts, surest first."""
        found = np.flatnonzero((self.label == self.labels.index(label)) & among)
        return self.rows[found[np.argsort(-self.strength[found], kind="stable")]]

    def without_copies(self, rows: np.ndarray) -> np.ndarray:
        return rows[~pd.Index(self.units.text[np.searchsorted(self.rows, rows)]).duplicated()]


def _shares(inputs: ShareInputs, params: ShareParams, context: Context) -> Result:
    dataset, measure = inputs.dataset, params.measure
    result = tagging.tagged_posts(dataset, params.meaning, context, inputs.model)
    labels = SENTIMENTS if measure == "sentiment" else tuple(result.summary["labels"])
    table, languages = result.within(inputs.focus).tables["posts"], None
    if measure == "sentiment" and not tagging.has_sentiment(result):
        raise UnsuitableDataError(
            "This model has a label called sentiment, valence, language or read_by, which hides "
            "the column of that name; choose the shipped model for sentiment."
        )
    if measure == "sentiment" or inputs.model is None:
        languages = coverage(table)
    label = positions(table[measure], pd.Series(labels))
    support = tagging.support_of_tags(result.model[table.index.to_numpy()], label >= 0)
    table, label = table[label >= 0], label[label >= 0]
    if table.empty:
        why = "They have no words, or the model reads only English."
        why = why if languages is None else why_unread(languages, params.meaning)
        raise UnsuitableDataError(
            f"No post here could be tagged. {why or 'There are none.'} Widen the selection, or "
            "train a model on this language."
        )
    posts = dataset.posts.loc[table.index, ["author", "time"]]
    rows = table.index.to_numpy()
    units: Units = result.model[rows]
    wanted = int(np.clip(support.units // _TEXTS_A_PERIOD, 2, _PERIODS_WANTED))
    # Periods that were asked for are kept even where they are all copies, with wide intervals.
    counted = units.text if params.period == AUTOMATIC else np.arange(len(rows))
    periods = cut_periods(posts["time"], params.period, counted, wanted)
    strength = _strength(table, measure, labels)
    authors = dataset.rows_of(posts["author"])
    tagged = Tagged(
        measure, labels, rows, label, strength, authors, periods.of_post, units, support
    )

    overall = tagged.shares(np.zeros(len(posts), int)).drop(columns="group")
    by_period = tagged.shares(tagged.period, tested=True).rename(columns={"group": "period"})
    described = {"label": np.array(periods.labels), "start": periods.starts, "end": periods.ends}
    described |= {"middle": periods.middles, "after_gap": periods.after_gap}
    by_period = by_period.assign(**{k: v[by_period["period"]] for k, v in described.items()})
    by_author = tagged.shares(tagged.author)
    by_author.insert(0, "id", dataset.accounts["id"].array.take(by_author.pop("group").to_numpy()))
    summary: dict[str, object] = {
        "measure": measure,
        "meaning": params.meaning,
        "tagged": len(posts),
        "untagged": len((inputs.focus or dataset).posts) - len(posts),
        "shares": dict(zip(labels, overall["share"].tolist(), strict=True)),
        "texts": support.units,
        "text_shares": dict(zip(labels, overall["text_share"].tolist(), strict=True)),
        "read": support.read,
        "stray_dates": periods.strays,
        "periods": len(periods),
        "period": periods.rule,
    }
    methods = (
        f"{result.methods} Shares are given of different texts, where a text and its copies count "
        "once, and of all posts. Intervals are Wilson's at 95%, widened for copies and for authors "
        "who post more than once. They cover sampling, and not the model's mistakes. A period's "
        "share of texts was tested against that of all periods, with Bonferroni's correction for "
        "the number of periods and labels."
    )
    tables = {"overall": overall, "periods": by_period, "authors": by_author}
    if languages is not None:
        tables["languages"] = languages
    if measure == "sentiment":
        summary["valence"] = float(table["valence"].mean())
    missing = Finding("", support).missing
    notes = dict.fromkeys([*result.notes, *filter(None, [missing]), *strays_note(periods.strays)])
    return Result(summary, tables, methods, result.citations, tuple(notes), model=tagged)


def _strength(table: pd.DataFrame, measure: str, labels: tuple[str, ...]) -> np.ndarray:
    if measure == "emotion":
        return table[list(labels)].to_numpy(np.float32).max(axis=1)
    lean = table["valence"].abs().to_numpy(np.float32)
    return np.where(table["sentiment"] == NEUTRAL, 1 - lean, lean)


ANALYSIS = Analysis(
    name="emotion-shares",
    description="Each emotion's or sentiment's share, over time and by author, with intervals.",
    inputs=ShareInputs,
    params=ShareParams,
    compute=_shares,
    needs=("text",),
)
