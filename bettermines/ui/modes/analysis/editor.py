"""What the mouse and the keys do to the position."""

from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.log import Kind
from bettermines.ui.board.keyboard import CURSOR_STEPS
from bettermines.ui.modes.analysis.document import Document
from bettermines.ui.services.key_layout import us_key

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_TYPED = {
    **{_Key.Key_0 + number: number for number in range(9)},
    _Key.Key_Period: COVERED,
    _Key.Key_Delete: COVERED,
}
_HARMLESS_MODIFIERS = _Modifier.ShiftModifier | _Modifier.KeypadModifier


class Editor(QObject):
    """It takes the digits before the shortcuts do, for as long as the bar shows."""

    changed = Signal()
    """The tool or the cursor is different."""
    asked = Signal(int)
    """The player wants the reason for this tile."""
    moved_on = Signal()
    """The cursor has left its tile, or a click has missed the board."""

    def __init__(self, document: Document, bar: QWidget, window: QWidget) -> None:
        super().__init__(bar)
        self.tool: int | None = None
        """The face that a click places. With None, a click asks for the reason."""
        self.cursor: int | None = None
        self._document, self._bar = document, bar
        self._pointed: int | None = None
        self._dragged_face: int | None = None
        self._has_drag_changed = False
        window.installEventFilter(self)

    def choose_tool(self, tool: int | None) -> None:
        self.tool = tool
        self.changed.emit()

    def place_cursor(self, tile: int | None) -> None:
        self.cursor = tile
        self.changed.emit()

    def forget_tiles(self) -> None:
        """The board has another size, so its tiles have other numbers."""
        self._pointed = self._dragged_face = None
        self.place_cursor(None)

    def handle_mouse(self, kind: Kind, tile: int | None) -> None:
        """A drag places the same face on every tile that it crosses, as one undo step."""
        self._pointed = tile
        if kind == Kind.MOVE:
            self._drag_over(tile)
            return
        self._dragged_face, self._has_drag_changed = None, False
        if kind not in (Kind.LEFT_DOWN, Kind.SHIFT_LEFT_DOWN, Kind.RIGHT_DOWN):
            return
        self.place_cursor(tile)
        if tile is None:
            self.moved_on.emit()
        elif kind == Kind.RIGHT_DOWN:
            self._dragged_face = FLAG if self._document.position.tiles[tile] == COVERED else COVERED
        elif self.tool is None or kind == Kind.SHIFT_LEFT_DOWN:
            self.asked.emit(tile)
        else:
            self._dragged_face = self.tool
        self._drag_over(tile)

    def handle_command(self, name: str) -> bool:
        """For the commands of the board's own keys."""
        if name in CURSOR_STEPS:
            self._step(*CURSOR_STEPS[name])
        elif name == "left_button":
            self.place_cursor(self._target)
            self.asked.emit(self._target)
        elif name == "right_button":
            is_flag = self._document.position.tiles[self._target] == FLAG
            self._type(COVERED if is_flag else FLAG)
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        press = cast(QKeyEvent, event)
        keys = [k for k in (press.key(), us_key(press)) if k in _TYPED or k == _Key.Key_Backspace]
        if not keys or press.modifiers() & ~_HARMLESS_MODIFIERS or not self._bar.isVisible():
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and keys[0] == _Key.Key_Backspace:
            self.place_cursor(max(self._target - 1, 0))
            self._document.set_tile(self._target, COVERED)
        elif event.type() == QEvent.Type.KeyPress:
            self._type(_TYPED[keys[0]])
        return True

    @property
    def _target(self) -> int:
        """The tile that a key acts on."""
        return self.cursor if self.cursor is not None else self._pointed or 0

    def _drag_over(self, tile: int | None) -> None:
        face = self._dragged_face
        if face is None or tile is None:
            return
        if tile != self.cursor:
            self.place_cursor(tile)
        if self._document.set_tile(tile, face, joins_last=self._has_drag_changed):
            self._has_drag_changed = True

    def _type(self, face: int) -> None:
        """The cursor moves on as it does in text, so that whole rows can be typed."""
        tile = self._target
        self.moved_on.emit()
        self._document.set_tile(tile, face)
        self.place_cursor(min(tile + 1, len(self._document.position.tiles) - 1))

    def _step(self, down: int, right: int) -> None:
        position = self._document.position
        row, col = divmod(self._target, position.cols)
        if self.cursor is not None:
            row = min(max(row + down, 0), position.rows - 1)
            col = min(max(col + right, 0), position.cols - 1)
        self.moved_on.emit()
        self.place_cursor(row * position.cols + col)
