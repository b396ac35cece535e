"""Under a fresh board: the game's progress against the player's best under the same rules."""

from functools import partial
from pathlib import Path

from bettermines.game.rules import Rules
from bettermines.i18n import _
from bettermines.stats.pace import (
    Pace,
    add_gain,
    by_3bv,
    by_tiles,
    cleared_at,
    lead_ms,
    recorded_pace,
    scaled_to,
)
from bettermines.stats.standing import category_of
from bettermines.ui.board.race_bar import RaceBar
from bettermines.ui.board.view import BoardView
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.services.tasks import TaskRunner, TaskSlot
from bettermines.ui.services.totals import TotalsModel

_MEASURES = by_3bv, by_tiles
_LARGE_TILES = 1_500
"""The best game on a larger board is played through in the worker process."""


class PaceBar(RaceBar):
    """The boards differ, so it compares shares of each.

    A share of 3BV tells how much 3BV is left. While spoilers are hidden, it counts tiles instead.
    """

    def __init__(
        self,
        view: BoardView,
        tasks: TaskRunner,
        totals: TotalsModel,
        preferences: Preferences,
        data_dir: Path,
    ) -> None:
        super().__init__(view, _("Best"))
        model = view.model
        self._model, self._totals, self._preferences = model, totals, preferences
        self._data_dir = data_dir
        self._loading = TaskSlot(tasks, self)
        self._record: object = None
        """The category and the best time for which the best game was last loaded."""
        self._own: list[Pace] = []
        self._best: list[Pace] = []
        """Both have a pace for each of `_MEASURES`."""
        self._scaled: dict[tuple[int, int], Pace] = {}
        """The one in use, scaled to this board. Its key is its place and the board's total."""
        self._absence = ""
        """Why there is no best game."""
        self.setAccessibleName(_("Pace against your best"))
        self.setToolTip(_("How much earlier you got this far than in your best game. ▲ is ahead."))
        model.changed.connect(self._add_gains)
        model.ticked.connect(self._refresh)
        preferences.changed.connect(self._refresh)
        totals.changed.connect(self._load_best)

    def start(self) -> None:
        """Follow the current game."""
        self._own = [[(0, 0)] for _measure in _MEASURES]
        self._load_best()
        self._refresh()

    def _load_best(self) -> None:
        """A finished game keeps the best that stood while it was played."""
        engine = self._model.engine
        category = category_of(engine.rules)
        record = category, self._totals.totals.bests(category).values.get("elapsed_time")
        if record != self._record and not engine.is_over:
            self._record = record
            self._set_best([], "")
            self._loading.start(
                partial(_best_paces, self._data_dir, engine.rules),
                lambda best: self._set_best(best, _("Win once under these rules to set a pace.")),
                lambda _error: self._set_best([], _("Your best game could not be read.")),
                kernels="classic",
                in_process=engine.rules.size.tiles > _LARGE_TILES,
            )

    def _set_best(self, best: list[Pace], absence: str) -> None:
        self._best, self._scaled, self._absence = best, {}, absence
        self._refresh()

    def _add_gains(self) -> None:
        for pace, measure in zip(self._own, _MEASURES, strict=True):
            add_gain(pace, self._model.engine, measure)

    def _refresh(self) -> None:
        model = self._model
        if not self._best and self._absence:
            self.show_note(self._absence)
        elif not self._best or model.engine.layout is None:
            self.show_start()
        else:
            self._add_gains()
            which = _MEASURES.index(by_tiles if self._preferences["hide_spoiler_stats"] else by_3bv)
            cleared, total = _MEASURES[which](model.engine)
            if (which, total) not in self._scaled:
                self._scaled = {(which, total): scaled_to(self._best[which], total)}
            best, now = self._scaled[which, total], model.measures.time_ms
            lead = lead_ms(self._own[which], best, now)
            self.show_race(cleared / total, cleared_at(best, now) / total, lead)


def _best_paces(data_dir: Path, rules: Rules) -> list[Pace]:
    from bettermines.storage.history.best_game import best_recording  # Loads numpy.

    best = best_recording(data_dir, rules)
    return [recorded_pace(best, measure) for measure in _MEASURES] if best else []
