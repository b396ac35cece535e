"""The stats table: a gridless card whose rows can be dragged."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
)
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QTableView

from bettermines.i18n import _, ngettext
from bettermines.stats.catalogue import STATS
from bettermines.ui.stats.model import (
    BEST,
    LABEL,
    LEAD_MARKS,
    VALUE,
    Index,
    StatRow,
    StatsModel,
)
from bettermines.ui.stats.sparkline import paint_sparkline
from bettermines.ui.theme.style import current_theme, scaled, ui_font
from bettermines.ui.widgets.viewport import own_viewport

_PLAIN_DIGITS = 6
_TREND_HEADING, _TREND_LINE = 22, 62
_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value
_LEFT = _LINE | Qt.AlignmentFlag.AlignLeft.value
_RIGHT = _LINE | Qt.AlignmentFlag.AlignRight.value


class StatsTable(QTableView):
    """It paints whole rows itself, since a delegate costs several Python calls for each cell.

    It also follows a drag itself. The system's drag and drop would grab the keyboard, and does
    not work in a window that refuses focus.
    """

    def __init__(self, stats: StatsModel) -> None:
        super().__init__()
        own_viewport(self)
        self._stats = stats
        self._grip: tuple[int, QPoint] | None = None
        self._drop_before: int | None = None
        self._plain: set[str] = set()
        """The rows that were plain when last painted."""
        self.setModel(stats)
        self.setAccessibleName(_("Stats"))
        self.setObjectName("stats")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self._ringed = 0
        """The row that the arrow keys have reached."""
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setMinimumSize(1, 1)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(LABEL, QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        stats.modelReset.connect(self._size_rows)
        stats.rows_in_view = self._rows_in_view
        self._size_rows()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, region, rows = event.rect(), event.region(), self._stats.rows
        theme, viewport = current_theme(), self.viewport().rect()
        only_values = self._value_column().contains(area)
        with QPainter(self.viewport()) as painter:
            if not rows:
                painter.setPen(QColor(theme.muted))
                painter.drawText(viewport, Qt.AlignmentFlag.AlignCenter, _("No stat is chosen."))
            for number in self._rows_in(area):
                row, rect = self._stats.row(number), self._row_rect(number)
                if not region.intersects(rect):
                    continue
                if self._drop_before is not None and self._grip and number == self._grip[0]:
                    painter.fillRect(rect, QColor(theme.hover))
                rect.adjust(self._sizes.padding, 0, -self._sizes.padding, 0)
                if row.is_heading:
                    self._paint_heading(painter, rect, row.label, "" if number else _("Best"))
                    continue
                if row.best and (len(row.best) > _PLAIN_DIGITS or not only_values):
                    painter.setFont(self._best_font)
                    painter.setPen(QColor(theme.muted))
                    painter.drawText(rect, _RIGHT, row.best)
                self._paint_row(painter, row, rect, only_values)
            self._paint_trend(painter, area)
            if self.hasFocus() and self._ringed < len(rows):
                painter.setPen(QColor(theme.accent))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self._row_rect(self._ringed).adjusted(4, 0, -5, -1))
            if self._drop_before is not None:
                edge = self._row_rect(min(self._drop_before, len(rows) - 1))
                y = edge.bottom() - 1 if self._drop_before == len(rows) else edge.top()
                painter.fillRect(6, y, edge.width() - 12, 2, QColor(theme.accent))

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Repaint only the figures that changed: this happens ten times a second, in mid-click."""
        values = self._value_column()
        region = QRegion()
        for number in self._stats.changed:
            row, rect = self._stats.rows[number], self._row_rect(number)
            if row.key in self._plain and self._is_plain(row):
                rect &= values
            region += rect
        self.viewport().update(region)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go from row to row, and with Alt they take the row along."""
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()), 0)
        rows = self._stats.rows
        self._ringed = min(self._ringed, max(len(rows) - 1, 0))  # Rows may have been hidden.
        if not (step and 0 <= self._ringed + step < len(rows)):
            event.ignore()
        elif event.modifiers() & Qt.KeyboardModifier.AltModifier:
            key, root = rows[self._ringed].key, self.rootIndex()
            self._stats.moveRows(root, self._ringed, 1, root, self._ringed + step + (step > 0))
            self._ringed = [row.key for row in self._stats.rows].index(key)
        else:
            self._ringed += step
        self.scrollTo(self._stats.index(self._ringed, 0))
        self.viewport().update()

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
        sizes = self._sizes = self._stats.sizes
        self._label_font = ui_font(sizes.font)
        self._value_font = ui_font(sizes.font, bold=True, tabular=True)
        self._best_font = ui_font(sizes.font - 1, tabular=True)
        self._mark_font = ui_font(sizes.font * 2 // 3)
        self._label_metrics = QFontMetrics(self._label_font)
        self._value_metrics = QFontMetrics(self._value_font)
        self._heading_font = ui_font(10, bold=True)
        self._heading_font.setCapitalization(QFont.Capitalization.AllUppercase)
        self._heading_font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
        self.setColumnWidth(VALUE, sizes.value)
        self.setColumnWidth(BEST, sizes.best + sizes.padding)
        for number, row in enumerate(self._stats.rows):
            self.setRowHeight(number, self._stats.height_of(row))

    def _row_rect(self, row: int) -> QRect:
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def _rows_in_view(self) -> range:
        return self._rows_in(self.viewport().rect()) if self.isVisible() else range(0)

    def _rows_in(self, area: QRect) -> range:
        first, last = self.rowAt(area.top()), self.rowAt(area.bottom())
        return (
            range(first, len(self._stats.rows) if last < 0 else last + 1)
            if first >= 0
            else range(0)
        )

    def _value_column(self) -> QRect:
        """Where plain values and their marks lie, clear of the labels and the bests."""
        whole, sizes = self.viewport().rect(), self._sizes
        after = sizes.best + sizes.padding
        return whole.adjusted(whole.width() - after - sizes.value, 0, sizes.mark - after, 0)

    def _is_plain(self, row: StatRow) -> bool:
        """Whether its label and its value are sure to keep to their own columns."""
        return row.key in STATS and len(row.value) <= _PLAIN_DIGITS

    def _paint_row(self, painter: QPainter, row: StatRow, rect: QRect, only_value: bool) -> None:
        theme, is_plain = current_theme(), self._is_plain(row)
        # A formula has no best, and may need the room.
        if row.key in STATS or len(row.value) < 9:
            rect.adjust(0, 0, -self._sizes.best, 0)
        if row.lead:
            painter.setFont(self._mark_font)
            painter.setPen(QColor(theme.good if row.lead > 0 else theme.bad))
            painter.drawText(rect.translated(rect.width() + 3, 0), _LEFT, LEAD_MARKS[row.lead])
        label, value = row.label, row.value
        if is_plain:
            self._plain.add(row.key)
        else:
            self._plain.discard(row.key)
            elide = Qt.TextElideMode.ElideRight
            value = self._value_metrics.elidedText(value, elide, rect.width() * 2 // 3)
            room = rect.width() - self._value_metrics.horizontalAdvance(value) - 6
            label = self._label_metrics.elidedText(label, elide, room)
        painter.setPen(QColor(theme.text))
        painter.setFont(self._value_font)
        painter.drawText(rect, _RIGHT, value)
        if not (only_value and is_plain):
            if is_plain:
                room = rect.width() - self._sizes.value
                label = self._label_metrics.elidedText(label, Qt.TextElideMode.ElideRight, room)
            painter.setFont(self._label_font)
            painter.drawText(rect, _LEFT, label)

    def _paint_heading(self, painter: QPainter, rect: QRect, left: str, right: str) -> None:
        painter.setFont(self._heading_font)
        painter.setPen(QColor(current_theme().muted))
        painter.drawText(rect.adjusted(0, 6, 0, 0), _LEFT, left)
        painter.drawText(rect.adjusted(0, 6, 0, 0), _RIGHT, right)

    def _paint_trend(self, painter: QPainter, area: QRect) -> None:
        """The latest wins, at the foot of the card if the rows leave room."""
        times = self._stats.recent_times_ms
        box = self.viewport().rect().adjusted(self._sizes.padding, 0, -self._sizes.padding, 0)
        heading_height = scaled(_TREND_HEADING)
        box.setTop(box.bottom() - heading_height - _TREND_LINE)
        if len(times) < 2 or box.top() < self.verticalHeader().length() or not box.intersects(area):
            return
        heading = QRect(box.x(), box.y(), box.width(), heading_height)
        mean = _("mean {seconds:.2f}").format(seconds=sum(times) / len(times) / 1000)
        title = ngettext("Last {count} win", "Last {count} wins", len(times))
        self._paint_heading(painter, heading, title.format(count=len(times)), mean)
        paint_sparkline(painter, QRectF(box.adjusted(0, heading_height + 2, 0, 0)), times)
