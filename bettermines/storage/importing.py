"""Bringing games from other files into the history."""

import functools
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bettermines.game.rules import Rules
from bettermines.stats.totals import Totals
from bettermines.storage import database, rows, schema, scores, tracks, twins
from bettermines.storage.errors import DamagedError, StorageError, explained
from bettermines.storage.history import History

SUFFIXES = (".db",)
"""The files that are taken from a folder."""

_BATCH = 1_000
_LAST_ID = 2**40
_rules_of = functools.lru_cache(Rules.from_json)


class Imported(NamedTuple):
    added: int
    known: int
    problem: str
    """Why only a part of the file could be read."""


class StoredRows:
    """A table of another database of ours: as many rows as can be read, if it is damaged."""

    def __init__(
        self, path: Path, table: str, is_sound: Callable[[sqlite3.Row], bool], after_id: int = 0
    ) -> None:
        self.count = 0
        self.is_damaged = False
        self._path, self._table, self._is_sound = path, table, is_sound
        self._after_id = after_id

    def __iter__(self) -> Iterator[sqlite3.Row]:
        with database.reading(self._path) as connection:
            connection.text_factory = lambda text: text.decode(errors="replace")
            for row in self._readable(connection):
                if self._is_sound(row):
                    self.count += 1
                    yield row
                else:
                    self.is_damaged = True

    def _readable(self, connection: sqlite3.Connection) -> Iterator[sqlite3.Row]:
        """Creeps up to a damaged page a row at a time, and then probes past it in growing steps."""
        query = f"SELECT * FROM {self._table} WHERE id > ? ORDER BY id LIMIT ?"
        last, size, misses = self._after_id, _BATCH, 0
        while last < _LAST_ID:
            try:
                with explained(self._path):
                    batch = connection.execute(query, (last, size)).fetchall()
                if batch and batch[-1]["id"] <= last:
                    raise DamagedError("its rows are out of order")
            except DamagedError:
                self.is_damaged = True
                misses += size == 1
                last, size = last + (size == 1) * (1 + misses**3 // 100_000), 1
                continue
            if not batch:
                return
            yield from batch
            last, size, misses = batch[-1]["id"], min(size * 2, _BATCH), 0


def files_in(folder: Path) -> list[Path]:
    """Its databases that may hold games. Not those below it: backups hold deleted games too."""
    with explained(folder):
        return sorted(file for file in folder.iterdir() if _may_hold_games(file))


def _may_hold_games(file: Path) -> bool:
    others = Path(tracks.FILE_NAME).stem, "daily", "Thumbs"
    return (
        file.suffix.lower() in SUFFIXES
        and file.is_file()
        and file.name.partition(".")[0] not in others
    )


def import_file(history: History, path: Path) -> Imported:
    """As `merge_file`, and no game stays beside an import of its replay."""
    last_id = history.last_id()
    added, known, problem = merge_file(history, path)
    skipped = sum(game > last_id for game in twins.drop_copies(history))
    return Imported(added - skipped, known + skipped, problem)


def merge_file(history: History, path: Path, after_id: int = 0) -> Imported:
    """Add the file's games and scores that the history lacks, which leaves its totals stale."""
    _check_is_a_history(path)
    games = StoredRows(path, "games", functools.partial(_is_sound, trial=Totals()), after_id)
    rounds = StoredRows(path, "scores", lambda row: scores.score_of(row) is not None)
    try:
        added = history.merge(games)
        history.add_scores(filter(None, map(scores.score_of, rounds)))
    except (sqlite3.OperationalError, sqlite3.IntegrityError) as error:
        # It bears our mark, but its tables are not as we make them.
        raise DamagedError(f"{path}: it is damaged ({error})") from error
    tables = {"games": games, "training scores": rounds}
    read = [f"{each.count:,} of its {name}" for name, each in tables.items() if each.is_damaged]
    problem = f"{path}: it is damaged, so only {' and '.join(read)} could be read"
    return Imported(added, games.count - added, problem if read else "")


def _check_is_a_history(path: Path) -> None:
    with explained(path):
        if not path.exists():
            raise StorageError(f"{path}: there is no such file")
        with closing(database.open_read_only(path)) as connection:
            if not schema.version_of(connection, path):
                raise DamagedError(f"{path}: it is empty")


def _is_sound(row: sqlite3.Row, trial: Totals) -> bool:
    """Whether a recount and an export will get through this row. One bad row would stop both."""
    try:
        trial.fold(rows.entry_of(row))
        rows.started_at(row)
        _rules_of(row["rules"])
    except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError):
        return False
    has_names = isinstance(row["player"], str) and isinstance(row["file"], str)
    return has_names and None not in (row["uuid"], row["layout"], row["log"])
