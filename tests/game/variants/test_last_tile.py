from collections import Counter
from random import Random

import pytest

from bettermines.core.tiles import COVERED
from bettermines.game.variants.last_tile import SIDES, make_puzzle
from tests.boards import neighbours

every_kind = pytest.mark.parametrize(
    ("side", "hard"), [(side, hard) for side in SIDES for hard in (False, True)]
)


def around(side, tile):
    return {r * side + c for r, c in neighbours((side, side), *divmod(tile, side))}


def read(side, shown):
    """The covered tiles, and each number with the covered tiles that it touches."""
    covered = {tile for tile, face in enumerate(shown) if face == COVERED}
    clues = [(n, around(side, tile) & covered) for tile, n in enumerate(shown) if n < COVERED]
    return covered, clues


def all_layouts(covered, clues):
    """Every set of mines that fits the numbers, of whatever size."""
    layouts, decided = [set()], set()
    for tile in sorted(covered):
        decided.add(tile)
        near = [(n, tiles, len(tiles - decided)) for n, tiles in clues if tile in tiles]
        layouts = [
            mines
            for before in layouts
            for mines in (before, before | {tile})
            if all(0 <= n - len(tiles & mines) <= left for n, tiles, left in near)
        ]
    return layouts


def one_number_at_a_time(clues):
    mines, safe, known = set(), set(), -1
    while known != len(mines | safe):
        known = len(mines | safe)
        for number, tiles in clues:
            if len(tiles - safe) == number:
                mines |= tiles - safe
            if len(tiles & mines) == number:
                safe |= tiles - mines
    return mines, safe


class Steered(Random):
    """Its next choice can be set."""

    next_choice = None

    def choice(self, items):
        chosen, self.next_choice = self.next_choice, None
        return super().choice(items) if chosen is None else chosen


@every_kind
def test_every_place_gets_a_board_whose_numbers_prove_it_safe(side, hard):
    random = Steered(side)
    for place in [*range(side * side)] * 2:
        random.next_choice = place
        puzzle = make_puzzle(side, hard, random)
        covered, clues = read(side, puzzle.shown)
        mines = {tile for tile, is_mine in enumerate(puzzle.mines) if is_mine}
        assert covered - mines == {place} == {puzzle.answer}
        assert all_layouts(covered, clues) == [mines]
        assert set(puzzle.clues) == around(side, place) - covered
        assert len(covered) >= 8
        assert all(number or not tiles for number, tiles in clues)  # No zero that did not flood.
        found_mines, found_safe = one_number_at_a_time(clues)
        if hard:
            assert not found_safe
            assert len(covered - found_mines) > 1  # Nor does the mine count finish the job.
        else:
            assert found_safe == {place}


@pytest.mark.parametrize("hard", [False, True])
def test_neither_its_place_nor_its_looks_betray_the_answer(hard):
    random, places, lucky = Random(7), Counter(), 0
    for _ in range(1500):
        puzzle = make_puzzle(5, hard, random)
        places[puzzle.answer] += 1
        covered, _ = read(5, puzzle.shown)
        most_open = max(sorted(covered), key=lambda tile: len(around(5, tile) - covered))
        lucky += most_open == puzzle.answer
    # 51.2 is the 99.9th percentile of chi-squared with 24 degrees of freedom.
    assert sum((places[tile] - 60) ** 2 / 60 for tile in range(25)) < 51.2
    assert lucky < 1500 / 8


def test_a_size_without_a_preset_is_refused():
    with pytest.raises(ValueError, match="not 7"):
        make_puzzle(7, False, Random(0))
