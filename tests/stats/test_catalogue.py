from dataclasses import replace

import pytest

from bettermines.stats.catalogue import STATS, variables
from bettermines.stats.measures import Measures

GAME = Measures(
    rows=16, cols=30, mines=99, result="Lost", time_ms=50_000, total_3bv=150, solved_3bv=100,
    openings=12, islands=9, numbered_tiles=300, left_clicks=70, right_clicks=25, middle_clicks=5,
    double_clicks=25, effective_clicks=80, path=9_000, path16=5_000, ce=90, zini=120, hzini=135,
)  # fmt: skip


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("elapsed_time", 50),
        ("total_clicks", 125),
        ("threebv_s", 3),
        ("projected_threebv_s", 2),
        ("projected_win_time", 75),
        ("qg", 5.1542),
        ("stnb", 56.265),
        ("ces", 1.6),
        ("throughput", 1.25),
        ("ioe", 0.8),
        ("ios", 1.2808),
        ("rqp", 17),
        ("correctness", 0.64),
        ("cl", 2.5),
        ("mov", 180),
        ("sao", 288),
        ("obv", 160.38),
        ("corr", 0.72),
        ("thrp", 1.1111),
        ("zne", 0.64),
        ("hzne", 0.72),
        ("znt", 0.8889),
        ("hznt", 1),
        ("iome", 0.32),
        ("stnb_ranked", 45.940),
    ],
)
def test_a_game_worked_out_by_hand(name, value):
    assert variables(GAME)[name] == pytest.approx(value, rel=1e-4)


def test_what_is_undefined_is_a_dash_on_screen_and_zero_elsewhere():
    fresh = Measures(rows=9, cols=9, mines=10)
    assert set(variables(fresh).values()) == {0, "", "Beginner"}
    for name in "ioe", "projected_threebv_s", "total_3bv", "ios", "stnb":
        assert STATS[name].text(STATS[name].shown(fresh)) == "–"


@pytest.mark.parametrize(
    "secret",
    ["total_3bv", "solved_3bv", "openings", "islands", "numbered_tiles", "zini", "hzini", "ce"],
)
def test_every_stat_that_depends_on_what_is_hidden_is_marked_as_a_spoiler(secret):
    running = replace(GAME, result="")
    other = replace(running, **{secret: getattr(GAME, secret) + 7})
    for stat in STATS.values():
        assert stat.spoils or stat.value(other) == pytest.approx(stat.value(running)), stat.name


def test_3bv_per_second_shows_only_on_a_win():
    assert STATS["threebv_s"].shown(GAME) is None


def test_a_custom_board_has_no_stnb_and_borrows_the_nearest_obv():
    board = {"total_3bv": 10, "solved_3bv": 10, "openings": 1, "numbered_tiles": 100}
    custom = Measures(rows=15, cols=15, mines=30, time_ms=9_000, **board)
    assert STATS["stnb"].value(custom) is None
    assert STATS["obv"].value(custom) == pytest.approx(20 + 3.2 + 1.38)
