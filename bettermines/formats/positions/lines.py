"""Splits typed text into the rows of a grid, each a list of cells, and the lines around it."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from bettermines.formats.positions import doubts
from bettermines.formats.positions.line import NO_PUNCTUATION, WRAPPING, Line, are_labels
from bettermines.formats.positions.statements import SIZE, Statements
from bettermines.formats.positions.symbols import COVERS, KNOWN

_INVISIBLE = re.compile(r"[\ufe0e\ufe0f\u20e3\ufeff\u200b-\u200d\u2060\\]")
"""In emoji a digit has two marks that draw it as a key, and Markdown puts a backslash before #."""
_PLAIN = str.maketrans("\u00a0\u3000\u2002\u2003\u2009│║┃", "     |||")
_FENCED = re.compile(r"```(.*?)(?:```|\Z)", re.DOTALL)
_QUOTE_OR_FENCE = re.compile(r"^(?: ?>)+ ?|```(?:[a-z]{2,}$)?")
_BORDER = re.compile(r"[-+=|:\s\u2500-\u257f]+")
_BORDER_MARK = re.compile(r"[+=\u2500-\u257f]|\| ?(?::-|--)")
SEPARATOR = re.compile(r"[,;|\t]")
_DASHES_IN_TABLE = re.compile(r"\|?(?: ?- ?\|)+(?: ?-)?")
_EMPTY_BRACKETS = re.compile(r"\[ *\]|\( +\)")
_LABEL_AND_BAR = re.compile(r" *\w\w? *\|[^|]{2,}\|?")
_CODES = {"-1": "H", "9": "H", "10": "H", "11": "F", "12": "H", "14": "F", "15": "H", "16": "H"}
"""In arrays: that of `bettermines.best_move`, and Metasweeper's."""


class Parts(NamedTuple):
    rows: list[Line]
    other_lines: list[Line]
    stated: Statements
    faults: list[str]
    """Why it cannot be read without a guess."""


def split(text: str) -> Parts:
    """Lines end in a line feed alone. Whatever lies between two rows is a row too."""
    text = _INVISIBLE.sub("", text).translate(_PLAIN)
    if "\n" not in text.strip() and not SIZE.search(text):  # 01H/01H, or [[0, 1], [0, 1]]
        text = re.sub(r"(?<=\])[, ]*(?=\[)|/", "\n", text)
    lines = _lines(text)
    candidates = lines
    if fenced := list(_FENCED.finditer(text)):
        first, last = (text.count("\n", 0, at) + 1 for at in (fenced[0].start(), fenced[-1].end()))
        candidates = [line for line in lines if first <= line.number <= last] or lines
    rows = _rows(candidates)
    numbers = {row.number for row in rows}
    others = [line for line in lines if line.number not in numbers]
    if size := _size_in_bare_numbers(rows):
        others.append(rows.pop(0)._replace(text=size))
    rows, stated = _without_labels(rows), Statements.among(line[:2] for line in others)
    return Parts(rows, others, stated, [*stated.faults, *doubts.about(rows, stated)])


def _lines(text: str) -> list[Line]:
    """Without those that are empty, or only draw a border."""
    lines: list[Line] = []
    wholes, last_border = text.split("\n"), -1
    for number, whole in enumerate(wholes, 1):
        line = _EMPTY_BRACKETS.sub("[_]", _QUOTE_OR_FENCE.sub("", whole).rstrip(" "))
        if _is_border(line, lines[-2:], "".join(wholes[number : number + 1])):
            last_border = number
        elif line.strip(f" {WRAPPING}"):
            lines.append(Line(number, line, _cells(line.upper()), last_border == number - 1))
    filled = [line for line in lines if "".join(line.cells).strip()]
    if not any(" " in line.cells[:-1] and not line.odd_cells for line in filled):
        return filled
    # Blank cells are tiles here, and may fill a row. But a Markdown table starts with a heading.
    return [line for line in lines[lines[0] != filled[0] and "|" in lines[0].text :] if line.cells]


def _is_border(line: str, before: list[Line], after: str) -> bool:
    """Markdown's rule may have one dash to a cell, but so may a row."""
    if not _BORDER.fullmatch(line):
        return False
    if not _DASHES_IN_TABLE.fullmatch(line.strip()):
        return bool(_BORDER_MARK.search(line))
    in_table = ["|" in each.text for each in before]
    if in_table not in ([True], [False, True]) or "|" not in after:
        return False
    return before[-1].cells[:1] == [" "] or ("| " in after) != ("| " in line)


def _cells(line: str) -> list[str]:
    if "[" in line or "]" in line:
        line = line.strip("[], ")
    parts = SEPARATOR.split(line.strip(" ").removeprefix("|").removesuffix("|"))
    parts = [re.sub(r"^(-?\d+)\.0$", r"\1", part.strip(f" {WRAPPING}")) for part in parts]
    if len(parts) > 1 and all(len(part) < 2 or part in _CODES for part in parts):
        return [_CODES.get(part, part) or " " for part in parts]
    words = line.translate(NO_PUNCTUATION).split()
    is_spaced = len(words) > 1 and ("-1" in words[:2] or 1 in map(len, words[:2]))
    if is_spaced and all(re.fullmatch(r".|-1|\d\d", word) for word in words):
        return [word.replace("-1", "H") for word in words]  # Two digits are a label.
    return list("".join(words))


def _rows(lines: list[Line]) -> list[Line]:
    """A row with a wrong symbol is still a row, so that it is reported and not left out."""
    widths = Counter(len(line.cells) for line in lines if not line.odd_cells)
    width = max(reversed(widths), key=widths.__getitem__, default=0)
    places: list[int] = []
    for place, line in enumerate(lines):
        if stated := _size_on(line, lines[place + 1 :] or lines[:place]):
            # In a .mine file, any character is a tile.
            following = range(place + 1, min(place + 1 + (stated.rows or 0), len(lines)))
            if stated.is_mine_file and not places:
                places += [at for at in following if len(lines[at].cells) == stated.cols]
        elif _is_row(line, width):
            places.append(place)
    if not places:
        return []
    first, last = min(places), max(places)
    step = min((b.number - a.number for a, b in pairwise(lines[first : last + 1])), default=1)
    while first and _goes_with(lines[first - 1], lines[first], step):
        first -= 1
    while last + 1 < len(lines) and _goes_with(lines[last + 1], lines[last], step):
        last += 1
    return lines[first : last + 1]


def _goes_with(line: Line, row: Line, step: int) -> bool:
    """Whether a line beside the first or last row has that row's shape, whatever its symbols."""
    if Statements.among([line[:2]]) != Statements():
        return False
    if line.text.count("|") == row.text.count("|") > 1:
        return True
    is_beside, has_width = abs(line.number - row.number) <= step, len(line.cells) == len(row.cells)
    if " " in line.text.strip() or not (is_beside or has_width):
        return False
    has_cover = any(cell in COVERS and not cell.isalpha() and cell != "?" for cell in line.cells)
    return has_cover or (is_beside and (has_width or bool(SEPARATOR.search(line.text.rstrip(",")))))


def _size_on(line: Line, others: list[Line]) -> Statements | None:
    """If that is all it has. A row such as 1x2x1 is told from a size by the other rows."""
    if not SIZE.fullmatch(line.text.translate(NO_PUNCTUATION).strip()):
        return None
    stated, count = Statements.among([line[:2]]), len(line.cells)
    alike = [other for other in others if len(other.cells) == count]
    is_like_row = "0" in line.cells[:1] or any("X" in other.cells for other in alike)
    is_true = (stated.rows, stated.cols) == (len(alike), count)
    return None if is_like_row and alike and not line.odd_cells and not is_true else stated


def _is_row(line: Line, width: int) -> bool:
    count, odd = len(line.cells), len(line.odd_cells)
    if count > 1 and [cell for cell in line.cells if cell != " "] == line.words:
        return True  # Its cells are set apart, as no words are.
    if not odd:
        return True
    if Statements.among([line[:2]]) != Statements():
        return False
    in_no_word = sum(cell in KNOWN and not cell.isalpha() for cell in line.cells)
    if 2 * in_no_word >= count and not re.search(r"[^\W\d_]{3}", line.text):
        return True
    has_digit = any(map(str.isdigit, line.cells))
    return odd <= max(count // 4, 1) and (count == width or (has_digit and count > 4))


def _size_in_bare_numbers(rows: list[Line]) -> str | None:
    """From a first line such as "9 9 10", if it is the size of the rest and is no row."""
    words = rows[0].words if len(rows) > 1 else []
    if len(words) not in (2, 3) or not all(map(str.isdecimal, words)):
        return None
    width = len(rows[1].cells)
    is_size = set(words[:2]) == {str(width), str(len(rows) - 1)}
    return "/".join(["x".join(words[:2]), *words[2:]]) if is_size and len(words) != width else None


def _without_labels(rows: list[Line]) -> list[Line]:
    """Programs print a grid with its columns and its rows numbered or lettered."""
    if len(rows) < 2:
        return rows
    top, *others = rows
    is_wider = {len(row.cells) for row in others} == {len(top.words) + 1}
    if is_wider and len(others) + len(top.words) > 3 and are_labels(top.words):
        labelled = others
    elif all(_LABEL_AND_BAR.fullmatch(row.text) and len(row.cells) > 2 for row in rows):
        labelled = rows
    else:
        return rows
    if are_labels([row.first_word for row in labelled]):
        return [row._replace(text="", cells=row.cells[1:]) for row in labelled]
    return rows
