"""One thing asked for in the middle of another."""

from datetime import date
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from bettermines.formats.foreign import mbf
from bettermines.game.board_code import BoardCode
from bettermines.game.engine import Status
from bettermines.game.rules import Rules
from bettermines.game.variants.daily import daily_request
from bettermines.game.variants.lab import Setup
from bettermines.stats.scores import Score
from bettermines.ui.app.shutdown import Shutdown
from bettermines.ui.coach.practice import PracticeMode
from bettermines.ui.modes.lab.controller import LabController
from bettermines.ui.modes.review.mode import ReviewMode
from bettermines.ui.modes.rounds.round import Phase
from tests.boards import played
from tests.ui.modes.review.test_mode import blunders

WAYS = {"replay_requested": "watch", "review_requested": "review", "board_requested": "play"}


def choose(player, command):
    player.window.menus.actions[command].trigger()
    QApplication.processEvents()


def question(player):
    def shown():
        return [box for box in player.window.findChildren(QMessageBox) if box.isVisible()]

    player.qtbot.waitUntil(lambda: bool(shown()))
    [box] = shown()
    return {button.text(): button.click for button in box.buttons()}


def from_history(player, way, recording):
    getattr(player.window.history.show(), way).emit(recording)


def is_current(player, recording):
    code = player.model.session.code
    return code is not None and code.packed == recording.layout.pack()


def begin_round(player):
    player.wait(500)
    player.mouse("Ll", 0, 0)
    player.wait(500)
    assert player.model.mode.phase is Phase.PLAYING


def begin_lab(player):
    LabController.of(player.window.context)._begin(Setup(12, 12, 30, 1))
    player.mouse("Ll", 4, 4)


def hold_solver(player):
    """Returns the function that lets it become ready."""
    player.window.kernels._ready.discard("solver")
    return lambda: player.window.kernels._on_loaded("solver")


@pytest.mark.parametrize("way", WAYS)
def test_the_history_asks_before_it_gives_away_todays_daily(player, qtbot, way):
    day = date(2026, 3, 1)
    player.window.storage.daily.today = lambda: day
    order = daily_request(day, "intermediate")
    friends = played(1, "Lost", Rules(16, 16, 40))[0]._replace(layout=order.fill().layout)
    from_history(player, way, friends)
    question(player)["Cancel"]()
    assert not is_current(player, friends)
    assert player.window.history.window.isVisible()
    from_history(player, way, friends)
    question(player)[f"{WAYS[way].title()} anyway"]()
    assert is_current(player, friends)
    assert not player.window.history.window.isVisible()


def test_so_do_a_board_file_and_a_code(player, tmp_path):
    day = date(2026, 3, 1)
    player.window.storage.daily.today = lambda: day
    order = daily_request(day, "expert")
    (tmp_path / "a.mbf").write_bytes(mbf.encode(order.fill().layout))
    player.window.opener.open_file(tmp_path / "a.mbf")
    question(player)["Cancel"]()
    assert "no marked start" not in player.line
    player.window.board_codes.load(
        str(BoardCode(order.rules.size, order.start, order.packed, True))
    )
    assert player.model.session.origin == "fresh"
    question(player)["Play anyway"]()
    assert player.model.session.code.packed == order.packed


def test_a_board_files_warning_waits_for_its_board(player, qtbot, tmp_path):
    qtbot.waitUntil(lambda: player.window.storage.daily.is_loaded)
    player.window.daily.open(player.window.storage.daily.today(), "expert")
    player.mouse("Ll", *divmod(player.model.start_tile, 30))
    qtbot.waitUntil(lambda: player.engine.is_running and not player.model.is_awaiting_commit)
    (tmp_path / "a.mbf").write_bytes(mbf.encode(played(1)[0].layout))
    player.window.opener.open_file(tmp_path / "a.mbf")
    answers = question(player)
    assert "no marked start" not in player.line
    answers["Finish later"]()
    assert "no marked start" in player.line


def test_a_lab_session_asks_before_it_costs_a_good_game(player):
    player.start()
    player.wait(10_000)
    LabController.of(player.window.context).load(
        min((Path(__file__).parents[1] / "fixtures/lab").glob("*.json"))
    )
    question(player)["Give up and open"]()
    assert player.model.policy.name == "lab"


def test_practice_is_at_stake_and_is_stored_only_from_its_first_click(player, qtbot):
    player.lose(ms=20_000)
    qtbot.waitUntil(lambda: "Try from here" in player.offers)
    player.keys("T")
    player.wait(20_000)
    assert not player.window.controller.needs_abandon_confirmation
    player.keys("V")
    qtbot.waitUntil(lambda: isinstance(player.model.mode, ReviewMode))
    player.window.coach.try_from_here()
    player.mouse("Ll", 4, 4)
    assert not player.window.controller.needs_abandon_confirmation
    player.wait(10_000)
    assert player.window.controller.needs_abandon_confirmation
    player.keys("F2")
    player.quit()
    assert [row["result"] for row in player.stored()] == ["Lost", "Abandoned"]


@pytest.mark.parametrize("begin", [lambda player: player.start(), begin_lab])
@pytest.mark.parametrize("way", WAYS)
def test_an_old_game_asks_before_it_costs_a_good_one(player, way, begin):
    old = played(1, "Lost")[0]
    begin(player)
    player.wait(10_000)
    engine = player.engine
    from_history(player, way, old)
    question(player)["Keep playing"]()
    assert (player.engine, engine.status) == (engine, Status.PLAYING)
    from_history(player, way, old)
    question(player)[f"Give up and {WAYS[way]}"]()
    assert is_current(player, old)


def test_a_board_file_asks_too_and_the_question_lapses_with_the_game(player, tmp_path):
    (tmp_path / "a.mbf").write_bytes(mbf.encode(played(1)[0].layout))
    player.start()
    player.wait(10_000)
    player.window.opener.open_file(tmp_path / "a.mbf")
    assert "Give up and open" in question(player)
    player.window.controller.new_game()
    assert QApplication.activeModalWidget() is None
    assert player.model.session.origin == "fresh"


@pytest.mark.parametrize(
    "command", ["open_replay", "import_replays", "custom", "settings", "lab", "daily"]
)
def test_every_dialog_pauses_a_round(player, command):
    choose(player, "last_tile")
    begin_round(player)
    choose(player, command)
    player.wait(200_000)
    assert (player.engine.paused, player.model.mode.phase) == (True, Phase.PLAYING)


def test_a_round_goes_on_after_a_logout_that_is_called_off(player):
    choose(player, "aim")
    begin_round(player)
    Shutdown(player.window).prepare_for_logout()
    player.keys("F2")
    begin_round(player)


def test_what_was_awaited_lapses_when_a_round_begins(player, qtbot):
    choose(player, "last_tile")
    release = hold_solver(player)
    choose(player, "drills")
    assert "Getting ready" in player.line
    begin_round(player)
    assert "Getting ready" not in player.line
    release()
    qtbot.waitUntil(lambda: not player.window.context.tasks._tasks)
    QApplication.processEvents()
    assert "Finding positions" not in player.line
    assert (player.model.policy.name, player.model.mode.phase) == ("last_tile", Phase.PLAYING)


def test_getting_ready_is_taken_back_when_a_file_is_refused(player, tmp_path):
    (tmp_path / "a.avf").write_text("no replay")
    player.window.kernels._ready.discard("classic")
    player.window.opener.open_file(tmp_path / "a.avf")
    assert "Getting ready" in player.line
    player.window.kernels._on_loaded("classic")
    question(player)
    assert "Getting ready" not in player.line


@pytest.mark.parametrize("keys", [["V"], ["F2", "V"]])
def test_after_practice_the_review_is_of_the_game_that_was_practised(player, qtbot, keys):
    player.lose()
    old = played(1, "Lost", Rules(16, 16, 40))[0]
    from_history(player, "review_requested", old)
    qtbot.waitUntil(lambda: isinstance(player.model.mode, ReviewMode))
    player.activate()
    player.window.coach.try_from_here()
    assert isinstance(player.model.mode, PracticeMode)
    for key in keys:
        choose(player, {"V": "review", "F2": "new_game"}[key])
    qtbot.waitUntil(lambda: isinstance(player.model.mode, ReviewMode))
    assert player.model.session.recording().uuid == old.uuid


def test_the_lab_says_that_it_has_no_review_or_practice(player):
    begin_lab(player)
    player.lose()
    for key in "VT":
        player.keys(key)
        assert player.line.endswith("for classic games, daily runs and replays.")


def test_a_key_rebound_during_a_review_works_at_once(player, qtbot):
    from_history(player, "review_requested", blunders())
    qtbot.waitUntil(
        lambda: isinstance(player.model.mode, ReviewMode) and player.model.mode.bar.isVisible()
    )
    player.window.history.close()
    player.activate()
    navigator = player.model.mode.navigator
    before = navigator.focus
    player.preferences.update(key_next_mistake=["J"])
    player.keys("N")
    assert navigator.focus == before
    player.keys("J")
    assert navigator.focus > before


def test_scores_go_with_the_history_that_held_them(player, qtbot):
    scores = player.window.storage.scores
    scores._on_scores_read([Score.now("aim", "any", 5, {})])
    with qtbot.waitSignal(scores.changed):
        player.window.storage.writer.history_replaced.emit()
    assert scores.of("aim") == []


def test_a_seed_that_gives_no_board_leaves_the_game_alone(launch, qtbot):
    player = launch(difficulty="custom", custom_rows=9, custom_cols=9, custom_mines=10)
    player.rig("*.* ... *.* ***")
    player.mouse("Ll", 1, 1)
    player.preferences.update(no_guess=True)
    player.window.board_codes.load("5")
    qtbot.waitUntil(lambda: not player.window.controller.is_loading)
    assert player.engine.status is Status.PLAYING
    assert "no-guess" in player.line.lower()
