"""The one thread that writes to disk, so that the window never waits for it."""

import queue
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QThread, Signal

from bettermines.game.recording import Recording
from bettermines.stats.measures import Measures
from bettermines.storage.lock import WriterLock

if TYPE_CHECKING:
    from bettermines.stats.scores import Score
    from bettermines.storage.intake import Arrival, Report
    from bettermines.storage.keeper import Job, Keeper
    from bettermines.storage.recovery import Offer
    from bettermines.storage.stored_totals import Recount


class Writer(QThread):
    """Owns the only writing connection. What cannot be written now is kept and tried again."""

    game_saved = Signal(object)
    """A game is on the disk: its `Saved`. The new totals follow."""
    totals_changed = Signal(object, bool)
    """The `Totals`, and whether they are stale and want a recount."""
    games_deleted = Signal()
    trouble = Signal(str)
    """Writing has begun to fail, in a line for the player; or works again if it is empty."""
    history_replaced = Signal()
    """The history was started afresh or restored, so ids and whatever was read from it are void."""
    restore_offered = Signal(object)
    """A damaged history was set aside: the `Offer`, which `answer_offer` settles."""
    too_new = Signal(str)
    """A newer version wrote the history, as this message says."""
    scores_read = Signal(object)
    """Every `Score` in the history, as `read_scores` asked."""

    def __init__(self, data_dir: Path, lock: WriterLock, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.data_dir = data_dir
        self._lock = lock
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()

    @cached_property
    def keeper(self) -> "Keeper":
        """It belongs to the thread while that runs. After `drain`, it holds what was left over."""
        from bettermines.storage.keeper import Keeper, Reports  # The first paint does without.

        reports = Reports(*(getattr(self, name).emit for name in Reports._fields))
        return Keeper(self.data_dir, self._lock, self._jobs, reports)

    def save_game(self, recording: Recording, measures: Measures, keeps_path: bool = False) -> None:
        """A personal best keeps its pointer path, whatever `keeps_path` says."""
        self._jobs.put(lambda keeper: keeper.add_game(recording, measures, keeps_path))

    def import_games(self, games: Sequence["Arrival"], report: "Report") -> None:
        """`report` is called on the writer's thread."""
        self._jobs.put(lambda keeper: keeper.imports.add(games, report))

    def save_score(self, score: "Score") -> None:
        self._jobs.put(lambda keeper: keeper.scores.append(score))

    def read_scores(self) -> None:
        self._jobs.put(lambda keeper: setattr(keeper, "wants_scores", True))

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        self._jobs.put(lambda keeper: keeper.settings.update(changes))

    def count_smiley_click(self) -> None:
        self._jobs.put(lambda keeper: setattr(keeper, "smiley_clicks", keeper.smiley_clicks + 1))

    def delete_games(self, ids: Sequence[int]) -> None:
        self._jobs.put(lambda keeper: keeper.doomed.extend(ids))

    def adopt_recount(self, recount: "Recount") -> None:
        self._jobs.put(lambda keeper: setattr(keeper, "recount", recount))

    def allow_zini(self) -> None:
        """Its kernel is loaded, so games that were saved without ZiNi may now get it."""
        self._jobs.put(lambda keeper: setattr(keeper, "may_count_zini", True))

    def move_in_from(self, folder: Path) -> None:
        """If there is no history yet, take that folder's. Call it before `start`."""
        self._jobs.put(lambda keeper: setattr(keeper, "old_folder", folder))

    def answer_offer(self, offer: "Offer", restore: bool) -> None:
        self._jobs.put(lambda keeper: setattr(keeper, "answer", (offer, restore)))

    def drain(self) -> None:
        """Try once more to write what is queued, and end the thread. It may be called again."""
        self.start()  # It does nothing if the thread is running.
        self._jobs.put(None)
        self.wait()

    def run(self) -> None:
        self.keeper.run()
