"""Leads and splits, against a worked example and against a replay shown at every moment."""

import random

import pytest

from bettermines.game.playback import Playback
from bettermines.stats.pace import (
    Split,
    by_3bv,
    by_tiles,
    cleared_at,
    lead_ms,
    recorded_pace,
    scaled_to,
    splits,
)
from tests.boards import Hand, played, session_on

GHOST = [(0, 0), (0, 1), (2_000, 2), (5_000, 6), (9_000, 8)]


@pytest.mark.parametrize(
    ("gain", "now", "lead"),
    [
        ((0, 1), 0, 0),
        ((0, 1), 2_000, 0),
        ((0, 1), 3_500, -1_500),  # The ghost has moved on, and the player has not.
        ((500, 2), 500, 1_500),
        ((500, 2), 4_000, 1_000),
        ((1_000, 3), 1_200, 3_800),  # The ghost passed 3 and 4 with one chord.
        ((7_000, 6), 7_000, -2_000),
        ((8_000, 8), 8_000, 1_000),
        ((8_000, 9), 8_000, None),
    ],
)
def test_the_lead_is_how_much_earlier_the_player_got_as_far(gain, now, lead):
    assert lead_ms([(0, 0), gain], GHOST, now) == lead


def test_splits_are_at_whole_quarters_and_only_where_reached():
    assert splits([(0, 0), (1_000, 3), (6_000, 10)], GHOST, 10) == [
        Split(25, 1_000, 5_000),
        Split(50, 6_000, 5_000),
        Split(75, 6_000, 9_000),
        Split(100, 6_000, None),
    ]


def test_another_boards_pace_reaches_the_total_only_at_its_end():
    assert scaled_to(GHOST, 16) == [(0, 0), (0, 2), (2_000, 4), (5_000, 12), (9_000, 16)]
    assert [cleared for _time, cleared in scaled_to(GHOST, 2)] == [0, 0, 0, 1, 2]


def test_a_solved_board_that_is_lost_is_no_finish():
    engine = Hand(session_on("*. .."))("Ll", 0, 1)("Ll", 1, 1)("Rr", 0, 0).engine
    assert (by_3bv(engine), by_tiles(engine)) == ((2, 3), (2, 3))
    # The opening is solved, but a wrong flag has kept one of its numbers shut.
    engine = Hand(session_on("*... ...."))("Ll", 1, 0)("Rr", 1, 1)("Ll", 0, 3)("Mm", 1, 0).engine
    assert (engine.status.value, engine.counters.solved_3bv, by_3bv(engine)) == ("Lost", 2, (1, 2))


@pytest.mark.parametrize("seed", range(12))
def test_a_pace_agrees_with_the_replay_and_has_no_lead_over_itself(seed):
    recording, game = played(seed, ("Won", "Won", "Lost")[seed % 3])
    playback, pace = Playback(recording), recorded_pace(recording, by_3bv)
    tiles = recorded_pace(recording, by_tiles)
    for now in random.Random(seed).choices(range(game.time_ms + 1), k=30):
        playback.seek(now)
        assert cleared_at(pace, now) == playback.engine.counters.solved_3bv
        assert cleared_at(tiles, now) == playback.engine.counters.tiles_revealed
        assert lead_ms([gain for gain in pace if gain[0] <= now], pace, now) == 0
    assert (pace[-1] == (game.time_ms, game.total_3bv)) == game.won
