"""The Lab: small seeded boards whose games are saved, checked and exported as files."""

from pathlib import Path
from typing import TYPE_CHECKING

from bettermines.ui.modes.lab.bench import Bench

if TYPE_CHECKING:
    from bettermines.ui.main_window import MainWindow

__all__ = ["open_file", "start"]


def start(window: "MainWindow") -> None:
    """Ask for a board to play."""
    Bench.of(window).set_up()


def open_file(window: "MainWindow", path: Path) -> None:
    """Load a session. A file that is refused leaves the game on the table alone."""
    Bench.of(window).load(path)
