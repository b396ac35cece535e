"""Works out a review or an Efficiency view in the background, and then opens it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.i18n import _, ngettext
from bettermines.stats.measures import ZINI_MAX_TILES
from bettermines.ui.context import AppContext
from bettermines.ui.modes.replay.questions import confirm_opening
from bettermines.ui.modes.review import is_long
from bettermines.ui.widgets.message_box import notice

_Found = TypeVar("_Found")


def load(
    context: AppContext,
    recording: Recording,
    work_for: Callable[[Playback], Callable[[], _Found]],
    show: Callable[[Playback, _Found], object],
) -> None:
    """`work_for` is called on a thread, so it may import the coach.

    For a long game, the work that it returns goes to the worker process: so much Python on a
    thread would slow the window.
    """
    if recording.rules.size.tiles > ZINI_MAX_TILES:
        text = ngettext(
            "A board of over {count:,} tile is too large to review.",
            "A board of over {count:,} tiles is too large to review.",
            ZINI_MAX_TILES,
        )
        context.messages.show(text.format(count=ZINI_MAX_TILES))
        return

    def prepare() -> tuple[Playback, Callable[[], _Found], _Found | None]:
        playback = Playback(recording)
        work = work_for(playback)
        return playback, work, None if is_long(playback) else work()

    def on_prepared(prepared: tuple[Playback, Callable[[], _Found], _Found | None]) -> None:
        playback, work, found = prepared
        if found is not None:
            on_found(playback, found)
            return
        on_done, text = partial(on_found, playback), _("Reviewing this long game…")
        context.controller.load(
            work, on_done, on_error, text, in_process=True, expected=(ValueError,)
        )

    def on_found(playback: Playback, found: _Found) -> None:
        confirm_opening(context, *recording.board, "review", partial(open_view, playback, found))

    def open_view(playback: Playback, found: _Found) -> None:
        show(playback, found)
        context.parent.activateWindow()

    def on_error(error: Exception) -> None:
        notice(context.parent, _("The game could not be reviewed."), str(error)).show()

    context.controller.load(prepare, on_prepared, on_error, kernels="solver")
