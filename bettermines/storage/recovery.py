"""What becomes of a damaged history.

It is set aside and a new one starts at once, so that games are safe on the disk while the player
decides about the backup. A note in the data folder keeps that question open across restarts.
"""

from contextlib import closing, suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from bettermines.storage import backups, copying, database, twins
from bettermines.storage.errors import DamagedError, StorageError, explained
from bettermines.storage.files import move_aside, parts_of
from bettermines.storage.history import History
from bettermines.storage.importing import merge_file


class Offer(NamedTuple):
    damaged: Path
    backup: Path | None = None
    made_at: float = 0.0
    games: int = 0


def set_aside(path: Path) -> None:
    with explained(path):
        _note(path).touch()
        move_aside(path, "damaged")


def is_undecided(path: Path) -> bool:
    return _note(path).exists()


def find_offer(path: Path, cancel: Event | None = None) -> Offer:
    """The file last set aside, and the best to be had in its place. It reads backups in full."""
    with explained(path):
        asides = path.parent.glob(f"{path.stem}.damaged-*{path.suffix}")
        damaged = max(asides, key=lambda file: file.stem, default=path.parent)
        backup = backups.newest_good(path.parent, cancel)
        if backup is None:
            return Offer(damaged)
        with closing(database.open_read_only(backup)) as connection:
            (games,) = connection.execute("SELECT count(*) FROM games").fetchone()
        return Offer(damaged, backup, backup.stat().st_mtime, games)


def restore(history: History, backup: Path, damaged: Path) -> None:
    """Make the history the backup's games, later ones that can still be read, and its own."""
    staged = history.path.with_name("restoring.db")
    with explained(staged):
        _remove(staged)
        try:
            with database.reading(backup) as source:
                (last_id,) = source.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
                copying.copy(source, backup, staged)
            with closing(History(staged)) as restored:
                if damaged.is_file():
                    with suppress(DamagedError):
                        merge_file(restored, damaged, last_id)
                merge_file(restored, history.path)
                history.become(restored)
            _note(history.path).unlink(missing_ok=True)
        finally:
            _remove(staged)
    with suppress(StorageError):  # The history is restored, and the next import tries again.
        twins.drop_copies(history)


def decline(path: Path, backup: Path | None) -> None:
    """Go on with the new history. Its backups must not push out the last one of the old."""
    with explained(path):
        if backup is not None and backup.exists():
            backups.keep(backup)
        _note(path).unlink(missing_ok=True)


def _note(path: Path) -> Path:
    return path.with_name("restore.undecided")


def _remove(path: Path) -> None:
    for part in parts_of(path):
        part.unlink(missing_ok=True)
