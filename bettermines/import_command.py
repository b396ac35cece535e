"""`bettermines import`: our databases, and replays in any format, from files and folders."""

import os
import sqlite3
import sys
from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from pathlib import Path

from bettermines.formats.reading import printable
from bettermines.storage import (
    database,
    importing,
    intake,
    replay_files,
    schema,
    search,
    stored_totals,
)
from bettermines.storage.errors import StorageError
from bettermines.storage.history import History
from bettermines.storage.track_queue import TrackQueue
from bettermines.terminal import Progress

_SQLITE = b"SQLite format 3\0"
_OUR_NAMES = "stats.", "stats-", "minesweeper.rescued"


def run(history: History, paths: Sequence[Path]) -> bool:
    """Returns whether everything could be imported. The caller holds the `WriterLock`."""
    databases: list[Path] = []
    groups: dict[Path, list[str]] = {}
    failures: list[str] = []
    for path in paths:
        try:
            found, groups[path] = _sort_out(path, failures)
        except StorageError as error:
            failures.append(str(error))
        else:
            databases += found
    with (
        Progress(len(databases) + sum(map(len, groups.values()))) as progress,
        closing(TrackQueue(history.path.parent)) as tracks,
    ):
        work = _Import(history, tracks, progress)
        work.fail(failures)
        for file in databases:  # First, so that an EVF of one of their games is known.
            work.add_database(file)
        named = {str(path) for path in paths}
        for path, files in groups.items():
            if not (work.add_replays(files, named) or _has_any(path, databases)):
                work.fail([f"{printable(str(path), None)}: the folder holds no replay or history"])
    if work.has_replays:
        print(f"Replays: {work.tally}")
    if history.totals_are_stale:
        history.adopt(stored_totals.recount(history.path))
    return not work.has_failed


class _Import:
    def __init__(self, history: History, tracks: TrackQueue, progress: Progress) -> None:
        self.tally = intake.Tally()
        self.has_failed = False
        self._history, self._tracks, self._progress = history, tracks, progress

    @property
    def has_replays(self) -> bool:
        return bool(self.tally.added or self.tally.known or self.tally.failed)

    def fail(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.has_failed = True
            self._progress.say(f"bettermines: {line}", sys.stderr)

    def add_database(self, file: Path) -> None:
        try:
            added, known, problem = importing.import_file(self._history, file)
        except StorageError as error:
            problem = str(error)
        else:
            self._progress.say(f"{file}: {intake.Tally(added, known)}", sys.stdout)
        self.fail([problem] if problem else [])
        self._progress.advance()

    def add_replays(self, files: list[str], named: Collection[str]) -> bool:
        """Returns whether any of them was taken for a replay."""
        done, others = 0, self.tally.others
        while done < len(files):
            batch = replay_files.read_some(files[done : done + intake.BATCH], named)
            added = intake.store(self._history, self._tracks, batch.games) if batch.games else 0
            self.tally.count(batch.files, len(batch.games), added, len(batch.failures))
            self.fail(batch.failures)
            self._progress.advance(batch.files)
            done += batch.files
        return self.tally.others - others < len(files)


def _sort_out(path: Path, failures: list[str]) -> tuple[list[Path], list[str]]:
    """The databases at a path, and the other files."""
    if not os.path.isdir(path):
        return ([path], []) if _is_database(path) else ([], [str(path)])
    databases = [file for file in importing.files_in(path) if _may_be_a_history(file)]
    looking, files = search.Search([str(path)]), []
    while not looking.is_done:
        found = search.go_on(looking)
        files += found.files
        failures += found.failures
    taken = {os.path.join(path, file.name) for file in databases}
    return databases, [file for file in files if file not in taken]


def _has_any(path: Path, databases: list[Path]) -> bool:
    return any(path in (file, file.parent) for file in databases)


def _is_database(path: Path) -> bool:
    has_suffix = path.suffix.lower() in importing.SUFFIXES
    return _is_sqlite(path) or (has_suffix and not replay_files.formats_like(path))


def _may_be_a_history(file: Path) -> bool:
    """In a folder, other programs' databases are passed over, but no damaged one of ours is."""
    if not _is_sqlite(file):
        return file.name.startswith(_OUR_NAMES) and _is_database(file)
    if not database.may_be_ours(file):
        return False
    with suppress(sqlite3.Error), closing(database.open_read_only(file)) as connection:
        [[owner]] = connection.execute("PRAGMA application_id")
        return bool(owner == schema.APPLICATION_ID)
    return True


def _is_sqlite(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_SQLITE)) == _SQLITE
    return False
