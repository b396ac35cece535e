"""The columns that a table of past games can have."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from bettermines.game.recording import IMPORTED
from bettermines.game.rules import Rules
from bettermines.i18n import N_, _
from bettermines.stats.catalogue import LOW
from bettermines.stats.measures import Measures
from bettermines.stats.standing import Standing, describe, judge
from bettermines.storage.history.queries import SortOrder
from bettermines.storage.history.rows import started_at
from bettermines.storage.history.stat_columns import Quantity

_RESULT_COLOURS = {"Won": "good", "Lost": "bad"}
_ORIGIN_NOTES = {
    "seeded": N_("Not in your totals: a known board"),
    "daily": N_("Counts only for daily streaks"),
    "imported": N_("Not in your totals: imported"),
}


class GameRow(NamedTuple):
    row: sqlite3.Row
    measures: Measures
    has_trace: bool


class Column(NamedTuple):
    key: str
    label: str
    description: str
    width: int
    text: Callable[[GameRow], str]
    order: SortOrder
    """What the first click on its heading sorts by."""
    is_number: bool = False
    colour: Callable[[GameRow], str] = lambda _game: "text"
    """The name of one of the theme's colours."""

    def sorts(self, order: SortOrder) -> bool:
        """Whether that order is this column's, in either direction."""
        return self.order._replace(descending=order.descending) == order


def _rules(game: GameRow) -> str:
    try:
        rules = Rules.from_json(game.row["rules"])
        text = describe(rules, game.row["grade"])
    except ValueError:  # A newer version's rules.
        return str(game.measures.size)
    return f"{text} · " + _("Roulette") if rules.force_lose_on_flag_attempt else text


def _note(game: GameRow) -> str:
    """`judge`'s reason, in a form that can begin a cell."""
    measures, origin = game.measures, game.row["origin"]
    is_own_import = origin == IMPORTED and game.row["standing"] > Standing.HISTORY_ONLY
    if not judge(measures, origin, is_own_import).reason:
        return _("Your import: not in your totals") if is_own_import else ""
    if origin == IMPORTED and not is_own_import and game.row["player"]:
        return _("Played by {player}: not in your totals").format(player=game.row["player"])
    if origin != "fresh" and not is_own_import:
        note = _ORIGIN_NOTES.get(origin, N_("Not in your totals: its origin is “{origin}”"))
        return _(note).format(origin=origin)
    if measures.assisted:
        return _("Not in your totals: you had help")
    if measures.paused:
        return _("No time record: it was paused")
    return _("No time record: won in one click")


def table_columns(stats: list[Column], are_imported: bool) -> tuple[Column, ...]:
    """The fixed columns, with `stats` in the middle."""
    # fmt: off
    leading = (
        Column("date", _("Date"), _("When the game began, by the clock where it was played."), 170,
               lambda game: f"{started_at(game.row):%Y-%m-%d  %H:%M}", SortOrder()),
        Column("rules", _("Rules"), _("Only games with the same rules compete for a record."),
               264, _rules,
               SortOrder("printf('%07d %s', rows * cols, category)", descending=False)),
        Column("result", _("Result"),
               _("A game is abandoned if it is restarted or closed in play."), 96,
               lambda game: _(game.measures.result), SortOrder("result"),
               colour=lambda game: _RESULT_COLOURS.get(game.measures.result, "muted")),
    )
    if not are_imported:  # Imported games have two other columns in its place.
        return *leading, *stats, Column(
            "note", _("Note"), _("Why a game is not in the totals, or sets no record."), 200, _note,
            SortOrder("CASE WHEN standing = 0 OR result = 'Won' THEN standing END", False),
            colour=lambda _game: "muted")
    return (
        *leading, *stats,
        Column("player", _("Player"), _("The name in the replay."), 120,
               lambda game: game.row["player"],
               SortOrder("nullif(player, '') COLLATE NOCASE", False)),
        Column("file", _("File"), _("The file that the game was imported from."), 80,
               lambda game: game.row["file"], SortOrder("file COLLATE NOCASE", False),
               colour=lambda _game: "muted"),
    )
    # fmt: on


def column_of(key: str, quantity: Quantity) -> Column:
    return Column(
        key,
        quantity.label,
        quantity.description,
        64,
        lambda game: quantity.text(quantity.value(game.measures)),
        SortOrder(quantity.sql, quantity.best != LOW, None if quantity.sql else quantity),
        is_number=True,
    )
