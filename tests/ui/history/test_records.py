"""Own imports in the window, and opening the replay of a record or a dot."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from bettermines import paths
from bettermines.core.tiles import MINE
from bettermines.formats import catalogue
from bettermines.stats.measures import measure
from bettermines.storage.history import rows, stored_totals
from bettermines.storage.history.store import History
from bettermines.ui.history.filters import range_of
from bettermines.ui.importing.names import NamesDialog
from tests.boards import played

LEFT = Qt.MouseButton.LeftButton
GAMES, CHARTS, INSIGHTS, RECORDS = 1, 2, 3, 4
IMPORTS = (
    # The player, milliseconds, flags and 3BV, the oldest first.
    ("Me", 9_000, 1, 20),
    ("Me", 7_000, 0, 20),
    ("Me", 8_000, 1, 30),
    ("<b>Ann" + " and so on" * 9, 1_000, 1, 20),
)


@pytest.fixture
def importer(launch, tmp_path):
    """A player with only imported games. `uuids` has them in the order of `IMPORTS`."""
    (tmp_path / "data").mkdir()
    path, games = paths.database_file(tmp_path / "data"), []
    for seed, (name, time_ms, flags, board) in enumerate(IMPORTS):
        recording, measures = played(seed)
        day = datetime(2020, 1, 1 + seed, tzinfo=UTC)
        recording = recording._replace(origin="imported", player=name, started_at=day)
        changes = {
            "time_ms": time_ms,
            "flags_placed": flags,
            "total_3bv": board,
            "solved_3bv": board,
        }
        games.append(rows.StoredGame(rows.to_row(recording, replace(measures, **changes))))
    with closing(History(path)) as history:
        history.add_imported(games[::-1])
        history.claim({"Me": True})
        history.apply_recount(stored_totals.recount(path))
    player = launch()
    player.uuids = [game.row["uuid"] for game in games]
    return player


def opened(importer, page, action):
    """Which of the imports the page asks to watch. The window is kept from acting on it."""
    page.replay_requested.disconnect()
    with importer.qtbot.waitSignal(page.replay_requested) as wanted:
        action()
    page.replay_requested.connect(lambda: None)
    return importer.uuids.index(wanted.args[0].uuid)


def cells(card):
    model = card.table.model()
    table = [[model.index(row, n).data() for n in range(2)] for row in range(model.rowCount())]
    return [row for row in table if any(row)]


def test_records_keep_flags_apart_and_open_by_mouse_and_keyboard(importer, open_history, qtbot):
    window = open_history(importer, RECORDS)
    page = window.records
    qtbot.waitUntil(lambda: page.title.isVisible())
    assert (page.title.text(), page.count.text()) == ("Beginner", "3 ranked wins")
    assert cells(page.top_tens[0]) == [["8.00", "7.00"], ["9.00", None]]
    assert cells(page.top_tens[1]) == [["3.75", "2.86"], ["2.22", None]]
    assert cells(page.by_3bv) == [["9.00", "7.00"], ["8.00", None]]
    buttons = page.best_times[0].buttons
    assert [button.text() for button in buttons] == ["7.00 s", "8.00 s", "7.00 s"]
    assert [button.text() for button in page.best_times[3].buttons] == ["–"] * 3
    assert opened(importer, page, lambda: QTest.mouseClick(buttons[0], LEFT)) == 1
    window.filters.dates.setFocus()
    assert opened(importer, page, lambda: importer.keys("Tab", "Return")) == 2
    assert opened(importer, page, lambda: importer.keys("Tab", "Tab", "Down", "Return")) == 0
    assert opened(importer, page, lambda: importer.keys("Tab", "Return")) == 2
    assert page.details.text().startswith("8.00 s · 3BV 30 · 3BV/s 3.75")
    assert [card.table.selectionModel().hasSelection() for card in page.top_tens[:2]] == [0, 1]
    table = page.by_3bv.table
    at = table.visualRect(table.model().index(0, 1)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=at)
    assert opened(importer, page, lambda: QTest.mouseDClick(table.viewport(), LEFT, pos=at)) == 1
    assert opened(importer, page, page.play.click) == 1


def test_records_take_in_a_new_win(player, open_history, qtbot):
    window = open_history(player, RECORDS)
    page = window.records
    qtbot.waitUntil(lambda: page.message.title.text() == "No records yet")
    player.window.storage.writer.save_game(*played(1))
    qtbot.waitUntil(lambda: page.count.isVisible() and page.count.text() == "1 ranked win")
    with qtbot.waitSignal(window.replay_requested):
        page.best_times[0].buttons[0].click()


def test_a_dot_opens_by_mouse_and_keyboard(importer, open_history, qtbot):
    page = open_history(importer, CHARTS).charts
    qtbot.waitUntil(lambda: page.charts is not None and page.trend.plot.isVisible())
    assert (page.charts.dots.y, page.charts.record.y) == ([9, 7, 8], [9, 7])
    trend, by_3bv = page.trend.plot, page.by_3bv.plot
    page.grab()

    def click(plot, place, offset):
        at = plot.position_of(place).toPoint() + QPoint(0, offset)
        QTest.mouseClick(plot.viewport(), LEFT, pos=at)

    with qtbot.assertNotEmitted(trend.game_requested):
        click(trend, 0, 30)
    assert opened(importer, page, lambda: click(trend, 0, 4)) == 0
    assert opened(importer, page, lambda: click(by_3bv, 0, -4)) == 1
    page.other.setFocus()
    assert opened(importer, page, lambda: importer.keys("Tab", "Return")) == 2
    assert opened(importer, page, lambda: importer.keys("Left", "Return")) == 1
    assert opened(importer, page, lambda: importer.keys("Home", "Left", "Return")) == 0
    importer.keys("Tab", "End", "Return")
    assert page.times.plot.hasFocus()
    assert "10 to 10.5 s · 0 games" in QToolTip.text()


def test_games_filter_by_player_and_3bv_in_a_row_that_fits(importer, open_history, qtbot):
    window = open_history(importer, GAMES)
    filters, model = window.filters, window.games.model

    def listed():
        qtbot.waitUntil(lambda: model.is_complete and model.filter == filters.filter)
        games = map(model.game, range(model.rowCount()))
        return [importer.uuids.index(game.row["uuid"]) for game in games]

    qtbot.waitUntil(filters.player.isVisible)
    assert listed() == [3, 2, 1, 0]
    notes = [model.index(row, model.columnCount() - 1).data() for row in range(2)]
    assert notes == [
        f"Played by {IMPORTS[3][0]}: not in your totals",
        "Your import: not in your totals",
    ]
    filters.player.setCurrentText(IMPORTS[3][0])
    assert listed() == [3]
    filters.player.setCurrentText("You")
    assert listed() == [2, 1, 0]
    QTest.keyClicks(filters.three_bv, "2x0\r")
    assert listed() == [1, 0]
    filters.dates.setCurrentText("Between…")
    QApplication.processEvents()
    assert window.minimumSizeHint().width() <= 1350
    filters.clear.click()
    assert listed() == [3, 2, 1, 0]


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        *(("150", (150, 150)), (" 120 – 150 ", (120, 150)), ("150-120", (120, 150))),
        *(("120-", (120, None)), ("-150", (None, 150)), ("-", (None, None)), ("", (None, None))),
    ],
)
def test_a_3bv_range_as_it_is_typed(text, ends):
    assert range_of(text) == ends


def test_the_overview_of_a_player_with_only_imports(importer, open_history, qtbot):
    page = open_history(importer).overview
    qtbot.waitUntil(lambda: page.typical.figure.text() == "8.00 s")
    assert page.typical.unit.text() == "best 7.00 s"
    assert (page.win_rate.figure.text(), page.trend.detail.text()) == (
        "–",
        "It shows after 17 more wins.",
    )
    assert page.imports.text().startswith("Your 3 imported games count")
    page.names.click()
    assert importer.window.findChild(NamesDialog).isVisible()


@pytest.mark.parametrize(
    ("tab", "name"), [(CHARTS, "charts"), (INSIGHTS, "insights"), (RECORDS, "records")]
)
def test_an_empty_page_leads_to_importing_and_then_to_claiming(
    player, open_history, qtbot, tmp_path, tab, name
):
    window = open_history(player, tab)
    button = getattr(window, name).import_button
    qtbot.waitUntil(button.isVisible)
    assert button.text() == "Import replays…"
    window.import_requested.disconnect()
    with qtbot.waitSignal(window.import_requested):
        button.click()
    game = played(1)[0]._replace(player="Me")
    (tmp_path / "a.evf").write_bytes(catalogue.encode(game, tmp_path / "a.evf"))
    player.window.imports.start([tmp_path / "a.evf"])
    qtbot.waitUntil(lambda: button.isVisible() and button.text() == "My imported games…")
    button.click()
    assert player.window.findChild(NamesDialog).isVisible()
    player.window.storage.writer.claim({"Me": True}, None)
    qtbot.waitUntil(lambda: not button.isVisible())


def test_the_usual_columns_fit_the_usual_window(importer, open_history, qtbot):
    window = open_history(importer, GAMES)
    window.resize(1296, 668)
    table = window.games.table
    for choose in (lambda: None, window.filters.choose_imported):
        choose()
        qtbot.waitUntil(lambda: table.games.rowCount() > 0 and table.games.game(0) is not None)
        qtbot.waitUntil(lambda: table.horizontalScrollBar().maximum() == 0)
    longest = table.fontMetrics().horizontalAdvance("Beginner 8×8 · Start may be a number")
    assert longest + 20 < table.columnWidth(1)


def test_records_are_translated(pseudo_locale, importer, open_history, qtbot):
    window = open_history(importer)
    qtbot.waitUntil(lambda: bool(window.overview.typical.detail.text()))
    window.tabs.setCurrentIndex(RECORDS)
    qtbot.waitUntil(lambda: window.records.title.isVisible() and window.filters.player.isVisible())
    window.records.by_3bv.table.selectRow(0)
    rules = "^Beginner$"  # They are described in the worker process, which has no pseudo-locale.
    assert pseudo_locale.unmarked(r"alltime_\w+", "^Me$", "^Ann and so on.*", rules) == []


def test_the_finish_names_a_best_time_for_the_3bv(player, qtbot):
    bar = player.window.pane.status_bar
    player.start()
    board = measure(player.engine).total_3bv
    recording, measures = played(1)
    slower = replace(measures, total_3bv=board, time_ms=6_500)
    player.window.storage.writer.save_game(recording, slower)
    player.clock.ms += 5_000
    for tile, number in enumerate(player.engine.layout.numbers):
        if number != MINE and player.engine.tiles[tile] > 8:
            player.mouse("Ll", *divmod(tile, 9))
    qtbot.waitUntil(lambda: bar.label.text().endswith(f"best for 3BV {board}, by 1.50\xa0s"))
