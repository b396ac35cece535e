"""The game on the table, as views see it."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from bettermines.game.dealing import Board, kernels_for
from bettermines.game.engine import Area, Engine, Status
from bettermines.game.log import Kind
from bettermines.game.session import Session
from bettermines.stats.measures import ZINI_MAX_TILES, Measures, measure
from bettermines.ui.clock import Clock
from bettermines.ui.dealer import Dealer
from bettermines.ui.kernels import Kernels

_TICK_MS = 100


class GameModel(QObject):
    replaced = Signal()
    """Another game is on the table."""
    tiles_changed = Signal(object)
    """These tiles, a list of `Area`, look different."""
    changed = Signal()
    """Something other than tiles may be different: the status, the flags, the held buttons."""
    ticked = Signal()
    """The clock and the stats have moved on: ten times a second, and when they stop or start."""
    ended = Signal()

    def __init__(
        self, session: Session, clock: Clock, kernels: Kernels, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.session = session
        self.clock = clock
        self.pressed: list[int] = []
        """The tiles to draw pushed in."""
        self.measures: Measures = measure(session.engine)
        """The game as it stood at the latest tick, so that every view shows the same moment."""
        self.marked: int | None = None
        """The tile to draw as the start."""
        self._kernels = kernels
        self._waiting_since: int | None = None
        self._zini_layout: object = None
        self._phase = Status.READY, False
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self.dealer = Dealer(kernels, self)
        self.dealer.dealt.connect(self._take_board)
        kernels.changed.connect(self._settle)

    @property
    def engine(self) -> Engine:
        return self.session.engine

    def elapsed_ms(self) -> int:
        return self.session.elapsed_ms(self.clock.now())

    def tick(self) -> None:
        self.measures = measure(self.engine, self.elapsed_ms())
        self.ticked.emit()

    def replace(self, session: Session) -> None:
        self.session = session
        self.pressed, self.marked = [], None
        self.dealer.serve(None)
        self._waiting_since = None
        self._phase = Status.READY, False
        self._timer.stop()
        self.tick()
        self.replaced.emit()
        self._settle()

    def send(self, kind: Kind, x: int = 0, y: int = 0, at: int | None = None) -> None:
        """Give the game an input that happened at the clock's time `at`, or just now."""
        pointer = self.session.pointer
        areas = self.session.send(self.clock.now() if at is None else at, kind, x, y)
        if kind != Kind.MOVE:
            self._settle(areas)
        elif pointer != self.session.pointer:
            self._announce_tiles([])

    def _settle(self, areas: list[Area] | None = None) -> None:
        self._announce_tiles([*(areas or ()), *self._deal()])
        self._ask_for_zini()
        engine = self.engine
        before, self._phase = self._phase, (engine.status, engine.paused)
        has_turned = before != self._phase
        if has_turned:
            self.tick()
        self.changed.emit()
        if not has_turned:
            return
        if engine.is_running:
            self._timer.start()
        else:
            self._timer.stop()
        if engine.is_over or engine.paused or before[1]:
            self.tiles_changed.emit([Area(0, 0, engine.rules.rows - 1, engine.rules.cols - 1)])
        if engine.is_over:
            self.ended.emit()

    def _deal(self) -> list[Area]:
        """Order the board that the game waits for, and lay it if it comes at once."""
        if self.engine.status is Status.DEALING and self._waiting_since is None:
            self._waiting_since = self.clock.now()
        self._kernels.need(kernels_for(self.engine.rules))  # Now, and not at the first click.
        board = self.dealer.serve(self.session.order)
        return [] if board is None else self._lay(board)

    def _take_board(self, board: Board) -> None:
        self._settle(self._lay(board))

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
            self._kernels.run(layout.count_zini, self._tick_if_still)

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
            if tile is None:
                continue
            row, col = divmod(tile, engine.rules.cols)
            areas.append(Area(row, col, row, col))
        self.pressed, self.marked = pressed, marked
        if areas:
            self.tiles_changed.emit(areas)
