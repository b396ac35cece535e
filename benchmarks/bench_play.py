"""From a click to its paint in the real window, and what playing costs in memory and CPU."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.report import line, percentile, seconds_each
from bettermines import core
from bettermines.core.tiles import COVERED, MINE
from bettermines.game.log import UNIT
from bettermines.game.rules import Size
from bettermines.stats.formula.help import EXAMPLES
from bettermines.storage.lock import WriterLock
from bettermines.ui.app.main import open_window
from bettermines.ui.services.clock import Clock
from bettermines.ui.window.main_window import MainWindow

CLICKS = 2_000
ANALYSING_MS = 15_000
"""Ample for the background work on the games that those clicks finish."""
painted_at: list[float] = []


class BareWindow(QWidget):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.update(0, 0, 28, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), Qt.GlobalColor.blue)


def idle(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Click(NamedTuple):
    """Seconds from the release."""

    painted: float
    """Until the tiles are painted and handed to the screen."""
    idle: float
    """Until all else that the click changed is too."""


def click(window: QWidget, point: QPoint, *, ticks: bool = False) -> Click:
    QTest.mousePress(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    idle(1)
    painted_at.clear()
    began = time.perf_counter()
    QTest.mouseRelease(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    if ticks and isinstance(window, MainWindow):
        window.model.tick()
    QApplication.processEvents()
    ended = time.perf_counter()
    return Click((painted_at or [ended])[0] - began, ended - began)


def click_tile(window: MainWindow, row: int, col: int, *, ticks: bool = False) -> Click:
    view = window.pane.board
    point = view.view_point(col * UNIT + UNIT // 2, row * UNIT + UNIT // 2).toPoint()
    return click(window, view.viewport().mapTo(window, point), ticks=ticks)


def play(window: MainWindow, size: Size, *, worst: bool) -> list[Click]:
    """Clicks on covered numbers in view.

    The worst case adds first clicks, winning clicks and floods, and refreshes the stats with each.
    """
    rng, clicks = random.Random(0), []
    while len(clicks) < CLICKS:
        window.controller.choose_custom(size)
        idle(50)
        first = click_tile(window, 8, 8, ticks=worst)
        clicks += [first] if worst else []
        engine = window.model.engine
        assert engine.layout is not None
        tiles = [(row, col) for row in range(min(size.rows, 28)) for col in range(30)]
        for row, col in rng.sample(tiles, len(tiles)):
            number = engine.layout.numbers[row * size.cols + col]
            covered = engine.tiles[row * size.cols + col] == COVERED
            if covered and number != MINE and (worst or number):
                clicks.append(click_tile(window, row, col, ticks=worst))
                assert engine.tiles[row * size.cols + col] == number
    return clicks


def compare(what: str, clicks: list[Click], bare: list[float], share: float, most: float) -> float:
    """Prints that percentile of both times beside the bare window's, and returns the first."""
    painted, everything = ([each[n] for each in clicks] for n in (0, 1))
    ratio, later = (percentile(t, share) / percentile(bare, share) for t in (painted, everything))
    line(what, f"{summary(painted)}: {ratio:.2f}x", f"p{share * 100:.0f} {most}x", ratio <= most)
    line("  until all else is painted too", f"{summary(everything)}: {later:.2f}x")
    return percentile(painted, 0.99)


def summary(times: list[float]) -> str:
    return f"p50 {percentile(times, 0.5) * 1e3:.2f}, p99 {percentile(times, 0.99) * 1e3:.2f} ms"


def memory(board: str, limit: int) -> None:
    megabytes = psutil.Process().memory_info().rss / 1e6
    line(f"Memory on {board}", f"{megabytes:.0f} MB", f"{limit} MB", megabytes < limit)


def processor_share() -> float:
    used = time.process_time()
    idle(3_000)
    return (time.process_time() - used) / 3


def main(folder: Path) -> None:
    window = open_window(folder, WriterLock(folder), Clock())
    # The board paints within its own slot, which was connected first.
    window.model.tiles_changed.connect(lambda _: painted_at.append(time.perf_counter()))
    subprocess.run([sys.executable, "-m", "bettermines.core.cache", *core.GROUPS], check=True)
    bare_window = BareWindow()
    bare_window.show()
    idle(200)
    bare = [click(bare_window, QPoint(9, 9)).idle for _ in range(CLICKS)]
    line("Click to painted, a bare window", summary(bare))
    bare_window.close()
    window.kernels.start()
    window.show()
    while not window.kernels.is_ready("measures"):
        idle(100)

    expert = Size(16, 30, 99)
    compare("An ordinary Expert click", play(window, expert, worst=False), bare, 0.5, 1.8)
    window.preferences.update(stats_preset="everything")
    p99 = compare("Every click, every stat shown", play(window, expert, worst=True), bare, 0.99, 5)
    memory("Expert", 250)
    window.controller.new_game()
    idle(1_000)
    line("CPU just after the games, while they are analysed", f"{processor_share():.2%}")
    idle(ANALYSING_MS)
    share = processor_share()
    line("CPU with no game running", f"{share:.2%}", "near 0", share < 0.005)

    window.preferences.update(custom_stats=[*EXAMPLES * 4][:20])
    window.controller.new_game()
    click_tile(window, 8, 8)
    refreshes = seconds_each(lambda _: window.model.tick(), range(2_000))
    met = percentile(refreshes, 0.99) < 0.002
    line("Refreshing every stat and 20 formulas", summary(refreshes), "2 ms", met)
    window.preferences.update(custom_stats=[])

    huge = [each.painted for each in play(window, Size(1000, 1000, 200_000), worst=False)]
    met = percentile(huge, 0.99) <= 2 * p99
    line("Click to painted, 1000x1000", summary(huge), "twice Expert's p99", met)
    window.controller.choose_custom(Size(1000, 1000, 1))
    idle(200)
    flood = click_tile(window, 8, 8).idle
    assert window.model.engine.counters.tiles_revealed > 999_990
    line("A million-tile flood, dealing included", f"{flood:.3f} s", "0.25 s", flood < 0.25)
    memory("1000x1000", 400)
    window.stop_work()


if __name__ == "__main__":
    application = QApplication([])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
