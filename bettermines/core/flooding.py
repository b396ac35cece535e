"""Opening tiles: a breadth-first flood that also keeps the score of solved units."""

from bettermines.core.jit import Bytes, Ints, kernel
from bettermines.core.tiles import COVERED, QUESTION


@kernel("UniTuple(i8, 6)(u1[::1], u1[::1], i4[::1], i4[::1], i4[::1], i8, i8, b1)")
def flood(
    tiles: Bytes,
    numbers: Bytes,
    units: Ints,
    unit_tiles_left: Ints,
    queue: Ints,
    length: int,
    cols: int,
    opens_questions: bool,
) -> tuple[int, int, int, int, int, int]:
    """Open the safe tiles in `queue[:length]`, and the covered tiles around every zero reached.

    Returns the tiles opened, the units solved, and the top, left, bottom and right of what
    changed. `queue` needs room for every tile.
    """
    rows = len(tiles) // cols
    for i in range(length):
        tiles[queue[i]] = numbers[queue[i]]
    top, left, bottom, right = rows, cols, 0, 0
    done = solved = 0
    while done < length:
        tile = queue[done]
        done += 1
        row, col = tile // cols, tile % cols
        top, left, bottom, right = min(top, row), min(left, col), max(bottom, row), max(right, col)
        if units[tile] >= 0:
            unit_tiles_left[units[tile]] -= 1
            solved += unit_tiles_left[units[tile]] == 0
        if numbers[tile] != 0:
            continue
        for r in range(max(row - 1, 0), min(row + 2, rows)):
            for c in range(max(col - 1, 0), min(col + 2, cols)):
                near = r * cols + c
                if tiles[near] == COVERED or (opens_questions and tiles[near] == QUESTION):
                    tiles[near] = numbers[near]
                    queue[length] = near
                    length += 1
    return length, solved, top, left, bottom, right
