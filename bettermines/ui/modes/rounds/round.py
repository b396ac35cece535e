"""A round of many small boards, as a mode. A subclass makes the boards and scores them.

The round's time is the sum of its boards' own clocks, so it stops between boards and in a
pause. The first board waits in a pause too, which keeps it hidden until the player begins.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import ClassVar

from PySide6.QtCore import QObject, QTimer, SignalInstance
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from bettermines.game.log import Kind
from bettermines.i18n import _, join_sentences, with_stop
from bettermines.stats.scores import Score
from bettermines.ui.context import AppContext
from bettermines.ui.modes.rounds.bar import RoundBar
from bettermines.ui.modes.rounds.card import RoundCard
from bettermines.ui.modes.rounds.score_format import Details, ScoreFormat, best_of
from bettermines.ui.modes.rounds.session import RoundSession
from bettermines.ui.modes.rounds.start_overlay import StartOverlay
from bettermines.ui.modes.rounds.summary import SummaryDialog
from bettermines.ui.play.game_model import Highlight
from bettermines.ui.play.mode import (
    Mode,
    ModeDisplay,
    ModeHooks,
    ModePolicy,
    Readouts,
    paused_message,
)
from bettermines.ui.services.messages import Message, StatusAction

HOLD = -1
"""In place of a delay before the next board: wait until the mode asks for it."""
_SUMMARY_DELAY_MS = 500
_TILES_WIDE = 12


class Phase(Enum):
    READY = auto()
    PLAYING = auto()
    BETWEEN = auto()
    """A board has ended, and stays in view until the next."""
    OVER = auto()


class Round(QObject, Mode):
    tag = ""
    """A short title for the header, marked with `N_`."""
    score_format: ClassVar[ScoreFormat]
    summary_class = SummaryDialog
    has_options = False
    """It overrides `fill_options`."""
    opens_summary = False
    """The summary opens by itself when a round ends."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.policy = ModePolicy(
            self.score_format.mode,
            saves_to_history=False,
            is_automated=False,
            pauses_for_dialogs=True,
            is_round=True,
            returns_to=context.model.policy.successor,
        )
        self._context, self.model, self.preferences = context, context.model, context.preferences
        self.bar, self.card = RoundBar(self.has_options), RoundCard(self.score_format)
        self.setParent(self.bar)  # Deleted with the bar, not by the collector on another thread.
        self.phase = Phase.READY
        self.setting = ""
        """The key under which this round's score is stored. It is fixed for the round."""
        self.is_record = False
        self.summary: SummaryDialog | None = None
        self._overlay: StartOverlay | None = None
        self._next_board_timer = QTimer(self, singleShot=True)
        self._next_board_timer.timeout.connect(self.next_board)
        self._summary_timer = QTimer(self, singleShot=True, interval=_SUMMARY_DELAY_MS)
        self._summary_timer.timeout.connect(self.show_scores)

    # What a subclass supplies.

    def chosen_setting(self) -> str:
        """The setting that a round begun now would have."""
        raise NotImplementedError

    def reset(self) -> None:
        """Read the settings, and forget the last round."""
        raise NotImplementedError

    def intro(self) -> tuple[str, str]:
        """A heading and a sentence or two, for the start overlay."""
        raise NotImplementedError

    def make_session(self, now: int) -> RoundSession:
        raise NotImplementedError

    def highlights(self) -> Mapping[int, Highlight]:
        """The tiles to highlight now."""
        return {}

    def score_board(self) -> int | None:
        """Score the board that has ended. Returns the ms until the next, or None at the end."""
        raise NotImplementedError

    def result(self) -> tuple[float, Details]:
        """The points and details of the round so far."""
        raise NotImplementedError

    def elapsed_ms(self) -> int:
        """The round's time so far."""
        raise NotImplementedError

    def progress(self) -> float | None:
        return None

    def check_time(self) -> None:
        """Called on every input and tick while a board is being played."""

    def counts_unfinished(self) -> bool:
        """Whether to save the score of a round that the player leaves now."""
        return False

    def fill_options(self, menu: QMenu) -> None:
        pass

    def status_message(self) -> Message:
        """The status bar's message, unless the round is paused."""
        raise NotImplementedError

    # Running the round.

    @classmethod
    def start(cls, context: AppContext) -> None:
        if context.tasks.kernels.is_ready("classic"):
            cls(context).activate()
        else:
            context.controller.load(
                lambda: None, lambda _none: cls(context).activate(), kernels="classic"
            )

    def activate(self) -> None:
        self._context.controller.play(self._first_board(), self, self._on_entered)

    def restart(self) -> None:
        self._stop()
        self.model.replace(self._first_board(), self)
        self._show_ready()

    def next_board(self, *, paused: bool = False) -> None:
        self._next_board_timer.stop()
        self.phase = Phase.PLAYING
        self.model.replace(self._board(paused), self)
        self.model.highlight(self.highlights())

    def pause(self) -> None:
        if self.phase is Phase.BETWEEN:
            self.next_board(paused=True)
        elif self.model.engine.is_running:
            self.model.send(Kind.PAUSE)

    def show_scores(self) -> None:
        self._summary_timer.stop()
        self.pause()
        context = self._context
        self.summary = self.summary_class(
            self.score_format, context.storage.scores, self.setting, context.parent
        )
        self.summary.again_requested.connect(self.restart)
        self.summary.finished.connect(self._on_summary_closed)
        self.summary.open()

    def show_round(self) -> None:
        self.card.show_round(*self.result())
        self.bar.show_progress(self.progress())

    def _first_board(self) -> RoundSession:
        self.phase, self.setting, self.is_record = Phase.READY, self.chosen_setting(), False
        self.reset()
        return self._board(paused=True)

    def _board(self, paused: bool) -> RoundSession:
        now = self.model.clock.now()
        session = self._session = self.make_session(now)
        if paused:
            session.send(now, Kind.PAUSE)
        return session

    def _connections(self) -> list[tuple[SignalInstance, Callable[..., object]]]:
        return [
            (self.model.changed, self._on_game_changed),
            (self.model.ticked, self._on_game_changed),
            (self.model.ended, self._on_board_ended),
            (self.preferences.changed, self._on_settings_changed),
            (self._context.storage.scores.changed, self._show_history),
            (self.bar.scores.clicked, self.show_scores),
            (self.bar.menu.aboutToShow, self._show_options),
            (self.bar.menu.aboutToHide, self._focus_board),
        ]

    def _on_entered(self) -> None:
        self._overlay = StartOverlay(self._context.board)
        for signal, slot in self._connections():
            signal.connect(slot)
        self._show_ready()

    def _show_ready(self) -> None:
        assert self._overlay is not None
        self._overlay.show_text(*self.intro())
        self._context.messages.announce(join_sentences(map(with_stop, self.intro())))
        self.bar.show_setting(self.score_format.setting_name(self.setting))
        self.model.highlight(self.highlights())
        self.show_round()
        self._show_history()
        self._focus_board()

    def _on_game_changed(self) -> None:
        if self._overlay is None or not self.model.engine.is_running:
            return
        if self.phase is Phase.READY:
            self.phase = Phase.PLAYING
            self._overlay.hide()
            self.model.notify_views()  # The status bar still shows a round that has not begun.
        self.check_time()
        self.bar.show_progress(self.progress())

    def _on_board_ended(self) -> None:
        if self.phase is not Phase.PLAYING:
            return
        wait = self.score_board()
        self.phase = Phase.OVER if wait is None else Phase.BETWEEN
        if wait is None:
            self._save_score()
            if self.opens_summary:
                self._summary_timer.start()
        elif wait != HOLD:
            self._next_board_timer.start(wait)
        self.model.highlight(self.highlights())
        self.show_round()
        self.model.notify_views()

    def _save_score(self) -> None:
        score = Score.now(self.score_format.mode, self.setting, *self.result())
        best = best_of(self._history())
        self.is_record = best is not None and score.points > best.points
        self._context.storage.scores.add(score)

    def _stop(self) -> None:
        self._next_board_timer.stop()
        self._summary_timer.stop()
        if self.phase in (Phase.PLAYING, Phase.BETWEEN) and self.counts_unfinished():
            self._save_score()
        self.phase = Phase.OVER

    def _history(self) -> list[Score]:
        return [
            s
            for s in self._context.storage.scores.of(self.score_format.mode)
            if s.setting == self.setting
        ]

    def _show_history(self) -> None:
        self.card.show_history(self._history())

    def _show_options(self) -> None:
        self.pause()
        self.bar.menu.clear()
        for group in self.bar.menu.findChildren(QActionGroup):
            group.deleteLater()
        self.fill_options(self.bar.menu)

    def _on_summary_closed(self) -> None:
        self.summary = None
        self._focus_board()

    def _focus_board(self) -> None:
        self._context.board.setFocus()

    def _on_settings_changed(self, changes: Mapping[str, object]) -> None:
        if self.phase is Phase.READY or any(
            key.startswith(self.score_format.mode) for key in changes
        ):
            self.apply_chosen_setting()

    def apply_chosen_setting(self) -> None:
        """Restart with the chosen setting, unless a round is in progress."""
        if self.chosen_setting() == self.setting:
            return
        if self.phase in (Phase.READY, Phase.OVER):
            self.restart()
        else:
            self._context.messages.show(_("The change applies from the next round."), 4_000)

    # The `Mode` interface.

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        title = _(self.score_format.title)
        display = ModeDisplay(
            title,
            _(self.tag),
            self.bar,
            self.card,
            _TILES_WIDE,
            self.status,
            self.action,
            self.readouts,
            more_actions=self.more_actions,
        )
        blocked = _("{mode} has no probabilities, hints or board codes.").format(mode=title)
        return display, ModeHooks(
            self._handle_command,
            assist_blocked_reason=lambda: blocked,
            progress_ms=lambda: 0 if self.phase is Phase.OVER else self.elapsed_ms(),
            is_waiting=lambda: self.phase is Phase.READY,
            has_more=self.has_more,
        )

    def action(self) -> StatusAction | None:
        return None

    def more_actions(self) -> list[StatusAction]:
        """Before a round and after it, the way back to ordinary games."""
        is_idle = self.phase is Phase.READY or not self.has_more()
        return [StatusAction(_("Leave"), self._context.controller.play_next)] if is_idle else []

    def readouts(self) -> Readouts | None:
        return None

    def has_more(self) -> bool:
        return self.phase is not Phase.OVER

    def status(self) -> Message:
        if self.phase is not Phase.READY and self.model.engine.paused:
            return paused_message()
        text, role = self.status_message()
        return _("★ New best: {result}").format(result=text) if self.is_record else text, role

    def _handle_command(self, name: str) -> bool:
        if name in ("new_game", "retry"):
            # A chord that comes just after its board has ended must not restart the round.
            if not (self.phase is Phase.BETWEEN and self._session.is_middle_clicked):
                self.restart()
            self._session.is_middle_clicked = False
            return True
        if name == "minimise" or (name == "pause" and not self.model.engine.paused):
            self.pause()
            return True
        return name == "pause" and self.phase is Phase.READY

    def leave(self) -> None:
        if self._overlay is not None:
            self._stop()
            if self.summary is not None:
                self.summary.reject()
            for signal, slot in self._connections():
                signal.disconnect(slot)
            self._overlay.hide()
            self._overlay.deleteLater()
            self._overlay = None
