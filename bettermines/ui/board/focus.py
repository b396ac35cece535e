"""The keyboard focus on its way from the board to the controls around it, and back."""

from itertools import pairwise
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QWidget
from shiboken6 import isValid

from bettermines.ui.board.view import BoardView

_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
_BY_TAB = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason
_RING = "QFrame { border: 2px solid palette(highlight); border-radius: 5px; }"
_RING_MARGIN = 4


class BoardFocus(QObject):
    """On a control that only Tab reaches, Esc goes back to the board and Enter presses a button.

    Both come before the window's shortcuts. The cursor is hidden meanwhile, and a ring around the
    board shows that the focus is back, until a key or a click on the board.
    """

    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self._view = view
        self.ring: QFrame | None = None
        view.tab_pressed.connect(self._order_tab_stops)
        view.focus_entered.connect(self._on_focus_entered)
        view.focus_left.connect(self._remove_ring)
        view.touched.connect(self._remove_ring)
        view.placed.connect(self._place_ring)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._on_focus_changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusOut:
            watched.removeEventFilter(self)
        if kind not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        press = cast(QKeyEvent, event)
        is_enter = press.key() in _ENTER and isinstance(watched, QAbstractButton)
        if not (is_enter or press.key() == Qt.Key.Key_Escape) or QApplication.activePopupWidget():
            return False
        event.accept()
        if kind == QEvent.Type.KeyPress and not press.isAutoRepeat():
            if is_enter:
                cast(QAbstractButton, watched).click()
            else:
                self._view.activateWindow()
                self._view.setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def _on_focus_changed(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is self._view:
            self._view.set_cursor_hidden(False)
        elif new and new.focusPolicy() == Qt.FocusPolicy.TabFocus and self._is_beside_board(new):
            self._view.set_cursor_hidden(True)
            new.installEventFilter(self)

    def _is_beside_board(self, widget: QWidget) -> bool:
        """In the board's window, or in the stats when they are undocked from it."""
        window = widget.window()
        if window.windowType() == Qt.WindowType.Tool and (owner := window.parentWidget()):
            window = owner.window()
        return window is self._view.window()

    def _order_tab_stops(self) -> None:
        """The parts of the window from the top down. Qt would go by when each control was made."""
        view, stops = self._view, list[QWidget]()
        widget = view.nextInFocusChain()
        while widget is not None and widget is not view:
            takes_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
            if takes_tab and widget.window() is view.window():
                stops.append(widget)
            widget = widget.nextInFocusChain()
        for before, after in pairwise([view, *sorted(stops, key=self._top_of_part)]):
            QWidget.setTabOrder(before, after)

    def _top_of_part(self, widget: QWidget) -> int:
        while (parent := widget.parentWidget()) and not parent.isAncestorOf(self._view):
            widget = parent
        return widget.mapTo(widget.window(), QPoint()).y()

    def _on_focus_entered(self, reason: Qt.FocusReason) -> None:
        if reason in _BY_TAB and self.ring is None:
            self.ring = QFrame(self._view.window())
            self.ring.setStyleSheet(_RING)
            self.ring.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._place_ring()
            self.ring.show()

    def _place_ring(self) -> None:
        if self.ring is not None:
            view, margin = self._view, _RING_MARGIN
            board = view.board_rect().translated(view.viewport().mapTo(view.window(), QPoint()))
            self.ring.setGeometry(board.adjusted(-margin, -margin, margin, margin))

    def _remove_ring(self) -> None:
        if self.ring is not None and isValid(self.ring):
            self.ring.hide()
            self.ring.deleteLater()
        self.ring = None
