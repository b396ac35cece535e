from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from bettermines.core.tiles import COVERED, FLAG
from bettermines.ui.modes import aim


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(aim.Aim, "random", Random(5))


def enter(player):
    player.window.menus.actions["aim"].trigger()
    player.wait(9_000)
    player.mouse("Ll", 4, 4)
    return player.model.mode


def target(player):
    """The marked tile's place, and whether it is a number."""
    (tile,) = player.model.highlights
    return divmod(tile, 9), player.engine.tiles[tile] < COVERED


def hit(player, ms=400, buttons="Ll"):
    player.clock.ms += ms
    player.mouse(buttons, *target(player)[0])
    while player.engine.is_over and player.pane.header.mines.text != "0":
        QApplication.processEvents()


def skip_to(player, chord):
    while target(player)[1] != chord:
        hit(player)
    player.clock.ms += 200


@pytest.mark.parametrize("command", ["aim", "last_tile", "drills"])
def test_a_round_that_has_not_begun_can_be_left_for_the_games_before(player, qtbot, command):
    player.window.menus.actions["roulette"].trigger()
    player.window.menus.actions[command].trigger()
    qtbot.waitUntil(lambda: player.model.policy.name == command, timeout=60_000)
    player.take("Leave")
    assert player.model.policy.name == "roulette"


def test_a_round_ends_in_a_summary_with_history(player, qtbot):
    mode = enter(player)
    assert "Open the ticked tile" in player.line
    assert not player.offers
    qtbot.mouseClick(mode.bar.scores, Qt.MouseButton.LeftButton)
    assert mode.summary.empty.title.text() == "No rounds yet"
    for reveal_ms, chord_ms, misses in ((400, 600, 2), (200, 300, 0)):
        mode.summary.again.click()
        player.mouse("Ll", 4, 4)
        for board in range(30):
            place, is_chord = target(player)
            player.clock.ms += chord_ms if is_chord else reveal_ms
            if board < misses:
                player.mouse("Rr", *place)
            hit(player, 0)
        qtbot.waitUntil(lambda: mode.summary is not None)
    assert player.line == "★ New best: 240.0 points · 100% accurate · median 250 ms"
    assert list(player.offers) == ["Leave", "New round"]
    summary = mode.summary
    assert "best of 2" in summary.caption.text()
    qtbot.keyClick(summary.table, Qt.Key.Key_Down)
    figures = [value.text() for value in summary.values.values()]
    assert figures == ["112.5", "94%", "500 ms", "400 ms", "400 ms", "600 ms"]
    first = player.window.storage.scores.of("aim")[0]
    assert first.setting == "9x9/30"
    assert first.details == {"misses": 2, "reveal_ms": [400] * 15, "chord_ms": [600] * 15}
    player.quit()
    assert player.stored() == []


def test_every_way_to_chord_works_whatever_the_settings(launch):
    player = launch(chord_left_click=False, flags_enabled=False, force_lose_on_flag_attempt=True)
    mode = enter(player)
    for buttons in ("Ll", "Mm", "LRlr", "LRrl", "RLlr", "RLrl", None):
        skip_to(player, chord=True)
        before = len(mode.result()[1]["chord_ms"])
        if buttons:
            hit(player, buttons=buttons)
        else:
            player.mouse("-", *target(player)[0])
            player.keys("Space")
        assert len(mode.result()[1]["chord_ms"]) == before + 1
    assert mode.result()[1]["misses"] == 0
    assert not player.preferences["chord_left_click"]


@pytest.mark.parametrize("chord", [False, True])
def test_any_other_move_is_one_miss_and_changes_nothing(player, chord):
    mode = enter(player)
    skip_to(player, chord)
    before, place = player.picture, target(player)[0]
    assert (FLAG in player.engine.tiles) == chord
    moves = [
        (buttons, divmod(tile, 9))
        for tile in range(81)
        for buttons in ("Rr", "Ll", "Mm", "RLlr")
        if divmod(tile, 9) != place or buttons == "Rr" or (not chord and buttons != "Ll")
    ]
    for buttons, where in moves:
        player.mouse(buttons, *where)
    assert (player.picture, player.engine.is_running) == (before, True)
    assert mode.card.values["Accuracy"].text() != "100%"
    assert mode.result()[1]["misses"] == len(moves)
    assert player.line.startswith("Missed.")


def test_a_reaction_runs_to_the_stamp_of_the_input_and_leaves_out_a_pause(player, monkeypatch):
    mode = enter(player)
    player.clock.ms += 300
    player.keys("Esc")
    player.wait(5_000)
    player.mouse("Ll", 4, 4)
    monkeypatch.setattr(player.clock, "time_of", lambda event: player.clock.ms - 700)
    hit(player, 1_000)
    details = mode.result()[1]
    assert (details["reveal_ms"] + details["chord_ms"], details["misses"]) == ([300 + 300], 0)


def test_a_round_is_guarded_against_a_slipped_key_and_paused_by_a_dialog(player):
    enter(player)
    for _ in range(3):
        hit(player, 4_000)
    player.keys("R")
    assert (player.line[:13], player.pane.header.mines.text) == ("Press R again", "27")
    player.keys("Ctrl+,")
    assert player.engine.paused


def test_coming_and_going_leaves_the_window_as_it_was(player, qtbot):
    player.window.move(300, 150)
    before = player.window.pos(), player.window.size(), player.pane.dock.size()
    for name in ("last_tile", "aim", "last_tile", "beginner"):
        player.window.menus.actions[name].trigger()
        qtbot.wait(20)
    assert (player.window.pos(), player.window.size(), player.pane.dock.size()) == before


def test_the_tiles_keep_the_players_size(launch):
    player = launch(tile_size=16, difficulty="expert")
    enter(player)
    assert (player.engine.rules.cols, player.view.tile_size) == (9, 16)
