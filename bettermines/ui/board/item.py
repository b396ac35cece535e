"""Paints the whole board as one item: an item for each tile would take a gigabyte at 1000×1000."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from bettermines.core.tiles import COVERED, EXPLODED, FACE_COUNT, FLAG, MINE, WRONG_FLAG
from bettermines.game.log import UNIT
from bettermines.settings import STANDARD_TILE
from bettermines.ui.board.painting import SUPPOSED, BoardPainter, BoardState, Chances
from bettermines.ui.play.game_model import GameModel, Highlight
from bettermines.ui.play.probabilities import ProbabilityOverlay
from bettermines.ui.theme.marks import paint_pointer
from bettermines.ui.theme.sprites import tile_pixmap, tile_pixmaps
from bettermines.ui.theme.style import current_theme

if TYPE_CHECKING:
    from bettermines.game.given_position import Edge
    from bettermines.ui.board.trail import Trail

_BEFORE_LOSS = bytes.maketrans(bytes((MINE, EXPLODED, WRONG_FLAG)), bytes((COVERED, COVERED, FLAG)))


class BoardItem(QGraphicsItem):
    """Its coordinates are device pixels, so every tile starts on a whole one."""

    def __init__(self, model: GameModel, probabilities: ProbabilityOverlay) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.pitch = STANDARD_TILE
        self.cursor_tile: int | None = None
        self.is_cursor_hidden = False
        self.ghost_point: tuple[int, int] | None = None
        self.trail: Trail | None = None
        self.cut_edges: Edge | None = None
        self._model = model
        self._probabilities = probabilities
        self._bounds = QRectF()
        self._pixmaps: list[QPixmap] = []
        self._is_prepared = False

    def rebuild(self, pitch: int) -> None:
        """Follow a new board, tile size or theme."""
        self.prepareGeometryChange()
        rules = self._model.engine.rules
        self.pitch = pitch
        self._bounds = QRectF(0, 0, rules.cols * pitch, rules.rows * pitch)
        self._pixmaps = []

    def prepare(self) -> None:
        """Draw every kind of tile, so that no click has to."""
        self._pixmaps, self._is_prepared = tile_pixmaps(current_theme(), self.pitch), True

    def _pixmaps_needed(self) -> list[QPixmap]:
        """The window's first frame as a rule has only covered tiles, and waits for no others."""
        model = self._model
        if self._is_prepared or model.pressed or model.faces.count(COVERED) < len(model.faces):
            self.prepare()
        return self._pixmaps or [tile_pixmap(current_theme(), self.pitch, COVERED)] * FACE_COUNT

    def boundingRect(self) -> QRectF:
        return self._bounds

    def state(self) -> BoardState:
        """What the board shows now. Its faces may be the game's own, which change."""
        model, overlay, engine = self._model, self._probabilities, self._model.engine
        rows, cols = engine.rules.rows, engine.rules.cols
        if engine.paused:
            return BoardState(rows, cols, bytes([COVERED]) * (rows * cols))
        highlights, chances = model.highlights, None
        if engine.fatal_flag is not None:
            highlights = {engine.fatal_flag: Highlight.MINE, **highlights}
        if overlay.percents:
            chances = Chances(overlay.percents, overlay.guesses, overlay.is_after_game)
        marks = model.pressed, model.start_tile, chances, highlights, self.trail
        faces, pointer = self._shown_faces(), model.session.shown_point
        return BoardState(rows, cols, faces, *marks, pointer, self.cut_edges)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        state, pitch = self.state(), self.pitch
        board = BoardPainter(painter, current_theme(), pitch, state, option.exposedRect)
        board.paint(self._pixmaps or self._pixmaps_needed())
        if ghost := self.ghost_point:
            paint_pointer(painter, QPointF(*ghost) * (pitch / UNIT), pitch, self._bounds, True)
        is_hidden = self.is_cursor_hidden or state.pointer or self._model.engine.paused
        if self.cursor_tile is not None and not is_hidden:
            self._paint_cursor(painter, *divmod(self.cursor_tile, state.cols))

    def _shown_faces(self) -> bytes | bytearray:
        """A lost game's mines are hidden during a supposition, which takes no account of them."""
        model = self._model
        if model.engine.is_over and any(mark & SUPPOSED for mark in model.highlights.values()):
            return model.faces.translate(_BEFORE_LOSS)
        return model.faces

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
