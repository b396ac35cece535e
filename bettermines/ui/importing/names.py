"""Asks which of the names in imported games are the player's. Each answer applies at once."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialogButtonBox,
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from bettermines import paths
from bettermines.formats.reading import printable
from bettermines.i18n import _, ngettext
from bettermines.storage.history import claims
from bettermines.storage.history.claims import Player
from bettermines.storage.history.schema import HISTORY
from bettermines.ui.context import AppContext
from bettermines.ui.services.tasks import TaskSlot
from bettermines.ui.stats.rules_offer import RulesOffer
from bettermines.ui.theme.style import set_role
from bettermines.ui.widgets.common import card_title, label
from bettermines.ui.widgets.dialog import Dialog, is_on_low_screen

_State = Qt.CheckState
_NAME = Qt.ItemDataRole.UserRole
_ROWS_SHOWN = 8
_WIDTH = 520


class NamesPanel(QWidget):
    changed = Signal()
    """The names have been read, or the player has answered."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._storage, self._task = context.storage, TaskSlot(context.tasks, self)
        self._games: Collection[str] | None = None
        self._state_at_press: _State | None = None
        self.title = card_title(_("Which of these are you?"))
        self.all = QCheckBox(_("All of them"))
        self.list = QTreeWidget(columnCount=2)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.note = label(role="muted", wrap=True)
        self.offer = RulesOffer(context.preferences, context.storage.totals)
        self._lay_out()
        self._show([])
        self.list.itemChanged.connect(lambda item: self._answer([item]))
        self.list.itemPressed.connect(self._on_pressed)
        self.list.itemClicked.connect(self._on_clicked)
        self.all.clicked.connect(self._answer_all)

    @property
    def items(self) -> list[QTreeWidgetItem]:
        root = self.list.invisibleRootItem()
        return [item for row in range(root.childCount()) if (item := root.child(row))]

    @property
    def has_own(self) -> bool:
        return any(item.checkState(0) != _State.Unchecked for item in self.items)

    def load(self, games: Collection[str] | None = None) -> None:
        """List the names in the imports with these UUIDs, or else in all."""
        self._games = games
        work = partial(_players, paths.database_file(self._storage.data_dir), games)
        self._task.start(work, self._show, self._show_error)

    def _lay_out(self) -> None:
        self.list.setAccessibleName(self.title.text())
        self.list.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        header = self.list.header()
        header.hide()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        top = QHBoxLayout()
        top.addWidget(self.title, 1)
        top.addWidget(self.all)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        column.addLayout(top)
        for part in (self.list, self.note, self.offer):
            column.addWidget(part)

    def _show(self, players: list[Player]) -> None:
        self.list.clear()
        self.list.addTopLevelItems([_item(player) for player in players])
        rows = min(len(players), _ROWS_SHOWN // (2 if is_on_low_screen(self.window()) else 1))
        height = rows * self.list.sizeHintForRow(0) + 2 * self.list.frameWidth()
        self.list.setFixedHeight(height)
        self.list.setVisible(bool(players))
        self.all.setVisible(len(players) > 1)
        self._show_all()
        note = _(
            "Games under your names, now and later, count for records, ranks, charts and "
            "insights. No imported game counts in totals, win rates or streaks."
        )
        self.note.setText(note if players else _("No games have been imported."))
        set_role(self.note, "muted")
        self.changed.emit()

    def _show_all(self) -> None:
        self.all.setChecked(all(item.checkState(0) == _State.Checked for item in self.items))

    def _show_error(self, error: Exception) -> None:
        self.note.setText(str(error))
        set_role(self.note, "error")

    def _on_pressed(self, item: QTreeWidgetItem) -> None:
        self._state_at_press = item.checkState(0)

    def _on_clicked(self, item: QTreeWidgetItem) -> None:
        """A click anywhere in the row ticks it. One on the box has done so already."""
        before, self._state_at_press = self._state_at_press, None
        if item.checkState(0) == before:
            item.setCheckState(0, _State.Unchecked if before == _State.Checked else _State.Checked)

    def _answer_all(self, is_own: bool) -> None:
        with QSignalBlocker(self.list):
            for item in self.items:
                item.setCheckState(0, _State.Checked if is_own else _State.Unchecked)
        self._answer(self.items)

    def _answer(self, items: list[QTreeWidgetItem]) -> None:
        names = {item.data(0, _NAME): item.checkState(0) == _State.Checked for item in items}
        self._storage.writer.claim(names, self._games)
        self._show_all()
        self.changed.emit()


class NamesDialog(Dialog):
    def __init__(self, context: AppContext, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle(_("My imported games"))
        self.names = NamesPanel(context)
        self.names.setMinimumWidth(_WIDTH)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout()
        column.setSpacing(14)
        column.addWidget(self.names)
        self.set_content(column, buttons)
        self.names.load()


def _players(path: Path, games: Collection[str] | None) -> list[Player]:
    with HISTORY.reading(path) as connection:
        return claims.players(connection, games)


def _item(player: Player) -> QTreeWidgetItem:
    games = ngettext("{count:,} game", "{count:,} games", player.games).format(count=player.games)
    item = QTreeWidgetItem([printable(player.name).strip() or _("Games with no name"), games])
    item.setData(0, _NAME, player.name)
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    partly = _State.PartiallyChecked if player.claimed else _State.Unchecked
    item.setCheckState(0, _State.Checked if player.is_own else partly)
    return item
