"""The player's history, as its one writer sees it."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from bettermines.stats.measures import ZINI_MAX_TILES
from bettermines.stats.standing import Standing
from bettermines.stats.totals import FOLD_VERSION, Bests, Totals
from bettermines.storage import stored_totals
from bettermines.storage.database import open_for_writing, transaction
from bettermines.storage.errors import explained
from bettermines.storage.rows import entry_of, layout_of
from bettermines.storage.stored_totals import SMILEY_CLICKS, Recount, counter, set_counter


class Saved(NamedTuple):
    """A game that is on the disk, and how it compares within its category."""

    uuid: str
    before: Bests
    after: Bests
    rank: int = 0
    """1 for the fastest win; 0 if it is not ranked."""
    ranked_wins: int = 0


class History:
    """Use it from one thread, under the `WriterLock`. Methods raise `StorageError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection = open_for_writing(path)
        try:
            with explained(path):
                self.totals: Totals = stored_totals.load(self._connection)
                """Replaced on each change and never altered, so other threads may read it."""
                self.totals_are_stale = stored_totals.are_stale(self._connection)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def add(self, row: Mapping[str, Any]) -> Saved:
        """Store a game and its totals durably. Adding it again changes nothing."""
        entry, totals = entry_of(row), self.totals.copy()
        before = totals.bests(entry.category)
        with self._writing() as connection:
            is_new = connection.execute(
                f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
                " ON CONFLICT (uuid) DO NOTHING",
                tuple(row.values()),
            ).rowcount
            if is_new:
                totals.fold(entry)
                changed = totals.bests(entry.category) != before
                stored_totals.store(connection, totals, [entry.category] * changed)
            ranked = entry.standing == Standing.RANKED
            rank = self._rank(entry.category, entry.game.time_ms) if ranked else (0, 0)
        self.totals = totals
        return Saved(row["uuid"], before, totals.bests(entry.category), *rank)

    def add_smiley_clicks(self, clicks: int) -> None:
        totals = self.totals.copy()
        totals.values[SMILEY_CLICKS] += clicks
        with self._writing() as connection:
            set_counter(connection, SMILEY_CLICKS, int(totals.values[SMILEY_CLICKS]))
        self.totals = totals

    def delete(self, ids: Sequence[int]) -> None:
        """Delete games. The totals are stale from then until a recount is adopted."""
        with self._writing() as connection:
            connection.executemany("DELETE FROM games WHERE id = ?", zip(ids))
            set_counter(connection, "deletions", counter(connection, "deletions") + 1)
        self.totals_are_stale = True

    def adopt(self, recount: Recount) -> None:
        """Take a recount's totals, with the games added since, unless more have been deleted."""
        totals = recount.totals.copy()
        totals.values[SMILEY_CLICKS] = self.totals.values[SMILEY_CLICKS]
        with self._writing() as connection:
            if recount.deletions != counter(connection, "deletions"):
                return
            stored_totals.fold_games(connection, totals, recount.last_id)
            connection.execute("DELETE FROM totals")
            stored_totals.store(connection, totals, list(totals.categories))
            set_counter(connection, "deletions_folded", recount.deletions)
            set_counter(connection, "fold_version", FOLD_VERSION)
        self.totals, self.totals_are_stale = totals, False

    def fill_in_zini(self, most: int) -> int:
        """Compute ZiNi for some games saved without it. Needs its kernel. Returns how many."""
        with explained(self.path):
            games = self._connection.execute(
                "SELECT id, rows, cols, layout FROM games"
                f" WHERE zini IS NULL AND rows * cols <= {ZINI_MAX_TILES} LIMIT ?",
                (most,),
            ).fetchall()
        if games:
            values = [(*layout_of(game).count_zini(), game["id"]) for game in games]
            with self._writing() as connection:
                connection.executemany("UPDATE games SET zini = ?, hzini = ? WHERE id = ?", values)
        return len(games)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with explained(self.path), transaction(self._connection):
            yield self._connection

    def _rank(self, category: str, time_ms: int) -> tuple[int, int]:
        """Counting every faster win would be slow, so most come from `win_times` in bundles."""
        slot = time_ms >> 7
        earlier, wins = self._connection.execute(
            "SELECT total(wins) FILTER (WHERE slot < ?), total(wins) FROM win_times"
            " WHERE category = ?",
            (slot, category),
        ).fetchone()
        (as_fast,) = self._connection.execute(
            f"SELECT count(*) FROM games WHERE standing = {Standing.RANKED:d}"
            " AND category = ? AND time_ms BETWEEN ? AND ?",
            (category, slot << 7, time_ms),
        ).fetchone()
        return int(earlier) + as_fast, int(wins)
