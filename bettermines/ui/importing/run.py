"""One import: the worker finds and plays the files, and the writer stores the games.

One batch is under way at a time, so memory stays flat and other jobs get their turn.
"""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Future
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from bettermines.storage import search
from bettermines.storage.errors import StorageError
from bettermines.storage.intake import BATCH, Tally
from bettermines.ui.kernels import Kernels
from bettermines.ui.worker import Worker
from bettermines.ui.writer import Writer

if TYPE_CHECKING:
    from bettermines.storage.replay_files import Batch


class ImportRun(QObject):
    changed = Signal()
    failed = Signal(list)
    """More files could not be imported: a line for each."""
    ended = Signal()
    _stored = Signal(object)

    def __init__(self, writer: Writer, worker: Worker, kernels: Kernels, parent: QObject) -> None:
        super().__init__(parent)
        self.tally = Tally()
        self.total = self.done = 0
        self.is_over = self.is_cancelled = False
        self.problem = ""
        """Why it stopped early."""
        self._writer, self._worker, self._kernels = writer, worker, kernels
        self._searches: deque[search.Search] = deque()
        self._files: deque[str] = deque()
        self._named: set[str] = set()
        self._is_busy = False
        self._storing: Batch | None = None
        self._stored.connect(self._count)
        kernels.changed.connect(self._go_on)

    @property
    def is_searching(self) -> bool:
        return bool(self._searches)

    def add(self, paths: Iterable[Path]) -> None:
        named = [str(path) for path in paths]
        self._named.update(named)
        self._searches.append(search.Search(named))
        self._go_on()

    def cancel(self) -> None:
        """A batch that the writer has is waited for, so that the tally is true."""
        if not self.is_over:
            self.is_cancelled = True
            if self._storing is None:
                self._end()

    def _go_on(self) -> None:
        if self._is_busy or self.is_over:
            return
        if self.is_cancelled or not (self._searches or self._files):
            self._end()
        elif self._searches:
            self._ask(self._take_files, search.go_on, self._searches[0])
        elif self._kernels.is_ready("measures"):  # Before that, the worker would compile them too.
            from bettermines.storage.replay_files import read_some  # By now numpy is loaded.

            files = list(islice(self._files, BATCH))
            self._ask(self._take_games, read_some, files, self._named.intersection(files))
        elif self._kernels.failure:
            self._end(self._kernels.failure)
        self.changed.emit()

    def _ask(self, then: Callable[[Any], None], *job: Any) -> None:
        def take(future: "Future[Any]") -> None:
            if self.is_over:
                return
            if isinstance(future.exception(), BrokenExecutor):
                self._end("The process that was doing the work has been stopped.")
                return
            if future.exception():
                self._end("It met a bug in the game.")
            then(future.result())  # A bug is raised here, and so is logged.

        self._is_busy = True
        self._worker.submit(take, *job)

    def _take_files(self, found: search.Found) -> None:
        self._searches[0] = found.search
        if found.search.is_done:
            self._searches.popleft()
        self._files.extend(found.files)
        self.total += len(found.files)
        self.tally.failed += len(found.failures)
        self._finish_step(found.failures)

    def _take_games(self, batch: "Batch") -> None:
        self._storing = batch
        if batch.games:
            self._writer.import_games(batch.games, self._stored.emit)
        else:
            self._count(0)

    def _count(self, added: int | StorageError) -> None:
        batch, self._storing = self._storing, None
        if batch is None or isinstance(added, StorageError):
            self._end(str(added))
            return
        for _ in range(batch.files):
            self._files.popleft()
        self.done += batch.files
        self.tally.count(batch.files, len(batch.games), added, len(batch.failures))
        self._finish_step(batch.failures)

    def _finish_step(self, failures: list[str]) -> None:
        if failures:
            self.failed.emit(failures)
        self._is_busy = False
        self._go_on()

    def _end(self, problem: str = "") -> None:
        self.is_over, self.problem = True, problem
        self._searches.clear()
        self._files.clear()
        self.changed.emit()
        self.ended.emit()
