"""Drawing with pyqtgraph, which is slow to import: only a visible Charts page loads this."""

import math
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip

from bettermines.dates import format_date
from bettermines.i18n import _
from bettermines.storage.history.chart_data import Points
from bettermines.ui.history.legend import line_pen
from bettermines.ui.history.page import ENTER_KEYS
from bettermines.ui.theme.style import current_theme, plain_tip, scaled, ui_font
from bettermines.ui.widgets.chart_keys import place_after, tell
from bettermines.ui.widgets.scroll_area import scroll_into_view

_FEW = 60
_MIN_SPAN_SECONDS = 60
_TICK_ROOM = 24
_REACH = 12
"""A click opens a dot that is within this many pixels."""
_NOON = 12 * 3600


def time_text(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


class _DateAxis(pg.DateAxisItem):  # type: ignore[misc]
    def tickValues(self, low: float, high: float, size: float) -> Any:
        """Understate the axis's length, or pyqtgraph packs the labels until they nearly touch."""
        return super().tickValues(low, high, size * 0.7)

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> Any:
        """pyqtgraph would name months and weekdays in the system's language, not the player's."""
        spec = next(each for each in self.zoomLevel.tickSpecs if each.spacing == spacing)
        if pattern := {"%b": "{mon}", "%a %d": _("{wday} {day:02}")}.get(spec.format):
            # These ticks are at midnight. Noon is on the same day even if the clocks change.
            return [format_date(date.fromtimestamp(value + _NOON), pattern) for value in values]
        return super().tickStrings(values, scale, spacing)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """It neither pans nor zooms: the points are a sample, so the date filter is the way to zoom."""

    game_requested = Signal(int)
    """The player chose the dot of the game with this id."""

    def __init__(self, name: str, is_dated: bool, max_ticks: int) -> None:
        axes = {"bottom": _DateAxis()} if is_dated else {}
        self._redo_axes: Callable[[], None] | None = None
        super().__init__(axisItems=axes, enableMenu=False)
        self._is_dated, self._max_ticks = is_dated, max_ticks
        self._points = Points([], [])
        self._describe: Callable[[float, float], str] = lambda _x, _y: ""
        self._current: int | None = None
        """The place among the points of the dot that has the ring."""
        self._ring = pg.ScatterPlotItem(size=13, brush=None)
        self._ring.setZValue(1)
        self.getViewBox().addItem(self._ring, ignoreBounds=True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.disableAutoRange()
        self.getPlotItem().layout.setContentsMargins(0, 8, 6, 0)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setTickFont(ui_font(11, tabular=True))
            axis.setStyle(maxTickLevel=0, tickLength=0, tickTextOffset=6, tickAlpha=255)
            axis.setZValue(-1000)
            axis.enableAutoSIPrefix(False)
        self.getAxis("left").setStyle(hideOverlappingLabels=False)
        self.getAxis("left").setGrid(255)
        self.getAxis("bottom").setHeight(scaled(22))

    def reset(self) -> None:
        """Remove the data and apply the current theme."""
        theme = current_theme()
        self.clear()
        self._redo_axes = None
        self._points = Points([], [])
        self._mark(None)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setBackground(theme.card)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(pg.mkPen(theme.border if side == "bottom" else None))
            axis.setTickPen(pg.mkPen(theme.hover))
            axis.setTextPen(theme.muted)
            axis.hide()

    def set_axes(
        self,
        x: list[float],
        low: float,
        high: float,
        is_whole: bool = False,
        format_tick: Callable[[float], str] | None = None,
    ) -> None:
        """Show axes that span `x`, and the values from `low` to `high`."""
        self._redo_axes = partial(self.set_axes, x, low, high, is_whole, format_tick)
        least = _MIN_SPAN_SECONDS if self._is_dated else 1 if x[0] == x[-1] else 0
        room = max((x[-1] - x[0]) * 0.02, (least - (x[-1] - x[0])) / 2)
        is_flat = math.isclose(low, high, abs_tol=1e-9)
        margin = 0.04 * max(abs(high), 1) if is_flat else (high - low) * 0.06
        bottom = 0 if is_whole else low - margin
        self.setRange(xRange=(x[0] - room, x[-1] + room), yRange=(bottom, high + margin), padding=0)
        left = self.getAxis("left")
        step = _round_step(
            (high + margin - bottom)
            / min(self._max_ticks, max(self.height() // scaled(_TICK_ROOM), 2)),
            is_whole,
        )
        left.setTickSpacing(levels=[(step, 0)])
        widest = max(left.tickStrings([low // step * step, high // step * step], 1, step), key=len)
        left.setTicks(None)
        if format_tick is not None:
            steps = range(math.ceil(bottom / step), math.floor((high + margin) / step) + 1)
            ticks = [(count * step, format_tick(count * step)[:12]) for count in steps]
            left.setTicks([ticks])
            widest = max((text for _value, text in ticks), key=len, default="")
        left.setWidth(max(30, 12 + scaled(7 * len(widest))))
        left.show()
        if not self._is_dated:
            step = _round_step((x[-1] - x[0] + 2 * room) / 7, all(each % 1 == 0 for each in x))
            self.getAxis("bottom").setTickSpacing(levels=[(step, 0)])
        self.getAxis("bottom").show()

    def dots(
        self, points: Points, colour: str, is_faint: bool = False, is_diamond: bool = False
    ) -> None:
        is_dense = len(points.x) > _FEW
        ink = QColor(colour)
        ink.setAlphaF(0.45 if is_faint and is_dense else 0.55 if is_faint else 1)
        size, symbol = (4 if is_dense else 7) + 4 * is_diamond, "d" if is_diamond else "o"
        self.addItem(
            pg.ScatterPlotItem(points.x, points.y, size=size, symbol=symbol, pen=None, brush=ink)
        )

    def line(self, points: Points, colour: str, is_dashed: bool = False) -> None:
        if len(points.x) == 1:
            self.dots(points, colour)
            return
        pen = line_pen(colour, is_dashed)
        pen.setCosmetic(True)  # Its width is then in device pixels, whatever the axes' scales.
        pen.setWidthF(pen.widthF() * self.devicePixelRatioF())
        curve = pg.PlotCurveItem(points.x, points.y, pen=pen, antialias=True)
        curve.setSegmentedLineMode("on")  # A wide, smoothed path is many times slower.
        self.addItem(curve)

    def bars(self, histogram: Points, colour: str) -> None:
        edges, heights = histogram.x, histogram.y
        pen = pg.mkPen(current_theme().card)
        self.addItem(
            pg.BarGraphItem(x0=edges[:-1], x1=edges[1:], height=heights, brush=colour, pen=pen)
        )

    def set_tooltips(self, points: Points, describe: Callable[[float, float], str]) -> None:
        """The pointer and the arrow keys read these points. Those that are games can be opened."""
        self._points, self._describe = points, describe
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        keys = _("The arrow keys choose a game, and Enter plays its replay.")
        self.setAccessibleDescription(keys if points.ids else _("The arrow keys read each value."))

    def position_of(self, place: int) -> QPointF:
        """Where a point is in the viewport. One that is off the scale is at the edge."""
        return QPointF(self.mapFromScene(self.getViewBox().mapViewToScene(self._in_view(place))))

    def _in_view(self, place: int) -> QPointF:
        low, high = self.getViewBox().viewRange()[1]
        return QPointF(self._points.x[place], min(max(self._points.y[place], low), high))

    def _distances(self, position: QPointF, stretch: int = 1) -> list[float]:
        """How many pixels each point is from there, with those across counted `stretch` times."""
        view = self.getViewBox()
        at = view.mapSceneToView(self.mapToScene(position.toPoint()))
        wide, high = view.viewPixelSize()
        return [
            math.hypot(stretch * (x - at.x()) / wide, (y - at.y()) / high)
            for x, y in zip(self._points.x, self._points.y, strict=True)
        ]

    def _dot_at(self, position: QPointF) -> int | None:
        distances = self._distances(position) if self._points.ids else []
        return (
            distances.index(min(distances)) if min(distances, default=math.inf) <= _REACH else None
        )

    def _mark(self, place: int | None) -> None:
        self._current = place
        spots = [] if place is None else [self._in_view(place).toTuple()]
        self._ring.setData(pos=spots, pen=pg.mkPen(current_theme().text, width=2), brush=None)

    def _tip(self, place: int) -> str:
        return plain_tip(self._describe(self._points.x[place], self._points.y[place]))

    def _step_to(self, place: int) -> None:
        self._mark(place := min(max(place, 0), len(self._points.x) - 1))
        value = self._describe(self._points.x[place], self._points.y[place])
        tell(self, value, self.position_of(place).toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (place := self._dot_at(event.position())) != self._current:
            self._mark(place)
        shape = Qt.CursorShape.ArrowCursor if place is None else Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        place = self._dot_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and place is not None:
            self.game_requested.emit(self._points.ids[place])

    def leaveEvent(self, event: QEvent) -> None:
        if not self.hasFocus():
            self._mark(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._points.x:
            scroll_into_view(self)  # Before the tooltip is placed.
            self._step_to(len(self._points.x) if self._current is None else self._current)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._mark(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if (place := place_after(key, self._current, len(self._points.x))) is not None:
            self._step_to(place)
        elif self._points.ids and self._current is not None and key in ENTER_KEYS:
            self.game_requested.emit(self._points.ids[self._current])
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._redo_axes is not None:  # The number of ticks depends on the height.
            self._redo_axes()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        if self._points.x:
            position = QPointF(event.pos())
            if (place := self._dot_at(position)) is None:
                distances = self._distances(position, stretch=4)
                place = distances.index(min(distances))
            QToolTip.showText(event.globalPos(), self._tip(place), self)
        return True


def _round_step(rough: float, least: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return max(next(power * step for step in (1, 2, 5, 10) if power * step >= rough), least)
