"""Goes from one extra click to the next, and marks it on the board."""

from bisect import bisect_left, bisect_right

from PySide6.QtCore import QObject, Signal

from bettermines.coach.efficiency import Cause, Extra
from bettermines.ui.modes.efficiency import words
from bettermines.ui.modes.replay.transport import Transport
from bettermines.ui.play.game_model import GameModel, Highlight


class Navigator(QObject):
    """An extra is identified by its index in `extras`."""

    changed = Signal()
    highlighted = Signal()
    """Other tiles are highlighted, and should be scrolled into view."""

    def __init__(self, model: GameModel, transport: Transport, extras: list[Extra]) -> None:
        super().__init__()
        self.transport, self.extras = transport, extras
        self.focus: int | None = None
        """The extra that is being explained. The board shows the position before it."""
        self.cause: Cause | None = None
        """The only cause that `jump` stops at, once the player has chosen one."""
        self._model, self._playback = model, transport.playback
        self._events = [extra.click.event for extra in extras]
        self._marks: dict[int, Highlight] = {}
        transport.changed.connect(self._check_focus)
        model.tiles_changed.connect(self._check_focus)

    @property
    def stops(self) -> list[int]:
        return [n for n, extra in enumerate(self.extras) if self.cause in (None, extra.cause)]

    def stop_beside(self, direction: int) -> int | None:
        """The next extra (1), or the one before (-1)."""
        stops, coming = self.stops, bisect_left(self._events, self._playback.played)
        if direction < 0:
            place = bisect_left(stops, coming) - 1
        else:
            place = bisect_right(stops, coming - (self.focus is None))
        return stops[place] if 0 <= place < len(stops) else None

    @property
    def has_jumps(self) -> bool:
        return bool(self.extras)

    def can_jump(self, direction: int) -> bool:
        return self.stop_beside(direction) is not None

    def jump(self, direction: int) -> None:
        if (place := self.stop_beside(direction)) is not None:
            self.explain(place)

    def choose(self, cause: Cause) -> None:
        """Keep to this cause, from its first extra. Choosing it again brings all causes back."""
        self.cause = None if cause is self.cause else cause
        if self.cause is not None and self.stops:
            self.explain(self.stops[0])
        self.changed.emit()

    def explain(self, place: int) -> None:
        extra, self.focus = self.extras[place], None
        if self._model.highlights and self._model.highlights is not self._marks:
            self.transport.wind_to(0)  # This ends the hint that is shown.
        self.transport.pause_before(extra.click.event, extra.click.time_ms)
        recording = self._playback.recording()
        self._marks = words.marks_of(extra, recording.layout, recording.rules.size)
        self._model.highlight(self._marks)
        self.focus = place
        self.highlighted.emit()
        self.changed.emit()

    def _check_focus(self) -> None:
        """Drop the explanation once the replay has moved, or a hint has replaced its marks."""
        if self.focus is None or self._model.session is not self._playback:
            return
        click, playback = self.extras[self.focus].click, self._playback
        is_there = (playback.played, playback.time_ms) == (click.event, click.time_ms)
        has_marks = self._model.highlights is self._marks
        if self.transport.is_playing or not (is_there and has_marks):
            self.focus = None
            if has_marks:
                self._model.highlight({})
            self.changed.emit()
