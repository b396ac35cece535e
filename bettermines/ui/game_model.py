"""The game on the table, as views see it."""

from collections.abc import Mapping
from enum import Flag, auto
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from bettermines.game.dealing import Board, kernels_for
from bettermines.game.engine import Area, Engine, Status
from bettermines.game.log import Kind
from bettermines.game.session import Session
from bettermines.stats.measures import ZINI_MAX_TILES, Measures, measure
from bettermines.ui.clock import Clock
from bettermines.ui.dealer import SLOW_MS, Dealer
from bettermines.ui.kernels import Kernels
from bettermines.ui.mode import Mode

_TICK_MS = 100
_ZINI_DELAY_MS = 20
"""Another thread would slow the paint of the first reveal."""


class Mark(Flag):
    """Why a tile is pointed out. Several are drawn in this order."""

    SAFE = auto()
    MINE = auto()
    REASON = auto()
    FOCUS = auto()


def _milestones(engine: Engine) -> tuple[bool, bool]:
    """Whether the first reveal, and a loss, have happened."""
    return engine.layout is not None and engine.start is not None, engine.status is Status.LOST


class GameModel(QObject):
    leaving = Signal()
    """The game is about to be replaced. Forget it now: `changed` can overtake `replaced`."""
    replaced = Signal()
    """Another game is on the table."""
    tiles_changed = Signal(object)
    """These tiles, a list of `Area`, look different."""
    changed = Signal()
    """Something other than tiles may be different: the status, the flags, the held buttons."""
    ticked = Signal()
    """The clock and the stats have moved on: ten times a second, and when they stop or start."""
    ended = Signal()
    missed_start = Signal()
    """A click has not started the game, as it was not on the marked tile."""

    def __init__(
        self, session: Session, clock: Clock, kernels: Kernels, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.session = session
        self.mode = Mode()
        self.clock = clock
        self.pressed: list[int] = []
        """The tiles to draw pushed in."""
        self.measures: Measures = measure(session.engine)
        """The game as it stood at the latest tick, so that every view shows the same moment."""
        self.marked: int | None = None
        """The tile to draw as the start."""
        self.highlights: Mapping[int, Mark] = {}
        self._kernels = kernels
        self._waiting_since: int | None = None
        self._zini_layout: object = None
        self._passed = self._asked = _milestones(session.engine)
        self._veil = b""
        self._phase = Status.READY, False
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self._backlog = QTimer(self, singleShot=True, interval=0)
        self._backlog.timeout.connect(lambda: self.settle(self.session.catch_up(clock.now())))
        self.dealer = Dealer(kernels, self)
        self.dealer.dealt.connect(self._take_board)
        kernels.changed.connect(self.settle)

    @property
    def engine(self) -> Engine:
        return self.session.engine

    @property
    def has_begun(self) -> bool:
        """Whether the player has made a start on what is on the table."""
        return self.engine.start is not None and not self.mode.is_waiting()

    @property
    def is_veiled(self) -> bool:
        """Whether the game is ahead of what may show, until the mode's gate lets it through."""
        return self.mode.gate is not None and self._passed != _milestones(self.engine)

    @property
    def faces(self) -> bytes | bytearray:
        return self._veil if self.is_veiled else self.engine.faces

    def elapsed_ms(self) -> int:
        return self.session.elapsed_ms(self.clock.now())

    def tick(self) -> None:
        if self.is_veiled:
            return
        self.measures = measure(self.engine, self.elapsed_ms())
        self.ticked.emit()

    def replace(self, session: Session, mode: Mode | None = None) -> None:
        self.leaving.emit()
        self.session, self.mode = session, mode or Mode()
        self._passed = self._asked = _milestones(session.engine)
        self.pressed, self.marked, self.highlights = [], None, {}
        self.dealer.serve(None)
        self._waiting_since = None
        self._phase = Status.READY, False
        self._timer.stop()
        self.tick()
        self.replaced.emit()
        self.settle()

    def send(self, kind: Kind, x: int = 0, y: int = 0, at: int | None = None) -> None:
        """Give the game an input that happened at the clock's time `at`, or just now."""
        if kind < Kind.CANCEL and self._is_blind():
            kind = Kind.CANCEL
        pointer = self.session.pointer
        areas = self.session.send(self.clock.now() if at is None else at, kind, x, y)
        if kind != Kind.MOVE:
            self.settle(areas)
            if kind == Kind.LEFT_UP and self.marked is not None and not areas:
                self.missed_start.emit()
        elif pointer != self.session.pointer and not self.is_veiled:
            self._announce_tiles([])

    def automate(self, flags: bool, chords: bool) -> None:
        if flags or chords or self.session.automation:
            self.settle(self.session.automate(self.clock.now(), flags=flags, chords=chords))

    def highlight(self, tiles: Mapping[int, Mark]) -> None:
        """Point out these tiles and no others, until the next call or the next game."""
        changed, self.highlights = {*self.highlights, *tiles}, tiles
        if changed:
            self.tiles_changed.emit([Area.of(tile, self.engine.rules) for tile in changed])

    def settle(self, areas: list[Area] | None = None) -> None:
        """Tell the views how the game now stands. `areas` are the tiles that have changed."""
        areas = [*(areas or ()), *self._deal()]
        if self.mode.gate is not None:
            if self._asked != _milestones(self.engine):
                self._asked = _milestones(self.engine)
                self.mode.gate(partial(self._unveil, self.session, self._asked))
            if self.is_veiled:
                return
            self._veil = bytes(self.engine.faces)
        self._announce_tiles(areas)
        self._ask_for_zini()
        if self.session.automation and self.session.automation.has_work:
            self._backlog.start()
        engine = self.engine
        before, self._phase = self._phase, (engine.status, engine.paused)
        has_turned = before != self._phase
        # The first reveal has the most to do and to draw, and the timer's first tick is near.
        if has_turned and not (engine.is_running and self.mode.is_live and not before[1]):
            self.tick()
        self.changed.emit()
        if not has_turned:
            return
        if engine.is_running and self.mode.is_live:
            self._timer.start()
        else:
            self._timer.stop()
        if engine.is_over or engine.paused or before[1]:
            self.tiles_changed.emit([Area.whole(engine.rules)])
        if engine.is_over:
            self.ended.emit()

    def _is_blind(self) -> bool:
        """Clicks made while a no-guess board is visibly awaited would be guesses, so they lapse."""
        engine, since = self.engine, self._waiting_since
        is_waiting = engine.status is Status.DEALING and engine.rules.no_guess
        return is_waiting and since is not None and self.clock.now() - since > SLOW_MS

    def _unveil(self, session: Session, milestones: tuple[bool, bool]) -> None:
        if session is self.session:
            self._passed = max(self._passed, milestones)
            self.settle([Area.whole(self.engine.rules)])

    def _deal(self) -> list[Area]:
        """Order the board that the game waits for, and lay it if it comes at once."""
        if self.engine.status is Status.DEALING and self._waiting_since is None:
            self._waiting_since = self.clock.now()
        self._kernels.need(kernels_for(self.engine.rules))  # Now, and not at the first click.
        board = self.dealer.serve(self.session.order)
        return [] if board is None else self._lay(board)

    def _take_board(self, board: Board) -> None:
        self.settle(self._lay(board))

    def _lay(self, board: Board) -> list[Area]:
        areas = self.session.lay(board)
        if self._waiting_since is not None:
            self.session.discount(self.clock.now() - self._waiting_since)
        return areas

    def _ask_for_zini(self) -> None:
        layout = self.engine.layout
        if layout is None or layout is self._zini_layout or not self._kernels.is_ready("measures"):
            return
        self._zini_layout = layout
        if layout.mines.size <= ZINI_MAX_TILES:
            count = partial(self._kernels.run, layout.count_zini, self._tick_if_still)
            QTimer.singleShot(_ZINI_DELAY_MS, self, count)

    def _tick_if_still(self, _result: object) -> None:
        if not self._timer.isActive():
            self.tick()

    def _announce_tiles(self, areas: list[Area]) -> None:
        engine = self.engine
        pressed = engine.pressed_tiles(self.session.pointer)
        if engine.status is Status.DEALING and engine.start is not None:
            pressed = [engine.start]  # It stays down, to show that the click is kept.
        marked = self.session.marked if engine.status is Status.READY else None
        moved = {marked, self.marked} if marked != self.marked else set()
        for tile in moved.union(set(pressed).symmetric_difference(self.pressed)):
            if tile is not None:
                areas.append(Area.of(tile, engine.rules))
        self.pressed, self.marked = pressed, marked
        if areas:
            self.tiles_changed.emit(areas)
