"""A drill in the short form that a round stores, so that it can be asked again."""

import re
from contextlib import suppress
from typing import NamedTuple

from bettermines.coach.constraints import TooComplexError
from bettermines.coach.drills.draft import Draft
from bettermines.coach.drills.drill import TILES, Drill, Source, key_of
from bettermines.coach.hint import explain, hint
from bettermines.coach.reason import Pattern
from bettermines.core.tiles import COVERED

_TILES = re.compile(r"[.F#*]{64}")


class StoredPosition(NamedTuple):
    tiles: str
    """Row by row: `.` is open, `F` a flagged mine, `#` covered and safe, `*` a covered mine."""
    answer: int
    """The tile that the explanation settles. If it is a mine, the task is to flag one."""

    @classmethod
    def of(cls, drill: Drill) -> "StoredPosition":
        tiles = "".join(
            ("#*" if face == COVERED else ".F")[mine]
            for face, mine in zip(drill.shown, drill.mines, strict=True)
        )
        last = drill.why.steps[-1]
        return cls(tiles, min(drill.answers & (last.safe | last.mines)))

    @classmethod
    def read(cls, stored: object) -> "StoredPosition | None":
        """From JSON. None if it is missing or garbled."""
        match stored:
            case {"tiles": str(tiles), "answer": int(answer)} if _TILES.fullmatch(tiles):
                return cls(tiles, answer) if answer in TILES else None
        return None

    @property
    def key(self) -> bytes:
        """The same for all its rotations and reflections."""
        return key_of(self.tiles.encode())

    def as_repeat(self, pattern: Pattern, source: Source) -> Drill | None:
        """None if its answer cannot be proved, as only damage would have it."""
        draft = Draft(
            (tile for tile in TILES if self.tiles[tile] in "F*"),
            (tile for tile in TILES if self.tiles[tile] in "#*"),
        )
        with suppress(TooComplexError):
            safe, mined = draft.certain(by_count=pattern is Pattern.MINE_COUNT)
            if self.answer in safe | mined:
                position, wants_mine = draft.position(safe, mined), self.answer in mined
                why = explain(position, self.answer) if wants_mine else hint(position, self.answer)
                mines = bytes(tile in draft.mines for tile in TILES)
                return Drill(
                    pattern, source, mines, position.tiles, safe, mined, wants_mine, why, True
                )
        return None
