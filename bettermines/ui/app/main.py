"""Starts the game, and sees that it ends with everything saved."""

import signal
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from bettermines import launch_args, paths
from bettermines.storage import settings_file
from bettermines.storage.errors import StorageError
from bettermines.storage.lock import WriterLock
from bettermines.ui.app.exception_handler import ExceptionHandler
from bettermines.ui.app.first_launch import first_settings
from bettermines.ui.app.shutdown import Shutdown
from bettermines.ui.services import heap
from bettermines.ui.services.clock import Clock
from bettermines.ui.services.gc_control import Collector
from bettermines.ui.services.language import apply_language
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.theme.sprites import app_icon
from bettermines.ui.theme.style import styled_application
from bettermines.ui.window.actions import wire_menus
from bettermines.ui.window.main_window import TITLE, MainWindow


def run(data_dir: Path, arguments: Sequence[str] = (), old_folder: Path | None = None) -> int:
    """Play until the player quits. A first run takes over the history in `old_folder`."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Until the first paint, nothing is at stake.
    app = styled_application()
    app.setApplicationName(TITLE)
    app.setDesktopFileName("bettermines")
    with closing(ExceptionHandler(data_dir)) as handler:
        try:
            return _play(app, data_dir, arguments, old_folder)
        except Exception as error:
            handler.show_fatal(error)
            return 1


def _play(
    app: QApplication, data_dir: Path, arguments: Sequence[str], old_folder: Path | None
) -> int:
    lock = WriterLock(data_dir)
    try:
        lock.acquire()
    except StorageError:
        from bettermines.ui.app import single_instance

        if single_instance.hand_over(data_dir, lock, arguments):
            return 0
    with ExitStack() as on_exit:
        on_exit.callback(lock.close)
        window = open_window(data_dir, lock, Clock(), first_settings(data_dir, old_folder))
        if old_folder is not None:
            window.storage.writer.move_in_from(old_folder)
        ending = Shutdown(window)

        def listen() -> None:
            from bettermines.ui.app.os_signals import OsSignals
            from bettermines.ui.app.single_instance import InstanceServer

            on_exit.enter_context(closing(OsSignals())).requested.connect(ending.terminate)
            on_exit.enter_context(closing(InstanceServer(data_dir, partial(take_launch, window))))
            app.commitDataRequest.connect(lambda: ending.prepare_for_logout())
            app.aboutToQuit.connect(ending.stop)

        window.painted.connect(lambda: app.setWindowIcon(app_icon()))
        window.painted.connect(listen)
        window.painted.connect(window.kernels.start)
        try:
            _play_what_is_named(window, arguments)
            window.show()
            status = app.exec()
        finally:
            ending.finish()
        return status or int(ending.has_lost_games)


def open_window(
    data_dir: Path, lock: WriterLock, clock: Clock, first: Mapping[str, Any] | None = None
) -> MainWindow:
    """The window on a data folder, not yet shown. Its writer starts after the first paint.

    `first` holds the settings of a first launch.
    """
    heap.share_between_threads()
    loaded = settings_file.load(paths.settings_file(data_dir))
    apply_language(loaded.values["language"])
    if loaded.problems:  # They were worded before the language was known.
        loaded = settings_file.load(paths.settings_file(data_dir))
    unsaved = {**loaded.restored, **(first or {})}
    window = MainWindow(Preferences(loaded.values | unsaved), data_dir, lock, clock)
    wire_menus(window)

    def start_saving() -> None:
        from bettermines import log
        from bettermines.ui.app.storage_alerts import StorageAlerts
        from bettermines.ui.widgets.quit_key import QuitKey

        quit_key = QuitKey(window, lambda: window.menus.keymap.keys_of("quit"))
        window.preferences.changed.connect(quit_key.update_keys)
        log.start(data_dir)
        alerts = StorageAlerts(window)
        window.storage.start()
        if unsaved:
            window.storage.writer.save_settings({key: window.preferences[key] for key in unsaved})
        if loaded.problems:
            alerts.report_settings(loaded.problems)

    window.painted.connect(start_saving)
    window.painted.connect(Collector(window).start)
    return window


def _play_what_is_named(window: MainWindow, arguments: Sequence[str]) -> None:
    words = launch_args.words_of(arguments)
    if file := launch_args.file_among(words):
        window.opener.open_file(file)
    elif words:
        window.board_codes.load(" ".join(words))


def take_launch(window: MainWindow, arguments: list[str]) -> bool:
    """Act on a later launch, whose paths are absolute. False if we are quitting: it must wait."""
    front = QApplication.activeModalWidget()
    if window.isVisible():
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        front = front or window
        _play_what_is_named(window, arguments)
    if front is not None:
        front.raise_()
        front.activateWindow()
    return front is not None
