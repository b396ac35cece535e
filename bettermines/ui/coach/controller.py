"""Decides what the coach says about the current game, and which buttons it shows."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject

from bettermines.core.tiles import COVERED, FLAG, QUESTION
from bettermines.game.engine import Status
from bettermines.game.log import Kind
from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.i18n import _, join_sentences
from bettermines.stats.measures import ZINI_MAX_TILES
from bettermines.ui.coach.practice import PracticeMode, play_on
from bettermines.ui.context import AppContext
from bettermines.ui.modes import lessons
from bettermines.ui.play.game_model import Highlight
from bettermines.ui.services.messages import Advice, StatusAction
from bettermines.ui.services.tasks import TaskSlot

if TYPE_CHECKING:
    from bettermines.coach.hint import Hint
    from bettermines.coach.loss import LossAnalysis
    from bettermines.coach.reason import Pattern
    from bettermines.ui.play.hint_stages import Stage

_MESSAGE_MS = 4_000

_Found = TypeVar("_Found")


class CoachController(QObject):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context.parent)
        self._context, self._model = context, context.model
        self._loss: LossAnalysis | None = None
        self._stages: list[Stage] = []
        """The remaining stages of the hint, beginning with the one that is shown."""
        self._position = b""
        """The tiles as they were when the hint was last brought up to date."""
        self._solver = TaskSlot(context.tasks, self)
        self._owns_highlights = False
        """The board's highlights are the coach's, and not a mode's."""
        self._last_game: Recording | None = None
        self._model.leaving.connect(self._on_leaving)
        self._model.replaced.connect(self._show)
        self._model.ended.connect(self._on_ended)
        self._model.changed.connect(self._on_changed)
        context.controller.drill_requested.connect(self._start_drill)
        self._show()

    def hint(self) -> None:
        """Begin a hint, or go to the next stage of the current one."""
        model, loss = self._model, self._loss
        if model.hooks.handle_command("hint"):
            return
        if refusal := model.hooks.assist_blocked_reason():
            self._show_message(refusal)
        elif self._stages:
            self._set_stages(self._stages[1:])
        elif loss is not None and loss.why is not None:
            self._show_hint(loss.why, is_past=True)
        elif model.engine.is_over:
            self._show_message(_("This game is over, so there is nothing to deduce."))
        elif model.engine.status is not Status.PLAYING or model.is_awaiting_commit:
            self._show_message(_("Open a tile first: hints come from the numbers."))
        elif not model.policy.is_live:
            model.hooks.handle_command("minimise")
            self._find_hint()
        else:
            from bettermines.ui.play.assist import HINTS, after_consent

            after_consent(self._context.preferences, self._context.parent, self._find_hint, HINTS)

    def try_from_here(self) -> None:
        session, loss = self._model.session, self._loss

        def play(recording: Recording, events: int) -> None:
            play_on(self._context.controller, self._context.preferences, recording, events)
            self._last_game = recording

        if self._model.hooks.handle_command("try_from_here"):
            return
        if not self._model.policy.can_be_played_on:
            self._show_message(
                _("These are not a player's moves, so you cannot play on from them.")
            )
        elif isinstance(session, Playback) and not session.engine.is_over:
            play(session.recording(), session.played)
        elif isinstance(session, Playback):
            play(session.recording(), session.before_last_move)
        elif loss is not None and self._model.policy.saves_to_history:
            play(session.recording(), loss.events)
        elif not self._model.policy.saves_to_history:
            self._show_message(_("Try from here is for classic games, daily runs and replays."))
        else:
            self._show_message(
                _("Try from here plays on from a loss, or from any moment of a replay.")
            )

    def review(self) -> None:
        if (recording := self._game_to_study()) and self._model.policy.can_be_reviewed:
            from bettermines.ui.modes.review import request

            request.start(self._context, recording)

    def efficiency(self) -> None:
        if not self._model.hooks.handle_command("efficiency") and (game := self._game_to_study()):
            from bettermines.ui.modes import efficiency

            efficiency.start(self._context, game)

    def race(self) -> None:
        if (recording := self._past_game()) and self._model.policy.can_be_played_on:
            from bettermines.ui.modes.race.mode import start

            start(self._context, recording)
        else:
            self._show_message(_("To race a game, first finish one or open a replay."))

    def _start_drill(self, pattern: "Pattern") -> None:
        from bettermines.ui.modes import drills

        drills.start(self._context, pattern)

    def _past_game(self) -> Recording | None:
        """This game if it has ended; or the last, if this has not begun or is practice on it."""
        model = self._model
        is_unbegun = model.policy.is_live and not model.has_begun
        wants_last = is_unbegun or isinstance(model.mode, PracticeMode)
        if isinstance(model.session, Playback) or self._has_ended_here():
            return model.session.recording()
        return self._last_game if wants_last else None

    def _game_to_study(self) -> Recording | None:
        model, recording = self._model, self._past_game()
        if recording is None and not model.policy.saves_to_history:
            self._show_message(_("Reviews are for classic games, daily runs and replays."))
        elif recording is None:
            self._show_message(_("To review a game, first finish one or open a replay."))
        return recording

    def _has_ended_here(self) -> bool:
        model = self._model
        return (
            model.policy.saves_to_history and model.engine.is_over and not model.is_awaiting_commit
        )

    def _find_hint(self) -> None:
        model, engine = self._model, self._model.engine
        if engine.status is not Status.PLAYING or model.hooks.assist_blocked_reason():
            return
        if engine.paused:
            model.send(Kind.RESUME)
        tiles, size, clicked = bytes(engine.tiles), engine.rules.size, model.session.last_clicked
        near = size.centre if clicked is None else clicked

        def work(looks_ahead: bool) -> "Hint":
            from bettermines.coach.hint import hint
            from bettermines.coach.position import VisiblePosition

            position, finds_mines = VisiblePosition(tiles, size), engine.rules.flags
            return hint(position, near, finds_mines=finds_mines, looks_ahead=looks_ahead)

        def show(found: "Hint") -> None:
            if model.engine.tiles == tiles and not model.engine.is_over:
                model.send(Kind.ASSIST)
                self._show_hint(found)
                if found.is_guess and not is_final:
                    self._improve(partial(work, True), self._on_guess_found)

        is_final = self._can_rate_at_once()
        self._solver.start(
            partial(work, is_final),
            show,
            lambda error: self._show_message(str(error)),
            kernels="solver",
        )
        kernels = self._context.tasks.kernels
        if kernels.is_compiling and not kernels.is_ready("solver"):
            self._show_message(_("The hint will come as soon as the solver is ready."))

    def _can_rate_at_once(self) -> bool:
        """Otherwise the solver alone answers first, and `_improve` follows."""
        is_small = self._model.engine.rules.size.tiles <= ZINI_MAX_TILES
        return is_small and self._context.tasks.kernels.is_ready("guess")

    def _improve(self, work: Callable[[], _Found], on_done: Callable[[_Found], object]) -> None:
        self._solver.start(work, on_done, lambda _error: None, kernels="guess")

    def _on_guess_found(self, hint: "Hint") -> None:
        """Replace the last stage, if the hint is still on show."""
        from bettermines.ui.play.hint_stages import conclusion_of

        if self._stages:
            self._set_stages([*self._stages[:-1], conclusion_of(hint)])

    def _show_hint(self, hint: "Hint", *, is_past: bool = False) -> None:
        from bettermines.ui.play.hint_stages import numbered, past_stages, stages_of

        self._context.messages.clear()
        stages = past_stages(hint) if is_past else stages_of(hint)
        if is_past and len(stages) > 1:
            goal = _highlights_of(self._loss)
            stages = [
                s._replace(text=numbered(s.text, number, len(stages)), marks=goal | s.marks)
                for number, s in enumerate(stages, 1)
            ]
        elif self._model.engine.flag_mode and hint.steps and not (is_past or hint.is_guess):
            text = join_sentences([stages[-1].text, _("Switch to Reveal first.")])
            stages[-1] = stages[-1]._replace(text=text)
        self._set_stages(stages)

    def _set_stages(self, stages: "list[Stage]") -> None:
        self._stages, self._position = stages, bytes(self._model.engine.tiles)
        self._show()
        self._context.board.show_highlights()

    def _on_changed(self) -> None:
        """Flags may be placed while a hint shows. A reveal ends it, once its ticks are used up."""
        if not self._stages or self._position == (tiles := self._model.engine.tiles):
            return
        marks = self._stages[-1].marks
        ticks = [tile for tile, mark in marks.items() if mark is Highlight.SAFE]
        left = {t: mark for t, mark in marks.items() if tiles[t] >= COVERED or t not in ticks}
        was_covered = sum(map(self._position.count, (COVERED, FLAG, QUESTION)))
        if self._model.engine.is_over or not self._model.policy.is_live:
            self._set_stages([])
        elif was_covered == len(tiles) - self._model.engine.counters.tiles_revealed:
            self._position = bytes(tiles)
        elif len(self._stages) == 1 and left != marks and Highlight.SAFE in left.values():
            self._set_stages([self._stages[0]._replace(marks=left)])
        else:
            self._set_stages([])

    def _on_ended(self) -> None:
        model = self._model
        if not model.policy.is_live or model.session.uuid is None:
            return
        recording = model.session.recording()
        is_dropped_practice = (
            isinstance(model.mode, PracticeMode) and model.engine.status is Status.ABANDONED
        )
        if model.policy.saves_to_history and not is_dropped_practice:
            self._last_game = recording
        self._solver.cancel()
        self._stages = []
        self._show()
        if model.engine.status is Status.LOST:
            work = partial(_analyze_loss, recording, self._can_rate_at_once())
            on_done = partial(self._on_loss_analyzed, recording)
            self._solver.start(work, on_done, lambda _error: None, kernels="solver")

    def _on_loss_analyzed(self, recording: Recording, loss: "LossAnalysis | None") -> None:
        self._loss = loss
        self._show()
        if loss is not None and not loss.is_complete:
            on_done = partial(self._on_loss_analyzed, recording)
            self._improve(partial(_analyze_loss, recording, True), on_done)

    def _on_leaving(self) -> None:
        self._solver.cancel()
        self._loss, self._stages = None, []
        self._owns_highlights = False

    def _show(self) -> None:
        model, loss, stage = self._model, self._loss, next(iter(self._stages), None)
        actions = []
        if len(self._stages) > 1:
            actions.append(StatusAction(_("Next"), self.hint))
        elif stage is None and loss is not None and loss.why is not None:
            actions.append(StatusAction(_("Why?"), self.hint))
        is_past = not model.policy.is_live or (loss is not None and model.policy.saves_to_history)
        if is_past and model.policy.can_be_played_on:
            actions.append(StatusAction(_("Try from here"), self.try_from_here))
        if (not model.policy.is_live or self._has_ended_here()) and model.policy.can_be_reviewed:
            # Beside a card, the explanation needs the room more than this button does.
            is_main = model.policy.is_live or model.display.card is None
            actions.append(StatusAction(_("Review"), self.review, is_main=is_main))
        if not model.policy.is_live and model.policy.can_be_played_on:
            analyze = partial(self._context.controller.command_requested.emit, "analysis")
            actions.append(StatusAction(_("Analyse"), analyze, is_optional=True))
            actions.append(StatusAction(_("Race"), self.race, is_optional=True))
        if lesson := stage.lesson if stage else loss and loss.lesson:
            actions.append(lessons.link(partial(lessons.start, self._context, lesson)))
        text = loss.text if loss and model.engine.fatal_flag is None else ""
        self._context.messages.set_advice(Advice(stage.text if stage else "", text, tuple(actions)))
        marks = stage.marks if stage else _highlights_of(loss)
        if marks or self._owns_highlights:
            model.highlight(marks)
        self._owns_highlights = bool(marks)

    def _show_message(self, text: str) -> None:
        self._context.messages.show(text, _MESSAGE_MS)


def _analyze_loss(recording: Recording, rates_guesses: bool) -> "LossAnalysis | None":
    from bettermines.coach.loss import analyze_loss  # On the solver's thread: it loads numpy.

    return analyze_loss(recording, rates_guesses)


def _highlights_of(loss: "LossAnalysis | None") -> dict[int, Highlight]:
    if loss is not None and loss.best is not None:
        return {loss.tile: Highlight.MOVE, loss.best.tile: Highlight.BEST}
    return {} if loss is None or loss.safe is None else {loss.safe: Highlight.SAFE}
