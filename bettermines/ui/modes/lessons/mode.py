"""The mode that takes the player through a lesson, step by step."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from bettermines.coach.lessons import course
from bettermines.coach.lessons.judge import GUESSES, Attempt, Fault
from bettermines.coach.lessons.lesson import SIDE, Goal, Lesson, Step
from bettermines.coach.moves import Act
from bettermines.game.engine import Status
from bettermines.i18n import _, ngettext
from bettermines.ui.context import AppContext
from bettermines.ui.modes.lessons import NAME, controls, first_game, marks
from bettermines.ui.modes.lessons.card import LessonCard
from bettermines.ui.modes.lessons.feedback import Feedback
from bettermines.ui.modes.lessons.session import StepSession
from bettermines.ui.modes.replay.questions import confirm_giving_up
from bettermines.ui.play.mode import Mode, ModeDisplay, ModeHooks, Readouts, study_policy
from bettermines.ui.play.mode_keys import ModeKeys
from bettermines.ui.services.messages import EXPLANATION, Callback, Message, StatusAction
from bettermines.ui.theme.style import scaled

_TILE = 64


class LessonMode(Mode):
    def __init__(self, context: AppContext, lesson: Lesson, way_back: StatusAction | None) -> None:
        super().__init__(study_policy(context.model.policy, NAME))
        self._context, self._model, self._preferences = context, context.model, context.preferences
        self.lesson, self.place = lesson, 0
        self._passed = 0
        """How many of the lesson's steps the player has been through."""
        self._way_back = way_back or StatusAction(_("Leave"), context.controller.play_next)
        self._is_shown = False
        self.card = LessonCard(context.preferences)
        self.feedback = Feedback(context.tasks, self.card)
        self._wire()

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.place]

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        display = ModeDisplay(
            title=_("Lessons"),
            card=self.card,
            tiles_wide=SIDE * scaled(_TILE) / self._preferences["tile_size"],
            status=self._status,
            action=self._action,
            more_actions=self._more_actions,
            readouts=self._readouts,
            needs_card=True,
            widens_card=True,
            way_back=self._way_back,
        )
        blocked = _("Lessons have no probabilities, analysis or board codes.")
        return display, ModeHooks(
            self._handle_command, assist_blocked_reason=lambda: blocked, progress_ms=lambda: 0
        )

    def make_session(self) -> StepSession:
        left_chords, now = self._preferences["chord_left_click"], self._model.clock.now()
        self.session = StepSession.of(self.step, left_chords, now)
        self.session.on_attempt, self.session.on_idle_click = self._on_attempt, self._on_idle_click
        return self.session

    def begin(self) -> None:
        """Called once its first session is the current game."""
        self._is_shown, self._keys = True, self._bind_keys()
        self._preferences.changed.connect(self._on_settings_changed)
        self._model.changed.connect(self._show_how_to)
        self._show_step()

    def leave(self) -> None:
        if self._is_shown:
            self._is_shown = False
            self._preferences.changed.disconnect(self._on_settings_changed)
            self._model.changed.disconnect(self._show_how_to)
            self.feedback.show([])
            self._keys.hide()
            self._keys.deleteLater()

    def open_lesson(self, lesson: Lesson) -> None:
        self.lesson, self._passed = lesson, 0
        self.go_to(0)

    def go_to(self, place: int) -> None:
        self.place, self._passed = place, max(self._passed, place)
        self.card.show_list(False)
        self._model.replace(self.make_session(), self)
        self._show_step()

    def _wire(self) -> None:
        card = self.card
        self.feedback.changed.connect(self._on_feedback_changed)
        card.lesson_chosen.connect(self.open_lesson)
        card.back.clicked.connect(self._go_back)
        card.drill.clicked.connect(partial(self._leave_for, self._start_drill))
        card.list_closed.connect(self._context.board.setFocus)

    def _bind_keys(self) -> QWidget:
        """They last as long as the widget. The card will not do, as it may be another window."""
        holder = QWidget(self._context.board)
        holder.resize(0, 0)
        holder.show()
        keys: dict[str, Callback] = {
            "explain": self._on_enter,
            "next_mistake": partial(self._on_page_key, 1),
            "previous_mistake": partial(self._on_page_key, -1),
        }
        ModeKeys(self._preferences, keys, holder)
        return holder

    def _show_step(self) -> None:
        self.card.show_step(self.lesson, self.place)
        self._show_how_to()
        self._context.messages.announce(self.card.spoken_text())
        self.feedback.show([])

    def _show_how_to(self) -> None:
        is_marking = self.session.engine.flag_mode
        text = controls.how_to(self.lesson, self.step, self._preferences, is_marking)
        self.card.how_to.setText(text)

    def _on_feedback_changed(self) -> None:
        if self._is_shown:
            stage = next(iter(self.feedback.stages), None)
            own = marks.of_step(self.step, self._tiles)
            self._model.highlight(stage.marks if stage and stage.marks else own)
            self.card.hide_task(stage is not None and marks.moves_ring(self.step, stage))
            self._context.messages.changed.emit()

    def _on_settings_changed(self, changes: dict[str, Any]) -> None:
        if changes.keys() & {"chord_left_click", "key_left_button", "key_right_button"}:
            self.go_to(self.place)

    @property
    def _tiles(self) -> bytes:
        return bytes(self.session.engine.tiles)

    @property
    def _is_at_end(self) -> bool:
        return self.place == len(self.lesson.steps) - 1 and self.session.is_finished

    def _on_attempt(self, attempt: Attempt, fault: Fault | None) -> None:
        self._context.messages.clear()
        step = self.step
        if fault is Fault.LET_GO:  # Not from within the input of the board that it replaces.
            QTimer.singleShot(0, self.card, partial(self._try_again, _(fault.value)))
        elif fault is not None:
            self.feedback.explain(step, self._tiles, attempt, fault)
        elif self.session.is_finished:
            self._finish_step()
        elif attempt.act is Act.NOTHING:
            self.feedback.say(_("That click changes nothing."))
        elif step.solution and self._follows_hint(attempt):
            self.feedback.go_on()
        elif step.goal is Goal.SETTLE and attempt.act in (Act.REVEAL, Act.FLAG):
            is_asked = attempt.tile in step.tiles(f"{step.safe} {step.mines}")
            other = _("That is right too, but this step asks for another tile.")
            self.feedback.say(_("Right. Keep going.") if is_asked else other)
        else:
            self.feedback.show([])

    def _follows_hint(self, attempt: Attempt) -> bool:
        return any(list(stage.marks) == [attempt.tile] for stage in self.feedback.stages[:1])

    def _try_again(self, text: str) -> None:
        if self._is_shown:
            self.go_to(self.place)
            self.feedback.say(text)

    def _on_idle_click(self) -> None:
        if self.step.goal is Goal.READ:
            self.feedback.say(_("This step only shows the idea. Choose Next to go on."))

    def _finish_step(self) -> None:
        self._passed = max(self._passed, self.place + 1)
        if self._is_at_end:
            self._mark_done()
        self.card.steps.show_progress(self.place + 1, self.place, len(self.lesson.steps))
        self.feedback.show([])

    def _mark_done(self) -> None:
        if self.lesson.name not in (done := self._preferences["lessons_done"]):
            self._preferences.update(lessons_done=(*done, self.lesson.name))

    def _skip(self) -> None:
        """It counts as done, or the course would always open at it."""
        self._mark_done()
        self._next_lesson().run()

    def _status(self) -> Message:
        if self.feedback.stages:
            return self.feedback.stages[0].text, EXPLANATION
        if self.step.goal is not Goal.READ and self.session.is_finished:
            return self._praise(), EXPLANATION
        if self.step.goal is not Goal.READ:
            return _("Your turn. Take as long as you like."), "muted"
        if key := controls.key_of("explain", self._preferences):
            return _("Choose Next, or press {key}.").format(key=key), EXPLANATION
        return _("Choose Next."), EXPLANATION

    def _praise(self) -> str:
        status = self.session.engine.status
        if status is Status.LOST:
            text = _("A mine, but your choice was right: that is only bad luck.")
        elif self.step.goal in GUESSES:
            text = _("The right choice, and it was safe.")
        else:
            text = _("You won: every safe tile is open.") if status is Status.WON else _("Right.")
        if not self._is_at_end:
            return text
        return "\n".join([text, _("Lesson done. {summary}").format(summary=_(self.lesson.summary))])

    def _action(self) -> StatusAction:
        if self._is_at_end and self.lesson is course.BEFORE_FIRST_GAME:
            play = partial(self._leave_for, partial(first_game.start, self._context))
            return StatusAction(_("Play a real game"), play, is_accented=True)
        if self._is_at_end and self.lesson is course.COURSE[-1]:
            play = partial(self._leave_for, self._context.controller.play_next)
            return StatusAction(_("Play a real game"), play, is_accented=True)
        if self._is_at_end:
            return self._next_lesson()._replace(is_accented=True)
        if self.session.is_finished:
            return StatusAction(_("Next"), self._go_forward, is_accented=True)
        if self.session.clicks_left == 0:
            return StatusAction(_("Try again"), partial(self.go_to, self.place))
        if len(self.feedback.stages) > 1 and not self.step.solution:
            return StatusAction(_("Tell me more"), self.feedback.go_on)
        if self.feedback.is_about_fault:
            return StatusAction(_("Try again"), partial(self.feedback.show, []))
        return StatusAction(_("Hint"), self._hint)

    def _more_actions(self) -> list[StatusAction]:
        if self._is_at_end and self.lesson in (course.BEFORE_FIRST_GAME, course.COURSE[-1]):
            return [self._next_lesson()._replace(is_optional=True)]
        if self._is_at_end and self.lesson.pattern is not None:
            return [StatusAction(_("Drill"), self.card.drill.click, is_optional=True)]
        if self.step.goal is Goal.HELD_CHORD and not self.session.is_finished:
            return [StatusAction(_("Skip lesson"), self._skip)]
        if self.session.clicks_left == 0 and not self.session.is_finished:
            return [StatusAction(_("Hint"), self._hint)]
        return []

    def _next_lesson(self) -> StatusAction:
        if (lesson := course.after(self.lesson)) is None:
            return StatusAction(_("All lessons"), partial(self.card.show_list, True))
        return StatusAction(_("Next lesson"), partial(self.open_lesson, lesson))

    def _readouts(self) -> Readouts:
        """There is no clock."""
        if (clicks := self.session.clicks_left) is not None:
            return Readouts(str(clicks), ngettext("click left", "clicks left", clicks), "")
        mines = self.session.engine.mines_left
        return Readouts(str(mines), ngettext("mine", "mines", mines), "")

    def _hint(self) -> None:
        if self.session.is_finished:
            self._on_idle_click()
        elif len(self.feedback.stages) > 1 and not self.step.solution:
            self.feedback.go_on()
        else:
            if self.step.solution and self.session.engine.counters.total_clicks:
                self.go_to(self.place)  # The shortest way begins at the start.
            self.feedback.hint(self.step, self._tiles, self.session.last_clicked or 0)

    def _go_forward(self) -> None:
        may_go = self.session.is_finished or self.place < self._passed
        if may_go and self.place + 1 < len(self.lesson.steps):
            self.go_to(self.place + 1)

    def _go_back(self) -> None:
        if self.place:
            self.go_to(self.place - 1)

    def _on_page_key(self, direction: int) -> None:
        if self.card.is_showing_list:
            self.card.list.move_by(direction)
        elif direction > 0:
            self._go_forward()
        else:
            self._go_back()

    def _on_enter(self) -> None:
        """The key is taken before a focused button or the list can have it."""
        if isinstance(focused := QApplication.focusWidget(), QAbstractButton):
            focused.click()
        elif self.card.is_showing_list:
            self.card.list.choose_current()
        else:
            self._action().run()

    def _handle_command(self, name: str) -> bool:
        commands: dict[str, Callback] = {
            "hint": self._hint,
            "new_game": self._restart_step,
            "retry": self._restart_step,
            "pause": partial(self.card.show_list, False),
        }
        if name in commands:
            commands[name]()
        return name in commands or name == "minimise"  # There is no clock to stop.

    def _restart_step(self) -> None:
        """One middle click too many after a win must not take the win away."""
        if not self.session.is_middle_clicked:
            self.go_to(self.place)
        self.session.is_middle_clicked = False

    def _leave_for(self, start: Callback) -> None:
        confirm_giving_up(self._context, "play", start)

    def _start_drill(self) -> None:
        self._context.controller.drill_requested.emit(self.lesson.pattern)
