"""Finds data by the id that a browser knows it by, and narrows it to a selection."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from threading import Condition
from typing import Any

from cachetools import LRUCache, cached

from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.core.fingerprint import fingerprint
from analytics.core.selection import Findings, Selection
from analytics.demos import find_demo
from workspace.cache.code_version import code_version
from workspace.cache.disk_backend import DiskBackend
from workspace.cache.results import Cache, CacheBackend
from workspace.cache.runner import SEVERAL_DATASETS, Runner, give_back_memory
from workspace.findings import StoredFindings
from workspace.home import Home
from workspace.store.choices import ChoiceStore
from workspace.store.datasets import DatasetStore
from workspace.store.durable import remove_folder
from workspace.store.files import DEMO_PREFIX, FileStore
from workspace.store.groups import Groups, GroupStore

# On the command line, this comes before the id of a stored dataset or file.
STORED_PREFIX = "stored:"
# Results that come from no dataset are kept under this name.
NO_DATASET = "no-dataset"
# It has everything, so every page works on it.
FIRST_DEMO = "demo:town"

_ROWS_IN_MEMORY = 6_000_000
_FEWEST_PARTS, _MOST_PARTS = 4, 300


@dataclass(frozen=True)
class Selected:
    """A dataset within a selection's scope, and the part of that in focus."""

    dataset: Dataset
    focus: Dataset | None


def remembering(make: Callable[..., Any]) -> Any:
    """Keeps a few parts of a large dataset, or a whole classroom's parts of a small one."""

    def rows(part: Dataset | None) -> int:
        held = len(part.accounts) + len(part.ties) + len(part.posts) if part else 0
        return min(held + _ROWS_IN_MEMORY // _MOST_PARTS, _ROWS_IN_MEMORY // _FEWEST_PARTS)

    return cached(LRUCache(_ROWS_IN_MEMORY, rows), condition=Condition())(make)


def _backend(home: Home) -> CacheBackend:
    if not home.redis_url:
        return DiskBackend(home.cache / "results")
    from workspace.cluster.backend import RedisBackend

    return RedisBackend(home.redis_url)


class Library:
    """A data id is a stored dataset's id or `demo:NAME`; it never names a file."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.datasets = DatasetStore(home.store / "datasets")
        self.files = FileStore(home.store / "files")
        self.choices = ChoiceStore(home.store / "choices")
        self.cache = Cache(_backend(home))
        self._whole = cached(LRUCache(3), condition=Condition())(self._load)
        self._scoped = remembering(self._scope)
        self._focused = remembering(self._focus)

    def whole(self, data_id: str) -> Dataset:
        self.owner(data_id)
        return self._whole(data_id)

    def loads_within(self, data_id: str, seconds: float, network: str | None = None) -> bool:
        """Whether `whole`, and any network made of it, would now come or be refused at once.

        If not, the loading goes on.
        """

        def load() -> None:
            self.whole(data_id)
            if network:
                self.selected(data_id, Selection.parse({"network": network}))

        loader = ThreadPoolExecutor(1)
        loading = loader.submit(load)
        loader.shutdown(wait=False)
        return bool(wait([loading], seconds).done)

    def selected(self, data_id: str, selection: Selection) -> Selected:
        self.owner(data_id)
        return Selected(self._scoped(data_id, selection.scope), self._focused(data_id, selection))

    def id_of(self, name: str) -> str:
        """Of a dataset that a parameter names."""
        return name.removeprefix(STORED_PREFIX)

    def title(self, data_id: str) -> str:
        if data_id.startswith(DEMO_PREFIX):
            return find_demo(data_id.removeprefix(DEMO_PREFIX)).title
        return self.datasets.manifest(data_id).name

    def has_network(self, data_id: str) -> bool:
        """Answers without loading the data."""
        if data_id.startswith(DEMO_PREFIX):
            return "ties" in find_demo(data_id.removeprefix(DEMO_PREFIX)).contents
        return self.datasets.manifest(data_id).ties > 0

    def owner(self, data_id: str) -> str:
        """The name under which results and groups are kept. Refuses an id that names nothing."""
        if data_id.startswith(DEMO_PREFIX):
            return "demo-" + find_demo(data_id.removeprefix(DEMO_PREFIX)).name
        return self.datasets.manifest(data_id).id

    def groups(self, owner: str) -> GroupStore:
        return GroupStore(self.home.store / "groups" / owner, self.home.cache / "lent" / owner)

    def groups_of(self, data_id: str) -> Groups:
        return self.groups(self.owner(data_id))

    def findings(self, data_id: str) -> Findings:
        owner = self.owner(data_id)
        return StoredFindings(self.groups(owner), Runner(self.cache, owner))

    def delete(self, dataset_id: str) -> None:
        """Remove a stored dataset and everything that came from it."""
        owner = self.owner(dataset_id)
        try:
            self.cache.forget(owner)
            self.cache.forget(SEVERAL_DATASETS)
        except OSError as error:
            raise InputError(
                f"Its results cannot be deleted ({error.strerror}); try again."
            ) from None
        self.datasets.delete(dataset_id)
        self.choices.forget(owner)
        remove_folder(self.home.store / "groups" / owner)
        remove_folder(self.home.cache / "lent" / owner)
        for remembered in (self._whole, self._scoped, self._focused):
            remembered.cache_clear()

    def _load(self, data_id: str) -> Dataset:
        if not data_id.startswith(DEMO_PREFIX):
            dataset = self.datasets.load(data_id)
            give_back_memory()
            return dataset
        demo = find_demo(data_id.removeprefix(DEMO_PREFIX))
        key = fingerprint(data_id, code_version())
        return self.cache.get_or_compute(self.owner(data_id), key, demo.load)

    def _scope(self, data_id: str, scope: Selection) -> Dataset:
        return scope.scoped(self._whole(data_id), self.findings(data_id))

    def _focus(self, data_id: str, selection: Selection) -> Dataset | None:
        scoped = self._scoped(data_id, selection.scope)
        return selection.focused(scoped, self.findings(data_id))
