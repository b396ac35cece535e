"""The mode that shows a review: a replay with explanations, a marked timeline and a card."""

from dataclasses import replace
from functools import partial

from bettermines.coach.ratings import Rating
from bettermines.coach.review import Review, review
from bettermines.game.playback import Playback
from bettermines.i18n import _
from bettermines.storage.history.best_game import best_other_game
from bettermines.ui.context import AppContext
from bettermines.ui.modes import lessons
from bettermines.ui.modes.replay.escape import EscapeKey
from bettermines.ui.modes.replay.mode import ReplayMode, show
from bettermines.ui.modes.review import LONG_TILES, is_long, words
from bettermines.ui.modes.review.bar import ReviewBar
from bettermines.ui.modes.review.card import ReviewCard
from bettermines.ui.modes.review.navigator import Navigator
from bettermines.ui.play.hint_stages import numbered
from bettermines.ui.play.mode import ModeDisplay, ModeHooks
from bettermines.ui.play.mode_keys import ModeKeys
from bettermines.ui.services.messages import EXPLANATION, Callback, Message, StatusAction
from bettermines.ui.services.tasks import TaskSlot


class ReviewMode(ReplayMode):
    bar: ReviewBar

    def __init__(self, context: AppContext, playback: Playback, first: Review) -> None:
        self._context, self._review = context, first
        before = context.model.session
        is_same = (
            isinstance(before, Playback) and before.recording().uuid == playback.recording().uuid
        )
        self._replay_ms = before.time_ms if isinstance(before, Playback) and is_same else None
        """Where the game's replay stood, if the review was asked for from that."""
        super().__init__(context.model, playback, None)
        self.policy = replace(self.policy, can_be_reviewed=False)
        self.card = ReviewCard(self.navigator)
        self._comparison = TaskSlot(context.tasks, self.card)
        self.navigator.changed.connect(context.messages.changed)
        self.navigator.highlighted.connect(context.board.show_highlights)
        self._completion = TaskSlot(context.tasks, self.card)
        keys: dict[str, Callback] = {
            "next_mistake": partial(self.navigator.jump, 1),
            "previous_mistake": partial(self.navigator.jump, -1),
            "explain": self.navigator.go_on,
            "next_hesitation": self.navigator.next_hesitation,
        }
        ModeKeys(context.preferences, keys, self.bar)
        EscapeKey(self.bar, context.parent).pressed.connect(self._go_back)
        context.model.ticked.connect(self.card.show_clicks)
        self.card.lesson.clicked.connect(self._open_lesson)
        self.card.new_game.clicked.connect(context.controller.new_game)
        self.card.clicks.clicked.connect(
            lambda: context.controller.command_requested.emit("efficiency")
        )

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        display, hooks = super().enter()
        return display._replace(tag=_("Review"), card=self.card, more_actions=self._links), hooks

    def make_bar(self) -> ReviewBar:
        context = self._context
        self.navigator = Navigator(context.model, context.tasks, self.transport, self._review)
        bar = ReviewBar(self.navigator, context.preferences)
        self.navigator.setParent(bar)  # So that it stops listening when the review is closed.
        return bar

    def begin(self) -> None:
        self._go_to_start()
        self._fill_in(self.transport.playback.played)

    def _fill_in(self, began_at: int | None) -> None:
        self._find_best()
        if not self._review.is_complete:
            playback = self.transport.playback
            work, on_done = (
                partial(review, playback.recording()),
                partial(self._on_completed, began_at),
            )
            self._completion.start(
                work, on_done, self._on_failed, kernels="guess", in_process=is_long(playback)
            )

    def way_back(self, context: AppContext) -> StatusAction:
        return StatusAction(_("Back to review"), self._at_same_speed(context, self._reopener()))

    def _reopener(self) -> Callback:
        """What brings this review back as it stands, once something else has replaced it."""
        context, playback, focus = self._context, self.transport.playback, self.navigator.focus
        first, replay_ms = self._review, self._replay_ms

        def reopen() -> None:
            mode = ReviewMode(context, playback, first)
            mode._replay_ms = replay_ms
            context.controller.play(playback, mode, then=partial(mode._go_on_from, focus))

        return reopen

    def _go_on_from(self, focus: int | None) -> None:
        if focus is not None:
            self.navigator.explain(focus)
        self._fill_in(None)

    def _go_to_start(self) -> None:
        """The first mistake; in a clean game, the guess that lost it, or else the end."""
        moves, loss = self._review.moves, self._review.loss
        if mistakes := self._review.mistakes:
            self.navigator.explain(mistakes[0])
        elif loss and loss.rating and moves:
            self.navigator.explain(len(moves) - 1)
        else:
            self.transport.wind_to(len(self.transport.playback.recording().log))

    def _on_completed(self, began_at: int | None, complete: Review) -> None:
        """A player who has not moved on yet is taken to the first mistake."""
        if self._context.model.mode is self:
            self._review = complete
            self.navigator.replace_review(complete)
            if self.transport.playback.played == began_at and not self.transport.is_playing:
                self._go_to_start()

    def _on_failed(self, error: Exception) -> None:
        self._context.messages.show(str(error), 6_000)

    def _go_back(self) -> None:
        """To the replay that it came from, or else to a new game."""
        context = self._context
        if self._replay_ms is None:
            context.controller.new_game()
        else:
            work = partial(Playback, self.transport.playback.recording())
            context.controller.load(work, partial(show, context, paused_at_ms=self._replay_ms))

    def status(self) -> Message:
        navigator, review, playback = self.navigator, self._review, self.transport.playback
        if (stage := navigator.stage) is not None:
            if navigator.step:
                return numbered(stage.text, navigator.step, len(navigator.stages) - 1), EXPLANATION
            is_fatal = review.loss and navigator.focus == len(review.moves) - 1
            if is_fatal and not review.mistakes and navigator.hesitation is None:
                return f"{words.with_full_stop(words.tally(review))}\n{stage.text}", EXPLANATION
            return stage.text, EXPLANATION
        if not navigator.made:
            return super().status()
        move = review.moves[navigator.made - 1]
        text = _("Move {number:,} of {total:,}: {rating}.").format(
            number=navigator.made, total=len(review.moves), rating=_(move.rating.value)
        )
        if playback.engine.is_over or playback.is_at_end:
            summary = words.headline(review, playback.final), words.tally(review)
            return f"{' '.join(map(words.with_full_stop, summary))}\n{text}", EXPLANATION
        return text, ""

    def action(self) -> StatusAction | None:
        navigator = self.navigator
        if navigator.stage is not None:
            label = _("Next step") if navigator.step else _("Step by step")
            if navigator.step == len(navigator.stages) - 1:
                label = _("Sum up")
            return StatusAction(label, navigator.go_on) if navigator.stages[1:] else None
        is_still = navigator.made and not self.transport.is_playing
        if is_still and self._review.moves[navigator.made - 1].rating is not Rating.CERTAIN:
            return StatusAction(_("Why?"), navigator.go_on)
        return None

    def _links(self) -> list[StatusAction]:
        if (stage := self.navigator.stage) is None or stage.lesson is None:
            return []
        return [lessons.link(self._open_lesson)]

    def _open_lesson(self) -> None:
        if (stage := self.navigator.stage) is not None:
            lessons.start(self._context, stage.lesson)

    def _find_best(self) -> None:
        context, recording = self._context, self.transport.playback.recording()
        find = partial(best_other_game, context.storage.data_dir, recording.rules, recording.uuid)
        compare, is_large = self.card.chart.compare, recording.rules.size.tiles > LONG_TILES
        self._comparison.start(find, compare, compare, in_process=is_large)
