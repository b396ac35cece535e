"""A number that every past game has: a built-in stat, or one of the player's formulas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bettermines.stats.catalogue import CUSTOM, STATS
from bettermines.stats.custom import CustomStat
from bettermines.stats.measures import Measures
from bettermines.storage.history.rows import MEASURE_COLUMNS, STAT_COLUMNS

_STORED = {
    **{name: name for name in (*MEASURE_COLUMNS, *STAT_COLUMNS)},
    "elapsed_time": "time_ms / 1000.0",
    "threebv_s": "CASE result WHEN 'Won' THEN projected_threebv_s END",
}


@dataclass(frozen=True)
class BuiltIn:
    key: str

    @property
    def label(self) -> str:
        return STATS[self.key].label

    @property
    def group(self) -> str:
        return STATS[self.key].category

    @property
    def description(self) -> str:
        return STATS[self.key].description

    @property
    def best(self) -> int:
        return STATS[self.key].best

    @property
    def sql(self) -> str:
        """The SQL expression for it. Empty if Python has to work it out."""
        return _STORED.get(self.key, "")

    def value(self, game: Measures) -> float | None:
        return STATS[self.key].shown(game)

    def text(self, value: float | None) -> str:
        return STATS[self.key].text(value)


@dataclass(frozen=True)
class FormulaColumn:
    entry: tuple[tuple[str, str], ...]
    """The items of its entry in the settings."""

    group = CUSTOM
    best = 0
    sql = ""

    @cached_property
    def stat(self) -> CustomStat:
        return CustomStat(dict(self.entry))

    @property
    def key(self) -> str:
        return f"custom: {self.label}"

    @property
    def label(self) -> str:
        return self.stat.label

    @property
    def description(self) -> str:
        return self.stat.formula

    def value(self, game: Measures) -> float | None:
        # Only the variables that it uses: all of them would cost several times the formula itself.
        texts = {"result": game.result, "difficulty": game.size.difficulty}
        numbers = {
            name: STATS[name].value(game) or 0.0 for name in self.stat.variables if name in STATS
        }
        return self.stat.value({**texts, **numbers})

    def text(self, value: float | None) -> str:
        return self.stat.text(value)

    def __reduce__(self) -> tuple[type["FormulaColumn"], tuple[object]]:
        """Pickle only the entry. The worker process compiles the formula again."""
        return FormulaColumn, (self.entry,)


Quantity = BuiltIn | FormulaColumn


def quantities(formulas: Sequence[Mapping[str, str]]) -> dict[str, Quantity]:
    """By key: every built-in stat, then those of the formulas that are valid and per-game."""
    found: dict[str, Quantity] = {name: BuiltIn(name) for name in STATS}
    for entry in formulas:
        formula = FormulaColumn(tuple(entry.items()))
        if not formula.stat.error and formula.stat.is_per_game:
            key = formula.key
            while key in found:  # Two formulas may share a label.
                key += "+"
            found[key] = formula
    return found
