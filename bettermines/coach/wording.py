"""The sentences of explanations. They name numbers by what they show, and the board rings them."""

from collections.abc import Sequence

from bettermines.coach.sight import Clue

_WORDS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
_LONGEST_STORY = 4


def counted(number: int, noun: str) -> str:
    return f"{_WORDS[number] if number < len(_WORDS) else number} {noun}{'s' * (number != 1)}"


def percent(chance: float) -> str:
    """It says 0% and 100% only of what is certain."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def _its(number: int, noun: str, other: str = "") -> str:
    """As in "its mine", "its two mines" or "its other two tiles"."""
    return " ".join(filter(None, (other, noun if number == 1 else counted(number, noun))))


def _are_safe(number: int) -> str:
    return "is safe" if number == 1 else "are safe"


def _are_mines(number: int) -> str:
    return "is a mine" if number == 1 else "are mines"


def one_number(clue: Clue, shown: int) -> str:
    tiles = len(clue.unknown)
    if not shown:
        return "A blank tile touches no mine, so every tile around it is safe."
    if not clue.need:
        rest = f"{_its(tiles, 'tile', 'other')} {_are_safe(tiles)}"
        return f"This {shown} already has its {_its(shown, 'mine')}, so its {rest}."
    which = "it is a mine" if tiles == 1 else "both are mines" if tiles == 2 else "all are mines"
    if clue.need == shown:
        return f"This {shown} touches only {counted(tiles, 'covered tile')}, so {which}."
    need, room = counted(clue.need, "more mine"), counted(tiles, "tile")
    return f"This {shown} needs {need} and has only {room} left, so {which}."


def two_numbers(small: Clue, big: Clue, tiles: bytes) -> str:
    """`big` needs more than `small` by as many mines as it has tiles of its own."""
    low, high = tiles[small.tile], tiles[big.tile]
    other = f"the other {high}" if low == high else f"the {high}"
    shared, extra = len(small.unknown & big.unknown), len(big.unknown - small.unknown)
    spare, lead = len(small.unknown - big.unknown), _less_known((small, big), tiles)
    mines = f"{_its(extra, 'tile', 'other')} {_are_mines(extra)}"
    safe = f"{_its(spare, 'tile', 'other')} {_are_safe(spare)}"
    where = f"in the {counted(shared, 'tile')} that they share"
    if not small.need:
        full = f"This {low} already has its {_its(low, 'mine')}" if low else "A blank has no mine"
        return f"{full}, so there is none {where}, and {other}'s {mines}."
    if not extra:
        owner = f"the other {low}" if low == high else f"the {low}"
        held = _its(big.need, "mine", "last" * (big.need < high))
        return f"{lead}This {high} has its {held} {where}, so {owner}'s {safe}."
    if not spare:
        held = _its(small.need, "mine", "last" * (small.need < low))
        return f"{lead}This {low} has its {held} {where}, so {other}'s {mines}."
    most = counted(small.need, "mine")
    return (
        f"{lead}This {low} allows only {most} {where}. So {other}'s {mines}, "
        f"and {'the first' if low == high else 'the'} {low}'s {safe}."
    )


def row(clues: Sequence[Clue], has_safe: bool, tiles: bytes) -> str:
    why = "Each 1 can give its 2 only one mine, so the two middle tiles are mines"
    if len(clues) == 3:
        why = "Each 1 can give the 2 only one mine, so the 2's outer tiles are mines"
    return f"{_less_known(clues, tiles)}{why}{', and the rest are safe' * has_safe}."


def chain(clues: Sequence[Clue], target: int, is_mine: bool, tiles: bytes) -> str:
    opening = f"If this tile were {'safe' if is_mine else 'a mine'}"
    ending = f"So it is {'a mine' if is_mine else 'safe'}."
    story = _story(clues, {target: not is_mine}, tiles)
    if not 0 < len(story) <= _LONGEST_STORY:
        story = [f"no placing of mines would fit these {counted(len(clues), 'number')}"]
    return f"{opening}, {', '.join(story[:-1])}{', and ' * (len(story) > 1)}{story[-1]}. {ending}"


def mine_count(left: int, numbers: int, tiles: int, is_mine: bool, is_touched: bool) -> str:
    rest = (
        f"{'this tile' if tiles == 1 else 'these tiles'} {(_are_safe, _are_mines)[is_mine](tiles)}"
    )
    if not left:
        return f"Every mine is accounted for, so {rest}."
    if not numbers:
        return f"As many mines are left as covered tiles, so {rest}."
    opening = f"{counted(left, 'mine').capitalize()} {'is' if left == 1 else 'are'} left"
    those = "this number" if numbers == 1 else f"these {counted(numbers, 'number')}"
    them = "it" if left == 1 else "them all"
    if is_mine or is_touched:
        return f"{opening}. That count fits {those} only if {rest}."
    return f"{opening}, and {those} {'needs' if numbers == 1 else 'need'} {them}, so {rest}."


def summary(mines: int) -> str:
    return f"One after another, these numbers show {counted(mines, 'mine')}."


def _less_known(clues: Sequence[Clue], tiles: bytes) -> str:
    if all(clue.need == tiles[clue.tile] for clue in clues):
        return ""
    shown = "-".join(str(tiles[clue.tile]) for clue in clues)
    return f"Less the known mines, this {shown} is a {'-'.join(str(c.need) for c in clues)}. "


def _story(clues: Sequence[Clue], supposed: dict[int, bool], tiles: bytes) -> list[str]:
    """What follows from a supposition, a number at a time, if that is enough to refute it."""
    story: list[str] = []
    waiting = list(clues)
    while waiting:
        for clue in waiting:
            free = clue.unknown - supposed.keys()
            need = clue.need - sum(supposed.get(tile, 0) for tile in clue.unknown)
            name = f"the {'next ' * bool(story)}{tiles[clue.tile]}"
            if not 0 <= need <= len(free):
                return [*story, f"{name} would have {'too many' if need < 0 else 'too few'}"]
            if free and need in (0, len(free)):
                rest = f"would need its {_its(len(free), 'tile', 'other')}"
                story.append(f"{name} {rest if need else 'would be full'}")
                supposed |= dict.fromkeys(free, need > 0)
                waiting.remove(clue)
                break
        else:
            break
    return []
