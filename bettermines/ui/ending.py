"""How the game ends, whoever ends it: with every game saved, rescued or knowingly discarded."""

import sys
from contextlib import suppress

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QDialog

from bettermines.storage.errors import StorageError
from bettermines.ui.main_window import MainWindow


class Ending(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._is_unattended = False
        self._has_stopped = False
        window.model.replaced.connect(self._attend)

    def terminate(self) -> None:
        """The process is told to end, perhaps with nobody there to answer a question."""
        self._is_unattended = True
        if isinstance(question := QApplication.activeModalWidget(), QDialog):
            question.done(0)
        QApplication.exit()

    def prepare_for_logout(self) -> None:
        """The desktop may now end us without more notice, or may yet be told to stay."""
        controller, mode = self._window.controller, self._window.model.mode
        if mode.is_kept:
            controller.abandon()
        elif mode.has_more():
            controller.new_game()  # A round then keeps its score, and is ready for another.
        self._is_unattended = True

    def stop(self) -> None:
        """Do all that needs no answer. On logging out, Windows lets us get no further."""
        window = self._window
        if self._has_stopped:
            return
        self._has_stopped = True
        window.stop_work()
        if self._is_unattended:
            self._rescue_unasked()

    def finish(self) -> None:
        """Stop, and ask the player about anything that could not be saved."""
        self.stop()
        writer, daily = self._window.writer, self._window.daily
        while daily is not None and daily.book.has_unsaved and not self._is_unattended:
            from bettermines.ui.dialogs import unsaved

            if unsaved.give_up_daily(daily.book.problem):
                break
            daily.book.drain()
        while writer.keeper.has_work_left and not self._is_unattended:
            from bettermines.ui.dialogs import unsaved

            if unsaved.settle(writer.keeper):
                return
            writer.drain()
            if self._is_unattended:
                self._rescue_unasked()

    @property
    def has_lost_games(self) -> bool:
        return self._is_unattended and bool(self._window.writer.keeper.unsaved_games)

    def _attend(self) -> None:
        self._is_unattended = False  # A new game: the logout was called off.

    def _rescue_unasked(self) -> None:
        from bettermines.storage import rescue

        keeper = self._window.writer.keeper
        if not keeper.unsaved_games:
            return
        outcome = f"{keeper.unsaved_games} unsaved games are lost, as no other folder took them"
        for place in rescue.places():
            with suppress(StorageError):
                keeper.rescue(place)
                outcome = f'to get the unsaved games back, run: bettermines import "{place}"'
                break
        with suppress(OSError):  # The terminal may be what has gone.
            print(f"bettermines: {keeper.problem}; {outcome}", file=sys.stderr)
