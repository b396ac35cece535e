"""`bettermines doctor`: what is installed, where things are, and whether they are sound."""

import platform
import sqlite3
import time
from contextlib import closing
from importlib import metadata
from pathlib import Path

from bettermines import __version__, core, paths, system
from bettermines.core import cache
from bettermines.storage import attempts, backups, copying, database, schema, settings_file
from bettermines.storage.errors import StorageError, explained

_LIBRARIES = ("PySide6-Essentials", "numba", "numpy", "platformdirs", "asteval", "pyqtgraph")


def examine(data_dir: Path) -> list[str]:
    """Print the report, compile the kernels, and return the problems found."""
    _say("Better Minesweeper", __version__)
    _say("System", platform.platform())
    _say("Python", platform.python_version())
    _say("SQLite", sqlite3.sqlite_version)
    for library in _LIBRARIES:
        _say(library, _version(library))
    _say("Qt system libraries", ", ".join(f"no {n}" for n in system.missing_libraries()) or "ok")
    _say("Resources", paths.bundled("resources"))
    _say("Daily boards", paths.bundled("daily"))
    _say("Kernel cache", cache.folder())
    _say("Settings", paths.settings_file(data_dir))
    _say("History", paths.database_file(data_dir))
    _say("Daily ledger", attempts.ledger_file(data_dir))
    kept = backups.listed(data_dir)
    _say("Backups", f"{len(kept)}; the newest is {kept[0]}" if kept else "none")

    problems = settings_file.load(paths.settings_file(data_dir)).problems
    try:
        _say("History check", _check_history(paths.database_file(data_dir)))
    except StorageError as error:
        _say("History check", "failed")
        problems.append(str(error))
    try:
        _say("Daily ledger check", _check_ledger(attempts.ledger_file(data_dir)))
    except StorageError as error:
        _say("Daily ledger check", "failed")
        problems.append(str(error))
    for group in core.GROUPS:
        began, how = time.perf_counter(), "loaded" if cache.is_filled(group) else "compiled"
        core.load(group)
        _say(f"Kernels: {group}", f"ready in {time.perf_counter() - began:.1f} s ({how})")
    return problems


def _check_history(path: Path) -> str:
    with database.reading(path) as connection:
        copying.check(connection, path)
        games = connection.execute("SELECT count(*) FROM games").fetchone()[0]
    version = schema.SCHEMA_VERSION
    if path.exists():
        with explained(path), closing(database.open_read_only(path)) as connection:
            version = schema.version_of(connection, path) or version
    older = " (the game will upgrade it)" * (version < schema.SCHEMA_VERSION)
    return f"ok, {games:,} game{'s' * (games != 1)}, format {version}{older}"


def _check_ledger(path: Path) -> str:
    count = len(attempts.read(path))
    if count:
        with explained(path), closing(database.open_read_only(path)) as connection:
            copying.check(connection, path)
    return f"ok, {count:,} attempt{'s' * (count != 1)}"


def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "not found"


def _say(label: str, value: object) -> None:
    print(f"{label:<22}{value}", flush=True)
