"""A position as the player sees it, and what is certain in it."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bettermines.core.tiles import COVERED, FLAG, SUPPOSED_SAFE
from bettermines.game import solver
from bettermines.game.rules import Size


class Clue(NamedTuple):
    """A number, less the mines that are known around it."""

    tile: int
    need: int
    unknown: frozenset[int]


def tiles_of(clues: Iterable[Clue]) -> frozenset[int]:
    """The undecided tiles that any of them touches."""
    return frozenset(tile for clue in clues for tile in clue.unknown)


class VisiblePosition:
    """It has no layout, so nothing built on it can use what is hidden. Needs the solver."""

    def __init__(
        self,
        tiles: bytes,
        size: Size,
        chances: NDArray[np.float64] | None = None,
        *,
        has_total: bool = True,
    ) -> None:
        """Without a total, `size.mines` means nothing and the `chances` must be given."""
        self.tiles, self.size, self.has_total = bytes(tiles), size, has_total
        self.view = solver.view_of(self.tiles, size)
        if chances is not None:
            self.chances = chances

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        """Of a mine, for each tile: 0 or 1 only if certain, and NaN if too complex to compute."""
        return solver.probabilities(self.view, self.size.mines).ravel()

    @cached_property
    def covered(self) -> NDArray[np.bool_]:
        return np.asarray(self.view.ravel() < 0)

    @cached_property
    def flagged(self) -> NDArray[np.bool_]:
        return np.asarray(np.frombuffer(self.tiles, np.uint8) == FLAG)

    @cached_property
    def safe_tiles(self) -> NDArray[np.intp]:
        """Those that are covered and provably safe, even under a flag."""
        return np.flatnonzero(self.covered & (self.chances == 0))

    def safest(self, near: int) -> int | None:
        """The least risky tile, and of equals the nearest. None if no chance is known."""
        chances = np.where(self.covered & ~np.isnan(self.chances), self.chances, 2)
        least = chances.min()
        return (
            self.by_distance(np.flatnonzero(chances < least + 1e-9), near)[0] if least < 1 else None
        )

    def risk(self, tiles: list[int]) -> float:
        """The chance that any of these is a mine: each one's, given that those before are not."""
        view, chances, survival = self.view.copy(), self.chances, 1.0
        for place, tile in enumerate(tiles):
            if chances[tile] == 1 or math.isnan(chances[tile]):
                return float(chances[tile])
            survival *= 1 - float(chances[tile])
            view.flat[tile] = SUPPOSED_SAFE
            if chances[tile] and place + 1 < len(tiles):
                chances = solver.probabilities(view, self.size.mines).ravel()
        return 1 - survival

    def is_cut_off(self, tile: int) -> bool:
        """Whether no safe tile touches the undecided tiles that numbers link with this one."""
        around, chances = self.size.around, self.chances
        seen, waiting = {tile}, [tile]
        while waiting:
            here = waiting.pop()
            for near in set(around(here)) - seen:
                if self.covered[near] and not chances[near] and self.covered[here]:
                    return False
                if 0 < chances[near] < 1 or (self.covered[here] and not self.covered[near]):
                    seen.add(near)
                    waiting.append(near)
        return True

    def clues(self, near: int, most: int) -> list[Clue]:
        """The numbers that touch covered tiles, nearest first, with no mine known yet."""
        rows, cols, _mines = self.size
        padded = np.zeros((rows + 2, cols + 2), np.bool_)
        padded[1:-1, 1:-1] = self.view < 0
        across = padded[:, :-2] | padded[:, 1:-1] | padded[:, 2:]
        touches = (across[:-2] | across[1:-1] | across[2:]).ravel() & ~self.covered
        tiles, around = self.tiles, self.size.around
        return [
            Clue(tile, tiles[tile], frozenset(t for t in around(tile) if tiles[t] >= COVERED))
            for tile in self.by_distance(np.flatnonzero(touches), near)[:most]
        ]

    def by_distance(self, tiles: NDArray[np.intp], near: int) -> list[int]:
        rows, cols = np.divmod(tiles, self.size.cols)
        row, col = divmod(near, self.size.cols)
        order = np.argsort((rows - row) ** 2 + (cols - col) ** 2, kind="stable")
        nearest: list[int] = tiles[order].tolist()
        return nearest

    def distance(self, tiles: Iterable[int], near: int) -> float:
        """To the nearest of some tiles."""
        cols = self.size.cols
        return min(math.dist(divmod(tile, cols), divmod(near, cols)) for tile in tiles)
