"""The status bar's text, which scrolls where it is too long for its room."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from bettermines.i18n import _
from bettermines.ui.theme.style import set_role

_TOP = 10
_WIDTH_STEP = 16


class StatusLabel(QScrollArea):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        # The usual first role. Changing it later makes PySide load QStyle, which takes 10 ms.
        set_role(self.label, "muted")
        self.setObjectName("status")
        self.setAccessibleName(_("Status"))
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(self.label)

    @property
    def scrolls(self) -> bool:
        return self.label.height() > self.height()

    def width_to_fit(self, text: str, role: str, room: QSize, least: int) -> int:
        """The width, from `least` up, in which the text needs no scrolling; or all of the room."""
        self.label.setText(text)
        set_role(self.label, role)
        widths = range(least, room.width(), _WIDTH_STEP)
        fitting = (width for width in widths if self.label.heightForWidth(width) <= room.height())
        return next(fitting, max(room.width(), least))

    def show_text(self, text: str, role: str, room: QRect, first_row: int) -> None:
        """A short text is centred in the top `first_row` pixels of `room`."""
        label, width = self.label, room.width()
        label.setText(text)
        set_role(label, role)
        height = max(label.heightForWidth(width), 0)
        if scrolls := height > room.height():
            width -= self.verticalScrollBar().sizeHint().width()
            height = label.heightForWidth(width)
        top = max((first_row - height) // 2, min((room.height() - height) // 2, _TOP), 0)
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if scrolls else Qt.FocusPolicy.NoFocus)
        self.setGeometry(room.adjusted(0, top, 0, 0))
        label.resize(width, height)
        self.verticalScrollBar().setValue(0)
