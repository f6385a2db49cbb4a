"""Which column holds the author, and which hold the author's profile."""

import pandas as pd

from analytics.readers import markup
from analytics.readers.evidence.casting import Casting
from analytics.readers.evidence.columns import HANDLE, Column
from analytics.readers.evidence.names import Name
from analytics.readers.ids import HASH
from analytics.readers.roles import USUAL_NAMES

_NAMING = ("person", "handle", "name", "id")
_FULL_NAME = r"\p{Lu}[\pL.'’-]*(?: \pL[\pL.'’-]*)? \p{Lu}[\pL'’-]+"
_MADE_UP = r"@\S+|\pL+[_.]?\d+|\pL+_\pL+|\p{Lu}?\p{Ll}+\p{Lu}\pL+"  # as handles are


def pick_author(casting: Casting, text: Column | None) -> Column | None:
    named = _named_handles(casting, text)
    candidates = [
        column for column in casting.free if column is not text and _may_be_author(column)
    ]
    hits = {column: _hits(column, named) for column in candidates}
    most = max([1, *(count for column, count in hits.items() if column.filled > 0.5)])

    def claim(column: Column) -> float:
        if column not in hits:
            return 0
        points = name_points(column.name) - 0.25 * column.is_inner
        # A few handles are also words, so a column of places or topics has some hits too.
        is_named_often = hits[column] >= 0.05 * min(column.distinct, named.nunique()) > 0
        if points <= 0 and not is_named_often and not _looks_like_people(column, text):
            return 0
        if _is_addressee(column, named) and points < 2:
            return 0
        if points < 2 and not is_named_often and not _may_be_names(column):
            return 0
        points += text is not None and column.name.shares_subject(text.name)
        is_handles = column.share(HANDLE) > 0.95 and not column.is_digits
        # A column that is seldom filled names those whom some posts answer or repost.
        return (points + 4 * min(hits[column] / most, 1) + 0.75 * is_handles + column.filled) * min(
            2 * column.filled + 0.01, 1
        ) ** 2

    author = casting.pick(
        "author",
        claim,
        "Which column holds the author?",
        lambda one, other: not one.names_the_same(other),
    )
    if author and author.filled < 1 and not casting.is_chosen("author"):
        fuller = (
            column
            for _, column in casting.ranked(claim)
            if column.filled > author.filled and hits[column] >= hits[author] / 2
            if not column.is_digits and column.names_the_same(author)
        )
        casting.give("author", next(fuller, author))
    return casting["author"]


def name_points(name: Name) -> float:
    """How plainly a name says that its column holds accounts."""
    if not name.head & {*_NAMING, "title"} or not name.only(
        *_NAMING, "outlet", "post", "whole", "title"
    ):
        return 0
    doubts = 0.75 * min(name.unknown, 2) + bool(name.relations)
    if name.has("person", "handle") and not name.has("title"):
        return (2 if name.has("id") else 3.5 if name.words == ("author",) else 3) - doubts
    if name.unknown or name.has("id", "post"):
        return 0
    return 1.5 if name.has("name") or (name.has("outlet") and name.has("title")) else 0


def pick_profile(casting: Casting, author: Column) -> None:
    def is_authors(column: Column, *senses: str) -> bool:
        """By its name, it tells this of the author and of nothing else."""
        name = column.name
        return not name.relations and name.only(*senses, "person", "outlet", "count", "flag")

    def number(column: Column) -> float:
        name = column.name
        if not is_authors(column, "link", "id") or column.filled < author.filled / 2:
            return 0
        if column.is_links:  # the address of a profile
            is_finer = column.distinct >= author.distinct and author.share(HANDLE) < 0.9
            return is_finer and 0.5 * (column.settles(author) > 0.9) * column.names_the_same(author)
        if not (name.has("id") and column.is_tokens):
            return 0
        if name.has("person") and not column.settles(author) < 0.9:
            return 2 + column.filled - 0.5 * column.name.unknown - 0.1 * column.is_rounded
        return column.settles(author) > 0.9 and column.names_the_same(author)

    def display_name(column: Column) -> float:
        is_name = column.name.is_own and name_points(column.name) > 0 and not column.name.has("id")
        if not is_name or column.is_digits or column.filled < author.filled / 2:
            return 0
        if column.equals(author.ids) > 0.9:
            return 0
        return column.names_the_same(author) * (2 + column.name.has("name") - column.share(HANDLE))

    def created(column: Column) -> float:
        name = column.name
        is_named = name.has("joined") or (name.has("person", "outlet") and name.has("time"))
        is_made = name.has("joined") or any(word.startswith("creat") for word in name.words)
        fits = is_named and is_made and is_authors(column, "time", "joined")
        return fits and column.times is not None and not author.settles(column) < 0.8

    casting.pick("author_id", number)
    casting.pick("name", display_name)
    for role in ("followers", "following"):
        casting.pick(role, lambda column, role=role: count_claim(column, role))  # type: ignore[misc]
    casting.pick("verified", verified_claim)
    casting.pick("created", created)


def count_claim(column: Column, sense: str) -> float:
    """Of a column that counts an account's followers, or those whom it follows."""
    name = column.name
    fits = name.has(sense) and name.only(sense, "person", "outlet", "count", "time")
    if not fits or name.relations or not (column.is_counts or column.label.lower() == sense):
        return 0
    return 2 + column.filled - 0.5 * min(name.unknown, 2) - 1.5 * column.is_flag


def verified_claim(column: Column) -> float:
    name = column.name
    fits = name.has("verified") and name.only("verified", "person", "flag") and not name.relations
    return fits * (2 - 0.5 * min(name.unknown, 2))


def _may_be_author(column: Column) -> bool:
    name = column.name
    if not name.is_own or not (name.says_nothing or name_points(name) > 0):
        return False
    if name.relations and column.filled < 0.9:  # `original_author`, filled for reposts alone
        return False
    if name.words == ("author",) and not column.is_nested:
        return True
    if not column.filled or column.is_nested or column.is_flag or column.words > 6:
        return False
    return not column.is_links and (bool(name.senses) or not column.is_digits or not name.words)


def _named_handles(casting: Casting, text: Column | None) -> pd.Series:
    """The handles that rows refer to, each under its row's label."""
    found = [
        column.ids
        for column in casting.columns
        if not column.name.is_own and column.name.has("person", "handle") and not column.is_digits
    ]
    if text:
        found.append(markup.mentions(text.values)["handle"].str.lower())
        found.append(text.values.str.extract(r"^(\S+)[:,] ")[0].dropna().str.lower())  # as in chats
    named = pd.concat([pd.Series(dtype="str"), *found])
    return named[~named.str.isdigit()]


def _hits(column: Column, named: pd.Series) -> int:
    """How many of the handles are its values."""
    return int(column.has(named.drop_duplicates()).sum())


def _is_addressee(column: Column, named: pd.Series) -> bool:
    """People seldom name themselves, so a column of those named in the same row is no author."""
    own = column.ids.reindex(named.index)
    return named.index[own.to_numpy() == named.to_numpy()].nunique() > 0.6 * len(column.ids)


def _may_be_names(column: Column) -> bool:
    """A column called `name` may hold the names of articles, or the ids of posts."""
    spellings = column.values.drop_duplicates()
    are_ids = len(spellings) == len(column.values) and spellings.str.len().nunique() <= 2
    are_ids = are_ids and column.share(r"\S*\d\S*") > 0.7
    return column.filled > 0.5 and not are_ids and (spellings.str.count(" ") > 5).mean() < 0.15


def _looks_like_people(column: Column, text: Column | None) -> bool:
    """Unlike classes, people are many, some write only once, and their names have a look."""
    counts = column.values.value_counts()
    if column.filled < 0.9 or len(counts) < 2 or (column.times and not column.is_digits):
        return False
    if column.is_digits:  # long numbers that come again and again, with other texts
        is_repeated = 10 < len(counts) < 0.9 * len(column.values) and column.length > 6
        is_unix_time = column.share(r"1\d{9}(?:\d{3})?") == 1
        return is_repeated and not is_unix_time and text is not None and column.settles(text) < 0.5
    spellings = pd.Series(counts.index, dtype="str")
    are_full = spellings.str.fullmatch(_FULL_NAME).mean()
    are_made_up = spellings.str.fullmatch(f"{_MADE_UP}|{HASH}").mean()
    if len(counts) >= 30 and (counts <= 2).mean() > 0.2:
        return are_made_up > 0.25 or are_full + are_made_up > 0.6
    # A few names could be those of cities or parties, which an English header would say.
    is_understood = column.name.words and text is not None and text.label.lower() in USUAL_NAMES
    are_classes = len(column.values) > 10 * len(counts) and column.share("[a-z_]+") > 0.9
    return not is_understood and not are_classes and are_full + are_made_up > 0.7
