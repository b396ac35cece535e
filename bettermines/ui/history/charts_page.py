"""The page of charts: what they show, and when they are worked out again."""

import time
from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QMenu,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from bettermines.i18n import _, ngettext
from bettermines.storage.history import chart_data
from bettermines.storage.history.queries import Filter
from bettermines.storage.history.stat_columns import BuiltIn, Quantity
from bettermines.ui.history import cards
from bettermines.ui.history.cards import ChartCard
from bettermines.ui.history.import_button import ImportButton
from bettermines.ui.history.page import UNREADABLE, Page, fill_menu
from bettermines.ui.history.reader import HistoryReader, Steps, compute_values, read, work
from bettermines.ui.history.replays import Replays
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.theme.style import plain_tip, scaled
from bettermines.ui.widgets.common import GAP, label
from bettermines.ui.widgets.flow_layout import FlowLayout
from bettermines.ui.widgets.scroll_area import ScrollArea

_BUTTON_STATS = ("elapsed_time", "threebv_s", "ioe")
_DELAY_FACTOR = 4
"""While new games arrive, the next update waits this many times as long as the last one took."""
_MAX_LABEL_WIDTH = 160
_IMPORT_DELAY_MS = 50


def _charted_text(scope: chart_data.Scope, count: int) -> str:
    if scope.games.result == "Lost":
        text = ngettext("{count:,} lost game", "{count:,} lost games", count)
    elif scope.games.result == "Abandoned":
        text = ngettext("{count:,} abandoned game", "{count:,} abandoned games", count)
    elif not scope.is_own:
        text = ngettext("{count:,} imported win", "{count:,} imported wins", count)
    else:
        text = ngettext("{count:,} ranked win", "{count:,} ranked wins", count)
    return text.format(count=count)


class ChartsPage(Page):
    replay_requested = Signal(object)

    def __init__(self, path: Path, tasks: TaskRunner) -> None:
        super().__init__()
        self.charts: chart_data.Charts | None = None
        self._filter = Filter()
        self._quantities: Mapping[str, Quantity] = {}
        self._key = _BUTTON_STATS[0]
        self._quantity: Quantity = BuiltIn(self._key)
        self._has_new_games = False
        self._cost_ms = 0
        self._reader = HistoryReader(path, tasks, self)
        self._reader.progressed.connect(self._on_progress)
        self._reader.failed.connect(self._on_failed)
        self._update_timer = QTimer(self, singleShot=True)
        self._update_timer.timeout.connect(self._start)
        self._redraw_timer = QTimer(self, singleShot=True, interval=0)
        self._redraw_timer.timeout.connect(self._draw)
        self.trend = ChartCard(_("Over time"), is_dated=True, max_ticks=9)
        self.win_rate = ChartCard(_("Win rate"), is_dated=True)
        self.times, self.by_3bv = ChartCard(_("Times")), ChartCard(_("Best time for each 3BV"))
        self._replays = Replays(path, tasks, self)
        for card in (self.trend, self.by_3bv):
            card.game_requested.connect(self._watch)
        self.import_button = ImportButton()
        self.trend.message.add_control(self.import_button)
        self.trend.title.setMinimumWidth(scaled(172))
        self.trend.title.setContentsMargins(0, 0, GAP, 0)
        self.trend.heading.setSpacing(4)
        self.buttons = {key: self._button(BuiltIn(key).label) for key in _BUTTON_STATS}
        for key, button in self.buttons.items():
            button.setToolTip(plain_tip(BuiltIn(key).description))
            button.clicked.connect(partial(self._choose, key))
        self.by_3bv.title.setToolTip(plain_tip(BuiltIn("total_3bv").description))
        self.other = self._button(_("Another stat"))
        self.other.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.other.setMenu(QMenu(self.other))
        self.other.menu().aboutToShow.connect(self._fill_menu)
        self.caption = label()
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.alike = QCheckBox(_("Compare like with like"))
        self.alike.setToolTip(_("Chart only the games with the same rules as the latest of them."))
        self.alike.setChecked(True)
        self.alike.toggled.connect(self.invalidate)
        footer = QHBoxLayout()
        footer.addWidget(self.caption, 1)
        footer.addWidget(self.alike)
        small = FlowLayout(column_width=scaled(280))
        for card in (self.win_rate, self.times, self.by_3bv):
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            small.addWidget(card, 1)
        charts, column = QVBoxLayout(), QVBoxLayout(self)
        for each in (charts, column):
            each.setContentsMargins(0, 0, 0, 0)
            each.setSpacing(GAP)
        charts.addWidget(self.trend, 3)
        charts.addLayout(small, 2)
        column.addWidget(ScrollArea(charts), 1)
        column.addLayout(footer)

    def _button(self, name: str) -> QToolButton:
        button = QToolButton()
        button.setText(name)
        button.setAccessibleName(_("Chart: {name}").format(name=name))
        button.setCheckable(True)
        self.trend.heading.insertWidget(self.trend.heading.count() - 3, button)
        return button

    def _watch(self, game: int) -> None:
        self._replays.fetch(game, self.replay_requested.emit)

    def set_filter(self, games: Filter) -> None:
        self._filter = games
        self.invalidate()

    def set_quantities(self, quantities: Mapping[str, Quantity]) -> None:
        """Set the stats and formulas that can be charted."""
        self._quantities = quantities
        self._choose(self._key if self._key in quantities else _BUTTON_STATS[0])

    def _fill_menu(self) -> None:
        fill_menu(self.other.menu(), self._quantities, [self._key], self._choose)

    def _choose(self, key: str) -> None:
        before, self._key, self._quantity = self._quantity, key, self._quantities[key]
        for each, button in self.buttons.items():
            button.setChecked(each == key)
        name = _("More") if key in _BUTTON_STATS else self._quantity.label
        name = self.fontMetrics().elidedText(
            name, Qt.TextElideMode.ElideRight, scaled(_MAX_LABEL_WIDTH)
        )
        self.other.setText(f"{name.replace('&', '&&')} ▾")
        self.other.setChecked(key not in _BUTTON_STATS)
        if self._quantity != before:
            self.invalidate()

    def refresh(self, is_invalid: bool) -> None:
        if is_invalid or (self.charts is None and not self._reader.is_busy):
            self._blank()
            if self.trend.plot is None:  # Importing pyqtgraph would block a delayed message.
                self.trend.message.say(detail=_("Drawing…"))
            self.trend.message.show_if_slow(_("Drawing…"))
            self._start()
            # Import it while the worker process is busy, not when a first win arrives during play.
            QTimer.singleShot(_IMPORT_DELAY_MS, self, cards.load_plots)
        elif self._reader.is_busy:
            self._has_new_games = True
        elif not self._update_timer.isActive():
            self._update_timer.start(self._cost_ms * _DELAY_FACTOR)

    def stop_reading(self) -> None:
        self._reader.cancel()
        self._replays.cancel()
        self._update_timer.stop()

    def _start(self) -> None:
        self._update_timer.stop()
        self._has_new_games = False
        self._reader.start(self._load_charts())

    def _load_charts(self) -> Steps[None]:
        began, quantity, computed = time.monotonic(), self._quantity, None
        scope = yield read(chart_data.scope_of, self._filter, self.alike.isChecked())
        if not quantity.sql:
            ids = yield work(chart_data.charted_ids, scope)
            computed = ids, (yield from compute_values(ids, quantity))
        charts = yield work(chart_data.charts, scope, quantity, computed)
        self._cost_ms = round((time.monotonic() - began) * 1000)
        if charts != self.charts:  # Most new games are restarts, which change no chart.
            self.charts = charts
            self._draw()
        if charts.games or self._filter != Filter():
            self.import_button.hide()
        else:
            yield from self.import_button.offer()
        if self._has_new_games:
            self._update_timer.start(self._cost_ms * _DELAY_FACTOR)

    def _draw(self) -> None:
        if (charts := self.charts) is None:
            return
        cards.draw_trend(self.trend, charts, self._quantity)
        cards.draw_win_rate(self.win_rate, charts)
        cards.draw_times(self.times, charts)
        cards.draw_best_by_3bv(self.by_3bv, charts)
        # Qt puts a widget that is made late, as a plot is, at the end of the window's tab order.
        plots = (card.plot for card in (self.trend, self.win_rate, self.times, self.by_3bv))
        shown = [plot for plot in plots if plot and plot.focusPolicy() != Qt.FocusPolicy.NoFocus]
        stops: list[QWidget] = [self.other, *shown, self.alike]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)
        scope = charts.scope
        played = ngettext("{count:,} played", "{count:,} played", charts.played)
        played = played.format(count=charts.played) if charts.played else ""
        parts = scope.games.player, scope.rules, _charted_text(scope, charts.games), played
        self.caption.setText(" · ".join(filter(None, parts)))
        title = _("Over time: {rules}").format(rules=scope.rules) if scope.rules else _("Over time")
        self.trend.title.setText(title)

    def _blank(self) -> None:
        self.charts = None
        self._replays.cancel()
        self.caption.clear()
        self.import_button.hide()
        for card in (self.trend, self.win_rate, self.times, self.by_3bv):
            card.blank()

    def _on_progress(self, progress: float) -> None:
        if self.charts is None:
            self.trend.message.show_if_slow(_("Drawing… {progress:.0%}").format(progress=progress))

    def _on_failed(self, error: str) -> None:
        self._blank()
        self.trend.message.say(_(UNREADABLE), error)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._redraw_timer.start()
