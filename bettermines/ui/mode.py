"""What differs between kinds of game. The window asks the mode, and has no case for any."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

Then = Callable[[], object]


class Offer(NamedTuple):
    """A button for the line under the board."""

    label: str
    run: Then


class Mode:
    """An ordinary game. Other modes override what they do otherwise."""

    tag = ""
    """A word for the header, in place of the game's rules."""
    is_live = True
    """The player is playing, and not watching."""
    is_precious = False
    """The game is kept whole whatever the settings say, and its mode guards against slips."""
    bar: "QWidget | None" = None
    """Controls for under the board."""
    gate: Callable[[Then], object] | None = None
    """If set, the first reveal and a loss stay unseen until this calls what it is given."""

    def help_refusal(self) -> str:
        """Why neither probabilities nor the board's code can be had just now, if so."""
        return ""

    def line(self) -> tuple[str, str] | None:
        """What to say under the board in place of the usual, and in which role."""
        return None

    def offer(self) -> Offer | None:
        return None

    def take_command(self, name: str) -> bool:
        """Act on a key's command in the mode's own way. False leaves it its usual meaning."""
        return False

    def ask_to_leave(self, then: Then) -> None:
        then()

    def leave(self) -> bool:
        """The game is leaving the table. True if the mode has put it away, unabandoned."""
        return False
