"""On a first run, moves a history from the game's own folder to the data folder."""

from contextlib import closing, suppress
from pathlib import Path

from bettermines import paths
from bettermines.storage import copying, database, schema
from bettermines.storage.errors import DamagedError, InUseError, TooNewError, explained
from bettermines.storage.files import parts_of
from bettermines.storage.lock import WriterLock


def move_in(old_folder: Path, data_dir: Path) -> None:
    """Anything but a sound, idle history of ours stays. The caller holds the `WriterLock`."""
    old, new = paths.database_file(old_folder), paths.database_file(data_dir)
    if new.exists() or not database.may_be_ours(old):
        return
    old_lock = WriterLock(old_folder)
    with suppress(DamagedError, InUseError, TooNewError), explained(old):
        try:
            if paths.lock_file(old_folder).exists():  # It has served as somebody's --data-dir.
                old_lock.acquire()
            with closing(database.open_read_only(old)) as source:
                if not schema.version_of(source, old):
                    return
                copying.copy(source, old, new)
            with suppress(OSError):  # A game may be installed where it cannot write.
                for part in parts_of(old):
                    part.unlink(missing_ok=True)
        finally:
            old_lock.release()
