"""One game that comes from two files. The history keeps it once, with the best of each.

Two replays of a game have the same UUID. A game played here and its replay in another program's
format do not, so those two are told by their board, their result and their start.
"""

import itertools
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from operator import itemgetter
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from bettermines.game.engine import Status
from bettermines.game.log import InputLog, Kind, inputs_among
from bettermines.game.recording import IMPORTED, MAX_STEP_BACK_MS
from bettermines.game.rules import Rules
from bettermines.storage.history import claims, min_clicks, stored_totals, traces
from bettermines.storage.history.rows import Row

TraceOf = Callable[[str], bytes | None]

_SAME = "layout", "rows", "cols", "result", "time_ms", "player"
_COLUMNS = ", ".join(("id", "uuid", "rules", *_SAME))
_DATE = "started_at_ms", "utc_offset_s", "day", "is_dated"
_NAMES = "player", "program"
_DATE_RANKS = {0: 0, None: 1, 1: 2}
"""By `is_dated`, which is NULL for a game stored before format 3."""


def keep_best(
    connection: sqlite3.Connection,
    stored: sqlite3.Row,
    other: Mapping[str, Any],
    trace: bytes | None,
    stored_trace: bytes | None,
) -> None:
    """Give a stored game what another copy has and it lacks. The caller holds a transaction.

    A game that was played here keeps its row, and can gain only a trace.
    """
    taken: set[str] = set()
    is_import = stored["origin"] == IMPORTED == other["origin"]
    is_same = trace == stored_trace and stored["log"] == other["log"]
    error_ms = _time_error(stored, other) if is_import else 0
    if is_import and _is_unfinished(stored) != _is_unfinished(other):
        # Earlier releases misread some files as unfinished. The copy that ends is the true one.
        if _is_unfinished(stored):
            taken |= other.keys() - {*_NAMES, *_DATE, *min_clicks.COLUMNS}
            traces.queue(connection, stored["uuid"], trace)
    elif error_ms or (trace and not is_same):
        has_trace, offers_trace = _fits(stored_trace, stored), _fits(trace, other)
        # Files of one game can differ in their inputs, so a trace comes with its own row.
        is_truer = error_ms > 0 and (offers_trace or not has_trace)
        if is_truer or (is_import and offers_trace and not has_trace and not error_ms):
            taken |= other.keys() - {*_NAMES, *_DATE, *min_clicks.COLUMNS}
        if trace and (taken or (not has_trace and _fits(trace, stored))):
            traces.queue(connection, stored["uuid"], trace)
    if is_import and _date_rank(other) > _date_rank(stored):
        taken |= {"file", *_DATE}
    if is_import:
        taken |= {name for name in _NAMES if other[name] and not stored[name]}
    if taken:
        changes = ", ".join(f"{name} = :{name}" for name in taken - {"standing"})
        connection.execute(f"UPDATE games SET {changes} WHERE uuid = :uuid", other)
        if claims.judge_imports(connection, [stored["uuid"]]) or stored["standing"]:
            stored_totals.mark_stale(connection)


def may_be_better(stored: sqlite3.Row, other: Row) -> bool:
    """False if the two rows are so alike that `keep_best` need not read their traces."""
    facts = itemgetter("log", "path", *_NAMES, *_DATE)
    return bool(other["origin"] == IMPORTED and facts(stored) != facts(other))


def ending_of(game: Row) -> tuple[bool, int, str]:
    """A suspended game can end differently on two computers. The greater ending keeps the UUID."""
    return game["result"] != Status.ABANDONED.value, game["time_ms"], game["result"]


def as_other_ending(game: Mapping[str, Any]) -> dict[str, Any]:
    """The game under a UUID of its own, which is the same on every computer."""
    name = f"{game['uuid']} {game['result']} {game['time_ms']}"
    return {**game, "uuid": str(uuid5(NAMESPACE_OID, name))}


def under_other_uuid(connection: sqlite3.Connection, row: Mapping[str, Any]) -> sqlite3.Row | None:
    """The game if it is here under another UUID, as one of ours is that comes back as EVF.

    Imported games must agree in time too: files with no date may all have got the same one.
    Or else their logs end together, and only their clocks start apart: see `_time_error`. An
    unfinished game is also a part of a finished one from a file of the same name.
    """
    query = (
        "SELECT * FROM games WHERE started_at_ms BETWEEN :second AND :second + 999"
        " AND layout = :layout AND rows = :rows AND cols = :cols"
        " AND (origin != :origin OR abs(time_ms - :time_ms) <= :slack OR result != :result)"
    )
    values = {**row, "second": row["started_at_ms"] // 1000 * 1000, "slack": MAX_STEP_BACK_MS}
    games: list[sqlite3.Row] = connection.execute(query, values).fetchall()
    for game in games:
        is_same_time = game["time_ms"] == row["time_ms"]
        if game["origin"] != row["origin"] or (is_same_time and game["result"] == row["result"]):
            return game
        is_same_file = game["file"] == row["file"] and (is_same_time or bool(row["is_dated"]))
        if is_same_file and _is_unfinished(game) != _is_unfinished(row):
            return game
        with suppress(ValueError):
            if _time_error(game, row) and _end_time(game) == _end_time(row):
                return game
    return None


def imports_of_played_games(
    connection: sqlite3.Connection,
) -> Iterator[tuple[sqlite3.Row, sqlite3.Row]]:
    """Each played game that is here as an import too, with that import.

    Each second is looked into once, since thousands of undated files may share one.
    """
    copies = connection.execute(
        f"SELECT started_at_ms / 1000 * 1000 AS second, {_COLUMNS} FROM games"
        " WHERE origin = ? ORDER BY second",
        (IMPORTED,),
    )
    query = f"SELECT log, {_COLUMNS} FROM games WHERE started_at_ms BETWEEN ? AND ? AND origin != ?"
    facts = itemgetter(*_SAME)
    for second, group in itertools.groupby(copies, itemgetter("second")):
        games = connection.execute(query, (second, second + 999, IMPORTED))
        played = {facts(game): game for game in games}
        yield from ((played[facts(copy)], copy) for copy in group if facts(copy) in played)


def trace_from_copy(played: sqlite3.Row, copy: sqlite3.Row, trace_of: TraceOf) -> bytes | None:
    """A trace for a played game that has none, made from its import's."""
    if (trace := trace_of(copy["uuid"])) and not trace_of(played["uuid"]):
        with suppress(ValueError):
            log = _with_moves(played, copy, InputLog.decode(trace))
            if any(event.kind == Kind.MOVE for event in log):
                return log.encode(moves=True)
    return None


def _fits(trace: bytes | None, game: Row) -> bool:
    with suppress(ValueError):
        return traces.decoded(trace, InputLog.decode(game["log"])) is not None
    return False


def _time_error(stored: Row, other: Row) -> int:
    """By how much the stored game is too short; below 0 if the other copy is.

    Earlier releases started the clock late if the first press was stamped after its release.
    """
    more_ms: int = other["time_ms"] - stored["time_ms"]
    is_finished = stored["result"] == other["result"] != Status.ABANDONED.value
    return more_ms if is_finished and abs(more_ms) <= MAX_STEP_BACK_MS else 0


def _is_unfinished(game: Row) -> bool:
    return bool(game["result"] == Status.ABANDONED.value)


def _end_time(game: Row) -> int:
    return int(InputLog.decode(game["log"]).as_array()[:, 0].max())


def _date_rank(game: Row) -> tuple[int, int]:
    """A stated date beats a file's time. Else the earlier wins, as copying makes a file younger."""
    return _DATE_RANKS.get(game["is_dated"], 0), -game["started_at_ms"]


def _with_moves(played: sqlite3.Row, copy: sqlite3.Row, track: InputLog) -> InputLog:
    """The played game's log with the copy's moves, whose clock has its own zero and no pauses."""
    import numpy as np

    from bettermines.formats.validation import first_reveal  # Loads numpy.

    inputs, theirs = InputLog.decode(played["log"]).as_array(), track.as_array()
    start = first_reveal(Rules.from_json(played["rules"]), inputs).time
    moves = theirs[theirs[:, 1] == Kind.MOVE]
    moves[:, 0] += start - first_reveal(Rules.from_json(copy["rules"]), theirs).time
    paused_at = None
    for _, event in inputs_among(inputs):
        if event.kind == Kind.PAUSE and paused_at is None and event.time >= start:
            paused_at = event.time
        elif event.kind == Kind.RESUME and paused_at is not None:
            moves[moves[:, 0] > paused_at, 0] += event.time - paused_at
            paused_at = None
    events = np.vstack((inputs, moves))
    return InputLog.from_array(events[events[:, 0].argsort(kind="stable")])
