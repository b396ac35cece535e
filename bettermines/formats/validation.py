"""Whether a game from outside is one that the engine can play. Checks raise `ValueError`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bettermines.game.engine import Engine
from bettermines.game.log import UNIT, Kind, inputs_among
from bettermines.game.recording import Recording
from bettermines.game.rules import Rules
from bettermines.i18n import _

MAX_TIME_MS = 2**40
MAX_POSITION = 2**24
"""A held button can be dragged far off the board, but not 65,536 tiles."""
MAX_TILE_SIZE = 4096 * UNIT
MAX_INPUTS_BEFORE_START = 20_000
"""They have to be played to find the first reveal, and a refusal must be quick."""


class FirstReveal(NamedTuple):
    tile: int
    time: int


def check_playable(recording: Recording) -> None:
    if recording.layout.size.mines != recording.rules.mines:
        raise ValueError(_("its board does not have the number of mines that its rules give"))
    events = recording.log.as_array()
    times, kinds, xs = events.T[:3]
    if not len(events):
        raise ValueError(_("it has no inputs"))
    if not np.isin(kinds, list(Kind)).all():
        raise ValueError(_("it has an unknown kind of input"))
    if times.min() < -MAX_TIME_MS or times.max() > MAX_TIME_MS:
        raise ValueError(_("a time in it is out of range"))
    if (times[1:] < times[:-1]).any():
        raise ValueError(_("its times run backwards"))
    if events[:, 2:].min() < -MAX_POSITION or events[:, 2:].max() > MAX_POSITION:
        raise ValueError(_("a position in it is far off the board"))
    sizes = xs[kinds == Kind.TILE_SIZE]
    if ((sizes < 1) | (sizes > MAX_TILE_SIZE)).any():
        raise ValueError(_("a tile size in it is out of range"))
    if not np.isin(xs[kinds == Kind.MARK_MODE], (0, 1)).all():
        raise ValueError(_("a change of Mark mode in it is neither on nor off"))
    if not np.isin(xs[kinds == Kind.QUESTION_MARKS], (0, 1)).all():
        raise ValueError(_("a change of question marks in it is neither on nor off"))
    if first_reveal(recording.rules, events).tile != recording.start:
        raise ValueError(_("its first reveal is not on its start tile"))


def first_reveal(rules: Rules, events: NDArray[np.int64]) -> FirstReveal:
    engine = Engine(rules)
    for _index, event in inputs_among(events, MAX_INPUTS_BEFORE_START):
        engine.feed(event)
        if engine.start is not None:
            return FirstReveal(engine.start, event.time)
    raise ValueError(_("it has no first reveal"))
