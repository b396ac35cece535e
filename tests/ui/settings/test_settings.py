import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from bettermines.commands import COMMANDS
from bettermines.settings import PAGES, PRESETS, SETTINGS, Formulas, Keys
from bettermines.ui.settings.dialog import SettingsDialog
from bettermines.ui.settings.key_bindings import KeyButton
from bettermines.ui.widgets import screens
from tests.ui.windows import open_window


@pytest.fixture
def dialog(player):
    player.keys("Ctrl+,")
    return player.window.findChild(SettingsDialog)


def rebind(dialog, command, slot, key, modifier=Qt.KeyboardModifier.NoModifier):
    dialog.pages.setCurrentRow(PAGES.index("Controls"))
    button = dialog.keys.buttons[command][slot]
    button.click()
    QTest.keyClick(button, key, modifier)


def test_every_setting_with_a_page_can_be_changed_there(dialog):
    plain = {k for k, s in SETTINGS.items() if s.page and not isinstance(s.kind, Keys | Formulas)}
    assert set(dialog.editors) == plain
    pages = [dialog.pages.item(row).text() for row in range(dialog.pages.count())]
    assert pages == [
        "Gameplay",
        "Modes",
        "Controls",
        "Appearance",
        "Sound",
        "Stats",
        "Custom Stats",
    ]


def test_tab_goes_from_the_pages_to_the_controls_of_the_page(dialog, qtbot):
    dialog.activateWindow()
    qtbot.waitUntil(dialog.pages.hasFocus)
    dialog.pages.setCurrentRow(PAGES.index("Appearance"))
    dialog.focusNextChild()
    assert dialog.editors["language"].hasFocus()


def test_a_rebound_key_works_at_once_and_the_old_one_does_not(player, dialog):
    rebind(dialog, "expert", 1, Qt.Key.Key_X)
    rebind(dialog, "right_button", 0, Qt.Key.Key_G)
    rebind(dialog, "quit", 1, Qt.Key.Key_Escape)
    rebind(dialog, "pause", 0, Qt.Key.Key_Backspace)
    assert (dialog.isVisible(), player.preferences["key_quit"]) == (True, ("Ctrl+Q",))
    dialog.close()
    player.activate()
    player.keys("E")
    assert player.engine.rules.size.difficulty == "Beginner"
    player.keys("X", "Up", "F", "G", "Esc")
    assert (player.engine.rules.size.difficulty, player.engine.flags) == ("Expert", 1)


def test_a_conflict_shows_on_both_commands_until_it_is_mended(player, dialog):
    rebind(dialog, "new_game", 1, Qt.Key.Key_S)
    faults = dialog.keys.faults
    assert faults["new_game"].text() == "S is also set for Stats."
    assert faults["stats"].text() == "S is taken by New game."
    rebind(dialog, "quit", 0, Qt.Key.Key_G, Qt.KeyboardModifier.AltModifier)
    assert faults["quit"].text() == "Alt+G opens the Game menu."
    dialog.keys.reset.click()
    assert not any(label.text() for label in faults.values())


def test_keys_typed_by_hand_are_forgiven_or_named(launch):
    player = launch(key_expert=["ctrl + e", "Bogus"])
    assert "“Bogus” is not a key" in player.line
    player.keys("Ctrl+E")
    assert player.engine.rules.size.difficulty == "Expert"


def test_the_competitive_preset(player, dialog):
    assert [name for name in PRESETS if dialog.presets[name].isChecked()] == ["Casual"]
    dialog.presets["Competitive"].click()
    rules = player.engine.rules
    assert (rules.size, rules.first_click_mode, rules.chord_left_click) == ((8, 8, 10), 1, False)
    assert "Ranked STNB" in [row.label for row in player.pane.stats.rows]
    assert dialog.editors["classic_beginner_8x8"].isChecked()
    assert [name for name in PRESETS if dialog.presets[name].isChecked()] == ["Competitive"]


def test_a_launch_warns_of_two_chosen_keys_that_clash_but_not_of_a_default_put_to_use(launch):
    first = launch(key_cursor_up=["W"], key_cursor_left=["H"])
    assert "Settings" not in first.line
    first.quit()
    assert "J is taken" in launch(key_cursor_up=["J"], key_cursor_left=["J"]).line


def test_the_table_of_keys_is_one_tab_stop_and_the_arrows_move_in_it(player, dialog, qtbot):
    dialog.activateWindow()
    qtbot.waitUntil(dialog.pages.hasFocus)
    dialog.pages.setCurrentRow(PAGES.index("Controls"))
    rows = list(dialog.keys.buttons.values())
    dialog.keys.reset.setFocus()
    player.keys("Tab", "Up", "Left")
    assert rows[0][0].hasFocus()
    player.keys("Right", "Right", *["Down"] * len(rows))
    assert rows[-1][1].hasFocus()
    assert not rows[-1][1].visibleRegion().isEmpty()
    player.keys("Home")
    assert rows[0][1].hasFocus()
    empty = next(row for name, row in dialog.keys.buttons.items() if not COMMANDS[name].keys)
    empty[1].setFocus()
    player.keys("Space", "J")
    assert (empty[0].text(), empty[0].hasFocus()) == ("J", True)
    player.keys("Tab")
    assert not dialog.keys.isAncestorOf(dialog.focusWidget())


def test_the_table_of_keys_waits_for_its_page(dialog):
    """A screen reader is told of every widget that is made."""
    assert len(dialog.keys.findChildren(QWidget)) < 10
    for page in ("Controls", "Sound", "Controls"):
        dialog.pages.setCurrentRow(PAGES.index(page))
    assert dialog.keys.buttons["hint"][0].isVisible()
    assert len(dialog.keys.findChildren(KeyButton)) == 2 * len(COMMANDS)


def test_a_narrow_screen_has_the_pages_in_a_drop_down(player, monkeypatch):
    monkeypatch.setattr(screens, "room_for", lambda _window: QRect(0, 0, 480, 600))
    dialog = open_window(player, "SettingsDialog")
    player.keys("Down", "Down")
    assert (dialog.pages.isVisible(), dialog.keys.isVisible()) == (False, True)
