"""The large figures at the top of the Overview."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from bettermines.i18n import _, ngettext
from bettermines.stats.catalogue import DASH
from bettermines.storage.history.overview import FEWEST_WINS, MOST_WINS, RECENT, Day, Form
from bettermines.ui.theme.style import current_theme, ui_font
from bettermines.ui.widgets.common import label


def duration(ms: float) -> str:
    minutes, seconds = divmod(int(ms // 1000), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        text = _("{hours} h {minutes:02} m") if hours < 100 else _("{hours:,} h")
    else:
        text = _("{minutes} m {seconds:02} s") if minutes else _("{seconds} s")
    return text.format(hours=hours, minutes=minutes, seconds=seconds)


def time_text(ms: float) -> str:
    return _("{seconds:,.2f} s").format(seconds=ms / 1000)


class RecentResults(QWidget):
    """A bar for each recent game, the newest on the right: tall for a win, short for a loss."""

    def __init__(self) -> None:
        super().__init__()
        self.results: tuple[bool, ...] = ()
        self.setFixedHeight(self.fontMetrics().height())
        self.setAccessibleName(_("Recent wins and losses"))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, ratio = current_theme(), self.devicePixelRatioF()
        pitch = max(int(self.width() * ratio / RECENT), 2)
        results = (None,) * (RECENT - len(self.results)) + self.results
        styles = {True: (theme.good, 14), False: (theme.outline, 5), None: (theme.border, 2)}
        with QPainter(self) as painter:
            for place, won in enumerate(results):
                colour, height = styles[won]
                bar = QRectF(
                    place * pitch / ratio, self.height() - 1 - height, (pitch - 1) / ratio, height
                )
                painter.fillRect(bar, QColor(colour))


class Headline(QFrame):
    def __init__(self, heading: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.figure, self.unit, self.detail = label(DASH), label(role="muted"), label(role="muted")
        self.figure.setFont(ui_font(26, bold=True, tabular=True))
        self.unit.setContentsMargins(0, 0, 0, 3)
        self.detail.setWordWrap(True)
        line = QHBoxLayout()
        line.setSpacing(7)
        line.addWidget(self.figure)
        line.addWidget(self.unit, 1, Qt.AlignmentFlag.AlignBottom)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(14, 11, 14, 11)
        self.column.setSpacing(2)
        self.column.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.column.addWidget(label(heading, "heading"))
        self.column.addLayout(line)
        self.column.addWidget(self.detail)

    def set_text(self, figure: str = DASH, unit: str = "", detail: str = "") -> None:
        self.figure.setText(figure)
        self.unit.setText(unit)
        self.detail.setText(detail)


class WinRate(Headline):
    def __init__(self) -> None:
        super().__init__(_("WIN RATE"))
        self.bars = RecentResults()
        self.column.addWidget(self.bars)
        self.set_text()

    def set_text(self, figure: str = DASH, unit: str = "", detail: str = "") -> None:
        super().set_text(figure, unit, detail)
        self.bars.setVisible(figure != DASH)
        self.detail.setVisible(figure == DASH)

    def show_form(self, form: Form) -> None:
        self.bars.results = results = form.results
        self.bars.update()
        if results:
            # Translators: it follows a win rate, which is in large type.
            text = ngettext("of {count} game", "of the last {count} games", len(results))
            self.set_text(f"{sum(results) / len(results):.0%}", text.format(count=len(results)))
        elif form.times_ms:
            self.set_text(detail=_("Imported games give no win rate."))
        elif form.uncounted:
            text = ngettext(
                "{count:,} game did not count. See why in Games.",
                "{count:,} games did not count. See why in Games.",
                form.uncounted,
            )
            self.set_text(detail=text.format(count=form.uncounted))
        else:
            self.set_text(detail=_("Finish a game to begin."))


class TypicalTime(Headline):
    def __init__(self) -> None:
        super().__init__(_("TYPICAL TIME"))

    def show_form(self, form: Form) -> None:
        if form.typical_ms is None or form.best_ms is None:
            self.set_text(detail=_("Win without help or a pause to begin."))
            return
        wins = min(len(form.times_ms), MOST_WINS)
        text = ngettext("The median of {count} win", "The median of the last {count} wins", wins)
        # Translators: it follows the typical time, which is in large type.
        best = _("best {time}").format(time=time_text(form.best_ms))
        self.set_text(time_text(form.typical_ms), best, text.format(count=wins))


class Trend(Headline):
    def __init__(self) -> None:
        super().__init__(_("TREND"))

    def show_form(self, form: Form) -> None:
        if (trend := form.trend) is None:
            more = 2 * FEWEST_WINS - len(form.times_ms)
            text = ngettext(
                "It shows after {count} more win.", "It shows after {count} more wins.", more
            )
            self.set_text(detail=text.format(count=more))
            return
        detail = ngettext(
            "The last {count} win against the {count} before",
            "The last {count} wins against the {count} before",
            trend.wins,
        ).format(count=trend.wins)
        if not trend.is_clear:
            self.set_text(_("Steady"), _("no clear change"), detail)
        elif trend.change_ms < 0:
            # Translators: "faster" and "slower" follow a number of seconds, in large type.
            self.set_text(f"▲ {time_text(-trend.change_ms)}", _("faster"), detail)
        else:
            self.set_text(f"▼ {time_text(trend.change_ms)}", _("slower"), detail)


class Today(Headline):
    def __init__(self) -> None:
        super().__init__(_("TODAY"))

    def show_day(self, day: Day) -> None:
        parts = [duration(day.playtime_ms)] if day.played else []
        if day.abandoned:
            text = ngettext("{count:,} abandoned", "{count:,} abandoned", day.abandoned)
            parts.append(text.format(count=day.abandoned))
        if day.uncounted:
            text = ngettext(
                "{count:,} game did not count", "{count:,} games did not count", day.uncounted
            )
            parts.append(text.format(count=day.uncounted))
        # Translators: it follows the number of wins, which is in large type.
        caption = _("won of {count:,}").format(count=day.played)
        figure = (f"{day.won:,}", caption) if day.played else (DASH, "")
        self.set_text(*figure, " · ".join(parts) or _("No games yet today."))
        self.detail.setToolTip(_("The Games page says why.") if day.uncounted else "")
