from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from bettermines.game.playback import Playback
from bettermines.settings import PRESETS
from bettermines.stats.catalogue import STATS
from bettermines.ui.board.painting import BoardPainter
from bettermines.ui.modes.replay import mode as replay
from bettermines.ui.stats.model import StatsModel
from bettermines.ui.widgets import screens
from tests.boards import played


def table(player):
    model = player.pane.dock.table.model()
    rows = range(model.rowCount())
    return {model.index(row, 0).data(): model.index(row, 1).data() for row in rows}


def choose(player, label, category=None):
    menu = player.pane.dock.bar.presets.menu()
    menu.aboutToShow.emit()
    if category:
        menu = [each for each in menu.findChildren(QMenu) if each.title() == category][-1]
    next(action for action in menu.actions() if action.text() == label).trigger()


def drag(player, row, y):
    view = player.pane.dock.table
    start = QPoint(30, view.rowViewportPosition(row) + 10)
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view.viewport(), QPoint(30, y))
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(30, y))


def test_the_stats_move_by_themselves_during_play(player, qtbot):
    player.rig()
    player.mouse("Ll", 0, 5)
    player.clock.ms += 2_000
    qtbot.waitUntil(lambda: table(player)["Time"] == "2.00")
    assert [table(player)[row] for row in ("Projected time", "3BV", "IOE")] == [
        "10.00",
        "5",
        "1.00",
    ]


def test_the_default_rows_fit_beside_a_beginner_board(player):
    assert player.pane.dock.height() == player.view.board_rect().height()
    assert player.pane.dock.table.verticalScrollBar().maximum() == 0


def test_the_window_grows_to_show_a_row_that_was_just_added(player):
    player.preferences.update(custom_stats=[{"label": "Mine", "formula": "1"}])
    QApplication.processEvents()
    assert (player.pane.dock.table.verticalScrollBar().maximum(), player.view.tile_size) == (0, 28)


def test_everything_shows_every_stat_with_its_explanation(player):
    choose(player, "Everything")
    model = player.pane.stats
    tips = [
        model.index(r, 0).data(Qt.ItemDataRole.ToolTipRole) or "" for r in range(model.rowCount())
    ]
    assert all(any(stat.description in tip for tip in tips) for stat in STATS.values())
    choose(player, "All of these", "Inputs")
    assert ("Chords" in table(player), "IOS" in table(player)) == (False, True)


def test_dragged_rows_and_the_preset_persist(launch):
    player = launch(difficulty="expert")
    drag(player, 8, 24)
    drag(player, 2, 400)
    order = list(table(player))
    assert (order[:3], order[-1]) == (["Speed", "IOE", "Projected 3BV/s"], "Time")
    choose(player, "Everything")
    order = list(table(player))
    player.quit()
    assert list(table(launch())) == order


def test_s_hides_the_stats_and_leaves_the_board_its_size(player):
    for visible in False, True:
        player.keys("S")
        assert player.pane.dock.isVisible() == visible
        assert player.view.board_rect().size().toTuple() == (252, 252)


def test_undocked_it_follows_the_game_unless_told_not_to(player):
    dock = player.pane.dock
    dock.bar.float_button.click()
    QApplication.processEvents()
    assert dock.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    for follows, moved in (True, QPoint(-30, 20)), (False, QPoint()):
        player.preferences.update(stats_window_follows_game=follows)
        before = dock.pos()
        player.window.move(player.window.pos() + QPoint(-30, 20))
        QApplication.processEvents()
        assert dock.pos() - before == moved
    dock.bar.float_button.click()
    QApplication.processEvents()
    assert (dock.isFloating(), dock.isVisible(), player.view.width()) == (False, True, 252)


def test_undocked_it_stays_on_screen_and_off_the_board(player):
    dock, screen = player.pane.dock, player.window.screen().availableGeometry()
    dock.bar.float_button.click()
    for step in (
        lambda: player.keys("3"),
        lambda: player.window.move(1030, 100),
        lambda: player.keys("1"),
    ):
        step()
        QApplication.processEvents()
        assert screen.contains(dock.geometry())
        assert not dock.geometry().intersects(player.window.geometry())
    assert 0 < dock.x() - player.window.geometry().right() < 20


def test_on_the_left_the_header_moves_along_with_the_board(player):
    player.preferences.update(stats_area="left")
    QApplication.processEvents()
    header = player.pane.header
    assert header.mines.mapToGlobal(QPoint()).x() == player.view.mapToGlobal(QPoint()).x()
    assert header.switch.geometry().right() < header.mines.x()


def test_neither_window_restores_off_screen(launch):
    far = (9_000, -9_000, 300, 400)
    player = launch(stats_area="floating", stats_geometry=far, window_geometry=far)
    screen = player.window.screen().availableGeometry()
    assert player.pane.dock.isFloating()
    assert screen.contains(player.pane.dock.geometry())
    assert screen.contains(player.window.geometry())


def test_the_setting_says_where_following_is_forbidden(player, monkeypatch):
    from bettermines.ui.settings.dialog import SettingsDialog

    monkeypatch.setattr(screens, "can_place_windows", lambda: False)
    editor = SettingsDialog(player.preferences, dict, player.window).editors[
        "stats_window_follows_game"
    ]
    assert (editor.isEnabled(), "Wayland" in editor.accessibleDescription()) == (False, True)


def test_undocked_it_keeps_its_distance_across_a_restart_on_another_board(launch):
    def gap(player):
        player.qtbot.wait(20)
        return player.pane.dock.geometry().left() - player.window.geometry().right()

    first = launch(stats_area="floating", window_geometry=[50, 50, 300, 300])
    first.rig(" ".join(["." * 29 + "*"] * 9))
    before = gap(first)
    first.quit()
    assert gap(launch()) == before


def test_the_board_is_painted_before_any_stat_and_rows_out_of_view_cost_nothing(
    launch, monkeypatch
):
    player, order = launch(stats_preset="everything"), []
    stats = player.pane.stats
    for owner, name in ((BoardPainter, "__init__"), (StatsModel, "_update")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real: order.append(a[1]) or real(*a))
    player.rig()
    player.mouse("Ll", 0, 1)
    player.mouse("L", 0, 0)
    order.clear()
    player.mouse("l", 0, 0)
    assert (player.engine.is_over, isinstance(order[0], QPainter)) == (True, True)
    worked_out = [each for each in order if not isinstance(each, QPainter)]
    assert 0 < len(worked_out) < len(stats.rows)
    assert stats.rows[-1] not in worked_out
    assert stats.index(len(stats.rows) - 1, 1).data() == stats.rows[-1].value != ""


def test_rows_are_chosen_one_by_one_on_top_of_stored_categories(launch):
    formulas = [{"label": "A & B", "formula": "1"}, {"label": "C", "formula": "2"}]
    stored = {"stats_categories": ["board", "Custom"], "custom_stats": formulas}
    player = launch(stats_preset="chosen", **stored)
    board = [stat.label for stat in STATS.values() if stat.category == "Board"]
    assert list(table(player)) == ["Board", *board, "Custom", "A & B", "C"]
    for label, category in ("ZiNi", "Ranked"), ("3BV", "Board"), ("A && B", "Custom"):
        choose(player, label, category)
    player.preferences.update(custom_stats=[{"label": "New", "formula": "3"}, *formulas])
    player.quit()
    assert list(table(launch())) == ["Board", *board[1:], "Ranked", "ZiNi", "Custom", "New", "C"]


def test_compact_stats_fit_beside_small_tiles(launch):
    rows = ["elapsed_time", "projected_threebv_s", "total_3bv", "ioe", "zini"]
    player = launch(
        **PRESETS["Competitive"] | {"stats_preset": "chosen", "stats_categories": ["Custom"]},
        stats_rows=rows,
        custom_stats=[{"label": "Mine", "formula": "1"}],
        tile_size=16,
    )
    choose(player, "Compact stats")
    dock = player.pane.dock
    for key, count in ("1", 6), ("3", 15):
        player.keys(key)
        QApplication.processEvents()
        assert (len(table(player)), dock.table.verticalScrollBar().maximum()) == (count, 0)
        assert dock.height() == player.view.board_rect().height()
        player.preferences.update(stats_rows=[*rows, *list(STATS)[22:31]])


def test_competitive_shows_the_same_on_boards_that_look_the_same_and_casual_does_not(launch):
    formulas = [{"label": f"={name}", "formula": name} for name in STATS]
    player = launch(custom_stats=formulas)

    def seen(preset, board):
        player.preferences.update(**PRESETS[preset] | {"stats_preset": "everything"})
        player.rig(board)
        player.mouse("Ll", 0, 0)
        player.mouse("Rr", 0, 4)  # A right flag on one board, and a wrong one on the other.
        player.wait(2_000)
        return player.picture, table(player)

    boards = ".*..*.... .........", ".*....... ..*......"
    assert seen("Competitive", boards[0]) == seen("Competitive", boards[1])
    assert seen("Casual", boards[0])[1]["=total_3bv"] != seen("Casual", boards[1])[1]["=total_3bv"]


def test_undocked_it_keeps_its_place_through_other_boards_and_maximising(launch):
    player = launch(stats_area="floating", tile_size=16, window_geometry=[50, 50, 300, 300])
    dock, window = player.pane.dock, player.window
    dock.bar.dragged.emit(window.geometry().bottomRight() + QPoint(30, -60))
    dock.bar.dropped.emit(dock.pos())
    before = dock.pos() - window.geometry().topRight()
    for key in "321":
        player.keys(key)
        QApplication.processEvents()
        assert dock.pos() - window.geometry().topRight() == before
    window.showMaximized()
    player.qtbot.waitUntil(lambda: dock.isVisible() and not dock.isFloating())
    window.showNormal()
    player.qtbot.waitUntil(lambda: dock.pos() - window.geometry().topRight() == before)
    assert (dock.isFloating(), player.preferences["stats_area"]) == (True, "floating")


def test_a_replay_hides_nothing_of_its_board(launch):
    player = launch(stats_preset="ranked", hide_spoiler_stats=True)
    recording, measures = played(1)
    replay.show(player.window.context, Playback(recording), paused_at_ms=1)
    assert not player.engine.is_over
    assert table(player)["3BV"] == str(measures.total_3bv)
