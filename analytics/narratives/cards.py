"""The `narrative-cards` analysis: each topic thread read, by rule, as a story."""

from collections.abc import Hashable
from dataclasses import asdict

import numpy as np
import pandas as pd

from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.citations import REAGAN_2016
from analytics.core.dataset import positions
from analytics.core.periods import stray_dates
from analytics.emotions.api import tagged_posts
from analytics.narratives import arcs, roles, story
from analytics.narratives.params import CardsParams
from analytics.topics.api import TOPICS

_METHODS = (
    "The cards are readings by rule, of English posts. A post praises a character where it asserts "
    "that it helps or joyfully commends it; blames it where it asserts that it harms, denounces it "
    "or clearly aims anger or disgust at it; and tells of harm where it asserts that it is harmed "
    f"or suffers. Copies count once. A part needs {roles.SEVERAL} different authors (sentences, "
    f"where the data is one account's), {roles.LEAST_SHARE:.0%} of the character's evidence, and "
    "a rate above that of the thread's other characters (Fisher's one-sided test, in that thread "
    "or also over all threads, Bonferroni-corrected for the threads, characters and parts tried). "
    "A post's mood is its probability "
    "of joy less that of its likeliest unpleasant emotion. A thread's posts were cut in order of "
    "time into up to ten stages with equally many authors, and the stages' mean moods were "
    "correlated with six plot shapes (Reagan et al., 2016). A movement is named if r is at least "
    f"{arcs.LEAST_FIT}, the mood swings by {arcs.LEAST_SWING}, and it passes a t-test on up to 30 "
    "runs of posts, adjusted for autocorrelation and Bonferroni-corrected for shapes and threads."
)


def _cards(inputs: DatasetInputs, params: CardsParams, context: Context) -> Result:
    topics = context.result(TOPICS, inputs, params.topics)
    read = context.result(story.ANALYSIS, inputs, params.reading)
    felt = tagged_posts(inputs.dataset, params.topics.meaning, context)
    context.progress(0.9, "Reading each thread")
    times = inputs.dataset.posts["time"]
    posts = read.tables["posts"].assign(
        thread=topics.tables["posts"]["thread"],
        author=inputs.dataset.posts["author"],
        time=times.mask(stray_dates(times)),
        mood=arcs.mood(felt.tables["posts"]),
    )
    cast, evidence = thread_roles(read, posts)
    stages, plots = thread_arcs(posts)
    calls = _most_told(_by_thread(read.tables["calls"], posts))
    calls = calls.drop_duplicates(["thread", "verb"], ignore_index=True)
    retold = _most_told(_by_thread(read.tables["retellings"], posts))
    retold = retold.drop_duplicates("thread").query("posts > 1")

    leads = (
        cast[~cast["people"]]
        .drop_duplicates(["thread", "part"])
        .pivot(index="thread", columns="part", values="name")
    )
    cards = topics.tables["threads"][["thread", "name", "first", "last", "posts"]]
    for more in (
        leads.reindex(columns=list(roles.PARTS)).astype("str"),
        plots,
        retold.set_index("thread").rename(columns={"posts": "retold"}),
        _read_once(posts).groupby("thread").size().rename("texts"),
        _english(posts),
    ):
        cards = cards.join(more, on="thread")
    cards = cards.fillna({"texts": 0, "english": 0})
    cards = cards.astype({"retold": "Int64", "saying": "Int64", "texts": int})
    return Result(
        summary={
            "threads": len(cards),
            "english_posts": read.summary["english_posts"],
            **{f"with_{column}": int(cards[column].count()) for column in (*roles.PARTS, "shape")},
            "shapes": {shape: int((cards["shape"] == shape).sum()) for shape in arcs.SHAPES},
        },
        tables={
            "cards": cards,
            "cast": cast.reset_index(names="casting"),
            "evidence": evidence,
            "arcs": stages,
            "calls": calls,
        },
        methods=_METHODS,
        citations=(REAGAN_2016,),
        notes=("Parts are readings by rule; check them against the evidence.", *read.notes),
        rows_are={"evidence": "posts"},
    ).built_on(topics)


def thread_roles(read: Result, posts: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The cast and its evidence. `posts` is the table of `read`, with `thread` and `author`."""
    tables = read.tables
    mentions = _by_thread(tables["mentions"].query("feelings_read"), posts)
    mentions = mentions.merge(_read_once(posts)[["id", "author"]])
    found = roles.find_evidence(tables["characters"], tables["relations"], tables["feelings"])
    evidence = roles.weigh(_by_thread(found, posts), mentions)
    cast = roles.assign_roles(evidence, mentions, _english(posts))
    evidence = evidence[evidence["reason"] != roles.IN_PASSING].drop(columns=["voice", "author"])
    return cast, evidence.merge(cast[["thread", "name", "part"]].reset_index(names="casting"))


def _by_thread(rows: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(thread=posts["thread"].array.take(positions(rows["id"], posts["id"])))
    return rows.dropna(subset="thread").astype({"thread": int}).reset_index(drop=True)


def _read_once(posts: pd.DataFrame) -> pd.DataFrame:
    return posts[posts["english"]].drop_duplicates("wording")


def _english(posts: pd.DataFrame) -> pd.Series:
    return posts.groupby("thread")["english"].mean()


def _most_told(rows: pd.DataFrame) -> pd.DataFrame:
    """Each thread's sayings with their number of `posts`, the most told first."""
    posts = rows.groupby(["thread", "saying"])["id"].transform("nunique")
    told = rows.assign(posts=posts).drop(columns="id").drop_duplicates(["thread", "saying"])
    return told.sort_values(["thread", "posts"], ascending=[True, False], kind="stable")


def thread_arcs(posts: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each thread's stages, and its plot. `posts` also have a `time` and a `mood`."""
    english = _english(posts)
    posts = _read_once(posts)[["thread", "time", "mood", "voice"]].dropna().astype({"thread": int})
    threads = {thread: arcs.staged(rows) for thread, rows in posts.groupby("thread")}
    plots = {thread: arcs.nearest_plot(rows) for thread, rows in threads.items()}
    tried = sum(plot.nearest is not None for plot in plots.values())

    def described(thread: Hashable, plot: arcs.Plot) -> dict[str, object]:
        found = plot.finding(tried, english[thread])
        shape = plot.nearest if found and found.holds else None
        return asdict(plot) | {
            "shape": shape,
            "arc": shape and arcs.SHAPES[shape].movement,
            "chance": np.minimum(plot.p_value * tried, 1),
        }

    types = {"shape": "str", "arc": "str", "nearest": "str", "fit": float, "chance": float}
    types["swing"] = float
    rows = [described(thread, plot) for thread, plot in plots.items()]
    staged = pd.concat(threads.values()) if threads else posts.assign(weight=1.0, stage=0)
    return _stages(staged), pd.DataFrame(rows, list(plots), list(types)).astype(types)


def _stages(posts: pd.DataFrame) -> pd.DataFrame:
    keys = [posts["thread"], posts["stage"]]
    share = posts["weight"] / posts["weight"].groupby(keys).transform("sum")
    part = share * posts["mood"]
    off = part - share * part.groupby(keys).transform("sum")
    by_voice = off.groupby([*keys, posts["voice"]]).sum() ** 2
    stages = posts.groupby(keys).agg(
        start=("time", "min"), end=("time", "max"), posts=("mood", "size")
    )
    voices = by_voice.groupby(level=[0, 1]).size()
    stages["mood"] = part.groupby(keys).sum()
    stages["error"] = (by_voice.groupby(level=[0, 1]).sum() * voices / (voices - 1)) ** 0.5
    stages["middle"] = posts["time"].groupby(keys).quantile(0.5, interpolation="lower")
    stages = stages.reset_index()
    # A silence is a gap where it outlasts a day and takes up a tenth of the thread's life.
    by_thread = stages.groupby("thread")
    life = by_thread["end"].transform("max") - by_thread["start"].transform("min")
    silence = stages["start"] - by_thread["end"].shift()
    return stages.assign(after_gap=(silence > life / 10) & (silence > pd.Timedelta(days=1)))


ANALYSIS = Analysis(
    name="narrative-cards",
    description="Whom each topic thread praises, blames and tells of as harmed, and its mood.",
    inputs=DatasetInputs,
    params=CardsParams,
    compute=_cards,
    needs=("text",),
)
