"""The rules of one game: a frozen value that is stored with it."""

import json
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import NamedTuple

from bettermines.core import outcomes
from bettermines.i18n import N_, _
from bettermines.three_bv_range import ThreeBvRange

MAX_SIDE = 1000
RULES_VERSION = 1


class NewerRulesError(ValueError):
    """Stored rules that only a later release understands."""


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int

    @property
    def tiles(self) -> int:
        return self.rows * self.cols

    @property
    def difficulty(self) -> str:
        """The name of the preset that this size equals, or "Custom"."""
        return _DIFFICULTIES.get(self, N_("Custom"))

    @property
    def label(self) -> str:
        """For a player: its preset's name, or else its numbers."""
        return _(self.difficulty) if self in _DIFFICULTIES else str(self)

    @property
    def centre(self) -> int:
        return self.rows // 2 * self.cols + self.cols // 2

    def around(self, tile: int) -> list[int]:
        """A tile's neighbours. Tiles are numbered row by row."""
        rows, cols = self.rows, self.cols
        row, col = divmod(tile, cols)
        return [
            r * cols + c
            for r in range(max(row - 1, 0), min(row + 2, rows))
            for c in range(max(col - 1, 0), min(col + 2, cols))
            if r != row or c != col
        ]

    def has_room_for_opening(self, row: int, col: int) -> bool:
        """Whether the mines fit outside the 3x3 around a tile."""
        height = min(row + 2, self.rows) - max(row - 1, 0)
        width = min(col + 2, self.cols) - max(col - 1, 0)
        return self.tiles - height * width >= self.mines

    def __str__(self) -> str:
        return f"{self.cols}×{self.rows}/{self.mines}"


BEGINNER = Size(9, 9, 10)
BEGINNER_8X8 = Size(8, 8, 10)
INTERMEDIATE = Size(16, 16, 40)
EXPERT = Size(16, 30, 99)

_DIFFICULTIES = {
    BEGINNER: N_("Beginner"),
    BEGINNER_8X8: N_("Beginner"),
    INTERMEDIATE: N_("Intermediate"),
    EXPERT: N_("Expert"),
}


KNOWN_BOARD, CHEAT, DENSITY, CLASSIC_NO_GUESS = 1, 2, 3, 5
_FOREIGN_MODES = {
    KNOWN_BOARD: N_("UPK"),
    CHEAT: N_("Cheat"),
    DENSITY: N_("Density"),
    CLASSIC_NO_GUESS: N_("No-guess"),
    4: N_("Windows 7"),
}
_NO_GUESS_VARIANTS = range(6, 11)


class FirstClick(IntEnum):
    ALWAYS_EMPTY = 0
    ANY_SAFE = 1
    OFF = 2


class Grade(IntEnum):
    """The hardest deduction that a no-guess board needs."""

    ANY = 0
    BASIC = outcomes.BASIC
    PATTERNS = outcomes.PATTERNS
    ADVANCED = outcomes.ADVANCED

    @property
    def label(self) -> str:
        return _(_GRADE_LABELS[self])


_GRADE_LABELS = {
    Grade.ANY: N_("Any"),
    Grade.BASIC: N_("Basic"),
    Grade.PATTERNS: N_("Patterns"),
    Grade.ADVANCED: N_("Advanced"),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """Stored rules leave out what is at its default, so a default must never change."""

    rows: int
    cols: int
    mines: int
    first_click_mode: int = FirstClick.ALWAYS_EMPTY
    flags: bool = True
    question_marks: bool = False
    chord_left_click: bool = False
    flood_opens_questions: bool = False
    """The rule of other programs, whose recordings must play as they did there."""
    no_guess: bool = False
    no_guess_grade: int = Grade.ANY
    """The grade that was asked for."""
    force_lose_on_flag_attempt: bool = False
    """Russian Roulette: after the first reveal, trying to flag a covered tile loses."""
    foreign_mode: int = 0
    """How another program made the board, as EVF numbers it. It changes nothing in play."""
    min_3bv: int = 0
    max_3bv: int = 0
    """The range of 3BV that the board was drawn from. 0 is no limit."""

    def __post_init__(self) -> None:
        if not (1 <= self.rows <= MAX_SIDE and 1 <= self.cols <= MAX_SIDE):
            text = _("a board has 1 to {most} tiles a side, not {size}")
            raise ValueError(text.format(most=MAX_SIDE, size=self.size))
        if not 0 <= self.mines < self.size.tiles:
            text = _("a board needs at least one safe tile, which {size} has not")
            raise ValueError(text.format(size=self.size))
        if not self.three_bv_range.is_valid:
            raise ValueError(_("{range} is not a range").format(range=self.three_bv_range.label))

    @property
    def size(self) -> Size:
        return Size(self.rows, self.cols, self.mines)

    @property
    def three_bv_range(self) -> ThreeBvRange:
        return ThreeBvRange(self.min_3bv, self.max_3bv)

    @property
    def foreign_label(self) -> str:
        """Empty for a standard game."""
        mode = self.foreign_mode
        if mode in _FOREIGN_MODES:
            return _(_FOREIGN_MODES[mode])
        if mode in _NO_GUESS_VARIANTS:
            return _("No-guess variant {number}").format(number=mode - CLASSIC_NO_GUESS)
        return _("Mode {number}").format(number=mode) if mode else ""

    def safe_reach(self, row: int, col: int) -> int:
        """How far around a first click no mine may lie: 1, 0 for the tile alone, or -1."""
        if self.first_click_mode == FirstClick.OFF:
            return -1
        has_room = self.size.has_room_for_opening(row, col)
        return int(self.first_click_mode == FirstClick.ALWAYS_EMPTY and has_room)

    def to_json(self) -> str:
        values = {"version": RULES_VERSION}
        for field in fields(self):
            if getattr(self, field.name) != field.default:
                values[field.name] = getattr(self, field.name)
        return json.dumps(values, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Rules":
        values = json.loads(text)
        known = {field.name for field in fields(cls)}
        if values.pop("version") > RULES_VERSION or not known.issuperset(values):
            raise NewerRulesError(_("these rules come from a newer version of Better Minesweeper"))
        return cls(**values)
