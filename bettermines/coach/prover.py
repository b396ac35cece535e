"""Finds the simplest reason for what is certain.

The solver says what is certain, and this says why. It works up from one number, to two, to a chain,
to the mine count, and goes back to one number whenever it has found more mines. The step that found
each mine is remembered, so that an explanation can first show the unflagged mines that it needs.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import numpy as np

from bettermines.coach import chain_wording, constraints, count_wording, pattern_wording, patterns
from bettermines.coach.constraints import TooComplexError, supposing
from bettermines.coach.patterns import Finding
from bettermines.coach.position import Clue, VisiblePosition, tiles_of
from bettermines.coach.reason import ChainStep, Pattern, Reason
from bettermines.coach.refutation import Supposition, refute

_MOST_CLUES = 1_000
"""On a huge board, only the nearest numbers are looked at."""
_MOST_CHAIN_TARGETS = 4
_MOST_LINKS = 60
_MOST_STEPS = 4
"""Beyond so many, the first steps of an explanation are shown as one."""
_TILES_PER_STEP = 4
"""In choosing an explanation, one more step costs as much as this distance in tiles."""


class Prover:
    """Use it for one question."""

    def __init__(
        self,
        position: VisiblePosition,
        near: int,
        doubted: int | None = None,
        clues: list[Clue] | None = None,
    ) -> None:
        """A flag that is provably right is a known mine, except on the tile `doubted`.

        `clues`, nearest first, saves looking at numbers that cannot matter.
        """
        self._position, self._near = position, near
        right_flags = np.flatnonzero(position.flagged & (position.chances == 1))
        self._known = set(right_flags.tolist()) - {doubted}
        self._found: dict[int, Finding] = {}
        """The step that found each unflagged mine, in the order of finding."""
        self._unreduced = {clue.tile: clue for clue in clues or position.clues(near, _MOST_CLUES)}
        self._clues = dict(self._unreduced)
        self._subtract(self._known)

    def steps_to_safe_tile(self) -> list[Reason]:
        """Steps that end in a safe tile. There must be one."""
        finding = self._search(lambda finding: bool(finding.safe))
        targets = self._position.by_distance(self._position.safe_tiles, self._near)
        return self._steps(finding or self._search_deeper(targets, False))

    def steps_to(self, tile: int) -> list[Reason]:
        """Steps that end in this tile, which must be certain."""
        finding = self._search(lambda finding: tile in finding.safe or tile in finding.mines)
        return self._steps(
            finding or self._search_deeper([tile], self._position.chances[tile] == 1)
        )

    def pattern_of(self, tile: int, is_mine: bool) -> Pattern:
        """That of the hardest of `steps_to`, without finding their words or the shortest chain."""
        if finding := self._search(lambda finding: tile in finding.safe or tile in finding.mines):
            steps = finding, *self._prerequisites(finding)
            return max((step.pattern for step in steps), key=lambda pattern: pattern.rank)
        with suppress(TooComplexError):
            if _links(list(self._clues.values()), tile, is_mine):
                return Pattern.CHAIN
        return Pattern.MINE_COUNT

    def steps_to_mine(self) -> list[Reason]:
        """One step to a mine that has no flag, if there is a simple one."""
        finding = self._search(lambda finding: bool(finding.mines))
        return self._steps(finding) if finding else []

    def _search(self, is_wanted: Callable[[Finding], bool]) -> Finding | None:
        """By one number, and else by two."""
        wanted: list[Finding] = []
        while True:
            findings = list(patterns.singles(self._clues.values()))
            if not (wanted or any(f.mines or is_wanted(f) for f in findings)):
                findings = patterns.pairs(self._clues, self._position.size.cols)
            wanted += filter(is_wanted, findings)
            # Single numbers go on to the end, since one more step may lead somewhere nearer.
            if wanted and (not findings or len(findings[0].clues) > 1):
                break
            if not self._learn(findings):
                break
        return min(wanted, key=self._effort, default=None)

    def _search_deeper(self, targets: Sequence[int], is_mine: bool) -> Finding:
        clues, chains = list(self._clues.values()), []
        touched = tiles_of(clues)
        for target in [tile for tile in targets if tile in touched][:_MOST_LINKS]:
            with suppress(TooComplexError):
                chains += self._chain(clues, target, is_mine)
            if len(chains) == _MOST_CHAIN_TARGETS:
                break
        if chains:
            return min(chains, key=lambda chain: (_proof_cost(chain), self._effort(chain)))
        if not self._position.has_total:  # So it is a chain, though too long to narrow down.
            linked = [clue for ring in constraints.rings_around(clues, targets[0]) for clue in ring]
            return _finding(Pattern.CHAIN, linked, targets[:1], is_mine)
        return self._by_count(clues, targets, is_mine)

    def _chain(self, clues: list[Clue], target: int, is_mine: bool) -> list[Finding]:
        if not (links := _links(clues, target, is_mine)):
            return []
        needed = constraints.fewest(links, lambda some: _forces(some, target, is_mine))
        return [_finding(Pattern.CHAIN, needed, [target], is_mine)]

    def _by_count(self, clues: list[Clue], targets: Sequence[int], is_mine: bool) -> Finding:
        covered = int(self._position.covered.sum()) - len(self._known)
        left, target = self._position.size.mines - len(self._known), targets[0]

        def is_enough(links: list[Clue]) -> bool:
            opposite = supposing(target, not is_mine)
            return not constraints.fits_count([opposite, *links], left, covered)

        with suppress(TooComplexError):
            if len(clues) <= 2 * _MOST_LINKS and is_enough(line := constraints.ordered(clues)):
                clues = constraints.fewest(line, is_enough)
                touched = tiles_of(clues)
                # The tiles that these numbers do not touch are all alike.
                alike = [target] if target in touched else [t for t in targets if t not in touched]
                return _finding(Pattern.MINE_COUNT, clues, alike, is_mine)
        # Too complex to narrow down. The solver has shown that the whole position forces it.
        everything = self._position.clues(target, len(self._position.tiles))
        self._unreduced = {clue.tile: clue for clue in everything}
        return _finding(Pattern.MINE_COUNT, everything, [target], is_mine)

    def _learn(self, findings: Iterable[Finding]) -> bool:
        new: dict[int, Finding] = {}
        for finding in sorted(findings, key=lambda finding: finding.pattern.rank):
            for mine in finding.mines:
                new.setdefault(mine, finding)
        self._found |= new
        self._known.update(new)
        self._subtract(set(new))
        return bool(new)

    def _subtract(self, mines: set[int]) -> None:
        for tile, need, unknown in list(self._clues.values()):
            if mines.isdisjoint(unknown):
                continue
            if rest := unknown - mines:
                self._clues[tile] = Clue(tile, need - len(unknown) + len(rest), rest)
            else:
                del self._clues[tile]

    def _given(self, finding: Finding) -> set[int]:
        if finding.pattern is Pattern.MINE_COUNT:
            return set(self._known)
        return {
            t for clue in finding.clues for t in self._unreduced[clue.tile].unknown - clue.unknown
        }

    def _prerequisites(self, finding: Finding) -> list[Finding]:
        """The steps that found the unflagged mines that it needs, in the order of finding."""
        needed: set[int] = set()
        waiting = [finding]
        while waiting:
            mines = (self._given(waiting.pop()) - needed) & self._found.keys()
            needed |= mines
            waiting += [self._found[mine] for mine in mines]
        if not needed:
            return []
        return list(dict.fromkeys(step for mine, step in self._found.items() if mine in needed))

    def _effort(self, finding: Finding) -> tuple[float, int]:
        away = self._position.distance(finding.safe or finding.mines, self._near)
        return len(self._prerequisites(finding)) * _TILES_PER_STEP + away, finding.pattern.rank

    def _steps(self, finding: Finding) -> list[Reason]:
        steps = [self._reason(step) for step in (*self._prerequisites(finding), finding)]
        if len(steps) <= _MOST_STEPS:
            return steps
        first, rest = steps[: 1 - _MOST_STEPS], steps[1 - _MOST_STEPS :]
        mines = frozenset(mine for step in first for mine in step.mines)
        together = Reason(
            max((step.pattern for step in first), key=lambda pattern: pattern.rank),
            tuple(dict.fromkeys(number for step in first for number in step.numbers)),
            frozenset(),
            mines,
            frozenset(mine for step in first for mine in step.given) - mines,
            mines,
            pattern_wording.summary(len(mines)),
        )
        return [together, *rest]

    def _reason(self, finding: Finding) -> Reason:
        pattern, clues, safe, mines = finding
        tiles, cols, given = self._position.tiles, self._position.size.cols, self._given(finding)
        chain: tuple[ChainStep, ...] = ()
        if pattern is Pattern.MINE_COUNT:
            left = self._position.size.mines - len(given)
            text = count_wording.mine_count(left, len(given & self._found.keys()), clues, safe)
        elif pattern is Pattern.CHAIN:
            text = chain_wording.summary(len(clues), bool(mines))
            chain = chain_wording.steps(clues, min(safe | mines), bool(mines), tiles, cols)
        elif len(clues) == 1:
            text = pattern_wording.one_number(clues[0], tiles[clues[0].tile])
        elif len(clues) == 2:
            text = pattern_wording.two_numbers(clues[0], clues[1], tiles, cols)
        else:
            text = pattern_wording.row(clues, bool(safe), tiles)
        is_pair = len(clues) == 2 and pattern not in (Pattern.CHAIN, Pattern.MINE_COUNT)
        focus = clues[0].unknown & clues[1].unknown if is_pair else safe | mines
        numbers = tuple(clue.tile for clue in clues)
        reason = Reason(pattern, numbers, safe, mines, frozenset(given), focus, text, chain)
        return reason._replace(is_one_at_a_time=is_pair and not clues[0].need)


def _forces(links: list[Clue], target: int, is_mine: bool) -> bool:
    return not constraints.totals([supposing(target, not is_mine), *links])


def _links(clues: list[Clue], target: int, is_mine: bool) -> list[Clue]:
    """The rings of numbers around the target, as far as it takes to settle it. Empty if none do."""
    links: list[Clue] = []
    for ring in constraints.rings_around(clues, target):
        links += ring
        if len(links) > _MOST_LINKS:
            break
        if _forces(links, target, is_mine):
            return links
    return []


def _proof_cost(chain: Finding) -> float:
    try:
        return refute(chain.clues, Supposition(min(chain.safe | chain.mines), not chain.mines)).cost
    except TooComplexError:
        return math.inf


def _finding(pattern: Pattern, clues: list[Clue], tiles: Iterable[int], are_mines: bool) -> Finding:
    safe, mines = ((), tiles) if are_mines else (tiles, ())
    return Finding(pattern, tuple(clues), frozenset(safe), frozenset(mines))
