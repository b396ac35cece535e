"""The backups folder: what goes into it, and what leaves."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from threading import Event

from bettermines import paths
from bettermines.storage import copying, database, schema
from bettermines.storage.errors import StorageError, explained
from bettermines.storage.files import aside_name, wal_of

DAILY_KEPT = 5
_DAILY = "stats-????-??-??.db"
_SPARE_BYTES = 50_000_000


def listed(data_dir: Path) -> list[Path]:
    """Every backup, newest first."""
    found = paths.backup_dir(data_dir).glob("stats-*.db")
    return sorted(found, key=lambda file: (file.stat().st_mtime_ns, file.name), reverse=True)


def make_daily(path: Path, day: date, cancel: Event | None = None) -> None:
    """Back up the history, unless the day has its backup or nothing has changed since the last."""
    folder = paths.backup_dir(path.parent)
    target = folder / f"stats-{day}.db"
    with explained(path):
        for leftover in folder.glob("stats-????-??-??.db.partial*"):
            leftover.unlink()
        older = [file for file in listed(path.parent) if file.match(_DAILY)]
        if target in older or (older and _is_current(older[0], path)):
            return
        if shutil.disk_usage(path.parent).free < path.stat().st_size + _SPARE_BYTES:
            raise StorageError(f"{target}: it would leave no room on the disk for new games")
        with closing(database.open_read_only(path)) as source:
            copying.copy(source, path, target, cancel)
        for file in older[DAILY_KEPT - 1 :]:
            file.unlink()


def before_migration(connection: sqlite3.Connection, path: Path, version: int) -> None:
    """Keep the history in its old format. This backup is never rotated out."""
    target = paths.backup_dir(path.parent) / f"stats-format-{version}.db"
    if target.exists():
        if _is_current(target, path):  # The migration failed, and is being tried again.
            return
        keep(target)
    copying.copy(connection, path, target)


def newest_good(data_dir: Path, cancel: Event | None = None) -> Path | None:
    for file in listed(data_dir):
        with suppress(StorageError), explained(file), closing(database.open_read_only(file)) as db:
            if schema.version_of(db, file):
                copying.check(db, file, cancel)
                return file
    return None


def keep(backup: Path) -> None:
    """Rename a backup so that no later one takes its place."""
    if ".kept-" not in backup.name:
        backup.rename(aside_name(backup, "kept"))


def _is_current(backup: Path, path: Path) -> bool:
    written = [file.stat() for file in (path, wal_of(path)) if file.exists()]
    return all(s.st_mtime_ns < backup.stat().st_mtime_ns for s in written if s.st_size)
