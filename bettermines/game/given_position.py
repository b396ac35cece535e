"""A position without a game behind it: set up by hand, pasted, or read from a picture."""

from dataclasses import dataclass, replace
from enum import Flag, auto

from bettermines.core.tiles import COVERED, FLAG, WRONG_FLAG
from bettermines.game.rules import Size
from bettermines.i18n import _

MAX_SIDE = 250
"""The most rows or columns that a position may have."""

_ALLOWED = bytes(range(FLAG + 1))
_FROM_GAME = bytes(
    face if face <= FLAG else FLAG if face == WRONG_FLAG else COVERED for face in range(256)
)


class Edge(Flag):
    NONE = 0
    TOP = auto()
    RIGHT = auto()
    BOTTOM = auto()
    LEFT = auto()

    @property
    def names(self) -> list[str]:
        """As files and the command line write them."""
        return [str(edge.name).lower() for edge in self]


@dataclass(frozen=True)
class GivenPosition:
    """What a player sees. Its numbers may conflict; any other fault raises a `ValueError`."""

    rows: int
    cols: int
    mines: int | None
    """All that the board holds, flagged or not. None if unknown."""
    tiles: bytes
    """Row by row: a number from 0 to 8, `COVERED` or `FLAG`. A flag is only an opinion."""
    cut_edges: Edge = Edge.NONE
    """Where the board goes on out of sight. With any, `mines` must be None."""

    def __post_init__(self) -> None:
        check_sides(self.rows, self.cols)
        if len(self.tiles) != self.rows * self.cols or self.tiles.translate(None, _ALLOWED):
            text = _("its tiles do not fit a board of {cols}×{rows}")
            raise ValueError(text.format(cols=self.cols, rows=self.rows))
        if self.mines is not None and self.cut_edges:
            raise ValueError(_("a cropped board cannot have a mine total"))
        if self.mines is not None and not 0 <= self.mines <= len(self.tiles):
            text = _("a board of {cols}×{rows} cannot hold {mines} mines")
            raise ValueError(text.format(cols=self.cols, rows=self.rows, mines=self.mines))

    @classmethod
    def covered(cls, rows: int, cols: int, mines: int | None) -> "GivenPosition":
        check_sides(rows, cols)
        return cls(rows, cols, mines, bytes([COVERED]) * (rows * cols))

    @classmethod
    def of_game(cls, tiles: bytes | bytearray, size: Size) -> "GivenPosition":
        """From an engine's tiles. Question marks and the mines that a loss shows are covered."""
        return cls(*size, bytes(tiles).translate(_FROM_GAME))

    def with_tile(self, tile: int, face: int) -> "GivenPosition":
        return replace(self, tiles=self.tiles[:tile] + bytes([face]) + self.tiles[tile + 1 :])


def check_sides(rows: int, cols: int) -> None:
    if not (0 < rows <= MAX_SIDE and 0 < cols <= MAX_SIDE):
        text = _("a position can have 1 to {most} tiles a side, and this one is {cols}×{rows}")
        raise ValueError(text.format(most=MAX_SIDE, cols=cols, rows=rows))
