"""The Lab's controls, under the board."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QPushButton, QWidget

from bettermines.game.variants.lab import LabSession
from bettermines.i18n import _
from bettermines.ui.modes.lab.files import ACTIONS, BOARD, SESSION, Output
from bettermines.ui.play.game_model import GameModel
from bettermines.ui.theme.style import scaled, ui_font

_ROOM_FOR_ALL = 450
"""In a narrower bar, saving is only in the menu."""
_ROOM_FOR_SEED = 290
"""In a narrower bar, the seed moves onto the set-up button."""
_COMPACT = """
QPushButton { padding: 5px 9px; }
QPushButton:focus { padding: 4px 8px; }
"""


class LabBar(QWidget):
    output_requested = Signal(object)
    """The `Output` to write."""

    def __init__(self, model: GameModel) -> None:
        super().__init__()
        self._model = model
        self._shown: object = None
        self.set_up = self._button(
            _("Set up the Lab"), _("Choose the size, mines and seed, or load")
        )
        self.seed = QLabel()
        self.seed.setFont(ui_font(13, bold=True, tabular=True))
        self.save = self._button(
            _("Save the session"), _("Save a JSON file that can be loaded again")
        )
        self.save.setText(_("Save session…"))
        self.more = self._button(_("Save or export"), _("Write this game to a file"))
        self.menu = QMenu(self)
        self.save_item = self._item(_("Session as JSON…"), SESSION)
        self._item(_("Actions as CSV…"), ACTIONS)
        self.board_item = self._item("", BOARD)
        self.more.clicked.connect(self._open_menu)  # A button that owns a menu is wider.
        self.setStyleSheet(_COMPACT)
        row = QHBoxLayout(self)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        row.setContentsMargins(0, 8, 0, 0)
        row.setSpacing(6)
        row.addWidget(self.set_up)
        row.addWidget(self.seed)
        row.addStretch()
        row.addWidget(self.save)
        row.addWidget(self.more)
        self.seed.setIndent(6)
        self.save.clicked.connect(self.save_item.trigger)
        model.changed.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)  # It fits itself to the window, and never the window to itself.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _button(self, name: str, tip: str) -> QPushButton:
        button = QPushButton()
        button.setAccessibleName(name)
        button.setToolTip(tip)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
        return button

    def _item(self, text: str, output: Output) -> QAction:
        item = self.menu.addAction(text)
        item.triggered.connect(lambda: self.output_requested.emit(output))
        return item

    def _open_menu(self) -> None:
        corner = self.more.mapToGlobal(self.more.rect().bottomRight())
        self.menu.popup(corner + QPoint(1 - self.menu.sizeHint().width(), 3))

    def _refresh(self) -> None:
        session = self._model.session
        if not isinstance(session, LabSession):
            return
        room = self.width() >= scaled(_ROOM_FOR_SEED), self.width() >= scaled(_ROOM_FOR_ALL)
        state = session.setup.seed, session.engine.is_over, *room
        if state == self._shown:
            return
        seed, has_result, seed_fits, has_room = self._shown = state
        seed_text = _("Seed {seed}").format(seed=seed)
        self.seed.setText(seed_text)
        self.seed.setVisible(seed_fits)
        self.set_up.setText(_("Set up…") if seed_fits else seed_text)
        self.set_up.setAccessibleDescription(seed_text)
        self.save.setVisible(has_room)
        self.more.setText(_("Export  ▾") if has_room else _("Save ▾"))
        self.board_item.setEnabled(has_result)
        self.board_item.setText(
            _("Finished board as CSV…")
            if has_result
            else _("Finished board as CSV (after a win or a loss)")
        )
