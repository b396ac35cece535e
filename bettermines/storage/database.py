"""Connections to stats.db."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bettermines.storage import schema
from bettermines.storage.errors import explained

_BUSY_SECONDS = 0.25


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
        connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            connection.row_factory = sqlite3.Row
            version = schema.version_of(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            if version < schema.SCHEMA_VERSION:
                with transaction(connection):
                    schema.upgrade(connection, version)
        except BaseException:
            connection.close()
            raise
    return connection


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that never writes, beside a running game or not. No file reads as no games."""
    with explained(path):
        if path.exists():
            with closing(_open_read_only(path)) as connection:
                if schema.version_of(connection, path):
                    yield connection
                    return
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.row_factory = sqlite3.Row
            schema.upgrade(connection, 0)
            yield connection


def _open_read_only(path: Path) -> sqlite3.Connection:
    path = path.resolve()
    uri = path.as_uri()
    if not uri.startswith("file:///"):  # SQLite takes a Windows share only with no host part.
        uri = uri.replace("file://", "file:////")
    # Readers of a WAL database make an index file beside it. Where they cannot, nobody writes.
    frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    connection = sqlite3.connect(f"{uri}?mode=ro&immutable={int(frozen)}", uri=True)
    connection.row_factory = sqlite3.Row
    return connection
