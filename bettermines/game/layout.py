"""Where the mines are, and what follows from that alone."""

import numpy as np
from numpy.typing import NDArray

from bettermines import core
from bettermines.game.rules import Rules, Size
from bettermines.i18n import _


class Layout:
    """A mine layout with its numbers and units. The flat arrays go row by row."""

    def __init__(self, mines: NDArray[np.bool_]) -> None:
        self.mines = np.array(mines, np.bool_, order="C")
        numbers = np.empty(mines.shape, np.uint8)
        units = np.empty(mines.shape, np.int32)
        self.total_3bv, self.openings = core.find_units(self.mines, numbers, units)
        self.islands = core.count_islands(units, self.openings)
        self.numbers = numbers.ravel()
        self.units = units.ravel()
        self.numbered_tiles = int(np.count_nonzero(numbers) - np.count_nonzero(self.mines))
        self.zini: tuple[int, int] | None = None
        """ZiNi and H.ZiNi, or None until `count_zini` is called."""
        self.min_clicks: int | None = None
        """The fewest clicks that clear it, or None until they have been searched for."""

    @classmethod
    def deal(cls, rules: Rules, start: int, seed: int) -> "Layout":
        """The board that a seed gives under these rules, for a first click on tile `start`."""
        row, col = divmod(start, rules.cols)
        mines = np.empty((rules.rows, rules.cols), np.bool_)
        core.place_mines(mines, rules.mines, row, col, rules.safe_reach(row, col), seed)
        return cls(mines)

    @classmethod
    def unpack(cls, data: bytes, rows: int, cols: int) -> "Layout":
        if len(data) != (rows * cols + 7) // 8:
            text = _("the mine layout does not fit a board of {cols}×{rows}")
            raise ValueError(text.format(cols=cols, rows=rows))
        bits = np.unpackbits(np.frombuffer(data, np.uint8), count=rows * cols)
        return cls(bits.reshape(rows, cols).astype(np.bool_))

    @property
    def size(self) -> Size:
        rows, cols = self.mines.shape
        return Size(rows, cols, int(np.count_nonzero(self.mines)))

    def count_zini(self) -> tuple[int, int]:
        self.zini = core.zini(self.mines, False), core.zini(self.mines, True)
        return self.zini

    def pack(self) -> bytes:
        """One bit a tile, row by row, high bit first."""
        return np.packbits(self.mines).tobytes()
