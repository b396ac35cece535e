"""A non-modal message box with plain text."""

from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QMessageBox, QWidget

from bettermines.i18n import _
from bettermines.ui.widgets import screens
from bettermines.ui.widgets.scroll_area import ScrollArea

_MARGINS = 16, 14, 16, 14
_LEAST_TEXT_WIDTH = 260
_USUAL_WIDTH = 500
_WIDE_DETAIL = 640
_BESIDE_DETAIL = 130
"""The icon and the margins."""


class MessageBox(QMessageBox):
    """Qt's own may be taller than the screen. This one then widens, and its detail scrolls."""

    def setVisible(self, visible: bool) -> None:
        if visible and not self.findChild(ScrollArea):
            self._fit()
        super().setVisible(visible)

    def _fit(self) -> None:
        grid, detail = self.layout(), self.findChild(QLabel, "qt_msgbox_informativelabel")
        if not isinstance(grid, QGridLayout) or detail is None:
            return
        if not self.buttons():
            self.addButton(QMessageBox.StandardButton.Ok)  # Qt would, but only after our sums.
        self.ensurePolished()
        if (indent := grid.itemAtPosition(0, 0)) and indent.spacerItem():
            grid.removeItem(indent)  # With no icon there, Qt would indent the text.
            grid.setHorizontalSpacing(0)
        grid.setContentsMargins(*_MARGINS)
        for label in self.findChildren(QLabel):
            label.setWordWrap(True)  # Qt decides this again when it shows the box.
        room = screens.room_for(self).size()
        narrowest = min(_USUAL_WIDTH, room.width() // 2)
        row, column, *_spans = cast(tuple[int, ...], grid.getItemPosition(grid.indexOf(detail)))
        grid.setColumnMinimumWidth(column, _LEAST_TEXT_WIDTH)
        grid.setColumnStretch(column, 1)
        if grid.totalHeightForWidth(narrowest) <= room.height():
            return
        grid.removeWidget(detail)
        detail.hide()  # Qt goes on changing how this label wraps, so another takes its place.
        detail = QLabel(self.informativeText(), wordWrap=True, textFormat=self.textFormat())
        detail.setTextInteractionFlags(self.textInteractionFlags())
        area = ScrollArea(detail, _("Details"))
        area.setFixedSize(min(_WIDE_DETAIL, room.width() - _BESIDE_DETAIL), 0)
        grid.addWidget(area, row, column)
        spare = room.height() - grid.totalHeightForWidth(area.width() + _BESIDE_DETAIL)
        frame = 2 * area.frameWidth() + 2
        area.setFixedHeight(min(detail.heightForWidth(area.width() - frame) + frame, max(spare, 0)))


def notice(parent: QWidget | None, headline: str, detail: str) -> QMessageBox:
    """Build a message box; the caller adds any buttons and shows it."""
    box = MessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowModality(Qt.WindowModality.NonModal)
    box.setWindowTitle("Better Minesweeper")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(headline)
    box.setInformativeText(detail)
    return box
