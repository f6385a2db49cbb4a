"""From a table of text to rows of ties, accounts or posts with typed columns."""

import unicodedata

import pandas as pd

from analytics.dataset import ACCOUNT_COLUMNS, POST_COLUMNS, TIE_COLUMNS, positions
from analytics.errors import InputError
from analytics.readers.dates import read_times
from analytics.readers.ids import NOBODY, to_ids, without_reddit_prefixes
from analytics.readers.numbers import (
    AmbiguousNumberError,
    doubtful_points,
    stated,
    to_numbers,
    to_truth,
)
from analytics.readers.options import DateOptions
from analytics.readers.roles import ROLES, Kind, name_key
from analytics.readers.stated_ties import NAMED_ACCOUNTS, STATED
from analytics.readers.table import Table

_ID_ROLES = {"id", "source", "target", "post", "author", "reply_to", "reply_to_account"}
_FIRST_MOMENT = r"^<[\[(]([^,\])]+).*>$"
_LAST_VALUE = r"^<.*,\s*([^,\])]+)[\])]>$"
_STANDARD = {"ties": TIE_COLUMNS, "accounts": ACCOUNT_COLUMNS, "posts": POST_COLUMNS}
_NODEXL_PLACES = ("retweet", "replyto", "quote", "quotereply")
_TIE_TYPES = {
    spelling: tie_type
    for tie_type, spellings in {
        "follow": ["follows", "followed", "following"],
        "reply": ["replies", "replies to", "replied to", "replied_to"],
        "repost": ["reposts", "retweet", "retweets", "retweeted"],
        "quote": ["quotes", "quoted"],
        "mention": ["mentions", "mentioned", *(f"mentionsin{it}" for it in _NODEXL_PLACES)],
    }.items()
    for spelling in spellings
}


def typed_rows(
    table: Table, kind: Kind, roles: dict[str, str], options: DateOptions
) -> pd.DataFrame:
    """The usable rows, with a column for each role, and the other columns still as text."""
    rows = pd.DataFrame(
        {
            role: table.cells[column] if table.roles.get(role) == column else to_ids(table, column)
            for role, column in roles.items()
            if role in _ID_ROLES
        },
        index=table.cells.index,
    )
    _skip_unusable(table, kind, roles, rows)
    rows = rows.loc[table.cells.index] if len(rows) > len(table.cells) else rows
    others = [column for column in table.cells if column not in roles.values()]
    for role, column in roles.items():
        if role not in _ID_ROLES:
            rows[role] = _values(table, role, table.cells[column], options)
            if rows[role].isna().all():  # not what its name suggested, yet worth keeping
                others.append(column)
    if "time" in roles and (day_column := _day_beside_clock(table, roles["time"], others)):
        both = table.cells[day_column] + " " + table.cells[roles["time"]].fillna("")
        rows["time"] = _values(table, "time", both.rename(day_column), options)
        others = [column for column in others if column not in (day_column, roles["time"])]
    for role in {"reply_to", "reply_to_account"} & roles.keys() - table.roles.keys():
        rows[role] = _without_placeholders(rows[role], rows)
    if "reply_to" in rows and "id" in rows and not table.is_settled:
        rows["reply_to"] = without_reddit_prefixes(rows["reply_to"], rows["id"])
    if table.states_ties:
        named = [column for column in NAMED_ACCOUNTS if column in others]
        rows = rows.assign(**{STATED: "yes"}, **{name.upper(): table.cells[name] for name in named})
        others = [column for column in others if column not in named]
    for column in others:
        if table.cells[column].notna().any():
            name = column.lower()
            while name in rows or name in ROLES[kind] or name in _STANDARD[kind]:
                name = f"original_{name}"
            rows[name] = table.cells[column]
    return rows


def _skip_unusable(table: Table, kind: Kind, roles: dict[str, str], ids: pd.DataFrame) -> None:
    if kind == "posts":
        telling = [roles[role] for role in ("id", "author", "time", "text") if role in roles]
        table.skip(table.cells[telling].isna().all(axis=1), "no id, author, time or text")
        return
    # A message is still a post when one of its ends is unknown.
    no_text = table.cells[roles["text"]].isna() if "text" in roles else True
    for role in ("source", "target") if kind == "ties" else ("id",):
        is_deleted = table.cells[roles[role]].isin(NOBODY) & ids[role].isna()
        table.skip(is_deleted & no_text, "deleted account")
        table.skip(ids[role].isna() & no_text, f"no {role}")


def _values(table: Table, role: str, cells: pd.Series, options: DateOptions) -> pd.Series:
    """One role's values. Cells that cannot be read are left blank, and noted."""
    match role:
        case "time" if _is_clock(cells):
            return read_times(cells.mask(cells.notna()), options, table.name).instants
        case "time":
            moments = _from_series(cells, _FIRST_MOMENT)
            values, what = read_times(moments, options, table.name).instants, "are not dates"
        case "weight":
            values = _weights(table, _from_series(cells, _LAST_VALUE))
            what = "are not numbers and count as 1"
        case "followers" | "following":
            counts = to_numbers(cells, whole=True)
            values = counts.where((counts % 1 == 0) & counts.between(0, 2**53)).astype("Int64")
            what = "are not counts"
        case "verified":
            values, what = to_truth(cells, digits=True), "are neither true nor false"
        case "type" | "direction":
            codes, spellings = pd.factorize(cells)
            types = pd.array([_tie_type(spelling) for spelling in spellings], dtype="str")
            return pd.Series(types.take(codes, allow_fill=True), index=cells.index)
        case "hashtags":  # a list of objects holds more words than its tags
            return stated(cells.mask(cells.str.contains("{", regex=False))).reindex(cells.index)
        case _:
            return cells
    table.note_cells(cells[values.isna()].dropna(), what)
    return values


def _from_series(cells: pd.Series, pattern: str) -> pd.Series:
    """Gephi writes moments as "<[2004, 2005]>", and changing values as "<[2004, 1]; [2005, 3]>"."""
    is_series = cells.str.startswith("<")
    return cells.str.replace(pattern, r"\1", regex=True) if is_series.any() else cells


def _weights(table: Table, cells: pd.Series) -> pd.Series:
    if table.kind is None:  # a network file's numbers are a program's
        table.note_cells(doubtful_points(cells), "were read as decimals, not as thousands")
    try:
        return to_numbers(cells)
    except AmbiguousNumberError as error:
        raise InputError(
            f"{table.name} has '{cells[error.row]}' in row {error.row} of '{cells.name}', where "
            "the comma could mark decimals or thousands; write numbers as 1200 or 1.2."
        ) from None


def _tie_type(spelling: str) -> str:
    plain = unicodedata.normalize("NFKC", spelling).lower().rstrip(".") or spelling
    return _TIE_TYPES.get(plain, plain)


def _is_clock(cells: pd.Series) -> bool:
    return bool(cells.dropna().head(1).str.fullmatch(r"(?i)\d\d?:\d\d[\d:.]* ?(?:[ap]m)?").any())


def _day_beside_clock(table: Table, time_column: str, others: list[str]) -> str | None:
    """The column of dates, where the time column holds only the time of day."""
    days = [column for column in others if name_key(column) in ("date", "day")]
    return days[0] if days and _is_clock(table.cells[time_column]) else None


def _without_placeholders(answered: pd.Series, posts: pd.DataFrame) -> pd.Series:
    """Here "NA" or "0" means no reply, unless a post or an author is really called that."""
    is_real = pd.Series(answered.index.isin(stated(answered).index), answered.index)
    is_real &= ~answered.isin(["0", "-1"])
    for role in {"id", "author"} & set(posts):
        is_real |= positions(answered, posts[role]) >= 0
    return answered.where(is_real)
