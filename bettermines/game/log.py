"""The input log: everything that happened in a game, with its time."""

import zlib
from array import array
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, Self

from bettermines.i18n import _

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

UNIT = 256
"""Positions are in 1/256 of a tile from the board's top left corner, whatever the zoom."""

LOG_VERSION = 1


class Kind(IntEnum):
    """These numbers are stored in players' histories: add to them, never change one."""

    MOVE = 0
    LEFT_DOWN = 1
    LEFT_UP = 2
    RIGHT_DOWN = 3
    RIGHT_UP = 4
    MIDDLE_DOWN = 5
    MIDDLE_UP = 6
    SHIFT_LEFT_DOWN = 7
    # The kinds above carry a position; those below do not.
    CANCEL = 16
    """Every button is let go without effect, as when the window loses focus."""
    PAUSE = 17
    RESUME = 18
    ABANDON = 19
    TILE_SIZE = 20
    """`x` is the side of a tile in 1/256 of a logical pixel."""
    MARK_MODE = 21
    """`x` is 1 for Mark mode and 0 for Reveal mode."""
    ASSIST = 22
    """The player has had help, or has taken a copy of the board."""
    AUTO_FLAG = 23
    """Automation flags the tile whose number is `x`."""
    AUTO_CHORD = 24
    """Automation chords the tile whose number is `x`."""
    QUESTION_MARKS = 25
    """Another program's player switched question marks on (`x` is 1) or off."""
    LEFT_CHORDS = 26
    """From here on a left click chords (`x` is 1) or does not: the player has taken over a game."""


class Event(NamedTuple):
    time: int
    """Milliseconds from any fixed moment."""
    kind: int
    x: int = 0
    y: int = 0


def centre_of(row: int, col: int) -> tuple[int, int]:
    """The x and y of the middle of a tile."""
    return col * UNIT + UNIT // 2, row * UNIT + UNIT // 2


def inputs_among(
    events: "NDArray[np.int64]", most: int | None = None
) -> Iterator[tuple[int, Event]]:
    """The events that are not pointer moves, or the first `most` of them, with their indexes."""
    indexes = (events[:, 1] != Kind.MOVE).nonzero()[0][:most]
    return zip(indexes.tolist(), map(Event._make, events[indexes].tolist()), strict=True)


def is_intact(data: object) -> bool:
    """Whether it is a stored log that passes its checksum."""
    if not isinstance(data, bytes):
        return False
    try:
        zlib.decompress(data[1:])
    except zlib.error:
        return False
    return True


class TooLongError(ValueError):
    """A stored log has more events than its reader allows."""


class InputLog:
    """Events in the order that they happened, stored as one flat array."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._values = array("q")
        for event in events:
            self.append(event)

    @classmethod
    def from_array(cls, events: "NDArray[np.int64]") -> Self:
        log = cls()
        log._values.frombytes(events.tobytes())
        return log

    def append(self, event: Event) -> None:
        self._values.extend(event)

    def extend(self, other: "InputLog") -> None:
        self._values.extend(other._values)

    def since(self, count: int) -> "InputLog":
        """A copy of the events after the first `count`."""
        log = InputLog()
        log._values = self._values[4 * count :]
        return log

    def __len__(self) -> int:
        return len(self._values) // 4

    def __iter__(self) -> Iterator[Event]:
        values = iter(self._values)
        return map(Event, values, values, values, values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InputLog) and self._values == other._values

    def as_array(self) -> "NDArray[np.int64]":
        """A copy, with one row for each event."""
        import numpy as np

        return np.array(self._values, np.int64).reshape(-1, 4)

    def encode(self, *, moves: bool) -> bytes:
        """The stored form, with or without pointer moves. See docs/development/storage.md."""
        import numpy as np

        events = self.as_array()
        if not moves:
            events = events[events[:, 1] != Kind.MOVE]
        steps = np.diff(events, axis=0, prepend=0)
        zigzag = np.ascontiguousarray((steps << 1) ^ (steps >> 63), "<i8")
        # Bytes of equal significance compress best together: the high ones are nearly all zero.
        planes = zigzag.view(np.uint8).T
        return bytes([LOG_VERSION]) + zlib.compress(planes.tobytes())

    @classmethod
    def decode(cls, data: bytes, most_events: int = 2**25) -> "InputLog":
        """Raises `ValueError`, without ever unpacking more than `most_events`."""
        import numpy as np

        if data[:1] != bytes([LOG_VERSION]):
            raise ValueError(_("the input log is of an unknown version"))
        stream = zlib.decompressobj()
        try:
            planes = stream.decompress(data[1:], 32 * most_events + 1)
        except zlib.error:
            raise ValueError(_("the input log is damaged")) from None
        if len(planes) > 32 * most_events:
            raise TooLongError(_("the input log has over {most:,} events").format(most=most_events))
        if not stream.eof or stream.unused_data or len(planes) % 32:
            raise ValueError(_("the input log is damaged"))
        zigzag = np.frombuffer(planes, np.uint8).reshape(32, -1).T.copy().view("<i8")
        del planes
        return cls.from_array(np.cumsum((zigzag >> 1) ^ -(zigzag & 1), axis=0))
