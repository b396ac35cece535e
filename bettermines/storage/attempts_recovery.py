"""Replaces a damaged ledger with one that holds what can still be read."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from bettermines.game.log import InputLog
from bettermines.stats.daily import ABANDONED, Attempt
from bettermines.storage import attempts
from bettermines.storage.database import open_read_only, transaction
from bettermines.storage.errors import DamagedError, explained
from bettermines.storage.files import move_aside, parts_of, replacing

_LONGEST_GAP = 2000
"""Ids have no gaps, so after this many unreadable ones we take the table to have ended."""
_DAMAGE = (DamagedError, ValueError, TypeError, LookupError)


def rebuild(path: Path, remembered: Iterable[Attempt]) -> None:
    """Set the file aside, once its successor is whole. The caller holds the `WriterLock`."""
    newest = {attempt.key: attempt for attempt in remembered}
    with explained(path), replacing(path) as partial:
        for stray in parts_of(partial)[1:]:
            stray.unlink(missing_ok=True)
        with (
            closing(open_read_only(path, attempts.BUSY_SECONDS)) as old,
            closing(attempts.open_for_writing(partial)) as new,
            transaction(new),
        ):
            with suppress(*_DAMAGE), attempts.checked(path):
                old.execute("PRAGMA writable_schema = ON")  # Or a file cut short gives nothing.
            found = dict(_readable(old, path))
            ids = {attempt.uuid: row_id for row_id, attempt in found.items()}
            for attempt in ({each.key: each for each in found.values()} | newest).values():
                log = _log_of(attempt, ids.get(attempt.uuid), old, path)
                if log is None:
                    # The day stays used, but there is nothing to resume or to give the history.
                    attempt = attempt._replace(result=attempt.result or ABANDONED, in_history=True)
                with suppress(sqlite3.IntegrityError):
                    attempts.store(new, attempt, log)
        move_aside(path, "damaged")


def _readable(old: sqlite3.Connection, path: Path) -> Iterator[tuple[int, Attempt]]:
    """Asks for one id at a time: a scan ends at the first bad page, and an index may be lost."""
    number = last_found = 0
    while (number := number + 1) <= last_found + _LONGEST_GAP:
        with suppress(*_DAMAGE), attempts.checked(path):
            if row := old.execute("SELECT * FROM attempts WHERE id = ?", (number,)).fetchone():
                last_found = number
                yield number, attempts.from_row(row, path)


def _log_of(
    attempt: Attempt, row_id: int | None, old: sqlite3.Connection, path: Path
) -> bytes | None:
    if row_id is not None and not isinstance(attempt.log, InputLog):
        with suppress(*_DAMAGE), attempts.checked(path):
            return attempts.stored_log(old, row_id)
    with suppress(ValueError):  # Memory may hold what the file has lost.
        return attempt.input_log().encode(moves=True)
    return None
