"""The summary of a round, above the history of all rounds with the same settings."""

from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from bettermines.i18n import _, ngettext, pgettext
from bettermines.stats.catalogue import DASH
from bettermines.stats.comparison import ordinal
from bettermines.stats.scores import Score
from bettermines.ui.modes.rounds.chart import Chart, when
from bettermines.ui.modes.rounds.score_format import Figure, ScoreFormat, best_of
from bettermines.ui.services.scores import ScoresModel
from bettermines.ui.theme.style import scaled, text_scale, ui_font
from bettermines.ui.widgets.common import GAP, Placeholder, card, label
from bettermines.ui.widgets.dialog import Dialog
from bettermines.ui.widgets.flow_layout import FlowLayout

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()


def _rank_text(rank: int, count: int) -> str:
    text = _("best of {count:,}") if rank == 1 else _("{nth} best of {count:,}")
    return text.format(nth=ordinal(rank), count=count)


def alignment(column: int) -> Qt.AlignmentFlag:
    return (_Align.AlignRight if column else _Align.AlignLeft) | _Align.AlignVCenter


def plain_table(model: QAbstractItemModel, name: str, first_width: int) -> QTableView:
    table = QTableView()
    table.setModel(model)
    table.setAccessibleName(name)
    table.setFont(ui_font(13, tabular=True))
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.setMinimumHeight(scaled(130))
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(scaled(26))
    header = table.horizontalHeader()
    header.setSectionsClickable(False)
    header.setHighlightSections(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
    header.resizeSection(0, scaled(first_width))
    return table


class _History(QAbstractTableModel):
    def __init__(self, score_format: ScoreFormat, parent: QWidget) -> None:
        super().__init__(parent)
        self._figures = score_format.figures
        self.scores: list[Score] = []
        """Newest first."""
        self.best: Score | None = None

    def fill(self, scores: list[Score]) -> None:
        self.beginResetModel()
        self.scores, self.best = scores[::-1], best_of(scores)
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.scores)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 1 + len(self._figures)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole:
            return _(self._figures[section - 1].label) if section else pgettext("date", "Played")
        return alignment(section) if role == _Role.TextAlignmentRole else None

    def data(self, index: _Index, role: int = 0) -> Any:
        score, column = self.scores[index.row()], index.column()
        if role != _Role.DisplayRole:
            return alignment(column) if role == _Role.TextAlignmentRole else None
        if not column:
            return when(score)
        text = self._figures[column - 1].text(score.points, score.details)
        return f"★ {text}" if column == 1 and score is self.best else text


class SummaryDialog(Dialog):
    again_requested = Signal()

    def __init__(
        self, score_format: ScoreFormat, scores: ScoresModel, setting: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._format, self._scores, self._setting = score_format, scores, setting
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setWindowTitle(_("{mode}: scores").format(mode=_(score_format.title)))
        self.caption, self.note = label(role="muted"), label(role="muted")
        self.settings = QComboBox()
        self.settings.setAccessibleName(_("Settings of the rounds"))
        self.settings.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.values: dict[str, QLabel] = {}
        self.history = _History(score_format, self)
        self.table = plain_table(self.history, _("Rounds"), 184)
        self.empty = Placeholder(self.table)
        self.again, self.close_button = QPushButton(_("New round")), QPushButton(_("Close"))
        self._lay_out()
        self.again.setDefault(True)
        self.again.clicked.connect(self.accept)
        self.accepted.connect(self.again_requested)
        self.close_button.clicked.connect(self.reject)
        self.settings.activated.connect(self._on_setting_chosen)
        self.table.selectionModel().currentRowChanged.connect(self._show_round)
        scores.changed.connect(self.refresh)
        self.refresh()
        self.order_tabs()

    def make_chart(self) -> QWidget:
        """The widget that ends the card of figures. `fill_chart` keeps it up to date."""
        self.chart = Chart(self._format, 40, 46)
        return self.chart

    def fill_chart(self, scores: list[Score], chosen: Score | None) -> None:
        self.chart.setVisible(bool(scores))
        self.chart.fill(scores, chosen)

    def make_tables(self) -> QWidget:
        """The widget under the figures, which must contain the table of rounds."""
        return self.table

    def usual_size(self) -> QSize:
        """With text of the usual size."""
        return QSize(max(112 * len(self._format.figures) + 64, 600), 500)

    def order_tabs(self) -> None:
        self.setTabOrder(self.settings, self.chart)
        self.setTabOrder(self.chart, self.table)
        self.setTabOrder(self.table, self.again)
        self.table.setFocus()  # Not on a button, which a last stray Space would press.

    def _lay_out(self) -> None:
        titles = QVBoxLayout()
        titles.setSpacing(2)
        titles.addWidget(label(_(self._format.title), "title"))
        self.caption.setWordWrap(True)
        titles.addWidget(self.caption)
        top = QHBoxLayout()
        top.setContentsMargins(4, 0, 0, 0)
        top.addLayout(titles, 1)
        top.addWidget(self.settings)
        figures = FlowLayout(column_width=scaled(92))
        for figure in self._format.figures:
            figures.addLayout(self._figure(figure), 1)
        summary = card()
        inside = QVBoxLayout(summary)
        inside.setContentsMargins(16, 14, 16, 14)
        inside.setSpacing(14)
        inside.addLayout(figures)
        inside.addWidget(self.make_chart())
        foot = QHBoxLayout()
        foot.setContentsMargins(4, 0, 0, 0)
        foot.setSpacing(8)
        foot.addWidget(self.note, 1)
        for button in (self.again, self.close_button):
            button.setMinimumWidth(84)
            foot.addWidget(button)
        column = QVBoxLayout()
        column.setSpacing(GAP)
        column.addLayout(top)
        column.addWidget(summary)
        column.addWidget(self.make_tables(), 1)
        size = self.usual_size() * text_scale()
        self.set_content(column, foot, size, margin=16)

    def _figure(self, figure: Figure) -> QVBoxLayout:
        value = self.values[figure.label] = label()
        value.setFont(ui_font(22, bold=True, tabular=True))
        column = QVBoxLayout()
        column.setSpacing(2)
        heading, capitals = label(_(figure.label), "heading"), QFont()
        capitals.setCapitalization(QFont.Capitalization.AllUppercase)
        heading.setFont(capitals)
        for part in (heading, value):
            part.setToolTip(_(figure.meaning))
            column.addWidget(part)
        column.addStretch()
        return column

    def _on_setting_chosen(self) -> None:
        self._setting = self.settings.currentData()
        self.refresh()

    def refresh(self) -> None:
        score_format, scores = self._format, self._scores.of(self._format.mode)
        known = {self.settings.itemData(row) for row in range(self.settings.count())}
        self.settings.clear()
        for setting in sorted({self._setting, *known, *(score.setting for score in scores)}):
            self.settings.addItem(score_format.setting_name(setting), setting)
        self.settings.setCurrentIndex(self.settings.findData(self._setting))
        self.settings.setVisible(self.settings.count() > 1)
        self.history.fill([score for score in scores if score.setting == self._setting])
        count, best = len(self.history.scores), self.history.best
        parts = [ngettext("{count:,} round", "{count:,} rounds", count).format(count=count)]
        if best:
            parts.append(_("best {points}").format(points=score_format.points_text(best)))
        self.note.setText(" · ".join(parts) if count else "")
        self.empty.say(
            *(() if count else (_("No rounds yet"), _("Each one you finish is kept here.")))
        )
        self.table.horizontalHeader().setVisible(bool(count))
        self.table.selectRow(0)
        self._show_round()

    def _show_round(self) -> None:
        scores = self.history.scores
        score = scores[max(self.table.currentIndex().row(), 0)] if scores else None
        for figure in self._format.figures:
            text = figure.text(score.points, score.details) if score else DASH
            self.values[figure.label].setText(text)
        self.fill_chart(scores[::-1], score)
        parts = [self._format.setting_name(self._setting)]
        if score is not None:
            rank = 1 + sum(other.points > score.points for other in scores)
            parts.append(when(score))
            if len(scores) > 1:
                parts.append(_rank_text(rank, len(scores)))
        self.caption.setText(" · ".join(parts))
