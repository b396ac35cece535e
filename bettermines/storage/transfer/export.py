"""History as CSV or JSON, one game a line."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from bettermines.formats.game_lines import KEYS, csv_line, line_of
from bettermines.game.rules import NewerRulesError, Rules
from bettermines.i18n import labelled
from bettermines.storage.errors import StorageError
from bettermines.storage.files import partial_of, put_in_place
from bettermines.storage.history.rows import (
    MEASURE_COLUMNS,
    SUMMARY_COLUMNS,
    Row,
    measures_of,
    started_at,
)

if TYPE_CHECKING:
    from bettermines.storage.history.stat_columns import Quantity

Extras = Mapping[str, "Quantity"]
"""More values for each game, by the key that they get."""


def all_games(connection: sqlite3.Connection) -> Iterator[sqlite3.Row]:
    """Every game, oldest first. That is the order of the index `by_start`, so nothing is sorted."""
    columns = ", ".join(SUMMARY_COLUMNS + MEASURE_COLUMNS)
    return connection.execute(f"SELECT {columns} FROM games ORDER BY started_at_ms, id")


def write(
    games: Iterable[Row],
    file_format: str,
    out: TextIO,
    extras: Extras | None = None,
    heading: bool = True,
) -> int:
    """Write the games out, and return how many there were. `out` must not translate newlines."""
    extras = extras or {}
    if file_format == "csv" and heading:
        out.write(csv_line((*KEYS, *extras)) + "\n")
    count = 0
    for row in games:
        line = _line(row, extras)
        out.write((csv_line(line.values()) if file_format == "csv" else json.dumps(line)) + "\n")
        count += 1
    return count


class ExportFile:
    """A file written a batch at a time, which replaces `path` only when it is complete.

    It holds nothing open, so each batch can be a separate task in the worker process.
    Methods raise `StorageError`.
    """

    def __init__(self, path: Path, file_format: str, extras: Extras) -> None:
        self.path, self._format, self._extras = path, file_format, extras

    def add(self, games: Iterable[Row], is_first: bool) -> int:
        partial = partial_of(self.path)
        try:
            with partial.open("w" if is_first else "r+", encoding="utf-8", newline="") as out:
                out.seek(0, os.SEEK_END)
                if is_first and self._format == "csv":
                    out.write("\ufeff")  # Without it, Excel takes UTF-8 for the local code page.
                return write(games, self._format, out, self._extras, is_first)
        except OSError as error:
            raise self._storage_error(error) from error

    def finish(self) -> None:
        try:
            put_in_place(self.path)
        except OSError as error:
            raise self._storage_error(error) from error

    def discard(self) -> None:
        with suppress(OSError):
            partial_of(self.path).unlink()

    def _storage_error(self, error: OSError) -> StorageError:
        return StorageError(f"{self.path}: {error.strerror or error}")


def add_games(
    connection: sqlite3.Connection, file: ExportFile, ids: Sequence[int], is_first: bool
) -> int:
    # It loads the formulas, which the command line's export does not need.
    from bettermines.storage.history.queries import rows_of

    return file.add(rows_of(connection, ids), is_first)


def _line(row: Row, extras: Extras) -> dict[str, object]:
    game = measures_of(row)
    facts = {key: row[key] for key in ("file", "uuid", "origin", "grade", "player")}
    try:
        rules = Rules.from_json(row["rules"])
    except NewerRulesError as error:
        raise StorageError(labelled(row["uuid"], error)) from error
    line = line_of(game, rules, started_at=started_at(row), **facts)
    return line | {key: extra.value(game) for key, extra in extras.items()}
