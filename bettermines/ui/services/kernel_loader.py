"""Gets the kernels ready in the background, so that the window never waits for the compiler."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal, SignalInstance

from bettermines import core
from bettermines.core import cache
from bettermines.i18n import _
from bettermines.ui.services import gc_control

if TYPE_CHECKING:
    from subprocess import Popen

_AT_START = "classic", "measures"
"""The other groups are loaded only when needed, which saves 10 MB or more for each."""
_FIRST = *_AT_START, "solver"
"""The other groups are compiled after these, one at a time, so that they delay no game."""


class KernelLoader(QObject):
    changed = Signal()
    """A group became ready or failed, or compiling began or ended."""
    _compiling_changed = Signal(bool)
    _loaded = Signal(str)
    _failed = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.is_compiling = False
        self.failures: dict[str, str] = {}
        """For each group that cannot be loaded, a sentence that says so."""
        self._ready: set[str] = set()
        self._children: dict[str, Popen[bytes]] = {}
        self._is_stopped = False
        self._stop_lock = threading.Lock()
        self._is_needed = {group: threading.Event() for group in core.GROUPS}
        self._load_lock = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._compiling_changed.connect(self._on_compiling_changed)
        self._loaded.connect(self._on_loaded)
        self._failed.connect(self._on_failed)

    def is_ready(self, group: str) -> bool:
        return group in self._ready

    def need(self, group: str) -> bool:
        """Like `is_ready`, but also asks for the group, and for the solver that it builds on."""
        self._is_needed[group].set()
        if group == "guess":
            self._is_needed["solver"].set()
        return group in self._ready

    def start(self) -> None:
        # cffi comes with miniaudio. If numba finds it, it spends 40 ms on it, for no use of ours.
        sys.modules.setdefault("cffi", None)  # type: ignore[arg-type]
        self._start_thread(self._prepare_all)

    def load_now(self) -> None:
        """Load everything on the calling thread, for programs that do not mind waiting."""
        for group in core.GROUPS:
            core.load(group)
            self._ready.add(group)
            self.changed.emit()

    def stop(self) -> None:
        with self._stop_lock:
            self._is_stopped = True
        for child in list(self._children.values()):
            child.kill()

    def _emit(self, signal: SignalInstance, *arguments: object) -> None:
        """For the threads, which may outlive this object once it is stopped."""
        with self._stop_lock:
            if not self._is_stopped:
                signal.emit(*arguments)

    def _start_thread(self, work: Callable[[], object]) -> None:
        # A daemon, because a load cannot be interrupted and quitting must not wait for it.
        self._threads.append(threading.Thread(target=work, name="kernels", daemon=True))
        self._threads[-1].start()

    def _prepare_all(self) -> None:
        for group in core.GROUPS:
            if not cache.is_filled(group) and not self._is_stopped:
                self._compile_in_child(group)
            if group in _AT_START:
                self._load(group)
                continue
            if group in _FIRST and cache.is_filled(group):
                self._emit(self._compiling_changed, False)
            self._start_thread(partial(self._load, group))
        cache.remove_unused()

    def _load(self, group: str) -> None:
        if group not in _AT_START:
            self._is_needed[group].wait()
        try:
            with self._load_lock:
                if not self._is_stopped:
                    core.load(group)  # If the child failed, this compiles.
                    _warm_up()
                    self._emit(self._loaded, group)
        except Exception as error:
            if not self._is_stopped:
                import logging

                logging.getLogger(__name__).exception("the %s kernels cannot be loaded", group)
                self._emit(self._failed, group, f"{type(error).__name__}: {error}")

    def _compile_in_child(self, group: str) -> None:
        if group in _FIRST:
            self._emit(self._compiling_changed, True)
        # Classic play has the processor to itself; the next two groups compile side by side.
        for name in _FIRST[1:] if group in _FIRST[1:] else [group]:
            if not (name in self._children or cache.is_filled(name) or self._is_stopped):
                with suppress(OSError):
                    self._children[name] = cache.start_filling(name)
        with suppress(Exception):  # Loading will report it.
            import numba  # noqa: F401  # It takes half a second, so do it while the child works.

        if group in self._children:
            self._children[group].wait()

    def _on_compiling_changed(self, is_compiling: bool) -> None:
        self.is_compiling = is_compiling
        if not self._is_stopped:
            self.changed.emit()

    def _on_loaded(self, group: str) -> None:
        gc_control.freeze()
        self._ready.add(group)
        self._on_compiling_changed(False)

    def _on_failed(self, group: str, cause: str) -> None:
        sentences = {
            "classic": _("The game cannot start: {cause}"),
            "measures": _("ZiNi and imports are not available: {cause}"),
            "solver": _("The solver could not be loaded, so only classic play works: {cause}"),
            "guess": _("The best guess cannot be worked out: {cause}"),
            "clicks": _("The fewest clicks cannot be worked out: {cause}"),
        }
        self.failures[group] = sentences[group].format(cause=cause)
        self._on_compiling_changed(False)


def _warm_up() -> None:
    """Play one tiny game, so that a real first click pays for no import and no first call."""
    from bettermines.game.log import Kind
    from bettermines.game.rules import Rules
    from bettermines.game.session import Session

    session = Session(Rules(4, 4, 1), seed=0)
    session.send(0, Kind.LEFT_DOWN)
    session.send(0, Kind.LEFT_UP)
    assert session.board_request is not None
    session.set_board(session.board_request.fill())
