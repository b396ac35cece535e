"""The board's viewport: tile size, scrolling, and where on the board a point lies."""

import math
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QHelpEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QToolTip

from bettermines.game.engine import Area
from bettermines.game.log import UNIT, Kind
from bettermines.i18n import _
from bettermines.settings import MAX_TILE, STANDARD_TILE
from bettermines.ui.board.item import BoardItem
from bettermines.ui.play.game_model import GameModel
from bettermines.ui.play.probabilities import ProbabilityOverlay
from bettermines.ui.theme.style import current_theme, plain_tip
from bettermines.ui.widgets.viewport import own_viewport

if TYPE_CHECKING:
    from bettermines.game.given_position import Edge
    from bettermines.ui.board.trail import Trail

_FRAME_MS = 12


class BoardView(QGraphicsView):
    touched = Signal()
    """A button or a key has gone down."""
    placed = Signal()
    """The board's place or size within the view has changed."""
    cursor_placed = Signal()
    """The keyboard cursor has been put on a tile, which may be the same one."""
    tab_pressed = Signal()
    """Tab or Shift+Tab is about to take the focus away."""
    focus_entered = Signal(Qt.FocusReason)
    focus_left = Signal()
    pixel_ratio_changed = Signal()
    blocked = Signal()
    """A modal dialog has opened over the window."""

    def __init__(self, model: GameModel, probabilities: ProbabilityOverlay) -> None:
        super().__init__()
        own_viewport(self)
        self.model = model
        self.item = BoardItem(model, probabilities)
        self.probabilities = probabilities
        self._grace = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._grace.timeout.connect(self.viewport().update)
        self.tile_size = STANDARD_TILE
        """In logical pixels. Tiles are drawn at the nearest whole number of device pixels."""
        scene = QGraphicsScene(self)
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        scene.addItem(self.item)
        self.setScene(scene)
        self.setAccessibleName(_("Board"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setInteractive(False)
        self.setAcceptDrops(False)  # Drops are the window's.
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(1, 1)
        model.leaving.connect(self._remove_trail)
        model.replaced.connect(self.refresh)
        model.tiles_changed.connect(self._on_tiles_changed)
        probabilities.changed.connect(self._on_probabilities_changed)
        self.refresh()

    def set_tile_size(self, size: int, anchor: QPointF | None = None) -> None:
        """Zoom, keeping the board still under `anchor`, a viewport point, or else the middle."""
        if size == self.tile_size:
            return
        anchor = QRectF(self.viewport().rect()).center() if anchor is None else anchor
        x, y = self.board_point(anchor)
        self.tile_size = size
        self.refresh()
        self.pan((anchor - self.view_point(x, y)).toPoint())

    def refresh(self) -> None:
        """Follow a new game, tile size, screen or theme."""
        ratio = self.devicePixelRatioF()
        self.item.rebuild(round(self.tile_size * ratio))
        self.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        self.setSceneRect(self.item.boundingRect())
        self.setBackgroundBrush(QColor(current_theme().window))
        self.model.send(Kind.TILE_SIZE, round(self.item.pitch / ratio * UNIT))
        self.viewport().update()
        self.placed.emit()

    def board_size(self, tile_size: int) -> QSize:
        """The room that the board needs with tiles of this size, in logical pixels."""
        rules, ratio = self.model.engine.rules, self.devicePixelRatioF()
        side = round(tile_size * ratio) / ratio
        return QSize(math.ceil(rules.cols * side), math.ceil(rules.rows * side))

    def largest_tile_in(self, room: QSize) -> int:
        """The largest tile size at which the whole board fits, however small that is."""
        for size in range(MAX_TILE, 0, -1):
            needed = self.board_size(size)
            if needed.width() <= room.width() and needed.height() <= room.height():
                return size
        return 0

    def board_rect(self) -> QRect:
        """The part of the viewport that the board fills."""
        whole = self.viewportTransform().mapRect(self.item.boundingRect()).toRect()
        return whole.intersected(self.viewport().rect())

    def board_point(self, point: QPointF) -> tuple[int, int]:
        """A viewport point in the log's board coordinates."""
        scene = self.viewportTransform().inverted()[0].map(point)
        # Rounding error must not put a tile's first pixel on its neighbour.
        x, y = scene.x() + 0.01, scene.y() + 0.01
        return math.floor(x * UNIT / self.item.pitch), math.floor(y * UNIT / self.item.pitch)

    def view_point(self, x: int, y: int) -> QPointF:
        return self.viewportTransform().map(QPointF(x, y) * (self.item.pitch / UNIT))

    @property
    def can_pan(self) -> bool:
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        return any(bar.maximum() > bar.minimum() for bar in bars)

    def pan(self, by: QPoint) -> None:
        """Slide the board by this many logical pixels."""
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())

    def show_cursor(self, tile: int | None) -> None:
        """Ring a tile as the keyboard cursor, and scroll it into view."""
        before, self.item.cursor_tile = self.item.cursor_tile, tile
        self._update_tile(before)
        self._update_tile(tile)
        if tile is not None:
            self.show_tile(tile)
            self.cursor_placed.emit()

    def set_cursor_hidden(self, is_hidden: bool) -> None:
        """A hidden cursor keeps its tile."""
        self.item.is_cursor_hidden = is_hidden
        self._update_tile(self.item.cursor_tile)

    def _update_tile(self, tile: int | None) -> None:
        if tile is not None:
            self.viewport().update(self._view_rect([Area.of(tile, self.model.engine.rules)]))

    def show_ghost(self, point: tuple[int, int] | None) -> None:
        """Move a ghost's pointer to this point in board coordinates, or take it away.

        It is painted at once: a pending update would be merged into the next click's paint.
        """
        before, self.item.ghost_point = self.item.ghost_point, point
        if before == point:
            return
        rects = [self._pointer_rect(*each) for each in (before, point) if each]
        if rects[0].intersects(rects[-1]):
            rects = [rects[0].united(rects[-1])]
        for rect in rects:
            self.viewport().repaint(rect)

    def show_trail(self, trail: "Trail | None") -> None:
        """Draw a replay's trail until the next game, or take it away."""
        before, self.item.trail = self.item.trail, trail
        if before and trail and before.is_whole == trail.is_whole:
            for area in trail.changes_from(before):
                self.viewport().update(self._view_rect([area]))
        elif before or trail:
            self.viewport().update()

    def show_cut_edges(self, edges: "Edge | None") -> None:
        """Draw a dotted line along each edge beyond which the board goes on."""
        if edges != self.item.cut_edges:
            self.item.cut_edges = edges
            self.viewport().update()

    def _remove_trail(self) -> None:
        self.show_trail(None)

    def _pointer_rect(self, x: int, y: int) -> QRect:
        corner, far = (
            self.view_point(x - UNIT // 8, y - UNIT // 8),
            self.view_point(x + UNIT, y + UNIT),
        )
        return QRectF(corner, far).toAlignedRect()

    def show_tile(self, tile: int) -> None:
        """Scroll a tile into view, with the tiles around it."""
        rect = self._scene_rect(Area.of(tile, self.model.engine.rules))
        self.ensureVisible(rect, self.tile_size, self.tile_size)

    def show_highlights(self) -> None:
        """Scroll the tiles that are pointed out into view; the last of them, if not all fit."""
        rect, rules = QRectF(), self.model.engine.rules
        for tile in self.model.highlights:
            rect |= self._scene_rect(Area.of(tile, rules))
        for tile in list(self.model.highlights)[-1:]:
            self.ensureVisible(rect, 2 * self.tile_size, 2 * self.tile_size)
            self.show_tile(tile)

    def show_start(self) -> None:
        """Scroll a marked start tile into the middle, if it is out of sight."""
        if self.model.start_tile is not None and not self.model.session.click_moves_start:
            centre = self._scene_rect(
                Area.of(self.model.start_tile, self.model.engine.rules)
            ).center()
            if not self.viewport().rect().contains(self.mapFromScene(centre)):
                self.centerOn(centre)

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.DevicePixelRatioChange:
            self.refresh()
            self.pixel_ratio_changed.emit()
        elif kind == QEvent.Type.Move:
            self.placed.emit()
        elif kind == QEvent.Type.WindowBlocked:
            self.blocked.emit()
        elif kind == QEvent.Type.FocusOut:
            self.focus_left.emit()
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_entered.emit(event.reason())

    def focusNextPrevChild(self, forward: bool) -> bool:
        self.tab_pressed.emit()
        return super().focusNextPrevChild(forward)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().viewportEvent(event)
        engine = self.model.engine
        tile = engine.tile_at(*self.board_point(QPointF(event.pos())))
        if tile is None or engine.paused:
            QToolTip.hideText()
        else:
            tip, rect = self.probabilities.tip(tile), self._view_rect([Area.of(tile, engine.rules)])
            QToolTip.showText(event.globalPos(), plain_tip(tip), self.viewport(), rect)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_highlights()  # The words that go with them may just have taken some room.
        self.placed.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()  # Shifted pixels could leave a seam at a fractional scale.
        self.placed.emit()

    def _on_probabilities_changed(self) -> None:
        """New ones come within a frame as a rule, and wiping the old first would only flicker."""
        if self.probabilities.is_on and self.probabilities.percents is None:
            if not self._grace.isActive():
                self._grace.start()
        else:
            self._grace.stop()
            self.viewport().update()

    def _scene_rect(self, area: Area) -> QRectF:
        pitch = self.item.pitch
        width, height = area.right - area.left + 1, area.bottom - area.top + 1
        return QRectF(area.left * pitch, area.top * pitch, width * pitch, height * pitch)

    def _on_tiles_changed(self, areas: list[Area]) -> None:
        """A live game's tiles go to the screen at once, before any stat is worked out."""
        if self.model.policy.is_live and not self.model.is_replacing:
            self.viewport().repaint(self._view_rect(areas))
        else:
            self.viewport().update(self._view_rect(areas))

    def _view_rect(self, areas: list[Area]) -> QRect:
        rect = QRectF()
        for area in areas:
            rect |= self._scene_rect(area)
        return self.viewportTransform().mapRect(rect).toAlignedRect().adjusted(-1, -1, 1, 1)
