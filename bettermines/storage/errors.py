"""Failures of the environment, which the player is told of. A bug is raised as it is."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class StorageError(Exception):
    """The message names the file and the cause, in words for a player."""


class InUseError(StorageError):
    """Another process of ours is the writer."""


class DamagedError(StorageError):
    """The file is corrupt, or is not our database."""


class TooNewError(StorageError):
    """A newer version wrote the file, and we must leave it alone."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_LOCKED: "another program has it locked",
    sqlite3.SQLITE_PROTOCOL: "another program has it locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_PERM: "permission is denied",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; its folder may be read-only",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_NOMEM: "memory ran out",
}


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what the disk or another program can cause at `path` into a `StorageError`."""
    try:
        yield
    except sqlite3.Error as error:
        code = primary_code(error)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedError(f"{path}: it is damaged ({error})") from error
        if code in _CAUSES:
            raise StorageError(f"{path}: {_CAUSES[code]}") from error
        raise
    except OSError as error:
        raise StorageError(f"{error.filename or path}: {error.strerror or error}") from error
