"""The page of records: the best times and their sum, the top tens, and the best for each 3BV."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from bettermines.i18n import _, ngettext
from bettermines.stats.catalogue import STATS
from bettermines.storage.history import records
from bettermines.storage.history.queries import Filter
from bettermines.storage.history.records import Record, Records
from bettermines.ui.history.import_button import ImportButton
from bettermines.ui.history.page import UNREADABLE, Page
from bettermines.ui.history.reader import HistoryReader, Steps, read, work
from bettermines.ui.history.record_cards import BestTimes, RecordsTable, TableCard, details
from bettermines.ui.history.replays import Replays
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.theme.style import plain_tip, scaled
from bettermines.ui.widgets.common import GAP, Placeholder, card_title, label
from bettermines.ui.widgets.flow_layout import FlowLayout
from bettermines.ui.widgets.scroll_area import ScrollArea


class RecordsPage(Page):
    replay_requested = Signal(object)

    def __init__(self, path: Path, tasks: TaskRunner) -> None:
        super().__init__()
        self.records: Records | None = None
        self._filter = Filter()
        self._chosen: Record | None = None
        self._ranked_wins = 0
        self._reader = HistoryReader(path, tasks, self)
        self._reader.failed.connect(partial(self._say, _(UNREADABLE)))
        self._replays = Replays(path, tasks, self)
        self.best_times = [BestTimes() for _place in range(4)]
        self.top_tens, self.by_3bv = [TableCard() for _place in range(4)], TableCard()
        self._tables = [card.table for card in (*self.top_tens, self.by_3bv)]
        self.title, self.count = card_title(""), label(role="muted")
        self.count.setToolTip(
            _("A win is ranked if it is on a random board, without help or a pause.")
        )
        self.details = label(role="muted")
        self.details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.play = QPushButton(_("Watch"))
        self.play.setDefault(True)
        self.play.setToolTip(_("Watch this game's replay (Enter)"))
        self.play.clicked.connect(lambda: self._watch(self._chosen))
        self._content = QWidget()
        self._lay_out()
        self.message, self.import_button = Placeholder(self), ImportButton()
        self.message.add_control(self.import_button)
        for card in self.best_times:
            for button in card.buttons:
                button.replay_requested.connect(self._watch)
        for table in self._tables:
            table.chosen.connect(partial(self._choose, table))
            table.replay_requested.connect(self._watch)

    def _lay_out(self) -> None:
        column = QVBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        times, tables = FlowLayout(column_width=scaled(270)), FlowLayout(column_width=scaled(200))
        heading, footer = QHBoxLayout(), QHBoxLayout()
        for row, cards in ((times, self.best_times), (tables, (*self.top_tens, self.by_3bv))):
            for card in cards:
                row.addWidget(card, 1)
        heading.setContentsMargins(14, 2, 0, 0)
        heading.addWidget(self.title)
        heading.addWidget(self.count, 1)
        column.addLayout(times)
        column.addLayout(heading)
        column.addLayout(tables, 1)
        footer.setContentsMargins(14, 0, 0, 0)
        footer.addWidget(self.details, 1)
        footer.addWidget(self.play)
        above = QVBoxLayout(self._content)
        above.setContentsMargins(0, 0, 0, 0)
        above.setSpacing(GAP)
        above.addWidget(ScrollArea(column), 1)
        above.addLayout(footer)
        outside = QVBoxLayout(self)
        outside.setContentsMargins(0, 0, 0, 0)
        outside.addWidget(self._content)

    def set_filter(self, games: Filter) -> None:
        self._filter = games
        self.invalidate()

    def refresh(self, is_invalid: bool) -> None:
        if is_invalid or self.records is None:
            self._say()
            self.message.show_if_slow(_("Looking…"))
        self._reader.start(self._load())

    def stop_reading(self) -> None:
        self._reader.cancel()
        self._replays.cancel()

    def _load(self) -> Steps[None]:
        ranked_wins = yield read(records.count_ranked)
        if self.records is None or ranked_wins != self._ranked_wins:  # Most games are not wins.
            found: Records = yield work(records.records, self._filter)
            self.records, self._ranked_wins = found, ranked_wins
            if found.wins:
                self._show(found)
            else:
                self._explain(has_any=ranked_wins > 0)
        if not ranked_wins:
            yield from self.import_button.offer()

    def _explain(self, has_any: bool) -> None:
        self._content.hide()
        self.import_button.hide()
        if has_any:
            self.message.say(
                _("No records match"),
                _(
                    "Records come from your own wins without help or a pause. Try other filters, "
                    "or clear them."
                ),
            )
        else:
            self.message.say(
                _("No records yet"),
                _("Win on a random board without help or a pause, or import your own replays."),
            )

    def _say(self, title: str = "", detail: str = "") -> None:
        self.records = None
        self._replays.cancel()
        self._content.hide()
        self.import_button.hide()
        self.message.say(title, detail)

    def _show(self, found: Records) -> None:
        headings = (
            _("BEGINNER 8×8") if found.is_8x8 else _("BEGINNER"),
            _("INTERMEDIATE"),
            _("EXPERT"),
        )
        for card, heading, pair in zip(self.best_times, headings, found.difficulties, strict=False):
            card.show_pairs(heading, [pair])
        self.best_times[-1].show_pairs(_("SUM OF THE THREE"), found.difficulties)
        for top_ten, (key, pairs) in zip(self.top_tens, found.top.items(), strict=True):
            title = _("Top ten: {stat}").format(stat=STATS[key].label)
            top_ten.show_rows(title, key, list(enumerate(pairs, 1)))
        title = _("Best time for each 3BV")
        self.by_3bv.show_rows(title, "elapsed_time", list(found.by_3bv.items()))
        self.by_3bv.title.setToolTip(plain_tip(STATS["total_3bv"].description))
        wins = ngettext("{count:,} ranked win", "{count:,} ranked wins", found.wins)
        self.title.setText(found.rules)
        self.count.setText(wins.format(count=found.wins))
        if not any(table.selectionModel().hasSelection() for table in self._tables):
            self._choose(None, None)
        self.message.say()
        self._content.show()

    def _choose(self, source: RecordsTable | None, record: Record | None) -> None:
        self._chosen = record
        for table in self._tables:
            if table is not source:
                table.clearSelection()
        self.details.setText(details(record) if record else _("Choose a record to see its game."))
        self.play.setEnabled(record is not None)

    def _watch(self, record: Record | None) -> None:
        if record is not None:
            self._replays.fetch(record.id, self.replay_requested.emit)
