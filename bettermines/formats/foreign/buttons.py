"""Our inputs as the plain buttons that other programs know, with the same moves and clicks.

A *sequence* lasts from a press until every button is up. One that means the same everywhere is
written as it was made. Any other, such as a left click that chords or marks, is replaced by the
plain buttons for each click that it counted, pressed and released at the moment of that click.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bettermines.core.tiles import COVERED, QUESTION
from bettermines.formats.foreign.raw_replay import MAX_RECORDS
from bettermines.game.engine import Engine, Status
from bettermines.game.log import UNIT, Event, InputLog, Kind, centre_of, inputs_among
from bettermines.game.mouse import State
from bettermines.game.recording import Recording
from bettermines.game.rules import Rules
from bettermines.i18n import _

_LEFT = Kind.LEFT_DOWN, Kind.LEFT_UP
_RIGHT = Kind.RIGHT_DOWN, Kind.RIGHT_UP
_MIDDLE = Kind.MIDDLE_DOWN, Kind.MIDDLE_UP
_CHORD = Kind.LEFT_DOWN, Kind.RIGHT_DOWN, Kind.LEFT_UP, Kind.RIGHT_UP


def plain_inputs(recording: Recording, *, question_marks: bool) -> tuple[list[Event], Engine]:
    """The inputs, timed from the first reveal and without pauses, and the game at its end.

    `question_marks` is whether they are on throughout the written game. Raises `ValueError`.
    """
    converter = _Converter(recording, question_marks)
    for event in recording.log:
        if event.kind in (Kind.AUTO_FLAG, Kind.AUTO_CHORD):
            raise ValueError(
                _("other programs cannot replay the moves of auto-flag and auto-chord")
            )
        converter.feed(event)
        if converter.engine.is_over:
            break
    game, inputs = converter.engine, converter.finish()
    if game.fatal_flag is not None:
        raise ValueError(_("it was lost to Russian Roulette, which other programs do not have"))
    if len(inputs) > MAX_RECORDS:
        inputs = [event for event in inputs[:-1] if event.kind != Kind.MOVE] + inputs[-1:]
    if len(inputs) > MAX_RECORDS:
        raise ValueError(_("it has over {most:,} inputs").format(most=MAX_RECORDS))
    _check(recording, inputs, game, question_marks)
    return inputs, game


def keeps_question_marks(recording: Recording) -> bool:
    """Whether the game can be written with question marks on throughout, and never switched."""
    events = recording.log.as_array()
    if Kind.QUESTION_MARKS not in events[:, 1]:
        return recording.rules.question_marks
    engine, settings = Engine(recording.rules, recording.layout), set()
    for _index, event in inputs_among(events):
        flags = engine.flags
        engine.feed(event)
        if engine.flags < flags:  # The setting matters only when a flag is taken off.
            settings.add(engine.question_marks)
    return settings == {True}


def in_pixels(inputs: list[Event], rules: Rules, tile_pixels: int) -> NDArray[np.int64]:
    """Every point off the board becomes the one that all readers know for it."""
    events, corner = np.array(inputs, np.int64), np.array((rules.cols, rules.rows))
    points = events[:, 2:]
    is_off = ((points < 0) | (points >= corner * UNIT)).any(axis=1, keepdims=True)
    events[:, 2:] = np.where(is_off, corner * tile_pixels, points * tile_pixels // UNIT)
    return events


class _Converter:
    def __init__(self, recording: Recording, question_marks: bool) -> None:
        self.engine = Engine(recording.rules, recording.layout)
        self._knows_questions = question_marks
        self._done: list[Event] = []
        self._as_made: list[Event] = []
        self._replaced: list[Event] = []
        self._is_plain = True
        self._right_click = slice(0)
        """Where in `_replaced` the right click is that a chord may still cancel."""
        self._zero = 0
        self._point = 0, 0

    def feed(self, event: Event) -> None:
        engine, mouse = self.engine, self.engine.mouse
        was_ready, held = engine.status is Status.READY, (mouse.state, mouse.middle)
        tile, before = engine.tile_at(event.x, event.y), replace(engine.counters)
        face = None if tile is None else engine.tiles[tile]
        was_provisional = mouse.right_is_provisional
        engine.feed(event)
        self._zero = event.time if was_ready else self._zero
        event = event._replace(time=self._zero + engine.elapsed_ms())
        if event.kind >= Kind.CANCEL:
            self._is_plain &= held == (mouse.state, mouse.middle)
        elif event.kind == Kind.MOVE and not engine.paused:
            self._point = event.x, event.y
            self._add(event)
        elif held != (mouse.state, mouse.middle):
            self._point = event.x, event.y
            self._as_made.append(event)
            self._is_plain &= tile is not None and event.kind != Kind.SHIFT_LEFT_DOWN
            self._is_plain &= not mouse.middle or mouse.state is State.IDLE
            # Before the start, programs differ in what they count, but for a plain left click.
            self._is_plain &= not was_ready or event.kind in _LEFT
            after = engine.counters
            if was_provisional and after.right_clicks < before.right_clicks:
                del self._replaced[self._right_click]
            if after.chords > before.chords:
                self._is_plain &= after.left_clicks == before.left_clicks
                self._click(_MIDDLE if event.kind == Kind.MIDDLE_UP else _CHORD, event)
            elif after.left_clicks > before.left_clicks:
                self._click(_LEFT, event)
            elif tile is not None and (after.right_clicks > before.right_clicks or engine.changed):
                self._mark(event, tile, face)
        had_clicks = before.total_clicks or engine.changed
        if engine.status is Status.READY and not engine.flags and had_clicks:
            self._discard_clicks()
        if mouse.state is State.IDLE and not mouse.middle:
            self._end_sequence()
            if was_ready and engine.is_running:
                self._bring_clicks_on_board(event)

    def finish(self) -> list[Event]:
        self._end_sequence()
        inputs, end = self._done, self._zero + self.engine.elapsed_ms()
        if inputs[-1].time < end:  # It was given up, some time after the last input.
            inputs.append(Event(end, Kind.MOVE, *self._point))
        return [event._replace(time=event.time - self._zero) for event in inputs]

    def _add(self, event: Event) -> None:
        self._as_made.append(event)
        self._replaced.append(event)

    def _click(self, kinds: tuple[Kind, ...], event: Event) -> None:
        self._replaced += [event._replace(kind=kind) for kind in kinds]

    def _mark(self, event: Event, tile: int, face: int | None) -> None:
        engine = self.engine
        self._is_plain &= event.kind == Kind.RIGHT_DOWN
        clears_question = face == QUESTION and not self._knows_questions
        if clears_question or (face == COVERED and not engine.rules.flags):
            # Elsewhere it would place a flag. On an open tile it counts, and does nothing.
            self._is_plain = False
            nearby = (
                near for near in engine.rules.size.around(tile) if engine.tiles[near] < COVERED
            )
            harmless = next(nearby, engine.start)
            row, col = (-1, -1) if harmless is None else divmod(harmless, engine.rules.cols)
            event = Event(event.time, event.kind, *centre_of(row, col))
        self._right_click = slice(len(self._replaced), len(self._replaced) + len(_RIGHT))
        self._click(_RIGHT, event)

    def _discard_clicks(self) -> None:
        """Taking off the last flag before the start has cleared the counts.

        A question mark that still stands needs the clicks that made it.
        """
        if not (self._knows_questions and QUESTION in self.engine.tiles):
            self._done, self._replaced, self._is_plain = [], [], False

    def _bring_clicks_on_board(self, start: Event) -> None:
        """Right clicks that had no open tile to go to before the start now have one."""
        waiting = [event for event in self._done if event.kind in _RIGHT and event.x < 0]
        self._done = [event for event in self._done if event.kind not in _RIGHT or event.x >= 0]
        self._done += [start._replace(kind=event.kind) for event in waiting]

    def _end_sequence(self) -> None:
        has_counted = any(event.kind != Kind.MOVE for event in self._replaced)
        self._done += self._as_made if self._is_plain and has_counted else self._replaced
        self._as_made, self._replaced, self._is_plain = [], [], True


def _check(recording: Recording, inputs: list[Event], game: Engine, question_marks: bool) -> None:
    """Play the inputs as other programs would. Only their floods can still make another game."""
    rules = Rules(*recording.rules.size, question_marks=question_marks, flood_opens_questions=True)
    there = Engine.replay(rules, recording.layout, InputLog(inputs))
    ends = Status.WON, Status.LOST
    # We do not count the right presses that had to go off the board, though other programs do.
    there.counters.right_clicks += sum(e.kind == Kind.RIGHT_DOWN and e.x < 0 for e in inputs)
    outcomes = {
        (each.status in ends and each.status, each.elapsed_ms(), each.counters.total_clicks)
        for each in (game, there)
    }
    if len(outcomes) > 1:
        raise ValueError(_("a question mark stopped a flood, which in other programs it would not"))
