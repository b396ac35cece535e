"""The rows of the stats dock."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from bettermines.i18n import _
from bettermines.stats import arrangement
from bettermines.stats.catalogue import CUSTOM, DASH, STATS, variables
from bettermines.stats.comparison import lead
from bettermines.stats.standing import category_of
from bettermines.stats.totals import Bests
from bettermines.ui.play.game_model import GameModel
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.services.totals import TotalsModel
from bettermines.ui.stats.sizes import card_sizes
from bettermines.ui.theme.style import plain_tip

if TYPE_CHECKING:
    from bettermines.stats.custom import CustomStat

Index = QModelIndex | QPersistentModelIndex
LABEL, VALUE, BEST = range(3)
LEAD_MARKS = {1: "▲", -1: "▼", 0: ""}

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_SPOILERS = frozenset(name for name, stat in STATS.items() if stat.spoils)
_ROW_SETTINGS = frozenset(
    {
        "custom_stats",
        "stats_categories",
        "stats_compact",
        "stats_hidden_formulas",
        "stats_order",
        "stats_preset",
        "stats_rows",
    }
)


class StatRow:
    def __init__(self, key: str, label: str, tip: str = "") -> None:
        self.key, self.label, self.tip = key, label, tip
        self.is_heading = arrangement.is_heading(key)
        self.value = self.best = ""
        self.lead = 0
        """1 where this game is ahead of the best, and -1 where it is behind."""
        self.is_current = False
        """Whether `value` and `lead` are those of the latest tick."""


class StatsModel(QAbstractTableModel):
    def __init__(
        self,
        game: GameModel,
        totals: TotalsModel,
        preferences: Preferences,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self.rows: list[StatRow] = []
        self.sizes = card_sizes(preferences["stats_compact"])
        self.bests = Bests()
        """The records to beat. A finished game keeps those that stood while it was played."""
        self.recent_times_ms: tuple[int, ...] = ()
        self.changed: list[int] = []
        """The rows that the latest refresh changed."""
        self.rows_in_view: Callable[[], range] = lambda: range(0)
        """Only these are worked out at each tick. The others wait until they are asked for."""
        self._known: dict[str, float | str] | None = None
        self._game = game
        self._totals = totals
        self._preferences = preferences
        self._formulas: dict[str, CustomStat] | None = None
        game.ticked.connect(self.refresh)
        game.replaced.connect(self._load_records)
        totals.changed.connect(self._load_records)
        preferences.changed.connect(self._on_settings_changed)
        self._rebuild()

    def start_formulas(self) -> None:
        """Custom rows are dashes until this is called: their library is too slow for start-up."""
        if self._formulas is None:
            self._formulas = {}
            self._rebuild()

    def variables(self) -> dict[str, float | str]:
        """What formulas may read now. One that needs a hidden stat has no value."""
        known = {**variables(self._game.measures), **self._totals.variables()}
        for name in _SPOILERS if self._is_hiding() else ():
            del known[name]
        return known

    def refresh(self) -> None:
        """Work out the rows in view, and announce the span of those that read differently."""
        self._known = None
        for row in self.rows:
            row.is_current = False
        changed = self.changed = [n for n in self.rows_in_view() if self._update(self.rows[n])]
        if changed:
            first, last = self.createIndex(changed[0], VALUE), self.createIndex(changed[-1], BEST)
            self.dataChanged.emit(first, last)

    def row(self, number: int) -> StatRow:
        """With its value up to date."""
        if not self.rows[number].is_current:
            self._update(self.rows[number])
        return self.rows[number]

    def height_of(self, row: StatRow) -> int:
        return self.sizes.heading if row.is_heading else self.sizes.row

    def rows_of(self, category: str) -> list[StatRow]:
        """Shown or not, and without values."""
        entries = self._custom_entries()
        return [self._row(key, entries) for key, of in self._categories().items() if of == category]

    def shown_keys(self) -> set[str]:
        chosen = self._preferences
        preset, whole = chosen["stats_preset"], chosen["stats_categories"]
        keys = arrangement.picked(self._categories(), preset, whole, chosen["stats_rows"])
        hidden = chosen["stats_hidden_formulas"] if preset == "chosen" else ()
        return keys - {key for key, name in self._formula_names().items() if name in hidden}

    def show_rows(self, keys: Collection[str], is_shown: bool) -> None:
        """Add these to the rows that show, or take them away. The result becomes My rows."""
        shown = self.shown_keys().union(keys) if is_shown else self.shown_keys().difference(keys)
        whole, single = arrangement.as_chosen(shown, self._categories())
        names = self._formula_names()
        hidden = {names[key] for key in names.keys() - shown}
        if is_shown:  # Two formulas may be the same.
            hidden -= {names.get(key) for key in keys}
        self._preferences.update(
            stats_preset="chosen",
            stats_categories=whole,
            stats_rows=single,
            stats_hidden_formulas=sorted(hidden),
        )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else 3

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        row = self.row(index.row())
        if role == _Role.DisplayRole:
            best = f"{LEAD_MARKS[row.lead]} {row.best}".strip()
            return (row.label, row.value, best)[index.column()]
        return plain_tip(row.tip) if role == _Role.ToolTipRole else None

    def moveRows(
        self, source_parent: Index, first: int, count: int, target_parent: Index, before: int
    ) -> bool:
        """Move rows to stand before row `before`; -1 means after the last."""
        before = len(self.rows) if before < 0 else before
        if not (0 <= first < first + count <= len(self.rows) and before <= len(self.rows)):
            return False
        if first <= before <= first + count:
            return False
        keys = [row.key for row in self.rows]
        after = keys[before - 1] if before else None
        order = arrangement.moved(self._order(), keys[first : first + count], after)
        self._preferences.update(stats_order=order)
        return True

    def _update(self, row: StatRow) -> bool:
        """Returns whether it reads differently."""
        game, before = self._game.measures, (row.value, row.lead)
        row.value, row.lead, row.is_current = "" if row.is_heading else DASH, 0, True
        if stat := STATS.get(row.key):
            if not (stat.spoils and self._is_hiding()):
                shown = stat.shown(game)
                row.value = stat.text(shown)
                if row.value != row.best:  # Else the lead is too small to show.
                    row.lead = lead(stat, shown, game.won, self.bests)
        elif self._formulas and (formula := self._formulas.get(row.key)):
            self._known = self._known or self.variables()
            row.value = formula.text(formula.value(self._known))
        return (row.value, row.lead) != before

    def _is_hiding(self) -> bool:
        """A replay has nothing to give away, as its game is over."""
        is_playing = not (self._game.measures.result or self._game.policy.is_replay)
        return is_playing and bool(self._preferences["hide_spoiler_stats"])

    def _custom_entries(self) -> dict[str, dict[str, str]]:
        """Keyed by place, so that reordering them in the settings reorders them here."""
        return {f"custom {n}": entry for n, entry in enumerate(self._preferences["custom_stats"])}

    def _formula_names(self) -> dict[str, str]:
        """What identifies each formula, even when others are deleted or reordered."""
        return {
            key: f"{entry.get('label', '')} = {entry.get('formula', '')}".strip()
            for key, entry in self._custom_entries().items()
        }

    def _categories(self) -> dict[str, str]:
        built_in = {name: stat.category for name, stat in STATS.items()}
        return built_in | dict.fromkeys(self._custom_entries(), CUSTOM)

    def _order(self) -> list[str]:
        return arrangement.complete(self._preferences["stats_order"], self._categories())

    def _on_settings_changed(self, changes: dict[str, Any]) -> None:
        if changes.keys() & _ROW_SETTINGS:
            self._rebuild()
        elif "hide_spoiler_stats" in changes:
            self.refresh()

    def _load_records(self) -> None:
        bests = self._totals.totals.bests(category_of(self._game.engine.rules))
        before = self.bests.values, self.recent_times_ms
        self.recent_times_ms = bests.recent_times_ms
        if not self._game.engine.is_over:
            self.bests = bests
        if before != (self.bests.values, self.recent_times_ms):
            self.layoutAboutToBeChanged.emit()
            self._show_bests()
            self.layoutChanged.emit()
        self.refresh()

    def _show_bests(self) -> None:
        for row in self.rows:
            stat = STATS.get(row.key)
            row.best = stat.text(self.bests.values.get(row.key)) if stat and stat.best else ""

    def _rebuild(self) -> None:
        entries = self._custom_entries()
        if self._formulas is not None:
            self._formulas = {}
            if entries:
                from bettermines.stats.custom import custom_stats

                parsed = custom_stats(self._preferences["custom_stats"])
                self._formulas = dict(zip(entries, parsed, strict=True))
        keys = arrangement.visible(self._order(), self.shown_keys())
        self.beginResetModel()
        self.sizes = card_sizes(self._preferences["stats_compact"])
        keys = [key for key in keys if self.sizes.heading or not arrangement.is_heading(key)]
        self.rows = [self._row(key, entries) for key in keys]
        self._show_bests()
        self.endResetModel()
        self.refresh()

    def _row(self, key: str, entries: dict[str, dict[str, str]]) -> StatRow:
        if key in STATS:
            return StatRow(key, STATS[key].label, STATS[key].description)
        if formula := (self._formulas or {}).get(key):
            return StatRow(key, formula.label, formula.error or formula.formula)
        return StatRow(key, entries[key].get("label", "") if key in entries else _(key[1:]))
