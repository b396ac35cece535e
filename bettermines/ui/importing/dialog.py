"""Shows how an import is going, and what came of it. The game can be played beside it."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from bettermines.i18n import N_, _, ngettext
from bettermines.storage.transfer.counts import listed
from bettermines.ui.context import AppContext
from bettermines.ui.importing.job import ImportJob
from bettermines.ui.importing.names import NamesPanel
from bettermines.ui.theme.style import set_role, ui_font
from bettermines.ui.widgets.dialog import Dialog, is_on_low_screen

_WIDTH = 520
_GAP = 12
_LIST_HEIGHT = 180
_REFRESH_MS = 200
_NOTE = N_("Imported games keep their own dates. You say which are yours at the end.")
_DATA_NOTE = N_("Games that you played count in your totals, streaks and records here too.")
_CANCELLED_NOTE = N_("What was added stays. Importing again brings the rest.")


class ImportDialog(Dialog):
    """It is accepted if the player wants to see the games. Closing it cancels the import."""

    def __init__(self, run: ImportJob, context: AppContext) -> None:
        super().__init__(context.parent)
        self.run = run
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle(_("Import"))
        self.headline, self.counts, self.note = (
            QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True) for _ in range(3)
        )
        self.headline.setFont(ui_font(15, bold=True, tabular=True))
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(_("Progress"))
        self.failures = QPlainTextEdit(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.failures.setAccessibleName(_("Files that failed, and why"))
        self.failures.setFixedHeight(_LIST_HEIGHT // (2 if is_on_low_screen(self) else 1))
        self.show_games, self.button = QPushButton(_("Show games")), QPushButton()
        self.insights = QPushButton(_("Insights"))
        self.insights.setToolTip(_("See where your time goes, and what to practise"))
        self.names = NamesPanel(context)
        self._lay_out()
        self._later = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._later.timeout.connect(self._show)
        self.show_games.clicked.connect(self.accept)
        self.insights.clicked.connect(self.reject)
        self.insights.clicked.connect(lambda: context.controller.command_requested.emit("insights"))
        self.button.clicked.connect(lambda: self.reject() if run.is_over else run.cancel())
        self.finished.connect(run.cancel)
        run.changed.connect(self._on_changed)
        run.failed.connect(self._on_failed)
        run.ended.connect(self._load_names)
        self.names.changed.connect(self._show)
        self._show()
        self._stand_beside(context.parent)

    def _stand_beside(self, game: QWidget) -> None:
        """Leave the board free, if the screen has room."""
        frame, room = game.frameGeometry(), game.screen().availableGeometry()
        for left in (frame.right() + _GAP, frame.left() - _GAP - _WIDTH):
            if room.left() <= left <= room.right() - _WIDTH:
                self.move(left, frame.top())
                return

    def _lay_out(self) -> None:
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button in (self.insights, self.show_games, self.button):
            button.setAutoDefault(False)
            buttons.addWidget(button)
        column = QVBoxLayout()
        column.setSpacing(10)
        for part in (self.headline, self.bar, self.counts):
            column.addWidget(part)
        column.addWidget(self.failures, 1)
        column.addWidget(self.note)
        column.addWidget(self.names)
        column.addStretch()
        self.set_content(column, buttons)
        self.failures.hide()
        self.headline.setMinimumWidth(_WIDTH - 40)
        self.button.setDefault(True)
        self.button.setFocus()

    def _on_changed(self) -> None:
        if self.run.is_over:
            self._show()
        elif not self._later.isActive():
            self._later.start()

    def _load_names(self) -> None:
        """Saved data may hold imports of its own, so then all names are listed."""
        self.names.load(None if self.run.has_data else self.run.uuids)

    def _on_failed(self, lines: list[str]) -> None:
        end = QTextCursor(self.failures.document())
        end.movePosition(QTextCursor.MoveOperation.End)
        end.insertText("\n\n".join(lines if end.atStart() else ["", *lines]))
        self.failures.show()

    def _show(self) -> None:
        run = self.run
        self.headline.setText(self._headline())
        self.bar.setMaximum(0 if run.is_merging else max(run.total, 1))
        self.bar.setValue(run.done)
        extras = listed(run.counts.extras)
        also = _("Also added: {counts}").format(counts=extras)
        self.counts.setText(f"{run.counts}\n{also}" if extras else str(run.counts))
        note = _CANCELLED_NOTE if run.is_cancelled else _DATA_NOTE if run.has_data else _NOTE
        self.note.setText(run.problem or _(note))
        self.note.setVisible(bool(run.problem) or note != _NOTE or not run.is_over)
        self.names.setVisible(bool(self.names.items))
        self.bar.setVisible(not self.names.items)
        set_role(self.note, "error" if run.problem else "muted")
        self.button.setText(_("Close") if run.is_over else _("Cancel"))
        self.show_games.setVisible(run.is_over and bool(run.counts.added))
        self.insights.setVisible(self.names.has_own)

    def _headline(self) -> str:
        run, total, added = self.run, self.run.total, self.run.counts.added
        if run.problem:
            text = ngettext(
                "Stopped after {done:,} of {total:,} file",
                "Stopped after {done:,} of {total:,} files",
                total,
            )
        elif run.is_cancelled and run.is_over:
            text = ngettext(
                "Cancelled after {done:,} of {total:,} file",
                "Cancelled after {done:,} of {total:,} files",
                total,
            )
        elif run.is_merging:
            text = _("Merging your data…")
        elif run.is_searching:
            text = _("Looking for replays…")
        elif not run.is_over:
            text = ngettext(
                "Importing… {done:,} of {total:,} file",
                "Importing… {done:,} of {total:,} files",
                total,
            )
        elif added:
            text = ngettext("Imported {added:,} game", "Imported {added:,} games", added)
        elif run.counts.known or run.counts.failed or run.has_data:
            text = _("No new games")
        else:
            text = _("No replays or saved data were found")
        return text.format(done=run.done, total=total, added=added)
