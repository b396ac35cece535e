"""Uniform mine placement.

The tiles that may hold a mine are listed row by row, and a partial Fisher-Yates shuffle draws
from them: draw `i` takes the tile at `i + below(len - i)` and puts tile `i` in its place.
Released seeds depend on every detail of that.
"""

import numpy as np

from bettermines.core.jit import Bools, helper, kernel
from bettermines.core.splitmix import State, below, seeded


@helper
def scatter(mines: Bools, count: int, row: int, col: int, reach: int, random: State) -> None:
    rows, cols = mines.shape
    candidates = np.empty(rows * cols, np.int32)
    length = 0
    for r in range(rows):
        for c in range(cols):
            mines[r, c] = False
            if abs(r - row) > reach or abs(c - col) > reach:
                candidates[length] = r * cols + c
                length += 1
    for i in range(min(count, length)):
        drawn = i + below(random, length - i)
        tile = candidates[drawn]
        candidates[drawn] = candidates[i]
        mines[tile // cols, tile % cols] = True


@kernel("void(b1[:, ::1], i8, i8, i8, i8, u8)")
def place_mines(mines: Bools, count: int, row: int, col: int, reach: int, seed: int) -> None:
    """Fill a board with `count` mines, none within `reach` tiles of (row, col).

    A reach of 1 keeps the 3x3 clear, 0 the tile alone, and -1 nothing.
    """
    scatter(mines, count, row, col, reach, seeded(seed))
