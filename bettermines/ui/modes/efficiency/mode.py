"""The two halves of the Efficiency view: the player's extra clicks, and the fewest clicks."""

from dataclasses import replace
from functools import partial

from bettermines.coach.efficiency import Cause
from bettermines.game.playback import Playback
from bettermines.game.solver import Job
from bettermines.i18n import _
from bettermines.ui.context import AppContext
from bettermines.ui.modes.efficiency import words
from bettermines.ui.modes.efficiency.bar import ExtrasBar
from bettermines.ui.modes.efficiency.card import EfficiencyCard
from bettermines.ui.modes.efficiency.findings import Fewest, Findings, find_fewest
from bettermines.ui.modes.efficiency.navigator import Navigator
from bettermines.ui.modes.replay.escape import EscapeKey
from bettermines.ui.modes.replay.mode import ReplayMode
from bettermines.ui.play.mode import ModeDisplay, ModeHooks
from bettermines.ui.play.mode_keys import ModeKeys
from bettermines.ui.services.messages import EXPLANATION, Message, StatusAction
from bettermines.ui.services.tasks import TaskSlot


class _EfficiencyMode(ReplayMode):
    def __init__(self, context: AppContext, findings: Findings, playback: Playback) -> None:
        self._context, self.findings = context, findings
        super().__init__(context.model, playback, None)
        self.card = EfficiencyCard(findings)
        self._commands["efficiency"] = self.switch
        EscapeKey(self.bar, context.parent).pressed.connect(findings.go_back)

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        display, hooks = super().enter()
        return display._replace(tag=_("Efficiency"), card=self.card), hooks

    def switch(self) -> None:
        """Go to the other half."""
        raise NotImplementedError


class ExtrasMode(_EfficiencyMode):
    bar: ExtrasBar

    def __init__(self, context: AppContext, findings: Findings) -> None:
        super().__init__(context, findings, findings.playback)
        self._search = TaskSlot(context.tasks, self.card)
        self.card.cause_chosen.connect(self.navigator.choose)
        self.navigator.changed.connect(self._on_navigated)
        self.navigator.highlighted.connect(context.board.show_highlights)
        keys = {
            "next_mistake": partial(self.navigator.jump, 1),
            "previous_mistake": partial(self.navigator.jump, -1),
        }
        ModeKeys(context.preferences, keys, self.bar)

    def make_bar(self) -> ExtrasBar:
        self.navigator = Navigator(
            self._context.model, self.transport, self.findings.efficiency.extras
        )
        bar = ExtrasBar(self.navigator, self._context.preferences)
        self.navigator.setParent(bar)  # So that it stops listening when the view is closed.
        return bar

    def begin(self, cause: Cause | None) -> None:
        """At the first extra click, or at the end of a game without one."""
        recording = self.transport.playback.recording()
        self.navigator.cause = cause
        if stops := self.navigator.stops:
            self.navigator.explain(stops[0])
        else:
            self.transport.wind_to(len(recording.log))
        if self.findings.fewest is None:
            job = Job()
            self._search.start(
                partial(find_fewest, recording, job),
                self._on_searched,
                lambda error: self._on_searched(None, str(error)),
                kernels="clicks",
                interrupt=job.cancel,
            )

    def leave(self) -> None:
        super().leave()
        self._search.cancel()

    def switch(self) -> None:
        if (fewest := self.findings.fewest) is not None:
            mode = FewestMode(self._context, self.findings, fewest)
            fewest.playback.wind_to(0)
            self._context.controller.play(fewest.playback, mode, then=mode.transport.play)

    def status(self) -> Message:
        navigator, recording = self.navigator, self.transport.playback.recording()
        if navigator.focus is None:
            return f"{words.tally(self.findings.efficiency)}\n{super().status()[0]}", ""
        extra, stops = navigator.extras[navigator.focus], navigator.stops
        text = _("{cause}, {number:,} of {total:,}. {sentence}").format(
            cause=extra.cause.label,
            number=sum(
                each.cause is extra.cause for each in navigator.extras[: navigator.focus + 1]
            ),
            total=sum(navigator.extras[n].cause is extra.cause for n in stops),
            sentence=words.explain(extra, recording.layout, recording.rules.size),
        )
        return text, EXPLANATION

    def action(self) -> StatusAction | None:
        if self.findings.fewest is None:
            return None
        return StatusAction(_("Watch the fewest"), self.switch)

    def _on_searched(self, fewest: Fewest | None, problem: str = "") -> None:
        self.findings = self.findings._replace(fewest=fewest, problem=problem)
        self.card.show_findings(self.findings)
        self._on_navigated()

    def _on_navigated(self) -> None:
        self.card.show_current(self.navigator.cause)
        self._context.messages.changed.emit()


class FewestMode(_EfficiencyMode):
    """Nobody played this game, so it can be neither reviewed nor played on."""

    def __init__(self, context: AppContext, findings: Findings, fewest: Fewest) -> None:
        super().__init__(context, findings, fewest.playback)
        self._fewest = fewest
        self.policy = replace(self.policy, can_be_reviewed=False, can_be_played_on=False)
        self.card.cause_chosen.connect(self._show_cause)
        self.transport.changed.connect(context.messages.changed)

    def enter(self) -> tuple[ModeDisplay, ModeHooks]:
        display, hooks = super().enter()
        return display._replace(tag=_("Fewest clicks")), hooks

    def switch(self) -> None:
        show_extras(self._context, self.findings)

    def status(self) -> Message:
        counters, clicks = self.transport.playback.engine.counters, self._fewest.clicks
        if self._fewest.is_proven:
            text = _("The fewest clicks: {made:,} of {total:,} made.")
        else:
            text = _("The fewest clicks found: {made:,} of {total:,} made.")
        detail = _("It knows where every mine is, so it never needs to guess.")
        return f"{text.format(made=counters.total_clicks, total=clicks)}\n{detail}", ""

    def action(self) -> StatusAction | None:
        return StatusAction(_("Back to your clicks"), self.switch)

    def _show_cause(self, cause: Cause) -> None:
        show_extras(self._context, self.findings, cause)


def show_extras(context: AppContext, findings: Findings, cause: Cause | None = None) -> None:
    mode = ExtrasMode(context, findings)
    context.controller.play(findings.playback, mode, then=partial(mode.begin, cause))
