"""The replay's controls, with buttons that go from one marked moment to the next."""

from collections.abc import Iterable
from typing import Protocol

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton

from bettermines.i18n import _
from bettermines.ui.modes.replay.bar import PlayerBar, Timeline
from bettermines.ui.modes.replay.transport import Transport
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.theme.style import scaled

MARKER_OFFSET = 12
"""The distance from the groove to the markers."""
_HEIGHT = 38
_HIT_RADIUS = 6
_WIDTH_FOR_LABELS = 520
_BACK, _FORWARD = "\u2039", "\u203a"


class Stops(Protocol):
    """A direction is 1 for the next stop, and -1 for the one before."""

    transport: Transport

    @property
    def has_jumps(self) -> bool: ...

    def can_jump(self, direction: int) -> bool: ...

    def jump(self, direction: int) -> None: ...


class MarkerTimeline(Timeline):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def point_of(self, place: int) -> QPointF:
        raise NotImplementedError

    def markers_at(self, point: QPointF, places: Iterable[int]) -> list[int]:
        """Those among `places` that a click at this point hits, nearest first."""
        near = [
            (abs(gap.x()), place)
            for place in places
            if abs((gap := self.point_of(place) - point).x()) <= _HIT_RADIUS
            and abs(gap.y()) <= _HIT_RADIUS
        ]
        return [place for _distance, place in sorted(near)]


class StopsBar(PlayerBar):
    """A subclass names the buttons, and calls `refresh` whenever the stops may have changed."""

    previous_name: str
    next_name: str
    next_label: str

    def __init__(self, stops: Stops, timeline: MarkerTimeline, preferences: Preferences) -> None:
        super().__init__(stops.transport, timeline)
        self._stops, self._preferences = stops, preferences
        self.row.setContentsMargins(0, 0, 0, 0)
        self.timeline.setFixedHeight(_HEIGHT)
        self.previous = self._add_button(_(self.previous_name), "previous_mistake")
        self.next = self._add_button(_(self.next_name), "next_mistake")
        self.summary = self._add_button(_("Show the summary"))
        self.previous.setText(_BACK)
        self.summary.setText(_("Summary"))
        self.next.setDefault(True)
        self.previous.clicked.connect(lambda: stops.jump(-1))
        self.next.clicked.connect(lambda: stops.jump(1))
        self.summary.clicked.connect(lambda: preferences.update(stats_visible=True))
        preferences.changed.connect(self._arrange)
        self.refresh()
        self._arrange()

    def refresh(self) -> None:
        for button, direction in (self.previous, -1), (self.next, 1):
            button.setVisible(self._stops.has_jumps)
            button.setEnabled(self._stops.can_jump(direction))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _add_button(self, name: str, command: str = "") -> QPushButton:
        keys = self._preferences[f"key_{command}"] if command else ()
        button = QPushButton(self)
        button.setAccessibleName(name)
        button.setToolTip(_("{name} ({key})").format(name=name, key=keys[0]) if keys else name)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.row.addSpacing(2)
        self.row.addWidget(button)
        return button

    def _arrange(self) -> None:
        is_wide = self.width() >= scaled(_WIDTH_FOR_LABELS)
        self.next.setText("  ".join([_(self.next_label), _FORWARD]) if is_wide else _FORWARD)
        self.summary.setVisible(not self._preferences["stats_visible"])
        self.speed.setVisible(is_wide or self.summary.isHidden())
        self.previous.setMaximumWidth(scaled(36))
        self.next.setMaximumWidth(scaled(200 if is_wide else 36))
