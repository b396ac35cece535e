"""Runs the named benchmarks, or all of them: `python -m benchmarks [NAME...]`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))


def main(names: list[str]) -> int:
    if {"-h", "--help"} & set(names):
        print(f"{__doc__}\nThe names are: {', '.join(NAMES)}")
        return 0
    if unknown := set(names) - set(NAMES):
        sys.exit(f"no benchmark is called {unknown.pop()}; there are: {', '.join(NAMES)}")
    screen = []
    if sys.platform == "linux" and not os.environ.get("DISPLAY") and shutil.which("xvfb-run"):
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24 -noreset"]
    env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    failed = False
    for name in names or NAMES:
        print(f"\n== {name}", flush=True)
        command = [*screen, sys.executable, "-m", f"benchmarks.bench_{name}"]
        failed |= subprocess.run(command, env=env, check=False).returncode != 0
    return failed


sys.exit(main(sys.argv[1:]))
