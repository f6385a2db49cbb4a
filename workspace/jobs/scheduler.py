"""Answers a page's request from the cache, or starts the one job that will."""

import logging
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, cast

from cachetools import LRUCache
from pebble import ProcessExpired

from analytics.catalog import find_analysis
from analytics.core.analysis import Result
from analytics.core.errors import DownloadError, InputError
from analytics.text import encoder
from workspace.cache.runner import result_key
from workspace.jobs.tasks import OutcomeT, Task, progress_key
from workspace.jobs.workers import WorkerLostError, Workers
from workspace.library import Library
from workspace.request import Request

WAITING_ITS_TURN = "waiting"

_CELLS_IN_MEMORY = 100_000_000
_FEWEST_OUTCOMES, _MOST_OUTCOMES = 10, 400
_JOBS_A_GUEST, _JOBS_OF_ALL_GUESTS = 2, 40
_LONGEST_GUEST_SECONDS = 180
_ABANDONED_AFTER_SECONDS = 4
_FAILURES_KEPT_SECONDS = 600

_log = logging.getLogger(__name__)


@dataclass
class UnfinishedError(Exception):
    """The result is on its way."""

    key: str
    done: float | None
    step: str


@dataclass
class StoppedError(Exception):
    """The job was cancelled or it failed, and stays so until `Jobs.retry`."""

    key: str
    reason: str


@dataclass(frozen=True)
class Guest:
    id: str
    library: Library  # which holds only what was shared


@dataclass
class _Job:
    owner: str
    future: Future[Any]
    guest_id: str | None
    is_lasting: bool = False
    started: float = field(default_factory=time.monotonic)
    last_asked: float = field(default_factory=time.monotonic)


class Jobs:
    def __init__(self, library: Library, workers: Workers) -> None:
        self._library = library
        self._workers = workers
        self._jobs: dict[str, _Job] = {}
        self._outcomes: LRUCache[str, Any] = LRUCache(_CELLS_IN_MEMORY, _cells)
        self._lock = RLock()
        self.is_closing = False  # jobs then end in errors that are nobody's fault

    def result(self, request: Request, guest: Guest | None = None) -> Result:
        """An analysis's result, as `outcome` gives it."""
        analysis = find_analysis(request.analysis)
        library = guest.library if guest else self._library
        inputs = request.inputs(library)
        analysis.check(inputs)
        if not analysis.worth_caching and not request.data_id:
            # A formula that follows a slider is quicker than the trip to a worker.
            return request.run(library, lambda done, step: None)
        key = result_key(analysis, inputs, request.params)
        return self.outcome(request, key, request.owner(library), guest.id if guest else None)

    def outcome(
        self, task: Task[OutcomeT], key: str, owner: str, guest_id: str | None = None
    ) -> OutcomeT:
        """What the task gives, if it is done. Otherwise raises UnfinishedError or StoppedError."""
        with self._lock:
            if (
                key in self._jobs
                and _lacked_the_encoder(self._jobs[key])
                and encoder.is_installed()
            ):
                del self._jobs[key]
            if key not in self._outcomes and key not in self._jobs:
                if cached := self._library.cache.get(owner, key):
                    self._outcomes[key] = cached
                else:
                    self._start(task, key, owner, guest_id)
            if key in self._outcomes:
                return cast(OutcomeT, self._outcomes[key])
            job = self._jobs[key]
            job.last_asked = time.monotonic()
        return cast(OutcomeT, self._state_of(job, key))

    def start_lasting(self, task: Task[Any], key: str, owner: str) -> None:
        """Start work that goes on though no page awaits it, unless it is running. See `check`."""
        with self._lock:
            self.retry(key)
            if key not in self._jobs:
                self._library.cache.set(owner, progress_key(key), (None, "Starting"))
                self._start(task, key, owner, None, is_lasting=True)

    def check(self, key: str) -> None:
        """Raises as `outcome` does if this job is running or has failed, and starts nothing."""
        with self._lock:
            job = self._jobs.get(key)
        if job:
            self._state_of(job, key)

    def wait(self, keys: list[str], seconds: float) -> None:
        """Return as soon as one of these jobs ends, or when the time is up."""
        with self._lock:
            jobs = [self._jobs.get(key) for key in keys]
        if WAITING_ITS_TURN in keys:
            time.sleep(seconds)
        elif all(jobs):
            wait([job.future for job in jobs if job], seconds, FIRST_COMPLETED)

    def is_running(self, key: str) -> bool:
        """Asking counts as waiting for the job."""
        with self._lock:
            job = self._jobs.get(key)
            if job:
                job.last_asked = time.monotonic()
        return job is not None and not job.future.done()

    def cancel(self, key: str) -> None:
        with self._lock:
            if key in self._jobs:
                self._jobs[key].future.cancel()

    def retry(self, key: str) -> None:
        with self._lock:
            if key in self._jobs and self._jobs[key].future.done():
                del self._jobs[key]

    def forget(self, owner: str) -> None:
        """Stop the work on a dataset that is being deleted."""
        with self._lock:
            for key in [key for key, job in self._jobs.items() if job.owner == owner]:
                self._jobs.pop(key).future.cancel()
            self._outcomes.clear()

    def _start(
        self,
        task: Task[Any],
        key: str,
        owner: str,
        guest_id: str | None,
        *,
        is_lasting: bool = False,
    ) -> None:
        self._make_room()
        if guest_id:
            theirs = [
                job.guest_id
                for job in self._jobs.values()
                if job.guest_id and not job.future.done()
            ]
            most = min(_JOBS_A_GUEST, max(self._workers.size - 1, 1))  # one stays for the others
            if theirs.count(guest_id) >= most or len(theirs) >= _JOBS_OF_ALL_GUESTS:
                raise UnfinishedError(WAITING_ITS_TURN, None, "Waiting for earlier work")
        future = self._workers.submit(task, key, owner)
        self._jobs[key] = _Job(owner, future, guest_id, is_lasting)
        future.add_done_callback(lambda ended: self._collect(key, ended))

    def _make_room(self) -> None:
        """When every worker is busy, abandoned work and guests' longest jobs give way."""
        for key, job in list(self._jobs.items()):
            if job.future.done() and time.monotonic() - job.last_asked > _FAILURES_KEPT_SECONDS:
                del self._jobs[key]
        busy = {key: job for key, job in self._jobs.items() if not job.future.done()}
        if len(busy) >= self._workers.size:
            for key, job in busy.items():
                if job.is_lasting:
                    continue
                if time.monotonic() - job.last_asked > _ABANDONED_AFTER_SECONDS:
                    self._jobs.pop(key).future.cancel()
                elif job.guest_id and time.monotonic() - job.started > _LONGEST_GUEST_SECONDS:
                    job.future.cancel()

    def _collect(self, key: str, ended: Future[Any]) -> None:
        if ended.cancelled() or self.is_closing:
            return
        error = ended.exception()
        if error is None:
            with self._lock:
                if self._jobs.pop(key, None):
                    self._outcomes[key] = ended.result()
        elif not isinstance(error, InputError | WorkerLostError | ProcessExpired):
            _log.error("A job failed", exc_info=error)

    def _state_of(self, job: _Job, key: str) -> Any:
        if not job.future.done():
            progress = self._library.cache.get(job.owner, progress_key(key))
            raise UnfinishedError(key, *(progress or (None, "Working")))
        if job.future.cancelled():
            raise StoppedError(key, "This was cancelled.")
        error = job.future.exception()
        if isinstance(error, DownloadError | WorkerLostError):
            raise StoppedError(key, str(error))
        if isinstance(error, InputError):
            raise error.with_traceback(None)
        if isinstance(error, ProcessExpired):
            raise StoppedError(key, "Its worker stopped unexpectedly, perhaps for lack of memory.")
        if error:
            raise StoppedError(
                key, "This stopped unexpectedly. The terminal that runs Hopskip has the details."
            )
        return job.future.result()


def _lacked_the_encoder(job: _Job) -> bool:
    has_ended = job.future.done() and not job.future.cancelled()
    return has_ended and isinstance(job.future.exception(), encoder.EncoderMissingError)


def _cells(outcome: Any) -> int:
    cells = sum(table.size for table in getattr(outcome, "tables", {}).values())
    return min(cells + _CELLS_IN_MEMORY // _MOST_OUTCOMES, _CELLS_IN_MEMORY // _FEWEST_OUTCOMES)
