"""The main window. It wires the parts together and decides nothing."""

from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QMoveEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow

from bettermines.commands import COMMANDS, HELP, MODE
from bettermines.ui.board.keyboard import Keyboard
from bettermines.ui.board.pointer import Pointer
from bettermines.ui.celebration import Celebration
from bettermines.ui.clock import Clock
from bettermines.ui.controller import Controller
from bettermines.ui.fitting import Fitting
from bettermines.ui.kernels import Kernels
from bettermines.ui.ledger import Ledger
from bettermines.ui.look.style import apply_theme, current_theme, resolve_theme
from bettermines.ui.menus import Menus
from bettermines.ui.no_guess_switch import NoGuessSwitch
from bettermines.ui.preferences import Preferences
from bettermines.ui.sharing import Sharing
from bettermines.ui.table_top import TableTop
from bettermines.ui.worker import Worker
from bettermines.ui.writer import Writer

if TYPE_CHECKING:
    from PySide6.QtGui import QDragEnterEvent, QDropEvent

    from bettermines.game.recording import Recording
    from bettermines.ui.alltime.window import AllTimeWindow
    from bettermines.ui.coach.desk import CoachDesk
    from bettermines.ui.daily.desk import DailyDesk
    from bettermines.ui.importing.desk import ImportDesk
    from bettermines.ui.replay.opener import Opener
    from bettermines.ui.scores import ScoreBook

TITLE = "Better Minesweeper"
_PRESETS = ("beginner", "intermediate", "expert")
_MODES = [name for name, command in COMMANDS.items() if command.is_mode]
_HELP_PAGES = [name for name, command in COMMANDS.items() if command.menu == HELP]


class MainWindow(QMainWindow):
    painted = Signal()
    """The first frame is drawn, so slower start-up work may begin."""

    def __init__(
        self, preferences: Preferences, writer: Writer, kernels: Kernels, clock: Clock
    ) -> None:
        apply_theme(resolve_theme(preferences["theme"]))
        super().__init__()
        self.preferences = preferences
        self.writer = writer
        self.kernels = kernels
        self._has_painted = False
        self.controller = Controller(preferences, writer, kernels, clock, self)
        self.model = self.controller.model
        self.worker = Worker(self)
        self.ledger = Ledger(writer, self.worker, kernels, self)
        self._alltime: AllTimeWindow | None = None
        self.daily: DailyDesk | None = None
        """There from the first paint on."""
        self.sharing = Sharing(self.controller, preferences)
        self.menus = Menus(self, preferences)
        self.top = TableTop(self.model, kernels, self.ledger, preferences, self.menus.menus[MODE])
        self.pointer = Pointer(self.top.board)
        self.keyboard = Keyboard(self.top.board, self.pointer, preferences)
        self.setWindowTitle(TITLE)
        self.setAcceptDrops(True)
        self.setCentralWidget(self.top)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_AlwaysShowToolTips)
        self.no_guess = NoGuessSwitch(preferences, self.menuBar())
        self.celebration = Celebration(preferences, self)
        self.fitting = Fitting(self, self.top, preferences)
        self._wire_menus()
        self._wire_parts()
        self.fitting.restore()
        if faults := self.menus.keymap.faults:
            self.top.strip.hint(f"Settings > Controls: {next(iter(faults.values()))}", 10_000)
        self.top.board.setFocus()

    @cached_property
    def opener(self) -> "Opener":
        from bettermines.ui.replay.opener import Opener

        return Opener(self.controller, self)

    @cached_property
    def imports(self) -> "ImportDesk":
        from bettermines.ui.importing.desk import ImportDesk

        desk = ImportDesk(self)
        desk.ended.connect(lambda: self._alltime.note_change() if self._alltime else None)
        desk.games_wanted.connect(lambda: self._open_alltime().show_imported())
        return desk

    @cached_property
    def coach(self) -> "CoachDesk":
        from bettermines.ui.coach.desk import CoachDesk

        return CoachDesk(self)

    @cached_property
    def scores(self) -> "ScoreBook":
        from bettermines.ui.scores import ScoreBook

        return ScoreBook(self.writer, self)

    def stop_work(self) -> None:
        """Close, end every thread and process, and make a last try at what is unwritten."""
        if self.isVisible():
            self.close()
        self.kernels.stop()
        self.worker.stop()
        self.writer.drain()
        if self.daily is not None:
            self.daily.book.drain()

    def _wire_menus(self) -> None:
        controller, preferences = self.controller, self.preferences

        def is_playing(difficulty: str) -> bool:
            size = self.model.engine.rules.size
            return size.difficulty.lower() == difficulty and not self.model.mode.title

        def start(mode: str) -> None:
            import_module(f"bettermines.ui.modes.{mode}").start(self)

        def is_in(mode: str) -> bool:
            return self.model.mode.name == mode

        handlers: dict[str, Callable[[], object]] = {
            "new_game": controller.new_game,
            "retry": self.sharing.retry,
            "copy_board": self.sharing.copy,
            "paste_board": self.sharing.paste,
            "no_guess": controller.toggle_no_guess,
            "probabilities": self._toggle_chances,
            "hint": lambda: self.coach.hint(),
            "try_from_here": lambda: self.coach.try_from_here(),
            "review": lambda: self.coach.review(),
            "pause": controller.toggle_pause,
            "mark_mode": lambda: controller.set_mark_mode(not self.model.engine.mark_mode),
            "replays": lambda: self._open_alltime().show_games(),
            "open_replay": lambda: self.opener.choose_file(),
            "import_replays": lambda: self.imports.choose_folder(),
            "daily": lambda: self.daily.show_calendar() if self.daily else None,
            "settings": self._open_settings,
            "quit": self.close,
            **{name: partial(controller.choose, name) for name in _PRESETS},
            "custom": self._open_custom,
            **{name: partial(start, name) for name in _MODES},
            **{name: partial(self._open_help, name) for name in _HELP_PAGES},
            "stats": partial(preferences.toggle, "stats_visible"),
            "alltime": self._open_alltime,
            "zoom_in": partial(self.fitting.zoom, 1),
            "zoom_out": partial(self.fitting.zoom, -1),
            "zoom_reset": partial(self.fitting.zoom, 0),
            "lock_tile_size": partial(preferences.toggle, "lock_tile_size"),
        }
        checked: dict[str, Callable[[], bool]] = {
            "pause": lambda: self.model.engine.paused,
            "mark_mode": lambda: self.model.engine.mark_mode,
            **{name: partial(is_playing, name) for name in (*_PRESETS, "custom")},
            **{name: partial(is_in, name) for name in _MODES},
            "no_guess": lambda: preferences["no_guess"],
            "probabilities": lambda: self.top.chances.is_on,
            "stats": lambda: preferences["stats_visible"],
            "lock_tile_size": lambda: preferences["lock_tile_size"],
        }
        self.menus.wire(handlers, checked, controller.allows_abandoning_by)

    def _wire_parts(self) -> None:
        controller, top = self.controller, self.top
        top.header.face.clicked.connect(controller.click_face)
        top.header.switch.chosen.connect(controller.set_mark_mode)
        top.strip.again_wanted.connect(controller.new_game)
        controller.hinted.connect(top.strip.hint)
        controller.refused.connect(top.strip.show_refusal)
        self.no_guess.clicked.connect(controller.toggle_no_guess)
        self.model.replaced.connect(lambda: QTimer.singleShot(0, self, top.board.show_start))
        self.model.missed_start.connect(top.board.show_start)
        controller.judged.connect(top.strip.show_reason)
        self.writer.game_saved.connect(top.strip.show_rank)
        self.writer.game_saved.connect(self.celebration.celebrate)
        self.model.changed.connect(lambda: self.celebration.make_way(self.model))
        self.kernels.changed.connect(self._start_formulas)
        self.pointer.restart_wanted.connect(controller.new_game)
        self.pointer.zoom_wanted.connect(self.fitting.zoom)
        self.writer.trouble.connect(top.strip.set_trouble)
        self.preferences.changed.connect(self.writer.save_settings)
        self.preferences.changed.connect(self._follow_settings)
        self.painted.connect(self._finish)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)

    def _finish(self) -> None:
        """Add what the first frame can do without. All that takes input is there before it."""
        from bettermines.ui.board.effects import PauseCover, WinSweep

        board, dock = self.top.board, self.top.dock
        PauseCover(board)
        WinSweep(board)
        board.show_start()
        dock.fill()
        dock.apply_place()
        self.coach  # noqa: B018  # From now on it follows the games.
        self._lead_stats()

    def _toggle_chances(self) -> None:
        from bettermines.ui.dialogs.assist import PROBABILITIES, after_consent

        chances = self.top.chances
        if refusal := self.model.mode.help_refusal():
            self.top.strip.hint(refusal, 4_000)
        elif chances.is_on or not chances.would_assist:
            chances.set_on(not chances.is_on)
        else:
            after_consent(self.preferences, self, partial(chances.set_on, True), PROBABILITIES)

    def _open_custom(self) -> None:
        from bettermines.ui.dialogs.custom_board import CustomBoardDialog

        dialog = CustomBoardDialog(self.preferences, self)
        dialog.chosen.connect(self.controller.choose_custom)
        dialog.open()

    def _open_settings(self) -> None:
        from bettermines.ui.dialogs.settings import SettingsDialog

        self.controller.pause_for_dialog()
        SettingsDialog(self.preferences, self.top.stats.variables, self).open()

    def _open_help(self, page: str) -> None:
        from bettermines.ui.help.dialog import HelpDialog

        self.controller.pause_for_dialog()
        dialog = HelpDialog(self.menus.keymap, self.writer.data_dir, self)
        dialog.turn_to(page)
        dialog.open()

    def _open_alltime(self) -> "AllTimeWindow":
        from bettermines.ui.alltime.window import AllTimeWindow

        self.controller.pause_for_dialog()
        if self._alltime is None:
            self._alltime = AllTimeWindow(
                self.ledger, self.writer, self.worker, self.preferences, self
            )
            for wanted, show in (
                (self._alltime.replay_wanted, self.opener.watch),
                (self._alltime.review_wanted, self._review),
                (self._alltime.board_wanted, self.opener.play_board),
            ):
                wanted.connect(self._uncover)
                wanted.connect(show)
            self._alltime.games.import_wanted.connect(lambda: self.imports.choose_folder())
        self._alltime.setWindowState(self._alltime.windowState() & ~Qt.WindowState.WindowMinimized)
        self._alltime.show()
        self._alltime.activateWindow()
        return self._alltime

    def _review(self, recording: "Recording") -> None:
        from bettermines.ui import review

        review.start(self, recording)

    def _uncover(self) -> None:
        """The all-time window always stays above ours. It keeps its place for the next visit."""
        if self._alltime and self._alltime.frameGeometry().intersects(self.geometry()):
            self._alltime.close()

    def _start_formulas(self) -> None:
        if self.kernels.is_ready("classic"):  # By now the slowest of their imports is done.
            self.top.stats.start_formulas()

    def _follow_settings(self, changes: dict[str, Any]) -> None:
        if "theme" in changes:
            self._follow_theme()

    def _follow_theme(self) -> None:
        theme = resolve_theme(self.preferences["theme"])
        if theme != current_theme():
            apply_theme(theme)
            self.top.board.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._has_painted:
            self._has_painted = True
            QTimer.singleShot(0, self, self.painted.emit)

    def moveEvent(self, event: QMoveEvent) -> None:
        self._lead_stats()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.celebration.follow_window()
        self.no_guess.follow_window(self.width())
        self._lead_stats()

    def _lead_stats(self) -> None:
        if self._has_painted and self.windowState() == Qt.WindowState.WindowNoState:
            self.top.dock.follow(self.geometry())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange and self.isMinimized():
            self.controller.pause()

    def dragEnterEvent(self, event: "QDragEnterEvent") -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: "QDropEvent") -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) > 1:
            self.imports.offer(paths)
        elif paths:
            self.opener.open_file(paths[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.controller.abandon()
        if "imports" in vars(self):
            self.imports.stop()
        if self._alltime is not None:
            self._alltime.close()
        self.fitting.remember()
        self.top.dock.remember_place()
