"""The replay's controls, with every move marked on the timeline and buttons for the mistakes."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip

from bettermines.coach.ratings import Rating
from bettermines.i18n import N_, _
from bettermines.ui.modes.review import words
from bettermines.ui.modes.review.navigator import Navigator
from bettermines.ui.modes.review.shapes import paint_shape
from bettermines.ui.modes.review.stops_bar import MARKER_OFFSET, MarkerTimeline, StopsBar
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.theme.style import current_theme, mix


class MovesTimeline(MarkerTimeline):
    """Mistakes and guesses are above the groove, and the other moves below it."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator = navigator
        navigator.changed.connect(self.update)
        navigator.review_replaced.connect(self._read_review)
        self._read_review()

    def _read_review(self) -> None:
        self._moves, self._stops = self._navigator.review.moves, set(self._navigator.stops)
        self._drawn: tuple[object, QPixmap] = None, QPixmap()
        self.setAccessibleDescription(words.tally(self._navigator.review))

    def point_of(self, place: int) -> QPointF:
        move = self._moves[place]
        offset = -MARKER_OFFSET if place in self._stops else MARKER_OFFSET
        return QPointF(self.x_of(move.click.time_ms), self.height() / 2 + offset)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            place, text = self._move_at(QPointF(event.pos())), ""
            if place is not None:
                move = self._moves[place]
                text = _("Move {number:,} at {time}: {rating}").format(
                    number=place + 1,
                    time=words.when(move.click.time_ms),
                    rating=_(move.rating.value),
                )
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._move_at(event.position())
        is_marker = place is not None and self._moves[place].rating is not Rating.CERTAIN
        if place is not None and is_marker and event.button() == Qt.MouseButton.LeftButton:
            self._navigator.explain(place)
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, focus = current_theme(), self._navigator.focus
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._markers())
            if focus is not None and self._navigator.hesitation is None:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(mix(theme.window, theme.text, 0.16)))
                painter.drawEllipse(self.point_of(focus), 7, 7)
                paint_shape(painter, self._moves[focus].rating, theme, self.point_of(focus), 5)

    def _move_at(self, point: QPointF) -> int | None:
        near = self.markers_at(point, range(len(self._moves)))
        return min(near, key=lambda n: self._moves[n].rating is Rating.CERTAIN, default=None)

    def _markers(self) -> QPixmap:
        """Drawn once, as a playing replay repaints the timeline in every frame."""
        theme, ratio = current_theme(), self.devicePixelRatioF()
        if self._drawn[0] != (state := (theme, ratio, self.size())):
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                for rating in Rating:
                    small = 1.5 if rating is Rating.CERTAIN else 3.5
                    painter.setOpacity(0.6 if rating is Rating.CERTAIN else 1)
                    for place, move in enumerate(self._moves):
                        if move.rating is rating:
                            radius = 4.5 if place in self._stops else small
                            paint_shape(painter, rating, theme, self.point_of(place), radius)
            self._drawn = state, pixmap
        return self._drawn[1]


class ReviewBar(StopsBar):
    timeline: MovesTimeline
    previous_name = N_("Previous mistake or guess")
    next_name = N_("Next mistake or guess")
    next_label = N_("Next mistake")

    def __init__(self, navigator: Navigator, preferences: Preferences) -> None:
        super().__init__(navigator, MovesTimeline(navigator), preferences)
        navigator.changed.connect(self.refresh)
