"""The replay's controls, with the extra clicks marked on the timeline and buttons for them."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent

from bettermines.i18n import N_
from bettermines.ui.modes.efficiency.navigator import Navigator
from bettermines.ui.modes.review.stops_bar import MARKER_OFFSET, MarkerTimeline, StopsBar
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.theme.style import current_theme


class ExtrasTimeline(MarkerTimeline):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator = navigator
        navigator.changed.connect(self.update)

    def point_of(self, place: int) -> QPointF:
        time_ms = self._navigator.extras[place].click.time_ms
        return QPointF(self.x_of(time_ms), self.height() / 2 - MARKER_OFFSET)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        near = self.markers_at(event.position(), self._navigator.stops)
        if near and event.button() == Qt.MouseButton.LeftButton:
            self._navigator.explain(near[0])
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, navigator = current_theme(), self._navigator
        # One marker a pixel, as a playing replay repaints the timeline in every frame.
        columns = {round(self.x_of(navigator.extras[n].click.time_ms)) for n in navigator.stops}
        with QPainter(self) as painter:
            for x in columns:
                top = self.height() // 2 - MARKER_OFFSET - 4
                painter.fillRect(x - 1, top, 2, 8, QColor(theme.muted))
            if navigator.focus is not None:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(theme.window))
                painter.setBrush(QColor(theme.text))
                painter.drawEllipse(self.point_of(navigator.focus), 5, 5)


class ExtrasBar(StopsBar):
    timeline: ExtrasTimeline
    previous_name = N_("Previous extra click")
    next_name = next_label = N_("Next extra click")

    def __init__(self, navigator: Navigator, preferences: Preferences) -> None:
        super().__init__(navigator, ExtrasTimeline(navigator), preferences)
        navigator.changed.connect(self.refresh)
        navigator.transport.changed.connect(self.refresh)
