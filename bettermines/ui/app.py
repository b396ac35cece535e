"""Starts the game, and sees that it ends with everything saved."""

import contextlib
import gc
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from bettermines import paths
from bettermines.storage import settings_file
from bettermines.storage.errors import InUseError, StorageError
from bettermines.storage.lock import WriterLock
from bettermines.ui.clock import Clock
from bettermines.ui.dialogs.notice import notice
from bettermines.ui.kernels import Kernels
from bettermines.ui.look.sprites import app_icon
from bettermines.ui.main_window import TITLE, MainWindow
from bettermines.ui.preferences import Preferences
from bettermines.ui.writer import Writer


def run(data_dir: Path) -> int:
    lock = WriterLock(data_dir)
    try:
        lock.acquire()
    except InUseError:
        raise
    except StorageError:
        pass  # Play goes on, and the writer keeps trying.
    app = QApplication(sys.argv[:1])
    app.setApplicationName(TITLE)
    app.setDesktopFileName("bettermines")
    window = open_window(data_dir, lock, Clock())
    window.painted.connect(gc.enable)
    window.painted.connect(window.kernels.start)
    window.painted.connect(lambda: app.setWindowIcon(app_icon()))
    window.show()
    with contextlib.suppress(ValueError):
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = app.exec()
    window.kernels.stop()
    window.worker.stop()
    window.writer.drain()
    lock.release()
    return status


def open_window(data_dir: Path, lock: WriterLock, clock: Clock) -> MainWindow:
    """The window on a data folder, not yet shown. Its writer starts after the first paint."""
    loaded = settings_file.load(paths.settings_file(data_dir))
    window = MainWindow(Preferences(loaded.values), Writer(data_dir, lock), Kernels(), clock)
    window.painted.connect(window.writer.start)
    if loaded.problems:
        headline, detail = "Some settings could not be read.", "\n\n".join(loaded.problems[:8])
        window.painted.connect(lambda: notice(window, headline, detail).show())
    return window
