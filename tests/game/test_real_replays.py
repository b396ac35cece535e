"""The engine against games played in Arbiter and its peers. ms_toollib only reads the files."""

import json

import ms_toollib
import numpy as np
import pytest

from bettermines.game.engine import Engine
from bettermines.game.layout import Layout
from bettermines.game.log import UNIT, Event, Kind
from bettermines.game.rules import Rules
from bettermines.stats.catalogue import variables
from bettermines.stats.measures import measure

READERS = {"avf": ms_toollib.AvfVideo, "evf": ms_toollib.EvfVideo, "rmv": ms_toollib.RmvVideo}
KINDS = {
    "mv": [Kind.MOVE],
    "lc": [Kind.LEFT_DOWN],
    "lr": [Kind.LEFT_UP],
    "rc": [Kind.RIGHT_DOWN],
    "rr": [Kind.RIGHT_UP],
    "mc": [Kind.MIDDLE_DOWN],
    "mr": [Kind.MIDDLE_UP],
    "pf": [Kind.RIGHT_DOWN, Kind.RIGHT_UP],
    "cc": [Kind.LEFT_DOWN, Kind.RIGHT_DOWN],
}


def play(path, question_marks):
    video = READERS[path.suffix[1:]](str(path))
    video.parse()
    mines = np.array(video.board) < 0
    rules = Rules(
        *mines.shape, int(mines.sum()), question_marks=question_marks, flood_opens_questions=True
    )
    events = []
    for record in video.events:
        if record.event.is_mouse():
            mouse = record.event.unwrap_mouse()
            x, y = (at * UNIT // video.pix_size for at in (mouse.x, mouse.y))
            events += [Event(round(record.time * 1000), kind, x, y) for kind in KINDS[mouse.mouse]]
    layout = Layout(mines)
    layout.count_zini()
    return variables(measure(Engine.replay(rules, layout, events)))


def test_the_engine_arrives_at_the_figures_of_real_games(replays):
    checked = 0
    for name, expected in json.loads((replays / "expected.json").read_bytes()).items():
        if name.split("/")[0] in READERS:
            ours = play(replays / name, "question marks on" in expected.get("note", ""))
            if "path16" in expected:
                expected["path16"] = pytest.approx(expected["path16"], rel=0.01)
            shared = expected.keys() & ours.keys()
            assert {k: ours[k] for k in shared} == {k: expected[k] for k in shared}, name
            checked += 1
    assert checked >= 40
