"""Saying which imports are one's own, and what the window then shows."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from bettermines.formats import catalogue
from bettermines.game.rules import Rules
from bettermines.settings import PRESETS, SETTINGS
from bettermines.stats.rules_offer import find_offer
from bettermines.stats.totals import Bests, Totals
from bettermines.ui.importing.names import NamesDialog
from tests.boards import played
from tests.ui.window.test_records import cells

ARBITER = Rules(8, 8, 10, first_click_mode=1)
NAMES = "Ann", "Ann", "<b>Bob</b>", ""


def imported(player, folder):
    folder.mkdir()
    for seed, name in enumerate(NAMES):
        game = played(seed, rules=ARBITER)[0]._replace(player=name)
        (folder / f"{seed}.evf").write_bytes(catalogue.encode(game, Path("x.evf")))
    player.window.imports.start([folder])
    names = player.window.imports.dialog.names
    player.qtbot.waitUntil(names.isVisible, timeout=30_000)
    return names


def click(names, x):
    QTest.mouseClick(names.list.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(x, 10))


def listed(names):
    return [(i.text(0), i.text(1), i.checkState(0) == Qt.CheckState.Checked) for i in names.items]


def test_a_name_is_claimed_its_rules_are_taken_and_it_is_given_up_again(player, tmp_path):
    names, note = imported(player, tmp_path / "games"), player.pane.dock.note
    others = [("Games with no name", "1 game", False), ("<b>Bob</b>", "1 game", False)]
    assert listed(names) == [("Ann", "2 games", False), *others]
    assert (names.offer.isVisible(), note.isVisible()) == (False, False)

    click(names, x=200)
    player.qtbot.waitUntil(names.offer.isVisible)
    assert names.offer.text.text().endswith("Beginner was 8×8, and now it is 9×9.")
    assert note.text.text().endswith("other rules: Beginner 8×8 · Start may be a number.")
    assert (note.isVisible(), note.button.text()) == (True, "Use the Competitive preset")
    assert cells(player, "Time")[1] == "–"

    note.button.click()
    fastest = min(played(seed, rules=ARBITER)[1].time_ms for seed in (0, 1))
    assert cells(player, "Time")[1] == f"{fastest / 1000:.2f}"
    assert (names.offer.isVisible(), note.isVisible()) == (False, False)
    assert player.window.storage.totals.variables()["alltime_total_games_won"] == 0

    player.window.imports.show_names()
    names = player.window.findChild(NamesDialog).names
    player.qtbot.waitUntil(names.list.isVisible)
    assert listed(names) == [("Ann", "2 games", True), *others]
    click(names, x=12)  # On the box itself.
    player.qtbot.waitUntil(lambda: cells(player, "Time")[1] == "–")


def test_claimed_games_lead_to_insights(player, tmp_path):
    names, dialog = imported(player, tmp_path / "games"), player.window.imports.dialog
    assert not dialog.insights.isVisible()
    click(names, x=200)
    assert dialog.insights.isVisible()
    dialog.insights.click()
    assert player.window.history.window.insights.isVisible()
    assert player.window.imports.dialog is None


def test_all_names_are_claimed_at_once_in_any_language(pseudo_locale, launch, tmp_path):
    player = launch()
    names, totals = imported(player, tmp_path / "games"), player.window.storage.totals
    names.all.click()
    player.qtbot.waitUntil(lambda: totals.totals.bests("8x8/10 first=1").imported_wins == 4)
    assert set(pseudo_locale.unmarked()) <= set(NAMES)


@pytest.mark.parametrize(
    ("settings", "wins", "preset", "changes"),
    [
        ({}, {}, None, None),
        ({}, {"30x16/99 first=1": 9}, "Competitive", {"first_click_mode": 1}),
        ({}, {"9x9/10 first=1": 9}, "", {"first_click_mode": 1}),
        ({}, {"30x16/99 first=1": 2, "30x16/99 first=0": 9}, None, None),
        ({}, {"30x16/99 first=1 mode=5": 9}, None, None),
        ({"first_click_mode": 1}, {"30x16/99 first=1": 9}, None, None),
        ({"expert_3bv_range": "100-150"}, {"30x16/99 first=0": 9}, None, None),
        (PRESETS["Competitive"], {"9x9/10 first=0": 9}, "Casual", {"first_click_mode": 0}),
        ({"no_guess": True}, {"8x8/10 first=1": 9}, "Competitive", {"no_guess": False}),
    ],
)
def test_rules_are_offered_only_if_they_match_more_imports(settings, wins, preset, changes):
    defaults = {key: setting.default for key, setting in SETTINGS.items()}
    totals = Totals(categories={name: Bests(imported_wins=n) for name, n in wins.items()})
    offer = find_offer(defaults | settings, totals)
    assert (offer and offer.preset) == preset
    if offer:
        assert changes.items() <= offer.changes.items()
        assert offer.differences
        assert find_offer(defaults | settings | offer.changes, totals) is None
