"""The one thread that writes to disk, so that the window never waits for it."""

import queue
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QThread, Signal

from bettermines.game.recording import Recording
from bettermines.stats.measures import Measures
from bettermines.storage.lock import WriterLock

if TYPE_CHECKING:
    from bettermines.stats.scores import Score
    from bettermines.storage.history.stored_totals import Recount
    from bettermines.storage.history.writer import HistoryWriter, Request
    from bettermines.storage.write_queue import Jobs


class Writer(QThread):
    """Owns the only writing connection. What cannot be written now is kept and tried again."""

    game_saved = Signal(object)
    """A game is on the disk: its `Saved`. The new totals follow."""
    totals_changed = Signal(object, bool)
    """The `Totals`, and whether they are stale and want a recount."""
    games_deleted = Signal()
    trouble = Signal(object)
    """Writing has begun to fail, in a sentence for the player; or with None, it works again."""
    history_replaced = Signal()
    """The history was replaced or merged into, or other imports are now the player's own.

    Ids, and whatever was read from it, are void.
    """
    restore_offered = Signal(object)
    """The history was lost: the `RestoreCandidate`, which `answer_restore` settles."""
    restored = Signal(object)
    """A store has been restored: its `Restored`."""
    too_new = Signal(str)
    """A newer version wrote the history, as this message says."""
    scores_read = Signal(object)
    """Every `Score` in the history, as `read_scores` asked."""
    stats_filled = Signal()
    """Some stored games have been given a stat that they lacked."""

    def __init__(self, data_dir: Path, lock: WriterLock) -> None:
        super().__init__()
        self.data_dir = data_dir
        self._lock = lock
        self._jobs: Jobs = queue.SimpleQueue()

    @cached_property
    def history_writer(self) -> "HistoryWriter":
        """It belongs to the thread while that runs. After `drain`, it holds what was left over."""
        # The first paint does without this module.
        from bettermines.storage.history.writer import HistoryWriter, WriterEvents

        events = WriterEvents(*(getattr(self, name).emit for name in WriterEvents._fields))
        return HistoryWriter(self.data_dir, self._lock, self._jobs, events)

    def save_game(
        self, recording: Recording, measures: Measures, saves_trace: bool = False
    ) -> None:
        """A personal best keeps its pointer path, whatever `saves_trace` says."""
        self._jobs.put(lambda writer: writer.add_game(recording, measures, saves_trace))

    def submit(self, request: "Request") -> None:
        """Its `then` is called on the writer's thread."""
        self._jobs.put(lambda writer: writer.requests.append(request))

    def claim(self, names: Mapping[str, bool], games: Collection[str] | None = None) -> None:
        """Say which names in imports are the player's. `history_replaced` follows."""
        self._jobs.put(lambda writer: writer.claims.append((names, games)))

    def save_score(self, score: "Score") -> None:
        self._jobs.put(lambda writer: writer.scores.append(score))

    def read_scores(self) -> None:
        self._jobs.put(lambda writer: setattr(writer, "wants_scores", True))

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        self._jobs.put(lambda writer: writer.settings.update(changes))

    def count_smiley_click(self) -> None:
        self._jobs.put(lambda writer: setattr(writer, "smiley_clicks", writer.smiley_clicks + 1))

    def delete_games(self, ids: Sequence[int]) -> None:
        self._jobs.put(lambda writer: writer.pending_deletes.extend(ids))

    def apply_recount(self, recount: "Recount") -> None:
        self._jobs.put(lambda writer: setattr(writer, "recount", recount))

    def allow_zini(self) -> None:
        """Its kernel is loaded, so games that were saved without ZiNi may now get it."""
        self._jobs.put(lambda writer: setattr(writer, "may_count_zini", True))

    def move_in_from(self, folder: Path) -> None:
        """If there is no history yet, take that folder's. Call it before `start`."""

        def move() -> None:
            from bettermines.storage.transfer import relocation

            relocation.move_in(folder, self.data_dir)

        self._jobs.put(lambda writer: setattr(writer, "before_opening", move))

    def answer_restore(self, is_wanted: bool) -> None:
        self._jobs.put(lambda writer: setattr(writer, "wants_restore", is_wanted))

    def drain(self) -> None:
        """Try once more to write what is queued, and end the thread. It may be called again."""
        self.start()  # It does nothing if the thread is running.
        self._jobs.put(None)
        self.wait()

    def run(self) -> None:
        self.history_writer.run()
