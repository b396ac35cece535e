"""A round of drills: it shows the positions, and explains each miss."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from random import Random

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from bettermines.coach.drills.drill import Source
from bettermines.coach.drills.planning import plan_round
from bettermines.coach.drills.progress import Progress
from bettermines.coach.drills.record import Answer, details_of
from bettermines.coach.lessons import course
from bettermines.coach.reason import Pattern
from bettermines.i18n import N_, _, join_sentences, ngettext
from bettermines.storage.history.drills import DrillPositions
from bettermines.ui.context import AppContext
from bettermines.ui.modes import lessons
from bettermines.ui.modes.drills.pool import DrillPool, load_positions
from bettermines.ui.modes.drills.rating_chart import change_text
from bettermines.ui.modes.drills.session import DrillSession
from bettermines.ui.modes.drills.summary import MIX, PATTERNS, SCORE_FORMAT, DrillSummary
from bettermines.ui.modes.rounds.round import HOLD, Phase, Round
from bettermines.ui.modes.rounds.score_format import Details
from bettermines.ui.play.game_model import Highlight
from bettermines.ui.play.hint_stages import Stage, past_stages, with_ring
from bettermines.ui.play.mode import Readouts
from bettermines.ui.play.mode_keys import ModeKeys
from bettermines.ui.services.messages import EXPLANATION, Message, StatusAction

_AFTER_HIT_MS = 350
_SOURCES = {
    Source.LOSS: N_("From a game that you lost."),
    Source.HESITATION: N_("You hesitated here in a game."),
}


class Drills(Round):
    score_format = SCORE_FORMAT
    summary_class = DrillSummary
    has_options = True
    random = Random()

    def __init__(self, context: AppContext, stock: DrillPositions, pattern: Pattern | None) -> None:
        super().__init__(context)
        self.pool = DrillPool(context, stock, pattern, self.random)
        latest = [score.setting for score in context.storage.scores.of(self.policy.name)[-1:]]
        self._chosen = latest[0] if latest and latest[0] in PATTERNS else MIX
        if pattern is not None:
            self._chosen = pattern.value
        self.bar.note.setToolTip(_("Your rating, and its change in this round"))
        ModeKeys(self.preferences, {"explain": self._on_continue}, self.bar)

    @classmethod
    def start(cls, context: AppContext, pattern: Pattern | None = None) -> None:
        # Start reading the earlier scores now, since the first round is planned from them.
        context.storage.scores  # noqa: B018
        load_positions(
            context, pattern, cls.random, lambda stock: cls(context, stock, pattern).activate()
        )

    def chosen_setting(self) -> str:
        return self._chosen

    def reset(self) -> None:
        pool, only = self.pool, PATTERNS.get(self.setting)
        self._before = Progress.of(self._context.storage.scores.of(self.policy.name))
        self._plan = plan_round(
            pool.drills, only, self._before, date.today(), pool.seen, self.random
        )
        pool.find_own(only, self._plan_again)
        self._answers: list[Answer] = []
        self._stages: list[Stage] = []
        """What is left of the explanation of a miss, beginning with the stage that is shown."""

    def intro(self) -> tuple[str, str]:
        repeats = sum(drill.is_repeat for drill in self._plan)
        own = sum(d.source is not Source.GENERATED and not d.is_repeat for d in self._plan)
        text = _(
            "In each, open a tile that must be safe or flag one that must be a mine, as asked. "
            "The flags shown are right, and a lucky guess is a miss."
        )
        if own:
            more = ngettext(
                "{count} position is from your own games.",
                "{count} positions are from your own games.",
                own,
            )
            text = join_sentences([text, more.format(count=own)])
        if repeats:
            more = ngettext(
                "{count} is a repeat of a miss.", "{count} are repeats of misses.", repeats
            )
            text = join_sentences([text, more.format(count=repeats)])
        count = len(self._plan)
        return ngettext("{count} position", "{count} positions", count).format(count=count), text

    def make_session(self, now: int) -> DrillSession:
        self.drill, self._stages = self._plan[len(self._answers)], []
        left_chords = self.preferences["chord_left_click"]
        self._position = DrillSession.of(self.drill, left_chords, now, self.policy.name)
        self._position.on_continue = self._on_continue
        return self._position

    def highlights(self) -> Mapping[int, Highlight]:
        wrong, marks = self._position.wrong, self._stages[0].marks if self._stages else {}
        return marks if wrong is None or not marks else with_ring(marks, wrong)

    def score_board(self) -> int | None:
        drill, wrong = self.drill, self._position.wrong
        spent_ms = self.model.engine.elapsed_ms()
        self._answers.append(Answer.to(drill, wrong is None, spent_ms))
        self.pool.seen.add(drill.key)
        if len(self._answers) == 1:
            self.pool.renew()
        if wrong is not None:
            first, *rest = past_stages(drill.why)
            name = _("Pattern: {pattern}.").format(pattern=_(drill.pattern.value))
            text = join_sentences([self._mistake_text(wrong), name, first.text])
            self._stages = [first._replace(text=text), *rest]
        self.opens_summary = wrong is None
        if len(self._answers) == len(self._plan):
            return None
        return _AFTER_HIT_MS if wrong is None else HOLD

    def pause(self) -> None:
        if not self._stages:  # During an explanation the clock is already stopped.
            super().pause()

    def result(self) -> tuple[float, Details]:
        return sum(answer.is_right for answer in self._answers), details_of(self._answers)

    def counts_unfinished(self) -> bool:
        return bool(self._answers)  # Or leaving would take a miss back.

    def show_round(self) -> None:
        super().show_round()
        self.bar.show_note(self._rating_text())

    def leave(self) -> None:
        self.pool.stop_search()
        super().leave()

    def progress(self) -> float:
        return len(self._answers) / len(self._plan)

    def elapsed_ms(self) -> int:
        running = self.model.elapsed_ms() if self.phase is Phase.PLAYING else 0
        return sum(answer.ms for answer in self._answers) + running

    def readouts(self) -> Readouts:
        clock = f"{self.elapsed_ms() // 100 / 10:.1f}"
        is_in_view = self._stages or (self.phase is Phase.PLAYING and not self.model.engine.paused)
        if is_in_view and self.drill.pattern is Pattern.MINE_COUNT:
            left = self.drill.mines_left
            return Readouts(str(left), ngettext("mine", "mines", left), clock)
        return Readouts(str(len(self._plan) - len(self._answers)), _("to go"), clock)

    def status(self) -> Message:
        return (self._stages[0].text, EXPLANATION) if self._stages else super().status()

    def status_message(self) -> Message:
        drill = self.drill
        if self.phase is Phase.READY:
            if self.pool.stock.error:
                return _("The history cannot be read, so all positions are generated."), "error"
            is_mix = self.setting == MIX
            return _("Patterns that you miss come up more often.") if is_mix else "", "muted"
        if self.phase is Phase.OVER:
            points, details = self.result()
            right, _accuracy, middle, _fastest = (
                figure.text(points, details) for figure in self.score_format.figures
            )
            text = _("{score} right · median {time}") if points else _("{score} right")
            text = " · ".join([text.format(score=right, time=middle), self._rating_text()])
            return join_sentences([text, *self._last_hit()]), ""
        if self.phase is Phase.BETWEEN:
            text = _("Right, in {seconds:.2f} s: {pattern}.")
            return self._about_last_answer(text), ""
        sentences = [_(_SOURCES[drill.source])] if drill.source in _SOURCES else []
        if drill.is_repeat:
            sentences = [_("A repeat: you missed this one before.")]
        if drill.pattern is Pattern.MINE_COUNT:
            text = ngettext("{count} mine is left.", "{count} mines are left.", drill.mines_left)
            sentences.append(text.format(count=drill.mines_left))
        if drill.wants_mine:
            sentences.append(_("Flag a tile that must be a mine."))
        else:
            sentences.append(_("Open a tile that must be safe."))
        return join_sentences([*sentences, *self._last_hit()]), ""

    def action(self) -> StatusAction | None:
        return StatusAction(_("Next"), self._on_continue) if self._stages else None

    def more_actions(self) -> list[StatusAction]:
        return [*self._lesson_link(), *super().more_actions()]

    def _lesson_link(self) -> list[StatusAction]:
        """For the pattern just missed. Outside a round, for the last or the chosen pattern."""
        lesson = self._stages[0].lesson if self._stages else None
        if lesson is None and self.phase in (Phase.READY, Phase.OVER):
            last = self._answers[-1].pattern if self._answers else PATTERNS.get(self.setting)
            lesson = last and course.for_pattern(last)
        return [lessons.link(partial(lessons.start, self._context, lesson))] if lesson else []

    def has_more(self) -> bool:
        return bool(self._stages) or super().has_more()

    def fill_options(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for setting in (MIX, *PATTERNS):
            action = menu.addAction(
                SCORE_FORMAT.setting_name(setting), partial(self._choose, setting)
            )
            action.setCheckable(True)
            action.setChecked(setting == self._chosen)
            group.addAction(action)
            if setting == MIX:
                menu.addSeparator()

    def _choose(self, setting: str) -> None:
        self._chosen = setting
        self.apply_chosen_setting()

    def _show_history(self) -> None:
        super()._show_history()
        scores = self._context.storage.scores.of(self.policy.name)
        if len(scores) != len(self._before.rounds):  # They were read late, or merged just now.
            self._plan_again()

    def _plan_again(self) -> None:
        if self.phase is Phase.READY:
            self.restart()

    def _rating_text(self) -> str:
        before = self._before.rating
        now = before.after(self._answers).total
        text = _("Rating {rating:,}").format(rating=now)
        return f"{text} {change_text(now - before.total)}".rstrip()

    def _last_hit(self) -> list[str]:
        """A note of the last answer if it was right, since its own line is soon gone."""
        if not self._answers or not self._answers[-1].is_right:
            return []
        return [self._about_last_answer(_("(Last: {pattern}, {seconds:.2f} s)"))]

    def _about_last_answer(self, text: str) -> str:
        last = self._answers[-1]
        return text.format(seconds=last.ms / 1000, pattern=_(last.pattern.value))

    def _mistake_text(self, tile: int) -> str:
        if tile in self.drill.mined:
            return _("The gold tile is a mine.")
        return (
            _("The gold tile is safe.")
            if tile in self.drill.safe
            else _("The gold tile was a guess.")
        )

    def _on_continue(self) -> None:
        if len(self._stages) > 1:
            del self._stages[0]
            self.model.highlight(self.highlights())
            self.model.notify_views()
        elif self._stages and self.phase is Phase.BETWEEN:
            # Not from within the input of the board that it replaces.
            self._next_board_timer.start(0)
        elif self._stages:
            self._stages = []
            self.model.notify_views()
            self.show_scores()
        self._focus_board()
