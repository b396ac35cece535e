"""What a Lab game does otherwise than an ordinary one."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from bettermines.game.engine import Area, Status
from bettermines.game.lab import LabSession, draw_seed
from bettermines.ui.chances import Chances
from bettermines.ui.game_model import GameModel
from bettermines.ui.mode import Mode, Offer
from bettermines.ui.modes.lab.card import LabCard


class LabMode(Mode):
    name = "lab"
    title = "Lab"
    is_kept = False
    is_automated = False

    def __init__(
        self, model: GameModel, chances: Chances, bar: QWidget, play: Callable[[LabSession], object]
    ) -> None:
        self.bar = bar
        self.card = LabCard(model)
        self._model = model
        self._chances = chances
        self._play = play

    @property
    def _session(self) -> LabSession:
        assert isinstance(self._model.session, LabSession)
        return self._model.session

    def line(self) -> tuple[str, str] | None:
        engine = self._model.engine
        seconds = f"{engine.elapsed_ms() / 1000:.2f}\u00a0s"
        if engine.status is Status.WON:
            return f"Won in {seconds} · every safe tile is open", ""
        if engine.status is Status.LOST:
            return f"Boom. A mine after {seconds}", ""
        if engine.paused or self._model.marked is not None or self._chances.note:
            return None
        if engine.start is None:
            return "The seed and your first reveal decide the board.", "muted"
        return "Open every safe tile. Marks cycle: flag, question, hidden.", "muted"

    def offer(self) -> Offer | None:
        engine = self._session.engine
        if engine.status is not Status.LOST:
            return None
        return Offer("As I left it" if engine.shows_all else "Whole board", self._turn_view)

    def take_command(self, name: str) -> bool:
        session = self._session
        if name == "new_game":
            self._play(LabSession(replace(session.setup, seed=draw_seed())))
        elif name == "retry":  # Only the same first reveal gives the same board.
            start = session.engine.start
            self._play(LabSession(session.setup, session.marked if start is None else start))
        return name in ("new_game", "retry")

    def leave(self) -> bool:
        """A Lab game ends in a win or a loss, or not at all."""
        return True

    def _turn_view(self) -> None:
        engine = self._session.engine
        engine.shows_all = not engine.shows_all
        self._model.settle([Area.whole(engine.rules)])
