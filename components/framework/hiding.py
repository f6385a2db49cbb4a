"""Turning hidden names on and off, which the address must survive without naming anyone."""

from contextlib import suppress
from typing import Literal
from urllib.parse import parse_qsl, urlencode

from analytics.beliefs.known_labels import parse_marks, written_marks
from analytics.compare.sides import is_query
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.core.selection import PICK_PREFIXES, Members, Selection
from analytics.privacy.pseudonymiser import Pseudonymiser
from analytics.spread.story import REPOSTS
from components.framework.view import HIDDEN, View
from workspace.hiding import hidden_id, hiding, real_id
from workspace.store.groups import Group

# The keys that name accounts: one, several joined by commas, or each with a label.
_ACCOUNT_KEYS = ("account", "partner", "ego", "a", "b", "author", "likely-answers.account")
_LIST_KEYS = ("picks", "cascade.seeds", "cascade.checkers", "cascade-strategies.picks")
_POST_KEYS = ("like", "search.like", "conversation", "tree")
# What was typed into a search may well be a post's own words.
_QUERY_KEYS = ("find", "search.query")
# Entries joined by commas. One that holds a name must not take the others with it.
WORD_LIST_KEYS = (
    *("topics.merge", "topics.discard", "topics.seed_topics", "topics.stop_words"),
    *("narratives.same", "narratives.apart", "narratives.ignore"),
)
_MARKS_KEY = "infer-labels.marks"
_SIDE_KEYS = ("compare.a", "compare.b")
_PICK_KEYS = ("focus", "within", "without")


def with_names(view: View, *, hidden: bool) -> View:
    """The same view with names hidden or shown."""
    if view.hidden == hidden:
        return view
    if view.workspace.always_hides_names:
        raise InputError("The host has hidden the names.")
    return translated(view, hidden=hidden)


def translated(view: View, *, hidden: bool) -> View:
    """Never for a guest's own address, or they could ask for the pseudonym of any name."""
    query = {key: value for key, value in view.query.items() if key == "data"}
    with suppress(InputError):  # its dataset may have been deleted
        for key, value in view.query.items():
            if written := _translated(key, value, view, hidden=hidden):
                query[key] = written
    query.pop(HIDDEN, None)
    return View(view.workspace, view.path, query | ({HIDDEN: "1"} if hidden else {}))


def pseudonymiser_of(view: View) -> Pseudonymiser:
    view.library.owner(view.data_id)
    return hiding(view.workspace.library).pseudonymiser(view.data_id)


def same_ids(view: View, ids: list[str]) -> list[str]:
    """This view's ids for accounts or posts of the view that has names the other way."""
    names = pseudonymiser_of(view)
    translate = names.hide if view.hidden else names.reveal
    return [
        *translate(Members("accounts", tuple(ids))).ids,
        *translate(Members("posts", tuple(ids))).ids,
    ]


def _translated(key: str, value: str, view: View, *, hidden: bool) -> str:
    pseudonymiser = pseudonymiser_of(view)
    translate = pseudonymiser.hide if hidden else pseudonymiser.reveal
    group_id = hidden_id if hidden else real_id

    def account(name: str) -> str:
        return "".join(translate(Members("accounts", (name,))).ids)

    def pick(written: str) -> str:
        kind, _, what = written.partition(":")
        if kind == "account":
            return account(what) and f"account:{account(what)}"
        if kind == "group":
            return f"group:{group_id(what, pseudonymiser.pseudonyms)}"
        return (
            _hidden_pick(written, view) if hidden and written.startswith(PICK_PREFIXES) else written
        )

    if key in _POST_KEYS:
        return "".join(translate(Members("posts", (value,))).ids)
    if value.startswith(REPOSTS):
        repost = "".join(translate(Members("posts", (value.removeprefix(REPOSTS),))).ids)
        return repost and REPOSTS + repost
    if key in _QUERY_KEYS and hidden:
        return ""
    if key in _ACCOUNT_KEYS and account(value):
        return account(value)
    if key in _SIDE_KEYS and is_query(value):
        parts = {
            name: _translated(name, each, view, hidden=hidden) for name, each in parse_qsl(value)
        }
        return urlencode(parts, safe=":=") if all(parts.values()) else ""
    if key in _PICK_KEYS or value.startswith(PICK_PREFIXES):
        return "\n".join(filter(None, map(pick, value.splitlines())))
    if key in _LIST_KEYS and any(listed := list(map(account, value.split(",")))):
        return ",".join(filter(None, listed))
    if key == _MARKS_KEY:
        marks = parse_marks(value).items()
        return written_marks({account(name): label for name, label in marks if account(name)})
    if key in WORD_LIST_KEYS and hidden:
        return ",".join(each for each in value.split(",") if _is_harmless(each, pseudonymiser))
    if key == "languages":
        with suppress(InputError):  # an account may be called "es"
            return ",".join(Selection.parse({key: value}).languages)
    if key == "words" and hidden:
        return pseudonymiser.text(value)
    # Any other value that holds a name is dropped, and its default holds.
    return value if not hidden or key == "data" or _is_harmless(value, pseudonymiser) else ""


def _hidden_pick(pick: str, view: View) -> str:
    """A link, or a value that is withheld, gives way to a group of the same posts or accounts."""
    pseudonymiser = pseudonymiser_of(view)
    kind: Literal["accounts", "posts"] = "accounts" if pick.startswith("attribute:") else "posts"

    def picked(dataset: Dataset) -> Members:
        focus = None
        with suppress(InputError):
            focus = Selection(focus=pick).focused(dataset, view.library.findings(view.data_id))
        return Members(kind, tuple(getattr(focus, kind)["id"]) if focus else ())

    members = pseudonymiser.hide(picked(pseudonymiser.real))
    if not members.ids:
        return ""
    if members == picked(pseudonymiser.dataset):
        return pick
    name = "Accounts with a withheld value" if kind == "accounts" else "Posts with a withheld link"
    group = Group(members=members, name=name, origin={})
    return f"group:{hiding(view.workspace.library).groups_of(view.data_id).keep(group)}"


def _is_harmless(value: str, pseudonymiser: Pseudonymiser) -> bool:
    """It holds no name, and does not choose a column that is gone."""
    gone = {
        each.key.partition(".")[2]
        for each in pseudonymiser.unsafe_columns
        if each.fate == "withheld"
    }
    return value not in gone and pseudonymiser.text(value) == value
