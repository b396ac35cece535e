"""The Efficiency view's findings in plain words, and the tiles that they speak of."""

from bettermines.coach.efficiency import Cause, Efficiency, Extra
from bettermines.coach.moves import Act
from bettermines.coach.wording import percent
from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.game.engine import Engine, Status
from bettermines.game.layout import Layout
from bettermines.game.rules import Size
from bettermines.i18n import N_, _, join_sentences, ngettext
from bettermines.ui.play.game_model import Highlight

MEANINGS = {
    Cause.UNUSED_FLAG: N_("Putting down a flag that no chord needed, and taking a flag off."),
    Cause.COSTLY_CHORD: N_("A chord and its flags took more clicks than opening its tiles would."),
    Cause.NO_3BV: N_(
        "A click on a number that a blank area would have opened for free. Often you cannot know "
        "that yet."
    ),
    Cause.MISSED_CHORD: N_("Tiles opened one by one, where a provably safe chord was cheaper."),
    Cause.NOTHING: N_("A click that opened no tile and changed no flag."),
}


def tally(efficiency: Efficiency) -> str:
    if not (cost := efficiency.costs().total()):
        return _("No extra click was found.")
    text = ngettext("{count:,} extra click was found.", "{count:,} extra clicks were found.", cost)
    return text.format(count=cost)


def why_not_comparable(final: Engine) -> str:
    if final.status is Status.WON:
        return _("Automation made some of the moves.")
    solved = final.counters.solved_3bv / final.layout.total_3bv if final.layout else 0
    return _("You solved {share} of the board.").format(share=percent(solved))


def marks_of(extra: Extra, layout: Layout, size: Size) -> dict[int, Highlight]:
    opened = extra.click.targets if extra.cause is Cause.COSTLY_CHORD else ()
    marks = dict.fromkeys(extra.reveals or opened, Highlight.SAFE)
    if extra.cause is Cause.NO_3BV and layout.numbers[extra.tile]:
        blanks = [tile for tile in size.around(extra.tile) if not layout.numbers[tile]]
        marks[blanks[0]] = Highlight.REASON
    elif extra.cause is Cause.MISSED_CHORD:
        marks |= dict.fromkeys(extra.flags, Highlight.MINE) | {extra.tile: Highlight.REASON}
    else:
        marks |= dict.fromkeys(extra.flags, Highlight.REASON)
    tile = extra.click.tile
    return marks | {tile: marks.get(tile, Highlight.MOVE) | Highlight.MOVE}


def explain(extra: Extra, layout: Layout, size: Size) -> str:
    if extra.cause is Cause.UNUSED_FLAG:
        return _unused_flag(extra, layout)
    if extra.cause is Cause.COSTLY_CHORD:
        return _costly_chord(extra)
    if extra.cause is Cause.NO_3BV:
        return _no_3bv(extra, layout)
    if extra.cause is Cause.MISSED_CHORD:
        return _missed_chord(extra)
    return _nothing(extra, size)


def _unused_flag(extra: Extra, layout: Layout) -> str:
    if extra.click.act is Act.UNFLAG:
        return _("Taking off the gold flag cost a click.")
    if layout.numbers[extra.tile] != MINE:
        return _("The gold tile had no mine, so no chord could use a flag on it.")
    if extra.is_repeated:
        return _("You had flagged the gold tile before, and taken the flag off.")
    return _("You flagged the gold tile, but no chord needed that flag.")


def _costly_chord(extra: Extra) -> str:
    flags, reveals = len(extra.flags), len(extra.reveals)
    if flags:
        spent = ngettext(
            "Chording the gold number took {clicks} clicks, counting the violet flag, which no "
            "other chord gained from.",
            "Chording the gold number took {clicks} clicks, counting the violet flags, which no "
            "other chord gained from.",
            flags,
        ).format(clicks=flags + 1)
    else:
        spent = _("Chording the gold number took a click.")
    if reveals:
        instead = ngettext(
            "Opening the ticked tile does as much in {count}.",
            "Opening the ticked tiles does as much in {count}.",
            reveals,
        ).format(count=reveals)
    else:
        instead = ngettext(
            "It saved nothing, as a blank area opens the ticked tile for free.",
            "It saved nothing, as a blank area opens the ticked tiles for free.",
            len(extra.click.targets),
        )
    return join_sentences([spent, instead])


def _no_3bv(extra: Extra, layout: Layout) -> str:
    if layout.numbers[extra.tile] == 0:
        return _(
            "The gold tile is part of a blank area, and your flag or question mark had kept it "
            "covered."
        )
    if min(extra.click.before) >= COVERED:
        return _("The first click just missed the blank area at the violet tile. That is bad luck.")
    if extra.was_chorded:
        return _(
            "The violet tile is blank, and opens the gold tile for free. Chording the gold tile "
            "did not make up for the click."
        )
    return _("The gold tile needed no click: the violet one is blank, and opens it for free.")


def _missed_chord(extra: Extra) -> str:
    flags = len(extra.flags)
    if flags:
        text = ngettext(
            "Flagging the crossed mine and chording the violet number was provably safe: "
            "{clicks} clicks, where you spent {spent} on the ticked tiles.",
            "Flagging the crossed mines and chording the violet number was provably safe: "
            "{clicks} clicks, where you spent {spent} on the ticked tiles.",
            flags,
        )
    else:
        text = _(
            "Chording the violet number was provably safe, and its flags were there: "
            "1 click, where you spent {spent} on the ticked tiles."
        )
    return text.format(clicks=flags + 1, spent=len(extra.reveals))


def _nothing(extra: Extra, size: Size) -> str:
    faces = extra.click.before
    face, around = faces[extra.tile], [faces[tile] for tile in size.around(extra.tile)]
    if face == FLAG:
        return _("The click on the gold flag did nothing.")
    if face >= COVERED:
        return _("The click on the gold tile neither opened it nor flagged it.")
    if all(near < COVERED or near == FLAG for near in around):
        return _("The gold tile was open, with nothing left to open around it.")
    if around.count(FLAG) != face:
        return _("The gold number was open, and its flags did not match it, so nothing opened.")
    return _("The gold tile was open already, and that click was not a chord.")
