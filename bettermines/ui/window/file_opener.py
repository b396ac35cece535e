"""Opens a file or a folder as whatever it holds: a game, a position, a picture or an import.

What is pasted or dropped comes here too.
"""

import os
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from bettermines import live_files
from bettermines.formats import bmrp
from bettermines.formats.errors import FormatError
from bettermines.formats.lab import session_json
from bettermines.formats.reading import read_file
from bettermines.game.given_position import GivenPosition
from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.i18n import _
from bettermines.ui.context import AppContext
from bettermines.ui.modes import analysis
from bettermines.ui.modes.replay import mode as replay
from bettermines.ui.modes.replay.questions import confirm_opening
from bettermines.ui.modes.screenshot import source
from bettermines.ui.widgets.file_dialog import file_dialog
from bettermines.ui.widgets.message_box import notice
from bettermines.ui.window.board_codes import play_without_start

if TYPE_CHECKING:
    from bettermines.game.layout import Layout


class _Elsewhere(Enum):
    """What another part of the window opens."""

    IMPORT = auto()
    LAB_SESSION = auto()
    PICTURE = auto()


_Found: TypeAlias = "Playback | GivenPosition | Layout | _Elsewhere"


def _load(path: Path, prefers_position: bool) -> _Found:
    """What is at the path. A board may come with a position. Raises `FormatError`."""
    from bettermines.formats import catalogue  # Loads numpy.
    from bettermines.formats.sets import contents
    from bettermines.storage.transfer import data_sets

    if os.path.isdir(path) or (not live_files.original_of(path) and data_sets.find(path)):
        return _Elsewhere.IMPORT
    if source.is_picture_file(path):
        return _Elsewhere.PICTURE
    with suppress(FormatError):  # The reader of replays will give the same cause.
        if read_file(path, bmrp.MAX_BYTES, lambda data: session_json.is_session(data[:4096])):
            return _Elsewhere.LAB_SESSION
    try:
        content = contents.read_one(path)
    except contents.SeveralGamesError:
        return _Elsewhere.IMPORT
    if isinstance(content, Recording):
        return Playback(content)
    if isinstance(content, GivenPosition):
        return content
    if prefers_position and (position := catalogue.position_in(content)):
        return position
    return content


class FileOpener(QObject):
    import_requested = Signal(object)
    text_received = Signal(str)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context.parent)
        self._controller = context.controller
        self._context = context

    def choose_file(self) -> None:
        from bettermines.formats.catalogue import SUFFIXES  # Loads numpy.
        from bettermines.formats.sets import listing

        patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, *listing.SUFFIXES, ".json"))
        patterns = f"{patterns} {source.file_patterns()}"
        ours = _("All that can be opened ({patterns})").format(patterns=patterns)
        pictures = _("Screenshots ({patterns})").format(patterns=source.file_patterns())
        filters = ";;".join([ours, pictures, _("All files (*)")])
        dialog = file_dialog(self._context.parent, _("Open a file"), "", filters)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_file(Path(name)))
        dialog.open()

    def paste(self) -> None:
        self.open_data(QGuiApplication.clipboard().mimeData() or QMimeData())

    def can_open(self, data: QMimeData) -> bool:
        """Whether to accept a drag. Of text, only a position or a board is meant for us."""
        from bettermines.formats.foreign import board_text
        from bettermines.formats.positions import position_text

        if any(url.isLocalFile() for url in data.urls()) or source.holds_picture(data):
            return True
        text = data.text()
        return position_text.is_position(text) or board_text.is_board(text)

    def open_data(self, data: QMimeData) -> None:
        """Open what was pasted or dropped: a picture, files, or else text."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if (picture := source.picture_in(data)) is not None:
            analysis.open_picture(self._context, picture)
        elif len(paths) > 1:
            self.import_requested.emit(paths)
        elif paths:
            self.open_file(paths[0])
        else:
            self.text_received.emit(data.text())

    def open_file(self, path: Path) -> None:
        def show(found: _Found) -> None:
            context = self._context
            if found is _Elsewhere.IMPORT:
                self.import_requested.emit([path])
            elif found is _Elsewhere.LAB_SESSION:
                from bettermines.ui.modes import lab

                lab.open_file(context, path)
            elif found is _Elsewhere.PICTURE:
                analysis.open_picture(context, path)
            elif isinstance(found, GivenPosition):
                analysis.open_position(context, found)
            elif isinstance(found, Playback):
                replay.show(context, found)
            else:
                play = partial(self._play_board, found)
                confirm_opening(context, found.size, found.pack(), "open", play)

        def fail(error: Exception) -> None:
            notice(self._context.parent, _("That file cannot be opened."), str(error)).show()

        work = partial(_load, path, analysis.is_shown(self._context))
        self._controller.load(work, show, fail, kernels="classic")

    def _play_board(self, layout: "Layout") -> None:
        play_without_start(self._context, layout)
        self._context.parent.activateWindow()
