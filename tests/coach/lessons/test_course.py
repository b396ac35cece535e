"""Every claim of every lesson, checked by the solver, the guess engine or the click search."""

import re
from itertools import combinations

import numpy as np
import pytest

from bettermines.coach import patterns
from bettermines.coach.best_guess import GuessJudge
from bettermines.coach.hint import explain, hint
from bettermines.coach.lessons import course, judge, reasons, topics
from bettermines.coach.lessons.lesson import SIDE, Clicks, Goal, Risk, Shows, Wins
from bettermines.coach.moves import Act
from bettermines.coach.position import Clue, VisiblePosition
from bettermines.coach.reason import Pattern
from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.engine import Engine, Status
from bettermines.game.fewest_clicks import fewest_clicks
from bettermines.game.layout import Layout
from bettermines.game.log import Event, Kind
from bettermines.game.rules import Rules, Size
from tests.boards import centre

LESSONS = {lesson.name: lesson for lesson in course.COURSE}
_BUTTONS = {
    "open": (Kind.LEFT_DOWN, Kind.LEFT_UP),
    "flag": (Kind.RIGHT_DOWN, Kind.RIGHT_UP),
    "chord": (Kind.MIDDLE_DOWN, Kind.MIDDLE_UP),
}


def steps(is_wanted=lambda step: True):
    found = {
        f"{lesson.name}:{number}": (lesson, step)
        for lesson in course.COURSE
        for number, step in enumerate(lesson.steps, 1)
        if is_wanted(step)
    }
    return pytest.mark.parametrize(("lesson", "step"), found.values(), ids=found)


def mines_of(step):
    return np.frombuffer(step.layout, np.bool_).reshape(SIDE, SIDE)


def engine_at(step):
    engine = Engine(Rules(*step.size))
    engine.stage(Layout(mines_of(step)), step.shown)
    return engine


def play(engine, action, tile):
    """It must be a certain move."""
    chances = VisiblePosition(engine.tiles, engine.rules.size).chances
    assert action == "chord" or chances[tile] == (action == "flag")
    for kind in _BUTTONS[action]:
        engine.feed(Event(0, kind, *centre(*divmod(tile, SIDE))))


def clues_of(step, numbers):
    shown, known = step.shown, step.tiles(step.known)
    clues = {}
    for number in numbers:
        around = step.size.around(number)
        given = {tile for tile in around if shown[tile] == FLAG or tile in known}
        unknown = frozenset(tile for tile in around if shown[tile] == COVERED) - given
        clues[number] = Clue(number, shown[number] - len(given), unknown)
    return clues


def placements(step, numbers, uses_count):
    """By brute force, each set of unflagged mines that these numbers alone allow."""
    clues = clues_of(step, numbers).values()
    tiles = {tile for clue in clues for tile in clue.unknown}
    tiles |= {*step.tiles(step.safe), *step.tiles(step.mines)}
    counts = range(len(tiles) + 1)
    if uses_count:
        tiles = {tile for tile, face in enumerate(step.shown) if face == COVERED}
        counts = [step.size.mines - step.shown.count(FLAG)]
    return [
        mines
        for count in counts
        for mines in map(set, combinations(tiles, count))
        if all(len(mines & clue.unknown) == clue.need for clue in clues)
    ]


def follows(step, numbers, uses_count):
    safe, mines = set(step.tiles(f"{step.safe} {step.supposed}")), set(step.tiles(step.mines))
    found = placements(step, numbers, uses_count)
    return bool(found) and all(mines <= each and not safe & each for each in found)


@steps()
def test_a_board_could_come_up_in_a_game(lesson, step):
    shown, engine = step.shown, engine_at(step)
    assert [len(row) for row in step.picture.split()] == [SIDE] * SIDE
    assert engine.tiles == shown
    blanks = [tile for tile, face in enumerate(shown) if not face]
    assert all(shown[near] < COVERED for tile in blanks for near in step.size.around(tile))
    assert judge.is_finished(step, shown) == (step.goal is Goal.READ)


@steps(lambda step: step.goal is not Goal.START)
def test_the_solver_proves_every_tick_cross_and_flag(lesson, step):
    chances = VisiblePosition(step.shown, step.size).chances
    flags = [tile for tile, face in enumerate(step.shown) if face == FLAG]
    assert all(chances[tile] == 1 for tile in [*flags, *step.tiles(f"{step.mines} {step.known}")])
    assert all(chances[tile] == 0 for tile in step.tiles(f"{step.safe} {step.supposed}"))
    for tile, face in enumerate(step.shown):
        if face == COVERED:
            allowed = [judge.can_be(step, step.shown, tile, is_mine) for is_mine in (True, False)]
            assert allowed == [chances[tile] > 0, chances[tile] < 1]


@steps(lambda step: step.numbers or step.uses_count)
def test_the_ringed_numbers_are_the_reason(lesson, step):
    assert follows(step, step.numbers, step.uses_count)
    assert not (step.uses_count and follows(step, step.numbers, False))
    if ringed := set(step.tiles(step.ring)) - set(step.numbers):
        unknown = [clue.unknown for clue in clues_of(step, step.numbers).values()]
        assert ringed == frozenset.intersection(*unknown)


@steps(lambda step: step.goal is Goal.SETTLE)
def test_a_task_is_what_the_coach_calls_it_and_leaves_nothing_out(lesson, step):
    target = judge.tiles_left(step, step.shown)[0]
    why = reasons.why(step, step.shown, target)
    assert target in why.steps[-1].safe | why.steps[-1].mines
    assert why.pattern is (lesson.pattern or why.pattern)
    if lesson.pattern in (Pattern.CHAIN, Pattern.MINE_COUNT):  # Nothing simpler will do.
        assert hint(VisiblePosition(step.shown, step.size), target).pattern is lesson.pattern
    clues = clues_of(step, step.numbers)
    if lesson.name == "subtracting":
        assert any(clue.need < step.shown[clue.tile] for clue in clues.values())
        assert why.pattern in (Pattern.ONE_ONE, Pattern.ONE_TWO, Pattern.ONE_TWO_ONE)
    if len(clues) > 1 and not step.uses_count:
        found = placements(step, step.numbers, False)
        touched = {tile for clue in clues.values() for tile in clue.unknown}
        assert set(step.tiles(step.mines)) in (set.intersection(*found), set())
        assert set(step.tiles(step.safe)) == touched.difference(*found)
    if step.hides_ring and len(clues) > 1 and not step.uses_count:  # There is only one to find.
        numbers = [tile for tile, face in enumerate(step.shown) if 0 < face < COVERED]
        everywhere = {n: clue for n, clue in clues_of(step, numbers).items() if clue.unknown}
        alike = [each for each in patterns.pairs(everywhere, SIDE) if each.pattern is why.pattern]
        assert [{clue.tile for clue in each.clues} for each in alike] == [set(clues)]


@steps(lambda step: step.goal in (Goal.CLEAR, Goal.CHORD) and not step.safe)
def test_a_beginners_board_needs_only_one_number_at_a_time(lesson, step):
    engine = engine_at(step)
    while engine.status is Status.PLAYING:
        found = reasons.next_move(step, bytes(engine.tiles), 0)
        assert found.pattern is Pattern.ONE_NUMBER
        assert not found.is_guess
        play(engine, "open", min(found.steps[-1].safe))
    assert engine.status is Status.WON


@steps(lambda step: step.goal is Goal.START)
def test_the_first_click_gives_the_next_steps_board(lesson, step):
    engine = engine_at(step)
    for kind in _BUTTONS["open"]:
        engine.feed(Event(0, kind, *centre(*divmod(step.to_open[0], SIDE))))
    assert engine.tiles == lesson.steps[lesson.steps.index(step) + 1].shown


@steps(lambda step: step.best)
def test_the_engine_agrees_about_guesses(lesson, step):
    position = VisiblePosition(step.shown, step.size)
    guesser, chances = GuessJudge(position).guesser, position.chances
    covered = [tile for tile, face in enumerate(step.shown) if face == COVERED]
    wins = guesser.win_chances(tuple(covered))
    assert not len(position.safe_tiles)
    best = {tile for tile in covered if wins[tile] > np.nanmax(wins) - 1e-9}
    if lesson.name == "fifty_fifty":
        assert all(chances[tile] == pytest.approx(0.5) for tile in step.tiles(step.best))
        assert set(step.tiles(step.best)) == set(np.flatnonzero(guesser.unavoidable)) <= best
    else:
        assert set(step.tiles(step.best)) == best
        assert all(chances[tile] == pytest.approx(chances[covered].min()) for tile in best)
    for claim in step.claims:
        for tile in step.tiles(claim[0]):
            figure = {
                Risk: round(100 * chances[tile]),
                Wins: round(100 * wins[tile]),
                Shows: guesser.only_numbers[tile],
            }
            assert figure[type(claim)] == claim[1]


@steps(lambda step: step.solution)
def test_no_way_is_shorter_than_a_solution(lesson, step):
    engine, moves = engine_at(step), step.moves(step.solution)
    for move in moves:
        play(engine, *move)
    shortest = fewest_clicks(mines_of(step))
    assert engine.status is Status.WON
    assert shortest.proven
    assert len(moves) == len(shortest.moves) - 1  # The board's one opening is open already.
    fresh = Engine(Rules(*step.size), Layout(mines_of(step)))
    for kind in _BUTTONS["open"]:
        fresh.feed(Event(0, kind, *centre(*divmod(step.shown.index(0), SIDE))))
    assert fresh.tiles == step.shown


@steps(lambda step: step.claims or step.solution or re.search(r"\d%|\d click", step.text))
def test_every_figure_in_a_text_is_a_checked_claim(lesson, step):
    percents = {claim.percent for claim in step.claims if isinstance(claim, Risk | Wins)}
    assert set(map(int, re.findall(r"(\d+)%", step.text))) <= percents
    ways = [step.moves(claim.moves) for claim in step.claims if isinstance(claim, Clicks)]
    for moves in ways:
        engine = engine_at(step)
        for move in moves:
            play(engine, *move)
        opened = {t for t, face in enumerate(engine.tiles) if face < COVERED <= step.shown[t]}
        assert opened == set(step.to_open)
    ways += [step.moves(step.solution)] if step.solution else []
    said = re.findall(r"(?<![\d.])(\d+) click", step.text)
    assert list(map(int, said)) == list(map(len, ways))


@pytest.mark.parametrize("lesson", course.COURSE, ids=lambda lesson: lesson.name)
def test_a_lesson_shows_first_and_then_asks_in_two_orientations(lesson):
    tasks = [step for step in lesson.steps if step.goal is not Goal.READ]
    assert lesson.steps[0].goal is Goal.READ
    assert lesson.steps[-1] in tasks
    assert len({step.turn for step in tasks}) > 1


def test_every_pattern_has_its_lesson():
    assert [course.for_pattern(pattern).pattern for pattern in Pattern] == list(Pattern)


def test_a_lucky_guess_is_a_fault():
    step = LESSONS["1-1"].steps[2]
    faults = {
        name: [
            judge.fault_of(step, step.shown, judge.Attempt(act, *step.tiles(name)))
            for act in (Act.REVEAL, Act.FLAG)
        ]
        for name in ("c4", "d4", "a6")
    }
    assert faults == {
        "c4": [None, judge.Fault.FLAGGED_SAFE],
        "d4": [judge.Fault.OPENED_MINE, None],
        "a6": [judge.Fault.OPENED_UNKNOWN, judge.Fault.FLAGGED_UNKNOWN],
    }


def test_the_ways_that_guessing_well_counts():
    step = LESSONS["guessing"].steps[0]
    shown = step.shown
    flags = {tile for tile, face in enumerate(shown) if face == FLAG}
    covered = [tile for tile, face in enumerate(shown) if face == COVERED]
    ways = [
        mines
        for mines in combinations(covered, 4)
        if all(
            len(flags.union(mines).intersection(step.size.around(tile))) == face
            for tile, face in enumerate(shown)
            if face < COVERED
        )
    ]
    assert step.size.mines - len(flags) == 4
    assert [sum(tile in way for way in ways) for tile in step.tiles("a4 b4")] == [4, 2]
    assert len(ways) == 6


def test_a_mine_that_one_number_at_a_time_proves_leads_to_the_first_lesson():
    rows = "0012# 001*# 0012* 0001# 0011# 001*#"
    tiles = bytes(COVERED if face in "#*" else int(face) for face in rows.replace(" ", ""))
    why = explain(VisiblePosition(tiles, Size(6, 5, 4)), 14)
    assert "needs no more mines" in why.steps[-1].text
    assert topics.for_hint(why) is course.COURSE[0]
