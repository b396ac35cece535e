"""`bettermines doctor`: what is installed, where things are, and whether they are sound."""

import platform
import sqlite3
import time
from contextlib import closing
from importlib import metadata
from pathlib import Path

from bettermines import __version__, core, linux_deps, paths
from bettermines.cli import output
from bettermines.core import cache
from bettermines.storage import backups, recovery, settings_file
from bettermines.storage.errors import StorageError, translate_errors
from bettermines.storage.sqlite import open_read_only
from bettermines.storage.store import Store
from bettermines.storage.transfer.data_sets import STORES

_LIBRARIES = (
    *("PySide6-Essentials", "numba", "numpy", "platformdirs", "asteval", "pyqtgraph"),
    *("pillow", "miniaudio", "charset-normalizer", "tqdm"),
)


def examine(data_dir: Path) -> list[str]:
    """Print the report, compile the kernels, and return the problems found."""
    _say("Better Minesweeper", __version__)
    _say("System", platform.platform())
    _say("Python", platform.python_version())
    _say("SQLite", sqlite3.sqlite_version)
    for library in _LIBRARIES:
        _say(library, _version(library))
    _say(
        "Qt system libraries", ", ".join(f"no {n}" for n in linux_deps.missing_libraries()) or "ok"
    )
    _say("Resources", paths.bundled("resources"))
    _say("Daily boards", paths.bundled("daily"))
    _say("Kernel cache", cache.folder())
    _say("Data folder", data_dir)
    _say("Settings", paths.settings_file(data_dir))
    problems = settings_file.load(paths.settings_file(data_dir)).problems
    for store in sorted(STORES, key=lambda store: paths.STORE_FILES.index(store.spec.file_name)):
        path = store.spec.path_in(data_dir)
        _say(store.spec.title.capitalize(), path)
        try:
            _say("  check", _check(store, path))
        except StorageError as error:
            _say("  check", "failed")
            problems.append(str(error))
        if kept := backups.listed(path):
            newest = (backups.dated(path) or kept)[-1]
            _say("  backups", f"{len(kept)}; the newest is {newest}")
    for group in core.GROUPS:
        began, how = time.perf_counter(), "loaded" if cache.is_filled(group) else "compiled"
        core.load(group)
        _say(f"Kernels: {group}", f"ready in {time.perf_counter() - began:.1f} s ({how})")
    return problems


def _check(store: type[Store], path: Path) -> str:
    spec = store.spec
    recovery.check_whole(spec, path)
    store.check(path)
    with spec.reading(path) as connection:
        facts = [
            table.counted(connection.execute(f"SELECT count(*) FROM {table.name}").fetchone()[0])
            for table in spec.tables
        ]
    if spec.is_used(path):
        with translate_errors(path), closing(open_read_only(path)) as connection:
            version = spec.version_of(connection, path)
        older = " (the game will upgrade it)" if version < spec.version else ""
        facts.append(f"format {version}{older}")
    return f"ok, {', '.join(facts)}"


def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "not found"


def _say(label: str, value: object) -> None:
    output.say(f"{label:<22}{value}", flush=True)
