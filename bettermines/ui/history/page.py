"""What the window's pages have in common."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from bettermines.i18n import N_, _, ngettext
from bettermines.storage.history.stat_columns import Quantity
from bettermines.ui.theme.style import plain_tip

UNREADABLE = N_("The history cannot be read")
ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter


def games_text(count: int) -> str:
    return ngettext("{count:,} game", "{count:,} games", count).format(count=count)


def fill_menu(
    menu: QMenu,
    quantities: Mapping[str, Quantity],
    chosen: Collection[str],
    choose: Callable[[str], None],
) -> None:
    """A submenu for each group of quantities, with ticks on the chosen ones."""
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    groups: dict[str, QMenu] = {}
    for key, quantity in quantities.items():
        if quantity.group not in groups:
            groups[quantity.group] = menu.addMenu(_(quantity.group))
            groups[quantity.group].setToolTipsVisible(True)
        text = quantity.label.replace("&", "&&")
        action = groups[quantity.group].addAction(text, partial(choose, key))
        action.setCheckable(True)
        action.setChecked(key in chosen)
        action.setToolTip(plain_tip(quantity.description))


class Page(QWidget):
    """Reads the history only while it is visible, and catches up when it is shown again."""

    def __init__(self) -> None:
        super().__init__()
        self._is_invalid = True
        self._is_in_view = False  # Not isVisible(), which stays true in a minimised window.

    def invalidate(self) -> None:
        """Discard what it shows, because games were deleted or the filter or order has changed."""
        self._is_invalid = True
        self.refresh_if_visible()

    def refresh_if_visible(self) -> None:
        """Call this when there may be new games."""
        if self._is_in_view:
            is_invalid, self._is_invalid = self._is_invalid, False
            self.refresh(is_invalid)

    def refresh(self, is_invalid: bool) -> None:
        """Read everything again if `is_invalid`, and otherwise only what is new."""
        raise NotImplementedError

    def stop_reading(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._is_in_view = True
        self.refresh_if_visible()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_in_view = False
        self.stop_reading()
