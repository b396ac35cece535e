"""The compact window, the switches in the header, and Classic's counters."""

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QToolTip

from bettermines.ui.window import led


def parts_shown(player):
    pane = player.pane
    parts = player.window.menuBar(), pane.status_bar, pane.dock, pane.header.mode
    return {part.isVisible() for part in (*parts, pane.header.switch)}


def test_it_has_only_counters_face_and_board_and_a_way_back(launch):
    player = launch(difficulty="expert", tile_size=16)
    full = player.window.size()
    player.keys("Ctrl+M")
    assert (parts_shown(player), player.window.size()) == ({False}, QSize(480 + 16, 256 + 48))
    player.quit()
    player = launch()
    player.keys("2")
    player.win()
    assert (parts_shown(player), player.window.size()) == ({False}, QSize(256 + 16, 256 + 48))
    player.keys("3")
    player.pane.header.menu_button.click()
    menu = player.window.compact.menu
    way_back, _separator, *menus = menu.actions()
    assert (menu.isVisible(), menus) == (True, player.window.menuBar().actions())
    assert way_back.text() == "Back to the full window\tCtrl+M"
    menu.close()
    way_back.trigger()
    assert (parts_shown(player), player.window.size()) == ({True}, full)


def test_it_shows_messages_and_gives_way_to_a_hint_or_a_review(launch):
    player = launch(compact_window=True, assists_accepted=True)
    size = player.window.size()
    player.keys("H")
    assert "Open a tile first" in QToolTip.text()
    player.start()
    player.keys("H")
    player.qtbot.waitUntil(lambda: parts_shown(player) == {True})
    player.lose()
    player.keys("F2")
    assert (parts_shown(player), player.window.size()) == ({False}, size)
    player.keys("V")
    player.qtbot.waitUntil(lambda: player.pane.bar is not None and player.pane.bar.isVisible())
    player.keys("F2")
    assert (parts_shown(player), player.window.size()) == ({False}, size)
    player.keys("Alt+V")
    assert player.window.compact.menu.activeAction().text() == "&View"
    player.window.compact.menu.close()


def test_the_mark_switch_can_be_hidden_and_its_key_still_works(player):
    player.preferences.update(mark_switch=False)
    player.keys("F2", "M")
    assert (player.pane.header.switch.isVisible(), player.engine.flag_mode) == (False, True)


def test_the_no_guess_switch_says_what_the_board_is(player):
    switch, item = player.window.no_guess, player.window.menus.actions["no_guess"]

    def ticks():
        player.window.menus.menus["Game &Mode"].aboutToShow.emit()
        return {switch.isChecked(), item.isChecked()}

    player.start()
    switch.click()
    assert (ticks(), player.line) == ({False}, "No-guess is on from the next game.")
    switch.click()
    assert (ticks(), player.line) == ({False}, "No-guess is off from the next game.")
    player.qtbot.waitUntil(lambda: player.window.storage.daily.is_loaded)
    player.window.daily.open(player.window.storage.daily.today(), "expert")
    player.qtbot.waitUntil(lambda: player.model.display.tag == "Daily")
    assert ticks() == {True}
    switch.click()
    assert (ticks(), player.preferences["no_guess"]) == ({True}, False)
    player.window.menus.actions["aim"].trigger()
    assert not switch.isVisible()


def test_classic_has_led_counters(launch):
    player = launch(theme="classic")

    def is_lit():
        image = player.pane.header.mines.grab().toImage()
        row = (image.pixelColor(x, image.height() // 2 - 5) for x in range(image.width()))
        return QColor(led.LIT) in row

    assert is_lit()
    player.preferences.update(theme="light")
    assert not is_lit()


def test_leds_can_be_painted_in_any_room(qapp, qtlog):
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        widths = [led.paint(painter, QRect(0, 0, room, 34), "12.3", True) for room in range(40)]
    assert min(widths) > 0
    assert not qtlog.records


@pytest.mark.parametrize(("digit", "count"), list(enumerate([6, 2, 5, 5, 4, 5, 6, 3, 7, 6])))
def test_each_digit_lights_its_usual_number_of_segments(qapp, digit, count):
    image = QImage(400, 100, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        width = led.paint(painter, QRect(0, 0, 400, 100), f"88{digit}", at_right=False)
    middles = [(26, 17), (26, 50), (26, 83), (10, 33), (42, 33), (10, 67), (42, 67)]
    lit = [image.pixelColor(width - 58 + x, y) == QColor(led.LIT) for x, y in middles]
    assert sum(lit) == count


def test_numbers_are_padded_to_three_places():
    texts = "7", "−4", "0.0", "1234.5", "1:05"
    assert list(map(led.padded, texts)) == ["007", "−04", "000.0", "1234.5", "1:05"]
