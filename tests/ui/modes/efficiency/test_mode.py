"""The Efficiency view through the real window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from bettermines.coach.efficiency import Cause
from bettermines.game import fewest_clicks
from bettermines.game.engine import Status
from bettermines.game.log import Kind
from bettermines.game.rules import Rules
from bettermines.ui.modes import efficiency
from bettermines.ui.modes.efficiency.mode import ExtrasMode, FewestMode
from bettermines.ui.modes.replay.mode import ReplayMode, watch
from bettermines.ui.modes.review.card_parts import CardRow
from bettermines.ui.modes.review.mode import ReviewMode
from bettermines.ui.play.game_model import Highlight
from tests.boards import Hand, played, session_on
from tests.coach.test_efficiency import CORNER


def wasteful():
    """Nine clicks for four: a number beside the opening, a click on it again, and no chord."""
    hand = Hand(session_on(CORNER))("LlLl", 0, 2)("Ll", 0, 3)("Rr", 1, 1)
    for tile in ((1, 0), (0, 0), (0, 1), (2, 0), (2, 1)):
        hand("Ll", *tile)
    return hand.session.recording()


def wait_for(player, kind):
    player.qtbot.waitUntil(lambda: type(player.model.mode) is kind)
    player.qtbot.waitUntil(player.model.mode.bar.isVisible)  # Its keys work from then on.
    return player.model.mode


def opened(player, recording):
    before = player.model.mode
    efficiency.start(player.window.context, recording)
    player.qtbot.waitUntil(lambda: player.model.mode is not before)
    mode = wait_for(player, ExtrasMode)
    player.qtbot.waitUntil(lambda: mode.findings.fewest is not None)
    return mode


def rows(card):
    return {row.text(): row.value for row in card.widget().findChildren(CardRow)}


def test_the_card_adds_up_and_the_keys_go_through_the_extra_clicks(player):
    mode = opened(player, wasteful())
    assert mode.card.headline.text() == "9 clicks / 4 fewest"
    assert mode.card.note.text().startswith("Proven")
    assert list(rows(mode.card).values()) == ["4", "0", "0", "+1", "+3", "+1", "0", "9"]
    assert "That is bad luck" in player.line
    assert player.model.highlights == {2: Highlight.MOVE, 3: Highlight.REASON}
    player.keys("N")
    assert "Clicks that did nothing, 1 of 1." in player.line
    player.keys("N")
    assert "1 click, where you spent 4 on the ticked tiles" in player.line
    assert player.picture == "##10 1F10 ##10"
    ticks = dict.fromkeys((1, 8, 9), Highlight.SAFE)
    assert player.model.highlights == ticks | {
        0: Highlight.SAFE | Highlight.MOVE,
        4: Highlight.REASON,
    }
    assert not mode.bar.next.isEnabled()
    player.keys("Shift+N")
    assert "did nothing" in player.line
    player.keys("Right")
    assert (player.model.highlights, player.line.split("\n")[0]) == (
        ({}, "5 extra clicks were found.")
    )


def test_a_row_keeps_to_its_cause_and_a_marker_goes_to_its_click(player):
    mode = opened(player, wasteful())
    row = mode.card.causes[Cause.NOTHING]
    row.click()
    assert (mode.navigator.focus, row.is_current, mode.bar.next.isEnabled()) == (1, True, False)
    row.click()
    point = mode.bar.timeline.point_of(2).toPoint()
    QTest.mouseClick(mode.bar.timeline, Qt.MouseButton.LeftButton, pos=point)
    assert (mode.navigator.focus, row.is_current) == (2, False)


def test_the_fewest_clicks_play_to_a_win_that_is_never_stored_or_played_on(player):
    opened(player, wasteful())
    player.take("Watch the fewest")
    mode = wait_for(player, FewestMode)
    player.clock.ms += 500
    player.qtbot.waitUntil(lambda: player.engine.status is Status.PLAYING)
    player.keys("T", "V")
    assert (player.model.mode, set(player.offers)) == (mode, {"Back to your clicks", "New game"})
    player.clock.ms += 60_000
    player.qtbot.waitUntil(lambda: player.engine.status is Status.WON)
    assert player.engine.counters.total_clicks == 4
    mode.card.causes[Cause.MISSED_CHORD].click()
    assert wait_for(player, ExtrasMode).navigator.focus == 2
    player.keys("Shift+V")
    wait_for(player, FewestMode)
    player.keys("Esc")
    assert (player.model.policy.is_live, player.engine.status) == (True, Status.READY)
    player.quit()
    assert player.stored() == []


def test_the_fewest_clicks_of_a_no_guess_game_are_on_the_same_no_guess_board(player):
    game = wasteful()
    opened(player, game._replace(rules=replace(game.rules, no_guess=True)))
    code = player.model.session.code
    player.take("Watch the fewest")
    wait_for(player, FewestMode)
    assert (player.window.no_guess.isChecked(), player.model.session.code) == (True, code)


def test_the_command_takes_the_games_that_review_does_and_esc_goes_back(player):
    player.keys("Shift+V")
    assert "first finish one" in player.line
    player.win()
    uuid = player.model.session.uuid
    player.keys("F2", "Shift+V")
    assert wait_for(player, ExtrasMode).findings.playback.recording().uuid == uuid
    player.keys("V")
    wait_for(player, ReviewMode)
    player.keys("Shift+V")
    wait_for(player, ExtrasMode)
    player.keys("Esc")
    wait_for(player, ReviewMode)
    watch(player.window.context, wasteful())
    wait_for(player, ReplayMode).transport.seek(700)
    player.keys("Shift+V")
    wait_for(player, ExtrasMode)
    player.keys("Esc")
    assert wait_for(player, ReplayMode).transport.playback.time_ms == 700


@pytest.mark.parametrize("result", ["Lost", "Abandoned"])
def test_an_unfinished_game_is_not_set_against_the_whole_board(player, result):
    recording, measures = played(3, result)
    card = opened(player, recording).card
    assert card.headline.text().removesuffix("s") == f"{measures.total_clicks} click"
    assert f"solved {measures.solved_3bv / measures.total_3bv:.0%} of the" in card.note.text()
    *parts, total, _fewest = map(int, rows(card).values())
    assert (sum(parts), "A better route" in rows(card)) == (total, False)


def test_games_without_flags_or_with_automation_say_so(player):
    hand = Hand(session_on(CORNER, flags=False))("Ll", 0, 3)
    for tile in ((1, 0), (0, 0), (0, 1), (2, 0), (2, 1)):
        hand("Ll", *tile)
    assert rows(opened(player, hand.session.recording()).card)["Playing without flags"] == "+2"
    hand = Hand(session_on(CORNER))("Ll", 0, 3)("Ll", 1, 0)
    hand.send(Kind.AUTO_FLAG, 5)
    hand.send(Kind.AUTO_CHORD, 4)
    assert "Automation" in opened(player, hand.session.recording()).card.note.text()


def test_a_minimum_that_is_not_proven_is_not_called_the_fewest(player, monkeypatch):
    real = fewest_clicks.fewest_clicks
    monkeypatch.setattr(
        fewest_clicks, "fewest_clicks", lambda *args: real(*args)._replace(proven=False)
    )
    card = opened(player, wasteful()).card
    assert "Not proven" in card.note.text()
    assert (card.headline.text(), rows(card)["Fewest found"]) == ("9 clicks / 4 found", "4")


def test_todays_unfinished_daily_is_withheld(player, monkeypatch):
    monkeypatch.setattr(player.window.storage.daily, "would_spoil", lambda *_board: True)
    efficiency.start(player.window.context, wasteful())
    player.qtbot.waitUntil(lambda: player.window.findChild(QMessageBox) is not None)
    assert player.model.policy.is_live


def test_a_large_board_opens_by_way_of_the_worker_process_and_a_huge_one_is_refused(player):
    recording, measures = played(1, "Won", Rules(40, 40, 100))
    assert rows(opened(player, recording).card)["Your clicks"] == f"{measures.total_clicks:,}"
    efficiency.start(player.window.context, played(1, "Lost", Rules(101, 100, 2_000))[0])
    assert "over 10,000 tiles" in player.line


@pytest.mark.parametrize("result", ["Won", "Lost", "Abandoned"])
def test_the_card_is_whole_beside_a_beginner_board(player, result):
    card = opened(player, played(1, result)[0]).card
    player.qtbot.wait(30)
    assert card.verticalScrollBar().maximum() == 0
    assert player.pane.status_bar.row.buttons["Watch the fewest"].isVisible()


@pytest.mark.parametrize("seed", range(3))
def test_every_explanation_is_whole_under_a_beginner_board(player, seed):
    navigator = opened(player, played(seed)[0]).navigator
    for place in navigator.stops:
        navigator.explain(place)
        assert not player.pane.status_bar.text_area.scrolls, player.line
