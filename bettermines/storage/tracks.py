"""tracks.db: the whole input logs, pointer moves included, of the games that keep their path.

They are several times the size of the history and no figure depends on them, so they live apart
from it and its backups. docs/storage.md describes the file.
"""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from bettermines.storage.database import check_writable, open_read_only, transaction
from bettermines.storage.errors import DamagedError, StorageError, TooNewError, explained

FILE_NAME = "tracks.db"
APPLICATION_ID = 0x424D5452  # "BMTR"
VERSION = 1

_READ_SECONDS = 0.25
_LOG_OF = "SELECT CAST(log AS BLOB) FROM tracks WHERE uuid = ?"


class Tracks:
    """Use it from one thread, under the `WriterLock`. Methods raise `StorageError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with explained(path):
            if path.exists():
                with closing(open_read_only(path, timeout=0)) as connection:
                    _version_of(connection, path)
                check_writable(path)
            # It never waits for a lock, since the next game would wait too.
            self._connection = sqlite3.connect(path, timeout=0, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def log_of(self, uuid: str) -> bytes | None:
        with explained(self._path):
            found = self._connection.execute(_LOG_OF, (uuid,)).fetchall()
        return found[0][0] if found else None

    def sync(self) -> None:
        """Make what was added outlast a power cut."""
        with explained(self._path):
            self._connection.execute("PRAGMA wal_checkpoint").fetchall()

    def add(self, uuid: str, log: bytes) -> None:
        with explained(self._path), transaction(self._connection):
            self._connection.execute("INSERT OR REPLACE INTO tracks VALUES (?, ?)", (uuid, log))

    def delete(self, uuids: Iterable[str]) -> None:
        with explained(self._path), transaction(self._connection):
            self._connection.executemany("DELETE FROM tracks WHERE uuid = ?", zip(uuids))

    def _prepare(self) -> None:
        connection = self._connection
        is_new = not _version_of(connection, self._path)
        if is_new:
            connection.execute("PRAGMA auto_vacuum = FULL")  # Deleting gives the space back.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")  # No wait for the disk at a commit.
        if is_new:
            with transaction(connection):
                connection.execute("CREATE TABLE tracks (uuid TEXT PRIMARY KEY, log BLOB NOT NULL)")
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {VERSION}")


def log_of(data_dir: Path, uuid: str) -> bytes | None:
    """A game's stored log with its moves, or None if there is none that can be read."""
    found = _read(data_dir, _LOG_OF, uuid)
    return found[0][0] if found else None


def kept_among(data_dir: Path, uuids: Iterable[str]) -> set[str]:
    """Those of the games that have a track."""
    query = "SELECT uuid FROM tracks WHERE uuid IN (SELECT value FROM json_each(?))"
    return {row[0] for row in _read(data_dir, query, json.dumps(list(uuids)))}


def _read(data_dir: Path, query: str, argument: str) -> list[sqlite3.Row]:
    """A file that fails reads as empty: every game can be replayed without it."""
    path = data_dir / FILE_NAME
    with (
        suppress(StorageError, sqlite3.Error, OSError),
        closing(open_read_only(path, _READ_SECONDS)) as connection,
    ):
        if _version_of(connection, path):
            return connection.execute(query, (argument,)).fetchall()
    return []


def _version_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Raises unless it is that, or ours and no newer than we are."""
    owner, version, parts, has_table = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master),"
        " (SELECT count(*) FROM sqlite_master WHERE name = 'tracks')"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner == APPLICATION_ID and version > VERSION:
        raise TooNewError(f"{path}: a newer Better Minesweeper wrote it, so it is left untouched")
    if (owner, version, has_table) != (APPLICATION_ID, VERSION, 1) and (owner or version or parts):
        raise DamagedError(f"{path}: it is not a Better Minesweeper file of pointer paths")
    return int(version)
