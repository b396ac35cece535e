"""`bettermines analyze` and `bettermines convert`: replay and board files, without the window."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bettermines.formats import catalogue
from bettermines.formats.errors import FormatError
from bettermines.formats.reading import printable
from bettermines.game.engine import Engine
from bettermines.game.layout import Layout
from bettermines.game.rules import Rules
from bettermines.stats.catalogue import STATS
from bettermines.stats.measures import ZINI_MAX_TILES, Measures, measure
from bettermines.storage import export
from bettermines.storage.errors import StorageError
from bettermines.storage.files import replacing
from bettermines.terminal import Progress

_TABLE = {
    "elapsed_time": "Time",
    "total_3bv": "3BV",
    "solved_3bv": "Solved",
    "projected_threebv_s": "3BV/s",
    "total_clicks": "Clicks",
    "ioe": "IOE",
    "zini": "ZiNi",
}


def analyze(files: Sequence[str], file_format: str) -> int:
    """Print a line for each file, and hold none of them. Returns the exit status."""
    status = 0
    with Progress(len(files)) as progress:
        if file_format == "table":
            progress.say(_in_columns("Board", "Result", list(_TABLE.values()), "File"), sys.stdout)
        elif file_format == "csv":
            progress.say(export.csv_line(export.KEYS), sys.stdout)
        for name in files:
            try:
                progress.say(_report(name, file_format), sys.stdout)
            except FormatError as error:
                progress.say(f"bettermines: {error}", sys.stderr)
                status = 1
            progress.advance()
    return status


def convert(source: Path, target: Path) -> None:
    """Raises `FormatError` or `StorageError`. The target appears whole or not at all."""
    data = catalogue.encode(catalogue.read(source), target)
    try:
        if target.exists() and target.samefile(source):
            raise StorageError(f"{target}: not written: it is the file being converted")
        with replacing(target) as partial:
            partial.write_bytes(data)
    except OSError as error:
        raise StorageError(f"{target}: not written: {error.strerror or error}") from error


def _report(name: str, file_format: str) -> str:
    game, facts = _measured(catalogue.read(Path(name)))
    if file_format == "table":
        values = [STATS[key].text(STATS[key].value(game)) for key in _TABLE]
        return _in_columns(str(game.size), game.result, values, printable(name, None))
    line = export.line_of(game, file=name, **facts)
    return json.dumps(line) if file_format == "json" else export.csv_line(line.values())


def _measured(content: catalogue.Content) -> tuple[Measures, dict[str, Any]]:
    layout = content if isinstance(content, Layout) else content.layout
    if layout.mines.size <= ZINI_MAX_TILES:
        layout.count_zini()
    if isinstance(content, Layout):
        rows, cols = layout.mines.shape
        rules = Rules(rows, cols, int(layout.mines.sum()))
        return measure(Engine(rules, layout)), {"rules": rules}
    names = "rules", "uuid", "started_at", "origin", "grade", "player"
    return measure(content.play()), {name: getattr(content, name) for name in names}


def _in_columns(board: str, result: str, values: list[str], file: str) -> str:
    return f"{board:<14} {result:<9}{''.join(f' {value:>7}' for value in values)}  {file}"
