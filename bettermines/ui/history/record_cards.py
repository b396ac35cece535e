"""The cards of the Records page. Whatever shows a record asks for its replay when it is chosen."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHeaderView,
    QSizePolicy,
    QTableView,
    QToolButton,
    QVBoxLayout,
)

from bettermines.i18n import N_, _, ngettext
from bettermines.stats.catalogue import DASH, STATS
from bettermines.storage.history.records import TOP, Pair, Record
from bettermines.ui.history.headlines import time_text
from bettermines.ui.history.model import Index
from bettermines.ui.history.page import ENTER_KEYS
from bettermines.ui.theme.style import plain_tip, scaled, ui_font
from bettermines.ui.widgets.common import card_title, label

_STYLE_NAMES = N_("With flags"), N_("No flags")
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEAST_ROW, _MOST_ROW = 22, 36
_TABLE_STYLE = """
QTableView { border: 1px solid transparent; border-radius: 0; }
QTableView:focus { border-color: palette(highlight); }
QTableView::item { padding: 0 4px; }
QHeaderView::section { padding: 5px 7px; }
"""


def details(record: Record) -> str:
    game = record.game
    clicks = int(game.total_clicks)
    return " · ".join(
        (
            time_text(game.time_ms),
            *(
                f"{STATS[key].label} {STATS[key].text(STATS[key].value(game))}"
                for key in ("total_3bv", "threebv_s", "ioe")
            ),
            ngettext("{count:,} click", "{count:,} clicks", clicks).format(count=clicks),
            f"{record.started_at:%Y-%m-%d %H:%M}",
            *([_("imported from {file}").format(file=record.file)] if record.file else []),
        )
    )


class RecordsModel(QAbstractTableModel):
    """A column for each style of play."""

    def __init__(self) -> None:
        super().__init__()
        self.stat = STATS["elapsed_time"]
        self.rows: list[tuple[int, Pair]] = []
        """Each row's rank or 3BV, and its records."""

    def set_rows(self, key: str, rows: list[tuple[int, Pair]]) -> None:
        if (STATS[key], rows) != (self.stat, self.rows):
            self.beginResetModel()
            self.stat, self.rows = STATS[key], rows
            self.endResetModel()

    def record(self, index: Index) -> Record | None:
        return self.rows[index.row()][1][index.column()] if index.isValid() else None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_STYLE_NAMES)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if (record := self.record(index)) is None:
            return None
        if role == _Role.DisplayRole:
            return self.stat.text(self.stat.value(record.game))
        if role == _Role.ToolTipRole:
            return plain_tip(details(record))
        if role == _Role.AccessibleDescriptionRole:
            return details(record)
        return _RIGHT if role == _Role.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role != _Role.DisplayRole:
            return _RIGHT if role == _Role.TextAlignmentRole else None
        if orientation == Qt.Orientation.Horizontal:
            return _(_STYLE_NAMES[section])
        return str(self.rows[section][0])


class RecordsTable(QTableView):
    chosen = Signal(object)
    """The current `Record`, or None."""
    replay_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.records = RecordsModel()
        self.setModel(self.records)
        self.setStyleSheet(_TABLE_STYLE)
        self.setFont(ui_font(13, tabular=True))
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setFont(ui_font(12, bold=True))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(scaled(_LEAST_ROW))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
        self.selectionModel().currentChanged.connect(self._announce)
        self.doubleClicked.connect(self._request)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Ten rows fill the view."""
        super().resizeEvent(event)
        room = self.contentsRect().height() - self.horizontalHeader().sizeHint().height()
        row = min(max(room // TOP, scaled(_LEAST_ROW)), scaled(_MOST_ROW))
        self.verticalHeader().setDefaultSectionSize(row)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.setCurrentIndex(self.currentIndex())  # Qt has made one current, unselected.
        self._announce()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._request()
        else:
            super().keyPressEvent(event)

    def _announce(self) -> None:
        self.chosen.emit(self.records.record(self.currentIndex()))

    def _request(self) -> None:
        if record := self.records.record(self.currentIndex()):
            self.replay_requested.emit(record)


class TableCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(scaled(_LEAST_ROW) * (TOP + 3) + 8)
        self.title, self.table = card_title(""), RecordsTable()
        self.title.setContentsMargins(6, 0, 0, 0)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 10, 8, 8)
        column.setSpacing(2)
        column.addWidget(self.title)
        column.addWidget(self.table)

    def show_rows(self, title: str, key: str, rows: list[tuple[int, Pair]]) -> None:
        self.title.setText(title)
        self.title.setToolTip(plain_tip(STATS[key].description))
        self.table.setAccessibleName(title)
        self.table.records.set_rows(key, rows)


class TimeButton(QToolButton):
    """A best time, or a sum of several. Only a single game has a replay."""

    replay_requested = Signal(object)

    def __init__(self, size: int) -> None:
        super().__init__()
        self.records: Sequence[Record | None] = ()
        self.setFont(ui_font(size, bold=True, tabular=True))
        self.setStyleSheet("QToolButton { padding: 0; }")
        self.clicked.connect(self._request)

    def show_sum(self, name: str, records: Sequence[Record | None]) -> None:
        known = [record for record in records if record]
        is_whole = len(known) == len(records)
        self.records = records
        times = [record.game.time_ms for record in known]
        self.setText(time_text(sum(times)) if is_whole else DASH)
        self.setAccessibleName(f"{name} · {self.text()}")
        has_replay = is_whole and len(known) == 1
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_replay else Qt.FocusPolicy.NoFocus)
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if has_replay else Qt.CursorShape.ArrowCursor
        )
        if has_replay:
            self.setToolTip(plain_tip(details(known[0])))
        elif is_whole:
            self.setToolTip(" + ".join(map(time_text, times)))
        else:
            self.setToolTip(_("It needs a win on each difficulty.") if len(records) > 1 else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def _request(self) -> None:
        if len(self.records) == 1 and self.records[0]:
            self.replay_requested.emit(self.records[0])


class BestTimes(QFrame):
    """The best time on a difficulty, or the sum over several: of all wins, and of each style."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.heading = label(role="heading")
        self.heading.setContentsMargins(9, 0, 0, 0)
        self.buttons = TimeButton(26), TimeButton(13), TimeButton(13)
        grid = QGridLayout(self)
        grid.setContentsMargins(5, 11, 10, 8)
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.heading, 0, 0, 1, 3)
        grid.addWidget(self.buttons[0], 1, 0, 2, 1, Qt.AlignmentFlag.AlignLeft)
        for row, name in enumerate(_STYLE_NAMES, 1):
            grid.addWidget(label(_(name), "muted"), row, 1)
            grid.addWidget(self.buttons[row], row, 2, _RIGHT)

    def show_pairs(self, heading: str, pairs: Sequence[Pair]) -> None:
        self.heading.setText(heading)
        fastest = [
            min(filter(None, pair), key=lambda record: record.game.time_ms, default=None)
            for pair in pairs
        ]
        self.buttons[0].show_sum(heading, fastest)
        self.buttons[0].setFocusPolicy(Qt.FocusPolicy.NoFocus)  # It repeats one of the others.
        for style, name in enumerate(_STYLE_NAMES):
            records = [pair[style] for pair in pairs]
            self.buttons[style + 1].show_sum(f"{heading} · {_(name)}", records)
