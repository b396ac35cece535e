"""Beside the board: what was found, trying a move, and getting positions in and out."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from bettermines.coach.analysis.reasons import conflict_text
from bettermines.coach.analysis.results import PositionAnalysis
from bettermines.core.tiles import COVERED, MINE
from bettermines.i18n import _, join_sentences
from bettermines.ui.modes.analysis import outcomes, words
from bettermines.ui.modes.analysis.analyst import Analyst
from bettermines.ui.modes.analysis.document import Document
from bettermines.ui.modes.analysis.pictures import Draw, scaled_for
from bettermines.ui.theme.marks import chance_pixmap, highlight_pixmap
from bettermines.ui.theme.style import scaled, set_role, ui_font
from bettermines.ui.widgets.common import label
from bettermines.ui.widgets.scroll_area import ScrollArea

_HEIGHT = 404
_LOW = 340
"""In less height, the findings and two rows of moves to try do not fit together."""
_LEGEND_TILE = 20
_LEGEND: dict[str, Draw] = {
    "safe": partial(chance_pixmap, percent=0),
    "mines": partial(chance_pixmap, percent=100),
    "best": partial(highlight_pixmap, kind="best", is_blank=True),
}


def _button(text: str, tip: str = "") -> QPushButton:
    button = QPushButton(text)
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
    button.setMinimumWidth(1)
    return button


def _paragraph() -> QLabel:
    made = label(role="muted", wrap=True)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    return made


def _column(widget: QWidget, spacing: int) -> QVBoxLayout:
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(spacing)
    return column


def _scrolling(body: QWidget) -> ScrollArea:
    area = ScrollArea(body)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    for part in (body, area.viewport()):
        part.setAutoFillBackground(False)
    return area


class AnalysisCard(QWidget):
    """It only shows: the mode connects its buttons.

    Beside a low board, the findings and the moves to try take turns, so that neither scrolls.
    """

    def __init__(self, document: Document, analyst: Analyst) -> None:
        super().__init__()
        self._document, self._analyst = document, analyst
        self.headline, self.detail = label(), _paragraph()
        self.headline.setFont(ui_font(16, bold=True))
        self.headline.setWordWrap(True)
        self.detail.setContentsMargins(0, 0, 0, 8)
        self.screenshot = _button(_("From a screenshot…"))
        self.screenshot.setDefault(True)
        self._findings = QWidget()
        findings = _column(self._findings, 4)
        findings.addLayout(self._make_figures())
        self.remarks = _paragraph()
        self.remarks.setFont(ui_font(12))
        findings.addWidget(self.remarks)
        self._trying = QWidget()
        self._add_trying(_column(self._trying, 2))
        body = QWidget()
        column = _column(body, 4)
        column.setContentsMargins(11, 0, 11, 0)
        for widget in (self.headline, self.detail, self.screenshot, self._findings, self._trying):
            column.addWidget(widget)
        column.addStretch()
        self._scroll = _scrolling(body)
        whole = _column(self, 4)
        whole.addWidget(self._scroll, 1)
        whole.addLayout(self._make_buttons())
        self.setAccessibleName(_("Analysis"))
        self._reveal = QTimer(self, singleShot=True)
        self._reveal.timeout.connect(self._scroll_to_news)
        self._news: tuple[object, ...] = ()
        self._draw_legend()

    def sizeHint(self) -> QSize:
        """The same whatever it shows, so that the window keeps its size."""
        return QSize(super().sizeHint().width(), _HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._choose_parts()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.layout() is not None:
            self._draw_legend()
            self.refresh()

    def refresh(self) -> None:
        document, found = self._document, self._analyst.found
        headline, detail = self._heading()
        self.headline.setText(headline)
        set_role(self.headline, "error" if found and found.conflict else "")
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))
        self.screenshot.setVisible(document.is_empty)
        self._show_figures(found)
        self._show_trying()
        self._choose_parts()
        self.board.setText(words.board_name(document.position))
        self.play.setVisible(not document.is_empty)
        self.play.setEnabled(self._analyst.can_be_played)
        if (news := (self._analyst.outcomes, document.position)) != self._news:
            self._news = news
            self._reveal.start()  # The layout comes first.

    def _choose_parts(self) -> None:
        has_findings, has_outcomes = not self.detail.text(), bool(self._analyst.outcomes)
        is_low = self.height() < scaled(_LOW)
        is_trying_alone = is_low and has_findings and has_outcomes
        self.headline.setVisible(not is_trying_alone)
        self._findings.setVisible(has_findings and not is_trying_alone)
        self._try_help.setVisible(has_outcomes or not is_low)
        is_in_use = has_outcomes or bool(self._document.tried)
        self._trying.setVisible(has_findings and (is_in_use or not is_low))

    def _scroll_to_news(self) -> None:
        """If it scrolls even so: to the numbers that can be tried, or else back to the headline."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._scroll.verticalScrollBar().setValue(0)
        if self._analyst.outcomes:
            self._scroll.ensureWidgetVisible(self.outcomes, 0, 2)
        elif self._document.tried:
            self._scroll.ensureWidgetVisible(self.take_back, 0, 0)

    def _make_figures(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        self.figures: dict[str, QLabel] = {}
        self._legend = {key: QLabel() for key in _LEGEND}
        names = _("Safe tiles"), _("Certain mines"), _("Best move"), _("Chance of winning")
        for row, (key, name) in enumerate(zip((*_LEGEND, "win"), names, strict=True)):
            value = self.figures[key] = label()
            value.setFont(ui_font(13, bold=True, tabular=True))
            value.setFixedHeight(scaled(_LEGEND_TILE))
            if key in self._legend:
                grid.addWidget(self._legend[key], row, 0)
            grid.addWidget(label(name), row, 1)
            grid.addWidget(value, row, 2, Qt.AlignmentFlag.AlignRight)
        self.figures["win"].setToolTip(
            _("With perfect play. It is known only when few enough layouts are left.")
        )
        return grid

    def _add_trying(self, column: QVBoxLayout) -> None:
        self._try_help, self.outcomes = _paragraph(), outcomes.OutcomeButtons()
        self.take_back = _button(_("Take back"), _("Cover the tile that you tried last"))
        self.take_back.setStyleSheet("QPushButton { padding: 1px 8px; }")
        heading = label(_("TRY A MOVE"), "heading")
        heading.setFixedHeight(scaled(24))
        row = QHBoxLayout()
        row.addWidget(heading, 1)
        row.addWidget(self.take_back)
        column.addLayout(row)
        column.addWidget(self._try_help)
        column.addWidget(self.outcomes)

    def _make_buttons(self) -> QVBoxLayout:
        self.board = _button("", _("Change the size, the mine total or the edges"))
        self.load = _button(_("Load"), _("Replace this position"))
        self.copy = _button(_("Copy"), _("Copy this position"))
        self.play = _button(
            _("Try from here"), _("Practise on a layout of mines that fits this position")
        )
        for button in (self.load, self.copy):
            button.setMenu(QMenu(button))
        column, row = QVBoxLayout(), QHBoxLayout()
        column.setContentsMargins(8, 0, 8, 3)
        for button in (self.board, self.load, self.copy, self.play):
            right = scaled(18) if button.menu() else 5
            button.setStyleSheet(f"QPushButton {{ padding: 4px {right}px 4px 5px; }}")
            (column if button is self.board else row).addWidget(button)
        column.addLayout(row)
        return column

    def _draw_legend(self) -> None:
        for key, picture in self._legend.items():
            picture.setPixmap(scaled_for(self, _LEGEND_TILE, _LEGEND[key]))

    def _heading(self) -> tuple[str, str]:
        """The headline, and a text that takes the place of the findings."""
        analyst, found = self._analyst, self._analyst.found
        if analyst.problem:
            return _("No analysis"), analyst.problem
        if found and found.conflict:
            return words.headline(found), conflict_text(self._document.position, found.conflict)
        if self._document.is_empty:
            return _("Set up a position"), _(
                "Paste or drop a screenshot, a link or a typed grid. Or type the numbers."
            )
        return words.headline(found) if found else _("Working…"), ""

    def _show_figures(self, found: PositionAnalysis | None) -> None:
        values = dict.fromkeys(self.figures, "…")
        if found is not None:
            values |= {"safe": f"{len(found.safe):,}", "mines": f"{len(found.mines):,}"}
            values["best"] = words.best_move(found)
        if found is not None and self._analyst.is_complete:
            win = found.win_chance
            values["win"] = _("not known") if win is None else words.exact_percent(win)
        for key, value in values.items():
            self.figures[key].setText(value)
        remarks = words.remarks(found, self._document.position) if found else []
        self.remarks.setText(join_sentences(remarks))
        self.remarks.setVisible(bool(remarks))

    def _show_trying(self) -> None:
        tile, shown = self._analyst.tile, self._analyst.outcomes
        text = _("Click a covered tile to see each number that it could show.")
        if shown and shown[0].face != MINE:
            text = _("Pick a number to go on with it.")
        elif tile is not None and self._document.position.tiles[tile] >= COVERED:
            text = _("It can show no number.") if shown else "…"
        self._try_help.setText(text)
        self.outcomes.show_outcomes(shown)
        self.take_back.setVisible(bool(self._document.tried))
