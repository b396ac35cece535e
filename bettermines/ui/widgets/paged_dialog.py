"""A dialog with a list of pages at its side, and the parts that its pages share."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from bettermines.i18n import _
from bettermines.ui.theme.style import scaled
from bettermines.ui.widgets import screens
from bettermines.ui.widgets.common import label
from bettermines.ui.widgets.dialog import Dialog
from bettermines.ui.widgets.flow_layout import FlowLayout
from bettermines.ui.widgets.scroll_area import ScrollArea

_NARROW_SCREEN = 500


class PagedDialog(Dialog):
    """On a screen that is narrow for its font, the list is a drop-down in the last row."""

    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.pages = QListWidget()
        self.pages.setObjectName("pages")
        self.pages.setAccessibleName(_("Pages"))
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._stack = QStackedWidget()
        self.pages.currentRowChanged.connect(self._stack.setCurrentIndex)

    def add_page(self, name: str, page: QWidget) -> None:
        self.pages.addItem(name)
        self._stack.addWidget(page if isinstance(page, QScrollArea) else ScrollArea(page))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the focused button. There is no default one, which a field would press."""
        button = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(button, QPushButton):
            button.click()
        else:
            super().keyPressEvent(event)

    def finish(self, *footer: QWidget) -> None:
        """Add the last row, which ends in Close. It comes last so that Tab reaches it last."""
        close, row = QPushButton(_("Close"), autoDefault=False), FlowLayout()
        close.clicked.connect(self.reject)
        for widget in footer:
            row.addWidget(widget)
        is_narrow = screens.room_for(self).width() < scaled(_NARROW_SCREEN)
        if is_narrow:
            row.addWidget(drop_down := self._drop_down())
        row.addStretch(1)
        row.addWidget(close)
        sides = QHBoxLayout()
        sides.setSpacing(16)
        sides.addWidget(self.pages)
        sides.addWidget(self._stack, 1)
        self.pages.ensurePolished()
        self.pages.setFixedWidth(max(150, self.pages.sizeHintForColumn(0) + 16))
        self.set_content(sides, row, QSize(scaled(880), scaled(580)), margin=16)
        self.pages.setCurrentRow(0)
        if is_narrow:
            self.pages.hide()
            drop_down.setFocus()

    def _drop_down(self) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(self.pages.accessibleName())
        box.addItems([self.pages.item(row).text() for row in range(self.pages.count())])
        box.currentIndexChanged.connect(self.pages.setCurrentRow)
        self.pages.currentRowChanged.connect(box.setCurrentIndex)
        return box


def titled_page(name: str) -> tuple[QScrollArea, QVBoxLayout]:
    """A page that scrolls, and the column to fill under its title."""
    content, title = QWidget(), label(name, "title")
    column = QVBoxLayout(content)
    column.setContentsMargins(4, 4, 12, 4)
    column.setSpacing(14)
    column.addWidget(title)
    return ScrollArea(content, name), column


def muted(text: str) -> QLabel:
    return label(text, "muted", wrap=True)


def described(name: QLabel, description: str) -> QVBoxLayout:
    words = QVBoxLayout()
    words.setSpacing(2)
    words.addWidget(name)
    words.addWidget(muted(description))
    return words
