"""Analyses one game for the insights. Needs the solver and the "guess" kernels."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bettermines.coach.efficiency import Cause, efficiency_of
from bettermines.coach.insights.analysis import (
    ENDINGS,
    FACTS,
    GUESSES,
    MOVE,
    PARTS,
    STEPS_PER_TILE,
    Activity,
    GameAnalysis,
)
from bettermines.coach.insights.naming import PatternNamer
from bettermines.coach.loss import analyze_loss
from bettermines.coach.moves import Act, clicks_of
from bettermines.coach.rater import Rater
from bettermines.coach.ratings import Move, Rating, Remark
from bettermines.coach.reason import Pattern
from bettermines.coach.review import MAX_TILES
from bettermines.core.tiles import MINE
from bettermines.game.engine import Engine, Status
from bettermines.game.log import UNIT
from bettermines.game.recording import Recording

_INDEXES = {part: index for index, part in enumerate(PARTS)}


def analyze_game(recording: Recording) -> GameAnalysis:
    """It uses only where and when the clicks were, so the pointer's track makes no difference."""
    size, facts = recording.rules.size, np.zeros((), FACTS)
    facts["size"], facts["ending"], facts["missed"] = size, -1, -1
    rows: list[tuple[int, int, int]] = []
    if size.tiles > MAX_TILES:
        engine = recording.play()
    else:
        engine = Engine(recording.rules, recording.layout)
        clicks = clicks_of(recording, engine)
        rater = Rater(recording, clicks, rates_guesses=True)
        moves = rater.rate_all()
        rows += _timed(moves, list(_parts(recording, moves, rater.burst.stop)))
        _add_guesses(facts, recording, moves)
        efficiency = efficiency_of(recording, clicks, engine)
        costs = efficiency.costs()
        facts["extras"] = np.minimum([costs[cause] for cause in Cause], 0xFFFF)
        facts["is_comparable"] = efficiency.is_comparable
        facts["is_no_flag"] = efficiency.is_no_flag
        facts["clicks"] = len(clicks)
        if engine.status is Status.LOST and moves:
            _add_loss(facts, recording, moves[-1])
    if (rest := engine.elapsed_ms() - sum(row[0] for row in rows)) > 0:
        rows.append((min(rest, 0xFFFFFFFF), 0, _INDEXES[Activity.OTHER]))
    facts["moves"] = len(rows)
    facts["progress"] = engine.counters.solved_3bv / max(recording.layout.total_3bv, 1)
    return GameAnalysis(facts.tobytes(), np.array(rows, MOVE).tobytes())


def _parts(recording: Recording, moves: list[Move], first_read: int) -> Iterator[int]:
    """The opening lasts until the move `first_read`, whose wait is the first look at the board."""
    namer = PatternNamer(recording.rules.size)
    for place, (click, rating, *_rest, remark) in enumerate(moves):
        part: Activity | Pattern
        is_proved = rating is Rating.CERTAIN and not remark
        if place <= first_read:
            part = Activity.OPENING
        elif click.act is Act.UNFLAG or rating in (Rating.WASTED, Rating.WRONG_FLAG):
            part = Activity.WASTED
        elif is_proved:
            part = namer.name(click.before, click.decided_tile, click.act is Act.FLAG)
        else:
            part = Activity.GUESSING
        if is_proved and click.act is Act.FLAG:
            namer.proved.add(click.tile)
        yield _INDEXES[part]


def _timed(moves: list[Move], parts: list[int]) -> Iterator[tuple[int, int, int]]:
    """Another program's clock may step back a little, which counts as no time."""
    now, point = 0, moves[0].click.point if moves else (0, 0)
    for move, part in zip(moves, parts, strict=True):
        waited = min(max(move.click.time_ms - now, 0), 0xFFFFFFFF)
        steps = round(math.dist(point, move.click.point) / UNIT * STEPS_PER_TILE)
        yield waited, min(steps, 0xFF), part
        now, point = now + waited, move.click.point


def _add_guesses(facts: NDArray[np.void], recording: Recording, moves: list[Move]) -> None:
    ratings = [move.rating for move in moves if move.remark is not Remark.PART_OF_GUESS]
    facts["guesses"] = [ratings.count(rating) for rating in GUESSES]
    risks = [move.risk for move in moves if 0 < move.risk < 1]
    facts["risk"], facts["risk_variance"] = sum(risks), sum(risk * (1 - risk) for risk in risks)
    if moves and 0 < moves[-1].risk < 1:
        opened = [*moves[-1].click.targets, *moves[-1].click.set_off]
        facts["lost_by_risk"] = (recording.layout.numbers[opened] == MINE).any()


def _add_loss(facts: NDArray[np.void], recording: Recording, last: Move) -> None:
    loss = analyze_loss(recording)
    if loss is None or loss.rating not in ENDINGS:
        return
    facts["ending"], facts["avoidable"] = ENDINGS.index(loss.rating), 1
    if loss.why and loss.why.pattern:
        facts["missed"] = _INDEXES[loss.why.pattern]
    if loss.best and last.risk > 0:
        facts["avoidable"] = max(1 - loss.best.risk / last.risk, 0)
