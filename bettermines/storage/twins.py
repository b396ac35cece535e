"""A game that is in the history twice: as it was played, and as an import of its replay.

Other programs' formats hold no UUID, so merging a database cannot tell that they are one.
"""

import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from bettermines.game.engine import Engine
from bettermines.game.log import InputLog, Kind, inputs_among
from bettermines.game.recording import IMPORTED
from bettermines.game.rules import Rules
from bettermines.storage import database, tracks
from bettermines.storage.errors import StorageError
from bettermines.storage.history import History

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SAME = "layout", "rows", "cols", "result", "time_ms", "player"
_COLUMNS = ", ".join(("id", "uuid", "rules", *_SAME))


class _Twins(NamedTuple):
    played: sqlite3.Row
    copy: sqlite3.Row


def drop_copies(history: History) -> list[int]:
    """Delete the imported twins of played games, and return their ids.

    Each first hands its pointer path on. If that fails it stays, until the next call.
    """
    with database.reading(history.path) as connection:
        found = list(_find(connection))
    if not found:
        return []
    path = history.path.with_name(tracks.FILE_NAME)
    if not os.path.exists(path):
        ids = [copy["id"] for _, copy in found]
        history.delete(ids)
        return ids
    try:
        with closing(tracks.Tracks(path)) as kept:
            ids = [twins.copy["id"] for twins in found if _hand_path_on(twins, kept)]
            kept.sync()
    except StorageError:
        return []
    gone = history.delete(ids)
    with suppress(StorageError), closing(tracks.Tracks(path)) as kept:
        kept.delete(gone)
    return ids


def _find(connection: sqlite3.Connection) -> Iterator[_Twins]:
    """Each second is looked into once, since thousands of undated files may share one."""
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
        yield from (_Twins(played[facts(copy)], copy) for copy in group if facts(copy) in played)


def _hand_path_on(twins: _Twins, kept: tracks.Tracks) -> bool:
    """Returns whether the copy can go, with no path lost."""
    played, copy = twins
    track = kept.log_of(copy["uuid"])
    if track is not None and kept.log_of(played["uuid"]) is None:
        try:
            log = _with_moves(twins, InputLog.decode(track))
        except ValueError:
            return False
        if any(event.kind == Kind.MOVE for event in log):
            kept.add(played["uuid"], log.encode(moves=True))
    return True


def _with_moves(twins: _Twins, track: InputLog) -> InputLog:
    """The played game's log with the copy's moves, whose clock has its own zero and no pauses."""
    import numpy as np

    inputs, theirs = InputLog.decode(twins.played["log"]).as_array(), track.as_array()
    start = _start_time(twins.played, inputs)
    moves = theirs[theirs[:, 1] == Kind.MOVE]
    moves[:, 0] += start - _start_time(twins.copy, theirs)
    paused_at = None
    for _, event in inputs_among(inputs):
        if event.kind == Kind.PAUSE and paused_at is None and event.time >= start:
            paused_at = event.time
        elif event.kind == Kind.RESUME and paused_at is not None:
            moves[moves[:, 0] > paused_at, 0] += event.time - paused_at
            paused_at = None
    events = np.vstack((inputs, moves))
    return InputLog.from_array(events[events[:, 0].argsort(kind="stable")])


def _start_time(game: sqlite3.Row, events: "NDArray[np.int64]") -> int:
    engine = Engine(Rules.from_json(game["rules"]))
    for _, event in inputs_among(events):
        engine.feed(event)
        if engine.start is not None:
            return event.time
    raise ValueError("it has no first reveal")
