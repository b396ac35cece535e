"""The way back from any other mode."""

from typing import TYPE_CHECKING

from bettermines.game.setup import fresh_session
from bettermines.ui.mode import Mode

if TYPE_CHECKING:
    from bettermines.ui.main_window import MainWindow


def start(window: "MainWindow") -> None:
    window.controller.deal(fresh_session, Mode())
