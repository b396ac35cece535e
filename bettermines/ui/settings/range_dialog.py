"""Asks for the 3BV range of a difficulty, beside a picture of what 3BV is usual there."""

from collections import Counter
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QValidator
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from bettermines.game.dealing import kernels_for
from bettermines.game.rules import Rules
from bettermines.game.sampling import survey
from bettermines.game.solver import Job, NoBoardError
from bettermines.i18n import _, with_stop
from bettermines.stats.standing import describe
from bettermines.three_bv_range import MAX_3BV, ThreeBvRange
from bettermines.ui.services.tasks import TaskRunner, TaskSlot
from bettermines.ui.theme.style import current_theme, line_height, scaled, set_role
from bettermines.ui.widgets.chart_keys import ChartKeys, paint_ring
from bettermines.ui.widgets.common import card_title
from bettermines.ui.widgets.dialog import Dialog, is_on_low_screen
from bettermines.ui.widgets.paged_dialog import muted

_WIDTH, _WIDEST = 340, 600
_MOST_BARS = 60


class Histogram(QWidget):
    """How common each 3BV is. The bars in the range are coloured."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: Counter[int] = Counter()
        self.three_bv_range = ThreeBvRange()
        self.setMinimumWidth(_WIDTH // 2)
        self.setFixedHeight(80 + self.fontMetrics().height())
        self.setAccessibleName(_("How common each 3BV is"))
        self.keys = ChartKeys(self, lambda: len(self._starts()), self._value_at)
        self.setEnabled(False)  # Tab passes it by while it is empty.

    def show_counts(self, counts: Counter[int]) -> None:
        self.counts = counts
        self.setEnabled(True)

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH, self.height())

    def _starts(self) -> range:
        """The lowest 3BV of each bar."""
        low, high = min(self.counts, default=0), max(self.counts, default=-1)
        return range(low, high + 1, max(high - low, 0) // _MOST_BARS + 1)

    def _value_at(self, bar: int) -> tuple[str, QPoint]:
        starts = self._starts()
        values = range(starts[bar], starts[bar] + starts.step)
        share = sum(self.counts[three_bv] for three_bv in values) / self.counts.total()
        text = _("{share:.1%} of boards have a 3BV of {low} to {high}.")
        if len(values) == 1:
            text = _("{share:.1%} of boards have a 3BV of {low}.")
        at = QPoint(round((bar + 0.5) * self.width() / len(starts)), self.height())
        return text.format(share=share, low=values[0], high=values[-1]), at

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.counts:
            return
        theme, metrics = current_theme(), self.fontMetrics()
        low, high = min(self.counts), max(self.counts)
        starts = self._starts()
        step = starts.step
        bars = Counter[int]()
        for three_bv, count in self.counts.items():
            bars[(three_bv - low) // step] += count
        width, floor = self.width() / len(starts), self.height() - metrics.height() - 4
        tallest = max(bars.values())
        with QPainter(self) as painter:
            for bar, count in bars.items():
                height = max(floor * count / tallest, 1)
                is_in = any(
                    map(self.three_bv_range.includes, range(starts[bar], starts[bar] + step))
                )
                painter.setOpacity(1 if is_in else 0.35)
                box = QRectF(bar * width, floor - height, width - 1, height)
                painter.fillRect(box, QColor(theme.accent if is_in else theme.muted))
            painter.setOpacity(1)
            if (current := self.keys.current) is not None:
                top = floor - floor * bars[current] / tallest
                paint_ring(painter, QPointF((current + 0.5) * width, max(top, 6)))
            painter.setPen(QColor(theme.muted))
            label_width = metrics.horizontalAdvance(str(high)) + 24
            for three_bv in _round_numbers(low, high, self.width() // label_width):
                centre = (three_bv - low + 0.5) / step * width
                text_width = metrics.horizontalAdvance(str(three_bv))
                left = min(max(centre - text_width / 2, 0), self.width() - text_width)
                painter.drawText(round(left), self.height() - metrics.descent(), str(three_bv))


def _round_numbers(low: int, high: int, count: int) -> range:
    """Evenly spaced round numbers from `low` to `high`, about `count` at most."""
    steps = (digit * 10**power for power in range(7) for digit in (1, 2, 5))
    step = next(step for step in steps if step * count >= high - low)
    return range(-(-low // step) * step, high + 1, step)


class LimitBox(QSpinBox):
    """One end of the range. Empty means no limit, and a step from there goes to `usual`."""

    def __init__(self, value: int) -> None:
        super().__init__(maximum=MAX_3BV, value=value)
        self.usual = 1
        self.lineEdit().setPlaceholderText(_("No limit"))

    def textFromValue(self, value: int) -> str:
        return str(value or "")

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text) if text.strip() else 0

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if text.strip():
            return super().validate(text, position)
        return QValidator.State.Acceptable, text, position

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps if self.value() else self.usual)


class RangeDialog(Dialog):
    chosen = Signal(object)
    """The `ThreeBvRange` to play."""

    def __init__(self, rules: Rules, tasks: TaskRunner, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("3BV range"))
        self._size = rules.size
        self.usual, self.histogram = muted(_("Drawing sample boards…")), Histogram()
        self.least, self.most = LimitBox(rules.min_3bv), LimitBox(rules.max_3bv)
        self.note = QLabel(wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
        for label in self.usual, self.note:
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
            label.setMinimumWidth(min(scaled(_WIDTH), _WIDEST))
            label.setMinimumHeight(2 * line_height(self) + 4)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.play = buttons.addButton(_("Play"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.drop = buttons.addButton(_("Drop range"), QDialogButtonBox.ButtonRole.ResetRole)
        self.drop.setAutoDefault(False)
        self.drop.setVisible(bool(rules.three_bv_range))
        form = QFormLayout(horizontalSpacing=24, verticalSpacing=8)
        for text, box in (_("At &least"), self.least), (_("At &most"), self.most):
            form.addRow(text, box)
            box.setMinimumWidth(scaled(100))
            box.valueChanged.connect(self._update_note)
        column = QVBoxLayout()
        column.setSpacing(12)
        column.addWidget(card_title(describe(replace(rules, min_3bv=0, max_3bv=0))))
        column.addWidget(self.usual)
        if is_on_low_screen(self):
            beside = QHBoxLayout()
            beside.setSpacing(24)
            beside.addWidget(self.histogram, 1)
            beside.addLayout(form)
            column.addLayout(beside)
        else:
            column.addWidget(self.histogram)
            column.addLayout(form)
        column.addWidget(self.note)
        self.set_content(column, buttons)
        self.play.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.drop.clicked.connect(self._drop)
        self.accepted.connect(lambda: self.chosen.emit(self._range()))
        self.least.setFocus()
        self.least.selectAll()
        self._update_note()
        job = Job()
        TaskSlot(tasks, self).start(
            partial(survey, rules, job),
            self._show_survey,
            lambda error: self.usual.setText(with_stop(error)),
            kernels=kernels_for(rules),
            interrupt=job.cancel,
            expected=(NoBoardError,),
        )

    def _range(self) -> ThreeBvRange:
        return ThreeBvRange(self.least.value(), self.most.value())

    def _drop(self) -> None:
        self.least.setValue(0)
        self.most.setValue(0)
        self.accept()

    def _show_survey(self, counts: Counter[int]) -> None:
        ordered = sorted(counts.elements())
        low, middle, high = (ordered[len(ordered) * share // 100] for share in (5, 50, 95))
        text = _(
            "3BV is the fewest left clicks that win a board. At this size it is usually about "
            "{middle}, and 9 boards in 10 have {low} to {high}."
        )
        self.usual.setText(text.format(low=low, middle=middle, high=high))
        self.least.usual = self.most.usual = middle
        self.histogram.show_counts(counts)
        self._update_note()

    def _update_note(self) -> None:
        wanted = self.histogram.three_bv_range = self._range()
        self.histogram.update()
        safe_tiles = self._size.tiles - self._size.mines
        self.play.setEnabled(wanted.is_valid and wanted.least <= safe_tiles)
        if not wanted.is_valid:
            text, role = _("“At least” must not be more than “At most”."), "error"
        elif wanted.least > safe_tiles:
            text = _("No board of this size has a 3BV over {most}.").format(most=safe_tiles)
            role = "error"
        else:
            text, role = self._description(wanted)
        self.note.setText(text)
        set_role(self.note, role)

    def _description(self, wanted: ThreeBvRange) -> tuple[str, str]:
        counts = self.histogram.counts
        if not (wanted and counts):
            return _(
                "Set either end, or both. Games with a range have records of their own."
            ), "muted"
        share = (
            sum(n for three_bv, n in counts.items() if wanted.includes(three_bv)) / counts.total()
        )
        if not share:
            return _("No sample board is in this range, so it may be too rare to play."), "error"
        if share >= 0.05:
            text = _("About {share:.0%} of boards are in this range. It has records of its own.")
        else:
            text = _("About 1 board in {odds:,.0f} is in this range. It has records of its own.")
        return text.format(share=share, odds=float(f"{1 / share:.2g}")), "muted"
