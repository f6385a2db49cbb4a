"""Subject modelling: whose emotion a clause voices, and at whom it is aimed."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analytics.emotions.api import EMOTIONS, UNTAGGED, tag_english
from analytics.narratives import vocabulary
from analytics.narratives.characters import NOBODY
from analytics.narratives.clauses import clause_starts
from analytics.narratives.reading import Reading
from analytics.narratives.relations import UNSAID
from analytics.narratives.runs import following, last_where, next_where, preceding, running_count
from analytics.narratives.tagging import HEADS, NOUNS, VERBS, Tag

AUTHOR = "the author"
MOST_TAGGED = 100_000


def find_feelings(
    reading: Reading, progress: Callable[[float], None]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each clause and target, and the `target` and `wording` of those not tagged."""
    starts = clause_starts(reading)
    clause_of = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
    aims = _aims(reading, clause_of)
    is_author = (aims["holder"] == UNSAID) | reading.words.among(vocabulary.FIRST_PERSON)[
        aims["holder"]
    ]
    aims = aims.assign(
        holder=reading.labels(aims["holder"].to_numpy()).mask(is_author, AUTHOR),
        target=reading.labels(aims["target"].to_numpy()),
    ).drop_duplicates()
    aims = aims.reset_index(drop=True)
    aims = aims.join(reading.voices_at(starts[aims["clause"]]))
    is_kept = _fair_sample(aims["target"])
    kept = aims[is_kept].reset_index(drop=True)

    first, end = starts[kept["clause"]], starts[kept["clause"] + 1]
    codes, texts = pd.factorize(reading.words.quoted(first, end))
    # The joining word says nothing of the clause itself.
    bare = texts.str.replace(r"^(?i:(?:[,;]|but\b|and\b)\s*)+", "", regex=True)
    tags = tag_english(pd.Series(bare, dtype="str"), progress).take(codes).reset_index(drop=True)
    emotion = kept["named"].fillna(tags["emotion"])
    feelings = pd.DataFrame(
        {
            "id": reading.post_ids(first),
            "holder": kept["holder"].astype("category"),
            "target": kept["target"].astype("category"),
            "emotion": emotion,
            # Blank where the clause names its emotion, which then overrules the tagger.
            "probability": tags[list(EMOTIONS)].max(axis=1).round(3).where(kept["named"].isna()),
            "text": bare.take(codes),
            "wording": kept["wording"],
            "voice": kept["voice"],
        }
    )
    tagged = feelings[feelings["emotion"] != UNTAGGED].reset_index(drop=True)
    return tagged, aims.loc[~is_kept, ["target", "wording"]]


def _aims(reading: Reading, clause_of: np.ndarray) -> pd.DataFrame:
    """Each `clause` with the places of a `holder` and a `target`. Either may be UNSAID.

    `named` is the emotion that a word such as "furious" gives, unless something before denies it.
    """
    stated = pd.concat([_by_verbs(reading), _by_adjectives(reading)], ignore_index=True)
    stated["clause"] = clause_of[stated["at"]]
    doubts = running_count(reading.words.among(vocabulary.NEGATIONS | vocabulary.DOUBTS))
    is_denied = doubts[stated["at"]] > doubts[np.searchsorted(clause_of, stated["clause"])]
    stated["named"] = stated["named"].astype("str").mask(is_denied)
    is_noun = reading.tagged.has(*NOUNS) | (reading.cast.at_word != NOBODY)
    is_aimed = (stated["target"] != UNSAID) & is_noun[stated["target"]]
    aimed = stated[is_aimed]

    # Elsewhere the feeling goes to the clause's leading characters, whoever is said to hold it.
    unaimed = stated[~is_aimed & ~stated["clause"].isin(aimed["clause"])].drop_duplicates("clause")
    others = _leading_characters(reading, clause_of, unaimed["holder"].to_numpy())
    others = others[~others["clause"].isin(aimed["clause"])]
    others = others.merge(unaimed[["clause", "holder", "named"]], how="outer")
    others[["holder", "target"]] = others[["holder", "target"]].fillna(UNSAID).astype(int)
    others = others[
        (others["target"] != UNSAID) | (reading.character_at(others["holder"].to_numpy()) != NOBODY)
    ]
    aims = pd.concat([aimed, others])[["clause", "holder", "target", "named"]]
    return aims.sort_values(["clause", "target"], ignore_index=True)


def _by_verbs(reading: Reading) -> pd.DataFrame:
    rows = reading.relations

    def among(verbs: dict[str, str]) -> pd.DataFrame:
        found = rows[rows["base"].isin(list(verbs)) & (rows["patient"] != UNSAID)]
        return found.assign(named=found["base"].map(verbs).mask(found["negated"]))

    feels, stirs = among(vocabulary.FEELING_VERBS), among(vocabulary.STIRRING_VERBS)
    return pd.concat(
        [
            feels.rename(columns={"agent": "holder", "patient": "target"}),
            stirs.rename(columns={"patient": "holder", "agent": "target"}),
        ]
    )[["at", "holder", "target", "named"]]


def _by_adjectives(reading: Reading) -> pd.DataFrame:
    """ "She is furious at him and the council", "it makes me sad"."""
    words, tagged, rows = reading.words, reading.tagged, reading.relations
    is_aiming = following(words.among(vocabulary.AIMING_PREPOSITIONS))
    is_felt = words.among(vocabulary.FELT_ADJECTIVES)
    at = np.flatnonzero(is_felt & (is_aiming | ~tagged.has(Tag.ADJECTIVE)))

    def in_sentence(places: np.ndarray) -> np.ndarray:
        return np.where(words.sentence[places] == words.sentence[at], places, UNSAID)

    subject_of = np.full(len(words) + 1, UNSAID, np.int32)
    subject_of[rows["at"]] = np.where(rows["passive"], rows["patient"], rows["agent"])
    holder = subject_of[in_sentence(last_where(tagged.has(*VERBS))[at])]
    before = preceding(last_where(~tagged.has(Tag.ADVERB)))[at]
    holder = np.where(words.among(["me", "us", "him", "her", "them"])[before], before, holder)
    # "It is sad" and "that was sick" are the author's verdicts.
    holder[words.among(["it", "this", "that", "which"])[holder]] = UNSAID

    next_head = following(next_where(tagged.has(*HEADS)))
    verbs = running_count(tagged.has(*VERBS))
    first = np.where(is_aiming[at], in_sentence(next_head[at]), UNSAID)
    first[verbs[first] > verbs[at + 1]] = UNSAID
    is_listed = (first != UNSAID) & following(words.among(["and", "&"]))[first]
    second = np.where(is_listed, in_sentence(next_head[first]), UNSAID)
    is_listed &= (reading.character_at(second) != NOBODY) & ~np.isin(second, subject_of)
    named = words.lower_at(at).map(vocabulary.FELT_ADJECTIVES)
    found = pd.DataFrame({"at": at, "holder": holder, "target": first, "named": named})
    return pd.concat([found, found.assign(target=second)[is_listed]])


def _leading_characters(
    reading: Reading, clause_of: np.ndarray, holders: np.ndarray
) -> pd.DataFrame:
    """In "the mayor betrayed the nurses in Leeds" it is the mayor: doers first, places last."""
    mentions, rows = reading.cast.mentions, reading.relations
    target = mentions["end"].to_numpy() - 1
    acts = np.isin(target, rows["agent"][rows["base"] != "be"], kind="table")
    is_place = (reading.cast.characters["kind"] == "place").to_numpy()[mentions["character"]]
    found = pd.DataFrame(
        {"clause": clause_of[target], "target": target, "lead": 2 * acts + ~is_place}
    )
    found = found[~np.isin(target, holders)]
    return found[found["lead"] == found.groupby("clause")["lead"].transform("max")].drop(
        columns="lead"
    )


def _fair_sample(targets: pd.Series) -> np.ndarray:
    """Rows drawn at random within each target, in proportion to the root of its number."""
    shuffled = targets.sample(frac=1, random_state=0)
    rows = shuffled.groupby(shuffled, dropna=False)
    turn = (rows.cumcount() + 1) / np.sqrt(rows.transform("size"))
    return targets.index.isin(turn.sort_values(kind="stable").index[:MOST_TAGGED])
