"""Every window fits a 1366x768 screen at each scale, and Ctrl+Q quits from it."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

import bettermines
from bettermines.ui.widgets import screens
from bettermines.ui.widgets.scroll_area import ScrollArea
from tests.ui.windows import OPENERS, cut_off, open_window, pages_of, settle

TASKBAR, FRAME = 48, (16, 40)
BASES = {"Dialog", "PagedDialog", "_ShareDialog"}


def test_every_dialog_class_is_opened_here_and_has_our_base():
    source = "".join(
        path.read_text(encoding="utf-8") for path in Path(bettermines.__file__).parent.rglob("*.py")
    )
    bases = dict(re.findall(r"^class (\w+)\(([\w.]+)", source, re.MULTILINE))
    qt = r"Q\w*(Dialog|MessageBox|Wizard)"

    def is_dialog(name):
        return bool(re.fullmatch(qt, name)) or (name in bases and is_dialog(bases[name]))

    assert set(filter(is_dialog, bases)) - BASES == set(OPENERS) - {"HistoryWindow", "QFileDialog"}
    assert {name for name in bases if re.fullmatch(qt, bases[name])} == {"Dialog", "MessageBox"}
    assert [made[0] for made in re.finditer(rf"\b{qt}\(", source)] == ["QFileDialog("]


def shown_part(widget):
    """What no scroll area hides of it, in its window."""
    part, window = QRect(widget.mapTo(widget.window(), QPoint()), widget.size()), widget.window()
    while widget is not window:
        widget = widget.parentWidget()
        part &= QRect(widget.mapTo(window, QPoint()), widget.size())
    return part


def hidden_by_tab(window):
    """The stops for Tab that are not scrolled into view: whole, or filling most of the height."""
    faults, seen = [], set()
    while window.focusNextChild() and (stop := window.focusWidget()) not in seen:
        seen.add(stop)
        if shown_part(stop).height() < min(stop.height(), window.height() // 4):
            faults.append(f"{type(stop).__name__} {stop.accessibleName()} has the focus unseen")
    return faults


def visible_windows():
    return [window for window in QApplication.topLevelWidgets() if window.isVisible()]


def fixed_buttons(window):
    scrolled = {b for area in window.findChildren(ScrollArea) for b in area.findChildren(QWidget)}
    return [b for b in window.findChildren(QPushButton) if b.isVisible() and b not in scrolled]


@pytest.mark.parametrize(
    ("percent", "points"), [(100, 9), (150, 9), (200, 9), (150, 16), (200, 16)]
)
def test_every_window_fits_and_quits(system_font, launch, monkeypatch, percent, points):
    width, height = 136_600 // percent, 76_800 // percent - TASKBAR
    room = QRect(0, 0, width - FRAME[0], height - FRAME[1])
    monkeypatch.setattr(screens, "room_for", lambda _window: QRect(room))
    system_font(points)
    player, faults = launch(), []
    for name in OPENERS:
        window = open_window(player, name)
        for page in pages_of(window):
            found = cut_off(window) + hidden_by_tab(window)
            if window.size().boundedTo(room.size()) != window.size():
                found.append(f"it is {window.size().toTuple()}")
            body = getattr(window, "body", None)
            if (percent, points) == (100, 9) and body and body.verticalScrollBar().maximum():
                found.append("it scrolls, though there is room")
            for button in fixed_buttons(window):
                if shown_part(button).size() != button.size():
                    found.append(f"{button.text()} is out of reach")
            faults += [f"{name}, page {page}: {fault}" for fault in found]
        player.qtbot.keySequence(window.focusWidget() or window, "Ctrl+Q")
        assert not visible_windows(), f"Ctrl+Q does not quit from {name}"
        player.window.show()
    assert not faults, "\n".join(faults)


def test_quitting_from_a_dialog_chooses_nothing_and_keeps_the_game(launch):
    player = launch(key_quit=["Ctrl+K"])
    player.start()
    player.wait(20_000)
    picture = player.picture
    open_window(player, "CustomBoardDialog")
    player.keys("Ctrl+Q")
    assert player.window.isVisible()
    player.keys("Ctrl+K")
    assert visible_windows() == []
    player.quit()
    again = launch()
    again.qtbot.waitUntil(lambda: again.engine.paused)
    again.keys("Esc")
    settle()
    assert again.picture == picture


def test_a_low_history_window_folds_its_filters_away(player):
    window = open_window(player, "HistoryWindow")
    window.show_games()
    assert window.filters.isVisible()
    window.resize(667, 296)
    settle()
    assert not window.filters.isVisible()
    window.filters.choose_imported()
    assert window.show_filters.text() == "Filters: on"
    window.show_filters.click()
    assert window.filters.isVisible()
