"""The `contagiousness` analysis: a dataset's threads ranked by R0, beside their emotions."""

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.special import ndtr

from analytics.core.analysis import Analysis, Context, FocusedInputs, Result
from analytics.core.citations import KERMACK_MCKENDRICK_1927
from analytics.core.dataset import Dataset, positions
from analytics.core.errors import UnsuitableDataError
from analytics.core.findings import Finding, Support, Test
from analytics.spread import story
from analytics.spread.curve import FEWEST_VALUES, Curve
from analytics.spread.fit import POOR_FIT, describe_fit
from analytics.stats.ratios import ratio
from analytics.stats.significance import bonferroni
from analytics.text.copies import text_units

_FEWEST_POSTS = 10
_REPORTED = ("r0", "r0_low", "r0_high", "gamma", "explained", "start")
_SHORTEST_RISE = 2  # steps


class RankingParams(story.ThreadParams):
    threads: int = Field(
        15, ge=1, le=100, title="Threads", description="How many of the largest threads to fit."
    )
    telling: float = Field(
        3,
        ge=0.5,
        le=100,
        title="Steps of telling",
        description="How long a teller is taken to go on (1/γ), the same for every thread. "
        "Without it, a thread's curve seldom identifies R0.",
    )


def wave_finding(sentence: str, texts: int, p: float) -> Finding:
    return Finding(sentence, Support(texts, "different texts"), Test(p, "day-to-day noise"))


def _wave_p(values: np.ndarray) -> float:
    """That busy steps would follow one another as much, were the steps in random order."""
    swings = np.log1p(values) - np.log1p(values).mean()
    alike = ratio(swings[1:] @ swings[:-1], swings @ swings) or 0
    return float(ndtr(-alike * np.sqrt(len(values))))


def thread_fit(
    posts: pd.DataFrame, dataset: Dataset, params: RankingParams, among: int
) -> dict[str, object] | None:
    """Of one thread's main wave, `among` so many that are tried. None if it is too short.

    `doubt` says why R0 is not to be believed, and is empty where it is.
    """
    values = story.counted(posts["time"], dataset, "auto")
    if len(values) < FEWEST_VALUES or not values.iloc[0]:
        return None
    whole = Curve(values, from_main_wave=True)
    stop = max(story.main_wave(values.to_numpy()).stop, whole.start + FEWEST_VALUES)
    wave = values.iloc[whole.start : stop]
    found = describe_fit(Curve(wave, gamma=1 / (params.telling * whole.step), pinned=False))
    step = values.index.searchsorted(posts["time"].dt.tz_localize(None), "right") - 1
    texts = len(np.unique(text_units(posts[(whole.start <= step) & (step < stop)])))
    p = bonferroni(_wave_p(values.to_numpy()), among)
    doubts = {
        "began suddenly": wave.argmax() < _SHORTEST_RISE,
        "fits poorly": (found["explained"] or 0) < POOR_FIT,
        "not identified": not found["r0_identified"],
        "could be noise": not wave_finding("", texts, p).holds,
    }
    doubt = next((reason for reason, applies in doubts.items() if applies), "")
    if doubts["began suddenly"]:  # with no rise to measure, any R0 would be an artefact
        found |= dict.fromkeys(("r0", "r0_low", "r0_high"))
    return {name: found[name] for name in _REPORTED} | {
        "r0_identified": not doubt,
        "doubt": doubt,
        "waves": whole.waves,
        "texts": texts,
        "p": p,
    }


def _ranking(inputs: FocusedInputs, params: RankingParams, context: Context) -> Result:
    dataset = inputs.dataset
    story.check_dated(dataset)
    topics = story.threads_of(dataset, params, context)
    tagged = story.emotions_of(dataset, params, context)
    posts = dataset.posts.assign(
        thread=topics.tables["posts"]["thread"], emotion=tagged.tables["posts"]["emotion"]
    )
    if inputs.focus is not None:
        posts = posts[positions(posts["id"], inputs.focus.posts["id"]) >= 0]
    posts = posts.dropna(subset=["time", "thread"])
    sizes = posts.groupby("thread").size().sort_values(ascending=False, kind="stable")
    largest = sizes.index[sizes >= _FEWEST_POSTS][: params.threads]
    names, labels = topics.tables["threads"].set_index("thread")["name"], tagged.summary["labels"]

    rows = []
    for done, thread in enumerate(largest):
        context.progress(done / len(largest), "Fitting each thread")
        own = posts[posts["thread"] == thread]
        if not (found := thread_fit(own, dataset, params, len(largest))):
            continue
        felt = own["emotion"].value_counts().reindex(labels, fill_value=0)
        rows.append(
            {
                "thread": int(thread),
                "name": names[thread],
                "posts": len(own),
                **found,
                **(felt / max(felt.sum(), 1)),
            }
        )
    if not rows:
        raise UnsuitableDataError(
            f"No thread has {_FEWEST_POSTS} posts over {FEWEST_VALUES} steps; widen the selection."
        )
    table = pd.DataFrame(rows).astype(
        dict.fromkeys(["r0", "r0_low", "r0_high", "explained"], float)
    )
    table = table.sort_values(["r0_identified", "r0"], ascending=False, ignore_index=True)
    return Result(
        summary={
            "threads": len(table),
            "identified": int(table["r0_identified"].sum()),
            "emotions": labels,
        },
        tables={"threads": table},
        methods=(
            "SIR (Kermack and McKendrick, 1927) was fitted by least squares to the posts of each "
            f"of the {len(table)} largest threads during its main wave, with its start and the "
            f"population estimated and 1/γ set to {params.telling:g} steps for all, so that R0 "
            "compares how fast they grew. Threads whose R0 is identified come first; that needs a "
            "wave that stands out from noise, by the autocorrelation of its counts, allowing for "
            "the number of threads (Bonferroni). News from "
            f"outside can also make a story grow, without any contagion. {tagged.methods}"
        ),
        citations=(KERMACK_MCKENDRICK_1927, *tagged.citations),
    ).built_on(topics)


ANALYSIS = Analysis(
    name="contagiousness",
    description="Topic threads ranked by their fitted R0, beside their emotions.",
    inputs=FocusedInputs,
    params=RankingParams,
    compute=_ranking,
    needs=("text", "times"),
)
