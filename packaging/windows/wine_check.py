"""Run the built installer under Wine, and play the game that it installs.

    sudo .venv/bin/python packaging/windows/wine_check.py PREFIX TREE SETUP [OPTIONS]

PREFIX is build/wine/prefix, which wine_build.py makes. It is copied to TREE, which must not exist,
and screenshots are left beside that. WINE and WINESERVER name those programs, if PATH does not.
"""

import argparse
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "packaging" / "smoke")]

from driver import USER_ID, Driver, screen, until  # noqa: E402
from features import check_features  # noqa: E402
from scenarios import check_coach, check_play, check_upgrade  # noqa: E402
from wine_prefix import DLL_OVERRIDES  # noqa: E402

_USER = "Li Lei 李雷"
# Wine has a Visual C++ runtime of its own, which a new Windows does not. The game must bring one.
_NO_CPP_RUNTIME = "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,concrt140=n"
_NO_ALSA = "winealsa.drv=d"  # With no sound card it complains, and the game must quit in silence.
_WINE, _SERVER = os.environ.get("WINE", "wine"), os.environ.get("WINESERVER", "wineserver")


class WineDriver(Driver):
    def __init__(self, tree: Path, display: str) -> None:
        super().__init__(tree, display)
        self.home = tree / "drive_c" / "users" / _USER / "AppData" / "Local" / "BetterMinesweeper"
        self.data = self.home
        self.installed = self.data.parent / "Programs" / "BetterMinesweeper"
        self.program = self.name_of(self.installed / "bettermines.exe")

    def name_of(self, path: Path) -> str:
        return str(PureWindowsPath("C:/", path.relative_to(self.tree / "drive_c")))

    def as_user(self, *command: str) -> list[str]:
        variables = {
            "PATH": "/usr/bin:/bin",
            "HOME": self.tree,
            "USER": _USER,
            "LANG": "C.UTF-8",
            "DISPLAY": self.display,
            "WINEPREFIX": self.tree,
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"{DLL_OVERRIDES};{_NO_CPP_RUNTIME};{_NO_ALSA}",
        }
        user = "setpriv", f"--reuid={USER_ID}", f"--regid={USER_ID}", "--clear-groups"
        env = "env", "-i", "-C", "/", *(f"{name}={value}" for name, value in variables.items())
        return [*user, *env, *command]

    def as_player(self, *command: str) -> list[str]:
        return self.as_user(_WINE, *command)

    def status(self, *command: str) -> int:
        return subprocess.call(self.as_player(*command), stdin=subprocess.DEVNULL, timeout=600)

    def output(self, *command: str) -> str:
        """Both streams are pipes: under Wine, Python fails to start if one is this check's log."""
        done = subprocess.run(
            self.as_player(*command), input="", capture_output=True, text=True, timeout=300
        )
        sys.stderr.write(done.stderr)
        done.check_returncode()
        return done.stdout

    def copy_in(self, file: Path) -> str:
        return self.name_of(Path(shutil.copy(file, self.tree / "drive_c")))

    def new_folder(self, name: str) -> str:
        folder = self.data.parent / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        os.chown(folder, USER_ID, USER_ID)
        return self.name_of(folder)

    def empty_home(self) -> None:
        shutil.rmtree(self.data, ignore_errors=True)


@contextmanager
def new_user(prefix: Path, tree: Path, display: str) -> Iterator[WineDriver]:
    owners = shutil.ignore_patterns("user.reg", "users", "wineserver")
    shutil.copytree(prefix, tree, symlinks=True, ignore=owners)
    subprocess.run(["chown", "-hR", f"{USER_ID}:{USER_ID}", tree], check=True)
    driver = WineDriver(tree, display)
    # The server and Wine's own programs must not inherit a pipe that we later read to its end.
    subprocess.run(driver.as_user(_SERVER, "-p"), check=True)
    try:
        driver.status("wineboot", "-u")
        driver.status("winecfg", "-v", "win10")
        yield driver
    finally:
        subprocess.run(driver.as_user(_SERVER, "-k"), check=False)


def check_installing(driver: WineDriver, older: str, setup: str) -> None:
    def install_newer() -> None:
        with driver.game(driver.name_of(driver.installed / "BetterMinesweeper.exe")):
            assert driver.status(setup, "/S") == 2
        print("ok: the installer waits for a running game")
        assert driver.status(setup, "/S") == 0

    assert driver.status(older, "/S") == 0
    check_upgrade(driver, install_newer)
    assert list(driver.data.parents[1].rglob("Start Menu/Programs/Better Minesweeper.lnk"))


def check_portable(driver: WineDriver, archive: Path) -> None:
    folder, installed = driver.tree / "drive_c" / "my games 扫雷", driver.program
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(folder)
    driver.program = driver.name_of(folder / "BetterMinesweeper" / "bettermines.exe")
    check_coach(driver, "zip")
    assert not driver.compiled(), "a kernel was compiled"
    driver.program = installed


def check_removal(driver: WineDriver) -> None:
    driver.status(driver.name_of(driver.installed / "Uninstall Better Minesweeper.exe"), "/S")
    until(lambda: not driver.installed.exists(), "the game's folder to go")
    assert (driver.data / "stats.db").exists()
    print("ok: uninstalling leaves the history")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prefix", type=Path)
    parser.add_argument("tree", type=Path)
    parser.add_argument("setup", type=Path)
    parser.add_argument(
        "--older", type=Path, help="an installer to upgrade from; by default, the same"
    )
    parser.add_argument("--portable", type=Path, help="a .zip to play too")
    options = parser.parse_args()
    if options.tree.exists():
        parser.error(f"{options.tree} exists already")
    with screen() as display, new_user(options.prefix, options.tree.resolve(), display) as driver:
        setup = driver.copy_in(options.setup)
        check_installing(driver, driver.copy_in(options.older) if options.older else setup, setup)
        check_play(driver)
        check_coach(driver, "installed game")
        check_features(driver, "installed game")
        if options.portable:
            check_portable(driver, options.portable)
        check_removal(driver)


if __name__ == "__main__":
    main()
