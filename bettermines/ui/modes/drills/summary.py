"""How drill scores are shown, and the summary dialog with its table of patterns."""

from collections.abc import Callable
from functools import partial
from statistics import median

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QTableView, QTabWidget, QWidget

from bettermines.coach.drills.progress import Progress
from bettermines.coach.drills.record import Performance, Rounds, answers_in, attempts_at, change_at
from bettermines.coach.reason import Pattern
from bettermines.i18n import N_, _
from bettermines.stats.catalogue import DASH
from bettermines.stats.scores import Score
from bettermines.ui.modes.drills.rating_chart import RatingChart
from bettermines.ui.modes.rounds.score_format import (
    Details,
    Figure,
    ScoreFormat,
    percent,
    percent_text,
    seconds_text,
)
from bettermines.ui.modes.rounds.summary import SummaryDialog, alignment, plain_table
from bettermines.ui.theme.style import current_theme, scaled
from bettermines.ui.widgets.common import Placeholder

MIX = "mix"
PATTERNS = {pattern.value: pattern for pattern in Pattern}
"""The settings besides `MIX`."""
_CHANGE = N_("From earlier rounds to recent ones, once each has three attempts. ▲ is better.")
_COLUMNS = {
    N_("Pattern"): "",
    N_("Attempts"): N_("In all your rounds"),
    N_("Accuracy"): N_("The share of answers that were right"),
    N_("Accuracy trend"): _CHANGE,
    N_("Median"): N_("The median time of a right answer"),
    N_("Time trend"): _CHANGE,
    N_("Rating"): N_("What the pattern adds to your rating"),
}
_ROW, _HEAD = 26, 36


def _right(points: float, details: Details) -> str:
    answers = answers_in(details)
    text = _("{part} of {whole}").format(part=round(points), whole=len(answers))
    return text if answers else DASH


def _accuracy(_points: float, details: Details) -> str:
    form = Performance.of(answers_in(details))
    return percent_text(form.right, form.attempts)


def _seconds(pick: Callable[[list[int]], float], _points: float, details: Details) -> str:
    times = [answer.ms for answer in answers_in(details) if answer.is_right]
    return seconds_text(pick(times) if times else None)


def _setting_name(setting: str) -> str:
    if setting in PATTERNS:
        return PATTERNS[setting].label
    return _("All patterns") if setting == MIX else setting.capitalize()


SCORE_FORMAT = ScoreFormat(
    "drills",
    N_("Drills"),
    (
        Figure(N_("Right"), _right, N_("Positions answered with a certain move")),
        Figure(N_("Accuracy"), _accuracy, N_("The share of answers that were right")),
        Figure(N_("Median"), partial(_seconds, median), N_("The median time of a right answer")),
        Figure(N_("Fastest"), partial(_seconds, min), N_("The quickest right answer")),
    ),
    _setting_name,
)


class DrillSummary(SummaryDialog):
    """The rating and the patterns' figures are of all rounds, whatever their setting."""

    def make_chart(self) -> QWidget:
        self.rating = RatingChart()
        return self.rating

    def fill_chart(self, scores: list[Score], chosen: Score | None) -> None:
        self.rating.fill(chosen)

    def make_tables(self) -> QWidget:
        self.record = QStandardItemModel(0, len(_COLUMNS), self)
        for column, (name, meaning) in enumerate(_COLUMNS.items()):
            heading = QStandardItem(_(name))
            heading.setToolTip(_(meaning))
            heading.setTextAlignment(alignment(column))
            self.record.setHorizontalHeaderItem(column, heading)
        self.patterns = plain_table(self.record, _("Your record at each pattern"), 108)
        self.patterns.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.patterns.setMinimumHeight(scaled(_ROW * len(Pattern) + _HEAD))
        header = self.patterns.horizontalHeader()
        header.setMinimumSectionSize(scaled(68))
        for column in (3, 5):
            header.setSectionResizeMode(column, header.ResizeMode.Fixed)
            header.resizeSection(column, scaled(122))
        self.no_patterns = Placeholder(self.patterns)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(_("Figures by pattern or by round"))
        self.tabs.addTab(self.patterns, _("Patterns"))
        self.tabs.addTab(self.table, _("Rounds"))
        return self.tabs

    def usual_size(self) -> QSize:
        return QSize(760, 612)

    def order_tabs(self) -> None:
        self.setTabOrder(self.settings, self.rating)
        self.setTabOrder(self.rating, self.tabs)
        self.setTabOrder(self.tabs, self.patterns)
        self.setTabOrder(self.patterns, self.table)
        self.setTabOrder(self.table, self.again)
        self.patterns.setFocus()

    def refresh(self) -> None:
        progress = Progress.of(self._scores.of(SCORE_FORMAT.mode))
        rounds, self.rating.ratings = progress.rounds, progress.ratings
        super().refresh()
        self.record.setRowCount(0)
        for pattern in Pattern if rounds else ():
            self.record.appendRow(_row(pattern, rounds, progress.rating.parts[pattern]))
        self.patterns.horizontalHeader().setVisible(bool(rounds))
        detail = _("Finish a round to see your accuracy and speed at each pattern.")
        self.no_patterns.say(*(() if rounds else (_("No drills yet"), detail)))


def _row(pattern: Pattern, rounds: Rounds, rating: float) -> list[QStandardItem]:
    attempts, right, median_ms = Performance.of(attempts_at(pattern, rounds))
    accuracy = speed = DASH, 0.0
    if change := change_at(pattern, rounds):
        before, now = (percent(form.right, form.attempts) for form in change)
        accuracy = f"{before}% → {now}%", now - before
        times = [round(form.median_ms / 1000, 1) for form in change if form.median_ms is not None]
        if len(times) == 2:
            text = _("{before:.1f} → {now:.1f} s").format(before=times[0], now=times[1])
            speed = text, times[0] - times[1]
    cells = [
        (text, 0.0) for text in (pattern.label, f"{attempts:,}", percent_text(right, attempts))
    ]
    cells += [accuracy, (seconds_text(median_ms), 0.0), speed]
    cells.append((f"{rating:,.0f}" if attempts else DASH, 0.0))
    items, theme = [], current_theme()
    for column, (text, gain) in enumerate(cells):
        item = QStandardItem(f"{text} {'▲' if gain > 0 else '▼'}" if gain else text)
        item.setEditable(False)
        item.setTextAlignment(alignment(column))
        if gain or not attempts or text == DASH:
            colour = theme.good if gain > 0 else theme.bad if gain < 0 else theme.muted
            item.setData(QColor(colour), Qt.ItemDataRole.ForegroundRole)
        items.append(item)
    return items
