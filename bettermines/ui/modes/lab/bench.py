"""Brings Lab games to the board: from the set-up dialog, from a file, or from the last game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from bettermines.formats import lab_json
from bettermines.formats.errors import FormatError
from bettermines.game.lab import LabSession, Setup, draw_seed, most_mines
from bettermines.game.log import Kind
from bettermines.ui.modes.lab.bar import LabBar
from bettermines.ui.modes.lab.dialog import SetupDialog
from bettermines.ui.modes.lab.files import Files, Output
from bettermines.ui.modes.lab.mode import LabMode
from bettermines.ui.replay.questions import before_giving_up

if TYPE_CHECKING:
    from bettermines.ui.main_window import MainWindow

_HINT_MS = 5_000


class Bench(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._model = window.model
        self.files = Files(window)
        self.files.saved.connect(self._hint)

    @classmethod
    def of(cls, window: "MainWindow") -> "Bench":
        return window.findChild(cls) or cls(window)

    def set_up(self) -> None:
        session = self._model.session
        setup = session.setup if isinstance(session, LabSession) else self._remembered()
        dialog = SetupDialog(setup, self._window)
        dialog.chosen.connect(self._begin)
        dialog.load_wanted.connect(self._choose_file)
        dialog.open()

    def load(self, path: Path) -> None:
        def work() -> LabSession | str:
            try:
                return lab_json.read(path)
            except FormatError as error:
                return str(error)

        self._window.controller.fetch("classic", work, self._take_loaded)

    def _remembered(self) -> Setup:
        rows, cols, mines = (
            self._window.preferences[f"lab_{k}"] for k in ("rows", "cols", "mines")
        )
        # A file edited by hand can ask for more mines than fit.
        return Setup(rows, cols, min(mines, most_mines(rows, cols)), draw_seed())

    def _begin(self, setup: Setup) -> None:
        preferences = self._window.preferences
        preferences.update(lab_rows=setup.rows, lab_cols=setup.cols, lab_mines=setup.mines)
        self._play(LabSession(setup))

    def _choose_file(self) -> None:
        self.files.ask_to_open(self.load)

    def _take_loaded(self, found: LabSession | str) -> None:
        if isinstance(found, str):
            self.files.warn("That Lab session cannot be loaded.", found)
            return
        before_giving_up(self._window, "open", partial(self._resume, found))

    def _resume(self, found: LabSession) -> None:
        found.take_clock(self._model.clock.now())
        count = len(found.steps)
        self._play(found, f"Loaded. {count:,} action{'s' * (count != 1)} replayed and checked.")

    def _play(self, session: LabSession, news: str = "") -> None:
        def begin() -> None:
            if session.engine.paused:
                self._model.send(Kind.RESUME)
            if news:
                self._hint(news)
            self._window.top.board.setFocus()

        # From one Lab game to the next, the bar and the card stay where they are.
        mode = self._model.mode
        if not isinstance(mode, LabMode):
            bar = LabBar(self._model)
            bar.set_up.clicked.connect(self.set_up)
            bar.output_wanted.connect(self._save)
            mode = LabMode(self._model, self._window.top.chances, bar, self._play)
        self._window.controller.play(session, mode, begin)

    def _save(self, output: Output) -> None:
        if isinstance(session := self._model.session, LabSession):
            self.files.ask_to_save(output, session.record(self._model.clock.now()))
            self._window.top.board.setFocus()

    def _hint(self, text: str) -> None:
        self._window.controller.hinted.emit(text, _HINT_MS)
