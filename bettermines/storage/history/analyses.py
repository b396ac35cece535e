"""The insights into the player's games, and the analyses that they are made from.

The history alone says which games take part, so one that is deleted or no longer the player's is
left out at once. Functions raise `StorageError` if it cannot be read.
"""

import json
import sqlite3
import time
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from threading import Event
from typing import NamedTuple

from bettermines import core, paths
from bettermines.coach.insights.analysis import VERSION, Game, GameAnalysis
from bettermines.coach.insights.results import Insights
from bettermines.game.recording import IMPORTED
from bettermines.storage import copying
from bettermines.storage.errors import CancelledError
from bettermines.storage.history import rows
from bettermines.storage.history.analysis_cache import FAILED, AnalysisCache, GameKey
from bettermines.storage.history.own_games import OWN, RANKED
from bettermines.storage.history.queries import Filter
from bettermines.storage.history.schema import HISTORY

LATEST = 10_000
"""No more games than this are read or analysed for one filter."""
MAX_TILES = 2_500
KERNELS = "classic", "solver", "guess"
BATCH = 32
"""`analyse_briefly` seldom gets through more games than this."""
_BATCH_SECONDS = 0.05
_KEYS_A_STEP = 500
"""So few that a cancelled search on a thread does not hold up a first click."""
IS_SMALL = f"rows * cols <= {MAX_TILES} AND length(log) <= 50000"
"""The condition for a game that is quick enough to go through move by move."""

# A retried board is known to the player, and a restarted game has no ending to learn from.
_TAKES_PART = f"""
    ({OWN} OR origin = 'daily' AND NOT assisted) AND result != 'Abandoned' AND total_3bv NOTNULL
    AND {IS_SMALL}
"""
_FACTS = f"""
    uuid, started_at_ms, utc_offset_s, result = 'Won', result = 'Lost', time_ms, total_3bv,
    category, origin = '{IMPORTED}', {RANKED}, min_clicks, is_dated IS NOT 0
"""
"""The fields of a `Game`, after its analysis."""


class Report(NamedTuple):
    insights: Insights
    analysed: int
    waiting: int
    failed: int
    """The matching games that cannot be analysed."""
    is_limited: bool
    """More than `LATEST` games match, and the older ones are left out."""


class Batch(NamedTuple):
    analyses: dict[GameKey, bytes]
    failures: list[str]
    """For the log."""
    taken: int
    """How many of the games have been dealt with, from the first."""


def cache_of(data_dir: Path) -> AnalysisCache:
    return AnalysisCache(data_dir, VERSION)


def read_insights(
    data_dir: Path, games: Filter, unstored: Mapping[GameKey, bytes] | None = None
) -> Report:
    """From the analyses that are in the cache or in `unstored`. It loops in Python."""
    from bettermines.coach.insights.summary import summarize  # The window's process does without.

    with HISTORY.reading(paths.database_file(data_dir)) as connection:
        found = _latest(connection, games, _FACTS, LATEST + 1)
    latest = {GameKey(row["uuid"], row["time_ms"]): row for row in found[:LATEST]}
    known = cache_of(data_dir).load(list(latest)) | dict(unstored or {})
    analysed = [
        Game(GameAnalysis.decode(known[key]), *row) for key, row in latest.items() if known.get(key)
    ]
    waiting = len(latest.keys() - known.keys())
    failed = len(latest) - len(analysed) - waiting
    insights = summarize(analysed, date.today())
    return Report(insights, len(analysed), waiting, failed, len(found) > LATEST)


def find_waiting(data_dir: Path, games: Filter, cancel: Event | None = None) -> list[GameKey]:
    """Those of the latest matching games that lack an analysis, the newest first."""
    path = paths.database_file(data_dir)
    with HISTORY.reading(path) as connection, copying.cancellable(connection, cancel):
        found = _latest(connection, games, "uuid, time_ms", LATEST)
    cache = cache_of(data_dir)
    waiting: list[GameKey] = []
    for start in range(0, len(found), _KEYS_A_STEP):
        if cancel and cancel.is_set():
            raise CancelledError
        keys = [GameKey(*row) for row in found[start : start + _KEYS_A_STEP]]
        known = cache.load(keys)
        waiting += [key for key in keys if key not in known]
    return waiting


def clean_cache(data_dir: Path, cancel: Event | None = None) -> None:
    """Remove any damage, and the games that are deleted or no longer the player's."""
    cache, path = cache_of(data_dir), paths.database_file(data_dir)
    cache.check(cancel)
    stored = json.dumps(cache.uuids())
    with HISTORY.reading(path) as connection, copying.cancellable(connection, cancel):
        unused = connection.execute(
            "SELECT value FROM json_each(?)"
            f" WHERE NOT EXISTS (SELECT 1 FROM games WHERE uuid = value AND {_TAKES_PART})",
            (stored,),
        ).fetchall()
    cache.remove(uuid for (uuid,) in unused)


def analyse_briefly(data_dir: Path, games: Sequence[GameKey]) -> Batch:
    """Analyse the first game, and more for a moment. It compiles any kernel that is not cached."""
    from bettermines.coach.insights.analyzer import analyze_game

    for group in KERNELS:
        core.load(group)
    analyses, failures, taken = {}, [], 0
    end = time.monotonic() + _BATCH_SECONDS
    with HISTORY.reading(paths.database_file(data_dir)) as connection:
        for game in games:
            query = "SELECT * FROM games WHERE uuid = ? AND time_ms = ?"
            for row in connection.execute(query, game).fetchall():
                try:
                    analyses[game] = analyze_game(rows.recording_of(row)).encode()
                except Exception as error:  # A garbled row or a bug must not hold up the others.
                    analyses[game] = FAILED
                    failures.append(f"game {game.uuid} cannot be analysed: {error!r}")
            taken += 1
            if time.monotonic() > end:
                break
    return Batch(analyses, failures, taken)


def analyse_and_store(data_dir: Path, games: Sequence[GameKey]) -> Batch:
    batch = analyse_briefly(data_dir, games)
    cache_of(data_dir).store(batch.analyses)
    return batch


def game_id(data_dir: Path, uuid: str) -> int | None:
    with HISTORY.reading(paths.database_file(data_dir)) as connection:
        found = connection.execute("SELECT id FROM games WHERE uuid = ?", (uuid,)).fetchone()
    return found[0] if found else None


def _latest(
    connection: sqlite3.Connection, games: Filter, columns: str, most: int
) -> list[sqlite3.Row]:
    return connection.execute(
        f"SELECT {columns} FROM games WHERE {_TAKES_PART} AND {games.sql}"
        " ORDER BY started_at_ms DESC, id DESC LIMIT :most",
        {**vars(games), "most": most},
    ).fetchall()
