"""Whom a thread's posts praise, blame or describe as harmed, more than they do others."""

import numpy as np
import pandas as pd

from analytics.core.findings import LEVEL, Finding, Support, Test
from analytics.core.patterns import SCHEME
from analytics.narratives import vocabulary
from analytics.narratives.assertion import ASSERTED
from analytics.narratives.feelings import AUTHOR
from analytics.narratives.peoples import is_a_people

# Each part, and what posts do to give it.
DOING = {"hero": "praise {}", "villain": "blame {}", "victim": "tell of harm to {}"}
PARTS = tuple(DOING)
SEVERAL, LEAST_SHARE = 5, 0.6

LEAST_PROBABILITY = 0.5
# "Thank you, Senator" is only manners, and a long clause is seldom all about one character.
_FEWEST_WORDS, _MOST_WORDS = 6, 30
# Past this length, an angry clause may well name someone whom it does not blame.
_PLAINLY_AIMED = 8
IN_PASSING = "is named in anger"
_WHO, _IN_ROLE = ["thread", "name"], ["name", "part"]


def find_evidence(
    characters: pd.DataFrame, relations: pd.DataFrame, feelings: pd.DataFrame
) -> pd.DataFrame:
    """`id`, `name`, the `part` that a `sentence` speaks for, and the `reason`."""
    said = relations[relations["asserted"] == ASSERTED]
    helps = said["verb"].isin(vocabulary.HELPING_VERBS)
    harms = said["verb"].isin(vocabulary.HARMING_VERBS) & said["object"].notna()
    wrongs = said["verb"].isin(vocabulary.WRONGDOING_VERBS)
    suffers = said["verb"].isin(vocabulary.SUFFERING_VERBS)
    deeds = [
        rows[["id", "sentence"]].assign(name=rows[side], part=part, reason=reason)
        for rows, side, part, reason in (
            (said[helps], "subject", "hero", "helps"),
            (said[harms | wrongs], "subject", "villain", "does harm"),
            (said[harms], "object", "victim", "is harmed"),
            (said[suffers], "subject", "victim", "suffers"),
        )
    ]
    # Joy in a place, or anger there, makes it neither hero nor villain.
    places = characters["name"][characters["kind"] == "place"]
    is_verdict = (feelings["holder"] == AUTHOR) & ~feelings["target"].isin(places)
    felt = _verdicts(feelings[is_verdict], relations)
    columns = ["id", "name", "part", "reason", "sentence"]
    evidence = pd.concat([each[columns].astype("str") for each in (*deeds, felt)])
    evidence = evidence[evidence["name"].isin(characters["name"])]
    return evidence.drop_duplicates(["id", "name", "part", "sentence"], ignore_index=True)


def _verdicts(feelings: pd.DataFrame, relations: pd.DataFrame) -> pd.DataFrame:
    """The tagger finds joy in much that is merely polite, so a hero needs words of praise too."""
    text, emotion = feelings["text"], feelings["emotion"]

    def uses(words: frozenset[str]) -> pd.Series:
        return text.str.contains(rf"(?i)\b(?:{'|'.join(sorted(words))})\b")

    length, is_named = text.str.count(" ") + 1, feelings["probability"].isna()
    is_sure = is_named | (feelings["probability"] >= LEAST_PROBABILITY)
    is_denied = uses(vocabulary.NEGATIONS) | text.str.contains("n['’]t")
    is_abuse = uses(vocabulary.ABUSE) & ~is_denied
    is_praise = uses(vocabulary.PRAISE) & ~is_denied | is_named & (length >= _FEWEST_WORDS)
    is_hostile = is_sure & emotion.isin(["anger", "disgust"])
    is_aimed = is_named & uses(frozenset(vocabulary.FELT_ADJECTIVES | vocabulary.FEELING_VERBS))
    unclear = feelings[is_hostile & ~is_aimed & ~is_abuse & (length > _PLAINLY_AIMED)]
    in_passing = feelings.index.isin(_bystanders(unclear, relations))
    is_admired = is_sure & (emotion == "joy") & is_praise
    is_asked = text.str.contains(r"\?(?:\W|$)")
    verdicts = feelings.rename(columns={"target": "name", "text": "sentence"}).assign(
        part=np.where(is_hostile | is_abuse, "villain", "hero"),
        reason=np.select(
            [in_passing, is_hostile, is_abuse],
            [IN_PASSING, "draws " + emotion, "is denounced"],
            "is praised",
        ),
    )
    return verdicts[(is_hostile | is_abuse | is_admired) & (length <= _MOST_WORDS) & ~is_asked]


def _bystanders(feelings: pd.DataFrame, relations: pd.DataFrame) -> pd.Index:
    """The rows whose target is no subject in its sentence, as in "he treats troops as props"."""
    doers = relations[["id", "subject", "sentence"]][relations["id"].isin(feelings["id"])]
    aims = feelings[["id", "target", "text"]].astype("str").reset_index(names="row")
    pairs = aims.merge(doers.astype("str").rename(columns={"subject": "target"}))
    acting = [
        pair.row
        for pair in pairs.itertuples()
        if pair.text in pair.sentence or pair.sentence in pair.text
    ]
    return feelings.index.difference(acting)


def weigh(evidence: pd.DataFrame, mentions: pd.DataFrame) -> pd.DataFrame:
    """The evidence with each text and each sentence once, and the `voice` that gives it.

    Both tables have a `thread`; `mentions` has each text once, and its `author`.
    """
    known = mentions[["id", "name", "voice", "author"]].astype({"name": "str"})
    evidence = evidence.merge(known)
    said = evidence["sentence"].str.lower().str.replace(rf"{SCHEME}\S*|\W+", "", regex=True)
    return evidence[~evidence[["thread", "name", "part"]].assign(said=said).duplicated()]


def assign_roles(
    evidence: pd.DataFrame, mentions: pd.DataFrame, english: pd.Series
) -> pd.DataFrame:
    """By `thread` and `name`, the sentences for each part, and the `part` where one holds.

    `evidence` is from `weigh`. Each voice that names a character gives it a part or does not, and
    the other characters of the thread show how often that happens anyway. `english` is the
    share of each thread that was read.
    """
    # pandas cannot join two empty tables on Arrow's strings.
    evidence = evidence.astype(dict.fromkeys(_IN_ROLE, object))
    counts = evidence.groupby([*_WHO, "part"]).size().unstack(fill_value=0)
    counts = counts.reindex(columns=list(PARTS), fill_value=0).rename_axis(columns=None)
    naming = _naming(mentions)
    # Being named in anger tells against a hero, but makes no villain.
    direct = evidence[evidence["reason"] != IN_PASSING]
    said = direct.groupby([*_WHO, "voice", "part"]).size().reset_index(name="said").merge(naming)
    said["voices"] = np.minimum(said["said"], said["trials"])
    # A voice that names a character ten times and blames it once gives a tenth of its blame.
    said["score"] = np.minimum(said["said"] / said["occasions"], 1) * said["trials"]
    scores = said.groupby([*_WHO, "part"], as_index=False)[["voices", "score"]].sum()
    cast = _tested(scores, naming.groupby(_WHO, as_index=False)["trials"].sum())

    sizes = direct.groupby([*_WHO, "part"], as_index=False).agg(
        sentences=("id", "size"), posts=("id", "nunique"), authors=("author", "nunique")
    )
    cast = cast.merge(sizes).merge(counts.reset_index().astype({"name": object}))
    all_authors = mentions["author"].nunique()
    fewest_authors = min(SEVERAL, all_authors // 2 + 1) if all_authors else 0
    cast = cast[cast["authors"] >= fewest_authors]
    own = cast[list(PARTS)].to_numpy()[
        np.arange(len(cast)), pd.Index(PARTS).get_indexer(cast["part"])
    ]
    cast = cast[own >= LEAST_SHARE * cast[list(PARTS)].sum(axis=1)]

    cast["texts"] = cast["thread"].map(mentions.groupby("thread")["id"].nunique())
    cast["english"] = cast["thread"].map(english)
    cast["people"] = cast["name"].map(is_a_people).astype(bool)
    cast = cast.loc[[role_finding(row).holds for _, row in cast.iterrows()]]
    cast = cast.sort_values(["thread", "voices"], ascending=[True, False], ignore_index=True)
    cast["expected"] = cast["expected"].round(1)
    measures = ["sentences", "posts", "authors", "expected", "chance", "texts", "english", "people"]
    return cast[[*_WHO, *PARTS, "part", *measures]].astype(dict.fromkeys(_IN_ROLE, "str"))


def role_finding(part: pd.Series, name: str | None = None) -> Finding:
    """Of a row of the cast. `name` is the character's as it is to be shown."""
    by = f" by {part['authors']:,} authors" if part["authors"] > 1 else ""
    where = f"{part['posts']:,} posts" if by else f"{part['sentences']:,} different sentences"
    return Finding(
        f"{where}{by} {DOING[part['part']].format(name or part['name'])}",
        Support(int(part["texts"]), "different texts", part["english"]),
        Test(part["chance"], "what the thread says of its other characters"),
        tells=float(np.clip(1 - part["expected"] / part["sentences"], 0, 1)),
    )


def _naming(mentions: pd.DataFrame) -> pd.DataFrame:
    """Each voice's `occasions` to give each character a part. They make one trial, or one each
    where the sentences of a single account are the evidence."""
    naming = mentions.groupby([*_WHO, "voice"], as_index=False).agg(
        posts=("mentions", "size"), sentences=("mentions", "sum")
    )
    is_alone = naming["voice"] < 0
    return (
        naming[[*_WHO, "voice"]]
        .astype({"name": "str"})
        .assign(
            occasions=naming["sentences"].where(is_alone, naming["posts"]),
            trials=naming["sentences"].where(is_alone, 1),
        )
    )


def _tested(scores: pd.DataFrame, named: pd.DataFrame) -> pd.DataFrame:
    """With the score `expected` at the thread's base rate, and the `chance` of one as high.

    A part stands out in its thread alone, or there and over all threads together. Each way is
    corrected for all that it could have found, and has half of the level.
    """
    from scipy.stats import hypergeom

    named = named.assign(all_trials=named.groupby("thread")["trials"].transform("sum"))
    totals = scores.groupby(["thread", "part"], as_index=False).agg(
        all_scores=("score", "sum"), all_voices=("voices", "sum")
    )
    cells = named.merge(totals).merge(scores, how="left").fillna({"voices": 0, "score": 0})
    cells["expected"] = cells["trials"] * cells["all_scores"] / cells["all_trials"]
    cells["could"] = np.minimum(cells["trials"], cells["all_voices"]) >= SEVERAL
    tried, tried_overall = cells["could"].sum(), cells[cells["could"]].groupby(_IN_ROLE).ngroups

    found = cells[cells["voices"] >= SEVERAL].reset_index(drop=True)
    score = found["score"].round()
    total = score + (found["all_scores"] - found["score"]).round()
    alone = hypergeom.sf(score - 1, found["all_trials"], total, found["trials"])
    promising = found.loc[(alone < LEVEL) & (2 * tried * alone >= LEVEL), _IN_ROLE]
    everywhere = cells.merge(promising.drop_duplicates()).groupby(_IN_ROLE)
    overall = {key: _p_over_threads(rows) for key, rows in everywhere}
    together = np.array(
        [overall.get(key, 1) for key in zip(found["name"], found["part"], strict=True)]
    )
    either = np.minimum(2 * tried * alone, np.maximum(2 * tried_overall * together, alone))
    return found.assign(chance=np.minimum(either, 1))


def _p_over_threads(cells: pd.DataFrame) -> float:
    """The exact test of Mantel and Haenszel: a sum of each thread's hypergeometric score."""
    from scipy.stats import hypergeom

    probs = np.ones(1)
    for size, scores, trials in cells[["all_trials", "all_scores", "trials"]].round().to_numpy(int):
        each = hypergeom.logpmf(np.arange(min(scores, trials) + 1), size, scores, trials)
        probs = np.convolve(probs, np.exp(each))
    return float(probs[int(cells["score"].sum().round()) :].sum())
