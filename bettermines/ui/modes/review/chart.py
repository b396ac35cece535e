"""Solved 3BV over time, against the player's best game."""

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from bettermines.i18n import _, join_sentences, ngettext
from bettermines.stats.pace import Pace, by_3bv, cleared_at, recorded_pace, scaled_to
from bettermines.stats.standing import describe
from bettermines.storage.history.best_game import Best
from bettermines.ui.modes.review import words
from bettermines.ui.modes.review.navigator import Navigator
from bettermines.ui.theme.style import current_theme, plain_tip, scaled, ui_font
from bettermines.ui.widgets.chart_keys import ChartKeys, paint_ring

_GOAL_HEIGHT, _LEGEND_HEIGHT = 16, 18
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LONGEST = 3
"""A short game gets at least a third of the width, and the best game's line is cut off."""


class PaceChart(QWidget):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self.best: Best | None = None
        self.caption = ""
        self._transport, self._playback = navigator.transport, navigator.transport.playback
        self._pace = recorded_pace(self._playback.recording(), by_3bv)
        self._pace.append((self._playback.duration_ms, self._pace[-1][1]))
        self._drawn: tuple[object, QPixmap] = None, QPixmap()
        self.setMinimumHeight(scaled(64))
        self.setAccessibleName(_("Solved 3BV over time"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.keys = ChartKeys(self, lambda: len(self._pace), self._value_at)
        navigator.changed.connect(self.update)

    def compare(self, found: Best | BaseException | None) -> None:
        tip = _("Your best time on a board of this size will be drawn here.")
        if isinstance(found, Best):
            if found.is_runner_up:
                caption = _("Your next best, {seconds}\u00a0s")
                tip = _("The dashed line is your next best game of {rules}.")
            else:
                caption = _("Your best, {seconds}\u00a0s")
                tip = _("The dashed line is your best game of {rules}.")
            self.best, self.caption = found, caption.format(seconds=f"{found.time_ms / 1000:.2f}")
            tip = join_sentences(
                [tip.format(rules=describe(found.rules)), _("It is scaled to this board's 3BV.")]
            )
        elif found is None:
            self.caption = _("No win to compare with yet")
        else:
            self.caption, tip = _("Your best game cannot be read"), str(found)
        meaning = _("The line rises as you solve the board's 3BV, the left clicks that it needs.")
        self.setToolTip(plain_tip(join_sentences([meaning, tip, _("Click to go to a moment.")])))
        self.setAccessibleDescription(self.caption)
        self.update()

    def point_of(self, time_ms: int, solved: int = 0) -> QPointF:
        plot, (span, top) = self._plot(), self._extent()
        return plot.bottomLeft() + QPointF(
            plot.width() * time_ms / span, -plot.height() * solved / top
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            share = (event.position().x() - self._plot().left()) / self._plot().width()
            self._transport.seek(round(share * self._extent()[0]))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, plot = current_theme(), self._plot()
        head = self.point_of(self._playback.time_ms, self._playback.engine.counters.solved_3bv)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._curves())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.muted), 1))
            painter.drawLine(QLineF(head, QPointF(head.x(), plot.bottom())))
            painter.setPen(QPen(QColor(theme.card), 1.5))
            painter.setBrush(QColor(theme.accent))
            painter.drawEllipse(head, 4, 4)
            if self.keys.current is not None:
                paint_ring(painter, self.point_of(*self._pace[self.keys.current]))

    def _value_at(self, place: int) -> tuple[str, QPoint]:
        time_ms, solved = self._pace[place]
        text, best = _("{time}: {solved:,} 3BV solved."), 0
        if self.best:
            text = _("{time}: {solved:,} 3BV solved, against {best:,} on the dashed line.")
            best = cleared_at(scaled_to(self.best.pace, self._extent()[1]), time_ms)
        text = text.format(time=words.when(time_ms), solved=solved, best=best)
        return text, self.point_of(time_ms, solved).toPoint()

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(
            12, scaled(_GOAL_HEIGHT), -12, -scaled(_LEGEND_HEIGHT) - 2
        )

    def _extent(self) -> tuple[int, int]:
        own, total = self._playback.duration_ms, self._playback.recording().layout.total_3bv
        other = self.best.pace[-1][0] if self.best else 0
        return max(own, min(other, _LONGEST * own) if own else other, 1), max(total, 1)

    def _curves(self) -> QPixmap:
        theme, ratio = current_theme(), self.devicePixelRatioF()
        if self._drawn[0] != (state := (theme, ratio, self.size(), self.caption)):
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self._draw(painter)
            self._drawn = state, pixmap
        return self._drawn[1]

    def _line(self, pace: Pace) -> list[QPointF]:
        """In steps, so that a wait is flat."""
        points, before = list[QPointF](), 0
        for time_ms, solved in pace:
            points += self.point_of(time_ms, before), self.point_of(time_ms, solved)
            before = solved
        return points

    def _draw(self, painter: QPainter) -> None:
        theme, plot, (span, top) = current_theme(), self._plot(), self._extent()
        dashes = QPen(QColor(theme.text), 1.2, Qt.PenStyle.DashLine)
        painter.setPen(QColor(theme.border))
        painter.drawLine(plot.topLeft(), plot.topRight())
        painter.drawLine(plot.bottomLeft(), plot.bottomRight())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(ui_font(11, tabular=True))
        painter.setPen(QColor(theme.muted))
        goal = ngettext(
            "Needs {count:,} left click (3BV)", "Needs {count:,} left clicks (3BV)", top
        )
        above = QRectF(plot.left(), 0, plot.width(), plot.top() - 1)
        painter.drawText(above, _LEFT, goal.format(count=top))
        legend = QRectF(plot.left(), plot.bottom() + 3, plot.width(), scaled(_LEGEND_HEIGHT) - 2)
        end = words.when(span)
        painter.drawText(legend, _RIGHT, end)
        metrics = painter.fontMetrics()
        room = legend.adjusted(22 * bool(self.best), 0, -metrics.horizontalAdvance(end) - 8, 0)
        caption = metrics.elidedText(self.caption, Qt.TextElideMode.ElideRight, int(room.width()))
        painter.drawText(room, _LEFT, caption)
        own, fill = self._line(self._pace), QColor(theme.accent)
        fill.setAlpha(40)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawPolygon([*own, QPointF(own[-1].x(), plot.bottom())])
        painter.setClipRect(QRectF(0, plot.top() - 1, plot.right() + 1, self.height()))
        if self.best:
            painter.setPen(dashes)
            painter.drawLine(
                QLineF(legend.left(), legend.center().y(), legend.left() + 16, legend.center().y())
            )
            painter.drawPolyline(self._line(scaled_to(self.best.pace, top)))
        painter.setPen(QPen(QColor(theme.accent), 1.8, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(own)
