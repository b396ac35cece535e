import pytest

from bettermines.stats.daily import play_streak, result_line, win_streak
from tests.dailies import TODAY, attempt


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [
        ([], (0, 0)),
        ([0, 1, 2], (3, 3)),
        ([1, 2], (2, 2)),
        ([2, 3], (0, 2)),
        ([0, 2, 3, 4], (1, 3)),
        ([-400, -1, 0, 1], (2, 2)),
    ],
)
def test_play_streak(days_ago, expected):
    assert play_streak([attempt(ago, result="Lost") for ago in days_ago], TODAY) == expected


def test_either_difficulty_keeps_the_play_streak_and_both_count_once():
    played = [attempt(2), attempt(1, "intermediate"), attempt(0), attempt(0, "intermediate")]
    assert play_streak(played, TODAY) == (3, 3)


@pytest.mark.parametrize("ending", ["Lost", "Abandoned"])
def test_wins_of_both_difficulties_count_in_the_order_played(ending):
    played = [
        attempt(1, "intermediate", "Won", hour=10),
        attempt(1, "expert", ending),
        attempt(5, "expert", "Won"),
        attempt(9, "intermediate", "Won"),
        attempt(9, "expert", "Won"),
    ]
    assert win_streak(played, TODAY) == (1, 3)


def test_unfinished_and_future_runs_leave_the_win_streak_alone():
    played = [attempt(1, result="Won"), attempt(0), attempt(-30, result="Lost")]
    assert win_streak(played, TODAY) == (1, 1)


@pytest.mark.parametrize(
    ("run", "streak", "ending"),
    [
        (attempt(result="Won"), 5, "🟩" * 10 + " · Won in 83.46 s · 5-day streak"),
        (attempt(result="Lost"), 1, "🟩🟩🟩🟩💥⬜⬜⬜⬜⬜ · Lost after 83.46 s (40% solved)"),
        (
            attempt(result="Lost", solved_3bv=170),
            0,
            "🟩" * 9 + "💥 · Lost after 83.46 s (99% solved)",
        ),
        (
            attempt(result="Abandoned", solved_3bv=1),
            0,
            "⬜" * 10 + " · Given up after 83.46 s (0% solved)",
        ),
        (attempt(), 0, "Paused at 83.46 s"),
    ],
)
def test_result_line(run, streak, ending):
    assert result_line(run, streak) == f"Better Minesweeper daily 2026-03-18 Expert · {ending}"
