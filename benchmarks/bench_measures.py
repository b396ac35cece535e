"""Board measures through the public functions, beside ms_toollib."""

from statistics import mean

import ms_toollib
import numpy as np

import bettermines
from benchmarks.report import line, seconds_each
from tests.boards import peer_board, random_mines

rng = np.random.default_rng(0)
boards = [random_mines(rng, 16, 30, 99) for _ in range(10_000)]
peer_boards = [peer_board(board) for board in boards]

for name, peer, factor in (("three_bv", ms_toollib.cal_bbbv, 3), ("zini", ms_toollib.cal_zini, 1)):
    function = getattr(bettermines, name)
    assert list(map(function, boards)) == list(map(peer, peer_boards))
    ours, theirs = mean(seconds_each(function, boards)), mean(seconds_each(peer, peer_boards))
    figure = f"{ours * 1e6:.1f} µs, {theirs * 1e6:.1f} µs: {theirs / ours:.1f}x"
    line(f"{name} and {peer.__name__}, Expert", figure, f"{factor}x", theirs / ours >= factor)
