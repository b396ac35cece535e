"""Storing imported games, a batch at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bettermines.storage.errors import StorageError
from bettermines.storage.history import History
from bettermines.storage.track_queue import TrackQueue
from bettermines.storage.tracks import kept_among

BATCH = 16
"""The most files in a batch: so few that a game which ends meanwhile hardly waits to be saved."""

Report = Callable[[int | StorageError], object]
"""It is told how many games of a batch were new, or why none was stored."""


class Arrival(NamedTuple):
    row: dict[str, Any]
    track: bytes
    """The whole log, pointer moves included."""


@dataclass
class Tally:
    """What became of the files so far."""

    added: int = 0
    known: int = 0
    failed: int = 0
    others: int = 0

    def count(self, files: int, games: int, added: int, failed: int) -> None:
        self.added += added
        self.known += games - added
        self.failed += failed
        self.others += files - games - failed

    def __str__(self) -> str:
        others = f"{self.others:,} other file{'s' * (self.others != 1)} passed over"
        parts = [f"{self.added:,} added", f"{self.known:,} already in the history"]
        parts += [f"{self.failed:,} failed"] * bool(self.failed) + [others] * bool(self.others)
        return ", ".join(parts)


def store(history: History, tracks: TrackQueue, games: Sequence[Arrival]) -> int:
    """Add the games and the pointer paths that the history lacks. Returns how many games."""
    added = history.add_imported([game.row for game in games])
    kept = kept_among(history.path.parent, (game.row["uuid"] for game in games))
    for (row, track), is_new in zip(games, added, strict=True):
        brings_path = row["uuid"] not in kept and track != row["log"]
        if is_new or (brings_path and history.holds_inputs_of(row)):
            tracks.add_encoded(row["uuid"], track)
            kept.add(row["uuid"])
    tracks.write(lambda: True)
    return sum(added)


class Intake:
    """The batches that wait for the keeper. None is tried twice: its files are still there."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Sequence[Arrival], Report]] = deque()

    def add(self, games: Sequence[Arrival], report: Report) -> None:
        self._waiting.append((games, report))

    def write(self, history: History, tracks: TrackQueue) -> bool:
        """Returns whether any game was new."""
        total = 0
        while self._waiting:
            added = store(history, tracks, self._waiting[0][0])
            self._waiting.popleft()[1](added)
            total += added
        return bool(total)

    def refuse(self, error: Exception) -> None:
        cause = error if isinstance(error, StorageError) else StorageError(f"A bug: {error!r}")
        while self._waiting:
            self._waiting.popleft()[1](cause)
