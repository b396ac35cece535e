"""Long reading of a database, on a thread of its own so that no save waits for it."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from bettermines.storage.copying import CancelledError


class Errand:
    """The work should stay inside SQLite, which lets other threads run."""

    def __init__(self, work: Callable[[threading.Event], object]) -> None:
        self._work = work
        self._cancel = threading.Event()
        self._thread = threading.Thread(target=self._run, name="errand", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Cancel the work, and wait the moment that it takes to close its files."""
        self._cancel.set()
        self._thread.join()

    def _run(self) -> None:
        if sys.platform == "linux":  # There, a priority belongs to a thread.
            with suppress(OSError):
                os.nice(10)
        with suppress(CancelledError):
            self._work(self._cancel)
