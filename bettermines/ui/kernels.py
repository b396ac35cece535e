"""Gets the kernels ready in the background, so that the window never waits for the compiler."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QThreadPool, Signal

from bettermines import core
from bettermines.core import cache
from bettermines.ui import garbage

if TYPE_CHECKING:
    from subprocess import Popen

_ON_DEMAND = "solver"
_Result = TypeVar("_Result")


class Kernels(QObject):
    changed = Signal()
    """A group became ready, or compiling began or failed."""
    _reported = Signal(str, str)
    _ran = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.compiling = False
        self.failure = ""
        self._ready: set[str] = set()
        self._children: dict[str, Popen[bytes]] = {}
        self._stopped = False
        self._waiting: list[tuple[str, Callable[[], object]]] = []
        self._is_needed = threading.Event()
        # A daemon, because a load cannot be interrupted and quitting must not wait for it.
        self._thread = threading.Thread(target=self._load_all, name="kernels", daemon=True)
        self._reported.connect(self._note)
        self._pool = QThreadPool(self, maxThreadCount=2)
        self._cancels: list[Callable[[], object]] = []
        self._ran.connect(self._deliver)

    def is_ready(self, group: str) -> bool:
        return group in self._ready

    def need(self, group: str) -> bool:
        """As `is_ready`, but it also has the solver loaded: classic play spares its 10 MB."""
        if group == _ON_DEMAND:
            self._is_needed.set()
        return self.is_ready(group)

    def start(self) -> None:
        self._thread.start()

    def load_now(self) -> None:
        """Load everything on the calling thread, for programs that do not mind waiting."""
        for group in core.GROUPS:
            core.load(group)
            self._note("ready", group)

    def run(
        self,
        work: Callable[[], _Result],
        then: Callable[[_Result], object],
        cancel: Callable[[], object] = lambda: None,
    ) -> None:
        """Call loaded kernels on another thread, and then hand the result over on this one."""

        def job() -> None:
            try:
                self._ran.emit(partial(then, work()))
            finally:
                self._cancels.remove(cancel)

        if not self._stopped:
            self._cancels.append(cancel)
            self._pool.start(job)

    def run_when_ready(
        self, group: str, work: Callable[[], _Result], then: Callable[[_Result], object]
    ) -> None:
        self._waiting.append((group, partial(self.run, work, then)))
        self._start_waiting()

    def stop(self) -> None:
        self._stopped = True
        self._pool.clear()
        for cancel in list(self._cancels):
            cancel()
        self._pool.waitForDone()
        for child in list(self._children.values()):
            child.kill()

    def _deliver(self, then: Callable[[], object]) -> None:
        if not self._stopped:
            then()

    def _load_all(self) -> None:
        try:
            for group in core.GROUPS:
                if not cache.is_filled(group) and not self._stopped:
                    self._compile_in_child(group)
                if group == _ON_DEMAND and cache.is_filled(group):
                    self._reported.emit("compiled", group)
                if group == _ON_DEMAND:
                    self._is_needed.wait()
                if self._stopped:
                    return
                core.load(group)  # If the child failed, this compiles.
                _warm_up()
                self._ran.emit(garbage.keep_for_good)
                self._reported.emit("ready", group)
        except Exception as error:
            if not self._stopped:
                self._reported.emit("failed", f"{type(error).__name__}: {error}")

    def _compile_in_child(self, group: str) -> None:
        self._reported.emit("compiling", group)
        # Classic play has the processor to itself; the other groups then compile side by side.
        for name in [group] if group == "classic" else core.GROUPS.keys() - self._children.keys():
            if not (cache.is_filled(name) or self._stopped):
                with suppress(OSError):
                    self._children[name] = cache.start_filling(name)
        import numba  # noqa: F401  # Half a second that can pass while the child works.

        if group in self._children:
            self._children[group].wait()

    def _note(self, what: str, detail: str) -> None:
        self.compiling = what == "compiling"
        if what == "ready":
            self._ready.add(detail)
        elif what == "failed":
            self.failure = detail
        self._start_waiting()
        self.changed.emit()

    def _start_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        for group, start in waiting:
            if self.need(group) and not self._stopped:
                start()
            else:
                self._waiting.append((group, start))


def _warm_up() -> None:
    """Play one tiny game, so that a real first click pays for no import and no first call."""
    from bettermines.game.log import Kind
    from bettermines.game.rules import Rules
    from bettermines.game.session import Session

    session = Session(Rules(4, 4, 1), seed=0)
    session.send(0, Kind.LEFT_DOWN)
    session.send(0, Kind.LEFT_UP)
    assert session.order is not None
    session.lay(session.order.fill())
