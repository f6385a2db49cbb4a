"""The library as it looks with names hidden. Nothing above it ever meets a real name."""

import os
import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from threading import Lock
from typing import cast

import pandas as pd
from cachetools import LRUCache, cached
from filelock import FileLock

from analytics.core.analysis import FileInput
from analytics.core.dataset import Dataset
from analytics.core.fingerprint import fingerprint
from analytics.core.nodes import NetworkOf
from analytics.core.selection import Findings, Flagging, Members
from analytics.privacy.name_index import folded
from analytics.privacy.pseudonymiser import Pseudonymiser
from analytics.privacy.pseudonyms import Pseudonyms
from workspace.cache.code_version import code_version
from workspace.home import Home
from workspace.library import Library, remembering
from workspace.store.added_back import added_back, set_added_back
from workspace.store.durable import changing, read_record, write_record
from workspace.store.files import DEMO_PREFIX, FileStore
from workspace.store.groups import Group, Groups

# Marks a group that a guest, who could see no real name, called what they liked.
NAMED_BLIND = "named_blind"
_OWN_ID = "(?:[0-9a-f]{12}|[0-9a-f]{20})"
_ENCIPHERED = "00"  # goes before an id, whose length then tells it apart


def pseudonyms_of(home: Home) -> Pseudonyms:
    spared = os.environ.get("HOPSKIP_KEEP_WORDS", "").replace(",", " ").split()
    return Pseudonyms(_secret(home).encode(), frozenset(map(folded, spared)))


def _secret(home: Home) -> str:
    """HOPSKIP_SECRET, which co-authors can share, or a secret made at first use."""
    if shared := os.environ.get("HOPSKIP_SECRET"):
        return shared
    path = home.store / "secret.json"
    if not path.exists():
        with changing(path), FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write_record(path, {"secret": secrets.token_hex(32)})
                path.chmod(0o600)
    return str(read_record(path)["secret"])


def as_seen(library: Library, *, hidden: bool) -> Library:
    return hiding(library) if hidden else library


def hidden_id(own_id: str, pseudonyms: Pseudonyms) -> str:
    """A group's or a dataset's own id is a hash, against which anyone could test a guess."""
    return _ENCIPHERED + pseudonyms.cipher(own_id) if re.fullmatch(_OWN_ID, own_id) else own_id


def is_hidden_id(given: str) -> bool:
    return re.fullmatch(_ENCIPHERED + _OWN_ID, given) is not None


def real_id(given: str, pseudonyms: Pseudonyms) -> str:
    digits = given.removeprefix(_ENCIPHERED)
    return pseudonyms.cipher(digits, undo=True) if is_hidden_id(given) else given


def _as_allowed_now(library: Library) -> object:
    return library, frozenset(added_back(library.home).items())


@cached(LRUCache(4), key=_as_allowed_now, lock=Lock())
def hiding(library: Library) -> "HidingLibrary":
    """A new one, in every process, once a column is added back or withheld again."""
    return HidingLibrary(library)


class HidingLibrary(Library):
    def __init__(self, real: Library) -> None:
        super().__init__(real.home)
        self.datasets, self.files = real.datasets, cast(FileStore, _UnnamedFiles(real.files))
        self._real = real
        self._pseudonyms = pseudonyms_of(real.home)
        self._added_back = added_back(real.home)
        self.pseudonymiser = lru_cache(maxsize=3)(self._pseudonymiser)
        self.shown = remembering(self._shown)

    def title(self, data_id: str) -> str:
        """A file is often named after a person."""
        title = self._real.title(data_id)
        is_demo = data_id.startswith(DEMO_PREFIX)
        return title if is_demo else f"Dataset {self._pseudonyms.token(data_id)[:4]}"

    def add_back(self, data_id: str, keys: Iterable[str]) -> None:
        """These columns, and no others."""
        set_added_back(self.home, self._identity(data_id), keys)

    def has_network(self, data_id: str) -> bool:
        return self._real.has_network(data_id)

    def id_of(self, name: str) -> str:
        return self._real.id_of(name)

    def owner(self, data_id: str) -> str:
        return self._real.owner(data_id)

    def groups_of(self, data_id: str) -> Groups:
        return _HiddenGroups(self._real.groups_of(data_id), self.pseudonymiser(data_id))

    def findings(self, data_id: str) -> Findings:
        return HiddenFindings(self._real.findings(data_id), self.pseudonymiser(data_id))

    def _load(self, data_id: str) -> Dataset:
        return self.pseudonymiser(data_id).dataset

    def _pseudonymiser(self, data_id: str) -> Pseudonymiser:
        names, keys = self._pseudonyms, self._added_back.get(self._identity(data_id), frozenset())
        key = fingerprint(names.token(data_id), sorted(names.spared), sorted(keys), code_version())
        remembered = partial(self._real.cache.get_or_compute, self.owner(data_id), key)
        return Pseudonymiser(self._real.whole(data_id), names, remembered, keys)

    def _identity(self, data_id: str) -> str:
        is_demo = data_id.startswith(DEMO_PREFIX)
        return self._real.whole(data_id).identity if is_demo else self.owner(data_id)

    def _shown(self, data_id: str, part: Dataset) -> Dataset:
        return self.pseudonymiser(data_id).without_posts(part)


class _UnnamedFiles:
    def __init__(self, real: FileStore) -> None:
        self._real, self.load = real, real.load

    def names(self, kind: type[FileInput]) -> dict[str, str]:
        return {file_id: f"File {file_id[:4]}" for file_id in self._real.names(kind)}


@dataclass(frozen=True)
class HiddenFindings:
    """A selection means the same people whether names are hidden or not."""

    real: Findings
    pseudonymiser: Pseudonymiser

    def members(self, group_id: str) -> Members:
        return self.pseudonymiser.hide(
            self.real.members(real_id(group_id, self.pseudonymiser.pseudonyms))
        )

    def flagged(self, dataset: Dataset, by: Flagging, settings: Mapping[str, str]) -> pd.Series:
        real = Members("accounts", tuple(self.real.flagged(self.pseudonymiser.real, by, settings)))
        return pd.Series(self.pseudonymiser.hide(real).ids, dtype="str")

    def post_languages(self, dataset: Dataset) -> pd.Series:
        return self.pseudonymiser.by_hidden_post(self.real.post_languages(self.pseudonymiser.real))

    def network_of(self, dataset: Dataset, network: NetworkOf) -> Dataset:
        """From the pseudonymous posts, since a hashtag may be a name."""
        return self.real.network_of(dataset, network)


@dataclass(frozen=True)
class _HiddenGroups:
    real: Groups
    pseudonymiser: Pseudonymiser

    def keep(self, group: Group) -> str:
        revealed = group.model_copy(update={"members": self.pseudonymiser.reveal(group.members)})
        return hidden_id(self.real.keep(revealed), self.pseudonymiser.pseudonyms)

    def find(self, group_id: str) -> Group:
        group = self.real.find(self._real_id(group_id))
        # Scrubbing a guest's own words would tell them the pseudonym of any name that they tried.
        name = group.name if group.origin.get(NAMED_BLIND) else self.pseudonymiser.text(group.name)
        members = self.pseudonymiser.hide(group.members)
        return Group(members=members, name=name, colour=group.colour, origin={})

    def named(self) -> dict[str, Group]:
        ids = sorted(hidden_id(each, self.pseudonymiser.pseudonyms) for each in self.real.named())
        return {group_id: self.find(group_id) for group_id in ids}

    def rename(self, group_id: str, name: str, colour: str | None = None) -> None:
        self.real.rename(self._real_id(group_id), name, colour)

    def forget_name(self, group_id: str) -> None:
        self.real.forget_name(self._real_id(group_id))

    def _real_id(self, group_id: str) -> str:
        return real_id(group_id, self.pseudonymiser.pseudonyms)
