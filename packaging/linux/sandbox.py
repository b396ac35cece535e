"""A minimal Debian tree with an ordinary user, and a display outside it, to play in."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

_Found = TypeVar("_Found")
USER_ID = 1500
_PATH = "/usr/local/bin:/usr/bin:/bin"


def until(condition: Callable[[], _Found], what: str) -> _Found:
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


@contextmanager
def running(*command: str, **options: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Sandbox:
    """The X server and its tools stay outside, so that they bring no library into the tree."""

    def __init__(self, tree: Path, display: str) -> None:
        self.tree, self.display = tree, display
        self.home = tree / "home" / "player"
        self.data = self.home / ".config" / "BetterMinesweeper"
        self.program = "bettermines"

    def root(self, *command: str) -> None:
        env = {"PATH": f"{_PATH}:/usr/sbin:/sbin", "DEBIAN_FRONTEND": "noninteractive"}
        chroot = shutil.which("chroot") or "chroot"
        done = subprocess.run([chroot, self.tree, *command], env=env, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()

    def install(self, *packages: str) -> None:
        options = "-y", "--no-install-recommends", "--reinstall", "--allow-downgrades"
        self.root("apt-get", "install", *options, *packages)

    def copy_in(self, file: Path) -> str:
        shutil.copy(file, self.tree / "var" / "tmp")
        return f"/var/tmp/{file.name}"

    def empty_home(self) -> None:
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir(mode=0o700)
        os.chown(self.home, USER_ID, USER_ID)

    def as_player(self, *command: str) -> list[str]:
        """It runs in /, where the player cannot write. `command` may start with NAME=VALUE."""
        variables = f"PATH={_PATH}", "HOME=/home/player", "LANG=C.UTF-8", f"DISPLAY={self.display}"
        user = f"--userspec={USER_ID}:{USER_ID}"
        return ["chroot", user, str(self.tree), "env", "-i", *variables, *command]

    def output(self, *command: str) -> str:
        return subprocess.check_output(self.as_player(*command), text=True, timeout=300)

    def games(self) -> list[dict[str, Any]]:
        lines = self.output(self.program, "export", "--format", "json").splitlines()
        return [json.loads(line) for line in lines]

    def compiled(self) -> dict[Path, int]:
        """The kernels in the player's own cache, and when each was written."""
        return {file: file.stat().st_mtime_ns for file in self.home.rglob("*.nbc")}

    def xdotool(self, *words: object) -> str:
        env = {**os.environ, "DISPLAY": self.display}
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120).stdout

    def press(self, *keys: str, then_wait: float = 0) -> None:
        self.xdotool("key", "--delay", 20, *keys)
        time.sleep(then_wait)

    def focus(self, title: str = "Better Minesweeper") -> str:
        search = "search", "--onlyvisible", "--name", f"^{title}$"
        window = until(lambda: self.xdotool(*search), f"the window {title!r}").split()[0]
        self.xdotool("windowactivate", "--sync", window)
        return window

    def photograph(self, name: str) -> None:
        file = self.tree.with_name(f"{self.tree.name}-{name}.png")
        command = ["import", "-display", self.display, "-window", "root", str(file)]
        subprocess.run(command, check=True, timeout=20)

    @contextmanager
    def game(self, *command: str) -> Iterator[float]:
        """The game on screen, which must then quit in silence. Yields the seconds to its window."""
        self.xdotool("mousemove", 0, 0)
        began = time.monotonic()
        with running(*self.as_player(*command), stderr=subprocess.PIPE) as process:
            self.focus()
            took = time.monotonic() - began
            time.sleep(4)  # For the kernels to load.
            yield took
            self.focus()
            self.press("ctrl+q")
            errors = process.communicate(timeout=60)[1]
        assert (errors, process.returncode) == ("", 0), (errors, process.returncode)
        log = self.data / "logs" / "errors.log"
        assert not log.exists(), log.read_text()
