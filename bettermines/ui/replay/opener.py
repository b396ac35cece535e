"""Brings recordings to the board: from a file, from the library, or from a daily run."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog

from bettermines.formats import bmrp, lab_json
from bettermines.formats.errors import FormatError
from bettermines.formats.reading import read_file
from bettermines.game import setup
from bettermines.game.board_code import BoardCode
from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.ui.controller import Controller
from bettermines.ui.dialogs.notice import notice
from bettermines.ui.mode import Offer
from bettermines.ui.replay.watching import Watching

if TYPE_CHECKING:
    from bettermines.ui.main_window import MainWindow


def _playback(source: Callable[[], Recording]) -> Playback | str:
    try:
        return Playback(source())
    except FormatError as error:
        return str(error)


class Opener(QObject):
    def __init__(self, controller: Controller, window: "MainWindow") -> None:
        super().__init__(window)
        self._controller = controller
        self._window = window

    def choose_file(self) -> None:
        kinds = "Replays and Lab sessions (*.bmrp *.json);;All files (*)"
        dialog = QFileDialog(self._window, "Open a replay", "", kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_file(Path(name)))
        dialog.open()

    def open_file(self, path: Path) -> None:
        def work() -> Playback | str | None:
            with suppress(FormatError):  # The reader of replays will give the same cause.
                if read_file(path, bmrp.MAX_BYTES, lambda data: lab_json.is_session(data[:4096])):
                    return None
            return _playback(lambda: bmrp.read(path))

        def show(found: Playback | str | None) -> None:
            if found is None:
                from bettermines.ui.modes import lab

                lab.open_file(self._window, path)
            else:
                self._show(found, None)

        self._controller.fetch("classic", work, show)

    def watch(self, recording: Recording, offer: Offer | None = None) -> None:
        work = partial(_playback, lambda: recording)
        self._controller.fetch("classic", work, lambda found: self._show(found, offer))

    def play_board(self, recording: Recording) -> None:
        rules = recording.rules
        code = BoardCode(rules.size, recording.start, recording.layout.pack(), rules.no_guess)
        self._controller.deal(partial(setup.repeated_session, code=code))
        self._window.activateWindow()

    def _show(self, playback: Playback | str, offer: Offer | None) -> None:
        if isinstance(playback, str):
            notice(self._window, "That replay cannot be opened.", playback).show()
            return
        offer = offer or Offer("Play this board", lambda: self.play_board(playback.recording()))
        mode = Watching(self._controller.model, playback, offer)
        self._controller.play(playback, mode, then=mode.transport.play)
        self._window.activateWindow()
