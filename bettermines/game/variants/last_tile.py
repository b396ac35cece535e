"""Boards for Last Tile Remaining: every covered tile but one is a mine, and the numbers say which.

A number that does not touch the safe tile equals its covered neighbours, and so proves them all
mines. The covered tiles that no such number touches are *doubtful*. A number that does touch the
safe tile says that exactly one of its neighbours is safe. If one of those numbers has no doubtful
neighbour, it points at the safe tile alone, and the board is easy. If each has one, no number
settles anything more by itself, and the board is hard, provided that no set of doubtful tiles
could be the safe ones instead. Neither proof uses the mine count.

Sets of tiles are integers, with a bit for each tile, row by row.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from bettermines.core.tiles import COVERED
from bettermines.game.rules import Size

SIDES = 5, 6, 8, 10
_COVERED_TILES = {5: (8, 10), 6: (11, 13), 8: (18, 21), 10: (27, 31)}
_COVERED_TILES_HARD = {5: (11, 13), 6: (14, 17), 8: (23, 26), 10: (33, 37)}
_MIN_DECOYS = 2
"""This many mines must touch as many numbers as the safe tile does, or it would stand out."""


class Puzzle(NamedTuple):
    mines: bytes
    """1 for each mine, row by row."""
    shown: bytes
    answer: int
    clues: tuple[int, ...]
    """The numbers that touch the answer."""


class _HardPattern(NamedTuple):
    """What must be covered, and what open, around a tile for it to be hard to find."""

    covered: int
    opened: int


def make_puzzle(side: int, hard: bool, random: Random) -> Puzzle:
    """The answer's place is drawn first, so that no place is likelier for being easy to fit."""
    if side not in SIDES:
        raise ValueError(f"a board has one of {SIDES} tiles a side, not {side}")
    near, tiles = _neighbours(side), range(side * side)
    answer = random.choice(tiles)
    covered = _scatter(side, hard, answer, random)
    while not _is_fair(near, covered, answer, hard):
        covered = _scatter(side, hard, answer, random)
    mines = covered & ~(1 << answer)
    return Puzzle(
        bytes(mines >> tile & 1 for tile in tiles),
        bytes(COVERED if covered >> t & 1 else (near[t] & mines).bit_count() for t in tiles),
        answer,
        tuple(_each(near[answer] & ~covered)),
    )


def _scatter(side: int, hard: bool, answer: int, random: Random) -> int:
    """A random set of covered tiles, which `_is_fair` may reject."""
    covered, opened = 1 << answer, 0
    wanted = random.randint(*(_COVERED_TILES_HARD if hard else _COVERED_TILES)[side])
    if hard:
        covered, opened = random.choice(_hard_patterns(side, answer))
        # Such patterns around mines too, as far as there is room, or the answer's would stand out.
        for tile in random.sample(range(side * side), side):
            decoy = random.choice(_hard_patterns(side, tile))
            both = covered | decoy.covered
            if not both & (opened | decoy.opened) and both.bit_count() <= wanted:
                covered, opened = both, opened | decoy.opened
    taken = covered | opened
    free = [tile for tile in range(side * side) if not taken >> tile & 1]
    for tile in random.sample(free, max(wanted - covered.bit_count(), 0)):
        covered |= 1 << tile
    return covered


def _is_fair(near: tuple[int, ...], covered: int, answer: int, hard: bool) -> bool:
    mines, clues = covered & ~(1 << answer), near[answer] & ~covered
    if not clues or not all(near[clue] & mines for clue in _each(clues)):
        return False  # In a real game, a zero would have opened the answer.
    touched = [near[mine] & ~covered for mine in _each(mines)]
    if not all(touched):
        return False  # Only the mine count could decide a tile that touches no number.
    if sum(numbers.bit_count() >= clues.bit_count() for numbers in touched) < _MIN_DECOYS:
        return False
    doubtful = [numbers for numbers in touched if not numbers & ~clues]
    ambiguous = 0
    for numbers in doubtful:
        ambiguous |= numbers
    if hard:
        return ambiguous == clues and not _has_exact_cover(clues, doubtful)
    return ambiguous != clues


def _has_exact_cover(clues: int, doubtful: list[int]) -> bool:
    """Whether some doubtful tiles, each given as the clues it touches, touch every clue once."""
    first = clues & -clues
    return not clues or any(
        _has_exact_cover(clues & ~numbers, doubtful)
        for numbers in doubtful
        if numbers & first and not numbers & ~clues
    )


@cache
def _hard_patterns(side: int, tile: int) -> list[_HardPattern]:
    """Two doubtful tiles that between them touch all of this one's clues, and share one."""
    near, patterns = _neighbours(side), []
    ring = near[tile]
    others = [other for other in range(side * side) if other != tile and near[other] & ring]
    for one, two in combinations(others, 2):
        pair = 1 << one | 1 << two
        most = ring & (near[one] | near[two]) & ~pair
        whole = 1 << tile | pair | ring | near[one] | near[two]
        for clues in (most, *(most & ~(1 << clue) for clue in _each(most))):
            shared = clues & near[one] & near[two]
            if not (shared and clues & ~near[one] and clues & ~near[two]):
                continue
            covered = whole & ~clues
            if covered.bit_count() <= _COVERED_TILES_HARD[SIDES[0]][1]:
                patterns.append(_HardPattern(covered, clues))
    return patterns


@cache
def _neighbours(side: int) -> tuple[int, ...]:
    size = Size(side, side, 0)
    return tuple(sum(1 << near for near in size.around(tile)) for tile in range(size.tiles))


def _each(tiles: int) -> Iterator[int]:
    while tiles:
        lowest = tiles & -tiles
        yield lowest.bit_length() - 1
        tiles ^= lowest
