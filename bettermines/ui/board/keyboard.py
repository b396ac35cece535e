"""Keys that stand for mouse buttons, and the keyboard cursor."""

import math
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent
from shiboken6 import isValid

from bettermines.game.log import UNIT, Kind, centre_of
from bettermines.ui.board.focus import BoardFocus
from bettermines.ui.board.pointer import Pointer
from bettermines.ui.board.view import BoardView
from bettermines.ui.services.key_layout import key_name, us_key
from bettermines.ui.services.keymap import read_keymap
from bettermines.ui.services.preferences import Preferences

_Modifier = Qt.KeyboardModifier
_BUTTONS = {
    "left_button": (Kind.LEFT_DOWN, Kind.LEFT_UP),
    "right_button": (Kind.RIGHT_DOWN, Kind.RIGHT_UP),
}
CURSOR_STEPS = {
    "cursor_left": (0, -1),
    "cursor_right": (0, 1),
    "cursor_up": (-1, 0),
    "cursor_down": (1, 0),
}
_JUMPS = {"cursor_next": 1, "cursor_previous": -1}
_READINGS = ("read_neighbours", "read_row", "read_column", "read_status")
_COMMANDS = {*_BUTTONS, *CURSOR_STEPS, *_JUMPS, *_READINGS}


class Keyboard(QObject):
    """Button keys act at the pointer or at the cursor, whichever moved last."""

    pressed = Signal()
    """A key has gone down, and has yet to act."""
    reading_requested = Signal(str)
    """A key asks a screen reader for something. This is the command's name."""
    released = Signal()
    """The last key that stood for a button has come up."""

    def __init__(self, view: BoardView, pointer: Pointer, preferences: Preferences) -> None:
        super().__init__(view)
        self._view = view
        self._model = view.model
        self._pointer = pointer
        self._preferences = preferences
        self._cursor: tuple[int, int] | None = None
        self._pointer_rest: QPointF | None = None
        self._held: dict[int, Kind] = {}
        self._size = view.model.engine.rules.size
        self.focus = BoardFocus(view)
        self._read_keys()
        preferences.changed.connect(self._read_keys)
        view.installEventFilter(self)
        pointer.moved.connect(self._on_pointer_moved)
        pointer.clicked.connect(self._hide_cursor)
        view.model.replaced.connect(self._on_replaced)

    def show_cursor(self) -> None:
        """In a live game, put the cursor where the keys would act, unless it is there already."""
        if self._cursor is None and self._model.policy.is_live:
            self._step(0, 0, self._model.clock.now())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress:
            return self._press(cast(QKeyEvent, event))
        if event.type() == QEvent.Type.KeyRelease:
            return self._release(cast(QKeyEvent, event))
        # The releases will go elsewhere. A window that is being destroyed may have no model left.
        if event.type() == QEvent.Type.FocusOut and isValid(self._model):
            self._held.clear()
            self._model.send(Kind.CANCEL)
        return False

    def _command(self, event: QKeyEvent) -> str:
        """The board's command for a key. It may be pressed with Shift, as a click may."""
        modifiers = event.modifiers()
        for key in filter(None, (event.key(), us_key(event))):
            for held in (modifiers, modifiers & ~_Modifier.ShiftModifier):
                name = self._commands.get(key_name(key, held), "")
                if name in _COMMANDS:
                    return name
        return ""

    def _read_keys(self) -> None:
        self._commands = read_keymap(self._preferences).commands

    def _press(self, event: QKeyEvent) -> bool:
        self._view.touched.emit()
        self.pressed.emit()
        command, at = self._command(event), self._model.clock.time_of(event)
        if command in _READINGS:
            self.reading_requested.emit(command)
        elif not self._model.policy.is_live:
            if command in CURSOR_STEPS or not event.isAutoRepeat():
                self._model.hooks.handle_command(command)
        elif command in CURSOR_STEPS:
            self._step(*CURSOR_STEPS[command], at)
        elif command in _JUMPS:
            self._jump(_JUMPS[command], at)
        elif command in _BUTTONS and not event.isAutoRepeat():
            down, up = _BUTTONS[command]
            if down == Kind.LEFT_DOWN and event.modifiers() & _Modifier.ShiftModifier:
                down = Kind.SHIFT_LEFT_DOWN
            if self._model.engine.paused:
                self._model.send(Kind.RESUME, at=at)
                return True
            if self._cursor is None and self._tile_under_pointer() is None:
                self._step(0, 0, at)
                if self._model.engine.start is not None:
                    return True  # The player had not seen where the cursor would appear.
            self._held[event.nativeScanCode() or event.key()] = up
            self._model.send(down, *self._point(), at)
        return bool(command)

    def _release(self, event: QKeyEvent) -> bool:
        key = event.nativeScanCode() or event.key()
        if event.isAutoRepeat() or key not in self._held:
            return False
        self._model.send(self._held.pop(key), *self._point(), self._model.clock.time_of(event))
        if not self._held:
            self.released.emit()
        return True

    def _point(self) -> tuple[int, int]:
        if self._cursor is not None:
            return centre_of(*self._cursor)
        position = self._pointer.position
        return (-1, -1) if position is None else self._pointer.board_point(position)

    def _tile_under_pointer(self) -> int | None:
        return self._model.engine.tile_at(*self._point())

    def _step(self, down: int, right: int, at: int) -> None:
        if self._cursor is None:
            self._pointer_rest = self._pointer.position
            x, y = self._point()
            if self._tile_under_pointer() is None:
                x, y = self._view.board_point(QRectF(self._view.board_rect()).center())
                down = right = 0
            self._cursor = y // UNIT, x // UNIT
            if self._model.start_tile is not None:
                self._cursor, down, right = divmod(self._model.start_tile, self._size.cols), 0, 0
        self._place_cursor(self._cursor[0] + down, self._cursor[1] + right)
        self._model.send(Kind.MOVE, *self._point(), at)

    def _jump(self, direction: int, at: int) -> None:
        from bettermines.ui.board.jumps import next_stop

        self.show_cursor()
        assert self._cursor is not None
        row, col = self._cursor
        tile = next_stop(self._view.item.state(), row * self._size.cols + col, direction)
        self._place_cursor(*divmod(tile, self._size.cols))
        self._model.send(Kind.MOVE, *self._point(), at)

    def _place_cursor(self, row: int, col: int) -> None:
        rules = self._model.engine.rules
        row, col = min(max(row, 0), rules.rows - 1), min(max(col, 0), rules.cols - 1)
        self._cursor = row, col
        self._pointer.is_active = False
        self._view.show_cursor(row * rules.cols + col)

    def _hide_cursor(self) -> None:
        self._cursor = None
        self._pointer.is_active = True
        self._view.show_cursor(None)

    def _on_pointer_moved(self, position: QPointF) -> None:
        """A nudged mouse must not take over; one that has gone a whole tile does."""
        if self._pointer_rest is None:
            self._pointer_rest = position
        offset = position - self._pointer_rest
        if math.hypot(offset.x(), offset.y()) >= self._view.tile_size:
            self._hide_cursor()

    def _on_replaced(self) -> None:
        before, self._size = self._size, self._model.engine.rules.size
        start_tile = self._model.session.start_tile
        if not self._model.policy.is_live:
            self._hide_cursor()
        elif self._cursor is not None and start_tile is not None:
            self._place_cursor(*divmod(start_tile, self._size.cols))
        elif self._cursor is not None and before[:2] != self._size[:2]:
            self._place_cursor(self._size.rows // 2, self._size.cols // 2)
