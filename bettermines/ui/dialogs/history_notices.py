"""What the player is told about a history that the game cannot use."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QMessageBox, QWidget

from bettermines.storage.recovery import Offer
from bettermines.ui.dialogs.notice import notice

_Role = QMessageBox.ButtonRole


def restore_offer(
    parent: QWidget, offer: Offer, answer: Callable[[Offer, bool], object]
) -> QMessageBox:
    kept = f"The damaged file is kept as {offer.damaged}"
    if offer.backup is None:
        detail = (
            "There is no good backup, so a new history has begun.\n\n"
            f"{kept}\n\nTo get back the games that can still be read, close the game and run "
            "“bettermines import” on that file."
        )
    else:
        made = datetime.fromtimestamp(offer.made_at)
        detail = (
            f"The newest good backup, from {made.day} {made:%B %Y at %H:%M}, holds {offer.games:,} "
            f"game{'s' * (offer.games != 1)}. Restoring it also brings back later games that can "
            f"still be read. Games that you play meanwhile are kept either way.\n\n{kept}"
        )
    box = notice(parent, "Your history could not be read, and has been set aside.", detail)
    box.setIcon(QMessageBox.Icon.Warning)
    if offer.backup is None:
        box.finished.connect(lambda: answer(offer, False))
        return box
    restore = box.addButton("&Restore backup", _Role.AcceptRole)
    restore.clicked.connect(lambda: answer(offer, True))
    afresh = box.addButton("Start &afresh", _Role.DestructiveRole)
    afresh.clicked.connect(lambda: answer(offer, False))
    box.setEscapeButton(box.addButton("Ask &next time", _Role.RejectRole))
    box.setDefaultButton(restore)
    return box


def too_new(parent: QWidget, message: str) -> QMessageBox:
    detail = (
        "Update the game to use it. You can play meanwhile, and when you quit you can save those "
        f"games to another file.\n\n{message}."
    )
    box = notice(parent, "Your history is from a newer Better Minesweeper.", detail)
    box.setIcon(QMessageBox.Icon.Warning)
    return box
