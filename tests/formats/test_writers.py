"""What we write, read by ms_toollib and by our own readers."""

import json
import random
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

from bettermines.core.tiles import COVERED, FLAG, MINE
from bettermines.formats import catalogue
from bettermines.formats.errors import FormatError
from bettermines.game.layout import Layout
from bettermines.game.log import UNIT, Kind
from bettermines.game.rules import Rules
from bettermines.game.session import Session
from tests.boards import Hand, played, session_on
from tests.formats import made

GOLDEN = Path(__file__).parents[1] / "fixtures" / "replays"
ODD = "Rr RrRr Mm LRlr RLrl RLlLlr LRrRrl Sl SRrl LMml MRmr MLlm L R l r M"


def rewritten(content, suffix):
    return catalogue.decode(catalogue.encode(content, Path(f"x{suffix}")), datetime.now(UTC))


def summary(recording):
    game = recording.play()
    return game.status, game.elapsed_ms(), game.counters.total_clicks, recording.layout.pack()


def unruly_game(seed):
    """Every way to click, also off the board, before the start and across a pause."""
    rng = random.Random(seed)
    switches = {name: rng.random() < 0.6 for name in ("chord_left_click", "question_marks")}
    hand = Hand(Session(Rules(7, 11, 11, flags=seed % 7 > 0, **switches), seed))
    engine = hand.engine
    hand.send(Kind.TILE_SIZE, rng.choice((12, 28, 45)) * UNIT)
    for turn in range(400):
        hand.step_ms = rng.choice((0, 7, 90, 300, 70_000 * (turn == 9)))
        tile, roll = rng.randrange(77), rng.random()
        is_mine = engine.layout is not None and engine.layout.numbers[tile] == MINE
        if roll < 0.05:
            hand.send(rng.choice((Kind.CANCEL, Kind.PAUSE)))
            hand.send(Kind.RESUME)
        elif roll < 0.1:
            hand.send(Kind.MARK_MODE, rng.random() < 0.3)
        elif roll < 0.15:
            hand(rng.choice(["Ll", *ODD.split()]), rng.choice((-1, 3)), rng.choice((-2, 11)))
        elif is_mine and seed % 3:
            hand.send(Kind.CANCEL)
            hand("-Rr" * (engine.tiles[tile] != FLAG), *divmod(tile, 11))
        elif roll < 0.6 or (engine.tiles[tile] < COVERED and roll < 0.8):
            hand("-Ll", *divmod(tile, 11))
        else:
            hand(rng.choice(ODD.split()), *divmod(tile, 11))
    for tile in range(77 * (seed % 2)):
        hand.send(Kind.CANCEL)
        hand.send(Kind.MARK_MODE, 0)
        if engine.layout.numbers[tile] != MINE and engine.tiles[tile] >= COVERED:
            hand("Rr" * (engine.tiles[tile] == FLAG) + "Ll", *divmod(tile, 11))
    hand.send(Kind.ABANDON)
    return hand.session.recording()


def expressible(seeds):
    for seed in seeds:
        recording = unruly_game(seed)
        try:
            yield seed, recording, catalogue.encode(recording, Path("x.evf"))
        except FormatError as error:
            assert recording.rules.question_marks, error  # noqa: PT017


def check_with_peer(recording, data, path):
    ms_toollib = pytest.importorskip("ms_toollib", exc_type=ImportError)
    path.write_bytes(data)
    video, game = ms_toollib.EvfVideo(str(path)), recording.play()
    video.parse()
    video.analyse()
    video.current_time = 1e9
    assert (np.array(video.board) < 0).tolist() == recording.layout.mines.tolist()
    theirs = video.is_completed, video.rtime_ms, video.cl
    assert theirs == (game.status.value == "Won", game.elapsed_ms(), game.counters.total_clicks)


def test_ms_toollib_reads_our_evf_as_the_same_game(tmp_path):
    results = []
    for seed, recording, data in expressible(range(80)):
        check_with_peer(recording, data, tmp_path / f"{seed}.evf")
        results.append(recording.play().status.value)
    assert min(map(results.count, ("Won", "Lost", "Abandoned"))) >= 3
    assert len(results) > 70


@pytest.mark.parametrize("suffix", [".evf", ".RAWVF"])
def test_our_readers_get_the_same_game_back(suffix):
    for seed, recording, _ in expressible(range(40)):
        assert summary(rewritten(recording, suffix)) == summary(recording), seed


def test_real_games_come_through_whole(replays, tmp_path):
    names = list(json.loads((replays / "expected.json").read_bytes()))
    for name in [name for name in names if name[:3] != "abf" and "cus-00" not in name]:
        recording = catalogue.read(replays / name)
        for suffix in (".evf", ".rawvf"):
            again = rewritten(recording, suffix)
            assert (summary(again), again.player) == (summary(recording), recording.player), name
            assert abs(again.started_at - recording.started_at).total_seconds() < 1
        # RAWVF has whole pixels of 16 to a tile, so larger tiles lose a little.
        assert again.play().path16 == pytest.approx(recording.play().path16, rel=0.05), name
        assert again.uuid == recording.uuid, name
        check_with_peer(recording, catalogue.encode(recording, Path("x.evf")), tmp_path / "x.evf")


def test_worked_examples():
    recording = catalogue.decode(made.rawvf(), datetime.now(UTC))
    assert catalogue.encode(recording, Path("x.ABF")) == made.mbf()
    lines = catalogue.encode(recording, Path("x.rawvf")).decode().split("\n")
    assert lines[4:12] == [
        *("Level: Custom", "Width: 5", "Height: 3", "Mines: 2", "Marks: Off", "Time: 1.500"),
        *("BBBV: 3", "Mode: Classic"),
    ]
    assert lines[-3:] == ["1.400 lc 5 3 (72 40)", "1.500 lr 5 3 (72 40)", ""]


def flood_stopped_by_a_question_mark():
    hand = Hand(session_on("...* ....", question_marks=True))("Ll", 1, 3)("RrRr", 0, 0)
    return hand("Ll", 0, 1)("Ll", 0, 0).session.recording()


@pytest.mark.parametrize(
    ("make", "name", "why"),
    [
        (lambda: catalogue.read(GOLDEN / "automation.bmrp"), "x.evf", "auto-flag"),
        (lambda: catalogue.read(GOLDEN / "roulette.bmrp"), "x.rawvf", "Russian Roulette"),
        (flood_stopped_by_a_question_mark, "x.evf", "question mark stopped a flood"),
        (lambda: played(1, "Lost", Rules(3, 256, 300))[0], "x.evf", "up to 255 tiles"),
        (lambda: Layout(np.zeros((256, 1), bool)), "x.mbf", "up to 255 tiles"),
        (lambda: Layout(np.zeros((2, 2), bool)), "x.evf", "only be written as .mbf"),
        (lambda: played(1)[0], "x.avf", "must end in .bmrp, .mbf, .rawvf or .evf"),
    ],
)
def test_what_cannot_be_expressed_says_why(make, name, why):
    with pytest.raises(FormatError, match=f"{name}: not written: .*{why}"):
        catalogue.encode(make(), Path(name))
