"""The all-time window. It wires its pages to the history and decides nothing."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from bettermines import paths
from bettermines.storage.quantities import quantities
from bettermines.ui import screens
from bettermines.ui.alltime.charts_page import ChartsPage
from bettermines.ui.alltime.filters import FilterBar
from bettermines.ui.alltime.games_page import GamesPage
from bettermines.ui.alltime.overview import Overview
from bettermines.ui.alltime.widgets import GAP, Page, label
from bettermines.ui.ledger import Ledger
from bettermines.ui.preferences import Preferences
from bettermines.ui.worker import Worker
from bettermines.ui.writer import Writer

_SIZE = 1296, 668
_DAY_CHECK_MS = 10_000
_SETTLE_MS = 50
"""A saved game brings several signals, and its own window should repaint first."""


class AllTimeWindow(QWidget):
    replay_wanted = Signal(object)
    """The player wants to watch this `Recording`."""
    quit_wanted = Signal()
    review_wanted = Signal(object)
    """The player wants this `Recording` reviewed."""
    board_wanted = Signal(object)
    """The player wants to play the board of this `Recording`."""

    def __init__(
        self,
        ledger: Ledger,
        writer: Writer,
        worker: Worker,
        preferences: Preferences,
        parent: QWidget,
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._ledger, self._preferences = ledger, preferences
        self._day = date.today()
        self._keys: list[QShortcut] = []
        self.setWindowTitle("All-time stats")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        path = paths.database_file(writer.data_dir)
        self.tabs = QTabBar()
        self.stale = label("Recounting the totals…", "muted")
        self.filters = FilterBar(path, worker)
        self.overview = Overview(ledger, path, worker)
        self.games = GamesPage(path, writer, worker, preferences)
        self.charts = ChartsPage(path, worker)
        self._pages: tuple[Page, ...] = self.overview, self.games, self.charts, self.filters
        self._stack = QStackedWidget()
        self._lay_out()
        self._midnight = QTimer(self, interval=_DAY_CHECK_MS)
        self._midnight.timeout.connect(self.check_day)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._keep_up)
        self.tabs.currentChanged.connect(self._turn_to)
        self.filters.changed.connect(self._follow_filter)
        self.games.replay_wanted.connect(self.replay_wanted)
        self.games.review_wanted.connect(self.review_wanted)
        self.games.board_wanted.connect(self.board_wanted)
        ledger.changed.connect(self.note_change)
        writer.game_saved.connect(self.note_change)
        writer.games_deleted.connect(self._start_over)
        writer.history_replaced.connect(self.games.note_replaced)
        writer.history_replaced.connect(self._start_over)
        preferences.changed.connect(self._follow_settings)
        self._offer_quantities()
        self._bind_keys()
        place = QRect(0, 0, *_SIZE)
        place.moveCenter(parent.screen().availableGeometry().center())
        self.setGeometry(screens.on_screen(place))

    def show_games(self) -> None:
        """Turn to the Games page, which is the library of replays."""
        self.tabs.setCurrentIndex(self._stack.indexOf(self.games))
        self.games.table.setFocus()

    def show_imported(self) -> None:
        self.filters.choose_imported()
        self.show_games()

    def _lay_out(self) -> None:
        self.tabs.setAccessibleName("Pages")
        self.tabs.setDrawBase(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = QHBoxLayout()
        top.addWidget(self.tabs)
        top.addStretch()
        top.addWidget(self.stale)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 6, 16, 16)
        column.setSpacing(GAP)
        column.addLayout(top)
        column.addWidget(self.filters)
        column.addWidget(self._stack, 1)
        pages = {"Overview": self.overview, "Games": self.games, "Charts": self.charts}
        for name, page in pages.items():
            self.tabs.addTab(name)
            self._stack.addWidget(page)
        self.filters.hide()

    def _bind_keys(self) -> None:
        for old in self._keys:
            old.setEnabled(False)
            old.deleteLater()
        actions: dict[str, Callable[[], object]] = {
            "Ctrl+Tab": partial(self._turn_by, 1),
            "Ctrl+Shift+Tab": partial(self._turn_by, -1),
            **dict.fromkeys(("Esc", "Ctrl+W", *self._preferences["key_alltime"]), self.close),
            **dict.fromkeys(self._preferences["key_quit"], self.quit_wanted.emit),
        }
        self._keys = [
            QShortcut(QKeySequence(key), self, action, autoRepeat=False)
            for key, action in actions.items()
        ]

    def _turn_by(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def _turn_to(self, page: int) -> None:
        self._stack.setCurrentIndex(page)
        self.filters.setVisible(self._stack.currentWidget() is not self.overview)

    def _follow_filter(self) -> None:
        self.games.set_filter(self.filters.filter)
        self.charts.set_filter(self.filters.filter)

    def _follow_settings(self, changes: dict[str, Any]) -> None:
        if "custom_stats" in changes:
            self._offer_quantities()
        if "key_alltime" in changes:
            self._bind_keys()

    def _offer_quantities(self) -> None:
        offered = quantities(self._preferences["custom_stats"])
        self.games.offer(offered)
        self.charts.offer(offered)

    def note_change(self) -> None:
        if self.isVisible() and not self._settling.isActive():
            self._settling.start()

    def _keep_up(self) -> None:
        self.stale.setVisible(self._ledger.is_stale)
        for page in self._pages:
            page.keep_up()

    def _start_over(self) -> None:
        for page in self._pages:
            page.start_over()

    def check_day(self) -> None:
        if self._day != date.today():
            self._day = date.today()
            self.filters.recheck()
            self.overview.start_over()

    def showEvent(self, event: QShowEvent) -> None:
        self.stale.setVisible(self._ledger.is_stale)
        self.check_day()
        self._midnight.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._midnight.stop()
        self._settling.stop()
