"""The waits that were long for this player, each with the deduction that ended it."""

import itertools
import math
import statistics
from typing import NamedTuple

from bettermines.coach.hint import Hint, explain
from bettermines.coach.moves import Act
from bettermines.coach.position import VisiblePosition
from bettermines.coach.ratings import Move, Rating
from bettermines.coach.reason import Pattern
from bettermines.game.rules import Size

TIMES_THE_PACE = 3
"""A hesitation is at least so many times as long as the game's median wait."""
SHORTEST_MS = 400
"""Less than this is the hand's travel, however fast the player."""
_MOST = 3
_FAR = 5


class Hesitation(NamedTuple):
    move: int
    """The index of the move that ended it."""
    waited_ms: int
    why: Hint | None
    """What that move needed. None if it was no deduction."""
    has_moved_on: bool
    """That move was easy and far away, so the time went on finding another place."""


def hesitations(moves: list[Move], size: Size) -> list[Hesitation]:
    """Of the waits between moves that changed the board, the longest first."""
    places = [place for place, move in enumerate(moves) if move.click.act is not Act.NOTHING]
    pairs = [(moves[earlier].click, later) for earlier, later in itertools.pairwise(places)]
    waits = [(moves[place].click.time_ms - last.time_ms, place, last.tile) for last, place in pairs]
    pace = statistics.median_low([wait[0] for wait in waits] or [0])
    found = []
    for waited_ms, place, last in sorted(waits, key=lambda wait: -wait[0])[:_MOST]:
        if waited_ms >= max(TIMES_THE_PACE * pace, SHORTEST_MS):
            why, tile = deduction(moves[place], size), moves[place].click.tile
            is_easy = why is not None and why.pattern is Pattern.ONE_NUMBER
            is_far = math.dist(divmod(last, size.cols), divmod(tile, size.cols)) >= _FAR
            found.append(Hesitation(place, waited_ms, why, is_easy and is_far))
    return found


def deduction(move: Move, size: Size) -> Hint | None:
    """What a certain move needed. None for any other."""
    if move.rating is not Rating.CERTAIN or move.remark:
        return None
    position, tile = VisiblePosition(move.click.before, size), move.click.decided_tile
    return explain(position, tile) if position.chances[tile] in (0, 1) else None
