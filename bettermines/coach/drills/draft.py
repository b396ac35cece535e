"""A small editable position, and how it becomes a drill of one deduction.

Any other deduction as easy as the wanted one is played out. If it would settle the wanted one's
tiles, one of its numbers becomes a flagged mine instead. The wanted one's numbers and the tiles
around them never change.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from random import Random

import numpy as np

from bettermines.coach import constraints, patterns
from bettermines.coach.constraints import TooComplexError, supposing
from bettermines.coach.drills.drill import AROUND, SIDE, TILES, Drill, Source
from bettermines.coach.hint import Hint, explain, hint
from bettermines.coach.patterns import Finding
from bettermines.coach.position import Clue, VisiblePosition, tiles_of
from bettermines.coach.reason import Pattern
from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.rules import Size

_MOST_STEPS = 3
_LONGEST_CHAIN = 5

_Tiles = frozenset[int]


class Draft:
    """Its numbers come from its mines, so they are always true. It needs no kernel."""

    def __init__(self, mines: Iterable[int], unknown: Iterable[int]) -> None:
        self.mines = set(mines)
        self.unknown = set(unknown)
        """Covered and unflagged. Every other tile is open, or a flagged mine."""

    def clues(self) -> dict[int, Clue]:
        numbers = {near for tile in self.unknown for near in AROUND[tile]}
        return {
            tile: Clue(tile, len(unknown & self.mines), unknown)
            for tile in sorted(numbers - self.unknown - self.mines)
            if (unknown := AROUND[tile] & self.unknown)
        }

    def plain_findings(self, *, of_pairs: bool = True) -> list[Finding]:
        """By one number, or else by two."""
        clues = self.clues()
        found = list(patterns.singles(clues.values()))
        return found if found or not of_pairs else patterns.pairs(clues, SIDE)

    def certain(self, *, by_count: bool = False) -> tuple[_Tiles, _Tiles]:
        """The provably safe tiles and mines. Raises `TooComplexError`."""
        clues = constraints.ordered(list(self.clues().values()))
        left = len(self.unknown & self.mines)

        def is_certain(tile: int) -> bool:
            opposite = [supposing(tile, tile not in self.mines), *clues]
            if by_count:
                return not constraints.fits_count(opposite, left, len(self.unknown))
            return not constraints.totals(opposite)

        found = frozenset(filter(is_certain, self.unknown if by_count else tiles_of(clues)))
        return found - self.mines, found & self.mines

    def position(self, safe: _Tiles, mined: _Tiles) -> VisiblePosition:
        """With these certain tiles. The solver is not asked: it doubts flags and uses the count."""
        faces = [FLAG if t in self.mines else len(AROUND[t] & self.mines) for t in TILES]
        shown = bytes(COVERED if t in self.unknown else faces[t] for t in TILES)
        doubtful = self.unknown - safe - mined
        chances = np.array([0.5 if t in doubtful else float(t in self.mines) for t in TILES])
        return VisiblePosition(shown, Size(SIDE, SIDE, len(self.mines)), chances)


def isolated(
    draft: Draft,
    pattern: Pattern,
    numbers: Collection[int],
    settled: _Tiles,
    source: Source,
    random: Random,
) -> Drill | None:
    """The drill in which these numbers settle these tiles, if nothing easier is left to do so."""
    original, draft = draft, Draft(draft.mines, draft.unknown)
    fixed = settled.union(numbers, *(AROUND[number] for number in numbers))
    while shortcuts := _shortcuts(draft, pattern, fixed, settled):
        harmless = {t for other in shortcuts for t in other.safe | other.mines} - fixed
        conflicts = [other for other in shortcuts if not fixed.isdisjoint(other.safe | other.mines)]
        if not conflicts:
            draft.unknown -= harmless
        elif spare := [clue.tile for clue in conflicts[0].clues if clue.tile not in fixed]:
            draft.mines.add(random.choice(spare))
        else:
            return None
    with suppress(TooComplexError):
        drill = _finished(draft, pattern, settled, source)
        if drill is None and pattern is Pattern.ONE_NUMBER and source is not Source.GENERATED:
            # Playing out the others has left too little. None was easier, so just flag their mines.
            draft = Draft(original.mines, original.unknown - (original.certain()[1] - settled))
            return _finished(draft, pattern, settled, source)
        return drill
    return None


def _shortcuts(draft: Draft, pattern: Pattern, fixed: _Tiles, settled: _Tiles) -> list[Finding]:
    def is_shortcut(finding: Finding) -> bool:
        tiles = finding.safe | finding.mines
        if finding.pattern is pattern and not tiles.isdisjoint(settled):
            return False
        # A deduction that is no easier, and cannot be removed, may stay.
        is_inside = all(clue.tile in fixed for clue in finding.clues) and not fixed.isdisjoint(
            tiles
        )
        return finding.pattern.rank < pattern.rank or not is_inside

    return list(
        filter(is_shortcut, draft.plain_findings(of_pairs=pattern is not Pattern.ONE_NUMBER))
    )


def _finished(draft: Draft, pattern: Pattern, settled: _Tiles, source: Source) -> Drill | None:
    safe, mined = draft.certain()
    if pattern is Pattern.MINE_COUNT:
        if safe:
            return None
        draft.unknown -= mined - settled
        safe, mined = draft.certain(by_count=True)
    if not settled <= safe | mined:
        return None
    position = draft.position(safe, mined)

    def teaches(why: Hint) -> bool:
        own = [s for s in why.steps if s.pattern is pattern and settled & (s.safe | s.mines)]
        is_brief = all(len(step.numbers) <= _LONGEST_CHAIN for step in why.steps)
        return bool(own) and why.pattern is pattern and is_brief and len(why.steps) <= _MOST_STEPS

    mines = bytes(tile in draft.mines for tile in TILES)
    tasks = [(False, hint(position, min(settled)))] if safe else []
    if source is not Source.GENERATED and settled & mined:
        tasks.append((True, explain(position, min(settled & mined))))
    for wants_mine, why in tasks:
        drill = Drill(pattern, source, mines, position.tiles, safe, mined, wants_mine, why)
        # A blind click must not be likely to hit.
        if teaches(why) and 2 * len(drill.answers) <= len(draft.unknown):
            return drill
    return None
