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
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "packaging" / "smoke")]

from driver import USER_ID, running, screen, until  # noqa: E402
from features import check_features  # noqa: E402
from sandbox import Sandbox  # noqa: E402
from scenarios import FIXTURES, check_coach, check_play, check_upgrade, win_seed  # noqa: E402


def check_installing(driver: Sandbox, older: Path, deb: Path) -> None:
    driver.install(driver.copy_in(older))
    check_upgrade(driver, lambda: driver.install(driver.copy_in(deb)))
    assert not list(driver.tree.glob("usr/*bin/python*")), "the tree has a Python"


def check_recompiling(driver: Sandbox) -> None:
    [file] = driver.tree.glob("usr/lib/bettermines/_internal/bettermines/kernels/*/flood/*.nbc")
    sound = file.read_bytes()
    for why, variables in (("damaged", []), ("ill-fitting", ["NUMBA_CPU_NAME=x86-64"])):
        driver.empty_home()
        file.write_bytes(sound if variables else sound[:2000] + bytes(64) + sound[2064:])
        try:
            with driver.game(*variables, driver.program):
                until(lambda: list(driver.home.glob(".cache/*/*/flood/checksum")), "the new kernel")
            driver.output(*variables, driver.program, "doctor")
            made = driver.compiled()
            assert "(compiled)" not in driver.output(*variables, driver.program, "doctor")
            assert driver.compiled() == made
        finally:
            file.write_bytes(sound)
        print(f"ok: {why} kernels are compiled again ({len(made)}), and then reused")


def check_started_programs(driver: Sandbox) -> None:
    opener, seen = driver.tree / "usr/local/bin/xdg-open", driver.home / "environment"
    opener.write_text("#!/bin/sh\nenv > ~/partial && mv ~/partial ~/environment\n")
    opener.chmod(0o755)
    with driver.game("LD_LIBRARY_PATH=/theirs", driver.program):
        driver.press("alt+h", "Up", "Return")
        driver.focus("Help")
        for _ in range(4):
            if not seen.exists():
                driver.press("Tab", "space", then_wait=2)
        assert seen.exists(), "Open folder started nothing"
        driver.press("Escape", then_wait=1)
    opener.unlink()
    text = seen.read_text()
    assert "LD_LIBRARY_PATH=/theirs\n" in text, text
    assert not any(word in text for word in ("_internal", "_PYI", "NUMBA", "QT_PLUGIN")), text
    print("ok: Open folder passes on the player's environment and none of ours")


def check_wayland(driver: Sandbox) -> None:
    driver.empty_home()
    env = {**os.environ, "XDG_RUNTIME_DIR": str(driver.home)}
    weston = "weston", "--backend=headless-backend.so", "--socket=wayland-check", "--use-pixman"
    with running(*weston, env=env, stderr=subprocess.DEVNULL):
        until((driver.home / "wayland-check").exists, "weston")
        os.chown(driver.home / "wayland-check", USER_ID, USER_ID)
        variables = "DISPLAY=", "XDG_RUNTIME_DIR=/home/player", "WAYLAND_DISPLAY=wayland-check"
        command, log = (
            driver.as_player(*variables, "WAYLAND_DEBUG=1", driver.program),
            driver.home / "log",
        )
        with log.open("w") as file, running(*command, stderr=file) as game:
            until(lambda: ".attach(wl_buffer" in log.read_text(), "a frame on Wayland")
            time.sleep(2)
            assert game.poll() is None, log.read_text()
        assert 'set_app_id("bettermines")' in log.read_text()
    print("ok: draws on Wayland")


def check_association(driver: Sandbox) -> None:
    driver.install("libglib2.0-bin", "shared-mime-info", "desktop-file-utils")
    replay = driver.copy_in(FIXTURES / "replays" / "win.bmrp")
    driver.output("cp", replay, "/home/player/no extension")
    for file in (replay, "/home/player/no extension"):
        assert "x-bettermines-replay" in driver.output("gio", "info", "-a", "standard::*", file)
    with driver.game("gio", "open", replay):
        driver.screenshot("replay")
    print("ok: gio opens a replay in the game")


def check_portable(driver: Sandbox, archive: Path) -> None:
    folder = driver.tree / "opt" / "my games 扫雷"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    driver.program = f"/opt/{folder.name}/BetterMinesweeper/bettermines"
    driver.empty_home()
    win_seed(driver)
    assert not driver.compiled(), "a kernel was compiled"
    print("ok: the portable archive, from a read-only folder")
    check_coach(driver, "archive")


def check_removal(driver: Sandbox) -> None:
    driver.root("dpkg", "--purge", "bettermines")
    assert not (driver.tree / "usr/lib/bettermines").exists()
    assert (driver.data / "stats.db").exists()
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
    with screen() as display:
        driver = Sandbox(tree, display)
        driver.root("sh", "-c", f"id player || useradd --uid {USER_ID} player")
        driver.root("apt-get", "update")
        driver.root("apt-get", "purge", "-y", "--autoremove", "?exact-name(bettermines)")
        check_installing(driver, options.older or options.deb, options.deb)
        check_play(driver)
        check_coach(driver, "package")
        driver.install("fonts-noto-cjk")
        check_features(driver, "package")
        check_recompiling(driver)
        check_started_programs(driver)
        check_wayland(driver)
        check_association(driver)
        if options.portable:
            check_portable(driver, options.portable)
        check_removal(driver)


if __name__ == "__main__":
    main()
