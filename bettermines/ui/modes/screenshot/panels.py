"""The dialog's two cards: the picture with its groups, and the result with its corrections."""

from functools import partial

from PySide6.QtCore import QRectF, QRegularExpression, QSignalBlocker, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
    QPen,
    QRegularExpressionValidator,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from bettermines.game.given_position import MAX_SIDE, Edge
from bettermines.i18n import _
from bettermines.ui.modes.screenshot import marks, words
from bettermines.ui.modes.screenshot.groups import FacePicker, GroupList
from bettermines.ui.modes.screenshot.model import ScreenshotModel, Stage
from bettermines.ui.modes.screenshot.picture_view import PictureView
from bettermines.ui.modes.screenshot.result_view import ResultView
from bettermines.ui.theme.style import current_theme, plain_tip, scaled, set_role
from bettermines.ui.widgets.common import Placeholder, label
from bettermines.ui.widgets.flow_layout import FlowLayout

_HEAD_HEIGHT, _FOOT_HEIGHT = 32, 94


def _buddy(text: str, field: QWidget) -> QLabel:
    made = label(text)
    made.setBuddy(field)
    return made


class _Panel(QFrame):
    """A row of controls, a view and a foot. Both panels give their views the same room."""

    def __init__(self, view: QWidget) -> None:
        super().__init__()
        set_role(self, "card")
        self.head, self.foot = QWidget(), QWidget()
        self.head.setMinimumHeight(scaled(_HEAD_HEIGHT))
        self.foot.setMinimumHeight(_FOOT_HEIGHT - 30 + scaled(30))
        self._head_row, self._foot_column = FlowLayout(self.head), QVBoxLayout(self.foot)
        for layout in (self._head_row, self._foot_column):
            layout.setContentsMargins(6, 0, 6, 0)
        self._head_row.setSpacing(6)
        self._foot_column.setSpacing(0)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 10, 4, 2)
        column.setSpacing(4)
        for part in (self.head, view, self.foot):
            column.addWidget(part, int(part is view))


class PicturePanel(_Panel):
    def __init__(self, model: ScreenshotModel) -> None:
        self.view = PictureView(model)
        super().__init__(self.view)
        self._model = model
        self.select = QPushButton(_("&Select the board"), autoDefault=False)
        self.select.setCheckable(True)
        self.select.setToolTip(plain_tip(_("Show the whole picture, to drag around the tiles")))
        self._head_row.addWidget(self.select)
        self._head_row.addStretch()
        self.cols, self.rows, sides = QSpinBox(), QSpinBox(), QHBoxLayout()
        self._head_row.addLayout(sides)
        for text, box in ((_("&Width"), self.cols), (_("&Height"), self.rows)):
            box.setRange(0, MAX_SIDE)
            box.setSpecialValueText("?")
            box.setKeyboardTracking(False)
            box.setFixedWidth(scaled(62))
            box.valueChanged.connect(self._on_size_changed)
            sides.addSpacing(4)
            sides.addWidget(_buddy(text, box))
            sides.addWidget(box)
        self.groups = GroupList(model)
        caption = label(_("&Groups of tiles that look alike, and how each was read"), "muted")
        caption.setBuddy(self.groups)
        caption.setWordWrap(True)
        caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._foot_column.addWidget(caption)
        self._foot_column.addWidget(self.groups)
        self.select.clicked.connect(self._on_select_clicked)
        self.view.selecting_changed.connect(self._on_selecting_changed)
        model.reading_replaced.connect(self._on_reading_replaced)

    @property
    def has_focus_in_size(self) -> bool:
        return self.window().focusWidget() in (self.rows, self.cols)

    def _on_select_clicked(self, is_checked: bool) -> None:
        self.view.set_selecting(is_checked or self._model.reading is None)

    def _on_selecting_changed(self, is_selecting: bool) -> None:
        self.select.setChecked(is_selecting)
        if is_selecting:
            self.view.setFocus()

    def _on_size_changed(self) -> None:
        if self.rows.value() and self.cols.value():
            self._model.read_as(self.rows.value(), self.cols.value())

    def _on_reading_replaced(self) -> None:
        reading = self._model.reading
        shape = reading.tile_groups.shape if reading else (0, 0)
        for box, count in zip((self.rows, self.cols), shape, strict=True):
            with QSignalBlocker(box):
                box.setMinimum(min(count, 1))
                if box.value() != count:  # Setting it would wipe what is being typed.
                    box.setValue(count)
        self.foot.setVisible(reading is not None)


class _EdgeButton(QToolButton):
    """It shows a board with one edge dashed."""

    def __init__(self, edge: Edge) -> None:
        super().__init__()
        self.setCheckable(True)
        self._edge = edge
        self.setFixedSize(28, 28)
        self.setAccessibleName(_(words.EDGE_TIPS[edge]))
        self.setToolTip(plain_tip(self.accessibleName()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, board = current_theme(), QRectF(7, 7, 14, 14)
        wall = QPen(QColor(theme.outline), 1.25)
        cut = QPen(QColor(theme.accent if self.isChecked() else theme.text), 2.5)
        cut.setCapStyle(Qt.PenCapStyle.FlatCap)
        cut.setDashPattern([1.28, 0.88])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            for edge in Edge:
                painter.setPen(cut if edge is self._edge else wall)
                painter.drawLine(marks.edge_line(board, edge))


class ResultPanel(_Panel):
    def __init__(self, model: ScreenshotModel) -> None:
        self.view = ResultView(model)
        super().__init__(self.view)
        self._model = model
        self.placeholder = Placeholder(self.view)
        self._fill_head()
        self.question, self.faces = label(), FacePicker()
        self.question.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.question.setWordWrap(True)
        self.one_tile = QCheckBox(_("Only &this tile"))
        asking = QHBoxLayout()
        asking.addWidget(self.question, 1)
        asking.addWidget(self.one_tile)
        self._foot_column.addLayout(asking)
        self._foot_column.addWidget(self.faces, 1)
        self.faces.picked.connect(self.correct)
        self.one_tile.toggled.connect(self._refresh)
        model.reading_replaced.connect(partial(self.one_tile.setChecked, False))
        model.changed.connect(self._refresh)

    def correct(self, face: int) -> None:
        self._model.correct(face, is_one_tile=self.one_tile.isChecked())

    def _fill_head(self) -> None:
        self.mines = QLineEdit(placeholderText=_("Unknown"))
        self.mines.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,5}"), self))
        self.mines.setFixedWidth(self.fontMetrics().horizontalAdvance(_("Unknown")) + 24)
        tip = _("All the board's mines, flagged or not. Leave it empty if you do not know.")
        self.mines.setToolTip(plain_tip(tip))
        self.mines.textEdited.connect(
            lambda text: self._model.set_mines(int(text) if text else None)
        )
        self.edges = {edge: _EdgeButton(edge) for edge in words.EDGE_TIPS}
        self._head_row.addWidget(_buddy(_("&Mine total"), self.mines))
        self._head_row.addWidget(self.mines)
        self._head_row.addStretch()
        buttons = QHBoxLayout()
        buttons.addWidget(_buddy(_("Cropped &edges"), self.edges[Edge.LEFT]))
        buttons.addSpacing(5)
        buttons.setSpacing(1)
        for edge, button in self.edges.items():
            button.clicked.connect(partial(self._toggle_edge, edge))
            buttons.addWidget(button)
        self._head_row.addLayout(buttons)

    def _toggle_edge(self, edge: Edge) -> None:
        self._model.toggle_edge(edge)

    def _refresh(self) -> None:
        model, reading = self._model, self._model.reading
        self.head.setEnabled(reading is not None)
        self.view.setFocusPolicy(Qt.FocusPolicy.StrongFocus if reading else Qt.FocusPolicy.NoFocus)
        self.foot.setVisible(reading is not None)
        self.mines.setEnabled(not model.cut_edges)
        if model.mines != (int(self.mines.text()) if self.mines.text() else None):
            self.mines.setText("" if model.mines is None else str(model.mines))
        for edge, button in self.edges.items():
            button.setChecked(edge in model.cut_edges)
        index = model.selected_group
        group = reading.groups[index] if reading and index is not None else None
        count = 0 if group is None else 1 if self.one_tile.isChecked() else group.size
        self.question.setText(words.question(count))
        set_role(self.question, "" if group else "muted")
        self.faces.show_face(group.face if group and model.stage is Stage.READ else None)
        self.one_tile.setEnabled(group is not None)
        self.view.setAccessibleDescription(words.describe_group(group) if group else "")
        self._explain_emptiness()

    def _explain_emptiness(self) -> None:
        model = self._model
        if model.stage is Stage.READING and model.reading is None:
            self.placeholder.show_if_slow(_("Looking for the tiles…"))
        elif model.stage is not Stage.NO_GRID:
            self.placeholder.say()
        elif model.error:
            self.placeholder.say(_("The board cannot be read."), model.error)
        elif model.rectangle is None:
            self.placeholder.say(
                _("No Minesweeper board was found in the picture."),
                _("If there is one, drag a rectangle around its tiles."),
            )
        else:
            self.placeholder.say(
                _("No tiles were found in that rectangle."),
                _("Draw it closely around the tiles, and give the board's width and height."),
            )
