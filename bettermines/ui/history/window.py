"""The history window (All-time stats). It builds its pages and tells them of changes."""

from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QStackedWidget,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from bettermines import paths
from bettermines.i18n import _
from bettermines.storage.history.queries import Filter
from bettermines.storage.history.stat_columns import quantities
from bettermines.ui.history.filters import FilterBar
from bettermines.ui.history.games_page import GamesPage
from bettermines.ui.history.page import ENTER_KEYS, Page
from bettermines.ui.services.analyses import AnalysesModel
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.services.tasks import TaskRunner
from bettermines.ui.services.totals import TotalsModel
from bettermines.ui.services.writer import Writer
from bettermines.ui.theme.style import scaled, text_scale
from bettermines.ui.widgets import screens
from bettermines.ui.widgets.common import GAP, label
from bettermines.ui.widgets.dialog import is_on_low_screen

if TYPE_CHECKING:
    from bettermines.ui.history.charts_page import ChartsPage
    from bettermines.ui.history.insights.page import InsightsPage
    from bettermines.ui.history.overview import Overview
    from bettermines.ui.history.records_page import RecordsPage

_TABS = "overview", "games", "charts", "insights", "records"
"""The attribute that holds each page. All but the games are built on first use."""
_SIZE, _LEAST_SIZE = QSize(1296, 668), QSize(640, 290)
_LOW = 400
_DAY_CHECK_MS = 10_000
_UPDATE_DELAY_MS = 50
"""Saving a game emits several signals, and the main window should repaint first."""


class HistoryWindow(QWidget):
    replay_requested = Signal(object)
    """The player wants to watch this `Recording`."""
    import_requested = Signal()
    names_requested = Signal()
    """The player wants to say which imported games are theirs."""
    review_requested = Signal(object)
    """The player wants this `Recording` reviewed."""
    board_requested = Signal(object)
    """The player wants to play the board of this `Recording`."""
    race_requested = Signal(object)
    """The player wants to race this `Recording`."""
    examples_requested = Signal(object)
    drill_requested = Signal(object)
    lesson_requested = Signal(object)
    """These three are those of the Insights page."""
    _quantities_changed = Signal()

    def __init__(
        self,
        totals_model: TotalsModel,
        analyses: AnalysesModel,
        writer: Writer,
        tasks: TaskRunner,
        preferences: Preferences,
        parent: QWidget,
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._totals_model, self._tasks, self._preferences = totals_model, tasks, preferences
        self._analyses = analyses
        self._day = date.today()
        self._keys: list[QShortcut] = []
        self.setWindowTitle(_("All-time stats"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        path = self._path = paths.database_file(writer.data_dir)
        self.tabs = QTabBar()
        self.stale = label(_("Recounting the totals…"), "muted")
        self.filters = FilterBar(path, tasks)
        self.show_filters = QToolButton()
        """A low window has room for the filters only while they are wanted."""
        self.games = GamesPage(path, writer, tasks, preferences)
        self._pages: list[Page] = [self.games, self.filters]
        self._stack = QStackedWidget()
        self._lay_out()
        self._day_timer = QTimer(self, interval=_DAY_CHECK_MS)
        self._day_timer.timeout.connect(self.check_day)
        self._update_timer = QTimer(self, singleShot=True, interval=_UPDATE_DELAY_MS)
        self._update_timer.timeout.connect(self._update_pages)
        self.tabs.currentChanged.connect(self._show_page)
        self.filters.changed.connect(lambda: self.games.set_filter(self.filters.filter))
        self.filters.changed.connect(self._place_filters)
        self.show_filters.toggled.connect(self._place_filters)
        self.games.replay_requested.connect(self.replay_requested)
        self.games.review_requested.connect(self.review_requested)
        self.games.board_requested.connect(self.board_requested)
        self.games.race_requested.connect(self.race_requested)
        self.games.import_requested.connect(self.import_requested)
        totals_model.changed.connect(self.refresh_soon)
        writer.game_saved.connect(self.refresh_soon)
        writer.stats_filled.connect(self.games.model.refresh_rows)
        writer.games_deleted.connect(self._invalidate_pages)
        writer.history_replaced.connect(self.games.on_history_replaced)
        writer.history_replaced.connect(self._invalidate_pages)
        preferences.changed.connect(self._on_settings_changed)
        self._update_quantities()
        self._bind_keys()
        room = screens.room_for(self)
        place = QRect(QPoint(), (_SIZE * text_scale()).boundedTo(room.size()))
        place.moveCenter(room.center())
        self.setMinimumSize((_LEAST_SIZE * text_scale()).boundedTo(room.size()))
        self.setGeometry(place)

    @cached_property
    def overview(self) -> "Overview":
        from bettermines.ui.history.overview import Overview

        page = Overview(self._totals_model, self._path, self._tasks, self._preferences)
        page.names_requested.connect(self.names_requested)
        self._add(page)
        return page

    @cached_property
    def charts(self) -> "ChartsPage":
        from bettermines.ui.history.charts_page import ChartsPage

        page = ChartsPage(self._path, self._tasks)
        self._add_filtered(page)
        page.set_quantities(self._quantities)
        self._quantities_changed.connect(lambda: page.set_quantities(self._quantities))
        page.replay_requested.connect(self.replay_requested)
        return page

    @cached_property
    def records(self) -> "RecordsPage":
        from bettermines.ui.history.records_page import RecordsPage

        page = RecordsPage(self._path, self._tasks)
        self._add_filtered(page)
        page.replay_requested.connect(self.replay_requested)
        return page

    @cached_property
    def insights(self) -> "InsightsPage":
        from bettermines.ui.history.insights.page import InsightsPage

        page = InsightsPage(self._path, self._analyses, self._tasks)
        self._add_filtered(page)
        page.examples_requested.connect(self.examples_requested)
        page.drill_requested.connect(self.drill_requested)
        page.lesson_requested.connect(self.lesson_requested)
        return page

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._show_page(self.tabs.currentIndex())
        super().setVisible(visible)

    def show_games(self) -> None:
        self.tabs.setCurrentIndex(_TABS.index("games"))
        self.games.table.setFocus()

    def show_insights(self) -> None:
        self.tabs.setCurrentIndex(_TABS.index("insights"))

    def _lay_out(self) -> None:
        self.tabs.setAccessibleName(_("Pages"))
        self.tabs.setDrawBase(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = QHBoxLayout()
        top.addWidget(self.tabs)
        top.addStretch()
        top.addWidget(self.stale)
        top.addWidget(self.show_filters)
        self.stale.setMinimumWidth(1)
        self.show_filters.setCheckable(True)
        edge, gap = (8, 6) if is_on_low_screen(self) else (16, GAP)
        column = QVBoxLayout(self)
        column.setContentsMargins(edge, gap // 2, edge, edge)
        column.setSpacing(gap)
        column.addLayout(top)
        column.addWidget(self.filters)
        column.addWidget(self._stack, 1)
        self._stack.addWidget(self.games)
        for title in (_("Overview"), _("Games"), _("Charts"), _("Insights"), _("Records")):
            self.tabs.addTab(title)

    def _add(self, page: Page) -> None:
        self._pages.append(page)
        self._stack.addWidget(page)

    def _add_filtered(self, page: "ChartsPage | InsightsPage | RecordsPage") -> None:
        page.set_filter(self.filters.filter)
        self.filters.changed.connect(lambda: page.set_filter(self.filters.filter))
        page.import_button.import_requested.connect(self.import_requested)
        page.import_button.names_requested.connect(self.names_requested)
        self._add(page)

    def _bind_keys(self) -> None:
        for old in self._keys:
            old.setEnabled(False)
            old.deleteLater()
        actions: dict[str, Callable[[], object]] = {
            "Ctrl+Tab": partial(self._step_tab, 1),
            "Ctrl+Shift+Tab": partial(self._step_tab, -1),
            **dict.fromkeys(("Esc", "Ctrl+W", *self._preferences["key_alltime"]), self.close),
        }
        self._keys = [
            QShortcut(QKeySequence(key), self, action, autoRepeat=False)
            for key, action in actions.items()
        ]

    def _step_tab(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def _show_page(self, tab: int) -> None:
        self._stack.setCurrentWidget(getattr(self, _TABS[tab]))
        self._place_filters()
        self.filters.set_unused(("flagged", "result") if _TABS[tab] == "records" else ())

    def _place_filters(self) -> None:
        applies = _TABS[self.tabs.currentIndex()] != "overview"
        is_low = self.height() < scaled(_LOW)
        self.show_filters.setText(
            _("Filters") if self.filters.filter == Filter() else _("Filters: on")
        )
        self.show_filters.setVisible(applies and is_low)
        self.filters.setVisible(applies and (self.show_filters.isChecked() or not is_low))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the focused button, as it does in a dialog."""
        button = self.focusWidget()
        if event.key() in ENTER_KEYS and isinstance(button, QPushButton):
            button.click()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_filters()

    def _on_settings_changed(self, changes: dict[str, Any]) -> None:
        if "custom_stats" in changes:
            self._update_quantities()
        if "key_alltime" in changes:
            self._bind_keys()

    def _update_quantities(self) -> None:
        self._quantities = quantities(self._preferences["custom_stats"])
        self.games.set_quantities(self._quantities)
        self._quantities_changed.emit()

    def refresh_soon(self) -> None:
        if self.isVisible() and not self._update_timer.isActive():
            self._update_timer.start()

    def _update_pages(self) -> None:
        self.stale.setVisible(self._totals_model.is_stale)
        for page in self._pages:
            page.refresh_if_visible()

    def _invalidate_pages(self) -> None:
        for page in self._pages:
            page.invalidate()

    def check_day(self) -> None:
        if self._day != date.today():
            self._day = date.today()
            self.filters.update_filter()
            if "overview" in vars(self):
                self.overview.invalidate()

    def showEvent(self, event: QShowEvent) -> None:
        self.stale.setVisible(self._totals_model.is_stale)
        self.check_day()
        self._day_timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._day_timer.stop()
        self._update_timer.stop()
