import itertools
import json
import re
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random

import numpy as np
import pytest

from bettermines import paths
from bettermines.coach.drills.cropping import crop, drills_of, examples_of
from bettermines.coach.drills.drill import SIDE, Source
from bettermines.coach.drills.generating import generate
from bettermines.coach.drills.planning import plan_round
from bettermines.coach.drills.progress import Progress
from bettermines.coach.drills.rating import DrillRating
from bettermines.coach.drills.record import (
    Answer,
    Performance,
    answers_in,
    change_at,
    details_of,
)
from bettermines.coach.hint import Hint
from bettermines.coach.position import VisiblePosition
from bettermines.coach.reason import Pattern
from bettermines.core.tiles import COVERED, FLAG
from bettermines.game.rules import EXPERT, Size
from bettermines.stats.measures import measure
from bettermines.storage.history import drills, rows
from bettermines.storage.history.store import History
from tests.boards import Hand, neighbours, peer_board, session_on
from tests.coach.checking import can_fit, check, hinted_game
from tests.databases import execute
from tests.histories import analyse_all

_NEEDS = {
    Pattern.ONE_ONE: [1, 1],
    Pattern.ONE_TWO: [1, 2],
    Pattern.ONE_TWO_ONE: [1, 2, 1],
    Pattern.ONE_TWO_TWO_ONE: [1, 2, 2, 1],
}
# The flood stops at the third row, which shows 1 1 2 1 2 1 2 1 1 under the mines.
WALL = ".*.....*. .*.*.*.*. " + "......... " * 7


@pytest.fixture(scope="module")
def generated():
    return generate(10, Random(1))


def sums_of(shown):
    """For each number, its unflagged covered tiles and the mines among them."""
    sums = {}
    for tile, face in enumerate(shown):
        near = [r * SIDE + c for r, c in neighbours((SIDE, SIDE), *divmod(tile, SIDE))]
        if face < COVERED and (free := [t for t in near if shown[t] == COVERED]):
            sums[tile] = free, face - sum(shown[t] == FLAG for t in near)
    return sums


def proved(sums, tiles, total=None):
    return tuple({t for t in tiles if not can_fit(sums, {t: v}, total)} for v in (1, 0))


def settles(*sums):
    return any(proved(sums, {tile for tiles, _ in sums for tile in tiles}))


def check_drill(drill):
    mines = np.frombuffer(drill.mines, np.bool_).reshape(SIDE, SIDE)
    for face, truth in zip(drill.shown, np.ravel(peer_board(mines)), strict=True):
        assert face in (COVERED, FLAG if truth < 0 else truth)
    sums = sums_of(drill.shown)
    covered = [tile for tile, face in enumerate(drill.shown) if face == COVERED]
    total = None
    if drill.pattern is Pattern.MINE_COUNT:
        assert not proved(list(sums.values()), covered)[0]
        total = drill.mines_left, len(covered)
        assert drill.mines_left == mines.flat[covered].sum()
    assert proved(list(sums.values()), covered, total) == (drill.safe, drill.mined)
    assert 0 < len(drill.answers) <= len(covered) / 2
    last = drill.why.steps[-1]
    assert drill.answers & (last.mines if drill.wants_mine else last.safe)
    check(VisiblePosition(drill.shown, Size(SIDE, SIDE, int(mines.sum()))), drill.why.steps, mines)
    assert drill.why.pattern is drill.pattern
    if drill.pattern is not Pattern.ONE_NUMBER:
        assert not any(map(settles, sums.values()))
        check_pairs(drill, sums)


def check_pairs(drill, sums):
    pairs = [
        (a, b)
        for a, b in itertools.combinations(sums, 2)
        if set(sums[a][0]) & set(sums[b][0]) and settles(sums[a], sums[b])
    ]
    assert bool(pairs) == (drill.pattern.rank < Pattern.CHAIN.rank)
    named = [sorted((sums[a][1], sums[b][1])) for a, b in pairs if b - a in (1, SIDE)]
    assert ([1, 1] in named) == (drill.pattern is Pattern.ONE_ONE)
    assert drill.pattern is not Pattern.TWO_NUMBERS or [1, 2] not in named
    if drill.pattern in _NEEDS:
        assert [sums[n][1] for n in drill.why.steps[0].numbers] == _NEEDS[drill.pattern]


def test_generated_positions_are_true_and_need_their_pattern(generated):
    assert Counter(drill.pattern for drill in generated) == dict.fromkeys(Pattern, 10)
    for place, drill in enumerate(generated):
        for turn in range(8) if place % 10 < 2 else [place % 8]:
            check_drill(drill.turned(turn))


def test_the_eight_turns_are_those_of_a_square(generated):
    square = np.frombuffer(generated[0].shown, np.uint8).reshape(SIDE, SIDE)
    images = {np.rot90(side, n).tobytes() for side in (square, square.T) for n in range(4)}
    turns = [generated[0].turned(turn) for turn in range(8)]
    assert {turn.shown for turn in turns} == images
    assert len({turn.key for turn in turns}) == 1


def test_a_crop_keeps_the_deduction():
    tried, kept = Counter(), Counter()
    for seed in range(4):
        for place, (position, _, why, mines) in enumerate(hinted_game(EXPERT, seed, seed % 2)):
            if why.pattern is Pattern.ONE_NUMBER and place % 12:
                continue
            tried[why.pattern] += 1
            if drill := crop(position, mines.tobytes(), why, Source.LOSS, Random(0)):
                kept[drill.pattern] += 1
                assert drill.pattern is why.pattern
                check_drill(drill.turned(place % 8))
    assert len(kept) >= 4
    assert kept.total() > 0.8 * tried.total()


def lost_game(waited_ms=1_000):
    hand = Hand(session_on(WALL))("Ll", 8, 4)
    hand.now += waited_ms
    hand("Ll", 1, 3)
    return hand.session.recording(), measure(hand.engine)


def test_a_loss_and_a_hesitation_each_give_a_position():
    assert [d.source for d in drills_of(lost_game()[0], Random(0))] == [Source.LOSS]
    hand = Hand(session_on(WALL))("Ll", 8, 4)("RrRr", 0, 0)
    hand.now += 5_000
    drills = drills_of(hand("Ll", 1, 2)("Ll", 1, 3).session.recording(), Random(0))
    assert drills[-1].source is Source.HESITATION
    for drill, turn in itertools.product(drills, range(8)):
        check_drill(drill.turned(turn))


def store(data_dir, *origins):
    data_dir.mkdir(exist_ok=True)
    with closing(History(paths.database_file(data_dir))) as history:
        for origin in origins:
            recording, measures = lost_game()
            history.add(rows.to_row(recording._replace(origin=origin), measures))


def test_only_the_players_own_games_are_used(tmp_path, monkeypatch):
    monkeypatch.setattr(drills, "_MAX_SECONDS", 1e9)
    store(tmp_path, "imported", "seeded", "lab")
    assert drills.own_drills(tmp_path, Random(0)) == []
    store(tmp_path, "fresh", "daily", "fresh")
    execute(paths.database_file(tmp_path), "UPDATE games SET log = x'ff' WHERE id = 6")
    assert len(drills.own_drills(tmp_path, Random(0))) == 2


def test_own_imports_are_used_and_no_number_of_other_peoples_hides_them(tmp_path, monkeypatch):
    monkeypatch.setattr(drills, "_MAX_SECONDS", 1e9)
    monkeypatch.setattr(
        drills, "_LATEST_GAMES", drills._LATEST_GAMES.replace("LIMIT 5000", "LIMIT 2")
    )
    with closing(History(paths.database_file(tmp_path))) as history:
        for day, player in enumerate(["Me", "Other", "Other", "Other"]):
            recording, measures = lost_game()
            when = recording.started_at + timedelta(days=day)
            recording = recording._replace(origin="imported", player=player, started_at=when)
            history.add_imported([(rows.to_row(recording, measures), None)])
        for is_mine in (True, False):
            history.claim({"Me": is_mine})
            assert len(drills.own_drills(tmp_path, Random(0))) == is_mine


def test_examples_of_one_pattern_come_from_slow_moves():
    hand = Hand(session_on(WALL))("Ll", 8, 4)("RrRr", 0, 0)("Rr", 1, 1)
    hand.now += 5_000
    recording = hand("Ll", 1, 2).session.recording()
    found = {pattern: examples_of(recording, pattern, Random(0)) for pattern in Pattern}
    ((drill,),) = filter(None, found.values())
    assert (drill.source, found[drill.pattern]) == (Source.HESITATION, [drill])
    check_drill(drill)


def test_analyses_say_which_games_to_search_for_a_pattern(tmp_path, monkeypatch):
    store(tmp_path, "fresh")
    monkeypatch.setattr(drills, "examples_of", lambda *_: ["searched"])
    assert drills.own_drills(tmp_path, Random(0), Pattern.MINE_COUNT)
    analyse_all(tmp_path)
    searched = [each for each in Pattern if drills.own_drills(tmp_path, Random(0), each)]
    assert searched == [Pattern.ONE_TWO_ONE]  # It was lost on the mine of a 1-2-1.


def test_a_long_history_is_read_only_so_far(tmp_path, monkeypatch):
    store(tmp_path, *["fresh"] * 70)
    monkeypatch.setattr(drills, "drills_of", lambda recording, *_: [recording.uuid])
    monkeypatch.setattr(drills, "_MAX_SECONDS", 1e9)
    assert len(drills.own_drills(tmp_path, Random(0))) == 60


def test_a_damaged_history_leaves_generated_positions(tmp_path):
    paths.database_file(tmp_path).write_bytes(b"not a database" * 100)
    own, generated, trouble = drills.all_positions(tmp_path, 0)
    assert (own, len(generated)) == ([], 80)
    assert "stats.db" in trouble


def answers(pattern, rights, ms=1_000):
    return [Answer(pattern, sign == "+", ms, Source.GENERATED) for sign in rights]


def planned(stock, only, past, seen, random):
    even = DrillRating({Pattern.CHAIN: 700})  # It leans to neither the easy nor the hard.
    progress = Progress.of([])._replace(rounds=past, rating=even)
    return plan_round(stock, only, progress, date(2025, 1, 1), seen, random)


def test_a_round_has_none_twice_and_favours_weak_patterns(generated):
    past = [answers(p, "-+--" * 3 if p is Pattern.CHAIN else "+" * 12) for p in Pattern]
    stock, random, counts = generated + [d.turned(3) for d in generated], Random(0), Counter()
    for _ in range(30):
        plan = planned(stock, None, past, (), random)
        assert len({drill.key for drill in plan}) == 10
        counts.update(drill.pattern for drill in plan)
    (first, most), (_, next_most) = counts.most_common(2)
    assert first is Pattern.CHAIN
    assert most > 2 * next_most
    assert len(counts) == len(Pattern)
    one = planned(stock, Pattern.ONE_TWO, past, {drill.key for drill in stock}, random)
    assert [drill.pattern for drill in one] == [Pattern.ONE_TWO] * 10


def test_own_positions_come_first_until_they_have_been_seen(generated):
    own = [drill._replace(source=Source.LOSS) for drill in generated[::10]]
    for seen, count in (([], 6), (own[:6], 2), (own, 0)):
        plan = planned(generated + own, None, [], {drill.key for drill in seen}, Random(0))
        assert sum(drill.source is Source.LOSS for drill in plan) == count


def test_the_change_is_between_whole_rounds():
    pattern = Pattern.ONE_ONE
    first, second = answers(pattern, "+--+", 4_000), answers(pattern, "+++-", 2_000)
    assert change_at(pattern, [first + second]) is None
    assert change_at(pattern, [first, second[:2]]) is None
    rounds = [first, second[:2], answers(Pattern.CHAIN, "--"), second[2:]]
    assert change_at(pattern, rounds) == (Performance(4, 2, 4_000), Performance(4, 3, 2_000))


def test_stored_answers_stay_readable():
    sample = json.loads((Path(__file__).parents[1] / "fixtures/drill_details_v1.json").read_text())
    assert details_of(answers_in(sample)) == sample
    stored = {"pattern": "1-2-1", "right": True, "ms": 1830, "source": "hesitation"}
    answer = Answer(Pattern.ONE_TWO_ONE, True, 1830, Source.HESITATION)
    assert details_of([answer]) == {"answers": [stored]}
    strange = [{**stored, "pattern": "new"}, {**stored, "ms": float("inf")}, {}, 7, None]
    assert answers_in({"answers": [*strange, stored]}) == [answer]
    assert answers_in({"answers": 3}) == answers_in({}) == []


def test_turning_a_drill_keeps_what_chooses_its_lesson(generated):
    drill = generated[0]
    steps = tuple(step._replace(is_one_at_a_time=True) for step in drill.why.steps)
    turned = drill._replace(why=drill.why._replace(steps=steps)).turned(3)
    assert all(step.is_one_at_a_time for step in turned.why.steps)


def test_a_turned_drill_names_its_numbers_where_they_now_are(generated):
    swapped = {"left": "right", "right": "left"}
    mirrored = 0
    for drill in generated:
        assert drill.turned(0).why == Hint(drill.why.steps)
        for before, after in zip(drill.why.steps, drill.turned(2).why.steps, strict=True):
            if len(before.numbers) == 2 or before.pattern is Pattern.CHAIN:
                texts = [" ".join(s.text for s in (step, *step.chain)) for step in (before, after)]
                places = [re.findall(r"(left|right) \d", text) for text in texts]
                assert sorted(map(swapped.get, places[0])) == sorted(places[1])
                mirrored += bool(places[0])
    assert mirrored
