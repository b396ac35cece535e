"""The rotating file of unexpected exceptions, and of failures that nothing else would show."""

import logging
import platform
import sys
from contextlib import closing, suppress
from datetime import datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path

from bettermines import __version__, paths

MAX_BYTES = 500_000
OLD_FILES = 2


class _Handler(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        raise  # Logging would print the failure and carry on, but another folder may take it.


def write(data_dir: Path, report: str) -> Path | None:
    """Append a report, in the data folder if that can be written to. Returns the file."""
    now = datetime.now().astimezone().isoformat(" ", "seconds")
    system = f"{platform.platform()}, Python {platform.python_version()}"
    record = logging.makeLogRecord({"msg": f"{now} bettermines {__version__}, {system}\n{report}"})
    for folder in (data_dir, paths.cache_dir()):
        with suppress(OSError):
            path = paths.error_log(folder)
            path.parent.mkdir(parents=True, exist_ok=True)
            options = MAX_BYTES, OLD_FILES, "utf-8"
            with closing(_Handler(path, "a", *options, errors="backslashreplace")) as handler:
                handler.emit(record)
            return path
    return None


def complain(data_dir: Path, line: str) -> None:
    """Note a failure that costs no game. A game started from a menu has no terminal to show it."""
    print(f"bettermines: {line}", file=sys.stderr)
    write(data_dir, f"{line}\n")
