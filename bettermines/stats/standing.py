"""What a game counts for, and with which others it is compared."""

from enum import IntEnum
from typing import NamedTuple

from bettermines.game.rules import BEGINNER_8X8, FirstClick, Grade, Rules
from bettermines.i18n import N_, _
from bettermines.stats.measures import Measures

RANGE_MARK = " 3bv="
"""Only a category with a 3BV range has this in it. Its games set no records but its own."""

_ORIGIN_REASONS = {
    "seeded": N_("not in your totals: a known board"),
    "daily": N_("counts only for daily streaks"),
    "imported": N_("not in your totals: imported"),
}


class Standing(IntEnum):
    """History stores these numbers."""

    HISTORY_ONLY = 0
    TOTALS = 1
    """It counts in totals and streaks; or, as the player's own import, in charts and insights."""
    RANKED = 2
    """A win that also has a rank, and can set records."""


class Eligibility(NamedTuple):
    standing: Standing
    reason: str = ""
    """Why it is not counted or not ranked, translated. Empty if there is nothing to explain."""


def judge(game: Measures, origin: str, is_own: bool = False) -> Eligibility:
    """`is_own` is for an import that the history has given a standing."""
    if origin != "fresh" and not is_own:
        reason = _ORIGIN_REASONS.get(origin, N_("not in your totals: its origin is “{origin}”"))
        return Eligibility(Standing.HISTORY_ONLY, _(reason).format(origin=origin))
    if game.assisted:
        return Eligibility(Standing.HISTORY_ONLY, _("not in your totals: you had help"))
    if not game.won:
        return Eligibility(Standing.TOTALS)
    if game.paused:
        return Eligibility(Standing.TOTALS, _("no time record: it was paused"))
    if game.effective_clicks <= 1 or not game.time_ms:
        return Eligibility(Standing.TOTALS, _("no time record: won in one click"))
    return Eligibility(Standing.RANKED)


def category_of(rules: Rules) -> str:
    """Games of one category are comparable. History stores it, so it must never change."""
    text = f"{rules.cols}x{rules.rows}/{rules.mines} first={int(rules.first_click_mode)}"
    if rules.foreign_mode:
        text += f" mode={rules.foreign_mode}"
    if rules.no_guess:
        text += f" no-guess={int(rules.no_guess_grade)}"
    if rules.three_bv_range:
        text += f"{RANGE_MARK}{rules.three_bv_range}"
    return text


def describe(rules: Rules, grade: int | None = None) -> str:
    """A category in a player's words, such as "Expert" or "Beginner 8×8 · No-guess".

    One game's own `grade` is added where the rules left it open.
    """
    parts = [_("Beginner 8×8") if rules.size == BEGINNER_8X8 else rules.size.label]
    if rules.foreign_mode:
        parts.append(rules.foreign_label)
    elif rules.no_guess and rules.no_guess_grade:
        parts.append(_("No-guess {grade}").format(grade=Grade(rules.no_guess_grade).label))
    elif rules.no_guess and grade:
        parts.append(_("No-guess ({grade})").format(grade=Grade(grade).label))
    elif rules.no_guess:
        parts.append(_("No-guess"))
    elif rules.first_click_mode == FirstClick.OFF:
        parts.append(_("Start may be a mine"))
    elif rules.first_click_mode != FirstClick.ALWAYS_EMPTY:
        parts.append(_("Start may be a number"))
    if rules.three_bv_range:
        parts.append(rules.three_bv_range.label)
    return " · ".join(parts)
