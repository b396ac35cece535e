"""Chooses the text of the status bar: the most urgent of all that applies."""

from typing import TYPE_CHECKING

from bettermines.core.tiles import FLAG
from bettermines.game.dealing import kernels_for
from bettermines.game.engine import Status
from bettermines.game.rules import Grade
from bettermines.i18n import N_, _, join_sentences, ngettext
from bettermines.stats.catalogue import STATS
from bettermines.ui.play.game_model import GameModel
from bettermines.ui.play.mode import paused_message
from bettermines.ui.play.probabilities import ProbabilityOverlay
from bettermines.ui.services.kernel_loader import KernelLoader
from bettermines.ui.services.messages import EXPLANATION, Message, Messages
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.window.welcome import Welcome

if TYPE_CHECKING:
    from bettermines.storage.history.best_for_3bv import BestFor3bv

_BESTS_FOR_3BV = {
    None: N_("your best for 3BV {total}, by {gain}\u00a0s"),
    True: N_("your best with flags for 3BV {total}, by {gain}\u00a0s"),
    False: N_("your best without flags for 3BV {total}, by {gain}\u00a0s"),
}
_GRADED_BOARDS = {
    Grade.BASIC: N_("no-guess grade: Basic"),
    Grade.PATTERNS: N_("no-guess grade: Patterns"),
    Grade.ADVANCED: N_("no-guess grade: Advanced"),
}


class StatusText:
    def __init__(
        self,
        model: GameModel,
        kernels: KernelLoader,
        probabilities: ProbabilityOverlay,
        messages: Messages,
        preferences: Preferences,
        welcome: Welcome,
    ) -> None:
        self._model = model
        self._kernels = kernels
        self._probabilities = probabilities
        self._preferences = preferences
        self._messages = messages
        self._welcome = welcome
        self.trouble: str | None = None
        self.reset()

    def reset(self) -> None:
        self.refusal: Message | None = None
        self.ranking_note: str | None = None
        self.best_for_3bv: BestFor3bv | None = None
        self.is_record = False

    def line(self) -> tuple[str, str]:
        engine, provider = self._model.engine, self._model.board_provider
        if self._messages.current:
            return self._messages.current
        if failure := self._kernels.failures.get("classic"):
            return failure, "error"
        if provider.is_slow:
            return _("Finding a board. The clock has not started…"), ""
        if provider.awaits_solver and self._kernels.is_compiling:
            return _("Getting the solver ready, just this once…"), ""
        if engine.status is Status.DEALING and not self._kernels.is_ready(
            kernels_for(engine.rules)
        ):
            return _("Getting ready. Your click is kept, and the clock has not started."), ""
        welcome = self._welcome.text()
        if self._kernels.is_compiling and not self._kernels.is_ready("classic") and not welcome:
            return _("Getting ready for this computer. It takes a few seconds, once."), "muted"
        if self.refusal and engine.start is None:
            return self.refusal
        if self._messages.advice.explanation and not engine.paused:
            return self._messages.advice.explanation, EXPLANATION
        if own := self._model.display.status():
            return own if own[1] == "error" else (self._after_loss_reason(own[0]), own[1])
        if self._model.is_awaiting_commit:
            return "", ""
        if engine.paused:
            return paused_message()
        if engine.is_over:
            return self._after_loss_reason(self._summary()), ""
        if self.trouble:
            return self.trouble, "error"
        if self._model.start_tile is not None:
            return self._how_to_start(self._model.start_tile), ""
        if welcome:
            return welcome, ""
        return self._probabilities.note or self._note(), "muted"

    def _after_loss_reason(self, text: str) -> str:
        reason = self._messages.advice.loss_reason
        return f"{reason}\n{text}" if reason else text

    def _summary(self) -> str:
        game, board = self._model.measures, self._model.session.board
        safe = game.size.tiles - game.size.mines
        if game.won:
            text = _("Won in {seconds:.2f} s")
        elif game.result == Status.ABANDONED.value:
            text = _("Given up after {seconds:.2f} s")
        elif self._model.engine.fatal_flag is None:
            text = ngettext(
                "Boom. {opened:,} of {safe:,} safe tile opened in {seconds:.2f} s",
                "Boom. {opened:,} of {safe:,} safe tiles opened in {seconds:.2f} s",
                safe,
            )
        else:
            text = ngettext(
                "Boom: you tried to flag. {opened:,} of {safe:,} safe tile opened in "
                "{seconds:.2f} s",
                "Boom: you tried to flag. {opened:,} of {safe:,} safe tiles opened in "
                "{seconds:.2f} s",
                safe,
            )
        parts = [text.format(seconds=game.seconds, opened=game.tiles_revealed, safe=safe)]
        knows_terms = self._preferences["stats_preset"] != "simple"
        if game.won and knows_terms and (speed := STATS["threebv_s"].value(game)):
            parts.append(_("{speed:.2f} 3BV/s").format(speed=speed))
        if knows_terms and board and board.grade:
            parts.append(_(_GRADED_BOARDS[Grade(board.grade)]))
        if note := self._model.display.result_note() or self.ranking_note:
            parts.append(note)
        if knows_terms and (best := self.best_for_3bv):
            gain = f"{best.gain_ms / 1000:.{2 if best.gain_ms >= 10 else 3}f}"
            parts.append(_(_BESTS_FOR_3BV[best.flagged]).format(total=best.total_3bv, gain=gain))
        if self.trouble:
            parts.append(_("not saved yet"))
        return ("★ " if self.is_record else "") + " · ".join(parts)

    def _how_to_start(self, start_tile: int) -> str:
        engine = self._model.engine
        if engine.tiles[start_tile] == FLAG:
            text = _("There is a flag on the start tile: take it off to begin.")
        elif self._model.session.click_moves_start:
            text = _("Click the marked tile again to begin.")
        else:
            text = _("Start at the marked tile.")
        return join_sentences([text, _("This game is assisted.")]) if engine.assisted else text

    def _note(self) -> str:
        engine = self._model.engine
        if automation := self._model.session.automation:
            if not automation.chords:
                return _("Auto-flag is on, so this game is assisted and will not count.")
            if not automation.flags:
                return _("Auto-chord is on, so this game is assisted and will not count.")
            return _("Automation is on, so this game is assisted and will not count.")
        if engine.assisted:
            return _("This game is assisted, so it will not count.")
        if self._preferences["pause_alltime_recording"] and not self._model.policy.always_saved:
            return _("Recording is paused, so this game will not be kept.")
        if engine.rules.force_lose_on_flag_attempt:
            return _("No flags: try to place one, and you lose.")
        return self._tip() if self._preferences["show_tip"] else ""

    def _tip(self) -> str:
        rules = self._model.engine.rules
        if rules.flags and self._preferences["stats_preset"] == "simple":
            return _("A number counts the mines around it. Right-click a mine to flag it.")
        if not rules.flags:
            return _("Open every tile that is not a mine.")
        if not rules.chord_left_click:
            return _("Right-click flags a mine. Both buttons on a number open the rest.")
        return _("Right-click flags a mine. Click a fully flagged number to open the rest.")
