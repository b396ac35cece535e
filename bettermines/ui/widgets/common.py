"""Small parts that several windows share."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout, QWidget

from bettermines.ui.theme.style import ui_font

GAP = 12
_SLOW_MS = 200


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Plain text, in one of the style sheet's roles."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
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


class Placeholder(QWidget):
    """A message centred over another widget, which explains why that one is empty."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.title, self.detail = card_title(""), label(role="muted", wrap=True)
        self._has_control = False
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(24, 0, 24, 0)
        column.setSpacing(4)
        column.addStretch()
        for line in (self.title, self.detail):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(line)
        column.addStretch()
        self._show_timer = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._show_timer.timeout.connect(self.show)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(over.rect())
        self.hide()
        over.installEventFilter(self)

    def add_control(self, control: QWidget) -> None:
        """Add it below the text."""
        self._has_control = True
        self.detail.setContentsMargins(0, 0, 0, 8)
        self._column.insertWidget(
            self._column.count() - 1, control, 0, Qt.AlignmentFlag.AlignCenter
        )
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)

    def say(self, title: str = "", detail: str = "") -> None:
        self._show_timer.stop()
        self.title.setText(title)
        self.detail.setText(detail)
        self._drop_what_does_not_fit()
        self.setVisible(bool(title or detail))
        self.raise_()

    def show_if_slow(self, detail: str) -> None:
        """Show it only after a delay, so that a short wait does not make text flash."""
        if self.title.text() or not self.detail.text():
            self.say(detail=detail)
            self.hide()
            self._show_timer.start()
        self.detail.setText(detail)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
            self._drop_what_does_not_fit()
        return False

    def _drop_what_does_not_fit(self) -> None:
        """Over a very low widget, the last thing to stay is the control, or else the title."""
        lines = [self.detail, self.title] if self._has_control else [self.detail]
        for line in lines:
            line.show()
        for line in lines if self.title.text() else ():
            column = self._column
            needed = max(column.heightForWidth(self.width()), column.minimumSize().height())
            line.setVisible(needed <= self.height())
