"""The card that compares a session, a week or a month with the one before."""

from collections.abc import Collection
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QToolButton

from bettermines.coach.insights.results import Insights, Span, Trend, Verdict
from bettermines.i18n import N_, _, ngettext
from bettermines.ui.history.insights.cards import Card, seconds_text
from bettermines.ui.history.insights.pictures import Bar, Columns, Interval, Scale
from bettermines.ui.widgets.common import label

_PERIODS = {
    Span.SESSION: (N_("Earlier session"), N_("Later session")),
    Span.WEEK: (N_("Earlier week"), N_("Later week")),
    Span.MONTH: (N_("Earlier month"), N_("Later month")),
    Span.OVERALL: (N_("Earlier half"), N_("Later half")),
}
_COLOURS = {Verdict.FASTER: "good", Verdict.SLOWER: "bad"}


class ProgressCard(Card):
    def __init__(self) -> None:
        self.columns = Columns(_("The typical time in each period, at the same 3BV"), 4)
        self.scale = Scale(_("The change in time"))
        super().__init__(_("Am I improving?"), self.columns, self.scale)
        self.rules = label(role="heading")
        self.rules.setMinimumWidth(1)
        self.column.insertWidget(2, self.rules)
        # In a narrow window, the other columns give way to its buttons.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._trends: dict[Span, Trend] = {}
        self._chosen: Span | None = None
        self.buttons = {span: QToolButton() for span in Span}
        for span, button in self.buttons.items():
            button.setText(span.label)
            button.setAccessibleName(_("Compare by: {period}").format(period=span.label))
            button.setCheckable(True)
            button.clicked.connect(partial(self._choose, span))
            self.heading.addWidget(button)

    def show_insights(self, insights: Insights) -> None:
        self._trends = {trend.span: trend for trend in insights.progress.trends}
        self._draw()

    def show_rules(self, rules: str) -> None:
        """Those of the wins that are compared, if there are any."""
        self.rules.setText(rules and _("{rules}, allowing for 3BV").format(rules=rules))

    def clear(self) -> None:
        super().clear()
        self.rules.clear()
        self._trends = {}

    def _choose(self, span: Span) -> None:
        self._chosen = span
        self._draw()

    def _draw(self) -> None:
        span = self._chosen or _first_span(self._trends.values())
        for each, button in self.buttons.items():
            button.setChecked(each is span)
        if (trend := self._trends.get(span)) is not None:
            self.sentence.setText(trend.text)
            self.columns.set_bars(_bars_of(trend))
            self.scale.set_interval(_interval_of(trend))


def _first_span(trends: Collection[Trend]) -> Span:
    """The shortest span that shows a change, or else the shortest that has enough games."""
    changed = [trend.span for trend in trends if trend.verdict in (Verdict.FASTER, Verdict.SLOWER)]
    enough = [trend.span for trend in trends if trend.seconds]
    return [*changed, *enough, Span.OVERALL][0]


def _bars_of(trend: Trend) -> list[Bar]:
    """The typical times, or while there are too few wins, how many each period has."""
    bars = []
    for place, colour in enumerate(("outline", "accent")):
        name, wins = _(_PERIODS[trend.span][place]), trend.wins[place]
        count = ngettext("{count:,} win", "{count:,} wins", wins).format(count=wins)
        if trend.seconds is None:
            bars.append(Bar(name, wins, count, colour=colour))
        else:
            seconds = trend.seconds[place]
            bars.append(Bar(name, seconds, seconds_text(seconds), count, colour))
    return bars


def _interval_of(trend: Trend) -> Interval | None:
    """Faster is to the right, as lucky is."""
    if trend.change is None or trend.interval is None:
        return None
    text = _("{share:.1%} less time") if trend.change < 0 else _("{share:.1%} more time")
    low, high = trend.interval
    return Interval(
        -trend.change,
        text.format(share=abs(trend.change)),
        -high,
        -low,
        _COLOURS.get(trend.verdict, "muted"),
        (_("Slower"), _("No change"), _("Faster")),
    )
