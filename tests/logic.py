"""Slow and plain solvers to check ours against, and positions to try them on."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np

from bettermines import mine_probabilities
from tests.boards import neighbours, peer_board


def clues_of(view):
    """Each open number, with the set of covered tiles around it."""
    return [
        (int(view[tile]), {near for near in neighbours(view.shape, *tile) if view[near] < 0})
        for tile in np.ndindex(view.shape)
        if view[tile] >= 0
    ]


def brute_force(view, mine_count):
    """Each covered tile's exact chance, by trying every arrangement; None if none fits."""
    covered = [tile for tile in np.ndindex(view.shape) if view[tile] < 0]
    clues = clues_of(view)
    fitting = [
        mines
        for mines in map(set, combinations(covered, mine_count))
        if all(len(around & mines) == number for number, around in clues)
    ]
    if not fitting:
        return None
    return {t: Fraction(sum(t in mines for mines in fitting), len(fitting)) for t in covered}


def _forced(clues):
    """What some clues force, by trying every way to fill their tiles."""
    tiles = sorted(set().union(*(around for _, around in clues)))
    fills = [dict(zip(tiles, bits, strict=True)) for bits in product((0, 1), repeat=len(tiles))]
    fills = [f for f in fills if all(sum(f[t] for t in around) == n for n, around in clues)]
    return {t: fills[0][t] for t in tiles if len({fill[t] for fill in fills}) == 1}


def plain_grade(mines, start):
    """The hardest deduction needed: 1 one number, 2 two, 3 anything. 0 if it takes a guess."""
    numbers, view = np.array(peer_board(mines)), np.full(mines.shape, -1)
    view[start], known, hardest = numbers[start], set(), 1
    while ((view < 0) != mines).any():
        clues = [(n - len(around & known), around - known) for n, around in clues_of(view)]
        clues = [clue for clue in clues if clue[1]]
        found = {t: n > 0 for n, around in clues if n in (0, len(around)) for t in around}
        if not found:
            pairs = (_forced(pair) for pair in combinations(clues, 2) if pair[0][1] & pair[1][1])
            found, hardest = next(filter(None, pairs), {}), max(hardest, 2)
        if not found:
            chances, hardest = brute_force(view, int(mines.sum())), 3
            found = {t: p for t, p in chances.items() if p in (0, 1) and t not in known}
        if not found:
            return 0
        for tile, is_mine in found.items():
            known |= {tile} if is_mine else set()
            view[tile] = -1 if is_mine else numbers[tile]
    return hardest


def played_view(mines, start, share, rng):
    """What a lucky, careful player sees after opening this share of the safe tiles."""
    numbers, view = np.array(peer_board(mines)), np.full(mines.shape, -1, np.int8)
    todo, wanted = [start], share * (~mines).sum()
    while True:
        while todo:
            tile = todo.pop()
            if view[tile] < 0:
                view[tile] = numbers[tile]
                todo += neighbours(view.shape, *tile) if numbers[tile] == 0 else []
        if (view >= 0).sum() >= wanted:
            return view
        chances = np.where((view < 0) & ~mines, mine_probabilities(view, int(mines.sum())), 2)
        best = rng.permutation(np.argwhere(chances == np.nanmin(chances)))
        todo = [tuple(tile) for tile in best[: len(best) // 2 + 1 if chances.min() == 0 else 1]]


def peer_view(view):
    """A view as ms_toollib takes it."""
    return np.where(view < 0, 10, view).tolist()
