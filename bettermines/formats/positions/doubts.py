"""Rows that could be read in two ways. One row too many or too few makes a mine look safe."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bettermines.formats.positions.line import Line, are_labels
from bettermines.formats.positions.statements import Statements
from bettermines.formats.positions.symbols import COVERS, NUMBERS
from bettermines.i18n import _

_LEAST_LABELS = 3
"""Fewer numbers in order are as likely to be tiles."""


def about(rows: list[Line], stated: Statements) -> Iterator[str]:
    """Each doubt as the cause of a refusal. A wrong symbol is a plainer cause than most."""
    if len(rows) < 2 or (stated.is_mine_file and stated.rows == len(rows)):
        return
    if row := _after_gap(rows):
        text = _("line {line} is set apart from the rows above it; give one grid, with no gap")
        yield text.format(line=row.number)
    if any(row.odd_cells for row in rows):
        return
    if not stated.is_size(len(rows), len(rows[-1].cells)):
        yield from _about_labels(rows)
    strays = [(rows[0], rows[1:]), (rows[-1], rows[:-1])]
    unlike = [row for row, others in strays if _is_unlike(row, others)]
    for row in unlike + ([rows[1]] if _may_be_rule(rows) else []):
        text = _("line {line} may not be a row of tiles; remove it, or write it like the others")
        yield text.format(line=row.number)


def _after_gap(rows: list[Line]) -> Line | None:
    """Rows are evenly spaced, but for the rule under a table's heading."""
    rows = rows[1:] if rows[1].follows_border else rows
    steps = [(below.number - above.number, below) for above, below in pairwise(rows)]
    least = min((step for step, _row in steps), default=1)
    return next((row for step, row in steps if step > least), None)


def _about_labels(rows: list[Line]) -> Iterator[str]:
    """Labels on one side alone look just like a side of tiles that happen to count up."""
    columns = [[(row.words or row.cells)[at].rstrip(".") for row in rows] for at in (0, -1)]
    ends = [row for row in (rows[0], rows[-1]) if _count_up(row.words) or _count_up(row.cells)]
    for row in rows[:1] if _has_corner_and_labels(rows) else ends:
        text = _("line {line} could be labels or tiles; remove the labels, or state the size")
        yield text.format(line=row.number)
    if any(_count_up(column) or _count_up(column[::-1]) for column in columns):
        yield _("a column at its side could be labels; remove them, or state the size")


def _has_corner_and_labels(rows: list[Line]) -> bool:
    left = [row.first_word for row in rows[1:] if set(row.words) - {"-"}]
    is_heading = rows[1].follows_border and not (rows[2:] and rows[2].follows_border)
    return _count_up(rows[0].words[1:]) and (is_heading or _count_up(left))


def _count_up(words: list[str]) -> bool:
    return len(words) >= _LEAST_LABELS and are_labels(words)


def _is_unlike(row: Line, others: list[Line]) -> bool:
    """Such as "Hmm" or "???", which have only the symbols of tiles."""
    if NUMBERS.intersection(row.cells) or len(row.words) != 1:
        return False
    if re.fullmatch(r"[A-Z][a-z]+\W*", row.text.strip()) and row.cells[1] != "X":
        return True
    if len(row.cells) > 1 and all(len(other.words) == len(row.cells) for other in others):
        return " " not in row.cells
    elsewhere = set("".join(other.text for other in others))
    has_own_cover = any(each in "HUhu" for each in set(row.text) - elsewhere)
    return has_own_cover and any(COVERS.intersection(other.cells) for other in others)


def _may_be_rule(rows: list[Line]) -> bool:
    """In Markdown, |-|-| under the first line of a table is no row."""
    with_dashes = [row for row in rows if "-" in row.cells]
    is_in_table = len(rows) > 2 and "|" in rows[1].text
    return is_in_table and with_dashes == [rows[1]] and set(rows[1].cells) == {"-"}
