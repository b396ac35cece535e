"""No-guess boards, board codes and probabilities, through the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

import bettermines
from bettermines import cli
from bettermines.game import solver
from bettermines.game.board_code import BoardCode, read_code_or_seed
from bettermines.game.rules import Size
from bettermines.ui.app import main
from bettermines.ui.play import board_provider
from tests.logic import brute_force


def begin(player, row, col):
    player.mouse("Ll", row, col)
    player.qtbot.waitUntil(lambda: player.engine.layout is not None)
    return player.engine.layout.mines


def paste(player, text):
    QGuiApplication.clipboard().setText(text)
    player.keys("Ctrl+V")


def test_the_simple_stats_leave_the_grade_out(launch):
    player = launch(no_guess=True, stats_preset="simple")
    begin(player, 4, 4)
    player.win()
    assert player.line.startswith("Won in")
    assert "grade" not in player.line


def test_one_click_turns_it_on_and_the_grade_is_stored_with_the_game(launch):
    player = launch(difficulty="expert", no_guess_grade="advanced", first_click_mode=2)
    player.window.no_guess.click()
    assert player.pane.header.mode.text().startswith("Expert · No-guess")
    mines = begin(player, 0, 29)
    assert (player.engine.tiles[29], solver.grade_of(mines, 0, 29)) == (0, 3)
    player.win()
    assert "no-guess grade: Advanced" in player.line
    player.quit()
    [row] = player.stored()
    assert (row["grade"], row["category"], row["standing"]) == (3, "30x16/99 first=0 no-guess=3", 2)


@pytest.mark.parametrize(
    ("mode", "tile", "start"), [(1, "center", None), (2, "center", 255), (2, "corner", 0)]
)
def test_a_board_made_before_the_click_starts_only_at_its_mark(launch, mode, tile, start):
    player = launch(
        difficulty="expert",
        no_guess=True,
        no_guess_generation_mode=mode,
        no_guess_preclick_tile=tile,
    )
    marks = set()
    for _ in range(6):
        player.keys("F2")
        marks.add(player.model.start_tile)
    assert marks == {start} if start is not None else len(marks) > 1
    player.qtbot.waitUntil(lambda: player.model.session.board is not None)
    row, col = divmod(player.model.start_tile, 30)
    player.mouse("Ll", (row + 5) % 16, col)
    assert (player.engine.start, player.line) == (None, "Start at the marked tile.")
    assert np.isnan(player.model.measures.total_3bv)
    assert bettermines.is_solvable(begin(player, row, col), (row, col))
    assert player.model.session.recording().play().tiles == player.engine.tiles


def test_under_reveal_rule_1_the_first_click_only_marks_the_start(launch):
    player = launch(difficulty="expert", no_guess=True, no_guess_reveal_rule=1)
    for tile in (2, 2), (9, 9):
        player.mouse("Ll", *tile)
        player.wait(4_000)
    assert (player.model.start_tile, player.engine.start, "again" in player.line) == (
        279,
        None,
        True,
    )
    assert bettermines.is_solvable(begin(player, 9, 9), (9, 9))
    assert (player.model.elapsed_ms(), player.engine.counters.left_clicks) == (0, 1)


def test_it_waits_for_the_solver_off_the_clock_and_says_so(launch):
    player = launch(kernels=False, difficulty="expert", no_guess=True)
    player.mouse("Ll", 8, 8)
    player.wait(20_000)
    assert "Your click is kept" in player.line
    for col in range(30):
        player.mouse("Ll", 0, col)
    player.window.kernels.load_now()
    player.qtbot.waitUntil(lambda: player.engine.is_running)
    assert (player.model.elapsed_ms(), player.engine.counters.left_clicks) == (0, 1)


@pytest.mark.parametrize("mode", [0, 1])
@pytest.mark.parametrize("ending", ["cancel", "patience", "budget"])
def test_a_size_too_dense_shows_progress_and_never_gives_a_board(launch, monkeypatch, mode, ending):
    monkeypatch.setattr(board_provider, "SLOW_MS", 5)
    monkeypatch.setattr(board_provider, "TIMEOUT_MS", 50 if ending == "patience" else 10**6)
    monkeypatch.setattr(solver, "_STEP_BUDGET", 10**6 if ending == "budget" else 10**12)
    size = {"custom_rows": 100, "custom_cols": 100, "custom_mines": 6000}
    player = launch(difficulty="custom", no_guess=True, no_guess_generation_mode=mode, **size)
    if not mode:
        player.mouse("Ll", 4, 4)
    if ending == "cancel":
        player.qtbot.waitUntil(player.pane.status_bar.progress.isVisible)
        player.take("Cancel")
    words = "No board was made" if ending == "cancel" else "100×100/6000 is too dense"
    player.qtbot.waitUntil(lambda: player.line.startswith(words))
    assert (player.engine.start, player.model.session.board_request, set(player.engine.tiles)) == (
        None,
        None,
        {9},
    )


def test_a_code_gives_another_player_the_same_board_as_a_seeded_game(launch, tmp_path):
    player = launch(difficulty="expert", no_guess=True)
    mines = begin(player, 3, 20)
    player.lose()
    player.keys("Ctrl+C")
    code = QGuiApplication.clipboard().text()
    player.quit()
    assert player.stored()[0]["assisted"] == 0

    friend = launch(data_dir=tmp_path / "friend", no_guess=True, no_guess_generation_mode=1)
    paste(friend, f" {code[:30]}\n{code[30:].lower()} ")
    assert friend.model.start_tile == 110
    assert (begin(friend, 3, 20) == mines).all()
    friend.win()
    assert friend.line.endswith("not in your totals: a known board")
    friend.keys("F2")
    assert (friend.engine.rules.size.difficulty, friend.model.session.origin) == (
        "Beginner",
        "fresh",
    )


def test_copying_before_the_end_makes_the_game_assisted(player):
    player.start()
    player.keys("Ctrl+C")
    assert (
        read_code_or_seed(QGuiApplication.clipboard().text()).packed == player.engine.layout.pack()
    )
    player.win()
    player.quit()
    assert (player.stored()[-1]["assisted"], player.stored()[-1]["standing"]) == (1, 0)


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_number_is_a_seed_for_this_size_from_the_centre(launch, no_guess):
    player = launch(difficulty="expert", no_guess=no_guess, no_guess_generation_mode=1)
    boards = []
    for _ in range(2):
        paste(player, "2026")
        player.qtbot.waitUntil(lambda: not player.window.controller.is_loading)
        assert player.model.start_tile == 255
        boards.append(begin(player, 8, 15))
    assert (boards[0] == boards[1]).all()
    assert (boards[0] == bettermines.generate_no_guess(16, 30, 99, (8, 15), 2026)).all() == no_guess


def test_the_same_board_again_even_after_a_new_game(player):
    player.keys("Ctrl+R")
    assert "no board" in player.line
    player.lose()
    mines = player.engine.layout.mines
    for keys in ["Ctrl+R"], ["F2", "Ctrl+R"]:
        player.keys(*keys)
        assert (begin(player, 4, 4) == mines).all()
        assert player.model.session.origin == "seeded"


def test_a_board_lost_at_its_first_click_can_be_started_anywhere(player):
    player.rig()
    player.mouse("Ll", 1, 2)
    player.keys("Ctrl+R", "Ctrl+R")
    assert player.model.start_tile is None
    begin(player, 0, 5)
    assert player.picture == "###100 ###100 ###211 ######"


def test_a_damaged_code_leaves_the_game_alone(player):
    player.start()
    session = player.model.session
    paste(player, str(session.code)[:-3])
    assert (player.model.session, player.engine.is_running) == (session, True)
    assert "damaged" in player.line


def test_a_code_that_claims_no_guess_falsely_is_refused(player):
    player.rig("...* ....")
    paste(player, str(player.model.session.code._replace(start=0, no_guess=True)))
    player.qtbot.waitUntil(lambda: "needs a guess" in player.line)
    assert player.model.session.origin == "fresh"


def test_a_code_on_the_command_line(player, capsys):
    assert cli.main(["BM1-AAAA", "--data-dir", str(player.data_dir)]) == 1
    assert "damaged" in capsys.readouterr().err
    assert main.take_launch(player.window, ["--data-dir", "77", "12", "34"])
    assert (player.model.session.seed, player.model.start_tile) == (1234, 40)


def test_probabilities_ask_once_ignore_flags_and_are_never_stale(player):
    chances = player.pane.probabilities
    player.rig()
    player.mouse("Ll", 0, 5)
    player.keys("P")
    assert not player.engine.assisted
    player.window.findChild(QMessageBox).defaultButton().click()
    player.activate()
    player.mouse("Rr", 0, 2)
    for tile in (3, 0), (0, 1):
        player.qtbot.waitUntil(lambda: chances.percents is not None)
        view = solver.view_of(bytes(player.engine.tiles), player.engine.rules.size)
        for (row, col), chance in brute_force(view, 3).items():
            assert chances.percents[row * 6 + col] == pytest.approx(chance * 100, abs=0.5)
        player.mouse("Ll", *tile)
        assert chances.percents is None
    player.keys("P")
    assert (chances.is_on, player.engine.assisted) == (False, True)
    player.keys("F2", "P")
    assert (chances.is_on, player.engine.assisted) == (True, True)


def test_a_marked_start_does_not_hide_that_the_game_is_assisted(launch):
    player = launch(assists_accepted=True, no_guess=True, no_guess_generation_mode=2)
    player.keys("P", "P")
    player.qtbot.waitUntil(lambda: player.model.session.board is not None)
    assert player.line == "Start at the marked tile. This game is assisted."


def test_a_click_that_misses_the_start_brings_it_back_into_view(launch):
    size = {"custom_rows": 200, "custom_cols": 200, "custom_mines": 6000}
    player = launch(difficulty="custom", no_guess=True, no_guess_generation_mode=2, **size)
    player.view.pan(QPoint(9_000, 9_000))
    player.mouse("Ll", 1, 1)
    assert player.view.viewport().rect().contains(player.point(100, 100).toPoint())


def test_a_tiny_chance_does_not_show_as_zero(launch):
    player = launch(assists_accepted=True)
    player.rig(" ".join(["*" + "." * 39, "." * 40, *["." * 40] * 18, "." * 39 + "*"]))
    player.mouse("Ll", 0, 1)
    player.keys("P")
    player.qtbot.waitUntil(lambda: player.pane.probabilities.percents is not None)
    assert player.pane.probabilities.percents[400] == 1


def test_a_look_at_a_finished_game_costs_neither_it_nor_the_next(player):
    player.lose()
    player.keys("P")
    player.qtbot.waitUntil(lambda: player.pane.probabilities.percents is not None)
    player.keys("F2")
    assert (player.pane.probabilities.is_on, player.engine.assisted) == (False, False)


def test_a_code_that_is_falsely_no_guess_does_not_cost_the_running_game(player):
    player.start()
    running = player.model.session
    player.window.board_codes.load(str(BoardCode(Size(2, 3, 1), 0, bytes([0b0010_0000]), True)))
    player.qtbot.waitUntil(lambda: "needs a guess" in player.line)
    assert (player.model.session, player.engine.is_running) == (running, True)


def test_a_new_board_is_never_painted_with_the_last_one_s_probabilities(launch, qtbot):
    player, seen = launch(assists_accepted=True), []
    overlay = player.pane.probabilities
    player.start()
    overlay.set_on(True)
    qtbot.waitUntil(lambda: overlay.percents is not None)
    player.model.replaced.connect(lambda: seen.append(overlay.percents))
    player.window.controller.choose("expert")
    assert seen == [None]
