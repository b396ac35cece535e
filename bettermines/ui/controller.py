"""Decides when games start and stop, and what becomes of them."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from bettermines.game.board_code import BoardCode
from bettermines.game.engine import Status
from bettermines.game.log import Kind
from bettermines.game.recording import Recording
from bettermines.game.rules import Size
from bettermines.game.session import Session
from bettermines.game.setup import (
    Overridden,
    Settings,
    fresh_session,
    keeps_path,
    plan_of,
    repeated_session,
)
from bettermines.stats.standing import judge
from bettermines.ui.clock import Clock
from bettermines.ui.game_model import GameModel
from bettermines.ui.kernels import Kernels
from bettermines.ui.mode import Mode, Then
from bettermines.ui.preferences import Preferences
from bettermines.ui.writer import Writer

GUARDED_AFTER_MS = 10_000
SECOND_PRESS_MS = 2_000

_Found = TypeVar("_Found")


class _Fetch(NamedTuple):
    had_begun: bool
    is_announced: bool


class Controller(QObject):
    hinted = Signal(str, int)
    """A line for the player, and for how many milliseconds it holds."""

    refused = Signal(str)
    """Why the game that was wanted has no board."""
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
        self._kernels = kernels
        self._fetching: _Fetch | None = None
        self._plan = plan_of(preferences)
        self._first_press: tuple[str, int] | None = None
        self.model = GameModel(fresh_session(preferences), clock, kernels, self)
        self.model.ended.connect(self._record)
        self.model.dealer.refused.connect(self._go_without_board)
        self.model.replaced.connect(self._automate)
        self.model.changed.connect(self._follow_game)
        preferences.changed.connect(self._follow_settings)
        self._automate()

    @property
    def is_recording(self) -> bool:
        return not self._preferences["pause_alltime_recording"]

    @property
    def is_fetching(self) -> bool:
        return self._fetching is not None

    @property
    def has_much_at_stake(self) -> bool:
        """Whether a slip would cost a good game. A precious game's mode guards it itself."""
        model = self.model
        if model.mode.is_precious or not model.mode.is_live:
            return False
        own = model.elapsed_ms() if model.engine.status is Status.PLAYING else 0
        stake = model.mode.stake_ms()
        return (own if stake is None else stake) >= GUARDED_AFTER_MS

    def new_game(self) -> None:
        if not self.model.mode.take_command("new_game"):
            self._restart_with()

    def deal(
        self,
        make: Callable[[Settings], Session],
        mode: Mode | None = None,
        then: Then | None = None,
    ) -> None:
        """Play what `make` gives for the player's settings, as the mode overrides them."""
        mode = mode or self.model.mode.successor()
        self.play(make(Overridden(self._preferences, mode.overrides)), mode, then)

    def repeat(self, recording: Recording) -> None:
        """Play an old game's board from its start."""
        rules = recording.rules
        code = BoardCode(rules.size, recording.start, recording.layout.pack(), rules.no_guess)
        self.deal(partial(repeated_session, code=code))

    def play(self, session: Session, mode: Mode | None = None, then: Then | None = None) -> None:
        """Put a game on the table, if the mode of the one there lets it go."""

        def start() -> None:
            self._replace(session, mode)
            if then is not None:
                then()

        self.model.mode.ask_to_leave(start)

    def fetch(
        self, group: str, work: Callable[[], _Found], then: Callable[[_Found], object]
    ) -> None:
        """Load something to play, with kernels that may not be ready.

        It is dropped if the player has meanwhile asked for something else, or begun a game.
        """
        self._drop_fetch()
        fetch = self._fetching = _Fetch(self.model.has_begun, not self._kernels.is_ready(group))

        def deliver(found: _Found) -> None:
            if self._fetching is fetch:
                self._drop_fetch()
                then(found)

        self._kernels.run_when_ready(group, work, deliver)
        if fetch.is_announced:
            self.hinted.emit("Getting ready. It will open in a moment.", 60_000)

    def toggle_no_guess(self) -> None:
        self._preferences.toggle("no_guess")
        wanted = self._preferences["no_guess"]
        if self.model.engine.is_over and self.model.mode.is_kept:
            self.new_game()
        elif not self.model.mode.is_kept:
            self.hinted.emit(f"No-guess is {'on' if wanted else 'off'} for classic games.", 4_000)
        elif self.model.engine.rules.no_guess != wanted:
            self.hinted.emit(f"No-guess is {'on' if wanted else 'off'} from the next game.", 4_000)

    def click_face(self) -> None:
        if self.is_recording:
            self._writer.count_smiley_click()
        self.new_game()

    def choose(self, difficulty: str) -> None:
        self._restart_with(difficulty=difficulty)

    def choose_custom(self, size: Size) -> None:
        rows, cols, mines = size
        self._restart_with(
            difficulty="custom", custom_rows=rows, custom_cols=cols, custom_mines=mines
        )

    def abandon(self) -> None:
        """End the game, if one is running and its mode does not keep it for later."""
        if not self.model.mode.leave():
            self.model.send(Kind.ABANDON)

    def pause(self) -> None:
        if self.model.mode.take_command("minimise"):
            return
        if self.model.engine.is_running or self.model.engine.status is Status.DEALING:
            self.model.send(Kind.PAUSE)

    def pause_for_dialog(self) -> None:
        """Another window is about to cover the board."""
        if self.model.mode.pauses_for_dialogs:
            self.pause()

    def toggle_pause(self) -> None:
        if self.model.mode.take_command("pause"):
            return
        if self.model.dealer.is_slow or self.model.dealer.awaits_solver:
            self.model.dealer.cancel()
        elif self.model.engine.paused:
            self.model.send(Kind.RESUME)
        else:
            self.pause()

    def set_mark_mode(self, on: bool) -> None:
        if self.model.engine.rules.flags:
            self.model.send(Kind.MARK_MODE, int(on))
        elif self.model.mode.is_live:
            self.hinted.emit("This game has no flags, so it has no Mark mode.", 4_000)

    def allows_abandoning_by(self, key: str) -> bool:
        """Whether a press of this letter or digit key may end the game, or must be repeated."""
        if not self.has_much_at_stake:
            return True
        now = self.model.clock.now()
        first, self._first_press = self._first_press, (key, now)
        if first is not None and first[0] == key and now - first[1] <= SECOND_PRESS_MS:
            return True
        self.hinted.emit(
            f"Press {key} again to give up this {self.model.mode.noun}.", SECOND_PRESS_MS
        )
        return False

    def _follow_game(self) -> None:
        if self._fetching and not self._fetching.had_begun and self.model.has_begun:
            self._drop_fetch()

    def _drop_fetch(self) -> None:
        fetch, self._fetching = self._fetching, None
        if fetch and fetch.is_announced:
            self.hinted.emit("", 0)

    def _restart_with(self, **settings: object) -> None:
        def start() -> None:
            self._preferences.update(**settings)
            mode = self.model.mode.successor()
            self._replace(fresh_session(Overridden(self._preferences, mode.overrides)), mode)

        self.model.mode.ask_to_leave(start)

    def _replace(self, session: Session, mode: Mode | None = None) -> None:
        self.abandon()
        self._first_press = self._fetching = None
        self.model.replace(session, mode)

    def _go_without_board(self, reason: str) -> None:
        """The next click tries again; trying by ourselves would never end."""
        was_daily = self.model.session.origin == "daily"
        self.deal(partial(fresh_session, may_mark=False))
        self.refused.emit(f"{reason}." + " Your daily attempt is still to be had." * was_daily)

    def _record(self) -> None:
        mode = self.model.mode
        if not mode.is_kept:
            return
        recording, measures = self.model.session.recording(), self.model.measures
        is_kept = self.is_recording or mode.is_precious
        if is_kept:
            with_path = mode.is_precious or keeps_path(self._preferences, measures.result)
            self._writer.save_game(recording, measures, with_path)
        reason = judge(measures, recording.origin).reason
        self.judged.emit(reason if is_kept else "not counted: recording is paused")
        counters = self.model.engine.counters
        # A first game that ends within a few clicks leaves no time to read the tip.
        if self.model.engine.status is Status.WON or counters.effective_clicks >= 3:
            self._preferences.update(show_tip=False)

    def _automate(self) -> None:
        if self.model.mode.is_automated:
            self.model.automate(self._preferences["auto_flag"], self._preferences["auto_chord"])

    def _follow_settings(self, changes: dict[str, Any]) -> None:
        """New rules wait for the next game, unless this one has not begun."""
        if changes.keys() & {"auto_flag", "auto_chord"}:
            self._automate()
        before, self._plan = self._plan, plan_of(self._preferences)
        has_begun = self.model.session.uuid is not None or self.model.session.origin != "fresh"
        if before != self._plan and not has_begun:
            self.new_game()
