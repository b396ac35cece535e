"""Decides when games start and stop, and what becomes of them."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from bettermines.game.engine import Status
from bettermines.game.log import Kind
from bettermines.game.rules import Size
from bettermines.game.session import Session, random_seed
from bettermines.game.setup import rules_for
from bettermines.stats.standing import judge
from bettermines.ui.clock import Clock
from bettermines.ui.game_model import GameModel
from bettermines.ui.kernels import Kernels
from bettermines.ui.preferences import Preferences
from bettermines.ui.writer import Writer

GUARDED_AFTER_MS = 10_000
SECOND_PRESS_MS = 2_000


class Controller(QObject):
    hinted = Signal(str, int)
    """A line for the player, and for how many milliseconds it holds."""

    judged = Signal(str)
    """A game has ended: why it counts for less than it could, or nothing."""

    def __init__(
        self,
        preferences: Preferences,
        writer: Writer,
        kernels: Kernels,
        clock: Clock,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._writer = writer
        self._rules = rules_for(preferences)
        self._first_press: tuple[str, int] | None = None
        self.model = GameModel(self._fresh_session(), clock, kernels, self)
        self.model.ended.connect(self._record)
        preferences.changed.connect(self._follow_settings)

    @property
    def is_recording(self) -> bool:
        return not self._preferences["pause_alltime_recording"]

    def new_game(self) -> None:
        self.abandon()
        self._first_press = None
        self.model.replace(self._fresh_session())

    def click_face(self) -> None:
        if self.is_recording:
            self._writer.count_smiley_click()
        self.new_game()

    def choose(self, difficulty: str) -> None:
        self._preferences.update(difficulty=difficulty)
        self.new_game()

    def choose_custom(self, size: Size) -> None:
        rows, cols, mines = size
        self._preferences.update(
            difficulty="custom", custom_rows=rows, custom_cols=cols, custom_mines=mines
        )
        self.new_game()

    def abandon(self) -> None:
        """End the game, if one is running."""
        self.model.send(Kind.ABANDON)

    def pause(self) -> None:
        if self.model.engine.is_running or self.model.engine.status is Status.DEALING:
            self.model.send(Kind.PAUSE)

    def toggle_pause(self) -> None:
        if self.model.engine.paused:
            self.model.send(Kind.RESUME)
        else:
            self.pause()

    def set_mark_mode(self, on: bool) -> None:
        if self.model.engine.rules.flags:
            self.model.send(Kind.MARK_MODE, int(on))

    def allows_abandoning_by(self, key: str) -> bool:
        """Whether a press of this letter or digit key may end the game, or must be repeated."""
        model = self.model
        if model.engine.status is not Status.PLAYING or model.elapsed_ms() < GUARDED_AFTER_MS:
            return True
        now = model.clock.now()
        first, self._first_press = self._first_press, (key, now)
        if first is not None and first[0] == key and now - first[1] <= SECOND_PRESS_MS:
            return True
        self.hinted.emit(f"Press {key} again to give up this game.", SECOND_PRESS_MS)
        return False

    def _fresh_session(self) -> Session:
        return Session(self._rules, random_seed())

    def _record(self) -> None:
        recording, measures = self.model.session.recording(), self.model.measures
        if self.is_recording:
            self._writer.save_game(recording, measures)
        reason = judge(measures, recording.origin).reason
        self.judged.emit(reason if self.is_recording else "not counted: recording is paused")
        counters = self.model.engine.counters
        # A first game that ends within a few clicks leaves no time to read the tip.
        if self.model.engine.status is Status.WON or counters.effective_clicks >= 3:
            self._preferences.update(show_tip=False)

    def _follow_settings(self, _changes: dict[str, Any]) -> None:
        """New rules wait for the next game, unless this one has not begun."""
        before, self._rules = self._rules, rules_for(self._preferences)
        if self.model.engine.status is Status.READY and before != self._rules:
            self.new_game()
