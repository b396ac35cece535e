"""The one thread that writes to disk, so that the window never waits for it."""

import queue
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from bettermines import paths
from bettermines.game.recording import Recording
from bettermines.stats.measures import Measures
from bettermines.storage import rows, settings_file
from bettermines.storage.errors import StorageError, explained
from bettermines.storage.history import History
from bettermines.storage.lock import WriterLock
from bettermines.storage.stored_totals import Recount

_RETRY_SECONDS = 2.0
_DELETE_STEP = 500
_ZINI_STEP = 8


class Writer(QThread):
    """Owns the only writing connection. What cannot be written now is kept and tried again."""

    game_saved = Signal(object)
    """A game is on the disk: its `Saved`. The new totals follow."""
    totals_changed = Signal(object, bool)
    """The `Totals`, and whether they are stale and want a recount."""
    games_deleted = Signal()
    trouble = Signal(str)
    """Writing has begun to fail for this reason, or works again if it is empty."""

    def __init__(self, data_dir: Path, lock: WriterLock, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.data_dir = data_dir
        self._lock = lock
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._history: History | None = None
        self._games: deque[dict[str, Any]] = deque()
        self._settings: dict[str, Any] = {}
        self._smiley_clicks = 0
        self._doomed: list[int] = []
        self._recount: Recount | None = None
        self._may_count_zini = False
        self._announced: object = None
        self._trouble = ""

    def save_game(self, recording: Recording, measures: Measures) -> None:
        self._jobs.put(lambda: self._games.append(rows.to_row(recording, measures)))

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        self._jobs.put(lambda: self._settings.update(changes))

    def count_smiley_click(self) -> None:
        self._jobs.put(lambda: setattr(self, "_smiley_clicks", self._smiley_clicks + 1))

    def delete_games(self, ids: Sequence[int]) -> None:
        self._jobs.put(lambda: self._doomed.extend(ids))

    def adopt_recount(self, recount: Recount) -> None:
        self._jobs.put(lambda: setattr(self, "_recount", recount))

    def allow_zini(self) -> None:
        """Its kernel is loaded, so games that were saved without ZiNi may now get it."""
        self._jobs.put(lambda: setattr(self, "_may_count_zini", True))

    def drain(self) -> None:
        """Write what is queued, and end the thread."""
        self._jobs.put(None)
        self.wait()

    def run(self) -> None:
        while True:
            self._flush()
            try:
                job = self._jobs.get(timeout=_RETRY_SECONDS if self._trouble else None)
            except queue.Empty:
                continue
            if job is None:
                break
            job()
        self._flush()
        if self._history is not None:
            self._history.close()

    def _flush(self) -> None:
        trouble = ""
        for write in (self._write_settings, self._write_games):
            try:
                write()
            except StorageError as error:
                trouble = str(error)
        if bool(trouble) != bool(self._trouble):
            self.trouble.emit(trouble)
        self._trouble = trouble

    def _write_settings(self) -> None:
        if self._settings:
            path = paths.settings_file(self.data_dir)
            with explained(path):
                settings_file.save(path, self._settings)
            self._settings.clear()

    def _write_games(self) -> None:
        if self._history is None:
            self._lock.acquire()
            self._history = History(paths.database_file(self.data_dir))
        while self._games:
            self.game_saved.emit(self._history.add(self._games[0]))
            self._games.popleft()
        if self._smiley_clicks:
            self._history.add_smiley_clicks(self._smiley_clicks)
            self._smiley_clicks = 0
        if self._recount is not None:
            self._history.adopt(self._recount)
            self._recount = self._announced = None
        self._do_chores(self._history)
        state = self._history.totals, self._history.totals_are_stale and not self._doomed
        if state != self._announced:
            self._announced = state
            self.totals_changed.emit(*state)

    def _do_chores(self, history: History) -> None:
        """Long work, in steps so short that a game which arrives meanwhile hardly waits."""
        while self._doomed and self._jobs.empty():
            history.delete(self._doomed[-_DELETE_STEP:])
            del self._doomed[-_DELETE_STEP:]
            if not self._doomed:
                self._announced = None
                self.games_deleted.emit()
        while self._may_count_zini and self._jobs.empty() and history.fill_in_zini(_ZINI_STEP):
            pass
