"""Finds the shortest way from a supposition about one tile to a number that cannot be met.

Every step is one comparison. Some numbers, the takers, need mines. Others, the givers, can put no
more than their own mines in the tiles that the two sides share. The rest must lie in the takers'
own tiles. So only so many of those can be safe or of the givers' own be mines, and when that limit
is reached, all the others are settled. One number alone is a comparison with an empty side.

A fact is a bit: that a tile is safe, or that it is a mine. Where comparisons alone reach no
contradiction, both cases of one more tile are gone through.
"""

import heapq
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bettermines.coach.constraints import TooComplexError
from bettermines.coach.position import Clue, tiles_of

_COSTS = {1: 4, 2: 10, 3: 15}
"""How hard a step is to follow, by its count of numbers. Two single numbers beat a pair."""
_CASES_COST = 8
_MOST_CASE_TILES = 3
_MOST_WAYS = 24
"""Of the ways of one cost, only so many are followed: those that have settled the most tiles."""
_CONTRADICTION = -1
_MOST_WORK = 150_000
"""Comparisons looked at."""


class Comparison(NamedTuple):
    givers: tuple[Clue, ...]
    takers: tuple[Clue, ...]


class Supposition(NamedTuple):
    tile: int
    is_mine: bool


class Otherwise(NamedTuple):
    """The latest supposition that still stands has failed, so its tile is the opposite."""

    failed: Supposition


Inference = Comparison | Supposition | Otherwise


class Refutation(NamedTuple):
    cost: int
    inferences: tuple[Inference, ...]
    """The last is a comparison that cannot be met."""


class _Limit(NamedTuple):
    facts: int
    most: int
    """No more of the facts than this can be true."""
    numbers: int
    """A bit for each number that it compares."""
    comparison: Comparison


def refute(clues: Sequence[Clue], supposition: Supposition) -> Refutation:
    """The clues must rule the supposition out. Raises `TooComplexError` past a bound of work."""
    search = _Search(clues)
    cost, inferences = search.refute(search.fact(*supposition))
    return Refutation(cost, (supposition, *inferences))


class _Search:
    def __init__(self, clues: Sequence[Clue]) -> None:
        tiles = sorted(tiles_of(clues))
        self._safe_bits = {tile: 1 << 2 * place for place, tile in enumerate(tiles)}
        self._all_safe = sum(self._safe_bits.values())
        self._number_bits = {clue: 1 << place for place, clue in enumerate(clues)}
        self._limits = list(map(self._limit, _comparisons(clues)))
        self._work = 0

    def fact(self, tile: int, is_mine: bool) -> int:
        return self._safe_bits[tile] << is_mine

    def refute(self, known: int) -> Refutation:
        if (settled := self._settle(known)) == _CONTRADICTION:
            return self._by_comparisons(known)
        # Of each open tile, how many of its two cases fail without more cases.
        failures = {
            tile: sum(self._settle(settled | fact) == _CONTRADICTION for fact in (safe, safe << 1))
            for tile, safe in self._safe_bits.items()
            if not settled & (safe | safe << 1)
        }
        most = max(failures.values())
        tiles = [tile for tile, count in failures.items() if count == most]
        tried = tiles[: _MOST_CASE_TILES if most == 2 else 1]
        return min((self._by_cases(known, tile) for tile in tried), key=lambda found: found.cost)

    def _by_cases(self, known: int, tile: int) -> Refutation:
        case = Supposition(tile, True)
        mine, safe = (self.refute(known | self.fact(tile, is_mine)) for is_mine in (True, False))
        inferences = case, *mine.inferences, Otherwise(case), *safe.inferences
        return Refutation(mine.cost + safe.cost + _CASES_COST, inferences)

    def _by_comparisons(self, start: int) -> Refutation:
        """Dijkstra's algorithm, over sets of facts."""
        waiting: list[tuple[int, int, int, int, tuple[Comparison, ...]]] = [(0, 0, 0, start, ())]
        order, seen, followed = itertools.count(1), set[int](), Counter[int]()
        while waiting:
            cost, _rank, _order, known, way = heapq.heappop(waiting)
            if known == _CONTRADICTION:
                return Refutation(cost, way)
            if known in seen or followed[cost] == _MOST_WAYS:
                continue
            seen.add(known)
            followed[cost] += 1
            for limit, after in self._steps(known):
                more = cost + _COSTS[limit.numbers.bit_count()]
                entry = more, -after.bit_count(), next(order), after, (*way, limit.comparison)
                heapq.heappush(waiting, entry)
        raise TooComplexError

    def _settle(self, known: int) -> int:
        """All that comparisons lead to."""
        while known != _CONTRADICTION and (step := next(self._steps(known), None)):
            _limit, known = step
        return known

    def _steps(self, known: int) -> Iterator[tuple[_Limit, int]]:
        """The limits that settle a tile or are broken, each with what is known after it."""
        self._work += len(self._limits)
        if self._work > _MOST_WORK:
            raise TooComplexError
        speak_alone = 0
        for limit in self._limits:
            facts, most, numbers, _comparison = limit
            if (count := (facts & known).bit_count()) < most:
                continue
            if numbers.bit_count() == 1:
                speak_alone |= numbers
            elif numbers & speak_alone:  # Comparing such a number would only puzzle the reader.
                continue
            if count > most:
                yield limit, _CONTRADICTION
            elif (after := known | self._opposites(facts & ~known)) != known:
                yield limit, after

    def _opposites(self, facts: int) -> int:
        return (facts & self._all_safe) << 1 | facts >> 1 & self._all_safe

    def _limit(self, comparison: Comparison) -> _Limit:
        givers, takers = comparison
        given, taken = tiles_of(givers), tiles_of(takers)
        facts = sum(self.fact(tile, tile in given) for tile in given ^ taken)
        most = len(taken - given) - need_of(takers) + need_of(givers)
        return _Limit(facts, most, sum(self._number_bits[c] for c in givers + takers), comparison)


def need_of(clues: Sequence[Clue]) -> int:
    return sum(clue.need for clue in clues)


def _comparisons(clues: Sequence[Clue]) -> Iterator[Comparison]:
    """Single numbers first; then each with one that it overlaps, or with two that lie apart."""
    for clue in clues:
        yield Comparison((clue,), ())
        yield Comparison((), (clue,))
    for clue in clues:
        near = [other for other in clues if other is not clue and other.unknown & clue.unknown]
        for other in near:
            yield Comparison((clue,), (other,))
        for one, other in itertools.combinations(near, 2):
            if one.unknown.isdisjoint(other.unknown):
                yield Comparison((clue,), (one, other))
                yield Comparison((one, other), (clue,))
