"""Asks, the first time ever, before a helper makes a game assisted."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from bettermines.ui.dialogs.notice import notice
from bettermines.ui.preferences import Preferences


def after_consent(preferences: Preferences, parent: QWidget, then: Callable[[], object]) -> None:
    if preferences["assists_accepted"]:
        then()
        return
    box = notice(
        parent,
        "Show each tile's chance of being a mine?",
        "A game in which probabilities were on is assisted. It does not count in your totals, "
        "streaks or records. You are asked only this once.",
    )
    box.setWindowModality(Qt.WindowModality.WindowModal)
    box.setDefaultButton(box.addButton("Show them", QMessageBox.ButtonRole.AcceptRole))
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.accepted.connect(lambda: preferences.update(assists_accepted=True))
    box.accepted.connect(then)
    box.show()
