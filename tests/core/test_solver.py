import math
import threading
from collections import Counter

import ms_toollib
import numpy as np
import pytest

from bettermines import is_solvable, mine_probabilities
from bettermines.game import solver
from bettermines.game.layout import Layout
from bettermines.game.rules import Grade, Rules
from tests.boards import mines_of, peer_board, random_mines
from tests.logic import brute_force, peer_view, plain_grade, played_view


def scattered_view(rng, rows, cols, count, share):
    mines = random_mines(rng, rows, cols, count)
    hidden = mines | (rng.random(mines.shape) > share)
    return mines, np.where(hidden, -1, peer_board(mines)).astype(np.int8)


def test_probabilities_and_contradictions_agree_with_brute_force():
    rng, seen = np.random.default_rng(4), Counter()
    while seen.total() < 1500:
        rows, cols = rng.integers(1, 7, 2)
        count = int(rng.integers(0, rows * cols * 0.6 + 1))
        _, view = scattered_view(rng, rows, cols, count, rng.random())
        if rng.random() < 0.2:
            view[rng.integers(rows), rng.integers(cols)] = rng.integers(0, 4)
        count = int(np.clip(count + rng.choice([0, 0, 0, -1, 1]), 0, view.size))
        if math.comb((view < 0).sum(), count) > 3000:
            continue
        exact = brute_force(view, count)
        seen[exact is None] += 1
        if exact is None:
            with pytest.raises(ValueError, match="no arrangement"):
                mine_probabilities(view, count)
            continue
        ours = mine_probabilities(view, count)
        assert not ours[view >= 0].any()
        for tile, chance in exact.items():
            assert ours[tile] == pytest.approx(chance, abs=1e-12)
            assert (ours[tile] in (0, 1)) == (chance in (0, 1))
    assert min(seen.values()) > 200


def test_solvability_and_grades_agree_with_a_plain_solver():
    rng, seen = np.random.default_rng(5), Counter()
    for seed in range(700):
        rows, cols = map(int, rng.integers(3, 6, 2))
        start = int(rng.integers(rows)), int(rng.integers(cols))
        rules = Rules(rows, cols, int(rng.integers(2, 6)), first_click_mode=int(seed % 8 == 0))
        mines = Layout.deal(rules, start[0] * cols + start[1], seed).mines
        if math.comb(rows * cols - 4, rules.mines) > 3000:
            continue
        grade = plain_grade(mines, start)
        assert (solver.grade_of(mines, *start), is_solvable(mines, start)) == (grade, grade > 0)
        seen[grade] += 1
    assert min(seen[grade] for grade in range(4)) > 15


def test_probabilities_equal_ms_toollibs_on_played_expert_positions():
    rng = np.random.default_rng(6)
    for seed in range(300):
        mines = Layout.deal(Rules(16, 30, 99), 255, seed).mines
        view = played_view(mines, (8, 15), rng.uniform(0.05, 0.98), rng)
        theirs = np.array(ms_toollib.cal_probability_onboard(peer_view(view), 99)[0])
        ours = mine_probabilities(view, 99)
        assert np.abs(ours - theirs)[view < 0].max() < 1e-9
        assert ours.sum() == pytest.approx(99)


def test_the_count_of_mines_finishes_a_board_and_a_fifty_fifty_stops_it():
    assert solver.grade_of(mines_of("..*.."), 0, 0) == 3
    assert is_solvable(mines_of("...* ...."), (0, 0)) is False
    assert is_solvable(mines_of("*.."), (0, 0)) is False


def test_certainty_does_not_depend_on_a_float_that_underflows():
    # Each "? 1 ? 1 ?" holds one mine or two, and there is just one mine for each of the 166.
    strip = [-1, 1, -1, 1, -1, -1] * 166
    assert set(mine_probabilities([strip], 166)[0]) == {0, 1}
    assert 0 < mine_probabilities([strip], 167)[0, 0] < 1

    # Here 1,000 such groups lie among so many unseen tiles that all holding two has a chance
    # far below the smallest float. Every total must still be weighed, and none called certain.
    view = np.full((1000, 1000), -1, np.int8)
    for row, col in np.ndindex(40, 25):
        view[4 * row + 1, [6 * col + 1, 6 * col + 3]] = 1
    chances = mine_probabilities(view, 2000)[view < 0]
    assert 0 < chances.min() < chances.max() < 1
    assert chances.sum() == pytest.approx(2000)


def test_past_its_bounds_it_says_unknown_and_what_it_does_say_is_true():
    mines, view = scattered_view(np.random.default_rng(8), 120, 120, 3000, 0.3)
    chances = mine_probabilities(view, 3000)
    assert np.isnan(chances).any()
    assert set(chances[~np.isnan(chances)]) == {0, 1}
    assert (chances == mines)[~np.isnan(chances)].all()


def test_a_job_can_be_cancelled_from_another_thread():
    job = solver.Job()

    def cancel_once_begun():
        while not job.spent:
            pass
        job.cancel()

    canceller = threading.Thread(target=cancel_once_begun)
    canceller.start()
    with pytest.raises(solver.NoBoardError):
        solver.no_guess_mines(Rules(30, 30, 0).size, 8, 15, 0, Grade.ADVANCED, job)
    canceller.join()
    assert job.spent < 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mine_probabilities([[9]], 0), "0 to 8"),
        (lambda: mine_probabilities([[-2]], 0), "0 to 8"),
        (lambda: mine_probabilities([[0.5]], 0), "integers"),
        (lambda: mine_probabilities([[-1]], 2), "mine_count"),
        (lambda: mine_probabilities([[-1]], 0.5), "mine_count"),
        (lambda: is_solvable([[False]], (0, 1)), "start's col"),
        (lambda: is_solvable([[False]], (-1, 0)), "start's row"),
        (lambda: is_solvable([[False]], 0), r"\(row, col\)"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
