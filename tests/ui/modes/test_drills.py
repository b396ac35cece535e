from concurrent.futures import BrokenExecutor, Future
from random import Random
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QApplication

from bettermines.coach.drills.drill import SIDE, Source
from bettermines.coach.drills.generating import generate
from bettermines.coach.drills.record import details_of
from bettermines.coach.reason import Pattern
from bettermines.core.tiles import COVERED, FLAG
from bettermines.stats.scores import Score
from bettermines.storage.history.drills import DrillPositions
from bettermines.ui.modes.drills import mode as drills
from bettermines.ui.modes.drills import start
from bettermines.ui.play.game_model import Highlight
from tests.coach.test_drills import answers, store


@pytest.fixture(autouse=True)
def quick_and_seeded(monkeypatch):
    monkeypatch.setattr(drills.Drills, "random", Random(3))
    monkeypatch.setattr(drills, "_AFTER_HIT_MS", 0)


@pytest.fixture(scope="module")
def generated():
    return generate(10, Random(2))


def ask(player, pattern=None):
    """Choose Drills with a worker that does nothing. Returns what ends its job."""
    future, asked = Future(), []
    process = SimpleNamespace(
        submit=lambda work: Future() if asked.append(work) or asked[1:] else future
    )
    process._processes, process.shutdown = {}, lambda **_: None
    future.set_running_or_notify_cancel()
    player.window.tasks._process = process
    start(player.window.context, pattern)
    player.qtbot.waitUntil(lambda: bool(asked))

    def finish(outcome):
        (future.set_exception if isinstance(outcome, Exception) else future.set_result)(outcome)
        QApplication.processEvents()

    return finish


def enter(player, positions):
    ask(player)(DrillPositions([], positions))
    player.mouse("Ll", 4, 4)
    return player.model.mode


def click(player, tile, buttons="Ll", ms=1_000):
    player.clock.ms += ms
    player.mouse(buttons, *divmod(tile, SIDE))
    QApplication.processEvents()


def lucky(drill):
    covered = {tile for tile, face in enumerate(drill.shown) if face == COVERED}
    return min(tile for tile in covered - drill.safe if not drill.mines[tile])


def wrong(drill):
    return min({tile for tile, face in enumerate(drill.shown) if face == COVERED} - drill.answers)


def record(mode):
    table = mode.summary.record
    return {
        table.item(row).text(): [table.item(row, column).text() for column in range(1, 6)]
        for row in range(table.rowCount())
    }


def test_a_round_from_the_history_is_played_and_kept(launch, qtbot, tmp_path):
    store(tmp_path / "data", "fresh")
    player = launch()
    player.window.menus.actions["drills"].trigger()
    qtbot.waitUntil(lambda: "Finding positions" in player.line)
    qtbot.waitUntil(lambda: player.model.policy.name == "drills")
    mode, lines = player.model.mode, []
    player.mouse("Ll", 4, 4)
    for _ in range(10):
        qtbot.waitUntil(lambda: player.engine.is_running)
        lines.append(player.line)
        click(player, min(mode.drill.answers))
    assert sum("a game that you lost" in line for line in lines) == 1
    assert player.line.startswith(f"10 of 10 right · median 1.00 s · {mode.bar.note.text()} (Last:")
    assert lines[1].endswith(f"(Last: {mode.result()[1]['answers'][0]['pattern']}, 1.00 s)")
    qtbot.waitUntil(lambda: mode.summary is not None)
    assert sum(int(row[0]) for row in record(mode).values()) == 10
    player.quit()
    again = launch()
    qtbot.waitUntil(lambda: bool(again.window.storage.scores.of("drills")))
    (score,) = again.window.storage.scores.of("drills")
    assert (score.setting, score.points, len(again.stored())) == ("mix", 10, 1)


def test_a_lucky_guess_is_a_miss_and_its_explanation_waits(player, qtbot, generated):
    mode = enter(player, generated[30:32])
    drill = mode.drill
    click(player, lucky(drill))
    click(player, lucky(drill), "Dl", ms=100)
    player.keys("Esc")
    qtbot.wait(30)
    assert player.engine.faces == drill.shown
    assert player.line == f"The gold tile was a guess. Pattern: 1-2-1. {drill.why.steps[0].text}"
    assert Highlight.REASON in player.model.highlights.values()
    assert list(player.offers) == ["Next", "Lesson"]
    click(player, 0, ms=9_000)
    qtbot.waitUntil(lambda: player.engine.is_running)
    assert player.pane.header.clock.text == "1.0"
    click(player, min(mode.drill.mined))
    assert player.line.startswith("The gold tile is a mine.")
    assert not mode.opens_summary
    player.take("Next")
    assert record(mode)["1-2-1"][:2] == ["2", "0%"]


@pytest.mark.parametrize("go_on", ["Space", "Return"])
def test_the_keyboard_answers_and_goes_on(player, qtbot, generated, go_on):
    mode = enter(player, generated[10:13])
    for is_right in (False, True):
        row, col = divmod(min(mode.drill.safe) if is_right else lucky(mode.drill), SIDE)
        player.keys(*["Up", "Left"] * SIDE, *["Down"] * row, *["Right"] * col)
        for key in ["Space"] if is_right else ["Space", go_on]:
            player.wait(500)
            player.keys(key)
        qtbot.waitUntil(lambda: player.engine.is_running)
    assert [each["right"] for each in mode.result()[1]["answers"]] == [False, True]


def test_flags_are_notes_and_a_chord_is_an_answer(player, generated):
    mode = enter(player, generated[30:31])
    step = mode.drill.why.steps[0]
    for tile in [*step.mines, *(t for t, face in enumerate(mode.drill.shown) if face == FLAG)]:
        click(player, tile, "Rr")
        assert player.engine.tiles[tile] == FLAG
    assert player.engine.is_running
    click(player, step.numbers[1], "Mm")
    assert mode.result()[0] == 1


@pytest.mark.parametrize("buttons", ["Ll", "Rr"])
def test_either_button_flags_where_a_mine_is_asked_for(player, generated, buttons):
    mode = enter(player, [generated[30]._replace(wants_mine=True, source=Source.HESITATION)])
    assert player.line == "You hesitated here in a game. Flag a tile that must be a mine."
    click(player, tile := min(mode.drill.mined), buttons)
    assert (player.engine.tiles[tile], mode.result()[0]) == (FLAG, 1)


def test_one_pattern_can_be_chosen_and_the_count_is_shown(player, generated):
    ask(player)(DrillPositions([], generated))
    mode = player.model.mode
    mode.bar.menu.aboutToShow.emit()
    mode.bar.menu.actions()[-1].trigger()
    player.mouse("Ll", 4, 4)
    left = player.engine.mines_left
    assert (mode.setting, player.pane.header.mines.text) == ("mine count", str(left))
    assert player.line.startswith(f"{left} mine")


def test_the_summary_is_empty_and_then_shows_the_change(player, generated):
    mode = enter(player, generated)
    mode.show_scores()
    assert mode.summary.no_patterns.title.text() == "No drills yet"
    for signs, ms in (("+--+", 4_000), ("+++-", 2_000)):
        details = details_of(answers(Pattern.ONE_TWO, signs, ms))
        player.window.storage.scores.add(Score.now("drills", "1-2", signs.count("+"), details))
    assert record(mode)["1-2"] == ["8", "62%", "50% → 75% ▲", "2.00 s", "4.0 → 2.0 s ▲"]
    assert record(mode)["Chain"] == ["0", "–", "–", "–", "–"]


def test_a_dead_worker_leaves_generated_positions(player, qtbot):
    ask(player)(BrokenExecutor("killed"))
    qtbot.waitUntil(lambda: player.model.policy.name == "drills")
    assert "all positions are generated" in player.line


def test_a_game_begun_during_the_wait_goes_on(player, generated):
    finish = ask(player)
    player.mouse("Ll", 4, 4)
    finish(DrillPositions([], generated))
    assert player.model.policy.name == "classic"
    assert "Finding" not in player.line


def test_another_window_can_start_a_drill_of_one_pattern(player, generated):
    ask(player, Pattern.ONE_TWO_ONE)(DrillPositions([], generated))
    mode = player.model.mode
    assert (mode.setting, mode.drill.pattern) == ("1-2-1", Pattern.ONE_TWO_ONE)


def test_a_round_that_is_left_keeps_its_answers_and_its_miss_comes_back(launch, qtbot, generated):
    player = launch()
    mode = enter(player, generated[30:40])
    player.keys("F2")
    assert not player.window.storage.scores.of("drills")
    player.mouse("Ll", 4, 4)
    click(player, min(mode.drill.answers))
    assert mode.bar.note.text() == "Rating 48 ▲ 48"  # A quarter of the 190 for a 1-2-1 in 1 s.
    qtbot.waitUntil(lambda: player.engine.is_running)
    missed = mode.drill
    click(player, lucky(missed), ms=16_000)
    assert mode.bar.note.text() == "Rating 28 ▲ 28"
    player.quit()
    player = launch()
    qtbot.waitUntil(lambda: bool(player.window.storage.scores.of("drills")))
    mode = enter(player, [])
    assert (mode.drill.key, mode.bar.note.text()) == (missed.key, "Rating 28")
    assert mode.drill.shown != missed.shown
    assert player.line.startswith("A repeat: you missed this one before.")
    click(player, min(mode.drill.answers))
    qtbot.waitUntil(lambda: mode.summary is not None)
    assert mode.summary.rating.accessibleDescription() == "28"
    mode.summary.table.selectRow(1)
    assert mode.summary.rating.accessibleDescription() == "28 ▲ 28"


def test_rounds_that_arrive_late_are_in_the_rating(player, generated):
    ask(player)(DrillPositions([], generated))
    details = details_of(answers(Pattern.CHAIN, "+", 4_000))
    player.window.storage.scores.add(Score.now("drills", "mix", 1, details))
    assert player.model.mode.bar.note.text() == "Rating 60"


def test_choosing_a_pattern_searches_the_games_for_it(player, qtbot, generated):
    ask(player)(DrillPositions([], generated))
    mode, search = player.model.mode, Future()
    player.window.tasks._process.submit = lambda _work: search
    mode.bar.menu.aboutToShow.emit()
    mode.bar.menu.actions()[-1].trigger()
    search.set_result([generated[-1]._replace(source=Source.LOSS)])
    qtbot.waitUntil(lambda: "1 position is from your own games." in mode.intro()[1])
