"""The way to the all-time window, which is built when it is first wanted."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from bettermines.game.recording import Recording

if TYPE_CHECKING:
    from bettermines.ui.alltime.window import AllTimeWindow
    from bettermines.ui.main_window import MainWindow


class Library(QObject):
    def __init__(self, game: "MainWindow") -> None:
        super().__init__(game)
        self.window: AllTimeWindow | None = None
        self._game = game
        self._awaited: bytes | None = None
        game.model.replaced.connect(self._uncover)

    @property
    def _built(self) -> "AllTimeWindow":
        self.window = self.window or self._build()
        return self.window

    def show(self) -> "AllTimeWindow":
        self._game.controller.pause_for_dialog()
        window = self._built
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.activateWindow()
        return window

    def show_games(self, *, imported: bool = False) -> None:
        """The page is turned first, so that no other is built or drawn on the way."""
        if imported:
            self._built.filters.choose_imported()
        self._built.show_games()
        self.show()

    def note_change(self) -> None:
        if self.window is not None:
            self.window.note_change()

    def close(self) -> None:
        if self.window is not None:
            self.window.close()

    def _build(self) -> "AllTimeWindow":
        from bettermines.ui.alltime.window import AllTimeWindow

        game = self._game
        window = AllTimeWindow(game.ledger, game.writer, game.worker, game.preferences, game)
        for wanted, show in (
            (window.replay_wanted, game.opener.watch),
            (window.review_wanted, self._review),
            (window.board_wanted, game.opener.play_board),
        ):
            wanted.connect(self._await)
            wanted.connect(show)
        window.games.import_wanted.connect(lambda: game.imports.choose_folder())
        window.quit_wanted.connect(game.close)
        return window

    def _review(self, recording: Recording) -> None:
        from bettermines.ui import review

        review.start(self._game, recording)

    def _await(self, recording: Recording) -> None:
        """The player may yet be asked a question, and think better of it."""
        self._awaited = recording.layout.pack()

    def _uncover(self) -> None:
        """It always stays above the game's window. It keeps its place for the next visit."""
        awaited, self._awaited = self._awaited, None
        has_come = awaited and (code := self._game.model.session.code) and code.packed == awaited
        if has_come and self._built.frameGeometry().intersects(self._game.geometry()):
            self.close()
