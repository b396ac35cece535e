"""What the player is asked before an old game, or its board, takes the table."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox

from bettermines.game.rules import Size
from bettermines.ui.dialogs.notice import notice
from bettermines.ui.mode import Then

if TYPE_CHECKING:
    from bettermines.ui.main_window import MainWindow

_NAME = "beforeOpening"


def before_opening(window: "MainWindow", size: Size, packed: bytes, verb: str, then: Then) -> None:
    """Go on at once, unless that would spoil today's daily run or cost a game in progress."""
    before_spoiling(window, size, packed, verb, partial(before_giving_up, window, verb, then))


def before_spoiling(window: "MainWindow", size: Size, packed: bytes, verb: str, then: Then) -> None:
    model = window.model
    if window.daily is None or not window.daily.would_spoil(size, packed):
        then()
    elif not model.mode.is_precious and (code := model.session.code) and code.packed == packed:
        then()  # The player has agreed already.
    else:
        detail = "It gives the board away, and you have yet to finish your own run."
        box = notice(window, "That is today's daily run.", detail)
        _ask(window, box, f"{verb.title()} anyway", "Cancel", then)


def before_giving_up(window: "MainWindow", verb: str, then: Then) -> None:
    if window.controller.has_much_at_stake:
        headline = f"Give up the {window.model.mode.noun} in progress?"
        box = notice(window, headline, "You cannot come back to it.")
        _ask(window, box, f"Give up and {verb}", "Keep playing", then)
    else:
        then()


def _ask(window: "MainWindow", box: QMessageBox, yes: str, no: str, then: Then) -> None:
    """The question lapses with the game on the table, or when another is asked."""
    for earlier in window.findChildren(QMessageBox, _NAME):
        earlier.hide()
        earlier.deleteLater()
    box.setObjectName(_NAME)
    agree = box.addButton(yes, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(no, QMessageBox.ButtonRole.RejectRole))
    box.finished.connect(lambda: then() if box.clickedButton() is agree else None)
    window.model.leaving.connect(box.hide)
    window.model.leaving.connect(box.deleteLater)
    box.open()
