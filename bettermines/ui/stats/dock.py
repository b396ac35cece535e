"""The dock around the stats: its title bar, its presets, and its life as a window."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMoveEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QLabel,
    QMainWindow,
    QMenu,
    QSizeGrip,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from bettermines.settings import SETTINGS, Choice
from bettermines.stats.arrangement import shown_categories
from bettermines.stats.catalogue import CATEGORIES
from bettermines.ui import screens
from bettermines.ui.look.sprites import icon
from bettermines.ui.look.style import current_theme, ui_font
from bettermines.ui.preferences import Preferences
from bettermines.ui.stats.model import StatsModel
from bettermines.ui.stats.table import StatsTable

WIDTH = 264
MIN_HEIGHT = 252
"""Enough for the default rows, and no more than a Beginner board's height."""

_Area = Qt.DockWidgetArea
_AREAS = {"left": _Area.LeftDockWidgetArea, "right": _Area.RightDockWidgetArea}


class StatsDock(QDockWidget):
    room_changed = Signal()
    """It has begun or ceased to take room beside the board."""

    def __init__(self, stats: StatsModel, preferences: Preferences, host: QMainWindow) -> None:
        super().__init__("Stats", host)
        self._preferences = preferences
        self._host = host
        self._applying = False
        self._game: QRect | None = None
        self._remember = QTimer(self, singleShot=True, interval=300)
        self._remember.timeout.connect(self.remember_place)
        self.table = StatsTable(stats)
        self._grip = QSizeGrip(self)
        self._grip.resize(14, 14)
        self.presets = self._button("Choose the rows")
        self.presets.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.presets.setMenu(QMenu(self.presets))
        self.presets.menu().aboutToShow.connect(self._fill_menu)
        self.float_button = self._button("Undock")
        self.float_button.clicked.connect(self._toggle_floating)
        self.close_button = self._button("Hide the stats")
        self.close_button.clicked.connect(lambda: preferences.update(stats_visible=False))
        self.setObjectName("stats")
        self.setAllowedAreas(_AREAS["left"] | _AREAS["right"])
        self.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetMovable
            | QDockWidget.DockWidgetFeature.DockWidgetFloatable
        )
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_AlwaysShowToolTips)
        self.setTitleBarWidget(self._title_bar())
        body = QWidget()
        column = QVBoxLayout(body)
        column.setContentsMargins(1, 0, 1, 5)
        column.addWidget(self.table)
        self.setWidget(body)
        host.addDockWidget(_AREAS.get(preferences["stats_area"], _AREAS["right"]), self)
        self.hide()
        self.topLevelChanged.connect(self._note_place)
        self.dockLocationChanged.connect(self._note_place)
        preferences.changed.connect(self._follow_settings)
        self._dress()
        if self.takes_room:
            self.apply_place()

    @property
    def takes_room(self) -> bool:
        preferences = self._preferences
        return bool(preferences["stats_visible"]) and preferences["stats_area"] != "floating"

    def apply_place(self) -> None:
        """Be where the settings say. As a window, it needs the game's window to be up first."""
        area, visible = self._preferences["stats_area"], self._preferences["stats_visible"]
        self._applying = True
        if area != "floating":
            self.setFloating(False)
            if self._host.dockWidgetArea(self) != _AREAS[area]:
                self._host.addDockWidget(_AREAS[area], self)
        elif not self.isFloating() or self.isHidden():
            self.hide()
            self.setFloating(True)
            self._dress()
            self.setGeometry(screens.on_screen(self._floating_place()))
        self._dress()
        self.setVisible(visible)
        self._applying = False

    def follow(self, game: QRect) -> None:
        """The game's window is now here. Keep the same distance from its nearest corner."""
        before, self._game = self._game, game
        if before and self.isFloating() and self._preferences["stats_window_follows_game"]:
            centre = self.geometry().center()
            beside, below = centre.x() > before.right(), centre.y() > before.bottom()
            dx = game.right() - before.right() if beside else game.left() - before.left()
            dy = game.bottom() - before.bottom() if below else game.top() - before.top()
            self.move(self.pos() + QPoint(dx, dy))

    def remember_place(self) -> None:
        if self.isFloating() and self.isVisible():
            self._preferences.update(stats_geometry=self.geometry().getRect())

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, MIN_HEIGHT)

    def moveEvent(self, event: QMoveEvent) -> None:
        if self.isFloating():
            self._remember.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._grip.move(self.width() - self._grip.width(), self.height() - self._grip.height())
        if self.isFloating():
            self._remember.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._dress()
        elif event.type() == QEvent.Type.ActivationChange and self.isFloating():
            self._give_focus_back()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, radius = current_theme(), 0 if self.isFloating() else 8
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.outline if self.isFloating() else theme.border))
            painter.setBrush(QColor(theme.card))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius
            )

    def _give_focus_back(self) -> None:
        """Some window managers activate a window that asked not to be."""
        if self.windowHandle() is not None and self.windowHandle().isActive():
            self._host.window().activateWindow()

    def _button(self, name: str) -> QToolButton:
        button = QToolButton(self)
        button.setToolTip(name)
        button.setAccessibleName(name)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setProperty("role", "small")
        return button

    def _title_bar(self) -> QWidget:
        bar = QWidget()
        title = QLabel("Stats")
        title.setFont(ui_font(13, bold=True))
        row = QHBoxLayout(bar)
        row.setContentsMargins(13, 5, 6, 0)
        row.setSpacing(0)
        row.addWidget(title, 1)
        for button in (self.presets, self.float_button, self.close_button):
            row.addWidget(button)
        return bar

    def _dress(self) -> None:
        floating, colour = self.isFloating(), current_theme().muted
        preset = SETTINGS["stats_preset"].kind
        assert isinstance(preset, Choice)
        self.presets.setText(f"{preset.labels[self._preferences['stats_preset']]}  ▾")
        self.float_button.setIcon(icon("dock" if floating else "undock", colour))
        self.float_button.setToolTip("Dock" if floating else "Undock")
        self.float_button.setAccessibleName(self.float_button.toolTip())
        self.close_button.setIcon(icon("close", colour))
        self._grip.setVisible(floating)
        self._grip.raise_()
        self.setMinimumSize(WIDTH, 80)
        self.setMaximumWidth(2 * WIDTH if floating else WIDTH)
        if floating and self.isHidden():
            self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)

    def _floating_place(self) -> QRect:
        if saved := self._preferences["stats_geometry"]:
            return QRect(*saved)
        window = self._host.window().frameGeometry()
        top = self._host.mapToGlobal(QPoint()).y()
        return QRect(window.right() + 8, top, WIDTH, max(self._host.height(), MIN_HEIGHT))

    def _toggle_floating(self) -> None:
        self._preferences.update(stats_area="right" if self.isFloating() else "floating")

    def _note_place(self) -> None:
        """The player has dragged it in or out."""
        if not self._applying:
            side = "left" if self._host.dockWidgetArea(self) == _AREAS["left"] else "right"
            self._applying = True
            self._preferences.update(stats_area="floating" if self.isFloating() else side)
            self._applying = False

    def _follow_settings(self, changes: dict[str, Any]) -> None:
        if changes.keys() & {"stats_visible", "stats_area"}:
            if not self._applying:
                self.remember_place()
            self.room_changed.emit()
            if not self._applying:
                self.apply_place()
        if changes.keys() & {"stats_preset", "stats_area"}:
            self._dress()

    def _fill_menu(self) -> None:
        menu, preferences = self.presets.menu(), self._preferences
        menu.clear()
        presets = SETTINGS["stats_preset"].kind
        assert isinstance(presets, Choice)
        for preset, label in presets.labels.items():
            action = menu.addAction(label, partial(preferences.update, stats_preset=preset))
            action.setCheckable(True)
            action.setChecked(preset == preferences["stats_preset"])
        menu.addSeparator()
        shown = shown_categories(preferences["stats_preset"], preferences["stats_categories"])
        for category in CATEGORIES:
            flipped = [name for name in CATEGORIES if (name in shown) != (name == category)]
            action = menu.addAction(
                category,
                partial(preferences.update, stats_preset="chosen", stats_categories=flipped),
            )
            action.setCheckable(True)
            action.setChecked(category in shown)
