"""The Aim Trainer: hit the highlighted tile, on board after board."""

import copy
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from statistics import fmean, median

from bettermines.game.engine import Area
from bettermines.game.log import Kind
from bettermines.game.mouse import Gesture
from bettermines.game.rules import Rules
from bettermines.game.variants.aim import BOARDS, SIDE, Target, make_target, plan_round
from bettermines.i18n import N_, _, ngettext
from bettermines.stats.catalogue import DASH
from bettermines.ui.context import AppContext
from bettermines.ui.modes.rounds.round import Phase, Round
from bettermines.ui.modes.rounds.score_format import (
    Details,
    Figure,
    ScoreFormat,
    percent_text,
)
from bettermines.ui.modes.rounds.session import RoundSession
from bettermines.ui.play.game_model import Highlight
from bettermines.ui.play.mode import ModeDisplay, ModeHooks, Readouts
from bettermines.ui.services.messages import Message

_SETTING = f"{SIDE}x{SIDE}/{BOARDS}"
_REVEALS, _CHORDS = "reveal_ms", "chord_ms"


class AimSession(RoundSession):
    """Only the move that the target asks for reaches its tile. Any other is a miss."""

    ignore_presses_ms = 120  # Quicker than anybody sees a target and gets there.
    target: Target
    on_miss: Callable[[], object]
    _is_right_press_pending = False
    """A right press may be the start of a chord, so it misses only if it ends without one."""

    def handle_input(self, now: int, kind: Kind, x: int, y: int) -> list[Area]:
        engine = self.engine
        if kind >= Kind.CANCEL:
            self._is_right_press_pending &= kind == Kind.TILE_SIZE
            return super().handle_input(now, kind, x, y)
        if kind == Kind.MOVE or not engine.is_running:
            return super().handle_input(now, kind, x, y)
        tile, gesture = engine.tile_at(x, y), copy.copy(engine.mouse).feed(kind)
        if gesture is Gesture.RIGHT:
            self._is_right_press_pending = tile is not None
        elif gesture is not None:
            self._is_right_press_pending = False
            is_correct_move = self.target.is_chord or gesture is Gesture.LEFT
            if tile is not None and not (tile == self.target.tile and is_correct_move):
                self.on_miss()
                x = y = -1  # Off the board, where it does nothing.
        elif kind == Kind.RIGHT_UP and self._is_right_press_pending:
            self._is_right_press_pending = False
            self.on_miss()
        return super().handle_input(now, kind, x, y)


def _times(details: Details, keys: tuple[str, ...] = (_REVEALS, _CHORDS)) -> list[int]:
    return [time for key in keys for time in details.get(key, ())]


def _reaction(
    pick: Callable[[list[int]], float], keys: tuple[str, ...], _points: float, details: Details
) -> str:
    times = _times(details, keys)
    return _("{ms:,.0f} ms").format(ms=pick(times)) if times else DASH


def _accuracy(_points: float, details: Details) -> str:
    hits = len(_times(details))
    return percent_text(hits, hits + details.get("misses", 0))


def _setting_name(setting: str) -> str:
    name = ngettext("{count} target", "{count} targets", BOARDS).format(count=BOARDS)
    return name if setting == _SETTING else setting


class Aim(Round):
    opens_summary = True
    score_format = ScoreFormat(
        "aim",
        N_("Aim Trainer"),
        (
            Figure(N_("Score"), lambda points, _details: f"{points:.1f}" if points else DASH,
                   N_("Targets a minute, multiplied by the accuracy")),
            Figure(N_("Accuracy"), _accuracy, N_("The share of clicks and chords that hit")),
            Figure(N_("Median"), partial(_reaction, median, (_REVEALS, _CHORDS)),
                   N_("The median time from a board's appearing to the hit")),
            Figure(N_("Fastest"), partial(_reaction, min, (_REVEALS, _CHORDS)),
                   N_("The quickest hit")),
            Figure(N_("Reveals"), partial(_reaction, median, (_REVEALS,)),
                   N_("The median time of the clicks that opened a tile")),
            Figure(N_("Chords"), partial(_reaction, median, (_CHORDS,)),
                   N_("The median time of the chords")),
        ),
        _setting_name,
    )  # fmt: skip
    random = Random()

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        """Larger tiles than the player's own would train the wrong distances."""
        display, hooks = super().enter()
        return display._replace(tiles_wide=0, keeps_tile_size=True), hooks

    def chosen_setting(self) -> str:
        return _SETTING

    def reset(self) -> None:
        self._plan = plan_round(self.random)
        self._times: dict[str, list[int]] = {_REVEALS: [], _CHORDS: []}
        self._misses = self._misses_here = self._before_pause_ms = 0
        self._last_tile = SIDE * SIDE // 2  # The start overlay is in the middle.

    def intro(self) -> tuple[str, str]:
        return (
            _setting_name(_SETTING),
            _("Open the ticked tile, or chord the ringed number. Speed and accuracy both count."),
        )

    def make_session(self, now: int) -> RoundSession:
        target = self.target = make_target(self._plan[self._hits], self._last_tile, self.random)
        # Flagging is off, so that the flags stay put. A left click chords: one button will do.
        rules = Rules(SIDE, SIDE, sum(target.mines), flags=False, chord_left_click=True)
        session = AimSession.showing(rules, target.mines, target.shown, now, self.policy.name)
        session.target, session.on_miss = target, self._on_miss
        return session

    def highlights(self) -> Mapping[int, Highlight]:
        highlight = Highlight.REASON if self.target.is_chord else Highlight.SAFE
        return {} if self.model.engine.is_over else {self.target.tile: highlight}

    def pause(self) -> None:
        """A target that has been seen is replaced, or a pause would be a free way to reach it."""
        if self.phase is Phase.BETWEEN or self.model.engine.is_running:
            self._before_pause_ms += self.model.elapsed_ms() * self.model.engine.is_running
            self.next_board(paused=True)

    def score_board(self) -> int | None:
        key = _CHORDS if self.target.is_chord else _REVEALS
        self._times[key].append(self._before_pause_ms + self.model.engine.elapsed_ms())
        self._last_tile, self._misses_here, self._before_pause_ms = self.target.tile, 0, 0
        return 0 if self._hits < BOARDS else None

    def result(self) -> tuple[float, Details]:
        times, points = _times(self._times), 0.0
        if times:
            points = 60_000 / max(fmean(times), 1) * len(times) / (len(times) + self._misses)
        return round(points, 1), {"misses": self._misses, **copy.deepcopy(self._times)}

    def progress(self) -> float:
        return self._hits / BOARDS

    def elapsed_ms(self) -> int:
        running = self.model.elapsed_ms() if self.phase is Phase.PLAYING else 0
        return sum(_times(self._times)) + self._before_pause_ms + running

    def readouts(self) -> Readouts:
        tenths = self.elapsed_ms() // 100
        return Readouts(str(BOARDS - self._hits), _("to go"), f"{tenths / 10:.1f}")

    def status_message(self) -> Message:
        if self.phase is Phase.OVER:
            score, accuracy, middle = (
                f.text(*self.result()) for f in self.score_format.figures[:3]
            )
            text = _("{score} points · {accuracy} accurate · median {time}")
            return text.format(score=score, accuracy=accuracy, time=middle), ""
        if self._misses_here and self.target.is_chord:
            return _("Missed. Chord the ringed number."), "error"
        if self._misses_here:
            return _("Missed. Open the ticked tile."), "error"
        return _("Open the ticked tile, or chord the ringed number."), "muted"

    @property
    def _hits(self) -> int:
        return len(self._times[_REVEALS]) + len(self._times[_CHORDS])

    def _on_miss(self) -> None:
        self._misses += 1
        self._misses_here += 1
        self.show_round()


def start(context: AppContext) -> None:
    Aim.start(context)
