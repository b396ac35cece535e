"""Changing mode, board and settings in the middle of everything.

`BETTERMINES_SOAK` names a number of actions for one long run, which also watches memory.
"""

import gc
import os

import psutil
import pytest
from PySide6.QtCore import QObject

from tests.monkey import Monkey

SOAK = int(os.environ.get("BETTERMINES_SOAK", 0))
SEEDS = [int(os.environ.get("BETTERMINES_SEED", 0))] if SOAK else range(2)
MODES = {
    *("AnalysisMode", "PositionPractice", "ScreenshotDialog", "LessonMode", "Drills", "RaceMode"),
    *("ReviewMode", "ExtrasMode", "FewestMode", "PracticeMode", "ReplayMode", "HistoryWindow"),
    *("DailyRun", "LabMode", "LastTile", "Aim", "PictureDialog", "GifDialog"),
}
"""A long run must come to each of these modes and windows."""


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_raises_leaks_or_counts_twice(player, tmp_path, seed):
    monkey, sizes = Monkey(player, seed, tmp_path), []
    for _ in range(10):
        for _ in range((SOAK or 700) // 10):
            monkey.act()
        if SOAK:
            gc.collect()
            sizes.append(psutil.Process().memory_info().rss / 1e6)
            objects = len(player.window.findChildren(QObject)), len(gc.get_objects())
            print(f"{sizes[-1]:.0f} MB, {objects[0]:,} Qt and {objects[1]:,} Python objects")
    rows = monkey.check_totals()
    print(f"{len(rows):,} games; actions in {dict(monkey.visits.most_common())}")
    assert len(rows) > 5
    assert not SOAK or not MODES - monkey.visits.keys()
    # By the third tenth, everything that is loaded on demand is there.
    assert not SOAK or max(sizes) < sizes[2] * 1.1
