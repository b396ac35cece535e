"""Connections to stats.db."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bettermines.storage import schema
from bettermines.storage.errors import StorageError, explained
from bettermines.storage.files import wal_of

_BUSY_SECONDS = 0.25
_ONE_PAGE = 4096
_APPLICATION_ID_AT = slice(68, 72)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        connection.rollback()


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Open the file, making or upgrading it first. The caller holds the `WriterLock`."""
    with explained(path):
        if path.exists():
            _check_before_writing(path)
        connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            connection.row_factory = sqlite3.Row
            version = schema.version_of(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            if version < schema.SCHEMA_VERSION:
                _upgrade(connection, path, version)
        except BaseException:
            connection.close()
            raise
    return connection


@contextmanager
def reading(path: Path, timeout: float = 5.0) -> Iterator[sqlite3.Connection]:
    """A connection that never writes, beside a running game or not.

    No file reads as no games, and an older format through a temporary copy that is upgraded.
    """
    with explained(path), closing(sqlite3.connect("", isolation_level=None)) as scratch:
        version = 0
        if path.exists():
            with closing(open_read_only(path, timeout)) as connection:
                version = _version_to_read(connection, path)
                if version == schema.SCHEMA_VERSION:
                    yield connection
                    return
                if version:
                    connection.backup(scratch)
        scratch.row_factory = sqlite3.Row
        schema.upgrade(scratch, version)
        yield scratch


def open_read_only(path: Path, timeout: float = 5.0) -> sqlite3.Connection:
    """The file as it is, whatever its format."""
    path = path.resolve()
    uri = path.as_uri()
    if not uri.startswith("file:///"):  # SQLite takes a Windows share only with no host part.
        uri = uri.replace("file://", "file:////")
    # Readers of a WAL database make an index file beside it. Where they cannot, nobody writes.
    writable = os.access(path.parent, os.W_OK) and os.access(path, os.W_OK)
    frozen = not writable and not wal_of(path).exists()
    connection = sqlite3.connect(f"{uri}?mode=ro&immutable={frozen:d}", timeout=timeout, uri=True)
    connection.row_factory = sqlite3.Row
    return connection


def may_be_ours(path: Path) -> bool:
    """Judged from the header, since SQLite would leave files beside a stranger's database."""
    try:
        with path.open("rb") as file:
            owner = int.from_bytes(file.read(100)[_APPLICATION_ID_AT], "big")
    except OSError:
        return False
    # Until its first checkpoint, a database has even its mark only in the WAL.
    return owner == schema.APPLICATION_ID or (owner == 0 and wal_of(path).exists())


def _version_to_read(connection: sqlite3.Connection, path: Path) -> int:
    try:
        return schema.version_of(connection, path)
    except sqlite3.OperationalError as error:
        # A kill while the file is first made leaves a journal, which only a writer can undo.
        is_unfinished = error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
        if is_unfinished and path.stat().st_size <= _ONE_PAGE:
            return 0
        raise


def _check_before_writing(path: Path) -> None:
    if wal_of(path).exists():
        # Closing a writing connection moves the WAL into the file, even one that we must not touch.
        with closing(open_read_only(path, _BUSY_SECONDS)) as connection:
            schema.version_of(connection, path)
    check_writable(path)


def check_writable(path: Path) -> None:
    if not os.access(path, os.W_OK):
        # SQLite would make a WAL that is read-only too, and stays so when the file is put right.
        raise StorageError(f"{path}: it is read-only", "the file is read-only")


def _upgrade(connection: sqlite3.Connection, path: Path, version: int) -> None:
    if version:
        from bettermines.storage import backups

        backups.before_migration(connection, path, version)
    with transaction(connection):
        schema.upgrade(connection, version)
