"""The all-time window on a million games, beside an empty history."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.big_history import fill
from benchmarks.report import line
from bettermines import paths
from bettermines.storage import settings_file
from bettermines.storage.lock import WriterLock
from bettermines.ui.app.main import open_window
from bettermines.ui.services.clock import Clock

RUNS = 5
PATIENCE_MS = 180_000
OPENING = "Alt+S to the totals and the first page"

Figures = dict[str, tuple[float, float]]


def until(is_done: Callable[[], object], action: Callable[[], object]) -> tuple[float, float]:
    """Seconds from the action until it is done and painted, and the longest stall meanwhile."""
    beats, loop = [time.perf_counter()], QEventLoop()

    def beat() -> None:
        beats.append(time.perf_counter())
        if is_done():
            loop.quit()

    pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(beat)
    action()
    pulse.start()
    QTimer.singleShot(PATIENCE_MS, loop, lambda: loop.exit(1))
    if loop.exec():
        raise TimeoutError("the window never got there")
    pulse.stop()
    QApplication.processEvents()
    beats.append(time.perf_counter())
    return beats[-1] - beats[0], max(after - before for before, after in pairwise(beats))


def probe(data_dir: Path, in_full: bool) -> Figures:
    """Runs in a new process, so that the window's imports are part of its opening."""
    app = QApplication([])
    main = open_window(data_dir, WriterLock(data_dir), Clock())
    main.kernels.load_now()
    loaded: list[bool] = []
    main.storage.totals.changed.connect(lambda: loaded.append(True))
    until(lambda: loaded, main.show)
    rested = time.perf_counter() + 0.3
    until(lambda: time.perf_counter() > rested, main.activateWindow)

    def window():  # Its class must not be imported before it is opened.
        return next(each for each in app.topLevelWidgets() if hasattr(each, "overview"))

    def is_drawn() -> bool:
        model, top = window().games.model, window().games.table.rowAt(0)
        return model.game(max(top, 0)) is not None if model.ids else model.is_complete

    totals = until(
        lambda: window().overview.today.detail.text(), main.menus.actions["alltime"].trigger
    )
    page = until(is_drawn, lambda: window().tabs.setCurrentIndex(1))
    figures = {OPENING: (totals[0] + page[0], max(totals[1], page[1])), "  totals alone": totals}
    if in_full:
        figures |= exercise(window(), main.storage.writer, is_drawn)
    main.close()
    main.tasks.stop()
    main.stop_work()
    return figures


def exercise(window, writer, is_drawn: Callable[[], bool]) -> Figures:
    from tests.boards import played

    model, table, charts = window.games.model, window.games.table, window.charts
    bar, boxes, figures = table.verticalScrollBar(), window.filters.boxes, {}

    def step(name, action, is_done=lambda: model.is_complete and is_drawn()) -> None:
        figures[name] = until(is_done, action)

    def sort(key: str) -> None:
        table.sort_by([column.key for column in model.columns].index(key))

    step("The rest of the list", lambda: None)
    step("Scroll to the middle", lambda: bar.setValue(bar.maximum() // 2))
    step("Select all", table.selectAll)
    step("Sort by 3BV/s: first page", lambda: sort("threebv_s"), is_drawn)
    step("  the rest", lambda: None)
    game, before = played(time.time_ns() % 2**32), model.last_id
    step(
        "A new game takes its place",
        lambda: writer.save_game(*game),
        lambda: model.last_id > before,
    )
    step("Filter by difficulty", lambda: boxes["difficulty"].setCurrentText("Expert"))
    window.filters.clear.click()
    window.games.column_menu.aboutToShow.emit()
    window.games.column_menu.actions()[-1].menu().actions()[0].trigger()
    step("Sort by a formula", lambda: sort("custom: Pace"))
    step(
        "Charts, with pyqtgraph's import",
        lambda: window.tabs.setCurrentIndex(2),
        lambda: charts.charts,
    )
    step("Chart another stat", charts.buttons["ioe"].click, lambda: charts.charts)
    return figures


def measure(data_dir: Path) -> Figures:
    formulas = [{"label": "Pace", "formula": "3bvs * ioe"}]
    settings_file.save(paths.settings_file(data_dir), {"custom_stats": formulas})
    command = [sys.executable, "-m", "benchmarks.bench_alltime", str(data_dir)]
    full = json.loads(subprocess.check_output([*command, "full"]))
    runs = [json.loads(subprocess.check_output(command)) for _ in range(RUNS)]
    return full | {
        name: tuple(map(median, zip(*(run[name] for run in runs), strict=True))) for name in runs[0]
    }


def main(folder: Path) -> None:
    big = paths.database_file(folder / "big")
    fill(big)
    empty, full = measure(folder / "empty"), measure(big.parent)
    line("Time taken (longest stall), in ms", "no games; a million")
    for name, (seconds, stall) in full.items():
        figure = f"{empty[name][0] * 1e3:.0f} ({empty[name][1] * 1e3:.0f}); "
        figure += f"{seconds * 1e3:,.0f} ({stall * 1e3:.0f})"
        line(name, figure, "0.3 s" * (name == OPENING), seconds <= 0.3)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(probe(Path(sys.argv[1]), in_full=len(sys.argv) > 2)))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
