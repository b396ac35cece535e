"""The first launch."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from bettermines import paths
from bettermines.settings import PRESETS
from bettermines.ui.app import main
from bettermines.ui.app.first_launch import first_settings

CHOICES = ["I'm new", "I know the game", "I play ranked"]


@pytest.fixture
def launch(launch, monkeypatch):
    """As the program does, it finds out whether this is the first launch."""
    open_window = main.open_window
    monkeypatch.setattr(
        main,
        "open_window",
        lambda folder, *rest: open_window(folder, *rest, first_settings(folder, None)),
    )
    return launch


def has_preset(player, name):
    return all(player.preferences[key] == value for key, value in PRESETS[name].items())


def stats_shown(player):
    stats = player.pane.stats
    return " ".join(stats.index(row, 0).data() for row in range(stats.rowCount()))


def test_the_board_can_be_played_at_once_and_nothing_needs_explaining(launch):
    player = launch()
    assert (list(player.offers), QApplication.activeModalWidget()) == (CHOICES, None)
    assert player.line.startswith("Open every tile that hides no mine.")
    size = player.window.size()
    player.start()
    assert list(player.offers) == ["Hint"]
    player.keys("F2")
    assert set(player.offers) == set(CHOICES)
    player.win()
    popup = player.window.record_popup
    player.qtbot.waitUntil(popup.isVisible)
    on_screen = " ".join([player.line, stats_shown(player), *popup.lines])
    assert ("Time" in on_screen, "3BV" in on_screen, "IOE" in on_screen) == (True, False, False)
    player.keys("F2")
    assert (player.offers, player.window.size()) == ({}, size)


def test_it_asks_again_until_it_is_answered(launch):
    launch().quit()
    player = launch()
    player.take("I know the game")
    assert (has_preset(player, "Casual"), player.offers) == (True, {})
    player.quit()
    player = launch()
    player.start()
    assert (has_preset(player, "Casual"), player.offers) == (True, {})


def test_a_newcomer_starts_the_course_and_keeps_a_hint_button(launch):
    player = launch()
    player.take("I'm new")
    player.qtbot.waitUntil(lambda: player.model.policy.name == "lessons")
    player.preferences.update(assists_accepted=True)
    player.keys("1")
    player.start()
    player.take("Hint")
    player.qtbot.waitUntil(lambda: bool(player.model.highlights))
    assert (has_preset(player, "Newcomer"), "Hint" in player.offers) == (True, False)


def test_a_ranked_player_gets_competitive_and_the_import(launch):
    player = launch()
    player.take("I play ranked")
    assert (has_preset(player, "Competitive"), player.engine.rules.size) == (True, (8, 8, 10))
    player.take("Import replays…")
    [dialog] = [each for each in player.window.findChildren(QDialog) if each.isVisible()]
    assert (dialog.text(), player.offers) == ("Where are your replays?", {})


@pytest.mark.parametrize("file", [paths.settings_file, paths.database_file, paths.backup_dir])
def test_an_upgrade_is_not_asked(tmp_path, file):
    paths.lock_file(tmp_path).touch()
    assert first_settings(tmp_path, None)["show_welcome"]
    file(tmp_path).touch()
    assert first_settings(tmp_path, None) == {}


def test_nor_is_a_player_whose_history_is_about_to_move_in(tmp_path):
    assert first_settings(tmp_path / "new", tmp_path)["show_welcome"]
    paths.database_file(tmp_path).touch()
    assert first_settings(tmp_path / "new", tmp_path) == {}


def test_it_is_translated(pseudo_locale, launch):
    player = launch()
    assert pseudo_locale.unmarked() == []
    list(player.offers.values())[-1]()
    assert (len(player.offers), pseudo_locale.unmarked()) == (2, [])
    player.keys("Ctrl+M")
    player.window.compact.menu.aboutToShow.emit()
    assert pseudo_locale.unmarked() == []
