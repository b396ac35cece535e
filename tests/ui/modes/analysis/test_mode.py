"""The analysis board through the real window."""

import itertools
import random
import threading

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QScrollArea

from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.formats.positions import position_text
from bettermines.game.engine import Status
from bettermines.game.given_position import Edge
from bettermines.game.rules import Size
from bettermines.ui.modes.analysis import analyst as analyst_module
from bettermines.ui.modes.analysis.board_dialog import BoardDialog
from bettermines.ui.modes.replay.mode import watch
from bettermines.ui.modes.screenshot.dialog import ScreenshotDialog
from bettermines.ui.play.game_model import Highlight
from tests.boards import played
from tests.ui.modes.analysis.using import (
    ONE_TWO_ONE,
    asked,
    opened,
    percents,
    position_of,
    settled,
)
from tests.ui.windows import cut_off


def figures(mode):
    return [label.text() for label in mode.card.figures.values()]


def drop(player, data):
    """As a file manager does, which would rather move its file."""
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    event = QDropEvent(QPointF(9, 9), actions, data, *held)
    assert player.window.opener.can_open(data)
    player.window.dropEvent(event)
    assert (event.isAccepted(), event.dropAction()) == (True, Qt.DropAction.CopyAction)


def test_it_opens_empty_and_is_edited_by_mouse_and_keys(launch):
    player = launch(difficulty="beginner", stats_visible=False)
    player.keys("A")
    mode = settled(player)
    assert (mode.card.headline.text(), mode.card.isVisible()) == ("Set up a position", True)
    assert player.window.width() >= mode.bar.sizeHint().width()
    player.mouse("L", 0, 0)
    player.mouse("-", 0, 1)
    player.mouse("-l", 0, 2)
    player.mouse("Rr", 1, 1)
    assert player.picture.startswith("111###### #F####### #")
    player.keys("Ctrl+Z", "Ctrl+Z")
    assert mode.document.is_empty
    player.keys("Ctrl+Y", "Left", "Down", "3", "2", "F", "0", "Backspace", "Up", "Up", "8")
    assert player.picture.startswith("1118##### ######### 32F###### #")
    player.keys("Left", "Delete", "Ctrl+Z", "Ctrl+Shift+Z")
    mode.bar.tools[4].click()
    player.mouse("Ll", 8, 8)
    assert (player.picture[:5], player.picture[-2:]) == ("111##", "#4")
    assert player.pane.header.mines.text == "9"
    before = player.picture
    player.keys("F2")
    assert (player.pane.dock.isVisible(), player.view.item.cursor_tile) == (False, None)
    player.keys("A")
    assert player.picture == before


def test_it_shows_the_findings_and_the_reasons(player):
    mode = opened(player)
    assert percents(player)[:10] == [20] * 5 + [0, 100, 0, 100, 0]
    assert (mode.card.headline.text(), figures(mode)[:3]) == (
        "3 tiles are safe",
        ["3", "2", "safe"],
    )
    analyst = asked(player, 1, 1)
    while "Next step" in player.offers:
        player.take("Next step")
    assert (player.model.highlights[6], percents(player)) == (Highlight.MINE, None)
    assert analyst.stages[-1].text in player.line
    player.keys("Esc")
    assert (player.model.highlights, percents(player)[6]) == ({}, 100)
    asked(player, 0, 0)
    assert "20%" in player.line
    player.keys("H")
    player.qtbot.waitUntil(lambda: analyst.is_proof)
    assert analyst.tile == analyst.found.best_move == player.view.item.cursor_tile


def test_a_flag_is_an_opinion_and_a_conflict_is_ringed(player):
    mode = opened(player, "##### F#### 11211")
    assert (percents(player)[5], mode.card.remarks.text()) == (0, "1 flag is on a safe tile.")
    opened(player, "#### #### 0#3# 0###", 5)
    assert not mode.analyst.found.conflict
    opened(player, "01## 00## #### ###1", 5)
    assert mode.card.headline.text() == "This position is impossible"
    assert (player.model.highlights.keys(), percents(player)) == ({1, 5}, None)
    assert not mode.card.play.isEnabled()


def test_a_move_is_tried_and_taken_back(player):
    mode = opened(player)
    asked(player, 1, 0)
    shown = [button for button in mode.card.outcomes.buttons if button.isVisible()]
    # Besides the mine to its right, it touches two of the five tiles that share one mine.
    assert [button.text() for button in shown] == ["60%", "40%"]
    shown[1].click()
    settled(player)
    assert (player.picture, percents(player)[:5]) == ("##### 2#### 11211", [50, 50, 0, 0, 0])
    assert player.model.highlights == {5: Highlight.MOVE}
    player.mouse("Rr", 1, 1)
    mode.card.take_back.click()
    settled(player)
    assert (player.picture, mode.card.take_back.isVisible()) == ("##### #F### 11211", False)


def test_every_edit_gets_the_chances_of_brute_force(player):
    mode, rng, size = opened(player, "#### #### ###1", 3), random.Random(1), Size(3, 4, 3)
    for _ in range(12):
        for _ in range(rng.randint(1, 3)):  # Without waiting for the ones before.
            face = rng.choice((1, 1, 2, COVERED, COVERED, COVERED, FLAG))
            mode.document.set_tile(rng.randrange(11), face)
        tiles = settled(player).document.position.tiles
        covered = [tile for tile, face in enumerate(tiles) if face >= COVERED]
        layouts = [
            mines
            for mines in map(set, itertools.combinations(covered, 3))
            if all(len(mines & {*size.around(t)}) == tiles[t] for t in {*range(12)} - {*covered})
        ]
        assert bool(mode.analyst.found.conflict) == (not layouts)
        for tile in covered if layouts else ():
            exact = 100 * sum(tile in mines for mines in layouts) / len(layouts)
            assert abs(percents(player)[tile] - exact) <= 0.5


def test_a_slow_analysis_is_cancelled_and_never_shown(player, monkeypatch):
    mode, real, jobs, go = opened(player), analyst_module.analyse, [], threading.Event()

    def slow(position, job, deep):
        jobs.append(job)
        go.wait()
        return real(position, deep=deep)

    monkeypatch.setattr(analyst_module, "analyse", slow)
    try:
        mode.document.set_tile(5, 1)
        assert percents(player) is None
        player.qtbot.waitUntil(lambda: bool(jobs) and mode.card.headline.text() == "Working…")
        mode.document.set_tile(5, 2)
        assert jobs[0].is_cancelled
    finally:
        go.set()
    settled(player)
    assert percents(player)[:5] == [50, 50, 0, 0, 0]


def test_the_size_the_total_and_the_edges_are_changed(player):
    mode = opened(player)
    mode.card.board.click()
    dialog = player.window.findChild(BoardDialog)
    dialog.mines.setValue(16)
    assert not dialog.ok.isEnabled()
    dialog.cols.setValue(3)
    dialog.rows.setValue(4)
    dialog.edges[Edge.RIGHT].setChecked(True)
    dialog.ok.click()
    assert settled(player).document.position == position_of("### ### 112 ###", None, Edge.RIGHT)
    assert (player.picture, player.pane.header.mines.text) == ("### ### 112 ###", "?")
    assert figures(mode)[3] == "not known"
    player.activate()
    player.keys("Ctrl+Z")
    assert (player.picture, player.model.mode) == (ONE_TWO_ONE, mode)


def test_the_chance_of_winning_a_fifty_fifty(player):
    mode = opened(player, "## 11", 1)
    assert (mode.card.headline.text(), figures(mode)[2:]) == ("You must guess", ["50% risk", "50%"])
    assert player.pane.probabilities.guesses.best in (0, 1)


def test_play_from_here_is_practice_that_is_not_kept(player):
    opened(player)
    player.keys("T")
    player.qtbot.waitUntil(lambda: player.engine.status is Status.PLAYING)
    numbers = player.engine.layout.numbers.tolist()
    assert (player.picture, numbers[6], numbers[8], numbers.count(MINE)) == (
        ONE_TWO_ONE,
        *(MINE, MINE, 3),
    )
    player.mouse("Ll", 1, 2)
    played = player.picture
    player.keys("A")
    assert settled(player).document.position == position_of(played, 3)
    player.take("Back to practice")
    player.mouse("Ll", 1, 1)
    assert player.engine.status is Status.LOST
    player.keys("V", "G", "T", "Ctrl+R")
    assert (player.picture, player.engine.layout.numbers.tolist()) == (ONE_TWO_ONE, numbers)
    player.take("Back to analysis")
    settled(player)
    assert player.picture == ONE_TWO_ONE
    player.quit()
    assert player.stored() == []


def test_positions_are_copied_pasted_opened_and_dropped(player, tmp_path):
    clipboard, position = QGuiApplication.clipboard(), position_of(ONE_TWO_ONE, 3)
    document = opened(player).document
    for command in ("copy_board", "copy_link"):
        player.window.menus.actions[command].trigger()
        assert ("analysis=" in clipboard.text()) == (command == "copy_link")
        document.clear()
        player.keys("F2", "Ctrl+V")
        assert settled(player).document.position == position
    path, data = tmp_path / "position.mine", QMimeData()
    path.write_text(position_text.write(position_of("## 11", 1)))
    data.setUrls([QUrl.fromLocalFile(str(path))])
    drop(player, data)
    player.qtbot.waitUntil(lambda: player.picture == "## 11")
    data = QMimeData()
    data.setText(position_text.link_to(position))
    drop(player, data)
    player.qtbot.waitUntil(lambda: player.picture == ONE_TWO_ONE)
    clipboard.setText(data.text()[:-3])
    player.keys("Ctrl+V")
    player.qtbot.waitUntil(lambda: player.line.startswith("That position cannot be read: "))
    assert player.picture == ONE_TWO_ONE


def test_a_picture_goes_through_the_screenshot_dialog(launch, tmp_path):
    player = launch(difficulty="beginner")
    player.start()
    expected, image = player.picture, player.view.grab().toImage()
    player.keys("F2")
    QGuiApplication.clipboard().setImage(image.convertToFormat(QImage.Format.Format_RGB32))
    player.keys("Ctrl+V")
    QGuiApplication.clipboard().clear()
    player.window.findChild(ScreenshotDialog).reject()
    assert player.model.policy.is_live
    image.save(str(tmp_path / "board.png"))
    player.window.opener.open_file(tmp_path / "board.png")
    player.qtbot.waitUntil(lambda: any(d.isVisible() for d in player.window.findChildren(QDialog)))
    [dialog] = [each for each in player.window.findChildren(QDialog) if each.isVisible()]
    player.qtbot.waitUntil(dialog.analyze.isEnabled)
    dialog.analyze.click()
    settled(player)
    assert player.picture == expected


def test_it_is_translated(pseudo_locale, launch):
    player = launch()
    player.keys("A")
    mode = settled(player)
    assert pseudo_locale.unmarked() == []
    opened(player, "##### F#### 11211", None)
    asked(player, 1, 0)
    mode.card.outcomes.buttons[0].click()
    settled(player)
    asked(player, 0, 0)
    assert pseudo_locale.unmarked() == []
    opened(player, "03 00", 1)
    mode.card.board.click()
    assert pseudo_locale.unmarked() == []


def test_the_buttons_and_the_numbers_to_try_are_in_view_on_a_small_board(player):
    card = opened(player, "#33# #### 3###", 6).card

    def is_in_view(widget):
        return widget.visibleRegion().boundingRect() == widget.rect()

    asked(player, 2, 3)
    player.qtbot.waitUntil(lambda: is_in_view(card.outcomes))
    assert all(map(is_in_view, (card.board, card.load, card.copy, card.play)))


def test_a_replay_comes_back_at_its_speed(player):
    watch(player.window.context, played(1)[0])
    player.qtbot.waitUntil(lambda: player.model.policy.is_replay)
    player.keys("Right", "Up", "Up", "A")
    settled(player)
    player.take("Back to replay")
    assert player.model.mode.transport.speed == 4


def test_the_card_does_not_scroll_beside_a_beginner_board(player):
    player.keys("A")
    card = settled(player).card
    bar = card.findChild(QScrollArea).verticalScrollBar()
    for keys in ((), ("Down", "Down", "1", "Down", "2"), ("Space",), ("Tab", "Tab", "Return")):
        player.keys(*keys)
        settled(player)
        if "Space" in keys:
            player.qtbot.waitUntil(card.outcomes.buttons[6].isVisible)
        assert (cut_off(card), bar.maximum()) == ([], 0), keys
    assert (card.headline.isVisible(), card.take_back.isVisible()) == (True, True)


def test_escape_leaves_for_a_new_game_and_the_position_is_kept(player):
    opened(player)
    asked(player, 0, 0)
    player.keys("Esc")
    assert player.picture == ONE_TWO_ONE
    player.keys("Esc")
    assert player.model.policy.is_live
    player.keys("A")
    settled(player)
    assert player.picture == ONE_TWO_ONE
