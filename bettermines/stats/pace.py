"""How far a game had got at each moment, and how far ahead of another game that puts it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

from bettermines.game.engine import Engine, Status
from bettermines.game.recording import Recording

Pace = list[tuple[int, int]]
"""The time in milliseconds, and how much was cleared by then, at each gain. It begins (0, 0)."""

SPLITS = (25, 50, 75, 100)
"""In per cent of the board."""

_TIME, _CLEARED = itemgetter(0), itemgetter(1)


class Progress(NamedTuple):
    cleared: int
    total: int


class Split(NamedTuple):
    """When each of two games had cleared so much. None for one that never did."""

    percent: int
    own_ms: int | None
    other_ms: int | None

    @property
    def lead_ms(self) -> int | None:
        return None if self.own_ms is None or self.other_ms is None else self.other_ms - self.own_ms


def by_3bv(engine: Engine) -> Progress:
    layout = engine.layout
    return _progress(engine, engine.counters.solved_3bv, layout.total_3bv if layout else 1)


def by_tiles(engine: Engine) -> Progress:
    """Unlike 3BV, it tells nothing that the player cannot see."""
    return _progress(engine, engine.counters.tiles_revealed, len(engine.tiles) - engine.rules.mines)


def _progress(engine: Engine, cleared: int, total: int) -> Progress:
    """Only a win reaches the total: a chord can open the last safe tile and a mine at once."""
    return Progress(total if engine.status is Status.WON else min(cleared, total - 1), total)


def add_gain(pace: Pace, engine: Engine, measure: Callable[[Engine], Progress]) -> None:
    """Bring the pace of a game up to its latest event."""
    if (cleared := measure(engine).cleared) > pace[-1][1]:
        pace.append((engine.elapsed_ms(), cleared))


def recorded_pace(recording: Recording, measure: Callable[[Engine], Progress]) -> Pace:
    engine, pace = Engine(recording.rules, recording.layout), [(0, 0)]
    for _place in engine.feed_all(recording.log.as_array()):
        add_gain(pace, engine, measure)
    return pace


def scaled_to(pace: Pace, total: int) -> Pace:
    """A win on another board, as the same shares of a board with this total."""
    whole = max(pace[-1][1], 1)
    return [(time_ms, cleared * total // whole) for time_ms, cleared in pace]


def cleared_at(pace: Pace, time_ms: int) -> int:
    return pace[bisect_right(pace, time_ms, key=_TIME) - 1][1]


def time_to_clear(pace: Pace, amount: int) -> int | None:
    """When at least so much was cleared, or None if it never was."""
    place = bisect_left(pace, amount, key=_CLEARED)
    return pace[place][0] if place < len(pace) else None


def lead_ms(own: Pace, other: Pace, now_ms: int) -> int | None:
    """How much earlier `own` got as far as it is, or None if `other` never got so far.

    It is never more than a gain made now would leave, so it runs down while the player waits.
    """
    since, cleared = own[-1]
    reached, passed = time_to_clear(other, cleared), time_to_clear(other, cleared + 1)
    if reached is None:
        return None
    return reached - since if passed is None else min(reached - since, passed - now_ms)


def splits(own: Pace, other: Pace, total: int) -> list[Split]:
    amounts = {percent: -(-total * percent // 100) for percent in SPLITS}
    return [
        Split(percent, time_to_clear(own, amount), time_to_clear(other, amount))
        for percent, amount in amounts.items()
    ]
