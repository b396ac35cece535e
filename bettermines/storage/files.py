"""Writing and moving files so that a crash loses nothing."""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file to write, which takes the place of `path` whole or not at all."""
    path = path.resolve()  # A link is written through, not replaced.
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
        _sync_folder(path.parent)
    finally:
        if os.path.exists(partial):
            partial.unlink()


def aside_name(path: Path, why: str) -> Path:
    """An unused name beside `path`, such as settings.unreadable-20260101-120000.ini."""
    stem = f"{path.stem}.{why}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (f"{stem}{f'-{n}' if n else ''}{path.suffix}" for n in itertools.count())
    return next(path.with_name(name) for name in names if not path.with_name(name).exists())


def move_aside(database: Path, why: str) -> Path:
    """Rename a database with its WAL, under names by which SQLite still pairs them."""
    aside, moved = aside_name(database, why), []
    try:
        # The database goes last: a WAL that outstayed it would be deleted as a stray.
        for part, target in reversed(list(zip(parts_of(database), parts_of(aside), strict=True))):
            if part.exists():
                part.rename(target)
                moved.append((part, target))
    except OSError:  # On Windows, somebody is reading it.
        for part, target in moved:
            target.rename(part)
        raise
    return aside


def wal_of(database: Path) -> Path:
    """The write-ahead log, which holds a database's latest changes."""
    return database.with_name(f"{database.name}-wal")


def parts_of(database: Path) -> list[Path]:
    """The database's own file, and then those that SQLite may keep beside it."""
    return [database.with_name(database.name + end) for end in ("", "-wal", "-shm", "-journal")]


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows and some file systems have no way to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
