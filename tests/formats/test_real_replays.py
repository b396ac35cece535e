"""Our readers and engine against games played in Arbiter and its peers."""

import json
import os
from pathlib import Path

import pytest

from bettermines.formats import catalogue
from bettermines.game.layout import Layout
from bettermines.stats.catalogue import variables
from bettermines.stats.measures import measure

FOLDER = os.environ.get("BETTERMINES_REPLAYS")
EXPECTED = json.loads(Path(FOLDER, "expected.json").read_bytes()) if FOLDER else {"none": {}}


def figures(content):
    layout = content if isinstance(content, Layout) else content.layout
    rows, cols = layout.mines.shape
    found = {"rows": rows, "cols": cols, "mines": layout.mines.sum()}
    found |= zip(("zini", "hzini"), layout.count_zini(), strict=True)
    found |= {name: getattr(layout, name) for name in ("total_3bv", "openings", "islands")}
    return found if content is layout else found | variables(measure(content.play()))


@pytest.mark.parametrize("name", EXPECTED)
def test_every_figure_matches_whatever_the_file_is_called(replays, tmp_path, name):
    (tmp_path / "game.RMV").write_bytes((replays / name).read_bytes())
    ours = figures(catalogue.read(tmp_path / "game.RMV"))
    expected = {key: value for key, value in EXPECTED[name].items() if key != "note"}
    if "path16" in expected:
        expected["path16"] = pytest.approx(expected["path16"], rel=0.01)
    assert {key: ours[key] for key in expected} == expected
