"""The examples of an insight: reviews that open at one move, and lead from game to game."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bettermines import paths
from bettermines.coach.insights.results import Example
from bettermines.coach.ratings import Move
from bettermines.coach.review import Review
from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.game.rules import Size
from bettermines.i18n import N_, _
from bettermines.storage.history.analyses import game_id
from bettermines.storage.history.replays import replay_by_id
from bettermines.storage.history.schema import HISTORY
from bettermines.ui.context import AppContext
from bettermines.ui.modes.replay.transport import Transport
from bettermines.ui.modes.review import explanations, request
from bettermines.ui.modes.review.bar import ReviewBar
from bettermines.ui.modes.review.mode import ReviewMode
from bettermines.ui.modes.review.navigator import Navigator
from bettermines.ui.play.hint_stages import Stage
from bettermines.ui.services.messages import EXPLANATION, Callback, Message
from bettermines.ui.widgets.message_box import notice


class Examples(NamedTuple):
    listed: Sequence[Example]
    on_shown: Callback
    """Called whenever one of them has replaced the game."""
    place: int = 0
    """Which one to show."""

    @property
    def current(self) -> Example:
        return self.listed[self.place]


def show(context: AppContext, examples: Examples) -> None:
    def on_error(error: Exception) -> None:
        notice(context.parent, _("The game could not be loaded."), str(error)).show()

    context.controller.load(
        partial(_read_game, context.storage.data_dir, examples.current.uuid),
        partial(request.start, context, make_mode=partial(ExampleMode, examples)),
        on_error,
        kernels="classic",
    )


def _read_game(data_dir: Path, uuid: str) -> Recording:
    """No game has the id 0, so one that has been deleted raises the usual `StorageError`."""
    with HISTORY.reading(paths.database_file(data_dir)) as connection:
        return replay_by_id(connection, data_dir, game_id(data_dir, uuid) or 0)


class _ExampleNavigator(Navigator):
    """It jumps between examples, where a review's jumps between mistakes."""

    def __init__(
        self, context: AppContext, transport: Transport, review: Review, examples: Examples
    ) -> None:
        super().__init__(context.model, context.tasks, transport, review)
        self._context, self._examples = context, examples

    @property
    def has_jumps(self) -> bool:
        return len(self._examples.listed) > 1

    def can_jump(self, direction: int) -> bool:
        return 0 <= self._examples.place + direction < len(self._examples.listed)

    def jump(self, direction: int) -> None:
        if self.can_jump(direction):
            show(self._context, self._examples._replace(place=self._examples.place + direction))

    def explainer_for(self, place: int) -> Callable[[Move, Size], list[Stage]]:
        is_example = place == self._examples.current.move
        return explanations.explain_example if is_example else super().explainer_for(place)


class _ExampleBar(ReviewBar):
    previous_name = N_("Previous example")
    next_name = next_label = N_("Next example")


class ExampleMode(ReviewMode):
    def __init__(
        self, examples: Examples, context: AppContext, playback: Playback, first: Review
    ) -> None:
        self.examples = examples
        super().__init__(context, playback, first)

    def make_bar(self) -> ReviewBar:
        self.navigator = _ExampleNavigator(
            self._context, self.transport, self._review, self.examples
        )
        bar = _ExampleBar(self.navigator, self._context.preferences)
        self.navigator.setParent(bar)
        return bar

    def begin(self) -> None:
        super().begin()
        self.examples.on_shown()

    def status(self) -> Message:
        navigator, examples = self.navigator, self.examples
        is_at_example = navigator.focus == examples.current.move and navigator.hesitation is None
        if navigator.stage is None or navigator.step or not is_at_example:
            return super().status()
        heading = _("Example {number} of {total} · {moment}").format(
            number=examples.place + 1, total=len(examples.listed), moment=examples.current.text
        )
        return f"{heading}\n{navigator.stage.text}", EXPLANATION

    def _go_to_start(self) -> None:
        self.navigator.explain(self.examples.current.move)

    def _go_back(self) -> None:
        self._context.controller.new_game()
        self._context.controller.command_requested.emit("insights")
