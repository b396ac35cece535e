"""Asks for a position's size, its mine total, and the edges that are not walls."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from bettermines.core.tiles import FLAG
from bettermines.game.given_position import MAX_SIDE, Edge
from bettermines.game.rules import BEGINNER, EXPERT, INTERMEDIATE, Size
from bettermines.i18n import N_, _, ngettext
from bettermines.ui.modes.analysis.document import Document
from bettermines.ui.theme.style import line_height, set_role
from bettermines.ui.widgets.common import label
from bettermines.ui.widgets.dialog import Dialog

_EDGES = {
    Edge.TOP: N_("&Top"),
    Edge.BOTTOM: N_("&Bottom"),
    Edge.LEFT: N_("&Left"),
    Edge.RIGHT: N_("&Right"),
}


class BoardDialog(Dialog):
    """OK changes the document, as one undo step."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document, position = document, document.position
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Size, mines and edges"))
        self.cols = QSpinBox(minimum=1, maximum=MAX_SIDE, value=position.cols)
        self.rows = QSpinBox(minimum=1, maximum=MAX_SIDE, value=position.rows)
        mines = len(position.tiles) // 5 if position.mines is None else position.mines
        self.mines = QSpinBox(minimum=0, maximum=MAX_SIDE**2, value=mines)
        self.unknown = QCheckBox(_("The total is &unknown"))
        self.unknown.setChecked(position.mines is None)
        self.edges = {edge: QCheckBox(_(name)) for edge, name in _EDGES.items()}
        self.note = label(role="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setFixedHeight(2 * line_height(self) + 4)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self.ok = buttons.button(standard.Ok)
        column = QVBoxLayout()
        column.setSpacing(10)
        column.addLayout(self._presets())
        column.addLayout(self._form())
        column.addWidget(self.note)
        column.addWidget(label(_("On a cropped board, tick the edges that are not walls:")))
        column.addLayout(self._edge_row(position.cut_edges))
        self.set_content(column, buttons)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._apply)
        self.cols.setFocus()
        self.cols.selectAll()
        self._update()

    def _presets(self) -> QHBoxLayout:
        row = QHBoxLayout()
        for size in (BEGINNER, INTERMEDIATE, EXPERT):
            button = QPushButton(_(size.difficulty), autoDefault=False)
            button.clicked.connect(lambda _checked=False, size=size: self._choose(size))
            row.addWidget(button)
        return row

    def _form(self) -> QFormLayout:
        form = QFormLayout(horizontalSpacing=24, verticalSpacing=8)
        for name, box in (
            (_("&Width"), self.cols),
            (_("&Height"), self.rows),
            (_("&Mines"), self.mines),
        ):
            form.addRow(name, box)
            box.valueChanged.connect(self._update)
        form.addRow("", self.unknown)
        self.unknown.toggled.connect(self._update)
        return form

    def _edge_row(self, cut_edges: Edge) -> QHBoxLayout:
        row = QHBoxLayout()
        for edge, box in self.edges.items():
            box.setChecked(edge in cut_edges)
            box.toggled.connect(self._on_edge_toggled)
            row.addWidget(box)
        return row

    @property
    def _cut_edges(self) -> Edge:
        return Edge(sum(edge.value for edge, box in self.edges.items() if box.isChecked()))

    def _choose(self, size: Size) -> None:
        for box, value in zip((self.rows, self.cols, self.mines), size, strict=True):
            box.setValue(value)
        for check in (*self.edges.values(), self.unknown):
            check.setChecked(False)

    def _on_edge_toggled(self) -> None:
        if self._cut_edges:
            self.unknown.setChecked(True)
        self._update()

    def _update(self) -> None:
        tiles, is_known = self.rows.value() * self.cols.value(), not self.unknown.isChecked()
        fits = not is_known or self.mines.value() <= tiles
        self.unknown.setEnabled(not self._cut_edges)
        self.mines.setEnabled(is_known)
        self.ok.setEnabled(fits)
        if not fits:
            text = ngettext(
                "This board has room for {count:,} mine.",
                "This board has room for {count:,} mines.",
                tiles,
            ).format(count=tiles)
        elif self._cut_edges:
            text = _("A cropped board has no mine total, so its chances are estimates.")
        elif not is_known:
            text = _("Without the total, the chances are estimates.")
        else:
            left = self.mines.value() - self._document.position.tiles.count(FLAG)
            text = _("Count flagged mines too. The game's counter would show {left}.")
            text = text.format(left=left)
        self.note.setText(text)
        set_role(self.note, "muted" if fits else "error")

    def _apply(self) -> None:
        mines = None if self.unknown.isChecked() else self.mines.value()
        self._document.set_board(self.rows.value(), self.cols.value(), mines, self._cut_edges)
