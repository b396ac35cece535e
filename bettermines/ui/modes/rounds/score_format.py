"""How a mode's scores are shown. More points are always better."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bettermines.i18n import _
from bettermines.stats.catalogue import DASH
from bettermines.stats.scores import Score

Details = dict[str, Any]


class Figure(NamedTuple):
    label: str
    """It and `meaning` are marked with `N_`."""
    text: Callable[[float, Details], str]
    """From the points and details of a round, finished or not."""
    meaning: str


class ScoreFormat(NamedTuple):
    mode: str
    """The name under which its scores are stored."""
    title: str
    """Marked with `N_`."""
    figures: tuple[Figure, ...]
    """The first one shows the points."""
    setting_name: Callable[[str], str]
    """From a stored setting to its translated name."""

    def points_text(self, score: Score) -> str:
        return self.figures[0].text(score.points, score.details)


def best_of(scores: Sequence[Score]) -> Score | None:
    """The first to reach the most points, if any has some."""
    return max((s for s in scores if s.points > 0), key=lambda s: s.points, default=None)


def percent(part: int, whole: int) -> int:
    """Rounded, but never up to 100."""
    return min(round(100 * part / whole), 100 - (part < whole))


def percent_text(part: int, whole: int) -> str:
    return f"{percent(part, whole)}%" if whole else DASH


def seconds_text(ms: float | None) -> str:
    return DASH if ms is None else _("{seconds:.2f} s").format(seconds=ms / 1000)
