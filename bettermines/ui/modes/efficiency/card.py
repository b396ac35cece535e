"""Beside the board: the fewest clicks, each cause of more, and the player's clicks as their sum."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from bettermines.coach.efficiency import Cause
from bettermines.i18n import _, join_sentences, ngettext
from bettermines.stats.catalogue import DASH
from bettermines.ui.modes.efficiency import words
from bettermines.ui.modes.efficiency.findings import Findings
from bettermines.ui.modes.review.card_parts import MARGIN, CardRow, ScrollingCard
from bettermines.ui.theme.style import ui_font
from bettermines.ui.widgets.common import label


class EfficiencyCard(ScrollingCard):
    cause_chosen = Signal(object)

    def __init__(self, findings: Findings) -> None:
        super().__init__(_("Efficiency"))
        self.show_findings(findings)

    def sizeHint(self) -> QSize:
        return self._body.sizeHint() + QSize(0, 8)

    def show_findings(self, findings: Findings) -> None:
        efficiency, fewest = findings.efficiency, findings.fewest
        self._body = QWidget()
        column = self._column = QVBoxLayout(self._body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        self._add_headline(findings)
        least, costs = f"{fewest.clicks:,}" if fewest else DASH, efficiency.costs()
        left_over = efficiency.left_over(fewest.clicks) if fewest else None
        self._heading(_("WHERE THE CLICKS WENT"))
        is_unproven = fewest is not None and not fewest.is_proven
        tip = _("For the whole board, with flags and chords, by a player who knows every mine.")
        if efficiency.is_comparable:
            self._row(_("Fewest found") if is_unproven else _("Fewest clicks"), least, tip)
        self.causes = {cause: self._add_cause(cause, costs[cause]) for cause in Cause}
        if efficiency.is_comparable:
            self._add_left_over(left_over, efficiency.is_no_flag)
        else:
            rest = f"{efficiency.clicks - costs.total():,}"
            self._row(_("Other clicks"), rest, _("The clicks that were not found to be extra."))
        rule = QFrame(frameShape=QFrame.Shape.HLine)
        rule.setForegroundRole(QPalette.ColorRole.Mid)
        self._add_inset(rule, 1, 1)
        self._row(_("Your clicks"), f"{efficiency.clicks:,}", _("The sum of the rows above."))
        if not efficiency.is_comparable:
            name = _("Fewest found to win") if is_unproven else _("Fewest clicks to win")
            self._row(name, least, tip)
        column.addStretch()
        self.set_body(self._body)

    def show_current(self, cause: Cause | None) -> None:
        for each, row in self.causes.items():
            row.set_current(each is cause)

    def _add_headline(self, findings: Findings) -> None:
        efficiency, fewest = findings.efficiency, findings.fewest
        if fewest and efficiency.is_comparable:
            proven = _("{clicks:,} clicks / {fewest:,} fewest")
            text = proven if fewest.is_proven else _("{clicks:,} clicks / {fewest:,} found")
        else:
            text = ngettext("{clicks:,} click", "{clicks:,} clicks", efficiency.clicks)
        self.headline = label(
            text.format(clicks=efficiency.clicks, fewest=fewest and fewest.clicks)
        )
        self.headline.setFont(ui_font(16, bold=True))
        self.note = label(_note(findings), "muted")
        self.note.setFont(ui_font(12))
        self.note.setWordWrap(True)
        for line in (self.headline, self.note):
            line.setMinimumWidth(1)
            self._add_inset(line, 0, 1)

    def _add_cause(self, cause: Cause, cost: int) -> CardRow:
        tip = _(words.MEANINGS[cause])
        if cost:
            tip = join_sentences([tip, _("Click to step through only these, and again for all.")])
        row = self._row(cause.label, f"+{cost:,}" if cost else "0", tip, bool(cost))
        if cost:
            row.clicked.connect(partial(self.cause_chosen.emit, cause))
        return row

    def _add_left_over(self, count: int | None, is_no_flag: bool) -> None:
        name = _("A better route")
        tip = _("Other chords, in another order. Some of it takes knowing where the mines are.")
        if is_no_flag:
            name = _("Playing without flags")
            tip = _("Flags and chords would save this many clicks over playing without them.")
        elif count is not None and count < 0:
            tip = _("Without its extra clicks, your route beats the best that was found.")
        self._row(name, DASH if count is None else f"{count:+,}" if count else "0", tip)

    def _add_inset(self, widget: QWidget, above: int, below: int) -> None:
        row = QHBoxLayout()
        row.setContentsMargins(MARGIN, above, MARGIN, below)
        row.addWidget(widget)
        self._column.addLayout(row)

    def _heading(self, text: str) -> None:
        heading = label(text, "heading")
        heading.setContentsMargins(MARGIN, 5, 0, 1)
        self._column.addWidget(heading)

    def _row(self, name: str, value: str, tip: str, is_link: bool = False) -> CardRow:
        row = CardRow(name, value, tip, is_link)
        self._column.addWidget(row)
        return row


def _note(findings: Findings) -> str:
    """One sentence, as a Beginner board leaves room for one line."""
    if findings.fewest is None:
        return findings.problem or _("Searching for the fewest clicks…")
    if not findings.efficiency.is_comparable:
        return words.why_not_comparable(findings.playback.final)
    if findings.fewest.is_proven:
        return _("Proven: there is no shorter way.")
    return _("Not proven: a shorter way may exist.")
