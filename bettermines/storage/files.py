"""Writing and moving files so that a crash loses nothing."""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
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
    finally:
        if os.path.exists(partial):
            partial.unlink()


def aside_name(path: Path, why: str) -> Path:
    """An unused name beside `path`, such as settings.unreadable-20260101-120000.ini."""
    stem = f"{path.stem}.{why}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (f"{stem}{f'-{n}' if n else ''}{path.suffix}" for n in itertools.count())
    return next(path.with_name(name) for name in names if not path.with_name(name).exists())
