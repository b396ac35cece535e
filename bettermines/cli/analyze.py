"""`bettermines analyze`: replays, boards and positions, without the window."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from bettermines.cli import positions
from bettermines.cli.progress import Progress
from bettermines.coach.wording import percent
from bettermines.formats import catalogue
from bettermines.formats.errors import FormatError
from bettermines.formats.game_lines import KEYS, csv_line, line_of
from bettermines.formats.positions import link
from bettermines.formats.reading import printable
from bettermines.formats.sets import contents, listing
from bettermines.formats.sets.entry import Entry
from bettermines.game.engine import Engine
from bettermines.game.given_position import GivenPosition
from bettermines.game.layout import Layout
from bettermines.game.recording import Recording
from bettermines.game.rules import Rules
from bettermines.stats.catalogue import STATS
from bettermines.stats.measures import ZINI_MAX_TILES, Measures, measure_with_zini, solve_clicks

_Game = Recording | Layout
_TABLE = {
    "elapsed_time": "Time",
    "total_3bv": "3BV",
    "solved_3bv": "Solved",
    "threebv_s": "3BV/s",
    "total_clicks": "Clicks",
    "ioe": "IOE",
    "zini": "ZiNi",
}
_REVIEW_KEYS = (
    *("certain", "needless_guess", "forced_guess", "wrong_flag", "wasted_click"),
    *("luck", "verdict", "mistakes"),
    *("best_guess", "unavoidable", "weak_guess", "opening_gamble", "provable_mine", "slip"),
)
"""Of the kinds, "needless_guess" has no column: that name is taken by the count that holds it."""
_REVIEW_COLUMNS = tuple(f"review_{key}" for key in _REVIEW_KEYS)


class Options(NamedTuple):
    data_dir: Path
    file_format: str
    reviews: bool = False
    mines: int | None = None
    """The total of the positions that state none."""


def analyze(files: Sequence[str], options: Options) -> int:
    """Print each game or position, one in memory at a time. Returns the exit status."""
    status, file_format, reviews = 0, options.file_format, options.reviews
    with Progress(len(files)) as progress:
        if file_format == "table":
            progress.say(_in_columns("Board", "Result", list(_TABLE.values()), "File"))
        elif file_format == "csv":
            progress.say(csv_line((*KEYS, *_REVIEW_COLUMNS) if reviews else KEYS))
        for name in files:
            entries, is_empty = listing.entries_at(name), True
            progress.add_to_total(len(entries) - 1)
            for entry in entries:
                try:
                    for line in report(entry, options):
                        progress.say(line)
                        is_empty = False
                except FormatError as error:
                    progress.complain(str(error))
                    status, is_empty = 1, False
                progress.advance()
            if is_empty:
                progress.complain(str(contents.nothing_in(name)))
                status = 1
    return status


def report(entry: Entry, options: Options) -> list[str]:
    """No lines for a member that is no replay."""
    (content, doubtful), file_format = _read(entry), options.file_format
    if content is None:
        return []
    if not isinstance(content, GivenPosition):
        return _game_report(content, entry.name, options)
    if file_format == "csv":
        if entry.is_named:
            raise entry.error("it is a position, which has no CSV form; use --format json")
        return []
    try:
        found = positions.Report(content, options.data_dir, options.mines, doubtful)
    except ValueError as error:
        raise entry.error(error) from None
    if file_format == "json":
        return [json.dumps({"file": entry.name} | found.values())]
    heading = _in_columns(found.size, "Position", [""] * len(_TABLE), entry.name)
    return [heading, *_indented(found.lines())]


def _read(entry: Entry) -> tuple[catalogue.Content | None, list[int] | None]:
    """What it holds, and if it is a screenshot, the tiles that may be misread."""
    if not os.path.lexists(entry.path) and link.is_link(entry.path):
        try:
            return link.read(entry.path), None
        except ValueError as error:
            raise entry.error(error) from None
    try:
        return contents.read(entry), None
    except FormatError:
        if entry.members or not positions.is_picture(Path(entry.path)):
            raise
    return positions.read_picture(Path(entry.path))


def _game_report(content: _Game, name: str, options: Options) -> list[str]:
    """A board that comes with a position gets that position's analysis too."""
    file_format, reviews = options.file_format, options.reviews
    game, facts = _measured(content)
    summary = _reviewed(content, name) if reviews else None
    if reviews and game.size.tiles <= ZINI_MAX_TILES:
        layout = content if isinstance(content, Layout) else content.layout
        game.min_clicks = len(solve_clicks(layout).moves)
        summary = summary and summary | {"min_clicks": game.min_clicks}
    keys = line_of(game, file=name, **facts)
    if file_format == "csv":
        more = [summary and (summary["kinds"] | summary)[key] for key in _REVIEW_KEYS]
        return [csv_line([*keys.values(), *(more if reviews else ())])]
    view = None
    with suppress(ValueError):  # The board has its figures whatever its view is like.
        if position := catalogue.position_in(content):
            view = positions.Report(position, options.data_dir)
    if file_format == "json":
        keys |= view.values() if view else {}
        return [json.dumps(keys | {"review": summary} if reviews else keys)]
    shown = ("total_3bv", "zini") if isinstance(content, Layout) else _TABLE
    values = [STATS[k].text(STATS[k].shown(game) if k in shown else None) for k in _TABLE]
    words = _in_words(summary) if summary else view.lines() if view else ()
    return [_in_columns(str(game.size), game.result, values, name), *_indented(words)]


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"    {line}".rstrip() for line in lines)


def _reviewed(content: _Game, name: str) -> dict[str, Any] | None:
    from bettermines.coach.review import review

    try:
        return None if isinstance(content, Layout) else review(content).summary()
    except ValueError as error:
        raise FormatError(f"{printable(name, None)}: {error}") from None


def _in_words(summary: dict[str, Any]) -> Iterator[str]:
    counts = (f"{key.replace('_', ' ')} {summary[key]}" for key in _REVIEW_KEYS[:5])
    yield f"Moves: {', '.join(counts)}"
    if kinds := [f"{key.replace('_', ' ')} {n}" for key, n in summary["kinds"].items() if n]:
        yield f"Guesses by kind: {', '.join(kinds)}"
    yield f"Mistakes: {summary['mistakes']}"
    yield f"{summary['clicks']} clicks against a ZiNi of {summary['zini']}"
    yield f"Fewest clicks: {summary['min_clicks']}"
    yield f"Chance of surviving the guesses: {percent(summary['luck'])}"
    for wait in summary["hesitations"]:
        then = f"a deduction ({wait['pattern']})" if wait["pattern"] else "a move without proof"
        yield f"Waited {wait['seconds']:.2f} s at {wait['at']:.2f} s, before {then}"
    if summary["verdict"]:
        yield f"Lost by a {summary['verdict']}"


def _measured(content: _Game) -> tuple[Measures, dict[str, Any]]:
    if isinstance(content, Layout):
        rules = Rules(*content.size)
        return measure_with_zini(Engine(rules, content)), {"rules": rules}
    names = "rules", "uuid", "started_at", "origin", "grade", "player"
    return measure_with_zini(content.play()), {name: getattr(content, name) for name in names}


def _in_columns(board: str, result: str, values: list[str], file: str) -> str:
    return f"{board:<14} {result:<9}{''.join(f' {value:>7}' for value in values)}  {file}"
