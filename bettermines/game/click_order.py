"""From a set of chords to the clicks that clear the board, in an order that is easy to follow.

Chords and openings that touch are a group, which takes one reveal: at an opening, if it has one.
The pointer always goes to the nearest thing that is ready, but leans towards the end of the board
where it began, so that it seldom has to come back. A flag is placed when a chord first needs it.
"""

import numpy as np
from numpy.typing import NDArray

from bettermines import core
from bettermines.core.tiles import COVERED
from bettermines.game.field import Field
from bettermines.game.layout import Layout

Move = tuple[str, int, int]

_LEAN = 0.5
"""How much further away a tile seems, for each tile that it lies along the board's long side."""


def bordered(grid: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A flat copy with a border of one tile."""
    padded = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), np.bool_)
    padded[1:-1, 1:-1] = grid
    return padded.ravel()


def moves_for(layout: Layout, chorded: NDArray[np.bool_]) -> list[Move]:
    """The fewest moves that chord only from these numbers. They begin with a reveal."""
    tiles, groups, may_open = _targets(layout, chorded)
    rows, cols = np.divmod(tiles, chorded.shape[1])
    lean = _LEAN * (cols if chorded.shape[1] >= chorded.shape[0] else rows)
    is_chord_due, player = chorded.ravel()[tiles], _Player(layout)
    while len(ready := (may_open | (is_chord_due & player.is_open(tiles))).nonzero()[0]):
        row, col = player.pointer
        distances = np.sqrt((rows[ready] - row) ** 2 + (cols[ready] - col) ** 2)
        target = ready[(distances + lean[ready]).argmin()]
        if may_open[target]:
            may_open &= groups != groups[target]
            player.open(int(rows[target]), int(cols[target]))
        else:
            is_chord_due[target] = False
            player.chord(int(rows[target]), int(cols[target]))
    return player.moves


def _targets(
    layout: Layout, chorded: NDArray[np.bool_]
) -> tuple[NDArray[np.intp], NDArray[np.int32], NDArray[np.bool_]]:
    """The tiles that may be clicked, the group of each, and which of them may begin their group."""
    rows, cols = chorded.shape
    zeros, chords = layout.numbers == 0, chorded.ravel()
    members = bordered((zeros | chords).reshape(rows, cols))
    labels = np.full(len(members), -1, np.int32)
    count = core.find_groups(members.view(np.uint8), cols + 2, labels)
    groups = labels.reshape(-1, cols + 2)[1:-1, 1:-1].flatten()
    padded = bordered(chorded).reshape(-1, cols + 2)
    is_solved = np.any([padded[r : r + rows, c : c + cols] for r, c in np.ndindex(3, 3)], axis=0)
    unsolved = (layout.units >= layout.openings) & ~is_solved.ravel()
    groups[unsolved] = count + np.arange(np.count_nonzero(unsolved))
    tiles = np.flatnonzero(groups >= 0)
    return tiles, groups[tiles], zeros[tiles] | ~np.isin(groups[tiles], groups[zeros])


class _Player:
    def __init__(self, layout: Layout) -> None:
        self.moves: list[Move] = []
        self._size = layout.size
        self._tiles = bytearray([COVERED]) * layout.mines.size
        self._field = Field(layout, self._tiles, flood_opens_questions=False)
        self._flags: set[int] = set()

    @property
    def pointer(self) -> tuple[int, int]:
        return self.moves[-1][1:] if self.moves else (0, 0)

    def is_open(self, tiles: NDArray[np.intp]) -> NDArray[np.bool_]:
        return np.frombuffer(self._tiles, np.uint8)[tiles] < COVERED

    def open(self, row: int, col: int) -> None:
        self.moves.append(("open", row, col))
        self._field.open([row * self._size.cols + col])

    def chord(self, row: int, col: int) -> None:
        """Flag around a number and chord from it, unless that would open nothing."""
        around = self._size.around(row * self._size.cols + col)
        covered = {tile for tile in around if self._tiles[tile] == COVERED}
        mines = set(filter(self._field.is_mine, covered))
        if covered == mines:
            return
        while unflagged := sorted(mines - self._flags):
            mine = min(unflagged, key=self._squared_distance)
            self._flags.add(mine)
            self.moves.append(("flag", *divmod(mine, self._size.cols)))
        self.moves.append(("chord", row, col))
        self._field.open(sorted(covered - mines))

    def _squared_distance(self, tile: int) -> int:
        row, col = self.pointer
        return (tile // self._size.cols - row) ** 2 + (tile % self._size.cols - col) ** 2
