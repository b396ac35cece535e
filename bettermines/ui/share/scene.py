"""What a picture shows: a board, the header above it, and the words below."""

from typing import TYPE_CHECKING, NamedTuple

from bettermines.core.tiles import FLAG
from bettermines.dates import short_date
from bettermines.game.engine import Engine, Status
from bettermines.game.given_position import GivenPosition
from bettermines.game.recording import Recording
from bettermines.game.rules import Rules
from bettermines.i18n import N_, _
from bettermines.stats.catalogue import STATS
from bettermines.stats.measures import Measures, clock_text, measure
from bettermines.ui.board.painting import BoardState
from bettermines.ui.play.mode import Readouts
from bettermines.ui.theme.sprites import Mood

if TYPE_CHECKING:
    from bettermines.game.layout import Layout

_LONGEST_NAME = 30
_HEADLINES = {
    Status.WON: N_("Won in {seconds} s"),
    Status.LOST: N_("Lost after {seconds} s"),
    Status.ABANDONED: N_("Given up after {seconds} s"),
}
_ORIGINS = {"daily": N_("Daily run"), "seeded": N_("Seeded")}
_MOODS = {Status.WON: Mood.WON, Status.LOST: Mood.LOST}
_OF_A_WIN = "total_3bv", "threebv_s", "total_clicks", "ioe"
_OF_ANOTHER_END = "solved_3bv", "projected_threebv_s", "total_clicks", "ioe"
_DURING_PLAY = "tiles_revealed", "flags_placed", "total_clicks"
"""None of them says anything about the covered tiles."""
_OF_A_BOARD = "total_3bv", "openings", "islands"


class Summary(NamedTuple):
    headline: str
    details: str
    stats: tuple[tuple[str, str], ...] = ()
    """Labels and values."""


class Scene(NamedTuple):
    board: BoardState
    readouts: Readouts
    """Without a unit, its number counts mines."""
    mood: Mood
    summary: Summary | None = None
    caption: str = ""
    """What the board's marks mean."""
    footnote: str = ""
    asked_tile: int | None = None
    """The tile that the caption is about."""

    @property
    def has_marks(self) -> bool:
        return bool(self.board.chances or self.board.highlights or self.board.trail or self.caption)

    def without_marks(self) -> "Scene":
        plain = BoardState(*self.board[:3], cut_edges=self.board.cut_edges)
        return self._replace(board=plain, caption="", asked_tile=None)


def readouts_of(engine: Engine, time_ms: int) -> Readouts:
    return Readouts(str(engine.mines_left), "", clock_text(time_ms / 1000))


def mood_of(engine: Engine) -> Mood:
    return Mood.PAUSED if engine.paused else _MOODS.get(engine.status, Mood.READY)


def summary_of(engine: Engine, time_ms: int, recording: Recording | None) -> Summary:
    """Of a game as it stands. Some games have no recording."""
    game = measure(engine, time_ms)
    names: tuple[str, ...]
    if engine.is_over:
        headline, names = _HEADLINES[engine.status], _OF_A_WIN if game.won else _OF_ANOTHER_END
    elif engine.start is None:
        headline, names = N_("Not started"), ()
    else:
        headline = N_("Paused at {seconds} s") if engine.paused else N_("After {seconds} s")
        names = _DURING_PLAY
    details = _rules_in_words(engine.rules)
    if recording and recording.origin in _ORIGINS:
        details.append(_(_ORIGINS[recording.origin]))
    if engine.assisted:
        details.append(_("Assisted"))
    if recording:
        details += _player_and_date(recording)
    headline = _(headline).format(seconds=f"{game.seconds:.2f}")
    return Summary(headline, " · ".join(details), _stats(game, names))


def scene_of_game(recording: Recording, final: Engine) -> Scene:
    """The end of a game. One that was left unfinished hides its mines, as its replay does."""
    board = BoardState(final.rules.rows, final.rules.cols, bytes(final.faces))
    time_ms = final.elapsed_ms()
    summary = summary_of(final, time_ms, recording)
    return Scene(board, readouts_of(final, time_ms), mood_of(final), summary)


def scene_of_layout(layout: "Layout") -> Scene:
    """A board without a game, with all its numbers and mines."""
    size = layout.size
    engine = Engine(Rules(*size), layout)
    summary = Summary(_(size.difficulty), str(size), _stats(measure(engine), _OF_A_BOARD))
    board = BoardState(size.rows, size.cols, layout.numbers.tobytes())
    return Scene(board, Readouts(str(size.mines), "", ""), Mood.READY, summary)


def scene_of_position(position: GivenPosition) -> Scene:
    mines = "?" if position.mines is None else str(position.mines - position.tiles.count(FLAG))
    board = BoardState(position.rows, position.cols, position.tiles, cut_edges=position.cut_edges)
    return Scene(board, Readouts(mines, "", ""), Mood.READY)


def _rules_in_words(rules: Rules) -> list[str]:
    size = rules.size
    words = [size.label]
    if rules.foreign_mode:
        words.append(rules.foreign_label)
    if rules.no_guess:
        words.append(_("No-guess"))
    if rules.force_lose_on_flag_attempt:
        words.append(_("Roulette"))
    return words


def _player_and_date(recording: Recording) -> list[str]:
    player = " ".join(recording.player.split())
    if len(player) > _LONGEST_NAME:
        player = f"{player[: _LONGEST_NAME - 1]}…"
    day = short_date(recording.started_at).replace(" ", "\u00a0") if recording.is_dated else ""
    return [words for words in (player, day) if words]


def _stats(game: Measures, names: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    values = {name: STATS[name].text(STATS[name].shown(game)) for name in names}
    if "solved_3bv" in values:
        values["solved_3bv"] += f"/{game.total_3bv:.0f}"
    return tuple((STATS[name].label, value) for name, value in values.items())
