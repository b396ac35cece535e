"""One step of an explanation: some numbers, and the tiles that they settle."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from bettermines.i18n import N_, _


class Pattern(Enum):
    """Simplest first. Drill scores store these values, so they must never change."""

    ONE_NUMBER = N_("one number")
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    TWO_NUMBERS = N_("two numbers")
    CHAIN = N_("chain")
    MINE_COUNT = N_("mine count")

    @property
    def label(self) -> str:
        return _(_LABELS[self]) if self in _LABELS else self.value

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {pattern: rank for rank, pattern in enumerate(Pattern)}
_LABELS = {
    Pattern.ONE_NUMBER: N_("One number"),
    Pattern.TWO_NUMBERS: N_("Two numbers"),
    Pattern.CHAIN: N_("Chain"),
    Pattern.MINE_COUNT: N_("Mine count"),
}


class ChainStep(NamedTuple):
    """One step from a supposition to its contradiction. Nothing in it is proved."""

    text: str
    numbers: tuple[int, ...]
    focus: frozenset[int]
    """The covered tiles that its sentence points at."""
    safe: frozenset[int]
    """With `mines`, all that is supposed, or follows from that, once the step is made."""
    mines: frozenset[int]


class Reason(NamedTuple):
    """`numbers` and `given` alone force the conclusion; with the count, for `MINE_COUNT`."""

    pattern: Pattern
    numbers: tuple[int, ...]
    safe: frozenset[int]
    mines: frozenset[int]
    given: frozenset[int]
    """Mines that it takes as known: under a flag that is provably right, or shown a step before."""
    focus: frozenset[int]
    """The covered tiles that its sentence points at."""
    text: str
    chain: tuple[ChainStep, ...] = ()
    """For `CHAIN`, the steps that `text` sums up."""
    is_one_at_a_time: bool = False
    """It names two numbers, but the first needs no more mines, so each can be read alone."""

    def renumbered(
        self, numbers: tuple[int, ...], move: Callable[[frozenset[int]], frozenset[int]]
    ) -> "Reason":
        """The same step on another board. Its words and its chain are left as they are."""
        safe, mines, given, focus = map(move, (self.safe, self.mines, self.given, self.focus))
        return self._replace(numbers=numbers, safe=safe, mines=mines, given=given, focus=focus)
