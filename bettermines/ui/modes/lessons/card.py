"""Beside the board: the text of the step, or the list of lessons."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QScrollArea,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from bettermines.coach.lessons.course import COURSE
from bettermines.coach.lessons.lesson import Lesson
from bettermines.i18n import _, join_sentences, with_stop
from bettermines.ui.modes.lessons.lesson_list import LessonList
from bettermines.ui.services.preferences import Preferences
from bettermines.ui.theme.style import current_theme, mix, scaled, ui_font
from bettermines.ui.widgets.common import label

_MARGIN = 11
_HEIGHT = 340
_LOW = 250
"""A card under this height gives the room of its title to the text."""


class StepBar(QWidget):
    """A segment for each step of the lesson."""

    def __init__(self) -> None:
        super().__init__()
        self._done, self._current, self._total = 0, 0, 1
        self.setFixedHeight(5)

    def show_progress(self, done: int, current: int, total: int) -> None:
        self._done, self._current, self._total = done, current, total
        text = _("Step {step} of {steps}.").format(step=current + 1, steps=total)
        self.setAccessibleName(text)
        self.setToolTip(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, gap = current_theme(), 4
        pitch = (self.width() + gap) / self._total
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for place in range(self._total):
                colour = (
                    theme.accent if place == self._current else mix(theme.card, theme.text, 0.16)
                )
                painter.setBrush(QColor(theme.good if place < self._done else colour))
                painter.drawRoundedRect(QRectF(place * pitch, 0, pitch - gap, 5), 2.5, 2.5)


class LessonCard(QWidget):
    lesson_chosen = Signal(object)
    list_closed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self._lesson = preferences, COURSE[0]
        self._task, self._is_task_hidden, self._is_low = "", False, False
        self.heading, self.title = _wrapped("muted", 12), _wrapped("", 18, bold=True)
        self.steps, self.text, self.how_to = StepBar(), _wrapped("", 14), _wrapped("muted", 12)
        self.list = LessonList()
        self.back = _button(_("Back"), _("Go back one step"))
        self.drill = _button(_("Drill"), _("Practise this pattern against the clock"))
        self.all = _button(_("All lessons"), _("See what is done, and choose a lesson"))
        self.all.setCheckable(True)
        self._page, self._pages = QScrollArea(widgetResizable=True), QStackedWidget()
        self._lay_out()
        self.all.clicked.connect(self.show_list)
        self.list.chosen.connect(self.lesson_chosen)

    @property
    def is_showing_list(self) -> bool:
        return self._pages.currentWidget() is self.list

    def sizeHint(self) -> QSize:
        """The same for every step, so that the window keeps still."""
        return QSize(super().sizeHint().width(), scaled(_HEIGHT))

    def show_step(self, lesson: Lesson, place: int) -> None:
        self._lesson = lesson
        self.title.setText(_(lesson.title))
        self.steps.show_progress(place, place, len(lesson.steps))
        self._task = _(lesson.steps[place].text)
        self.hide_task(False)
        self.back.setEnabled(place > 0)
        self._page.verticalScrollBar().setValue(0)
        self.show_list(self.is_showing_list)

    def hide_task(self, is_hidden: bool) -> None:
        """The task speaks of the step's own rings, so it is false while the coach's are shown."""
        self._is_task_hidden, text = is_hidden, self._task
        if is_hidden:
            text = _(
                "The rings now belong to the explanation under the board. Your task comes back "
                "after it."
            )
        self.text.setText(text.replace("\n\n", "\n") if self._is_low else text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (is_low := self.height() < scaled(_LOW)) != self._is_low:
            self._is_low = is_low
            self.title.setHidden(is_low)
            self.text.setFont(ui_font(13 if is_low else 14))
            self._words.setSpacing(2 if is_low else 8)
            self.hide_task(self._is_task_hidden)
            if not self.is_showing_list:
                self._show_heading()

    def spoken_text(self) -> str:
        parts = with_stop(self.title.text()), self.steps.accessibleName(), self.text.text()
        return join_sentences([*parts, self.how_to.text()])

    def show_list(self, is_shown: bool) -> None:
        was_shown, total = self.is_showing_list, len(COURSE)
        self._pages.setCurrentWidget(self.list if is_shown else self._page)
        self.all.setChecked(is_shown)
        self.back.setVisible(not is_shown)
        self.drill.setVisible(not is_shown and self._lesson.pattern is not None)
        if is_shown:
            done = self.list.fill(self._preferences["lessons_done"], self._lesson)
            self.heading.setText(_("{done} of {total} done").format(done=done, total=total))
            self.list.setFocus()
            return
        self._show_heading()
        if was_shown:
            self.list_closed.emit()

    def _show_heading(self) -> None:
        number = COURSE.index(self._lesson) + 1
        text = _("Lesson {number} of {total}").format(number=number, total=len(COURSE))
        self.heading.setText(f"{self.title.text()} · {text}" if self._is_low else text)

    def _lay_out(self) -> None:
        body = QWidget()
        words = self._words = QVBoxLayout(body)
        words.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        words.setSpacing(8)
        words.addWidget(self.title)
        words.addWidget(self.steps)
        words.addSpacing(4)
        words.addWidget(self.text)
        words.addWidget(self.how_to)
        words.addStretch(1)
        self._page.setAccessibleName(_("Lesson"))
        self._page.setFrameShape(QFrame.Shape.NoFrame)
        self._page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page.setWidget(body)
        for part in (body, self._page.viewport()):
            part.setAutoFillBackground(False)
        self._pages.addWidget(self._page)
        self._pages.addWidget(self.list)
        self.heading.setWordWrap(False)  # Or the whole card would scroll, buttons and all.
        self.heading.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        buttons = QHBoxLayout()
        buttons.setContentsMargins(_MARGIN // 2, 6, _MARGIN // 2, 0)
        buttons.setSpacing(0)
        buttons.addWidget(self.back)
        buttons.addStretch()
        buttons.addWidget(self.drill)
        buttons.addWidget(self.all)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self.heading)
        column.addWidget(self._pages, 1)
        column.addLayout(buttons)


def _wrapped(role: str, size: int, *, bold: bool = False) -> QLabel:
    made = label(role=role)
    made.setFont(ui_font(size, bold=bold))
    made.setWordWrap(True)
    made.setMinimumWidth(1)
    return made


def _button(text: str, tip: str) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
    return button
