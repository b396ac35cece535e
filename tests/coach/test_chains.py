"""Each step of a chain is checked by a plain search that shares nothing with the coach."""

import math
import re
from functools import cache

import numpy as np

from bettermines.coach import chain_wording, refutation
from bettermines.coach.hint import explain
from bettermines.coach.position import Clue, VisiblePosition
from bettermines.coach.reason import Pattern
from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.rules import Size
from tests.boards import peer_board, random_mines
from tests.coach.checking import check_chain, sums_of
from tests.pseudo_locale import is_unmarked


def scattered(seed):
    """Numbers opened at random make far harder chains than play does."""
    rng, size = np.random.default_rng(seed), Size(7, 7, 14)
    mines = random_mines(rng, *size)
    is_open = ~mines & (rng.random(mines.shape) < 0.5)
    tiles = np.where(is_open, peer_board(mines), COVERED).astype(np.uint8).ravel()
    tiles[(VisiblePosition(tiles.tobytes(), size).chances == 1) & (rng.random(49) < 0.5)] = FLAG
    return VisiblePosition(tiles.tobytes(), size)


def chains(seeds):
    for position in map(scattered, seeds):
        for tile in np.flatnonzero(position.covered & (position.chances % 1 == 0)).tolist()[::2]:
            if (reason := explain(position, tile).steps[-1]).pattern is Pattern.CHAIN:
                yield position, reason


@cache
def many_chains():
    return list(chains(range(200)))


def test_each_step_follows_from_those_before_and_the_last_is_a_contradiction():
    for position, reason in many_chains():
        check_chain(position, reason)
    steps = [step for _, reason in many_chains() for step in reason.chain]
    assert len(many_chains()) > 150
    assert {len(step.numbers) for step in steps} == {0, 1, 2, 3}


def test_cases_stand_in_where_numbers_may_not_be_compared(monkeypatch):
    """Boards hardly ever need cases, so this leaves the search only single numbers."""
    comparisons = refutation._comparisons

    def singles(clues):
        return (each for each in comparisons(clues) if not (each.givers and each.takers))

    monkeypatch.setattr(refutation, "_comparisons", singles)
    cases = set()
    for position, reason in many_chains():
        found = explain(position, min(reason.safe | reason.mines)).steps[-1]
        check_chain(position, found)
        cases.add(sum("two cases" in step.text for step in found.chain))
    assert cases >= {0, 1, 2}


def test_no_order_of_single_numbers_is_shorter():
    for position, reason in many_chains():
        sums = sums_of(position, reason.numbers)
        start = dict.fromkeys(reason.given | reason.safe, 1) | dict.fromkeys(reason.mines, 0)
        fewest = fewest_single_steps(sums, start)
        assert len(reason.chain[1:]) <= fewest


def fewest_single_steps(sums, known):
    found = math.inf
    for tiles, wanted in sums:
        free = [tile for tile in tiles if tile not in known]
        need = wanted - sum(known.get(tile, 0) for tile in tiles)
        if not 0 <= need <= len(free):
            return 1
        if free and need in (0, len(free)):
            found = min(found, 1 + fewest_single_steps(sums, known | dict.fromkeys(free, need > 0)))
    return found


def test_sentences_are_short_and_name_the_ringed_numbers():
    for position, reason in many_chains():
        for step in reason.chain:
            assert len(step.text) <= 170
            names = set(re.findall(r"(?:[Tt]he|[Tt]his) ((?:\w+ )?\d)", step.text))
            shown = sorted(position.tiles[number] for number in step.numbers)
            if not step.text.startswith("The shared"):
                assert sorted(int(name[-1]) for name in names) == shown, step.text
            assert not re.search(r"(only|need|other) 0", step.text)


def test_every_step_is_translated(pseudo_locale):
    texts = {step.text for _, reason in chains(range(40)) for step in reason.chain}
    assert texts
    assert not [text for text in texts if is_unmarked(text) or "{" in text]


def told(target, *sums):
    """For numbers in a row, each given as its value and its tiles, with a safe target."""
    clues = [Clue(place, need, frozenset(tiles)) for place, (need, tiles) in enumerate(sums)]
    steps = chain_wording.steps(clues, target, False, bytes(need for need, _ in sums), 99)
    return [step.text for step in steps[1:]]


def test_a_chain_is_told_a_number_at_a_time():
    assert told(3, (1, {3, 4}), (2, {4, 5, 6}), (1, {5, 6})) == [
        "This 1 would need no more mines, so its other tile would be safe.",
        "This 2 would have only two tiles left, which would be mines.",
        "But then this 1 would have too many mines.",
    ]


def test_it_counts_where_no_number_or_pair_says_anything():
    assert told(0, (4, range(8)), (2, {1, 2, 3}), (2, {4, 5, 6})) == [
        "The left 2 and the right 2 would need four more mines between them, all beside the 4. "
        "But then the 4 would have too many mines."
    ]


def test_a_step_that_leads_nowhere_is_left_out():
    sums = (1, {3, 4}), (2, {4, 5, 6}), (1, {5, 6})
    assert told(3, (1, {3, 20, 21}), (1, {20, 22}), *sums) == told(3, *sums)


def test_an_odd_ring_of_ones_takes_cases():
    ring = [(1, {tile, tile % 5 + 1}) for tile in range(2, 6)]
    steps = told(0, (2, {0, 1, 2}), *ring)
    assert steps[0].startswith("Now there are two cases.")
    assert sum(step.startswith("That case fails") for step in steps) == 1
    assert sum("But then" in step for step in steps) == 2


def test_past_the_bound_of_work_a_chain_still_has_its_summary(monkeypatch):
    position, reason = many_chains()[0]
    monkeypatch.setattr(refutation, "_MOST_WORK", 0)
    found = explain(position, min(reason.safe | reason.mines)).steps[-1]
    assert (found.chain, "no placing of mines" in found.text) == ((), True)
