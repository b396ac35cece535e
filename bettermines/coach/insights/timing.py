"""Where the time goes: the pointer's travel is fitted, and taken out of each move."""

import math

import numpy as np
from numpy.typing import NDArray

from bettermines.coach.insights.analysis import PARTS, STEPS_PER_TILE, Activity
from bettermines.coach.insights.results import TimePart, TimeSpent
from bettermines.coach.insights.table import GameTable
from bettermines.coach.reason import Pattern
from bettermines.coach.wording import percent
from bettermines.i18n import _

TILES = np.arange(256) / STEPS_PER_TILE
"""The distance that each value of a move's `distance` stands for."""
ONE_NUMBER = PARTS.index(Pattern.ONE_NUMBER)
QUOTED_TILES = 4
FEWEST_MOVES = 5
"""Fewer moves of one kind say nothing about it."""

_BANDS = np.unique(np.geomspace(1, 256, 26).round())
_BENDS = 1_000, 16, 8, 4, 2, 1
_MOST_FITTED = 50_000
_COUNTED_MS = 4_096
_BATCH = 65_536


def fit_travel(moves: NDArray[np.void]) -> NDArray[np.float64] | None:
    """The pointer's time for each of `TILES`. None if too few moves tell it.

    Moves by one number need the least reading, and their faster quarter the least searching. That
    quartile is taken in each band of distance, and fitted by `a + b * log(1 + distance / bend)`:
    Fitts's law for a small bend, and a steady speed for a large one. `a` is no travel.
    """
    moves = moves[:: len(moves) // _MOST_FITTED + 1]
    easy = moves[moves["part"] == ONE_NUMBER]
    bands = _BANDS.searchsorted(easy["distance"], "right")
    points = [
        (np.median(band["distance"]) / STEPS_PER_TILE, np.quantile(band["ms"], 0.25), len(band))
        for band in (easy[bands == index] for index in np.unique(bands))
        if len(band) >= FEWEST_MOVES
    ]
    if len(points) < 3:
        return None
    tiles, ms, counts = np.array(points).T
    weights, fits = np.sqrt(counts), []
    for bend in _BENDS:
        x = np.log1p(tiles / bend)
        slope, rest = np.polyfit(x, ms, 1, w=weights)
        if rest < 0:  # No click takes less than no time.
            slope, rest = (counts * x * ms).sum() / (counts * x * x).sum(), 0
        fits.append(((counts * (rest + slope * x - ms) ** 2).sum(), max(slope, 0), bend))
    _error, slope, bend = min(fits)
    return np.asarray(slope * np.log1p(TILES / bend))


def time_spent(table: GameTable) -> TimeSpent:
    travel = fit_travel(table.moves)
    counts, sums, waits = _tally(table.moves)
    travelled = np.minimum(sums, counts * (0 if travel is None else travel)).sum(1).round()
    travelled[PARTS.index(Activity.OPENING)] = 0
    spent = sums.sum(1) - travelled
    spent[PARTS.index(Activity.TRAVEL)] = travelled.sum()
    found = []
    for index, part in enumerate(PARTS):
        moves = int(counts[index].sum())
        is_read = moves and isinstance(part, Pattern)
        median = _median(table.moves, index, waits[index]) if is_read else None
        found.append(TimePart(part, int(spent[index]), moves, median))
    total = int(spent.sum())
    curve = () if travel is None else travel[: 16 * STEPS_PER_TILE : STEPS_PER_TILE].round()
    travel_ms = tuple(map(int, curve))
    texts = _text(found, total), _patterns_text(found), _travel_text(travel_ms)
    return TimeSpent(tuple(found), total, travel_ms, *texts)


def _tally(moves: NDArray[np.void]) -> list[NDArray[np.float64]]:
    """A row for each part: its moves by distance, their time by distance, and its moves by time.

    A long history has millions, so they are counted in batches that stay in the processor's cache.
    """
    counts, sums, waits = (np.zeros(len(PARTS) * n) for n in (len(TILES), len(TILES), _COUNTED_MS))
    for start in range(0, len(moves), _BATCH):
        batch = moves[start : start + _BATCH]
        ms, parts = batch["ms"].astype(np.intp), batch["part"].astype(np.intp)
        cells = parts * len(TILES) + batch["distance"]
        counts += np.bincount(cells, None, len(counts))
        sums += np.bincount(cells, ms, len(sums))
        waits += np.bincount(parts * _COUNTED_MS + ms.clip(0, _COUNTED_MS - 1), None, len(waits))
    return [each.reshape(len(PARTS), -1) for each in (counts, sums, waits)]


def _median(moves: NDArray[np.void], part: int, waits: NDArray[np.float64]) -> int:
    """The last of `waits` counts all longer ones too, so a median there needs the moves."""
    below = waits.cumsum()
    middle = below.searchsorted([(below[-1] - 1) // 2, below[-1] // 2], "right")
    if middle[1] < _COUNTED_MS - 1:
        return math.ceil(float(middle.mean()))
    return math.ceil(float(np.median(moves["ms"][moves["part"] == part])))


def _text(parts: list[TimePart], total: int) -> str:
    if not total:
        return _("There is no playing time to go by yet.")
    shares = {each.part: percent(each.ms / total) for each in parts}
    reading = sum(each.ms for each in parts if isinstance(each.part, Pattern))
    return _(
        "Reading the numbers takes {reading} of your time, moving the pointer {travel}, wasted "
        "clicks {wasted} and guessing {guessing}."
    ).format(
        reading=percent(reading / total),
        travel=shares[Activity.TRAVEL],
        wasted=shares[Activity.WASTED],
        guessing=shares[Activity.GUESSING],
    )


def _patterns_text(parts: list[TimePart]) -> str:
    known = [each for each in parts if each.median_ms is not None and each.moves >= FEWEST_MOVES]
    if len(known) < 2 or known[0].part is not Pattern.ONE_NUMBER:
        return _("There are too few moves to compare the patterns yet.")
    slowest = max(known[1:], key=lambda each: each.median_ms or 0)
    return _(
        "With pointer travel, a move by one number typically takes you {easy:,} ms. The slowest "
        "other pattern is “{pattern}”, at {hard:,} ms."
    ).format(easy=known[0].median_ms, pattern=slowest.part.label, hard=slowest.median_ms)


def _travel_text(travel_ms: tuple[int, ...]) -> str:
    if not travel_ms:
        return _("There are too few moves to tell the pointer's travel from reading yet.")
    text = _("Your pointer takes about {near:,} ms to move one tile, and {far:,} ms to move four.")
    return text.format(near=travel_ms[1], far=travel_ms[QUOTED_TILES])
