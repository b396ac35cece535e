"""What an installed game must be able to do, on any system."""

import time
from collections.abc import Callable
from datetime import date
from pathlib import Path

import numpy as np
from driver import SCREEN, Driver, until

import bettermines
from bettermines.core.jit import Bools
from bettermines.game.dealing import BoardRequest
from bettermines.game.rules import Rules
from bettermines.settings import STANDARD_TILE
from bettermines.ui.theme.theme import load_theme

FIXTURES = Path(__file__).resolve().parents[2] / "tests" / "fixtures"
SEED = 2026
_FILLED_IN_LATER = {"min_clicks"}

Tile = tuple[int, int]


def _reveals(mines: Bools, start: Tile) -> list[Tile]:
    """The tiles to open, after the start. They clear the source tree's board and no other."""
    safe = [(row, col) for row, col in np.argwhere(~mines).tolist()]
    covered, reveals = set(safe), []
    for tile in [start, *safe]:
        if tile in covered and tile != start:
            reveals.append(tile)
        opening = [tile]
        for r, c in opening:
            if (r, c) in covered:
                covered.remove((r, c))
                if not mines[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2].any():
                    opening += [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    return reveals


def _points(driver: Driver, tiles: list[Tile]) -> list[tuple[int, int]]:
    """Where these tiles of a covered board are on the screen."""
    pixels = np.frombuffer(driver.pixels(), np.uint8).reshape(*SCREEN[::-1], 3)
    seam = np.frombuffer(bytes.fromhex(load_theme("light").seam[1:]), np.uint8)
    top, left = (np.argwhere((pixels == seam).all(axis=2))[0] + STANDARD_TILE // 2).tolist()
    return [(left + col * STANDARD_TILE, top + row * STANDARD_TILE) for row, col in tiles]


def _expect_win(driver: Driver, mines: Bools, play: Callable[[], None]) -> None:
    before = {game["uuid"] for game in driver.games()}  # A running game adds to the old rows.
    play()
    [game] = until(lambda: [g for g in driver.games() if g["uuid"] not in before], "a saved game")
    assert game["solved_3bv"] == game["total_3bv"] == bettermines.three_bv(mines), game


def win_by_keys(driver: Driver, mines: Bools, start: Tile) -> None:
    driver.press("Right", "space", then_wait=3)  # The first arrow puts the cursor on the start.
    at, keys = start, []
    for row, col in _reveals(mines, start):
        down, right = row - at[0], col - at[1]
        keys += ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right
        keys.append("space")
        at = row, col
    _expect_win(driver, mines, lambda: driver.press(*keys))


def win_by_mouse(driver: Driver, mines: Bools, start: Tile) -> None:
    first, *rest = _points(driver, [start, *_reveals(mines, start)])
    driver.click([first])
    time.sleep(3)
    _expect_win(driver, mines, lambda: driver.click(rest))


def win_seed(driver: Driver, *, no_guess: bool = False) -> float:
    with driver.game(driver.program, str(SEED)) as took:
        board = BoardRequest(Rules(9, 9, 10, no_guess=no_guess), 40, SEED).fill()
        win_by_keys(driver, board.layout.mines, (4, 4))
    return took


def win_daily(driver: Driver, win: Callable[[Driver, Bools, Tile], None] = win_by_keys) -> None:
    driver.press("d")
    driver.focus("Daily runs")
    driver.press("Return", then_wait=2)
    driver.focus()
    driver.xdotool("mousemove", 0, 0)
    win(driver, *bettermines.daily_board(date.today(), "intermediate"))


def check_upgrade(driver: Driver, install_newer: Callable[[], None]) -> None:
    """Store something of each kind with the installed game, and find it all with the newer one."""
    driver.empty_home()
    win_seed(driver)
    driver.output(driver.program, "import", driver.copy_in(FIXTURES / "stats_v1.db"))
    settings = driver.data / "settings.ini"
    settings.write_text('key_alltime = ["F9"]\n')
    with driver.game(driver.program):
        win_daily(driver)
    version, before = driver.output(driver.program, "--version").strip(), driver.games()
    install_newer()
    with driver.game(driver.program):
        driver.press("d")
        driver.focus("Daily runs")
        driver.screenshot("upgraded-daily")
        driver.press("Escape")
        driver.focus()
        driver.press("F9")
        driver.focus("All-time stats")
        time.sleep(2)
        driver.screenshot("upgraded-history")
        driver.press("Escape", then_wait=1)
    for old, new in zip(before, driver.games(), strict=True):
        changed = {key for key, value in old.items() if new[key] != value}
        assert changed <= _FILLED_IN_LATER, {key: (old[key], new[key]) for key in changed}
    assert not (driver.data / "logs").exists(), "an error was logged"
    print(f"ok: installing over {version} keeps its {len(before)} games and its settings")


def check_coach(driver: Driver, name: str) -> None:
    """Each of these loads modules by name or starts the worker, which freezing can break."""
    driver.empty_home()
    folder = driver.new_folder("replays")
    lost = driver.copy_in(FIXTURES / "replays" / "loss-by-chord.bmrp")
    driver.output(driver.program, "convert", lost, f"{folder}/lost.evf")
    assert "Lost by a wrong flag" in driver.output(driver.program, "analyze", "--review", lost)
    with driver.game(driver.program, folder):
        time.sleep(3)
        driver.press("Return")
        until(driver.games, "the import")
    (driver.data / "settings.ini").write_text('key_drills = ["F9"]\n')
    with driver.game(driver.program):
        win_daily(driver, win_by_mouse)
        driver.press("v", then_wait=3)
        driver.screenshot(f"{name}-review")
        driver.press("F9", then_wait=8)
        driver.screenshot(f"{name}-drills")
    assert [game["origin"] for game in driver.games()] == ["imported", "daily"]
    assert "Where the time goes" in driver.output(driver.program, "insights")
    assert not (driver.data / "logs").exists(), "an error was logged"
    print(f"ok: an import, a daily run, a review, drills and insights in the {name}")


def check_play(driver: Driver) -> None:
    driver.empty_home()
    first, second = win_seed(driver), win_seed(driver)
    print(f"ok: a seed's board; window after {first:.2f} s at first, and then {second:.2f} s")
    (driver.data / "settings.ini").write_text("no_guess = true\n")
    win_seed(driver, no_guess=True)
    driver.output(driver.program, "import", driver.copy_in(FIXTURES / "stats_v1.db"))
    with driver.game(driver.program):
        before = len(driver.games())
        driver.click(_points(driver, [(row, col) for row in range(9) for col in range(9)]))
        until(lambda: driver.games()[before:], "a game played by mouse")
        driver.screenshot("game")
        win_daily(driver)
        driver.press("alt+s")
        driver.focus("All-time stats")
        driver.press("ctrl+Tab", "ctrl+Tab", then_wait=6)
        driver.screenshot("charts")
        driver.press("Escape")
        driver.focus()
        driver.press("ctrl+o", then_wait=2)
        driver.screenshot("file-dialog")
        driver.press("Escape", then_wait=1)
    assert driver.output(driver.program, "doctor").count("(loaded)") == len(bettermines.core.GROUPS)
    assert len(driver.output(driver.program, "export").splitlines()) == len(driver.games()) + 1
    assert not driver.compiled(), "a kernel was compiled"
    print("ok: no-guess seed, mouse, daily, charts, import, export and doctor; nothing compiled")
