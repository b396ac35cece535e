import pytest
from PySide6.QtWidgets import QLabel, QMessageBox

from bettermines.ui.widgets.message_box import notice


@pytest.mark.parametrize("buttons", [1, 4])
def test_text_without_an_icon_has_even_margins(qtbot, buttons):
    box = notice(None, "Show a hint?", "With a hint, a game is marked as assisted. " * 3)
    for _ in range(buttons):
        box.addButton("Choose a folder", QMessageBox.ButtonRole.ActionRole)
    box.show()
    qtbot.waitExposed(box)
    text = box.findChild(QLabel, "qt_msgbox_informativelabel").geometry()
    margins = text.left(), box.rect().right() - text.right()
    box.close()
    assert margins == (16, 16)
