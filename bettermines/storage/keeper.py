"""Holds what is waiting to be written, and keeps trying until it is."""

import queue
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from bettermines import paths
from bettermines.game.recording import Recording
from bettermines.stats.measures import Measures
from bettermines.stats.scores import Score
from bettermines.stats.totals import Totals
from bettermines.storage import (
    backups,
    database,
    error_log,
    recovery,
    relocation,
    rescue,
    rows,
    settings_file,
    stored_totals,
)
from bettermines.storage.errand import Errand
from bettermines.storage.errors import DamagedError, StorageError, TooNewError, explained
from bettermines.storage.history import History, Saved
from bettermines.storage.intake import Intake
from bettermines.storage.lock import WriterLock
from bettermines.storage.track_queue import TrackQueue, is_personal_best

RETRY_SECONDS = 2.0
FIRST_BACKUP_SECONDS = 5.0
"""How long a backup leaves start-up alone."""
_BACKUP_AGAIN_SECONDS = 600.0
_DELETE_STEP = 500
_ZINI_STEP = 8
_RECENT_GAMES = 500

Job = Callable[["Keeper"], object]
"""Runs on the keeper's thread and notes what is wanted. It does not touch the disk."""


class Reports(NamedTuple):
    """Whom the keeper tells. They are called on its thread."""

    game_saved: Callable[[Saved], object]
    totals_changed: Callable[[Totals, bool], object]
    games_deleted: Callable[[], object]
    trouble: Callable[[str], object]
    history_replaced: Callable[[], object]
    restore_offered: Callable[[recovery.Offer], object]
    too_new: Callable[[str], object]
    scores_read: Callable[[list[Score]], object]


class Game:
    def __init__(self, recording: Recording, measures: Measures, keeps_path: bool = False) -> None:
        self.recording, self._measures, self.keeps_path = recording, measures, keeps_path

    @cached_property
    def row(self) -> dict[str, Any]:
        return rows.to_row(self.recording, self._measures)


class Keeper:
    """Use it from one thread at a time. Others reach it through its queue of jobs."""

    def __init__(
        self,
        data_dir: Path,
        lock: WriterLock,
        jobs: "queue.SimpleQueue[Job | None]",
        reports: Reports,
    ) -> None:
        self.games: deque[Game] = deque()
        self.settings: dict[str, Any] = {}
        self.scores: list[Score] = []
        self.imports = Intake()
        self.wants_scores = False
        self.smiley_clicks = 0
        self.doomed: list[int] = []
        self.recount: stored_totals.Recount | None = None
        self.may_count_zini = False
        self.old_folder: Path | None = None
        self.answer: tuple[recovery.Offer, bool] | None = None
        """An offer, and whether the player wants it restored."""
        self.problem: StorageError | None = None
        self._path = paths.database_file(data_dir)
        self._lock, self._jobs, self._reports = lock, jobs, reports
        self._history: History | None = None
        self._tracks = TrackQueue(data_dir)
        self._refused: list[tuple[Game, StorageError]] = []
        """Games that met a bug. They stand aside, so that later ones are saved."""
        self._recent: deque[dict[str, Any]] = deque(maxlen=_RECENT_GAMES)
        """The last games saved. Should the file prove damaged, they go into the next one too."""
        self._recent_scores: deque[Score] = deque(maxlen=_RECENT_GAMES)
        self._carried: deque[dict[str, Any]] = deque()
        self._is_damaged = self._was_replaced = self._has_offered = self._is_ending = False
        self._errand: Errand | None = None
        self._backup_at = time.monotonic() + FIRST_BACKUP_SECONDS
        self._wants_backup = True
        self._announced: object = None
        self._trouble = ""
        self._bugs: set[str] = set()

    @property
    def unsaved_games(self) -> int:
        return len(self.games) + len(self._refused) + len(self._carried) + len(self.scores)

    @property
    def has_work_left(self) -> bool:
        """Whether anything that the player asked for is still unwritten."""
        return bool(self.unsaved_games or self.settings or self.doomed)

    def add_game(self, recording: Recording, measures: Measures, keeps_path: bool = False) -> None:
        self.games.append(Game(recording, measures, keeps_path))

    def run(self) -> None:
        """Work until the queue yields None. What is unwritten then stays for another run."""
        self.games.extend(game for game, _ in self._refused)
        self._refused.clear()
        self._is_ending = False
        patience: float | None = 0.0
        while not self._is_ending:
            self._take_jobs(patience)
            self._flush()
            patience = self._patience()
        self._stop_errand()
        self._close()
        self._tracks.close()

    def rescue(self, path: Path) -> int:
        """Write the unsaved games to a new file instead, and return how many."""
        games = list(self._carried)
        for game in (*(game for game, _ in self._refused), *self.games):
            with suppress(_BugError), self._bugs_reported():
                games.append(game.row)
        rescue.write(path, games, self.scores)
        rescued = len(games) + len(self.scores)
        for waiting in (self.games, self._refused, self._carried, self.scores):
            waiting.clear()
        return rescued

    def _patience(self) -> float | None:
        """How long to sleep if no job comes. With nothing to retry, that is for ever."""
        if self.settings or self._tracks.has_work:
            return RETRY_SECONDS
        if self._history is None:
            return None if isinstance(self.problem, TooNewError) else RETRY_SECONDS
        return max(self._backup_at - time.monotonic(), 0.0) if self._wants_backup else None

    def _take_jobs(self, patience: float | None) -> None:
        """Take them all, since each try at a locked database costs a wait."""
        with suppress(queue.Empty):
            job = self._jobs.get(timeout=patience)
            while job is not None:
                with suppress(_BugError), self._bugs_reported():
                    job(self)
                job = self._jobs.get_nowait()
            self._is_ending = True

    def _flush(self) -> None:
        failures: list[tuple[str, StorageError]] = []
        for headline, write in (
            (f"Games not {'deleted' if self.doomed else 'saved'} yet", self._write_history),
            ("Settings not saved yet", self._write_settings),
        ):
            try:
                with self._bugs_reported():
                    write()
            except StorageError as error:
                failures.append((headline, error))
        failures += [("A game was not saved", error) for _, error in self._refused[:1]]
        before, self.problem = self.problem, failures[0][1] if failures else None
        trouble = f"{failures[0][0]}: {failures[0][1].brief}." if failures else ""
        if isinstance(self.problem, TooNewError):
            trouble = "Games are not saved: the history is from a newer version."
            if not isinstance(before, TooNewError):
                self._reports.too_new(str(self.problem))
        # One fault can fail in several ways, and the player is told of it once.
        if trouble.partition(":")[0] != self._trouble.partition(":")[0]:
            self._trouble = trouble
            self._reports.trouble(trouble)

    @contextmanager
    def _bugs_reported(self) -> Iterator[None]:
        """Print a bug's traceback, once, and go on as after any failure to write."""
        try:
            yield
        except StorageError:
            raise
        except Exception as bug:
            if repr(bug) not in self._bugs:
                self._bugs.add(repr(bug))
                sys.excepthook(type(bug), bug, bug.__traceback__)
            raise _BugError(f"A bug in Better Minesweeper: {bug!r}", "a bug in the game") from bug

    def _write_settings(self) -> None:
        if self.settings:
            path = paths.settings_file(self._path.parent)
            with explained(path):
                settings_file.save(path, self.settings)
            self.settings.clear()

    def _write_history(self) -> None:
        try:
            try:
                self._write_to(self._opened())
            except DamagedError:
                self._is_damaged = True
                self._write_to(self._opened())
        except Exception as error:
            # A connection stays read-only once it is so, and a failed commit may have gone through.
            self._close()
            self.imports.refuse(error)
            if self._announced is None and not isinstance(error, TooNewError):
                self._announce_stored_totals()
            raise

    def _opened(self) -> History:
        self._lock.acquire()
        if self._is_damaged:
            self._stop_errand()
            self._close()
            recovery.set_aside(self._path)
            self._carried.extend(self._recent)
            self._recent.clear()
            self.scores[:0] = self._recent_scores
            self._recent_scores.clear()
            self._is_damaged = self._has_offered = False
            self._note_replacement()
        if self._history is None:
            if self.old_folder is not None:
                relocation.move_in(self.old_folder, self._path.parent)
                self.old_folder = None
            self._history = History(self._path)
        return self._history

    def _close(self) -> None:
        if self._history is not None:
            history, self._history = self._history, None
            history.close()

    def _note_replacement(self) -> None:
        self.doomed.clear()  # Those ids now mean other games.
        self.recount = self._announced = None
        self._was_replaced = True

    def _write_to(self, history: History) -> None:
        self._write_games(history)
        if self.scores:
            history.add_scores(self.scores)
            self._recent_scores.extend(self.scores)
            self.scores, self._wants_backup = [], True
        if self.smiley_clicks:
            history.add_smiley_clicks(self.smiley_clicks)
            self.smiley_clicks = 0
        if self.answer is not None:
            self._carry_out(history, *self.answer)
            self.answer = None
        if self.recount is not None:
            recount, self.recount, self._announced = self.recount, None, None
            history.adopt(recount)
        self._delete(history)
        if self._was_replaced:
            self._was_replaced = False
            self._reports.history_replaced()
        if self.wants_scores:
            self._reports.scores_read(history.scores())
            self.wants_scores = False
        self._announce(history.totals, history.totals_are_stale and not self.doomed)
        self._write_tracks()
        self._wants_backup |= self.imports.write(history, self._tracks)
        if not self._is_ending:
            self._start_errand(history)
            self._fill_in_zini(history)

    def _write_games(self, history: History) -> None:
        while self._carried:
            history.add(self._carried[0])
            self._recent.append(self._carried.popleft())
        while self.games:
            try:
                with self._bugs_reported():
                    saved = history.add(self.games[0].row)
            except _BugError as error:
                self._refused.append((self.games.popleft(), error))
            else:
                game = self.games.popleft()
                self._recent.append(game.row)
                self._wants_backup = True
                self._reports.game_saved(saved)
                if game.keeps_path or is_personal_best(saved):
                    self._tracks.add(game.recording)

    def _write_tracks(self) -> None:
        """They give way to any job, which may be a game."""
        with suppress(_BugError), self._bugs_reported():
            self._tracks.write(lambda: self._is_ending or self._jobs.empty())

    def _carry_out(self, history: History, offer: recovery.Offer, restore: bool) -> None:
        if not restore or offer.backup is None:
            recovery.decline(self._path, offer.backup)
            return
        try:
            recovery.restore(history, offer.backup, offer.damaged)
        except DamagedError:  # The backup has gone bad since it was checked. Offer the next.
            self._has_offered = False
        else:
            self._note_replacement()

    def _delete(self, history: History) -> None:
        """In steps so short that a game which arrives meanwhile hardly waits."""
        while self.doomed and self._jobs.empty():
            self._tracks.delete(history.delete(self.doomed[-_DELETE_STEP:]))
            del self.doomed[-_DELETE_STEP:]
            self._recent.clear()
            if not self.doomed:
                self._announced = None
                self._reports.games_deleted()

    def _fill_in_zini(self, history: History) -> None:
        try:
            with self._bugs_reported():
                while self.may_count_zini and self._jobs.empty():
                    if not history.fill_in_zini(_ZINI_STEP):
                        break
        except _BugError:
            self.may_count_zini = False

    def _announce(self, totals: Totals, are_stale: bool) -> None:
        if (totals, are_stale) != self._announced:
            self._announced = totals, are_stale
            self._reports.totals_changed(totals, are_stale)

    def _announce_stored_totals(self) -> None:
        """A history that cannot be written may still be read, so the player keeps their records."""
        with (
            suppress(StorageError, ValueError, KeyError, TypeError),
            database.reading(self._path, timeout=0) as connection,
        ):
            self._announce(stored_totals.load(connection), False)

    def _start_errand(self, history: History) -> None:
        if recovery.is_undecided(self._path):
            self._wants_backup = False  # It would be newer than the one on offer.
            if not self._has_offered:
                self._has_offered = True
                self._stop_errand()
                self._errand = Errand(self._find_offer)
        elif self._wants_backup and time.monotonic() >= self._backup_at:
            self._wants_backup = False
            self._backup_at = time.monotonic() + _BACKUP_AGAIN_SECONDS
            if history.has_games() and not (self._errand and self._errand.is_running):
                self._errand = Errand(self._back_up)

    def _stop_errand(self) -> None:
        if self._errand is not None:
            self._errand.stop()
            self._errand = None

    def _back_up(self, cancel: Event) -> None:
        try:
            backups.make_daily(self._path, date.today(), cancel)
        except DamagedError:
            self._jobs.put(lambda keeper: keeper._note_damage(cancel))
        except StorageError as error:  # No game is at stake, and a later one brings another try.
            error_log.complain(self._path.parent, f"no backup was made: {error}")

    def _note_damage(self, cancel: Event) -> None:
        # A stopped errand may speak of a file that has been set aside since.
        self._is_damaged |= not cancel.is_set()

    def _find_offer(self, cancel: Event) -> None:
        with suppress(StorageError):  # The question stays open until the next start.
            offer = recovery.find_offer(self._path, cancel)
            self._jobs.put(lambda keeper: keeper._reports.restore_offered(offer))


class _BugError(StorageError):
    """Not the environment's fault, so trying again is unlikely to help."""
