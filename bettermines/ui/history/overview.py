"""The first page: win rate, typical time and trend, today, and every all-time variable."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from bettermines.i18n import _, ngettext
from bettermines.stats import alltime
from bettermines.stats.alltime import ALLTIME, ALLTIME_VARIABLES, DIFFICULTIES, AllTimeStat
from bettermines.stats.catalogue import DASH
from bettermines.stats.standing import describe
from bettermines.storage.history import overview
from bettermines.ui.history import headlines
from bettermines.ui.history.headlines import duration, time_text
from bettermines.ui.history.page import Page
from bettermines.ui.history.reader import HistoryReader, Steps, read
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.services.totals import TotalsModel
from bettermines.ui.stats.rules_offer import RulesOffer
from bettermines.ui.theme.style import scaled, ui_font
from bettermines.ui.widgets.common import GAP, card, card_title, label
from bettermines.ui.widgets.flow_layout import FlowLayout
from bettermines.ui.widgets.scroll_area import ScrollArea

_ROW = 24
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_STACKS = ((alltime.TOTALS,), (alltime.RECORDS, alltime.STREAKS), (alltime.PER_DIFFICULTY,))


def text_of(stat: AllTimeStat, value: float) -> str:
    if not value and (stat.group == alltime.RECORDS or stat.unit == "date"):
        return DASH
    match stat.unit:
        case "duration":
            return duration(value)
        case "time":
            return time_text(value)
        case "rate":
            return f"{value:.2f}"
        case "date":
            return date.fromordinal(int(value)).isoformat()
    return f"{value:,.0f}"


class Overview(Page):
    names_requested = Signal()
    """The player wants to say which imported games are theirs."""

    def __init__(
        self, totals_model: TotalsModel, path: Path, tasks: TaskRunner, preferences: Preferences
    ) -> None:
        super().__init__()
        self._totals_model = totals_model
        self._reader = HistoryReader(path, tasks, self)
        self._reader.failed.connect(self._on_failed)
        self.values: dict[str, QLabel] = {}
        self.rules = QComboBox()
        """The rules that the first three headlines are about."""
        self.rules.setAccessibleName(_("Rules"))
        self.rules.setToolTip(_("The win rate, typical time and trend are for these rules."))
        self.rules.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.rules.activated.connect(self._on_rules_chosen)
        self._chosen: str | None = None
        """The category that the player chose. Until they do, it is that of the latest game."""
        self.win_rate, self.typical = headlines.WinRate(), headlines.TypicalTime()
        self.trend, self.today = headlines.Trend(), headlines.Today()
        self.imports, self.names = label(role="muted"), QPushButton(_("My imported games…"))
        self.imports.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.imports.setAlignment(_RIGHT)
        self.imports.setWordWrap(True)
        self.names.clicked.connect(self.names_requested)
        self.offer = RulesOffer(preferences, totals_model)
        self.error = label(role="error", wrap=True)
        self._lay_out()
        for part in (self.error, self.rules, self.imports, self.names):
            part.hide()

    def _lay_out(self) -> None:
        body = QWidget()
        rows = QVBoxLayout(body)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(GAP)
        top, figures, cards = (
            QHBoxLayout(),
            FlowLayout(column_width=scaled(230)),
            FlowLayout(column_width=1),
        )
        top.addWidget(self.rules, 0, Qt.AlignmentFlag.AlignLeft)
        top.addWidget(self.imports, 1)
        top.addWidget(self.names)
        for headline in (self.win_rate, self.typical, self.trend, self.today):
            figures.addWidget(headline, 1)
        for groups, stretch in zip(_STACKS, (10, 15, 17), strict=True):
            stack = QVBoxLayout()
            for place, group in enumerate(groups):
                stack.addWidget(self._card(group), place)
            cards.addLayout(stack, stretch)
        rows.addLayout(top)
        rows.addLayout(figures)
        rows.addWidget(self.offer)
        rows.addLayout(cards, 1)
        scroll = ScrollArea(body, _("Totals and records"))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.error)
        column.addWidget(scroll)

    def _card(self, group: str) -> QFrame:
        stats = [stat for stat in ALLTIME if stat.group == group]
        difficulties = DIFFICULTIES if "{d}" in stats[0].name else ("",)
        figures = ui_font(13, bold=True, tabular=True)
        made = card()
        grid = QGridLayout(made)
        grid.setContentsMargins(14, 6, 14, 4)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        grid.setRowMinimumHeight(0, scaled(_ROW) + 4)
        grid.addWidget(card_title(_(group)), 0, 0)
        headings = {difficulty: _(difficulty.title()) for difficulty in difficulties}
        for place, heading in enumerate(headings.values(), 1):
            grid.addWidget(label(heading, "heading"), 0, place, _RIGHT)
            grid.setColumnMinimumWidth(place, 58)
        for row, stat in enumerate(stats, 1):
            name = label(stat.label)
            tips = stat.explanation, *map(stat.variable, difficulties)
            name.setToolTip("\n".join(filter(None, tips)))
            grid.addWidget(name, row, 0)
            grid.setRowMinimumHeight(row, scaled(_ROW))
            for place, difficulty in enumerate(difficulties, 1):
                value = self.values[stat.variable(difficulty)] = label()
                value.setFont(figures)
                value.setAlignment(_RIGHT)
                value.setToolTip(stat.variable(difficulty))
                value.setAccessibleDescription(f"{stat.label} {headings[difficulty]}".strip())
                grid.addWidget(value, row, place)
        grid.setRowStretch(len(stats) + 1, 1)
        return made

    def refresh(self, is_invalid: bool) -> None:
        variables = self._totals_model.variables()
        for name, value in self.values.items():
            value.setText(text_of(ALLTIME_VARIABLES[name][0], variables[name]))
        if is_invalid:
            self._clear_summary()
        self._reader.start(self._load_summary())

    def stop_reading(self) -> None:
        self._reader.cancel()

    def _load_summary(self) -> Steps[None]:
        self.today.show_day((yield read(overview.day_of, date.today())))
        self.error.hide()
        self._show_imports(*(yield read(overview.count_imports)))
        categories = yield read(overview.recent_categories)
        category = self._chosen if self._chosen in categories else next(iter(categories), "")
        listed = [self.rules.itemData(place) for place in range(self.rules.count())]
        if listed != list(categories):
            self.rules.clear()
            for each, rules in categories.items():
                self.rules.addItem(describe(rules), each)
        self.rules.setCurrentIndex(self.rules.findData(category))
        self.rules.setVisible(bool(categories))
        form = yield read(overview.form_of, category)
        for headline in (self.win_rate, self.typical, self.trend):
            headline.show_form(form)

    def _show_imports(self, imported: int, own: int) -> None:
        if own:
            text = ngettext(
                "Your {count:,} imported game counts for times and records, not for totals.",
                "Your {count:,} imported games count for times and records, not for totals.",
                own,
            )
        else:
            text = ngettext(
                "{count:,} game was imported. It sets records only if it is yours.",
                "{count:,} games were imported. Those that you mark as yours set records.",
                imported,
            )
        self.imports.setText(text.format(count=own or imported))
        self.imports.setVisible(imported > 0)
        self.names.setVisible(imported > 0)

    def _on_rules_chosen(self) -> None:
        self._chosen = self.rules.currentData()
        self.invalidate()

    def _clear_summary(self) -> None:
        for headline in (self.win_rate, self.typical, self.trend, self.today):
            headline.set_text()

    def _on_failed(self, error: str) -> None:
        self._clear_summary()
        self.error.setText(_("The history cannot be read. {error}").format(error=error))
        self.error.show()
