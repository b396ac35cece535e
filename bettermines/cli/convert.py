"""`bettermines convert`: a replay or a board in another format, or as a picture or a GIF."""

import os
import sys
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bettermines import paths
from bettermines.cli import output
from bettermines.cli.progress import Progress
from bettermines.formats import catalogue
from bettermines.formats.sets import contents
from bettermines.game.given_position import GivenPosition
from bettermines.game.recording import Recording
from bettermines.game.variants.daily import is_board_of
from bettermines.game.variants.daily_positions import daily_board_in
from bettermines.launch_args import file_above
from bettermines.storage import settings_file
from bettermines.storage.errors import StorageError
from bettermines.storage.files import write_file

_PICTURES = ".png", ".gif"
_WRITTEN = *catalogue.WRITTEN, catalogue.POSITION


class Options(NamedTuple):
    data_dir: Path
    force: bool = False
    speed: float | None = None
    theme: str | None = None
    """In place of the one in the player's settings."""
    spoil_daily: bool = False


def convert(source: Path, target: Path, options: Options) -> None:
    """Raises `FormatError` or `StorageError`. The target appears whole or not at all."""
    suffix = target.suffix.lower()
    if not (suffix in _PICTURES or any(suffix in each.suffixes for each in _WRITTEN)):
        listed = ", ".join(each.suffixes[0] for each in _WRITTEN)
        raise _not_written(target, f"its name must end in {listed}, .png or .gif")
    if options.speed is not None and suffix != ".gif":
        raise _not_written(target, "--speed is only for a .gif")
    if options.theme is not None and suffix not in _PICTURES:
        raise _not_written(target, "--theme is only for a .png or a .gif")
    content = contents.read_one(source)
    if os.path.exists(target) and target.samefile(file_above(str(source)) or source):
        raise _not_written(target, "it is the file being converted")
    is_drawn = suffix in _PICTURES
    data = _drawn(content, target, options) if is_drawn else catalogue.encode(content, target)
    is_kept = os.path.isfile(target) and not options.force
    if is_kept and (target.stat().st_size != len(data) or target.read_bytes() != data):
        raise _not_written(target, "a different file has that name; add --force to replace it")
    write_file(target, data)


def _drawn(content: catalogue.Content, target: Path, options: Options) -> bytes:
    if _is_todays_daily(content) and not (options.spoil_daily or _agrees_to_spoil()):
        cause = "it would give away today's daily run; add --spoil-daily to write it anyway"
        raise _not_written(target, cause)
    try:
        from bettermines.ui.share import headless
    except ImportError as error:
        cause = f"Qt, which draws it, cannot be loaded ({error}); see `bettermines doctor`"
        raise _not_written(target, cause) from error
    choice = options.theme
    choice = choice or settings_file.load(paths.settings_file(options.data_dir)).values["theme"]
    theme, faults = headless.theme_for(choice, options.data_dir)
    for fault in faults:
        output.complain(fault)
    try:
        if target.suffix.lower() == ".png":
            return headless.png(content, theme)
        if not isinstance(content, Recording):
            raise ValueError("only a game can be a GIF; a board or a position can be a .png")
        with Progress(100, "%") as progress:
            speed = options.speed or 1
            return headless.gif(content, theme, speed, lambda done: progress.reach(int(100 * done)))
    except ValueError as error:
        raise _not_written(target, str(error)) from None


def _is_todays_daily(content: catalogue.Content) -> bool:
    if isinstance(content, GivenPosition):
        return daily_board_in(date.today(), content) is not None
    layout = content.layout if isinstance(content, Recording) else content
    return is_board_of(date.today(), layout.size, layout.pack())


def _agrees_to_spoil() -> bool:
    """Only somebody at a terminal can be asked."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        return False
    question = "That is today's daily run, and a picture gives its board away. Go on? [y/N] "
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _not_written(target: Path, cause: str) -> StorageError:
    return StorageError(f"{target}: not written: {cause}")
