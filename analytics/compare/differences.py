"""The `compare` analysis: what differs between two sides, largest difference first."""

import numpy as np
import pandas as pd

from analytics.compare import network, random_sides
from analytics.compare.attention import attention
from analytics.compare.content import Content
from analytics.compare.estimates import VALUES
from analytics.compare.params import CompareParams
from analytics.compare.sides import (
    COMMUNITY,
    OTHER_DATA,
    CompareInputs,
    Side,
    named_inputs,
    selection_in,
    sides,
)
from analytics.core.analysis import Analysis, Context, Result
from analytics.core.citations import BENJAMINI_HOCHBERG_1995, COCHRAN_1977, COHEN_1988
from analytics.core.dataset import positions
from analytics.core.errors import UnsuitableDataError
from analytics.core.findings import LEVEL, Finding, Support, Test
from analytics.core.periods import strays_note
from analytics.core.selection import ALL_OF, Selection
from analytics.core.wording import counted
from analytics.stats.significance import q_values

# Of words, topics and accounts, this many are listed for each side.
_MOST_A_SIDE = 25
_COLUMNS = (
    *("measure", *VALUES, "effect", "q_value", "clear", "kind", "key", "label", "is_share"),
    *("by_definition", *(f"{name}_once" for name in VALUES), "a_by_chance", "b_by_chance"),
    *("units", "unit", "read", "burst", "q_of_burst"),
)
_OF_ACCOUNTS = ("attention", "writing")
_MEASURES = {
    "structure": "{}",
    "attention": "Ties to {}",
    "writing": "Posts by {}",
    "word": "Posts with “{}”",
    "topic": "Posts on “{}”",
    "emotion": "Posts tagged {}",
    "sentiment": "Posts of {} sentiment",
}
_CITATIONS = (BENJAMINI_HOCHBERG_1995, COCHRAN_1977, COHEN_1988)


def measure_name(kind: str, label: str) -> str:
    return _MEASURES[kind].format(label)


def finding_of(row: pd.Series, sentence: str = "") -> Finding:
    """A row of the table as a finding."""
    support = Support(int(row["units"]), row["unit"], row["read"])
    q_value = row["q_of_burst" if row.get("burst") else "q_value"]
    test = Test(q_value, "what two sides would differ in by chance")
    return Finding(sentence, support, test, float(np.tanh(abs(np.nan_to_num(row["effect"])))))


def _compare(inputs: CompareInputs, params: CompareParams, context: Context) -> Result:
    a, b = sides(inputs, params, context)
    content = Content.of(a, b, inputs.dataset, context)
    context.progress(0.1, "Measuring both networks")
    parts = [
        *network.structure(a, b, inputs.focus or inputs.dataset, content.texts),
        *attention(a, b, content.texts),
    ]
    parts = [part for part in (*parts, *content.differences(inputs, params)) if len(part)]
    if not parts:
        raise UnsuitableDataError(
            "These sides have no ties or posts in common to compare; choose others."
        )
    every = pd.concat(parts, ignore_index=True)
    every["by_definition"] = _by_definition(every, a, b)
    tested = ~every["by_definition"]
    every["p_of_burst"] = every.get("p_of_burst", every["p_value"]).fillna(every["p_value"])
    for p_value, q_value in (("p_value", "q_value"), ("p_of_burst", "q_of_burst")):
        by_kind = every[p_value][tested].groupby(every["kind"])
        # Each kind has its part of the 5%, so that the few emotions are not lost among the words.
        adjusted = by_kind.transform(lambda p: q_values(p.fillna(1).to_numpy(), len(p)))
        every[q_value] = (adjusted * by_kind.ngroups).clip(upper=1)
    every["clear"] = _holds(every)
    every["burst"] = _holds(every.assign(q_value=every["q_of_burst"])) & ~every["clear"]
    every["burst"] &= every["p_of_burst"] < every["p_value"]
    ranked = every.assign(tested=tested).sort_values(
        ["clear", "burst", "tested", "effect"], key=abs, ascending=False, kind="stable"
    )
    listed = ranked.groupby(["kind", np.sign(ranked["difference_once"])]).head(_MOST_A_SIDE)
    labels = _labels(listed, a, b, content.thread_names)
    listed.insert(0, "measure", list(map(measure_name, listed["kind"], labels)))
    table = listed.assign(label=labels).reindex(columns=list(_COLUMNS))

    methods = (
        "Two selections were compared on each measure, with 95% t intervals for the difference. "
        "Shares were tested with the copies of a text counted once, and with a jackknife variance "
        "over authors, and over days as well where the sides differ in their dates. Rates a day "
        "were taken over each side's whole period, allowing for autocorrelation. Structure was "
        "compared over equal numbers of days, with the linearised variance of a ratio over "
        "accounts (Cochran, 1977), and had also to differ by more than it does between random "
        "sides of the same sizes. Differences were ranked by their size in standard deviations: "
        "Cohen's (1988) h for shares and d for means. A difference is called clear where it holds "
        f"the false discovery rate to {LEVEL:.0%} (Benjamini & Hochberg, 1995), shared equally "
        f"among the kinds of measure; {counted(tested.sum(), 'was', 'were')} tested in all."
    )
    return Result(
        summary={
            "a": _described(a),
            "b": _described(b),
            "days_of_structure": min(len(a.period), len(b.period))
            if a.period and b.period
            else None,
            "topics_pooled": content.pools_topics,
            "tested": int(tested.sum()),
            "clear": int(every["clear"].sum()),
            "bursts": int(every["burst"].sum()),
            "largest": table["measure"].iat[0] if table["clear"].any() else None,
        },
        tables={"differences": table.reset_index(drop=True)},
        methods=" ".join([methods, *(result.methods for result in content.used)]),
        citations=(*_CITATIONS, *(each for result in content.used for each in result.citations)),
        notes=tuple(_notes(a, b, inputs)),
    )


def _by_definition(rows: pd.DataFrame, a: Side, b: Side) -> pd.Series:
    """What the choice of sides settles: their own words, accounts that cannot be on both, and
    how closely tied a community is."""
    terms = [term for side in (a, b) for term in (selection_in(side.written) or Selection()).words]
    words = [word.lower().lstrip("#") for term in terms for word in term.split(ALL_OF)]
    by_date = (a.has_own_dates or b.has_own_dates) and not (a.is_other_data or b.is_other_data)
    apart = not by_date and (a.dataset.rows_of(b.dataset.accounts["id"]) < 0).all()
    is_own_word = (rows["kind"] == "word") & rows["key"].isin(words)
    is_community = any(side.written.startswith(COMMUNITY) for side in (a, b))
    is_cohesion = (rows["kind"] == "structure") & (rows["key"] != random_sides.RETURNED)
    return is_own_word | (rows["kind"].isin(_OF_ACCOUNTS) & apart) | (is_cohesion & is_community)


def _holds(rows: pd.DataFrame) -> pd.Series:
    """Rows with the same support that pass their tests stand or fall together."""
    passed = rows[rows["q_value"] < LEVEL]
    holds = pd.Series(False, rows.index)
    for _, alike in passed.groupby(["units", "unit", "read"]):
        holds[alike.index] = finding_of(alike.iloc[0]).holds
    return holds


def _labels(rows: pd.DataFrame, a: Side, b: Side, thread_names: dict[str, str]) -> pd.Series:
    accounts = pd.concat([a.dataset.accounts, b.dataset.accounts]).dropna(subset="name")
    named = accounts[positions(accounts["id"], rows["key"]) >= 0]
    of_accounts = rows["key"].map(dict(zip(named["id"], named["name"], strict=True)))
    labels = of_accounts.astype("str").where(rows["kind"].isin(_OF_ACCOUNTS))
    labels = labels.mask(rows["kind"] == "topic", rows["key"].map(thread_names).astype("str"))
    return labels.fillna(rows["key"])


def _described(side: Side) -> dict[str, object]:
    data = side.dataset
    # The other dataset may have been given as a path, which can hold a name.
    written = OTHER_DATA + data.identity if side.is_other_data else side.written
    return {
        "side": written,
        "accounts": len(data.accounts),
        "ties": data.tie_count,
        "posts": len(data.posts),
        "days": len(side.period) if side.period else None,
    }


def _notes(a: Side, b: Side, inputs: CompareInputs) -> list[str]:
    notes = list(strays_note(inputs.observed.strays if inputs.observed else 0))
    if a.period and b.period and len(a.period) != len(b.period) and len(a.dataset.accounts) > 1:
        days = min(len(a.period), len(b.period))
        notes.append(f"Structure is compared over the nearest {days:,} of each side's days.")
    shared = np.count_nonzero(positions(a.dataset.posts["id"], b.dataset.posts["id"]) >= 0)
    if shared and not (a.is_other_data or b.is_other_data):
        notes.append(f"Posts on both sides ({shared:,}) make the differences smaller.")
    return notes


ANALYSIS = Analysis(
    name="compare",
    description="What differs between two dates, groups, selections or datasets, largest first.",
    inputs=CompareInputs,
    params=CompareParams,
    compute=_compare,
    named_inputs=named_inputs,
)
