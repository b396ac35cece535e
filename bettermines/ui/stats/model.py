"""The rows of the stats dock."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)

from bettermines.stats import arrangement
from bettermines.stats.catalogue import STATS
from bettermines.ui.game_model import GameModel
from bettermines.ui.preferences import Preferences

Index = QModelIndex | QPersistentModelIndex
LABEL, VALUE = range(2)

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


@dataclass(slots=True)
class Row:
    key: str
    label: str
    tip: str = ""
    value: str = ""

    @property
    def is_heading(self) -> bool:
        return arrangement.is_heading(self.key)


class StatsModel(QAbstractTableModel):
    def __init__(
        self, game: GameModel, preferences: Preferences, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self._game = game
        self._preferences = preferences
        self._categories = {name: stat.category for name, stat in STATS.items()}
        game.ticked.connect(self.refresh)
        preferences.changed.connect(self._follow_settings)
        self._rebuild()

    def refresh(self) -> None:
        """Recompute the values, and announce only those that read differently."""
        game = self._game.measures
        for number, row in enumerate(self.rows):
            if stat := STATS.get(row.key):
                value = stat.text(stat.shown(game))
                if value != row.value:
                    row.value = value
                    cell = self.createIndex(number, VALUE)
                    self.dataChanged.emit(cell, cell)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == _Role.DisplayRole:
            return (row.label, row.value)[index.column()]
        return row.tip or None if role == _Role.ToolTipRole else None

    def moveRows(
        self, source_parent: Index, first: int, count: int, target_parent: Index, before: int
    ) -> bool:
        """Move rows to stand before row `before`; -1 means after the last."""
        before = len(self.rows) if before < 0 else before
        if not (0 <= first < first + count <= len(self.rows) and before <= len(self.rows)):
            return False
        if first <= before <= first + count:
            return False
        keys = [row.key for row in self.rows]
        after = keys[before - 1] if before else None
        order = arrangement.moved(self._order(), keys[first : first + count], after)
        self._preferences.update(stats_order=order)
        return True

    def _order(self) -> list[str]:
        return arrangement.complete(self._preferences["stats_order"], self._categories)

    def _follow_settings(self, changes: dict[str, Any]) -> None:
        if changes.keys() & {"stats_order", "stats_preset", "stats_categories"}:
            self._rebuild()

    def _rebuild(self) -> None:
        preset, chosen = self._preferences["stats_preset"], self._preferences["stats_categories"]
        self.beginResetModel()
        self.rows = [
            Row(key, STATS[key].label, f"<p>{STATS[key].description}</p>")
            if key in STATS
            else Row(key, key[1:])
            for key in arrangement.visible(self._order(), self._categories, preset, chosen)
        ]
        self.endResetModel()
        self.refresh()
