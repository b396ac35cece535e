"""One position of a drill, which ends with the first answer."""

import copy
from collections.abc import Callable

from bettermines.coach.drills.drill import SIDE, Drill
from bettermines.core.tiles import COVERED, FLAG, QUESTION
from bettermines.game.engine import Area
from bettermines.game.log import Kind
from bettermines.game.mouse import Gesture
from bettermines.game.rules import Rules
from bettermines.ui.modes.rounds.session import RoundSession


class DrillSession(RoundSession):
    """A wrong answer never reaches its tile, so the position stays as it was for the lesson."""

    drill: Drill
    went_on: Callable[[], object]
    """Called for a click after the answer."""
    wrong: int | None = None
    """The tile of a wrong answer."""
    _is_going_on = False

    @classmethod
    def of(cls, drill: Drill, left_chords: bool, now: int, origin: str) -> "DrillSession":
        rules = Rules(SIDE, SIDE, sum(drill.mines), chord_left_click=left_chords)
        session = cls.showing(rules, drill.mines, drill.shown, now, origin)
        session.drill = drill
        session.engine.mark_mode = drill.wants_mine  # So that one button will do.
        return session

    def take(self, now: int, kind: Kind, x: int, y: int) -> list[Area]:
        engine = self.engine
        if engine.is_over:
            if kind == Kind.LEFT_UP and self._is_going_on:
                self.shown_at = now
                self.went_on()
            if kind != Kind.MOVE:
                self._is_going_on = kind == Kind.LEFT_DOWN
        if kind == Kind.MARK_MODE and self.drill.wants_mine:
            return []
        if kind >= Kind.CANCEL or kind == Kind.MOVE or not engine.is_running:
            return super().take(now, kind, x, y)
        tile, gesture = engine.tile_at(x, y), copy.copy(engine.mouse).feed(kind)
        if tile is None or gesture is None:
            return super().take(now, kind, x, y)
        answer = self._answer(tile, gesture)
        self.wrong = next((each for each in answer if each not in self.drill.answers), None)
        is_idle = self.drill.shown[tile] == FLAG or (self.drill.wants_mine and not answer)
        if self.wrong is not None or is_idle:
            x = y = -1  # Off the board, where it does nothing.
        changed = super().take(now, kind, x, y)
        if answer:
            self._end(now)
        return changed

    def _answer(self, tile: int, gesture: Gesture) -> list[int]:
        """The tiles that this gives as the answer. On the way to a safe tile, flags are notes."""
        engine, is_left = self.engine, gesture is Gesture.LEFT
        is_unknown = engine.tiles[tile] in (COVERED, QUESTION)
        if self.drill.wants_mine:
            return [tile] * (is_unknown and (is_left or gesture is Gesture.RIGHT))
        if engine.tiles[tile] >= COVERED:
            return [tile] * (is_unknown and is_left and not engine.mark_mode)
        chords = engine.rules.chord_left_click if is_left else gesture is not Gesture.RIGHT
        return engine.chord_targets(tile) if chords else []

    def _end(self, now: int) -> None:
        if self.wrong is not None:
            self.engine.tiles[:] = self.drill.shown  # A wrong note would belie the lesson.
        super().take(now, Kind.ABANDON, 0, 0)
        self.shown_at = now  # The rest of a double click must not skip the lesson.
