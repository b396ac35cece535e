"""The loop of the thread that reads and writes the ledger of daily attempts."""

import queue
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from bettermines.game.log import InputLog
from bettermines.stats.daily import Attempt
from bettermines.storage import attempts, attempts_recovery
from bettermines.storage.database import transaction
from bettermines.storage.errors import DamagedError, StorageError, TooNewError
from bettermines.storage.lock import WriterLock

RETRY_SECONDS = 1.0
TAKEN = "That daily run has already been played"

_Result = TypeVar("_Result")


class Reports(NamedTuple):
    """All are called on the scribe's thread."""

    loaded: Callable[[list[Attempt]], object]
    begun: Callable[[str, str], object]
    """The UUID, and why the attempt was refused, or nothing."""
    saved: Callable[[str, int], object]
    """The UUID, and the serial number of the update that is now on the disk."""
    problem: Callable[[str], object]


class Scribe:
    """`run` has the thread. The other public methods only queue work, from any thread."""

    def __init__(self, data_dir: Path, lock: WriterLock, reports: Reports) -> None:
        self._path, self._lock, self._reports = attempts.ledger_file(data_dir), lock, reports
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._connection: sqlite3.Connection | None = None
        self._known: dict[str, Attempt] = {}
        self._waiting: dict[str, tuple[Attempt, int]] = {}
        self._must_load = False

    def load(self) -> None:
        self._jobs.put(self._load)

    def begin(self, attempt: Attempt) -> None:
        self._jobs.put(lambda: self._begin(attempt))

    def update(self, attempt: Attempt, serial: int) -> None:
        self._jobs.put(lambda: self._note(attempt, serial))

    def stop(self) -> None:
        self._jobs.put(None)

    def run(self) -> None:
        try:
            while self._do_jobs():
                self._catch_up()
            self._must_load = False
            self._catch_up()
        finally:
            self._close()

    def _do_jobs(self) -> bool:
        """Wait for work, and take all that there is, so that updates coalesce. False to stop."""
        is_behind = self._waiting or self._must_load
        with suppress(queue.Empty):
            job = self._jobs.get(timeout=RETRY_SECONDS if is_behind else None)
            while job is not None:
                job()
                job = self._jobs.get_nowait()
            return False
        return True

    def _catch_up(self) -> None:
        if self._waiting:
            self._flush()
        elif self._must_load:
            self._load()

    def _load(self) -> None:
        try:
            self._mending(self._read)
        except StorageError as error:
            self._must_load = not isinstance(error, TooNewError)
            self._complain("read", error)
            return
        try:
            self._lock.acquire()
        except StorageError as error:
            self._complain("saved", error)
        else:
            if not self._waiting:
                self._reports.problem("")

    def _read(self) -> None:
        found = attempts.read(self._path)
        self._known |= {attempt.uuid: attempt for attempt in found}
        self._must_load = False
        self._reports.loaded(found)

    def _begin(self, attempt: Attempt) -> None:
        try:
            reason = "" if self._mending(lambda: self._write(attempt)) else TAKEN
        except StorageError as error:
            reason = self._complain("saved", error)
        else:
            if not self._waiting:
                self._reports.problem("")
        self._reports.begun(attempt.uuid, reason)

    def _note(self, attempt: Attempt, serial: int) -> None:
        if attempt.uuid in self._known:
            self._waiting[attempt.uuid] = attempt, serial

    def _flush(self) -> None:
        def write_all() -> None:
            for uuid, (attempt, serial) in list(self._waiting.items()):
                self._write(attempt)
                del self._waiting[uuid]
                self._reports.saved(uuid, serial)

        try:
            self._mending(write_all)
        except StorageError as error:
            self._complain("saved", error)
        else:
            self._reports.problem("")

    def _write(self, attempt: Attempt) -> bool:
        self._lock.acquire()
        if self._connection is None:
            self._read()  # Until we had the lock, another process could write.
            self._connection = attempts.open_for_writing(self._path)
        log = attempt.log.encode(moves=True) if isinstance(attempt.log, InputLog) else None
        with attempts.checked(self._path), transaction(self._connection):
            is_stored = attempts.store(self._connection, attempt, log)
        if is_stored:
            self._known[attempt.uuid] = attempt
        return is_stored

    def _mending(self, work: Callable[[], _Result]) -> _Result:
        try:
            return work()
        except DamagedError:
            self._close()
            self._lock.acquire()
            attempts_recovery.rebuild(self._path, self._known.values())
            return work()

    def _complain(self, verb: str, error: StorageError) -> str:
        self._close()
        problem = f"Daily runs cannot be {verb}: {error.brief}"
        self._reports.problem(problem)
        return problem

    def _close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None
