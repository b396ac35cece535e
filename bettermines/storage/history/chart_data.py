"""The points of the charts: few enough to draw at once, however many games there are.

Averages and records are worked out over every game, and sampled afterwards. This module loads
numpy and loops in Python, so `charts` belongs in the worker process.
"""

import sqlite3
from array import array
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from bettermines.game.rules import Rules
from bettermines.stats.standing import RANGE_MARK, describe
from bettermines.storage.history.own_games import FAIR_WIN, OWN, OWN_IMPORT, PLAYED, RANKED
from bettermines.storage.history.queries import Filter, Ids, Values
from bettermines.storage.history.stat_columns import Quantity

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]

MAX_DOTS = 1_000
MAX_LINE = 240
_MIN_BINS = 8
_LARGEST = 1e15
"""A formula can give values so large that sums of them overflow, and no axis can span them."""


class Points(NamedTuple):
    x: list[float]
    y: list[float]
    ids: tuple[int, ...] = ()
    """The game of each point, where a point is a game."""


class Scope(NamedTuple):
    """The games that the charts show."""

    games: Filter
    rules: str = ""
    """A description of the rules, if the games are of one category."""
    is_own: bool = True
    """Other people's games are charted only when the filter names one of them."""

    @property
    def is_of_wins(self) -> bool:
        return self.games.result in (None, "Won")

    @property
    def has_records(self) -> bool:
        return self.is_own and self.is_of_wins

    @property
    def sql(self) -> str:
        wins, others = (RANKED, OWN) if self.is_own else (FAIR_WIN, "NOT assisted")
        return f"{self.games.sql} AND {wins if self.is_of_wins else others}"


class Charts(NamedTuple):
    """Dates are seconds since 1970."""

    scope: Scope
    games: int
    dots: Points
    average: Points
    span: int
    """How many games the rolling average takes."""
    record: Points
    played: int
    win_rate: Points
    """In per cent, of the last `win_span` games played."""
    win_span: int
    times: Points
    """A histogram: `x` holds the edges, so it is one longer than `y`."""
    best_by_3bv: Points


def scope_of(connection: sqlite3.Connection, games: Filter, alike: bool) -> Scope:
    """If `alike`, narrow to the category of the latest game charted, or else the latest played."""
    own = f"SELECT 1 FROM games WHERE {OWN_IMPORT} AND player = ?"
    is_own = games.player is None or bool(connection.execute(own, [games.player]).fetchone())
    whole = Scope(games, is_own=is_own)
    if alike or games.category is not None:
        for condition in (whole.sql, f"{games.sql} AND {PLAYED}"):
            latest = connection.execute(
                f"SELECT category, rules FROM games INDEXED BY by_start WHERE {condition}"
                " ORDER BY started_at_ms DESC LIMIT 1",
                vars(games),
            ).fetchone()
            if latest:
                with suppress(ValueError):  # A newer version's rules, which we cannot describe.
                    whole = whole._replace(rules=describe(Rules.from_json(latest["rules"])))
                return whole._replace(games=replace(games, category=latest["category"]))
    return whole


def charted_ids(connection: sqlite3.Connection, scope: Scope) -> Ids:
    query = f"SELECT id FROM games NOT INDEXED WHERE {scope.sql} ORDER BY id"
    return array("I", (row[0] for row in connection.execute(query, vars(scope.games))))


def charts(
    connection: sqlite3.Connection,
    scope: Scope,
    quantity: Quantity,
    computed: tuple[Ids, Values] | None = None,
) -> Charts:
    """`computed` holds the values of a quantity that the rows do not."""
    import numpy as np

    # A game with a 3BV range sets records only among those with the same range.
    may_set = "1" if scope.games.category else f"instr(category, '{RANGE_MARK}') = 0"
    columns = f"id, {quantity.sql or 'NULL'}, time_ms / 1000.0, total_3bv, {may_set}"
    dates, ids, values, times, boards, sets = _read(connection, columns, scope.sql, scope.games)
    sets_records = (sets > 0) & scope.has_records
    if computed is not None:
        by_id = dict(zip(*computed, strict=True))
        values = np.array([by_id.get(game, np.nan) for game in ids.astype(int).tolist()])
    known = np.abs(values) < _LARGEST
    contends = known & sets_records
    record = _record(dates[contends], values[contends], ids[contends], quantity.best)
    dates, values = dates[known], values[known]
    span = next(span for span, most in ((5, 50), (12, 500), (100, np.inf)) if len(values) < most)
    any_result = replace(scope.games, result=None)
    days, won = _read(connection, "result = 'Won'", f"{any_result.sql} AND {PLAYED}", any_result)
    win_span = min(len(won), 100) if len(won) < 5_000 else 1_000
    skipped = win_span // 5  # A rate over very few games is only noise.
    return Charts(
        scope=scope,
        games=len(times),
        dots=_sampled(dates, values, MAX_DOTS, ids[known]),
        average=_sampled(dates, _rolling(values, span), MAX_LINE),
        span=span,
        record=record,
        played=len(won),
        win_rate=_sampled(days[skipped:], _rolling(won * 100, win_span)[skipped:], MAX_LINE),
        win_span=win_span,
        times=_histogram(times),
        best_by_3bv=_least_for_each(boards[sets_records], times[sets_records], ids[sets_records]),
    )


def _read(connection: sqlite3.Connection, columns: str, condition: str, games: Filter) -> "Floats":
    """The dates and then each column, oldest first, with NaN for NULL."""
    import numpy as np

    cursor = connection.cursor()
    cursor.row_factory = None
    cursor.execute(
        f"SELECT started_at_ms / 1000.0, {columns} FROM games NOT INDEXED WHERE {condition}",
        vars(games),
    )
    table = np.array(cursor.fetchall(), float).reshape(-1, len(cursor.description))
    return table[np.argsort(table[:, 0], kind="stable")].T


def _sampled(x: "Floats", y: "Floats", most: int, ids: "Floats | None" = None) -> Points:
    """Evenly chosen points, the first and the last among them."""
    import numpy as np

    chosen = np.linspace(0, len(x) - 1, min(len(x), most)).round().astype(int)
    games = () if ids is None else tuple(ids[chosen].astype(int).tolist())
    return Points(x[chosen].tolist(), y[chosen].tolist(), games)


def _rolling(values: "Floats", span: int) -> "Floats":
    """The mean of each value and those before it, up to `span` in all."""
    import numpy as np

    if not len(values):
        return values
    sums = np.convolve(values, np.ones(span))[: len(values)]
    return np.asarray(sums / np.minimum(np.arange(1, len(values) + 1), span), float)


def _record(dates: "Floats", values: "Floats", ids: "Floats", best: int) -> Points:
    """Each game that beat all before it."""
    import numpy as np

    if not (best and len(values)):
        return Points([], [])
    beats = np.diff(np.maximum.accumulate(values * best), prepend=-np.inf) > 0
    return _sampled(dates[beats], values[beats], MAX_LINE, ids[beats])


def _histogram(times: "Floats") -> Points:
    """Bins of a round width. The slowest hundredth is left out, as it would squash the rest."""
    import numpy as np

    if not len(times):
        return Points([], [])
    low, high = times.min(), np.percentile(times, 99, method="higher")
    rough = max((high - low) / np.clip(2 * np.sqrt(len(times)), _MIN_BINS, 48), high / 100, 0.01)
    power = 10 ** np.floor(np.log10(rough))
    width_ms = round(1000 * next(power * step for step in (1, 2, 5, 10) if power * step >= rough))
    bins = np.rint(times[times <= high] * 1000).astype(int) // width_ms
    padding = max(_MIN_BINS - np.ptp(bins), 0) // 2
    first, last = max(bins.min() - padding, 0), bins.max() + padding
    edges = np.arange(first, last + 2) * width_ms / 1000
    return Points(edges.tolist(), np.bincount(bins - first, minlength=len(edges) - 1).tolist())


def _least_for_each(boards: "Floats", times: "Floats", ids: "Floats") -> Points:
    import numpy as np

    by_time = np.argsort(times, kind="stable")
    each, first = np.unique(boards[by_time], return_index=True)
    return _sampled(each, times[by_time][first], MAX_DOTS, ids[by_time][first])
