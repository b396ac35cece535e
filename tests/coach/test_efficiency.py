"""The extra clicks of a game: worked examples, and every edit replayed by the engine."""

import random

import pytest

from bettermines.coach.efficiency import Cause, analyze_efficiency
from bettermines.coach.efficiency_replay import solution_recording
from bettermines.coach.moves import Act, clicks_of
from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.formats.sets import contents
from bettermines.game.engine import Engine, Status
from bettermines.game.fewest_clicks import fewest_clicks
from bettermines.game.log import Event, Kind
from bettermines.game.rules import Rules
from bettermines.game.session import Session
from tests.boards import Hand, centre, played, session_on


def edited_game(recording, found):
    """Play the clicks with every extra edited out. Returns the engine and how many were made."""
    layout, size = recording.layout, recording.rules.size
    engine, made = Engine(Rules(*size), layout), 0

    def click(button, tiles):
        nonlocal made
        for tile in tiles:
            made += 1
            if button != Kind.RIGHT_DOWN or engine.tiles[tile] == COVERED:
                for kind in (button, button + 1):
                    engine.feed(Event(0, kind, *centre(*divmod(tile, size.cols))))

    extras = {extra.click.event: extra for extra in found.extras + found.even_chords}
    missed = {t for e in found.extras if e.cause is Cause.MISSED_CHORD for t in e.reveals}
    charged = {t for e in extras.values() if e.cause is Cause.COSTLY_CHORD for t in e.flags}
    for each in clicks_of(recording, Engine(recording.rules, layout)):
        extra = extras.get(each.event)
        if extra is None and each.act is Act.FLAG:
            click(Kind.RIGHT_DOWN, {each.tile} - charged)
        elif extra is None and each.act is Act.REVEAL:
            click(Kind.LEFT_DOWN, {each.tile} - missed)
        elif extra is None:
            click(Kind.MIDDLE_DOWN, [each.tile])
        elif extra.cause is Cause.COSTLY_CHORD:
            click(Kind.LEFT_DOWN, extra.reveals)
        elif extra.cause is Cause.MISSED_CHORD:
            click(Kind.RIGHT_DOWN, extra.flags)
            click(Kind.MIDDLE_DOWN, [extra.tile])
    return engine, made


def found_in(hand):
    """Each extra as (cause, tile, cost)."""
    found = analyze_efficiency(hand.session.recording())
    cols = hand.engine.rules.cols
    return [(extra.cause, divmod(extra.tile, cols), extra.cost) for extra in found.extras]


# CORNER has a 3BV of 6, and takes 4 clicks:
#   1 1 1 0     the opening at the right shows the third column;
#   1 * 1 0     (0, 0), (0, 1), (1, 0), (2, 0) and (2, 1) are left.
#   1 1 1 0
CORNER = ".... .*.. ...."
# The same mine, with two more rows of opening below it: only (0, 0), (0, 1) and (1, 0) are left.
NOOK = ".... .*.. .... ...."


def test_a_flag_that_no_chord_used_and_each_click_spent_on_a_wrong_one():
    hand = Hand(session_on(NOOK))("Ll", 3, 3)("RrRr", 0, 0)("Ll", 0, 1)("Ll", 1, 0)
    hand("Rr", 1, 1)("Ll", 0, 0)
    unused = Cause.UNUSED_FLAG
    assert found_in(hand) == [(unused, (0, 0), 1), (unused, (0, 0), 1), (unused, (1, 1), 1)]


def test_a_flag_and_a_chord_for_one_tile_cost_one_more_than_a_click():
    hand = Hand(session_on(NOOK))("Ll", 3, 3)("Ll", 1, 0)("Ll", 0, 0)("Rr", 1, 1)("Mm", 0, 2)
    (extra,) = analyze_efficiency(hand.session.recording()).extras
    assert (extra.cause, extra.cost, extra.flags, extra.reveals) == (
        (Cause.COSTLY_CHORD, 1, (5,), (1,))
    )


def test_chords_that_share_a_flag_and_only_break_even_do_not_pay_for_it():
    hand = Hand(session_on(NOOK))("Ll", 3, 3)("Rr", 1, 1)("Mm", 0, 2)("Mm", 2, 0)("Ll", 0, 0)
    assert found_in(hand) == [(Cause.COSTLY_CHORD, (0, 2), 1)]


def test_a_chord_that_pays_is_no_extra_and_neither_is_its_flag():
    hand = Hand(session_on(CORNER))("Ll", 0, 3)("Ll", 1, 0)("Rr", 1, 1)("Mm", 1, 0)
    assert (hand.engine.status, found_in(hand)) == (Status.WON, [])


def test_a_number_beside_an_opening_solves_no_3bv_unless_a_chord_needs_it():
    hand = Hand(session_on(CORNER))("Ll", 1, 2)("Ll", 0, 3)
    assert found_in(hand("Ll", 1, 0)("Rr", 1, 1)("Mm", 1, 0)) == [(Cause.NO_3BV, (1, 2), 1)]
    hand = Hand(session_on(CORNER))("Ll", 1, 2)("Rr", 1, 1)("Mm", 1, 2)("Ll", 1, 0)("Mm", 1, 0)
    assert (hand.engine.status, found_in(hand)) == (Status.WON, [])


def test_clicks_that_did_nothing():
    hand = Hand(session_on(CORNER))("LlLl", 0, 3)("Mm", 1, 2)("Ll", 1, 0)("RrLl", 1, 1)("Mm", 1, 0)
    assert found_in(hand) == [(Cause.NOTHING, tile, 1) for tile in ((0, 3), (1, 2), (1, 1))]


def test_a_missed_chord_is_charged_and_its_flag_is_not():
    hand = Hand(session_on(CORNER))("Ll", 0, 3)("Rr", 1, 1)("Ll", 1, 0)
    for tile in ((0, 0), (0, 1), (2, 0), (2, 1)):
        hand("Ll", *tile)
    assert found_in(hand) == [(Cause.MISSED_CHORD, (1, 0), 3)]


def test_a_chord_is_missed_only_once_it_is_provably_safe():
    """The 1 in the middle would open five tiles, but the flag beside it is only a guess."""
    hand = Hand(session_on("*.... ....* ..... .*.*."))("Ll", 1, 1)("Rr", 0, 0)
    for tile in ((1, 0), (0, 1), (2, 1), (2, 0)):
        hand("Ll", *tile)
    hand.send(Kind.ABANDON)
    assert Cause.MISSED_CHORD not in [cause for cause, _tile, _cost in found_in(hand)]


def test_a_game_without_flags_misses_no_chord_and_its_3bv_is_what_is_left():
    hand = Hand(session_on(CORNER))("Ll", 0, 3)
    for tile in ((1, 0), (0, 0), (0, 1), (2, 0), (2, 1)):
        hand("Ll", *tile)
    found = analyze_efficiency(hand.session.recording())
    assert (found.extras, found.is_no_flag, found.left_over(4)) == ([], True, 2)


@pytest.mark.parametrize("is_lost", [False, True])
def test_an_unfinished_game_is_not_blamed_for_its_last_click_or_a_flag_still_of_use(is_lost):
    hand = Hand(session_on("*..... ..*... ...... ....*."))("LlLl", 0, 5)("Rr", 1, 2)
    hand("Ll", 0, 0) if is_lost else hand.send(Kind.ABANDON)
    found = analyze_efficiency(hand.session.recording())
    assert found_in(hand) == [(Cause.NOTHING, (0, 5), 1)]
    assert (found.clicks, found.left_over(4)) == (3 + is_lost, None)


def test_automation_uses_the_players_flags_and_forbids_a_comparison():
    hand = Hand(session_on(CORNER))("Ll", 0, 3)("Ll", 1, 0)("Rr", 1, 1)
    hand.send(Kind.AUTO_CHORD, 4)
    found = analyze_efficiency(hand.session.recording())
    assert (hand.engine.status, found.extras, found.left_over(4)) == (Status.WON, [], None)


def careless_game(seed):
    """A win with chords wherever they happen to work, wrong flags and clicks on anything."""
    rng = random.Random(seed)
    hand = Hand(Session(Rules(8, 9, 14, question_marks=seed % 3 == 0), seed))("Ll", 4, 4)
    engine, size = hand.engine, hand.engine.rules.size
    while not engine.is_over:
        tile = rng.randrange(size.tiles)
        numbers, face = engine.layout.numbers, engine.tiles[tile]
        if face < COVERED:
            is_safe = all(numbers[t] != MINE for t in engine.chord_targets(tile))
            buttons = "Mm" if is_safe and engine.chord_targets(tile) else "Ll" * (seed % 2)
        elif numbers[tile] == MINE:
            buttons = "Rr" if rng.random() < (0.05 if face == FLAG else 0.7) else ""
        else:
            buttons = "Rr" if face == FLAG or rng.random() < 0.05 else "Ll" * (rng.random() < 0.3)
        hand(buttons, *divmod(tile, size.cols))
    return hand.session.recording()


def check_edits(recording):
    found = analyze_efficiency(recording)
    engine, made = edited_game(recording, found)
    assert found.clicks == recording.play().counters.total_clicks
    assert (engine.status, made) == (Status.WON, found.clicks - found.costs().total())
    assert all(extra.cost > 0 for extra in found.extras)
    moves, is_proven = fewest_clicks(recording.layout.mines)
    assert found.left_over(len(moves)) >= 0 or not is_proven
    return found


def test_all_the_edits_together_still_win_in_that_many_fewer_clicks():
    causes = {cause for seed in range(60) for cause in check_edits(careless_game(seed)).costs()}
    assert causes == set(Cause)


def test_so_they_do_in_real_games(replays):
    games = [contents.read_one(path) for path in sorted(replays.glob("avf/*.avf"))[::2]]
    wins = [game for game in games if game.play().status is Status.WON]
    assert len([check_edits(game) for game in wins]) > 3


def test_the_fewest_clicks_replay_as_a_win_with_no_extra_click():
    for seed in range(20):
        game = played(seed, "Lost", Rules(9, 12, 20, flags=False))[0]
        moves, is_proven = fewest_clicks(game.layout.mines)
        replay = solution_recording(game, moves)
        engine = replay.play()
        assert (engine.status, engine.counters.total_clicks) == (Status.WON, len(moves))
        assert (replay.start, is_proven) == (game.start, True)
        assert analyze_efficiency(replay).extras == []
        assert 200 < engine.elapsed_ms() / len(moves) < 700
