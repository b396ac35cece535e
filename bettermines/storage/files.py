"""Writing and moving files so that a crash loses nothing."""

import errno
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from bettermines import live_files
from bettermines.i18n import _
from bettermines.live_files import parts_of
from bettermines.storage.errors import StorageError


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yields a file to write, which takes the place of `path` whole or not at all."""
    _check_replaceable(path)
    partial = partial_of(path)
    try:
        partial.unlink(missing_ok=True)
        yield partial
        put_in_place(path)
    finally:
        if os.path.exists(partial):
            partial.unlink()


def write_file(path: Path, *pieces: bytes) -> int:
    """It appears whole or not at all. Returns its size, or raises `StorageError`."""
    try:
        with atomic_write(path) as partial, partial.open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        message = _("{path}: not written: {cause}").format(path=path, cause=error.strerror or error)
        raise StorageError(message) from error
    return sum(map(len, pieces))


def partial_of(path: Path) -> Path:
    """Where a file is written until it is whole. A link is written through, not replaced."""
    return Path(f"{real_path(path)}.partial")


def put_in_place(path: Path) -> None:
    """Replace a file with its partial one, durably."""
    _check_replaceable(path)
    partial = partial_of(path)
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(real_path(path))
    _sync_folder(partial.parent)


def real_path(path: str | Path) -> Path:
    """Unlike `Path.resolve` before Python 3.13, it raises nothing for a loop of links."""
    return Path(os.path.realpath(path))


def aside_name(path: Path, why: str) -> Path:
    """An unused name beside `path`, such as settings.unreadable-20260101-120000.ini."""
    stem = f"{path.stem}.{why}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (f"{stem}{f'-{n}' if n else ''}{path.suffix}" for n in itertools.count())
    return next(path.with_name(name) for name in names if not path.with_name(name).exists())


def move_database(database: Path, new_name: Path) -> None:
    """Rename a database with its WAL, under names by which SQLite still pairs them."""
    moved = []
    try:
        # The database goes last: a WAL that outstayed it would be deleted as a stray.
        for part, target in zip(parts_of(database)[::-1], parts_of(new_name)[::-1], strict=True):
            if part.exists():
                part.rename(target)
                moved.append((part, target))
    except OSError:  # On Windows, somebody is reading it.
        for part, target in moved:
            target.rename(part)
        raise


def remove_database(database: Path) -> None:
    for part in parts_of(database):
        part.unlink(missing_ok=True)


def wal_of(database: Path) -> Path:
    """The write-ahead log, which holds a database's latest changes."""
    return database.with_name(f"{database.name}-wal")


def _check_replaceable(path: Path) -> None:
    """Renaming a file onto a device or a pipe would remove that."""
    live_files.refuse(path)
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        raise OSError(errno.EEXIST, _("it is not an ordinary file"), str(path))


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows and some file systems have no way to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
