"""Why a tile of a given position is what the analysis says, and why a position cannot exist."""

import math
from collections.abc import Iterable

from bettermines.coach.analysis.padding import PaddedPosition
from bettermines.coach.analysis.results import Conflict, PositionAnalysis, TileReason
from bettermines.coach.best_guess import BestGuess
from bettermines.coach.hint import Hint, explain
from bettermines.coach.reason import ChainStep, Reason
from bettermines.coach.wording import percent, spelled
from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.given_position import GivenPosition
from bettermines.game.guessing import DEEP, Guesser
from bettermines.game.rules import Size
from bettermines.game.solver import Job
from bettermines.i18n import _, join_sentences, ngettext


def reason_for(
    position: GivenPosition, analysis: PositionAnalysis, tile: int, job: Job | None = None
) -> TileReason:
    """For any tile. `analysis` is of this position."""
    if analysis.conflict:
        text = conflict_text(position, analysis.conflict)
        return TileReason(text=text, numbers=analysis.conflict.numbers)
    if analysis.guess and tile == analysis.guess.tile:
        return TileReason(Hint((), is_guess=True, best=analysis.guess))
    if position.tiles[tile] >= COVERED and analysis.chances[tile] not in (0, 1):
        return _about_undecided(position, analysis, tile, job)
    padded = PaddedPosition(position)
    visible, place = padded.for_explaining(padded.solve(job or Job())), int(padded.places[tile])
    if position.tiles[tile] < COVERED:
        around = [visible.chances[near] for near in padded.size.around(place)]
        undecided = sum(chance not in (0, 1) for chance in around)
        text = _about_number(position.tiles[tile], around.count(1), undecided)
        return TileReason(text=text, numbers=(tile,))
    if math.isnan(visible.chances[place]):  # The job was cancelled.
        return TileReason(text=_too_complex())
    steps = tuple(_step_in_sight(step, padded) for step in explain(visible, place).steps)
    is_wrong_flag = position.tiles[tile] == FLAG and not analysis.chances[tile]
    return TileReason(Hint(steps, tile if is_wrong_flag else None))


def conflict_text(position: GivenPosition, conflict: Conflict) -> str:
    """It calls the conflict's numbers "ringed"."""
    count, total = len(conflict.numbers), position.mines or 0
    if not count:
        text = ngettext(
            "There are too few covered tiles for a total of {total} mine.",
            "There are too few covered tiles for a total of {total} mines.",
            total,
        )
    elif conflict.needs_total:
        text = ngettext(
            "No layout fits both the ringed number and the mine total of {total}.",
            "No layout fits both the {count} ringed numbers and the mine total of {total}.",
            count,
        )
    elif count == 1:
        text = _("The ringed number needs more mines than it has covered neighbours.")
    else:
        text = ngettext(
            "No layout fits the ringed number.",
            "No layout fits the {count} ringed numbers together, so at least one is wrong.",
            count,
        )
    return text.format(count=spelled(count), total=total)


def _too_complex() -> str:
    return _("This position is too complex to work out this tile's risk.")


def _about_number(number: int, mines: int, undecided: int) -> str:
    if not number:
        return _("This tile is blank, so no mine touches it.")
    if not undecided:
        text = ngettext(
            "The mine of this {number} is certain.",
            "All the mines of this {number} are certain.",
            number,
        )
    elif number - mines == 1:
        text = ngettext(
            "This {number} needs one mine in its {tiles} undecided neighbour.",
            "This {number} needs one mine among its {tiles} undecided neighbours.",
            undecided,
        )
    else:
        text = ngettext(
            "This {number} needs {mines} mine among its {tiles} undecided neighbours.",
            "This {number} needs {mines} mines among its {tiles} undecided neighbours.",
            number - mines,
        )
    return text.format(number=number, mines=spelled(number - mines), tiles=spelled(undecided))


def _about_undecided(
    position: GivenPosition, analysis: PositionAnalysis, tile: int, job: Job | None
) -> TileReason:
    if math.isnan(risk := analysis.chances[tile]):
        return TileReason(text=_too_complex())
    around = Size(position.rows, position.cols, 0).around(tile)
    numbers = tuple(near for near in around if position.tiles[near] < COVERED)
    if numbers and position.mines is not None:
        text = _("This tile is a mine in {risk} of the layouts that fit the position.")
    elif numbers:
        text = _("The numbers leave this tile undecided, with a risk of about {risk}.")
    elif position.mines is not None:
        text = _("No number touches this tile. The mines left over give it a risk of {risk}.")
    else:
        text = _("No number touches this tile. With no mine total, its risk is taken as {risk}.")
    sentences = [text.format(risk=percent(risk))]
    if position.tiles[tile] == FLAG:
        sentences.append(_("So its flag is not proved."))
    if analysis.safe:
        sentences.append(_("Another tile is safe, so there is no need to guess yet."))
    elif analysis.guess:
        sentences.append(_against_best(position, analysis.guess, tile, risk, job))
    return TileReason(text=join_sentences(sentences), numbers=numbers)


def _against_best(
    position: GivenPosition, best: BestGuess, tile: int, risk: float, job: Job | None
) -> str:
    """A tile that looks no riskier than the best guess needs more than the two risks."""
    if risk > best.risk and percent(risk) != percent(best.risk):
        return _("The best guess has a risk of {risk}.").format(risk=percent(best.risk))
    win = math.nan
    if not math.isnan(best.win):
        padded = PaddedPosition(position)
        place = int(padded.places[tile])
        wins = Guesser(padded.view, padded.mines, DEEP, job).win_chances((place,))
        win = math.nan if wins is None else float(wins[place])
    if math.isnan(win) and percent(risk) == percent(best.risk):
        text = _("The best guess is as risky. Which of the two wins more often is not known.")
    elif math.isnan(win):
        text = _("The best guess is riskier, at {risk}, but is estimated to win more often.")
    elif math.isclose(win, best.win):
        text = _("It is as good as the best guess: with perfect play, both win {win} of games.")
    elif percent(win) == percent(best.win):
        text = _("It is almost as good as the best guess: both win about {win} of games.")
    else:
        text = _("It is worse than the best guess: with perfect play it wins {win}, not {best}.")
    known = {} if math.isnan(win) else {"win": percent(win), "best": percent(best.win)}
    return text.format(risk=percent(best.risk), **known)


def _step_in_sight(step: Reason, padded: PaddedPosition) -> Reason:
    """With the position's own numbers for the tiles, and without those beyond a cut edge."""
    if not padded.given.cut_edges:
        return step

    def tiles(places: Iterable[int]) -> frozenset[int]:
        return frozenset(_in_sight(places, padded))

    def text(sentences: str, places: frozenset[int]) -> str:
        if len(tiles(places)) == len(places):
            return sentences
        return join_sentences([sentences, _("That counts tiles beyond the cut edge.")])

    def link(each: ChainStep) -> ChainStep:
        marks = map(tiles, (each.focus, each.safe, each.mines))
        return ChainStep(text(each.text, each.focus), _in_sight(each.numbers, padded), *marks)

    return step.renumbered(_in_sight(step.numbers, padded), tiles)._replace(
        text=text(step.text, step.safe | step.mines | step.given | step.focus),
        chain=tuple(map(link, step.chain)),
    )


def _in_sight(places: Iterable[int], padded: PaddedPosition) -> tuple[int, ...]:
    return tuple(tile for tile in map(padded.tile_at, places) if tile is not None)
