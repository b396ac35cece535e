"""A recorded game as the clicks that it counted, each with the position in which it was made."""

from enum import Enum, auto
from typing import NamedTuple

from bettermines.core.tiles import COVERED, FLAG, QUESTION
from bettermines.game.engine import Engine, Status
from bettermines.game.log import Kind, inputs_among
from bettermines.game.recording import Recording


class Act(Enum):
    REVEAL = auto()
    CHORD = auto()
    FLAG = auto()
    UNFLAG = auto()
    NOTHING = auto()


class Click(NamedTuple):
    act: Act
    tile: int
    targets: list[int]
    """The tiles that it set out to open."""
    before: bytes
    """What the tiles showed."""
    event: int
    """Its place in the log: so many events came before it."""
    time_ms: int
    solved_3bv: int
    """After it, and after the automatic moves that followed."""
    point: tuple[int, int] = 0, 0
    """Where the pointer was, as the log has it."""
    set_off: tuple[int, ...] = ()
    """For a flag, the tiles that automatic chords beside it set out to open."""

    @property
    def decided_tile(self) -> int:
        """The tile whose reason explains the click: the first that it opens, or else its own."""
        return self.targets[0] if self.targets else self.tile


def clicks_of(recording: Recording, engine: Engine) -> list[Click]:
    """As many as the game's total of clicks. `engine` is new, and is left at the game's end."""
    clicks: list[Click] = []
    before, last_right = bytes(engine.tiles), 0
    for place, event in inputs_among(recording.log.as_array()):
        tile = engine.tile_at(event.x, event.y) if event.kind < Kind.CANCEL else None
        rights, total = engine.counters.right_clicks, engine.counters.total_clicks
        chord = [] if tile is None else engine.chord_targets(tile)
        if event.kind == Kind.AUTO_CHORD and clicks and _sets_off(clicks[-1], event.x, engine):
            set_off = *clicks[-1].set_off, *engine.chord_targets(event.x)
            clicks[-1] = clicks[-1]._replace(set_off=set_off)
        engine.feed(event)
        counters = engine.counters
        if engine.status is Status.READY and not counters.total_clicks:
            clicks.clear()
        elif counters.right_clicks < rights:  # A right press has grown into a chord.
            del clicks[last_right]
            total -= 1
        if counters.total_clicks > total and tile is not None:
            last_right = len(clicks) if counters.right_clicks > rights else last_right
            act = _act(before[tile], engine.tiles[tile], bool(engine.changed))
            targets = {Act.REVEAL: [tile], Act.CHORD: chord}.get(act, [])
            time_ms, point = engine.elapsed_ms(), (event.x, event.y)
            clicks.append(Click(act, tile, targets, before, place, time_ms, 0, point))
        if clicks:
            clicks[-1] = clicks[-1]._replace(solved_3bv=counters.solved_3bv)
        if engine.is_over:
            break
        before = bytes(engine.tiles) if engine.changed else before
    return clicks


def _sets_off(click: Click, number: int, engine: Engine) -> bool:
    is_beside = number in engine.rules.size.around(click.tile)
    return click.act is Act.FLAG and is_beside and click.before[number] < COVERED


def _act(was: int, now: int, has_changed: bool) -> Act:
    if was < COVERED:
        return Act.CHORD if has_changed else Act.NOTHING
    if (was == FLAG) != (now == FLAG):
        return Act.UNFLAG if was == FLAG else Act.FLAG
    return Act.NOTHING if now in (COVERED, FLAG, QUESTION) else Act.REVEAL
