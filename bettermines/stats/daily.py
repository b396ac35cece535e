"""Attempts at daily runs, and what follows from them: streaks, and a line to share."""

from collections.abc import Callable, Collection, Iterable
from datetime import date, datetime
from typing import NamedTuple

from bettermines.game.log import InputLog
from bettermines.game.rules import Rules
from bettermines.i18n import _, ngettext

WON, LOST, ABANDONED = RESULTS = ("Won", "Lost", "Abandoned")

_BAR_LENGTH = 10


class Attempt(NamedTuple):
    day: date
    difficulty: str
    uuid: str
    started_at: datetime
    rules: Rules
    log: InputLog | Callable[[], InputLog]
    """With pointer moves. An attempt read from the daily store has a function that loads it."""
    time_ms: int
    result: str
    """One of `RESULTS`, or empty while it is unfinished."""
    solved_3bv: int
    total_3bv: int
    clicks: int
    in_history: bool = False

    @property
    def key(self) -> tuple[date, str]:
        return self.day, self.difficulty

    @property
    def percent(self) -> int:
        """How much of the board's 3BV is solved. Only a win is 100."""
        if self.result == WON:
            return 100
        return min(100 * self.solved_3bv // max(self.total_3bv, 1), 99)

    def input_log(self) -> InputLog:
        """Raises ValueError, in words for a player, if the stored log cannot be read."""
        return self.log if isinstance(self.log, InputLog) else self.log()


class Streak(NamedTuple):
    current: int = 0
    best: int = 0


def play_streak(attempts: Iterable[Attempt], today: date) -> Streak:
    """Days in a row with an attempt at any difficulty. Today is not missed until it is over."""
    run = best = last = 0
    for day in sorted({each.day.toordinal() for each in attempts if each.day <= today}):
        run = run + 1 if day == last + 1 else 1
        best, last = max(best, run), day
    return Streak(run if last >= today.toordinal() - 1 else 0, best)


def win_streak(attempts: Iterable[Attempt], today: date) -> Streak:
    """Finished runs won in a row, of both difficulties, in the order that they began."""
    run = best = 0
    finished = (each for each in attempts if each.result and each.day <= today)
    for attempt in sorted(finished, key=lambda each: (each.day, each.started_at)):
        run = run + 1 if attempt.result == WON else 0
        best = max(best, run)
    return Streak(run, best)


def streaks_text(attempts: Collection[Attempt], today: date) -> str:
    """The streaks that are going, to follow a run's result. One win is not yet "in a row"."""
    days, wins = play_streak(attempts, today).current, win_streak(attempts, today).current
    parts = []
    if days:
        text = ngettext("daily streak: {count:,} day", "daily streak: {count:,} days", days)
        parts.append(text.format(count=days))
    if wins > 1:
        text = ngettext("{count:,} daily win in a row", "{count:,} daily wins in a row", wins)
        parts.append(text.format(count=wins))
    return " · ".join(parts)


def outcome(attempt: Attempt) -> str:
    """How it went, in a few words."""
    if attempt.result == WON:
        text = _("Won in {seconds:.2f} s")
    elif attempt.result == LOST:
        text = _("Lost after {seconds:.2f} s ({percent}% solved)")
    elif attempt.result:
        text = _("Given up after {seconds:.2f} s ({percent}% solved)")
    else:
        text = _("Paused at {seconds:.2f} s")  # The share of 3BV solved would give away the 3BV.
    return text.format(seconds=attempt.time_ms / 1000, percent=attempt.percent)


def result_line(attempt: Attempt, streak: int = 0) -> str:
    """A line to share, with a play streak if there is one. It tells nothing about the board."""
    title = _("Better Minesweeper daily {date} {difficulty}").format(
        date=attempt.day.isoformat(), difficulty=_(attempt.difficulty.title())
    )
    parts = [title, outcome(attempt)]
    if attempt.result:
        done = attempt.percent * _BAR_LENGTH // 100
        stop = "💥" if attempt.result == LOST else ""
        parts.insert(1, ("🟩" * done + stop).ljust(_BAR_LENGTH, "⬜"))
    if streak > 1:
        parts.append(
            ngettext("{count}-day streak", "{count}-day streak", streak).format(count=streak)
        )
    return " · ".join(parts)
