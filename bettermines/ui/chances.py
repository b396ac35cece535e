"""The chance of a mine under each covered tile, kept in step with the game by another thread."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from bettermines.game.engine import Status
from bettermines.game.log import Kind
from bettermines.game.rules import Size
from bettermines.ui.game_model import GameModel
from bettermines.ui.kernels import Kernels

if TYPE_CHECKING:
    from bettermines.game.solver import Job

UNKNOWN = 101


class Chances(QObject):
    changed = Signal()

    def __init__(self, model: GameModel, kernels: Kernels, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_on = False
        self.percents: bytes | None = None
        """For each tile of the position now on the table, or None while there are none."""
        self._model = model
        self._kernels = kernels
        self._job: Job | None = None
        self._position: tuple[object, int] | None = None
        self.looks_back = False
        """It was turned on over a game that it can no longer help."""
        model.replaced.connect(self._follow_new_game)
        model.changed.connect(self._follow)
        kernels.changed.connect(self._follow)

    @property
    def note(self) -> str:
        """What the player should know of them just now."""
        if not self.is_on:
            return ""
        if not self._kernels.is_ready("solver"):
            return "Probabilities will show as soon as the solver is ready."
        if self.percents is not None and UNKNOWN in self.percents:
            return "This position is too tangled to work out: only certain tiles are shown."
        if self._model.engine.status is Status.READY:
            return "Probabilities show after the first reveal. This game is assisted."
        return "Each tile shows its chance of being a mine. This game is assisted."

    @property
    def would_assist(self) -> bool:
        return self._model.mode.is_live and not self._model.engine.is_over

    def set_on(self, on: bool) -> None:
        self.is_on = on
        self.looks_back = on and not self.would_assist
        self._follow()
        self.changed.emit()

    def _follow_new_game(self) -> None:
        # A look at a finished game must not cost the next one.
        if self.looks_back or self._model.mode.help_refusal():
            self.set_on(False)

    def _follow(self) -> None:
        engine = self._model.engine
        is_news = not (engine.assisted or engine.status is Status.DEALING)
        if self.is_on and self.would_assist and is_news and not self._model.mode.help_refusal():
            self._model.send(Kind.ASSIST)
        revealed = engine.counters.tiles_revealed
        wanted = (
            self.is_on
            and not self._model.mode.help_refusal()
            and self._kernels.need("solver")
            and revealed
        )
        position = (engine, revealed) if wanted else None
        if position == self._position:
            return
        if self._job is not None:
            self._job.cancel()
        self._position, self._job, self.percents = position, None, None
        if wanted:
            self._compute()
        self.changed.emit()

    def _compute(self) -> None:
        from bettermines.game.solver import Job

        job = self._job = Job()
        tiles, size = bytes(self._model.engine.tiles), self._model.engine.rules.size

        def deliver(percents: bytes) -> None:
            if job is self._job:
                self._job, self.percents = None, percents
                self.changed.emit()

        self._kernels.run(lambda: _percents(tiles, size, job), deliver, job.cancel)


def _percents(tiles: bytes, size: Size, job: "Job") -> bytes:
    """Whole percents, which are 0 or 100 only where that is certain."""
    import numpy as np

    from bettermines.game import solver

    if job.is_cancelled:
        return b""
    chances = solver.probabilities(solver.view_of(tiles, size), size.mines, job)
    is_certain = (chances == 0) | (chances == 1)
    percents = np.where(is_certain, chances * 100, np.clip(np.rint(chances * 100), 1, 99))
    return np.nan_to_num(percents, copy=False, nan=UNKNOWN).astype(np.uint8).tobytes()
