"""Files for games that the history cannot take. `bettermines import` brings them back."""

import sqlite3
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from bettermines import paths
from bettermines.stats.scores import Score
from bettermines.storage import database, schema, scores, stored_totals
from bettermines.storage.errors import StorageError, explained
from bettermines.storage.files import aside_name, replacing
from bettermines.storage.history import insertion


def places() -> list[Path]:
    """Unused names in folders that may have room, the easiest for a player to find first."""
    folders = [Path.home(), paths.cache_dir()]
    try:
        folders.append(Path(tempfile.gettempdir()))
    except OSError:  # None of its candidates can be written to.
        folders.append(Path.cwd())
    return [aside_name(folder / "minesweeper.db", "rescued") for folder in folders]


def write(path: Path, games: Iterable[Mapping[str, Any]], rounds: Iterable[Score] = ()) -> None:
    """Write a new database of these games and scores, whole or not at all."""
    with explained(path):
        if path.exists():  # It may be the history itself, or the games of an earlier rescue.
            raise StorageError(f"{path}: it exists already; choose a new name")
        with (
            replacing(path) as partial,
            closing(sqlite3.connect(partial, isolation_level=None)) as connection,
        ):
            connection.execute("PRAGMA journal_mode = MEMORY")
            with database.transaction(connection):
                schema.upgrade(connection, 0)
                stored_totals.mark_stale(connection)
                scores.store(connection, rounds)
                for game in games:
                    connection.execute(insertion(list(game)), tuple(game.values()))
