"""Whether mines can be placed to fit some numbers, and the fewest numbers that forbid it.

The numbers are taken one at a time. A state is the mines among those tiles that later numbers still
touch, and it holds, as bits, the totals of mines with which it can be reached.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bettermines.coach.position import Clue, tiles_of

_MOST_STATES = 2_000


class TooComplexError(Exception):
    """There are too many cases to go through."""


def supposing(tile: int, is_mine: bool) -> Clue:
    return Clue(-1, int(is_mine), frozenset((tile,)))


def totals(clues: Sequence[Clue]) -> int:
    """Bit `n` is set if `n` mines among the clues' tiles can fit them all. Neighbours should follow
    one another."""
    bits: dict[int, int] = {}
    masks = [sum(bits.setdefault(t, 1 << len(bits)) for t in clue.unknown) for clue in clues]
    later = [0] * len(masks)
    for place in range(len(masks) - 1, 0, -1):
        later[place - 1] = later[place] | masks[place]
    states, seen = {0: 1}, 0
    for clue, mask, keep in zip(clues, masks, later, strict=True):
        # Bits are given out in order, so a clue's new tiles are the next few.
        first, new = seen.bit_length(), (mask & ~seen).bit_count()
        seen |= mask
        before, states = states, {}
        for mines, counts in before.items():
            more = clue.need - (mines & mask).bit_count()
            for choice in _choices(new, more):
                key = (mines | choice << first) & keep
                states[key] = states.get(key, 0) | counts << more
        if len(states) > _MOST_STATES:
            raise TooComplexError
    return states.get(0, 0)


def fits_count(clues: Sequence[Clue], mines: int, covered: int) -> bool:
    """Whether so many mines in so many covered tiles, the clues' own among them, can fit them."""
    elsewhere = covered - len(tiles_of(clues))
    up_to_count = totals(clues) % (2 << mines)
    return bool(up_to_count >> max(mines - elsewhere, 0))


def forced_by(clues: Sequence[Clue]) -> tuple[frozenset[int], frozenset[int]]:
    """The tiles that must be safe, and those that must be mines."""
    tiles = tiles_of(clues)
    safe = frozenset(t for t in tiles if not totals([supposing(t, True), *clues]))
    return safe, frozenset(t for t in tiles - safe if not totals([supposing(t, False), *clues]))


def fewest(clues: Sequence[Clue], is_enough: Callable[[list[Clue]], bool]) -> list[Clue]:
    """A subset that is still enough, with none to spare. Later clues are dropped first."""
    needed = list(clues)
    for clue in reversed(clues):
        without = [other for other in needed if other is not clue]
        if is_enough(without):
            needed = without
    return needed


def rings_around(clues: Sequence[Clue], tile: int) -> list[list[Clue]]:
    """The clues that are linked to a tile, in rings: first those that touch it."""
    rings, reached, waiting = [], {tile}, list(clues)
    while ring := [clue for clue in waiting if not reached.isdisjoint(clue.unknown)]:
        waiting = [clue for clue in waiting if reached.isdisjoint(clue.unknown)]
        reached.update(*(clue.unknown for clue in ring))
        rings.append(ring)
    return rings


def ordered(clues: Sequence[Clue]) -> list[Clue]:
    """In an order that is fast for `totals`: group by group, each outwards from one tile."""
    line, waiting = [], list(clues)
    while waiting:
        group = [clue for ring in rings_around(waiting, min(waiting[0].unknown)) for clue in ring]
        line += group
        waiting = [clue for clue in waiting if clue not in group]
    return line


@lru_cache
def _choices(tiles: int, mines: int) -> list[int]:
    return [choice for choice in range(1 << tiles) if choice.bit_count() == mines]
