"""The system's requests to end the process, as a Qt signal."""

import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QSocketNotifier, Signal

_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"
_CTRL_CLOSE_EVENT = 2
_console_handlers: list[object] = []
"""Windows may call one until the process has gone, so none is ever freed."""


class OsSignals(QObject):
    """Python runs a handler only between its own instructions, and so never while Qt sleeps.
    But it can write to a socket at once, and that wakes Qt with no timer."""

    requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._reader, self._writer = socket.socketpair()
        self._writer.setblocking(False)
        self._notifier = QSocketNotifier(self._reader.fileno(), QSocketNotifier.Type.Read, self)
        self._notifier.activated.connect(self._wake)
        signal.set_wakeup_fd(self._writer.fileno(), warn_on_full_buffer=False)
        numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
        self._before = {
            number: signal.signal(number, lambda *_: None)
            for number in numbers
            if signal.getsignal(number) != signal.SIG_IGN  # As under nohup.
        }
        self._has_closed = threading.Event()
        _handle_console_events(self._on_console_event)

    def close(self) -> None:
        """Call it once everything is saved."""
        self._has_closed.set()
        for number, handler in self._before.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(-1)
        self._notifier.setEnabled(False)
        self._reader.close()
        self._writer.close()

    def _on_console_event(self, event: int) -> bool:
        """Windows calls it on a new thread, and ends the process when it returns or after 5 s."""
        if event < _CTRL_CLOSE_EVENT:  # Ctrl+C and Ctrl+Break come as signals.
            return False
        with suppress(OSError):
            self._writer.send(bytes([signal.SIGTERM]))
        return self._has_closed.wait()

    def _wake(self) -> None:
        if self._before.keys() & set(self._reader.recv(64)):
            self.requested.emit()


def _handle_console_events(handler: Callable[[int], bool]) -> None:
    """Closing the console sends no signal that Python's handlers have time to act on."""
    if sys.platform == "win32":
        import ctypes

        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handler))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)
