"""The folder of compiled kernels, and the child process that fills it.

Compiling holds the interpreter lock for hundreds of milliseconds at a time, so a window has a
child process do it: `python -m bettermines.core.cache GROUP...`.
"""

import contextlib
import functools
import os
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bettermines import core, paths

if TYPE_CHECKING:
    from subprocess import Popen


@functools.cache
def folder() -> Path:
    """Where this build's kernels are kept.

    Numba notices an edit only to a kernel's own file, not to the helpers that it calls, so the
    name depends on all of `core/`, and on the Python and numba that compile it.
    """
    digest = zlib.crc32(sys.version.encode())
    files = sorted(Path(__file__).parent.glob("*.py"))
    numba = find_spec("numba")
    if numba and numba.origin:
        files.append(Path(numba.origin))
    for file in files:
        with contextlib.suppress(OSError):
            stamp = os.fsencode(f"{file}{file.stat().st_mtime_ns}")
            digest = zlib.crc32(stamp + file.read_bytes(), digest)
    return paths.cache_dir() / f"kernels-{digest:08x}"


def is_filled(group: str) -> bool:
    return os.path.exists(_marker(group))


def fill(group: str) -> None:
    """Compile a group in this process, and note that the cache now holds it."""
    core.load(group)
    with contextlib.suppress(OSError):  # Without a cache the game only starts more slowly.
        _marker(group).touch()


def start_filling(group: str) -> "Popen[bytes]":
    """Start a low-priority child process that compiles a group into the cache."""
    import subprocess  # Too slow an import for the first paint.

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-m", __name__, group],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=flags,
    )


def _marker(group: str) -> Path:
    return folder() / f"{group}.filled"


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)
    for name in sys.argv[1:]:
        fill(name)
    os._exit(0)  # A player may be waiting, and unloading LLVM takes a while.
