import sys
import threading
from datetime import date, datetime, timedelta
from statistics import median
from traceback import walk_stack

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from bettermines import paths
from bettermines.stats.alltime import ALLTIME_VARIABLES
from bettermines.storage.errors import StorageError
from bettermines.storage.history import queries
from bettermines.storage.history.schema import HISTORY
from bettermines.ui.history import filters, overview, reader
from bettermines.ui.history import window as window_module
from bettermines.ui.theme.style import current_theme
from tests import boards


def readers():
    frames = [frame for top in sys._current_frames().values() for frame, _ in walk_stack(top)]
    return [frame for frame in frames if frame.f_code is reader._read.__code__]


def test_the_overview_shows_every_variable_and_recent_play(veteran, open_history, qtbot):
    page, rows = open_history(veteran).overview, veteran.stored()
    assert {value.toolTip() for value in page.values.values()} == set(ALLTIME_VARIABLES)
    played = [row for row in rows if row["result"] != "Abandoned"]
    clicks = sum(row["left_clicks"] for row in played)
    assert page.values["alltime_total_left_clicks"].text() == f"{clicks:,}"
    best = min(r["time_ms"] for r in rows if (r["difficulty"], r["standing"]) == ("Expert", 2))
    assert page.values["alltime_best_expert_time"].text() == f"{best / 1000:.2f} s"
    today = [row["result"] for row in played if row["day"] == date.today().toordinal()]
    qtbot.waitUntil(lambda: page.today.unit.text() == f"won of {len(today)}")
    assert page.today.figure.text() == str(today.count("Won"))
    alike = [row for row in played if row["category"] == played[-1]["category"]]
    won = [row["result"] == "Won" for row in alike][-100:]
    qtbot.waitUntil(lambda: page.win_rate.figure.text() == f"{sum(won) / len(won):.0%}")
    page.rules.setFocus()
    veteran.keys("End")
    times = [
        r["time_ms"]
        for r in rows
        if r["category"] == page.rules.currentData() and r["standing"] == 2
    ]
    qtbot.waitUntil(lambda: page.typical.figure.text() == f"{median(times[-50:]) / 1000:.2f} s")


def test_the_overview_says_when_games_did_not_count(player, open_history, qtbot):
    page = open_history(player).overview
    qtbot.waitUntil(lambda: page.win_rate.detail.text() == "Finish a game to begin.")
    for seed in range(2):
        recording, measures = boards.played(seed)
        game = recording._replace(origin="seeded", started_at=datetime.now().astimezone())
        player.window.storage.writer.save_game(game, measures)
    qtbot.waitUntil(lambda: page.today.detail.text() == "2 games did not count")
    qtbot.waitUntil(lambda: page.win_rate.detail.text().startswith("2 games did not count."))


def test_one_game_is_not_called_the_last_one(player, open_history, qtbot):
    window = open_history(player)
    qtbot.waitUntil(lambda: window.overview.today.detail.text() == "No games yet today.")
    assert (window.overview.today.figure.text(), window.overview.today.unit.text()) == ("–", "")
    player.activate()
    player.lose()
    qtbot.waitUntil(lambda: window.overview.win_rate.unit.text() == "of 1 game")
    window.tabs.setCurrentIndex(2)
    qtbot.waitUntil(lambda: window.charts.win_rate.note.text() == "0% of 1 game")


def test_today_follows_play_and_the_calendar(player, open_history, qtbot, monkeypatch):
    window = open_history(player)
    window.filters.dates.setCurrentText("Today")
    player.activate()
    player.win()
    qtbot.waitUntil(lambda: window.overview.today.figure.text() == "1")
    tomorrow = date.today() + timedelta(1)
    for module in (window_module, overview, filters):
        monkeypatch.setattr(module, "date", type("Date", (date,), {"today": lambda: tomorrow}))
    window.check_day()
    qtbot.waitUntil(lambda: window.overview.today.detail.text() == "No games yet today.")
    assert window.filters.filter.first_day == tomorrow.toordinal()


@pytest.mark.parametrize("key", ["Esc", "Ctrl+W", "Alt+S"])
def test_keys_close_it_and_leave_the_game_alone(player, open_history, key):
    player.start()
    engine, window = player.engine, open_history(player)
    player.keys("R", "N", "P", "M", "F2", "3", key)
    assert not window.isVisible()
    assert player.engine is engine
    assert not engine.flag_mode
    assert open_history(player) is window


def test_it_fits_a_small_screen_and_the_keyboard_reaches_named_controls(
    veteran, open_history, qtbot
):
    window = open_history(veteran, 1)
    qtbot.waitUntil(lambda: window.games.model.is_complete)
    window.tabs.setFocus()
    names = []
    for _ in range(13):
        veteran.keys("Tab")
        names.append(QApplication.focusWidget().accessibleName())
    assert names == [
        *("Difficulty", "Rules", "Flags", "Result", "Board", "3BV", "Dates", "Games"),
        *("Sort", "Columns", "Import", "Export", "Select all"),
    ]
    window.filters.dates.setCurrentText("Between…")
    QApplication.processEvents()
    assert window.width() <= 1366
    assert window.height() <= 700
    for button in window.charts.findChildren(QAbstractButton):
        assert button.accessibleName() or button.text()


def test_a_hidden_window_reads_nothing_and_catches_up(veteran, open_history, qtbot, monkeypatch):
    window = open_history(veteran, 1)
    qtbot.waitUntil(lambda: window.games.model.is_complete)
    window.close()
    plans = []
    with monkeypatch.context() as patch:
        patch.setattr(reader.HistoryReader, "start", plans.append)
        veteran.activate()
        with qtbot.waitSignal(veteran.window.storage.writer.game_saved):
            veteran.win()
        qtbot.wait(150)
    assert plans == []
    open_history(veteran, 1)
    qtbot.waitUntil(lambda: len(window.games.model.ids) == len(veteran.stored()) > 700)


def test_empty_and_unreadable_histories_say_so(player, open_history, qtbot, monkeypatch):
    window = open_history(player, 1)
    qtbot.waitUntil(lambda: window.games.message.title.text() == "No games yet")
    assert not window.games.export.isEnabled()
    window.tabs.setCurrentIndex(2)
    qtbot.waitUntil(lambda: "No ranked wins" in window.charts.trend.message.title.text())

    def refuse(path):
        raise StorageError("stats.db: <i>it is damaged")

    with monkeypatch.context() as patch:
        patch.setattr(HISTORY, "reading", refuse)
        player.window.storage.writer.games_deleted.emit()  # Every page must read again.
        for page, line in enumerate(
            (
                window.overview.error,
                window.games.message.detail,
                window.charts.trend.message.detail,
            )
        ):
            window.tabs.setCurrentIndex(page)
            qtbot.waitUntil(lambda line=line: "<i>it is damaged" in line.text())
            assert line.isVisible()
            assert line.textFormat() == Qt.TextFormat.PlainText
    window.tabs.setCurrentIndex(1)
    qtbot.waitUntil(lambda: window.games.message.title.text() == "No games yet")


@pytest.mark.parametrize("ending", ["another plan", "destroyed"])
def test_a_dropped_query_is_interrupted_and_never_delivered(player, qtbot, ending):
    began, results, owner = threading.Event(), [], QObject()

    def endless(connection):
        began.set()
        count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1e9)"
        return connection.execute(f"{count} SELECT count(*) FROM n").fetchone()

    def plan(query):
        results.append((yield reader.read(query)))

    reading = reader.HistoryReader(paths.database_file(player.data_dir), player.window.tasks, owner)
    reading.start(plan(endless))
    assert began.wait(5)
    if ending == "destroyed":
        owner.deleteLater()
    else:
        reading.start(plan(queries.last_id))
    qtbot.waitUntil(lambda: not readers() and results == [0] * (ending != "destroyed"))


def test_charts_compare_like_with_like_and_follow_filters_and_theme(veteran, open_history, qtbot):
    window = open_history(veteran, 2)
    page, wins = window.charts, [row for row in veteran.stored() if row["standing"] == 2]

    def drawn():
        qtbot.waitUntil(lambda: page.charts is not None)
        return page.trend.plot.getPlotItem().items[0].getData()[1].tolist()

    alike = [row for row in wins if row["category"] == wins[-1]["category"]]
    assert drawn() == [row["time_ms"] / 1000 for row in alike]
    page.alike.click()
    page.buttons["ioe"].click()
    assert drawn() == [row["ioe"] for row in wins]
    window.filters.boxes["difficulty"].setCurrentText("Expert")
    assert not page.trend.plot.getPlotItem().items
    page.other.menu().aboutToShow.emit()
    page.other.menu().actions()[-1].menu().actions()[0].trigger()
    assert drawn() == [r["solved_3bv"] * r["ioe"] for r in wins if r["difficulty"] == "Expert"]
    assert page.other.text() == "<b>Pace && co ▾"
    veteran.preferences.update(theme="dark")
    qtbot.waitUntil(lambda: page.times.plot.backgroundBrush().color() == current_theme().card)
    veteran.preferences.update(custom_stats=[])
    assert drawn() == [row["time_ms"] / 1000 for row in wins if row["difficulty"] == "Expert"]


@pytest.mark.parametrize(
    "formula", ["0", "10**14", "-1e-9 * ioe", "10**300", "1/0", "1e-320 * ioe"]
)
def test_odd_formulas_are_charted_or_explained(veteran, open_history, qtbot, formula):
    veteran.preferences.update(custom_stats=[{"label": "Odd", "formula": formula}])
    page = open_history(veteran, 2).charts
    page.other.menu().aboutToShow.emit()
    page.other.menu().actions()[-1].menu().actions()[0].trigger()
    qtbot.waitUntil(lambda: page.charts is not None)
    page.grab()
    assert page.trend.message.isVisible() == (formula in ("10**300", "1/0"))


def test_open_charts_take_in_new_wins(player, open_history, qtbot):
    page = open_history(player, 2).charts
    player.activate()
    for count in (1, 2):
        player.win()
        qtbot.waitUntil(lambda n=count: bool(page.charts) and page.charts.games == n)
        assert not page.grab().isNull()


def test_a_chart_has_the_same_ticks_when_it_is_first_drawn_and_later(veteran, open_history, qtbot):
    page = open_history(veteran, 2).charts
    assert page.trend.message.isVisible()
    qtbot.waitUntil(lambda: page.charts is not None and page.times.plot.isVisible())

    def steps():
        QApplication.processEvents()
        return [card.plot.getAxis("left")._tickSpacing for card in (page.trend, page.times)]

    first = steps()
    page._draw()
    assert steps() == first
