"""The lesson that goes with what the coach says."""

from bettermines.coach.best_guess import BestGuess, Merit
from bettermines.coach.hint import Hint
from bettermines.coach.lessons import basics, clicks, course, guesses
from bettermines.coach.lessons.lesson import Lesson
from bettermines.coach.ratings import Rating
from bettermines.coach.reason import Pattern

_FOR_RATING = {
    Rating.PROVABLE_MINE: basics.NUMBERS,
    Rating.WRONG_FLAG: basics.FLAGS,
    Rating.WASTED: clicks.SAVING_CLICKS,
    Rating.NEEDLESS_GUESS: guesses.GUESSING,
    Rating.WEAK_GUESS: guesses.GUESSING,
    Rating.BEST_GUESS: guesses.GUESSING,
    Rating.UNRATED_GUESS: guesses.GUESSING,
    Rating.UNAVOIDABLE: guesses.GUESSING,
}


def for_hint(hint: Hint) -> Lesson:
    if hint.is_guess or hint.pattern is None:
        return _for_guess(hint.best)
    patterns = [step.pattern for step in hint.steps if not step.is_one_at_a_time]
    hardest = max(patterns, key=lambda pattern: pattern.rank, default=Pattern.ONE_NUMBER)
    return course.for_pattern(hardest)


def for_rating(rating: Rating | None, best: BestGuess | None = None) -> Lesson | None:
    """For a move that no pattern explains."""
    lesson = None if rating is None else _FOR_RATING.get(rating)
    return _for_guess(best) if lesson is guesses.GUESSING else lesson


def _for_guess(best: BestGuess | None) -> Lesson:
    is_fifty_fifty = best and best.merit in (Merit.FIFTY_FIFTY, Merit.SAFE_OR_FIFTY_FIFTY)
    return guesses.FIFTY_FIFTY if is_fifty_fifty else guesses.GUESSING
