"""EVF, the replay of Metasweeper. Versions 0 to 4 are read, and version 4 is written."""

import struct
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bettermines import __version__
from bettermines.formats.errors import cut_short
from bettermines.formats.foreign import buttons, raw_replay
from bettermines.formats.foreign.fields import (
    Cursor,
    check_size,
    numbers_at,
    signed_pairs,
    text_of,
    unix_moment,
    written_moment,
)
from bettermines.formats.foreign.raw_replay import (
    MAX_RECORDS,
    OUR_PROGRAM,
    SLACK_MS,
    RawReplay,
    too_long,
)
from bettermines.game.engine import Status
from bettermines.game.log import UNIT, Kind
from bettermines.game.recording import Recording
from bettermines.i18n import _

_WON, _NO_FLAGS, _CONVERTED, _MARKS_OFF = 0x80, 0x10, 0x08, 0x80
_RESTART, _ERROR, _TEXT, _WAIT = 81, 99, 201, 255
_METASWEEPER = "元"
_ROUNDING_MS = 2
_UNGUESSED = "big5", "shift-jis", "cp932"
"""Encodings that a converted file may state, and `text_of` does not try."""
_MOST_SIDE, _MOST_PIXELS = 255, 32_767
_STEP = struct.Struct(">BBhh")
_KINDS: dict[int, int] = dict(
    enumerate(
        (
            *range(Kind.MOVE, Kind.MIDDLE_UP + 1),
            *(raw_replay.EARLY_FLAG, raw_replay.BOTH_DOWN),
            *(raw_replay.LEFT_TOGGLE, raw_replay.RIGHT_TOGGLE, raw_replay.MIDDLE_TOGGLE),
        ),
        start=1,
    )
)
_LENGTHS = {
    **dict.fromkeys(_KINDS, _STEP.size),
    **dict.fromkeys((_RESTART, 82, 83, _ERROR), 2),
    **dict.fromkeys(range(100, 122), 4),
    200: 12,
    _WAIT: 3,
}
"""Of the events of version 4, but for the end and `_TEXT`."""
_LENGTH_TABLE = bytes(_LENGTHS.get(code, 0) for code in range(256))


class _Facts(NamedTuple):
    time_ms: int
    program: str
    converter: str | None
    """The program that made this file from another, if one did."""
    player: str
    started_at: datetime | None


def recognises(data: bytes) -> bool:
    """It has no signature, so this only says that it is worth a try."""
    at = 2 if data[0] < 3 else 3
    if data[0] > 4 or len(data) < at + 5:
        return False
    rows, cols, mines, pixels = Cursor(data, at).numbers("BBHB")
    return mines < rows * cols and pixels >= 5


def decode(data: bytes) -> RawReplay:
    """Files leave the bit for "question marks off" clear and yet have none, so it is not read."""
    cursor = Cursor(data)
    version, summary = cursor.numbers("BB")
    cursor.take(version >= 3)
    rows, cols, count, pixels, mode, three_bv = cursor.numbers("BBHBHH")
    check_size(rows, cols)
    facts = _read_facts_4(cursor, summary) if version == 4 else _read_facts(cursor)
    bits = np.unpackbits(np.frombuffer(cursor.take((rows * cols + 7) // 8), np.uint8))
    mines = bits[: rows * cols].reshape(rows, cols).astype(np.bool_)
    if np.count_nonzero(mines) != count:
        raise ValueError(_("its board does not have the number of mines that it states"))
    events, is_given_up = (
        _relative_events(cursor) if version == 4 else (_absolute_events(cursor), False)
    )
    is_ours = (facts.converter or facts.program).startswith(OUR_PROGRAM)
    is_original = facts.converter is None and facts.program.startswith(_METASWEEPER)
    # Others copy the time that Arbiter states, which can be wrong.
    is_copied = "Arbiter" in facts.program and not is_ours
    # Zeros read as the end of the list, and then leave bytes over or a blank checksum.
    ends_early = cursor.at < len(data) or data.endswith(bytes(32))
    is_finished = is_original and not is_given_up and _ends_on_a_click(events, facts.time_ms)
    slack_ms = _ROUNDING_MS if is_original and version == 4 else SLACK_MS
    return RawReplay(
        *(mines, events, pixels, False, facts.player, facts.started_at, mode),
        must_end=ends_early or is_finished,
        stated_result=Status.WON if summary & _WON else None,
        stated_ms=None if is_copied else facts.time_ms,
        stated_3bv=three_bv,
        slack_ms=0 if is_ours else slack_ms,
        program=facts.program,
    )


def _ends_on_a_click(events: NDArray[np.int64], time_ms: int) -> bool:
    """Whether the last event is a release at the stated time. Nothing else tells of a loss."""
    starts = events[events[:, 1] == Kind.LEFT_UP, 0]
    if not (time_ms and len(starts) and events[-1, 1] in (Kind.LEFT_UP, Kind.RIGHT_UP)):
        return False
    return bool(abs(events[-1, 0] - starts[0] - time_ms) <= _ROUNDING_MS)


def _read_facts(cursor: Cursor) -> _Facts:
    time_ms = cursor.number(3)
    texts = [cursor.until_zero() for _field in range(7 + (cursor.data[0] >= 2))]
    program, player, start = (text_of(texts[place]) for place in (0, 1, 4))
    return _Facts(time_ms, program, None, player, written_moment(start))


def _read_facts_4(cursor: Cursor, summary: int) -> _Facts:
    time_ms, start = cursor.numbers("I2xQ8x")
    program, converter, encoding = text_of(cursor.until_zero()), None, ""
    if summary & _CONVERTED:
        converter, encoding = text_of(cursor.until_zero()), text_of(cursor.until_zero())
    player, _token, _identifier = (cursor.until_zero() for _field in range(3))
    cursor.counted(2)
    # The stated encoding is only its converter's guess, and UTF-8 is never mistaken.
    if encoding.lower() in _UNGUESSED and text_of(player).encode() != player:
        with suppress(UnicodeError):
            player = player.decode(encoding).encode()
    return _Facts(time_ms, program, converter, text_of(player), unix_moment(start))


def _absolute_events(cursor: Cursor) -> NDArray[np.int64]:
    codes = np.frombuffer(cursor.data, np.uint8)[cursor.at :: 8][: MAX_RECORDS + 1]
    ends = np.flatnonzero((codes == 0) | (codes == 255))
    if not len(ends):
        raise too_long() if len(codes) > MAX_RECORDS else cut_short()
    table = cursor.table(int(ends[0]), 8)
    cursor.take(32 if cursor.number() == 0 else 0)
    times = table[:, 1:4] @ (1 << 16, 1 << 8, 1)
    places = table[:, 4::2] * 256 + table[:, 5::2]
    return np.column_stack((times, raw_replay.kinds_of(table[:, 0], _KINDS), places))


def _relative_events(cursor: Cursor) -> tuple[NDArray[np.int64], bool]:
    """The inputs, and whether an event says that the game was given up."""
    for _key in range(cursor.number(2)):
        cursor.until_zero()
    data, lengths = cursor.data, cursor.data.translate(_LENGTH_TABLE)
    found: list[int] = []
    while True:
        found += raw_replay.record_starts(lengths, cursor.at)
        cursor.at = found[-1]
        if len(found) > MAX_RECORDS + 1:
            raise too_long()
        if (code := cursor.number()) != _TEXT:
            break
        cursor.take(3)
        cursor.until_zero()
    if code:
        raise raw_replay.unknown_event(code)
    cursor.counted(2)
    starts = np.array(found[:-1], np.int64)
    heads = numbers_at(data, starts, ">u4").astype(np.int64)
    codes = heads >> 24
    times = np.where(codes == _WAIT, heads >> 8 & 0xFFFF, heads >> 16 & 0xFF).cumsum()
    is_input = codes <= max(_KINDS)
    places = signed_pairs(data, starts[is_input] + 2).cumsum(axis=0)
    kinds = raw_replay.kinds_of(codes[is_input], _KINDS)
    is_given_up = bool(((codes == _RESTART) | (codes == _ERROR)).any())
    return np.column_stack((times[is_input], kinds, places)), is_given_up


def encode(recording: Recording) -> bytes:
    """Raises a `ValueError` that says why, for a game that EVF cannot express."""
    rows, cols, count = recording.rules.size
    if max(rows, cols) > _MOST_SIDE or count > 0xFFFF:
        raise ValueError(_("EVF holds boards of up to {most} tiles a side").format(most=_MOST_SIDE))
    inputs, game = buttons.plain_inputs(recording, question_marks=False)
    pixels = min(max(_tile_pixels(recording), 5), 255, _MOST_PIXELS // max(rows, cols))
    time_ms, start = game.elapsed_ms(), round(recording.started_at.timestamp() * 10**6)
    if time_ms >= 2**32:
        raise ValueError(_("the game is too long for EVF"))
    mode = raw_replay.mode_of(recording)
    summary = _WON * (game.status is Status.WON) | _NO_FLAGS * (not game.has_flagged_a_mine)
    programs = _programs(recording)
    summary |= _CONVERTED if len(programs) > 1 else 0
    facts = rows, cols, count, pixels, mode, recording.layout.total_3bv, time_ms
    head = struct.pack(">BBBBBHBHHI", 4, summary, _MARKS_OFF, *facts)
    head += b"XX" + struct.pack(">QQ", max(start, 0), max(start + 1000 * time_ms, 0))
    for text in (*programs, recording.player, "", ""):
        head += text.encode() + b"\0"
    steps = _steps(buttons.in_pixels(inputs, recording.rules, pixels))
    return head + bytes(2) + recording.layout.pack() + bytes(2) + steps + bytes(3)


def _programs(recording: Recording) -> tuple[str, ...]:
    """Where it was played; and for another program's game, who converts it and in what encoding."""
    ours = f"{OUR_PROGRAM} {__version__}"
    # Only games from other programs' formats have this rule. Some were stored without a program.
    if recording.program.startswith(OUR_PROGRAM) or not recording.rules.flood_opens_questions:
        return (ours,)
    return recording.program or "Unknown", ours, "utf-8"


def _tile_pixels(recording: Recording) -> int:
    """As they were at the last change of size."""
    events = recording.log.as_array()
    sizes = events[events[:, 1] == Kind.TILE_SIZE, 2]
    return round(int(sizes[-1]) / UNIT) if len(sizes) else 16


def _steps(events: NDArray[np.int64]) -> bytes:
    steps = np.diff(events, axis=0, prepend=[(events[0, 0], 0, 0, 0)])
    steps[:, 1] = events[:, 1] + 1
    if len(steps) + ((steps[:, 0] + 0xFFFF - 0x100) // 0xFFFF).sum() > MAX_RECORDS:
        raise ValueError(_("the game is too long for EVF"))
    data = bytearray()
    for passed, code, dx, dy in steps.tolist():
        while passed > 0xFF:
            data += struct.pack(">BH", _WAIT, min(passed, 0xFFFF))
            passed -= min(passed, 0xFFFF)
        data += _STEP.pack(code, passed, dx, dy)
    return bytes(data)
