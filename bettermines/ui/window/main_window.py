"""The main window. It wires the parts together and decides nothing."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QMoveEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow

from bettermines.commands import MODE
from bettermines.i18n import _
from bettermines.storage.lock import WriterLock
from bettermines.ui.board.keyboard import Keyboard
from bettermines.ui.board.pointer import Pointer
from bettermines.ui.context import AppContext
from bettermines.ui.play.controller import Controller
from bettermines.ui.services.clock import Clock
from bettermines.ui.services.kernel_loader import KernelLoader
from bettermines.ui.services.messages import Messages
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.services.storage import Storage
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.services.themes import Themes
from bettermines.ui.window.game_pane import GamePane
from bettermines.ui.window.menus import Menus
from bettermines.ui.window.no_guess_switch import NoGuessSwitch
from bettermines.ui.window.window_sizer import WindowSizer

if TYPE_CHECKING:
    from PySide6.QtGui import QDragEnterEvent, QDropEvent

    from bettermines.ui.coach.controller import CoachController
    from bettermines.ui.history.controller import HistoryController
    from bettermines.ui.importing.controller import ImportController
    from bettermines.ui.modes.daily.controller import DailyController
    from bettermines.ui.play.idle_work import IdleWork
    from bettermines.ui.play.suspension import Suspension
    from bettermines.ui.sound.player import SoundPlayer
    from bettermines.ui.window.board_codes import BoardCodes
    from bettermines.ui.window.compact import CompactControls
    from bettermines.ui.window.file_opener import FileOpener
    from bettermines.ui.window.record_popup import RecordPopup

TITLE = "Better Minesweeper"


class MainWindow(QMainWindow):
    """It has no `event` method and no event filter, as those would run in every click's paint."""

    painted = Signal()
    """The first frame is drawn, so slower start-up work may begin."""

    def __init__(
        self, preferences: Preferences, data_dir: Path, lock: WriterLock, clock: Clock
    ) -> None:
        themes = Themes(preferences, data_dir)
        super().__init__()
        self.themes = themes
        themes.setParent(self)
        self._sounds: SoundPlayer | None = None
        self.preferences = preferences
        self._has_painted = False
        self.kernels, self.messages = KernelLoader(), Messages(self)
        tasks = self.tasks = TaskRunner(self.kernels, self)
        storage = self.storage = Storage(data_dir, lock, tasks, self.messages, self)
        self.controller = Controller(preferences, storage.writer, tasks, self.messages, clock, self)
        model = self.model = self.controller.model
        self.menus = Menus(self, preferences)
        mode_menu = self.menus.menus[MODE]
        self.pane = GamePane(
            model, tasks, storage.totals, self.messages, preferences, mode_menu, storage.data_dir
        )
        self.context = AppContext(
            preferences,
            self.controller,
            model,
            self.pane.board,
            tasks,
            storage,
            self.messages,
            self,
        )
        self.pointer = Pointer(self.pane.board)
        self.keyboard = Keyboard(self.pane.board, self.pointer, preferences)
        self.setWindowTitle(TITLE)
        self.setAcceptDrops(True)
        self.setCentralWidget(self.pane)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_AlwaysShowToolTips)
        self.no_guess = NoGuessSwitch(model, self.menuBar())
        self.sizer = WindowSizer(self, self.pane, preferences)
        self._wire_parts()
        self._show_menu_bar()
        self.sizer.restore()
        if mistakes := self.menus.keymap.mistakes:
            text = _("Settings > Controls: {problem}").format(problem=mistakes[0])
            self.messages.show(text, 10_000)
        self.pane.board.setFocus()

    @cached_property
    def suspension(self) -> "Suspension":
        from bettermines.ui.play.suspension import Suspension

        return Suspension(self.controller, self.storage, self.messages, self)

    @cached_property
    def board_codes(self) -> "BoardCodes":
        from bettermines.ui.window.board_codes import BoardCodes

        return BoardCodes(self.context)

    @cached_property
    def record_popup(self) -> "RecordPopup":
        from bettermines.ui.window.record_popup import RecordPopup

        popup = RecordPopup(self.preferences, self.pane.status_bar)
        self.storage.writer.game_saved.connect(popup.show_records)
        self.model.changed.connect(lambda: popup.hide_during_play(self.model))
        popup.shown.connect(self.messages.announce)
        return popup

    @cached_property
    def opener(self) -> "FileOpener":
        from bettermines.ui.window.file_opener import FileOpener

        opener = FileOpener(self.context)
        opener.import_requested.connect(lambda paths: self.imports.confirm_import(paths))
        opener.text_received.connect(self.board_codes.load)
        return opener

    @cached_property
    def history(self) -> "HistoryController":
        from bettermines.ui.history.controller import HistoryController

        history = HistoryController(self.context)
        history.import_requested.connect(lambda: self.imports.choose_replays())
        history.names_requested.connect(lambda: self.imports.show_names())
        return history

    @cached_property
    def imports(self) -> "ImportController":
        from bettermines.ui.importing.controller import ImportController

        imports = ImportController(self.context)
        imports.ended.connect(self.history.refresh_soon)
        for fill in self.storage.fills:
            imports.ended.connect(fill.start_soon)
        imports.games_requested.connect(lambda replays: self.history.show_games(imported=replays))
        return imports

    @cached_property
    def coach(self) -> "CoachController":
        from bettermines.ui.coach.controller import CoachController

        return CoachController(self.context)

    @cached_property
    def daily(self) -> "DailyController":
        from bettermines.ui.modes.daily.controller import DailyController

        return DailyController(self.context)

    @cached_property
    def idle_work(self) -> "IdleWork":
        from bettermines.ui.play.idle_work import IdleWork

        return IdleWork(self.model, self.tasks, self.storage.fills, self)

    @cached_property
    def compact(self) -> "CompactControls":
        from bettermines.ui.window.compact import CompactControls

        controls = CompactControls(self, self.context, self.pane, self.menus)
        self.record_popup.shown.connect(controls.show_note)
        return controls

    def leave_game(self) -> None:
        """The window is closing: suspend the game until the next start, or else abandon it."""
        if not self.suspension.suspend():
            self.controller.abandon()

    def stop_work(self) -> None:
        """Close, end every thread and process, and try once more to save what is unsaved."""
        if self.isVisible():
            self.close()
        if self._sounds is not None:
            self._sounds.stop()
        self.kernels.stop()
        self.tasks.stop()
        self.storage.drain()

    def _wire_parts(self) -> None:
        controller, pane = self.controller, self.pane
        pane.header.face.clicked.connect(controller.click_face)
        pane.header.switch.chosen.connect(controller.set_mark_mode)
        pane.status_bar.command_requested.connect(controller.command_requested)
        pane.dimensions_changed.connect(self._show_menu_bar)
        pane.board.blocked.connect(controller.pause_for_dialog)
        controller.refused.connect(pane.status_bar.show_refusal)
        controller.remedies_offered.connect(pane.status_bar.show_remedies)
        self.no_guess.clicked.connect(controller.toggle_no_guess)
        self.model.replaced.connect(lambda: QTimer.singleShot(0, self, pane.board.show_start))
        self.model.missed_start.connect(pane.board.show_start)
        controller.judged.connect(pane.status_bar.show_reason)
        self.storage.writer.game_saved.connect(pane.status_bar.show_rank)
        self.kernels.changed.connect(self._start_formulas)
        self.pointer.restart_requested.connect(controller.new_game)
        self.pointer.zoom_requested.connect(self.sizer.zoom)
        self.storage.writer.trouble.connect(pane.status_bar.set_trouble)
        self.preferences.changed.connect(self.storage.writer.save_settings)
        self.painted.connect(self._on_painted)
        self.themes.changed.connect(pane.board.refresh)

    def _on_painted(self) -> None:
        """Add what the first frame does not need. Whatever handles input is there already."""
        from bettermines.ui.board.effects import PauseCover, WinSweep
        from bettermines.ui.board.speech.screen_reader import ScreenReader
        from bettermines.ui.sound.player import SoundPlayer
        from bettermines.ui.stats.rules_offer import EmptyBestNote

        board, dock = self.pane.board, self.pane.dock
        board.item.prepare()
        PauseCover(board)
        WinSweep(board)
        board.show_start()
        dock.add_table(EmptyBestNote(self.preferences, self.storage.totals, self.model))
        dock.apply_place()
        if QGuiApplication.platformName().startswith("wayland"):
            from bettermines.ui.window.exposure import ExposureWatcher

            # Queued, as a tick may come in the middle of a move.
            hidden = ExposureWatcher(self, self.model).hidden
            hidden.connect(self.controller.pause, Qt.ConnectionType.QueuedConnection)
        # Creating these connects them to the game, which cannot begin before the kernels load.
        self.suspension, self.board_codes, self.record_popup  # noqa: B018
        self.coach, self.daily, self.idle_work  # noqa: B018
        ScreenReader(board, self.keyboard, self.messages, self.preferences)
        self._sounds = SoundPlayer(self.model, self.preferences, self)
        self.themes.start(self.tasks, self.messages)
        self._move_floating_stats()

    def _show_menu_bar(self) -> None:
        self.menuBar().setHidden(self.pane.is_compact)
        if self.pane.is_compact:
            self.compact  # noqa: B018

    def _start_formulas(self) -> None:
        if self.kernels.is_ready("classic"):  # By now the slowest of their imports is done.
            self.pane.stats.start_formulas()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._has_painted:
            self._has_painted = True
            QTimer.singleShot(0, self, self.painted.emit)

    def moveEvent(self, event: QMoveEvent) -> None:
        self.sizer.window_moved()
        self._move_floating_stats()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sizer.window_resized()
        self.no_guess.fit_to_window(self.width())
        self._move_floating_stats()

    def _move_floating_stats(self) -> None:
        if self._has_painted:
            self.pane.dock.move_with(self.geometry())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange:
            self.sizer.window_state_changed()
            self._move_floating_stats()
            if self.isMinimized():
                self.controller.pause()

    def dragEnterEvent(self, event: "QDragEnterEvent") -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # After a move, the source deletes its file.
        event.setAccepted(self.opener.can_open(event.mimeData()))

    def dropEvent(self, event: "QDropEvent") -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.opener.open_data(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_game()
        if "imports" in vars(self):
            self.imports.stop()
        if "history" in vars(self):
            self.history.close()
        self.sizer.remember()
        self.pane.dock.remember_place()
