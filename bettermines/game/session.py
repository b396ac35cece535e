"""A game being played: turns live input into a log, and feeds that log to the engine."""

import os
from datetime import datetime
from typing import TYPE_CHECKING

from bettermines.game.engine import Area, Engine, Status
from bettermines.game.log import Event, InputLog, Kind
from bettermines.game.recording import Recording
from bettermines.game.rules import Rules

if TYPE_CHECKING:
    from bettermines.game.layout import Layout

MOVE_INTERVAL_MS = 10


def random_seed() -> int:
    """63 bits, which is what an SQLite integer holds."""
    return int.from_bytes(os.urandom(8)) >> 1


class Session:
    """`now` is always in milliseconds on one monotonic clock."""

    def __init__(self, rules: Rules, seed: int, layout: "Layout | None" = None) -> None:
        self.engine = Engine(rules, layout)
        self.seed = seed
        self.log = InputLog()
        self.pointer: int | None = None
        """The tile under the pointer, which follows even the moves that the log leaves out."""
        self._identity: tuple[str, datetime] | None = None
        self._held: list[Event] = []
        self._origin: int | None = None
        self._time = 0
        self._last_move = -MOVE_INTERVAL_MS

    @property
    def uuid(self) -> str | None:
        return self._identity[0] if self._identity else None

    def elapsed_ms(self, now: int) -> int:
        return self.engine.elapsed_ms(now - (self._origin or 0))

    def send(self, now: int, kind: Kind, x: int = 0, y: int = 0) -> list[Area]:
        """Take one input. Returns the tiles that it changed."""
        engine = self.engine
        if kind < Kind.CANCEL:
            self.pointer = engine.tile_at(x, y)
        if engine.is_over or (kind == Kind.MOVE and not engine.is_running):
            return []
        if engine.status is Status.DEALING:
            self._held.append(Event(self._time, kind, x, y))
            return []
        if self._origin is None and kind < Kind.CANCEL:
            self._origin = now
        if self._origin is not None:
            self._time = max(now - self._origin, self._time)
        if kind == Kind.MOVE:
            if self._time - self._last_move < MOVE_INTERVAL_MS:
                return []
            self._last_move = self._time
        return self._feed(Event(self._time, kind, x, y))

    def deal(self) -> "Layout":
        """Make the board that the first reveal waits for. Needs the classic kernels."""
        from bettermines.game.layout import Layout  # Loads numpy, which first paint must not.

        assert self.engine.start is not None
        return Layout.deal(self.engine.rules, self.engine.start, self.seed)

    def lay(self, layout: "Layout") -> list[Area]:
        """Carry out the first reveal, and then the inputs that came while it waited."""
        self.engine.lay(layout)
        self._note_start()
        changed = list(self.engine.changed)
        held, self._held = self._held, []
        for event in held:
            if not self.engine.is_over:
                changed += self._feed(event)
        return changed

    def discount(self, waited_ms: int) -> None:
        """Take the wait for a board off the clock, so that the log never knew of it."""
        if self._origin is not None:
            self._origin += waited_ms

    def recording(self) -> Recording:
        engine = self.engine
        if self._identity is None or engine.layout is None or engine.start is None:
            raise RuntimeError("a game has no recording before its first reveal")
        return Recording(
            *self._identity, engine.rules, engine.layout, engine.start, self.log, self.seed
        )

    def _feed(self, event: Event) -> list[Area]:
        self.log.append(event)
        self.engine.feed(event)
        self._note_start()
        return self.engine.changed

    def _note_start(self) -> None:
        if self._identity is None and self.engine.status not in (Status.READY, Status.DEALING):
            import uuid  # Too slow an import for the first paint.

            self._identity = str(uuid.uuid4()), datetime.now().astimezone()
