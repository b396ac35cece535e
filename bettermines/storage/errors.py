"""Failures of the environment, which the player is told of. A bug is raised as it is."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class StorageError(Exception):
    """The message names the file and the cause, in words for a player."""

    def __init__(self, message: str, brief: str = "a file cannot be written") -> None:
        super().__init__(message)
        self.brief = brief
        """The cause alone, short enough for the line under the board."""


class InUseError(StorageError):
    """Another process of ours is the writer."""


class DamagedError(StorageError):
    """The file is corrupt, or is not our database."""


class TooNewError(StorageError):
    """A newer version wrote the file, and we must leave it alone."""


_LOCKED = "another program has it locked", "the file is locked"
_FULL = "the disk is full"
_READ_ONLY = "the folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_PROTOCOL: _LOCKED,
    sqlite3.SQLITE_FULL: (_FULL, _FULL),
    sqlite3.SQLITE_READONLY: ("it or its folder is read-only", _READ_ONLY),
    sqlite3.SQLITE_PERM: ("permission is denied", _READ_ONLY),
    sqlite3.SQLITE_CANTOPEN: ("it cannot be opened; its folder may be read-only", _READ_ONLY),
    sqlite3.SQLITE_IOERR: ("the disk is full or failing", "the disk is full or failing"),
    sqlite3.SQLITE_NOMEM: ("memory ran out", "memory ran out"),
}
_BRIEFS: dict[int | None, str] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), _FULL),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), _READ_ONLY),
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
            raise DamagedError(f"{path}: it is damaged ({error})", "a file is damaged") from error
        if code in _CAUSES:
            cause, brief = _CAUSES[code]
            raise StorageError(f"{path}: {cause}", brief) from error
        raise
    except OSError as error:
        message = f"{error.filename or path}: {error.strerror or error}"
        raise StorageError(message, _BRIEFS.get(error.errno, "the disk refuses")) from error
