"""What the stats dock shows during a round: its figures so far, and the rounds before."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from bettermines.i18n import _, pgettext
from bettermines.stats.catalogue import DASH
from bettermines.stats.scores import Score
from bettermines.ui.modes.rounds.chart import Chart
from bettermines.ui.modes.rounds.score_format import Details, ScoreFormat, best_of
from bettermines.ui.theme.style import scaled, ui_font
from bettermines.ui.widgets.common import label

_ROW = 26


class RoundCard(QWidget):
    def __init__(self, score_format: ScoreFormat) -> None:
        super().__init__()
        self._format = score_format
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(11, 0, 11, 8)
        column.setSpacing(0)
        self.values = {
            each.label: self._row(_(each.label), _(each.meaning)) for each in score_format.figures
        }
        heading = label(_("YOUR ROUNDS"), "heading")
        heading.setFixedHeight(scaled(_ROW) + 4)
        heading.setAlignment(Qt.AlignmentFlag.AlignBottom)
        column.addWidget(heading)
        column.addSpacing(2)
        self.best = self._row(_("Best"), _("The best round with these settings"))
        self.played = self._row(
            pgettext("number of rounds", "Played"), _("Rounds with these settings")
        )
        self.chart = Chart(score_format, 20, 30)
        column.addSpacing(4)
        column.addWidget(self.chart)
        column.addStretch()

    def show_round(self, points: float, details: Details) -> None:
        for figure in self._format.figures:
            self.values[figure.label].setText(figure.text(points, details))

    def show_history(self, scores: Sequence[Score]) -> None:
        best = best_of(scores)
        self.best.setText(self._format.points_text(best) if best else DASH)
        self.played.setText(f"{len(scores):,}")
        self.chart.setVisible(bool(scores))
        self.chart.fill(scores, scores[-1] if scores else None)

    def _row(self, name: str, meaning: str) -> QLabel:
        title, value = label(name), label()
        title.setFixedHeight(scaled(_ROW))
        value.setFont(ui_font(13, bold=True, tabular=True))
        value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row = QHBoxLayout()
        for part in (title, value):
            part.setToolTip(meaning)
            row.addWidget(part)
        self._column.addLayout(row)
        return value
