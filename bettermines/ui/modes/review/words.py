"""A review's findings in plain words."""

import math

from bettermines.coach.hesitations import Hesitation
from bettermines.coach.ratings import MISTAKES, Move, Rating, Remark
from bettermines.coach.review import Review
from bettermines.coach.wording import percent
from bettermines.game.engine import Engine, Status
from bettermines.i18n import N_, _, ngettext, with_stop

MEANINGS = {
    Rating.CERTAIN: N_("It risked nothing."),
    Rating.BEST_GUESS: N_("No mistake: the best guess there was, or one nearly as good."),
    Rating.UNAVOIDABLE: N_("No mistake: a guess that no later clue could have spared you."),
    Rating.UNRATED_GUESS: N_("A guess that is still being weighed."),
    Rating.OPENING_GAMBLE: N_(
        "No mistake: one of the quick first clicks, made faster than anyone can read the numbers."
    ),
    Rating.WASTED: N_("A click that gained nothing."),
    Rating.WEAK_GUESS: N_("A mistake: a guess was needed, but another was clearly better."),
    Rating.NEEDLESS_GUESS: N_("A mistake: a guess while a tile was provably safe."),
    Rating.PROVABLE_MINE: N_("A mistake: a click on what had to be a mine."),
    Rating.SLIP: N_("A mistake of the hand: a click at the very edge, beside a safe tile."),
    Rating.WRONG_FLAG: N_("A mistake: a flag on a tile that has no mine."),
}

# `LossAnalysis.text` refers to highlights on the board, and the card is also shown without them.
_LOSSES = {
    Rating.BEST_GUESS: N_("Lost to bad luck"),
    Rating.UNAVOIDABLE: N_("Lost to bad luck"),
    Rating.UNRATED_GUESS: N_("Lost on a guess"),
    Rating.OPENING_GAMBLE: N_("Lost in the first clicks"),
    Rating.WEAK_GUESS: N_("Lost to a weak guess"),
    Rating.NEEDLESS_GUESS: N_("Lost to a needless guess"),
    Rating.PROVABLE_MINE: N_("Lost on a provable mine"),
    Rating.SLIP: N_("Lost to a slip"),
    Rating.WRONG_FLAG: N_("Lost to a wrong flag"),
    None: N_("Lost by trying to flag"),
}


def headline(review: Review, final: Engine) -> str:
    if review.loss is not None:
        return _(_LOSSES[review.loss.rating])
    is_won = final.status is Status.WON
    text = _("Won in {seconds}\u00a0s") if is_won else _("Unfinished after {seconds}\u00a0s")
    return text.format(seconds=f"{final.elapsed_ms() / 1000:.2f}")


def tally(review: Review) -> str:
    mistakes, moves = len(review.mistakes), len(review.moves)
    if not review.is_complete:
        text = _("Weighing the guesses…")
    elif mistakes and moves == 1:
        text = _("1 mistake in 1 move")
    elif mistakes:
        text = ngettext(
            "{mistakes:,} mistake in {moves:,} moves",
            "{mistakes:,} mistakes in {moves:,} moves",
            mistakes,
        )
    elif review.loss is not None and (review.loss.rating in (None, *MISTAKES) or not review.luck):
        text = ngettext(
            "No other mistake in {moves:,} move", "No other mistake in {moves:,} moves", moves
        )
    else:
        text = ngettext(
            "A clean game: no mistake in {moves:,} move",
            "A clean game: no mistake in {moves:,} moves",
            moves,
        )
    return text.format(mistakes=mistakes, moves=moves)


def luck(review: Review) -> str:
    is_unsure = any(math.isnan(move.risk) for move in review.moves)
    if review.luck == 0:
        return _("Luck was not to blame.")
    if review.luck == 1:
        return _("The odds are too tangled to tell.") if is_unsure else _("No luck was needed.")
    if is_unsure:
        text = _("Chance of surviving the guesses: at most {chance}.")
    else:
        text = _("Chance of surviving the guesses: {chance}.")
    return text.format(chance=percent(review.luck))


def hesitation(wait: Hesitation, move: Move) -> str:
    """It is named for the move that ended it."""
    if wait.has_moved_on:
        what = _("Moving on")
    elif wait.why and wait.why.pattern:
        what = wait.why.pattern.label
    elif move.remark is Remark.EARLY_FLAG:
        what = _("Unproved flag")
    else:
        what = move.rating.label
    began = when(move.click.time_ms - wait.waited_ms)
    return _("{pattern}, at {time}").format(pattern=what, time=began)


def when(time_ms: int) -> str:
    return _("{seconds}\u00a0s").format(seconds=f"{time_ms / 1000:.1f}")


def with_full_stop(heading: str) -> str:
    """One of the card's headings, as a sentence for the status bar."""
    return heading if heading.endswith("…") else with_stop(heading)
