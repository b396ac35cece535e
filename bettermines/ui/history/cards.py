"""The four charts, each on a card."""

from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QVBoxLayout, QWidget

from bettermines.i18n import N_, _, ngettext, pgettext
from bettermines.storage.history.chart_data import Charts, Points
from bettermines.storage.history.stat_columns import Quantity
from bettermines.ui.history.legend import Entry, Legend
from bettermines.ui.history.page import games_text
from bettermines.ui.theme.style import current_theme, scaled
from bettermines.ui.widgets.common import Placeholder, card_title, label
from bettermines.ui.widgets.flow_layout import FlowLayout

if TYPE_CHECKING:
    from bettermines.ui.history.plots import Plot

_LEAST_HEIGHT = 180
_NO_WINS = N_("No ranked wins to chart")
_WHICH_WINS = N_("Paused and assisted wins are left out, and so are other people's.")


def load_plots() -> None:
    import_module("bettermines.ui.history.plots")


class ChartCard(QFrame):
    game_requested = Signal(int)

    def __init__(self, title: str, is_dated: bool = False, max_ticks: int = 6) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title, self.note = card_title(title), label(role="muted")
        self.legend = Legend()
        self.heading = FlowLayout()
        self.heading.addWidget(self.title)
        self.heading.addStretch()
        self.heading.addWidget(self.note)
        self.heading.addWidget(self.legend)
        self._plot_options = title, is_dated, max_ticks
        self._area = QWidget()
        self._area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(scaled(_LEAST_HEIGHT))
        self._inside = QVBoxLayout(self._area)
        self._inside.setContentsMargins(0, 0, 0, 0)
        self.message = Placeholder(self._area)
        self.plot: Plot | None = None
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 10, 14, 8)
        column.setSpacing(2)
        column.addLayout(self.heading)
        column.addWidget(self._area, 1)

    def blank(self) -> None:
        self.note.clear()
        self.legend.fill([])
        self.message.say()
        if self.plot is not None:
            self.plot.reset()

    def prepare(self) -> "Plot":
        if self.plot is None:
            from bettermines.ui.history.plots import Plot

            self.plot = Plot(*self._plot_options)
            self.plot.game_requested.connect(self.game_requested)
            self._inside.addWidget(self.plot)
        self.blank()
        return self.plot


def draw_trend(card: ChartCard, charts: Charts, quantity: Quantity) -> None:
    from bettermines.ui.history.plots import time_text

    theme, dots, record = current_theme(), charts.dots, charts.record
    if not dots.x:
        card.blank()
        if charts.games:
            card.message.say(_("No values to chart"), _("None of these games has a value for it."))
        else:
            card.message.say(_(_NO_WINS), _(_WHICH_WINS))
        return
    plot = card.prepare()
    is_high_contrast = theme.accent == theme.gold  # That theme has one yellow for both.
    colour = theme.best if is_high_contrast else theme.accent
    plot.dots(dots, theme.outline if is_high_contrast else colour, is_faint=not is_high_contrast)
    plot.line(charts.average, colour)
    average = _("Average of {count}").format(count=charts.span)
    legend = [Entry(average, quantity.text(charts.average.y[-1]), colour)]
    if record.x:
        corners = [x for pair in pairwise((*record.x, dots.x[-1])) for x in pair]
        steps = Points(corners, [y for y in record.y for _end in range(2)])
        plot.line(steps, theme.gold, is_dashed=True)
        plot.dots(record, theme.gold, is_diamond=True)
        name = pgettext("personal best", "Record")
        legend.append(Entry(name, quantity.text(record.y[-1]), theme.gold, is_dashed=True))
    # The axis leaves out the extreme 1% at each end, since one outlier would flatten the rest.
    ranked, outliers = sorted(dots.y), len(dots.y) // 100
    shown = (ranked[outliers], ranked[-1 - outliers], *record.y[-1:], *charts.average.y[1:])
    plot.set_axes(
        dots.x, min(shown), max(shown), format_tick=None if quantity.sql else quantity.text
    )
    games = sorted({*zip(*dots, strict=True), *zip(*record, strict=True)})
    dates, values, ids = zip(*games, strict=True)
    plot.set_tooltips(
        Points(list(dates), list(values), ids), lambda x, y: f"{quantity.text(y)} · {time_text(x)}"
    )
    card.legend.fill(legend)


def draw_win_rate(card: ChartCard, charts: Charts) -> None:
    from bettermines.ui.history.plots import time_text

    rate = charts.win_rate
    if not rate.x:
        card.blank()
        if charts.games and charts.scope.is_of_wins:
            card.message.say(detail=_("Only games played here have a win rate."))
        else:
            card.message.say(detail=_("No games won or lost"))
        return
    plot = card.prepare()
    plot.line(rate, current_theme().good)
    plot.set_axes(rate.x, 0, max(*rate.y, 10), is_whole=True)
    plot.set_tooltips(rate, lambda x, y: f"{y:.0f}% · {time_text(x)}")
    note = ngettext(
        "{percent} of {count:,} game", "{percent} of the last {count:,} games", charts.win_span
    )
    card.note.setText(note.format(percent=f"{rate.y[-1]:.0f}%", count=charts.win_span))


def draw_times(card: ChartCard, charts: Charts) -> None:
    edges, counts = charts.times.x, charts.times.y
    if not edges:
        card.blank()
        card.message.say(detail=_(_NO_WINS))
        return
    plot, half = card.prepare(), (edges[1] - edges[0]) / 2
    plot.bars(charts.times, current_theme().accent)
    plot.set_axes(edges, 0, max(counts), is_whole=True)

    def describe(seconds: float, count: float) -> str:
        span = _("{low:g} to {high:g} s").format(low=seconds - half, high=seconds + half)
        return f"{span} · {games_text(int(count))}"

    plot.set_tooltips(Points([edge + half for edge in edges[:-1]], counts), describe)
    card.note.setText(_("games, by seconds"))


def draw_best_by_3bv(card: ChartCard, charts: Charts) -> None:
    best = charts.best_by_3bv
    if not best.x:
        card.blank()
        card.message.say(
            detail=_(_NO_WINS) if charts.scope.is_own else _("Only your own games set records.")
        )
        return
    plot = card.prepare()
    plot.dots(best, current_theme().gold, is_diamond=True)
    plot.set_axes(best.x, min(best.y), max(best.y))
    plot.set_tooltips(best, lambda x, y: f"3BV {x:.0f} · " + _("{seconds:.2f} s").format(seconds=y))
    card.note.setText(_("seconds, by 3BV"))
