"""Rebinding keys, with conflicts shown where they are."""

from collections.abc import Callable
from functools import partial
from itertools import chain, pairwise
from typing import Any, cast

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from bettermines.commands import COMMANDS
from bettermines.i18n import _, join_sentences
from bettermines.ui.services.key_layout import key_name, us_key
from bettermines.ui.services.keymap import read_keymap
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.theme.style import scaled, set_role
from bettermines.ui.widgets.common import card_title, label

_SLOTS = 2
_BUTTON = 124
_Key = Qt.Key
_MODIFIERS = {_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_Meta, _Key.Key_AltGr}
_STEPS = {
    _Key.Key_Up: (-1, 0),
    _Key.Key_Down: (1, 0),
    _Key.Key_Home: (-len(COMMANDS), 0),
    _Key.Key_End: (len(COMMANDS), 0),
    _Key.Key_Left: (0, -1),
    _Key.Key_Right: (0, 1),
}


class KeyButton(QPushButton):
    """Click it, then press a key. Unlike Qt's key editor, Tab moves on and Esc cancels."""

    chosen = Signal(str)
    focused = Signal()
    step_requested = Signal(int, int)
    """An arrow key was pressed: move the focus by this many rows and columns."""

    def __init__(self, accepts_escape: bool, is_bound: Callable[[str], bool]) -> None:
        super().__init__()
        self._is_bound = is_bound
        self._accepts_escape = accepts_escape
        self._key = ""
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setFixedWidth(scaled(_BUTTON))
        self.toggled.connect(self._show)

    def show_key(self, key: str, *, faulty: bool) -> None:
        self._key = key
        set_role(self, "error" if faulty else "" if key else "muted")
        self._show()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.setChecked(False)
        elif event.type() == QEvent.Type.FocusIn:
            self.focused.emit()
        elif self.isChecked() and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        elif self.isChecked() and event.type() == QEvent.Type.KeyPress:
            pressed = cast(QKeyEvent, event)
            if pressed.key() not in (_Key.Key_Tab, _Key.Key_Backtab):
                self._record_key(pressed)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(_Key(event.key())):
            self.step_requested.emit(*step)
        else:
            super().keyPressEvent(event)

    def _record_key(self, event: QKeyEvent) -> None:
        key, modifiers = _Key(event.key()), event.modifiers()
        if key in _MODIFIERS or key == _Key.Key_unknown or not key:
            return
        if not self._is_bound(key_name(key, modifiers)):  # Else the binding that it has would win.
            key = us_key(event) or key
        if _Key.Key_Exclam <= key <= _Key.Key_AsciiTilde and not chr(key).isalpha():
            modifiers &= ~Qt.KeyboardModifier.ShiftModifier  # It only served to reach the symbol.
        self.setChecked(False)
        if key == _Key.Key_Escape and not self._accepts_escape:
            return
        clears = key in (_Key.Key_Backspace, _Key.Key_Delete)
        self.chosen.emit("" if clears else key_name(key, modifiers))

    def _show(self) -> None:
        self.setText(_("Press a key…") if self.isChecked() else self._key.replace("&", "&&") or "–")


class KeyBindings(QWidget):
    """The table is one stop for Tab, and the arrows move within it.

    Its rows are made when it is first shown: a screen reader hears of each of their hundreds of
    widgets, which would keep it silent for seconds whenever Settings opened.
    """

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.buttons: dict[str, list[KeyButton]] = {}
        self.faults: dict[str, QLabel] = {}
        self.reset = QPushButton(_("Standard keys"), autoDefault=False)
        self.reset.clicked.connect(self._restore_defaults)
        how = _("Choose a key and press the new one. Backspace clears it; Esc backs out.")
        self._table = QWidget(visible=False)
        self._grid = QGridLayout(self._table)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(0, 1)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        grid.addWidget(card_title(_("Keys")), 0, 0)
        grid.addWidget(self.reset, 0, 1, 2, 1)
        grid.addWidget(label(how, "muted", wrap=True), 1, 0)
        grid.setRowMinimumHeight(2, 4)
        grid.addWidget(self._table, 3, 0, 1, 2)

    def showEvent(self, event: QShowEvent) -> None:
        if self.buttons:
            return
        for name in COMMANDS:
            self._add_row(name)
        buttons = list(chain.from_iterable(self.buttons.values()))
        for before, after in pairwise([self.reset, *buttons]):
            QWidget.setTabOrder(before, after)
        self._make_tab_stop(buttons[0])
        self._preferences.changed.connect(self._show)
        self._show()
        self._table.show()

    def _add_row(self, name: str) -> None:
        """A command and its keys, and below them a line that shows only for a fault."""
        command, grid, row = COMMANDS[name], self._grid, self._grid.rowCount()
        grid.addWidget(label(command.title, wrap=True), row, 0)
        self.buttons[name] = []
        for slot in range(_SLOTS):
            button = KeyButton("Esc" in command.keys, self._is_bound)
            text = _("{command}, key {number}").format(command=command.title, number=slot + 1)
            button.setAccessibleName(text)
            button.chosen.connect(partial(self._bind, name, slot))
            button.focused.connect(partial(self._make_tab_stop, button))
            button.step_requested.connect(partial(self._step, name, slot))
            self.buttons[name].append(button)
            grid.addWidget(button, row, 1 + slot)
        fault = self.faults[name] = label(role="error", wrap=True)
        fault.setAlignment(Qt.AlignmentFlag.AlignRight)
        grid.addWidget(fault, row + 1, 0, 1, 1 + _SLOTS)

    def _is_bound(self, key: str) -> bool:
        return key in read_keymap(self._preferences).commands

    def _make_tab_stop(self, stop: KeyButton) -> None:
        policy = Qt.FocusPolicy
        for button in chain.from_iterable(self.buttons.values()):
            button.setFocusPolicy(policy.StrongFocus if button is stop else policy.ClickFocus)

    def _step(self, name: str, slot: int, down: int, right: int) -> None:
        rows = list(self.buttons.values())
        row = min(max(rows.index(self.buttons[name]) + down, 0), len(rows) - 1)
        button = rows[row][min(max(slot + right, 0), _SLOTS - 1)]
        button.setFocus(Qt.FocusReason.TabFocusReason)

    def _bind(self, name: str, slot: int, key: str) -> None:
        keys = list(self._preferences[f"key_{name}"])
        keys[slot : slot + 1] = [key] if key else []
        self._preferences.update(**{f"key_{name}": list(dict.fromkeys(keys))})
        if key and self.buttons[name][slot].hasFocus():  # It may have gone to an earlier slot.
            self.buttons[name][min(keys.index(key), slot)].setFocus()

    def _restore_defaults(self) -> None:
        self._preferences.update(**{f"key_{name}": c.keys for name, c in COMMANDS.items()})

    def _show(self, _changes: dict[str, Any] | None = None) -> None:
        faults = read_keymap(self._preferences).faults
        for name, buttons in self.buttons.items():
            keys = self._preferences[f"key_{name}"]
            fault = join_sentences(faults[name, k] for k in keys if (name, k) in faults)
            self.faults[name].setText(fault)
            self.faults[name].setVisible(bool(fault))
            for button, key in zip(buttons, (*keys, *[""] * _SLOTS), strict=False):
                button.show_key(key, faulty=(name, key) in faults)
