import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from bettermines.game.engine import Status
from bettermines.game.variants.lab import Setup
from bettermines.ui.modes import lab
from bettermines.ui.modes.lab.dialog import SetupDialog

SAMPLES = Path(__file__).parents[2] / "fixtures" / "lab"
LEFT_AFTER_OPENING = (2, 0), (3, 1), (4, 1), (5, 0), (5, 1), (5, 4), (5, 5), (5, 6)


def showing(player, kind):
    def found():
        return [child for child in player.window.findChildren(kind) if child.isVisible()]

    player.qtbot.waitUntil(lambda: bool(found()))
    return found()[0]


def click(button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def fill(dialog, *values):
    for field, value in zip(
        (dialog.rows, dialog.cols, dialog.mines, dialog.seed), values, strict=True
    ):
        field.selectAll()
        QTest.keyClicks(field, str(value))


def begin(player, values=(6, 7, 6, 2024)):
    """The board that tests/game/test_lab.py draws, if the first reveal is on row 2, column 3."""
    lab.start(player.window.context)
    dialog = showing(player, SetupDialog)
    fill(dialog, *values)
    click(dialog.play)
    player.activate()
    return player.pane.bar


def pick(player, path):
    dialog = showing(player, QFileDialog)
    dialog.hide()  # Or it would keep the name that it suggests.
    dialog.selectFile(str(path))
    dialog.accept()
    player.activate()


def written(player, path):
    pick(player, path)
    player.qtbot.waitUntil(lambda: player.line == f"Saved {path.name}")
    return path.read_text()


def test_a_game_is_played_by_its_own_rules_whatever_the_settings(launch):
    own = {"flags_enabled": False, "question_marks": False, "first_click_mode": 2, "no_guess": True}
    player = launch(**own, auto_flag=True, auto_chord=True, chord_left_click=True)
    bar = begin(player)
    assert "seed" in player.line
    assert bar.seed.text() == "Seed 2024"
    player.mouse("RrLl", 0, 0)
    assert player.engine.status is Status.READY
    player.mouse("Ll", 2, 3)
    assert player.picture == "F000000 1110000 ##10000 ##10011 ##2211# #######"

    def by_key():
        player.mouse("-", 0, 0)
        player.keys("F")

    def in_mark_mode():
        click(player.pane.header.switch.mark)
        player.mouse("Ll", 0, 0)
        click(player.pane.header.switch.reveal)

    for mark in (lambda: player.mouse("Rr", 0, 0), by_key, in_mark_mode):
        for face in "?#F":
            mark()
            assert player.picture[0] == face
    player.mouse("RrLl", 0, 0)
    assert not bar.board_item.isEnabled()
    assert "after a win or a loss" in bar.board_item.text()
    player.wait(2_500)
    for place in LEFT_AFTER_OPENING:
        player.mouse("Ll", *place)
    assert player.line.startswith("Won in 2.50")
    assert bar.board_item.isEnabled()
    assert player.pane.dock.card.steps[0] == ("21", "Reveal r6 c7", "1 opened")
    player.quit()
    assert player.stored() == []
    assert {key: player.preferences[key] for key in own} == own


def test_the_dialog_gives_the_limit_and_remembers_the_size(player):
    lab.start(player.window.context)
    dialog = showing(player, SetupDialog)
    for values, words in ((5, 5, 17, 1), "at most 16"), ((5, 5, 16, "1e3"), "whole number"):
        fill(dialog, *values)
        assert words in dialog.note.text()
        assert not dialog.play.isEnabled()
    click(dialog.draw)
    seed = int(dialog.seed.text())
    click(dialog.play)
    assert player.model.session.setup == Setup(5, 5, 16, seed)
    assert [player.preferences[f"lab_{key}"] for key in ("rows", "cols", "mines")] == [5, 5, 16]


def test_a_loss_shows_the_board_and_the_same_or_another_follows(player):
    bar = begin(player)
    player.mouse("Ll", 2, 3)
    player.mouse("Ll", 5, 2)
    assert player.picture.endswith("*32211* 12X*111")
    player.take("As I left it")
    assert player.picture.endswith("*#2211* ##X*###")
    player.keys("Ctrl+R")
    player.mouse("Ll", 0, 0)
    player.mouse("Ll", 2, 3)
    assert player.picture == "0000000 1110000 ##10000 ##10011 ##2211# #######"
    assert len(player.model.session.steps) == 1
    player.keys("F2")
    assert player.model.session.setup.size == (6, 7, 6)
    assert bar.seed.text() == f"Seed {player.model.session.seed}" != "Seed 2024"
    player.keys("1")
    assert player.pane.bar is player.pane.dock.card is None


def test_a_loaded_game_goes_on_and_is_saved_and_exported(player, tmp_path):
    lab.start(player.window.context)
    click(showing(player, SetupDialog).load)
    pick(player, SAMPLES / "playing_v1.json")
    player.qtbot.waitUntil(lambda: player.line.startswith("Loaded. 6 actions"))
    assert player.picture == "F000000 1110000 #F10000 #310011 ##2211# ######?"
    bar, folder = player.pane.bar, tmp_path / "out"
    folder.mkdir()
    player.wait(600)
    player.mouse("Ll", 5, 2)
    assert not list(folder.iterdir())
    click(bar.save)
    saved = json.loads(written(player, folder / "game.json"))
    assert saved["actions"][-1] == {"action": "reveal", "row": 6, "col": 3, "ms": 2_000}
    bar.menu.actions()[1].trigger()
    assert written(player, folder / "a.csv").endswith("7,2000,reveal,6,3,mine,0,lost\n")
    bar.board_item.trigger()
    assert written(player, folder / "b.csv") == (SAMPLES / "lost_board_v1.csv").read_text()
    assert len(list(folder.iterdir())) == 3


def test_a_finished_game_loads_finished_and_stays_out_of_the_history(player):
    lab.open_file(player.window.context, SAMPLES / "lost_v1.json")
    player.qtbot.waitUntil(lambda: player.engine.status is Status.LOST)
    assert player.pane.bar.board_item.isEnabled()
    player.quit()
    assert player.stored() == []


def test_a_refused_file_leaves_the_game_alone(player, tmp_path):
    player.start()
    session, path = player.model.session, tmp_path / "bad.json"
    path.write_text((SAMPLES / "playing_v1.json").read_text().replace("playing", "won"))
    lab.open_file(player.window.context, path)
    assert "bad.json: state.status" in showing(player, QMessageBox).informativeText()
    assert player.model.session is session
    assert session.engine.is_running


def test_a_failed_save_is_shown_and_spares_the_old_file(player, tmp_path):
    (tmp_path / "game.json").write_text("old")
    (tmp_path / "game.json.partial").mkdir()
    click(begin(player).save)
    dialog = showing(player, QFileDialog)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.hide()
    dialog.selectFile(str(tmp_path / "game.json"))
    dialog.accept()
    assert showing(player, QMessageBox).text() == "The file could not be written."
    assert (tmp_path / "game.json").read_text() == "old"


@pytest.mark.parametrize("has_stats", [False, True])
def test_the_bar_fits_the_smallest_board_with_the_longest_seed(launch, has_stats):
    player = launch(stats_visible=has_stats)
    bar = begin(player, (5, 5, 3, 2**32 - 1))
    player.qtbot.waitUntil(lambda: bar.width() == (504 if has_stats else 340))
    parts = [part for part in (bar.set_up, bar.seed, bar.save, bar.more) if part.isVisible()]
    assert any("4294967295" in part.text() for part in parts)
    widths = [part.sizeHint().width() for part in parts]
    player.qtbot.waitUntil(lambda: [part.width() for part in parts] == widths)
    assert bar.rect().contains(parts[-1].geometry())


def test_a_session_opens_as_any_file_does_whatever_its_name(player, tmp_path):
    (tmp_path / "game.bmrp").write_bytes(b"\xef\xbb\xbf" + (SAMPLES / "lost_v1.json").read_bytes())
    player.window.opener.open_file(tmp_path / "game.bmrp")
    player.qtbot.waitUntil(lambda: player.model.policy.name == "lab")
    assert player.engine.status is Status.LOST
