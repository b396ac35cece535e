"""What the cards of the review and of the Efficiency view are made of."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QScrollArea, QToolButton, QWidget

from bettermines.coach.ratings import Rating
from bettermines.i18n import labelled
from bettermines.ui.modes.review.shapes import paint_shape
from bettermines.ui.theme.style import current_theme, mix, scaled, ui_font

MARGIN = 12
LINE = 18
"""The height of a line of small text."""
_ROW = 19
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ScrollingCard(QScrollArea):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidgetResizable(True)
        self.viewport().setAutoFillBackground(False)

    def set_body(self, body: QWidget) -> None:
        self.setWidget(body)
        body.setAutoFillBackground(False)


class CardRow(QAbstractButton):
    """A name and a figure. A link is highlighted under the pointer."""

    def __init__(
        self, name: str, value: str, tip: str, is_link: bool = False, rating: Rating | None = None
    ) -> None:
        super().__init__()
        self.is_current = False
        self._is_link, self._rating = is_link, rating
        self.setText(name)
        self.set_value(value)
        self.setToolTip(tip)
        self.setFixedHeight(scaled(_ROW))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if is_link:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
            self.setAttribute(Qt.WidgetAttribute.WA_Hover)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_value(self, value: str) -> None:
        self.value = value
        self.setAccessibleName(labelled(self.text(), value))
        self.update()

    def set_current(self, is_current: bool) -> None:
        if is_current != self.is_current:
            self.is_current = is_current
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, text = current_theme(), QRectF(self.rect()).adjusted(MARGIN, 0, -MARGIN, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.is_current or self.hasFocus() or (self._is_link and self.underMouse()):
                painter.setPen(QColor(theme.accent if self.hasFocus() else "transparent"))
                lit = mix(theme.card, theme.accent, 0.16) if self.is_current else theme.hover
                painter.setBrush(QColor(lit))
                painter.drawRoundedRect(text.adjusted(-6, 0, 6, 0), 5, 5)
            if self._rating is not None:
                paint_shape(painter, self._rating, theme, QPointF(MARGIN + 5, self.height() / 2), 5)
                text.setLeft(MARGIN + 18)
            painter.setPen(QColor(theme.text))
            painter.setFont(ui_font(13))
            painter.drawText(text, _LEFT, self.text())
            painter.setFont(ui_font(13, bold=True, tabular=True))
            painter.drawText(text, _RIGHT, self.value)


def link_button(text: str) -> QToolButton:
    """A button as low as a line of text."""
    link = QToolButton()
    link.setText(text)
    link.setFont(ui_font(12, bold=True))
    link.setStyleSheet("QToolButton { color: palette(link); padding: 0 5px; min-height: 0; }")
    link.setFixedHeight(scaled(LINE))
    link.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return link
