"""Gets each game its board: a classic one at once, and a no-guess one from another thread."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from bettermines.game.dealing import Board, Order, kernels_for
from bettermines.ui.kernels import Kernels

if TYPE_CHECKING:
    from bettermines.game.solver import Job

CANCELLED = "No board was made, as you cancelled"
SLOW_MS = 150
PATIENCE_MS = 9_000
"""The generator gives up sooner by itself, unless the computer is very slow."""


class Dealer(QObject):
    dealt = Signal(object)
    """The `Board` that was last asked for."""
    refused = Signal(str)
    """There will be no board, for this reason."""
    waiting = Signal()
    """`is_slow` or `progress` has changed."""

    def __init__(self, kernels: Kernels, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._kernels = kernels
        self._order: Order | None = None
        self._job: Job | None = None
        self._waited_ms = 0
        self._pulse = QTimer(self, interval=SLOW_MS)
        self._pulse.timeout.connect(self._beat)

    @property
    def awaits_solver(self) -> bool:
        """A no-guess board is wanted, but the solver is still compiling or loading."""
        return self._order is not None and self._order.rules.no_guess and self._job is None

    @property
    def is_slow(self) -> bool:
        return self._job is not None and self._waited_ms > 0

    @property
    def progress(self) -> float:
        """How near it is to giving up, from 0 to 1."""
        return max(self._job.spent, self._waited_ms / PATIENCE_MS) if self._job else 0.0

    def serve(self, order: Order | None) -> Board | None:
        """Work on this order and no other. Returns the board if that takes no waiting."""
        if order != self._order:
            self._drop_job()
            self._order = order
        if (
            order is None
            or self._job is not None
            or not self._kernels.need(kernels_for(order.rules))
        ):
            return None
        if not order.rules.no_guess:
            self._order = None
            return order.fill()
        self._start_job(order)
        return None

    def cancel(self) -> None:
        self._refuse(CANCELLED)

    def _start_job(self, order: Order) -> None:
        from bettermines.game.solver import Job, NoBoardError

        job = self._job = Job()

        def work() -> Board | str:
            try:
                return order.fill(job)
            except NoBoardError as error:
                return str(error)

        def deliver(result: Board | str) -> None:
            if job is not self._job:
                return
            if isinstance(result, str):
                self._refuse(result)
            else:
                self.serve(None)
                self.dealt.emit(result)

        self._pulse.start()
        self._kernels.run(work, deliver, job.cancel)

    def _beat(self) -> None:
        from bettermines.game.solver import not_found

        self._waited_ms += SLOW_MS
        if self._order is not None and self._waited_ms >= PATIENCE_MS:
            rules = self._order.rules
            self._refuse(str(not_found(rules.size, rules.no_guess_grade)))
        self.waiting.emit()

    def _refuse(self, reason: str) -> None:
        self.serve(None)
        self.refused.emit(reason)

    def _drop_job(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job, self._waited_ms = None, 0
        self._pulse.stop()
