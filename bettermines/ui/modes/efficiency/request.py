"""From asking for the Efficiency view to showing it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.ui.context import AppContext
from bettermines.ui.modes.replay.mode import show
from bettermines.ui.modes.review import loading
from bettermines.ui.modes.review import request as review_request
from bettermines.ui.services.messages import Callback

if TYPE_CHECKING:
    from bettermines.coach.efficiency import Efficiency


def start(context: AppContext, recording: Recording) -> None:
    """The view opens with the extra clicks. The fewest are searched for once it is open."""
    loading.load(context, recording, _work_for, partial(_show, context))


def _work_for(playback: Playback) -> Callable[[], "Efficiency"]:
    from bettermines.coach.efficiency import analyze_efficiency  # Loads numpy.

    return partial(analyze_efficiency, playback.recording())


def _show(context: AppContext, playback: Playback, efficiency: "Efficiency") -> None:
    from bettermines.ui.modes.efficiency.findings import Findings
    from bettermines.ui.modes.efficiency.mode import show_extras

    show_extras(context, Findings(playback, efficiency, _way_back(context, playback)))


def _way_back(context: AppContext, playback: Playback) -> Callback:
    """To the review or the replay of this game, if that is on the board; or else to a new game."""
    before, recording = context.model.session, playback.recording()
    if not (isinstance(before, Playback) and before.recording().uuid == recording.uuid):
        return context.controller.new_game
    if not context.model.policy.can_be_reviewed:  # Since it is a review.
        return partial(review_request.start, context, recording)
    show_replay = partial(show, context, paused_at_ms=before.time_ms)
    return partial(context.controller.load, partial(Playback, recording), show_replay)
