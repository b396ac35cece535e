"""The lessons in their order, and which of them teaches what the coach names."""

from collections.abc import Collection

from bettermines.coach.lessons import basics, clicks, guesses, patterns
from bettermines.coach.lessons.lesson import Lesson
from bettermines.coach.reason import Pattern

COURSE = (
    basics.NUMBERS,
    basics.FLAGS,
    basics.CHORDS,
    patterns.ONE_ONE,
    patterns.ONE_TWO,
    patterns.ONE_TWO_ONE,
    patterns.ONE_TWO_TWO_ONE,
    patterns.SUBTRACTING,
    patterns.TWO_NUMBERS,
    patterns.CHAINS,
    patterns.MINE_COUNT,
    guesses.GUESSING,
    guesses.FIFTY_FIFTY,
    clicks.HELD_CHORD,
    clicks.SAVING_CLICKS,
)
BEFORE_FIRST_GAME = basics.CHORDS
"""The first real game follows this lesson."""


def first_not_done(done: Collection[str]) -> Lesson | None:
    return next((lesson for lesson in COURSE if lesson.name not in done), None)


def after(lesson: Lesson) -> Lesson | None:
    place = COURSE.index(lesson) + 1
    return COURSE[place] if place < len(COURSE) else None


def for_pattern(pattern: Pattern) -> Lesson:
    return next(lesson for lesson in COURSE if lesson.pattern is pattern)
