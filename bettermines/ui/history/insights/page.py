"""The Insights page: its layout, its states, and when it is read again."""

import time
from itertools import zip_longest
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QProgressBar,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from bettermines.i18n import N_, _, ngettext
from bettermines.storage.history import chart_data
from bettermines.storage.history.analyses import LATEST, Report, read_insights
from bettermines.storage.history.queries import Filter
from bettermines.ui.history.import_button import ImportButton
from bettermines.ui.history.insights import cards
from bettermines.ui.history.insights.advice_card import AdviceCard
from bettermines.ui.history.insights.progress_card import ProgressCard
from bettermines.ui.history.page import UNREADABLE, Page
from bettermines.ui.history.reader import HistoryReader, Steps, read, work
from bettermines.ui.services.analyses import AnalysesModel
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.theme.style import plain_tip, scaled, set_role, ui_font
from bettermines.ui.widgets.common import GAP, Placeholder, label
from bettermines.ui.widgets.flow_layout import FlowLayout
from bettermines.ui.widgets.scroll_area import ScrollArea

_STILL_WAITING = N_("Your games are still to be analysed")
_COLUMNS = 3
_CARD_WIDTH = 310
_DELAY_FACTOR = 4
"""While games arrive, the next reading waits this many times as long as the last one took."""
_STATE_MS = 1_000
"""While games wait, it checks this often whether play has held up their analysis."""


class InsightsPage(Page):
    examples_requested = Signal(object)
    drill_requested = Signal(object)
    lesson_requested = Signal(object)
    """These three are those of `AdviceCard`."""

    def __init__(self, path: Path, analyses: AnalysesModel, tasks: TaskRunner) -> None:
        super().__init__()
        self.report: Report | None = None
        self._data_dir, self._analyses = path.parent, analyses
        self._filter = Filter()
        self._reader = HistoryReader(path, tasks, self)
        self._reader.failed.connect(self._on_failed)
        self._has_new_games = False
        self._update_timer = QTimer(self, singleShot=True)
        self._update_timer.timeout.connect(self._start)
        self._state_timer = QTimer(self, singleShot=True, interval=_STATE_MS)
        self._state_timer.timeout.connect(self._show_state)
        self.advice = [AdviceCard() for _place in range(_COLUMNS)]
        self.time, self.patterns = cards.TimeCard(), cards.PatternsCard()
        self.progress, self.losses = ProgressCard(), cards.LossesCard()
        self.how_far, self.luck = cards.HowFarCard(), cards.LuckCard()
        self.guesses, self.clicks = cards.GuessesCard(), cards.ClicksCard()
        self.travel = cards.TravelCard()
        self.cards = (
            *(self.time, self.patterns, self.progress),
            *(self.losses, self.how_far, self.luck),
            *(self.guesses, self.clicks, self.travel),
        )
        self.lead, self.caption = label(role="muted", wrap=True), label(role="muted")
        self.meter = QProgressBar(textVisible=False)
        self.area = ScrollArea(QWidget(), _("Insights"))
        self._lay_out()
        self.message, self.import_button = Placeholder(self), ImportButton()
        self.message.add_control(self.import_button)
        for card in self.advice:
            card.examples_requested.connect(self.examples_requested)
            card.drill_requested.connect(self.drill_requested)
            card.lesson_requested.connect(self.lesson_requested)
        self.patterns.lesson_requested.connect(self.lesson_requested)
        analyses.changed.connect(self.refresh_if_visible)

    def _lay_out(self) -> None:
        title, heading = label(_("What to work on")), QHBoxLayout()
        title.setFont(ui_font(15, bold=True))
        heading.setSpacing(GAP)
        heading.addWidget(title)
        heading.addWidget(self.lead, 1)
        body = QVBoxLayout(self.area.content)
        body.setContentsMargins(0, 0, 2, 0)
        body.setSpacing(GAP)
        body.addLayout(heading)
        for group in (self.advice, self.cards):
            rows = FlowLayout(column_width=scaled(_CARD_WIDTH), most_columns=_COLUMNS)
            for card in group:
                rows.addWidget(card, 1)
            body.addLayout(rows)
        body.addStretch()
        self.meter.setAccessibleName(_("Games analysed"))
        self.meter.setFixedWidth(160)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        footer = QHBoxLayout()
        footer.addWidget(self.caption, 1)
        footer.addWidget(self.meter)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.area, 1)
        column.addStretch()
        column.addLayout(footer)

    def set_filter(self, games: Filter) -> None:
        self._filter = games
        self.invalidate()

    def refresh(self, is_invalid: bool) -> None:
        self._analyses.hurry(self._filter)
        if is_invalid or (self.report is None and not self._reader.is_busy):
            self._blank()
            self.message.show_if_slow(_("Reading your games…"))
            self._start()
        elif self._reader.is_busy:
            self._has_new_games = True
        elif not self._update_timer.isActive():
            self._update_timer.start()

    def stop_reading(self) -> None:
        self._reader.cancel()
        self._update_timer.stop()
        self._state_timer.stop()
        self._analyses.hurry(None)

    def _start(self) -> None:
        self._update_timer.stop()
        self._has_new_games = False
        self._reader.start(self._load())

    def _load(self) -> Steps[None]:
        began, rules = time.monotonic(), ""
        report: Report = yield work(read_insights, self._data_dir, self._filter, reads=False)
        if category := report.insights.progress.category:
            rules = (yield read(chart_data.scope_of, Filter(category=category), False)).rules
        if self.report is not None:  # The first reading may have had to start the process.
            self._update_timer.setInterval(round((time.monotonic() - began) * 1000 * _DELAY_FACTOR))
        self.report = report
        self._show_state()
        self.area.setVisible(report.analysed > 0)
        if report.analysed:
            self._draw(report)
            self.progress.show_rules(rules)
        if report.analysed or report.waiting or report.failed or self._filter != Filter():
            self.import_button.hide()
        else:
            yield from self.import_button.offer()
        if self._has_new_games:
            self._update_timer.start()

    def _draw(self, report: Report) -> None:
        """While games wait, a card without advice keeps its place."""
        insights = report.insights
        is_early = report.waiting and not insights.work_on
        self.lead.setText(_(_STILL_WAITING) if is_early else insights.work_on_text)
        for advice_card, advice in zip_longest(self.advice, insights.work_on):
            advice_card.show_advice(advice)
            advice_card.setVisible(advice is not None or report.waiting > 0)
        for card in self.cards:
            card.show_insights(insights)

    def _on_failed(self, error: str) -> None:
        self._blank()
        self.area.hide()
        self.message.say(_(UNREADABLE), error)

    def _blank(self) -> None:
        """The empty cards stay, and so does the place that the player has scrolled to."""
        self.report = None
        self._update_timer.setInterval(0)
        self.lead.clear()
        self.caption.clear()
        self.meter.hide()
        self.import_button.hide()
        for advice in self.advice:
            advice.show_advice(None)
        for card in self.cards:
            card.clear()

    def _show_state(self) -> None:
        if (report := self.report) is None:
            return
        if report.waiting:
            self._state_timer.start()
        caption = " · ".join(self._notes(report))
        self.caption.setText(caption)
        self.caption.setToolTip(plain_tip(caption))
        set_role(self.caption, "error" if report.waiting and self._analyses.problem else "muted")
        self.meter.setVisible(report.waiting > 0)
        self.meter.setMaximum(report.analysed + report.waiting)
        self.meter.setValue(report.analysed)
        if report.analysed:
            self.message.say()
        elif report.waiting:
            detail = self._hindrance() or _(
                "The page fills in as they are done. On a first launch, that begins once the "
                "solver is ready, in about a minute."
            )
            self.message.say(_(_STILL_WAITING), detail)
        elif report.failed:
            self.message.say(_("These games cannot be analysed"), _("The log file says why."))
        else:
            is_filtered = self._filter != Filter()
            self.message.say(
                _("None of your games matches these filters") if is_filtered else _("No games yet"),
                _(
                    "Insights come from the games that you win or lose without help, and from "
                    "imported games that are yours."
                ),
            )

    def _notes(self, report: Report) -> list[str]:
        count, notes = report.analysed, []
        if report.waiting:
            total = count + report.waiting
            text = ngettext(
                "{count:,} of {total:,} game analysed",
                "{count:,} of {total:,} games analysed",
                total,
            )
            notes.append(text.format(count=count, total=total))
            if count and (hindrance := self._hindrance()):
                notes.append(hindrance)
        elif count:
            text = ngettext("From {count:,} game of yours", "From {count:,} games of yours", count)
            notes.append(text.format(count=count))
        if report.insights.mixes_difficulties:
            notes.append(_("The averages mix difficulties. Choose one above to see it alone."))
        if report.is_limited:
            notes.append(_("Only the latest {count:,} are used").format(count=LATEST))
        if failed := report.failed:
            text = ngettext("{count:,} cannot be analysed", "{count:,} cannot be analysed", failed)
            notes.append(text.format(count=failed))
        return notes

    def _hindrance(self) -> str | None:
        """Why the games that wait are not being analysed just now."""
        if self._analyses.problem:
            return self._analyses.problem
        if self._analyses.is_paused:
            return _("The analysis goes on when your game is over.")
        return None
