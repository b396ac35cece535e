"""History as CSV or JSON, one game a line."""

import csv
import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import TextIO

from bettermines.game.rules import Rules
from bettermines.stats.catalogue import STATS, variables
from bettermines.storage.rows import MEASURE_COLUMNS, SUMMARY_COLUMNS, Row, measures_of, started_at

FORMATS = ("csv", "json")
KEYS = (
    *("file", "uuid", "started_at", "rows", "cols", "mines", "difficulty", "result"),
    *STATS,
    *("first_click_mode", "origin", "paused", "assisted"),
)


def all_games(connection: sqlite3.Connection) -> Iterator[sqlite3.Row]:
    """Every game, in the order stored."""
    columns = ", ".join(SUMMARY_COLUMNS + MEASURE_COLUMNS)
    return connection.execute(f"SELECT {columns} FROM games ORDER BY id")


def write(games: Iterable[Row], file_format: str, out: TextIO) -> int:
    """Write the games out, and return how many there were. `out` must not translate newlines."""
    table = csv.writer(out, lineterminator="\n")
    if file_format == "csv":
        table.writerow(KEYS)
    count = 0
    for row in games:
        line = _line(row)
        if file_format == "csv":
            table.writerow(line.values())
        else:
            out.write(json.dumps(line) + "\n")
        count += 1
    return count


def _line(row: Row) -> dict[str, object]:
    values = {
        **variables(measures_of(row)),
        **{key: row[key] for key in ("uuid", "rows", "cols", "mines", "origin")},
        **{key: row[key] for key in ("paused", "assisted")},
        "file": "",
        "started_at": started_at(row).isoformat(timespec="milliseconds"),
        "first_click_mode": Rules.from_json(row["rules"]).first_click_mode,
    }
    return {key: values[key] for key in KEYS}
