"""From asking for a review to its being on the table."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.stats.measures import ZINI_MAX_TILES
from bettermines.ui.dialogs.notice import notice
from bettermines.ui.replay.questions import before_opening

if TYPE_CHECKING:
    from concurrent.futures import Future

    from bettermines.coach.review import Review
    from bettermines.ui.main_window import MainWindow

LONG_TILES = 1_500
_LONG_CLICKS = 1_500
"""Past either, the Python would hold up the window from a thread, so the worker process runs it."""
_NOTE_MS = 6_000
_WAIT_MS = 600_000


def start(window: "MainWindow", recording: Recording) -> None:
    if recording.rules.size.tiles > ZINI_MAX_TILES:
        text = f"A board of over {ZINI_MAX_TILES:,} tiles is too large to review."
        window.top.strip.hint(text, _NOTE_MS)
        return
    for earlier in window.findChildren(_Request):
        earlier.drop()
    _Request(window, recording)


def _prepare(recording: Recording) -> "tuple[Playback, Review | None]":
    from bettermines.coach.review import review  # On the solver's thread: it loads numpy.

    playback = Playback(recording)
    clicks = playback.final.counters.total_clicks
    is_long = recording.rules.size.tiles > LONG_TILES or clicks > _LONG_CLICKS
    return playback, None if is_long else review(recording)


class _Request(QObject):
    """It lapses if the player asks for something else, or begins a game."""

    def __init__(self, window: "MainWindow", recording: Recording) -> None:
        super().__init__(window)
        self._window, self._model = window, window.model
        self._had_begun = self._model.has_begun
        self._is_dropped = False
        self._job: Future[Review] | None = None
        self._model.replaced.connect(self.drop)
        self._model.changed.connect(self._follow_game)
        window.controller.fetch("solver", partial(_prepare, recording), self._take)

    def drop(self) -> None:
        if self._is_dropped:
            return
        self._is_dropped = True
        if self._job is not None:
            self._job.cancel()
            self._window.top.strip.hint("", 0)
        self.deleteLater()

    def _follow_game(self) -> None:
        if not self._had_begun and self._model.has_begun:
            self.drop()

    def _take(self, found: "tuple[Playback, Review | None]") -> None:
        from bettermines.coach.review import review

        playback, reviewed = found
        if self._is_dropped:
            return
        if reviewed is not None:
            self._offer(playback, reviewed)
            return
        then = partial(self._collect, playback)
        self._job = self._window.worker.submit(then, review, playback.recording())
        self._window.top.strip.hint("Reviewing this long game…", _WAIT_MS)

    def _collect(self, playback: Playback, job: "Future[Review]") -> None:
        if self._is_dropped or self._window.controller.is_fetching:
            self.drop()
        elif (error := job.exception()) is not None:
            self.drop()
            notice(self._window, "The game could not be reviewed.", str(error)).show()
        else:
            self._window.top.strip.hint("", 0)
            self._offer(playback, job.result())

    def _offer(self, playback: Playback, review: "Review") -> None:
        self.drop()
        show = partial(_open, self._window, playback, review)
        before_opening(self._window, *playback.recording().board, "review", show)


def _open(window: "MainWindow", playback: Playback, review: "Review") -> None:
    from bettermines.ui.review.mode import Reviewing

    mode = Reviewing(window, playback, review)
    window.controller.play(playback, mode, then=mode.begin)
    window.activateWindow()
