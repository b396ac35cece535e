"""The Custom Stats page. It writes each change to the settings at once."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QFileDialog,
    QHBoxLayout,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from bettermines.i18n import _, join_sentences, ngettext
from bettermines.settings import CUSTOM_STATS
from bettermines.stats.custom import FIELDS, CustomStat, custom_stats, keyword, tidy
from bettermines.storage import custom_stats_file
from bettermines.storage.errors import StorageError
from bettermines.storage.history.stat_columns import FormulaColumn
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.settings.custom_stats.editor import Editor
from bettermines.ui.settings.custom_stats.examples import ExampleList, Welcome
from bettermines.ui.settings.custom_stats.fields import ENTER_KEYS
from bettermines.ui.settings.custom_stats.parts import button
from bettermines.ui.settings.custom_stats.stat_list import StatList
from bettermines.ui.theme.style import scaled, set_role
from bettermines.ui.widgets.common import label
from bettermines.ui.widgets.file_dialog import file_dialog
from bettermines.ui.widgets.flow_layout import FlowLayout

_Entry = dict[str, str]
_REFRESH_MS = 250


class CustomStatsPage(QWidget):
    def __init__(
        self,
        preferences: Preferences,
        variables: Callable[[], Mapping[str, float | str]],
    ) -> None:
        super().__init__()
        self._preferences, self._variables = preferences, variables
        self._entries: list[_Entry] = []
        self._parsed: list[CustomStat] = []
        self._deleted: list[tuple[int, _Entry]] = []
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self.import_button = button(_("Import…"), self._ask_import)
        self.export_button = button(_("Export…"), self._ask_export)
        self.welcome, self.examples = Welcome(self._add), ExampleList(self._add)
        self.stats, self.editor = StatList(), Editor()
        self.status, self.undo_button = label(wrap=True), button(_("Undo delete"), self._undo)
        self._stack = QStackedWidget()
        self._lay_out()
        self._order_tabs()
        self._timer.timeout.connect(self._preview)
        self.stats.add_requested.connect(lambda: self._add({}))
        self.stats.delete_requested.connect(self._delete)
        self.stats.move_requested.connect(self._move)
        self.stats.list.currentRowChanged.connect(self._open)
        self.editor.edited.connect(self._edit)
        preferences.changed.connect(self._on_preferences_changed)
        self._show_status("")
        self._replace(list(preferences["custom_stats"]), 0)

    def import_from(self, path: Path) -> None:
        try:
            found = custom_stats_file.load(path)
        except StorageError as error:
            self._show_status(str(error), "error")
            return
        known, new = [tidy(entry) for entry in self._entries], []
        for entry in found:
            if entry not in known and not _is_blank(entry):
                known.append(entry)
                new.append(entry)
        count = len(new)
        text = ngettext(
            "Added {count} stat from {file}.", "Added {count} stats from {file}.", count
        )
        sentences = [text.format(count=count, file=path.name)]
        if skipped := len(found) - count:
            text = ngettext(
                "Skipped {count} that you already have.",
                "Skipped {count} that you already have.",
                skipped,
            )
            sentences.append(text.format(count=skipped))
        if new:
            self._replace([*self._entries, *new], len(self._entries))
            if broken := sum(bool(stat.error) for stat in self._parsed[-count:]):
                text = ngettext("{count} has an error.", "{count} have errors.", broken)
                sentences.append(text.format(count=broken))
        self._show_status(join_sentences(sentences))

    def export_to(self, path: Path) -> None:
        try:
            custom_stats_file.save(path, self._saved_entries())
        except StorageError as error:
            self._show_status(str(error), "error")
        else:
            count = len(self._saved_entries())
            text = ngettext(
                "Saved {count} stat to {file}.", "Saved {count} stats to {file}.", count
            )
            self._show_status(text.format(count=count, file=path.name))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()
        self._preview()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter stops here, since the dialog would press its default button."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif isinstance(focused := self.focusWidget(), QAbstractButton):
            focused.click()
        elif focused is self.editor.label:
            self.editor.formula.setFocus()

    @property
    def _row(self) -> int:
        return self.stats.list.currentRow()

    def _saved_entries(self) -> tuple[_Entry, ...]:
        """A new stat stays out of the settings, and so off the screen, until it has some text."""
        return tuple(entry for entry in self._entries if not _is_blank(entry))

    def _on_preferences_changed(self, changes: Mapping[str, object]) -> None:
        setting = self._preferences["custom_stats"]
        if "custom_stats" in changes and setting != self._saved_entries():
            self._replace(list(setting), self._row)

    def _add(self, entry: Mapping[str, str]) -> None:
        self._replace([*self._saved_entries(), tidy(entry)], len(self._saved_entries()))
        (self.stats.list if entry else self.editor.label).setFocus()

    def _edit(self, field: str, text: str) -> None:
        row, old = self._row, self._entries[self._row]
        others = {key: value for key, value in old.items() if keyword(key) not in FIELDS}
        self._entries[row] = {**tidy(old), field: text, **others}
        self._parsed[row] = CustomStat(self._entries[row])
        self._show(row)
        # The history knows a formula's column by its label.
        before, after = (FormulaColumn(tuple(e.items())).key for e in (old, self._entries[row]))
        columns = [after if key == before else key for key in self._preferences["history_columns"]]
        self._preferences.update(custom_stats=self._saved_entries(), history_columns=columns)

    def _move(self, step: int) -> None:
        entries = self._entries.copy()
        entries.insert(self._row + step, entries.pop(self._row))
        self._replace(entries, self._row + step)

    def _delete(self) -> None:
        row, entries = self._row, self._entries.copy()
        entry, name = entries.pop(row), self._parsed[row].label
        if not _is_blank(entry):
            self._deleted.append((row, entry))
            self._show_status(_("Deleted “{label}”.").format(label=name))
        self._replace(entries, row)
        if not entries:
            self.welcome.own.setFocus()

    def _undo(self) -> None:
        row, entry = self._deleted.pop()
        self._replace([*self._entries[:row], entry, *self._entries[row:]], row)
        if not self._deleted:
            self.stats.list.setFocus()
        self._show_status(_("Put back “{label}”.").format(label=self._parsed[self._row].label))

    def _replace(self, entries: list[_Entry], row: int) -> None:
        self._entries, self._parsed = entries, custom_stats(entries)
        row = min(max(row, 0), len(entries) - 1)
        if entries:
            self.editor.load(entries[row])
        self._stack.setCurrentIndex(int(bool(entries)))
        self._show(row)
        self._store()

    def _open(self, row: int) -> None:
        if row >= 0:
            self.editor.load(self._entries[row])
            self._preview()

    def _store(self) -> None:
        self._preferences.update(custom_stats=self._saved_entries())

    def _show(self, row: int) -> None:
        self.stats.show_stats(self._parsed, row)
        self.examples.enable_all_but(stat.formula for stat in self._parsed)
        self.export_button.setEnabled(bool(self._saved_entries()))
        self._preview()

    def _preview(self) -> None:
        if self.isVisible():
            variables = self._variables()
            for part in (self.stats, self.editor) if self._entries else (self.welcome,):
                part.preview(variables)

    def _show_status(self, text: str, role: str = "muted") -> None:
        self.status.setText(text)
        set_role(self.status, role)
        self.undo_button.setVisible(bool(self._deleted))

    def _ask_import(self) -> None:
        dialog = self._file_dialog(_("Import custom stats"), self.import_from)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def _ask_export(self) -> None:
        dialog = self._file_dialog(_("Export custom stats"), self.export_to)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("json")
        dialog.selectFile("custom-stats.json")
        dialog.open()

    def _file_dialog(self, title: str, act: Callable[[Path], None]) -> QFileDialog:
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        filters = ";;".join((_("Custom stats (*.json)"), _("All files (*)")))
        dialog = file_dialog(self, title, folder, filters)
        dialog.fileSelected.connect(lambda name: act(Path(name)))
        return dialog

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(label(_(CUSTOM_STATS), "title"), 0, Qt.AlignmentFlag.AlignTop)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.status.setContentsMargins(12, 0, 4, 0)
        top.addWidget(self.status, 1)
        top.setSpacing(8)
        for each in (self.undo_button, self.import_button, self.export_button):
            top.addWidget(each, 0, Qt.AlignmentFlag.AlignTop)
        left = QVBoxLayout()
        left.setSpacing(6)
        left.addWidget(self.stats, 1)
        left.addWidget(self.examples)
        self.stats.setMinimumWidth(scaled(170))
        for part in (self.stats, self.examples):
            part.setMaximumWidth(scaled(204))
        for side in (self.stats, self.editor):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.editor.setMinimumWidth(scaled(250))
        editing_page = QWidget()
        sides = FlowLayout(editing_page)
        sides.setContentsMargins(0, 0, 0, 0)
        sides.setSpacing(16)
        sides.addLayout(left, 1)
        sides.addWidget(self.editor, 2)
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(editing_page)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 0, 0)
        column.setSpacing(10)
        column.addLayout(top)
        column.addWidget(self._stack, 1)

    def _order_tabs(self) -> None:
        stats, editor = self.stats, self.editor
        # fmt: off
        order = (
            self.undo_button, self.import_button, self.export_button,
            *self.welcome.buttons, self.welcome.own,
            stats.list, stats.add, stats.up, stats.down, stats.delete, *self.examples.buttons,
            editor.label, editor.formula, editor.format, editor.format_string,
            editor.glossary.search, editor.glossary.list,
        )
        # fmt: on
        for first, second in pairwise(order):
            QWidget.setTabOrder(first, second)


def _is_blank(entry: _Entry) -> bool:
    fields = tidy(entry)
    return not any(fields[name].strip() for name in ("label", "formula", "format_string")) and all(
        keyword(key) in FIELDS for key in entry
    )
