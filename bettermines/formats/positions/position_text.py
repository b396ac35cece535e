"""Tells a position from other text, and reads it in whichever form it has."""

import codecs
import re
from contextlib import suppress

from bettermines.formats.foreign import board_text
from bettermines.formats.positions import board_view, grid, link
from bettermines.game.board_code import CodeError, read_code_or_seed
from bettermines.game.given_position import GivenPosition
from bettermines.i18n import _
from bettermines.text_encoding import decode_text

MAX_TEXT = 1_000_000
"""Characters. The largest position has a quarter as many, even in emoji with spaces."""
_HEAD = 4_096
"""What kind of text it is shows within this many characters."""
_BYTE_ORDER_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
_CODE = re.compile(r"\W*BM\d+\W", re.IGNORECASE)
_RAWVF = re.compile(r"(?ims)\A(?=.*^[ \t]*width[ \t]*:).*(?:rawvf|^[ \t]*(?:board|events)[ \t]*:)")

write = grid.write
link_to = link.write


def recognises(data: bytes) -> bool:
    if 0 in data[:_HEAD] and not data.startswith(_BYTE_ORDER_MARKS):
        return False  # It is binary, as most replays are.
    head = data[: 4 * _HEAD]
    if len(data) > len(head) and not data.startswith(_BYTE_ORDER_MARKS):
        head = head.rpartition(b"\n")[0] or head  # So that no character is cut in two.
    return is_position(decode_text(head))


def decode(data: bytes) -> GivenPosition:
    return read(decode_text(data))


def encode(position: GivenPosition) -> bytes:
    return write(position).encode()


def is_position(text: str) -> bool:
    """Whether it is meant as a position, even a damaged one. A board, code or seed is none."""
    head = _plain(text[:_HEAD])
    if board_text.is_board(head) or has_view(head):
        return has_view(text) and "real" not in board_text.sections_of(_plain(text[:MAX_TEXT]))
    with suppress(CodeError):
        read_code_or_seed(head)
        return False
    return not (_CODE.match(head) or _RAWVF.match(head)) and (
        link.is_link(head) or grid.is_grid(head)
    )


def has_view(text: str) -> bool:
    """Whether it is a `.board` with a [view], which `read` takes even beside a [real]."""
    return bool(re.search(r"(?im)(?:^|\r)[ \t\ufeff]*\[view\]", text[:MAX_TEXT]))


def read(text: str) -> GivenPosition:
    """Raises a `ValueError` that gives the cause."""
    if len(text) > MAX_TEXT:
        cause = _("it is too long for a position (over {most:,} characters)")
        raise ValueError(cause.format(most=MAX_TEXT))
    text = _plain(text)
    if has_view(text):
        return board_view.read(text)
    return link.read(text) if link.is_link(text[:_HEAD]) else grid.read(text)


def _plain(text: str) -> str:
    return "\n".join(text.lstrip("\ufeff").rstrip("\x1a").splitlines())
