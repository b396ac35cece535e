"""A game as other programs record it, in pixels and raw buttons, and how it becomes one of ours."""

import hashlib
import uuid
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bettermines.core.tiles import EXPLODED
from bettermines.formats.errors import cut_short
from bettermines.formats.validation import MAX_POSITION, MAX_TIME_MS, first_reveal
from bettermines.game.engine import Engine, Status
from bettermines.game.layout import Layout
from bettermines.game.log import UNIT, Kind
from bettermines.game.recording import IMPORTED, MAX_STEP_BACK_MS, PlayedLog, Recording
from bettermines.game.rules import CLASSIC_NO_GUESS, KNOWN_BOARD, FirstClick, Rules
from bettermines.i18n import _, ngettext

MAX_RECORDS = 500_000
"""A file is read to its end before a fault there shows, and a refusal must be quick."""
SLACK_MS = 50
"""How far a stated time may be from the events', where both come from one fine clock."""

OUR_PROGRAM = "Better Minesweeper"
"""Our name in the files that we write."""

# Beside our own kinds, a raw replay may have these.
EARLY_FLAG, BOTH_DOWN, LEFT_TOGGLE, RIGHT_TOGGLE, MIDDLE_TOGGLE, MARKS_TOGGLE = range(100, 106)

_STOPPED_CLOCK_MS = range(998_000, 1_000_001)
"""What is stated by a clock that has stopped at 999 s."""
_RECURSIVE_MODES = range(11, 17)
_DOWNS = {
    LEFT_TOGGLE: Kind.LEFT_DOWN,
    RIGHT_TOGGLE: Kind.RIGHT_DOWN,
    MIDDLE_TOGGLE: Kind.MIDDLE_DOWN,
}
_PAIRS = {
    EARLY_FLAG: (Kind.RIGHT_DOWN, Kind.RIGHT_UP),
    BOTH_DOWN: (Kind.LEFT_DOWN, Kind.RIGHT_DOWN),
}


class RawReplay(NamedTuple):
    mines: NDArray[np.bool_]
    events: NDArray[np.int64]
    """A row for each: the time in ms, the kind, x and y."""
    tile_pixels: int = 16
    question_marks: bool = False
    player: str = ""
    started_at: datetime | None = None
    mode: int = 0
    """As EVF numbers it."""
    must_end: bool = False
    """The file implies a win or a loss, so a game that does not end means damage."""
    left_chords: bool = False
    """A left click on an open number chords."""
    stated_result: Status | None = None
    """What the file says of itself is only compared with what its events give."""
    stated_ms: int | None = None
    stated_3bv: int | None = None
    """Of the whole board."""
    slack_ms: int = 1_100
    """How far the stated time of a sound file can be from that of its events."""
    program: str = ""
    """In which it was played, with its version. Empty if the file does not say."""


def mode_of(recording: Recording) -> int:
    """What to tell other programs of how its board was made."""
    rules = recording.rules
    if rules.foreign_mode:
        return rules.foreign_mode
    return KNOWN_BOARD if recording.origin == "seeded" else CLASSIC_NO_GUESS * rules.no_guess


def record_starts(lengths: bytes, at: int) -> list[int]:
    """Where records begin, up to and including the first of length 0.

    `lengths` has for each byte of the file the length of a record that would begin there.
    """
    starts = []
    try:
        for _record in range(MAX_RECORDS + 1):
            starts.append(at)
            if not (length := lengths[at]):
                return starts
            at += length
    except IndexError:
        raise cut_short() from None
    raise too_long()


def kinds_of(codes: NDArray[np.int64], known: dict[int, int]) -> NDArray[np.int64]:
    table = np.full(256, -1, np.int64)
    table[list(known)] = list(known.values())
    kinds = table[codes]
    if (kinds < 0).any():
        raise unknown_event(int(codes[kinds < 0][0]))
    return kinds


def unknown_event(code: int) -> ValueError:
    return ValueError(_("it has an unknown event (code {code})").format(code=code))


def too_long() -> ValueError:
    text = _("it is too long for a replay (over {most:,} events)")
    return ValueError(text.format(most=MAX_RECORDS))


def recording_of(raw: RawReplay, fallback_date: datetime) -> Recording:
    """Needs the classic kernels. Raises `ValueError`."""
    rows, cols = raw.mines.shape
    rules = Rules(
        rows,
        cols,
        int(np.count_nonzero(raw.mines)),
        first_click_mode=FirstClick.ANY_SAFE,
        question_marks=raw.question_marks,
        chord_left_click=raw.left_chords,
        flood_opens_questions=True,
        foreign_mode=raw.mode,
    )
    if raw.mode in _RECURSIVE_MODES:
        text = _("it was played with recursive chords or flags (mode {mode})")
        raise ValueError(text.format(mode=raw.mode))
    if len(raw.events) > MAX_RECORDS:
        raise too_long()
    if not 1 <= raw.tile_pixels <= UNIT:
        text = ngettext(
            "its tiles are {pixels} pixel wide, and not 1 to {most}",
            "its tiles are {pixels} pixels wide, and not 1 to {most}",
            raw.tile_pixels,
        )
        raise ValueError(text.format(pixels=raw.tile_pixels, most=UNIT))
    events = _in_our_kinds(raw)
    start = first_reveal(rules, events).tile
    if np.abs(events[:, 0]).max() > MAX_TIME_MS:
        raise ValueError(_("a time in it is out of range"))
    stamps = events[:, 0].copy()
    _make_times_monotonic(events)
    layout = Layout(raw.mines)
    log, game, identity, clock = _play(rules, layout, events, raw.tile_pixels)
    if _restore_clock(events[:, 0], stamps, clock):
        log, game, _other_identity, clock = _play(rules, layout, events, raw.tile_pixels)
    _check_statements(raw, layout, game)
    return Recording(
        uuid=identity,
        started_at=raw.started_at or fallback_date,
        rules=rules,
        layout=layout,
        start=start,
        log=log,
        origin=IMPORTED,
        player=raw.player,
        is_dated=raw.started_at is not None,
        program=raw.program,
    )


def _check_statements(raw: RawReplay, layout: Layout, game: Engine) -> None:
    """Programs round their times and stop their clocks, so only plain disagreement counts."""
    ends, stated_ms, found_ms = (Status.WON, Status.LOST), raw.stated_ms, game.elapsed_ms()
    if raw.stated_3bv and raw.stated_3bv != layout.total_3bv:
        text = _("it is damaged: it states a 3BV of {stated}, and its board has {found}")
        raise ValueError(text.format(stated=raw.stated_3bv, found=layout.total_3bv))
    if game.status not in ends:
        if raw.must_end or raw.stated_result in ends:
            raise ValueError(_("it is cut short or damaged: its events do not finish the game"))
    elif raw.stated_result not in (None, game.status):
        raise ValueError(_("it is damaged: its events do not give the result that it states"))
    elif stated_ms and abs(stated_ms - found_ms) > raw.slack_ms:
        if stated_ms in _STOPPED_CLOCK_MS and found_ms > stated_ms:
            return
        text = _("it is damaged: it states a time of {stated} s, and its events take {found} s")
        raise ValueError(text.format(stated=stated_ms / 1000, found=found_ms / 1000))


def _in_our_kinds(raw: RawReplay) -> NDArray[np.int64]:
    is_pair = (raw.events[:, 1] == EARLY_FLAG) | (raw.events[:, 1] == BOTH_DOWN)
    events = np.repeat(raw.events, is_pair + 1, axis=0) if is_pair.any() else raw.events.copy()
    for column in events.T[2:]:
        # Rounding up keeps a point in its tile, and gives the same pixel when it is written again.
        np.clip(-(column * -UNIT // raw.tile_pixels), -MAX_POSITION, MAX_POSITION, out=column)
    kinds = events[:, 1]
    for kind, pair in _PAIRS.items():  # The engine ignores the press of a button that is down.
        places = np.flatnonzero(kinds == kind)
        kinds[places[::2]], kinds[places[1::2]] = pair
    switches = np.flatnonzero(kinds == MARKS_TOGGLE)
    events[switches, 1:] = Kind.QUESTION_MARKS, 0, 0
    events[switches, 2] = (np.arange(len(switches)) + 1 + raw.question_marks) % 2
    if (kinds >= LEFT_TOGGLE).any():
        kinds[:] = _without_toggles(kinds.tolist())
    return events


def _without_toggles(kinds: list[int]) -> list[int]:
    """A toggle is a press if its button was up. Each release is numbered one after its press."""
    held: set[int] = set()
    for place, kind in enumerate(kinds):
        if kind in _DOWNS:
            kind = kinds[place] = _DOWNS[kind] + (_DOWNS[kind] in held)
        if kind % 2:
            held.add(kind)
        else:
            held.discard(kind - 1)
    return kinds


def _make_times_monotonic(events: NDArray[np.int64]) -> None:
    """Some programs' times step back a little. Adjust moves, as clicks decide the game's time."""
    times = events[:, 0]
    clicks = np.where(events[:, 1] == Kind.MOVE, -MAX_TIME_MS, times)
    clicks = np.where(events[:, 1] == Kind.MOVE, MAX_TIME_MS, np.maximum.accumulate(clicks))
    next_click = np.minimum.accumulate(clicks[::-1])[::-1]
    times[:] = np.maximum.accumulate(np.minimum(times, next_click))


def _restore_clock(times: NDArray[np.int64], stamps: NDArray[np.int64], clock: list[int]) -> bool:
    """Give the events that start and stop the clock their own times. Returns whether any lacked it.

    They lose them to a press that is stamped a little after its release.
    """
    is_changed = False
    for place in clock:
        own = max(stamps[place], times[clock[0]]) if place > clock[0] else stamps[place]
        if 0 < times[place] - own <= MAX_STEP_BACK_MS:
            np.minimum(times[: place + 1], own, out=times[: place + 1])
            is_changed = True
    return is_changed


def _play(
    rules: Rules, layout: Layout, events: NDArray[np.int64], tile_pixels: int
) -> tuple[PlayedLog, Engine, str, list[int]]:
    """The log, the game, its UUID, and the indexes of the events that start and stop its clock.

    The UUID comes from the board and the times at which tiles opened or exploded. Those are times
    of clicks, which every conversion keeps, so a game has the same in any format. Histories hold
    these and find duplicates by them, so the calculation must never change. That is why it is
    made before `_restore_clock`.
    """
    first = events[0, 0], Kind.TILE_SIZE, tile_pixels * UNIT, 0
    last = events[-1, 0], Kind.ABANDON, 0, 0  # It means nothing to a game that has ended.
    whole, game = np.vstack((first, events, last)), Engine(rules, layout)
    opened: dict[int, int] = {}
    clock: list[int] = []
    for place in game.feed_all(whole):
        opened.setdefault(game.counters.tiles_revealed, game.elapsed_ms())
        if game.is_over if clock else game.start is not None:
            clock.append(place - 1)
    opened.pop(0, None)
    summary = f"{rules.rows} {rules.cols} {game.start} {opened} "
    if game.status is Status.LOST:
        summary += f"{game.tiles.find(EXPLODED)} {game.elapsed_ms()} "
    digest = hashlib.sha256(summary.encode() + layout.pack()).digest()
    log = PlayedLog.from_array(whole)
    log.game, log.played = game, len(log)
    return log, game, str(uuid.UUID(bytes=digest[:16], version=5)), clock
