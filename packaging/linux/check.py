"""Install the built .deb in a minimal Debian tree with no Python, and play it there.

    sudo .venv/bin/python packaging/linux/check.py TREE DEB [--older DEB] [--portable ARCHIVE]

TREE is made by debootstrap if it does not exist. Screenshots are left beside it.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import date
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from sandbox import USER_ID, Sandbox, running, until  # noqa: E402

import bettermines  # noqa: E402
from bettermines.core.jit import Bools  # noqa: E402
from bettermines.game.dealing import Order  # noqa: E402
from bettermines.game.rules import Rules  # noqa: E402

FIXTURES = ROOT / "tests" / "fixtures"
SEED = 2026


def win(box: Sandbox, mines: Bools, start: tuple[int, int]) -> None:
    """Clear the source tree's board by keyboard, which fails on any other board."""
    rows, cols = mines.shape
    safe = [(r, c) for r in range(rows) for c in range(cols) if not mines[r, c]]
    covered, at, keys = set(safe), start, []
    box.press("Right", "space", then_wait=3)  # The first arrow puts the cursor on the start.
    for row, col in [start, *safe]:
        if (row, col) in covered and (row, col) != start:
            down, right = row - at[0], col - at[1]
            keys += ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right
            keys.append("space")
            at = row, col
        opening = [(row, col)]
        for r, c in opening:
            if (r, c) in covered:
                covered.remove((r, c))
                if not mines[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2].any():
                    opening += [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    before = len(box.games())
    box.press(*keys)
    game = until(lambda: box.games()[before:], "the game to be saved")[0]
    assert game["solved_3bv"] == game["total_3bv"] == bettermines.three_bv(mines), game


def win_seed(box: Sandbox, *, no_guess: bool = False) -> float:
    with box.game(box.program, str(SEED)) as took:
        win(box, Order(Rules(9, 9, 10, no_guess=no_guess), 40, SEED).fill().layout.mines, (4, 4))
    return took


def win_daily(box: Sandbox) -> None:
    box.press("d")
    box.focus("Daily runs")
    box.press("Return", then_wait=2)
    box.focus()
    box.xdotool("mousemove", 0, 0)
    win(box, *bettermines.daily_board(date.today(), "intermediate"))


def check_coach(box: Sandbox, name: str) -> None:
    """Each of these loads modules by name or starts the worker, which freezing can break."""
    box.empty_home()
    folder, lost = "/home/player/replays", box.copy_in(FIXTURES / "replays" / "loss-by-chord.bmrp")
    box.output("mkdir", folder)
    box.output(box.program, "convert", lost, f"{folder}/lost.evf")
    assert "Lost by a wrong flag" in box.output(box.program, "analyze", "--review", lost)
    with box.game(box.program, folder):
        time.sleep(3)
        box.press("Return")
        until(box.games, "the import")
    with box.game(box.program):
        win_daily(box)
        box.press("v", then_wait=3)
        box.photograph(f"{name}-review")
        box.press("alt+m", "Up", "Up", "Return", then_wait=8)
        box.photograph(f"{name}-drills")
    assert [game["origin"] for game in box.games()] == ["imported", "daily"]
    assert not (box.data / "logs").exists(), "an error was logged"
    print(f"ok: an import, a daily run, a review and drills in the {name}")


def check_upgrade(box: Sandbox, older: Path, deb: Path) -> None:
    box.install(box.copy_in(older))
    box.empty_home()
    win_seed(box)
    games = box.games()
    box.install(box.copy_in(deb))
    assert box.games() == games
    assert not list(box.tree.glob("usr/*bin/python*")), "the tree has a Python"
    print("ok: installing over an older version keeps the history")


def check_play(box: Sandbox) -> None:
    box.empty_home()
    first, second = win_seed(box), win_seed(box)
    print(f"ok: a seed's board; window after {first:.2f} s at first, and then {second:.2f} s")
    box.output("sh", "-c", "echo 'no_guess = true' > ~/.config/BetterMinesweeper/settings.ini")
    win_seed(box, no_guess=True)
    box.output(box.program, "import", box.copy_in(FIXTURES / "stats_v1.db"))
    with box.game(box.program):
        window, before = box.focus(), len(box.games())
        for y in range(130, 330, 28):
            for x in range(30, 270, 28):
                box.xdotool("mousemove", "--window", window, x, y, "click", "--delay", 1, 1)
        until(lambda: box.games()[before:], "a game played by mouse")
        box.photograph("game")
        win_daily(box)
        box.press("alt+s")
        box.focus("All-time stats")
        box.press("ctrl+Tab", "ctrl+Tab", then_wait=6)
        box.photograph("charts")
        box.press("Escape")
        box.focus()
        box.press("ctrl+o", then_wait=2)
        box.photograph("file-dialog")
        box.press("Escape", then_wait=1)
    assert box.output(box.program, "doctor").count("(loaded)") == len(bettermines.core.GROUPS)
    assert len(box.output(box.program, "export").splitlines()) == len(box.games()) + 1
    assert not box.compiled(), "a kernel was compiled"
    print("ok: no-guess seed, mouse, daily, charts, import, export and doctor; nothing compiled")


def check_recompiling(box: Sandbox) -> None:
    [file] = box.tree.glob("usr/lib/bettermines/_internal/bettermines/kernels/*/flood/*.nbc")
    sound = file.read_bytes()
    for why, variables in (("damaged", []), ("ill-fitting", ["NUMBA_CPU_NAME=x86-64"])):
        box.empty_home()
        file.write_bytes(sound if variables else sound[:2000] + bytes(64) + sound[2064:])
        try:
            with box.game(*variables, box.program):
                until(lambda: list(box.home.glob(".cache/*/*/flood/checksum")), "the new kernel")
            box.output(*variables, box.program, "doctor")
            made = box.compiled()
            assert "(compiled)" not in box.output(*variables, box.program, "doctor")
            assert box.compiled() == made
        finally:
            file.write_bytes(sound)
        print(f"ok: {why} kernels are compiled again ({len(made)}), and then reused")


def check_started_programs(box: Sandbox) -> None:
    opener, seen = box.tree / "usr/local/bin/xdg-open", box.home / "environment"
    opener.write_text("#!/bin/sh\nenv > ~/partial && mv ~/partial ~/environment\n")
    opener.chmod(0o755)
    with box.game("LD_LIBRARY_PATH=/theirs", box.program):
        box.press("alt+h", "Up", "Return")
        box.focus("Help")
        for _ in range(4):
            if not seen.exists():
                box.press("Tab", "space", then_wait=2)
        assert seen.exists(), "Open folder started nothing"
        box.press("Escape", then_wait=1)
    opener.unlink()
    text = seen.read_text()
    assert "LD_LIBRARY_PATH=/theirs\n" in text, text
    assert not any(word in text for word in ("_internal", "_PYI", "NUMBA", "QT_PLUGIN")), text
    print("ok: Open folder passes on the player's environment and none of ours")


def check_wayland(box: Sandbox) -> None:
    box.empty_home()
    env = {**os.environ, "XDG_RUNTIME_DIR": str(box.home)}
    weston = "weston", "--backend=headless-backend.so", "--socket=wayland-check", "--use-pixman"
    with running(*weston, env=env, stderr=subprocess.DEVNULL):
        until((box.home / "wayland-check").exists, "weston")
        os.chown(box.home / "wayland-check", USER_ID, USER_ID)
        variables = "DISPLAY=", "XDG_RUNTIME_DIR=/home/player", "WAYLAND_DISPLAY=wayland-check"
        command, log = box.as_player(*variables, "WAYLAND_DEBUG=1", box.program), box.home / "log"
        with log.open("w") as file, running(*command, stderr=file) as game:
            until(lambda: ".attach(wl_buffer" in log.read_text(), "a frame on Wayland")
            time.sleep(2)
            assert game.poll() is None, log.read_text()
        assert 'set_app_id("bettermines")' in log.read_text()
    print("ok: draws on Wayland")


def check_association(box: Sandbox) -> None:
    box.install("libglib2.0-bin", "shared-mime-info", "desktop-file-utils")
    replay = box.copy_in(FIXTURES / "replays" / "win.bmrp")
    box.output("cp", replay, "/home/player/no extension")
    for file in (replay, "/home/player/no extension"):
        assert "x-bettermines-replay" in box.output("gio", "info", "-a", "standard::*", file)
    with box.game("gio", "open", replay):
        box.photograph("replay")
    print("ok: gio opens a replay in the game")


def check_portable(box: Sandbox, archive: Path) -> None:
    folder = box.tree / "opt" / "my games 扫雷"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    box.program = f"/opt/{folder.name}/BetterMinesweeper/bettermines"
    box.empty_home()
    win_seed(box)
    assert not box.compiled(), "a kernel was compiled"
    print("ok: the portable archive, from a read-only folder")
    check_coach(box, "archive")


def check_removal(box: Sandbox) -> None:
    box.root("dpkg", "--purge", "bettermines")
    assert not (box.tree / "usr/lib/bettermines").exists()
    assert (box.data / "stats.db").exists()
    print("ok: removing the package leaves the history")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tree", type=Path)
    parser.add_argument("deb", type=Path)
    parser.add_argument("--older", type=Path, help="a .deb to upgrade from; by default, the same")
    parser.add_argument("--portable", type=Path, help="a .tar.xz to play too")
    options = parser.parse_args()
    tree = options.tree.resolve()
    if tree == Path("/"):
        parser.error("the tree must be a scratch folder, not this system")
    if "BETTERMINES_UNSHARED" not in os.environ:  # So that the mounts end with this process.
        env = {**os.environ, "BETTERMINES_UNSHARED": "1"}
        os.execvpe("unshare", ["unshare", "--mount", sys.executable, "-u", *sys.argv], env)
    if not tree.exists():
        subprocess.run(["debootstrap", "--variant=minbase", "bookworm", tree], check=True)
    for kind, place in (("proc", "proc"), ("tmpfs", "dev/shm")):
        subprocess.run(["mount", "-t", kind, kind, tree / place], check=True)
    shutil.copy("/etc/localtime", tree / "etc" / "localtime.new")  # Both must agree on today.
    (tree / "etc" / "localtime.new").replace(tree / "etc" / "localtime")
    with ExitStack() as stack:
        xvfb = "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24"
        server = stack.enter_context(running(*xvfb, stdout=subprocess.PIPE))
        assert server.stdout
        box = Sandbox(tree, f":{server.stdout.readline().strip()}")
        env = {**os.environ, "DISPLAY": box.display}
        stack.enter_context(running("openbox", env=env, stderr=subprocess.DEVNULL))
        box.root("sh", "-c", f"id player || useradd --uid {USER_ID} player")
        box.root("apt-get", "update")
        box.root("apt-get", "purge", "-y", "--autoremove", "?exact-name(bettermines)")
        check_upgrade(box, options.older or options.deb, options.deb)
        check_play(box)
        check_coach(box, "package")
        check_recompiling(box)
        check_started_programs(box)
        check_wayland(box)
        check_association(box)
        if options.portable:
            check_portable(box, options.portable)
        check_removal(box)


if __name__ == "__main__":
    main()
