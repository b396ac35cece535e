"""The popups for a personal best."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bettermines.stats.comparison import records_broken
from bettermines.ui.game_model import GameModel
from bettermines.ui.look.style import current_theme, ui_font
from bettermines.ui.preferences import Preferences

if TYPE_CHECKING:
    from bettermines.storage.history import Saved

SHOWN_MS = 4_500
_HEIGHT, _GAP, _PADDING, _MARGIN = 24, 4, 10, 16


class Celebration(QWidget):
    """Gold badges along the top of the window, clear of the board.

    It is a child widget and not a window, so it cannot take focus; and clicks go through it.
    """

    def __init__(self, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.lines: list[str] = []
        self._preferences = preferences
        self._window = window
        self._timer = QTimer(self, singleShot=True, interval=SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def celebrate(self, saved: "Saved") -> None:
        records = records_broken(saved.before, saved.after)
        if lines := [f"★ {record.text}" for record in records if self._preferences[record.setting]]:
            self.lines = lines
            self.setAccessibleName(". ".join(lines))
            self.follow_window()
            self.show()
            self.raise_()
            self.update()
            self._timer.start()

    def make_way(self, model: GameModel) -> None:
        """In a narrow window the badges lie over the counters, which a running game needs."""
        if model.engine.is_running:
            self.hide()

    def follow_window(self) -> None:
        self.setGeometry(0, 0, self._window.width(), 3 * (_HEIGHT + _GAP))

    def paintEvent(self, event: QPaintEvent) -> None:
        font, theme = ui_font(12, bold=True, tabular=True), current_theme()
        right, top = self.width() - _MARGIN, _GAP
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            for line in self.lines:
                width = QFontMetrics(font).horizontalAdvance(line) + 2 * _PADDING
                if right - width < _MARGIN:
                    right, top = self.width() - _MARGIN, top + _HEIGHT + _GAP
                badge = QRect(right - width, top, width, _HEIGHT)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.trophy))
                painter.drawRoundedRect(badge, _HEIGHT / 2, _HEIGHT / 2)
                painter.setPen(QColor(theme.on_trophy))
                painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, line)
                right -= width + _GAP
