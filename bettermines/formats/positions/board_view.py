"""The [view] of Metasweeper's `.board`: what the player saw."""

import re

from bettermines.core.tiles import COVERED, FLAG
from bettermines.formats.foreign.board_text import sections_of, stated_in
from bettermines.game.given_position import GivenPosition, check_sides
from bettermines.i18n import _

_FACES = (
    {str(number): number for number in range(9)}
    | dict.fromkeys("U?X@*⬜❓💥💣", COVERED)
    | dict.fromkeys("F#🚩❌", FLAG)
)
"""The mines that a loss shows are covered, and a wrong flag is a flag."""


def read(text: str) -> GivenPosition:
    sections = sections_of(text)
    # A comment starts with #, but so may a row. In emoji, a digit has two marks after it.
    grid = re.sub(r"(?m)^[ \t]*(?:#.*[a-eg-tv-wyzA-EG-TV-WYZ].*|```.*)", "", sections["view"])
    lines = re.sub("[ \t\ufe0f\u20e3]", "", grid).upper().split()
    if not lines or len({len(line) for line in lines}) > 1:
        raise ValueError(_("the rows of its view are missing or differ in length"))
    check_sides(len(lines), len(lines[0]))
    tiles = "".join(lines)
    if odd := next((symbol for symbol in tiles if symbol not in _FACES), None):
        text = _("its view has {character!r} where a tile should be")
        raise ValueError(text.format(character=odd))
    stated = dict(stated_in(sections))
    for key, found in ("rows", len(lines)), ("columns", len(lines[0])):
        if stated.get(key, found) != found:
            text = _('it states "{key}: {stated}", but its view has {found}')
            raise ValueError(text.format(key=key, stated=stated[key], found=found))
    real = re.sub("#.*", "", sections.get("real", ""))
    mines = stated.get("mines", (real.count("*") + real.count("💣")) or None)
    return GivenPosition(len(lines), len(lines[0]), mines, bytes(map(_FACES.__getitem__, tiles)))
