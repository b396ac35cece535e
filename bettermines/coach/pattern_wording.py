"""The sentences for one number, for two, and for the rows with names."""

from collections.abc import Sequence

from bettermines.coach.position import Clue
from bettermines.coach.wording import name_of, spelled
from bettermines.i18n import _, join_sentences, ngettext


def one_number(clue: Clue, shown: int) -> str:
    tiles = len(clue.unknown)
    if not shown:
        return _("A blank tile touches no mine, so every tile around it is safe.")
    if not clue.need and shown == 1:
        text = ngettext(
            "This {number} already has its mine, so its other tile is safe.",
            "This {number} already has its mine, so its other {tiles} tiles are safe.",
            tiles,
        )
    elif not clue.need:
        text = ngettext(
            "This {number} already has its {mines} mines, so its other tile is safe.",
            "This {number} already has its {mines} mines, so its other {tiles} tiles are safe.",
            tiles,
        )
    elif clue.need == shown == 2:
        text = _("This {number} touches only two covered tiles, so both are mines.")
    elif clue.need == shown:
        text = ngettext(
            "This {number} touches only {tiles} covered tile, so that tile is a mine.",
            "This {number} touches only {tiles} covered tiles, so all are mines.",
            tiles,
        )
    elif tiles == 2:
        text = _(
            "This {number} needs two more mines and has only two tiles left, so both are mines."
        )
    else:
        text = ngettext(
            "This {number} needs {tiles} more mine and has only {tiles} tile left, "
            "so that tile is a mine.",
            "This {number} needs {tiles} more mines and has only {tiles} tiles left, "
            "so all are mines.",
            tiles,
        )
    return text.format(number=shown, mines=spelled(shown), tiles=spelled(tiles))


def two_numbers(small: Clue, big: Clue, tiles: bytes, cols: int) -> str:
    """`big` needs more than `small` by as many mines as it has tiles of its own.

    If `small` needs a mine they share two tiles or more, or `big` alone would settle them all.
    """
    shared = len(small.unknown & big.unknown)
    safe, mines = len(small.unknown - big.unknown), len(big.unknown - small.unknown)
    first, second = (big, small) if small.need and not mines else (small, big)
    is_reduced = first.need < tiles[first.tile]
    if not small.need:
        text = _one_needs_none(shared, mines)
    elif not mines:
        text = _subset_leaves_safe(first.need, is_reduced, safe)
    elif not safe:
        text = _subset_leaves_mines(first.need, is_reduced, mines)
    else:
        text = _overlap(first.need, safe, mines)
    text = text.format(
        first=name_of(first, [second], tiles, cols),
        second=name_of(second, [first], tiles, cols),
        need=spelled(first.need),
        shared=spelled(shared),
        safe=spelled(safe),
        mines=spelled(mines),
    )
    return _after_reduction(text, (small, big), tiles) if small.need else text


def _one_needs_none(shared: int, mines: int) -> str:
    if shared == 1:
        return ngettext(
            "The {first} needs no more mines, so there is none in the one tile that it shares "
            "with the {second}, and the {second}'s other tile is a mine.",
            "The {first} needs no more mines, so there is none in the one tile that it shares "
            "with the {second}, and the {second}'s other {mines} tiles are mines.",
            mines,
        )
    return ngettext(
        "The {first} needs no more mines, so there is none in the {shared} tiles that it shares "
        "with the {second}, and the {second}'s other tile is a mine.",
        "The {first} needs no more mines, so there is none in the {shared} tiles that it shares "
        "with the {second}, and the {second}'s other {mines} tiles are mines.",
        mines,
    )


def _subset_leaves_safe(need: int, is_reduced: bool, safe: int) -> str:
    if need == 1 and is_reduced:
        return ngettext(
            "The {first} has its last mine in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other tile is safe.",
            "The {first} has its last mine in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other {safe} tiles are safe.",
            safe,
        )
    if need == 1:
        return ngettext(
            "The {first} has its mine in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other tile is safe.",
            "The {first} has its mine in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other {safe} tiles are safe.",
            safe,
        )
    if is_reduced:
        return ngettext(
            "The {first} has its last {need} mines in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other tile is safe.",
            "The {first} has its last {need} mines in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other {safe} tiles are safe.",
            safe,
        )
    return ngettext(
        "The {first} has its {need} mines in the {shared} tiles that it shares with the "
        "{second}, so the {second}'s other tile is safe.",
        "The {first} has its {need} mines in the {shared} tiles that it shares with the "
        "{second}, so the {second}'s other {safe} tiles are safe.",
        safe,
    )


def _subset_leaves_mines(need: int, is_reduced: bool, mines: int) -> str:
    if need == 1 and is_reduced:
        return ngettext(
            "The {first} has its last mine in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other tile is a mine.",
            "The {first} has its last mine in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other {mines} tiles are mines.",
            mines,
        )
    if need == 1:
        return ngettext(
            "The {first} has its mine in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other tile is a mine.",
            "The {first} has its mine in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other {mines} tiles are mines.",
            mines,
        )
    if is_reduced:
        return ngettext(
            "The {first} has its last {need} mines in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other tile is a mine.",
            "The {first} has its last {need} mines in the {shared} tiles that it shares with the "
            "{second}, so the {second}'s other {mines} tiles are mines.",
            mines,
        )
    return ngettext(
        "The {first} has its {need} mines in the {shared} tiles that it shares with the "
        "{second}, so the {second}'s other tile is a mine.",
        "The {first} has its {need} mines in the {shared} tiles that it shares with the "
        "{second}, so the {second}'s other {mines} tiles are mines.",
        mines,
    )


def _overlap(need: int, safe: int, mines: int) -> str:
    limit = ngettext(
        "The {first} allows only {need} mine in the {shared} tiles that it shares with the "
        "{second}.",
        "The {first} allows only {need} mines in the {shared} tiles that it shares with the "
        "{second}.",
        need,
    )
    if mines == 1:
        result = ngettext(
            "So the {second}'s other tile is a mine, and the {first}'s other tile is safe.",
            "So the {second}'s other tile is a mine, and the {first}'s other {safe} tiles are "
            "safe.",
            safe,
        )
    else:
        result = ngettext(
            "So the {second}'s other {mines} tiles are mines, and the {first}'s other tile is "
            "safe.",
            "So the {second}'s other {mines} tiles are mines, and the {first}'s other {safe} "
            "tiles are safe.",
            safe,
        )
    return join_sentences([limit, result])


def row(clues: Sequence[Clue], has_safe: bool, tiles: bytes) -> str:
    """A 1-2-1 or a 1-2-2-1."""
    if len(clues) == 3 and has_safe:
        text = _(
            "Each 1 can give the 2 only one mine, so the 2's outer tiles are mines, "
            "and the rest are safe."
        )
    elif len(clues) == 3:
        text = _("Each 1 can give the 2 only one mine, so the 2's outer tiles are mines.")
    elif has_safe:
        text = _(
            "Each 1 can give its 2 only one mine, so the two middle tiles are mines, "
            "and the rest are safe."
        )
    else:
        text = _("Each 1 can give its 2 only one mine, so the two middle tiles are mines.")
    return _after_reduction(text, clues, tiles)


def summary(mines: int) -> str:
    return ngettext(
        "One after another, these numbers show {count} mine.",
        "One after another, these numbers show {count} mines.",
        mines,
    ).format(count=spelled(mines))


def _after_reduction(text: str, clues: Sequence[Clue], tiles: bytes) -> str:
    """Say first what the numbers come to without their known mines, if they have any."""
    shown, reduced = [tiles[clue.tile] for clue in clues], [clue.need for clue in clues]
    if shown == reduced:
        return text
    # Translators: both fields are rows of numbers, such as 2-3 and 1-2.
    reduction = _("With the known mines subtracted, this {shown} is a {reduced}.").format(
        shown="-".join(map(str, shown)), reduced="-".join(map(str, reduced))
    )
    return join_sentences([reduction, text])
