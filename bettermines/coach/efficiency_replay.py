"""The fewest clicks as a recording, with a pointer that moves at a pace which can be followed."""

import math
from collections.abc import Iterable, Iterator
from uuid import NAMESPACE_OID, uuid5

from bettermines.game.log import UNIT, Event, InputLog, Kind, centre_of
from bettermines.game.recording import Recording
from bettermines.game.rules import Rules

_PRESS_MS = 110
_REST_MS = 130
_TRAVEL_MS = 130
"""To the next tile. A longer way takes longer by its square root, roughly as a hand does."""
_MOVE_EVERY_MS = 16
_BUTTONS = {
    "open": (Kind.LEFT_DOWN, Kind.LEFT_UP),
    "flag": (Kind.RIGHT_DOWN, Kind.RIGHT_UP),
    "chord": (Kind.LEFT_DOWN, Kind.LEFT_UP),
}


def solution_recording(game: Recording, moves: list[tuple[str, int, int]]) -> Recording:
    """These moves on that game's board, with flags allowed whatever its rules were.

    It keeps that game's start tile, wherever the moves begin: a board is no-guess only from there.
    """
    no_guess, grade = game.rules.no_guess, game.rules.no_guess_grade
    rules = Rules(*game.rules.size, chord_left_click=True, no_guess=no_guess, no_guess_grade=grade)
    uuid = str(uuid5(NAMESPACE_OID, f"{game.uuid} fewest clicks"))
    log = InputLog(_events(moves))
    return Recording(
        uuid,
        game.started_at,
        rules,
        game.layout,
        game.start,
        log,
        origin="seeded",
        grade=game.grade,
    )


def _events(moves: Iterable[tuple[str, int, int]]) -> Iterator[Event]:
    time, point = 0, None
    for action, row, col in moves:
        target = centre_of(row, col)
        (x, y), point = point or target, target
        travel_ms = _TRAVEL_MS * math.sqrt(math.dist((x, y), target) / UNIT)
        steps = math.ceil(travel_ms / _MOVE_EVERY_MS)
        for step in range(1, steps + 1):
            time += _MOVE_EVERY_MS
            share = (1 - math.cos(math.pi * step / steps)) / 2
            place = round(x + (target[0] - x) * share), round(y + (target[1] - y) * share)
            yield Event(time, Kind.MOVE, *place)
        down, up = _BUTTONS[action]
        yield Event(time, down, *target)
        yield Event(time + _PRESS_MS, up, *target)
        time += _PRESS_MS + _REST_MS
