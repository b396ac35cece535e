import random

import pytest

from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.formats import bmrp, catalogue
from bettermines.game.dealing import Board
from bettermines.game.layout import Layout
from bettermines.game.playback import Playback
from bettermines.game.rules import Rules
from bettermines.game.session import Session
from bettermines.stats.measures import measure
from tests.boards import Hand, mines_of, neighbours, session_on


def automated(session, flags=True, chords=True):
    session.automate(0, flags=flags, chords=chords)
    return Hand(session)


def plain_fixpoint(engine, faces, flags, chords):
    """Whole passes over the board, until one changes nothing."""
    rows, cols, _ = engine.rules.size
    numbers, before = engine.layout.numbers, None
    while before != faces:
        before = list(faces)
        for tile in [tile for tile, face in enumerate(before) if face < COVERED]:
            near = [r * cols + c for r, c in neighbours((rows, cols), *divmod(tile, cols))]
            covered = [each for each in near if faces[each] >= COVERED]
            flagged = sum(faces[each] == FLAG for each in near)
            for each in covered:
                if flags and len(covered) == faces[tile]:
                    faces[each] = FLAG
                elif (chords or not faces[tile]) and flagged == faces[tile] and faces[each] != FLAG:
                    faces[each] = numbers[each]
    return faces


@pytest.mark.parametrize("seed", range(30))
def test_it_does_all_that_single_numbers_allow_and_replays_the_same(seed, tmp_path):
    rng = random.Random(seed)
    flags, chords = rng.choice([(True, False), (False, True), (True, True)])
    hand = automated(Session(Rules(12, 14, 34), seed), flags, chords)("Ll", 6, 6)
    engine, clicks, placed = hand.engine, 1, 0
    for tile in rng.sample(range(168), 25):
        if engine.tiles[tile] == COVERED and not engine.is_over:
            is_mine, faces = engine.layout.numbers[tile] == MINE, list(engine.tiles)
            faces[tile] = FLAG if is_mine else engine.layout.numbers[tile]
            hand("Rr" if is_mine else "Ll", *divmod(tile, 14))
            clicks, placed = clicks + 1, placed + is_mine
            assert engine.is_over or list(engine.tiles) == plain_fixpoint(
                engine, faces, flags, chords
            )
    counters = engine.counters
    assert (counters.total_clicks, counters.ce, counters.chords) == (clicks, clicks, 0)
    assert (counters.flags_placed, counters.effective_clicks) == (placed, clicks - placed)
    (tmp_path / "game").write_bytes(bmrp.encode(hand.session.recording()))
    again = Playback(catalogue.read(tmp_path / "game"))
    assert (again.final.tiles, measure(again.final)) == (engine.tiles, measure(engine))
    assert again.final.assisted
    for _ in range(clicks):
        again.step(1)
    assert again.engine.tiles == engine.tiles


def test_boards_that_look_alike_are_treated_alike():
    pictures = {
        automated(session_on(text))("Ll", 0, 0).picture for text in ("...* ....", ".... ...*")
    }
    assert pictures == {"001# 001#"}


def test_a_wrong_flag_loses():
    hand = automated(session_on("...* ...."), flags=False)("Ll", 0, 0)("Rr", 1, 3)
    assert hand.picture == "001X 001W"
    assert hand.engine.counters.failed_chords == 0


def test_it_assists_only_a_game_in_which_it_was_on():
    hand = automated(session_on())
    hand.session.automate(0, flags=False, chords=False)
    assert not hand("Ll", 0, 5).engine.assisted
    hand.session.automate(hand.now, flags=False, chords=True)
    hand.session.automate(hand.now, flags=False, chords=False)
    assert hand.engine.assisted
    assert not automated(session_on(flags=False))("Ll", 0, 5).engine.assisted


def test_a_long_chain_is_worked_off_in_slices():
    session = Session(Rules(150, 150, 2_400), 3)
    hand, slices = automated(session)("Ll", 75, 75), 0
    while session.automation.has_work:
        session.catch_up(hand.now + slices)
        slices += 1
    assert slices > 3
    assert hand.engine.counters.tiles_revealed > 19_000
    assert session.recording().play().tiles == hand.engine.tiles


def test_a_staged_game_shows_what_it_is_given_and_no_more():
    layout = Layout(mines_of("...* ...."))
    shown = bytes([0, 0, 1, FLAG, COVERED, 0, 1, 1])
    session = Session.staged(Rules(2, 4, 1), layout, shown, 50, "drill")
    assert session.board == Board(layout)
    assert (Hand(session).picture, session.engine.mines_left) == ("001F #011", 0)
    assert Hand(session)("Ll", 1, 0).engine.status.value == "Won"
    assert session.engine.elapsed_ms() == 150
