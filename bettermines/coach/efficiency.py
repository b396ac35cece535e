"""The clicks that a game did not need, by cause.

Each extra is an edit of the player's own clicks: leave one out, or swap a few for fewer. All the
edits can be made together and the same 3BV is still solved, so no click is counted twice, and what
is left between the edited game and the fewest clicks can only be saved by another route.

Missed chords are found first, as they give a use to flags that had none. Then each chord that
gained nothing is replaced by plain clicks, the last first, until every chord left pays for itself.
The flags and the numbers that none of those needs are the other extras.
"""

from collections import Counter
from collections.abc import Container
from enum import Enum
from functools import cache
from typing import NamedTuple

from bettermines.coach.moves import Act, Click, clicks_of
from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.game import solver
from bettermines.game.engine import Engine, Status
from bettermines.game.log import Kind, inputs_among
from bettermines.game.recording import Recording
from bettermines.i18n import N_, _


class Cause(Enum):
    UNUSED_FLAG = "unused flag"
    COSTLY_CHORD = "costly chord"
    NO_3BV = "no 3BV"
    MISSED_CHORD = "missed chord"
    NOTHING = "nothing"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    Cause.UNUSED_FLAG: N_("Unused flags"),
    Cause.COSTLY_CHORD: N_("Chords that cost more"),
    Cause.NO_3BV: N_("Tiles that come free"),
    Cause.MISSED_CHORD: N_("Safe chords missed"),
    Cause.NOTHING: N_("Clicks that did nothing"),
}


class Extra(NamedTuple):
    cause: Cause
    click: Click
    """The click at which it shows. For a missed chord, the first that the chord would replace."""
    tile: int
    """That of the click, or the number of the missed chord."""
    cost: int = 1
    """How many clicks could have been saved."""
    flags: tuple[int, ...] = ()
    """The flags that only this chord needed, or that the missed chord lacked."""
    reveals: tuple[int, ...] = ()
    """The plain clicks that would replace the chord, or that the missed chord would replace."""
    was_chorded: bool = False
    """For a number that solved no 3BV: it was chorded, but that did not pay for opening it."""
    is_repeated: bool = False
    """For a flag: that mine had been flagged before."""


class Efficiency(NamedTuple):
    clicks: int
    extras: list[Extra]
    """In the order of play."""
    even_chords: list[Extra]
    """Chords that cost as much as they saved. They are not extras, but must be replaced by plain
    clicks too for the edited game to work, since their flags may be among the extras."""
    is_comparable: bool
    """The player's own clicks cleared the whole board, so they can be set against the fewest."""
    is_no_flag: bool
    """No flag was put down. That is a style of play, so no chord counts as missed."""

    def costs(self) -> Counter[Cause]:
        costs = Counter[Cause]()
        for extra in self.extras:
            costs[extra.cause] += extra.cost
        return costs

    def left_over(self, fewest: int) -> int | None:
        """What only another route saves. It is below 0 only if `fewest` is not the minimum."""
        return self.clicks - self.costs().total() - fewest if self.is_comparable else None


def analyze_efficiency(recording: Recording) -> Efficiency:
    """Needs the classic kernels and the solver, but not the search for the fewest clicks."""
    engine = Engine(recording.rules, recording.layout)
    return efficiency_of(recording, clicks_of(recording, engine), engine)


def efficiency_of(recording: Recording, clicks: list[Click], engine: Engine) -> Efficiency:
    """For a caller that has the clicks, and the engine that `clicks_of` left at the end."""
    automatic = [
        event
        for _place, event in inputs_among(recording.log.as_array())
        if event.kind in (Kind.AUTO_FLAG, Kind.AUTO_CHORD)
    ]
    is_no_flag = not (automatic or any(click.act is Act.FLAG for click in clicks))
    game = _Game(recording, clicks[:-1] if _lost_by(clicks, engine) else clicks)
    game.keep_numbers([event.x for event in automatic if event.kind == Kind.AUTO_CHORD])
    if engine.status is not Status.WON:
        game.keep_numbers(game.unfinished_numbers())
    extras = [] if is_no_flag else game.missed_chords()
    chords = game.chords_without_gain()
    extras += [*(chord for chord in chords if chord.cost), *game.single_clicks()]
    extras.sort(key=lambda extra: extra.click.event)
    even = [chord for chord in chords if not chord.cost]
    is_comparable = engine.status is Status.WON and not automatic
    return Efficiency(len(clicks), extras, even, is_comparable, is_no_flag)


def _lost_by(clicks: list[Click], engine: Engine) -> bool:
    """Whether the last click lost the game. That is the review's matter, and no extra."""
    if engine.status is not Status.LOST or engine.layout is None or not clicks:
        return False
    numbers = engine.layout.numbers
    return engine.fatal_flag is not None or any(numbers[t] == MINE for t in clicks[-1].targets)


class _Game:
    """The player's clicks while they are edited. A click is known by its index."""

    def __init__(self, recording: Recording, clicks: list[Click]) -> None:
        self._size, self._clicks = recording.rules.size, clicks
        self._numbers: list[int] = recording.layout.numbers.tolist()
        self._units: list[int] = recording.layout.units.tolist()
        self._around = cache(self._size.around)
        self._solved: list[list[int]] = []
        """For each click, a tile of each unit of 3BV that it was the first to open."""
        self._first_flags: dict[int, int] = {}
        """For each mine that the player flagged, the click that first did."""
        self._solved_at = {-1: -1}
        """For each unit, the click that solved it. -1 stands for the tiles of no unit."""
        for place, click in enumerate(clicks):
            new = {
                self._units[t]: t for t in click.targets if self._units[t] not in self._solved_at
            }
            self._solved.append(list(new.values()))
            self._solved_at |= dict.fromkeys(new, place)
            if click.act is Act.FLAG and self._numbers[click.tile] == MINE:
                self._first_flags.setdefault(click.tile, place)
        self._chords = {
            place: self._needs(click.tile, place)
            for place, click in enumerate(clicks)
            if click.act is Act.CHORD
        }
        self._users = Counter(tile for needs in self._chords.values() for tile in needs)
        """How many of the chords that are left need each tile: as a flag, or as their number."""
        self._chorded = {clicks[place].tile for place in self._chords}
        self._charged: set[int] = set()
        """Flags that are counted with their chord."""

    def keep_numbers(self, numbers: list[int]) -> None:
        """These have a chord that is not to be judged, so they and their flags are needed."""
        for number in numbers:
            if 0 <= number < len(self._numbers):
                self._users.update(self._needs(number, len(self._clicks)))

    def unfinished_numbers(self) -> list[int]:
        """Those from which a chord could still have solved some 3BV, had the game gone on."""
        numbers, units = self._numbers, self._units
        last = self._clicks[-1].before if self._clicks else b""
        unsolved = (
            tile
            for tile, face in enumerate(last)
            if face >= COVERED and units[tile] not in self._solved_at
        )
        return list({n for tile in unsolved for n in self._around(tile) if numbers[n] != MINE})

    def missed_chords(self) -> list[Extra]:
        """Where several tiles beside one number were opened singly, and a chord was safe."""
        singles = {
            click.tile: place
            for place, click in enumerate(self._clicks)
            if click.act is Act.REVEAL and self._solved[place]
        }
        spare = self._first_flags.keys() | {
            click.tile
            for click in self._clicks
            if click.act is Act.REVEAL and click.tile not in singles
        }
        missed = []
        for first, place in list(singles.items()):
            if first in singles and (chord := self._best_chord(place, singles, spare)):
                missed.append(chord)
                self._users.update(self._needs(chord.tile, place))
                for tile in chord.reveals:
                    del singles[tile]
        return missed

    def chords_without_gain(self) -> list[Extra]:
        """Taking one out can leave another alone with a flag, so it goes on until none is found."""
        found, count = [], -1
        while count != len(self._chords):
            count = len(self._chords)
            for place, needs in reversed(list(self._chords.items())):
                click, solved = self._clicks[place], self._solved[place]
                flags = [t for t in needs if t in self._first_flags and self._users[t] == 1]
                numbers = [t for t in click.targets if self._users[t] and self._units[t] < 0]
                reveals = (*solved, *numbers)
                if (cost := 1 + len(flags) - len(reveals)) < 0:
                    continue
                del self._chords[place]
                self._users.subtract(needs)
                self._charged.update(flags)
                chord = click.tile, cost, tuple(flags), reveals
                found.append(Extra(Cause.COSTLY_CHORD, click, *chord))
        return found

    def single_clicks(self) -> list[Extra]:
        """The clicks that can simply be left out."""
        extras = []
        for place, click in enumerate(self._clicks):
            tile, is_used = click.tile, self._users[click.tile] > 0
            if click.act is Act.NOTHING:
                extras.append(Extra(Cause.NOTHING, click, tile))
            elif click.act is Act.REVEAL and not (self._solved[place] or is_used):
                extras.append(Extra(Cause.NO_3BV, click, tile, was_chorded=tile in self._chorded))
            elif click.act in (Act.FLAG, Act.UNFLAG):
                is_repeated = self._first_flags.get(tile, place) != place
                is_needed = tile in self._first_flags and (is_used or tile in self._charged)
                if is_repeated or not is_needed:
                    extras.append(Extra(Cause.UNUSED_FLAG, click, tile, is_repeated=is_repeated))
        return extras

    def _mines_around(self, tile: int) -> list[int]:
        return [near for near in self._around(tile) if self._numbers[near] == MINE]

    def _needs(self, number: int, place: int) -> list[int]:
        """A chord at this click needs its mines, and its number unless an opening shows that."""
        is_shown = any(
            self._numbers[near] == 0 and self._solved_at.get(self._units[near], place) < place
            for near in self._around(number)
        )
        return self._mines_around(number) if is_shown else [number, *self._mines_around(number)]

    def _best_chord(self, place: int, singles: Container[int], spare: set[int]) -> Extra | None:
        """The provably safe chord that saves most in place of this click, if any saves.

        It must also save as much as leaving out the `spare` clicks that only it would need.
        """
        click, chords = self._clicks[place], []
        faces = click.before
        for number in self._around(click.tile):
            if not 0 < faces[number] < COVERED:
                continue
            covered = [tile for tile in self._around(number) if faces[tile] >= COVERED]
            reveals = tuple(tile for tile in covered if tile in singles)
            if len(reveals) < 2:
                continue
            mines = self._mines_around(number)
            if any(faces[tile] == FLAG and tile not in mines for tile in covered):
                continue
            flags = tuple(tile for tile in mines if faces[tile] != FLAG)
            rescued = sum(t in spare and not self._users[t] for t in self._needs(number, place))
            if (saved := len(reveals) - 1 - len(flags)) >= max(rescued, 1):
                chords.append(Extra(Cause.MISSED_CHORD, click, number, saved, flags, reveals))
        if not chords:
            return None
        chances = solver.probabilities(solver.view_of(faces, self._size), self._size.mines).ravel()
        safe = (chord for chord in chords if all(chances[self._mines_around(chord.tile)] == 1))
        return max(safe, key=lambda chord: chord.cost, default=None)
