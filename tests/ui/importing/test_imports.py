import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QComboBox, QFileDialog, QMessageBox

from bettermines import paths
from bettermines.formats import catalogue
from bettermines.game.board_code import read_code_or_seed
from bettermines.game.rules import Rules
from bettermines.storage.history import traces
from tests.boards import played
from tests.databases import execute, locked
from tests.formats import made
from tests.formats.made_sets import evfs, game, zipped


def fill(folder, count):
    folder.mkdir()
    for seed in range(count):
        game = played(seed)[0]._replace(player="<b>Ann</b>")
        (folder / f"{seed:03}.evf").write_bytes(catalogue.encode(game, Path("x.evf")))
    return folder


def drop(player, *files):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(file) for file in files])
    held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    player.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *held))


def opened(player, file, data):
    file.write_bytes(data)
    drop(player, file)
    player.qtbot.waitUntil(lambda: not player.window.controller.is_loading)


def ended(player):
    dialog = player.window.imports.dialog
    player.qtbot.waitUntil(lambda: dialog.run.is_over)
    return dialog


def test_another_programs_replay_opens_under_its_players_name(player, tmp_path):
    opened(player, tmp_path / "game.JSON", made.avf())
    assert player.line.startswith(f"{made.NAME} · Replay of 3 Sep 2025")
    player.model.mode.transport.seek(9_999)
    assert (player.picture, player.stored()) == (made.FINAL, [])
    player.keys("Ctrl+O")
    kinds = player.window.findChild(QFileDialog).nameFilters()[0]
    assert all(f"*{suffix}" in kinds for suffix in (*catalogue.SUFFIXES, ".json"))


def test_a_set_of_one_game_opens_it(player, tmp_path):
    opened(player, tmp_path / "a.zip", zipped({"README": b"Mine", "a.avf": made.avf()}))
    assert player.line.startswith(f"{made.NAME} · Replay of 3 Sep 2025")


def test_a_set_of_several_games_offers_the_import(player, tmp_path):
    session = evfs({str(seed): game(seed) for seed in range(20)})
    opened(player, tmp_path / "a.zip", zipped({"s.evfs": session, "b.avf": b"", "c.png": b"c"}))
    player.window.findChild(QMessageBox).defaultButton().click()
    dialog = ended(player)
    assert (dialog.headline.text(), len(player.stored())) == ("Imported 20 games", 20)
    assert (dialog.bar.value(), dialog.bar.maximum()) == (22, 22)
    assert dialog.failures.toPlainText() == f"{tmp_path / 'a.zip'}/b.avf: it is empty"


def test_a_cancelled_import_of_a_set_keeps_what_was_done(player, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({f"{seed}.evf": game(seed) for seed in range(40)}))
    player.window.imports.start([tmp_path / "a.zip"])
    run = player.window.imports.dialog.run
    run.changed.connect(lambda: run.done and run.cancel())
    assert ended(player).headline.text() == f"Cancelled after {run.done} of 40 files"
    assert 0 < len(player.stored()) == run.done < 40
    player.window.imports.start([tmp_path / "a.zip"])
    ended(player)
    assert len(player.stored()) == 40


def test_a_rar_is_named_as_such(player, tmp_path):
    opened(player, tmp_path / "a.rar", b"Rar!\x1a\x07\0")
    assert "a RAR archive; unpack it" in player.window.findChild(QMessageBox).informativeText()


@pytest.mark.parametrize("data", [made.mbf(), b"\5\3\0\0"])
def test_a_board_opens_to_be_played_copied_and_retried(player, tmp_path, data):
    opened(player, tmp_path / "board.abf", data)
    for _ in range(2):
        player.keys("Ctrl+C")
        code = read_code_or_seed(QGuiApplication.clipboard().text())
        assert (code.size, code.packed) == ((3, 5, data[3]), b"\x08\x10" if data[3] else b"\0\0")
        player.keys("Ctrl+R", "Ctrl+R")
        player.mouse("Ll", 1, 2)
        player.qtbot.waitUntil(lambda: player.engine.counters.tiles_revealed > 0)
        assert (player.engine.is_over, player.model.session.origin) == (not data[3], "seeded")


def test_a_board_as_text_opens_to_be_played(player, tmp_path):
    opened(player, tmp_path / "a.board", made.mbf().hex(" ").encode())
    player.keys("Ctrl+C")
    code = read_code_or_seed(QGuiApplication.clipboard().text())
    assert (code.size, code.packed) == ((3, 5, 2), b"\x08\x10")


def test_a_dropped_folder_is_imported_and_shown_in_the_library(player, qtbot, tmp_path):
    folder = fill(tmp_path / "replays", 20)
    (folder / "empty.rmv").touch()
    drop(player, folder)
    qtbot.waitUntil(lambda: player.window.findChild(QMessageBox) is not None)
    player.window.findChild(QMessageBox).defaultButton().click()
    dialog = ended(player)
    assert dialog.headline.text() == "Imported 20 games"
    assert dialog.failures.toPlainText().splitlines()[-1] == f"{folder / 'empty.rmv'}: it is empty"
    stored = [row["uuid"] for row in player.stored()]
    qtbot.waitUntil(lambda: len(traces.uuids_with_trace(player.data_dir, stored)) == 20)
    assert not any(player.window.storage.totals.totals.values.values())
    dialog.show_games.click()
    library = player.window.history.window
    model = library.games.model
    qtbot.waitUntil(lambda: model.is_complete and model.game(19) is not None)
    assert model.index(0, model.columnCount() - 2).data() == "<b>Ann</b>"

    library.games.replays._save(catalogue.read(folder / "000.evf"), tmp_path / "out.rawvf")
    qtbot.waitUntil((tmp_path / "out.rawvf").exists)
    drop(player, tmp_path / "out.rawvf", folder / "001.evf")
    player.window.findChildren(QMessageBox)[-1].defaultButton().click()
    assert ended(player).counts.text() == "0 added, 2 already in the history"


def test_cancelling_a_locked_history_and_quitting_each_keep_what_was_done(player, qtbot, tmp_path):
    folder, imports = fill(tmp_path / "replays", 100), player.window.imports
    player.window.menus.actions["replays"].trigger()
    games = player.window.history.window.games
    qtbot.waitUntil(games.first_import.isVisible)
    games.first_import.click()
    chooser = answer(player, "In a folder…")
    assert chooser.fileMode() == QFileDialog.FileMode.Directory
    chooser.fileSelected.emit(str(folder))
    chooser.reject()
    dialog = imports.dialog
    dialog.run.changed.connect(
        lambda: dialog.run.done and not dialog.run.is_over and dialog.button.click()
    )
    added = ended(player).run.counts.added
    assert dialog.headline.text() == f"Cancelled after {added} of 100 files"
    assert 0 < len(player.stored()) == added < 100

    path = paths.database_file(player.data_dir)
    with locked(path):
        imports.start([folder])
        assert "locked" in ended(player).note.text()

    imports.start([folder])
    qtbot.waitUntil(lambda: imports.dialog.run.counts.added > 0)
    keeper = player.window.storage.writer.history_writer
    player.quit()
    assert not keeper.has_work_left
    assert execute(path, "PRAGMA integrity_check") == [("ok",)]
    stored = [row["uuid"] for row in player.stored()]
    assert added < len(stored) == len(traces.uuids_with_trace(player.data_dir, stored))


def answer(player, text):
    """Say where the replays are, and return the dialog that then opens."""
    box = player.window.findChildren(QMessageBox)[-1]
    next(button for button in box.buttons() if button.text() == text).click()
    return player.window.findChild(QFileDialog)


def test_replays_are_chosen_as_a_zip_or_as_files_too(player, tmp_path):
    player.window.imports.choose_replays()
    assert answer(player, "Cancel") is None
    files = sorted(fill(tmp_path / "replays", 3).iterdir())
    shutil.make_archive(tmp_path / "all", "zip", tmp_path / "replays", files.pop().name)
    player.window.imports.choose_replays()
    chooser = answer(player, "In a zip or files…")
    assert chooser.fileMode() == QFileDialog.FileMode.ExistingFiles
    chooser.filesSelected.emit([str(file) for file in (*files, tmp_path / "all.zip")])
    chooser.reject()
    assert ended(player).headline.text() == "Imported 3 games"


def test_a_game_that_a_format_cannot_hold_is_refused_with_the_reason(player, qtbot, tmp_path):
    player.window.menus.actions["replays"].trigger()
    library = player.window.history.window
    library.games.replays._save(played(1, "Lost", Rules(2, 300, 99))[0], tmp_path / "wide.evf")
    qtbot.waitUntil(lambda: library.findChild(QMessageBox) is not None)
    assert "up to 255 tiles" in library.findChild(QMessageBox).informativeText()
    assert not (tmp_path / "wide.evf").exists()


def test_choosing_a_format_changes_the_name_of_the_export(player):
    player.window.menus.actions["replays"].trigger()
    library = player.window.history.window
    library.games.replays._ask_where(played(1)[0])
    dialog = library.findChild(QFileDialog)
    kinds = dialog.findChild(QComboBox, "fileTypeCombo")
    for place, each in reversed(list(enumerate((".bmrp", ".rawvf", ".evf", ".mbf")))):
        kinds.setCurrentIndex(place)
        kinds.activated.emit(place)
        assert Path(dialog.selectedFiles()[0]).suffix == each
    dialog.reject()


def test_an_import_leaves_nothing_behind(player, tmp_path):
    (tmp_path / "in").mkdir()
    player.window.imports.start([tmp_path / "in"])
    player.window.imports.stop()
    player.qtbot.waitUntil(lambda: not player.window.imports.children())
