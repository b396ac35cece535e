"""The course, through the real window."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from bettermines.coach.lessons import course
from bettermines.coach.lessons.judge import GUESSES
from bettermines.coach.lessons.lesson import SIDE, Goal
from bettermines.coach.position import VisiblePosition
from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.engine import Status
from bettermines.ui.modes import lessons
from bettermines.ui.modes.lessons import first_game
from bettermines.ui.play.game_model import Highlight
from tests.coach.lessons.test_course import LESSONS

AGAINST = {
    "flags_enabled": False,
    "chord_left_click": False,
    "auto_flag": True,
    "auto_chord": True,
    "question_marks": True,
    "force_lose_on_flag_attempt": True,
    "difficulty": "expert",
    "stats_visible": False,
}


def enter(player, name, place=0):
    lessons.start(player.window.context, LESSONS[name])
    player.qtbot.waitUntil(lambda: getattr(player.model.mode, "lesson", [None])[0] == name)
    player.model.mode.go_to(place)
    player.wait(500)
    return player.model.mode


def click(player, name, buttons="Ll"):
    player.mouse(buttons, *divmod(*player.model.mode.step.tiles(name), SIDE))


def moves_for(step, engine):
    """By the solver, and not by the lesson's judge."""
    if step.solution:
        yield from step.moves(step.solution)
    elif step.goal in GUESSES or step.goal is Goal.START:
        yield "open", step.tiles(step.best or step.safe)[0]
    elif step.goal is Goal.SETTLE:
        yield from (("flag", tile) for tile in step.tiles(step.mines))
        yield from (("open", t) for t in step.tiles(step.safe) if engine.tiles[t] == COVERED)
    elif step.goal is Goal.HELD_CHORD:
        yield "1.5", *step.tiles("c3 d3")
    while step.goal in (Goal.CLEAR, Goal.CHORD) and COVERED in [
        engine.tiles[t] for t in step.to_open
    ]:
        position = VisiblePosition(engine.tiles, step.size)
        if step.goal is Goal.CLEAR:
            yield "open", position.safe_tiles[0]
            continue
        mines = [t for t in range(SIDE**2) if position.chances[t] == 1 and engine.tiles[t] != FLAG]
        yield from (("flag", tile) for tile in mines[:1])
        if numbers := [t for t in [*step.numbers, *range(SIDE**2)] if engine.chord_targets(t)]:
            yield "chord", numbers[0]


def by_mouse(player, action, tile, number=None):
    buttons = {"open": "Ll", "flag": "Rr", "chord": "RLlr", "1.5": "R"}[action]
    player.mouse(buttons, *divmod(int(tile), SIDE))
    if number is not None:
        player.mouse("-Llr", *divmod(number, SIDE))


def by_keys(player, action, tile, number=None):
    def move_to(tile):
        row, col = divmod(tile, SIDE)
        for key in (*[Qt.Key.Key_Up, Qt.Key.Key_Left] * SIDE, *[Qt.Key.Key_Down] * row):
            QTest.keyClick(player.view, key)
        for _ in range(col):
            QTest.keyClick(player.view, Qt.Key.Key_Right)

    move_to(tile)
    if number is None:
        player.keys({"open": "Space", "flag": "F", "chord": "Shift+Space"}[action])
        return
    QTest.keyPress(player.view, Qt.Key.Key_F)
    move_to(number)
    player.keys("Space")
    QTest.keyRelease(player.view, Qt.Key.Key_F)


def play_lesson(player, make_move, go_on):
    mode = player.model.mode
    for place, step in enumerate(mode.lesson.steps):
        if place:
            go_on()
        assert mode.place == place
        assert mode.lesson.name not in player.preferences["lessons_done"]
        player.wait(500)
        for move in moves_for(step, player.engine):
            make_move(player, *move)
    assert player.line.endswith(f"Lesson done. {mode.lesson.summary}")


def test_the_whole_course_by_mouse_whatever_the_settings(launch):
    player = launch(**AGAINST)
    player.window.menus.actions["lessons"].trigger()
    player.qtbot.waitUntil(lambda: player.model.policy.name == "lessons")
    mode = player.model.mode
    assert "You win by opening every tile that has no mine." in mode.card.text.text()
    for lesson in course.COURSE:
        assert mode.lesson is lesson
        play_lesson(player, by_mouse, lambda: player.offers["Next"]())
        player.take("All lessons" if lesson is course.COURSE[-1] else "Next lesson")
    assert mode.card.heading.text() == "15 of 15 done"
    player.take("Leave")
    assert (player.engine.rules.size.difficulty, player.engine.rules.flags) == ("Expert", False)
    player.quit()
    again = launch()
    assert (again.stored(), again.preferences["lessons_done"]) == ([], tuple(LESSONS))


@pytest.mark.parametrize("name", ["chords", "click_and_a_half"])
def test_by_keyboard_alone(launch, name):
    player = launch(chord_left_click=False)
    mode = enter(player, name)
    play_lesson(player, by_keys, lambda: player.keys("Return"))
    mode.card.all.setFocus()
    player.keys("Return", "Up", "Return")
    assert course.after(mode.lesson).name == name
    assert player.view.hasFocus()


def test_a_wrong_move_is_stopped_and_explained(player, qtbot):
    mode = enter(player, "1-2", 2)
    shown = mode.step.shown
    click(player, "d4")
    assert player.line == "The gold tile is a mine: in a game, you would have lost."
    first = player.line
    qtbot.waitUntil(lambda: player.line != first)
    assert player.line.startswith(f"{first} The 1 allows only one mine")
    assert player.model.highlights[mode.step.tiles("d4")[0]] == Highlight.MINE | Highlight.MOVE
    player.take("Try again")
    assert player.model.highlights == dict.fromkeys(mode.step.numbers, Highlight.REASON)
    for name, buttons, start in (
        ("a4", "Rr", "The gold tile is safe, so a flag"),
        ("f6", "Ll", "That would be a guess"),
        ("d6", "Rr", "That flag would be a guess"),
        ("c3", "Mm", "A chord needs as many flags"),
    ):
        click(player, name, buttons)
        assert player.line.startswith(start)
    assert (player.engine.tiles, player.engine.status) == (shown, Status.PLAYING)
    assert "Next" not in player.offers
    player.keys("N")
    assert mode.place == 2


def test_a_hint_follows_the_lessons_own_pattern(player, qtbot):
    mode = enter(player, "1-2-1", 3)
    assert not player.model.highlights
    player.keys("H")
    qtbot.waitUntil(lambda: player.line == "Look at the ringed numbers: there is a 1-2-1.")
    assert set(player.model.highlights) == set(mode.step.numbers)


def test_the_way_of_a_move_matters_where_it_is_taught(player, qtbot):
    mode = enter(player, "chords", 1)
    click(player, "d4")
    assert player.line.startswith("The gold tile is safe, but open it with a chord")
    enter(player, "click_and_a_half", 1)
    click(player, "c3", "Rr")
    qtbot.waitUntil(lambda: player.line.startswith("You let go"))
    assert player.engine.tiles == mode.step.shown
    enter(player, "guessing", 4)
    click(player, "a4")
    qtbot.waitUntil(lambda: player.line.startswith("The ringed tile has 67% risk. The diamond"))
    enter(player, "fifty_fifty", 2)
    click(player, "e1")
    assert player.line.startswith("A mine, but your choice was right")
    assert "Next" in player.offers


def test_too_many_clicks_and_then_the_shortest_way(player):
    mode = enter(player, "saving_clicks", 2)
    click(player, "c2", "Rr")
    click(player, "b2")
    click(player, "f6")
    assert player.line.startswith("Your clicks are used up")
    assert set(player.offers) == {"Try again", "Hint", "Leave"}
    player.take("Hint")
    player.wait(500)
    while player.model.highlights:
        by_mouse(player, "open", *player.model.highlights)
    assert (player.engine.status, mode.place) == (Status.WON, 2)


def test_three_lessons_lead_to_a_real_game(launch, qtbot):
    player = launch(lessons_done=["numbers", "flags", "unknown"], **AGAINST)
    player.window.menus.actions["lessons"].trigger()
    qtbot.waitUntil(lambda: player.model.policy.name == "lessons")
    play_lesson(player, by_mouse, lambda: player.take("Next"))
    player.take("Play a real game")
    player.keys("F2")
    player.mouse("Ll", 4, 4)
    qtbot.waitUntil(lambda: player.engine.start is not None and bool(player.engine.layout))
    rules = player.engine.rules
    assert (rules.size.difficulty, rules.no_guess, rules.flags) == ("Beginner", True, True)
    assert not player.engine.assisted
    player.win()
    player.take("Next lesson")
    qtbot.waitUntil(lambda: player.model.policy.name == "lessons")
    assert player.model.mode.lesson.name == "1-1"
    assert (player.preferences["no_guess"], player.preferences["difficulty"]) == (False, "expert")
    player.take("Leave")
    assert (player.engine.rules.no_guess, player.engine.rules.size.difficulty) == (False, "Expert")


def test_the_card_and_the_list_are_translated(pseudo_locale, launch):
    player = launch()
    mode = enter(player, "numbers")
    for place in (0, 4):
        mode.go_to(place)
        assert pseudo_locale.unmarked() == []
    mode.card.show_list(True)
    assert pseudo_locale.unmarked() == []


def test_a_reason_that_begins_elsewhere_names_its_tiles_and_hides_the_task(player, qtbot):
    mode = enter(player, "numbers", 4)
    task = mode.card.text.text()
    click(player, "a1", "Rr")
    assert mode.card.text.text() == task
    qtbot.waitUntil(lambda: "begin with the crossed tile. This 1" in player.line)
    assert player.line.startswith("The gold tile is safe")
    assert player.model.highlights[mode.step.tiles("b2")[0]] & Highlight.MINE
    click(player, "e5")
    qtbot.waitUntil(lambda: "This 1" in player.line)
    assert mode.card.text.text().startswith("The rings now belong to the explanation")
    player.take("Try again")
    assert mode.card.text.text() == task


@pytest.mark.parametrize("detour", ["review", "lessons", "analysis", "try_from_here", "retry"])
def test_the_real_game_is_dealt_again_after_a_detour(launch, qtbot, detour):
    player = launch(difficulty="expert")
    first_game.start(player.window.context)
    player.mouse("Ll", 4, 4)
    qtbot.waitUntil(lambda: player.engine.status in (Status.PLAYING, Status.WON))
    if player.engine.status is Status.WON:
        pytest.skip("the first click cleared the board")
    player.lose()
    qtbot.waitUntil(lambda: "Try from here" in player.offers)
    assert player.pane.status_bar.row.buttons["New game"].isDefault()
    assert "Next lesson" not in player.offers
    lost = player.model.mode
    player.window.menus.actions[detour].trigger()
    qtbot.waitUntil(lambda: player.model.mode is not lost)
    player.take("Leave") if detour == "lessons" else player.keys("F2")
    assert (player.engine.rules.size.difficulty, player.engine.rules.no_guess) == ("Beginner", True)
    player.keys("2", "F2")
    assert (player.engine.rules.size.difficulty, player.engine.rules.no_guess) == (
        "Intermediate",
        False,
    )


def test_every_task_is_whole_on_a_low_screen(launch, monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _screen: QRect(0, 0, 683, 384))
    player = launch()
    card = enter(player, "numbers").card
    player.qtbot.waitUntil(lambda: card.width() > player.pane.dock.docked_width)
    page = card.findChild(QScrollArea).viewport()
    for lesson in course.COURSE:
        for place in range(len(lesson.steps)):
            card.show_step(lesson, place)
            bottom = card.text.y() + card.text.heightForWidth(card.text.width())
            assert bottom <= page.height(), (lesson.name, place)
    player.take("Leave")
    player.qtbot.waitUntil(lambda: player.pane.dock.width() == player.pane.dock.docked_width)


def test_the_lesson_that_needs_a_held_button_can_be_skipped(player):
    mode = enter(player, "click_and_a_half", 1)
    player.take("Skip lesson")
    assert (mode.lesson.name, mode.place) == ("saving_clicks", 0)
    assert "click_and_a_half" in player.preferences["lessons_done"]
    assert "Skip lesson" not in player.offers


def test_the_instructions_follow_the_task_and_are_true_in_mark_mode(player):
    card = enter(player, "numbers", 1).card
    assert 0 <= card.how_to.y() - card.text.geometry().bottom() < 20
    player.keys("M")
    assert card.how_to.text().startswith("Mark is on, so a click flags.")
    player.keys("M")
    assert card.how_to.text().startswith("Click a tile to open it.")


def test_a_step_is_no_game_to_give_up_however_long_it_takes(player):
    mode = enter(player, "numbers", 5)
    player.wait(60_000)
    mode.card.drill.click()
    player.qtbot.waitUntil(lambda: player.model.policy.is_round)


def test_the_cursor_stays_where_it_is_on_a_board_with_another_count_of_mines(player):
    mode = enter(player, "numbers", 5)
    player.keys(*["Up", "Left"] * SIDE)
    mode.go_to(6)
    assert player.view.item.cursor_tile == 0


def test_a_pattern_leads_to_its_drill_and_the_course_to_a_game(player):
    enter(player, "saving_clicks")
    play_lesson(player, by_mouse, lambda: player.offers["Next"]())
    player.take("Play a real game")
    assert (player.model.is_ordinary, player.engine.status) == (True, Status.READY)
    enter(player, "1-1")
    play_lesson(player, by_mouse, lambda: player.offers["Next"]())
    player.take("Drill")
    player.qtbot.waitUntil(lambda: player.model.policy.is_round)
