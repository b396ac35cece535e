"""Small widgets that the parts of the Custom Stats page share."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from bettermines.ui.theme.style import current_theme, scaled, ui_font

NOTE = Qt.ItemDataRole.UserRole
IS_BROKEN = Qt.ItemDataRole.UserRole + 1

_Index = QModelIndex | QPersistentModelIndex
_ROW_HEIGHT, _PADDING, _GAP = 26, 7, 10


def button(text: str, action: Callable[[], object]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: action())
    return made


class NoteDelegate(QStyledItemDelegate):
    """A row's text, and a muted NOTE after it or at the far end. A disabled row is a heading."""

    def __init__(self, parent: QWidget, *, at_end: bool = False) -> None:
        super().__init__(parent)
        self._at_end = at_end

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, scaled(_ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        theme, text, note = current_theme(), index.data(), index.data(NOTE) or ""
        is_heading = not index.flags() & Qt.ItemFlag.ItemIsEnabled
        box = option.rect.adjusted(_PADDING, 0, -_PADDING, 0)
        painter.save()
        if not is_heading:
            panel = QStyle.PrimitiveElement.PE_PanelItemViewItem
            QApplication.style().drawPrimitive(panel, option, painter, option.widget)
        painter.setFont(ui_font(11 if is_heading else 13, bold=is_heading, tabular=self._at_end))
        metrics, elide = painter.fontMetrics(), Qt.TextElideMode.ElideRight
        if self._at_end:
            note_width = min(metrics.horizontalAdvance(note) + 1, box.width() // 2)
        else:
            note_width = max(0, box.width() - metrics.horizontalAdvance(text) - _GAP - 1)
        text_width = box.width() - note_width - (_GAP if note_width else 0)
        line = Qt.AlignmentFlag.AlignVCenter
        painter.setPen(QColor(theme.muted if is_heading else theme.text))
        painter.drawText(box, line, metrics.elidedText(text, elide, text_width))
        box.setLeft(box.right() + 1 - note_width)
        painter.setPen(QColor(theme.bad if index.data(IS_BROKEN) else theme.muted))
        painter.drawText(box, line, metrics.elidedText(note, elide, note_width))
        painter.restore()
