"""Russian Roulette: the classic game, lost by any attempt to flag."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from bettermines.game.setup import fresh_session
from bettermines.ui.mode import Mode

if TYPE_CHECKING:
    from bettermines.ui.main_window import MainWindow


class Roulette(Mode):
    name = "roulette"
    overrides: ClassVar[Mapping[str, object]] = {"force_lose_on_flag_attempt": True}

    def successor(self) -> Mode:
        return Roulette()


def start(window: "MainWindow") -> None:
    window.controller.deal(fresh_session, Roulette())
