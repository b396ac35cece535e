"""The Lab's files: choosing a path, writing in the background, and reporting the result."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from bettermines.formats.lab import session_json, tables_csv
from bettermines.game.variants.lab import LabRecord
from bettermines.i18n import N_, _
from bettermines.storage.files import write_file
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.widgets.file_dialog import documents, file_dialog
from bettermines.ui.widgets.message_box import notice


class Output(NamedTuple):
    title: str
    """Marked with `N_`."""
    name_ending: str
    suffix: str
    encode: Callable[[LabRecord], bytes]


SESSION = Output(N_("Save the session"), "", "json", session_json.encode)
ACTIONS = Output(N_("Export the actions"), "-actions", "csv", tables_csv.actions)
BOARD = Output(N_("Export the finished board"), "-board", "csv", tables_csv.board)


class Files(QObject):
    saved = Signal(str)
    """A message for the status bar."""

    def __init__(self, tasks: TaskRunner, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._tasks, self._folder = tasks, documents()

    def ask_to_open(self, then: Callable[[Path], object]) -> None:
        kinds = ";;".join((_("Lab sessions (*.json)"), _("All files (*)")))
        dialog = self._dialog(_("Load a Lab session"), kinds, then)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def ask_to_save(self, output: Output, record: LabRecord) -> None:
        def write(path: Path) -> None:
            self._tasks.start(
                lambda: write_file(path, output.encode(record)),
                lambda _size: self.saved.emit(_("Saved {name}").format(name=path.name)),
                lambda error: self.warn(_("The file could not be written."), str(error)),
                must_finish=True,
            )

        setup = record.setup
        name = f"lab-{setup.cols}x{setup.rows}-{setup.mines}-seed-{setup.seed}{output.name_ending}"
        kinds = f"{output.suffix.upper()} (*.{output.suffix})"
        dialog = self._dialog(_(output.title), kinds, write)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(output.suffix)
        dialog.selectFile(f"{name}.{output.suffix}")
        dialog.open()

    def warn(self, headline: str, detail: str) -> None:
        box = notice(self._window, headline, detail)
        box.setIcon(QMessageBox.Icon.Warning)
        box.show()

    def _dialog(self, title: str, kinds: str, then: Callable[[Path], object]) -> QFileDialog:
        def on_selected(name: str) -> None:
            self._folder = str(Path(name).parent)
            then(Path(name))

        dialog = file_dialog(self._window, title, self._folder, kinds)
        dialog.fileSelected.connect(on_selected)
        return dialog
