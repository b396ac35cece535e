"""All that the Insights page and the `insights` command show. Each `text` is translated."""

from enum import Enum
from typing import Any, NamedTuple

from bettermines.coach.insights.analysis import Activity
from bettermines.coach.reason import Pattern
from bettermines.i18n import N_, _


class Example(NamedTuple):
    uuid: str
    move: int
    """The index of the click among the moves of the game's review."""
    time_ms: int
    """On the game's clock, when the wait for that click began."""
    waited_ms: int
    text: str


class Count(NamedTuple):
    key: str
    """In English, for JSON."""
    label: str
    number: float


class TimePart(NamedTuple):
    part: Activity | Pattern
    """Both have a `label`, and their `value` is the name in JSON."""
    ms: int
    """In all the games. For a pattern it is the reading alone, without the pointer's travel."""
    moves: int
    median_ms: int | None
    """Of a pattern's whole moves, travel included. None for the other parts, or without moves."""


class TimeSpent(NamedTuple):
    parts: tuple[TimePart, ...]
    """Always all of `PARTS`, in that order. They add up to `total_ms` exactly."""
    total_ms: int
    travel_ms: tuple[int, ...]
    """The fitted time that the pointer takes for 0, 1, 2... tiles. Empty with too few moves."""
    text: str
    patterns_text: str
    travel_text: str

    @property
    def patterns(self) -> list[TimePart]:
        return [each for each in self.parts if isinstance(each.part, Pattern)]


class LossCause(NamedTuple):
    key: str
    label: str
    is_mistake: bool
    losses: int
    by_progress: tuple[int, ...]
    """Its losses in each fifth of the board's 3BV."""
    examples: tuple[Example, ...]


class Losses(NamedTuple):
    total: int
    causes: tuple[LossCause, ...]
    """Those that occur, the commonest first."""
    by_progress: tuple[int, ...]
    text: str
    progress_text: str


class Guesses(NamedTuple):
    kinds: tuple[Count, ...]
    """Always the same five. Each key is the value of a `Rating`."""
    text: str


class Luck(NamedTuple):
    """Of the finished games that were played here."""

    games: int
    wins: int
    expected_losses: float
    """The sum of the risks that were taken."""
    losses: int
    """The games that those risks did lose."""
    spread: float
    """The standard deviation of the difference."""
    text: str


class Clicks(NamedTuple):
    """For the average win."""

    games: int
    clicks: float
    fewest: float | None
    """None until some game's fewest clicks are known. Then only such games count."""
    causes: tuple[Count, ...]
    """With `fewest`, they add up to `clicks`."""
    text: str


class Span(Enum):
    SESSION = N_("Session")
    WEEK = N_("Week")
    MONTH = N_("Month")
    OVERALL = N_("Overall")
    """The later half of the wins against the earlier."""

    @property
    def label(self) -> str:
        return _(self.value)


class Verdict(Enum):
    FASTER = "faster"
    SLOWER = "slower"
    NO_CHANGE = "no change"
    TOO_FEW = "too few games"


class Trend(NamedTuple):
    span: Span
    verdict: Verdict
    wins: tuple[int, int]
    """In the earlier period, and in the later."""
    needed: int
    """For `TOO_FEW`, how many more wins it takes."""
    seconds: tuple[float, float] | None
    """The typical time in each, on a board of the same 3BV. None for `TOO_FEW`, as are the next."""
    change: float | None
    """Of the time: -0.1 is 10% less."""
    interval: tuple[float, float] | None
    """What the change may really be. A change is claimed only if 0 is outside."""
    text: str


class Progress(NamedTuple):
    category: str | None
    """The rules whose ranked wins are compared. None without such a win."""
    trends: tuple[Trend, ...]
    """One for each `Span`."""
    text: str


class Drill(NamedTuple):
    mode: str
    """The name of the mode's command: "drills" or "aim"."""
    pattern: Pattern | None = None
    """For "drills". None is the mix."""


class Advice(NamedTuple):
    key: str
    """The value of a `Pattern` or an `Activity`, or the key of a `LossCause`."""
    title: str
    seconds: float | None
    """What there is to gain in a game: either seconds or wins."""
    wins: float | None
    gain_text: str
    text: str
    drill: Drill | None
    examples: tuple[Example, ...]


class Insights(NamedTuple):
    games: int
    mixes_difficulties: bool
    best_time_ms: int | None
    time: TimeSpent
    losses: Losses
    guesses: Guesses
    luck: Luck
    clicks: Clicks
    progress: Progress
    work_on: tuple[Advice, ...]
    """Up to three, the greatest gain first."""
    work_on_text: str

    def as_json(self) -> dict[str, Any]:
        """Later releases must keep these keys."""
        return {
            "games": self.games,
            "best_time": None if self.best_time_ms is None else self.best_time_ms / 1000,
            "time": {each.part.value: each.ms / 1000 for each in self.time.parts},
            "patterns": {
                each.part.value: {"moves": each.moves, "median_ms": each.median_ms}
                for each in self.time.patterns
            },
            "travel_ms": list(self.time.travel_ms),
            "losses": {cause.key: cause.losses for cause in self.losses.causes},
            "losses_by_progress": list(self.losses.by_progress),
            "guesses": _plain(self.guesses.kinds),
            "luck": _plain(self.luck),
            "clicks": _plain(self.clicks),
            "progress": _plain(self.progress),
            "work_on": _plain(self.work_on),
        }


def _plain(value: object) -> object:
    if isinstance(value, Enum):
        return value.value.lower()
    if not isinstance(value, tuple):
        return round(value, 4) if isinstance(value, float) else value
    if value and isinstance(value[0], Count):
        return {count.key: _plain(count.number) for count in value}
    items = [_plain(item) for item in value]
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
