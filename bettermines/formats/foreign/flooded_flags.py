"""Games from minesweeper.online and LlamaSweeper, where a flood opens wrongly flagged tiles too.

In the engine a flag stops a flood. So the right press that placed such a flag is moved to an open
tile, where it counts as a click and places none.
"""

import numpy as np
from numpy.typing import NDArray

from bettermines.core.tiles import COVERED, FLAG
from bettermines.formats.foreign.raw_replay import RawReplay
from bettermines.game.engine import Engine
from bettermines.game.layout import Layout
from bettermines.game.log import UNIT, Event, Kind, inputs_among
from bettermines.game.rules import Rules
from bettermines.i18n import _


def without_flooded_flags(raw: RawReplay) -> RawReplay:
    """Needs the classic kernels. Raises `ValueError`."""
    rows, cols = raw.mines.shape
    across, down = (raw.events[raw.events[:, 1] == Kind.RIGHT_DOWN, 2:] // raw.tile_pixels).T
    if raw.mines[down.clip(0, rows - 1), across.clip(0, cols - 1)].all():
        return raw
    there = _Game(raw, floods_flags=True)
    if not there.moved_presses:
        return raw
    events = raw.events.copy()
    for index, point in there.moved_presses.items():
        events[index, 2:] = point
    moved = raw._replace(events=events)
    if _Game(moved, floods_flags=False).progress != there.progress:
        cause = _("it depends on a flag that an opening later removed (DestructiveOpenings)")
        raise ValueError(cause)
    return moved


class _Game:
    def __init__(self, raw: RawReplay, *, floods_flags: bool) -> None:
        layout = Layout(raw.mines)
        rules = Rules(
            *layout.size,
            question_marks=raw.question_marks,
            chord_left_click=raw.left_chords,
            flood_opens_questions=True,
        )
        self._engine = engine = Engine(rules, layout)
        self.progress: dict[tuple[int, bool], int] = {}
        """The index of the event that led to each count of open tiles, and to the end."""
        self.moved_presses: dict[int, tuple[int, int]] = {}
        presses: dict[int, tuple[int, tuple[int, int]]] = {}
        open_point = -1, -1
        for index, (time, kind, x, y) in inputs_among(raw.events):
            point = x * UNIT // raw.tile_pixels, y * UNIT // raw.tile_pixels
            opened = engine.counters.tiles_revealed
            engine.feed(Event(time, kind, *point))
            if (tile := engine.tile_at(*point)) is None:
                continue
            if engine.tiles[tile] < COVERED:
                open_point = x, y
            elif engine.changed and engine.tiles[tile] == FLAG:
                presses[tile] = index, open_point
            if floods_flags and engine.counters.tiles_revealed > opened:
                self.moved_presses.update(map(presses.__getitem__, self._flood_flags(time)))
            self.progress.setdefault((engine.counters.tiles_revealed, engine.is_over), index)

    def _flood_flags(self, time: int) -> list[int]:
        """Carry the latest flood on through the flags that stopped it, and return their tiles."""
        engine, size = self._engine, self._engine.rules.size
        faces: NDArray[np.uint8] = np.frombuffer(engine.tiles, np.uint8).reshape(size.rows, -1)
        areas, flooded = list(engine.changed), []
        while areas and not engine.is_over:
            top, left, bottom, right = areas.pop()
            top, left = max(top - 1, 0), max(left - 1, 0)
            for row, col in np.argwhere(faces[top : bottom + 2, left : right + 2] == FLAG).tolist():
                flag = (top + row) * size.cols + left + col
                zero = next((near for near in size.around(flag) if engine.tiles[near] == 0), None)
                if zero is None or engine.tiles[flag] != FLAG:
                    continue
                for near in size.around(zero):
                    if engine.tiles[near] == FLAG:
                        engine.tiles[near] = COVERED
                        flooded.append(near)
                engine.feed(Event(time, Kind.AUTO_CHORD, zero))
                areas += engine.changed
        return flooded
