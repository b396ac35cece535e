"""The cards of the Insights page that show a picture: what each one draws of the insights."""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
)

from bettermines.coach.efficiency import Cause
from bettermines.coach.insights.analysis import ENDINGS, GUESSES, Activity
from bettermines.coach.insights.results import Insights
from bettermines.coach.lessons import course
from bettermines.coach.ratings import MISTAKES, Rating
from bettermines.coach.reason import Pattern
from bettermines.i18n import _, ngettext
from bettermines.stats.catalogue import DASH
from bettermines.ui.history.insights.pictures import Bar, Columns, Interval, Picture, Rows, Scale
from bettermines.ui.theme.style import line_height
from bettermines.ui.widgets.common import card_title, label

_PART_COLOURS = {Activity.GUESSING: "best", Activity.WASTED: "bad", Activity.OTHER: "outline"}
_COLOURS = {
    **{rating.value: "bad" for rating in MISTAKES},
    Rating.OPENING_GAMBLE.value: "outline",
    "other": "outline",
}
"""By the key of a cause of losses or a kind of guess. Any other is a guess that was right."""
_DISTANCES = 1, 2, 4, 6, 8


def sentence_label(lines: int) -> QLabel:
    """It wraps, and keeps room for so many lines."""
    made = label(role="muted", wrap=True)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    made.setMinimumSize(1, lines * line_height(made) + 2)
    return made


def seconds_text(seconds: float) -> str:
    return _("{seconds}\u00a0s").format(seconds=f"{seconds:,.{1 if seconds >= 10 else 2}f}")


def _ms_text(ms: int) -> str:
    return _("{ms:,}\u00a0ms").format(ms=ms)


class Card(QFrame):
    """A title, a sentence, and the pictures that bear it out."""

    def __init__(self, title: str, *pictures: Picture) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.sentence, self.pictures = sentence_label(2), pictures
        self.heading = QHBoxLayout()
        self.heading.setSpacing(2)
        self.heading.addWidget(card_title(title), 1)
        self.heading.addStrut(24)
        column = self.column = QVBoxLayout(self)
        column.setContentsMargins(14, 8, 14, 10)
        column.setSpacing(2)
        column.addLayout(self.heading)
        column.addWidget(self.sentence)
        column.addSpacing(6)
        for picture in pictures:
            column.addWidget(picture, 1)

    def show_insights(self, insights: Insights) -> None:
        """There is at least one game in them."""
        raise NotImplementedError

    def clear(self) -> None:
        self.sentence.clear()
        for picture in self.pictures:
            picture.clear()


class TimeCard(Card):
    """Each bar begins where the one above ends, so that together they span the whole game."""

    def __init__(self) -> None:
        self.rows = Rows(_("The parts of an average game"), len(Activity) + 2)
        super().__init__(_("Where the time goes"), self.rows)

    def show_insights(self, insights: Insights) -> None:
        time, parts = insights.time, dict[tuple[str, str], int]()
        for each in time.parts:
            if isinstance(each.part, Pattern):
                key = _("Reading"), "accent"
            elif each.ms or each.part is not Activity.OTHER:
                key = each.part.label, _PART_COLOURS.get(each.part, "accent")
            else:
                continue
            parts[key] = parts.get(key, 0) + each.ms

        def bar(name: str, colour: str, ms: int, start: int) -> Bar:
            figure, share = seconds_text(ms / insights.games / 1000), ms / (time.total_ms or 1)
            return Bar(name, ms, figure, f"{share:.0%}", colour, start)

        starts = accumulate(parts.values(), initial=0)
        bars = [bar(*key, ms, next(starts)) for key, ms in parts.items()]
        self.rows.set_bars([*bars, bar(_("Average game"), "outline", time.total_ms, 0)])
        self.sentence.setText(time.text)


class PatternsCard(Card):
    lesson_requested = Signal(object)

    def __init__(self) -> None:
        headings = _("Typical move"), _("Per game")
        self.rows = Rows(_("The time of each pattern"), len(Pattern), headings)
        super().__init__(_("Reading each pattern"), self.rows)
        self.lessons = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.lessons.setText(_("Lessons") + "  ▾")
        self.lessons.setAccessibleName(_("The lesson of each pattern"))
        self.lessons.setProperty("role", "small")
        self.lessons.setMenu(menu := QMenu(self.lessons))
        for pattern in Pattern:
            request = partial(self.lesson_requested.emit, course.for_pattern(pattern))
            menu.addAction(pattern.label, request)
        self.heading.addWidget(self.lessons)

    def show_insights(self, insights: Insights) -> None:
        bars = [
            Bar(each.part.label, 0, DASH)
            if each.median_ms is None
            else Bar(
                each.part.label,
                each.median_ms,
                _ms_text(each.median_ms),
                seconds_text(each.ms / insights.games / 1000),
            )
            for each in insights.time.patterns
        ]
        self.rows.set_bars(bars)
        self.sentence.setText(insights.time.patterns_text)


class TravelCard(Card):
    def __init__(self) -> None:
        self.columns = Columns(_("The pointer's time for each distance"), 6)
        super().__init__(_("Pointer speed"), self.columns)

    def show_insights(self, insights: Insights) -> None:
        bars = [
            Bar(
                ngettext("{count} tile", "{count} tiles", tiles).format(count=tiles),
                ms,
                _ms_text(ms),
            )
            for tiles, ms in enumerate(insights.time.travel_ms)
            if tiles in _DISTANCES
        ]
        self.columns.set_bars(bars)
        self.sentence.setText(insights.time.travel_text)


class LossesCard(Card):
    def __init__(self) -> None:
        self.rows = Rows(_("Losses by cause"), len(ENDINGS))
        super().__init__(_("Why games are lost"), self.rows)

    def show_insights(self, insights: Insights) -> None:
        losses = insights.losses
        bars = [
            Bar(
                cause.label,
                cause.losses,
                f"{cause.losses:,}",
                f"{cause.losses / losses.total:.0%}",
                _COLOURS.get(cause.key, "best"),
            )
            for cause in losses.causes
        ]
        names = _("Bad luck"), *(rating.label for rating in MISTAKES)
        self.rows.set_bars(bars or [Bar(name, 0, "0") for name in names])
        self.sentence.setText(losses.text)


class HowFarCard(Card):
    def __init__(self) -> None:
        self.columns = Columns(_("Losses by the share of the board's 3BV that was solved"), 6)
        super().__init__(_("When games are lost"), self.columns)

    def show_insights(self, insights: Insights) -> None:
        counts = insights.losses.by_progress
        step = 100 // len(counts)
        bars = [
            Bar(f"{place * step}\u2013{(place + 1) * step}%", count, f"{count:,}")
            for place, count in enumerate(counts)
        ]
        self.columns.set_bars(bars)
        self.sentence.setText(
            insights.losses.progress_text
            or _("Once you lose a game, this shows how far into it you were.")
        )


class LuckCard(Card):
    def __init__(self) -> None:
        self.columns = Columns(_("Games lost by guessing"), 4)
        self.scale = Scale(_("Luck against expectation"))
        super().__init__(_("Luck"), self.columns, self.scale)

    def show_insights(self, insights: Insights) -> None:
        luck = insights.luck
        self.sentence.setText(luck.text)
        expected, saved = luck.expected_losses, luck.expected_losses - luck.losses
        self.columns.set_bars(
            [
                Bar(_("Expected losses"), expected, f"{expected:,.1f}", colour="outline"),
                Bar(_("Actual losses"), luck.losses, f"{luck.losses:,}"),
            ]
        )
        figure = _("{count:+,.1f} games").format(count=saved)
        captions = _("Unlucky"), _("As expected"), _("Lucky")
        reach = 2 * luck.spread
        interval = Interval(saved, figure, -reach, reach, "accent", captions)
        self.scale.set_interval(interval if expected else None)


class GuessesCard(Card):
    def __init__(self) -> None:
        self.rows = Rows(_("Guesses by kind"), len(GUESSES))
        super().__init__(_("Guess quality"), self.rows)

    def show_insights(self, insights: Insights) -> None:
        """The shares leave out opening gambles, as the sentence does."""
        kinds = insights.guesses.kinds
        judged = [kind for kind in kinds if kind.key != Rating.OPENING_GAMBLE.value]
        total = sum(kind.number for kind in judged)
        bars = [
            Bar(
                kind.label,
                kind.number,
                f"{kind.number:,.0f}",
                f"{kind.number / total:.0%}" if total and kind in judged else "",
                _COLOURS.get(kind.key, "best"),
            )
            for kind in kinds
        ]
        self.rows.set_bars(bars)
        self.sentence.setText(insights.guesses.text)


class ClicksCard(Card):
    def __init__(self) -> None:
        self.rows = Rows(_("Extra clicks in an average win, by cause"), len(Cause) + 2)
        super().__init__(_("Clicks over the minimum"), self.rows)

    def show_insights(self, insights: Insights) -> None:
        causes = insights.clicks.causes
        bars = [Bar(each.label, each.number, f"{each.number:,.1f}") for each in causes]
        self.rows.set_bars(bars or [Bar(cause.label, 0, DASH) for cause in Cause])
        self.sentence.setText(insights.clicks.text)
