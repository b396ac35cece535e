"""Paints the whole board as one item: an item for each tile would take a gigabyte at 1000×1000."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from bettermines.core.tiles import COVERED
from bettermines.settings import STANDARD_TILE
from bettermines.ui.game_model import GameModel
from bettermines.ui.look.sprites import tile_pixmaps
from bettermines.ui.look.style import current_theme
from bettermines.ui.look.tile_art import grid_line


class BoardItem(QGraphicsItem):
    """Its coordinates are device pixels, so every tile starts on a whole one."""

    def __init__(self, model: GameModel) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.pitch = STANDARD_TILE
        self.cursor_tile: int | None = None
        self._model = model
        self._bounds = QRectF()
        self._pixmaps: list[QPixmap] = []

    def rebuild(self, pitch: int) -> None:
        """Follow a new board, tile size or theme."""
        self.prepareGeometryChange()
        rules = self._model.engine.rules
        self.pitch = pitch
        self._bounds = QRectF(0, 0, rules.cols * pitch, rules.rows * pitch)
        self._pixmaps = []

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        engine, pitch = self._model.engine, self.pitch
        pixmaps = self._pixmaps = self._pixmaps or tile_pixmaps(current_theme(), pitch)
        exposed: QRectF = option.exposedRect
        cols = engine.rules.cols
        left, top = max(int(exposed.left()) // pitch, 0), max(int(exposed.top()) // pitch, 0)
        right = min(int(exposed.right()) // pitch + 1, cols)
        bottom = min(int(exposed.bottom()) // pitch + 1, engine.rules.rows)
        faces, draw = engine.faces, painter.drawPixmap
        hidden = bytes([COVERED]) * cols if engine.paused else None
        xs = range(left * pitch, right * pitch, pitch)
        for row in range(top, bottom):
            y = row * pitch
            for x, face in zip(xs, hidden or faces[row * cols + left : row * cols + right]):  # noqa: B905
                draw(x, y, pixmaps[face])
        for tile in self._model.pressed:
            draw(tile % cols * pitch, tile // cols * pitch, pixmaps[0])
        if not engine.paused:
            self._close_grid(painter, range(top, bottom), range(left, right))
        if self.cursor_tile is not None and not engine.paused:
            self._paint_cursor(painter, *divmod(self.cursor_tile, cols))

    def _close_grid(self, painter: QPainter, rows: range, cols: range) -> None:
        """Open tiles have grid lines at their top and left, so the far edges need their own."""
        engine, pitch = self._model.engine, self.pitch
        height, width, _ = engine.rules.size
        colour, line = QColor(current_theme().grid), grid_line(pitch)
        for row in rows if width - 1 in cols else ():
            if engine.tiles[(row + 1) * width - 1] < COVERED:
                painter.fillRect(width * pitch - line, row * pitch, line, pitch, colour)
        for col in cols if height - 1 in rows else ():
            if engine.tiles[(height - 1) * width + col] < COVERED:
                painter.fillRect(col * pitch, height * pitch - line, pitch, line, colour)

    def _paint_cursor(self, painter: QPainter, row: int, col: int) -> None:
        """A ring in the text colour, lined with its opposite to show on every tile."""
        theme, size = current_theme(), self.pitch
        x, y = col * size, row * size
        for colour, width in ((theme.text, max(size // 14, 2)), (theme.card, max(size // 28, 1))):
            for dx, dy, w, h in (
                (0, 0, size, width),
                (0, size - width, size, width),
                (0, 0, width, size),
                (size - width, 0, width, size),
            ):
                painter.fillRect(x + dx, y + dy, w, h, QColor(colour))
            x, y, size = x + width, y + width, size - 2 * width
