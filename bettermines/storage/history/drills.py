"""Positions for drills, from the latest games of the history. It runs in the worker process."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from bettermines import core, paths
from bettermines.coach.drills.cropping import drills_of, examples_of, may_have_examples
from bettermines.coach.drills.drill import SIDE, Drill
from bettermines.coach.drills.generating import generate
from bettermines.coach.drills.planning import MOST_OWN, POSITIONS
from bettermines.coach.insights.analysis import GameAnalysis
from bettermines.coach.reason import Pattern
from bettermines.core import cache
from bettermines.storage.errors import StorageError
from bettermines.storage.history import rows
from bettermines.storage.history.analyses import IS_SMALL, cache_of
from bettermines.storage.history.analysis_cache import FAILED, GameKey
from bettermines.storage.history.own_games import OWN_IMPORT
from bettermines.storage.history.schema import HISTORY

_MAX_SECONDS = 1.0
_MAX_SECONDS_FOR_PATTERN = 2.0
_MAX_GAMES, _MAX_GAMES_FOR_PATTERN = 60, 1000
# Other origins may hold somebody else's moves. An unfinished daily is not in the history at all.
# The inner limit bounds the search when few games qualify.
_LATEST_GAMES = f"""
    SELECT * FROM games
    WHERE id IN (
            SELECT id FROM games INDEXED BY by_start
            WHERE origin IN ('fresh', 'daily') OR ({OWN_IMPORT})
            ORDER BY started_at_ms DESC LIMIT 5000
        )
        AND left_clicks + chords > 1
        AND min(rows, cols) >= {SIDE} AND {IS_SMALL}
    ORDER BY +started_at_ms DESC LIMIT ?
"""


class DrillPositions(NamedTuple):
    own: list[Drill]
    generated: list[Drill]
    error: str | None = None
    """The error message, if the history could not be read."""


def generated_positions(seed: int) -> list[Drill]:
    """Enough for a round of any one pattern."""
    return generate(POSITIONS, Random(seed))


def all_positions(data_dir: Path, seed: int, only: Pattern | None = None) -> DrillPositions:
    """Every kernel should be in the cache by now, or this compiles them."""
    try:
        return DrillPositions(own_drills(data_dir, Random(seed), only), generated_positions(seed))
    except StorageError as error:
        return DrillPositions([], generated_positions(seed), str(error))


def own_drills(data_dir: Path, random: Random, only: Pattern | None = None) -> list[Drill]:
    """Newest first, for as many games as there is time for. Raises `StorageError`."""
    with HISTORY.reading(paths.database_file(data_dir), timeout=1) as connection:
        limit = _MAX_GAMES if only is None else _MAX_GAMES_FOR_PATTERN
        games = connection.execute(_LATEST_GAMES, [limit]).fetchall()
    if only is not None:
        games = _worth_searching(data_dir, games, only)
    rates_guesses = cache.is_filled("guess")  # A round does not wait for them to be compiled.
    groups = ["classic", "measures", "solver", *(["guess"] if rates_guesses else [])]
    for group in groups if games else ():
        core.load(group)
    drills: list[Drill] = []
    deadline = time.monotonic() + (_MAX_SECONDS if only is None else _MAX_SECONDS_FOR_PATTERN)
    for game in games:
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):  # A damaged row.
            recording = rows.recording_of(game)
            if only is None:
                drills += drills_of(recording, random, rates_guesses)
            else:
                drills += examples_of(recording, only, random, rates_guesses)
        has_enough = only is not None and len(drills) >= 2 * MOST_OWN
        if has_enough or time.monotonic() > deadline:
            break
    return drills


def _worth_searching(
    data_dir: Path, games: list[sqlite3.Row], pattern: Pattern
) -> list[sqlite3.Row]:
    """Those whose analysis shows the pattern, and then those that have no analysis yet."""
    by_key = {GameKey(game["uuid"], game["time_ms"]): game for game in games}
    analyses = cache_of(data_dir).load(list(by_key))
    likely = [
        by_key[key]
        for key, data in analyses.items()
        if data != FAILED and may_have_examples(GameAnalysis.decode(data), pattern)
    ]
    return likely + [game for key, game in by_key.items() if key not in analyses]
