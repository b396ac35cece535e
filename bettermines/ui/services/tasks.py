"""All background work: on a thread, or in the worker process.

A thread suits work that stays in SQLite or in kernels. Long Python work would hold up the window
from a thread, so it goes to the process, and must be a module-level function that needs no Qt.
"""

import itertools
import math
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypedDict, TypeVar, Unpack

from PySide6.QtCore import QObject, Qt, Signal

from bettermines import i18n, live_files
from bettermines.formats.errors import FormatError
from bettermines.i18n import _
from bettermines.storage.errors import StorageError
from bettermines.ui.services.kernel_loader import KernelLoader

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future, ProcessPoolExecutor

_THREADS = 16
"""Enough that no task waits behind long queries. Each starts only when it is needed."""

_Result = TypeVar("_Result")
_Step = TypeVar("_Step")
OnError = Callable[[Exception], object]


class TaskError(Exception):
    """The work could not be done, for a reason that the message gives in a player's words."""


_EXPECTED = StorageError, FormatError, TaskError


class TaskOptions(TypedDict, total=False):
    kernels: str
    """It waits until this group of kernels is ready."""
    in_process: bool
    interrupt: Callable[[], object]
    """Makes running work on a thread return soon. It is called when the task is cancelled."""
    must_finish: bool
    """Quitting waits for it. Such tasks run one at a time, in order."""
    expected: tuple[type[Exception], ...]
    """Error types that are not bugs, besides `_EXPECTED`."""


class Task:
    def __init__(
        self,
        work: Callable[[], Any],
        on_done: Callable[[Any], object],
        on_error: OnError | None,
        options: TaskOptions,
    ) -> None:
        self.work, self.on_done, self.on_error, self.options = work, on_done, on_error, options
        self.future: Future[Any] | None = None
        self.is_active = True
        """It has neither ended nor been cancelled."""

    def cancel(self) -> None:
        """Neither of its callbacks will be called."""
        if self.is_active:
            self.is_active = False
            if self.future is not None:
                self.future.cancel()
            if interrupt := self.options.get("interrupt"):
                interrupt()


class TaskRunner(QObject):
    """Callbacks run on the UI thread. A failure goes to the log and then to `on_error`.

    A bug, or a failure with no `on_error`, is also shown as any unexpected exception is.
    """

    _ended = Signal(int)

    def __init__(self, kernels: KernelLoader, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.kernels = kernels
        # Other threads get only the numbers, so that none is the last to hold a Qt object.
        self._tasks: dict[int, Task] = {}
        self._numbers = itertools.count()
        self._threads: dict[bool, Executor] = {}
        self._process: ProcessPoolExecutor | None = None
        self._is_stopped = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        kernels.changed.connect(self._submit_waiting)

    def start(
        self,
        work: Callable[[], _Result],
        on_done: Callable[[_Result], object],
        on_error: OnError | None = None,
        **options: Unpack[TaskOptions],
    ) -> Task:
        task = Task(work, on_done, on_error, options)
        task.is_active = not self._is_stopped
        if task.is_active:
            self._tasks[next(self._numbers)] = task
            self._submit_waiting()
        return task

    def stop(self) -> None:
        """Cancel everything but what must finish, and wait for the threads. No callback follows."""
        self._is_stopped = True
        for task in self._tasks.values():
            if not task.options.get("must_finish"):
                task.cancel()
        if self._process is not None:
            # Python 3.14 is the first with a public way to do this.
            for process in list((self._process._processes or {}).values()):
                process.kill()
            self._process.shutdown(cancel_futures=True)
        for threads in self._threads.values():
            threads.shutdown()
        for task in self._tasks.values():
            if task.is_active and task.future is not None and (error := task.future.exception()):
                _log(error)
            task.is_active = False

    def _submit_waiting(self) -> None:
        for number, task in list(self._tasks.items()):
            if task.future is not None or self._is_stopped:
                continue
            group = task.options.get("kernels")
            if not task.is_active:
                del self._tasks[number]
            elif group is None or self.kernels.need(group) or group in self.kernels.failures:
                task.future = self._submit(task)
                task.future.add_done_callback(lambda _future, n=number: self._signal_end(n))  # type: ignore[misc]

    def _submit(self, task: Task) -> "Future[Any]":
        from concurrent.futures import Future

        try:
            return self._submit_or_raise(task)
        except Exception as error:  # The system may also refuse another thread or process.
            future: Future[Any] = Future()
            future.set_exception(error)
            return future

    def _submit_or_raise(self, task: Task) -> "Future[Any]":
        from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

        if failure := self.kernels.failures.get(task.options.get("kernels", "")):
            raise TaskError(failure)
        if task.options.get("in_process"):
            with suppress(BrokenExecutor):  # Something has killed the process.
                if self._process is not None:
                    return self._process.submit(task.work)
            self._process = _start_process()
            return self._process.submit(task.work)
        is_ordered = task.options.get("must_finish", False)
        if is_ordered not in self._threads:
            self._threads[is_ordered] = ThreadPoolExecutor(1 if is_ordered else _THREADS, "task")
        return self._threads[is_ordered].submit(task.work)

    def _signal_end(self, number: int) -> None:
        if not self._is_stopped:
            with suppress(RuntimeError):  # The window has gone.
                self._ended.emit(number)

    def _deliver(self, number: int) -> None:
        task = self._tasks.pop(number)
        if self._is_stopped or not task.is_active or task.future is None:
            return
        task.is_active = False
        if (error := task.future.exception()) is None:
            task.on_done(task.future.result())
        elif task.on_error is None:
            _report(error, ())
        else:
            task.on_error(_report(error, (*_EXPECTED, *task.options.get("expected", ()))))


class TaskSlot(QObject):
    """Holds one task at a time: the latest request wins, and deleting the slot cancels it."""

    def __init__(self, runner: TaskRunner, parent: QObject) -> None:
        super().__init__(parent)
        self.runner = runner
        self._current: list[Task] = []
        self.destroyed.connect(
            lambda _self=None, current=self._current: [t.cancel() for t in current]
        )

    @property
    def is_busy(self) -> bool:
        return any(task.is_active for task in self._current)

    def start(
        self,
        work: Callable[[], _Result],
        on_done: Callable[[_Result], object],
        on_error: OnError | None = None,
        **options: Unpack[TaskOptions],
    ) -> None:
        self.cancel()
        self._current.append(self.runner.start(work, on_done, on_error, **options))

    def cancel(self) -> None:
        while self._current:
            self._current.pop().cancel()


class TaskStep(NamedTuple):
    work: Callable[[], Any]
    options: TaskOptions
    progress: float = math.nan
    """How much of its sequence was done before it, from 0 to 1, if that is known."""


class TaskSequence(QObject, Generic[_Step]):
    """Runs a generator on the UI thread, which yields each slow step and is sent its result.

    Starting another generator cancels the one before.
    """

    progressed = Signal(float)
    finished = Signal()
    failed = Signal(str)

    def __init__(
        self, runner: TaskRunner, task_of: Callable[[_Step], TaskStep], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._slot, self._task_of = TaskSlot(runner, self), task_of
        self._steps: Generator[_Step, Any, None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._steps is not None

    def start(self, steps: Generator[_Step, Any, None]) -> None:
        self.cancel()
        self._steps = steps
        self._resume(None)

    def cancel(self) -> None:
        self._slot.cancel()
        self._steps = None

    def _resume(self, result: object) -> None:
        if (steps := self._steps) is None:
            return
        try:
            step = self._task_of(steps.send(result))
        except StopIteration:
            if self._steps is steps:
                self._steps = None
                self.finished.emit()
            return
        except Exception as error:
            self._fail(_report(error, _EXPECTED))
            return
        if self._steps is steps:  # Otherwise this step has cancelled it or started another.
            self._slot.start(step.work, self._resume, self._fail, **step.options)
            if not math.isnan(step.progress):
                self.progressed.emit(step.progress)

    def _fail(self, error: Exception) -> None:
        self.cancel()
        self.failed.emit(str(error))


def _log(error: BaseException) -> None:
    import logging

    logging.getLogger(__name__).warning("%s: %s", type(error).__name__, error)


def _report(error: BaseException, expected: tuple[type[Exception], ...]) -> Exception:
    """Log a failure, and show it if it is a bug. Returns it in words for the player."""
    from concurrent.futures import BrokenExecutor

    if isinstance(error, BrokenExecutor):
        error = TaskError(_("The process that was doing the work has been stopped."))
    _log(error)  # Bugs too, as the exception handler skips one that looks like an earlier one.
    if isinstance(error, expected):
        return error
    if not isinstance(error, Exception):  # Such as `SystemExit`, which the handler ignores.
        cause, error = error, RuntimeError("a task was ended")
        error.__cause__ = cause
    sys.excepthook(type(error), error, error.__traceback__)
    return TaskError(_("The work stopped because of a bug in the game."))


def _start_process() -> "ProcessPoolExecutor":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    from bettermines.worker_init import initialize

    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(1, context, initialize, (live_files.folders, i18n.language))
