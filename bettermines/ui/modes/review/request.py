"""From asking for a review to showing it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.ui.context import AppContext
from bettermines.ui.modes.review import is_long, loading

if TYPE_CHECKING:
    from bettermines.coach.review import Review
    from bettermines.ui.modes.review.mode import ReviewMode

_MakeMode = Callable[[AppContext, Playback, "Review"], "ReviewMode"]


def _usual_mode(context: AppContext, playback: Playback, review: "Review") -> "ReviewMode":
    from bettermines.ui.modes.review.mode import ReviewMode

    return ReviewMode(context, playback, review)


def start(context: AppContext, recording: Recording, make_mode: _MakeMode = _usual_mode) -> None:
    """A long game's guesses are rated only once its review is open."""
    can_rate_guesses = context.tasks.kernels.is_ready("guess")

    def work_for(playback: Playback) -> Callable[[], "Review"]:
        from bettermines.coach.review import review  # Loads numpy.

        return partial(review, recording, can_rate_guesses and not is_long(playback))

    def show(playback: Playback, review: "Review") -> None:
        mode = make_mode(context, playback, review)
        context.controller.play(playback, mode, then=mode.begin)

    loading.load(context, recording, work_for, show)
