"""daily.db, the ledger of daily attempts. docs/daily.md describes its format."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime
from functools import lru_cache, partial
from pathlib import Path

from bettermines.game.daily import DIFFICULTIES
from bettermines.game.log import InputLog
from bettermines.game.rules import Rules
from bettermines.stats.daily import RESULTS, Attempt
from bettermines.storage.database import open_read_only, transaction
from bettermines.storage.errors import (
    DamagedError,
    StorageError,
    TooNewError,
    explained,
    primary_code,
)

FORMAT = 1
APPLICATION_ID = 0x424D444C
BUSY_SECONDS = 0.25

# Logs have a table of their own, so that listing years of attempts reads a few pages.
_SCHEMA = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        day TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        uuid TEXT NOT NULL UNIQUE,
        started_at TEXT NOT NULL,
        rules TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        result TEXT NOT NULL,
        solved_3bv INTEGER NOT NULL,
        total_3bv INTEGER NOT NULL,
        clicks INTEGER NOT NULL,
        in_history INTEGER NOT NULL,
        UNIQUE (day, difficulty)
    )""",
    "CREATE TABLE logs (id INTEGER PRIMARY KEY REFERENCES attempts, log BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_NUMBERS = ("time_ms", "solved_3bv", "total_3bv", "clicks")
_CHANGING = ("started_at", "rules", "result", "in_history", *_NUMBERS)
_COLUMNS = ("day", "difficulty", "uuid", *_CHANGING)
_STORE = (
    f"INSERT INTO attempts ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"
    f" ON CONFLICT (day, difficulty) DO UPDATE SET {', '.join(f'{c} = :{c}' for c in _CHANGING)}"
    " WHERE uuid = :uuid AND (result = '' OR :result != '')"
)
_rules_from = lru_cache(maxsize=64)(Rules.from_json)


def ledger_file(data_dir: Path) -> Path:
    return data_dir / "daily.db"


def read(path: Path) -> list[Attempt]:
    """Every attempt. No file reads as none, and is not made."""
    with _reading(path) as connection:
        if connection is None:
            return []
        attempts = []
        for row in connection.execute("SELECT * FROM attempts ORDER BY id").fetchall():
            attempt = from_row(row, path)
            if not (attempt.result and attempt.in_history):
                # These are wanted without being asked for, so they must not wait for the disk.
                log = stored_log(connection, row["id"])
                attempt = attempt._replace(log=partial(InputLog.decode, log))
            attempts.append(attempt)
        return attempts


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Open the file, making it first. The caller holds the `WriterLock` and has `read` the file."""
    if os.path.exists(path) and not os.access(path, os.W_OK):
        # SQLite would make a WAL that is read-only too, and stays so when the file is put right.
        raise StorageError(f"{path}: it is read-only", "the file is read-only")
    with explained(path):
        connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        try:
            version = _version_of(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            if not version:
                with transaction(connection):
                    for statement in _SCHEMA:
                        connection.execute(statement)
        except BaseException:
            connection.close()
            raise
    return connection


def store(connection: sqlite3.Connection, attempt: Attempt, log: bytes | None) -> bool:
    """Add or replace an attempt, in the caller's transaction. Without a log, the old one stays.

    Returns False if another attempt has that day, or if it would reopen a finished one.
    """
    values = attempt._asdict() | {
        "day": attempt.day.isoformat(),
        "started_at": attempt.started_at.isoformat(),
        "rules": attempt.rules.to_json(),
        **{name: int(getattr(attempt, name)) for name in _NUMBERS},
    }
    if not connection.execute(_STORE, values).rowcount:
        return False
    if log is not None:
        statement = "REPLACE INTO logs SELECT id, ? FROM attempts WHERE uuid = ?"
        connection.execute(statement, (log, attempt.uuid))
    return True


def from_row(row: sqlite3.Row, path: Path) -> Attempt:
    """Raises ValueError, TypeError or LookupError if the row makes no sense."""
    try:
        rules = _rules_from(row["rules"])
    except AttributeError:
        raise ValueError("the rules are not a JSON object") from None
    except ValueError as error:
        if "newer version" in str(error):  # A new rule needs no new format, and is not damage.
            raise TooNewError(f"{path}: {error}", f"a newer version wrote {path.name}") from error
        raise
    attempt = Attempt(
        date.fromisoformat(row["day"]),
        row["difficulty"],
        row["uuid"],
        datetime.fromisoformat(row["started_at"]),
        rules,
        partial(_fetch_log, path, row["uuid"]),
        int(row["time_ms"]),
        row["result"],
        int(row["solved_3bv"]),
        int(row["total_3bv"]),
        int(row["clicks"]),
        bool(row["in_history"]),
    )
    is_known = attempt.difficulty in DIFFICULTIES and attempt.result in ("", *RESULTS)
    if not (is_known and attempt.started_at.tzinfo and isinstance(attempt.uuid, str)):
        raise ValueError("an attempt has impossible values")
    return attempt


def stored_log(connection: sqlite3.Connection, row_id: int) -> bytes:
    """The encoded log. Raises ValueError unless it is there and passes its checksum."""
    row = connection.execute("SELECT log FROM logs WHERE id = ?", (row_id,)).fetchone()
    try:
        zlib.decompress(row[0][1:])
    except (TypeError, zlib.error):
        raise ValueError("the moves of an attempt are lost") from None
    return bytes(row[0])


@contextmanager
def checked(path: Path) -> Iterator[None]:
    """As `explained`, and a missing table or column is damage too."""
    try:
        with explained(path):
            yield
    except sqlite3.OperationalError as error:
        if primary_code(error) > sqlite3.SQLITE_ERROR:
            raise
        raise _damaged(path, error) from error


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    try:
        with checked(path):
            if not path.exists():
                yield None
                return
            with closing(open_read_only(path, BUSY_SECONDS)) as connection:
                yield connection if _version_of(connection, path) else None
    except (ValueError, TypeError, LookupError) as error:
        raise _damaged(path, error) from error


def _fetch_log(path: Path, uuid: str) -> InputLog:
    try:
        with _reading(path) as connection:
            if connection is None:
                raise StorageError(f"{path}: it is missing", "its file is missing")
            row = connection.execute("SELECT id FROM attempts WHERE uuid = ?", (uuid,)).fetchone()
            return InputLog.decode(stored_log(connection, row["id"]))
    except StorageError as error:
        raise ValueError(f"The moves of that daily run cannot be read: {error.brief}") from error


def _damaged(path: Path, cause: object) -> DamagedError:
    return DamagedError(f"{path}: it is damaged ({cause})", "a file is damaged")


def _version_of(connection: sqlite3.Connection, path: Path) -> int:
    owner, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise _damaged(path, "not a ledger of daily runs")
    if version > FORMAT:
        raise TooNewError(
            f"{path}: a newer Better Minesweeper wrote it (format {version}; this one reads up "
            f"to {FORMAT}), so it is left untouched",
            f"a newer version wrote {path.name}",
        )
    if tables and version < 1:
        raise _damaged(path, "it has no format")
    return int(version)
