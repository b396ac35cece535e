"""Pointer paths that wait to be written or deleted. Nothing that fails here reaches a game."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from bettermines.game.recording import Recording
from bettermines.storage.error_log import complain
from bettermines.storage.errors import DamagedError, StorageError, TooNewError, explained
from bettermines.storage.files import move_aside
from bettermines.storage.history import Saved
from bettermines.storage.tracks import FILE_NAME, Tracks

_RECORDS = ("elapsed_time", "threebv_s")
_MOST_WAITING = 200
_DELETE_STEP = 500


def is_personal_best(saved: Saved) -> bool:
    return any(saved.before.values.get(key) != saved.after.values.get(key) for key in _RECORDS)


class TrackQueue:
    """It belongs to the keeper's thread."""

    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / FILE_NAME
        self._tracks: Tracks | None = None
        self._waiting: deque[tuple[str, Callable[[], bytes]]] = deque(maxlen=_MOST_WAITING)
        """Each game's UUID, and what gives its stored log."""
        self._doomed: list[str] = []
        self._has_complained = False

    @property
    def has_work(self) -> bool:
        return bool(self._waiting or self._doomed)

    def add(self, recording: Recording) -> None:
        self._waiting.append((recording.uuid, lambda: recording.log.encode(moves=True)))

    def add_encoded(self, uuid: str, log: bytes) -> None:
        self._waiting.append((uuid, lambda: log))

    def delete(self, uuids: Iterable[str]) -> None:
        gone = set(uuids)
        self._waiting = deque((t for t in self._waiting if t[0] not in gone), _MOST_WAITING)
        self._doomed += gone

    def write(self, may_go_on: Callable[[], bool]) -> None:
        """Work in short steps while allowed to, under the `WriterLock`. It raises only bugs."""
        try:
            try:
                self._work(may_go_on)
            except DamagedError as error:
                self.close()
                with explained(self._path):
                    aside = move_aside(self._path, "damaged")
                complain(self._path.parent, f"{error}; it is now {aside.name}")
                self._work(may_go_on)
        except StorageError as error:
            self.close()
            if isinstance(error, TooNewError):
                self._give_up()
            if not self._has_complained:
                self._has_complained = True
                complain(self._path.parent, f"pointer paths are not saved: {error}")
        except Exception:
            self.close()
            self._give_up()
            raise

    def close(self) -> None:
        if self._tracks is not None:
            tracks, self._tracks = self._tracks, None
            tracks.close()

    def _give_up(self) -> None:
        self._waiting.clear()
        self._doomed.clear()

    def _work(self, may_go_on: Callable[[], bool]) -> None:
        with explained(self._path):
            if self._doomed and not self._path.exists():
                self._doomed.clear()
        while self.has_work and may_go_on():
            self._tracks = self._tracks or Tracks(self._path)
            if self._doomed:
                self._tracks.delete(self._doomed[-_DELETE_STEP:])
                del self._doomed[-_DELETE_STEP:]
            else:
                uuid, encode = self._waiting[0]
                self._tracks.add(uuid, encode())
                self._waiting.popleft()
            self._has_complained = False
