"""No chart needs colour or a pointer."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolTip

from bettermines.storage.history.chart_data import Points
from bettermines.storage.history.stat_columns import BuiltIn
from bettermines.ui.history import cards
from bettermines.ui.modes.review.chart import PaceChart
from bettermines.ui.modes.rounds import chart as rounds_chart
from bettermines.ui.settings.range_dialog import Histogram
from bettermines.ui.theme.style import apply_theme
from bettermines.ui.theme.theme import THEME_NAMES, load_theme
from bettermines.ui.widgets import chart_keys
from tests.ui.windows import open_window

DAY = 86_400
DAYS = [1_700_000_000 + day * DAY for day in range(4)]


class Trend:
    games, span = 4, 2
    dots = Points(DAYS, [9.0, 7.0, 8.0, 5.0], (1, 2, 3, 4))
    average = Points(DAYS, [9.0, 8.0, 7.5, 6.5])
    record = Points([DAYS[0], DAYS[1], DAYS[3]], [9.0, 7.0, 5.0], (1, 2, 4))


@pytest.fixture
def said(monkeypatch):
    """What a screen reader is told."""
    texts = []

    class Accessible:
        def updateAccessibility(event):
            texts.append(event.message())

    monkeypatch.setattr(chart_keys, "QAccessible", Accessible)
    yield texts
    QToolTip.hideText()


@pytest.fixture
def trend(qtbot):
    card = cards.ChartCard("Over time", is_dated=True)
    qtbot.addWidget(card)
    card.resize(600, 300)
    return card


@pytest.mark.parametrize("theme", THEME_NAMES)
def test_the_trends_series_differ_whatever_their_colours(trend, theme):
    apply_theme(load_theme(theme))
    cards.draw_trend(trend, Trend, BuiltIn("elapsed_time"))
    items = trend.plot.getPlotItem().items
    looks = [item.opts.get("symbol") or item.opts["pen"].style() for item in items]
    assert len(looks) == len(set(looks)) == 4
    dashed = [look != Qt.PenStyle.SolidLine for look in looks if isinstance(look, Qt.PenStyle)]
    assert [entry.is_dashed for entry in trend.legend.entries] == dashed
    assert len({entry.colour for entry in trend.legend.entries}) == 2


def read(qtbot, chart, *keys):
    chart.activateWindow()
    qtbot.waitUntil(chart.isActiveWindow)
    chart.setFocus(Qt.FocusReason.TabFocusReason)
    assert chart.focusPolicy() & Qt.FocusPolicy.TabFocus
    for key in keys:
        qtbot.keyClick(chart, getattr(Qt.Key, f"Key_{key}"))


def test_keys_read_the_trend(qtbot, trend, said):
    cards.draw_trend(trend, Trend, BuiltIn("elapsed_time"))
    trend.show()
    read(qtbot, trend.plot, "Left", "Home", "Left", "Right")
    assert [text.split()[0] for text in said[-5:]] == ["5.00", "8.00", "9.00", "9.00", "7.00"]
    assert "7.00" in QToolTip.text()


def test_keys_read_the_rounds_and_the_rating(qtbot, player, said):
    summary = open_window(player, "SummaryDialog")
    read(qtbot, summary.chart, "Left", "Left")
    assert [(text[:6], text.endswith("Best")) for text in said] == [
        ("3 of 4", False),
        ("4 of 4", True),
        ("2 of 4", False),
    ]
    summary.close()
    drills = open_window(player, "DrillSummary")
    read(qtbot, drills.rating, "Home", "Right")
    ratings = list(drills.rating.ratings.values())
    assert said[3:] == [f"After round {n}, your rating was {ratings[n - 1]}." for n in (3, 1, 2)]


def test_only_the_best_round_has_a_mark_above_it(player):
    chart = open_window(player, "SummaryDialog").chart
    image, pitch = chart.grab().toImage(), chart.width() / 40
    marks = [
        image.pixel(round((slot + 0.5) * pitch) - 1, rounds_chart._DIAMOND) for slot in range(4)
    ]
    assert [mark != marks[3] for mark in marks[:3]] == [False, True, False]


def test_keys_read_the_pace_of_a_review(qtbot, player, said):
    player.win()
    total = player.engine.layout.total_3bv
    player.window.menus.actions["review"].trigger()
    qtbot.waitUntil(lambda: player.model.display.card is not None)
    tabs = player.model.display.card.tabs
    qtbot.waitUntil(tabs.isVisible)
    qtbot.keySequence(tabs, "Right")
    qtbot.waitUntil(lambda: any(c.isVisible() for c in player.window.findChildren(PaceChart)))
    read(qtbot, player.window.findChild(PaceChart), "Home", "End")
    assert f": {total} 3BV solved" in said[-1]
    assert f": {total} 3BV solved" not in said[-2]


def test_keys_read_how_common_each_3bv_is(qtbot, said):
    histogram = Histogram()
    qtbot.addWidget(histogram)
    histogram.show_counts(Counter({10: 1, 12: 3}))
    histogram.show()
    read(qtbot, histogram, "Left", "Home")
    assert [(text.split()[0], text.split()[-1]) for text in said[-3:]] == [
        ("75.0%", "12."),
        ("0.0%", "11."),
        ("25.0%", "10."),
    ]
