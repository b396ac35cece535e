"""Asks for a Lab board: its size, its mines and its seed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from bettermines.game.variants.lab import MAX_SEED, MAX_SIDE, MIN_SIDE, Setup, draw_seed, most_mines
from bettermines.i18n import N_, _, ngettext, pgettext
from bettermines.ui.theme.style import line_height, scaled, set_role
from bettermines.ui.widgets.dialog import Dialog, is_on_low_screen

_WIDTH = 372
_ABOUT = N_(
    "The same size, mines, seed and first reveal always give the same board. "
    "That tile and its neighbours are safe."
)


class SetupDialog(Dialog):
    play_requested = Signal(object)
    """The `Setup` to play."""
    load_requested = Signal()

    def __init__(self, setup: Setup, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Lab"))
        title, about = QLabel(_("Minesweeper Lab")), QLabel(_(_ABOUT), wordWrap=True)
        set_role(title, "title")
        set_role(about, "muted")
        about.setFixedWidth(scaled(_WIDTH))
        self.rows = QSpinBox(minimum=MIN_SIDE, maximum=MAX_SIDE, value=setup.rows)
        self.cols = QSpinBox(minimum=MIN_SIDE, maximum=MAX_SIDE, value=setup.cols)
        # With the board's own limit, a half-typed size would lower the number of mines.
        self.mines = QSpinBox(minimum=1, maximum=999, value=setup.mines)
        self.seed = QLineEdit(str(setup.seed), maxLength=40)
        self.draw = QPushButton(_("Ra&ndom"), autoDefault=False)
        self.draw.setAccessibleName(_("Draw a random seed"))
        self.note = QLabel(wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
        self.note.setFixedSize(scaled(_WIDTH), 2 * line_height(self) + 4)
        self.load = QPushButton(_("&Load session…"), autoDefault=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.play = buttons.addButton(
            pgettext("button", "Start"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        foot = QHBoxLayout()
        foot.addWidget(self.load)
        foot.addWidget(buttons, 1)
        column = QVBoxLayout()
        column.setSpacing(6)
        if not is_on_low_screen(self):
            column.addWidget(title)
        column.addWidget(about)
        column.addSpacing(10)
        column.addLayout(self._form())
        column.addSpacing(6)
        column.addWidget(self.note)
        self.set_content(column, foot)
        self.play.setDefault(True)
        for box in (self.rows, self.cols, self.mines):
            box.valueChanged.connect(self._validate)
        self.seed.textChanged.connect(self._validate)
        self.draw.clicked.connect(lambda: self.seed.setText(str(draw_seed())))
        self.load.clicked.connect(self.reject)
        self.load.clicked.connect(self.load_requested)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._on_accepted)
        self.cols.setFocus()
        self.cols.selectAll()
        self._validate()

    def _form(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(4)
        grid.setRowMinimumHeight(2, 6)
        for text, field, row, col, span in (
            (_("&Width"), self.cols, 0, 0, 1),
            (_("&Height"), self.rows, 0, 1, 1),
            (_("&Mines"), self.mines, 0, 2, 1),
            (_("S&eed"), self.seed, 3, 0, 2),
        ):
            label = QLabel(text)
            label.setBuddy(field)
            grid.addWidget(label, row, col)
            grid.addWidget(field, row + 1, col, 1, span)
            grid.setColumnStretch(col, 1)
        grid.addWidget(self.draw, 4, 2)
        return grid

    def _seed(self) -> int | None:
        text = self.seed.text().strip()
        return int(text) if text.isdecimal() and int(text) <= MAX_SEED else None

    def _on_accepted(self) -> None:
        if (seed := self._seed()) is not None:
            self.play_requested.emit(
                Setup(self.rows.value(), self.cols.value(), self.mines.value(), seed)
            )

    def _validate(self) -> None:
        rows, cols, mines = self.rows.value(), self.cols.value(), self.mines.value()
        most = most_mines(rows, cols)
        is_valid = mines <= most and self._seed() is not None
        if mines > most:
            text = ngettext(
                "Nine tiles stay safe, so this board holds at most {most} mine.",
                "Nine tiles stay safe, so this board holds at most {most} mines.",
                most,
            )
        elif is_valid:
            text = _("{share:.0%} of the tiles are mines. This board holds up to {most}.")
        else:
            text = _("A seed is a whole number from 0 to {max_seed}.")
        self.note.setText(text.format(most=most, share=mines / (rows * cols), max_seed=MAX_SEED))
        set_role(self.note, "muted" if is_valid else "error")
        self.play.setEnabled(is_valid)
