"""Paints one tile. Backgrounds are drawn here in whole pixels; the symbols on them are SVG.

An open tile carries the grid lines along its top and its left, so neighbours share one line.
"""

from abc import ABC, abstractmethod

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from bettermines.core import tiles
from bettermines.ui.theme import svg
from bettermines.ui.theme.theme import Theme

_SYMBOL_UNITS = 16


def grid_line(size: int) -> int:
    """How many pixels wide the grid is between tiles of this size."""
    return max(1, (size + 8) // 28)


def paint_tile(painter: QPainter, theme: Theme, size: int, face: int) -> None:
    art = _Classic if theme.art == "classic" else _Modern
    art(painter, theme, size).paint(face)


class _Art(ABC):
    def __init__(self, painter: QPainter, theme: Theme, size: int) -> None:
        self.painter = painter
        self.theme = theme
        self.line = grid_line(size)
        self.whole = QRect(0, 0, size, size)
        self.inside_grid = self.whole.adjusted(self.line, self.line, 0, 0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)

    def paint(self, face: int) -> None:
        own = self.from_sheet(face)
        if own is None:
            self.draw(face)
            return
        if face == tiles.COVERED:
            self.cover()
        elif face == 0:
            self.open_tile(self.theme.open)
        elif face == tiles.EXPLODED:
            self.open_tile(self.theme.blast)
        else:
            self.paint(tiles.COVERED if face in (tiles.FLAG, tiles.QUESTION) else 0)
        self.painter.drawImage(0, 0, own)

    def from_sheet(self, face: int) -> QImage | None:
        if not self.theme.sheet:
            return None
        from bettermines.ui.theme.sheet import tile_image  # Only a skin needs it.

        return tile_image(self.theme.sheet, face, self.whole.width())

    def draw(self, face: int) -> None:
        match face:
            case tiles.COVERED:
                self.cover()
            case tiles.FLAG:
                self.paint(tiles.COVERED)
                self.symbol("flag", self.theme.flag, self.whole)
            case tiles.QUESTION:
                self.paint(tiles.COVERED)
                self.character("question", self.theme.mine, self.whole)
            case tiles.EXPLODED:
                self.exploded()
            case tiles.MINE:
                self.mine()
            case tiles.WRONG_FLAG:
                self.wrong_flag()
            case 0:
                self.open_tile(self.theme.open)
            case _:
                self.paint(0)
                self.character(str(face), self.theme.digits[face - 1], self.inside_grid)

    def open_tile(self, colour: str) -> None:
        self.painter.fillRect(self.whole, QColor(self.theme.grid))
        self.painter.fillRect(self.inside_grid, QColor(colour))

    def source(self, name: str) -> str:
        return svg.read(f"tiles/{self.theme.art}/{name}")

    def symbol(self, name: str, colour: str, box: QRect) -> None:
        snap = svg.nearest_pixel(_SYMBOL_UNITS, box.width())
        svg.paint(self.painter, svg.fitted(self.source(name), snap, snap), colour, QRectF(box))

    @abstractmethod
    def cover(self) -> None: ...

    @abstractmethod
    def character(self, name: str, colour: str, box: QRect) -> None: ...

    @abstractmethod
    def exploded(self) -> None: ...

    @abstractmethod
    def mine(self) -> None: ...

    @abstractmethod
    def wrong_flag(self) -> None: ...


class _Modern(_Art):
    def cover(self) -> None:
        theme = self.theme
        self._rounded_tile(theme.shine, theme.covered, theme.shade)

    def character(self, name: str, colour: str, box: QRect) -> None:
        # The drawing's box runs from the cap height to the baseline, so both land on pixel edges.
        svg.paint(self.painter, self.source(name), colour, QRectF(_centred(box, 0.56)))

    def exploded(self) -> None:
        self.painter.fillRect(self.whole, QColor(self.theme.blast))
        self.symbol("mine", self.theme.on_blast, self.whole)

    def mine(self) -> None:
        self.paint(tiles.COVERED)
        self.symbol("mine", self.theme.mine, _centred(self.whole, 0.82))

    def wrong_flag(self) -> None:
        theme = self.theme
        self._rounded_tile(theme.open, theme.open, theme.open)
        self.symbol("flag", theme.outline, self.whole)
        self.symbol("cross", theme.blast, self.whole)

    def _rounded_tile(self, top: str, face: str, bottom: str) -> None:
        """A rounded tile on the seam colour, with an edge above and below its face."""
        line = self.line
        self.painter.setBrush(QColor(self.theme.seam))
        self.painter.drawRect(self.whole)  # fillRect would make the first frame load QGradient.
        # Two lines of seam would take up too much of a small tile.
        far = line if self.whole.width() >= 20 else 0
        tile = self.whole.adjusted(line, line, -far, -far)
        radius = self.whole.width() / 9
        for colour, box in (
            (top, tile.adjusted(0, 0, 0, -tile.height() // 2)),
            (bottom, tile.adjusted(0, tile.height() // 2, 0, 0)),
            (face, tile.adjusted(0, far, 0, -far)),
        ):
            self.painter.setBrush(QColor(colour))
            self.painter.drawRoundedRect(box, radius, radius)


class _Classic(_Art):
    def cover(self) -> None:
        size = self.whole.width()
        bevel = max(1, round(size / 10))
        self.painter.fillRect(self.whole, QColor(self.theme.shade))
        self.painter.setBrush(QColor(self.theme.shine))
        self.painter.drawPolygon([QPointF(0, 0), QPointF(size, 0), QPointF(0, size)])
        face = self.whole.adjusted(bevel, bevel, -bevel, -bevel)
        self.painter.fillRect(face, QColor(self.theme.covered))

    def character(self, name: str, colour: str, box: QRect) -> None:
        # Characters are drawn 10 by 10, with stems 3 wide and bars 2 high. Rounding each edge
        # alone would give them unequal weights, so the weights are rounded instead.
        box = _centred(box, 0.53 if name == "question" else 0.61)
        side = box.width()
        stem, bar = round(side * 0.28), max(1, round(side * 0.2))
        left, top = (side - stem) // 2, (side - bar) // 2
        across = {0: 0, 3: stem, 3.5: left, 6.5: left + stem, 7: side - stem, 10: side}
        down: dict[float, int] = {0: 0, 2: bar, 4: top, 6: top + bar, 8: side - bar, 10: side}
        source = svg.fitted(self.source(name), svg.pinned(across), svg.pinned(down))
        svg.paint(self.painter, source, colour, QRectF(box))

    def exploded(self) -> None:
        self.open_tile(self.theme.blast)
        self.symbol("mine", self.theme.on_blast, self.inside_grid)

    def mine(self) -> None:
        self.paint(0)
        self.symbol("mine", self.theme.mine, self.inside_grid)

    def wrong_flag(self) -> None:
        self.mine()
        self.symbol("cross", self.theme.blast, self.inside_grid)


def _centred(box: QRect, fraction: float) -> QRect:
    """A square of about that fraction of the box's side, with equal whole margins."""
    margin = round(box.width() * (1 - fraction) / 2)
    return box.adjusted(margin, margin, -margin, -margin)
