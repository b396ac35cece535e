"""Beside the board: the result, the count of each rating, the pace and the longest waits."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QTabBar, QVBoxLayout, QWidget

from bettermines.coach.ratings import Rating
from bettermines.game.engine import Status
from bettermines.i18n import _, join_sentences
from bettermines.ui.modes.review import words
from bettermines.ui.modes.review.card_parts import LINE, MARGIN, CardRow, ScrollingCard, link_button
from bettermines.ui.modes.review.chart import PaceChart
from bettermines.ui.modes.review.navigator import Navigator
from bettermines.ui.modes.review.shapes import colour_of, paint_shape
from bettermines.ui.theme.style import current_theme, scaled, set_role, ui_font

_MOVES_TAB, _PACE_TAB = range(2)


class _Shares(QWidget):
    """Each rating's share of the moves, as one bar. Each part begins with its rating's shape."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: list[tuple[Rating, int]] = []
        self.setFixedHeight(16)

    def set_counts(self, counts: Counter[Rating]) -> None:
        self._counts = [(rating, counts[rating]) for rating in Rating if counts[rating]]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        least, gap, left = 11, 4, float(MARGIN)
        room = self.width() - 2 * MARGIN + gap - (least + gap) * len(self._counts)
        total = sum(count for _rating, count in self._counts)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for rating, count in self._counts:
                width = least + room * count / total
                paint_shape(painter, rating, current_theme(), QPointF(left + 4.5, 8), 4.5)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour_of(rating, current_theme()))
                painter.drawRoundedRect(QRectF(left + least, 5, width - least, 6), 2, 2)
                left += width + gap


class ReviewCard(ScrollingCard):
    """Where it is too low for both the moves and the pace, it has a tab for each."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(_("Review"))
        self._navigator = navigator
        self._is_won = navigator.transport.playback.final.status is Status.WON
        self.headline, self.tally = _label("", "", 22), _label("", "muted")
        self.headline.setFont(ui_font(16, bold=True))
        self.lesson, self.new_game = link_button(_("Lesson")), link_button(_("New game"))
        self.lesson.hide()
        self.tabs, self._shares = _tabs(), _Shares()
        self._head = _column(self.headline, self.tally, self._make_links())
        self._head.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._progress = _column(6, _label(_("PROGRESS OVER TIME"), "heading", 16))
        self._moves, self._pace = self._make_moves(), self._make_pace()
        self.set_body(_column(self._head, self._shares, self._moves, self._progress, self._pace))
        self.tabs.currentChanged.connect(self._arrange)
        navigator.changed.connect(self._on_navigated)
        navigator.review_replaced.connect(self._read_review)
        self._read_review()

    def sizeHint(self) -> QSize:
        return QSize(self._head.minimumSizeHint().width(), self._height_without_tabs() + 8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def show_clicks(self) -> None:
        """The fewest are searched for in the background. Only a win can be set against them."""
        clicks = f"{len(self._navigator.review.moves):,}"
        fewest = self._navigator.transport.playback.recording().layout.min_clicks
        if self._is_won:
            clicks = f"{clicks} / {fewest:,}" if fewest else f"{clicks} / …"
        if clicks != self.clicks.value:
            self.clicks.set_value(clicks)

    def _make_links(self) -> QWidget:
        """The tabs, and two buttons for which a small window's status bar has no room."""
        holder = QWidget()
        holder.setFixedHeight(scaled(LINE + 5))
        row = QHBoxLayout(holder)
        row.setContentsMargins(MARGIN // 2, 0, MARGIN // 2, 0)
        row.setSpacing(0)
        row.addWidget(self.tabs)
        row.addStretch()
        row.addWidget(self.lesson)
        row.addWidget(self.new_game)
        return holder

    def _make_moves(self) -> QWidget:
        self.counts: dict[Rating, CardRow] = {}
        for rating in Rating:
            tip = join_sentences([_(words.MEANINGS[rating]), _("Click for the next one.")])
            self.counts[rating] = CardRow(rating.label, "", tip, True, rating)
            self.counts[rating].clicked.connect(partial(self._navigator.jump_to, rating))
        tip = _("Your clicks, and the fewest that clear the board. Click to see where yours went.")
        self.clicks = CardRow(_("Clicks / fewest") if self._is_won else _("Clicks"), "", tip, True)
        self.show_clicks()
        self.luck = _label("", "muted", None)
        self.luck.setWordWrap(True)
        self.luck.setToolTip(
            _("How much luck this game needed: the chance of surviving all its guesses.")
        )
        return _column(*self.counts.values(), 4, self.clicks, self.luck)

    def _make_pace(self) -> QWidget:
        self.chart = PaceChart(self._navigator)
        self.waits: list[CardRow] = []
        for which, wait in enumerate(self._navigator.review.hesitations):
            tip = _("Show the move that ended the wait (W)")
            self.waits.append(CardRow("", words.when(wait.waited_ms), tip, True))
            self.waits[-1].clicked.connect(partial(self._navigator.explain_hesitation, which))
        longest = _label(_("LONGEST HESITATIONS"), "heading", 16)
        waits: list[QWidget] = [*self.waits] or [_label(_("None: your pace was even."), "muted")]
        return _column(self.chart, 4, longest, *waits)

    def _height_without_tabs(self) -> int:
        fixed = sum(
            part.minimumSizeHint().height() for part in (self._head, self._progress, self._pace)
        )
        return fixed + self._shares.height() + self._moves.heightForWidth(self.width())

    def _arrange(self) -> None:
        has_tabs = self.height() < self._height_without_tabs()
        self.tabs.setVisible(has_tabs)
        for part in (self._shares, self._progress):
            part.setVisible(not has_tabs)
        for tab, part in (_MOVES_TAB, self._moves), (_PACE_TAB, self._pace):
            part.setVisible(not has_tabs or self.tabs.currentIndex() == tab)

    def _read_review(self) -> None:
        """All that rating the guesses may change. Only the ratings that occur have a row."""
        review = self._navigator.review
        self.headline.setText(words.headline(review, self._navigator.transport.playback.final))
        self.tally.setText(words.tally(review))
        self.luck.setText(words.luck(review))
        counts = Counter(move.rating for move in review.moves)
        self._shares.set_counts(counts)
        for rating, row in self.counts.items():
            row.set_value(f"{counts[rating]:,}")
            row.setVisible(bool(counts[rating]))
        for row, wait in zip(self.waits, review.hesitations, strict=True):
            row.setText(words.hesitation(wait, review.moves[wait.move]))
            row.set_value(row.value)
        self._arrange()
        self.updateGeometry()

    def _on_navigated(self) -> None:
        stage = self._navigator.stage
        self.lesson.setVisible(stage is not None and stage.lesson is not None)
        navigator = self._navigator
        place = navigator.made - 1 if navigator.focus is None else navigator.focus
        is_shown = (
            place >= 0 and navigator.hesitation is None and not navigator.transport.is_playing
        )
        for rating, row in self.counts.items():
            row.set_current(is_shown and navigator.review.moves[place].rating is rating)
        for which, row in enumerate(self.waits):
            row.set_current(which == navigator.hesitation)
        if navigator.hesitation is not None:
            self.tabs.setCurrentIndex(_PACE_TAB)


def _label(text: str, role: str, height: int | None = LINE) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    label.setContentsMargins(MARGIN, 0, MARGIN if height is None else 0, 0)
    if height is not None:
        label.setFixedHeight(scaled(height))
    label.setMinimumWidth(1)
    label.setFont(ui_font(12))
    set_role(label, role)
    return label


def _tabs() -> QTabBar:
    tabs = QTabBar(expanding=False, drawBase=False, usesScrollButtons=False)
    tabs.setAccessibleName(_("Summary"))
    tabs.setFont(ui_font(12, bold=True))
    tabs.setStyleSheet("QTabBar::tab { padding: 2px 0; margin: 0 4px 0 6px; }")
    tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    tabs.addTab(_("Moves"))
    tabs.addTab(_("Pace"))
    return tabs


def _column(*parts: QWidget | int) -> QWidget:
    """A number is a gap. Spare height goes to the chart, or else below the last part."""
    holder = QWidget()
    column = QVBoxLayout(holder)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for part in parts:
        if isinstance(part, int):
            column.addSpacing(part)
        else:
            has_chart = isinstance(part, PaceChart) or part.findChild(PaceChart) is not None
            column.addWidget(part, int(has_chart))
    column.addStretch()
    return holder
