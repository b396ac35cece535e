"""Positions for every pattern, met while solving random boards. It needs no kernel."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random

from bettermines.coach.constraints import TooComplexError
from bettermines.coach.drills.draft import Draft, isolated
from bettermines.coach.drills.drill import AROUND, SIDE, TILES, Drill, Source
from bettermines.coach.hint import hint
from bettermines.coach.reason import Pattern

_FEWEST_MINES, _MOST_MINES = 10, 15
_MOST_COVERED = 36
_MOST_TO_COUNT = 12
"""The mine count is tried only when at most this many tiles are covered."""
_WALLS = {Pattern.ONE_TWO_ONE: ".*.*.", Pattern.ONE_TWO_TWO_ONE: "..**.."}
"""The covered side of the patterns that random boards seldom have."""

_Candidate = tuple[Collection[int], frozenset[int]]


def generate(each: int, random: Random) -> list[Drill]:
    """`each` drills of every pattern, no two alike."""
    drills: dict[bytes, Drill] = {}
    for count, pattern in enumerate(Pattern, 1):
        while len(drills) < count * each:
            with suppress(TooComplexError):
                if drill := _attempt(pattern, random):
                    drills.setdefault(drill.key, drill)
    return list(drills.values())


def _attempt(pattern: Pattern, random: Random) -> Drill | None:
    """One from a board at most, since a second would look the same."""
    draft = _walled(_WALLS[pattern], random) if pattern in _WALLS else _opened(random)
    for numbers, settled in _candidates(draft, pattern, random):
        if drill := isolated(draft, pattern, numbers, settled, Source.GENERATED, random):
            return drill
    return None


def _opened(random: Random) -> Draft:
    start = random.choice(TILES)
    unknown = [tile for tile in TILES if tile != start and tile not in AROUND[start]]
    return Draft(random.sample(unknown, random.randint(_FEWEST_MINES, _MOST_MINES)), unknown)


def _walled(wall: str, random: Random) -> Draft:
    first = random.randrange(1, SIDE - 3) * SIDE + random.randint(0, SIDE - len(wall))
    row = range(first, first + len(wall))
    clear = {tile + SIDE * down for tile in row for down in (1, 2)}
    rest = [tile for tile in TILES if tile not in clear and tile not in row]
    planted = [tile for tile, sign in zip(row, wall, strict=True) if sign == "*"]
    others = random.sample(rest, random.randint(_FEWEST_MINES, _MOST_MINES) - len(planted))
    return Draft([*planted, *others], [*rest, *row])


def _candidates(draft: Draft, wanted: Pattern, random: Random) -> Iterator[_Candidate]:
    """Solves the draft, and stops at each wanted deduction while it is the easiest left."""
    while draft.unknown:
        if findings := draft.plain_findings():
            for pattern, clues, safe, mines in random.sample(findings, len(findings)):
                # A blank is no exercise, and a board that has barely begun hides nothing.
                is_early = pattern is Pattern.ONE_NUMBER and len(draft.unknown) > _MOST_COVERED
                if pattern is wanted and AROUND[clues[0].tile] & draft.mines and not is_early:
                    yield [clue.tile for clue in clues], safe | mines
            draft.unknown -= {tile for found in findings for tile in found.safe | found.mines}
            continue
        if wanted not in (Pattern.CHAIN, Pattern.MINE_COUNT):
            return
        safe, mined = draft.certain()
        if not safe and len(draft.unknown) <= _MOST_TO_COUNT:
            safe, mined = draft.certain(by_count=True)
        if safe:
            step = hint(draft.position(safe, mined), min(safe)).steps[-1]
            if step.pattern is wanted:
                yield step.numbers, step.safe
        elif not (guesses := sorted(draft.unknown - draft.mines)):
            return
        draft.unknown -= safe | mined if safe else {random.choice(guesses)}
