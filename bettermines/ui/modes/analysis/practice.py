"""Playing on from the position, on a layout that fits it."""

from functools import partial

from bettermines.coach.analysis.dealing import Deal, deal
from bettermines.game import setup
from bettermines.game.given_position import GivenPosition
from bettermines.game.log import Kind
from bettermines.game.rules import Rules
from bettermines.game.session import Session
from bettermines.game.solver import Job, NoBoardError
from bettermines.i18n import _
from bettermines.ui.context import AppContext
from bettermines.ui.modes.analysis import NAME
from bettermines.ui.modes.analysis.session import tiles_wide
from bettermines.ui.play.mode import Mode, ModeDisplay, ModeHooks, study_policy
from bettermines.ui.services.messages import Callback, Message, StatusAction


def play_from(
    context: AppContext, position: GivenPosition, go_back: Callback, earlier: StatusAction | None
) -> None:
    """`go_back` shows the analysis board again, and `earlier` is that board's own way back."""

    def play(dealt: Deal) -> None:
        PositionPractice(context, dealt, deal_again, go_back, earlier).begin()

    def deal_again() -> None:
        job = Job()
        context.controller.load(
            partial(deal, position, setup.random_seed(), job),
            play,
            kernels="guess",
            interrupt=job.cancel,
            expected=(NoBoardError,),
        )

    deal_again()


class PositionPractice(Mode):
    """Its game begins in the middle, so it has no recording and is not stored."""

    def __init__(
        self,
        context: AppContext,
        dealt: Deal,
        deal_again: Callback,
        go_back: Callback,
        earlier: StatusAction | None,
    ) -> None:
        super().__init__(study_policy(context.model.policy))
        self._context, self._model, self._dealt = context, context.model, dealt
        self._deal_again, self._go_back, self._earlier = deal_again, go_back, earlier

    def begin(self) -> None:
        preferences, (size, layout, shown) = self._context.preferences, self._dealt
        rules = Rules(
            *size,
            question_marks=preferences["question_marks"],
            chord_left_click=preferences["chord_left_click"],
        )
        session = Session.staged(rules, layout, shown, self._model.clock.now(), NAME)
        self._context.controller.play(session, self)

    def way_back(self) -> StatusAction | None:
        """Pause the game. Returns the way back to it, or if it is over, to what came before."""
        model = self._model
        if model.engine.is_over:
            return self._earlier
        model.send(Kind.PAUSE)
        resume = partial(model.send, Kind.RESUME)
        go_on = partial(self._context.controller.play, model.session, self, resume)
        return StatusAction(_("Back to practice"), go_on)

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        display = ModeDisplay(
            tag=_("Practice"),
            tiles_wide=tiles_wide(*self._dealt.size[:2], self._context.preferences["tile_size"]),
            status=self._status,
            action=self._action,
            way_back=StatusAction(_("Back to analysis"), self._go_back),
        )
        return display, ModeHooks(self._handle_command)

    def _handle_command(self, name: str) -> bool:
        commands = {"retry": self.begin, "new_game": self._deal_again}
        if name in commands:
            commands[name]()
        return name in commands

    def _status(self) -> Message | None:
        if self._model.engine.is_running:
            return _("This game is not stored."), "muted"
        return None

    def _action(self) -> StatusAction | None:
        is_over = self._model.engine.is_over
        return StatusAction(_("Deal again"), self._deal_again) if is_over else None
