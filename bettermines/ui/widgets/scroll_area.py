"""Scrolling for what may be larger than its window."""

from typing import cast

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QScrollArea, QWidget

_MARGIN = 8


class ScrollArea(QScrollArea):
    """It has no frame, its content fills it, and it keeps the keyboard focus in view."""

    def __init__(self, content: QWidget | QLayout, name: str = "") -> None:
        """With a `name` it is a stop for Tab, so that the keys can scroll plain text."""
        super().__init__(widgetResizable=True)
        if isinstance(content, QLayout):
            layout, content = content, QWidget()
            content.setLayout(layout)
        self.content = content
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
        if not name:
            self.setObjectName("unframed")  # A style sheet of its own would reach areas within it.
        self.setWidget(content)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_focus)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt's own would scroll as well, to a text cursor rather than to the whole field."""
        return QWidget.focusNextPrevChild(self, forward)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Activating the window scrolls nothing, and what is clicked stays under the pointer."""
        has_moved = old is not None and old.window() is self.window()
        if has_moved and new and self.content.isAncestorOf(new) and not QApplication.mouseButtons():
            scroll_into_view(new)


def scroll_into_view(widget: QWidget, part: QRect | None = None) -> None:
    """Show a widget, or a part of it. Of one that is too large, show the top left."""
    part = widget.rect() if part is None else part
    area = widget.parentWidget()
    while area is not None and not area.isWindow():
        if isinstance(area, ScrollArea) and area.content.isAncestorOf(widget):
            box = part.translated(widget.mapTo(area.content, QPoint()))
            for corner in (box.bottomRight(), box.topLeft()):
                area.ensureVisible(corner.x(), corner.y(), _MARGIN, _MARGIN)
        area = area.parentWidget()
