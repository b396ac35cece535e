"""The page with the table of games, and what can be done to them."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
)

from bettermines.game.recording import IMPORTED, Recording
from bettermines.i18n import _, ngettext
from bettermines.storage.history.queries import Filter, SortOrder
from bettermines.storage.history.stat_columns import FormulaColumn, Quantity
from bettermines.ui.history import columns
from bettermines.ui.history.exporter import Exporter
from bettermines.ui.history.model import GamesModel
from bettermines.ui.history.page import UNREADABLE, Page, fill_menu, games_text
from bettermines.ui.history.replays import Replays
from bettermines.ui.history.table import GamesTable
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.services.writer import Writer
from bettermines.ui.theme.style import scaled
from bettermines.ui.widgets.common import GAP, Placeholder, card, label
from bettermines.ui.widgets.flow_layout import FlowLayout
from bettermines.ui.widgets.message_box import notice
from bettermines.ui.widgets.scroll_area import ScrollArea

_LEAST_HEIGHT = 100
"""Of the table. In a lower window, the page scrolls."""


class GamesPage(Page):
    replay_requested = Signal(object)
    review_requested = Signal(object)
    board_requested = Signal(object)
    race_requested = Signal(object)
    import_requested = Signal()

    def __init__(
        self, path: Path, writer: Writer, tasks: TaskRunner, preferences: Preferences
    ) -> None:
        super().__init__()
        self._writer = writer
        self._filter, self._order = Filter(), SortOrder()
        self._quantities: Mapping[str, Quantity] = {}
        self._preferences = preferences
        self._is_deleting = False
        self.model = GamesModel(path, tasks, self)
        self.table = GamesTable(self.model)
        self.message = Placeholder(self.table.viewport())
        self.first_import = QPushButton(_("Import replays…"))
        self.message.add_control(self.first_import)
        self.exporter = Exporter(path, tasks, self)
        self.replays = Replays(path, tasks, self)
        self.count, self.status = label(), label(role="muted")
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._lay_out()
        self.table.sort_requested.connect(self._sort)
        self.table.selectionModel().selectionChanged.connect(self._show_state)
        self.model.state_changed.connect(self._show_state)
        self.exporter.status_changed.connect(self._set_status)
        self.replays.status_changed.connect(self._set_status)
        self.play.clicked.connect(lambda: self._fetch(self.replay_requested.emit))
        self.review.clicked.connect(lambda: self._fetch(self.review_requested.emit))
        self.play_board.clicked.connect(lambda: self._fetch(self.board_requested.emit))
        self.race.clicked.connect(lambda: self._fetch(self.race_requested.emit))
        self.table.doubleClicked.connect(self.play.click)
        self.cancel.clicked.connect(self.exporter.cancel)
        self.import_replays.clicked.connect(self.import_requested)
        self.first_import.clicked.connect(self.import_requested)
        self.select_all.clicked.connect(self.table.selectAll)
        self.delete.clicked.connect(self._ask_to_delete)
        self.column_menu.aboutToShow.connect(self._fill_column_menu)
        self.sort_menu.aboutToShow.connect(self._fill_sort_menu)
        for file_format in ("csv", "json"):
            text = _("As {format}…").format(format=file_format.upper())
            self.export.menu().addAction(text, partial(self._ask_to_export, file_format))
        self.export.menu().addSeparator()
        self.export_replay = self.export.menu().addAction(
            _("Selected game as a replay…"),
            lambda: self.replays.export(self.table.selected_ids()[0]),
        )
        for keys, button in (
            (QKeySequence(QKeySequence.StandardKey.Delete), self.delete),
            (QKeySequence("Return"), self.play),
            (QKeySequence("Enter"), self.play),
            *((QKeySequence(key), self.review) for key in preferences["key_review"]),
        ):
            key = QShortcut(keys, self.table, button.click, autoRepeat=False)
            key.setContext(Qt.ShortcutContext.WidgetShortcut)
        writer.games_deleted.connect(self._on_games_deleted)

    def _lay_out(self) -> None:
        frame = card()
        inside = QVBoxLayout(frame)
        inside.setContentsMargins(8, 4, 8, 8)
        inside.addWidget(self.table)
        self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        frame.setMinimumHeight(scaled(_LEAST_HEIGHT))
        footer = FlowLayout()
        footer.setSpacing(8)
        footer.addWidget(self.count)
        footer.addSpacing(8)
        footer.addWidget(self.status, 1)
        column, outside = QVBoxLayout(), QVBoxLayout(self)
        for each in (column, outside):
            each.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        column.addWidget(frame, 1)
        column.addLayout(footer)
        outside.addWidget(ScrollArea(column))

        game = QHBoxLayout()
        game.setSpacing(8)

        def button(text: str, has_menu: bool = False, row: QHBoxLayout = footer) -> QPushButton:
            made = QPushButton(f"{text}  " if has_menu else text)
            made.setAccessibleName(text.rstrip("…"))
            if has_menu:
                made.setMenu(QMenu(made))
                made.setStyleSheet("QPushButton::menu-indicator { width: 14px; height: 14px; }")
            row.addWidget(made)
            return made

        self.cancel = button(_("Cancel export"))
        self.sort_menu = button(_("Sort"), has_menu=True).menu()
        self.column_menu = button(_("Columns"), has_menu=True).menu()
        self.import_replays = button(_("Import…"))
        self.export = button(_("Export"), has_menu=True)
        footer.addSpacing(8)
        self.select_all, self.delete = button(_("Select all")), button(_("Delete…"))
        footer.addSpacing(8)
        footer.addLayout(game)
        self.play_board = button(_("Play this board"), row=game)
        self.race = button(_("Race"), row=game)
        self.review = button(_("Review"), row=game)
        self.play = button(_("Watch"), row=game)
        self.play.setDefault(True)
        self.play_board.setToolTip(_("Play this game's board yourself. It sets no record."))
        self.race.setToolTip(_("Play this game's board against its replay"))
        self.review.setToolTip(_("Go over this game's mistakes, pace and luck"))
        self.play.setToolTip(_("Watch this game's replay (Enter)"))

    def set_filter(self, games: Filter) -> None:
        before, self._filter = self._filter, games
        if before.is_imported != games.is_imported:
            self._arrange_columns()
        self.invalidate()

    def set_quantities(self, quantities: Mapping[str, Quantity]) -> None:
        """Set the stats and formulas that can be columns."""
        self._quantities = quantities
        self._arrange_columns()

    def refresh(self, is_invalid: bool) -> None:
        if is_invalid:
            self.model.load(self._filter, self._order)
        else:
            self.model.catch_up()

    def stop_reading(self) -> None:
        self.model.stop_reading()
        self.replays.cancel()

    def on_history_replaced(self) -> None:
        """Cancel everything that holds game ids, since they now refer to other games."""
        self.exporter.cancel()
        self.replays.cancel()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self._on_games_deleted()

    @property
    def _chosen(self) -> list[str]:
        return list(self._preferences["history_columns"])

    def _shown(self) -> dict[str, Quantity]:
        return {key: self._quantities[key] for key in self._chosen if key in self._quantities}

    def _arrange_columns(self) -> None:
        chosen = [columns.column_of(key, quantity) for key, quantity in self._shown().items()]
        self.model.set_columns(columns.table_columns(chosen, self._filter.is_imported))
        self.table.fit_columns()
        if self.table.place_of(self._order) is None:
            self._sort(SortOrder())
        self._show_state()

    def _toggle_column(self, key: str) -> None:
        others = [chosen for chosen in self._chosen if chosen != key]
        self._preferences.update(history_columns=others if key in self._chosen else [*others, key])
        self._arrange_columns()

    def _fill_column_menu(self) -> None:
        fill_menu(self.column_menu, self._quantities, self._chosen, self._toggle_column)

    def _fill_sort_menu(self) -> None:
        """The headings cannot be reached from the keyboard, so this does what they do."""
        self.sort_menu.clear()
        for place, column in enumerate(self.model.columns):
            text = column.label.replace("&", "&&")
            action = self.sort_menu.addAction(text, partial(self.table.sort_by, place))
            action.setCheckable(True)
            action.setChecked(place == self.table.place_of(self._order))

    def _sort(self, order: SortOrder) -> None:
        self._order = order
        self.invalidate()

    def _set_status(self, text: str) -> None:
        self.status.setText(text)
        self._show_state()

    def _show_state(self) -> None:
        model, selected = self.model, self.table.selected_count()
        has_games = model.is_complete and bool(model.ids)
        may_import = not model.last_id or self._filter == Filter(origin=IMPORTED)
        self.first_import.setVisible(model.is_complete and may_import)
        if model.error is not None:
            self.message.say(_(UNREADABLE), model.error)
        elif model.ids:
            self.message.say()
        elif not model.is_complete:
            sorting = _("Sorting… {progress:.0%}").format(progress=model.progress)
            self.message.show_if_slow(sorting if model.progress else _("Looking…"))
        elif self._filter == Filter(origin=IMPORTED):
            self.message.say(
                _("No imported games"),
                _("Bring replays from Arbiter, Metasweeper, Viennasweeper or Clone."),
            )
        elif model.last_id:
            self.message.say(_("No games match"), _("Try other filters, or clear them."))
        else:
            self.message.say(_("No games yet"), _("Every game that you finish is kept here."))
        parts = [games_text(len(model.ids))]
        if selected:
            text = ngettext("{count:,} selected", "{count:,} selected", selected)
            parts.append(text.format(count=selected))
        if not model.is_complete:
            parts = [_("Counting…")] if model.ids else []
        self.count.setText(" · ".join(parts))
        self.cancel.setVisible(self.exporter.is_busy)
        self.export.setEnabled(has_games and not self.exporter.is_busy)
        self.select_all.setEnabled(has_games)
        self.delete.setEnabled(bool(selected) and not self._is_deleting)
        for control in (self.play, self.review, self.race, self.play_board, self.export_replay):
            control.setEnabled(selected == 1)

    def _fetch(self, on_loaded: Callable[[Recording], object]) -> None:
        self.replays.fetch(self.table.selected_ids()[0], on_loaded)

    def _ask_to_export(self, file_format: str) -> None:
        formulas = {
            key: each for key, each in self._shown().items() if isinstance(each, FormulaColumn)
        }
        self.exporter.ask(self.model.ids[:], file_format, formulas)

    def _ask_to_delete(self) -> None:
        ids = self.table.selected_ids()
        count = len(ids)
        box = notice(
            self,
            ngettext("Delete {count:,} game?", "Delete {count:,} games?", count).format(
                count=count
            ),
            _(
                "Totals, streaks and records will be counted again from the games that are left. "
                "This cannot be undone."
            ),
        )
        box.setIcon(QMessageBox.Icon.Warning)
        text = ngettext("Delete {count:,} game", "Delete {count:,} games", count)
        delete = box.addButton(text.format(count=count), QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))

        def on_confirmed() -> None:
            self._is_deleting = True
            self._writer.delete_games(ids)
            status = ngettext("Deleting {count:,} game…", "Deleting {count:,} games…", count)
            self._set_status(status.format(count=count))

        delete.clicked.connect(on_confirmed)
        box.open()

    def _on_games_deleted(self) -> None:
        self._is_deleting = False
        self._set_status("")
