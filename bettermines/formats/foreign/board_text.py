"""Boards as players paste them: a `?b=&m=` link, MBF as hex, and Metasweeper's `.board`.

Telling whether a text is one needs no numpy, so the window may ask at any time.
"""

import re
from typing import TYPE_CHECKING

from bettermines.formats.errors import cut_short
from bettermines.game.board_code import MAX_SEED
from bettermines.game.rules import Rules, Size
from bettermines.i18n import _
from bettermines.text_encoding import decode_text

if TYPE_CHECKING:
    from bettermines.game.layout import Layout

_SITE = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/"
"""The ZiNi calculator whose links these are. LlamaSweeper accepts no other address."""
_PRESETS = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_HEAD = 4_096
"""What kind of text it is shows within this many characters."""
_LINK_SIZE = re.compile(r"(?:^|[?&;])b=(\d+)", re.IGNORECASE)
_LINK_MINES = re.compile(r"[?&;]m=((?:[a-z0-9]+(?: *\n\s*)?)*+)", re.IGNORECASE)
_LINK = re.compile(r"(?:^|[?&;])b=\d+&|\?m=[a-z0-9]+&", re.IGNORECASE)
_GRID = re.compile(r"^[ \t]*(#\s*MINESWEEPER-BOARD|\[real\])", re.IGNORECASE | re.MULTILINE)
_STATED = re.compile(r"(?im)^[ \t]*(rows|columns|mines)[ \t]*:[ \t]*(\d{1,9})")
_SECTION = re.compile(r"(?m)^[ \t]*\[([A-Za-z]\w*)\]")
_AROUND = " \t\r\n\u00a0\ufeff\"'`<>“”‘’"


def recognises(data: bytes) -> bool:
    head = data[:_HEAD].replace(b"\0", b"")  # What is left of UTF-16 is enough to tell.
    return is_board(head.decode("ascii", "ignore"))


def decode(data: bytes) -> "Layout":
    return read(decode_text(data))


def is_board(text: str) -> bool:
    """Whether the text is meant as a board, even a damaged one, and not as a code or a seed."""
    head = "\n".join(text[:_HEAD].strip(_AROUND).splitlines())
    return bool(_GRID.search(head) or _is_link(head)) or _is_hex(head)


def read(text: str) -> "Layout":
    """Needs the classic kernels. Raises a `ValueError` that gives the cause."""
    text = "\n".join(text.strip(_AROUND).splitlines())
    if _GRID.search(text[:_HEAD]):
        return _read_grid(text)
    return _read_link(text) if _is_link(text[:_HEAD]) else _read_hex(text)


def link_to(size: Size, packed: bytes) -> str:
    rows, cols, _mines = size
    width = len(str(max(rows, cols)))
    name = next((key for key, shape in _PRESETS.items() if shape == (rows, cols)), None)
    bits = f"{int.from_bytes(packed):0{8 * len(packed)}b}0000"
    mines = "".join(_DIGITS[int(bits[at : at + 5], 2)] for at in range(0, size.tiles, 5))
    return f"{_SITE}?b={name or f'{cols:0{width}}{rows:0{width}}'}&m={mines}"


def sections_of(text: str) -> dict[str, str]:
    """Those of a `.board`, by name, in lower case. What comes before them has the name ""."""
    header, *parts = _SECTION.split(text)
    return {"": header} | dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))


def stated_in(sections: dict[str, str]) -> list[tuple[str, int]]:
    """Each count of "rows", "columns" or "mines" that a `.board` states."""
    return [(key.lower(), int(count)) for key, count in _STATED.findall(sections[""])]


def _is_link(head: str) -> bool:
    """A link that is only mentioned, after several lines of something else, does not count."""
    return bool(_LINK.search("\n".join(head.splitlines()[:3])))


def _read_link(text: str) -> "Layout":
    size, mines = _LINK_SIZE.search(text), _LINK_MINES.search(text)
    if size is None or mines is None:
        raise cut_short()
    name, half = size[1], len(size[1]) // 2
    if name not in _PRESETS and not 0 < half <= 4:
        raise ValueError(_("its link names no board size"))
    rows, cols = _PRESETS.get(name) or (int(name[half:]), int(name[:half]))
    Rules(rows, cols, 0)
    needed, parts, length = -(-rows * cols // 5), [], 0
    for part in mines[1].lower().split():  # Mail wraps a long link, and lines may follow it.
        if length < needed:
            parts.append(part)
            length += len(part)
    if length < needed:
        raise cut_short()
    digits = "".join(parts)
    bits = f"{int(digits, 32):0{5 * needed}b}" if set(digits) <= set(_DIGITS) else ""
    if length > needed or not bits or "1" in bits[rows * cols :]:
        text = _("the mines in its link do not fit a board of {cols}×{rows}")
        raise ValueError(text.format(cols=cols, rows=rows))
    return _layout(rows, cols, bits[: rows * cols])


def _hex_words(text: str) -> list[str]:
    return re.sub(r"(?i)\b0x|,", " ", text).split()


def _is_hex(head: str) -> bool:
    """Decimal digits in one run are a seed, unless they are too many or make a whole board."""
    words = _hex_words(head)
    digits = "".join(words)
    if not re.fullmatch(r"[0-9a-fA-F]{8,}", digits):
        return False
    if len(words) >= 4 and all(len(word) == 2 for word in words[:-1]):
        return True
    data = bytes.fromhex(digits[: len(digits) // 2 * 2])
    cols, rows, count = data[0], data[1], int.from_bytes(data[2:4])
    if not 0 < count < rows * cols or len(data) < 6:
        return False
    fits, is_whole = max(data[4::2]) < cols and max(data[5::2]) < rows, len(digits) == 8 + 4 * count
    is_seed = digits.isdigit() and digits[0] != "0" and int(digits[:20]) <= MAX_SEED
    return (fits and is_whole) if is_seed else (fits or is_whole)


def _read_hex(text: str) -> "Layout":
    from bettermines.formats.foreign import mbf

    digits = "".join(_hex_words(text))
    if not re.fullmatch(r"[0-9a-fA-F]{8,}", digits):
        raise ValueError(_("it has a character that is not a hex digit"))
    needed = 8 + 4 * int(digits[4:8], 16)
    if len(digits) < needed:
        raise cut_short()
    if len(digits) > needed:
        raise ValueError(_("it lists more mines than it states"))
    return mbf.decode(bytes.fromhex(digits))


def _read_grid(text: str) -> "Layout":
    sections = sections_of(text)
    if "real" not in sections:
        raise ValueError(_("it has no [real] section, which says where the mines are"))
    # In emoji, a digit is followed by two marks that draw it as a key.
    grid = re.sub("[ \t\ufe0f\u20e3]|#.*", "", sections["real"]).replace("💣", "*")
    lines = grid.split()
    tiles = "".join(lines)
    if odd := re.search(r"[^0-8*]", tiles):
        text = _("its board has {character!r} where a number or a mine should be")
        raise ValueError(text.format(character=odd[0]))
    if not lines or len({len(line) for line in lines}) > 1:
        raise ValueError(_("the rows of its board are missing or differ in length"))
    found = {"rows": len(lines), "columns": len(lines[0]), "mines": tiles.count("*")}
    for key, stated in stated_in(sections):
        if stated != found[key]:
            text = _('it states "{key}: {stated}", but its board has {found}')
            raise ValueError(text.format(key=key, stated=stated, found=found[key]))
    layout = _layout(len(lines), len(lines[0]), re.sub(r"\d", "0", tiles).replace("*", "1"))
    # Some write 0 for every safe tile. Any other numbers must be right.
    if re.search("[1-8]", tiles) and any(
        tile != "*" and int(tile) != number
        for tile, number in zip(tiles, layout.numbers.tolist(), strict=True)
    ):
        raise ValueError(_("the numbers on its board do not match its mines"))
    return layout


def _layout(rows: int, cols: int, bits: str) -> "Layout":
    from bettermines.game.layout import Layout

    Rules(rows, cols, bits.count("1"))  # It refuses a board that is too large, or all mines.
    spare = -len(bits) % 8
    return Layout.unpack((int(bits, 2) << spare).to_bytes((len(bits) + spare) // 8), rows, cols)
