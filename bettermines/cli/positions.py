"""What `bettermines analyze` says of a position. A tile is given as [row, col], from 0."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from bettermines import paths
from bettermines.coach.analysis.analysing import analyse
from bettermines.coach.analysis.results import ASSUMED_DENSITY, Conflict, PositionAnalysis
from bettermines.coach.wording import percent
from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.formats.reading import Refusals, read_file
from bettermines.game.given_position import GivenPosition
from bettermines.game.variants.daily_positions import daily_board_in
from bettermines.i18n import N_
from bettermines.storage.daily import store
from bettermines.storage.errors import StorageError

_MOST_LISTED = 12
_MOST_NAMED = 50
_PICTURE = Refusals(
    N_("it is a folder, not a picture"), N_("it is too large for a picture (over {megabytes} MB)")
)


def is_picture(path: Path) -> bool:
    from bettermines.formats.screenshot.picture import SUFFIXES  # Loads Pillow.

    return path.suffix.lower() in SUFFIXES


def read_picture(path: Path) -> tuple[GivenPosition, list[int]]:
    """The position in a screenshot, and the tiles that may be misread. Raises `FormatError`."""
    from bettermines.formats.screenshot import picture
    from bettermines.formats.screenshot.reading import read_screenshot

    reading = read_file(
        path,
        picture.MAX_BYTES,
        lambda data: read_screenshot(picture.decode_picture(data)),
        _PICTURE,
    )
    tiles = reading.faces.tobytes().replace(bytes([MINE]), bytes([FLAG]))
    groups = reading.tile_groups.ravel().tolist()
    doubtful = [tile for tile, group in enumerate(groups) if reading.groups[group].doubtful]
    grid = reading.grid
    return GivenPosition(grid.rows, grid.cols, None, tiles, reading.cut_edges), doubtful


def _check_not_daily(position: GivenPosition, data_dir: Path) -> None:
    """As in the window, today's daily board is withheld until the player's run is over."""
    today = date.today()
    if (board := daily_board_in(today, position)) is None:
        return
    try:
        attempts = store.read(data_dir / paths.DAILY_FILE)
    except StorageError as error:
        raise ValueError(f"it is today's daily board, and your run is unknown: {error}") from None
    key = today, board[0].difficulty.lower()
    if not any(attempt.key == key and attempt.result for attempt in attempts):
        raise ValueError("it is today's daily board; it can be analysed once your run is over")


class Report:
    """Making one raises a `ValueError` if the position is impossible or withheld."""

    def __init__(
        self,
        position: GivenPosition,
        data_dir: Path,
        mines: int | None = None,
        doubtful: list[int] | None = None,
    ) -> None:
        """`mines` is for a whole board that states no total. Only a screenshot has `doubtful`."""
        _check_not_daily(position, data_dir)
        if position.mines is None and not position.cut_edges:
            position = replace(position, mines=mines)
        self._position, self._doubtful = position, doubtful or []
        self._is_screenshot = doubtful is not None
        self._found: PositionAnalysis = analyse(position, deep=True)
        if self._found.conflict:
            cause = f"this position cannot exist: {self._why_not(self._found.conflict)}"
            raise ValueError(". ".join([cause, *self._how_read()]))

    @property
    def size(self) -> str:
        position = self._position
        return (
            f"{position.cols}×{position.rows}/{'?' if position.mines is None else position.mines}"
        )

    def values(self) -> dict[str, Any]:
        position, found, cols = self._position, self._found, self._position.cols
        chances = [None if math.isnan(chance) else chance for chance in found.chances]
        best = found.best_move
        return {
            "rows": position.rows,
            "cols": cols,
            "mines": position.mines,
            "cut_edges": position.cut_edges.names,
            "safe": self._pairs(found.safe),
            "certain_mines": self._pairs(found.mines),
            "best_move": None if best is None else list(divmod(best, cols)),
            "risk": None if best is None else chances[best],
            "win_chance": found.win_chance,
            "probabilities": [chances[at : at + cols] for at in range(0, len(chances), cols)],
            "doubtful": self._pairs(self._doubtful),
        }

    def lines(self) -> Iterator[str]:
        found, tiles = self._found, self._position.tiles
        is_complex = any(map(math.isnan, found.chances))
        yield from self._how_read()
        if found.best_move is None:
            yield f"Best move: {'unknown' if is_complex else 'none, as nothing is left to open'}"
        else:
            risk = found.chances[found.best_move]
            kind = f"a guess with {percent(risk)} risk" if risk else "safe"
            yield f"Best move: {self._listed([found.best_move])}, {kind}"
        if found.win_chance is not None:
            yield f"Chance of winning with perfect play: {percent(found.win_chance)}"
        for title, listed in (
            ("Safe", found.safe),
            ("Mines without a flag", [tile for tile in found.mines if tiles[tile] == COVERED]),
            ("Wrong flags", [tile for tile in found.safe if tiles[tile] == FLAG]),
        ):
            if listed:
                yield f"{title}: {self._listed(listed, _MOST_LISTED)}"
        if not self._is_screenshot and (edges := self._position.cut_edges.names):
            yield f"The board goes on beyond these edges: {', '.join(edges)}"
        if self._position.mines is None:
            yield f"With no mine total, risks assume that {ASSUMED_DENSITY:.0%} of tiles are mines"
        if is_complex:
            yield "The position is too complex to work out every tile"
        yield from self._grid()

    def _how_read(self) -> Iterator[str]:
        """What was assumed of a screenshot. A wrong wall or tile makes a mine look safe."""
        if not self._is_screenshot:
            return
        cuts = self._position.cut_edges
        for kind, edges in ("walls", ~cuts), ("cuts, with more of the board beyond", cuts):
            if edges:
                yield f"Edges taken for {kind}: {', '.join(edges.names)}"
        if self._doubtful:
            listed = self._listed(self._doubtful, _MOST_LISTED)
            yield f"Doubtful tiles, which may be misread: {listed}"
            yield "Open the screenshot in the game to check and correct them"

    def _grid(self) -> Iterator[str]:
        position, found = self._position, self._found
        marks = ["012345678.F"[face] for face in position.tiles]
        for tile in found.mines:
            marks[tile] = "F" if marks[tile] == "F" else "*"
        for tile in found.safe:
            marks[tile] = "+"
        if found.guess:
            marks[found.guess.tile] = "?"
        cols, width = position.cols, len(str(position.rows - 1))
        tens = " ".join(str(col // 10 % 10) if col > 9 else " " for col in range(cols))
        yield ""
        if tens.strip():
            yield f"{'':{width}}  {tens}"
        yield f"{'':{width}}  {' '.join(str(col % 10) for col in range(cols))}"
        for row in range(position.rows):
            yield f"{row:{width}}  {' '.join(marks[row * cols : (row + 1) * cols])}"
        yield "+ safe   * mine   ? best guess   . undecided   F flag"

    def _why_not(self, conflict: Conflict) -> str:
        tiles, total = self._position.tiles, f"a mine total of {self._position.mines}"
        numbers = [f"the {tiles[tile]} at {self._listed([tile])}" for tile in conflict.numbers]
        if not numbers:
            return f"it has too few covered tiles for {total}"
        if len(numbers) > _MOST_NAMED:
            numbers[_MOST_NAMED:] = [f"{len(numbers) - _MOST_NAMED:,} more"]
        *others, last = [*numbers, total] if conflict.needs_total else numbers
        if not others:
            return f"{last} has too few covered neighbours"
        return f"no layout fits {', '.join(others)} and {last}"

    def _pairs(self, tiles: Iterable[int]) -> list[list[int]]:
        return [list(divmod(tile, self._position.cols)) for tile in tiles]

    def _listed(self, tiles: Iterable[int], most: int = 1) -> str:
        pairs = self._pairs(tiles)
        more = f" and {len(pairs) - most:,} more" if len(pairs) > most else ""
        return " ".join(map(str, pairs[:most])) + more
