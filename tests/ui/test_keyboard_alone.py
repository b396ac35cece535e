"""What the mouse can reach, Tab can."""

from collections import Counter

import pytest
import shiboken6
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QLabel, QWidget

from bettermines.ui.board.keyboard import Keyboard
from bettermines.ui.modes.replay.mode import watch
from tests.boards import played
from tests.ui.windows import OPENERS, open_window, pages_of


def tab_to(player, widget):
    for _ in range(30):
        if widget.hasFocus():
            return
        player.keys("Tab")
    raise AssertionError(f"Tab never reaches {widget}")


def test_a_button_under_the_board_gives_the_keys_back(player):
    player.win()
    tab_to(player, player.pane.status_bar.row.buttons["New game"])
    player.keys("Space")
    assert (player.engine.is_over, player.view.hasFocus()) == (False, True)


def test_stats_are_moved_and_undocked(player):
    tab_to(player, player.pane.dock.table)
    before = [row.label for row in player.pane.stats.rows]
    player.keys("Down", "Alt+Down", "Alt+Down")
    assert [row.label for row in player.pane.stats.rows][1:4] == [*before[2:4], before[1]]
    player.window.menus.actions["undock_stats"].trigger()
    assert player.pane.dock.isFloating()


def test_a_replay_is_wound_and_has_no_cursor(player):
    player.keys("Up")
    watch(player.window.context, played(1)[0])
    player.qtbot.waitUntil(lambda: not player.model.policy.is_live)
    tab_to(player, player.pane.bar.timeline)
    player.keys("End")
    assert (player.engine.is_over, player.view.item.cursor_tile) == (True, None)


def test_enter_presses_the_button_in_focus(player):
    player.keys("F1")
    dialog = player.window.findChild(QDialog)
    close = next(b for b in dialog.findChildren(QAbstractButton) if b.text() == "Close")
    close.setFocus()
    QTest.keyClick(close, Qt.Key.Key_Return)
    assert dialog.isHidden()


@pytest.mark.parametrize(
    "command", ["settings", "how_to_play", "custom", "daily", "replays", "lab", "aim", "review"]
)
def test_every_control_that_takes_the_focus_has_a_name(player, command):
    player.lose()
    player.window.menus.actions[command].trigger()
    player.qtbot.wait(150)
    buddies = {label.buddy() for label in player.window.findChildren(QLabel)}
    for widget in player.window.findChildren(QWidget):
        takes_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        is_part = widget.focusProxy() or widget.objectName().startswith("qt_")
        if widget.isVisible() and takes_tab and not is_part:
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            assert text or widget.accessibleName() or widget in buddies, (widget, widget.parent())


def test_the_board_may_lose_the_focus_after_its_model_is_destroyed(player, monkeypatch):
    """Qt destroys a window's children one by one, and an exception there crashes PySide."""
    keyboard, model = player.window.findChild(Keyboard), QObject()
    model.send = lambda _kind: model.deleteLater()
    shiboken6.delete(model)
    with monkeypatch.context() as patch:
        patch.setattr(keyboard, "_model", model)
        assert keyboard.eventFilter(player.view, QFocusEvent(QEvent.Type.FocusOut)) is False


def test_escape_goes_back_to_the_board_before_it_pauses(player):
    player.start()
    player.keys("Up", "Tab")
    assert (player.view.hasFocus(), player.view.item.is_cursor_hidden) == (False, True)
    player.keys("Esc")
    assert (player.view.hasFocus(), player.view.item.is_cursor_hidden) == (True, False)
    assert not player.engine.paused
    player.keys("Esc")
    assert player.engine.paused


def test_the_board_is_ringed_when_the_focus_comes_back_until_the_next_key(player):
    focus = player.window.keyboard.focus
    assert focus.ring is None
    player.keys("Tab", "Shift+Tab")
    assert focus.ring.isVisible()
    player.keys("Up")
    assert focus.ring is None


def test_enter_presses_the_button_in_focus_and_not_the_modes_own_key(player):
    player.window.menus.actions["lessons"].trigger()
    player.qtbot.waitUntil(lambda: "Leave" in player.offers)
    tab_to(player, player.pane.status_bar.row.buttons["Leave"])
    player.keys("Return")
    assert player.model.policy.name == "classic"


def test_tab_goes_from_the_top_down_whenever_the_controls_were_made(player):
    player.win()
    watch(player.window.context, played(1)[0])
    player.qtbot.waitUntil(lambda: not player.model.policy.is_live)
    parts, visited = [player.pane.dock, player.pane.bar, player.pane.status_bar], []
    player.keys("Tab")
    while (stop := player.window.focusWidget()) is not player.view:
        visited += [place for place, part in enumerate(parts) if part.isAncestorOf(stop)]
        player.keys("Tab")
    assert (visited, set(visited)) == (sorted(visited), {0, 1, 2})


def unseen_focus(window):
    """The stops for Tab that look the same with the focus as without."""
    faults, seen = [], set()
    while window.focusNextChild() and (stop := window.focusWidget()) not in seen:
        seen.add(stop)
        focused = stop.grab().toImage()
        stop.clearFocus()
        if stop.grab().toImage() == focused:
            faults.append(f"{type(stop).__name__} {stop.accessibleName()} does not show the focus")
        stop.setFocus()
    return faults


def shared_mnemonics(window):
    texts = [w.text() for w in window.findChildren(QAbstractButton) if w.isVisible()]
    texts += [w.text() for w in window.findChildren(QLabel) if w.isVisible() and w.buddy()]
    keys = Counter(QKeySequence.mnemonic(text).toString() for text in texts)
    return [f"{key} is used twice" for key, count in keys.items() if key and count > 1]


def test_every_window_shows_its_focus_has_distinct_mnemonics_and_closes_on_escape(player):
    faults = []
    for name in OPENERS:
        window = open_window(player, name)
        for page in pages_of(window):
            found = unseen_focus(window) + shared_mnemonics(window)
            faults += [f"{name}, page {page}: {fault}" for fault in found]
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Escape)
        if shiboken6.isValid(window) and window.isVisible():
            faults.append(f"{name} stays open")
            window.close()
    assert not faults, "\n".join(faults)


def test_a_list_of_ticks_shows_which_row_the_keys_are_on(player):
    names = open_window(player, "NamesDialog").names.list
    names.setFocus()
    before = names.grab().toImage()
    player.keys("Down")
    assert names.grab().toImage() != before
