"""Where the stats are: beside the board, or in a window that follows the game's."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QMargins, QPoint, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMoveEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QScrollArea, QSizeGrip, QVBoxLayout, QWidget

from bettermines.i18n import _
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.stats.model import StatsModel
from bettermines.ui.stats.placement import Placement
from bettermines.ui.stats.sizes import card_sizes
from bettermines.ui.stats.title_bar import TitleBar
from bettermines.ui.theme.style import current_theme, scaled
from bettermines.ui.widgets import screens
from bettermines.ui.widgets.viewport import own_viewport

if TYPE_CHECKING:
    from bettermines.ui.stats.rules_offer import EmptyBestNote

_TALLEST = 448
"""An Expert board's height. Longer lists scroll."""
_FOOT = 5
_LEAST_FLOATING_HEIGHT = 60
_FRAME = QSize(2, 4)
"""What a floating dock adds around its content."""
_ROUNDING = 3
"""At a fractional scale, a window may land this far from where it was put."""
_DROP_ZONE = 60
_AREAS = {
    "left": Qt.DockWidgetArea.LeftDockWidgetArea,
    "right": Qt.DockWidgetArea.RightDockWidgetArea,
}


class StatsDock(QDockWidget):
    room_changed = Signal()
    """The space that it takes beside the board has changed."""

    def __init__(self, stats: StatsModel, preferences: Preferences, host: QMainWindow) -> None:
        super().__init__(_("Stats"), host)
        self._preferences = preferences
        self._host = host
        self._game = QRect()
        """Where the game's window is."""
        self._placed = QRect()
        """Where we last put the floating dock. If it is elsewhere, the player has moved it."""
        self._is_crowded_out = False
        """The game fills the screen that the stats would float on, so they dock meanwhile."""
        self._size_at_close = QSize(*preferences["window_geometry"][2:])
        self._may_dock = True
        self._is_dragged = False
        self._remember_timer = QTimer(self, singleShot=True, interval=300)
        self._remember_timer.timeout.connect(self.remember_place)
        self._grip = QSizeGrip(self)
        self._grip.resize(14, 14)
        self._stats = stats
        self.card: QWidget | None = None
        self._card_holder: QWidget | None = None
        self._sizes = stats.sizes
        self._is_card_needed = False
        self.extra_width = 0
        """What it takes, docked, beyond `docked_width`: room that the board has no use for."""
        self.note: EmptyBestNote | None = None
        self.bar = TitleBar(stats, preferences)
        self.bar.dragged.connect(self._on_dragged)
        self.bar.dropped.connect(self._on_dropped)
        self.setObjectName("stats")
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_AlwaysShowToolTips)
        self.setTitleBarWidget(self.bar)
        body = QWidget()
        self._column = QVBoxLayout(body)
        self._column.setContentsMargins(1, 0, 1, _FOOT)
        self._column.setSpacing(0)
        self._column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        body.setMinimumSize(1, 1)  # Or a tall card would hold the dock open after it has gone.
        self.setWidget(body)
        host.addDockWidget(_AREAS["right"], self)
        self.hide()
        preferences.changed.connect(self._on_settings_changed)
        self._room = self.docked_width * self.takes_room
        self._height = self.wanted_height
        self.bar.set_sizes(self._sizes)
        stats.modelReset.connect(self._on_content_changed)
        if self.takes_room:
            self.apply_place()

    @property
    def takes_room(self) -> bool:
        return self._is_wanted and (self._is_crowded_out or not self._would_float)

    @property
    def docked_width(self) -> int:
        return self._sizes.width

    @property
    def wanted_height(self) -> int:
        """For the rows, whatever is shown in their place, so that a card does not resize it."""
        rows = sum(map(self._stats.height_of, self._stats.rows)) + self._sizes.title + _FOOT
        return max(min(rows, scaled(_TALLEST)), self._sizes.least_height)

    @property
    def _is_wanted(self) -> bool:
        has_place = self._may_dock or self._preferences["stats_area"] == "floating"
        return self._is_card_needed or (self._preferences["stats_visible"] and has_place)

    @property
    def _would_float(self) -> bool:
        """A card that is needed where the stats do not show floats, to leave the window still."""
        is_docked = self._may_dock and self._preferences["stats_visible"]
        floats = self._preferences["stats_area"] == "floating"
        return floats or (self._is_card_needed and not is_docked)

    def set_may_dock(self, may_dock: bool) -> None:
        """While it may not, docked stats are hidden. Undocked ones stay."""
        if may_dock != self._may_dock:
            self._may_dock = may_dock
            self.apply_place()

    def set_extra_width(self, width: int) -> None:
        if width != self.extra_width:
            self.extra_width = width
            self.apply_place()

    def add_table(self, note: "EmptyBestNote") -> None:
        """Add the table. It comes a frame after the board, which it would delay by 12 ms."""
        from bettermines.ui.stats.table import StatsTable

        self.table = StatsTable(self._stats)
        self.note = note
        self._column.addWidget(self.table, 1)
        self._column.addWidget(note)
        self.table.setVisible(self.card is None)

    def show_card(self, card: QWidget | None, title: str, is_needed: bool = False) -> None:
        """Show a mode's own card in place of the stats, or the stats again.

        One that is needed shows even while the stats are hidden.
        """
        self.bar.show_title(title if card else "")
        if card is self.card and is_needed == self._is_card_needed:
            return
        self._is_card_needed = is_needed
        self.bar.close_button.setVisible(not is_needed)
        if card is not self.card:
            self._replace_card(card)
        self.apply_place()

    def apply_place(self) -> None:
        """Move to where the settings say. To float, it waits for the first `move_with`."""
        place, self._is_crowded_out = None, False
        if self._would_float and self._game.isValid():
            chosen, game = self._placement_with_card(), self._game
            place = chosen.place(game, self._follows)
            is_in_the_way = place.intersects(game) and not chosen.may_cover(game)
            self._is_crowded_out = is_in_the_way and self._game_fills_screen
        floating, width = self._would_float and not self._is_crowded_out, self.docked_width
        width += 0 if floating else self.extra_width
        self.setMinimumSize(width, _LEAST_FLOATING_HEIGHT)
        self.setMaximumWidth(2 * width if floating else width)
        if not floating:
            area = _AREAS.get(self._preferences["stats_area"], _AREAS["right"])
            if self.isFloating():  # Docking again would interrupt the keyboard in the table.
                self.setFloating(False)
            if self._host.dockWidgetArea(self) != area:
                self._host.addDockWidget(area, self)
        elif place is not None:
            if not self.isFloating() or self.isHidden():
                self.hide()
                self.setFloating(True)
                self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
                self._placed = QRect()
            if place != self._placed and not self._is_dragged:
                self._placed = place
                self.setGeometry(place)
        self._grip.setVisible(floating)
        self._grip.raise_()
        self.setVisible(self._is_wanted and (place is not None or not floating))
        if not (self._follows or self._preferences["stats_geometry"]):
            self._store_present_place()
        before, self._room = self._room, self.docked_width * self.takes_room
        if before != self._room:
            self.room_changed.emit()

    def move_with(self, game: QRect) -> None:
        """The game's window has moved, been resized or changed its state."""
        if self._host.window().isMinimized():
            return
        self._game, saved = game, self._preferences
        if self._would_float:
            if saved["stats_geometry"] and not saved["stats_anchor"]:  # As 0.2.0 saved it.
                before = QRect(game.topLeft(), self._size_at_close)
                saved.update(stats_anchor=(before if before.isValid() else game).getRect())
            self.apply_place()

    def margins_wanted(self) -> QMargins:
        """The space that the main window should leave at its sides for the floating dock."""
        is_beside = self.isFloating() and self.isVisible() and self._follows
        return self._placement().margins if is_beside else QMargins()

    def remember_place(self) -> None:
        """Store the place, if it is the player who has changed it."""
        now, put = self.geometry(), self._placed
        shifts = now.topLeft() - put.topLeft(), now.bottomRight() - put.bottomRight()
        if any(shift.manhattanLength() > _ROUNDING for shift in shifts) and not self._is_dragged:
            self._store_present_place()

    def sizeHint(self) -> QSize:
        return QSize(self.docked_width, self._sizes.least_height)

    def moveEvent(self, event: QMoveEvent) -> None:
        if self.isFloating():
            self._remember_timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._grip.move(self.width() - self._grip.width(), self.height() - self._grip.height())
        if self.isFloating():
            self._remember_timer.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        handle = self.windowHandle() if self.isFloating() else None
        if event.type() == QEvent.Type.ActivationChange and handle and handle.isActive():
            self._host.window().activateWindow()  # Some desktops ignore its refusal of focus.

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, radius = current_theme(), 0 if self.isFloating() else 8
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.outline if self.isFloating() else theme.border))
            painter.setBrush(QColor(theme.card))
            card = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(card, radius, radius)

    def _replace_card(self, card: QWidget | None) -> None:
        if self._card_holder is not None:
            self._column.removeWidget(self._card_holder)
            self._card_holder.hide()
            self._card_holder.deleteLater()
        self.card = self._card_holder = card
        if card is not None and not isinstance(card, QScrollArea):
            holder = self._card_holder = QScrollArea(widgetResizable=True)
            own_viewport(holder)
            holder.setFrameShape(QScrollArea.Shape.NoFrame)
            holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            holder.setWidget(card)
            holder.viewport().setAutoFillBackground(False)
            card.setAutoFillBackground(False)
        if hasattr(self, "table"):
            self.table.setVisible(card is None)
        if self._card_holder is not None:
            self._column.addWidget(self._card_holder)

    def _on_content_changed(self) -> None:
        """Floating, it grows to show a row that was added, and takes on a new size of card."""
        sizes, self._sizes = self._sizes, self._stats.sizes
        self.bar.set_sizes(self._sizes)
        height, self._height = self._height, self.wanted_height
        if self._preferences["stats_geometry"] and self._game.isValid():
            chosen = self._placement()
            if sizes != self._sizes:
                self._store(chosen.resized(self._floating_size))
            elif height < self._height:
                self._store(chosen.resized(chosen.stats.size().expandedTo(self._floating_size)))
        self.apply_place()

    @property
    def _floating_size(self) -> QSize:
        return QSize(self.docked_width, self.wanted_height) + _FRAME

    @property
    def _follows(self) -> bool:
        return bool(self._preferences["stats_window_follows_game"])

    @property
    def _game_fills_screen(self) -> bool:
        return self._host.window().isMaximized() or self._host.window().isFullScreen()

    def _placement(self) -> Placement:
        stats, anchor = self._preferences["stats_geometry"], self._preferences["stats_anchor"]
        if not stats:
            return Placement.beside(self._game, self._floating_size)
        return Placement(QRect(*stats), QRect(*anchor) if anchor else self._game)

    def _placement_with_card(self) -> Placement:
        """Floating, a mode's card gets the room that it wants, however small the stats are."""
        chosen, least = self._placement(), QSize(self.docked_width, _LEAST_FLOATING_HEIGHT)
        if self.card is not None:
            height = self.card.sizeHint().height() + self._sizes.title + _FOOT
            least = QSize(card_sizes(is_compact=False).width, min(height, scaled(_TALLEST)))
        return chosen.resized(chosen.stats.size().expandedTo(least + _FRAME))

    def _store_present_place(self) -> None:
        if self.isFloating() and self.isVisible():
            self._placed = self.geometry()
            self._store(Placement(self._placed, self._game))

    def _store(self, chosen: Placement, **more: str) -> None:
        stats, anchor = (rect.getRect() for rect in chosen)
        self._preferences.update(stats_geometry=stats, stats_anchor=anchor, **more)

    def _undock_at(self, corner: QPoint) -> None:
        place = QRect(corner, self._floating_size)
        self._store(Placement(place, self._game), stats_area="floating")
        self.apply_place()

    def _on_dragged(self, corner: QPoint) -> None:
        if self.isFloating() and screens.can_place_windows():
            self._is_dragged = True
            self.move(corner)
        elif self.isFloating():
            self.windowHandle().startSystemMove()
        else:
            self._undock_at(corner)

    def _on_dropped(self, pointer: QPoint) -> None:
        """Dropped just inside the game window's left or right edge, it docks there."""
        self._is_dragged = False
        self.remember_place()
        game = self._host.window().geometry()
        if game.contains(pointer) and screens.can_place_windows() and self._may_dock:
            if pointer.x() - game.left() < _DROP_ZONE:
                self._preferences.update(stats_area="left")
            elif game.right() - pointer.x() < _DROP_ZONE:
                self._preferences.update(stats_area="right")

    def _on_settings_changed(self, changes: dict[str, Any]) -> None:
        if "stats_window_follows_game" in changes:
            self._store_present_place()
        if "stats_area" in changes and "stats_geometry" not in changes:
            # Undocked by its button, it goes beside the game, if there is such a place.
            self._preferences.update(stats_geometry=(), stats_anchor=())
            if changes["stats_area"] == "floating" and self._game_fills_screen:
                self._undock_at(self.mapToGlobal(QPoint()))
        if changes.keys() & {"stats_visible", "stats_area"}:
            self.apply_place()
