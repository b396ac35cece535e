"""Brings recordings to the board: from a file, from the library, or from a daily run."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from bettermines.formats import bmrp
from bettermines.formats.errors import FormatError
from bettermines.game import setup
from bettermines.game.board_code import BoardCode
from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.ui.controller import Controller
from bettermines.ui.dialogs.notice import notice
from bettermines.ui.mode import Offer
from bettermines.ui.preferences import Preferences
from bettermines.ui.replay.watching import Watching


class Opener(QObject):
    def __init__(self, controller: Controller, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._controller = controller
        self._preferences = preferences
        self._window = window

    def choose_file(self) -> None:
        kinds = "Better Minesweeper replays (*.bmrp);;All files (*)"
        dialog = QFileDialog(self._window, "Open a replay", "", kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_file(Path(name)))
        dialog.open()

    def open_file(self, path: Path) -> None:
        self._load(lambda: bmrp.read(path))

    def watch(self, recording: Recording, offer: Offer | None = None) -> None:
        self._load(lambda: recording, offer)

    def play_board(self, recording: Recording) -> None:
        rules = recording.rules
        code = BoardCode(rules.size, recording.start, recording.layout.pack(), rules.no_guess)
        self._controller.play(setup.repeated_session(self._preferences, code))
        self._window.activateWindow()

    def _load(self, source: Callable[[], Recording], offer: Offer | None = None) -> None:
        def work() -> Playback | str:
            try:
                return Playback(source())
            except FormatError as error:
                return str(error)

        self._controller.fetch("classic", work, lambda found: self._show(found, offer))

    def _show(self, playback: Playback | str, offer: Offer | None) -> None:
        if isinstance(playback, str):
            notice(self._window, "That replay cannot be opened.", playback).show()
            return
        offer = offer or Offer("Play this board", lambda: self.play_board(playback.recording()))
        mode = Watching(self._controller.model, playback, offer)
        self._controller.play(playback, mode, then=mode.transport.play)
        self._window.activateWindow()
