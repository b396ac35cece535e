"""The deductions that a player missed in a game, each cut down to a drill."""

import heapq
import itertools
from collections.abc import Iterator
from random import Random
from statistics import median_low

import numpy as np

from bettermines.coach.drills.draft import Draft, isolated
from bettermines.coach.drills.drill import SIDE, TILES, Drill, Source
from bettermines.coach.hesitations import SHORTEST_MS
from bettermines.coach.hint import Hint, explain, hint
from bettermines.coach.insights.analysis import FACTS, MOVE, PARTS, GameAnalysis
from bettermines.coach.loss import LossAnalysis, analyze_loss
from bettermines.coach.moves import Act, Click, clicks_of
from bettermines.coach.position import VisiblePosition
from bettermines.coach.ratings import MISTAKES, Rating
from bettermines.coach.reason import Pattern, Reason
from bettermines.coach.review import review
from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.engine import Engine
from bettermines.game.recording import Recording

_MOST_CROPS = 8
_BESIDE = 4
_MOST_SLOW_MOVES = 20
_TIMES_THE_PACE = 1.5


def drills_of(recording: Recording, random: Random, rates_guesses: bool = True) -> list[Drill]:
    """From the mistake that lost it, and then from its hesitations. See `review`."""
    found = review(recording, rates_guesses)
    mines, size = recording.layout.mines.tobytes(), recording.rules.size
    drills = [_drill_of_loss(recording, found.loss, random)]
    for move, _, needed, has_moved_on in found.hesitations:
        click, rating = found.moves[move][:2]
        position = VisiblePosition(click.before, size)
        is_lucky = rating is Rating.NEEDLESS_GUESS and not mines[click.tile]
        missed = hint(position, click.tile) if is_lucky else needed
        if missed is not None and not has_moved_on:
            drills.append(crop(position, mines, missed, Source.HESITATION, random))
    return [drill for drill in drills if drill is not None]


def examples_of(
    recording: Recording, pattern: Pattern, random: Random, rates_guesses: bool = True
) -> list[Drill]:
    """Of one pattern, from the loss and the slowest moves. It is far cheaper than a review."""
    mines, size = recording.layout.mines.tobytes(), recording.rules.size
    drills = [_drill_of_loss(recording, analyze_loss(recording, rates_guesses), random)]
    for click in _slow_clicks(recording):
        position, tile = VisiblePosition(click.before, size), click.decided_tile
        if position.chances[tile] == (click.act is Act.FLAG):
            why = explain(position, tile)
            if why.pattern is pattern:
                drills.append(crop(position, mines, why, Source.HESITATION, random))
    return [drill for drill in drills if drill is not None and drill.pattern is pattern]


def may_have_examples(analysis: GameAnalysis, pattern: Pattern) -> bool:
    """Whether the pattern lost the game, or was needed for one of its slowest moves."""
    moves, part = np.frombuffer(analysis.moves, MOVE), PARTS.index(pattern)
    slowest = np.sort(moves, order="ms")[-_MOST_SLOW_MOVES:]
    is_slow = part in slowest["part"][slowest["ms"] >= SHORTEST_MS]
    return is_slow or part in np.frombuffer(analysis.facts, FACTS)["missed"]


def _slow_clicks(recording: Recording) -> list[Click]:
    """The slowest first."""
    clicks = clicks_of(recording, Engine(recording.rules, recording.layout))
    moves = [click for click in clicks if click.act in (Act.REVEAL, Act.CHORD, Act.FLAG)]
    waits = [(click.time_ms - last.time_ms, click) for last, click in itertools.pairwise(moves)]
    least = max(_TIMES_THE_PACE * median_low([ms for ms, _ in waits] or [0]), SHORTEST_MS)
    slowest = heapq.nlargest(_MOST_SLOW_MOVES, waits, key=lambda wait: wait[0])
    return [click for ms, click in slowest if ms >= least]


def _drill_of_loss(recording: Recording, loss: LossAnalysis | None, random: Random) -> Drill | None:
    if loss is None or loss.why is None or loss.rating not in MISTAKES:
        return None
    mines = recording.layout.mines.tobytes()
    position = VisiblePosition(loss.before, recording.rules.size)
    drill = crop(position, mines, loss.why, Source.LOSS, random)
    # Where an easier move lay right beside the fatal one, that is the one that was missed.
    if drill is None and not (easier := hint(position, loss.tile)).is_guess:
        is_beside = position.distance(easier.steps[-1].safe, loss.tile) <= _BESIDE
        drill = crop(position, mines, easier, Source.LOSS, random) if is_beside else None
    return drill


def crop(
    position: VisiblePosition, mines: bytes, why: Hint, source: Source, random: Random
) -> Drill | None:
    """The hardest step of `why`, with its numbers as they were. None if it does not fit."""
    step = max(reversed(why.steps), key=lambda step: step.pattern.rank)
    settled = step.safe | step.mines
    known = step.given | {
        tile
        for tile, face in enumerate(position.tiles)
        if face == FLAG and position.chances[tile] == 1 and tile not in settled
    }
    unknown = {tile for tile, face in enumerate(position.tiles) if face >= COVERED} - known
    for window in itertools.islice(_windows(position, step, unknown), _MOST_CROPS):
        draft = Draft(
            (t for t in TILES if mines[window[t]]), (t for t in TILES if window[t] in unknown)
        )
        numbers = [window.index(number) for number in step.numbers]
        tiles = frozenset(map(window.index, settled))
        if drill := isolated(draft, step.pattern, numbers, tiles, source, random):
            return drill
    return None


def _windows(position: VisiblePosition, step: Reason, unknown: set[int]) -> Iterator[list[int]]:
    """The tiles of each square that holds the step, from the one that has it most central."""
    rows, cols, _ = position.size
    needed = step.safe.union(step.mines, step.numbers, *map(position.size.around, step.numbers))
    if step.pattern is Pattern.MINE_COUNT:  # Or another count would be left.
        needed |= unknown

    def starts(places: list[int], length: int) -> dict[int, float]:
        low, high = min(places), max(places)
        possible = range(max(high - SIDE + 1, 0), min(low, length - SIDE) + 1)
        return {start: abs(start - (low + high - SIDE + 1) / 2) for start in possible}

    tops, lefts = (
        starts([t // cols for t in needed], rows),
        starts([t % cols for t in needed], cols),
    )
    for top, left in sorted(itertools.product(tops, lefts), key=lambda p: tops[p[0]] + lefts[p[1]]):
        yield [(top + tile // SIDE) * cols + left + tile % SIDE for tile in TILES]
