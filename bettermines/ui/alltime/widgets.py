"""Small parts that the window's pages share."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QVBoxLayout, QWidget

from bettermines.storage.quantities import Quantity
from bettermines.ui.look.style import plain_tip, ui_font

GAP = 12
UNREADABLE = "The history cannot be read"
NO_GAMES = "No games yet", "Every game that you finish is kept here."
NO_IMPORTS = "No imported games", "Bring replays from Arbiter, Metasweeper, Viennasweeper or Clone."

_PATIENCE_MS = 200


def label(text: str = "", role: str = "") -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    if role:
        made.setProperty("role", role)
    return made


def card() -> QFrame:
    made = QFrame()
    made.setProperty("role", "card")
    return made


def card_title(text: str) -> QLabel:
    made = label(text)
    made.setFont(ui_font(13, bold=True))
    return made


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def fill_menu(
    menu: QMenu,
    offered: Mapping[str, Quantity],
    chosen: Collection[str],
    choose: Callable[[str], None],
) -> None:
    """A submenu for each group of quantities, with ticks on the chosen ones."""
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    groups: dict[str, QMenu] = {}
    for key, quantity in offered.items():
        if quantity.group not in groups:
            groups[quantity.group] = menu.addMenu(quantity.group)
            groups[quantity.group].setToolTipsVisible(True)
        text = quantity.label.replace("&", "&&")
        action = groups[quantity.group].addAction(text, partial(choose, key))
        action.setCheckable(True)
        action.setChecked(key in chosen)
        action.setToolTip(plain_tip(quantity.description))


class Message(QWidget):
    """Says, in the middle of another widget, why there is nothing to see."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.title, self.detail = card_title(""), label(role="muted")
        self.detail.setWordWrap(True)
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(24, 0, 24, 0)
        column.setSpacing(4)
        column.addStretch()
        for line in (self.title, self.detail):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(line)
        column.addStretch()
        self._later = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._later.timeout.connect(self.show)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(over.rect())
        self.hide()
        over.installEventFilter(self)

    def add_control(self, control: QWidget) -> None:
        """Put it under the words."""
        self._column.insertSpacing(self._column.count() - 1, 8)
        self._column.insertWidget(
            self._column.count() - 1, control, 0, Qt.AlignmentFlag.AlignCenter
        )
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)

    def say(self, title: str = "", detail: str = "") -> None:
        self._later.stop()
        self.title.setText(title)
        self.detail.setText(detail)
        self.setVisible(bool(title or detail))
        self.raise_()

    def say_if_slow(self, detail: str) -> None:
        """Most waits are over too soon to be worth a flash of text."""
        if self.title.text() or not self.detail.text():
            self.say(detail=detail)
            self.hide()
            self._later.start()
        self.detail.setText(detail)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False


class Page(QWidget):
    """Follows the history while it is in view, and otherwise only notes that it is behind."""

    def __init__(self) -> None:
        super().__init__()
        self._is_void = True
        self._is_in_view = False  # Not isVisible(), which stays true in a minimised window.

    def start_over(self) -> None:
        """What it shows no longer holds: games have gone, or others are asked for."""
        self._is_void = True
        self.keep_up()

    def keep_up(self) -> None:
        """There may be new games."""
        if self._is_in_view:
            is_void, self._is_void = self._is_void, False
            self.refresh(is_void)

    def refresh(self, is_void: bool) -> None:
        raise NotImplementedError

    def rest(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._is_in_view = True
        self.keep_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_in_view = False
        self.rest()
