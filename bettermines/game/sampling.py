"""Boards in a 3BV range, by rejection sampling.

Whole boards are drawn just as they are without a range, until one is in it. No board is altered,
and the search gives up only between two tries, so the boards in the range keep their relative
chances. Work is counted in the solver's steps and not in time, so a seed gives the same board, or
the same refusal, on every computer.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bettermines import core
from bettermines.core.outcomes import STEPS
from bettermines.game.rules import Rules
from bettermines.game.solver import Job, NoBoardError, no_guess_mines
from bettermines.i18n import _

SEARCH_STEPS = 32_000_000
"""About half a second, and up to one on the largest boards."""
INSTANT_STEPS = 100_000
"""About 2 ms, which the UI thread can spend."""
_SURVEY_STEPS = SEARCH_STEPS // 3
_STEPS_A_CALL = 200
"""What calling a kernel from Python costs. A try also costs a step for each tile."""


class Draw(NamedTuple):
    mines: NDArray[np.bool_]
    """The next draw may overwrite it."""
    start: int
    grade: int | None
    three_bv: int


def draws(rules: Rules, start: int | None, seed: int, steps: int, job: Job) -> Iterator[Draw]:
    """Boards of any 3BV, until the steps are spent. The first is the seed's own.

    Without a `start`, each board has a random one.
    """
    size = rules.size
    mines = np.empty(size[:2], np.bool_)
    numbers, units = np.empty(size[:2], np.uint8), np.empty(size[:2], np.int32)
    tile, grade, cost = start or 0, None, _STEPS_A_CALL + size.tiles
    row, col = divmod(tile, size.cols)
    reach = rules.safe_reach(row, col)
    while steps >= cost and not job.is_cancelled:
        if start is None:
            tile = seed * size.tiles >> 63
            row, col = divmod(tile, size.cols)
            reach = rules.safe_reach(row, col)
        if rules.no_guess:
            control = job.allow()
            mines, grade = no_guess_mines(size, row, col, seed, rules.no_guess_grade, job)
            steps -= int(control[STEPS]) + 2 * _STEPS_A_CALL
        else:
            core.place_mines(mines, size.mines, row, col, reach, seed)
        yield Draw(mines, tile, grade, core.find_units(mines, numbers, units)[0])
        job.tries += 1
        steps -= cost
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**63  # Knuth's MMIX.


def first_in_range(rules: Rules, start: int | None, seed: int, steps: int, job: Job) -> Draw | None:
    includes = rules.three_bv_range.includes
    return next((d for d in draws(rules, start, seed, steps, job) if includes(d.three_bv)), None)


def survey(rules: Rules, job: Job) -> Counter[int]:
    """How many of a sample of boards have each 3BV, whatever the rules' range."""
    return Counter(draw.three_bv for draw in draws(rules, None, 1 << 62, _SURVEY_STEPS, job))


class RareRangeError(NoBoardError):
    def __init__(self, rules: Rules) -> None:
        if rules.no_guess:
            text = _("{range} is too rare on no-guess {difficulty} boards")
        else:
            text = _("{range} is too rare on {difficulty} boards")
        super().__init__(text.format(range=rules.three_bv_range.label, difficulty=rules.size.label))
