"""What to work on: what could be gained against a yardstick, and not what takes the most time.

Seconds and wins are ranked together by the share that they would take off the time spent for each
win. The yardsticks follow the player's own pace, so a slow player is not told that all is slow.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bettermines.coach.insights.analysis import PARTS, STEPS_PER_TILE, Activity, Game
from bettermines.coach.insights.losses import lost_by
from bettermines.coach.insights.results import Advice, Drill
from bettermines.coach.insights.table import GameTable
from bettermines.coach.insights.timing import FEWEST_MOVES, QUOTED_TILES, TILES, fit_travel
from bettermines.coach.ratings import MISTAKES, Rating
from bettermines.coach.reason import Pattern
from bettermines.coach.wording import percent
from bettermines.i18n import _, ngettext

RECENT_GAMES = 200
FEWEST_GAMES = 3

_FAST_READING_MS = 200
"""What a strong player takes over a move by one number, without the travel."""
_FAST_TRAVEL_MS = 120 * np.log2(1 + TILES / 2)
_ALLOWANCES = {
    Pattern.ONE_ONE: 1.1,
    Pattern.ONE_TWO: 1.4,
    Pattern.ONE_TWO_ONE: 1.4,
    Pattern.ONE_TWO_TWO_ONE: 1.6,
    Pattern.TWO_NUMBERS: 1.4,
    Pattern.CHAIN: 2.5,
    Pattern.MINE_COUNT: 2.5,
}
"""How much longer than one number each may take to read, as a share of that."""
_BY_HEART = 0.5
"""The share of its allowance that a pattern takes once it is known by heart."""
_CLEARLY = 1.2
"""A time must be so many times its yardstick to count."""
_LONGEST_MS = 10_000
"""Beyond this the player was away."""
_USUAL_STALLS = 0.15
"""The share of the time on single numbers that may go on waits beyond three times the median."""
_USUAL_WASTED = 0.03
_SMALLEST_SHARE = 0.002
_FEWEST_LOSSES = 2
_FEWEST_PLAYED = 10
_AIM = Drill("aim")


class _Gain(NamedTuple):
    share: float
    """Of the time that is spent for each win."""
    advice: Advice


def work_on(history: Sequence[Game]) -> tuple[tuple[Advice, ...], str]:
    """The three greatest gains in the latest games, and a sentence. The games come oldest first."""
    table = GameTable(history[-RECENT_GAMES:])
    games = len(table.games)
    if (needed := FEWEST_GAMES - games) > 0:
        return (), ngettext(
            "It takes {count} more game to tell what to work on.",
            "It takes {count} more games to tell what to work on.",
            needed,
        ).format(count=needed)
    times = _Times(table)
    best = _ranked([*times.weaknesses(), *_mistakes(history)])
    if best:
        text = _(
            "Work on “{title}” first: in your latest {count:,} games, it would have gained you the "
            "most."
        )
        text = text.format(count=games, title=best[0].advice.title)
    else:
        text = _("No weakness stands out in your latest {count:,} games.").format(count=games)
        best = _ranked(times.largest_part())
    # Places that are left go to patterns that are no weakness, but are not yet known by heart.
    keys, least = {gain.advice.key for gain in best}, best[-1].share if best else 0
    best += [
        gain
        for gain in _ranked(times.patterns(_BY_HEART))
        if gain.advice.key not in keys and gain.share <= least
    ]
    return tuple(gain.advice for gain in best[:3]), text


def _ranked(gains: Iterable[_Gain]) -> list[_Gain]:
    return sorted((g for g in gains if g.share >= _SMALLEST_SHARE), key=lambda g: -g.share)


class _Times:
    def __init__(self, table: GameTable) -> None:
        self._table, moves = table, table.moves
        self._curve = curve if (curve := fit_travel(moves)) is not None else np.zeros(len(TILES))
        self._ms = np.minimum(moves["ms"], _LONGEST_MS).astype(np.float64)
        self._travel = np.minimum(self._curve[moves["distance"]], self._ms)
        self._reading = self._ms - self._travel
        self._places = {part: np.flatnonzero(moves["part"] == n) for n, part in enumerate(PARTS)}
        self._easy = self._places[Pattern.ONE_NUMBER]
        self._has_pace = len(self._easy) >= FEWEST_MOVES and bool(self._ms.any())

    def weaknesses(self) -> list[_Gain]:
        if not self._has_pace:
            return []
        return [*self.patterns(), *self._stalls(), *self._pointer(), *self._wasted()]

    def largest_part(self) -> Iterator[_Gain]:
        """For a player without a weakness: what a tenth off the largest part would gain."""
        travel, reading = self._travel[self._easy], self._reading[self._easy]
        if not self._has_pace:
            return
        text = _(
            "This takes at least {share} of your time. The gain shown is for doing it a tenth "
            "faster."
        )
        is_travel = travel.sum() >= reading.sum()
        part: Activity | Pattern = Activity.TRAVEL if is_travel else Pattern.ONE_NUMBER
        ms = travel if is_travel else reading
        text = text.format(share=percent(ms.sum() / self._ms.sum()))
        yield self._gain(part, ms.sum() / 10, text, self._easy, ms)

    def patterns(self, strictness: float = 1) -> Iterator[_Gain]:
        """An allowance shrinks as far as the player's other patterns show that it can."""
        if not self._has_pace:
            return
        easy = self._reading[self._easy].mean()
        unit = max(easy, _FAST_READING_MS)
        readings = {pattern: self._reading[self._places[pattern]] for pattern in _ALLOWANCES}
        for pattern, ms in readings.items():
            if len(ms) < FEWEST_GAMES:
                continue
            # The others' extra time, scaled up from any easier pattern. A few moves at the whole
            # allowance join them, so that a handful of quick ones sets no standard.
            allowance = _ALLOWANCES[pattern]
            others = [
                (readings[other] - easy) * max(allowance / _ALLOWANCES[other], 1)
                for other in _ALLOWANCES
                if other is not pattern
            ]
            shown = np.concatenate([*others, np.full(FEWEST_MOVES, allowance * unit)]).mean()
            fair = easy + min(max(shown, 0), strictness * allowance * unit)
            error = ms.std(ddof=1) / math.sqrt(len(ms))
            if ms.mean() > max(fair + (_CLEARLY - 1) * max(fair, unit), fair + 2 * error):
                text = _(
                    "You take {ms:,.0f} ms on average to read this pattern, not counting pointer "
                    "travel. At your pace, {fair:,.0f} ms is within reach."
                ).format(ms=ms.mean(), fair=fair)
                gain = (ms - fair).sum()
                yield self._gain(pattern, gain, text, self._places[pattern], ms)

    def _stalls(self) -> Iterator[_Gain]:
        """One number sets the pace for all else, so only its long waits are measured."""
        ms = self._reading[self._easy]
        limit = max(3 * float(np.median(self._ms[self._easy])), 400)
        stalled, usual = np.maximum(ms - limit, 0), _USUAL_STALLS * ms.sum()
        if stalled.sum() > _CLEARLY * usual:
            text = _(
                "{count:,.1f} times a game you look for over {seconds:.1f} s, "
                "and then make a move that one number settles."
            ).format(count=(ms > limit).sum() / len(self._table.games), seconds=limit / 1000)
            yield self._gain(Pattern.ONE_NUMBER, stalled.sum() - usual, text, self._easy, ms)

    def _pointer(self) -> Iterator[_Gain]:
        """Hands differ less than reading does, so a slow reader is allowed only some more time."""
        slowness = max(self._reading[self._easy].mean() / _FAST_READING_MS, 1)
        fair = _FAST_TRAVEL_MS * math.sqrt(slowness)
        places = np.concatenate([self._places[part] for part in (*Pattern, Activity.GUESSING)])
        distances = self._table.moves["distance"][places]
        took, allowed = self._travel[places].sum(), fair[distances].sum()
        if took > _CLEARLY * allowed:
            text = _(
                "You take {ms:,.0f} ms on average to move to the next tile that you click. For a "
                "player who reads the board as fast as you, {fair:,.0f} ms is within reach."
            ).format(ms=took / len(places), fair=allowed / len(places))
            # The clearest examples are long ways on which little time went on anything else.
            is_far = self._table.moves["distance"][self._easy] >= QUOTED_TILES * STEPS_PER_TILE / 2
            far = self._easy[is_far] if is_far.any() else self._easy
            clearness = self._travel[far] - self._reading[far]
            yield self._gain(Activity.TRAVEL, took - allowed, text, far, clearness)

    def _wasted(self) -> Iterator[_Gain]:
        """A long wait before such a click was thought, which leaving it out would not save."""
        places, usual = self._places[Activity.WASTED], _USUAL_WASTED * len(self._ms)
        if len(places) > max(_CLEARLY * usual, FEWEST_MOVES):
            ms = np.minimum(self._reading[places], np.median(self._ms[self._easy]))
            text = _("{count:,.1f} clicks a game gain nothing, which is {share} of your clicks.")
            text = text.format(
                count=len(places) / len(self._table.games),
                share=percent(len(places) / len(self._ms)),
            )
            yield self._gain(Activity.WASTED, ms.mean() * (len(places) - usual), text, places, ms)

    def _gain(
        self,
        part: Activity | Pattern,
        gain_ms: float,
        text: str,
        places: NDArray[np.intp],
        ms: NDArray[np.float64],
    ) -> _Gain:
        seconds = float(gain_ms) / 1000 / len(self._table.games)
        gain_text = _("{seconds} s a game").format(seconds=f"{seconds:,.{1 + (seconds < 1)}f}")
        drill = Drill("drills", part) if isinstance(part, Pattern) else _AIM
        examples = self._table.longest(places, np.where(self._ms[places] < _LONGEST_MS, ms, 0))
        advice = Advice(part.value, part.label, seconds, None, gain_text, text, drill, examples)
        return _Gain(gain_ms / self._ms.sum(), advice)


def _mistakes(history: Sequence[Game]) -> Iterator[_Gain]:
    """A loss that is avoided is won as often as the other games that got as far.

    Imports count only if few games were played here. Being mostly wins, they understate the gain.
    """
    finished = [game for game in history if game.is_won or game.is_lost]
    played = [game for game in finished if not game.is_imported]
    table = GameTable((played if len(played) >= _FEWEST_PLAYED else finished)[-RECENT_GAMES:])
    progress, wins, count = table.facts["progress"], int(table.is_won.sum()), len(table.games)
    for rating in MISTAKES:
        games = lost_by(table, rating)
        if (avoidable := table.facts["avoidable"][games]).sum() < _FEWEST_LOSSES:
            continue
        others = np.delete(progress, games)
        as_far = (others >= progress[games, None]).sum(1)
        gain = float((avoidable * (wins + 1) / (np.maximum(as_far, wins) + 2)).sum())
        rate = gain / count
        text = _("This lost {lost:,} of {count:,} games.").format(lost=len(games), count=count)
        gain_text = _("{wins:.1f} more wins in 100 games").format(wins=100 * rate)
        drill, examples = _drill(table, rating, games), table.last_moves(games)
        title = rating.label
        advice = Advice(rating.value, title, None, rate, gain_text, text, drill, examples)
        yield _Gain(gain / (wins + gain), advice)


def _drill(table: GameTable, rating: Rating, games: NDArray[np.intp]) -> Drill | None:
    """For a misreading, that of the pattern which was missed most often. None trains guessing."""
    if rating is Rating.SLIP:
        return _AIM
    if rating is Rating.WEAK_GUESS:
        return None
    missed = table.facts["missed"][games]
    counts = np.bincount(missed[missed >= 0], minlength=1)
    commonest = PARTS[counts.argmax()]
    return Drill("drills", commonest if isinstance(commonest, Pattern) else None)
