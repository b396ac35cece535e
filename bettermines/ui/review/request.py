"""From asking for a review to its being on the table."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from bettermines.game.engine import Status
from bettermines.game.playback import Playback
from bettermines.game.recording import Recording
from bettermines.stats.measures import ZINI_MAX_TILES
from bettermines.ui.dialogs.notice import notice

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
        self._had_begun = self._model.engine.start is not None
        self._is_dropped = False
        self._job: Future[Review] | None = None
        self._question: QMessageBox | None = None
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
        if self._question is not None:
            self._question.close()
        self.deleteLater()

    def _follow_game(self) -> None:
        if not self._had_begun and self._model.engine.start is not None:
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
        mode = self._model.mode
        is_at_stake = mode.stake_ms() or (
            mode.is_kept and self._model.engine.status is Status.PLAYING
        )
        if mode.is_precious or not is_at_stake:  # A precious game's mode asks for itself.
            self._open(playback, review)
            return
        box = self._question = notice(
            self._window, "Give up the game in progress?", "The review takes its place."
        )
        give_up = box.addButton("Give up and review", QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton("Keep playing", QMessageBox.ButtonRole.RejectRole))

        def answer() -> None:
            self._question = None
            if box.clickedButton() is give_up:
                self._open(playback, review)
            self.drop()

        box.finished.connect(answer)
        box.open()

    def _open(self, playback: Playback, review: "Review") -> None:
        from bettermines.ui.review.mode import Reviewing

        self.drop()
        mode = Reviewing(self._window, playback, review)
        self._window.controller.play(playback, mode, then=mode.begin)
        self._window.activateWindow()
