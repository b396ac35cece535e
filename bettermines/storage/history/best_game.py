"""The player's best game of a kind, as a pace to compare another with."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from bettermines import paths
from bettermines.game.recording import Recording
from bettermines.game.rules import Rules
from bettermines.stats.pace import Pace, by_3bv, recorded_pace
from bettermines.stats.standing import RANGE_MARK, category_of
from bettermines.storage.history.own_games import RANKED
from bettermines.storage.history.replays import stored_recording
from bettermines.storage.history.schema import HISTORY

_OF_SIZE = "category > ? AND category < ? AND NOT instr(category, ?)"


class Best(NamedTuple):
    rules: Rules
    time_ms: int
    pace: Pace
    is_runner_up: bool
    """It is the second fastest, because the fastest is the game being compared."""


def best_other_game(data_dir: Path, rules: Rules, uuid: str) -> Best | None:
    """The fastest ranked win other than `uuid`: of the same category, or else of the same size.

    Needs the classic kernels. Raises `StorageError`.
    """
    path, category = paths.database_file(data_dir), category_of(rules)
    size = category.partition(" ")[0]
    with HISTORY.reading(path) as connection:
        # "!" follows the space, so the index finds every category that begins with the size.
        for where, values in (
            ("category = ?", (category,)),
            (_OF_SIZE, (f"{size} ", f"{size}!", RANGE_MARK)),
        ):
            fastest = _two_fastest(connection, where, values)
            if others := [row for row in fastest if row["uuid"] != uuid]:
                break
        else:
            return None
    best = stored_recording(others[0], path)
    pace = recorded_pace(best, by_3bv)
    return Best(best.rules, others[0]["time_ms"], pace, fastest[0]["uuid"] == uuid)


def best_recording(data_dir: Path, rules: Rules) -> Recording | None:
    """The fastest ranked win of exactly this category. Raises `StorageError`."""
    path = paths.database_file(data_dir)
    with HISTORY.reading(path) as connection:
        fastest = _two_fastest(connection, "category = ?", (category_of(rules),))
    return stored_recording(fastest[0], path) if fastest else None


def _two_fastest(
    connection: sqlite3.Connection, where: str, values: tuple[str, ...]
) -> list[sqlite3.Row]:
    ids = f"SELECT id FROM games WHERE {RANKED} AND {where} ORDER BY time_ms, id LIMIT 2"
    query = f"SELECT * FROM games WHERE id IN ({ids}) ORDER BY time_ms, id"
    return connection.execute(query, values).fetchall()
