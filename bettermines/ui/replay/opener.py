"""Brings recordings to the board: from a file, from the library, or from a daily run."""

import os
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from bettermines.formats import bmrp, lab_json
from bettermines.formats.errors import FormatError
from bettermines.formats.reading import read_file
from bettermines.game import setup
from bettermines.game.board_code import BoardCode
from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.game.rules import Size
from bettermines.ui.controller import Controller
from bettermines.ui.dialogs.notice import notice
from bettermines.ui.mode import Offer
from bettermines.ui.replay.watching import Watching

if TYPE_CHECKING:
    from bettermines.ui.main_window import MainWindow

_FROM_A_FILE = "This board is from a file, so even the first click may hit a mine."


class _Board(NamedTuple):
    size: Size
    packed: bytes


class _Elsewhere(Enum):
    """What another part of the window opens."""

    FOLDER = auto()
    LAB_SESSION = auto()


def _load(path: Path) -> Playback | _Board | _Elsewhere | str:
    """What is at the path, or why it cannot be opened."""
    from bettermines.formats import catalogue  # Loads numpy.

    if os.path.isdir(path):
        return _Elsewhere.FOLDER
    with suppress(FormatError):  # The reader of replays will give the same cause.
        if read_file(path, bmrp.MAX_BYTES, lambda data: lab_json.is_session(data[:4096])):
            return _Elsewhere.LAB_SESSION
    try:
        content = catalogue.read(path)
    except FormatError as error:
        return str(error)
    if isinstance(content, Recording):
        return Playback(content)
    rows, cols = content.mines.shape
    return _Board(Size(rows, cols, int(content.mines.sum())), content.pack())


class Opener(QObject):
    def __init__(self, controller: Controller, window: "MainWindow") -> None:
        super().__init__(window)
        self._controller = controller
        self._window = window

    def choose_file(self) -> None:
        from bettermines.formats.catalogue import SUFFIXES  # Loads numpy.

        patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, ".json"))
        kinds = f"Replays, boards and Lab sessions ({patterns});;All files (*)"
        dialog = QFileDialog(self._window, "Open a file", "", kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_file(Path(name)))
        dialog.open()

    def open_file(self, path: Path) -> None:
        def show(found: Playback | _Board | _Elsewhere | str) -> None:
            if found is _Elsewhere.FOLDER:
                self._controller.hinted.emit("", 0)  # It may say that something will open.
                self._window.imports.offer([path])
            elif found is _Elsewhere.LAB_SESSION:
                from bettermines.ui.modes import lab

                lab.open_file(self._window, path)
            elif isinstance(found, _Board):
                self._controller.deal(partial(setup.board_session, **found._asdict()))
                self._controller.hinted.emit(_FROM_A_FILE, 10_000)
                self._window.activateWindow()
            else:
                self._show(found, None)

        self._controller.fetch("classic", partial(_load, path), show)

    def watch(self, recording: Recording, offer: Offer | None = None) -> None:
        work = partial(Playback, recording)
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
        if self._window.daily and self._window.daily.would_spoil(playback.recording()):
            detail = "Watching it gives the board away, and you have yet to finish your own run."
            box = notice(self._window, "That is today's daily run.", detail)
            box.addButton("Watch anyway", QMessageBox.ButtonRole.AcceptRole)
            box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
            box.accepted.connect(partial(self._watch, playback, offer))
            box.show()
        else:
            self._watch(playback, offer)

    def _watch(self, playback: Playback, offer: Offer | None) -> None:
        offer = offer or Offer(
            "Play this board", partial(self.play_board, playback.recording()), True
        )
        mode = Watching(self._controller.model, playback, offer)
        self._controller.play(playback, mode, then=mode.transport.play)
        self._window.activateWindow()
