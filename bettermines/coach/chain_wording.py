"""A chain, told a step at a time. The board rings only the numbers that a step names."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bettermines.coach.constraints import TooComplexError
from bettermines.coach.position import Clue, tiles_of
from bettermines.coach.reason import ChainStep
from bettermines.coach.refutation import (
    Comparison,
    Otherwise,
    Supposition,
    need_of,
    refute,
)
from bettermines.coach.wording import name_of, spelled
from bettermines.i18n import _, join_sentences, ngettext


def summary(numbers: int, is_mine: bool) -> str:
    if is_mine:
        text = ngettext(
            "If the crossed tile were safe, no placing of mines would fit this number.",
            "If the crossed tile were safe, no placing of mines would fit these {count} numbers.",
            numbers,
        )
    else:
        text = ngettext(
            "If the ticked tile were a mine, no placing of mines would fit this number.",
            "If the ticked tile were a mine, no placing of mines would fit these {count} numbers.",
            numbers,
        )
    return text.format(count=spelled(numbers))


def conclusion(is_mine: bool) -> str:
    if is_mine:
        return _("So the crossed tile cannot be safe: it is a mine.")
    return _("So the ticked tile cannot be a mine: it is safe.")


def steps(
    clues: Sequence[Clue], target: int, is_mine: bool, tiles: bytes, cols: int
) -> tuple[ChainStep, ...]:
    """From supposing the opposite to a contradiction. Empty if too complex to find."""
    told: list[ChainStep] = []
    cases: list[dict[int, bool]] = [{}]
    with suppress(TooComplexError):
        for inference in refute(clues, Supposition(target, not is_mine)).inferences:
            if isinstance(inference, Comparison):
                told += _compare(inference, cases[-1], tiles, cols)
                continue
            if isinstance(inference, Otherwise):
                cases.pop()
                tile, holds_mine = inference.failed.tile, not inference.failed.is_mine
                text = _otherwise(holds_mine)
            else:
                cases.append(dict(cases[-1]))
                tile, holds_mine = inference
                text = _suppose(holds_mine, is_first=not told)
            cases[-1][tile] = holds_mine
            told.append(_step(text, (), frozenset((tile,)), cases[-1]))
    return tuple(told)


def _step(
    text: str, clues: Sequence[Clue], focus: frozenset[int], supposed: dict[int, bool]
) -> ChainStep:
    mines = frozenset(tile for tile, is_mine in supposed.items() if is_mine)
    return ChainStep(text, tuple(c.tile for c in clues), focus, frozenset(supposed) - mines, mines)


def _suppose(is_mine: bool, is_first: bool) -> str:
    if is_first and is_mine:
        return _("Suppose the dashed tile were a mine.")
    if is_first:
        return _("Suppose the dashed tile were safe.")
    if is_mine:
        return _("Now there are two cases. First, suppose the ringed tile were a mine.")
    return _("Now there are two cases. First, suppose the ringed tile were safe.")


def _otherwise(is_mine: bool) -> str:
    if is_mine:
        return _("That case fails, which leaves the other: the ringed tile would be a mine.")
    return _("That case fails, which leaves the other: the ringed tile would be safe.")


def _compare(
    comparison: Comparison, supposed: dict[int, bool], tiles: bytes, cols: int
) -> Iterator[ChainStep]:
    """It adds what the comparison settles to `supposed`. Mines and safe tiles get a step each."""
    givers, takers = ([_reduced(clue, supposed) for clue in side] for side in comparison)
    clues = givers + takers
    given, taken = tiles_of(givers), tiles_of(takers)
    mines, safe = taken - given, given - taken
    fields = {"given": spelled(need_of(givers)), "needed": spelled(need_of(takers))}
    fields |= {"mines": spelled(len(mines)), "safe": spelled(len(safe))}
    for keys, side in ((("giver", "other_giver"), givers), (("taker", "other_taker"), takers)):
        fields |= zip(keys, (name_of(clue, clues, tiles, cols) for clue in side), strict=False)

    def step(sentences: list[str], focus: frozenset[int]) -> ChainStep:
        return _step(join_sentences(sentences).format(**fields), clues, focus, supposed)

    has_own_tiles = bool(mines)
    lead = []
    if givers and takers:
        lead = _most_given(givers, takers) if has_own_tiles else [_least_given(givers, takers)]
    if need_of(takers) - need_of(givers) > len(mines):
        yield step([*lead, _contradiction(givers, takers, has_own_tiles)], given & taken)
        return
    if mines:
        supposed |= dict.fromkeys(mines, True)
        yield step([*lead, _mines(givers, takers, len(mines))], mines)
        lead = []
    if safe:
        supposed |= dict.fromkeys(safe, False)
        yield step([*lead, _safe(givers, takers, len(safe))], safe)


def _reduced(clue: Clue, supposed: dict[int, bool]) -> Clue:
    need = clue.need - sum(supposed.get(tile, False) for tile in clue.unknown)
    return Clue(clue.tile, need, clue.unknown.difference(supposed))


def _most_given(givers: list[Clue], takers: list[Clue]) -> list[str]:
    given = need_of(givers)
    if len(takers) == 2:
        # Translators: a taker or a giver is the name of a number, such as "2" or "left 1".
        need = ngettext(
            "The {taker} and the {other_taker} would need {needed} more mine between them.",
            "The {taker} and the {other_taker} would need {needed} more mines between them.",
            need_of(takers),
        )
        return [need, _("The {giver} could give them only {given}.")]
    if len(givers) == 2:
        text = ngettext(
            "Between them, the {giver} and the {other_giver} could give the {taker} only "
            "{given} more mine.",
            "Between them, the {giver} and the {other_giver} could give the {taker} only "
            "{given} more mines.",
            given,
        )
    else:
        text = ngettext(
            "The {giver} would allow only {given} more mine in the tiles that it shares with "
            "the {taker}.",
            "The {giver} would allow only {given} more mines in the tiles that it shares with "
            "the {taker}.",
            given,
        )
    return [text]


def _least_given(givers: list[Clue], takers: list[Clue]) -> str:
    needed = need_of(takers)
    if len(takers) == 2:
        return ngettext(
            "The {taker} and the {other_taker} would need {needed} more mine between them, "
            "beside the {giver}.",
            "The {taker} and the {other_taker} would need {needed} more mines between them, "
            "all beside the {giver}.",
            needed,
        )
    if len(givers) == 2:
        return ngettext(
            "The {taker} would need {needed} more mine, beside the {giver} or the {other_giver}.",
            "The {taker} would need {needed} more mines, each beside the {giver} or the "
            "{other_giver}.",
            needed,
        )
    return ngettext(
        "The {taker} would need {needed} more mine in the tiles that it shares with the {giver}.",
        "The {taker} would need {needed} more mines in the tiles that it shares with the {giver}.",
        needed,
    )


def _contradiction(givers: list[Clue], takers: list[Clue], has_own_tiles: bool) -> str:
    if not givers:
        return _("But then this {taker} would have too few mines.")
    if not takers:
        return _("But then this {giver} would have too many mines.")
    if has_own_tiles and len(takers) == 2:
        return _("But then they would have too few mines.")
    if has_own_tiles:
        return _("But then the {taker} would have too few mines.")
    if len(givers) == 2:
        return _("But then one of those two would have too many mines.")
    return _("But then the {giver} would have too many mines.")


def _mines(givers: list[Clue], takers: list[Clue], count: int) -> str:
    if not givers:
        return ngettext(
            "This {taker} would have only {mines} tile left, which would be a mine.",
            "This {taker} would have only {mines} tiles left, which would be mines.",
            count,
        )
    if len(takers) == 2:
        return ngettext(
            "So their other tile would be a mine.",
            "So their other {mines} tiles would be mines.",
            count,
        )
    return ngettext(
        "So the {taker}'s other tile would be a mine.",
        "So the {taker}'s other {mines} tiles would be mines.",
        count,
    )


def _safe(givers: list[Clue], takers: list[Clue], count: int) -> str:
    if not takers:
        return ngettext(
            "This {giver} would need no more mines, so its other tile would be safe.",
            "This {giver} would need no more mines, so its other {safe} tiles would be safe.",
            count,
        )
    if len(givers) == 2:
        return ngettext(
            "The shared tiles would fill the {giver} and the {other_giver}, so their other tile "
            "would be safe.",
            "The shared tiles would fill the {giver} and the {other_giver}, so their other {safe} "
            "tiles would be safe.",
            count,
        )
    return ngettext(
        "The shared tiles would fill the {giver}, so its other tile would be safe.",
        "The shared tiles would fill the {giver}, so its other {safe} tiles would be safe.",
        count,
    )
