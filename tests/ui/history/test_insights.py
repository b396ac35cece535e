"""The Insights page, on the games of a bot that is slow on 1-2-1 and slips."""

import shutil
from contextlib import closing
from datetime import UTC, datetime

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from bettermines import paths
from bettermines.coach.insights.results import Span, Verdict
from bettermines.coach.reason import Pattern
from bettermines.stats.measures import measure
from bettermines.storage.history import analyses, rows
from bettermines.storage.history.queries import Filter
from bettermines.storage.history.store import History
from bettermines.ui.history.insights import advice_card
from bettermines.ui.play.game_model import Highlight
from bettermines.ui.services.analyses import AnalysesModel
from bettermines.ui.services.background_fill import BackgroundFill
from tests.boards import neighbours
from tests.coach.bots import Bot
from tests.databases import execute
from tests.histories import analyse_all
from tests.pseudo_locale import is_unmarked

SEEDS = (3, 11) * 8
"""Boards with a 1-2-1, which the bot wins unless it slips."""
GAMES = len(SEEDS)


@pytest.fixture(scope="module")
def bot_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    with closing(History(paths.database_file(folder))) as history:
        for number, seed in enumerate(SEEDS):
            slips = 0.3 if number < 4 else 0
            bot = Bot(flags=False, slow_on=Pattern.ONE_TWO_ONE, slow_ms=4_000, slips=slips)
            recording = bot.play(seed)._replace(
                uuid=f"game {number}", started_at=datetime(2025, 3, 4, 12, 2 * number, tzinfo=UTC)
            )
            history.add(rows.to_row(recording, measure(recording.play())))
    analyse_all(folder)
    return folder


@pytest.fixture
def bot(launch, bot_folder, tmp_path):
    shutil.copytree(bot_folder, tmp_path / "data")
    return launch()


def open_insights(player):
    player.activate()
    player.keys("Alt+I")
    page = player.window.history.window.insights
    player.qtbot.waitUntil(lambda: page.report is not None and page.isActiveWindow())
    return page


def choose(page, field, value):
    box = page.window().filters.boxes[field]
    box.setCurrentIndex(box.findData(value))


def advice_on(page, key):
    return next(card for card in page.advice if card.advice and card.advice.key == key)


def test_the_pictures_agree_with_the_history_and_follow_the_filters(bot, qtbot):
    page, games = open_insights(bot), bot.stored()
    *parts, whole = page.time.rows.bars
    assert whole.size == sum(game["time_ms"] for game in games)
    assert [bar.start for bar in parts] + [whole.size] == [
        sum(bar.size for bar in parts[:count]) for count in range(len(parts) + 1)
    ]
    assert max(page.patterns.rows.bars, key=lambda bar: bar.size).name == "1-2-1"
    assert "1-2-1" in page.patterns.rows.accessibleDescription()
    lost = sum(game["result"] == "Lost" for game in games)
    for bars in (page.losses.rows.bars, page.how_far.columns.bars):
        assert sum(bar.size for bar in bars) == lost > 0
    assert page.caption.text() == f"From {GAMES} games of yours"
    assert not page.area.horizontalScrollBar().maximum()

    assert page.progress.buttons[Span.OVERALL].isChecked()
    assert page.progress.scale.interval.low < 0 < page.progress.scale.interval.high
    page.progress.buttons[Span.WEEK].click()
    assert page.progress.scale.interval is None
    assert "more win" in page.progress.sentence.text()

    choose(page, "result", "Lost")
    assert not page.time.rows.bars
    assert not any(card.advice or card.drill.isVisible() for card in page.advice)
    choose(page, "result", "Won")
    qtbot.waitUntil(lambda: page.report is not None)
    assert page.report.analysed == GAMES - lost
    assert not any(bar.size for bar in page.losses.rows.bars)
    assert all(card.sentence.text() for card in page.cards)
    assert page.progress.buttons[Span.WEEK].isChecked()

    choose(page, "difficulty", "Expert")
    qtbot.waitUntil(lambda: page.report is not None)
    assert page.message.title.text() == "None of your games matches these filters"
    assert not page.area.isVisible()


def test_mixed_difficulties_are_pointed_out(bot, qtbot):
    bot.window.controller.choose("expert")
    bot.lose()
    page = open_insights(bot)
    qtbot.waitUntil(lambda: "The averages mix difficulties" in page.caption.text(), timeout=60_000)
    choose(page, "difficulty", "Expert")
    qtbot.waitUntil(lambda: page.caption.text() == "From 1 game of yours")


def test_it_asks_for_no_more_games_while_some_wait(bot):
    page = open_insights(bot)
    early = page.report.insights._replace(work_on=(), work_on_text="It takes 2 more games.")
    page._draw(page.report._replace(insights=early, waiting=399))
    assert page.lead.text() == "Your games are still to be analysed"


def test_enter_presses_the_focused_button(bot, qtbot):
    page = open_insights(bot)
    advice_on(page, "1-2-1").lesson.setFocus()
    with qtbot.waitSignal(page.lesson_requested):
        bot.keys("Return")


def test_progress_opens_on_the_shortest_span_that_shows_a_change(bot):
    page = open_insights(bot)
    insights = page.report.insights
    steady = insights.progress.trends[-1]
    for changed, shown in (((), Span.SESSION), ((Span.MONTH, Span.OVERALL), Span.MONTH)):
        trends = [
            steady._replace(
                span=span, verdict=Verdict.FASTER if span in changed else steady.verdict
            )
            for span in Span
        ]
        progress = insights.progress._replace(trends=trends)
        page.progress.show_insights(insights._replace(progress=progress))
        assert page.progress.buttons[shown].isChecked()


def test_examples_lead_from_game_to_game_and_back(bot, qtbot):
    page = open_insights(bot)
    card = advice_on(page, "1-2-1")
    for _press in range(30):
        if not card.examples.hasFocus():
            bot.keys("Tab")
    bot.keys("Space")
    for number, key in ((1, "N"), (2, "Shift+N"), (1, "Esc")):
        qtbot.waitUntil(lambda n=number: bot.line.startswith(f"Example {n} of 5"))
        qtbot.waitUntil(lambda: "Each 1 can give the 2 only one mine" in bot.line)
        example, mode = card.advice.examples[number - 1], bot.model.mode
        assert bot.model.session.recording().uuid == example.uuid
        assert bot.model.session.time_ms == example.time_ms + example.waited_ms
        assert (
            Highlight.MOVE
            in bot.model.highlights[mode.navigator.review.moves[example.move].click.tile]
        )
        assert not mode.transport.is_playing
        assert mode.bar.previous.isEnabled() == (number > 1)
        assert not page.isVisible()
        bot.activate()
        bot.keys(key)
    qtbot.waitUntil(page.isVisible)
    assert bot.model.policy.is_live


def test_a_game_in_progress_is_given_up_only_if_the_player_agrees(bot, qtbot):
    bot.start()
    bot.wait(20_000)
    game, page = bot.model.session, open_insights(bot)
    card = advice_on(page, "1-2-1")
    for button, answer in (
        (card.examples, "Keep playing"),
        (card.drill, "Keep playing"),
        (card.drill, "Give up and play"),
    ):
        assert bot.model.session is game
        assert page.isVisible()
        button.click()
        qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), QMessageBox))
        next(b for b in QApplication.activeModalWidget().buttons() if b.text() == answer).click()
    qtbot.waitUntil(lambda: bot.model.policy.name == "drills")
    assert bot.model.mode.setting == "1-2-1"
    assert not page.isVisible()

    advice_on(open_insights(bot), "slip").drill.click()
    qtbot.waitUntil(lambda: bot.model.policy.name == "aim")


def test_an_example_whose_game_has_gone_says_so(bot, qtbot):
    page = open_insights(bot)
    execute(paths.database_file(bot.data_dir), "UPDATE games SET uuid = uuid || 'x'")
    page.advice[0].examples.click()
    qtbot.waitUntil(lambda: bot.window.findChild(QMessageBox) is not None)
    assert "no longer" in bot.window.findChild(QMessageBox).informativeText()


def test_it_fills_in_without_moving_and_says_what_holds_it_up(
    launch, bot_folder, tmp_path, monkeypatch, qtbot
):
    monkeypatch.setattr(BackgroundFill, "start_soon", lambda self, *_signalled: None)
    folder = shutil.copytree(bot_folder, tmp_path / "data")
    cache = analyses.cache_of(folder)
    cache.remove(cache.uuids())
    player = launch()
    page, model = open_insights(player), player.window.storage.analyses
    assert page.message.title.text() == "Your games are still to be analysed"
    places = []
    for more, done in ((1, 1), (GAMES - 2, GAMES - 1)):
        for game in analyses.find_waiting(folder, Filter())[:more]:
            analyses.analyse_and_store(folder, [game])
        model.changed.emit()
        qtbot.waitUntil(lambda done=done: page.meter.value() == done)
        QApplication.processEvents()
        assert page.caption.text() == f"{done} of {GAMES} games analysed"
        assert not page.message.isVisible()
        places.append(page.time.pos())
    assert places[0] == places[1]
    monkeypatch.setattr(AnalysesModel, "is_paused", True)
    qtbot.waitUntil(lambda: "when your game is over" in page.caption.text())
    model.problem = "The disk is full."
    qtbot.waitUntil(lambda: page.caption.text().endswith("The disk is full."))


def test_no_games_and_an_unreadable_history(pseudo_locale, player, qtbot):
    page = open_insights(player)
    assert "No games yet" in page.message.title.text()
    assert pseudo_locale.unmarked(r"alltime_\w+") == []
    execute(paths.database_file(player.data_dir), "ALTER TABLE games RENAME TO lost")
    page.invalidate()
    qtbot.waitUntil(lambda: "cannot be read" in page.message.title.text())
    assert page.report is None


def test_it_is_all_translated(pseudo_locale, bot, qtbot, monkeypatch):
    """The worker process has no pseudo-locale, so the insights are read in this one."""
    start = bot.window.context.tasks.start
    monkeypatch.setattr(
        bot.window.context.tasks,
        "start",
        lambda *work, **options: start(*work, **options | {"in_process": False}),
    )
    page = open_insights(bot)
    for button in page.progress.buttons.values():
        button.click()
        page.area.widget().grab()
    assert pseudo_locale.unmarked(r"alltime_\w+") == []
    page.advice[0].examples.click()
    qtbot.waitUntil(lambda: "Example 1" in bot.line)
    assert "Next example" in bot.model.mode.bar.next.accessibleName()
    assert not is_unmarked(bot.line)


@pytest.mark.parametrize("tiles", advice_card.DIAGRAMS.values())
def test_a_diagram_can_occur_and_its_crosses_are_certain(tiles):
    grid = np.array([list(row) for row in tiles.split()])
    hidden = [place for place in np.ndindex(grid.shape) if not grid[place].isdigit()]
    fits = np.array(list(np.ndindex((2,) * len(hidden))))
    for place in set(np.ndindex(grid.shape)) - set(hidden):
        around = [hidden.index(each) for each in neighbours(grid.shape, *place) if each in hidden]
        fits = fits[fits[:, around].sum(1) == int(grid[place])]
    marks = grid[tuple(zip(*hidden, strict=True))]
    assert fits[:, marks == "*"].all()
    assert any(fit[marks == "X"].all() and not fit[marks == "+"].any() for fit in fits)
