import numpy as np
import pytest

from bettermines.game.layout import Layout
from bettermines.game.rules import FirstClick, Rules

MASK = 2**64 - 1


def splitmix(seed):
    while True:
        seed = (seed + 0x9E3779B97F4A7C15) & MASK
        bits = ((seed ^ seed >> 30) * 0xBF58476D1CE4E5B9) & MASK
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & MASK
        yield bits ^ bits >> 31


def test_the_reference_generator_gives_the_published_vector():
    numbers = splitmix(1234567)
    assert [next(numbers) for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


@pytest.mark.parametrize("seed", [0, 1, 1234567, 2**63 - 1, 2**64 - 1])
def test_a_seed_gives_the_board_that_the_specification_says(seed):
    tiles = [t for t in range(480) if abs(t // 30 - 8) > 1 or abs(t % 30 - 15) > 1]
    for i, bits in zip(range(99), splitmix(seed), strict=False):
        j = i + bits % (len(tiles) - i)
        tiles[i], tiles[j] = tiles[j], tiles[i]
    layout = Layout.deal(Rules(16, 30, 99), 8 * 30 + 15, seed)
    assert np.flatnonzero(layout.mines).tolist() == sorted(tiles[:99])


def test_every_allowed_tile_is_as_likely_as_another():
    counts = sum(Layout.deal(Rules(5, 5, 7), 0, seed).mines.astype(int) for seed in range(6000))
    assert not counts[:2, :2].any()
    allowed = counts[counts > 0]
    assert len(allowed) == 21
    assert abs(allowed - 2000).max() < 150  # Four standard deviations.


@pytest.mark.parametrize(
    ("mode", "mines", "start", "seen"),
    [
        (FirstClick.ALWAYS_EMPTY, 7, 5, {"empty"}),
        (FirstClick.ALWAYS_EMPTY, 8, 5, {"number"}),
        (FirstClick.ALWAYS_EMPTY, 12, 0, {"empty"}),
        (FirstClick.ALWAYS_EMPTY, 15, 0, {"number"}),
        (FirstClick.ANY_SAFE, 3, 0, {"empty", "number"}),
        (FirstClick.OFF, 3, 0, {"empty", "number", "mine"}),
    ],
)
def test_what_the_first_click_can_meet(mode, mines, start, seen):
    met = set()
    for seed in range(100):
        layout = Layout.deal(Rules(4, 4, mines, first_click_mode=mode), start, seed)
        assert layout.mines.sum() == mines
        met.add(
            "mine" if layout.mines.flat[start] else "number" if layout.numbers[start] else "empty"
        )
    assert met == seen
