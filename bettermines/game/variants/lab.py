"""The Lab: a small board from a seed, whose game is a list of actions that anyone can check.

An action is an input that changed the board. The engine plays them, live and from a file alike;
this module only names them, and says why one that would change nothing is illegal.
"""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bettermines.core.tiles import COVERED, EXPLODED, FLAG, QUESTION
from bettermines.game.dealing import Board
from bettermines.game.engine import Area, Engine, Status
from bettermines.game.log import Event, Kind, centre_of
from bettermines.game.rules import FirstClick, Rules, Size
from bettermines.game.session import Session
from bettermines.game.setup import random_seed
from bettermines.i18n import N_, _

MIN_SIDE, MAX_SIDE = 5, 14
SAFE_ZONE = 9
MAX_SEED = 2**32 - 1
"""Well inside what other programs' JSON readers hold exactly."""


def most_mines(rows: int, cols: int) -> int:
    return rows * cols - SAFE_ZONE


def draw_seed() -> int:
    """Six digits, which are easy to tell a friend."""
    return 100_000 + random_seed() % 900_000


@dataclass(frozen=True, slots=True)
class Setup:
    """With the first reveal, all that decides a board."""

    rows: int
    cols: int
    mines: int
    seed: int

    def __post_init__(self) -> None:
        for name, least, most in (
            ("rows", MIN_SIDE, MAX_SIDE),
            ("cols", MIN_SIDE, MAX_SIDE),
            ("mines", 1, most_mines(self.rows, self.cols)),
            ("seed", 0, MAX_SEED),
        ):
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from {least} to {most}")

    @property
    def size(self) -> Size:
        return Size(self.rows, self.cols, self.mines)

    @property
    def rules(self) -> Rules:
        return Rules(*self.size, first_click_mode=FirstClick.ALWAYS_EMPTY, question_marks=True)


class Verb(Enum):
    REVEAL = "reveal"
    MARK = "mark"
    CHORD = "chord"


_BUTTONS = {
    Verb.REVEAL: (Kind.LEFT_DOWN, Kind.LEFT_UP),
    Verb.MARK: (Kind.RIGHT_DOWN, Kind.RIGHT_UP),
    Verb.CHORD: (Kind.MIDDLE_DOWN, Kind.MIDDLE_UP),
}
_ALREADY_OVER = {
    Status.WON: N_("the game is already won"),
    Status.LOST: N_("the game is already lost"),
    Status.ABANDONED: N_("the game is already abandoned"),
}


class Action(NamedTuple):
    verb: Verb
    tile: int
    ms: int
    """The game's clock, which stands at 0 until the first reveal."""


class LabStep(NamedTuple):
    """An action, and what came of it."""

    action: Action
    face: int
    """What its tile showed afterwards."""
    opened: int
    """Safe tiles, the flood included."""
    status: Status

    @property
    def outcome(self) -> str:
        if self.status is Status.LOST:
            return "mine"
        return {FLAG: "flag", QUESTION: "question", COVERED: "hidden"}.get(self.face, "opened")


class LabRecord(NamedTuple):
    """A game at one moment. It shares nothing with the game, so any thread may write it out."""

    setup: Setup
    steps: tuple[LabStep, ...]
    status: Status
    ms: int
    tiles: bytes
    numbers: bytes | None
    """Each tile's count, or `MINE`. There are none before the first reveal."""

    @property
    def has_result(self) -> bool:
        return self.status in (Status.WON, Status.LOST)


class IllegalActionError(ValueError):
    """The message gives the cause alone."""


class LabEngine(Engine):
    shows_all = True
    """After a loss, the safe tiles that were still covered show their numbers too."""

    @property
    def faces(self) -> bytes | bytearray:
        faces = super().faces
        if self.status is not Status.LOST or not self.shows_all or self.layout is None:
            return faces
        pairs = zip(faces, self.layout.numbers.tobytes(), strict=True)
        return bytes(number if face in (COVERED, QUESTION) else face for face, number in pairs)


class LabSession(Session):
    engine: LabEngine

    def __init__(self, setup: Setup, marked: int | None = None) -> None:
        super().__init__(setup.rules, setup.seed, start_tile=marked, origin="lab")
        self.engine = LabEngine(setup.rules)
        self.setup = setup
        self.steps: list[LabStep] = []
        self._revealed = 0

    def record(self, now: int) -> LabRecord:
        """A first reveal that still waits for its board has not happened yet."""
        engine, layout = self.engine, self.engine.layout
        return LabRecord(
            self.setup,
            tuple(self.steps),
            Status.READY if layout is None else engine.status,
            self.elapsed_ms(now),
            bytes(engine.tiles),
            None if layout is None else layout.numbers.tobytes(),
        )

    def act(self, action: Action) -> None:
        """Play a stored action as the clicks that it stands for. It needs the classic kernels."""
        verb, tile, ms = action
        self._check_legal(action)
        before = len(self.steps)
        for kind in _BUTTONS[verb]:
            self.send(ms, kind, *centre_of(*divmod(tile, self.setup.cols)))
        if request := self.board_request:
            self.set_board(request.fill())
        if len(self.steps) == before:
            raise IllegalActionError(
                _("a chord needs as many flags around the tile as its number, and a tile to open")
            )

    def resume_clock(self, now: int) -> None:
        """Continue from the last stored action's time, on a clock that reads `now`."""
        self._zero = now - self._time

    def _check_legal(self, action: Action) -> None:
        engine, (verb, tile, ms) = self.engine, action
        if engine.is_over:
            raise IllegalActionError(_(_ALREADY_OVER[engine.status]))
        if engine.start is None and ms:
            raise IllegalActionError(_("the clock starts with the first reveal, so ms must be 0"))
        if ms < engine.elapsed_ms():
            text = _("its time is before the last action's, {ms} ms")
            raise IllegalActionError(text.format(ms=engine.elapsed_ms()))
        if verb is Verb.CHORD and engine.tiles[tile] >= COVERED:
            raise IllegalActionError(_("the tile is not open"))
        if verb is not Verb.CHORD and engine.tiles[tile] < COVERED:
            raise IllegalActionError(_("the tile is already open"))
        if verb is Verb.REVEAL and engine.tiles[tile] == FLAG:
            raise IllegalActionError(_("the tile has a flag"))

    def _feed(self, event: Event) -> list[Area]:
        engine = self.engine
        self._record_first_reveal()
        tile = engine.tile_at(event.x, event.y)
        was_open = tile is not None and engine.tiles[tile] < COVERED
        changed = super()._feed(event)
        if changed and tile is not None:
            is_covered = COVERED <= engine.tiles[tile] < EXPLODED
            self._add_step(
                Verb.CHORD if was_open else Verb.MARK if is_covered else Verb.REVEAL, tile
            )
        return changed

    def set_board(self, board: Board) -> list[Area]:
        changed = super().set_board(board)
        self._record_first_reveal()
        return changed

    def _record_first_reveal(self) -> None:
        """The first reveal happens when its board arrives, before any input queued meanwhile."""
        engine = self.engine
        if engine.start is not None and engine.counters.tiles_revealed and not self._revealed:
            self._add_step(Verb.REVEAL, engine.start)

    def _add_step(self, verb: Verb, tile: int) -> None:
        engine = self.engine
        before, self._revealed = self._revealed, engine.counters.tiles_revealed
        action = Action(verb, tile, engine.elapsed_ms())
        self.steps.append(
            LabStep(action, engine.tiles[tile], self._revealed - before, engine.status)
        )
