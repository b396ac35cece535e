"""How the coach writes chances, counts, and the names of numbers, such as "left 1".

The sentences in the `*_wording` modules are whole, for translation, and have only these as fields.
`ngettext` takes one count, so a sentence with two has one call for a second count of 1 and another
for the rest.
"""

from collections.abc import Sequence

from bettermines.coach.position import Clue
from bettermines.i18n import N_, _

# fmt: off
_COUNTS = (
    N_("one"), N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"),
    N_("nine"), N_("ten"),
)
_OPENING_COUNTS = (
    N_("One"), N_("Two"), N_("Three"), N_("Four"), N_("Five"), N_("Six"), N_("Seven"), N_("Eight"),
    N_("Nine"), N_("Ten"),
)
# fmt: on


def percent(chance: float) -> str:
    """It says 0% and 100% only of what is certain."""
    rounded = rounded_percent(chance)
    if rounded in (0.5, 99.5):
        return _("under 1%") if rounded == 0.5 else _("over 99%")
    return f"{rounded:.0f}%"


def rounded_percent(chance: float) -> float:
    """Equal for two chances exactly when `percent` shows them alike."""
    if 0 < chance <= 0.005 or 0.995 <= chance < 1:
        return 0.5 if chance < 0.5 else 99.5
    return round(chance * 100, 0)


def spelled(number: int, *, opens_sentence: bool = False) -> str:
    """Spelled out if it is small, so that it is not taken for a number on the board."""
    words = _OPENING_COUNTS if opens_sentence else _COUNTS
    return _(words[number - 1]) if 0 < number <= len(words) else str(number)


def name_of(clue: Clue, among: Sequence[Clue], tiles: bytes, cols: int) -> str:
    """What a number shows, and where it is if another among these shows the same."""
    number, (row, col) = tiles[clue.tile], divmod(clue.tile, cols)
    alike = [divmod(c.tile, cols) for c in among if c is not clue and tiles[c.tile] == number]
    if not alike:
        return str(number)
    if all(col < other for _row, other in alike):
        # Translators: these name a number on the board, as in "The left 1 has its mine."
        name = _("left {number}")
    elif all(col > other for _row, other in alike):
        name = _("right {number}")
    elif all(row < other for other, _col in alike):
        name = _("upper {number}")
    elif all(row > other for other, _col in alike):
        name = _("lower {number}")
    else:
        name = _("middle {number}")
    return name.format(number=number)
