"""Exporting games from the window: the file dialog, the background writing and its messages."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from bettermines.i18n import _, ngettext
from bettermines.storage.history.queries import Ids
from bettermines.storage.transfer import export
from bettermines.storage.transfer.export import ExportFile, Extras
from bettermines.ui.history.reader import BATCH, HistoryReader, Steps, work
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.widgets.file_dialog import documents, file_dialog
from bettermines.ui.widgets.message_box import notice


class Exporter(QObject):
    """An export goes on when its window is closed, since the player asked for the file."""

    status_changed = Signal(str)

    def __init__(self, path: Path, tasks: TaskRunner, parent: QWidget) -> None:
        super().__init__(parent)
        self._tasks, self._parent = tasks, parent
        self._file: ExportFile | None = None
        self._folder = Path(documents())
        self._reader = HistoryReader(path, tasks, self)
        self._reader.progressed.connect(self._on_progress)
        self._reader.failed.connect(self._on_failed)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._on_quit)

    @property
    def is_busy(self) -> bool:
        return self._file is not None

    def ask(self, ids: Ids, file_format: str, extras: Extras) -> None:
        title = ngettext("Export {count:,} game", "Export {count:,} games", len(ids))
        dialog = file_dialog(self._parent, title.format(count=len(ids)), str(self._folder))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter(f"{file_format.upper()} (*.{file_format})")
        dialog.setDefaultSuffix(file_format)
        dialog.selectFile(f"minesweeper-{date.today()}.{file_format}")
        dialog.fileSelected.connect(
            lambda name: self._start(ids, ExportFile(Path(name), file_format, extras))
        )
        dialog.open()

    def cancel(self) -> None:
        self._stop(_("Export cancelled"))

    def _stop(self, status: str) -> None:
        if self._file is not None:
            self._reader.cancel()
            self._tasks.start(self._file.discard, lambda _none: None, in_process=True)
            self._file = None
            self.status_changed.emit(status)

    def _start(self, ids: Ids, file: ExportFile) -> None:
        self.cancel()
        self._file, self._folder = file, file.path.parent
        self._reader.start(self._write(ids, file))

    def _write(self, ids: Ids, file: ExportFile) -> Steps[None]:
        count = 0
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            count += yield work(export.add_games, file, batch, not start, progress=start / len(ids))
        yield work(file.finish, reads=False)
        self._file = None
        text = ngettext(
            "Exported {count:,} game to {file}", "Exported {count:,} games to {file}", count
        )
        self.status_changed.emit(text.format(count=count, file=file.path.name))

    def _on_progress(self, progress: float) -> None:
        self.status_changed.emit(_("Exporting… {progress:.0%}").format(progress=progress))

    def _on_failed(self, error: str) -> None:
        self._stop(status="")
        box = notice(self._parent, _("The games could not be exported."), error)
        box.setIcon(QMessageBox.Icon.Warning)
        box.show()

    def _on_quit(self) -> None:
        if self._file is not None:
            self._file.discard()
