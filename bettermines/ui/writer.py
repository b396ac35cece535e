"""The one thread that writes to disk, so that the window never waits for it."""

import queue
from collections import deque
from collections.abc import Callable, Mapping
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

_RETRY_SECONDS = 2.0


class Writer(QThread):
    """Owns the only writing connection. What cannot be written now is kept and tried again."""

    game_saved = Signal(str)
    """The game with this UUID is on the disk."""
    trouble = Signal(str)
    """Writing has begun to fail for this reason, or works again if it is empty."""

    def __init__(self, data_dir: Path, lock: WriterLock, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._data_dir = data_dir
        self._lock = lock
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._history: History | None = None
        self._games: deque[dict[str, Any]] = deque()
        self._settings: dict[str, Any] = {}
        self._trouble = ""

    def save_game(self, recording: Recording, measures: Measures) -> None:
        self._jobs.put(lambda: self._games.append(rows.to_row(recording, measures)))

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        self._jobs.put(lambda: self._settings.update(changes))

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
            path = paths.settings_file(self._data_dir)
            with explained(path):
                settings_file.save(path, self._settings)
            self._settings.clear()

    def _write_games(self) -> None:
        if self._history is None:
            self._lock.acquire()
            self._history = History(paths.database_file(self._data_dir))
        while self._games:
            self._history.add(self._games[0])
            self.game_saved.emit(self._games.popleft()["uuid"])
