import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")

PROGRAM = "import bettermines; print(bettermines.three_bv([[True, False, False]]))"


def test_a_damaged_cache_costs_only_a_compile(tmp_path):
    def run():
        env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", PROGRAM], env=env, text=True)

    assert run() == "1\n"
    files = list(tmp_path.rglob("*.nb[ic]"))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:40])
    assert run() == "1\n"
