"""A Lab session as JSON, version 1. docs/development/lab-formats.md has the schema.

The reader trusts only the set-up and the actions. It plays them, and the file's state and layout
must then be what the engine has.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from bettermines.core.tiles import MINE
from bettermines.formats.lab import values
from bettermines.formats.lab.values import error_at, shown
from bettermines.formats.reading import Refusals, check_size, read_file
from bettermines.game.engine import Status
from bettermines.game.log import Kind
from bettermines.game.variants import lab
from bettermines.game.variants.lab import (
    Action,
    IllegalActionError,
    LabRecord,
    LabSession,
    Setup,
    Verb,
)
from bettermines.i18n import N_, _, ngettext

FORMAT = "bettermines-lab"
VERSION = 1
MAX_BYTES = 4_000_000
MAX_ACTIONS = 10_000
MAX_MS = 2**40

_KEYS = ("format", "version", "rows", "cols", "mines", "seed", "actions", "state", "layout")
_FACES = "012345678#F?X"
_STATUSES = ("ready", "playing", "won", "lost")
_VERBS = tuple(verb.value for verb in Verb)
_OBJECT_START = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+\{[\s\0]*+(?![\1-\x1f])")
"""A brace after any byte order mark and spaces. In a binary file, a control byte may follow."""
_REFUSALS = Refusals(
    N_("it is a folder, not a Lab session"),
    N_("it is too large for a Lab session (over {megabytes} MB)"),
)
_ILLEGAL = {
    Verb.REVEAL: N_("cannot reveal row {row}, column {col}: {cause}"),
    Verb.MARK: N_("cannot mark row {row}, column {col}: {cause}"),
    Verb.CHORD: N_("cannot chord row {row}, column {col}: {cause}"),
}


def is_session(head: bytes) -> bool:
    """Whether a file that begins so is for `read`. Keys have no order, so any JSON object is."""
    return bool(_OBJECT_START.match(head))


def encode(record: LabRecord) -> bytes:
    """One action, and one row of a board, to a line."""
    if len(record.steps) > MAX_ACTIONS:
        text = _("a session holds at most {most:,} actions; the action CSV has all")
        raise ValueError(text.format(most=MAX_ACTIONS))
    setup, layout = record.setup, _layout(record)
    actions = [
        {
            "action": verb.value,
            "row": tile // setup.cols + 1,
            "col": tile % setup.cols + 1,
            "ms": ms,
        }
        for verb, tile, ms in (step.action for step in record.steps)
    ]
    text = f"""{{
  "format": "{FORMAT}",
  "version": {VERSION},
  "rows": {setup.rows},
  "cols": {setup.cols},
  "mines": {setup.mines},
  "seed": {setup.seed},
  "actions": {_listed(actions, "  ")},
  "state": {{
    "status": "{record.status.value.lower()}",
    "ms": {record.ms},
    "board": {_listed(_board(record), "    ")}
  }},
  "layout": {"null" if layout is None else _listed(layout, "  ")}
}}
"""
    return text.encode("ascii")


def read(path: Path) -> LabSession:
    """As `decode`, but it raises a `FormatError` that names the file."""
    return read_file(path, MAX_BYTES, decode, _REFUSALS)


def decode(data: bytes) -> LabSession:
    """The game where the file left it, paused if its clock runs. Raises `ValueError`."""
    check_size(len(data), MAX_BYTES, _REFUSALS)
    top = _top(values.parse(data))
    rows = values.whole(top["rows"], "rows", lab.MIN_SIDE, lab.MAX_SIDE)
    cols = values.whole(top["cols"], "cols", lab.MIN_SIDE, lab.MAX_SIDE)
    mines = values.whole(top["mines"], "mines", 1, lab.most_mines(rows, cols))
    session = LabSession(
        Setup(rows, cols, mines, values.whole(top["seed"], "seed", 0, lab.MAX_SEED))
    )
    _play(session, values.items(top["actions"], "actions"))
    record = session.record(0)
    # The layout goes first: with another seed, it is the cause and the state only follows.
    if (layout := _layout(record)) is not None:
        text = _('row {row}, column {col} has {found}, but the seed and first reveal give "{real}"')
        _compare(top["layout"], layout, "layout", text)
    elif top["layout"] is not None:
        raise error_at("layout", _("expected null, as no action reveals a tile"))
    session.send(_checked_time(top["state"], record), Kind.PAUSE)
    return session


def _top(found: object) -> dict[str, object]:
    """Format and version come before all else, as a newer file may well have other keys."""
    if not isinstance(found, dict) or "format" not in found:
        text = _('it is not a Lab session, which has "format": "{name}"')
        raise ValueError(text.format(name=FORMAT))
    values.word(found["format"], "format", (FORMAT,))
    version = found.get("version", VERSION)
    if type(version) is int and version > VERSION:
        text = _("{version} needs a newer Better Minesweeper")
        raise error_at("version", text, version=shown(version))
    if type(version) is not int or version != VERSION:
        text = _("expected {value}, but found {found}")
        raise error_at("version", text, value=VERSION, found=shown(version))
    return values.fields(found, _("top level"), _KEYS)


def _play(session: LabSession, actions: list[object]) -> None:
    if len(actions) > MAX_ACTIONS:
        text = _("there are {count:,}, and the most is {most:,}")
        raise error_at("actions", text, count=len(actions), most=MAX_ACTIONS)
    setup = session.setup
    for index, item in enumerate(actions):
        place = f"actions[{index}]"
        found = values.fields(item, place, ("action", "row", "col", "ms"))
        verb = Verb(values.word(found["action"], f"{place}.action", _VERBS))
        row = values.whole(found["row"], f"{place}.row", 1, setup.rows)
        col = values.whole(found["col"], f"{place}.col", 1, setup.cols)
        ms = values.whole(found["ms"], f"{place}.ms", 0, MAX_MS)
        try:
            session.act(Action(verb, (row - 1) * setup.cols + col - 1, ms))
        except IllegalActionError as error:
            raise error_at(place, _(_ILLEGAL[verb]), row=row, col=col, cause=error) from None


def _checked_time(value: object, record: LabRecord) -> int:
    """Check the file's state against the game's, and give the time on its clock."""
    state = values.fields(value, "state", ("status", "ms", "board"))
    status, real = values.word(state["status"], "state.status", _STATUSES), record.status
    if status != real.value.lower():
        text = _('the file has "{found}", but the actions give "{real}"')
        raise error_at("state.status", text, found=status, real=real.value.lower())
    text = _('row {row}, column {col} has {found}, but the actions give "{real}"')
    _compare(state["board"], _board(record), "state.board", text)
    ms = values.whole(state["ms"], "state.ms", 0, MAX_MS)
    if ms < record.ms or (ms > record.ms and real is not Status.PLAYING):
        if real is Status.PLAYING:
            text = _("the file has {found}, but the actions give at least {real}")
        else:
            text = _("the file has {found}, but the actions give {real}")
        raise error_at("state.ms", text, found=ms, real=record.ms)
    return ms


def _compare(value: object, real: list[str], place: str, mismatch: str) -> None:
    """`mismatch` is the message for a tile that differs."""
    lines = values.items(value, place)
    if len(lines) != len(real):
        text = ngettext(
            "expected {count} row, but found {found}",
            "expected {count} rows, but found {found}",
            len(real),
        )
        raise error_at(place, text, count=len(real), found=len(lines))
    for row, (line, real_line) in enumerate(zip(lines, real, strict=True)):
        text = values.string(line, f"{place}[{row}]", len(real_line))
        for col, (found, wanted) in enumerate(zip(text, real_line, strict=True)):
            if found != wanted:
                tile = {"row": row + 1, "col": col + 1, "found": shown(found), "real": wanted}
                raise error_at(f"{place}[{row}]", mismatch, **tile)


def _board(record: LabRecord) -> list[str]:
    return _rows("".join(_FACES[face] for face in record.tiles), record.setup.cols)


def _layout(record: LabRecord) -> list[str] | None:
    if record.numbers is None:
        return None
    return _rows("".join(".*"[number == MINE] for number in record.numbers), record.setup.cols)


def _rows(text: str, cols: int) -> list[str]:
    return [text[start : start + cols] for start in range(0, len(text), cols)]


def _listed(items: Sequence[object], indent: str) -> str:
    lines = ",\n".join(f"{indent}  {json.dumps(item)}" for item in items)
    return f"[\n{lines}\n{indent}]" if items else "[]"
