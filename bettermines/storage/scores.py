"""The `scores` table: rounds of the training modes."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress

from bettermines.stats.scores import Score
from bettermines.storage import rows


def store(connection: sqlite3.Connection, scores: Iterable[Score]) -> None:
    """Add those that are not there yet. The caller holds a transaction."""
    connection.executemany(
        "INSERT INTO scores (uuid, started_at_ms, utc_offset_s, mode, setting, points, details)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (uuid) DO NOTHING",
        (
            (uuid, *rows.stored_moment(started_at), mode, setting, points, json.dumps(details))
            for mode, setting, points, details, started_at, uuid in scores
        ),
    )


def load(connection: sqlite3.Connection) -> list[Score]:
    """All that can be read, oldest first."""
    scores = []
    for row in connection.execute("SELECT * FROM scores ORDER BY started_at_ms, id"):
        with suppress(ArithmeticError, OSError, TypeError, ValueError):
            facts = float(row["points"]), dict(json.loads(row["details"])), rows.started_at(row)
            scores.append(Score(row["mode"], row["setting"], *facts, row["uuid"]))
    return scores
