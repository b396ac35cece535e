from random import Random

import pytest
from PySide6.QtCore import Qt

from bettermines.core.tiles import COVERED, MINE
from bettermines.ui.modes import last_tile
from bettermines.ui.play.game_model import Highlight


@pytest.fixture(autouse=True)
def quick_and_seeded(monkeypatch):
    monkeypatch.setattr(last_tile.LastTile, "random", Random(3))
    monkeypatch.setattr(last_tile, "_AFTER_HIT_MS", 0)
    monkeypatch.setattr(last_tile, "_AFTER_MISS_MS", 0)


def enter(player, begin=True):
    player.window.menus.actions["last_tile"].trigger()
    if begin:
        player.mouse("Ll", 2, 2)
    return player.model.mode


def covered(player, mine):
    numbers, tiles = player.engine.layout.numbers, player.engine.tiles
    return next(
        t for t, face in enumerate(tiles) if face == COVERED and (numbers[t] == MINE) == mine
    )


def answer(player, ms, right=True, buttons="Ll"):
    player.clock.ms += ms
    player.mouse(buttons, *divmod(covered(player, mine=not right), player.engine.rules.cols))


def next_board(player):
    player.qtbot.waitUntil(lambda: player.engine.is_running)


def header(player):
    return player.pane.header.mines.text, player.pane.header.clock.text


def scores(player):
    return [(s.setting, s.points, s.details) for s in player.window.storage.scores.of("last_tile")]


def test_a_timed_round_is_played_scored_and_kept(launch, qtbot):
    player = launch()
    enter(player, begin=False)
    player.wait(60_000)
    player.keys("Esc")
    assert player.engine.paused
    assert header(player) == ("0", "45.0")
    assert "One covered tile is safe" in player.line
    player.mouse("Ll", 2, 2)
    answer(player, 2_000)
    assert not player.offers
    player.clock.ms += 150  # Between boards, the clock stands still.
    next_board(player)
    assert header(player) == ("1", "43.0")
    safe = covered(player, mine=False)
    answer(player, 1_000, right=False)
    assert header(player) == ("1", "37.0")
    assert player.model.highlights[safe] is Highlight.SAFE
    assert "costs 5 s" in player.line
    next_board(player)
    answer(player, 3_000)
    next_board(player)
    player.wait(33_900)
    assert header(player) == ("2", "0.1")
    player.wait(100)
    assert player.line == "2 boards in 45 s. Time is up."
    assert list(player.offers) == ["Leave", "New round"]
    kept = [("5x5/easy/45s", 2, {"misses": 1, "board_ms": [2_000, 3_000]})]
    assert scores(player) == kept
    player.quit()
    assert player.stored() == []

    player = launch()
    mode = enter(player, begin=False)
    qtbot.waitUntil(lambda: mode.card.best.text() == "2")
    assert scores(player) == kept
    qtbot.mouseClick(mode.bar.scores, Qt.MouseButton.LeftButton)
    figures = [value.text() for value in mode.summary.values.values()]
    assert figures == ["2", "1", "67%", "2.50 s", "2.00 s"]


def test_an_answer_after_the_time_does_not_count(player):
    enter(player)
    answer(player, 45_001)
    assert scores(player) == [("5x5/easy/45s", 0, {"misses": 0, "board_ms": []})]


def test_an_untimed_run_ends_at_a_miss_and_is_kept_if_left(launch):
    player = launch(last_tile_remaining_mode="untimed", last_tile_remaining_hard=True)
    enter(player)
    answer(player, 100_000)
    next_board(player)
    player.keys("F2", "Space")
    for _ in range(2):
        answer(player, 1_000)
        next_board(player)
    answer(player, 1_000, right=False)
    assert player.line.startswith("★ New best: 2 boards in a row.")
    assert [score[:2] for score in scores(player)] == [("5x5/hard/untimed", n) for n in (1, 2)]


def test_stray_clicks_and_chords_solve_nothing_and_cost_nothing(player):
    mode = enter(player)
    answer(player, 100, right=False, buttons="Dl")
    player.clock.ms += 500
    for tile in range(25):
        player.mouse("MmRLlr" if player.engine.tiles[tile] < COVERED else "Mm", *divmod(tile, 5))
    assert player.engine.is_running
    answer(player, 0)
    player.mouse("Mm", 2, 2)
    next_board(player)
    answer(player, 100, right=False, buttons="Dl")
    assert mode.result() == (1, {"misses": 0, "board_ms": [600]})


@pytest.mark.parametrize("between_boards", [False, True])
def test_minimising_hides_the_board_and_stops_the_clock(player, qtbot, between_boards):
    enter(player)
    answer(player, 1_000)
    if not between_boards:
        next_board(player)
    player.window.showMinimized()
    qtbot.wait(10)
    player.wait(60_000)
    assert player.engine.paused
    assert header(player) == ("1", "44.0")


def test_options_wait_for_the_next_round(player, qtbot):
    mode = enter(player)
    answer(player, 1_000)
    next_board(player)

    def choose(text):
        mode.bar.menu.aboutToShow.emit()
        next(action for action in mode.bar.menu.actions() if action.text() == text).trigger()

    choose("8×8")
    choose("30 seconds")
    assert player.engine.paused
    assert "next round" in player.line
    player.keys("Esc")
    player.wait(44_000)
    assert [score[:2] for score in scores(player)] == [("5x5/easy/45s", 1)]
    player.keys("F2")
    choose("Hard boards")
    assert (player.engine.rules.cols, header(player)) == (8, ("0", "30.0"))
    assert mode.bar.options.text().startswith("8×8 hard · 30 s")
    mode.show_scores()
    summary = mode.summary
    assert summary.empty.title.text() == "No rounds yet"
    qtbot.keyClick(summary.settings, Qt.Key.Key_Up)
    assert (summary.values["Boards"].text(), summary.empty.isVisible()) == ("1", False)


def test_there_is_no_help_and_leaving_restores_the_classic_game(launch, qtbot):
    player = launch(auto_flag=True, auto_chord=True)
    usual = player.view.tile_size
    enter(player)
    assert player.view.tile_size > 2 * usual
    player.keys("P", "Ctrl+C")
    assert not player.pane.probabilities.is_on
    assert (player.engine.flags, player.engine.assisted) == (0, False)
    answer(player, 1_000)
    player.keys("1")
    qtbot.wait(10)
    assert (player.model.policy.name, player.engine.rules.size) == ("classic", (9, 9, 10))
    assert player.view.tile_size == player.preferences["tile_size"] == usual
    assert scores(player) == []


def test_a_round_waits_for_the_kernels_and_a_run_outlives_the_window(launch, qtbot):
    player = launch(kernels=False, last_tile_remaining_mode="untimed")
    enter(player, begin=False)
    assert player.model.policy.name == "classic"
    player.window.kernels.load_now()
    qtbot.waitUntil(lambda: player.model.policy.name == "last_tile")
    player.keys("Space")
    answer(player, 1_000)
    player.quit()
    player = launch()
    qtbot.waitUntil(lambda: [score[:2] for score in scores(player)] == [("5x5/easy/untimed", 1)])


def test_zooming_in_a_round_is_one_step_for_the_classic_board_too(player):
    player.window.menus.actions["last_tile"].trigger()
    player.keys("Ctrl++")
    player.window.sizer.remember()
    assert player.view.tile_size == 30 * 12 // 5
    player.keys("1")
    assert player.view.tile_size == player.preferences["tile_size"] == 30
