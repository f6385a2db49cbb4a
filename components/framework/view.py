"""The View: an address, read as data, selection and parameters. It is all that a panel sees."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

import numpy as np

from analytics.catalog import find_analysis
from analytics.core.analysis import Analysis, InputsT, ParamsT, Result
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError, SelectionError
from analytics.core.params import Params
from analytics.core.selection import Selection
from analytics.text.settled import settled
from workspace.hiding import as_seen, hiding
from workspace.jobs.scheduler import StoppedError, UnfinishedError
from workspace.library import Library, Selected
from workspace.request import Request
from workspace.store.groups import Groups
from workspace.workspace import Workspace

# New values for keys of the address. None removes a key, and the key PAGE opens another page.
Change = Mapping[str, object]
PAGE = "page"
# A change with this key replaces the whole address.
ADDRESS = "address"
HIDDEN = "hidden"
NETWORK = "network"
# Whether texts are read by the encoder. It holds for every analysis without a key of its own.
MEANING = "topics.meaning"

FoundT = TypeVar("FoundT")


class RedirectError(Exception):
    """Raised by a panel to move the browser on."""

    def __init__(self, change: Change) -> None:
        self.change = change


def address_key(owner: Analysis[Any, Any] | type[Params], name: str) -> str:
    """An analysis's parameters carry its name, and so hold on every page that shows it."""
    return f"{owner.name}.{name}" if isinstance(owner, Analysis) else name


class View:
    """Notes each key that is read, so that a panel is redrawn only when one of them changes."""

    def __init__(self, workspace: Workspace, path: str, query: Mapping[str, str]) -> None:
        self.workspace = workspace
        self.path = path
        self.query = {**query, HIDDEN: "1"} if workspace.always_hides_names else query
        self.reads: dict[str, str | None] = {}
        self.ignored_focus = False  # whether a result had no rows for the focus to filter
        self.asked: list[tuple[Request, Result]] = []
        self.expected: list[str] = []  # jobs that the panel was drawn without
        # What each `once_a_draw` function gave, and the view that noted what it read.
        self.found: dict[object, tuple[Any, View]] = {}

    @classmethod
    def at(cls, workspace: Workspace, path: str, search: str) -> "View":
        return cls(workspace, path, dict(parse_qsl(search.removeprefix("?"))))

    @property
    def address(self) -> str:
        return f"{self.path}?{urlencode(self.query, safe=':')}"

    def fresh(self) -> "View":
        view = View(self.workspace, self.path, self.query)
        view.found = self.found
        return view

    def note(self, other: "View") -> None:
        """As if this view had read and asked for what the other did."""
        self.reads.update(other.reads)
        self.ignored_focus |= other.ignored_focus
        self.asked += other.asked
        self.expected += other.expected

    def value(self, key: str) -> str | None:
        self.reads[key] = self.query.get(key)
        return self.reads[key]

    def option(self, options: type[Params], name: str) -> Any:
        """One of a page's own options, checked, or its default."""
        return getattr(options.parse(self._given({name: name})), name)

    def params(self, analysis: Analysis[InputsT, ParamsT], **overrides: object) -> ParamsT:
        names = analysis.params.model_fields.keys() - overrides.keys()
        given = self._given({name: address_key(analysis, name) for name in names})
        if "meaning" in names:
            given = self._given({"meaning": MEANING}) | given
        settings = {
            name: overrides[name] for name in overrides.keys() - analysis.file_inputs.keys()
        }
        return analysis.params.parse(given | settings)

    def settings(self, analysis: Analysis[Any, Any], without: str = "") -> str:
        """The parameters that the address gives an analysis, as one query."""
        names = sorted(analysis.params.model_fields.keys() - {without})
        return urlencode(self._given({name: address_key(analysis, name) for name in names}))

    @property
    def data_id(self) -> str:
        return self.value("data") or ""

    @property
    def scope(self) -> Selection:
        names = Selection.model_fields.keys() - {"focus"}
        with _blaming_the_selection():
            scope = Selection.parse(self._given({name: name for name in names}))
            if scope.bot_settings or not scope.without_bots:
                return scope
            return scope.model_copy(update={"bot_settings": self.settings(find_analysis("bots"))})

    @property
    def selection(self) -> Selection:
        with _blaming_the_selection():
            return Selection.parse({**dict(self.scope), **self._given({"focus": "focus"})})

    @property
    def hidden(self) -> bool:
        """Whether names are hidden."""
        return bool(self.value(HIDDEN))

    @property
    def meaning(self) -> str:
        """Which runs under this address, on or off. Asking does not count as reading the key."""
        return settled(self.query.get(MEANING))

    @property
    def library(self) -> Library:
        return as_seen(self.workspace.library, hidden=self.hidden)

    @property
    def whole(self) -> Dataset:
        """The dataset before any selection, as the network that the address asks for."""
        return self._shown(
            self._selected(self.unnarrowed).dataset
            if self.value(NETWORK)
            else self.library.whole(self.data_id)
        )

    @property
    def unnarrowed(self) -> Selection:
        with _blaming_the_selection():
            return Selection.parse(self._given({NETWORK: NETWORK}))

    @property
    def dataset(self) -> Dataset:
        """The dataset within the scope."""
        return self._shown(self._selected(self.scope).dataset)

    @property
    def focus(self) -> Dataset | None:
        focus = self._selected(self.selection).focus
        return focus and self._shown(focus)

    @property
    def in_focus(self) -> np.ndarray | None:
        """A mask of the scope's accounts, or None where there is no focus."""
        focus = self.focus
        return None if focus is None else focus.rows_of(self.dataset.accounts["id"]) >= 0

    @property
    def groups(self) -> Groups:
        return self.library.groups_of(self.data_id)

    def result(
        self, analysis: Analysis[Any, Any], *, focused: bool = True, **overrides: object
    ) -> Result:
        """The result under this address, and under its focus unless `focused` is off.

        If it is not ready, its job starts and the panel shows progress until it is. Overrides
        fix parameters and files, and `dataset=None` leaves out a dataset that is optional.
        """
        takes_focus = analysis.takes("focus")
        reads_data = analysis.takes("dataset") and overrides.pop("dataset", True) is not None
        selection = Selection()
        if reads_data:
            selection = self.selection if focused and takes_focus else self.scope
            self._selected(selection)
        files = {name: self._file_id(analysis, name, overrides) for name in analysis.file_inputs}
        request = Request(
            analysis.name,
            self.data_id if reads_data else "",
            selection,
            self.params(analysis, **overrides),
            {name: file_id for name, file_id in files.items() if file_id},
            self.hidden,
        )
        result = request.shown(self.workspace.jobs.result(request))
        self.asked.append((request, result))
        if takes_focus or not focused or not reads_data:
            return result
        self.ignored_focus |= self.focus is not None and not result.rows_are
        return result.within(self.focus)

    def file(self, analysis: Analysis[Any, Any], name: str) -> Any:
        """The file input that the address chooses for an analysis, or None."""
        file_id = self.value(address_key(analysis, name))
        files = self.workspace.library.files
        return files.load(analysis.file_inputs[name], file_id) if file_id else None

    def if_ready(
        self, analysis: Analysis[Any, Any], *, focused: bool = True, **overrides: object
    ) -> Result | None:
        """As `result`, but None while the job runs. The panel is drawn again when it ends."""
        try:
            return self.result(analysis, focused=focused, **overrides)
        except UnfinishedError as job:
            self.expected.append(job.key)
            return None

    def start(
        self, analysis: Analysis[Any, Any], *, focused: bool = True, **overrides: object
    ) -> None:
        """Set an analysis going without waiting, so that it runs beside the next one asked for."""
        with suppress(UnfinishedError, StoppedError, InputError):
            self.result(analysis, focused=focused, **overrides)

    def of_other_data(self, data_id: str) -> "View":
        """The same parameters on another dataset, whole."""
        kept = {key: value for key, value in self.query.items() if "." in key or key == HIDDEN}
        self.reads.update(kept)
        other = View(self.workspace, self.path, kept | {"data": data_id})
        other.expected, other.asked = self.expected, self.asked
        return other

    def by_default(self) -> "View":
        """The whole dataset under the default settings. What it asks for is not this view's."""
        kept = {key: value for key in ("data", HIDDEN, NETWORK) if (value := self.value(key))}
        # A view on words must neither wait for the encoder nor look different beside it.
        return View(self.workspace, self.path, kept | {MEANING: self.meaning})

    def _file_id(
        self, analysis: Analysis[Any, Any], name: str, overrides: Mapping[str, Any]
    ) -> str | None:
        return overrides[name] if name in overrides else self.value(address_key(analysis, name))

    def _given(self, keys: Mapping[str, str]) -> dict[str, str]:
        values = {name: self.value(key) for name, key in keys.items()}
        return {name: value for name, value in values.items() if value is not None}

    def _selected(self, selection: Selection) -> Selected:
        with _blaming_the_selection():
            # A worker finds those to leave out first, lest the server do so as it narrows the data.
            for by, settings in selection.flagging.items():
                params = find_analysis(by).params.parse(settings)
                self.workspace.jobs.result(Request(by, self.data_id, Selection(), params))
            if selection.languages:  # likewise
                languages = find_analysis("languages")
                request = Request(languages.name, self.data_id, Selection(), languages.params())
                self.workspace.jobs.result(request)
            return self.library.selected(self.data_id, selection)

    def _shown(self, part: Dataset) -> Dataset:
        return hiding(self.workspace.library).shown(self.data_id, part) if self.hidden else part


def once_a_draw(find: Callable[[View], FoundT]) -> Callable[[View], FoundT]:
    """For slow work that several panels need: it is done once for all that are drawn together."""

    @wraps(find)
    def once(view: View) -> FoundT:
        if find not in view.found:
            own = view.fresh()
            try:
                view.found[find] = find(own), own
            except Exception:
                view.note(own)
                raise
            own.found = {}  # a cycle would keep large tables until the collector's next sweep
        found, own = view.found[find]
        view.note(own)
        return found

    return once


@contextmanager
def _blaming_the_selection() -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        raise SelectionError(str(problem)) from None
