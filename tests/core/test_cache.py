import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bettermines

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")

PROGRAM = """
import bettermines
from bettermines import core
print(bettermines.three_bv([[True, False, False]]), len(core.three_bv.stats.cache_hits))
"""
COMPILED, LOADED = "1 0\n", "1 1\n"


def run(folder, **env):
    env = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache"), **env}
    return subprocess.check_output([sys.executable, "-c", PROGRAM], env=env, cwd=folder, text=True)


def install(folder):
    ignored = shutil.ignore_patterns("__pycache__", "ui")
    shutil.copytree(Path(bettermines.__file__).parent, folder / "bettermines", ignore=ignored)
    return folder


def flip_a_byte(folder):
    (file,) = folder.rglob("three_bv/*.nbc")
    data = bytearray(file.read_bytes())
    data[300] ^= 0xFF  # In the machine code, where unpickling notices nothing.
    file.write_bytes(data)


def test_a_damaged_cache_costs_one_compile(tmp_path):
    assert run(install(tmp_path)) == COMPILED
    flip_a_byte(tmp_path / "cache")
    assert (run(tmp_path), run(tmp_path)) == (COMPILED, LOADED)


def test_shipped_kernels_load_anywhere_unless_damaged_or_for_another_processor(tmp_path):
    built, installed = install(tmp_path / "built"), install(tmp_path / "installed")
    run(built)
    kernels = installed / "bettermines" / "kernels"
    shutil.copytree(built / "cache" / "BetterMinesweeper", kernels, copy_function=shutil.copy)
    assert (run(installed), (installed / "cache").exists()) == (LOADED, False)
    assert run(installed, NUMBA_CPU_NAME="generic") == COMPILED
    flip_a_byte(kernels)
    assert (run(installed), run(installed)) == (COMPILED, LOADED)
