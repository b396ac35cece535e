import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from bettermines.coach.drills.drill import AROUND, Source
from bettermines.coach.drills.generating import generate
from bettermines.coach.drills.planning import plan_round
from bettermines.coach.drills.progress import Progress
from bettermines.coach.drills.rating import DrillRating
from bettermines.coach.drills.record import Answer, answers_in, details_of
from bettermines.coach.drills.stored_position import StoredPosition
from bettermines.coach.reason import Pattern
from bettermines.core.tiles import COVERED
from bettermines.stats.scores import Score
from tests.coach.test_drills import answers, check_drill

START = datetime(2025, 1, 1, 12, tzinfo=UTC)
FIXTURES = Path(__file__).parents[1] / "fixtures"
SECONDS = dict(zip(Pattern, (1.5, 2.5, 3, 3, 3.5, 6, 12, 10), strict=True))
"""What a middling player takes."""


@pytest.fixture(scope="module")
def generated():
    return generate(10, Random(1))


def score(played, day=0.0):
    details = json.loads(json.dumps(details_of(played)))
    return Score("drills", "mix", 0, details, START + timedelta(day), f"round {day}")


def reader(slowness, accuracy):
    def answer(drill, random):
        seconds = SECONDS[drill.pattern] * slowness * random.lognormvariate(0, 0.3)
        return random.random() < accuracy, round(1000 * seconds)

    return answer


def clicker(is_beside_numbers):
    def answer(drill, random):
        tiles = [tile for tile, face in enumerate(drill.shown) if face == COVERED]
        if is_beside_numbers:
            tiles = [t for t in tiles if any(drill.shown[near] < COVERED for near in AROUND[t])]
        return random.choice(tiles) in drill.answers, 400

    return answer


def settled(player, drills):
    """The mean rating over the second half of 3,000 answers."""
    random, rating, totals = Random(0), DrillRating(), []
    for _ in range(300):
        chosen = random.sample(drills, 10)
        rating = rating.after(Answer(d.pattern, *player(d, random), d.source) for d in chosen)
        totals.append(rating.total)
    return mean(totals[150:])


def test_a_worked_example():
    rating = DrillRating().after(answers(Pattern.CHAIN, "++", 4_000))
    assert rating.total == 96  # Each is worth 480 / 2: a quarter of 240, then a fifth of 180.
    assert rating.after(answers(Pattern.CHAIN, "-", 4_000)).total == 40  # A sixth of 336 less.
    assert rating.after(answers(Pattern.ONE_NUMBER, "--")).total == 96


def test_faster_and_surer_players_settle_higher_even_at_ten_of_ten(generated):
    by_speed = [settled(reader(slowness, 1), generated) for slowness in (2, 1, 0.5, 0.25)]
    by_accuracy = [settled(reader(1, accuracy), generated) for accuracy in (0.7, 0.8, 0.9, 1)]
    for ratings in (by_speed, by_accuracy):
        assert all(higher > 1.15 * lower for lower, higher in pairwise(ratings))


def test_neither_the_easiest_pattern_nor_blind_clicks_pay(generated):
    slow_and_shaky = settled(reader(2, 0.85), generated)
    assert settled(lambda *_: (True, 250), generated[:10]) < slow_and_shaky / 2
    assert settled(clicker(False), generated) < slow_and_shaky / 2
    assert settled(clicker(True), generated) < slow_and_shaky


def test_a_mix_gets_harder_as_the_rating_rises(generated):
    shares, random = [], Random(0)
    for total in (0, 700, 1_400):
        progress = Progress.of([])._replace(rating=DrillRating({Pattern.CHAIN: total}))
        plans = [plan_round(generated, None, progress, START, (), random) for _ in range(40)]
        shares.append(mean(d.pattern.rank >= Pattern.TWO_NUMBERS.rank for p in plans for d in p))
    assert shares[0] + 0.1 < shares[1] < shares[2] - 0.1


def test_merged_histories_agree_in_any_order(generated):
    random = Random(0)
    scores = [
        score([Answer.to(d, random.random() < 0.8, 900) for d in random.sample(generated, 10)], day)
        for day in range(20)
    ]
    here, there = Progress.of(scores), Progress.of(scores[1::2] + scores[::2])
    assert (here.ratings, here.schedule.repeats) == (there.ratings, there.schedule.repeats)


def test_a_miss_comes_back_turned_after_growing_waits(generated):
    scores, random, days = [score([Answer.to(generated[30], False, 900)])], Random(0), []
    shown = generated[30].shown
    for day in range(200):
        for hour in (1, 2):
            today = (START + timedelta(day)).date()
            for drill in plan_round([], None, Progress.of(scores), today, (), random):
                assert (drill.key, drill.is_repeat) == (generated[30].key, True)
                assert drill.shown != shown
                days.append(day)
                shown = drill.shown
                scores.append(score([Answer.to(drill, len(days) != 3, 900)], day + hour / 24))
    assert days == [0, 1, 4, 4, 5, 8, 15, 36, 96]  # The third is missed again.
    assert Progress.of(scores).rating.total == 0


def test_a_repeat_answered_on_two_computers_moves_on_once(generated):
    repeat = Answer.to(generated[0]._replace(is_repeat=True), True, 900)
    scores = [score([repeat._replace(is_right=False)]), score([repeat], 0.1), score([repeat], 0.2)]
    assert Progress.of(scores).schedule.due(START + timedelta(1)) == [repeat]


def test_a_round_has_the_latest_four_misses_of_its_pattern(generated):
    progress = Progress.of([score([Answer.to(d, False, 900) for d in generated[10:16]])])
    for only, missed in ((None, generated[12:16]), (Pattern.CHAIN, [])):
        plan = plan_round(generated, only, progress, START, (), Random(0))
        assert {d.key for d in plan if d.is_repeat} == {d.key for d in missed}
        assert len({d.key for d in plan} - {d.key for d in generated[10:12]}) == 10


def test_every_position_is_rebuilt_whole(generated):
    for place, original in enumerate(generated):
        drill = original.turned(place % 8)
        again = StoredPosition.of(drill).as_repeat(drill.pattern, drill.source)
        assert again._replace(why=drill.why, is_repeat=False) == drill
        assert again.why.pattern is drill.pattern
        if place % 5 == 0:
            check_drill(again.turned(place % 7))


def test_both_stored_forms_stay_readable():
    first, second = (json.loads((FIXTURES / f"drill_details_v{n}.json").read_text()) for n in "12")
    assert details_of(answers_in(second)) == second
    old, new = Progress.of([score(answers_in(first))]), Progress.of([score(answers_in(second))])
    assert (old.rating.total, old.schedule.repeats) == (278, {})
    (missed,) = new.schedule.due(START)
    drill = missed.position.as_repeat(missed.pattern, missed.source)
    assert (drill.pattern, drill.source, drill.wants_mine) == (
        Pattern.ONE_TWO_ONE,
        Source.LOSS,
        True,
    )
    check_drill(drill)


@pytest.mark.parametrize("ms", [0, -5, 10**400])
def test_damaged_answers_still_count_and_do_not_come_back(ms):
    positions = [7, {"tiles": "#", "answer": 0}, {"tiles": "#" * 64, "answer": 64}]
    positions += [{"tiles": sign * 64, "answer": 3} for sign in ".F#*"]
    miss = {"pattern": "chain", "right": False, "ms": ms, "source": "loss"}
    details = {"answers": [{**miss, "position": each} for each in positions]}
    progress = Progress.of([score([])._replace(details=details)])
    assert len(progress.rounds[0]) == len(positions)
    assert plan_round([], None, progress, START, (), Random(0)) == []
