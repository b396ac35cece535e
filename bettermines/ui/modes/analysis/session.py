"""Stands in for a game, so that the board view can show a position."""

from collections.abc import Callable

from bettermines.game.engine import Area
from bettermines.game.given_position import GivenPosition
from bettermines.game.log import Kind
from bettermines.game.rules import Rules
from bettermines.game.session import Session
from bettermines.ui.modes.analysis import NAME

_FEW_TILES = 8
_BOARD_SIDE, _LARGEST_TILE = 448, 49


def tiles_wide(rows: int, cols: int, tile_size: int) -> float:
    """For `ModeDisplay`. A small board grows towards an Expert board's height."""
    return min(_BOARD_SIDE // max(rows, cols), _LARGEST_TILE) * cols / tile_size


class PositionSession(Session):
    """It has no mines and never starts. Its input goes to `on_input`, with the tile pointed at."""

    def __init__(
        self, position: GivenPosition, on_input: Callable[[Kind, int | None], object]
    ) -> None:
        super().__init__(Rules(position.rows, position.cols, 0), None, origin=NAME)
        self.engine.tiles[:] = position.tiles
        self._on_input = on_input

    def fits(self, position: GivenPosition) -> bool:
        return self.engine.rules.size[:2] == (position.rows, position.cols)

    def show(self, position: GivenPosition) -> list[Area]:
        """Show another position that fits. Returns the tiles that changed."""
        tiles, rules = self.engine.tiles, self.engine.rules
        changed = [tile for tile, face in enumerate(position.tiles) if face != tiles[tile]]
        tiles[:] = position.tiles
        if len(changed) > _FEW_TILES:
            return [Area.whole(rules)]
        return [Area.of(tile, rules) for tile in changed]

    def send(self, now: int, kind: Kind, x: int = 0, y: int = 0) -> list[Area]:
        if kind <= Kind.CANCEL:
            self._on_input(kind, None if kind == Kind.CANCEL else self.engine.tile_at(x, y))
        return []
