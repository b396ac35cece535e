"""One position of a drill, in any of its eight rotations and reflections."""

from collections.abc import Iterable
from enum import Enum
from operator import itemgetter
from typing import NamedTuple

from bettermines.coach import chain_wording, pattern_wording
from bettermines.coach.hint import Hint
from bettermines.coach.position import Clue
from bettermines.coach.reason import Pattern, Reason
from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.rules import Size

SIDE = 8
TURNS = 8
TILES = range(SIDE * SIDE)
AROUND = [frozenset(Size(SIDE, SIDE, 0).around(tile)) for tile in TILES]


class Source(Enum):
    """Drill scores store these values, so they must never change."""

    GENERATED = "generated"
    LOSS = "loss"
    HESITATION = "hesitation"


class Drill(NamedTuple):
    """Its flags are right, and the player is told so."""

    pattern: Pattern
    source: Source
    mines: bytes
    """A 1 for each mine, row by row."""
    shown: bytes
    safe: frozenset[int]
    """Every covered tile that is provably safe. Only `MINE_COUNT` may use the count for that."""
    mined: frozenset[int]
    """Every unflagged tile that is provably a mine."""
    wants_mine: bool
    """The task is to flag a mine, as the deduction has no safe tile that makes a fair task."""
    why: Hint
    is_repeat: bool = False
    """The player missed it in an earlier round."""

    @property
    def answers(self) -> frozenset[int]:
        return self.mined if self.wants_mine else self.safe

    @property
    def mines_left(self) -> int:
        return sum(self.mines) - self.shown.count(FLAG)

    @property
    def key(self) -> bytes:
        """The same for all its rotations and reflections."""
        return key_of(self.shown)

    def turned(self, turn: int) -> "Drill":
        places = _PLACES[turn]
        shown = _moved(self.shown, places)

        def move(tiles: Iterable[int]) -> frozenset[int]:
            return frozenset(places[tile] for tile in tiles)

        def move_step(step: Reason) -> Reason:
            numbers = tuple(places[number] for number in step.numbers)
            return _reworded(step.renumbered(numbers, move), shown)

        return self._replace(
            mines=_moved(self.mines, places),
            shown=shown,
            safe=move(self.safe),
            mined=move(self.mined),
            why=Hint(tuple(map(move_step, self.why.steps))),
        )


def key_of(tiles: bytes) -> bytes:
    """The same for all rotations and reflections of a square."""
    return min(bytes(pick(tiles)) for pick in _PICKS)


def _reworded(step: Reason, shown: bytes) -> Reason:
    """Chains and pairs name their numbers by place, as in "the left 1", and turning moves them."""
    clues = []
    for number in step.numbers:
        near = AROUND[number]
        unknown = frozenset(tile for tile in near - step.given if shown[tile] >= COVERED)
        clues.append(Clue(number, shown[number] - len(near & step.given), unknown))
    if step.pattern is Pattern.CHAIN:
        target = min(step.safe | step.mines)
        return step._replace(
            chain=chain_wording.steps(clues, target, bool(step.mines), shown, SIDE)
        )
    if len(clues) == 2 and step.pattern is not Pattern.MINE_COUNT:
        return step._replace(text=pattern_wording.two_numbers(clues[0], clues[1], shown, SIDE))
    return step


def _place(tile: int, turn: int) -> int:
    row, col = divmod(tile, SIDE)
    row, col = SIDE - 1 - row if turn & 1 else row, SIDE - 1 - col if turn & 2 else col
    return col * SIDE + row if turn & 4 else row * SIDE + col


def _moved(tiles: bytes, places: list[int]) -> bytes:
    moved = bytearray(len(tiles))
    for place, value in zip(places, tiles, strict=True):
        moved[place] = value
    return bytes(moved)


_PLACES = [[_place(tile, turn) for tile in TILES] for turn in range(TURNS)]
_PICKS = [itemgetter(*places) for places in _PLACES]
