"""Opens the history window, which is built on first use."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from bettermines.game.recording import Recording
from bettermines.ui.context import AppContext

if TYPE_CHECKING:
    from bettermines.coach.insights.results import Drill, Example
    from bettermines.coach.lessons.lesson import Lesson
    from bettermines.ui.history.window import HistoryWindow


class HistoryController(QObject):
    import_requested = Signal()
    names_requested = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__(context.parent)
        self.window: HistoryWindow | None = None
        self._context = context
        self._requested_board: bytes | None = None
        context.model.replaced.connect(self._on_game_replaced)

    @property
    def _built(self) -> "HistoryWindow":
        self.window = self.window or self._build()
        return self.window

    def show(self) -> "HistoryWindow":
        self._context.controller.pause_for_dialog()
        window = self._built
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.activateWindow()
        return window

    def show_games(self, *, imported: bool = False) -> None:
        """Select the Games tab before showing the window, so that no other page is built."""
        if imported:
            self._built.filters.choose_imported()
        self._built.show_games()
        self.show()

    def show_insights(self) -> None:
        self._built.show_insights()
        self.show()

    def refresh_soon(self) -> None:
        if self.window is not None:
            self.window.refresh_soon()

    def close(self) -> None:
        if self.window is not None:
            self.window.close()

    def _build(self) -> "HistoryWindow":
        from bettermines.ui.history.window import HistoryWindow
        from bettermines.ui.modes.race import mode as race
        from bettermines.ui.modes.replay.mode import play_board, watch
        from bettermines.ui.modes.replay.questions import confirm_sharing
        from bettermines.ui.modes.review import request

        context = self._context
        storage = context.storage
        window = HistoryWindow(
            storage.totals,
            storage.analyses,
            storage.writer,
            context.tasks,
            context.preferences,
            context.parent,
        )
        for requested, show in (
            (window.replay_requested, watch),
            (window.review_requested, request.start),
            (window.board_requested, play_board),
            (window.race_requested, race.start),
        ):
            requested.connect(self._on_game_requested)
            requested.connect(partial(show, context))
        window.games.replays.confirm_export = lambda recording, go_on: confirm_sharing(
            context._replace(parent=window), *recording.board, go_on
        )
        window.import_requested.connect(self.import_requested)
        window.names_requested.connect(self.names_requested)
        window.examples_requested.connect(self._show_examples)
        window.drill_requested.connect(self._start_drill)
        window.lesson_requested.connect(self._open_lesson)
        return window

    def _show_examples(self, listed: "Sequence[Example]") -> None:
        from bettermines.ui.modes.review import examples

        examples.show(self._context, examples.Examples(listed, self._uncover_board))

    def _start_drill(self, drill: "Drill") -> None:
        from bettermines.ui.modes import aim, drills
        from bettermines.ui.modes.replay.questions import confirm_giving_up

        def start() -> None:
            self._uncover_board()
            self._context.parent.activateWindow()
            if drill.mode == "aim":
                aim.start(self._context)
            else:
                drills.start(self._context, drill.pattern)

        confirm_giving_up(self._context, "play", start)

    def _open_lesson(self, lesson: "Lesson") -> None:
        from bettermines.ui.modes import lessons

        self._uncover_board()
        self._context.parent.activateWindow()
        lessons.start(self._context, lesson)

    def _uncover_board(self) -> None:
        if self._built.frameGeometry().intersects(self._context.parent.geometry()):
            self.close()

    def _on_game_requested(self, recording: Recording) -> None:
        """Remember the requested board. The player may still cancel, so the window stays open."""
        self._requested_board = recording.layout.pack()

    def _on_game_replaced(self) -> None:
        """Once the requested board has loaded, close this window if it covers the main one."""
        board, self._requested_board = self._requested_board, None
        is_loaded = board and (code := self._context.model.session.code) and code.packed == board
        if is_loaded:
            self._uncover_board()
