"""RAWVF, the text form of a replay: a header, the board, and a line for each event."""

import codecs
import re

import numpy as np
from numpy.typing import NDArray

from bettermines import __version__, core
from bettermines.formats.errors import cut_short, zeroed
from bettermines.formats.foreign import buttons, raw_replay
from bettermines.formats.foreign.fields import written_moment
from bettermines.formats.foreign.flooded_flags import without_flooded_flags
from bettermines.formats.foreign.raw_replay import MAX_RECORDS, OUR_PROGRAM, RawReplay, too_long
from bettermines.formats.foreign.rawvf_header import MODE_NAMES, Header
from bettermines.game.engine import Status
from bettermines.game.log import Kind
from bettermines.game.recording import Recording
from bettermines.game.rules import BEGINNER, MAX_SIDE
from bettermines.i18n import _
from bettermines.text_encoding import decode_text

_NAMES = "mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc"
"""In the order of our own kinds."""
_KINDS = np.full(2**16, -1, np.int8)
"""For each two-letter name, as a number."""
_KINDS[[int.from_bytes(name.encode()) for name in _NAMES]] = range(len(_NAMES))
_KINDS[int.from_bytes(b"mt")] = raw_replay.MARKS_TOGGLE
_RESULTS = {
    **dict.fromkeys((b"won", b"win"), Status.WON),
    **dict.fromkeys((b"lost", b"loss", b"boom", b"blast"), Status.LOST),
    **dict.fromkeys((b"nonstandard", b"abandoned"), Status.ABANDONED),
}

_SAVE_ONLY_ENDED_GAMES = re.compile(rb"arbiter|freesweeper|minesweeper (clone|x)\b")
_FLOOD_FLAGS = b"minesweeper online", b"llamasweeper"
"""These always have, though their earlier files do not say so."""

_HEADER_WITHIN = 65_536
_MOST_LINES = 2 * MAX_RECORDS
_MOST_STEP_BACK_MS = 1_000
_MOST_WAIT_MS = 1_500
"""From the last input of an unfinished game to its stated time, which may be a second too high."""

_FIRST_ROW = re.compile(rb"^[ \t]*[0*]+[ \t]*$", re.MULTILINE)
_RESULT = re.compile(rb"\n(?:[-\d.,]++[ \t]++)?(%b)[ \t]*+(?=\n)" % b"|".join(_RESULTS))
_ANOTHER_BOARD = re.compile(rb"\n(?:(?:board|width)[ \t]*+:|reset\b|local_blast\b)")


def recognises(data: bytes) -> bool:
    head = _plain(data[:8192])[:4096].partition(b"\0")[0].lower()
    keys = rb"(?m)^[ \t]*width[ \t]*:", rb"(?m)^[ \t]*height[ \t]*:"
    return all(re.search(key, head) for key in keys)


def decode(data: bytes) -> RawReplay:
    text = _plain(data)
    if 0 in text:
        raise zeroed()
    first_row = _FIRST_ROW.search(text, 0, _HEADER_WITHIN)
    if first_row is None:
        raise ValueError(_("it has no board"))
    header = Header(text[: first_row.start()])
    mode = header.mode()
    mines, end = _board(text, first_row.start(), header)
    events, other_lines = _events(text, end)
    if _ANOTHER_BOARD.search(other_lines):
        raise ValueError(_("it has more than one board"))
    if header.word("Program") == b"llamasweeper" and header.is_on("SuperClick"):
        events = _one_button_at_a_time(events)
    result = _stated_result(header, other_lines)
    is_given_up = result is Status.ABANDONED
    raw = RawReplay(
        mines,
        events,
        header.whole("SquareSize") if header.word("SquareSize") else 16,
        header.is_on("Marks" if header.word("Marks") else "QuestionMarks"),
        header.text("Player"),
        written_moment(header.text("Timestamp")),
        mode,
        must_end=not text.endswith(b"\n") or _must_end(header, events, is_given_up),
        left_chords=header.is_on("SuperClick"),
        stated_result=None if is_given_up else result,
        stated_ms=_stated_ms(header, events),
        stated_3bv=header.whole_if_any("BBBV"),
    )
    if (program := header.text("Program")) == OUR_PROGRAM:
        raw = raw._replace(slack_ms=raw_replay.SLACK_MS)
    elif program:
        raw = raw._replace(program=f"{program} {header.text('Version')}".strip())
    return without_flooded_flags(raw) if raw.tile_pixels and _floods_flags(header) else raw


def _plain(data: bytes) -> bytes:
    """With ASCII as single bytes, line feeds alone, and no byte order mark.

    The name is left to be decoded by itself: thousands of events would hide its few letters.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode_text(data).encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.replace(b"\r", b"" if b"\n" in data else b"\n")


def _board(text: bytes, at: int, header: Header) -> tuple[NDArray[np.bool_], int]:
    rows, cols = header.whole("Height"), header.whole("Width")
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        cause = _("its board is {cols}×{rows}, and a side can be 1 to {most} tiles")
        raise ValueError(cause.format(cols=cols, rows=rows, most=MAX_SIDE))
    row_pattern, tiles = re.compile(rb"\s*+([0*]{%d})[ \t]*(?=\n|\Z)" % cols), []
    for row in range(rows):
        if not (found := row_pattern.match(text, at)):
            if b"\n" not in text[at:].strip():
                raise cut_short()
            raise ValueError(_("row {row} is not {cols} of 0 and *").format(row=row + 1, cols=cols))
        tiles.append(found[1])
        at = found.end()
    if row_pattern.match(text, at):
        raise ValueError(_("its board has more rows than its Height"))
    mines = np.frombuffer(b"".join(tiles), np.uint8).reshape(rows, cols) == ord("*")
    if header.word("Mines") and np.count_nonzero(mines) != header.whole("Mines"):
        raise ValueError(_("its board does not have the number of mines that it states"))
    return mines, at


def _events(text: bytes, at: int) -> tuple[NDArray[np.int64], bytes]:
    """The mouse events from `at` on, and the other lines, each between line feeds."""
    letters = np.frombuffer(bytearray(text[at:].lower() + b"\n"), np.uint8)
    count = np.count_nonzero(letters == ord("\n"))
    if count > _MOST_LINES:
        cause = _("it is too long for a replay (over {most:,} lines)")
        raise ValueError(cause.format(most=_MOST_LINES))
    lines, others = np.empty((count, 5), np.int64), np.empty_like(letters)
    copied = core.read_event_lines(letters, lines, others)
    kinds = lines[:, 1] = _KINDS[lines[:, 1]]
    positions, is_mouse = lines[:, 4], kinds >= 0
    if np.count_nonzero(is_mouse) > MAX_RECORDS:
        raise too_long()

    def refuse_the_first(indexes: NDArray[np.intp], cause: str) -> None:
        if len(indexes):
            line = text.count(b"\n", 0, at) + indexes[0] + 1
            raise cut_short() if indexes[0] == count - 1 else ValueError(cause.format(line=line))

    lacks_position = is_mouse & (positions == 0) & (kinds != raw_replay.MARKS_TOGGLE)
    refuse_the_first(lacks_position.nonzero()[0], _("line {line} has no position in brackets"))
    refuse_the_first((positions > is_mouse).nonzero()[0], _("line {line} is not a known event"))
    clicks = (kinds > Kind.MOVE).nonzero()[0]
    steps_back = np.diff(lines[clicks, 0]) < -_MOST_STEP_BACK_MS
    refuse_the_first(clicks[1:][steps_back], _("it is damaged: its time runs back at line {line}"))
    if not is_mouse.any():
        raise ValueError(_("it has no inputs"))
    return lines[:, :4].compress(is_mouse, axis=0), others[:copied].tobytes()


def _stated_result(header: Header, other_lines: bytes) -> Status | None:
    words = header.word("Status"), *_RESULT.findall(other_lines)
    results = {_RESULTS[word] for word in words if word in _RESULTS}
    if Status.ABANDONED in results:
        return Status.ABANDONED
    if len(results) > 1:
        raise ValueError(_("it is damaged: it states both a win and a loss"))
    return next(iter(results), None)


def _one_button_at_a_time(events: NDArray[np.int64]) -> NDArray[np.int64]:
    """LlamaSweeper's buttons never chord together in its left-click mode, however they overlap.

    A right press that overlaps the left button is released at once, and the left is pressed anew.
    """
    rows, is_left_down, is_right_down = [], False, False
    for time, kind, x, y in events.tolist():
        kinds = [kind]
        if kind == Kind.RIGHT_DOWN and is_left_down:
            rows.append((time, Kind.LEFT_UP, -1, -1))  # Off the board, it does nothing.
            kinds = [kind, Kind.RIGHT_UP, Kind.LEFT_DOWN]
        elif kind == Kind.LEFT_DOWN and is_right_down:
            kinds = [Kind.RIGHT_UP, kind]
        elif kind == Kind.RIGHT_UP and not is_right_down:
            kinds = []
        for each in kinds:
            rows.append((time, each, x, y))
            is_left_down = each == Kind.LEFT_DOWN or (is_left_down and each != Kind.LEFT_UP)
            is_right_down = each == Kind.RIGHT_DOWN or (is_right_down and each != Kind.RIGHT_UP)
    return np.array(rows, np.int64).reshape(-1, 4)


def _stated_ms(header: Header, events: NDArray[np.int64]) -> int | None:
    stated, times = header.milliseconds("Time"), events[-2:, 0]
    if stated is not None and b"arbiter" in header.word("Program"):
        # Arbiter can state far too short a time. Events that run on without a leap are believed.
        runs_on = stated < times[0] and times[-1] - times[0] <= _MOST_WAIT_MS
        return None if runs_on else stated
    return stated


def _must_end(header: Header, events: NDArray[np.int64], is_given_up: bool) -> bool:
    """Nothing marks the end of a file, but its header may show that the game had more to it."""
    program, wait = header.word("Program"), (header.milliseconds("Time") or 0) - int(events[-1, 0])
    if header.text("Program") == OUR_PROGRAM:
        # We end an unfinished game at its time, and never on a lone left press.
        counts = np.bincount(events[:, 1], minlength=len(_NAMES))
        is_right_up = counts[Kind.RIGHT_DOWN] == counts[Kind.RIGHT_UP]
        return wait > 0 or bool(events[-1, 1] == Kind.LEFT_DOWN and is_right_up)
    return not is_given_up and (
        wait > _MOST_WAIT_MS or bool(_SAVE_ONLY_ENDED_GAMES.search(program))
    )


def _floods_flags(header: Header) -> bool:
    if header.word("DestructiveOpenings"):
        return header.is_on("DestructiveOpenings")
    return header.word("Program") in _FLOOD_FLAGS


def encode(recording: Recording) -> bytes:
    """Raises a `ValueError` that says why, for a game that RAWVF cannot express."""
    rules, layout = recording.rules, recording.layout
    marks = buttons.keeps_question_marks(recording)
    inputs, game = buttons.plain_inputs(recording, question_marks=marks)
    header = {
        "RawVF_Version": "Rev6",
        "Program": OUR_PROGRAM,
        "Version": __version__,
        "Player": recording.player,
        "Level": "Custom" if rules.size == BEGINNER else rules.size.difficulty,
        "Width": rules.cols,
        "Height": rules.rows,
        "Mines": rules.mines,
        "Marks": "On" if marks else "Off",
        "Time": f"{game.elapsed_ms() / 1000:.3f}",
        "BBBV": layout.total_3bv,
        "Mode": MODE_NAMES.get(raw_replay.mode_of(recording), "Classic"),
        "Timestamp": int(recording.started_at.timestamp()),
    }
    if game.status in (Status.WON, Status.LOST):
        header["Status"] = game.status.value
    lines = [f"{key}: {value}" for key, value in header.items()]
    lines += ["Board:", *map("".join, np.where(layout.mines, "*", "0").tolist()), "Events:"]
    # Other readers ignore SquareSize.
    for time, kind, x, y in buttons.in_pixels(inputs, rules, 16).tolist():
        lines.append(f"{time / 1000:.3f} {_NAMES[kind]} {x // 16 + 1} {y // 16 + 1} ({x} {y})")
    return "".join(f"{line}\n" for line in lines).encode()
