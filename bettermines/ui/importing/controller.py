"""Starts imports: from the menu, the history window or a drop."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from bettermines.formats.reading import printable
from bettermines.i18n import _, ngettext
from bettermines.paths import BACKUP_SUFFIX
from bettermines.ui.context import AppContext
from bettermines.ui.importing.dialog import ImportDialog
from bettermines.ui.importing.job import ImportJob
from bettermines.ui.importing.names import NamesDialog
from bettermines.ui.widgets.file_dialog import documents, file_dialog
from bettermines.ui.widgets.message_box import notice


class ImportController(QObject):
    ended = Signal()
    games_requested = Signal(bool)
    """The player wants to see the games, and whether they all came from replays."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context.parent)
        self.dialog: ImportDialog | None = None
        self._context = context

    def choose_replays(self) -> None:
        """Ask first, since no system's dialog chooses both files and folders."""
        detail = _(
            "Replays from Arbiter, Metasweeper, Viennasweeper and Clone can be imported. A folder "
            "is searched with all its subfolders and zips."
        )
        front = self._front()
        box = notice(front, _("Where are your replays?"), detail)
        folder = box.addButton(_("In a folder…"), QMessageBox.ButtonRole.AcceptRole)
        files = box.addButton(_("In a zip or files…"), QMessageBox.ButtonRole.AcceptRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(folder)

        def on_answered() -> None:
            if box.clickedButton() is folder:
                self._choose_folder(front)
            elif box.clickedButton() is files:
                self._choose_files(front)

        box.finished.connect(on_answered)
        box.open()

    def _choose_folder(self, front: QWidget) -> None:
        dialog = file_dialog(front, _("Import a folder of replays, or a data folder"), documents())
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(lambda name: self.start([Path(name)]))
        dialog.open()

    def _choose_files(self, front: QWidget) -> None:
        dialog = file_dialog(front, _("Import replays"), documents())
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.filesSelected.connect(lambda names: self.start(list(map(Path, names))))
        dialog.open()

    def choose_saved_data(self) -> None:
        kinds = _("Saved data and sets of games ({patterns});;All files (*)").format(
            patterns=f"*{BACKUP_SUFFIX} *.db *.zip *.evfs"
        )
        dialog = file_dialog(self._front(), _("Import saved data"), documents(), kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.start([Path(name)]))
        dialog.open()

    def show_names(self) -> None:
        for dialog in self._context.parent.findChildren(NamesDialog):
            dialog.close()
        NamesDialog(self._context, self._front()).show()

    def confirm_import(self, paths: Sequence[Path]) -> None:
        """One path is a folder, a set of games, or saved data."""
        count = len(paths)
        question = ngettext("Import this {count:,} item?", "Import these {count:,} items?", count)
        if count == 1:
            question = _("Import “{name}”?")
        question = question.format(count=count, name=printable(paths[0].name))
        detail = _(
            "Replays join your history under their own dates, and you then say which are yours. "
            "Data that Better Minesweeper saved is merged with yours."
        )
        box = notice(self._context.parent, question, detail)
        go = box.addButton(_("Import"), QMessageBox.ButtonRole.AcceptRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(go)
        go.clicked.connect(lambda: self.start(paths))
        box.show()

    def start(self, paths: Sequence[Path]) -> None:
        """If an import is under way, they join it."""
        if self.dialog is not None and (self.dialog.run.is_over or self.dialog.run.is_cancelled):
            self.dialog.reject()
        if self.dialog is None:
            run = ImportJob(self._context, self)
            run.ended.connect(self.ended)
            self.dialog = ImportDialog(run, self._context)
            self.dialog.accepted.connect(lambda: self.games_requested.emit(not run.has_data))
            self.dialog.finished.connect(self._forget)
        self.dialog.show()
        self.dialog.raise_()
        self.dialog.run.add(paths)

    def stop(self) -> None:
        if self.dialog is not None:
            self.dialog.reject()

    def _forget(self) -> None:
        if self.dialog is not None and self.dialog.run.is_over:
            self.dialog.run.deleteLater()
        elif self.dialog is not None:  # It still waits for the writer.
            self.dialog.run.ended.connect(self.dialog.run.deleteLater)
        self.dialog = None

    def _front(self) -> QWidget:
        """The history window, if the player asked from there."""
        active = QApplication.activeWindow()
        return (
            active
            if active and active.windowType() == Qt.WindowType.Window
            else self._context.parent
        )
