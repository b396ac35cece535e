"""What a tile can show, as one byte. The values 0 to 8 are open tiles with that number."""

from typing import Final

COVERED: Final = 9
FLAG: Final = 10
QUESTION: Final = 11
EXPLODED: Final = 12
MINE: Final = 13
"""A mine in a layout's numbers; on screen, an unflagged mine after a loss."""
WRONG_FLAG: Final = 14
"""On screen only: a flag on a safe tile after a loss."""

FACE_COUNT: Final = 15

SUPPOSED_SAFE = -2
"""For the solver, where -1 is covered: a tile that is no mine, though its number is unknown."""
