"""A position as a grid of symbols: JSMinesweeper's `.mine`, or as people type one."""

import re

from bettermines.core.tiles import FLAG
from bettermines.formats.positions import symbols
from bettermines.formats.positions.line import Line
from bettermines.formats.positions.lines import SEPARATOR, split
from bettermines.formats.positions.symbols import KNOWN, NUMBERS
from bettermines.game.given_position import GivenPosition, check_sides
from bettermines.game.rules import Size
from bettermines.i18n import _

_MOST_LINES = 1_000
_MOST_OTHER_LINES = 12


def is_grid(head: str) -> bool:
    """Whether it is mainly a grid with an unopened tile, or says that it is one."""
    rows, other_lines, stated, _faults = split(head)
    if stated.is_mine_file and len(other_lines) <= _MOST_OTHER_LINES:
        return True
    is_sound = 2 * sum(not row.odd_cells for row in rows) >= len(rows) > 0
    if not is_sound or len(other_lines) > _MOST_OTHER_LINES:
        return False
    if stated.rows and stated.cols:
        return True
    cells = {cell for row in rows for cell in row.cells} & KNOWN
    has_typo = len({len(row.cells) for row in rows}) == 1 and any(row.odd_cells for row in rows)
    is_unopened = bool(cells - NUMBERS) or has_typo
    if (stated.mines, stated.mines_left) != (None, None):
        return is_unopened
    return len(rows) > 1 and is_unopened and bool(cells & (NUMBERS | {"H"}))


def read(text: str) -> GivenPosition:
    """Raises a `ValueError` that gives the cause."""
    if text.count("\n") >= _MOST_LINES:
        cause = _("it is too long for a position (over {most:,} lines)")
        raise ValueError(cause.format(most=_MOST_LINES))
    rows, _other_lines, stated, faults = split(text)
    if faults:
        raise ValueError(faults[0])
    check_sides(stated.rows or 1, stated.cols or 1)
    if not rows:
        raise ValueError(_("it has no rows of tiles"))
    check_sides(len(rows), max(len(row.cells) for row in rows))
    lines = _with_spaces_as_blanks(rows, stated.cols) or _checked(rows, stated.is_mine_file)
    size = Size(len(lines), len(lines[0]), 0)
    stated.check_size(size.rows, size.cols)
    tiles = symbols.faces_of("".join(lines), size, covers_by_default=stated.is_mine_file)
    mines = stated.total(tiles.count(FLAG))
    return GivenPosition(size.rows, size.cols, mines, tiles, stated.cut_edges)


def write(position: GivenPosition) -> str:
    """With a mine total, it is a `.mine` file."""
    rows, cols, tiles = position.rows, position.cols, position.tiles
    lines = [f"{cols}x{rows}" if position.mines is None else f"{cols}x{rows}x{position.mines}"]
    text = "".join("012345678HF"[face] for face in tiles)
    lines += (text[at : at + cols] for at in range(0, len(text), cols))
    if position.cut_edges:
        lines.append(f"cut: {', '.join(position.cut_edges.names)}")
    return "\n".join(lines) + "\n"


def _checked(rows: list[Line], takes_any_symbol: bool) -> list[str]:
    for row in rows:
        if odd := [cell for cell in row.odd_cells if len(cell) > 1 or not takes_any_symbol]:
            text = _("line {line} has {symbol!r}; a tile is 0 to 8, H if covered, or F for a flag")
            raise ValueError(text.format(line=row.number, symbol=odd[0]))
    lines = ["".join(row.cells) for row in rows]
    trimmed = [line.rstrip() for line in lines]
    if len(set(map(len, trimmed))) == 1 and " " not in "".join(trimmed):
        return trimmed  # A separator after each row is no tile.
    for row, line in zip(rows, lines, strict=True):
        if len(line) != len(lines[0]):
            text = _("its rows differ in length: {count} on line {line}, and {other} on line {at}")
            first = {"count": len(lines[0]), "line": rows[0].number}
            raise ValueError(text.format(**first, other=len(line), at=row.number))
    return lines


def _with_spaces_as_blanks(rows: list[Line], cols: int | None) -> list[str] | None:
    """The rows, if they line up with a space for each blank tile, and not without."""
    texts = [row.text.upper() for row in rows]
    if any(not text or SEPARATOR.search(text) or "0" in text for text in texts):
        return None
    shapes = {re.sub(r"\S", "#", text.strip()) for text in texts}
    if len(shapes) == 1 and cols in (None, len(rows[0].cells)):
        return None
    starts = {found.start() % 2 for text in texts for found in re.finditer(r"\S", text)}
    if len(starts) == 1:  # There is a space between tiles too.
        texts = [text[min(starts) :: 2] for text in texts]
    width = max(map(len, texts))
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    indent = min(indent, max(width - cols, 0)) if cols else indent
    lines = [text[indent:].ljust(max(width - indent, cols or 0)) for text in texts]
    size, tiles = Size(len(lines), len(lines[0]), 0), "".join(lines)
    check_sides(size.rows, size.cols)
    if set(tiles) <= KNOWN and symbols.could_be_blank(" ", tiles, size):
        return [line.replace(" ", "0") for line in lines]
    return None
