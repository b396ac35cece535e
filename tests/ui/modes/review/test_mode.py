"""Reviews through the real window."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QToolTip

from bettermines.coach.ratings import Rating
from bettermines.coach.review import review
from bettermines.core.tiles import MINE
from bettermines.formats import catalogue
from bettermines.game.engine import Status
from bettermines.game.rules import FirstClick, Rules
from bettermines.storage.errors import StorageError
from bettermines.storage.history.best_game import Best, best_other_game
from bettermines.ui.modes.replay.mode import watch
from bettermines.ui.modes.review import LONG_TILES, explanations, mode, request, words
from bettermines.ui.modes.review.mode import ReviewMode
from bettermines.ui.play.game_model import Highlight
from tests.boards import Hand, played, session_on
from tests.coach.test_review import WALL, WEAK, lost
from tests.formats.test_writers import unruly_game

LEFT = Qt.MouseButton.LeftButton


def blunders():
    """A wasted click, a wrong flag that is taken off, a long wait, and a needless guess."""
    hand = Hand(session_on(WALL))("LlLl", 0, 0)("RrRr", 0, 2)
    hand.now += 2_000
    return hand("Ll", 2, 3).session.recording()


def says(player, text):
    player.qtbot.waitUntil(lambda: text in player.line)


def reviewed(player, recording):
    before = player.model.mode
    request.start(player.window.context, recording)
    player.qtbot.waitUntil(lambda: player.model.mode is not before)
    player.qtbot.waitUntil(player.model.mode.bar.isVisible)  # Its keys work from then on.
    return player.model.mode


def save(player, recording, measures):
    with player.qtbot.waitSignal(player.window.storage.writer.game_saved):
        player.window.storage.writer.save_game(recording, measures, False)


def test_the_keys_go_from_mistake_to_mistake_and_play_on(player):
    reviewed(player, blunders())
    says(player, "Wrong flag. The gold tile was provably safe.")
    assert player.picture == "01## 01## 01##"
    assert player.model.highlights[2] == Highlight.MOVE | Highlight.SAFE
    player.keys("N")
    says(player, "The ticked tile was safe.")
    marks = player.model.highlights
    assert (marks[11], marks[10], player.model.pressed) == (Highlight.MOVE, Highlight.SAFE, [])
    assert not player.model.mode.bar.next.isEnabled()
    player.keys("Shift+N")
    says(player, "provably safe")
    player.keys("Right")
    assert (player.line, player.model.highlights) == ("Move 3 of 5: wrong flag.", {})
    player.keys("Return")
    says(player, "provably safe")
    player.keys("PgDown", "T")
    player.qtbot.wait(30)
    assert (player.model.policy.is_live, player.picture) == (True, "01## 01## 01##")
    assert (player.model.highlights, player.engine.status) == ({}, Status.PLAYING)


def test_the_card_counts_and_leads(player):
    card = reviewed(player, blunders()).card
    shown = {row.text(): row.value for row in card.counts.values() if not row.isHidden()}
    assert shown == {"Certain": "2", "Wasted click": "1", "Needless guess": "1", "Wrong flag": "1"}
    assert card.headline.text() == "Lost to a needless guess"
    assert (card.tally.text(), card.clicks.value) == ("2 mistakes in 5 moves", "5")
    QTest.mouseClick(card.counts[Rating.WASTED], LEFT)
    says(player, "Wasted click. The click on the gold tile changed nothing.")
    QTest.mouseClick(card.waits[0], LEFT)
    says(player, "A wait of 2.3\u00a0s, before the gold move. Needless guess.")
    assert card.waits[0].text().startswith("Needless guess, at")
    player.keys("Left", "W")
    assert card.waits[0].is_current
    QTest.mouseClick(card.chart, LEFT, pos=card.chart.point_of(1_500).toPoint())
    assert abs(player.model.elapsed_ms() - 1_500) < 20
    assert (player.line, player.model.highlights) == ("Move 4 of 5: certain.", {})


def test_a_mark_has_a_tip_and_explains_itself(player):
    timeline = reviewed(player, blunders()).bar.timeline
    QApplication.processEvents()
    point = timeline.point_of(4).toPoint()
    QApplication.sendEvent(timeline, QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert QToolTip.text() == "Move 5 at 2.8\u00a0s: needless guess"
    QTest.mouseClick(timeline, LEFT, pos=point)
    says(player, "The ticked tile was safe.")


def test_no_explanation_outlasts_its_position(player):
    reviewed(player, blunders())
    player.keys("N", "Space")
    says(player, "Move 5 of 5")
    assert ("gold" in player.line, player.model.highlights) == (False, {})
    player.keys("Shift+N", "Shift+N")
    says(player, "provably safe")
    player.keys("H")
    says(player, "Look at")
    player.keys("N")
    says(player, "provably safe")
    player.keys("N", "F2")
    player.qtbot.wait(30)
    assert (player.model.highlights, player.pane.dock.card) == ({}, None)


def test_a_reason_that_rests_on_an_unflagged_mine_can_be_gone_through(player):
    reviewed(player, lost(".... .... ..*. .... ...*", ("Ll", 0, 0), ("Ll", 4, 3)))
    player.qtbot.waitUntil(lambda: "Step by step" in player.offers)
    whole = player.line
    player.take("Step by step")
    assert player.line.startswith("Step 1 of")
    while "Next step" in player.offers:
        player.keys("Return")
    player.take("Sum up")
    assert player.line == whole


def test_clean_games_say_so(player):
    reviewed(player, lost(WEAK, ("Ll", 0, 0), ("Ll", 1, 3)))
    says(player, "had 50% risk. The diamond marks the best guess: 20% risk. It is safer")
    assert player.model.highlights == {7: Highlight.MOVE, 8: Highlight.BEST}
    card = reviewed(player, lost("..* ...", ("Ll", 0, 0), ("Ll", 0, 2))).card
    says(player, "It is a 50/50 that no clue can settle")
    assert (player.line[:12], card.headline.text()) == ("A clean game", "Lost to bad luck")
    card = reviewed(player, lost("... ... ..*", ("Ll", 0, 0))).card
    assert "A clean game: no mistake in 1 move." in player.line
    assert (player.engine.status, card.luck.text()) == (Status.WON, "No luck was needed.")
    assert not player.window.grab().isNull()


def test_roulette_and_automation(player):
    reviewed(player, lost(WALL, ("Ll", 0, 0), ("R", 1, 2), force_lose_on_flag_attempt=True))
    assert player.line.startswith("Lost by trying to flag")
    session = session_on(WALL)
    session.automate(0, flags=False, chords=True)
    Hand(session)("Ll", 0, 0)("R", 0, 2)
    reviewed(player, session.recording())
    says(player, "Wrong flag. The gold tile was provably safe.")


def test_v_reviews_the_last_game_and_the_hidden_card_is_a_click_away(launch):
    player = launch(stats_visible=False)
    player.lose()
    player.keys("V")
    player.qtbot.waitUntil(lambda: isinstance(player.model.mode, ReviewMode))
    QTest.mouseClick(player.model.mode.bar.summary, LEFT)
    assert player.model.mode.card.isVisible()
    assert not player.model.mode.bar.summary.isVisible()


def test_a_game_is_never_taken_by_surprise(player):
    request.start(player.window.context, blunders())
    player.start()
    player.qtbot.wait(100)
    assert (player.engine.status, player.window.findChild(QMessageBox)) == (Status.PLAYING, None)
    player.wait(10_000)
    for answer, is_review in ("Keep playing", False), ("Give up and review", True):
        request.start(player.window.context, blunders())
        player.qtbot.waitUntil(lambda: player.window.findChild(QMessageBox) is not None)
        buttons = player.window.findChild(QMessageBox).buttons()
        next(button for button in buttons if button.text() == answer).click()
        player.qtbot.waitUntil(lambda: player.window.findChild(QMessageBox) is None)
        assert isinstance(player.model.mode, ReviewMode) == is_review


def test_long_games_go_to_the_worker_and_huge_ones_are_refused(player):
    request.start(player.window.context, played(1, "Lost", Rules(101, 100, 2_000))[0])
    assert "too large to review" in player.line
    long = played(1, "Lost", Rules(40, 40, 300))[0]
    assert long.rules.size.tiles > LONG_TILES
    request.start(player.window.context, long)
    says(player, "Reviewing this long game")
    player.keys("F2")
    chart = reviewed(player, long._replace(uuid="later")).card.chart
    assert player.model.session.recording().uuid == "later"
    player.qtbot.waitUntil(lambda: chart.caption.startswith("No win"))


def test_the_best_is_of_the_category_or_else_of_the_size(player):
    plain, other = Rules(9, 9, 10), Rules(9, 9, 10, first_click_mode=FirstClick.OFF)
    assert best_other_game(player.data_dir, plain, "") is None
    wins = sorted((played(seed) for seed in range(3)), key=lambda game: game[1].time_ms)
    (imported, _), (first, one), (second, two) = wins
    save(player, imported._replace(origin="imported"), wins[0][1])
    save(player, second, two)
    save(player, first, one)
    for rules in (plain, other):
        best = best_other_game(player.data_dir, rules, "")
        assert (best.time_ms, best.pace[-1]) == (one.time_ms, (one.time_ms, one.total_3bv))
    assert best_other_game(player.data_dir, Rules(9, 9, 1), "") is None
    chart = reviewed(player, first).card.chart
    player.qtbot.waitUntil(lambda: bool(chart.caption))
    assert chart.caption == f"Your next best, {two.seconds:.2f}\u00a0s"
    assert not chart.grab().isNull()


def test_a_history_that_cannot_be_read_costs_only_the_comparison(player, monkeypatch):
    def fail(*_):
        raise StorageError("stats.db: it is damaged")

    monkeypatch.setattr(mode, "best_other_game", fail)
    chart = reviewed(player, blunders()).card.chart
    player.qtbot.waitUntil(lambda: "cannot be read" in chart.caption)


def test_the_history_reviews_a_daily(player):
    recording, measures = played(1)
    save(player, recording._replace(origin="daily"), measures)
    player.keys("Ctrl+L")
    page = player.window.history.window.games
    player.qtbot.waitUntil(lambda: page.model.is_complete and page.model.rowCount() == 1)
    page.table.selectRow(0)
    QTest.mouseClick(page.review, LEFT)
    player.qtbot.waitUntil(lambda: isinstance(player.model.mode, ReviewMode))
    assert player.model.session.recording().uuid == recording.uuid


def check_explanations(recording):
    found, numbers = review(recording), recording.layout.numbers
    told = [
        explanations.explain_hesitation(w, found.moves[w.move], recording.rules.size)
        for w in found.hesitations
    ]
    for move in found.moves:
        told.append(explanations.explain_move(move, recording.rules.size))
        assert Highlight.MOVE in told[-1][0].marks[move.click.tile]
    for stage in (stage for stages in told for stage in stages):
        assert "nan" not in stage.text
        for tile, mark in stage.marks.items():
            if mark & (Highlight.SAFE | Highlight.MINE):
                assert (numbers[tile] == MINE) == (Highlight.MINE in mark)


@pytest.mark.parametrize("seed", range(20))
def test_every_explanation_is_true_to_the_layout(seed):
    check_explanations(unruly_game(seed))
    check_explanations(played(seed, ("Won", "Lost")[seed % 2])[0])


def test_explanations_on_other_programs_replays(replays):
    for file in sorted(replays.glob("avf/[bi]*")):
        check_explanations(catalogue.read(file))


def test_on_a_board_that_pans_every_tile_that_is_spoken_of_is_in_view(launch, qtbot):
    player = launch(lock_tile_size=True, tile_size=48)
    navigator = reviewed(player, played(2, "Won", Rules(36, 40, 200))[0]).navigator
    view = player.view
    assert view.can_pan
    for move in navigator.stops[:12]:
        navigator.explain(move)
        qtbot.waitUntil(lambda: len(navigator.stage.text) > 20)
        player.window.resize(player.window.width(), player.window.height() - 10)
        QApplication.processEvents()
        points = [player.point(*divmod(tile, 40)).toPoint() for tile in player.model.highlights]
        spans = [max(axis) - min(axis) for axis in zip(*(p.toTuple() for p in points), strict=True)]
        is_compact = max(spans) < view.viewport().height() / 2
        assert all(map(view.viewport().rect().contains, points if is_compact else points[-1:]))


def test_guesses_are_blamed_only_once_their_kernels_are_ready(player):
    kernels = player.window.kernels
    kernels._ready.remove("guess")
    card = reviewed(player, lost(WEAK, ("Ll", 0, 0), ("Ll", 1, 3))).card
    assert (card.headline.text(), card.tally.text()) == ("Lost on a guess", "Weighing the guesses…")
    kernels.load_now()
    says(player, "Weak guess. Opening the gold tile had 50% risk.")
    assert (card.headline.text(), card.tally.text()) == (
        "Lost to a weak guess",
        "1 mistake in 2 moves",
    )
    assert card.counts[Rating.UNRATED_GUESS].isHidden()


def test_escape_goes_back_to_the_replay_or_else_to_a_new_game(player):
    recording = blunders()
    watch(player.window.context, recording)
    player.qtbot.waitUntil(lambda: not player.model.policy.is_live)
    player.model.mode.transport.pause()
    player.model.mode.transport.seek(1_500)
    reviewed(player, recording)
    player.keys("Esc")
    player.qtbot.waitUntil(lambda: not isinstance(player.model.mode, ReviewMode))
    assert (player.model.session.time_ms, player.model.mode.transport.is_playing) == (1_500, False)
    player.keys("F2")
    reviewed(player, recording)
    player.keys("Esc")
    assert (player.model.policy.is_live, player.engine.status) == (True, Status.READY)


def test_the_chart_is_as_high_as_this_boards_3bv(player):
    recording = blunders()
    chart = reviewed(player, recording).card.chart
    top = chart.point_of(0, recording.layout.total_3bv).y()
    chart.compare(Best(Rules(3, 4, 2), 900, [(0, 0), (900, 50)], False))
    assert chart.point_of(0, recording.layout.total_3bv).y() == top


def test_the_fewest_clicks_fill_in_and_lead_to_the_efficiency_view(player):
    recording = played(1)[0]
    card = reviewed(player, recording).card
    assert card.clicks.value.endswith(" / …")
    recording.layout.min_clicks = 12
    player.model.tick()
    assert card.clicks.value.endswith(" / 12")
    QTest.mouseClick(card.clicks, LEFT)
    player.qtbot.waitUntil(lambda: player.model.display.tag == "Efficiency")


def test_beside_a_beginner_board_the_card_has_tabs_and_does_not_scroll(player):
    hand = Hand(session_on(" ".join([".*......."] * 9)))("Ll", 0, 8)
    for row in range(3):
        hand.now += 3_000
        hand("Ll", row, 0)("Rr", 3 + row, 1)("Rr", 6 + row, 1)("Ll", row, 8)
    card = reviewed(player, hand("Ll", 0, 1).session.recording()).card
    assert len(card.waits) == 3
    for key, shown, hidden in ("N", card.clicks, card.chart), ("W", card.chart, card.clicks):
        player.keys(key)
        player.qtbot.wait(30)
        assert (card.tabs.isVisible(), shown.isVisible(), hidden.isVisible()) == (True, True, False)
        assert card.verticalScrollBar().maximum() == 0
    card.new_game.click()
    assert (player.model.policy.is_live, player.engine.status) == (True, Status.READY)


def test_beside_a_larger_board_the_card_shows_everything(player):
    card = reviewed(player, played(1, "Won", Rules(16, 16, 40))[0]).card
    player.qtbot.waitUntil(card.chart.isVisible)
    assert not card.tabs.isVisible()
    assert card.clicks.isVisible()
    assert card.new_game.isVisible()


def test_a_quick_first_click_on_a_certain_mine_is_no_clean_game():
    hand = Hand(session_on(WALL))("Ll", 0, 0)
    found = review(hand("Ll", 1, 2).session.recording())
    assert (found.loss.rating, found.luck) == (Rating.OPENING_GAMBLE, 0)
    assert words.tally(found) == "No other mistake in 2 moves"
