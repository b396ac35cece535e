"""The stats table: a gridless card whose rows can be dragged."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QTableView, QWidget

from bettermines.stats.catalogue import STATS
from bettermines.ui.look.style import current_theme, ui_font
from bettermines.ui.stats.model import BEST, LABEL, LEAD_MARKS, VALUE, Index, Row, StatsModel
from bettermines.ui.stats.sparkline import paint_sparkline
from bettermines.ui.viewport import own_viewport

ROW_HEIGHT = 25
HEADING_HEIGHT = 22
_PADDING = 12
_BEST_WIDTH = 62
_TREND_HEIGHT = 84
_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value
_LEFT = _LINE | Qt.AlignmentFlag.AlignLeft.value
_RIGHT = _LINE | Qt.AlignmentFlag.AlignRight.value


class StatsTable(QTableView):
    """It paints whole rows itself, since a delegate costs several Python calls for each cell.

    It also follows a drag itself. The system's drag and drop would grab the keyboard, and does
    not work in a window that refuses focus.
    """

    def __init__(self, stats: StatsModel, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        own_viewport(self)
        self._stats = stats
        self._grip: tuple[int, QPoint] | None = None
        self._drop_before: int | None = None
        self._label_font = ui_font(13)
        self._value_font = ui_font(13, bold=True, tabular=True)
        self._best_font = ui_font(12, tabular=True)
        self._mark_font = ui_font(8)
        self._label_metrics = QFontMetrics(self._label_font)
        self._value_metrics = QFontMetrics(self._value_font)
        self._heading_font = ui_font(10, bold=True)
        self._heading_font.setCapitalization(QFont.Capitalization.AllUppercase)
        self._heading_font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
        self.setModel(stats)
        self.setAccessibleName("Stats")
        self.setObjectName("stats")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setMinimumSize(1, 1)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(LABEL, QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setColumnWidth(VALUE, 104)
        self.setColumnWidth(BEST, _BEST_WIDTH + _PADDING)
        stats.modelReset.connect(self._size_rows)
        self._size_rows()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, rows = event.rect(), self._stats.rows
        first, last = self.rowAt(area.top()), self.rowAt(area.bottom())
        theme = current_theme()
        with QPainter(self.viewport()) as painter:
            if not rows:
                painter.setPen(QColor(theme.muted))
                middle = Qt.AlignmentFlag.AlignCenter
                painter.drawText(self.viewport().rect(), middle, "No category is chosen.")
            for number in range(first, len(rows) if last < 0 else last + 1) if first >= 0 else ():
                rect = self._row_rect(number)
                if self._drop_before is not None and self._grip and number == self._grip[0]:
                    painter.fillRect(rect, QColor(theme.hover))
                self._paint_row(painter, rows[number], rect.adjusted(_PADDING, 0, -_PADDING, 0))
            self._paint_trend(painter, area)
            if self._drop_before is not None:
                edge = self._row_rect(min(self._drop_before, len(rows) - 1))
                y = edge.bottom() - 1 if self._drop_before == len(rows) else edge.top()
                painter.fillRect(6, y, edge.width() - 12, 2, QColor(theme.accent))

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Qt would work out each cell's place, through the model, ten times a second."""
        self.viewport().update(self._row_rect(first.row()) | self._row_rect(last.row()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and self.rowAt(point.y()) >= 0:
            self._grip = self.rowAt(point.y()), point

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._grip is None:
            return
        if self._drop_before is None:
            if (point - self._grip[1]).manhattanLength() < QApplication.startDragDistance():
                return
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        inside = min(max(point.y(), 0), self.viewport().height() - 1)
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + (point.y() - inside) // 2)
        row = self.rowAt(inside)
        if row < 0:
            self._drop_before = len(self._stats.rows)
        else:
            self._drop_before = row + (inside > self._row_rect(row).center().y())
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grip, before = self._grip, self._drop_before
        self._grip = self._drop_before = None
        self.viewport().unsetCursor()
        self.viewport().update()
        if grip is not None and before is not None:
            scrolled = self.verticalScrollBar().value()
            self._stats.moveRows(QModelIndex(), grip[0], 1, QModelIndex(), before)
            self.verticalScrollBar().setValue(scrolled)

    def _size_rows(self) -> None:
        self._grip = self._drop_before = None
        for number, row in enumerate(self._stats.rows):
            self.setRowHeight(number, HEADING_HEIGHT if row.is_heading else ROW_HEIGHT)

    def _row_rect(self, row: int) -> QRect:
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def _paint_row(self, painter: QPainter, row: Row, rect: QRect) -> None:
        theme = current_theme()
        if row.is_heading:
            self._paint_heading(painter, rect, row.label, "Best" * (row is self._stats.rows[0]))
            return
        if row.best:
            painter.setFont(self._best_font)
            painter.setPen(QColor(theme.muted))
            painter.drawText(rect, _RIGHT, row.best)
        # A formula has no best, and may need the room.
        rect = rect.adjusted(0, 0, -_BEST_WIDTH * (row.key in STATS or len(row.value) < 9), 0)
        if row.lead:
            painter.setFont(self._mark_font)
            painter.setPen(QColor(theme.good if row.lead > 0 else theme.bad))
            painter.drawText(rect.translated(rect.width() + 4, 0), _LEFT, LEAD_MARKS[row.lead])
        elide = Qt.TextElideMode.ElideRight
        value = self._value_metrics.elidedText(row.value, elide, rect.width() * 2 // 3)
        room = rect.width() - self._value_metrics.horizontalAdvance(value) - 6
        painter.setPen(QColor(theme.text))
        painter.setFont(self._value_font)
        painter.drawText(rect, _RIGHT, value)
        painter.setFont(self._label_font)
        painter.drawText(rect, _LEFT, self._label_metrics.elidedText(row.label, elide, room))

    def _paint_heading(self, painter: QPainter, rect: QRect, left: str, right: str) -> None:
        painter.setFont(self._heading_font)
        painter.setPen(QColor(current_theme().muted))
        painter.drawText(rect.adjusted(0, 6, 0, 0), _LEFT, left)
        painter.drawText(rect.adjusted(0, 6, 0, 0), _RIGHT, right)

    def _paint_trend(self, painter: QPainter, area: QRect) -> None:
        """The latest wins, at the foot of the card if the rows leave room."""
        times = self._stats.recent_times_ms
        box = self.viewport().rect().adjusted(_PADDING, 0, -_PADDING, 0)
        box.setTop(box.bottom() - _TREND_HEIGHT)
        if len(times) < 2 or box.top() < self.verticalHeader().length() or not box.intersects(area):
            return
        heading = QRect(box.x(), box.y(), box.width(), HEADING_HEIGHT)
        mean = f"mean {sum(times) / len(times) / 1000:.2f}"
        self._paint_heading(painter, heading, f"Last {len(times)} wins", mean)
        paint_sparkline(painter, QRectF(box.adjusted(0, HEADING_HEIGHT + 2, 0, 0)), times)
